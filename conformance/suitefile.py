"""Writes the frames of docs/suite-format.md."""

from collections.abc import Iterator, Sequence

from .case import Case
from .features import CHOICES, MANDATORY, describe

Frame = tuple[str, str | bytes | None]


def header_frames(cases: Sequence[Case]) -> Iterator[Frame]:
    yield "xmlassay-suite", "1"
    needed = {need.removeprefix("!") for case in cases for need in case.needs}
    for feature in sorted({*CHOICES, *MANDATORY, *needed}):
        yield "feature", " ".join((feature, *describe(feature)))


def case_frames(case: Case) -> Iterator[Frame]:
    yield "case", case.id
    yield "about", case.about
    yield "rules", " ".join(case.rules)
    yield "tier", "core" if case.core else None
    yield "mode", None if case.mode == "strict" else case.mode
    yield "needs", " ".join(sorted(case.needs)) or None
    yield "content-type", case.content_type
    yield "chunks", " ".join(map(str, case.chunks)) or None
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


def serialize(cases: Sequence[Case]) -> bytes:
    output = bytearray()
    for frames in (header_frames(cases), *map(case_frames, cases)):
        for name, content in frames:
            if content is not None:
                data = content.encode() if isinstance(content, str) else content
                output += b"%s %d\n%s\n" % (name.encode(), len(data), data)
    return bytes(output)
