"""The lock of released ids.

Users' baselines name cases, so an id that has been released must resolve for ever. Each file in
ids/ lists the ids that one edition of the suite added, sorted and compressed with xz.
"""

import lzma
from collections.abc import Iterable
from pathlib import Path

from .case import Case

FOLDER = Path(__file__).parent / "ids"
RELEASED = {
    name: int(path.stem)
    for path in FOLDER.glob("*.xz")
    for name in lzma.decompress(path.read_bytes()).decode().split()
}
CURRENT = max(RELEASED.values()) + 1


def edition_of(name: str) -> int:
    return RELEASED.get(name, CURRENT)


def prefer_oldest_id(case: Case) -> None:
    """A case keeps the id under which users know it, whichever family now makes it first."""
    case.id, *case.aliases = sorted([case.id, *case.aliases], key=edition_of)


def lost(cases: Iterable[Case]) -> list[str]:
    """The released ids that name no case."""
    return sorted(RELEASED.keys() - {name for case in cases for name in (case.id, *case.aliases)})


def release(cases: Iterable[Case]) -> None:
    """Locks the ids that the current edition adds."""
    added = {name for case in cases for name in (case.id, *case.aliases)} - RELEASED.keys()
    text = "".join(f"{name}\n" for name in sorted(added))
    (FOLDER / f"{CURRENT}.xz").write_bytes(lzma.compress(text.encode(), preset=9))
