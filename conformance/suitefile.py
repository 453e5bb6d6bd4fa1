"""Writes the frames of docs/suite-format.md."""

from collections.abc import Iterator, Sequence

from . import editions
from .case import Case
from .features import CAPACITY, CHOICES, MANDATORY, describe

LEAST_SHARED = 200

Frame = tuple[str, str | bytes | None]


def header_frames(cases: Sequence[Case]) -> Iterator[Frame]:
    yield "edition", str(editions.CURRENT)
    needed = {need.removeprefix("!") for case in cases for need in case.needs}
    for feature in sorted({*CHOICES, *MANDATORY, *CAPACITY, *needed}):
        yield "feature", " ".join((feature, *describe(feature)))


def case_frames(case: Case) -> Iterator[Frame]:
    yield "case", case.id
    yield "aliases", " ".join(case.aliases) or None
    since = editions.edition_of(case.id)
    yield "since", str(since) if since > 1 else None
    yield "about", case.about
    yield "rules", " ".join(case.rules)
    yield "tier", None if case.tier == "full" else case.tier
    yield "mode", None if case.mode == "strict" else case.mode
    yield "needs", " ".join(sorted(case.needs)) or None
    yield "content-type", case.content_type
    yield "chunks", " ".join(map(str, case.chunks)) or None
    yield from case.frames
    yield "recipe", case.recipe
    yield "document", case.source.document
    for path, data in case.source.entities:
        yield "entity-name", path
        yield "entity", data
    yield "twin", case.twin.id if case.twin else None
    for result in case.results:
        yield "verdict", result.verdict
        yield "when", " ".join(result.when) or None
        yield "clause", result.clause
        yield "trace", result.trace
        for text in result.keep:
            yield "keep", text


def frame(name: str, data: bytes) -> bytes:
    return b"%s %d\n%s\n" % (name.encode(), len(data), data)


def serialize(cases: Sequence[Case]) -> bytes:
    rest = bytearray()
    shared: dict[bytes, int] = {}
    for frames in (header_frames(cases), *map(case_frames, cases)):
        for name, content in frames:
            if content is None:
                continue
            data = content.encode() if isinstance(content, str) else content
            written = frame(name, data)
            if written in shared:
                written = frame("again", b"%d" % shared[written])
            elif len(data) >= LEAST_SHARED:
                shared[written] = len(shared)
            rest += written
    return frame("xmlassay-suite", b"1") + frame("size", b"%d" % len(rest)) + rest
