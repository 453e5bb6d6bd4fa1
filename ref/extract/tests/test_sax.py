"""The callbacks, and the reader in docs/library.md."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

HERE = Path(__file__).parent
FEEDS = HERE.parents[2] / "corpus/feeds"


def events_of(command, document, status=0):
    done = subprocess.run(command, input=document, stdout=subprocess.PIPE)
    assert done.returncode == status
    events = []
    for event in map(json.loads, done.stdout.splitlines()):
        if events and event[0] == events[-1][0] == "text":
            events[-1][1] += event[1]
        else:
            events.append(event)
    return events


@pytest.fixture(params=["1", "4000"])
def sax(build, request):
    program = build / "tests/sax_events"
    return lambda document, options="", status=0: events_of(
        [program, request.param, options], document, status
    )


def brief(events):
    return "|".join(" ".join(event) for event in events)


def test_every_handler(sax):
    assert brief(sax(b'<?p d?><a xmlns="u" xmlns:n="v"><!--c--><n:b/> </a>')) == (
        "pi p d|bind  u|bind n v|start a|attribute xmlns u|attribute xmlns:n v|comment c|"
        "start n:b|end n:b|text  |end a|unbind n|unbind "
    )


def test_skipping_white_space_leaves_other_runs_whole(sax):
    events = sax("<é> <b>  x &amp; <![CDATA[ ]]></b>&#32;\n</é>".encode(), "fw")
    assert brief(events) == "start é|start B|text   x &  |end B|end é"


def test_an_unread_entity_is_not_lost(sax):
    document = b'<!DOCTYPE a SYSTEM "absent.dtd"><a> &e; </a>'
    assert brief(sax(document, "w")) == "start a|text  &e; |end a"
    assert brief(sax(document, "we")) == "start a|text  |skipped e|text  |end a"


def test_a_stop_or_an_error_is_final(sax):
    assert brief(sax(b"<a><!--stop--><b/></a>", status=1)) == "start a|comment stop"
    assert brief(sax(b"<a></b><c/></a>", status=2)) == "start a"


@pytest.mark.skipif(not shutil.which("php"), reason="needs PHP")
@pytest.mark.parametrize("name", ["rss-0.90", "rss-1.0", "rss-2.0", "atom-1.0", "cdf"])
def test_the_events_are_those_of_php(sax, name):
    document = (FEEDS / f"{name}.xml").read_bytes()
    theirs = events_of(["php", "-d", "allow_url_fopen=0", HERE / "sax_events.php"], document)

    def ours(options):
        return [event for event in sax(document, options) if "bind" not in event[0]]

    assert ours("f") == theirs and len(theirs) > 20
    assert ours("fw") == [event for event in theirs if event[0] != "text" or event[1].strip()]


def test_the_manuals_reader(build):
    page = subprocess.check_output(build / "tests/sax_example", stdin=open(FEEDS / "rss-2.0.xml"))
    assert page.decode().splitlines() == [
        "TITLE: Café news",
        "LINK: http://example.org/",
        "DESCRIPTION: From the counter",
        "  TITLE: Tea & cake",
        "  LINK: http://example.org/1?a=1&b=2",
        "  DESCRIPTION: <p>Served <b>hot</b>.<p>All day",
        "  TITLE: It’s 5 €",
    ]


def test_the_manuals_reader_fails_on_a_full_disk(build):
    with open(FEEDS / "rss-2.0.xml") as feed, open("/dev/full", "w") as full:
        assert subprocess.run(build / "tests/sax_example", stdin=feed, stdout=full).returncode == 1
