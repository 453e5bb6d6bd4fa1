"""Small cases again, under another setting of the parser.

A crossing keeps its original's id, and so its family, and adds a suffix.
"""

from collections.abc import Callable
from dataclasses import replace

from ..case import UNREAD, Case, Source
from ..model import UTF16BE
from ..suite import Suite

SMALL = 400
OUTSIDE_DTD = tuple(f"grammar/{place}/" for place in "start prolog root content epilog".split())


def files(case: Case) -> list[bytes]:
    return [case.source.document, *(data for _, data in case.source.entities)]


def bytewise(case: Case) -> Case | None:
    return replace(case, chunks=(1,))


def transcoded(case: Case) -> Case | None:
    if "bytes" in case.needs or any(b"encoding" in data for data in files(case)):
        return None

    def encode(data: bytes) -> bytes:
        return data and UTF16BE.encode(data.decode())

    entities = tuple((path, encode(data)) for path, data in case.source.entities)
    source = Source(encode(case.source.document), entities)
    return replace(case, source=source, needs=case.needs | UTF16BE.needs)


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


SETTINGS: dict[str, Callable[[Case], Case | None]] = {
    "bytewise": bytewise,
    "transcoded": transcoded,
    "namespaces-off": namespaces_off,
    "unread": unread,
}


def cross(suite: Suite, case: Case, suffix: str) -> Case | None:
    crossed = SETTINGS[suffix](case)
    twin = crossed and case.twin and cross(suite, case.twin, suffix)
    if crossed is None or (case.twin and twin is None):
        return None
    return suite.add(replace(crossed, id=f"{case.id}.{suffix}", basic=False, twin=twin))


def settings_for(case: Case) -> list[str]:
    """A parser that takes pieces often has a second grammar, which looks ahead for the end of each
    piece of markup outside the DTD. So all damage to that markup comes in pieces too."""
    if case.basic:
        return list(SETTINGS)
    return ["unread", *["bytewise"] * (case.rejects and case.id.startswith(OUTSIDE_DTD))]


def add_cases(suite: Suite) -> None:
    for case in list(suite.cases.values()):
        if case.mode == "strict" and not case.chunks and sum(map(len, files(case))) <= SMALL:
            for suffix in settings_for(case):
                cross(suite, case, suffix)
