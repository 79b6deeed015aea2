import csv
from itertools import product

import pytest
from click.testing import CliRunner

from qa_rte.cli import main

PEOPLE = ["الطالب", "المعلم", "الطبيب", "المهندس", "التاجر", "الوزير", "الكاتب", "اللاعب"]
PLACES = ["المدرسة", "المتحف", "السوق", "المطار", "الملعب"]


@pytest.fixture(scope="session")
def three_way():
    """Three hypotheses for each of 40 texts."""
    return [
        (f"زار {person} {place} صباح اليوم", hypothesis, label)
        for person, place in product(PEOPLE, PLACES)
        for hypothesis, label in [
            (f"زار {person} {place}", "agree"),
            (f"لم يزر {person} {place}", "disagree"),
            (f"اشترى {person} سيارة حمراء قرب {place}", "other"),
        ]
    ]


@pytest.fixture(scope="session")
def asked():
    """Three candidates for each of 40 questions, the right one last."""
    return [
        (f"متى زار {person} {place}؟", candidate, label)
        for person, place in product(PEOPLE, PLACES)
        for candidate, label in [
            (f"يحب {person} القهوة.", 0),
            (f"يقع {place} في وسط المدينة.", 0),
            (f"زار {person} {place} عام 1990.", 1),
        ]
    ]


@pytest.fixture
def write(tmp_path):
    def write(rows, header=("text", "hypothesis", "label"), name="pairs.csv"):
        with (tmp_path / name).open("w", encoding="utf-8", newline="") as file:
            csv.writer(file).writerows([header, *rows])
        return tmp_path / name

    return write


@pytest.fixture
def run():
    return lambda *arguments: CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
