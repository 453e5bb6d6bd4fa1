"""Gives each target its time, a few at once, and sorts what fails."""

import shutil
import signal
import sys
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from .builds import Target
from .engines import Run
from .findings import Finding, record

PROGRESS_SECONDS = 10


@dataclass
class Campaign:
    start: Callable[[Target, float], Run]
    work: Path
    findings: dict[Path, Finding] = field(default_factory=dict)
    cpu_seconds: float = 0
    interrupted: bool = False
    engine_failed: bool = False

    def sort(self, target: Target, failed: Path) -> bool:
        """Returns whether the cause is one that this campaign had not met."""
        folder = self.work / "findings" / target.name
        finding = record(target.program, failed.read_bytes(), folder)
        if not finding or finding.path in self.findings:
            return False
        self.findings[finding.path] = finding
        print(finding, flush=True)
        return True

    def recheck(self, target: Target) -> None:
        for path in sorted((self.work / "findings" / target.name).glob("*")):
            self.sort(target, path)

    def conclude(self, run: Run) -> float:
        """Returns the seconds for which to go on. A cause met twice would only be met again."""
        self.cpu_seconds += run.cpu_seconds
        show(run, f"{run.cpu_seconds:.0f} s of CPU")
        failed = sorted(run.collect(), key=lambda path: path.stat().st_size)
        fresh = [self.sort(run.target, path) for path in failed]
        explained = any(found.program.name == run.target.name for found in self.findings.values())
        if (failed or not (run.interrupted or self.interrupted)) and not explained:
            self.engine_failed = True
            print(f"{run.target.name}: a failure did not recur; see {run.log}", file=sys.stderr)
        else:
            shutil.rmtree(run.scratch)
        return run.seconds - run.cpu_seconds if any(fresh) else 0

    def run(self, targets: list[Target], seconds: float, jobs: int) -> None:
        """With fewer targets than jobs, several processes share a target's time and its corpus."""
        copies = max(1, jobs // len(targets))
        waiting = deque((target, seconds / copies) for target in targets * copies)
        running: list[Run] = []

        def interrupt(*_: object) -> None:
            self.interrupted = True

        for number in (signal.SIGINT, signal.SIGTERM):
            signal.signal(number, interrupt)
        shown = time.monotonic()
        while running or waiting and not self.interrupted:
            while waiting and len(running) < jobs and not self.interrupted:
                running.append(self.start(*waiting.popleft()))
            time.sleep(0.2)
            for run in list(running):
                if run.finished():
                    running.remove(run)
                    if (left := self.conclude(run)) > 0:
                        waiting.appendleft((run.target, left))
                elif self.interrupted or run.cpu_seconds >= run.seconds:
                    run.interrupt()
            if time.monotonic() > shown + PROGRESS_SECONDS:
                shown = time.monotonic()
                for run in running:
                    show(run, f"{max(0, run.seconds - run.cpu_seconds):.0f} s of CPU left")


def show(run: Run, state: str) -> None:
    inputs, edges = run.progress()
    name = f"{run.target.name} ({run.target.engine})"
    print(f"{name}: {inputs:,} inputs, {edges:,} edges, {state}", flush=True)
