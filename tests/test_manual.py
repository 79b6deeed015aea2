"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

from qa_rte.cli import main

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/use.md", "docs/measures.md"])
def test_python_examples_run(page):
    examples = blocks(page, "python")
    assert examples
    exec("\n".join(examples), {})


def test_readme_command_ranks_the_right_answer_first():
    arguments = shlex.split(blocks("README.md", "sh")[0].rpartition("&&")[2])[1:]
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 0
    assert result.stdout.index(arguments[-1]) < result.stdout.index(arguments[-2])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_a_file_and_a_heading(page):
    for target, anchor in re.findall(r"\]\((?!http)([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", text).lower().replace(" ", "-") for text in headings]
