"""Each small case of the tier `core` again, under a setting that must not change its result.

A crossing keeps its original's id, and so its family, and adds a suffix.
"""

from collections.abc import Callable
from dataclasses import replace

from ..case import Case, Source
from ..model import UTF16BE
from ..suite import Suite

SMALL = 400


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


SETTINGS: dict[str, Callable[[Case], Case | None]] = {
    "bytewise": bytewise,
    "transcoded": transcoded,
    "namespaces-off": namespaces_off,
}


def cross(suite: Suite, case: Case, suffix: str) -> Case | None:
    crossed = SETTINGS[suffix](case)
    twin = crossed and case.twin and cross(suite, case.twin, suffix)
    if crossed is None or (case.twin and twin is None):
        return None
    return suite.add(replace(crossed, id=f"{case.id}.{suffix}", core=False, twin=twin))


def add_cases(suite: Suite) -> None:
    for case in list(suite.cases.values()):
        if case.core and case.mode == "strict" and sum(map(len, files(case))) <= SMALL:
            for suffix in SETTINGS:
                cross(suite, case, suffix)
