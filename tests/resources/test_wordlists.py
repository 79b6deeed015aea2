import json

import pytest
import xlsxwriter

from qa_rte.errors import InputError
from qa_rte.resources.importing import add_resource
from qa_rte.resources.wordlists import WordRows

pytestmark = pytest.mark.usefixtures("resource_home")

ISO_LMF = """<?xml version="1.0" encoding="UTF-8"?>
<LexicalResource><Lexicon><LexicalEntry><Lemma><feat att="writtenForm" val="أَسَد"/></Lemma>
<Sense><Definition><feat att="text" val="حيوان مفترس"/></Definition></Sense>
<Sense><Definition><feat att="text" val="برج في السماء"/></Definition></Sense>
</LexicalEntry></Lexicon></LexicalResource>"""


def added(name, tmp_path, text, encoding="utf-8"):
    path = tmp_path / "words.txt"
    path.write_text(text, encoding=encoding)
    return WordRows(add_resource(name, [path]).arrays, any_cell=name == "synonyms")


@pytest.mark.parametrize(
    "text",
    [
        "word,definition\nأسد,حيوان مفترس\nأسد,برج في السماء\n",
        "أَسَد\tحَيَوان مُفتَرِس\nأسد\tبرج في السماء\nأسد\tحيوان مفترس\n",
        "معجمي\n\nرقم;المعنى;الكلمة\n1;<b>حيوان</b> مفترس;أسد\n2;برج في السماء;أسد\n3;;نمر\n",
        json.dumps([{"word": "أسد", "meanings": ["حيوان مفترس", "برج في\nالسماء"]}]),
        ISO_LMF,
    ],
)
def test_dictionary_layouts(tmp_path, text):
    assert added("dictionary", tmp_path, text)("اسد") == ["حيوان مفترس", "برج في السماء"]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("بيت, منزل\nسيف, حسام, مهند\n", "utf-8"),
        ('قائمة الكلمات، النسخة الأولى\nالكلمة,المرادفات\nبيت,منزل\nسيف,"حسام، مهند"\n', "cp1256"),
        ("1\tبَيْت\tمَنْزِل\r\n\r\n2\tسيف\tحسام|مهند\r\n", "utf-16"),
        ("word;نوع;synonym 1;synonym 2\nبيت;اسم;**منزل**;\nسيف;اسم;<b>حسام</b>;مهند.", "utf-8"),
        ("بيت: منزل\nسيف => حسام؛ مهند", "utf-8-sig"),
        ('{"word": "بيت", "synonyms": ["منزل"]}\n{"word": "سيف", "synonyms": ["حسام", "مهند"]}', "utf-8"),
    ],
)
def test_synonym_layouts(tmp_path, text, encoding):
    synonyms = added("synonyms", tmp_path, text, encoding)
    assert (synonyms("منزل"), synonyms("حسام"), synonyms("الكلمة")) == (["بيت"], ["سيف", "مهند"], [])


def test_synonyms_from_a_workbook(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "words.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["بيت", "منزل"])
        sheet.write_row(1, 0, ["سيف", "حسام", "مهند"])
    assert add_resource("synonyms", [tmp_path / "words.xlsx"]).counts["words"] == 5


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("synonyms", "بيت منزل دار\n", "commas or tabs"),
        ("synonyms", "???,????\n", "two Arabic words"),
        ("dictionary", "أسد,أسد,حيوان مفترس\n", "names `word` and `definition`"),
        ("dictionary", "word,definition\nأسد,lion\n", "Arabic definition"),
        ("dictionary", "", "empty"),
    ],
)
def test_unusable_lists_name_the_cause(tmp_path, name, text, cause):
    with pytest.raises(InputError, match=cause):
        added(name, tmp_path, text)
