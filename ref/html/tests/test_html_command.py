"""`xmlref html` on documents."""

import re
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st


def body(xmlref, document, *options):
    result = xmlref("html", "--xml", *options, input=document)
    assert result.returncode == 0
    return re.search("<body>(.*)</body>", result.stdout.decode(), re.S)[1]


@pytest.mark.parametrize(
    "document, expected",
    [
        ("<a href='?a=1&copy=2&amp;b&lt'>", '<a href="?a=1&amp;copy=2&amp;b&lt;"/>'),
        ("&nbsp &div &div; &section &#xD800;&#0;", "\xa0 &amp;div \xf7 &amp;section \ufffd\ufffd"),
        ("<b 1=a @b a:b:c é>", '<b _1="a" _b="" a_b_c="" é=""/>'),
        ("<o:p xml:lang=en>", '<o_p xml:lang="en"/>'),
        ("<o:p xmlns:o=u xmlns:q=u o:a q:a>", '<o:p xmlns:o="u" xmlns:q="u" o:a=""/>'),
        ("<b xmlns:o='' xmlns:xml=u>", '<b xmlns_o="" xmlns_xml="u"/>'),
        ("<!-->a<!--->b<!--c--!><!--d--e--->", "<!---->a<!---->b<!--c--><!--d- -e- -->"),
        ("<?php a ?><?1><![if x]>", "<?php a ?><!--?1--><!--[if x]-->"),
        ("<![CDATA[<b>]]]>", "&lt;b&gt;]"),
        ('<a href="x>one</a>', '<a href="x">one</a>'),
        ("&lt;a&nosuch;b" * 300, "&lt;a&amp;nosuch;b" * 300),
        ("one <b two", "one &lt;b two"),
        ("<script>a</scripts></SCRIPT >b", "<script>a&lt;/scripts&gt;</script>b"),
        ("a\r\nb\rc\0d", "a\nb\ncd"),
    ],
)
def test_syntax(xmlref, document, expected):
    assert body(xmlref, f"<p>{document}".encode()) == f"<p>{expected}</p>"


@pytest.mark.parametrize(
    "written, expected",
    [
        ("<!doctype HTML>", "<!DOCTYPE html>"),
        ("<?xml version='1.0'?>\n<!DOCTYPE html [<!ENTITY a 'b'>]>", "<!DOCTYPE html>"),
        ("<!DOCTYPE html public 'a\n b' 'c'>", '<!DOCTYPE html PUBLIC "a b" "c">'),
        ("<!DOCTYPE html PUBLIC 'a'>", '<!DOCTYPE html PUBLIC "a">'),
    ],
)
def test_doctype(xmlref, written, expected):
    output = xmlref("html", "--no-added-tag", input=written.encode()).stdout.decode()
    assert output == f"{expected}\n<html>\n  <head>\n  </head>\n  <body>\n  </body>\n</html>\n"


ROW = "<tr><td>a</td></tr>"
CELL = "<table><tbody><tr><td>{}</td></tr></tbody></table>"


@pytest.mark.parametrize("doctype", ["", "<!DOCTYPE html>"])
@pytest.mark.parametrize(
    "document, expected",
    [
        ("<a><div><h3>Lamp</h3></div></a>", None),
        ("<video><p>a</p></video>", None),
        ("<a><b>a<a>b</a>", "<a><b>a</b></a><a>b</a>"),
        ("<a><ul><li><a>a</a></li></ul></a>", None),
        ("<dl><div><dt>a<dd>b</div></dl>", "<dl><div><dt>a</dt><dd>b</dd></div></dl>"),
        ("<ruby>a<rp>(<rt>b</ruby>", "<ruby>a<rp>(</rp><rt>b</rt></ruby>"),
        ('<svg viewBox="0"><clipPath/></svg>', None),
        ("<ul><li>a</li><ul><li>b</li></ul><li>c</li></ul>", None),
        (f"<table><form>{ROW}</form></table>", f"<table><form/><tbody>{ROW}</tbody></table>"),
        ("<table><td>a</div>b</table>", CELL.format("ab")),
        ("<table><td><table><td>a</tr></tr></table>b</table>", CELL.format(CELL.format("a") + "b")),
        ("<h1>a</h2>b", "<h1>a</h1>b"),
        ("<ul><li><div>a<li>b</ul>", "<ul><li><div>a</div></li><li>b</li></ul>"),
        ("<dl><dd><dl><dt>a</dl><dt>b</dl>", "<dl><dd><dl><dt>a</dt></dl></dd><dt>b</dt></dl>"),
        (
            "<select><option>a<hr><option>b</select>",
            "<select><option>a</option><hr/><option>b</option></select>",
        ),
        ("<svg><style><![CDATA[a>b]]>&lt;</style></svg>", "<svg><style>a&gt;b&lt;</style></svg>"),
        ("<ul><li><ul></li><li>a</ul></ul>", "<ul><li><ul><li>a</li></ul></li></ul>"),
        ("<table><td><object>a</table>", CELL.format("<object>a</object>")),
        ("one</br>two</p>three", "one<br/>two<p/>three"),
    ],
)
def test_structure(xmlref, doctype, document, expected):
    found = body(xmlref, f"{doctype}<div>{document}".encode())
    assert found == f"<div>{expected or document}</div>"


@pytest.mark.parametrize(
    "document, without, with_doctype",
    [
        ("<li>a", "<ul><li>a</li></ul>", "<li>a</li>"),
        ("<td>a", CELL.format("a"), "a"),
        (
            "<table><tr><b><td>a</table>",
            CELL.format("<b/></td><td>a"),
            "<table><tbody><tr><b/><td>a</td></tr></tbody></table>",
        ),
        (
            "<ul><li><table><td><li>a",
            f"<ul><li>{CELL.format('<ul><li>a</li></ul>')}</li></ul>",
            f"<ul><li>{CELL.format('<li>a</li>')}</li></ul>",
        ),
        (
            "<select><option><b>a",
            "<select><option/></select><b>a</b>",
            "<select><option><b>a</b></option></select>",
        ),
    ],
)
def test_a_doctype_asks_for_a_browsers_reading(xmlref, document, without, with_doctype):
    assert body(xmlref, document.encode()) in (without, f"<p>{without}</p>")
    assert body(xmlref, f"<!DOCTYPE html>{document}".encode()) == with_doctype


@pytest.mark.parametrize(
    "line",
    ["un<b>even</b>", "well-<i>known</i>", "(<a><b>a</b></a>)", "<b>a</b><i>b</i>", "a <b>b</b>"],
)
def test_indenting_parts_no_word(xmlref, line):
    indented = xmlref("html", input=f"<p>{line}".encode()).stdout.decode()
    assert re.sub("<.*?>", "", indented).split() == re.sub("<.*?>", "", line).split()


KOI8 = "<meta charset=koi8-r>"
PRAGMA = "<META content='text/html; Charset = KOI8-R' HTTP-EQUIV=Content-Type>"


@pytest.mark.parametrize(
    "head, codec, options",
    [
        (KOI8, "koi8-r", []),
        (PRAGMA, "koi8-r", ["--chunk=1"]),
        (f"<title>я</title>{' ' * 5000}{KOI8}", "koi8-r", []),
        pytest.param(f"<title>я</title>{' ' * 70000}{KOI8}", "koi8-r", [], id="late"),
        pytest.param(f"{' ' * 20000}{KOI8}", "koi8-r", ["--chunk=7"], id="late in pieces"),
        pytest.param(f"<title>я</title>{' ' * 20000}{KOI8}", "utf-8", [], id="late and wrong"),
        ("<?xml version='1.0' encoding='koi8-r'?>", "koi8-r", []),
        (f"<!-- {KOI8} --><meta name=a content='charset=koi8-r'>", "utf-8", []),
        ("<meta charset=utf-16>", "utf-8", []),
        (KOI8, "cp1251", ["--content-type=text/html; charset=windows-1251"]),
        (KOI8, "utf-8-sig", ["--content-type=text/html; charset=windows-1251"]),
        (KOI8, "utf-16", []),
        (KOI8, "cp866", ["--encoding=IBM866", "--content-type=text/html; charset=utf-8"]),
    ],
)
def test_encoding(xmlref, head, codec, options):
    document = f"{head}<p>да".encode(codec)
    assert body(xmlref, document, *options) == "<p>да</p>"
    for form in ("--xml", "--no-added-tag"):
        output = xmlref("html", form, *options, input=document).stdout
        assert "да" in body(xmlref, output), "the output declares the encoding that it is in"


@pytest.mark.parametrize("head", [b"", b"<meta charset=iso-8859-1>"])
def test_western_pages_are_windows_1252(xmlref, head):
    assert body(xmlref, head + b"<p>\x93caf\xe9\x94.") == "<p>“café”.</p>"


def test_turkish_pages_are_windows_1254(xmlref):
    assert body(xmlref, b"<meta charset=iso-8859-9><p>\x93\xfd\x94.") == "<p>“ı”.</p>"


def test_an_unsupported_encoding_is_named(xmlref):
    page = xmlref("html", input=b"<meta charset=nosuch>a")
    assert page.returncode == 0 and b"warning: the encoding 'nosuch'" in page.stderr
    override = xmlref("html", "--encoding=nosuch", input=b"a")
    assert override.returncode == 3 and b"error: the encoding 'nosuch'" in override.stderr


@pytest.mark.parametrize(
    "kept",
    [b"<pre>\n a  <b>b\n</b></pre>", b"<textarea> a\n&lt;</textarea>", b"<script>a<b \n</script>"],
)
def test_white_space_is_kept(xmlref, kept):
    assert kept in xmlref("html", input=b"<div>" + kept).stdout


def test_comments_mark_what_was_done(xmlref):
    document = b"<html><head></head><body>a  b</i></body></html>"
    marked = b"<!-- start tag added --><p>\n      a b<!-- tag ignored: </i> --></p>"
    marked += b"<!-- end tag added -->"
    assert marked in xmlref("html", input=document).stdout
    assert b"<!--" not in xmlref("html", "--no-added-tag", input=document).stdout


@pytest.mark.parametrize(
    "option, within, past",
    [
        ("--max-depth=4", b"<div><div>", b"<div><div><div>"),
        ("--max-token=7", b"<a bcd>", b"<a bcde>"),
        ("--max-attributes=2", b"<a b c>", b"<a b c d>"),
    ],
)
def test_limits(xmlref, option, within, past):
    assert xmlref("html", option, input=within).returncode == 0
    refusal = xmlref("html", option, input=past)
    assert refusal.returncode == 3 and option.split("=")[0].encode() in refusal.stderr


def test_failures_of_input_and_output(xmlref, tmp_path):
    assert xmlref("html", tmp_path / "absent").returncode == 2
    assert xmlref("html", tmp_path).returncode == 2
    with open("/dev/full", "wb") as full:
        assert xmlref("html", input=b"a", stdout=full).returncode == 2


NAMES = "html head body title p b div ul li dl dt dd table tr td col select option br x-y".split()
TAGS = st.sampled_from([f"<{slash}{name}>" for name in NAMES for slash in ("", "/")])


@given(st.lists(st.lists(TAGS, max_size=3), max_size=20))
def test_no_text_is_lost_or_reordered(xmlref, gaps):
    soup = "".join(f"{''.join(tags)}{number};" for number, tags in enumerate(gaps))
    tree = ElementTree.fromstring(xmlref("html", "--xml", input=soup.encode()).stdout)
    assert "".join(tree.itertext()) == "".join(f"{number};" for number in range(len(gaps)))
