"""Every edge of the class Char, written literally and as a reference, and malformed sequences."""

import string
from collections.abc import Callable
from itertools import product

from ..characters import CHAR, PUBID_CHAR, edges, within
from ..contexts import CODECS, DATA, NAMES, PAUSES, code_name, encoded, tokenized
from ..model import (
    UTF8,
    UTF16BE,
    AttDef,
    Attlist,
    Attribute,
    CharRef,
    Document,
    Entity,
    ExternalId,
    Notation,
    Ref,
    in_root,
    with_dtd,
)
from ..model.tokens import text_of
from ..suite import Suite

# Beyond the edges of Char: those of UTF-8's lengths and lead bytes and of UTF-16's pairs,
# characters that are legal but discouraged, and code units with a byte that looks like markup.
NOTABLE = [
    *(0x7E, 0x7F, 0x80, 0x85, 0x9F, 0xA0, 0xFF, 0x100, 0x7FF, 0x800, 0xFFF, 0x1000, 0xCFFF, 0xD000),
    *(0x2028, 0xEFFF, 0xF000, 0xFDD0, 0xFEFF, 0xFFBE, 0xFFBF, 0xFFC0, 0xFFFC, 0xFFE, 0xEFFE),
    *(0x103FF, 0x10400, 0x1FFFE, 0x1FFFF, 0x3FFFF, 0x40000, 0xFFFFF, 0x100000, 0x10FC00),
    *(0x013C, 0x3C00, 0x2626, 0x2222, 0x0D0A, 0x0A0D, 0x0120, 0x2D2D, 0x5D5D, 0x3E3F),
]
CODES = sorted({*edges(CHAR), *NOTABLE, 0, 0xDBFF, 0xDC00} - {0x9, 0xA, 0xD})
LEGAL = [code for code in CODES if within(code, CHAR)]
ILLEGAL = [code for code in CODES if not within(code, CHAR)]
TYPICAL = (0x1F, 0xFFFE)
BODY = ("text", "attribute", "comment", "pi", "cdata")

# Parsers often have one loop for ASCII and another for the rest, and a special first turn.
LEADS = {"after-ascii": "x", "after-wide": "\xe9", "first": ""}

TRAIL_EDGES = bytes.fromhex("7F 80 8F 90 9F A0 BF C0 C1 FF")
MALFORMED_UTF8 = {
    "first-continuation": "80",
    "last-continuation": "BF",
    "overlong-2-lowest": "C0 80",
    "overlong-2-letter": "C1 81",
    "overlong-2-highest": "C1 BF",
    "overlong-3-letter": "E0 81 81",
    "overlong-3-e-acute": "E0 83 A9",
    "overlong-3-highest": "E0 9F BF",
    "overlong-4-letter": "F0 80 81 81",
    "overlong-4-ideograph": "F0 84 B8 AD",
    "overlong-4-highest": "F0 8F BF BD",
    "surrogate-pair": "ED A0 80 ED B0 80",
    "beyond-unicode": "F4 90 80 80",
    "lead-f5": "F5 80 80 80",
    "lead-f7": "F7 BF BF BF",
    "lead-f8": "F8 90 80 80",
    "five-bytes": "F8 88 80 80 80",
    "six-bytes": "FC 84 80 80 80 80",
    "byte-fe": "FE",
    "byte-ff": "FF",
    "extra-continuation": "C3 A9 A9",
}


def broken_trails() -> dict[str, bytes]:
    """For each kind of lead byte, each trail byte missing, too low and too high."""
    broken = {}
    for character in "\xe9\u0905\u4e2d\ud55c\ufb01\U00010348\U00050000\U0010abcd":
        good = character.encode()
        for at in range(1, len(good)):
            name, before, after = f"lead-{good[0]:x}-byte{at + 1}", good[:at], good[at + 1 :]
            broken[f"{name}-missing"] = before
            broken[f"{name}-low"] = before + bytes([good[at] & 0x3F | 0x40]) + after
            broken[f"{name}-high"] = before + bytes([good[at] | 0x40]) + after
    return broken


def literal_characters(suite: Suite) -> None:
    for place, (rule, build) in DATA.items():
        about = "the edges of Char are misplaced, or a character is changed on its way"
        for codec_name, codec in CODECS.items():
            topic = suite.topic(f"char/{place}/{codec_name}", about, f"char {rule}")
            topic = topic.only_full(codec is not UTF8 and place != "text")
            body = place in BODY and codec is UTF8
            topic.accept("all-edges", encoded(build("x" + "".join(map(chr, LEGAL))), codec))
            for code in LEGAL if body else ():
                topic.only_full(code not in TYPICAL).accept(code_name(code), build(f"x{chr(code)}"))
                if code != 0x20:
                    case = topic.only_full().accept(f"{code_name(code)}-run", build(chr(code) * 4))
                    topic.fed(f"{code_name(code)}-run.bytewise", case, 1)
            for label, lead in LEADS.items():
                if not lead and (codec is not UTF8 or place not in BODY):
                    continue
                twin = topic.only_full().accept(f"{label}/twin", encoded(build(f"{lead}yz"), codec))
                for code in sorted({*ILLEGAL, *(range(0x20) if body else ())} - {0x9, 0xA, 0xD}):
                    typical = (
                        (code in TYPICAL or (place == "text" and code in ILLEGAL))
                        and lead == "x"
                        and codec is UTF8
                    )
                    faulty = encoded(build(f"{lead}{chr(code)}z"), codec)
                    name = f"{label}/{code_name(code)}"
                    case = topic.only_full(not typical).reject(name, faulty, twin)
                    if body and code in ILLEGAL:
                        topic.fed(f"{name}.bytewise", case, 1)


def printable_characters(suite: Suite) -> None:
    special = {"text": "<&", "attribute": '<&"', "default": '<&"', "system-literal": '"#'}
    special |= {"entity-value": '<&%"', "unused-entity": '&%"', "external-entity": "<&"}
    for place, (rule, build) in DATA.items():
        topic = suite.topic(f"char/{place}", "an ordinary character is taken for markup", rule)
        allowed = [each for each in string.printable[:-3] if each not in special.get(place, "")]
        for codec_name, codec in CODECS.items():
            topic.only_full(codec is not UTF8).accept(
                f"{codec_name}/ascii", encoded(build("".join(allowed)), codec)
            )
        topic.only_full().accept("utf-8/white-after-wide", build("\xe9\t\n \n\n\t\xe9"))
        topic.accept("utf-8/ascii-after-wide", build("\xe9".join(allowed)))


def malformed_sequences(suite: Suite) -> None:
    sequences = {name: bytes.fromhex(digits) for name, digits in MALFORMED_UTF8.items()}
    places = {place: build for place, (_, build) in DATA.items()}
    places |= {f"{place}-name": NAMES[place] for place in ("child", "attribute", "doctype")}
    places["tokens"] = tokenized
    for place, build in places.items():
        about = "bytes that are not UTF-8 are read as characters"
        topic = suite.topic(f"char/{place}/malformed", about, "encoding-illegal-bytes")
        twin = topic.only_full().accept("twin", build("x\xe9z"))
        thorough = place in (*BODY, "child-name")
        for name, sequence in (sequences | broken_trails() if thorough else sequences).items():
            faulty = build("x\xe9z").source().replace("\xe9", sequence)
            case = topic.only_full(place != "text" or "-byte" in name).reject(name, faulty, twin)
            if place in ("text", "cdata"):
                topic.fed(f"{name}.bytewise", case, 1)


def every_lead_byte(suite: Suite) -> None:
    """Table 3-7 of Unicode limits the second byte by the first, and each later one to 80..BF."""
    about = "the bytes that may follow some lead byte of UTF-8 are wrong"
    topic = suite.topic("char/utf-8", about, "encoding-illegal-bytes").only_full()
    twin = topic.accept("twin", in_root("x\xe9z"))
    for lead in range(0xC0, 0xF8):
        trails = 1 + (lead >= 0xE0) + (lead >= 0xF0)
        # Every lead byte allows one of these as the second.
        usual = [0x8A if lead in (0xED, 0xF4) else 0xAA] * trails
        for at, byte in product(range(trails), TRAIL_EDGES):
            sequence = bytes([lead, *usual[:at], byte, *usual[at + 1 :]])
            character = sequence.decode("utf-8", "ignore")
            if character.encode() == sequence:
                topic.accept(sequence.hex(), in_root(f"x{character}z"))
            else:
                topic.reject(sequence.hex(), twin.source.replace("\xe9", sequence), twin)


def malformed_pairs(suite: Suite) -> None:
    faults = {
        "reversed": "\udc00\ud800",
        "two-high": "\ud800\ud800",
        "two-low": "\udc00\udc00",
        "high-then-private": "\udbff\ue000",
        "high-then-hangul": "\ud800\ud7a3",
    }
    for place in BODY:
        for codec_name in ("utf-16le", "utf-16be"):
            about = "surrogates that are no pair are read as a character"
            topic = suite.topic(f"char/{place}/{codec_name}/pair", about, "encoding-illegal-bytes")
            build, codec = DATA[place][1], CODECS[codec_name]
            twin = topic.accept("twin", encoded(build("x\U00010348"), codec))
            for name, units in faults.items():
                faulty = encoded(build(f"x{units}"), codec)
                case = topic.only_full(place != "text").reject(name, faulty, twin)
                topic.fed(f"{name}.bytewise", case, 1)


def in_entity_value(*references: CharRef) -> Document:
    characters = "".join(chr(min(reference.code, 0x10FFFF)) for reference in references)
    return with_dtd([Entity("e", characters, literal=text_of(references))])


REFERENCE_PLACES: dict[str, Callable[..., Document]] = {
    "text": in_root,
    "attribute": lambda *parts: in_root(Attribute("b", *parts)),
    "default": lambda *parts: with_dtd([Attlist("a", AttDef("b", "CDATA", *parts))]),
    "entity-value": in_entity_value,
    "replacement-text": lambda *parts: with_dtd([Entity("e", *parts)], Ref("e")),
    "replacement-in-attribute": lambda *parts: with_dtd(
        [Entity("e", *parts)], Attribute("b", Ref("e"))
    ),
}
FORMS = {
    "decimal": "{}",
    "upper": "x{:X}",
    "lower": "x{:x}",
    "padded": "x{:08X}",
    "zeros": "{:08}",
}
# Cut to 16, 21, 31, 32 or 64 bits, each of the later ones is the letter A.
OVERFLOWS = [0x110000, 0x110041, 2**21 + 65, 2**31 + 65, 2**32 + 65, 2**64 + 65]
BAD_DIGITS = {
    "empty": "",
    "hex-empty": "x",
    "capital-x": "X41",
    "hex-in-decimal": "6a",
    "upper-hex-in-decimal": "6A",
    "negative": "-65",
    "plus": "+65",
    # What a language's own reader of numbers allows.
    "hex-negative": "x-41",
    "hex-plus": "x+41",
    "hex-space": "x 41",
    "decimal-c-prefix": "0x41",
    **{word.lower(): word for word in ("NaN", "Infinity", "null", "undefined", "xNaN")},
    "low-line": "6_5",
    "point": "65.0",
    "exponent": "1e2",
    "line-feed-after": "65\n",
    "c-prefix": "x0x41",
    "space-before": " 65",
    "space-after": "65 ",
    "other-script": "\u0666\u0665",
    **{f"hex-{ord(each):x}": f"x4{each}" for each in "/:@G`g"},
    **{f"decimal-{ord(each):x}": f"6{each}" for each in "/:"},
}


def references(suite: Suite) -> None:
    digits = [0xABC, 0xDEF, 0x1234, 0x5678, 0x90, 12345, 67890]
    for place, build in REFERENCE_PLACES.items():
        about = "a character reference is misread, cut to too few bits, or not checked"
        topic = suite.topic(f"char/reference/{place}", about, "wfc-legal-character char-ref")
        for name, form in FORMS.items():
            every = [CharRef(code, form) for code in (*LEGAL, *digits)]
            topic.only_full(name not in ("decimal", "upper")).accept(
                f"{name}/all-edges", build(*every)
            )
            topic.only_full().accept(f"{name}/utf-16", encoded(build(*every), UTF16BE))
        for code in LEGAL if place in ("text", "attribute") else ():
            topic.only_full(code not in TYPICAL).accept(code_name(code), build(CharRef(code)))
        twin = topic.accept("twin", build(CharRef(65)))
        for name, form in (("long-decimal", "{:070}"), ("long-hexadecimal", "x{:070X}")):
            topic.only_full(place != "text").accept(name, build(CharRef(0xABC, form)))
        for code in (*ILLEGAL, 1, *OVERFLOWS):
            for name in ("decimal", "upper"):
                typical = place == "text" or (code, name) == (0, "decimal")
                faulty = build(CharRef(code, FORMS[name]))
                topic.only_full(not typical).reject(f"{name}/{code_name(code)}", faulty, twin)
        topic.only_full().reject("surrogate-pair", build(CharRef(0xD83D), CharRef(0xDE00)), twin)
        for name, spelling in BAD_DIGITS.items():
            faulty = build(CharRef(65, spelling))
            topic.under("char-ref").only_full(place != "text").reject(name, faulty, twin)


def public_characters(suite: Suite) -> None:
    def build(public: str) -> Document:
        return with_dtd([Notation("n", ExternalId(None, public))])

    legal = "".join(chr(code) for code in range(0x20, 0x80) if within(code, PUBID_CHAR))
    for codec_name, codec in CODECS.items():
        about = "the characters of a public identifier are not checked, or wrongly"
        topic = suite.topic(f"char/public-id/{codec_name}", about, "pubid-char")
        twin = topic.accept("all", encoded(build(f"p{legal}"), codec))
        topic.accept_verdict("line-ends", encoded(build("p\rq\nr"), codec))
        for code in (0x9, *range(0x20, 0x81), 0xE9, 0x124, 0x141, 0x4100, 0x4E2D, 0x10041):
            if not within(code, PUBID_CHAR):
                faulty = encoded(build(f"p{chr(code)}q"), codec)
                topic.only_full(codec is not UTF8 or chr(code) not in "\t&<[\xe9").reject(
                    code_name(code), faulty, twin
                )


def after_pauses(suite: Suite) -> None:
    about = "the character after white space, or after the start of a delimiter, is not checked"
    places = {place: DATA[place] for place in (*BODY, "entity-value")}
    places["tokens"] = "att-value", tokenized
    places["last-token"] = "att-value", lambda data: tokenized("v" + data[:-1])
    for (place, (rule, build)), (label, pause) in product(places.items(), PAUSES.items()):
        topic = suite.topic(f"char/{place}/after-{label}", about, f"char {rule}").only_full()
        # White space at the start of a PI's data is no part of it.
        lead = "x" + pause if place == "pi" else pause
        twin = topic.accept_verdict("twin", build(f"{lead}yz"))
        for code in (0x0, 0x8, 0xB, 0xC, 0xE, 0x1F, 0xFFFE):
            topic.reject(code_name(code), build(f"{lead}{chr(code)}z"), twin)


def add_cases(suite: Suite) -> None:
    literal_characters(suite)
    printable_characters(suite)
    malformed_sequences(suite)
    every_lead_byte(suite)
    malformed_pairs(suite)
    references(suite)
    public_characters(suite)
    after_pauses(suite)
