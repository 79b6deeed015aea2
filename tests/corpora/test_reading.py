import bz2
import csv
import gzip
import io
import json
import lzma
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from qa_rte.corpora.columns import QUESTIONS, ReadOptions
from qa_rte.corpora.labelled import examples, rated_pairs
from qa_rte.corpora.labels import Labels
from qa_rte.corpora.reader import Corpus
from qa_rte.errors import InputError, LimitError

HEADER = ["text", "hypothesis", "label"]
ROWS = [
    ("فاز الفريق, بالكأس; أمس", "فاز الفريق", "entailment"),
    ('قال "نعم" للعرض', "رفض العرض", "contradiction"),
    ("تقع المكتبة\nفي وسط المدينة.", "المكتبة كبيرة", "neutral"),
]
QUESTION, RIGHT, WRONG = "أين تقع المكتبة؟", "تقع المكتبة في وسط المدينة.", "الجو حار اليوم."
ASKED = [(WRONG, QUESTION, "not_entailment"), (RIGHT, QUESTION, "entailment")]


def delimited(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def zipped(content):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("pairs.csv", content)
    return packed.getvalue()


CLEAN = delimited([HEADER, *ROWS])
RECORDS = [dict(zip(HEADER, row, strict=True)) for row in ROWS]
LINES = "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in RECORDS)


@pytest.fixture
def write(tmp_path):
    def write(content):
        path = tmp_path / "data"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture
def read(write):
    def read(content, labels=None, **options):
        corpus = Corpus(write(content), options=ReadOptions(**options))
        return [example[:3] for example in examples(corpus, Labels(labels))]

    return read


SAVED_FORMS = {
    **{
        name: CLEAN.encode(name)
        for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1256")
    },
    **{f"delimiter {mark!r}": delimited([HEADER, *ROWS], delimiter=mark) for mark in ";\t|؛"},
    "semicolons in cp1256": delimited([HEADER, *ROWS], delimiter=";").encode("cp1256"),
    "title and blank rows": delimited(
        [["بيانات, التدريب"], [], HEADER, ROWS[0], ["", "", ""], *ROWS[1:], []]
    ),
    "case and spaces": delimited(
        [[" Text", "HYPOTHESIS ", "Label"], *([f" {t} ", h, y.upper()] for t, h, y in ROWS)]
    ),
    "Arabic names": delimited([["\u200fالنَّص", "الفرضيه", "التصنيف"], *ROWS]),
    "other order": delimited([["", "stance", "s2", "s1"], *([7, *row[::-1]] for row in ROWS)]),
    "joined files": delimited([HEADER, ROWS[0], HEADER, *ROWS[1:]]),
    "pasted from a chat": f"```csv\n{CLEAN}```\n",
    "gzip": gzip.compress(CLEAN.encode("cp1256")),
    "bzip2": bz2.compress(CLEAN.encode()),
    "zip": zipped(CLEAN),
    "JSON Lines": LINES,
    "JSON Lines, xz": lzma.compress(LINES.encode()),
    "JSON Lines, UTF-16": LINES.replace("\n", "\r\n\r\n").encode("utf-16"),
    "JSON Lines from a chat": f"```jsonl\n// pairs\n{LINES}```",
    "JSON list": json.dumps(RECORDS, indent=2),
    "xlsx": saved(
        workbook(notes=[["اقرأني"]], data=[[], [None, "عنوان"], *([None, *r] for r in [HEADER, *ROWS])])
    ),
    "xlsx, gzip": gzip.compress(saved(workbook(data=[HEADER, *ROWS]))),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_a_file_gives_the_same_rows_however_it_was_saved(read, form):
    assert read(SAVED_FORMS[form]) == ROWS


@pytest.mark.parametrize("encoding", ["cp1256", "utf-16", "utf-16-le", "utf-16-be"])
def test_the_shortest_file_is_decoded(read, encoding):
    assert read("أ,ب,حكم\nقلم,يد,لا".encode(encoding)) == [("قلم", "يد", "not_entailment")]


def test_another_encoding_can_be_named(read):
    assert read(CLEAN.encode("iso8859-6"), encoding="iso8859-6") == ROWS


def test_quotation_marks_are_text_in_a_tsv_that_does_not_quote(read):
    rows = [('"قال أحمد', "قال", "entailment"), ('انتهى كلامه"', "سكت", "neutral")]
    assert read("\n".join(map("\t".join, [HEADER, *rows]))) == rows


def test_headerless_files_take_an_option(read):
    assert read(delimited(ROWS, delimiter="\t"), header=False) == ROWS
    assert (
        read(delimited(row[::-1] for row in ROWS), header=False, columns={"label": "1", "text": "3"}) == ROWS
    )


def test_columns_and_labels_can_be_named(read):
    content = delimited(
        [["خبر", "عنوان", "رأي"], *([t, h, y] for (t, h, _), y in zip(ROWS, "120", strict=True))]
    )
    columns = {"text": "خبر", "hypothesis": "2", "label": "الرأي"}
    assert read(content, {"0": "neutral", "2": "contradiction"}, columns=columns) == ROWS


@pytest.mark.parametrize(
    ("yes", "no"),
    [(1, 0), (1.0, 0.0), ("١", "٠"), (True, False), ("Yes", "NO"), ("نعم", "لا"), ("entails", "not entail")],
)
def test_the_usual_labels(yes, no):
    assert [Labels().meaning(label) for label in (yes, no)] == ["entailment", "not_entailment"]


SQUAD = {"id": "1", "question": QUESTION, "answers": [{"text": "وسط  المدينة", "answer_start": 29}]}
CONTEXT = f"{WRONG} {RIGHT}"
QUESTION_FORMS = {
    "a row each": delimited(
        [["السؤال", "الجواب", "التصنيف"], [QUESTION, WRONG, "لا"], [QUESTION, RIGHT, "نعم"]]
    ),
    "a list": json.dumps(
        {"question": QUESTION, "candidates": [WRONG, RIGHT], "labels": [0, 1], "answers": ["وسط"]}
    ),
    "a list from pandas": delimited([["query", "passages", "labels"], [QUESTION, [WRONG, RIGHT], [0, 1]]]),
    "SQuAD": json.dumps({"version": "1", "data": [{"paragraphs": [{"context": CONTEXT, "qas": [SQUAD]}]}]}),
    "flat SQuAD": json.dumps(
        {**SQUAD, "context": CONTEXT, "answers": {"text": ["وسط"], "answer_start": [31]}}
    ),
}


@pytest.mark.parametrize("form", QUESTION_FORMS)
def test_questions_and_candidates(read, form):
    assert read(QUESTION_FORMS[form]) == ASKED


def test_a_question_merged_over_its_candidates(read):
    book = workbook(
        data=[[None, "question", "answer", "label"], [None, QUESTION, WRONG, 0], [None, None, RIGHT, 1]]
    )
    book["data"].merge_cells("B2:B3")
    assert read(saved(book)) == ASKED


def test_a_question_without_candidates_keeps_its_row(write):
    corpus = Corpus(write(json.dumps({"question": QUESTION, "candidates": []})), [QUESTIONS])
    assert [row.values for row in corpus] == [(QUESTION, "")]


def test_similarity_scores_in_any_notation(write):
    corpus = Corpus(write("word1;word2;score\nبيت;منزل;4,5\nقلم;بحر;٠٫٢٥\n"))
    assert list(rated_pairs(corpus, corpus.column("score"))) == [("بيت", "منزل", 4.5), ("قلم", "بحر", 0.25)]


def test_several_sheets_need_a_choice(read):
    content = saved(workbook(train=[HEADER, *ROWS], test=[HEADER, ROWS[0]]))
    with pytest.raises(InputError, match=r"several sheets.*--sheet"):
        read(content)
    assert read(content, sheet="test") == ROWS[:1]


FAULTS = [
    ((CLEAN + "ولد عام ١٩٩٠,ولد,1").encode("cp1256", "replace"), "row 5: .*digits"),
    (CLEAN + "???? ????,???,1", "row 5: .*Arabic was lost"),
    ("????,???????,???????\n??? ??,????,??", "Arabic was lost"),
    (CLEAN.encode().decode("cp1256"), "row 2: .*garbled"),
    (CLEAN.encode().decode("cp1252", "ignore"), "row 2: .*garbled"),
    (CLEAN.encode() + b"\xff", "garbled|not utf-8"),
    (CLEAN + "نص,فرضية,ربما", "row 5: unknown label 'ربما'"),
    (CLEAN + "نص,فرضية,2", "row 5: .*--labels"),
    (CLEAN + "نص,فرضية,", "row 5: the label is empty"),
    (CLEAN + ",فرضية,1", "row 5: the text is empty"),
    (CLEAN + "نص,؟,1", "row 5: the hypothesis has no words"),
    (CLEAN + "نص, بفاصلة,فرضية,1", "row 5: 4 cells for 3 columns"),
    (CLEAN + '"نص,فرضية,1\nنص,فرضية,0\n', "row 5: a quotation mark"),
    (delimited(ROWS), "no columns named.*--no-header"),
    ("text,hypothesis,label,Label\nنص,فرض,1,0", "could be label or Label"),
    ("text,hypothesis,label,label\nنص,فرض,1,0", "could be label or label"),
    ("text,hypothesis\nنص,فرض", "no label column"),
    ("text,hypothesis,label\n", "no rows"),
    ("\n,,\n", "is empty"),
    ("[]", "is empty"),
    (LINES + '{"text": "نص"', "line 4: not valid JSON"),
    (LINES + '{"text": "نص", "label": 1}', "row 4: there is no 'hypothesis'"),
    (LINES + '{"text": "\\ud800", "hypothesis": "نص", "label": 1}', "line 4: unusable JSON"),
    (LINES + '{"text": "نص", "hypothesis": "نص", "label": 1, "label": 0}', "'label' occurs twice"),
    (
        json.dumps({"question": QUESTION, "candidates": [RIGHT], "labels": [0, 1]}),
        "1 candidates but 2 labels",
    ),
    (json.dumps({**SQUAD, "context": WRONG}), "entry 1: the answer .* is not in its paragraph"),
    (lzma.compress(CLEAN.encode())[:-20], "damaged or cut short"),
    (SAVED_FORMS["xlsx"][:900], "damaged or cut short"),
]


@pytest.mark.parametrize(("content", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_fault_is_named_with_its_file(read, content, message):
    with pytest.raises(InputError, match=f"data.*(?:{message})"):
        read(content)


def test_one_label_cannot_stand_for_a_list_of_candidates(read):
    with pytest.raises(InputError, match=r"row 1: .*needs a list of labels"):
        read(json.dumps({"question": QUESTION, "candidates": [WRONG, RIGHT], "label": 1}))


def test_emphatic_question_marks_are_not_lost_text(read):
    rows = [("is it open ?? yes it is", "هل فتح المتحف ??", "entailment")]
    assert read(delimited([["answer", "question", "label"], *rows]).encode("utf-8")) == rows


def test_a_row_of_data_is_never_taken_for_the_header_or_a_title_silently(read, caplog):
    with pytest.raises(InputError, match="--no-header"):
        read(delimited(ROWS), columns={"text": "1", "hypothesis": "2", "label": "3"})
    assert read(delimited([ROWS[0], HEADER, ROWS[1]])) == [ROWS[1]]
    assert "row 2 is taken as the header" in caplog.text


def test_a_limit_names_the_row(read):
    assert len(read(CLEAN + "ن" * 200_000 + ",نص,1")) == 4
    with pytest.raises(LimitError, match=r"row 5: .*200,000"):
        read(CLEAN + "ن" * 200_001 + ",نص,1")


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from([CLEAN, LINES, *QUESTION_FORMS.values()]), st.integers(0, 300), st.binary(max_size=4))
def test_a_damaged_file_is_read_or_refused(tmp_path_factory, content, place, damage):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content.encode()[:place] + damage + content.encode()[place + 1 :])
    try:
        assert list(examples(Corpus(path), Labels()))
    except InputError as error:
        assert "damaged" in str(error)
