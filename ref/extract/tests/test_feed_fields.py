"""Generated feeds give what they were made from, and what feedparser finds in them."""

import os
import random
import time

import feedparser
import pytest

from ref.extract.tests.sample_feeds import Maker, members, written

SEED = int(os.environ.get("XMLASSAY_SEED", 1))
FORMS = {"rss": 80, "atom": 80, "rdf": 40}


def given(entry):
    """Less what is absent, and the <div> that Atom asks for around XHTML."""
    if entry["content_html"]:
        entry["content_html"] = entry["content_html"].removeprefix("<div>").removesuffix("</div>")
    outside = "format", "items", "encoding", "repairs", "repair_count"
    return {
        name: value
        for name, value in entry.items()
        if value not in (None, []) and name not in outside
    }


def date(parsed):
    return parsed and time.strftime("%Y-%m-%dT%H:%M:%SZ", parsed)


def seconds(duration):
    return duration and sum(int(part) * 60**i for i, part in enumerate(duration.split(":")[::-1]))


def number(text):
    return text and int(text)


def in_our_terms(entry, form):
    """feedparser leaves numbers as text, and has several names for an image and for a summary."""
    entry = dict(entry)
    links = entry.get("links", [])
    thumbnails = entry.get("media_thumbnail", [{}])
    found = {name: entry.get(name) for name in ("title", "link", "id", "language", "rights")} | {
        "description_html": entry.get("subtitle") or entry.get("summary"),
        "content_html": entry.get("content", [{}])[0].get("value"),
        "published": date(entry.get("published_parsed")),
        "updated": date(entry.get("updated_parsed")),
        "image": entry.get("image", {}).get("href")
        or entry.get("logo")
        or thumbnails[0].get("url"),
        "duration": seconds(entry.get("itunes_duration")),
        "season": number(entry.get("itunes_season")),
        "episode": number(entry.get("itunes_episode")),
        "explicit": entry.get("itunes_explicit"),
        "authors": [
            {"name": one.get("name"), "email": one.get("email"), "url": one.get("href")}
            for one in entry.get("authors", [])
        ],
        "categories": [dict(tag) for tag in entry.get("tags", [])],
        "enclosures": [
            {"url": link.href, "type": link.type, "length": int(link.length)}
            for link in links
            if link.rel == "enclosure"
        ],
        "links": [
            {"url": link.href, "type": link.type, "rel": link.rel, "title": link.get("title")}
            for link in links
            if link.rel != "enclosure"
        ],
        "media": [
            {
                name.replace("filesize", "length"): int(value) if value.isdigit() else value
                for name, value in one.items()
            }
            for one in entry.get("media_content", [])
        ],
    }
    # The three differences. RSS's link has no type, for which feedparser assumes one. It keeps the
    # link to the comments apart from the others. It takes dc:date for the date of the last change.
    if form != "atom":
        found["links"] = [link | {"type": None} for link in found["links"]]
    if "comments" in entry:
        found["links"] += [
            {"url": entry["comments"], "type": None, "rel": "comments", "title": None}
        ]
    if form == "rdf":
        found["published"], found["updated"] = found["updated"], None
    return found


def comparable(entry):
    """feedparser has no plain text to compare with."""
    entry = {
        name: value
        for name, value in given(entry).items()
        if name not in ("description", "content")
    }
    return entry | {"links": sorted(entry["links"], key=lambda link: link["rel"])}


@pytest.mark.parametrize("form", FORMS)
def test_every_field(read, form):
    chance = random.Random(f"{SEED} {form}")
    for _ in range(FORMS[form]):
        count = chance.randint(1, 4)
        pieces = Maker(chance).feed(form, count)
        feed, theirs = read(written(pieces), "--strict"), feedparser.parse(written(pieces).encode())
        ours = [feed, *feed["items"]]
        assert [given(entry) for entry in ours] == [
            members(pieces, i) for i in [None, *range(count)]
        ]
        assert [comparable(entry) for entry in ours] == [
            comparable(in_our_terms(entry, form)) for entry in [theirs.feed, *theirs.entries]
        ]
