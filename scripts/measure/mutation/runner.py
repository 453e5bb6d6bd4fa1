"""Runs the suites through `xmlassay`, so that a fault counts only if the runner grades it."""

import json
import math
import os
import resource
import subprocess
from dataclasses import dataclass, replace
from pathlib import Path

from .commands import Failure

MEMORY = 2 << 30
# A mutant that loops is stopped by the processor time that it has used. A busy machine cannot
# then pass a slow run off as a kill, which the runner's own limit, by the clock, would.
SLOWDOWN = 3
CLOCK_SECONDS = 600
HEAPS = "", "glibc.malloc.tcache_count=0", "glibc.malloc.tcache_count=1:glibc.malloc.mxfast=0"
MOST_UNSTEADY = 20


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
    passing: set[str]
    seconds: float

    def keep(self, names: set[str]) -> None:
        self.passing &= names
        self.ids.write_text("".join(f"{name}\n" for name in sorted(self.passing)))


@dataclass
class Runner:
    xmlassay: Path
    adapter: Path
    folder: Path
    tunables: str = ""

    def start(self, options: list[str | Path], libraries: Path | None, limits: list[str]) -> int:
        environment = os.environ | {"GLIBC_TUNABLES": self.tunables}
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

    def passing(self, selection: Selection, libraries: Path | None) -> set[str]:
        results = self.folder / "results.json"
        results.unlink(missing_ok=True)
        self.start([*selection.options, "--json", results], libraries, [])
        if not results.exists():
            raise Failure(f"{self.adapter} cannot parse even before it is changed")
        statuses = json.loads(results.read_text("utf-8"))["cases"]
        return {name for name, status in statuses.items() if status == "pass"}

    def baseline(self, selection: Selection, libraries: Path | None = None) -> Baseline:
        before = child_seconds()
        passing = self.passing(selection, libraries)
        ids = self.folder / f"{selection.name}.passing"
        baseline = Baseline(selection, ids, passing, child_seconds() - before)
        baseline.keep(passing)
        return baseline

    def steady(self, baseline: Baseline, libraries: Path) -> None:
        """Drops the cases that pass or fail by where the heap puts a block, as some do in libxml2.
        They would kill mutants by chance."""
        for tunables in HEAPS:
            passing = replace(self, tunables=tunables).passing(baseline.selection, libraries)
            if len(baseline.passing - passing) > MOST_UNSTEADY:
                raise Failure(f"{baseline.selection.name} fails a parser that has not changed")
            baseline.keep(passing)

    def notices(self, baseline: Baseline, libraries: Path | None = None, *arguments: str) -> bool:
        """Whether a case that passed now fails. `arguments` go to the adapter."""
        seconds = math.ceil(SLOWDOWN * baseline.seconds) + 1
        limits = ["prlimit", f"--cpu={seconds}", f"--as={MEMORY}", "--core=0"]
        options = [*baseline.selection.options, "--must-pass", baseline.ids, "--fail-fast"]
        return self.start([*options, "--", *arguments], libraries, limits) == 1
