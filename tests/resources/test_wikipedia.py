import bz2
from math import log
from pathlib import Path

import numpy as np
import pytest

from qa_rte.errors import InputError
from qa_rte.measures.relatedness import Variant, link_relatedness
from qa_rte.resources.importing import add_resource
from qa_rte.resources.store import open_resource
from qa_rte.resources.wikipedia.index import WikipediaIndex

DUMP = Path(__file__).parent / "files" / "arwiki.xml"
pytestmark = pytest.mark.usefixtures("resource_home")


@pytest.fixture
def index():
    return WikipediaIndex(add_resource("wikipedia", [DUMP]).arrays)


def score(index, a, b, *variant):
    return Variant(*variant).scores(index, index.articles(a), index.articles(b)).max()


def test_counts():
    assert add_resource("wikipedia", [DUMP]).counts == {
        "articles": 8,
        "unlinked articles left out": 1,
        "disambiguation pages": 2,
        "redirects": 3,
        "links": 15,
        "categories": 6,
        "administrative categories left out": 2,
    }


@pytest.mark.parametrize(
    ("title", "linkers", "categories"),
    [
        ("قط", {"أسد", "نمر", "كلب", "حديقة الحيوان"}, {"سنوريات", "حيوانات أليفة"}),
        ("أسد", {"نمر", "حديقة الحيوان", "يغور"}, {"سنوريات"}),
        ("نمر", {"أسد", "حديقة الحيوان", "يغور"}, {"سنوريات"}),
        ("كلب", {"قط"}, {"حيوانات أليفة"}),
        ("سيارة", {"حديقة الحيوان", "جاغوار (سيارة)"}, {"مركبات"}),
    ],
)
def test_links_and_categories_are_read_as_mediawiki_reads_them(index, title, linkers, categories):
    (article,) = index.articles(title)
    assert set(map(index.title, index.incoming[article])) == linkers
    assert set(map(index.category_name, index.categories[article])) == categories


@pytest.mark.parametrize(
    ("term", "titles"),
    [
        ("الاسد", {"أسد"}),
        ("حَدِيقه  حيوان", {"حديقة الحيوان"}),
        ("بسة", {"قط"}),
        ("جاغوار", {"يغور", "جاغوار (سيارة)"}),
        ("جاغوار (سيارة)", {"جاغوار (سيارة)"}),
        ("عربة", {"سيارة"}),
        ("حلقة", set()),
        ("يتيم", set()),
        ("", set()),
    ],
)
def test_title_matching(index, term, titles):
    assert set(map(index.title, index.articles(term))) == titles


def test_worked_example_of_context():
    assert link_relatedness(*np.array([200, 100, 50]), 515_094) == pytest.approx(0.8378, abs=5e-5)


def test_the_five_variants(index):
    context = 1 - log(4 / 2) / log(8 / 3)
    # Depths: حيوانات 2, حيوانات أليفة 3, سنوريات 4.
    # Of 6 categories, حيوانات has 3 below it and the others none.
    by_depth = log(2) / (log(3) + log(4))
    by_descendants = (1 - log(3) / log(6)) / 2
    depth, descendants = (((1 + pair) / 2 + 1) / 2 for pair in (by_depth, by_descendants))
    assert score(index, "قط", "أسد", True, None) == pytest.approx(context)
    assert score(index, "قط", "أسد", False, "depth") == pytest.approx(depth)
    assert score(index, "قط", "أسد", False, "descendants") == pytest.approx(descendants)
    assert score(index, "قط", "أسد", True, "depth") == pytest.approx((context + depth) / 2)
    assert score(index, "قط", "أسد", True, "descendants") == pytest.approx((context + descendants) / 2)
    assert score(index, "كلب", "أسد", False, "depth", True) == pytest.approx(2 * by_depth)
    assert score(index, "كلب", "سيارة", True, "depth") == 0


def test_many_articles_at_once_score_as_each_alone(index):
    variant, articles = Variant(True, "depth"), np.arange(index.article_count)
    alone = [[variant.scores(index, articles[[a]], articles[[b]]).item() for b in articles] for a in articles]
    np.testing.assert_allclose(variant.scores(index, articles, articles), alone)
    np.testing.assert_allclose(alone, np.transpose(alone))


def test_working_names_the_best_sense(index):
    shown = Variant(True, "depth").working(index, index.articles("جاغوار"), index.articles("كلب"))
    assert shown["articles"] == ["يغور", "كلب"]
    assert shown["matches"][0]["ancestor"] == "حيوانات"


def test_multistream_bzip2_gives_the_same_index(tmp_path):
    text = DUMP.read_bytes()
    (tmp_path / "dump.xml.bz2").write_bytes(bz2.compress(text[:1001]) + bz2.compress(text[1001:]))
    fingerprints = {
        add_resource("wikipedia", [dump]).fingerprint for dump in (DUMP, tmp_path / "dump.xml.bz2")
    }
    assert len(fingerprints) == 1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (DUMP.read_bytes()[:3000], "cut short"),
        (bz2.compress(DUMP.read_bytes())[:-20], "cut short"),
        (b"<html><page/></html>", "not a MediaWiki dump"),
        (DUMP.read_bytes().replace(b"<ns>0<", b"<ns>2<"), "no articles"),
        (b"", "not XML"),
    ],
    ids=range(5),
)
def test_bad_dump_leaves_the_earlier_index(tmp_path, content, cause):
    earlier = add_resource("wikipedia", [DUMP])
    (tmp_path / "bad").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        add_resource("wikipedia", [tmp_path / "bad"])
    assert open_resource("wikipedia") is earlier
