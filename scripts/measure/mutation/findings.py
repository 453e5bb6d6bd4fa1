"""Measures grouping: one mutant should be one finding, and two unrelated mutants two."""

import json
import statistics
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from .commands import Failure
from .coverage import ratio
from .experiment import Experiment
from .mutants import Mutant, shuffled
from .runner import MEMORY

# A mutant that crashes on most cases needs a new process for each, which can take very long.
LIMITS = ["timeout", "120", "prlimit", f"--as={MEMORY}", "--core=0"]
OWN_SHARE = 0.9


@dataclass
class Trial:
    mutants: list[Mutant]
    findings: list[set[str]]
    stopped: bool

    @property
    def failures(self) -> set[str]:
        return set().union(*self.findings)


class Grouping:
    def __init__(self, experiment: Experiment):
        self.experiment, self.runner = experiment, experiment.runner
        self.baseline = experiment.folder / "clean.baseline"
        self.baseline.unlink(missing_ok=True)
        clean = experiment.folder / "coverage"
        self.runner.start(["--baseline", self.baseline, "--update-baseline"], clean, [])
        full = experiment.baselines["full"]
        self.unsteady = self.runner.passing(full.selection, clean) - full.passing

    def run(self, *mutants: Mutant) -> Trial | None:
        """None if the library does not compile, cannot parse `<a/>` or outlasts the limit."""
        library, file = self.experiment.library, mutants[0].file
        text = self.experiment.texts[file]
        for mutant in sorted(mutants, reverse=True):
            text = mutant.apply(text)
        with tempfile.TemporaryDirectory(dir=self.experiment.folder) as name:
            folder = Path(name)
            code = library.compile(file, text, folder)
            if code in (None, self.experiment.unchanged[library.peer.files[file]]):
                return None
            library.link_mutant(file, folder)
            results = folder / "results.json"
            options: list[str | Path] = ["--baseline", self.baseline, "--json", results]
            try:
                self.runner.start([*options, "--timeout=3", "--give-up=3"], folder, LIMITS)
            except Failure:
                return None
            if not results.exists():
                return None
            saved = json.loads(results.read_text("utf-8"))
        findings = [
            {failure["id"] for failure in cause["failures"]} - self.unsteady
            for cause in saved["causes"]
            if not cause["known"]
        ]
        return Trial(list(mutants), list(filter(None, findings)), bool(saved["stopped"]))

    def killed(self, seed: int) -> Iterator[Trial]:
        for mutant in shuffled(self.experiment.population(), seed):
            functions = self.experiment.around(mutant, "full")
            reached = not functions or any(each.ran for each in functions)
            if reached and (trial := self.run(mutant)) and trial.findings:
                yield trial

    def are_unrelated(self, first: Trial, second: Trial) -> bool:
        """In other functions of one file, and with neither hiding most of the other's failures."""
        one, other = first.mutants[0], second.mutants[0]
        names = [
            {each.name for each in self.experiment.around(mutant, "full")}
            for mutant in (one, other)
        ]
        fewer = min(len(first.failures), len(second.failures))
        return (
            one.file == other.file
            and not names[0] & names[1]
            and one.line != other.line
            and not (first.stopped or second.stopped)
            and 2 * len(first.failures & second.failures) <= fewer
        )

    def pairs(self, trials: list[Trial]) -> Iterator[bool]:
        """For each pair, whether both mutants have a finding of their own. None is used twice."""
        waiting: list[Trial] = []
        for second in trials:
            first = next((each for each in waiting if self.are_unrelated(each, second)), None)
            if not first:
                waiting.append(second)
                continue
            waiting.remove(first)
            if both := self.run(*first.mutants, *second.mutants):
                yield has_own_finding(both, first, second) and has_own_finding(both, second, first)


def has_own_finding(both: Trial, one: Trial, other: Trial) -> bool:
    mine, theirs = one.failures - other.failures, other.failures - one.failures
    return any(
        finding & mine and len(finding & mine) >= OWN_SHARE * len(finding & (mine | theirs))
        for finding in both.findings
    )


def measure(experiment: Experiment, seed: int, count: int) -> None:
    grouping = Grouping(experiment)
    trials = []
    for trial in islice(grouping.killed(seed), count):
        trials.append(trial)
        mutant = trial.mutants[0]
        sizes = " ".join(str(len(finding)) for finding in trial.findings)
        print(f"{mutant.file}:{mutant.line} {mutant.old} to {mutant.new}: {sizes}", flush=True)
    counts = [len(trial.findings) for trial in trials]
    few = ratio(sum(each <= 3 for each in counts), len(counts))
    print(f"findings of a mutant: median {statistics.median(counts):g}, at most three for {few}")
    apart = list(islice(grouping.pairs(trials), count // 4))
    print(f"pairs with a finding for each: {ratio(sum(apart), len(apart))}")
