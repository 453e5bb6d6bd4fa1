"""Documents built like those of well-known formats, as their usual programs would save them."""

from __future__ import annotations

from ..model import (
    PI,
    UTF8,
    UTF8_MARKED,
    UTF16LE,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    Part,
    Ref,
    XmlDecl,
)
from ..model.content import escaped
from ..suite import Suite
from .doctype import remote
from .vocabulary import XHTML


def tag(name: str, *parts: Part | dict[str, str]) -> Element:
    """A dictionary holds attributes. All text is escaped."""
    content: list[Part] = []
    for part in parts:
        if isinstance(part, dict):
            content += (Attribute(key, *escaped(value, '<&"')) for key, value in part.items())
        else:
            content += escaped(part, "<&>") if isinstance(part, str) else [part]
    return Element(name, *content)


def indented(part: Part, line: str, step: str) -> Part:
    """Gives each child of an element that holds no text a line of its own."""
    if not isinstance(part, Element) or not part.content:
        return part
    if not all(isinstance(child, (Element, Comment, PI)) for child in part.content):
        return part
    inner = line + step
    children = [each for child in part.content for each in (inner, indented(child, inner, step))]
    return Element(part.name, *part.attributes, *children, line)


W3 = "http://www.w3.org"
XSI = {"xmlns:xsi": f"{W3}/2001/XMLSchema-instance", "xmlns:xsd": f"{W3}/2001/XMLSchema"}
OFFICE = "http://schemas.openxmlformats.org"
KEEP = {"xml:space": "preserve"}

SOAP = tag(
    "soap:Envelope",
    {"xmlns:soap": "http://schemas.xmlsoap.org/soap/envelope/", **XSI},
    tag(
        "soap:Header",
        tag("Token", {"xmlns": "urn:shop:auth", "soap:mustUnderstand": "1"}, "q83v\nASNF+g=="),
    ),
    tag(
        "soap:Body",
        tag(
            "ns1:getOrderResponse",
            {"xmlns:ns1": "urn:shop:orders", "xmlns": "urn:shop:types"},
            tag("id", {"xsi:type": "xsd:string"}, "00420"),
            tag("note", {"xsi:nil": "true"}),
            tag("return", {"xmlns": ""}, '<?xml version="1.0"?><line n="1">R&amp;D</line>'),
            tag("ns1:paid", {"xmlns:ns1": "urn:shop:payments"}, "false"),
            tag("ns1:total", "10.50"),
        ),
    ),
)
SVG = tag(
    "svg",
    {"xmlns": f"{W3}/2000/svg", "xmlns:xlink": f"{W3}/1999/xlink", "viewBox": "0 0 24 24"},
    tag("title", "Tom & Ann's lamp"),
    tag("style", {"type": "text/css"}, CData("\ng > .on[fill] { font: 9px 'A B' }\n")),
    tag("defs", tag("linearGradient", {"id": "g"}, tag("stop", {"offset": ".50"}))),
    tag("path", {"d": "M0,0\n\t\tl1-2.5e-1z", "style": "fill:url(#g);font-family:'A B'"}),
    tag("use", {"xlink:href": "#g", "href": "data:image/png;base64,AA//+w=="}),
    tag("text", KEEP, " one ", tag("tspan", {"dy": "-0"}, "two"), " ", tag("tspan", " ")),
    tag("script", "if (i < 1 && j[k[0]] > 2) stop()"),
    tag("foreignObject", tag("p", {"xmlns": XHTML}, "a", tag("br"), "b")),
)
ATOM = tag(
    "feed",
    {"xmlns": f"{W3}/2005/Atom", "xml:lang": "en-GB", "xml:base": "http://news.invalid/"},
    tag("title", {"type": "html"}, "Fish &amp; <em>chips</em>"),
    tag("link", {"rel": "self", "href": "feed?page=1&copy=2"}),
    tag("link", {"href": ""}),
    tag(
        "entry",
        {"xml:lang": "fr"},
        tag("title", "Caf\xe9\xa0: l", CharRef(8217, "{}"), "\xe9t\xe9 \U0001f600"),
        tag("updated", "2001-02-03T04:05:06Z"),
        tag(
            "content",
            {"type": "xhtml"},
            tag("div", {"xmlns": XHTML}, tag("b", "one"), " ", tag("i", "two"), "."),
        ),
    ),
    tag("entry", tag("title", "1984"), tag("summary", "")),
)
RSS = tag(
    "rss",
    {"version": "2.0", "xmlns:content": "http://purl.org/rss/1.0/modules/content/"},
    tag(
        "channel",
        tag("title", CData("Q&A")),
        tag("link", "http://news.invalid/?a=1&b=2"),
        tag(
            "item",
            tag("category", "a"),
            tag("guid", {"isPermaLink": "false"}, "1e10"),
            tag("category", "b"),
            tag("description", "\n  ", CData("<p>t&nbsp;<br>[u]</p>"), "\n"),
            tag("content:encoded", CData("<!-- c --><![CDATA[t]]"), CData("></script>")),
        ),
    ),
)
WORD = tag(
    "w:document",
    {
        "xmlns:w": f"{OFFICE}/wordprocessingml/2006/main",
        "xmlns:r": f"{OFFICE}/officeDocument/2006/relationships",
        "xmlns:mc": f"{OFFICE}/markup-compatibility/2006",
        "mc:Ignorable": "",
    },
    tag(
        "w:body",
        tag(
            "w:p",
            {"w:rsidR": "00E10000"},
            tag("w:r", tag("w:rPr", tag("w:b"), tag("w:sz", {"w:val": "024"})), tag("w:t", "One")),
            tag("w:r", tag("w:t", KEEP, " ")),
            tag("w:hyperlink", {"r:id": "rId1", "w:id": "1"}, tag("w:r", tag("w:t", "<two>"))),
            tag("w:r", tag("w:tab"), tag("w:t", KEEP, " three "), tag("w:br"), tag("w:t", "")),
        ),
    ),
)
SHEET = tag(
    "worksheet",
    {"xmlns": f"{OFFICE}/spreadsheetml/2006/main"},
    tag(
        "row",
        {"r": "1", "spans": "1:3"},
        tag("c", {"r": "A1"}, tag("f", 'IF(B1<>"",B1&"$1",0)'), tag("v", "1.1000000000000001")),
        tag("c", {"r": "B1", "t": "str"}, tag("v", "one_x000D_", CharRef(13, "{}"), "\ntwo")),
        tag("c", {"r": "C1"}),
    ),
    Element("prompt", Attribute("text", "one", CharRef(10), "two")),
    tag("numFmt", {"formatCode": '[>=1]#,##0\\ "\u20ac";[Red]\\-0_ '}),
)
PLIST = tag(
    "plist",
    {"version": "1.0"},
    tag(
        "dict",
        *(tag("key", "Name"), tag("string", "A & B"), tag("key", "On"), tag("true")),
        *(tag("key", ""), tag("string", " "), tag("key", "__proto__"), tag("dict")),
        *(tag("key", "List"), tag("array", tag("integer", "0"), tag("false"), tag("real", "1.0"))),
        *(tag("key", "Icon"), tag("data", "\n\tAAEC\n\tAw==\n\t")),
    ),
)
PAGE = tag(
    "html",
    {"xmlns": XHTML, "lang": "en", "xml:lang": "en"},
    tag(
        "head",
        tag("meta", {"http-equiv": "Content-Type", "content": "text/html; charset=KOI8-R"}),
        Comment('[if lt IE 9]><script src="old.js"></script><![endif]'),
        tag("script", "//", CData('\nwrite("</p>")\n//')),
    ),
    tag(
        "body",
        {"onload": "go('a', b > 1)"},
        tag("p", tag("input", {"checked": "checked", "value": ""}), tag("div", "in p"), tag("br")),
        tag("pre", "\n  one\n\ttwo\n"),
        PI("php", 'echo "<b>" . $a->b; '),
    ),
)
STYLESHEET = tag(
    "xsl:stylesheet",
    {"version": "1.0", "xmlns:xsl": f"{W3}/1999/XSL/Transform"},
    tag(
        "xsl:template",
        {"match": "a[@b='c' and d > 1]/e | /"},
        tag("xsl:if", {"test": 'count(.//*) < 2 or . = "x"'}, tag("xsl:text", CharRef(10))),
        tag("a", {"href": "{$base}/{{x}}"}, tag("xsl:text", " ")),
    ),
)
PROJECT = tag(
    "project",
    {"xmlns": "urn:build:4.0.0", **XSI, "xsi:schemaLocation": "urn:build:4.0.0\n    build.xsd"},
    tag("version", "1.10"),
    Comment(" <version>1.9</version> "),
    tag("properties", tag("source.encoding", "UTF-8"), tag("out-dir", "${base}\\new\\")),
    tag("Import", {"Condition": " '$(Mode)|$(Cpu)' == 'Debug|x64' "}),
    tag("string", {"name": "greeting"}, "Don\\'t %1$s ", tag("b", "@string/x"), "?"),
)
DRAWN_BY_EDITOR = Element(
    "svg",
    Attribute("xmlns", Ref("ns_svg")),
    Attribute("xmlns:x", Ref("ns_extend")),
    Element("g", Attribute("x:layer", "yes"), Attribute("style", Ref("st0"), "fill:none;")),
)
EDITOR_ENTITIES = (
    *("\n\t", Entity("ns_svg", f"{W3}/2000/svg"), "\n\t", Entity("ns_extend", "urn:editor:1.0")),
    *("\n\t", Entity("st0", "font-family:'A B';"), "\n"),
)

FORMATS: dict[str, list[Part]] = {
    "soap": [SOAP],
    "svg": [Comment(" Drawn with: an editor 1.0 (build 0) "), SVG],
    "svg-with-entities": [Doctype("svg", *EDITOR_ENTITIES), DRAWN_BY_EDITOR],
    "atom": [PI("xml-stylesheet", 'href="a.xsl?b=1&c=2" type="text/xsl"'), ATOM],
    "rss": [RSS, Comment(" made in 0.1 s ")],
    "word": [PI("mso-application", 'progid="Word.Document"'), WORD],
    "sheet": [SHEET],
    "plist": [Doctype("plist", external=remote("list.dtd", "-//Owner//DTD PLIST 1.0//EN")), PLIST],
    "plist-without-doctype": [PLIST],
    "xhtml": [Doctype("html"), PAGE],
    "xhtml-without-doctype": [PAGE],
    "xslt": [STYLESHEET],
    "project": [PROJECT],
}
# The declaration, the line end, the step of indentation, and the codec.
STYLES = {
    "compact": (XmlDecl("1.0", "UTF-8", "no"), "", "", UTF8),
    "unix": (XmlDecl("1.0", "UTF-8"), "\n", "  ", UTF8),
    "windows": (XmlDecl("1.0", "UTF-8"), "\r\n", "\t", UTF8_MARKED),
    "utf-16": (XmlDecl("1.0", "UTF-16"), "\r\n", "  ", UTF16LE),
}


def add_cases(suite: Suite) -> None:
    about = "a document like those of a well-known format is refused or misread"
    for name, parts in FORMATS.items():
        is_remote = any(isinstance(part, Doctype) and part.external for part in parts)
        topic = suite.topic(f"format/{name}", about, "document", "!external-parameter" * is_remote)
        for style, (declaration, line, step, codec) in STYLES.items():
            lines = [each for part in parts for each in (indented(part, line, step), line)]
            document = Document(declaration, line, *lines, codec=codec)
            case = topic.only_full(style != "unix").accept(style, document)
            for size in (1, 7, 64):
                topic.fed(f"{style}.every-{size}", case, size)
