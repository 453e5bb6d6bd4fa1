"""Reproduces what an engine found, names its cause, and makes it small."""

import os
import re
import resource
import signal
import subprocess
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

HANG_SECONDS = 20  # of processor time
MINIMISING_SECONDS = 120  # the same
INTERRUPTED = (-signal.SIGINT, 72)  # the second is how libFuzzer exits after Ctrl-C

CLAIM = re.compile(r"^It is not so that (.*?)[.:]?$", re.MULTILINE)
SUMMARY = re.compile(r"^SUMMARY: \w+: (.*?)(?: \(BuildId.*)?$", re.MULTILINE)
FRAME = re.compile(r"^ +#\d+ \w+ in (\w+) \S*/(?:ref|harness|fuzz)/", re.MULTILINE)


@dataclass(frozen=True)
class Finding:
    program: Path
    cause: str
    path: Path
    new: bool

    def __str__(self) -> str:
        age = "new" if self.new else "still open"
        return f"{self.program.name}: {age}: {self.cause}\n    {self.program} {self.path}"


def cause_in(report: str) -> str:
    """The broken claim, or else the kind of fault and the first function of ours in its stack."""
    if claim := CLAIM.search(report):
        return f"not so that {claim[1]}"
    summary = SUMMARY.search(report)
    if not summary:
        return "crash"
    kind = "leak" if "leaked" in summary[1] else summary[1].split()[0]
    frame = FRAME.search(report)
    return f"{kind} in {frame[1]}" if frame else kind if kind == "leak" else summary[1]


def limit_time() -> None:
    resource.setrlimit(resource.RLIMIT_CPU, (HANG_SECONDS, HANG_SECONDS + 1))


def cause_of(program: Path, data: bytes, symbols: bool = True) -> str | None:
    """None if the input passes. Without symbols it is quicker, and names a place by its address."""
    options = f"symbolize={int(symbols)}:print_stacktrace=1"
    environment = os.environ | {f"{tool}SAN_OPTIONS": options for tool in ("A", "UB", "M")}
    with tempfile.NamedTemporaryFile() as file:
        file.write(data)
        file.flush()
        result = subprocess.run(
            [program, file.name], env=environment, capture_output=True, preexec_fn=limit_time
        )
    if result.returncode == -signal.SIGXCPU:
        return "hang"
    if result.returncode in INTERRUPTED:
        return None
    return cause_in(result.stderr.decode(errors="replace")) if result.returncode else None


def children_seconds() -> float:
    used = os.times()
    return used.children_user + used.children_system


def minimise(data: bytes, fails: Callable[[bytes], bool]) -> bytes:
    """Cuts out ever smaller pieces for as long as the input still fails, and time is left."""
    size, limit = len(data) // 2, children_seconds() + MINIMISING_SECONDS
    while size:
        at, before = len(data) - size, len(data)
        while at >= 0 and children_seconds() < limit:
            end = at + size
            shorter = data[:at] + data[end:]
            if fails(shorter):
                data, at = shorter, at - size
            else:
                at -= max(1, size // 2)
        size = 1 if size == 1 and len(data) < before else size // 2
    return data


def record(program: Path, data: bytes, folder: Path) -> Finding | None:
    """Keeps one input in `folder` for each cause. None if the input passes."""
    cause = cause_of(program, data)
    if cause is None:
        return None
    path = folder / re.sub(r"\W+", "-", cause.removeprefix("not so that "))[:120].strip("-")
    new = not path.exists() or cause_of(program, path.read_bytes()) != cause
    if new:
        if not cause.startswith(("hang", "timeout")):
            quick = cause_of(program, data, symbols=False)
            data = minimise(data, lambda part: cause_of(program, part, symbols=False) == quick)
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return Finding(program, cause, path, new)
