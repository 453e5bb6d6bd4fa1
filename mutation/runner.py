"""Runs the suites through `xmlassay`, so that a fault counts only if the runner grades it."""

import json
import math
import os
import resource
import subprocess
from dataclasses import dataclass
from pathlib import Path

from .commands import Failure

MEMORY = 2 << 30
# A mutant that loops is stopped by the processor time that it has used. A busy machine cannot
# then pass a slow run off as a kill, which the runner's own limit, by the clock, would.
SLOWDOWN = 3
CLOCK_SECONDS = 600


def child_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass
class Selection:
    """Cases to run, as options of `xmlassay run`."""

    name: str
    options: list[str | Path]


@dataclass
class Baseline:
    """The cases of a selection that the unchanged parser passes."""

    selection: Selection
    ids: Path
    count: int
    seconds: float


@dataclass
class Runner:
    xmlassay: Path
    adapter: Path
    folder: Path

    def start(self, options: list[str | Path], libraries: Path | None, limits: list[str]) -> int:
        environment = dict(os.environ)
        if libraries:
            environment["LD_LIBRARY_PATH"] = str(libraries)
        command: list[str | Path] = [
            *limits,
            self.xmlassay,
            "run",
            "--adapter",
            self.adapter,
            "--jobs",
            "1",
        ]
        command += ["--timeout", str(CLOCK_SECONDS), *options]
        done = subprocess.run(
            command, env=environment, capture_output=True, text=True, errors="replace"
        )
        if "cannot parse" in done.stderr:
            return 1
        if done.returncode not in (0, 1):
            raise Failure(f"xmlassay ended with status {done.returncode}: {done.stderr}")
        return done.returncode

    def baseline(self, selection: Selection, libraries: Path | None = None) -> Baseline:
        results, ids = self.folder / "results.json", self.folder / f"{selection.name}.passing"
        results.unlink(missing_ok=True)
        before = child_seconds()
        self.start([*selection.options, "--json", results], libraries, [])
        seconds = child_seconds() - before
        if not results.exists():
            raise Failure(f"{self.adapter} cannot parse even before it is changed")
        statuses = json.loads(results.read_text("utf-8"))["cases"]
        passing = [name for name, status in statuses.items() if status == "pass"]
        ids.write_text("".join(f"{name}\n" for name in passing))
        return Baseline(selection, ids, len(passing), seconds)

    def notices(self, baseline: Baseline, libraries: Path | None = None, *arguments: str) -> bool:
        """Whether a case that passed now fails. `arguments` go to the adapter."""
        seconds = math.ceil(SLOWDOWN * baseline.seconds) + 1
        limits = ["prlimit", f"--cpu={seconds}", f"--as={MEMORY}", "--core=0"]
        options = [*baseline.selection.options, "--must-pass", baseline.ids, "--fail-fast"]
        return self.start([*options, "--", *arguments], libraries, limits) == 1
