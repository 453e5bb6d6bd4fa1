"""Small cases again, under another setting of the parser or in another dress.

A crossing keeps its original's id, and so its family, and adds a suffix.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Optional
from functools import partial

from .. import levels
from ..case import ACCEPT, UNREAD, Case, Result, Source
from ..model import UTF16BE, Doctype, Document, Element, Part, XmlDecl
from ..model.meaning import results
from ..model.renaming import renamed
from ..model.tokens import text_of
from ..suite import Suite, choices_made, expectation

SMALL = 400
MARK = "\ufeff".encode()
OUTSIDE_DTD = tuple(f"grammar/{place}/" for place in "start prolog root content epilog".split())
AT_START = ("document/", "xml-decl/")

# Gives None for a case that it does not suit.
Crossing = Callable[[Case], Optional[Case]]


def files(case: Case) -> list[bytes]:
    return [case.source.document, *(data for _, data in case.source.entities)]


def is_unmarked_text(case: Case) -> bool:
    return "bytes" not in case.needs and not any(data.startswith(MARK) for data in files(case))


def with_document(case: Case, data: bytes) -> Case:
    return replace(case, source=case.source.with_file(None, data), model=None)


def bytewise(case: Case) -> Case | None:
    return replace(case, chunks=(1,))


def transcoded(case: Case) -> Case | None:
    if not is_unmarked_text(case) or any(b"encoding" in data for data in files(case)):
        return None

    def encode(data: bytes) -> bytes:
        return data and UTF16BE.encode(data.decode())

    entities = tuple((path, encode(data)) for path, data in case.source.entities)
    source = Source(encode(case.source.document), entities)
    return replace(case, source=source, needs=case.needs | UTF16BE.needs, model=None)


def namespaces_off(case: Case) -> Case | None:
    about_namespaces = any(b":" in data or b"xmlns" in data for data in files(case))
    if about_namespaces or case.needs & {"namespaces", "!namespaces"}:
        return None
    return replace(case, needs=case.needs | {"!namespaces"})


def unread(case: Case) -> Case | None:
    """For a case that has a result of its own for a parser that reads no external entity."""
    conditions = {choice for result in case.results for choice in result.when}
    if not UNREAD & conditions or any(choice[1:] in case.needs for choice in UNREAD):
        return None
    return replace(case, needs=case.needs | UNREAD)


def marked(case: Case) -> Case | None:
    return with_document(case, MARK + case.source.document) if is_unmarked_text(case) else None


def respaced(white: bytes, case: Case) -> Case | None:
    """The grammar has one class of white space but in a public identifier, so the verdict stays."""
    text = case.source.document
    if "bytes" in case.needs or b"PUBLIC" in text or len(case.results) > 1:
        return None
    crossed = with_document(case, text.replace(b" ", white))
    return crossed if case.rejects else replace(crossed, results=(Result(ACCEPT),))


def preceded(first: Part, case: Case) -> Case | None:
    """A check that is made at the start of a document may be skipped once the prolog has begun."""
    text = case.source.document
    if not is_unmarked_text(case) or "doctype" in case.needs or b"<?" in text or b"<!D" in text:
        return None
    (alone,) = results(Document(first, Element("a")), choices_made([]))
    lines = (alone.trace or "").partition("start ")[0]
    return replace(
        with_document(case, text_of([first, "\n"]).encode() + text),
        results=tuple(
            each._replace(trace=each.trace and lines + each.trace) for each in case.results
        ),
        needs=case.needs | levels.to_accept(Document(first, Element("a"))),
    )


def with_names(names: Mapping[str, str], attributes: Mapping[str, str], case: Case) -> Case | None:
    # A family may have put the model into another encoding since the case was made from it.
    if "bytes" in case.needs or not case.model or case.model.source() != case.source:
        return None
    if not (model := renamed(case.model, names, attributes)):
        return None
    expected = case.results if case.rejects else expectation(model, case.needs)[1]
    return replace(case, source=model.source(), results=expected, model=model)


# The families call their elements, attributes, entities and prefixes by these letters.
MEMBERS = dict(
    zip("abcdefpq", "length __proto__ hasOwnProperty then constructor get valueOf toString".split())
)
DOTTED = {letter: f"_{letter}.\xe9-1" for letter in MEMBERS}

SETTINGS: dict[str, Crossing] = {
    "bytewise": bytewise,
    "transcoded": transcoded,
    "namespaces-off": namespaces_off,
    "unread": unread,
}
SPACINGS: dict[str, Crossing] = {
    f"with-{name}": partial(respaced, white)
    for name, white in {"tabs": b"\t", "lf": b"\n", "cr": b"\r"}.items()
}
DRESSES: dict[str, Crossing] = {
    "after-xml-decl": partial(preceded, XmlDecl()),
    "after-doctype": partial(preceded, Doctype("a")),
    "members": partial(with_names, MEMBERS, {}),
    "dotted": partial(with_names, DOTTED, {}),
    "xml-lang": partial(with_names, {}, {"b": "xml:lang"}),
}


def cross(suite: Suite, case: Case, suffix: str, crossing: Crossing) -> Case | None:
    crossed = crossing(case)
    if crossed is None or crossed.input == case.input:
        return crossed and case
    twin = case.twin and cross(suite, case.twin, suffix, crossing)
    if case.twin and twin is None:
        return None
    needs = crossed.needs | twin.needs if twin else crossed.needs
    name = f"{case.id}.{suffix}"
    return suite.add(replace(crossed, id=name, basic=False, twin=twin, needs=needs))


def crossings_for(case: Case) -> dict[str, Crossing]:
    """A parser that takes pieces often has a second grammar, which looks ahead for the end of each
    piece of markup outside the DTD. So all damage to that markup comes in pieces too."""
    outside_dtd = case.rejects and case.id.startswith(OUTSIDE_DTD)
    chosen = SETTINGS | DRESSES if case.basic else {"unread": unread}
    if outside_dtd:
        chosen["bytewise"] = bytewise
    if case.rejects and (case.basic or outside_dtd or case.id.startswith(AT_START)):
        chosen |= SPACINGS
    return chosen


def add_cases(suite: Suite) -> None:
    for case in list(suite.cases.values()):
        if case.is_plain and sum(map(len, files(case))) <= SMALL:
            for suffix, crossing in crossings_for(case).items():
                cross(suite, case, suffix, crossing)
    for case in list(suite.cases.values()):
        if case.is_plain and case.id.startswith(AT_START) and not case.needs - levels.DOCTYPE:
            cross(suite, case, "marked", marked)
