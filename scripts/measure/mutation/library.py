"""Builds a peer's shared library once, and again with one file changed."""

import json
import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .commands import PROJECT, build, run
from .peers import Peer


@dataclass
class Unit:
    """One compilation of the peer's own build."""

    flags: list[str]
    object: Path


class Library:
    def __init__(self, peer: Peer, source: Path, folder: Path):
        self.peer, self.source = peer, source
        prefix, built = folder / "prefix", folder / "library"
        build(
            source,
            built,
            "install",
            *peer.options,
            f"-DCMAKE_C_FLAGS=-O1 -w {peer.flags}",
            "-DCMAKE_BUILD_TYPE=None",
            "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
            f"-DCMAKE_INSTALL_PREFIX={prefix}",
            "-DCMAKE_INSTALL_LIBDIR=lib",
        )
        # The adapter is built against these very headers, which may be of another version.
        options = "-DXMLASSAY_TESTS=OFF", f"-DCMAKE_PREFIX_PATH={prefix}"
        build(PROJECT, folder / "adapter", f"assay_adapter_{peer.name}", *options)
        self.adapter = folder / "adapter" / "libexec" / "xmlassay" / peer.name
        self.soname = os.readlink(prefix / "lib" / f"lib{peer.name.removeprefix('lib')}.so")
        self.tcc_runtime = run("tcc", "-print-search-dirs").partition("libtcc1:")[2].split()[0]
        self.units: dict[Path, Unit] = {}
        for entry in json.loads((built / "compile_commands.json").read_text("utf-8")):
            words = shlex.split(entry["command"])
            output = words.index("-o")
            self.units[Path(entry["file"])] = Unit(words[:output], built / words[output + 1])

    def text(self, file: str) -> str:
        return (self.source / file).read_bytes().decode("latin-1")

    def compile(self, file: str, text: str, folder: Path) -> bytes | None:
        """The object code of the unit that holds `file`, or None if `text` does not compile."""
        unit = self.source / self.peer.files[file]
        copies = {unit.name: self.text(self.peer.files[file]), Path(file).name: text}
        for name, content in copies.items():
            (folder / name).write_bytes(content.encode("latin-1"))
        # tcc takes a twentieth of the time of gcc -O0, which would be half of a mutant's cost.
        flags = [flag for flag in self.units[unit].flags if flag.startswith(("-D", "-I"))]
        command = ["tcc", *flags, f"-I{unit.parent}", "-c", unit.name, "-o", "unit.o"]
        failed = subprocess.run(command, cwd=folder, capture_output=True).returncode
        for name in copies:
            (folder / name).unlink()
        return None if failed else (folder / "unit.o").read_bytes()

    def link(self, folder: Path, replaced: dict[str, Path], *flags: str) -> None:
        others = {self.source / file: path for file, path in replaced.items()}
        objects = [others.get(file, unit.object) for file, unit in self.units.items()]
        run(
            "cc",
            "-shared",
            f"-Wl,-soname,{self.soname}",
            *objects,
            *flags,
            "-lm",
            "-o",
            folder / self.soname,
        )

    def link_mutant(self, file: str, folder: Path) -> None:
        self.link(
            folder,
            {self.peer.files[file]: folder / "unit.o"},
            self.tcc_runtime,
            "-Wl,-z,noexecstack",
        )

    def link_with_coverage(self, folder: Path) -> None:
        objects = {file: folder / f"{Path(file).stem}.o" for file in set(self.peer.files.values())}
        for file, output in objects.items():
            unit = self.source / file
            run(*self.units[unit].flags, "-O0", "--coverage", "-c", unit, "-o", output)
        self.link(folder, objects, "--coverage")
