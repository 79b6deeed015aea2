import json

import pytest
from click.testing import CliRunner

from qa_rte.cli import main


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, ["similarity", *map(str, arguments)], input=stdin)


def test_one_measure(engine):
    assert run("جري", "مشي", "--measure", "wup").stdout == "0.833\n"
    shown = json.loads(run("جري", "مشي", "--json").stdout)
    assert shown == {"measure": "blend", "level": "word", "score": engine.word_similarity("جري", "مشي")}


def test_all_measures(engine):
    pair = "جاء الولد مسرعا", "وصل الصبي"
    assert json.loads(run(*pair, "--all", "--json").stdout) == engine.similarities(*pair)


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (("جري", "مشي", "--measure", "lch"), "run.n.07 - locomotion.n.02 - walk.n.01"),
        (("جاء الولد", "وصل الصبي", "--measure", "hungarian"), "الولد  الصبي"),
        (("جري", "مشي"), "vector"),
    ],
)
def test_explain(arguments, shown):
    assert shown in run(*arguments, "--explain").stdout


def test_unknown_word_is_named():
    result = run("زقزوقيوم", "قلم", "--measure", "wup")
    assert (result.stdout, result.stderr) == ("0.000\n", "wup does not know زقزوقيوم\n")


def test_each_row_of_a_file_has_its_own_level(engine):
    rows = "word1,word2\nجري,مشي\nجاء الولد,وصل الصبي\n"
    words, sentences = map(json.loads, run("--all", "--json", stdin=rows).stdout.splitlines())
    assert (words["blend"], words["cosine"]) == (engine.word_similarity("جري", "مشي"), None)
    assert (sentences["blend"], sentences["wup"]) == (
        engine.sentence_similarity("جاء الولد", "وصل الصبي"),
        None,
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("قط", "نمر", "--measure", "wikipedia"), "qa-rte resources add wikipedia DUMP"),
        (("--measure", "wikipedia"), "qa-rte resources add wikipedia DUMP"),
        (("--measure", "wp"), "no measure called"),
        (("--measure", "wup", "--level", "sentence"), "wup is a word measure"),
        (("قط", "نمر", "--all", "--measure", "wup"), "--all"),
        (("قط",), "give A and B"),
    ],
)
def test_mistakes_get_one_line(arguments, cause):
    result = run(*arguments, stdin="a,b\nقط,نمر\n")
    assert result.exit_code != 0
    assert cause in result.stderr
    assert result.stderr.count("\n") == 1


def test_list_has_both_levels():
    listed = {(row["name"], row["level"]) for row in json.loads(run("--list", "--json").stdout)}
    assert listed >= {("blend", "word"), ("blend", "sentence"), ("kalta_af", "word"), ("wikipedia", "word")}
