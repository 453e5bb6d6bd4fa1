"""What a family writes its cases with."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TypeVar

from . import editions, grammar, levels
from .case import ACCEPT, INVALID, NAMESPACE_ERROR, NOT_WELL_FORMED, Case, Frames, Result, Source
from .characters import OLD_NAME_CHAR, OLD_NAME_START, pattern
from .model.dtd import Entity
from .model.files import Document, Stored, XmlDecl
from .model.meaning import STANDALONE_SKIPS, Needed, Undefined, results
from .model.tokens import NAME, descendants, tokens_of
from .rules import RULES

Value = TypeVar("Value")

OLD_NAME = re.compile(f"{pattern(OLD_NAME_START)}{pattern(OLD_NAME_CHAR)}*")
OLD_NMTOKEN = re.compile(f"{pattern(OLD_NAME_CHAR)}+")
READS_ALL = frozenset({"external-general", "external-parameter", "internal-parameter"})


def is_old_name(name: str, rule: str) -> bool:
    """Whether the name, and its local part, would be legal in the Fourth Edition as well."""
    if name.isascii():
        return True
    parts = name.split(":")
    return all((OLD_NMTOKEN if rule == "nmtoken" else OLD_NAME).fullmatch(part) for part in parts)


def evident_needs(document: Document) -> set[str]:
    """The features that the model shows by itself."""
    needs = set(levels.to_accept(document))
    for node in descendants(document):
        if isinstance(node, Stored):
            needs |= node.codec.needs
        if isinstance(node, (Stored, Entity)):
            for text, rule, role in tokens_of(node.content):
                if role == NAME and not is_old_name(text, rule):
                    needs.add("fifth-edition-names")
    first = document.content[0]
    if isinstance(first, XmlDecl) and first.version != "1.0":
        needs.add("xml11" if first.version == "1.1" else "fifth-edition-versions")
    if "xml11" in needs:
        needs.discard("fifth-edition-names")
    return needs


def choices_made(needs: Iterable[str]) -> dict[str, bool]:
    made = {need.lstrip("!"): need[0] != "!" for need in needs}
    # Section 5.1: to validate, a parser has to read every entity.
    skipping = dict.fromkeys(STANDALONE_SKIPS, False) if "validating" in made else {}
    return {"namespaces": True} | skipping | made


def breaks_syntax(faulty: Source, twin: Source) -> bool:
    """Whether the document entity itself has stopped matching the grammar."""
    texts = (source.document.decode(errors="replace") for source in (faulty, twin))
    return [grammar.is_faulty(grammar.DOCUMENT, text) for text in texts] == [True, False]


def expectation(
    document: Document, needs: frozenset[str]
) -> tuple[frozenset[str], tuple[Result, ...]]:
    """The results of a well-formed document, and what a parser needs for them to be certain."""
    try:
        return needs, tuple(results(document, choices_made(needs)))
    except Needed as needed:
        return expectation(document, needs.union(needed.args))
    except Undefined:
        # Some entity has to be read: ask for the fewest that will do.
        everything = [*READS_ALL, *(f"!{choice}" for choice in STANDALONE_SKIPS)]
        for extra in (["internal-parameter"], ["external-parameter"], READS_ALL, everything):
            try:
                wider = needs.union(extra)
                return wider, tuple(results(document, choices_made(wider)))
            except Undefined:
                continue
        raise


class Suite:
    """Holds each input once. The id of a later case with the same input becomes an alias."""

    def __init__(self) -> None:
        self.cases: dict[tuple[object, ...], Case] = {}

    def add(self, case: Case) -> Case:
        kept = self.cases.setdefault(case.input, case)
        if kept.results[0].verdict != case.results[0].verdict:
            raise ValueError(f"{kept.id} and {case.id} have one input and two verdicts")
        kept.rules = tuple(dict.fromkeys(kept.rules + case.rules))
        if case.id != kept.id and case.id not in kept.aliases:
            kept.aliases.append(case.id)
            # At once, because later families make their ids from this one.
            editions.prefer_oldest_id(kept)
        kept.basic |= case.basic
        if kept.basic and kept.twin:
            kept.twin.basic = True
        return kept

    def topic(self, prefix: str, about: str, rules: str, needs: str = "") -> "Topic":
        return Topic(self, prefix, about, tuple(rules.split()), frozenset(needs.split()))


@dataclass(frozen=True)
class Topic:
    """Cases that look for one bug. They are basic unless `only_full` says not."""

    suite: Suite
    prefix: str
    about: str
    rules: tuple[str, ...]
    needs: frozenset[str]
    basic: bool = True
    mode: str = "strict"
    content_type: str | None = None

    def only_full(self, condition: bool = True) -> "Topic":
        return replace(self, basic=self.basic and not condition)

    def needing(self, *needs: str) -> "Topic":
        return replace(self, needs=self.needs.union(needs))

    def under(self, *rules: str) -> "Topic":
        """Puts these rules first."""
        return replace(self, rules=tuple(dict.fromkeys(rules + self.rules)))

    def add(
        self,
        name: str,
        source: Source,
        *expected: Result,
        twin: Case | None = None,
        chunks: tuple[int, ...] = (),
        frames: Frames = (),
        model: Document | None = None,
    ) -> Case:
        needs = levels.implied(self.needs)
        case = Case(f"{self.prefix}/{name}", self.about, self.rules, source, expected, needs)
        case.basic, case.mode, case.content_type = self.basic, self.mode, self.content_type
        case.twin, case.chunks, case.frames, case.model = twin, chunks, frames, model
        return self.suite.add(case)

    def accept(self, name: str, document: Document, source: Source | None = None) -> Case:
        """`source` is another spelling of the document, with the same meaning."""
        needs, expected = expectation(document, self.needs | evident_needs(document))
        model = None if source else document
        return self.needing(*needs).add(name, source or document.source(), *expected, model=model)

    def accept_verdict(self, name: str, document: Document) -> Case:
        """For a document whose trace the specification leaves open."""
        topic = self.needing(*evident_needs(document))
        return topic.add(name, document.source(), Result(ACCEPT))

    def reject(
        self, name: str, faulty: Document | Source, twin: Case, unread: bool = False
    ) -> Case:
        """`faulty` is the twin with one fault, against the topic's first rule. With `unread`, it is
        a fault also for a parser that leaves entities unread, as bad syntax in the document is."""
        source = faulty.source() if isinstance(faulty, Document) else faulty
        needs, verdict = set(twin.needs), NOT_WELL_FORMED
        if twin.results[0].when and not (unread or breaks_syntax(source, twin.source)):
            needs.update(twin.results[0].when)
        if RULES[self.rules[0]].kind == "NAMESPACE":
            needs, verdict = needs | {"namespaces"}, NAMESPACE_ERROR
        elif self.mode == "valid":
            verdict = INVALID
        if not is_text(source):
            needs.add("bytes")
        if "doctype" in needs and "dtd" not in needs:
            needs |= levels.to_reject(source, twin.source, self.rules[0])
        model = faulty if isinstance(faulty, Document) else None
        return self.needing(*needs).add(name, source, Result(verdict), twin=twin, model=model)

    def pair(self, name: str, build: Callable[[Value], Document], good: Value, bad: Value) -> None:
        self.reject(name, build(bad), self.accept(f"{name}.twin", build(good)))

    def damage(self, name: str, document: Document, old: str, faults: dict[str, str]) -> None:
        """Accepts the document, and rejects it with each fault in the place of the text `old`."""
        twin = self.accept(f"{name}/twin", document)
        for label, new in faults.items():
            self.reject(f"{name}/{label}", document.source().replace(old, new), twin)

    def again(
        self, name: str, case: Case, chunks: tuple[int, ...] = (), frames: Frames = ()
    ) -> Case:
        """The case, and its twin, put to the parser in a way that takes an adapter."""
        twin = case.twin and self.again(f"{name}.twin", case.twin, chunks, frames)
        topic = replace(self, basic=False, mode=case.mode, content_type=case.content_type)
        topic = topic.under(*case.rules).needing(*case.needs)
        return topic.add(name, case.source, *case.results, twin=twin, chunks=chunks, frames=frames)

    def fed(self, name: str, case: Case, *chunks: int) -> Case:
        return self.again(name, case, chunks)


def is_text(source: Source) -> bool:
    """Whether a parser that takes strings can be given these bytes as they are."""
    files = (source.document, *(data for _, data in source.entities))
    return all(data.decode("utf-8", "ignore").encode() == data for data in files)
