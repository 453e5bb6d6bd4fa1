"""Usage: assemble.py FOLDER VERSION SYSTEM=TREE...

Makes an archive, a wheel and an npm tarball in FOLDER from each system's installed tree. Each
carries the programs, so nothing is compiled, downloaded or run to install it. The same trees always
give the same bytes.
"""

import base64
import gzip
import hashlib
import io
import json
import stat
import sys
import tarfile
import zipfile
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
SUMMARY = "An XML conformance suite for parsers in any language, and its reference parser"
COMMANDS = ["xmlassay", "xmlref"]
LARGEST = 10_000_000


class System(NamedTuple):
    wheel: str  # Its platform tags. FreeBSD's would name one release, so it has no wheel.
    node: str  # process.platform and process.arch


def linux(processor: str) -> str:
    """The programs are linked statically, so one wheel serves glibc and musl."""
    kinds = ["manylinux2014", "manylinux_2_17", "musllinux_1_1"]
    return ".".join(f"{kind}_{processor}" for kind in kinds)


SYSTEMS = {
    "linux-x86_64": System(linux("x86_64"), "linux-x64"),
    "linux-arm64": System(linux("aarch64"), "linux-arm64"),
    "macos-x86_64": System("macosx_11_0_x86_64", "darwin-x64"),
    "macos-arm64": System("macosx_11_0_arm64", "darwin-arm64"),
    "windows-x86_64": System("win_amd64", "win32-x64"),
    "freebsd-x86_64": System("", "freebsd-x64"),
}


class File(NamedTuple):
    content: bytes
    mode: int = 0o644


Files = dict[str, File]


def read_tree(tree: Path) -> Files:
    """Without the libraries and headers, which suit only the compiler that made them."""
    paths = [path for top in ("libexec", "share") for path in (tree / top).rglob("*")]
    paths += [path for path in tree.glob("bin/*") if path.stem in COMMANDS]
    files = {}
    for path in sorted(filter(Path.is_file, paths)):
        mode = 0o755 if path.stat().st_mode & stat.S_IXUSR else 0o644
        files[path.relative_to(tree).as_posix()] = File(path.read_bytes(), mode)
    if not files:
        sys.exit(f"nothing is installed in {tree}")
    return files


def moved(files: Files, old: str, new: str) -> Files:
    """The files whose names begin with `old`, with `new` in its place."""
    return {new + name[len(old) :]: file for name, file in files.items() if name.startswith(old)}


def zipped(files: Files) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, file in files.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (stat.S_IFREG | file.mode) << 16
            archive.writestr(entry, file.content, zipfile.ZIP_DEFLATED, 9)
    return out.getvalue()


def tarred(files: Files) -> bytes:
    out = io.BytesIO()
    with tarfile.open(fileobj=out, mode="w") as archive:
        for name, file in files.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(file.content), file.mode
            entry.mtime = 946_684_800  # The year 2000, since tar warns of a time of 0.
            archive.addfile(entry, io.BytesIO(file.content))
    return gzip.compress(out.getvalue(), mtime=0)


def archive(system: str, version: str, tree: Files) -> tuple[str, bytes]:
    name = f"xmlassay-{version}-{system}"
    files = moved(tree, "", f"{name}/")
    if system.startswith("windows"):
        return f"{name}.zip", zipped(files)
    return f"{name}.tar.gz", tarred(files)


def lines(*texts: str) -> File:
    return File("".join(text + "\n" for text in texts).encode())


def record(name: str, file: File) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(file.content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(file.content)}"


def wheel(system: str, version: str, tree: Files) -> tuple[str, bytes]:
    """The programs go straight into the environment's bin, and start without Python.

    On Windows, pipx copies a program away from its data and `pip --user` puts the two apart, so
    there the tree stays whole in a Python package, behind a launcher.
    """
    name, tags = f"xmlassay-{version}", SYSTEMS[system].wheel
    info = f"{name}.dist-info"
    if system.startswith("windows"):
        files = moved(tree, "", "xmlassay/")
        files["xmlassay/__init__.py"] = File((HERE / "wheel/launch.py").read_bytes())
        entries = (f"{command} = xmlassay:{command}" for command in COMMANDS)
        files[f"{info}/entry_points.txt"] = lines("[console_scripts]", *entries)
    else:
        files = moved(tree, "bin/", f"{name}.data/scripts/")
        for top in "libexec/", "share/":
            files |= moved(tree, top, f"{name}.data/data/{top}")
    files[f"{info}/LICENSE"] = tree["share/xmlassay/LICENSE"]
    files[f"{info}/METADATA"] = lines(
        "Metadata-Version: 2.1",
        "Name: xmlassay",
        f"Version: {version}",
        f"Summary: {SUMMARY}",
        "License: MIT",
        "Description-Content-Type: text/markdown",
        "",
        (HERE / "description.md").read_text(),
    )
    files[f"{info}/WHEEL"] = lines(
        "Wheel-Version: 1.0",
        "Generator: xmlassay",
        "Root-Is-Purelib: false",
        *(f"Tag: py3-none-{tag}" for tag in tags.split(".")),
    )
    files[f"{info}/RECORD"] = lines(*map(record, files, files.values()), f"{info}/RECORD,,")
    return f"{name}-py3-none-{tags}.whl", zipped(files)


def npm_tarball(system: str, version: str, tree: Files) -> tuple[str, bytes]:
    """Each has a name of its own, so that a project can have them all as optional dependencies."""
    name = f"xmlassay-{SYSTEMS[system].node}"
    platform, processor = SYSTEMS[system].node.split("-")
    suffix = ".exe" if platform == "win32" else ""
    manifest = {
        "name": name,
        "version": version,
        "description": SUMMARY,
        "license": "MIT",
        "os": [platform],
        "cpu": [processor],
        "bin": {command: f"bin/{command}{suffix}" for command in COMMANDS},
        "preferUnplugged": True,  # Or Yarn would leave the programs inside a zip file.
    }
    files = {
        "package.json": lines(json.dumps(manifest, indent=2)),
        "README.md": File((HERE / "description.md").read_bytes()),
        "LICENSE": tree["share/xmlassay/LICENSE"],
    }
    return f"{name}-{version}.tgz", tarred(moved(files | tree, "", "package/"))


def main(folder: str, version: str, *pairs: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for system, _, place in (pair.partition("=") for pair in pairs):
        tree = read_tree(Path(place))
        for make in [archive, npm_tarball, *([wheel] if SYSTEMS[system].wheel else [])]:
            name, content = make(system, version, tree)
            if len(content) >= LARGEST:
                sys.exit(f"{name} has {len(content):,} bytes, and must stay under {LARGEST:,}")
            Path(folder, name).write_bytes(content)


if __name__ == "__main__":
    main(*sys.argv[1:])
