"""xmlref feed."""

import json
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import feedparser
import pytest

FORMATS = "atom-0.3 atom-1.0 cdf rss-0.90 rss-0.91 rss-1.0 rss-2.0".split()
SAMPLES = [Path(__file__).parents[3] / f"corpus/feeds/{name}.xml" for name in FORMATS]
ATOM = "http://www.w3.org/2005/Atom"


def rss(*items, about=""):
    inside = "".join(f"<item>{item}</item>" for item in items)
    return f"<rss><channel>{inside}{about}</channel></rss>"


@pytest.fixture
def read(xmlref):
    def run(document, *options):
        data = document if isinstance(document, bytes) else document.encode()
        done = xmlref("feed", "--json", *options, "-", input=data)
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    return run


def column(feed, field):
    return [item[field] for item in feed["items"]]


def headlines(feed):
    return [(entry["title"], entry["link"]) for entry in [feed, *feed["items"]]]


HEADLINES = [
    ("Café news", "http://example.org/"),
    ("Tea & cake", "http://example.org/1?a=1&b=2"),
    ("It’s 5 €", "http://example.org/2"),
]


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_format_gives_the_same_news_as_feedparser_does(read, sample):
    feed = read(sample.read_bytes(), "--strict")
    assert headlines(feed) == HEADLINES and feed["description"] == "From the counter"
    assert read(sample.read_bytes(), "--chunk", 1) == feed
    theirs = feedparser.parse(sample.read_bytes())
    assert [(entry.title, entry.link) for entry in [theirs.feed, *theirs.entries]] == HEADLINES
    first = feed["items"][0]
    if "0.9" not in sample.name:
        assert (first["published"] or first["updated"]) == "2004-03-01T00:30:00Z"
        assert first["id"] == (None if feed["format"] == "cdf" else "urn:1")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("\n", "\r\n").encode(),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("?>", ' encoding="ISO-8859-1"?>').encode("cp1252"),
        lambda text: b"\r\n\r\n" + text.encode(),
        lambda text: b"Warning: headers were sent\n" + text.split("?>")[1].encode(),
        lambda text: b"<b>Notice</b>: on line 3<br>\n" + text.split("?>")[1].encode(),
    ],
)
def test_feeds_as_people_save_them(xmlref, tmp_path, save):
    for sample in SAMPLES:
        (tmp_path / "café.xml").write_bytes(save(sample.read_text()))
        page = xmlref("feed", tmp_path / "café.xml").stdout
        assert page == xmlref("feed", sample).stdout and "Café news".encode() in page


def test_namespaces_decide_and_prefixes_do_not(read):
    feed = read(
        f'<x:feed xmlns:x="{ATOM}" xmlns="urn:other" xmlns:atom="urn:other"><entry/><x:entry>'
        "<title>no</title><atom:title>no</atom:title><x:title>yes</x:title></x:entry></x:feed>"
    )
    assert column(feed, "title") == ["yes"]
    extras = '<image><title>no</title></image><title xmlns="http://purl.org/dc/elements/1.1/">dc'
    feed = read(rss(f"{extras}</title><title>yes</title>", f"{extras}</title>"))
    assert column(feed, "title") == ["yes", "dc"]


def test_a_channel_within_a_channel_gives_only_its_items(read):
    feed = read(
        '<Channel BASE="http://h/d/"><Channel HREF="s"><Title>no</Title><Item><A HREF="i"/></Item>'
        "</Channel><Title>yes</Title></Channel>"
    )
    assert headlines(feed) == [("yes", None), (None, "http://h/d/i")]


def test_descriptions_become_readable_text(read):
    cases = {
        "<p>one\n two<p>three<br>four": "one two\n\nthree\nfour",
        "un<b>broken</b> &amp; &eacute;&#146; <x-y>too</x-y>.": "unbroken & é’ too.",
        "a<script>alert(1)</script><style>p{}</style><!-- c -->b": "ab",
        "<ul><li>a<li>b</ul><table><tr><td>c<td>d</table>": "a\nb\n\nc d",
        "<pre>a\nb</pre><img src=x alt='A cup'>": "a\nb\n\nA cup",
        "1 < 2 & 3 > 2": "1 < 2 & 3 > 2",
        "<div>" * 20000 + "deep": "<div>" * 20000 + "deep",
    }
    feed = read(rss(*(f"<description>{escape(html)}</description>" for html in cases)))
    assert column(feed, "description") == list(cases.values())
    inline = read(rss("<description><p>a<br>b &amp;amp; c</description>"))
    assert column(inline, "description") == ["a\nb & c"]
    atom = read(SAMPLES[1].read_bytes())
    assert column(atom, "description") == ["a < b\nA cup", None]


def test_a_description_without_markup_keeps_all_its_text(read):
    plain = ["List<String> x", "Write to <me@example.org>", "a<b and c>d", "http://h/?a=1&copy=2"]
    cases = {text: text for text in plain} | {
        "one\ntwo\n \nthree": "one two\n\nthree",
        "<p>one\n\ntwo": "one two",
        "a<BR />b": "a\nb",
        "<img data-src=x>a": "a",
        "<b>cut o": "cut o",
        "<!-- c -->a": "a",
        "a &lt; b": "a < b",
    }
    feed = read(rss(*(f"<description>{escape(text)}</description>" for text in cases)))
    assert column(feed, "description") == list(cases.values())


def test_a_line_break_in_a_title_parts_its_words(read):
    assert column(read(rss("<title>one<br/>two</title>")), "title") == ["one two"]


def test_unescaped_html_gives_no_field(read):
    html = "<description>a <link rel=stylesheet href=s.css> b <title>c</title></description>"
    other = "<description>a <title>Real</title><link>http://h/2</link>"
    feed = read(rss(f"<title>Real</title>{html}<link>http://h/1</link>", other))
    assert headlines(feed)[1:] == [("Real", "http://h/1"), ("Real", "http://h/2")]
    assert [text.split() for text in column(feed, "description")] == [["a", "b", "c"], ["a"]]


def test_other_ways_to_write_a_link(read):
    relation = "http://www.iana.org/assignments/relation/alternate"
    feed = read(
        rss(
            '<link href="http://h/"/>',
            '<link href="http://no/">http://h/</link>',
            f'<link xmlns="{ATOM}" rel="{relation}" href="http://h/"/>',
        )
    )
    assert column(feed, "link") == ["http://h/"] * 3


def test_a_title_is_html_only_when_it_looks_it(read):
    cases = {"a <b>bold</b> move": "a bold move", "AT&amp;T": "AT&T", "It&#8217;s": "It’s"}
    cases |= {text: text for text in ["vector<int>", "<div> and </div>", "a<b", "R&D; more"]}
    feed = read(rss(*(f"<title>{escape(title)}</title>" for title in cases)))
    assert column(feed, "title") == list(cases.values())


def test_relative_links(read):
    cases = {
        "g": "http://a/b/c/g",
        "./g/": "http://a/b/c/g/",
        "/g": "http://a/g",
        "//h/./g": "http://h/g",
        "?y": "http://a/b/c/d?y",
        "#s": "http://a/b/c/d?q#s",
        "..": "http://a/b/",
        "../../../g": "http://a/g",
        "g/../h?x/../y": "http://a/b/c/h?x/../y",
        "\n g\nh ": "http://a/b/c/gh",
        "MAILTO:x@a": "MAILTO:x@a",
    }
    items = [f"<link>{link}</link>" for link in cases]
    expected = list(cases.values())
    assert column(read(rss(*items), "--base", "http://u:p@a/b/c/d?q"), "link") == expected
    assert column(read(rss(*items, about="<link>http://a/b/c/d?q</link>")), "link") == expected
    for about in "", f"<link>http://a/{'x' * 3000}/</link>":
        (item,) = read(rss("<link>g</link>", about=about))["items"]
        assert (item["link"], item["unusable"]) == (None, {"link": "g"})


def test_dates(read):
    cases = {
        "Thursday, 1 January 04 9:05 +0130": "2004-01-01T07:35:00Z",
        "31 Dec 1999 23:59:59 PDT": "2000-01-01T06:59:59Z",
        "01 Feb 2004 00:00:00 GMT-01:00 (Azores)": "2004-02-01T01:00:00Z",
        "2004-02-29 12:00:00": "2004-02-29T12:00:00Z",
        "2004-02": "2004-02-01T00:00:00Z",
    }
    wrong = ["2003-02-29", "2004-13-01", "01/02/2004", "1 Jan 2004 10:00 IST", "soon"]
    feed = read(rss(*(f"<pubDate>{date}</pubDate>" for date in [*cases, *wrong])))
    assert column(feed, "published") == [*cases.values()] + [None] * len(wrong)
    assert [item["unusable"]["published"] for item in feed["items"][len(cases) :]] == wrong


def test_entities_that_were_not_read(read):
    feed = read(
        f'<!DOCTYPE feed SYSTEM "absent.dtd" [<!ENTITY copy SYSTEM "c">]><feed xmlns="{ATOM}">'
        '<title>&eacute; &ours; &copy;</title><link href="http://h/&eacute;&ours;"/></feed>'
    )
    assert headlines(feed) == [("é &ours; &copy;", "http://h/é&ours;")]


def test_faults_are_repaired_and_listed_unless_strict(read, xmlref):
    broken = "<rss><channel><item><title>A & B<link>http://h/</link><item><title>C&nbsp;D"
    feed = read(broken)
    assert headlines(feed)[1:] == [("A & B", "http://h/"), ("C\xa0D", None)]
    assert feed["encoding"] == "UTF-8" and feed["repairs"][0]["line"] == 1
    done = xmlref("feed", "--strict", "-", input=broken.encode())
    assert (done.returncode, done.stdout) == (1, b"") and b"error:" in done.stderr


def test_nothing_in_a_feed_becomes_markup(xmlref):
    script = "</title><script>alert(1)</script>"
    links = ["javascript:alert(1)", " JAVA\nscript:x", "data:text/html,x", 'http://h/"onclick="x']
    text = f"<title>{escape(script)}</title><description>{escape(escape(script))}</description>"
    feed = rss(*(f"{text}<link>{link}</link>" for link in links), about=text)
    page = ElementTree.fromstring(xmlref("feed", "-", input=feed.encode()).stdout)
    assert {element.tag for element in page.find("body").iter()} == {
        "body",
        "h1",
        "h2",
        "p",
        "a",
        "article",
    }
    assert [link.attrib for link in page.iter("a")] == [{"href": links[-1]}]
    assert {part.text for part in [*page.iter("title"), *page.iter("p")]} == {script}


@pytest.mark.parametrize(
    "document",
    [
        "",
        "<html><body><p>Not found<br></html>",
        "<feed><hay/></feed>",
        '<feed xmlns="urn:farm"><title>Hay</title></feed>',
        '<RDF xmlns="http://www.w3.org/1999/02/22-rdf-syntax-ns#"><Description/></RDF>',
        "<archive><rss/></archive>",
    ],
)
def test_what_is_not_a_feed(xmlref, document):
    done = xmlref("feed", "-", input=document.encode())
    assert (done.returncode, done.stdout) == (1, b"") and b"not a feed" in done.stderr
