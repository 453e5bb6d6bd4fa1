"""Trees against html5lib's, which are those of a browser. `-s` shows the figures.

Elements, attributes and text must all be the same. Comments and namespaces are left out, and so is
white space around the head and the body, which a browser drops or moves.
"""

import os
import random
import re
from pathlib import Path
from xml.etree import ElementTree

import pytest

from ref.html.tests.valid_pages import Maker

html5lib = pytest.importorskip("html5lib")

SEED = int(os.environ.get("XMLASSAY_SEED", 1))
COUNT = int(os.environ.get("XMLASSAY_HTML_PAGES", 150))
FOLDER = Path(os.environ.get("XMLASSAY_HTML_FOLDER", "/usr/share/doc"))
NAMES = "a b i em span font p div h1 h2 ul ol li dl dt dd table tr td th form select option br img"


def local(name):
    return re.split("[}:]|U0003A|(?<=xlink)_", name)[-1]


def flattened(element, into):
    if isinstance(element.tag, str):
        attributes = {local(name): value for name, value in element.items() if "xmlns" not in name}
        into += [(local(element.tag), attributes), element.text or ""]
        for child in element:
            flattened(child, into)
        into += [(None, {}), ""]
    into[-1] += element.tail or ""
    return into


def outline(root):
    head, body = (flattened(part, []) for part in root if isinstance(part.tag, str))
    for part in head, body:
        part[-3], part[-1] = part[-3].rstrip(" \t\n"), ""
    return head + body


def difference(xmlref, page):
    ours = outline(ElementTree.fromstring(xmlref("html", "--xml", input=page).stdout))
    theirs = outline(html5lib.parse(page, default_encoding="utf-8", useChardet=False))
    at = next((i for i, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]), None)
    return at is not None and f"{ours[max(at - 2, 0) : at + 3]} for {theirs[at : at + 3]}"


def agreement(xmlref, title, pages, shown=5):
    found = [(name, text) for name, page in pages.items() if (text := difference(xmlref, page))]
    print(f"\n{title}: {len(pages) - len(found)} of {len(pages)} agree")
    for name, text in found[:shown]:
        print(f"  {name}: {text[:400]}")
    return 1 - len(found) / len(pages)


def has_no_parse_error(page):
    parser = html5lib.HTMLParser()
    parser.parse(page, default_encoding="utf-8", useChardet=False)
    return not parser.errors


def test_generated_pages(xmlref):
    chance = random.Random(SEED)
    pages = {number: Maker(chance).page().encode() for number in range(COUNT)}
    assert agreement(xmlref, "Generated", pages) == 1


def test_debian_pages(xmlref):
    """html5lib reports an error for any DOCTYPE but HTML5's and the strict ones of HTML 4."""
    paths = sorted(path for path in FOLDER.rglob("*.html") if path.is_file())
    paths = [path for path in paths if path.stat().st_size < COUNT * 200]
    chosen = random.Random(SEED).sample(paths, min(len(paths), COUNT // 3))
    pages = {path: path.read_bytes() for path in chosen}
    valid = {path: page for path, page in pages.items() if has_no_parse_error(page)}
    if not valid:
        pytest.skip(f"{FOLDER} has no valid pages")
    if others := {path: page for path, page in pages.items() if path not in valid}:
        agreement(xmlref, "Debian's, older or invalid", others)
    assert agreement(xmlref, "Debian's, valid", valid) >= 0.99


def test_soups(xmlref):
    """A browser also moves text out of tables and opens phrases again, so many of these differ."""
    chance = random.Random(SEED)
    scraps = [f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "", "/")] + ["w"] * 30
    soups = ["".join(chance.choices(scraps, k=chance.randint(4, 16))) for _ in range(COUNT)]
    pages = {soup: f"<!DOCTYPE html>{soup}".encode() for soup in soups}
    assert agreement(xmlref, "Soups", pages) >= 0.2
