"""Trees against html5lib's, which are those of a browser. `-s` shows the figures.

Elements, attributes and text must all be the same. Comments and namespaces are left out, and so is
white space around the head and the body, which a browser drops or moves, and the encoding that a
<meta> names, which the output corrects. The real pages are those below XMLASSAY_HTML_FOLDER.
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
        if "charset" in attributes or "charset" in attributes.get("content", ""):
            attributes = {}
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


def compared(xmlref, page):
    """Where the trees first differ, or None; and whether html5lib found a parse error."""
    parser = html5lib.HTMLParser()
    theirs = outline(parser.parse(page, default_encoding="utf-8", useChardet=False))
    ours = outline(ElementTree.fromstring(xmlref("html", "--xml", input=page).stdout))
    at = next((i for i, pair in enumerate(zip(ours, theirs)) if pair[0] != pair[1]), None)
    shown = None
    if at is not None:
        shown = f"after {ours[at - 1]}, {ours[at : at + 3]} for {theirs[at : at + 3]}"
    return shown, bool(parser.errors)


def agreement(title, differences):
    found = [(name, text) for name, text in differences.items() if text]
    print(f"\n{title}: {len(differences) - len(found)} of {len(differences)} agree")
    for name, text in found[:10]:
        print(f"  {name}: {text[:200]}")
    return 1 - len(found) / max(len(differences), 1)


def test_generated_pages(xmlref):
    """html5lib 1.1 wrongly keeps the line break after a <pre> or <textarea> that is in a table."""
    chance = random.Random(SEED)
    pages = [Maker(chance).page().encode() for _ in range(COUNT)]
    differences = {number: compared(xmlref, page)[0] for number, page in enumerate(pages)}
    assert agreement("Generated", differences) >= 0.99


def test_debian_pages(xmlref):
    """A page counts as valid if it has HTML5's DOCTYPE, and html5lib finds no parse error."""
    paths = sorted(path for path in FOLDER.rglob("*.html") if path.is_file())
    paths = [path for path in paths if path.stat().st_size < COUNT * 200]
    groups = {"valid": {}, "with parse errors": {}, "older": {}}
    for path in random.Random(SEED).sample(paths, min(len(paths), COUNT // 3)):
        page = path.read_bytes()
        difference, errors = compared(xmlref, page)
        recent = b"<!doctype html>" in page[:200].lower()
        group = "older" if not recent else "with parse errors" if errors else "valid"
        groups[group][path] = difference
    shares = {name: agreement(f"Debian's, {name}", group) for name, group in groups.items()}
    if not groups["valid"]:
        pytest.skip(f"the sample of {FOLDER} has no valid page")
    assert shares["valid"] >= 0.99


def test_generated_pages_less_one_tag(xmlref):
    chance, found = random.Random(SEED), {}
    for number in range(COUNT // 2):
        page = Maker(chance).page()
        start, end = chance.choice([tag.span() for tag in re.finditer("</?[a-z][^<>]*>", page)])
        found[number] = compared(xmlref, (page[:start] + page[end:]).encode())[0]
    assert agreement("Generated, less one tag", found) >= 0.7


def test_soups(xmlref):
    """A browser also moves text out of tables and opens phrases again, so many of these differ."""
    chance = random.Random(SEED)
    scraps = [f"<{slash}{name}>" for name in NAMES.split() for slash in ("", "", "/")] + ["w"] * 30
    soups = ["".join(chance.choices(scraps, k=chance.randint(4, 16))) for _ in range(COUNT)]
    found = {soup: compared(xmlref, f"<!DOCTYPE html>{soup}".encode())[0] for soup in soups}
    assert agreement("Soups", found) >= 0.5
