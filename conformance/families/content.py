"""Elements, text, comments, processing instructions and CDATA sections, with no DTD."""

from collections.abc import Callable
from itertools import product

from .. import grammar
from ..case import Source
from ..contexts import CODECS, encoded
from ..model import (
    PI,
    UTF8,
    UTF16BE,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Part,
    Ref,
    XmlDecl,
    in_root,
    with_dtd,
)
from ..model.content import PREDEFINED
from ..suite import Suite

KINDS: dict[str, Part] = {
    "text": "t",
    "space": " \n",
    "wide": "\xe9",
    "bracket": "]",
    "empty": Element("b"),
    "element": Element("c", Attribute("d", "v"), "u"),
    "comment": Comment("c"),
    "pi": PI("p", "d"),
    "cdata": CData("<"),
    "character": CharRef(0x3E),
    "predefined": Ref("lt"),
}
MARKUP = "<b c='d'>&amp;&#65;&e;%p;</b></a><!DOCTYPE a><?xml?"


def neighbours(suite: Suite) -> None:
    about = "one kind of content is lost, merged or misplaced beside another"
    topic = suite.topic("content/neighbours", about, "content white-space")
    for first, one in KINDS.items():
        parts = [part for other in KINDS.values() for part in (one, other)]
        topic.fed(f"{first}-all.bytewise", topic.accept(f"{first}-all", in_root(*parts)), 1)
        for second, other in KINDS.items():
            topic.only_full().accept(f"{first}-{second}", in_root(one, other))
    topic = suite.topic("content/white-space", "white space is dropped or trimmed", "white-space")
    topic.accept("only", in_root(" \t\n"))
    topic.accept("indented", in_root("\n  ", Element("b", " t  u "), "\n  ", Element("c"), "\n"))
    for value in ("default", "preserve"):
        inner = Element("b", Attribute("xml:space", value), " ", Element("c"), " t ")
        topic.accept(f"xml-space-{value}", in_root(" ", inner, " "))
    for name, model in {"children": "(b)*", "mixed": "(#PCDATA|b)*", "empty": "EMPTY"}.items():
        topic.accept(
            f"declared-{name}", with_dtd([ElementDecl("a", model)], " ", Element("b"), "\n")
        )
    for tag in ("en", "en-GB", "", "x-private", "zh-Hant-TW", "de-CH-1901", "i-klingon"):
        topic.only_full().accept(
            f"xml-lang-{tag or 'empty'}", in_root(Attribute("xml:lang", tag), " ")
        )


def nesting(suite: Suite) -> None:
    about = "an end tag is matched loosely with its start tag"
    for mode, needs in (("match", ""), ("match-no-namespaces", "!namespaces")):
        for codec_name, codec in CODECS.items():
            topic = suite.topic(
                f"content/{mode}/{codec_name}", about, "wfc-element-type-match", needs
            )
            topic = topic.only_full(codec is not UTF8 or bool(needs))
            for name, (start, end) in {
                "other": ("b", "c"),
                "parent": ("b", "a"),
                "letter-case": ("b", "B"),
                "longer": ("bc", "bcd"),
                "shorter": ("bcd", "bc"),
                "first-differs": ("bcd", "xcd"),
                "middle-differs": ("bcd", "bxd"),
                "last-differs": ("bcd", "bcx"),
                "longer-wide": ("b", "b\xe9"),
                "wide-differs": ("\xe9", "\xe8"),
                "high-byte-differs": ("\u4e2d", "\u4f2d"),
                "decomposed": ("\xe9", "e\u0301"),
            }.items():
                document = encoded(in_root(Element(start, "t")), codec)
                faulty = Document(f"<a><{start}>t</{end}></a>", codec=codec)
                topic.reject(name, faulty, topic.accept(f"{name}.twin", document))
    topic = suite.topic("content/nesting", "elements need not nest", "element")
    twin = topic.accept("twin", in_root(Element("b", Element("c", ""))))
    for name, text in {
        "overlap": "<a><b><c></b></c></a>",
        "inner-unclosed": "<a><b><c></b></a>",
        "root-unclosed": "<a><b><c></c></b>",
        "all-unclosed": "<a><b><c>",
        "unclosed-after-text": "<a><b><c></c></b>t",
        "extra-end": "<a><b><c></c></c></b></a>",
        "empty-and-end": "<a><b><c/></c></b></a>",
        "stray-end": "<a></b></a>",
        "stray-end-after-text": "<a>t</b>u</a>",
        "stray-end-after-root": "<a></a></b>",
        "nameless-end": "<a><b><c></></b></a>",
        "end-with-attribute": '<a><b><c></c d="v"></b></a>',
        "end-with-slash": "<a><b><c></c/></b></a>",
    }.items():
        topic.fed(f"{name}.bytewise", topic.reject(name, Source(text.encode()), twin), 1)
    topic.accept("same-name", in_root(Element("a", Element("a"), Element("a", "")), Element("a")))
    topic.accept(
        "html-names", Document(Element("html", Element("br", "t"), Element("script", Element("p"))))
    )
    topic.accept(
        "script-names",
        in_root(Element("__proto__", Attribute("constructor", "v"), Attribute("__proto__", "w"))),
    )
    topic.under("name").pair("nameless", lambda name: in_root(Element(name)), "b", "")


def delimiters(suite: Suite) -> None:
    """Every short string of the characters that end a construct, inside that construct."""
    names = {"]": "b", ">": "g", "x": "x", "-": "h", "?": "q", "\xe9": "w"}
    constructs: list[tuple[str, str, Callable[[str], bool], Callable[[str], Part]]] = [
        ("char-data", "]>x", lambda text: "]]>" not in text, lambda text: text),
        ("cdata", "]>x", lambda text: "]]>" not in text, CData),
        ("comment", "->x", lambda text: "--" not in text + "-", Comment),
        ("comment", "-\xe9", lambda text: "--" not in text + "-", Comment),
        ("char-data", "]>\xe9", lambda text: "]]>" not in text, lambda text: text),
        ("pi", "?>x", lambda text: "?>" not in text, lambda text: PI("p", text)),
    ]
    for rule, alphabet, legal, build in constructs:
        about = "the end of a construct is found too early or too late"
        topic = suite.topic(f"content/delimiter/{rule}", about, rule)
        twin = topic.accept("x", in_root(build("x")))
        for letters in (each for size in range(1, 5) for each in product(alphabet, repeat=size)):
            text, name = "".join(letters), "".join(names[letter] for letter in letters)
            document, sized = in_root(build(text)), topic.only_full(
                len(text) != 3 or "\xe9" in text or text[0] == "x"
            )
            if legal(text):
                case = sized.accept(name, document)
            elif grammar.is_faulty(grammar.DOCUMENT, document.text()):
                case = sized.reject(name, document, twin)
            else:
                continue
            if "x" not in text:
                topic.fed(f"{name}.bytewise", case, 1)


def comments_elsewhere(suite: Suite) -> None:
    """Parsers often have one reader of comments for each place in a document."""
    places: dict[str, Callable[[Part], Document]] = {
        "first": lambda part: Document(part, Element("a")),
        "after-xml-decl": lambda part: Document(XmlDecl(), part, Element("a")),
        "after-doctype": lambda part: Document(Doctype("a"), part, Element("a")),
        "subset": lambda part: with_dtd([part]),
        "epilog": lambda part: Document(Element("a"), part),
    }
    faults = {"two-hyphens": "c--d", "hyphens-first": "--c", "hyphen-last": "c-", "hyphen": "-"}
    for place, build in places.items():
        about = "the hyphens of a comment are checked in some places only"
        topic = suite.topic(f"content/comment/{place}", about, "comment").only_full()
        twin = topic.accept("twin", build(Comment("-c-d")))
        for name, text in faults.items():
            topic.reject(name, build(Comment(text)), twin)


def char_data(suite: Suite) -> None:
    topic = suite.topic("content/text", "markup characters in text are mishandled", "char-data")
    faults = {"lt": "<", "lt-space": "< ", "lt-digit": "<3", "ampersand": "&", "and": " & "}
    faults |= {"query": "?b=1&c=2", "section-close": "]]>", "late-section-close": "\n\xe9]]]>"}
    topic.damage("bare", in_root("t+u"), "+", faults)
    twin = topic.accept("utf-16/twin", Document(Element("a", "t]] >"), codec=UTF16BE))
    for name, text in (("first", "]]>"), ("later", "t]]>")):
        case = topic.reject(f"utf-16/{name}", Document(Element("a", text), codec=UTF16BE), twin)
        topic.fed(f"utf-16/{name}.bytewise", case, 1)
    cases: dict[str, tuple[Part, ...]] = {
        "escaped-gt": ("]]", Ref("gt")),
        "escaped-bracket": ("]", CharRef(0x5D), ">"),
        "across-comment": ("]]", Comment(""), ">"),
        "across-cdata": (CData("]]"), CData(">")),
        "after-cdata": (CData(""), "]>"),
        "across-element": ("]", Element("b", "]"), ">"),
        "in-attribute": (Attribute("b", "]]>"),),
    }
    for name, parts in cases.items():
        topic.accept(f"section-close/{name}", in_root(*parts))
    topic.under("wfc-in-dtd").accept("percent", in_root(Attribute("b", "%p;"), "%p; 100%"))


def opaque(suite: Suite) -> None:
    about = "markup is recognised inside a comment, a PI or a CDATA section"
    topic = suite.topic("content/opaque", about, "content")
    topic.under("comment").accept("comment", in_root(Comment(MARKUP + "><![CDATA[")))
    topic.under("pi").accept("pi", in_root(PI("p", MARKUP + "<!--'\"")))
    topic.under("cdata").accept("cdata", in_root(CData(MARKUP + "><!--<![CDATA[")))
    topic.under("pi").accept("pi-trailing-space", in_root(PI("p", "d  e \t")))
    topic.under("pi").accept("pi-lone-quote", in_root(PI("p", '"'), "t", PI("q", '"')))
    topic.under("cd-sect").pair("cdata-as-root", Document, Element("a", CData("t")), CData("t"))
    about = "the target 'xml' is allowed in some letter case"
    for codec_name, codec in CODECS.items():
        topic = suite.topic(f"content/pi-target/{codec_name}", about, "pi-target").only_full(
            codec is not UTF8
        )
        for data in ("", "d"):
            twin = topic.accept(f"twin{data and '-data'}", encoded(in_root(PI("xmm", data)), codec))
            for letters in product("xX", "mM", "lL"):
                name = "".join("u" if letter.isupper() else "l" for letter in letters)
                faulty = encoded(in_root(PI("".join(letters), data)), codec)
                topic.only_full(bool(data)).reject(name + (data and "-data"), faulty, twin)
        near = [PI(target) for target in "XMLx xm Xm x xMx xxl Xxl mml lmx xmlxml".split()]
        topic.accept("near-misses", encoded(in_root(*near), codec))


def predefined(suite: Suite) -> None:
    about = "a predefined entity is misread, or its result is read again"
    for codec_name, codec in CODECS.items():
        topic = suite.topic(f"content/predefined/{codec_name}", about, "predefined-entities")
        topic = topic.only_full(codec is not UTF8)
        for name in PREDEFINED:
            twin = topic.accept(name, encoded(in_root(Attribute("b", Ref(name)), Ref(name)), codec))
            misses = {f"changed{at + 1}": f"{name[:at]}x{name[at + 1:]}" for at in range(len(name))}
            misses |= {"longer": name + "x", "shorter": name[:-1], "upper-case": name.upper()}
            for label, miss in misses.items():
                faulty = encoded(in_root(Attribute("b", Ref(name)), Ref(miss)), codec)
                undeclared = topic.under("wfc-entity-declared").only_full(label != "upper-case")
                undeclared.reject(f"{name}-{label}", faulty, twin)
    topic = suite.topic("content/reference", about, "predefined-entities char-ref")
    cases: dict[str, tuple[Part, ...]] = {
        "amp-then-name": (Ref("amp"), "lt;"),
        "amp-then-number": (Ref("amp"), "#60;"),
        "number-then-name": (CharRef(38), "amp;"),
        "number-then-number": (CharRef(38, "{}"), "#38;"),
        "escaped-tag": (Ref("lt"), "b/", Ref("gt"), CharRef(60), "c/>"),
        "quotes": (Ref("quot"), CharRef(34), Ref("apos"), CharRef(39)),
        "c1-controls": (CharRef(0x80), CharRef(0x93), CharRef(0x9F)),
        "replacement-patterns": ("$1$", Ref("amp"), "\\1%s"),
    }
    for name, parts in cases.items():
        topic.accept(name, in_root(Attribute("b", *parts), *parts))
    faults = {"html": "&nbsp;", "unknown": "&e;", "script-property": "&constructor;"}
    topic = topic.under("wfc-entity-declared")
    topic.damage("text", in_root(Ref("amp")), "&amp;", faults)
    topic.damage("attribute", in_root(Attribute("b", Ref("amp"))), "&amp;", faults)


def add_cases(suite: Suite) -> None:
    neighbours(suite)
    nesting(suite)
    delimiters(suite)
    comments_elsewhere(suite)
    char_data(suite)
    opaque(suite)
    predefined(suite)
