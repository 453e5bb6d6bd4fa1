"""Reads gcov's counts: where each function lies, whether it ran, and which branches were taken."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path

from .commands import run


@dataclass
class Function:
    file: Path
    name: str
    lines: range
    ran: bool
    # Whether each branch was taken, by line and by position in the line.
    branches: dict[tuple[int, int], bool] = field(default_factory=dict)


def clear(folder: Path) -> None:
    for counts in folder.rglob("*.gcda"):
        counts.unlink()


def read(folder: Path, wanted: Callable[[Path], bool]) -> list[Function]:
    """An inline function that several files compile is counted once, over all of its copies."""
    functions: dict[tuple[Path, str], Function] = {}
    notes = sorted(folder.rglob("*.gcno"))
    for report in run(
        "gcov", "--branch-probabilities", "--json-format", "--stdout", *notes
    ).splitlines():
        for file in json.loads(report)["files"]:
            path = Path(file["file"]).resolve()
            if not wanted(path):
                continue
            for entry in file["functions"]:
                lines = range(entry["start_line"], entry["end_line"] + 1)
                function = Function(path, entry["name"], lines, False)
                functions.setdefault((path, entry["name"]), function).ran |= (
                    entry["execution_count"] > 0
                )
            for line in file["lines"]:
                if owner := functions.get((path, line.get("function_name"))):
                    for position, branch in enumerate(line["branches"]):
                        key = line["line_number"], position
                        owner.branches[key] = owner.branches.get(key, False) or branch["count"] > 0
    return list(functions.values())


def ratio(part: int, whole: int) -> str:
    return f"{part} of {whole} ({100 * part / max(whole, 1):.1f}%)"


def branch_coverage(functions: Iterable[Function]) -> str:
    taken = [flag for function in functions for flag in function.branches.values()]
    return ratio(sum(taken), len(taken))
