"""xmlref feed."""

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


def test_angle_brackets_that_are_not_markup_keep_their_words(read):
    words = [
        "Closing </a> tags: why <a> needs one",
        "Begin with <!-- and go on",
        "The <script> tag, and <style> too",
        "Use <b> for bold",
        "Write <?php echo 1 ?> there",
        "A Map<K, V> or List<String> for <me@example.org>",
        "if a<b and c>d",
    ]
    cases = {text: text for text in words} | {
        f"<em>So</em>: {text}": f"So: {text}" for text in words
    }
    for field in "title", "description":
        feed = read(rss(*(f"<{field}>{escape(text)}</{field}>" for text in cases)))
        assert column(feed, field) == list(cases.values())
    assert column(read(rss("<title>a vector<int> b</title>")), "title") == ["a vector<int> b"]


def test_raised_and_lowered_text_is_not_run_into_its_line(read):
    cases = {
        "10<sup>2</sup> 10<sup>-34</sup> H<sub>2</sub>O": "10² 10⁻³⁴ H₂O",
        "e<sup>x</sup> 2<sup>n+1</sup> a<sub>i</sub>": "e^x 2^(n+1) a_i",
        "1<sup>st</sup> so<sup>[1]</sup>": "1st so[1]",
    }
    for write in str, escape:
        feed = read(rss(*(f"<title>{write(html)}</title>" for html in cases)))
        assert column(feed, "title") == list(cases.values())


def test_feeds_as_people_misspell_them(read):
    atom = read(
        '<feed xmlns="https://www.w3.org/2005/Atom/"><entries><entry><link>http://h/1</link>'
        '<date xmlns="HTTPS://purl.org/dc/elements/1.1">2004</date></entry></entries></feed>'
    )
    assert column(atom, "link") == ["http://h/1"]
    assert column(atom, "published") == ["2004-01-01T00:00:00Z"]
    (item,) = read(rss("<content:encoded>a</content:encoded><x:title>b</x:title>"))["items"]
    assert (item["content"], item["title"]) == ("a", None)


@pytest.mark.parametrize("open_tag", ["<language>en", "<br>", "<enclosure url='/a'>", "<image>"])
def test_an_element_left_open_hides_nothing(read, open_tag):
    item = f"<item>{open_tag}<title>T</title><br><link>http://h/</link></item>"
    feed = read(f"<rss><channel>{open_tag}{item}{item}</channel></rss>")
    assert headlines(feed)[1:] == [("T", "http://h/")] * 2


def test_elements_inside_a_field(read):
    title = "<title><h1>a</h1> vector<int></title><description>List<String> b</description>"
    (item,) = read(rss(f"{title}<pubDate> <time>2004</time></pubDate>"))["items"]
    assert (item["title"], item["description"]) == ("a vector<int>", "List<String> b")
    assert item["published"] == "2004-01-01T00:00:00Z"


def test_a_repair_does_not_make_an_item_of_the_channels_fields(read):
    twice = "<language>en</language><language>fr</language><title>T</title>"
    feed = read(f"<rss><channel>{twice}<docs>&</docs></stray><item/></channel></rss>")
    assert headlines(feed) == [("T", None), (None, None)]


@pytest.mark.parametrize("source", ["<source><title>no</title>", "<title>no</title></source>"])
def test_a_source_that_lacks_a_tag_does_not_give_the_title(read, source):
    title = "<title>yes</title>"
    for entry in source + title, title + source:
        feed = read(f'<feed xmlns="{ATOM}"><entry>{entry}</entry></feed>')
        assert column(feed, "title") == ["yes"]


@pytest.mark.parametrize(
    "item",
    [
        '<item about="a/><title>B</title></item>',
        "<title>B</title></item>",
        "<item><title>B</title><item>",
    ],
)
def test_a_damaged_item_before_the_end_of_the_channel(read, item):
    about = f"{item}<textInput><title>no</title></textInput>"
    feed = read(rss("<title>A</title>", about=about).replace("<item>", "<title>T</title><item>", 1))
    assert [title for title, _ in headlines(feed)] == ["T", "A", "B"]


def test_two_faults_that_hide_each_other_lose_no_item(read):
    feed = read(rss("<title>A", "B</title>", "<title>C</title>"))
    assert column(feed, "title") == ["A", None, "C"]
    feed = read("<rss><channel><title>A<item><title>B</title></item></title>&</channel></rss>")
    assert headlines(feed) == [("A", None), ("B", None)]


def test_whole_elements_keep_their_own_fields_after_a_repair(read):
    inner = "<title>no</title><link href='http://no/'/><entry><title>no</title></entry>"
    feed = read(
        f'<feed xmlns="{ATOM}" xmlns:x="urn:x">&<entry><x:object>{inner}</x:object>'
        f"<source>{inner}</source><content type='text/xml'>{inner}</content></entry></feed>"
    )
    assert headlines(feed)[1:] == [(None, None)]


def test_a_cdata_section_that_swallows_items_is_ended_and_listed(read):
    def described(*texts):
        return rss(*(f"<description><![CDATA[{text}</description>" for text in texts))

    feed = read(described("a", "b]]>"))
    assert column(feed, "description") == ["a", "b"]
    assert [repair["rule"] for repair in feed["repairs"]] == ["cd-end"]
    assert len(read(described("a", "b]]>"), "--strict")["items"]) == 1
    for quoted in "<description>a</description><![CDATA[", "a </description> b":
        feed = read(described(f"{quoted}]]>"))
        assert (len(feed["items"]), feed["repairs"]) == (1, [])


def test_values_that_cannot_be_used_are_kept_as_written(read):
    (item,) = read(
        rss(
            "<enclosure url='magnet:?a' length='big'/><itunes:duration>1 hour</itunes:duration>"
            "<author>Ann &lt;ann@example.org></author><author>ann@example.org</author>"
        )
    )["items"]
    unusable = {"url": None, "type": None, "length": None, "unusable": "magnet:?a"}
    assert item["enclosures"] == [unusable] and item["unusable"] == {"duration": "1 hour"}
    assert [(one["name"], one["email"]) for one in item["authors"]] == [
        ("Ann", "ann@example.org"),
        (None, "ann@example.org"),
    ]


def test_a_list_of_repairs_that_is_lost_is_an_error(xmlref):
    with open("/dev/full", "wb") as full:
        assert xmlref("feed", "-", input=rss("&").encode(), stderr=full).returncode == 2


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


def test_a_link_that_begins_with_a_host_is_not_made_a_path(read):
    hosts = ["www.other.org/post", "other.com", "news.other.de/1", "other.org:8080/1"]
    hosts += [
        "other.io",
        "a.example.blog/1",
        "192.0.2.1/a",
        "http//other.org",
        "ann@other.de",
        "http://",
    ]
    paths = ["post.html", "index.php/post", "v1.2/post", "./other.org", "notes.md"]
    feed = read(rss(*(f"<link>{link}</link>" for link in hosts + paths)), "--base", "http://h/")
    assert [item["unusable"]["link"] for item in feed["items"][: len(hosts)]] == hosts
    resolved = [f"http://h/{path.removeprefix('./')}" for path in paths]
    assert column(feed, "link") == [None] * len(hosts) + resolved


DATES = {
    "2004-01-01T07:35:00Z": ["Thursday, 1 January 04 9:05 +0130"],
    "2000-01-01T06:59:59Z": ["31 Dec 1999 23:59:59 PDT"],
    "2004-02-01T01:00:00Z": ["01 Feb 2004 00:00:00 GMT-01:00 (Azores)"],
    "2004-02-01T00:00:00Z": ["2004-02", "February 2004", "2004-032", "2004-01-31T24:00:00Z"],
    "2004-02-29T23:30:00Z": ["2004-03-01T00:30+01", "Mon Mar  1 00:30:00 +0100 2004"],
    "2024-06-04T00:00:00Z": ["Jun 4 2024", "June 4th, 2024", "4.6.2024", "20240604", "04-Jun-24"],
    "2024-06-13T00:00:00Z": ["13/06/2024", "6/13/2024", "2024年6月13日", "13 июня 2024 г."],
    "2024-06-12T07:30:00Z": [
        "Wed, 12 Jun 2024 09:30:00 CEST",
        "Wed,12 Jun, 2024 9:30 +0200 CEST",
        "Wed Jun 12 2024 09:30:00 GMT+0200 (Central European Summer Time)",
        "Wed Jun 12 07:30:00 2024",
        "Wed Jun 12 03:30:00 EDT 2024",
        "June 12, 2024 at 7:30 a.m.",
        "Wednesday, June 12, 2024 - 07:30",
        "12 Jun 2024 4:30PM JST",
        "12\xa0Jun 2024 7:30\u202fAM",
        "12 Jun 2024 12:30 AM GMT-7",
        "12 Jun 2024 07:30 Etc/GMT",
        "Wed, 2024/06/12 07:30:00",
        "2024-06-12 07:30:00.123",
        "20240612T093000+0200",
        "mié, 12 de junio de 2024 07:30",
        "Mi, 12. Juni 2024 um 09:30 Uhr MESZ",
        "Τετ, 12 Ιουν 2024 10:30:00 EEST",
        "2024-június-12T9:30+02:00",
        "2024-06-12 오후 4:30:00 KST",
        "12 Jun 2024 00:30 (PDT)",
        "12 Jun 2024 15:30 (UTC+8)",
        "EDT 12 Jun 2024 03:30",
        "Ut, 12 Jun 2024 09:30 CEST",
        "12 Jun 2024 13:00:00 +0530 IST",
        "12 Jun 2024 02:30:00 \u22120500",
        "12 Jun 2024 07:30:00 0000",
        "12 Jun 24 0730 GMT",
        "2024-06-12 10:30:00 +0300 +03",
        "2024-06-12T09:30:00+02:00[Europe/Paris]",
        "12/Jun/2024:07:30:00 +0000",
        "Wed, 06/12/2024 - 07:30",
        "Wed, 12/06/2024 | 07:30",
        "12 JUIN 2024 à 7h30",
        "12.06.2024 07.30",
        "12 Июня 2024 в 07:30",
        "2024年6月12日 7時30分",
        "Wed, 12 6月 2024 16:30:00 +0900",
        "星期三, 12 六月 2024 15:30:00 +0800",
        "20240612073000",
        "1718177400",
        "1718177400123",
    ],
    "2024-06-14T12:00:00Z": ["June 14, 2024, noon", "6/14/24 12:00 PM"],
    "2024-02-01T00:00:00Z": ["Thu, 01/02/2024", "Thu, 02/01/2024", "01.02.2024"],
    "2024-03-12T00:00:00Z": ["mar, 12 mars 2024"],
    "2024-11-12T00:00:00Z": ["mar, 12 nov 2024"],
}
NOT_DATES = [
    *("2003-02-29", "2004-13-01", "0000-00-00", "2004-02-01T25:00", "2004-02-01-01", "12 Jun"),
    *("01/02/2004", "04-02-01", "1 Jan 2004 10:00 IST", "1 Jan 2004 10:00 ET", "1 Abc 2004"),
    *("Mon, 30 Nov -0001 00:00:00 +0000", "-0001-11-30T00:00:00Z", "1 Jan 2004 1:2:3:4"),
    *("1 Jan 2004 10:00 +01:xx", "1 Jan 2004 10:00 EST+1", "soon", "Spring 2004", "10:00", "20041"),
    *("4 marraskuuta 2024", "4 jui 2024", "1403/03/15", "4 Jun 2567", "0001-01-01T00:00:00Z"),
    *("1 Jan 2004 10:00 (IST)", "1 Jan 2004 10:00 0200", "1 Jan 2004 10:00 EST PST", "14/06/24"),
    *("Mon, 01/02/2024", "Mon, 01/04/2024 10:00 ET", "Wed, 04/09/2024 +", "2024060409"),
]


def test_dates(read):
    cases = {written: utc for utc, spellings in DATES.items() for written in spellings}
    feed = read(rss(*(f"<pubDate>{date}</pubDate>" for date in [*cases, *NOT_DATES])))
    found = dict(zip([*cases, *NOT_DATES], column(feed, "published")))
    assert found == cases | dict.fromkeys(NOT_DATES)
    assert [item["unusable"]["published"] for item in feed["items"][len(cases) :]] == NOT_DATES


def test_a_date_that_can_be_read_stands_in_for_one_that_cannot(read):
    feed = read(rss("<pubDate>soon</pubDate><dc:date>2004</dc:date>"))
    assert column(feed, "published") == ["2004-01-01T00:00:00Z"]


HABITS = [
    ("<link><![CDATA[http://h/?a&amp;b]]></link>", "link", "http://h/?a&b"),
    ("<link><a href='http://h/'>story</a></link>", "link", "http://h/"),
    ("<link/>http://h/<title>a</title>", "link", "http://h/"),
    ("<title>&lt;![CDATA[a]]&gt;</title>", "title", "a"),
    ("<image url='http://h/'/>", "image", "http://h/"),
    ("<content>a <b>b</b></content>", "content_html", "a <b>b</b>"),
    ("<content>no</content><content:encoded>a</content:encoded>", "content", "a"),
    ("<body xmlns='http://www.w3.org/1999/xhtml'><p>a</p></body>", "content", "a"),
    ("<a10:updated>2004</a10:updated>", "updated", "2004-01-01T00:00:00Z"),
    ("<summary><img alt='A cat'/>sat, <del>5</del>6</summary>", "description", "A cat sat, 5 6"),
    ("<summary><img alt='T'/>he<button>end</button></summary>", "description", "The end"),
    ("<title>5<sup>see the long note 1</sup>2</title>", "title", "5 see the long note 1 2"),
    ("<summary><svg><style>a{}</style></svg>b</summary>", "description", "b"),
    ("<summary><li>a</li></summary>", "description_html", "<ul><li>a</li></ul>"),
    ("<summary><td>a</td><td>b</td></summary>", "description", "a b"),
    ("<enclosure href='http://h/'/>", "enclosures", [["http://h/"]]),
    (
        "<enc:enclosure rdf:resource='http://h/' enc:type='a/b'/>",
        "enclosures",
        [["http://h/", "a/b"]],
    ),
    ("<media:player url='http://h/'/>", "links", [["http://h/", "player"]]),
    ('<author>"A B" &lt;mailto:a@h.org></author>', "authors", [["A B", "a@h.org"]]),
    ("<author>a@h.org A B</author>", "authors", [["A B", "a@h.org"]]),
    (
        "<dc:subject><rdf:Bag><rdf:li>a</rdf:li><rdf:li>b</rdf:li></rdf:Bag></dc:subject>",
        "categories",
        [["a"], ["b"]],
    ),
]


def test_habits_of_real_feeds(read):
    for (xml, member, value), item in zip(HABITS, read(rss(*(xml for xml, *_ in HABITS)))["items"]):
        found = item[member]
        if isinstance(found, list):
            found = [list(filter(None, one.values())) for one in found]
        assert found == value, xml


def test_the_other_formats_name_for_an_item(read):
    feed = read(rss("<title>A</title><entry>5</entry>", about="<entry><title>B</title></entry>"))
    assert column(feed, "title") == ["A", "B"]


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
        "section",
        "a",
        "article",
    }
    assert [link.attrib for link in page.iter("a")] == [{"href": links[-1]}]
    assert {part.text for part in [*page.iter("title"), *page.iter("section")]} == {script}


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
