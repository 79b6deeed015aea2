import csv
import json
import os
import subprocess
import sys

import openpyxl
import pytest
from click.testing import CliRunner

from qa_rte import Engine
from qa_rte.cli import main

QUESTION, RIGHT, WRONG = "أين تقع المكتبة؟", "تقع المكتبة في وسط المدينة.", "الجو حار اليوم."
TEXT, HYPOTHESIS = "فاز الفريق الوطني بالكأس أمس", "فاز الفريق بالكأس"
PAIRS = f"id;النص;الفرضية;score\r\n=1+1;{TEXT};{HYPOTHESIS};5\r\n2;{WRONG};{HYPOTHESIS};0\r\n"


def run(*arguments, stdin=None):
    return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)


def lines(result):
    assert result.exit_code == 0, result.stderr
    return list(map(json.loads, result.stdout.splitlines()))


def plain(result):
    return json.loads(
        json.dumps([one.to_dict() for one in result] if isinstance(result, list) else result.to_dict())
    )


COMMANDS = {
    "rank": ((QUESTION, WRONG, RIGHT), (QUESTION, [WRONG, RIGHT]), RIGHT),
    "entail": ((TEXT, HYPOTHESIS), (TEXT, HYPOTHESIS), "entailment"),
    "explain": ((RIGHT, QUESTION, "--matrix"), (RIGHT, QUESTION), "<مكان>"),
    "analyze": ((RIGHT,), (RIGHT,), "كتب"),
    "validate": (
        (QUESTION, "الميناء", "وسط المدينة", RIGHT),
        (QUESTION, ["الميناء", "وسط المدينة"], RIGHT),
        RIGHT,
    ),
    "verify": ((RIGHT, WRONG, RIGHT), (RIGHT, [WRONG, RIGHT]), "1 of 1 claims"),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_prints_the_engines_result(name):
    arguments, values, shown = COMMANDS[name]
    assert lines(run(name, *arguments, "--json")) == [plain(getattr(Engine(), name)(*values))]
    assert shown in run(name, *arguments).stdout


def test_analyze_takes_a_way_of_choosing_senses():
    expected = plain(Engine(senses="original").analyze(RIGHT))
    assert lines(run("analyze", RIGHT, "--senses", "original", "--json")) == [expected]


def test_texts_can_come_from_standard_input():
    assert lines(run("rank", QUESTION, "--json", stdin=f"{WRONG}\n{RIGHT}\n"))[0][0]["index"] == 1
    assert lines(run("entail", "-", HYPOTHESIS, "--json", stdin=TEXT.encode("cp1256")))[0]["entails"]
    assert [len(tokens) for tokens in lines(run("analyze", "--json", stdin=f"{RIGHT}\n\n{WRONG}"))] == [
        5,
        0,
        3,
    ]


def test_a_file_keeps_its_columns_in_every_format(tmp_path):
    score = Engine().entail(TEXT, HYPOTHESIS).score
    first, second = lines(run("entail", "--json", stdin=PAIRS.encode("cp1256")))
    assert (first["id"], first["score"], first["predicted_score"], second["entails"]) == (
        "=1+1",
        "5",
        score,
        False,
    )

    for name in ("out.csv", "out.xlsx"):
        assert run("entail", "--out", tmp_path / name, stdin=PAIRS).stdout == ""
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        header, row, _ = csv.reader(file)
    assert header == list(first) and row[:5] == ["'=1+1", TEXT, HYPOTHESIS, "5", str(score)]
    assert list(openpyxl.load_workbook(tmp_path / "out.xlsx").active.values)[1] == tuple(first.values())


def test_ranks_hold_when_a_questions_rows_lie_apart():
    other = "كيف الجو اليوم؟"
    rows = f"question,answer\n{QUESTION},{WRONG}\n{other},{WRONG}\n"
    rows += f"{QUESTION},{RIGHT}\n{QUESTION},{RIGHT}\n{other},\n"
    found = lines(run("rank", "--json", stdin=rows))
    assert [row["rank"] for row in found] == [3, 1, 1, 2, 2]
    assert [found[2]["score"], found[4]["score"]] == [Engine().rank(QUESTION, [RIGHT])[0].score, 0]
    assert [row["answer"] for row in lines(run("rank", "--json", "--top-k", 1, stdin=rows))] == [WRONG, RIGHT]


def test_validate_verify_and_explain_read_files():
    rows = f"question,answer,passage\n{QUESTION},وسط المدينة,{RIGHT}\n"
    assert (
        lines(run("validate", "--json", stdin=rows))[0]["score"]
        == Engine().validate(QUESTION, "وسط المدينة", RIGHT).score
    )
    record = json.dumps({"response": f"{RIGHT} {HYPOTHESIS}", "sources": [WRONG, RIGHT]})
    assert lines(run("verify", "--json", stdin=record))[0]["unsupported"] == HYPOTHESIS
    assert lines(run("explain", "--json", stdin=PAIRS))[0]["explanation"] == plain(
        Engine().explain(TEXT, HYPOTHESIS)
    )


@pytest.mark.parametrize("options", [(), ("--json",)])
@pytest.mark.parametrize("name", ["rank", "entail", "explain", "verify"])
def test_control_characters_never_reach_the_terminal(name, options):
    hostile = "\x1b]0;x\x07\x9b2J\u202e"
    printed = run(name, f"تقع {hostile}المكتبة هنا", f"تقع {hostile}المكتبة هنا", *options).stdout
    assert "\\u001b" in printed and not set(printed) & set("\x1b\x07\x9b\u202e")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("rank", "؟", RIGHT), "no words"),
        (("rank", QUESTION), "give candidates"),
        (("rank", QUESTION, RIGHT, "--top-k", 0), "--top-k"),
        (("rank", QUESTION, RIGHT, "--model", "nowhere"), "no model file"),
        (("rank", QUESTION, RIGHT, "--model", __file__), "damaged"),
        (("rank", QUESTION, RIGHT, "--analyzer", "nothing"), "nothing"),
        (("entail", TEXT), "give TEXT and HYPOTHESIS"),
        (("entail", TEXT, "ن" * 4001), "4,000"),
        (("entail", TEXT, HYPOTHESIS, "--file", "x"), "not both"),
        (("entail",), "standard input is empty"),
        (("entail", "--file", "missing\x1b.csv"), "missing\\u001b.csv"),
        (("entail", "--file", "."), "cannot read"),
        (("entail", "--file", __file__, "--encoding", "hex"), "not the name of a text encoding"),
        (("entail", "--file", __file__, "--out", "missing/out.csv"), "cannot write"),
        (("train", __file__), "give --out"),
        (("evaluate", __file__, "--labels", "2=maybe"), "cannot mean"),
        (("rnak",), "No such command"),
    ],
)
def test_bad_input_gets_one_line(arguments, message):
    result = run(*arguments)
    assert result.exit_code and not result.stdout
    assert result.stderr.startswith("Error: ") and message in result.stderr and result.stderr.count("\n") == 1


def test_help_lists_every_command_without_loading_numpy():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "qa_rte", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert all(f"\n  {name} " in done.stdout for name in [*COMMANDS, "train", "evaluate", "serve"])
    assert "click" in done.stderr and "numpy" not in done.stderr


def test_arabic_is_printed_where_the_locale_has_none():
    command = [sys.executable, "-m", "qa_rte", "rank", "--file", "-"]
    rows = f"question,answer\n{QUESTION},{RIGHT}".encode("utf-16")
    done = subprocess.run(
        command, input=rows, capture_output=True, check=True, env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert RIGHT in done.stdout.decode()
