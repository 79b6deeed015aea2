import csv
import datetime
import json

import openpyxl
import pytest

from qa_rte.corpora.writer import free_names, write_records
from qa_rte.errors import InputError

FORMULAS = ["=1+1", "+SUM(A1)", "-2+3", "@A1", " =1", "\t=1", "{=1}", "<r>a&b</r>", "http://example.org"]


def test_csv_has_a_byte_order_mark_and_no_formula(tmp_path):
    path = tmp_path / "out.csv"
    write_records(path, ["=name"], [{"=name": text} for text in [*FORMULAS[:6], "-2.5", -3, "نص"]])
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == ["'=name", *(f"'{text}" for text in FORMULAS[:6]), "-2.5", "-3", "نص"]


def test_workbook_text_stays_text_and_other_cells_keep_their_type(tmp_path):
    path = tmp_path / "out.xlsx"
    others = [0.25, True, datetime.datetime(2020, 1, 2), "007"]
    write_records(path, ["cell"], [{"cell": cell} for cell in [*FORMULAS, *others, 10**18 + 1, ["نص"]]])
    cells = [row[0] for row in openpyxl.load_workbook(path).active.iter_rows(min_row=2)]
    assert [cell.value for cell in cells] == [*FORMULAS, *others, str(10**18 + 1), '["نص"]']
    assert {cell.data_type for cell in cells[: len(FORMULAS)]} == {"s"}


def test_json_lines_keep_values_as_they_are(tmp_path):
    records = [{"a": "=نص", "b": [1, None]}, {"c": 2}]
    write_records(tmp_path / "out.jsonl", ["a", "b", "c"], records)
    assert list(map(json.loads, (tmp_path / "out.jsonl").read_text("utf-8").splitlines())) == records


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx", "out.jsonl"])
def test_an_interrupted_write_leaves_the_earlier_file(tmp_path, name):
    def records():
        yield {"a": 1}
        raise KeyboardInterrupt

    (tmp_path / name).write_text("earlier")
    with pytest.raises(KeyboardInterrupt):
        write_records(tmp_path / name, ["a"], records())
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


def test_text_too_long_for_excel_is_refused_not_cut(tmp_path):
    with pytest.raises(InputError, match="32,767"):
        write_records(tmp_path / "out.xlsx", ["a"], [{"a": "ن" * 32_768}])


def test_added_columns_hide_none_of_the_users():
    assert free_names(["score", "rank"], ["Score", "predicted_score"]) == [
        "predicted_predicted_score",
        "rank",
    ]
