"""The HTML pages of the documentation that is installed, with Python's tokenizer as a witness."""

import os
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

PAGES = sorted(path for path in Path("/usr/share/doc").rglob("*.html") if path.is_file())
MOST_PAGES = int(os.environ.get("XMLASSAY_HTML_PAGES", 40))


class Text(HTMLParser):
    def __init__(self, document):
        super().__init__()
        self.pieces = []
        self.feed(document)
        self.close()

    def handle_data(self, data):
        self.pieces.append(data)

    def handle_decl(self, decl):
        """After a DOCTYPE these hold raw text, as in the HTML standard."""
        self.CDATA_CONTENT_ELEMENTS = *HTMLParser.CDATA_CONTENT_ELEMENTS, "iframe", "noframes"

    def unknown_decl(self, data):
        self.pieces.append(data.removeprefix("CDATA["))


def decoded(data):
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        return data.decode("cp1252")


def visible(pieces):
    return "".join("".join(pieces).split())


@pytest.mark.parametrize("page", PAGES[:: 1 + len(PAGES) // MOST_PAGES], ids=str)
def test_text_is_kept_and_the_output_is_complete(xmlref, page):
    expected = visible(Text(decoded(page.read_bytes())).pieces)
    xml = xmlref("html", "--xml", page).stdout
    assert xmlref("check", "-", input=xml).returncode == 0
    assert visible(ElementTree.fromstring(xml).itertext()) == expected
    indented = xmlref("html", "--no-added-tag", page).stdout
    assert visible(Text(indented.decode()).pieces) == expected
    for output in (xml, indented):
        again = xmlref("html", input=output).stdout
        assert b"tag added -->" not in again and b"<!-- tag ignored" not in again
