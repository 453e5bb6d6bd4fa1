"""The parsers to mutate, and where their sources come from."""

from dataclasses import dataclass
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path

from .commands import PROJECT, Failure, run


def listed_functions(name: str) -> list[str]:
    """The patterns in one of the lists of functions that no document can reach."""
    lines = (Path(__file__).parent / "unreachable" / f"{name}.txt").read_text("utf-8").splitlines()
    return [word for line in lines for word in line.partition("#")[0].split()]


@dataclass(frozen=True)
class Peer:
    name: str  # of the adapter, and of Debian's source package
    files: dict[str, str]  # each file to mutate, and the file to compile for it
    options: tuple[str, ...]  # for its CMake build
    flags: str = ""

    @cached_property
    def unreachable(self) -> list[str]:
        return listed_functions(self.name)

    def leaves_out(self, function: str) -> bool:
        return any(fnmatchcase(function, pattern) for pattern in self.unreachable)


EXPAT = Peer(
    "expat",
    {
        "lib/xmlparse.c": "lib/xmlparse.c",
        "lib/xmlrole.c": "lib/xmlrole.c",
        "lib/xmltok.c": "lib/xmltok.c",
        "lib/xmltok_impl.c": "lib/xmltok.c",
        "lib/xmltok_ns.c": "lib/xmltok.c",
    },
    tuple(
        f"-DEXPAT_{part}=OFF"
        for part in "BUILD_DOCS BUILD_EXAMPLES BUILD_TESTS BUILD_TOOLS DTD".split()
    ),
    # As in Debian's own build, whose patches compare both with 1. The option EXPAT_DTD would define
    # the first as nothing.
    "-DXML_DTD=1 -DXML_GE=1",
)
LIBXML2 = Peer(
    "libxml2",
    {name: name for name in ("encoding.c", "parser.c", "parserInternals.c")},
    tuple(
        f"-DLIBXML2_WITH_{part}=OFF"
        for part in "C14N DEBUG FTP HTTP LZMA MODULES PROGRAMS PYTHON SCHEMAS SCHEMATRON TESTS"
        " WRITER XINCLUDE XPTR ZLIB".split()
    ),
)
PEERS = {peer.name: peer for peer in (EXPAT, LIBXML2)}


def source_root(peer: Peer, folder: Path) -> Path:
    """expat's repository has the library one folder down."""
    for root in (folder, folder / peer.name):
        if all((root / name).is_file() for name in peer.files):
            return root.resolve()
    raise Failure(f"{folder} does not hold the source of {peer.name}")


def download(peer: Peer, folder: Path) -> Path:
    unpacked = folder / "source"
    if not unpacked.exists():
        run(PROJECT / "scripts/debian-source", folder, peer.name)
        (folder / peer.name).rename(unpacked)
    return unpacked
