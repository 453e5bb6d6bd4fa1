"""An output encoding that lacks a character, and a declaration that has to match the bytes."""

from collections.abc import Callable

from ...model import (
    PI,
    UTF8,
    UTF8_MARKED,
    UTF16BE,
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
    XmlDecl,
)
from ...model.files import python_codec
from ...suite import Suite
from .topic import Writing

CHARACTERS = {"latin1": "\xe9", "han": "\u4e2d", "astral": "\U0001f600"}
# With the highest character that each has.
OUTPUTS = {"UTF-8": 0x10FFFF, "UTF-16": 0x10FFFF, "ISO-8859-1": 0xFF, "US-ASCII": 0x7F}
ESCAPABLE: dict[str, Callable[[str], Part]] = {
    "text": str,
    "attribute": lambda text: Attribute("b", text),
    "cdata": CData,
}
LITERAL: dict[str, Callable[[str], Part]] = {
    "comment": Comment,
    "pi": lambda text: PI("p", text),
    "name": Element,
}
# A writer may keep the encoding of its input. Each has a character outside ASCII that it can hold.
INPUTS = {
    "utf-8": ("UTF-8", UTF8, "\xe9"),
    "utf-8-marked": ("utf-8", UTF8_MARKED, "\xe9"),
    "utf-16le": ("UTF-16", UTF16LE, "\xe9"),
    "utf-16be": ("UTF-16", UTF16BE, "\xe9"),
    **{
        name.lower(): (name, python_codec(name, "bytes", f"encoding:{name}"), own)
        for name, own in {
            "US-ASCII": "x",
            "ISO-8859-1": "\xe9",
            "windows-1252": "\u20ac",
            "ISO-8859-5": "\u0449",
            "Shift_JIS": "\u8868",
        }.items()
    },
}


def add_cases(suite: Suite) -> None:
    asked = Writing(suite, "output-encoding", "a document in the encoding asked for")
    lacking = Writing(
        suite, "output-encoding", "a comment, PI or name that the encoding cannot hold"
    )
    for encoding, highest in OUTPUTS.items():
        for label, c in CHARACTERS.items():
            for place, make in (ESCAPABLE | LITERAL).items():
                writable = ord(c) <= highest or place in ESCAPABLE
                document = Document(Element("a", make(f"x{c}y")))
                (asked if writable else lacking).trip(
                    f"{encoding}/{place}/{label}", document, encoding, writable
                )
        for declared, codec, own in (INPUTS["utf-8"], INPUTS["iso-8859-1"]):
            document = Document(XmlDecl("1.0", declared), Element("a", own), codec=codec)
            asked.trip(f"{encoding}/from-{declared}", document, encoding)
    kept = Writing(suite, "input-encoding", "a document that came in another encoding")
    for name, (declared, codec, own) in INPUTS.items():
        references = [CharRef(0x3B1), CharRef(0x1F600)]
        contents: dict[str, list[Part]] = {
            "own": [Attribute("b", own), own, Comment(own), CData(own)],
            "text": [*references],
            "attribute": [Attribute("b", *references)],
        }
        # A converter may drop what it takes to be invisible, and may halve a pair of surrogates.
        for label, code in {
            "latin1": 0xE9,
            "zero-width": 0x200B,
            "mark": 0xFEFF,
            "astral": 0x10000,
        }.items():
            contents[f"text-{label}"] = [CharRef(code)]
            contents[f"attribute-{label}"] = [Attribute("b", CharRef(code))]
        for place, parts in contents.items():
            document = Document(XmlDecl("1.0", declared), Element("a", *parts), codec=codec)
            kept.trip(f"{name}/{place}", document)
            if place.endswith("latin1") and not name.startswith("utf"):
                spaced = document.source().replace("encoding=", "encoding = ")
                kept.trip(f"{name}/{place}.spaced", document, source=spaced)
        subset = Doctype("a", Entity("e", own))
        kept.trip(
            f"{name}/entity", Document(XmlDecl("1.0", declared), subset, Element("a"), codec=codec)
        )
