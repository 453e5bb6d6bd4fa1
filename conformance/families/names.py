"""Every edge of the classes NameStartChar and NameChar, wherever a name stands."""

from collections.abc import Callable
from functools import partial
from itertools import product

from .. import grammar
from ..characters import NAME_CHAR, NAME_START, OLD_NAME_CHAR, OLD_NAME_START, edges, within
from ..contexts import CODECS, NAMES, WHITE, code_name, encoded
from ..model import UTF8, UTF16BE, Attribute, Document, Element, in_root
from ..model.tokens import GAP, SPACE
from ..suite import Suite, Topic

# One letter, one mark and one symbol of each length in UTF-8, and the characters of ASCII that
# may only continue a name.
TYPICAL = [*b"AZaz09_-.$", 0xE9, 0xB7, 0xD7, 0x4E2D, 0x20D0, 0x2190, 0x10000, 0xF0000]
EDGES = sorted({*edges(NAME_CHAR), *TYPICAL, 0x7FF, 0x800, 0xFEFF, 0xFFFF} - {ord(":")})
# The places for which parsers tend to have a scanner of its own.
THOROUGH = (
    "element",
    "pi-target",
    "nested-reference",
    "nmtoken",
    "local-part",
    "bypassed-reference",
    "attribute-decl",
)
POSITIONS = {"first": "{}n", "later": "n{}", "after-wide": "\xe9{}", "before-wide": "{}\xe9"}
LOCAL = ("local-part", "attribute-local-part", "default-local-part")


def one_character(
    topic: Topic, place: str, store: Callable[[Document], Document], position: str, code: int
) -> None:
    def build(character: str) -> Document:
        return store(NAMES[place](POSITIONS[position].format(character)))

    starts = POSITIONS[position].startswith("{}") and place != "nmtoken"
    topic, in_11 = topic.under("name-start-char" if starts else "name-char"), "xml11-names"
    name, document = f"{position}/{code_name(code)}", build(chr(code))
    if within(code, NAME_START if starts else NAME_CHAR):
        (topic.under(in_11) if in_11 in topic.rules else topic).accept(name, document)
        return
    if place in LOCAL and within(code, NAME_CHAR):
        topic = topic.under("ns-local-part")
    elif code < 0x80 and not grammar.is_faulty(grammar.DOCUMENT, document.text()):
        return
    topic.reject(name, document, topic.accept(f"{position}/twin", build("m")))


def class_edges(suite: Suite) -> None:
    about = "the characters of a name are not those of the Fifth Edition"
    for place in NAMES:
        for codec_name, codec in CODECS.items():
            topic = suite.topic(f"name/{place}/{codec_name}", about, "name")
            thorough = place == "element" or (place in THOROUGH and codec is UTF8)
            codes = EDGES if thorough else TYPICAL
            if place == "element" and codec is not UTF16BE:
                codes = sorted({*codes, *range(0x100)} - {ord(":")})
            for position in POSITIONS if codec is UTF8 else ("first", "later"):
                for code in codes:
                    typical = (
                        code in TYPICAL
                        if place == "element"
                        else (position, code) == ("first", 0xB7)
                    )
                    core = typical and codec is UTF8 and position in ("first", "later")
                    one_character(
                        topic.only_full(not core),
                        place,
                        partial(encoded, codec=codec),
                        position,
                        code,
                    )


def without_namespaces(suite: Suite) -> None:
    about = "without namespaces, the characters of a name are not those of the Fifth Edition"
    for place in ("element", "attribute"):
        topic = suite.topic(f"name/{place}/no-namespaces", about, "name", "!namespaces").only_full()
        for position in POSITIONS:
            for code in (*(EDGES if place == "element" else TYPICAL), ord(":")):
                one_character(topic, place, lambda document: document, position, code)


def whole_classes(suite: Suite) -> None:
    """Names that every edition allows, so that these cases apply to every parser."""
    starts = [code for pair in OLD_NAME_START for code in pair if code != ord(":")]
    every = (code for first, last in OLD_NAME_CHAR for code in range(first, last + 1))
    others = [code for code in every if code < 0x80 and code != ord(":")]
    others += [code for pair in OLD_NAME_CHAR for code in pair if code >= 0x80]
    for codec_name, codec in CODECS.items():
        topic = suite.topic("name", "a name of the earlier editions is refused", "name-char name")
        for place, build in NAMES.items():
            document = encoded(build("n" + "".join(map(chr, others))), codec)
            topic.only_full(codec is not UTF8).accept(f"{place}/{codec_name}/old-classes", document)
        children = [Element(chr(code), Attribute(chr(code), "v")) for code in starts]
        document = encoded(in_root(*children), codec)
        topic.under("name-start-char").accept(f"child/{codec_name}/old-starts", document)


def orphaned_classes(suite: Suite) -> None:
    about = "names are still limited by Appendix B, which the Fifth Edition orphaned"
    for rule, name in {
        "letter": "\u1200",
        "base-char": "\u0132",
        "ideographic": "\u3400",
        "combining-char": "n\u0346",
        "digit": "\u0660",
        "extender": "\u3005",
    }.items():
        suite.topic("name/orphaned", about, rule).accept(rule, Document(Element(name)))


def after_names(suite: Suite) -> None:
    about = "a name that is not ASCII is misread when a line end follows it"
    for place, (label, white) in product(NAMES, WHITE.items()):
        topic = suite.topic(f"name/{place}/wide-then-{label}", about, "name line-ends").only_full()
        document = NAMES[place]("n\xe9")
        spaced = (white if role in (SPACE, GAP) else text for text, _, role in document.tokens())
        topic.accept(
            "spaced", document, document.source().with_file(None, "".join(spaced).encode())
        )


def add_cases(suite: Suite) -> None:
    class_edges(suite)
    without_namespaces(suite)
    whole_classes(suite)
    orphaned_classes(suite)
    after_names(suite)
