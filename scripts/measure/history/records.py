r"""The data files: how each parser is installed, and the bugs that its releases fixed.

A bug is a table in open/PARSER.toml or held-out/PARSER.toml, with the fields of the class Bug:

    [[bug]]
    id = "referenced-return"
    before = "4.2.0"
    after = "4.2.1"
    source = "CHANGELOG.md, 4.2.1"
    kind = "data"
    what = "A reference to a carriage return in text becomes a line feed."
    input = "<a>1&#13;2</a>"
    events = ['text "1\r2"']
    about.document = "&#(0*13|x0*[dD]);"
"""

import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..mutation.commands import Failure

KINDS = "verdict", "data", "growth", "writer"
WAYS = "accepts", "rejects", "data", "crash"


@dataclass
class Parser:
    """parsers/NAME/parser.toml. `build` and `run` are shell commands for an adapter. They get
    PREFIX (the installed release), RELEASE, OUT (a folder to build in), HERE, ROOT and BUILD."""

    name: str
    folder: Path
    registry: str  # npm or conda-forge
    package: str
    language: str
    run: str
    build: str = ""
    others: list[str] = field(default_factory=list)  # The key `with`: more packages to install.
    dependencies: bool = True  # False leaves out a conda package's own.
    sources: list[str] = field(default_factory=list)  # The adapter's files in other folders.
    # For one release, another `package`, `with` or `dependencies`.
    releases: dict[str, dict[str, Any]] = field(default_factory=dict)


@dataclass
class About:
    """Which cases are about a bug. It is written from the bug alone, and holds for both suites.

    `document` is a pattern to find in a case's document and entities. It sees 1,024 characters at
    each end of a text of over 4,096, and a growth shape with 16 repeats. Write (?>(...)*) and not
    (...)*+, which Python before 3.11.5 gets wrong around a look-ahead."""

    document: str
    frames: dict[str, str] = field(default_factory=dict)  # Patterns for the case's frames.
    failure: str = ""  # A pattern for the runner's account of the failure.
    ways: list[str] = field(default_factory=list)  # Other ways to fail than that of our input.
    size: int = 0  # The case's least size.

    def __post_init__(self) -> None:
        for pattern in self.document, self.failure, *self.frames.values():
            re.compile(pattern)
        if not set(self.ways) <= set(WAYS):
            raise ValueError(f"the ways to fail are {', '.join(WAYS)}")


@dataclass
class Bug:
    parser: Parser
    held_out: bool
    id: str
    before: str
    after: str
    source: str
    kind: str
    what: str
    about: About
    input: str = ""  # Our own document.
    recipe: list[str] = field(default_factory=list)  # Or the parts of a large one.
    count: int = 0
    values: list[str] = field(default_factory=list)  # Or lines of a trace, for a writer.
    encoding: str = "utf-8"  # A codec of Python.
    entities: dict[str, str] = field(default_factory=dict)
    frames: dict[str, str] = field(default_factory=dict)  # More frames for the request.
    environment: dict[str, str] = field(default_factory=dict)  # Variables for the adapter.
    right: str = "accept"  # A writer rejects by refusing or mending a value.
    # Beginnings of trace lines that must appear in this order, and that must not appear.
    events: list[str] = field(default_factory=list)
    lacks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        if self.kind not in KINDS:
            raise ValueError(f"the kinds are {', '.join(KINDS)}")
        if self.right not in ("accept", "reject", "invalid"):
            raise ValueError("what is right is accept, reject or invalid")

    @property
    def name(self) -> str:
        return f"{self.parser.name}/{self.id}"

    def document(self, count: int | None = None) -> bytes:
        """Every second part of a recipe repeats, with its number in {i} and the next in {j}."""
        if self.values:
            return "".join(f"{line}\n" for line in self.values).encode()
        parts = [self.input]
        for place, part in enumerate(self.recipe):
            times = (self.count if count is None else count) if place % 2 else 1
            if "{i}" in part or "{j}" in part:
                parts += (
                    part.replace("{i}", str(i)).replace("{j}", str(i + 1)) for i in range(times)
                )
            else:
                parts.append(part * times)
        return "".join(parts).encode(self.encoding)


def read_table(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (OSError, ValueError) as error:
        raise Failure(f"{path}: {error}") from error


def read_parser(folder: Path) -> Parser:
    table = read_table(folder / "parser.toml")
    try:
        return Parser(folder.name, folder, others=table.pop("with", []), **table)
    except TypeError as error:
        raise Failure(f"{folder / 'parser.toml'}: {error}") from error


def read_bugs(data: Path, held_out: bool) -> list[Bug]:
    """The open bugs or the held-out ones, in the order of their files."""
    bugs: dict[str, Bug] = {}
    for path in sorted((data / ("held-out" if held_out else "open")).glob("*.toml")):
        parser = read_parser(data / "parsers" / path.stem)
        for table in read_table(path).get("bug", []):
            try:
                bug = Bug(parser, held_out, about=About(**table.pop("about", {})), **table)
            except (TypeError, ValueError, re.error) as error:
                raise Failure(f"{path}: {table.get('id')}: {error}") from error
            if bugs.setdefault(bug.name, bug) is not bug:
                raise Failure(f"{path}: two bugs have the id {bug.id}")
    return list(bugs.values())
