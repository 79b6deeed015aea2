import json
import os
import re
import shutil
import subprocess

import numpy as np
import pytest

from qa_rte import Engine

ASKED = ("question", "answer", "label")


def test_the_figures_are_those_of_the_engines_decisions(run, write, three_way):
    meanings = {"agree": "entailment", "disagree": "contradiction", "other": "neutral"}
    rows = [(t, h, three_way[(n + (n % 5 == 0)) % 3][2]) for n, (t, h, _) in enumerate(three_way)]
    decisions = Engine(threshold=0.7).entail_many([row[:2] for row in rows])
    found = json.loads(run("evaluate", write(rows), "--json", "--threshold", 0.7).stdout)
    both = list(zip(decisions, rows, strict=True))
    assert found["accuracy"] == pytest.approx(
        np.mean([one.entails == (row[2] == "agree") for one, row in both])
    )
    assert found["label_accuracy"] == pytest.approx(
        np.mean([one.label == meanings[row[2]] for one, row in both])
    )
    assert sum(found["confusion"]["neutral"].values()) == sum(row[2] == "other" for row in rows)


def test_rankings_stand_beside_their_baselines(run, write, asked):
    printed = run("evaluate", write(asked, ASKED)).stdout
    assert re.search(r"P@1 +[01]\.\d+ +0\.\d+ to [01]\.\d+ +0\.3\d+", printed)


def test_a_similarity_file_gets_correlations(run, write, tmp_path):
    rows = [
        ("بيت", "منزل", 4.8),
        ("طبيب", "ممرض", 3),
        ("قلم", "بحر", 0.2),
        ("سيارة", "حافلة", 3.5),
        ("خبز", "قمر", 0),
    ]
    path, report = write(rows, ("a", "b", "score")), tmp_path / "report.html"
    found = json.loads(run("evaluate", path, "--json", "--measure", "wup", "--report", report).stdout)
    values = [Engine().word_similarity(a, b, "wup") for a, b, _ in rows]
    assert found["pearson"] == pytest.approx(np.corrcoef(values, [row[2] for row in rows])[0, 1])
    assert report.read_text("utf-8").count("<circle") == len(rows)


@pytest.fixture
def report(run, write, asked, tmp_path):
    mislabelled = ("متى زار الحارس المصنع؟", "زار الحارس المصنع عام 1990 <script>alert(1)</script>", 0)
    path = tmp_path / "report.html"
    assert run("evaluate", write([*asked, mislabelled], ASKED), "--report", path).exit_code == 0
    return path


def test_the_report_is_whole_in_itself_and_keeps_text_as_text(report):
    page = report.read_text("utf-8")
    for heading in (
        "Confusion matrix",
        "Precision and recall",
        "Calibration",
        "Feature importance",
        "question type",
    ):
        assert heading in page
    assert "row 122" in page and re.search(r'<mark class="c\d">الحارس</mark>', page)
    assert "<script" not in page and not re.search(r"src=|href=|url\(", page)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium")
def test_in_a_browser_arabic_runs_right_to_left(report, tmp_path):
    probe = """<script>const [a, b] = [...document.querySelectorAll('article p mark')]
        .map(word => word.getBoundingClientRect().left); document.title = a > b ? 'rtl' : 'ltr'</script>"""
    page = tmp_path / "probed.html"
    page.write_text(re.sub("<meta http-equiv.*", "", report.read_text("utf-8")) + probe, "utf-8")
    flags = ["--headless", "--disable-gpu", "--disable-background-networking", "--disable-component-update"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("--no-sandbox")
    command = ["chromium", *flags, f"--user-data-dir={tmp_path / 'profile'}", "--dump-dom", page.as_uri()]
    assert (
        b"<title>rtl</title>" in subprocess.run(command, capture_output=True, check=True, timeout=120).stdout
    )
