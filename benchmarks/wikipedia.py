"""Import time, peak memory and query time on generated dumps with Arabic Wikipedia's shape.

The titles and links are random, so this measures cost and says nothing of accuracy. The dump is
gzipped; a real one is bzip2 and has longer articles, and both add to the time but not to the memory.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
from xopen import xopen

from benchmarks.common import print_table
from qa_rte.arrays import Array, offsets_of
from qa_rte.measures.relatedness import Variant
from qa_rte.resources.store import open_resource
from qa_rte.resources.wikipedia.index import WikipediaIndex

ARTICLES, CATEGORIES, REDIRECTS, DISAMBIGUATIONS = 1_200_000, 560_000, 800_000, 40_000
LINKS_EACH, CATEGORIES_EACH, PARENTS_EACH, LISTED_EACH = 25, 6, 2.5, 8
QUERIES = 1_000
_LETTERS = "بتثجحخدذرزسشصضطظعغفقكمنه"
_PROSE = " وهذا نص يقع بين وصلتين "
_HEAD = (
    '<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.11/"><siteinfo><namespaces>'
    '<namespace key="0"/><namespace key="14">تصنيف</namespace></namespaces></siteinfo>\n'
)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("fractions", type=float, nargs="*", default=[0.1, 1.0], help="of the whole shape")
    header = [
        "Fraction",
        "Articles",
        "Links",
        "Categories",
        "XML, MB",
        "Import, s",
        "Peak memory, MB",
        "Index, MB",
    ]
    header += ["Query, ms: median", "99th percentile", "Between disambiguation pages: median"]
    print_table(header, map(measure, parser.parse_args().fractions))


def measure(fraction: float) -> list[object]:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["QA_RTE_HOME"] = folder
        dump = Path(folder, "dump.xml.gz")
        # A child's peak memory starts from its parent's, so the dump is written by a child too.
        _run(f"from benchmarks.wikipedia import write_dump; write_dump({str(dump)!r}, {fraction})")
        start = time.perf_counter()
        peak = _run(
            f"from qa_rte.resources.importing import add_resource; add_resource('wikipedia', [{str(dump)!r}])"
        )
        seconds = time.perf_counter() - start
        resource = open_resource("wikipedia")
        index = WikipediaIndex(resource.arrays)
        random = np.random.default_rng(1)
        # People ask about well-linked articles, so terms are drawn as link targets are.
        usual = _query_times(index, _skewed(random, index.article_count, 2 * QUERIES))
        lists = random.integers(resource.counts["disambiguation pages"], size=2 * QUERIES)
        ambiguous = _query_times(index, index.article_count + lists)
        return [
            fraction,
            *(f"{resource.counts[name]:,}" for name in ("articles", "links", "categories")),
            f"{int(dump.with_suffix('.size').read_text()) / 1e6:,.0f}",
            f"{seconds:.1f}",
            f"{peak / 1e6:,.0f}",
            f"{resource.path.stat().st_size / 1e6:,.0f}",
            *(f"{time:.2f}" for time in (*np.percentile(usual, [50, 99]), np.median(ambiguous))),
        ]


def write_dump(path: str, fraction: float) -> None:
    pages = _pages(fraction)
    with xopen(path, "wb", compresslevel=1, threads=0) as file:
        size = file.write(_HEAD.encode())
        while chunk := "".join(islice(pages, 1000)):
            size += file.write(chunk.encode())
        file.write(b"</mediawiki>")
    Path(path).with_suffix(".size").write_text(str(size))


def _pages(fraction: float) -> Iterator[str]:
    random = np.random.default_rng(0)
    articles, categories, redirects, lists = (
        round(count * fraction) for count in (ARTICLES, CATEGORIES, REDIRECTS, DISAMBIGUATIONS)
    )
    titles = [_title(number) for number in range(articles + redirects + lists)]
    links = np.array([f"[[{title}]]{_PROSE}" for title in titles], object)
    names = [("بذرة " if number % 40 == 39 else "") + _title(number) for number in range(categories)]
    filed = np.array([f"[[تصنيف:{name}]]\n" for name in names], object)

    for start in range(0, articles, 10_000):
        count = min(10_000, articles - start)
        link_counts = random.geometric(1 / LINKS_EACH, count)
        targets = _skewed(random, articles, link_counts.sum())
        by_redirect = random.random(len(targets)) < 0.15
        targets[by_redirect] = articles + random.integers(redirects, size=by_redirect.sum())
        filed_counts = random.geometric(1 / CATEGORIES_EACH, count)
        bodies = _joined(links[targets], link_counts)
        feet = _joined(filed[_skewed(random, categories, filed_counts.sum())], filed_counts)
        for title, body, foot in zip(titles[start : start + count], bodies, feet, strict=True):
            yield _page(
                title, 0, f"{{{{صندوق معلومات}}}}&lt;ref&gt;مصدر&lt;/ref&gt;{body}{{{{مراجع}}}}{foot}"
            )
    for title, target in zip(titles[articles:], _skewed(random, articles, redirects).tolist(), strict=False):
        yield _page(title, 0, f"#تحويل [[{titles[target]}]]", f'<redirect title="{titles[target]}"/>')
    counts = 1 + random.geometric(1 / (LISTED_EACH - 1), lists)
    bodies = _joined(links[_skewed(random, articles, counts.sum())], counts)
    for title, body in zip(titles[articles + redirects :], bodies, strict=True):
        yield _page(title, 0, f"{body}{{{{توضيح}}}}")

    counts = random.geometric(1 / PARENTS_EACH, categories)
    # Parents come earlier, but for one in a thousand, which may close a cycle.
    reach = np.where(
        random.random(counts.sum()) < 0.001, categories, np.repeat(np.arange(categories), counts)
    )
    parents = (reach * random.random(len(reach))).astype(int)
    for name, text in zip(names, _joined(filed[parents], counts), strict=True):
        yield _page(f"تصنيف:{name}", 14, text)


def _skewed(random: np.random.Generator, count: int, size: int) -> Array:
    """Numbers below `count`, the lowest far the likeliest."""
    return (count * random.random(size) ** 3).astype(int)


def _joined(pieces: Array, counts: Array) -> Iterator[str]:
    flat, offsets = pieces.tolist(), offsets_of(counts).tolist()
    return ("".join(flat[start:end]) for start, end in pairwise(offsets))


def _title(number: int) -> str:
    a, b, c, d, e = (_LETTERS[number // len(_LETTERS) ** place % len(_LETTERS)] for place in range(5))
    return f"{a}ا{b}{c}ة ال{d}و{e}ية"


def _page(title: str, namespace: int, text: str, redirect: str = "") -> str:
    return (
        f"<page><title>{title}</title><ns>{namespace}</ns><id>1</id>{redirect}<revision><id>1</id>"
        f"<timestamp>2021-02-01T00:00:00Z</timestamp><model>wikitext</model><text>{text}</text></revision></page>\n"
    )


def _run(code: str) -> int:
    """Run Python code in a process of its own, and give its peak memory in bytes."""
    child = subprocess.Popen([sys.executable, "-c", code])
    _, status, usage = os.wait4(child.pid, 0)
    if status:
        sys.exit(f"failed: {code}")
    return usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)


def _query_times(index: WikipediaIndex, pages: Array) -> list[float]:
    """Milliseconds from two titles to their score by links and category depth."""
    variant = Variant(True, "depth")
    times = []
    for a, b in pages.reshape(-1, 2):
        terms = index.title(a), index.title(b)
        start = time.perf_counter()
        variant.scores(index, *map(index.articles, terms)).max()
        times.append(1000 * (time.perf_counter() - start))
    return times


if __name__ == "__main__":
    main()
