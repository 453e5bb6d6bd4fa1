"""Section 4.3.3 and Appendix F: finding the encoding, and reading it."""

from __future__ import annotations

from dataclasses import replace
from itertools import product

from ..case import Source
from ..characters import OLD_NAME_START, within
from ..charsets import CHARSETS, EBCDIC, MULTI_BYTE, UCS2, UNICODE_FORMS, Charset, ucs4
from ..contexts import DATA, NAMES
from ..model import (
    PI,
    UTF8,
    UTF8_MARKED,
    UTF16BE,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Codec,
    Comment,
    Document,
    Element,
    Entity,
    PERef,
    Part,
    Ref,
    TextDecl,
    XmlDecl,
    external_entity,
    external_parameter,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.files import python_codec
from ..specimens import WIDE
from ..suite import Suite
from .characters import BODY
from .names import one_character
from .sizes import filler

GARBLED = "an encoding is accepted, and its text is garbled"
LATIN1, CYRILLIC = CHARSETS["ISO-8859-1"], CHARSETS["KOI8-R"]


def declared(name: str | None, codec: Codec, *parts: Part) -> Document:
    return Document(XmlDecl("1.0", name), Element("a", *parts), codec=codec)


def redeclared(name: str, codec: Codec, document: Document) -> Document:
    return Document(XmlDecl("1.0", name), *document.content, codec=codec)


def everywhere(text: str, letters: str) -> list[Part]:
    inner = Element(f"b{letters}", Attribute(f"c{letters}", text), text)
    return [
        inner,
        Comment(text),
        PI("p", text),
        CData(text.replace("\r", "")),
        CharRef(0x20AC),
        Ref("amp"),
    ]


def sample(charset: Charset) -> str:
    """A few characters from all over the repertoire, apart so that none combines with another."""
    return " ".join(charset.repertoire[:: len(charset.repertoire) // 5 + 1]) or "t"


def unicode_forms(suite: Suite) -> None:
    for label, (name, codec) in UNICODE_FORMS.items():
        topic = suite.topic(f"encoding/{label}", GARBLED, "encoding-text byte-order-mark")
        text = (WIDE[:2] if name == UCS2 else WIDE) + "\r\n\u3c00\u013c"
        document = declared(name, codec, *everywhere(text, WIDE[:2]))
        case = topic.accept("declared", document)
        for size in (1, 3, 7):
            topic.fed(f"every-{size}", case, size)
        for count in range(1, 10):
            topic.fed(f"after-{count}", case, count, 0)
        topic.only_full().accept("entity", in_entity(TextDecl(None, name), text, codec=codec))
        subset = [TextDecl("1.0", name), Entity("e", WIDE[:2])]
        topic.only_full().accept("subset", in_subset(subset, Ref("e"), codec=codec))
        parameter = external_parameter("p", *subset, codec=codec)
        topic.only_full().accept("parameter", with_dtd([parameter, PERef("p")], Ref("e")))
        long = topic.only_full().accept("long", declared(name, codec, filler(3000, text[:3])))
        topic.fed("long.every-1001", long, 1001)
        if not label.startswith("utf-8"):
            short = topic.under("encoding-illegal-bytes").only_full(name != "UTF-16")
            odd = short.reject("odd-byte", Source(case.source.document + b"\n"), case)
            topic.fed("odd-byte.bytewise", odd, 1)
        if name.startswith("UTF-32"):
            twin = topic.only_full().accept("twin", declared(name, codec, "\U0010ffff"))
            top = codec.encode("\U0010ffff")[-4:]
            beyond = top.replace(b"\x10", b"\x11")
            short.reject("beyond-unicode", twin.source.replace(top, beyond), twin)
            short.reject("surrogate-pair", declared(name, codec, "\ud800\udc00"), twin)


def byte_order_marks(suite: Suite) -> None:
    about = "a byte order mark is refused, kept as text, or dropped where it is text"
    for label, codec in (("utf-8", UTF8_MARKED), ("utf-16le", UTF16LE), ("utf-16be", UTF16BE)):
        topic = suite.topic(f"encoding/bom/{label}", about, "byte-order-mark")
        root = Element("a", WIDE)
        starts: dict[str, list[Part]] = {
            "root": [],
            "space": ["\n"],
            "comment": [Comment("c")],
            "pi": [PI("xml-p")],
            "version-only": [XmlDecl()],
        }
        for name, start in starts.items():
            case = topic.only_full(name not in ("root", "version-only")).accept(
                f"before-{name}", Document(*start, root, codec=codec)
            )
            for count in range(1, 6):
                topic.fed(f"before-{name}.after-{count}", case, count, 0)
            topic.fed(f"before-{name}.bytewise", case, 1)
        twin = topic.accept(
            "in-text", Document(Element("a", "\ufeff", Attribute("b", "\ufeff")), codec=codec)
        )
        # Whatever decodes bytes into a string may drop the first mark, or keep it.
        topic.under("prolog").needing("bytes").reject(
            "twice", Document("\ufeff", root, codec=codec), twin
        )
        topic.under("document").reject("alone", Document(codec=codec), twin)
        for name, text in {
            "empty": "",
            "one-letter": "t",
            "text": WIDE,
            "second-mark": "\ufefft",
        }.items():
            topic.accept(f"entity-{name}", in_entity(text, codec=codec))
        topic.accept("subset", in_subset([Entity("e", WIDE)], Ref("e"), codec=codec))
        topic.accept("subset-empty", in_subset([], codec=codec))
        topic.accept("entity-unmarked", Document(*in_entity(WIDE).content, codec=codec))
    topic = suite.topic("encoding/bom/lookalike", about, "byte-order-mark")
    for name, text in {
        "efbbbe": "\ufefe",
        "efbcbf": "\uff3f",
        "eebbbf": "\ueeff",
        "two-bytes": "\xe9",
        "three-letters": "tuv",
    }.items():
        topic.accept(f"entity-{name}", in_entity(text))
    twin = topic.accept("twin", Document(Element("a"), codec=UTF8_MARKED))
    for name, digits in {
        "cut": "EFBB",
        "first-byte": "EF",
        "last-wrong": "EFBBBE",
        "utf-16le": "FFFE",
        "utf-16be": "FEFF",
    }.items():
        topic.under("encoding-illegal-bytes").reject(
            name, Source(bytes.fromhex(digits) + b"<a/>"), twin
        )


def contradictions(suite: Suite) -> None:
    forms = UNICODE_FORMS | {"ebcdic": ("IBM037", CHARSETS["IBM037"].codec)}
    claims = {
        "utf-8": "UTF-16 UTF-16LE UTF-16BE UTF-32 ISO-10646-UCS-2 ISO-10646-UCS-4 IBM037",
        "utf-8-bom": "ISO-8859-1 US-ASCII windows-1252 Shift_JIS UTF-16",
        "utf-16-le-bom": "UTF-8 ISO-8859-1 UTF-16BE UTF-32",
        "utf-16-be-bom": "UTF-8 US-ASCII UTF-16LE IBM037",
        "utf-16le": "UTF-8 UTF-16BE",
        "utf-16be": "ISO-8859-1 UTF-16LE",
        "utf-32-le-bom": "UTF-8 UTF-16",
        "utf-32be": "UTF-8 UTF-32LE",
        "ebcdic": "UTF-8 ISO-8859-1 UTF-16",
    }
    for label, names in claims.items():
        about = "a declaration that contradicts the bytes is passed over"
        topic = suite.topic(f"encoding/mismatch/{label}", about, "encoding-mismatch", "bytes")
        true, codec = forms[label]
        twin = topic.accept("twin", declared(true, codec, "t"))
        entity = topic.only_full().accept(
            "entity/twin", in_entity(TextDecl(None, true), "t", codec=codec)
        )
        for name in names.split():
            case = topic.only_full(name != names.split()[0]).reject(
                f"says-{name.lower()}", declared(name, codec, "t"), twin
            )
            topic.fed(f"says-{name.lower()}.bytewise", case, 1)
            faulty = in_entity(TextDecl(None, name), "t", codec=codec)
            topic.only_full().reject(f"entity/says-{name.lower()}", faulty, entity)


def undeclared(suite: Suite) -> None:
    about = "the encoding is guessed, though with no mark and no declaration it is UTF-8"
    topic = suite.topic("encoding/undeclared", about, "encoding-undeclared", "bytes")
    twin = topic.accept("twin", declared(None, UTF8, "\xe9"))
    entity = topic.accept("entity/twin", in_entity(Element("b", "\xe9")))
    for name, codec in {
        "latin-1": LATIN1.codec,
        "ebcdic": CHARSETS["IBM037"].codec,
        "utf-16le": python_codec("utf-16-le"),
        "utf-16be": python_codec("utf-16-be"),
        "utf-32be": ucs4("1234", "UTF-32BE", False),
    }.items():
        topic.reject(f"{name}-version-only", declared(None, codec, "\xe9"), twin)
        topic.reject(name, Document(Element("a", "\xe9"), codec=codec), twin)
        topic.reject(f"entity/{name}", in_entity(Element("b", "\xe9"), codec=codec), entity)
    about = "an encoding that the parser cannot know is read as something else"
    topic = suite.topic("encoding/unknown", about, "encoding-unsupported", "bytes")
    twin = topic.accept("twin", declared("UTF-8", UTF8, "t"))
    for name in ("x-no-such.encoding_9", "UTF-8-none", "UTF-17", "ISO-8859-12", "US-ASCIJ"):
        topic.reject(name.lower(), declared(name, UTF8, "t"), twin)
    topic.pair("entity", lambda name: in_entity(TextDecl(None, name), "t"), "UTF-8", "x-none")


def each_charset(suite: Suite, charset: Charset) -> None:
    name, codec, text = charset.name, charset.codec, sample(charset)
    topic = suite.topic(f"encoding/{name.lower()}", GARBLED, "encoding-text")
    # The line feed is disputed in EBCDIC, as are a few of ASCII's signs there and in Asian sets.
    signs = "0189AZaz .,:;=?/()+-*%'\"_>" + (
        "" if charset in (*MULTI_BYTE, *EBCDIC) else "\\~^[]{}|\n"
    )
    topic.accept("repertoire", declared(name, codec, signs, " ".join(charset.repertoire)))
    letters = "".join(each for each in charset.repertoire if within(ord(each), OLD_NAME_START))
    full = topic.only_full()
    document = declared(name, codec, *everywhere(text, letters[:1] + letters[-1:]))
    case = full.accept("markup", document)
    topic.fed("markup.bytewise", case, 1)
    apostrophes = Source(codec.encode(document.text().replace('"', "'")))
    full.accept("apostrophes", document, apostrophes)
    full.accept(
        "entity",
        with_dtd(
            [external_entity("e", TextDecl(None, name), text, codec=codec)],
            "\xe9",
            Ref("e"),
            "\xe9",
        ),
    )
    for alias in (name.swapcase(), *charset.aliases.split()):
        label = "other-case" if alias == name.swapcase() else f"alias-{alias.lower()}"
        # A parser that reads the encoding may still not know it by this name.
        full.needing(f"encoding:{alias}").accept(
            label, declared(alias, Codec(charset.encode, frozenset({"bytes"})), text)
        )
    twin = full.accept("twin", declared(name, codec, "t+u"))
    for digits in charset.illegal.split():
        illegal = topic.under("encoding-illegal-bytes").only_full(
            digits != charset.illegal.split()[0]
        )
        sequence = bytes.fromhex(digits)
        case = illegal.reject(f"illegal-{digits.lower()}", twin.source.replace("+", sequence), twin)
        topic.fed(f"illegal-{digits.lower()}.bytewise", case, 1)
        illegal.only_full().reject(
            f"illegal-{digits.lower()}-at-end", Source(twin.source.document + sequence), twin
        )


def multi_byte(suite: Suite, charset: Charset) -> None:
    name, codec = charset.name, charset.codec
    about = "a byte inside a character is taken for markup, or a cut there changes the text"
    topic = suite.topic(f"encoding/{name.lower()}", about, "encoding-text")
    # In ISO-2022-JP, a character by itself ends with the three bytes of an escape sequence.
    last = -4 if name == "ISO-2022-JP" else -1
    ending = {charset.encode(each)[last]: each for each in charset.repertoire}
    lookalikes = [ending[byte] for byte in b"<>&\"'-?[]\\" if byte in ending]
    if lookalikes:
        text = "".join(f"{each}]>{each}->{each}" for each in lookalikes)
        case = topic.accept(
            "trail-bytes", declared(name, codec, *everywhere(text, "".join(lookalikes)))
        )
        topic.fed("trail-bytes.bytewise", case, 1)
    extra = {
        "Shift_JIS": "\uff71",
        "Windows-31J": "\\~\u2460",
        "EUC-JP": "\uff71\u4e02",
        "GB18030": "\xc0\U00020000",
    }
    text = charset.repertoire[:2] + "t" + charset.repertoire[-1] + extra.get(name, "")
    case = topic.accept("mixed-widths", declared(name, codec, text))
    start = case.source.document.index(b"<a>")
    for count in range(1, len(case.source.document) - start):
        topic.fed(f"mixed-widths.after-{count}", case, start + count, 0)
    cut = case.source.document + charset.encode(text[0])[:last]
    topic.under("encoding-illegal-bytes").reject("cut-at-end", Source(cut), case)


def long_texts(suite: Suite) -> None:
    about = "text is lost or garbled where a conversion buffer fills"
    for name in "US-ASCII ISO-8859-1 ISO-8859-2 windows-1252 IBM037 Shift_JIS ISO-2022-JP".split():
        charset = CHARSETS[name]
        topic = suite.topic(f"encoding/{name.lower()}/long", about, "encoding-text").only_full()
        alphabet = charset.repertoire[:22] + "t"
        for place in BODY if charset is LATIN1 else ("text", "attribute"):
            document = redeclared(name, charset.codec, DATA[place][1](filler(2100, alphabet)))
            topic.fed(f"{place}.every-1001", topic.accept(place, document), 1001)
        topic.accept(
            "entity", in_entity(TextDecl(None, name), filler(4200, alphabet), codec=charset.codec)
        )
        if name in ("ISO-8859-1", "Shift_JIS"):
            case = topic.accept(
                "text-40000", declared(name, charset.codec, filler(40000, alphabet))
            )
            topic.fed("text-40000.every-20000", case, 20000)
            case = topic.accept("text-140000", declared(name, charset.codec, filler(140000, "tuv")))
            topic.fed("text-140000.after-100", case, 100, 0)


def latin1(suite: Suite) -> None:
    """Most parsers that read ISO-8859-1 do so with code of their own."""
    topic = suite.topic("encoding/iso-8859-1", GARBLED, "encoding-text")
    name, codec = LATIN1.name, LATIN1.codec
    spaced = declared(name, codec, "\xe9")
    topic.accept(
        "long-declaration", spaced, spaced.source().replace(" encoding", " " * 5000 + "encoding")
    )
    topic.accept("c1-controls", declared(name, codec, "".join(map(chr, range(0x7F, 0xA0)))))
    topic.accept("looks-like-utf-8", declared(name, codec, "\xc3\xa9\xef\xbb\xbf"))
    names = topic.only_full()
    for code, position in product(range(0x80, 0x100), ("first", "later")):
        one_character(
            replace(names, prefix=f"{topic.prefix}/name"),
            "child",
            lambda document: redeclared(name, codec, document),
            position,
            code,
        )
    for place, build in NAMES.items():
        twin = topic.only_full().accept(
            f"name/{place}", redeclared(name, codec, build("\xc0\xb7\xff"))
        )
        faulty = redeclared(name, codec, build("\xc0\xd7\xff"))
        topic.only_full().under("name-char").reject(f"name/{place}-times", faulty, twin)


def between_entities(suite: Suite) -> None:
    about = "the encoding of one entity is applied to another"
    topic = suite.topic("encoding/entities", about, "encoding-text")
    inner = external_entity("f", TextDecl(None, CYRILLIC.name), "\u0416", codec=CYRILLIC.codec)
    outer = external_entity("e", "\xe9", Ref("f"), "\xe9", codec=UTF16BE)
    topic.accept(
        "three-deep",
        redeclared(LATIN1.name, LATIN1.codec, with_dtd([inner, outer], "\xe9", Ref("e"), "\xe9")),
    )
    topic.accept("undeclared-is-utf-8", redeclared(LATIN1.name, LATIN1.codec, in_entity("\xe9")))
    subset = [
        TextDecl(None, LATIN1.name),
        Entity("e", "\xe9"),
        Attlist("a", AttDef("b", "CDATA", "\xe9")),
    ]
    topic.accept("latin-1-subset", in_subset(subset, "\xe9", Ref("e"), codec=LATIN1.codec))
    parameter = external_parameter("p", *subset, codec=LATIN1.codec)
    topic.accept(
        "latin-1-parameter",
        with_dtd([parameter, PERef("p"), Entity("f", "\xe9")], Ref("e"), Ref("f")),
    )
    topic = suite.topic("encoding/spelling", GARBLED, "encoding-text").only_full()
    for spelling, codec in {
        "utf-8": UTF8,
        "utf8": UTF8,
        "utf-16": UTF16LE,
        "UTF16": UTF16BE,
        "cp1252": CHARSETS["windows-1252"].codec,
        "ISO8859-1": LATIN1.codec,
    }.items():
        optional = topic.needing("bytes", f"encoding:{spelling}")
        optional.accept(spelling.lower(), declared(spelling, codec, "\xe9"))


def content_types(suite: Suite) -> None:
    about = "the charset parameter, the byte order mark and the declaration are ranked wrongly"
    topic = suite.topic("encoding/content-type", about, "encoding-precedence", "content-type bytes")
    text = "\u0416"
    plain = Document(Element("a", text), codec=CYRILLIC.codec)
    for name, (content_type, document) in {
        "charset": ("application/xml; charset=KOI8-R", plain),
        "quoted": ('text/xml; charset="koi8-r"', plain),
        "among-parameters": (
            'application/atom+xml;type="a;charset=utf-8"; CHARSET=KOI8-R; b=c',
            plain,
        ),
        "escaped-quote": ('text/xml; b="\\";charset=utf-8"; charset=KOI8-R', plain),
        "like-charset": ("text/xml; charsets=utf-8; charset=KOI8-R", plain),
        "over-declaration": (
            "text/xml; charset=KOI8-R",
            declared("ISO-8859-1", CYRILLIC.codec, text),
        ),
        "utf-8-over-declaration": ("text/xml; charset=utf-8", declared("ISO-8859-1", UTF8, text)),
        "under-utf-8-bom": ("text/xml; charset=ISO-8859-1", declared(None, UTF8_MARKED, text)),
        "under-utf-16-bom": ("text/xml; charset=utf-8", declared(None, UTF16LE, text)),
        "utf-16-with-bom": ("application/xml; charset=utf-16", declared("UTF-16", UTF16BE, text)),
        "utf-16be": (
            "application/xml; charset=utf-16be",
            declared(None, UNICODE_FORMS["utf-16be"][1], text),
        ),
        "absent-declared": ("application/xml", declared("KOI8-R", CYRILLIC.codec, text)),
        "absent-text-declared": ("text/xml", declared("KOI8-R", CYRILLIC.codec, text)),
        "absent-text-is-utf-8": ("text/xml", in_root(text)),
        "ebcdic": (
            "text/xml; charset=IBM037",
            declared("IBM037", CHARSETS["IBM037"].codec, "\xe9"),
        ),
        "latin-1": ("text/xml; charset=ISO-8859-1", declared("UTF-8", LATIN1.codec, "\xe9")),
    }.items():
        replace(topic, content_type=content_type).accept(name, document)
    unknown = replace(topic, content_type="text/xml; charset=x-none").under("encoding-unsupported")
    marked = unknown.accept("unknown-under-bom", declared(None, UTF8_MARKED, text))
    unknown.reject("unknown", declared(None, UTF8, text), marked)
    served = replace(topic, content_type="text/xml; charset=utf-8").under("encoding-illegal-bytes")
    served.pair(
        "not-as-served", lambda codec: declared("KOI8-R", codec, text), UTF8, CYRILLIC.codec
    )


def after_encodings(suite: Suite) -> None:
    about = "the rest of the XML declaration is not checked once it has changed the encoding"
    for name, codec in (("ISO-8859-1", CHARSETS["ISO-8859-1"].codec), ("UTF-16", UTF16LE)):
        topic = suite.topic(f"xml-decl/after-{name.lower()}", about, "xml-decl").only_full()
        document = Document(XmlDecl("1.0", name), Element("a"), codec=codec)
        twin = topic.accept("twin", document)
        for label, ending in {
            "no-question": ">",
            "letter-for-question": "x>",
            "no-gt": "?",
            "letter-for-gt": "?x",
            "spaced-close": "? >",
            "unseparated": 'standalone="no"?>',
            "other-field": ' b="c"?>',
        }.items():
            faulty = Source(codec.encode(document.text().replace("?>", ending)))
            topic.fed(f"{label}.bytewise", topic.reject(label, faulty, twin), 1)


def add_cases(suite: Suite) -> None:
    unicode_forms(suite)
    byte_order_marks(suite)
    contradictions(suite)
    undeclared(suite)
    for charset in CHARSETS.values():
        each_charset(suite, charset)
    for charset in MULTI_BYTE:
        multi_byte(suite, charset)
    long_texts(suite)
    latin1(suite)
    between_entities(suite)
    content_types(suite)
    after_encodings(suite)
