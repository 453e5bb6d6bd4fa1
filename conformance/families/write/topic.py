"""The two kinds of case: a round trip, and a document built from values."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Optional

from ... import levels
from ...case import ACCEPT, Case, Frames, Result, Source
from ...model import CharRef, Document, Part, Ref
from ...suite import Suite, evident_needs, expectation

Event = tuple[Optional[str], ...]

XMLNS = "http://www.w3.org/2000/xmlns/"
# How the reference reads what was written.
READER = frozenset({"public-ids-normalized", "internal-parameter", "!external-parameter"})
BUILDABLE = re.compile(
    r"(start|attribute|text|comment|pi|doctype|end|(start|end)-cdata|end-doctype)\b(?!-)"
)
ENTITIES = {"<": "lt", ">": "gt", "&": "amp", '"': "quot"}


def spelled(value: str, also: str = "") -> list[Part]:
    """The value, with a reference for each character that text or an attribute would change."""
    pieces = re.split(f'([<>&"\t\n\r\x85\u2028{also}])', value)
    return [
        piece if at % 2 == 0 else Ref(ENTITIES[piece]) if piece in ENTITIES else CharRef(ord(piece))
        for at, piece in enumerate(pieces)
    ]


def trace_of(document: Document) -> str:
    _, (result, *_) = expectation(document, READER | evident_needs(document))
    assert result.trace
    return result.trace


def lines(events: Iterable[Event]) -> str:
    return "".join(
        " ".join([str(keyword), *map(json.dumps, fields)]) + "\n" for keyword, *fields in events
    )


def in_a(*events: Event) -> list[Event]:
    return [("start", "a"), *events, ("end", "a")]


def cdata(text: str) -> list[Event]:
    return [("start-cdata",), ("text", text), ("end-cdata",)]


@dataclass(frozen=True)
class Writing:
    """Cases about one kind of thing to write. `about` names it, for the title of a finding."""

    suite: Suite
    prefix: str
    about: str

    def add(
        self,
        kind: str,
        name: str,
        source: Source,
        trace: str | None,
        needs: Iterable[str],
        frames: Frames,
    ) -> None:
        """With no trace, the case has a value that cannot be written."""
        results = (Result(ACCEPT, trace=trace),)
        case = Case(f"write/{kind}/{self.prefix}/{name}", self.about, (), source, results)
        case.needs, case.frames, case.tier = levels.implied(frozenset(needs)), frames, "all"
        if case.input not in self.suite.cases:
            self.suite.add(case)

    def trip(
        self,
        name: str,
        document: Document,
        encoding: str = "default",
        writable: bool = True,
        source: Source | None = None,
    ) -> None:
        """`source` is another spelling of the document."""
        trace = trace_of(document) if writable else None
        self.add(
            "trip",
            name,
            source or document.source(),
            trace,
            evident_needs(document),
            (("write", encoding),),
        )

    def build(
        self,
        name: str,
        events: str,
        writable: bool = True,
        needs: Iterable[str] = (),
        declared: bool = True,
    ) -> None:
        frames = ("write", "default"), ("build", "events" if declared else "namespaces")
        self.add(
            "build", name, Source(events.encode()), events if writable else None, needs, frames
        )

    def both(self, name: str, document: Document) -> None:
        """A round trip and, if events can say all of it, the same built from values."""
        self.trip(name, document)
        trace = trace_of(document).replace(
            "start-cdata\nend-cdata", 'start-cdata\ntext ""\nend-cdata'
        )
        events = trace.splitlines(keepends=True)
        if not all(map(BUILDABLE.match, events)):
            return
        needs = evident_needs(document) & {"fifth-edition-names"}
        self.build(name, trace, needs=needs)
        undeclared = "".join(line for line in events if not line.endswith(f' "{XMLNS}"\n'))
        if undeclared != trace:
            self.build(f"{name}.undeclared", undeclared, needs=needs, declared=False)
