"""Usage: pack.py FOLDER VERSION

Makes FOLDER/LANGUAGE.kit for `xmlassay init`. A kit is a sequence of frames: for each file a `file`
or a `program` with its name and then its `content`, and last the `steps` to print. The protocol
files are those of the project's own adapters.

A kit is the same on every system. In the files, `init` puts the user's folder in place of @FOLDER@.
In the steps, @XMLASSAY@ and @PYTHON@ stand for the words that start those programs.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

KITS = Path(__file__).resolve().parent
ROOT = KITS.parents[1]
ADAPTERS = ROOT / "harness" / "adapters"

C_SOURCES = [
    "ref/support/buffer.c",
    "ref/support/uri.c",
    "ref/resolve/files.c",
    "ref/output/escape.c",
    "harness/protocol/frame.c",
    "harness/protocol/request.c",
    "harness/adapters/driver.c",
    "harness/adapters/main.c",
]
C_FOLDERS = [ROOT / "harness", ROOT / "ref" / "include", ROOT / "ref"]


class Kit(NamedTuple):
    files: dict[str, str]  # The first has the marked place.
    build: str
    adapter: str  # The options that name it, which must come last.
    needs: str = ""  # What GitHub's machines lack.


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def c_protocol() -> dict[str, str]:
    """The sources and all that they include, in one folder, so that cc needs no options."""
    paths = [ROOT / name for name in C_SOURCES]
    files = {"protocol/LICENSE": read(ROOT / "LICENSE")}
    for path in paths:  # It grows.
        text = read(path)
        for name in re.findall(r'^#include "(.*?)"', text, re.MULTILINE):
            places = (folder / name for folder in [path.parent, *C_FOLDERS])
            header = next(place for place in places if place.exists()).resolve()
            paths += [header] * (header not in paths)
            text = text.replace(f'#include "{name}"', f'#include "{header.name}"')
        if f"protocol/{path.name}" in files:
            raise ValueError(f"the kit has two files named {path.name}")
        files[f"protocol/{path.name}"] = text
    files["protocol/driver.h"] += "\n#define ASSAY_DRIVER xmlassay_driver\n"
    files["protocol/driver.h"] += "extern const assay_driver xmlassay_driver;\n"
    return files


def kits() -> dict[str, Kit]:
    """On Windows each compiler adds .exe to the program's name, and so does the runner."""
    return {
        "python": Kit(
            {
                "adapter.py": read(KITS / "python/example.py"),
                "protocol.py": read(ADAPTERS / "minidom/protocol.py"),
            },
            "",
            "--adapter @PYTHON@ -- adapter.py",
        ),
        "javascript": Kit(
            {
                "adapter.js": read(KITS / "javascript/adapter.js"),
                "protocol.js": read(ADAPTERS / "node/protocol.js"),
                "package.json": read(KITS / "javascript/package.json"),
            },
            "npm install --ignore-scripts",
            "--adapter node -- adapter.js",
        ),
        "java": Kit(
            {
                "Adapter.java": read(KITS / "java/Adapter.java"),
                "Protocol.java": read(ADAPTERS / "jdk/Protocol.java"),
            },
            "javac -d classes Adapter.java Protocol.java",
            "--adapter java -- -cp classes Adapter",
        ),
        "go": Kit(
            {
                "adapter.go": read(KITS / "go/adapter.go"),
                "protocol.go": read(ADAPTERS / "go/protocol.go"),
            },
            "go build adapter.go protocol.go",
            "--adapter ./adapter",
        ),
        "rust": Kit(
            {
                "src/main.rs": read(KITS / "rust/main.rs"),
                "src/protocol.rs": read(ADAPTERS / "roxmltree/src/protocol.rs"),
                "Cargo.toml": read(KITS / "rust/Cargo.toml"),
            },
            "cargo build --release --target-dir target",
            "--adapter target/release/adapter",
        ),
        "c": Kit(
            {"adapter.c": read(KITS / "c/adapter.c"), **c_protocol()},
            "cc -O2 -o adapter adapter.c protocol/*.c -lexpat",
            "--adapter ./adapter",
            "sudo apt-get update && sudo apt-get install -y libexpat1-dev",
        ),
    }


def indented(width: int, *lines: str) -> str:
    return "".join(" " * width + line + "\n" for line in lines if line)


def workflow(language: str, kit: Kit, version: str) -> str:
    install = f"pipx install ./xmlassay-{version}-py3-none-manylinux*_x86_64.whl"
    if language == "javascript":
        install = f"npm install --global ./xmlassay-linux-x64-{version}.tgz"
    run = f"xmlassay run --profile parser.profile --baseline known.txt {kit.adapter}"
    commands = indented(10, kit.needs, kit.build, run).replace("@PYTHON@", "python3")
    text = read(KITS / "ci.yml").replace("@INSTALL@", install)
    return text.replace("@COMMANDS@\n", commands)


def steps(kit: Kit) -> str:
    options, marked = "--profile parser.profile", next(iter(kit.files))
    return (
        indented(2, kit.build, f"@XMLASSAY@ run {options} {kit.adapter}")
        + f"\nPut your own parser at the mark in {marked}. Then work out its profile,"
        + "\nrecord today's failures, and look for more:\n\n"
        + indented(
            2,
            kit.build,
            f"@XMLASSAY@ probe {kit.adapter} > parser.profile",
            f"@XMLASSAY@ run {options} --baseline known.txt --update-baseline {kit.adapter}",
            f"@XMLASSAY@ fuzz {options} --baseline known.txt --time 10 {kit.adapter}",
        )
        + "\nci.yml has the lines for your CI.\n"
    )


def frames(language: str, kit: Kit, version: str) -> Iterator[tuple[str, str]]:
    profile = "# This is the example parser's profile. `xmlassay probe` works out yours.\n"
    profile += read(KITS / language / "parser.profile")
    files = {**kit.files, "parser.profile": profile, "ci.yml": workflow(language, kit, version)}
    for name, content in files.items():
        yield "program" if content.startswith("#!") else "file", name
        yield "content", content
    yield "steps", steps(kit)


def main(folder: str, version: str) -> None:
    Path(folder).mkdir(parents=True, exist_ok=True)
    for language, kit in kits().items():
        with open(Path(folder, f"{language}.kit"), "wb") as out:
            for name, text in frames(language, kit, version):
                out.write(b"%s %d\n%s\n" % (name.encode(), len(text.encode()), text.encode()))


if __name__ == "__main__":
    main(*sys.argv[1:])
