"""A feed with any one tag, quote or delimiter removed loses at most the field that held it.

A sample of the removals is tried, or with XMLASSAY_FEEDS=N, all of them in N feeds of each format.
"""

import os
import random
import re

import pytest

from ref.extract.tests.sample_feeds import Maker, written

FEEDS = int(os.environ.get("XMLASSAY_FEEDS", 0))
SEED = int(os.environ.get("XMLASSAY_SEED", 1))
REMOVED = [
    r"<[^<>]*>",
    r"<!\[CDATA\[|\]\]>|<!--|-->|<\?|\?>|</|/>",
    r'[<>"\[\]&;!?]|(?<=<)/|/(?=>)|=(?=")',
]


def damaged(pieces):
    whole, start = written(pieces), 0
    for piece in pieces:
        spans = {match.span() for pattern in REMOVED for match in re.finditer(pattern, piece.xml)}
        for first, last in sorted(spans):
            shown = f"{piece.xml[:first]}«{piece.xml[first:last]}»{piece.xml[last:]}"
            yield piece, shown, whole[: start + first] + whole[start + last :]
        start += len(piece.xml)


def untouched(items, piece):
    touched = {*piece.gives, "unusable"}
    return [
        {name: value for name, value in item.items() if number != piece.item or name not in touched}
        for number, item in enumerate(items)
    ]


@pytest.mark.parametrize("number", range(FEEDS or 2))
@pytest.mark.parametrize("form", ["rss", "rdf", "atom"])
def test_one_removal(read, form, number):
    chance = random.Random(f"{SEED} {form} {number}")
    pieces = Maker(chance).feed(form, 3)
    cases = list(damaged(pieces))
    items = read(written(pieces), "--strict")["items"]
    results = [
        (shown, untouched(read(document)["items"], piece) == untouched(items, piece))
        for piece, shown, document in (cases if FEEDS else chance.sample(cases, 200))
    ]
    print(len(results), "removals")
    assert [shown for shown, kept in results if not kept] == []
