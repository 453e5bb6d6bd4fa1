"""A feed with any one tag, quote or delimiter removed loses at most the field that held it.

The feeds are generated ones, and those of styles/ (or of XMLASSAY_FEED_STYLES), which are written
as various programs write them. A sample of the removals is tried. With XMLASSAY_FEEDS=N all are,
and N feeds of each format are generated.
"""

import os
import random
import re
from pathlib import Path

import pytest

from ref.extract.tests.sample_feeds import Maker, Piece, written

FEEDS = int(os.environ.get("XMLASSAY_FEEDS", 0))
SEED = int(os.environ.get("XMLASSAY_SEED", 1))
STYLES = Path(os.environ.get("XMLASSAY_FEED_STYLES", Path(__file__).parent / "styles"))
MARKUP = r"<!\[CDATA\[.*?\]\]>|<!--.*?-->|<[^<>]*>"
CONTAINER = r"</?(item|entry|source|textinput|feed)\b[^<>]*>"
REMOVED = [
    r"<[^<>]*>",
    r"<!\[CDATA\[|\]\]>|<!--|-->|<\?|\?>|</|/>",
    r"""[<>"'\[\]&;!?]|(?<=<)/|/(?=>)|=(?=["'])""",
]


def damaged(pieces):
    """Each piece with each removal, and whether that is in a tag that holds fields."""
    whole, start = written(pieces), 0
    for piece in pieces:
        spans = {match.span() for pattern in REMOVED for match in re.finditer(pattern, piece.xml)}
        holders = [range(*tag.span()) for tag in re.finditer(CONTAINER, piece.xml, re.I)]
        for first, last in sorted(spans):
            shown = f"{piece.xml[:first]}«{piece.xml[first:last]}»{piece.xml[last:]}"
            document = whole[: start + first] + whole[start + last :]
            yield piece, shown, document, any(first in tag for tag in holders)
        start += len(piece.xml)


def untouched(items, piece):
    touched = {*piece.gives, "unusable"}
    return [
        {name: value for name, value in item.items() if number != piece.item or name not in touched}
        for number, item in enumerate(items)
    ]


def assert_only_touched_fields_change(read, pieces, cases):
    """A base that is removed with its whole tag is gone, and the links below it go with it."""
    whole, wrong = written(pieces), []
    items = read(whole, "--strict")["items"]
    for piece, shown, document, _ in cases:
        base = re.search("«<[^>]*( xml:base=[^ >]*)[^»]*>»", shown)
        expected = read(whole.replace(base[1], ""))["items"] if base else items
        if untouched(read(document)["items"], piece) != untouched(expected, piece):
            wrong.append(shown)
    print(f"{len(cases) - len(wrong)} of {len(cases)} removals")
    assert wrong == []


@pytest.mark.parametrize("number", range(FEEDS or 1))
@pytest.mark.parametrize("form", ["rss", "rdf", "atom"])
def test_generated_feeds(read, form, number):
    chance = random.Random(f"{SEED} {form} {number}")
    pieces = Maker(chance).feed(form, 3)
    cases = list(damaged(pieces))
    assert_only_touched_fields_change(read, pieces, cases if FEEDS else chance.sample(cases, 200))


def cut_into_pieces(feed):
    """An item's two tags and each of its children are pieces, as is what lies between items."""
    pieces, start, depth, item = [], 0, 0, -1
    for tag in re.finditer(MARKUP, feed, re.S):
        if not depth and not re.match(r"<(item|entry)[\s>]", tag[0]):
            continue
        if not depth:
            pieces.append(Piece(feed[start : tag.start()]))
            start, item = tag.start(), item + 1
        if not re.match(r"<[!?]|.*/>$", tag[0], re.S):
            depth += -1 if tag[0].startswith("</") else 1
        if depth <= 1:
            pieces.append(Piece(feed[start : tag.end()], item=item))
            start = tag.end()
    return [*pieces, Piece(feed[start:])]


def learn_what_each_gives(read, pieces):
    """That is what an item has with only this piece in it, and lacks with none."""
    for piece in (piece for piece in pieces if piece.item is not None):
        start, *_, end = (other for other in pieces if other.item == piece.item)
        bare = Piece(re.sub(r"\s.*>", ">", start.xml, flags=re.S))

        def item_of(*own):
            return read(written([pieces[0], *own, end, pieces[-1]]))["items"][0]

        without = item_of(bare if piece is start else start)
        alone = item_of(start) if piece is start or piece is end else item_of(start, piece)
        piece.gives = {name: value for name, value in alone.items() if value != without.get(name)}


@pytest.mark.parametrize("layout", ["as written", "compact"])
@pytest.mark.parametrize("style", sorted(STYLES.glob("*.xml")), ids=lambda path: path.stem)
def test_styles(read, style, layout):
    feed = style.read_text()
    pieces = cut_into_pieces(re.sub(r">\s*\n\s*<", "><", feed) if layout == "compact" else feed)
    learn_what_each_gives(read, pieces)
    chance = random.Random(SEED)
    cases = [case for case in damaged(pieces) if FEEDS or case[3] or chance.random() < 0.1]
    assert_only_touched_fields_change(read, pieces, cases)
