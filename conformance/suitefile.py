"""Writes suite.cases, the internal file that holds every case for the runner.

It is a sequence of frames, as in docs/adapters.md. Lists in a frame are separated by spaces.

The header
  xmlassay-suite  The format version, 1.
  size            The bytes after this frame, so that a file that was cut short is refused.
  edition         A number that grows by one with each release that adds cases.
  feature         Repeated: a name, its class (docs/profiles.md), and a line that explains it.

Blocks, so that `show` reads only a few cases
  folders         The ids that need this block, for a case or its twin, cut after their last "/".
  sieve           A bitmap in which each of those ids sets the bit numbered by its CRC-32, modulo
                  the count of bits. A reader of one id skips most of its folder's blocks by it.
  length          The size of the block when inflated.
  block           The frames of its cases, compressed with zlib. Those of 200 bytes or more are
                  numbered from 0, and a frame `again` repeats the one whose number it holds.

A case, in this order, with what holds when a frame is left out
  case            The id. Its first segment is the family.
  aliases         Its other ids.
  since           The edition that added it (1).
  about           One line on the bug that it looks for.
  rules           Rule ids, the one most to the point first.
  tier            The smallest tier that has it: core or all (full).
  mode            liberal, valid or html (strict).
  needs           Features without which it does not apply. !name needs a choice to be absent.
  ...             content-type, chunks and any other frame of a request.
  recipe          For growth: how to make the document at any size.
  document        The bytes of document.xml.
  entity-name, entity
                  Repeated: an external entity's path relative to the document, and its bytes.
  twin            For a case with a rejecting result, the id of its accepted twin.

Its results, of which the first whose condition the profile meets applies. Together they cover
every profile that meets the case's needs.
  verdict         Begins a result: accept, not-well-formed, namespace-error or invalid.
  when            Choices that must all hold, with !name for one that must not (always).
  clause          The rule that allows this result (the case's first rule).
  trace           For accept, the trace in normal form with every facet (only the verdict counts).
                  Names have their URIs unless `needs` or `when` has !namespaces.
  keep            Repeated, in liberal mode: text that must be recovered, in this order.
"""

import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, product
from typing import Union

from . import editions
from .case import Case
from .features import CAPACITY, CHOICES, MANDATORY, describe

LEAST_SHARED = 200
BLOCK_SIZE = 200_000
SIEVE_BITS = 2048

Frame = tuple[str, Union[str, bytes, None]]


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


def framed(frames: Iterable[Frame]) -> Iterator[bytes]:
    for name, content in frames:
        if content is not None:
            yield frame(name, content.encode() if isinstance(content, str) else content)


class Block:
    """Cases that are compressed together, so that a reader can pass over the others."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.shared: dict[bytes, int] = {}
        self.folders: set[str] = set()
        self.sieve = 0

    def serve(self, name: str) -> None:
        self.folders.add(name.rpartition("/")[0] + "/")
        self.sieve |= 1 << zlib.crc32(name.encode()) % SIEVE_BITS

    def add(self, case: Case) -> None:
        for written in framed(case_frames(case)):
            if written in self.shared:
                written = frame("again", b"%d" % self.shared[written])
            elif len(written) - written.index(b"\n") - 2 >= LEAST_SHARED:
                self.shared[written] = len(self.shared)
            self.data += written

    def frames(self) -> Iterator[Frame]:
        yield "folders", " ".join(sorted(self.folders))
        yield "sieve", self.sieve.to_bytes(SIEVE_BITS // 8, "little")
        yield "length", str(len(self.data))
        yield "block", zlib.compress(self.data)


def blocks_of(cases: Sequence[Case]) -> list[Block]:
    blocks, homes = [Block()], {}
    for previous, case in zip([None, *cases], cases):
        if len(blocks[-1].data) >= BLOCK_SIZE and previous and previous.source != case.source:
            blocks.append(Block())
        blocks[-1].add(case)
        homes[case.id] = blocks[-1]
    for case in cases:
        for wanted, name in product((case, case.twin or case), (case.id, *case.aliases)):
            homes[wanted.id].serve(name)
    return blocks


def serialize(cases: Sequence[Case]) -> bytes:
    parts = (header_frames(cases), *(block.frames() for block in blocks_of(cases)))
    rest = b"".join(framed(chain(*parts)))
    return frame("xmlassay-suite", b"1") + frame("size", b"%d" % len(rest)) + rest
