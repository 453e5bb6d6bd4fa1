"""A case, as conformance/suitefile.py describes it."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple, Union

if TYPE_CHECKING:
    from .model import Document

ACCEPT = "accept"
NOT_WELL_FORMED = "not-well-formed"
NAMESPACE_ERROR = "namespace-error"
INVALID = "invalid"

UNREAD = frozenset({"!external-general", "!external-parameter"})
SWITCHED_OFF = UNREAD | {"!namespaces"}


Frames = tuple[tuple[str, Union[str, bytes]], ...]


class Source(NamedTuple):
    """The bytes of a document, and the path and bytes of each external entity."""

    document: bytes
    entities: tuple[tuple[str, bytes], ...] = ()

    def replace(self, old: str | bytes, new: str | bytes) -> "Source":
        """Replaces bytes, or text as UTF-8, that occur exactly once in all of the files."""
        before, after = (part.encode() if isinstance(part, str) else part for part in (old, new))
        count = self.document.count(before) + sum(data.count(before) for _, data in self.entities)
        if count != 1:
            raise ValueError(f"{old!r} occurs {count} times in {self}")
        entities = tuple((path, data.replace(before, after)) for path, data in self.entities)
        return Source(self.document.replace(before, after), entities)

    def with_file(self, path: str | None, data: bytes) -> "Source":
        """Gives other bytes to one entity, or with no path, to the document."""
        if path is None:
            return Source(data, self.entities)
        return Source(self.document, tuple({**dict(self.entities), path: data}.items()))


class Result(NamedTuple):
    verdict: str
    when: tuple[str, ...] = ()
    clause: str | None = None
    trace: str | None = None
    keep: tuple[str, ...] = ()


@dataclass
class Case:
    id: str
    about: str
    rules: tuple[str, ...]
    source: Source
    results: tuple[Result, ...]
    needs: frozenset[str] = frozenset()
    basic: bool = False  # The plainest of its kind, which other families cross with their own axes.
    mode: str = "strict"
    content_type: str | None = None
    chunks: tuple[int, ...] = ()
    twin: "Case | None" = None
    frames: Frames = ()  # More frames of the request.
    model: "Document | None" = None  # What `source` was written from, with no further change.
    recipe: str | None = None  # In place of a document: how to make one of any size.
    tier: str = "full"  # The smallest tier that has it: core, full or all.
    aliases: list[str] = field(default_factory=list, init=False)

    @property
    def input(self) -> tuple[object, ...]:
        """All that a parser is given: the bytes and the settings."""
        settings = self.mode, self.content_type, self.chunks, self.frames
        return self.source, self.recipe, settings, self.needs & SWITCHED_OFF

    @property
    def is_plain(self) -> bool:
        """Whether it is one whole document, for a strict parse with nothing more asked."""
        return self.mode == "strict" and not (self.chunks or self.frames or self.recipe)

    @property
    def rejects(self) -> bool:
        return any(result.verdict != ACCEPT for result in self.results)
