"""The manual's examples do what they show, and its links lead somewhere."""

import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# An example that makes its own input needs nothing else.
EXAMPLES = [
    example
    for page in PAGES
    for example in re.findall(
        r"^\$ (printf [^\n]*)\n(.*?)(?=^\$ |^```)", page.read_text(), re.M | re.S
    )
]


@pytest.mark.parametrize("command, shown", EXAMPLES)
def test_example(build, tmp_path, command, shown):
    environment = {**os.environ, "PATH": f"{build}/bin:{os.environ['PATH']}"}
    result = subprocess.run(
        ["sh", "-c", command], env=environment, cwd=tmp_path, capture_output=True, text=True
    )
    assert (result.stdout + result.stderr).strip() == shown.strip()


def test_there_are_examples():
    assert len(EXAMPLES) >= 4


def test_the_program_that_pulls_events(build):
    def run(document):
        return subprocess.run(
            [build / "tests/pull_example"], input=document, capture_output=True, text=True
        )

    assert (run("<a><b/></a>").stdout, run("<a><b/></a>").returncode) == ("a\nb\n", 0)
    assert run("<a>\n</b>").stderr == "line 2: expected '</a>', found '</b>'\n"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text()):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings
            ]


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text()
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in readme] == []
