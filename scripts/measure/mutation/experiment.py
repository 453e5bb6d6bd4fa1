"""Draws mutants of a peer, and runs our suite and the W3C's on each."""

import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from . import coverage
from .commands import Failure
from .coverage import Function, branch_coverage, ratio
from .library import Library
from .mutants import Mutant, macros, mutants_of, shuffled
from .runner import Runner, Selection


@dataclass
class Outcome:
    mutant: Mutant
    function: str
    killed_by: set[str]


class Experiment:
    def __init__(self, library: Library, xmlassay: Path, xmlconf: Path, folder: Path):
        self.library, self.folder = library, folder
        self.runner = Runner(xmlassay, library.adapter, folder)
        self.texts = {file: library.text(file) for file in library.peer.files}
        selections = (
            Selection("core", ["--tier", "core"]),
            Selection("full", ["--tier", "full"]),
            Selection("W3C", ["--suite", xmlconf]),
        )
        counting = folder / "coverage"
        counting.mkdir(exist_ok=True)
        library.link_with_coverage(counting)
        paths = {library.source / file for file in self.texts}
        self.baselines, self.functions = {}, {}
        for selection in selections:
            coverage.clear(counting)
            self.baselines[selection.name] = self.runner.baseline(selection, counting)
            self.functions[selection.name] = coverage.read(counting, paths.__contains__)
        self.unchanged = {
            file: self.control(file) for file in sorted({*library.peer.files.values()})
        }

    def control(self, file: str) -> bytes | None:
        """The unchanged file must survive the whole procedure, or every kill would be suspect."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            code = self.library.compile(file, self.texts[file], Path(name))
            self.library.link_mutant(file, Path(name))
            for suite, baseline in self.baselines.items():
                self.runner.steady(baseline, Path(name))
                if self.runner.notices(baseline, Path(name)):
                    raise Failure(f"{suite} kills {file} though nothing in it has changed")
        return code

    def reachable(self, suite: str) -> list[Function]:
        return [
            each for each in self.functions[suite] if not self.library.peer.leaves_out(each.name)
        ]

    def around(self, mutant: Mutant, suite: str) -> list[Function]:
        """A file that is included once for each encoding has several functions at one place."""
        path = self.library.source / mutant.file
        return [
            each
            for each in self.functions[suite]
            if each.file == path and mutant.line in each.lines
        ]

    def population(self) -> Iterator[Mutant]:
        for file, text in self.texts.items():
            path = self.library.source / file
            spans = [each.lines for each in self.reachable("full") if each.file == path]
            spans += [
                lines for name, lines in macros(text) if not self.library.peer.leaves_out(name)
            ]
            yield from mutants_of(file, text, {line for span in spans for line in span})

    def trial(self, mutant: Mutant) -> Outcome | None:
        """None if the change does not compile, or is to text that the preprocessor drops."""
        with tempfile.TemporaryDirectory(dir=self.folder) as name:
            folder = Path(name)
            code = self.library.compile(mutant.file, mutant.apply(self.texts[mutant.file]), folder)
            if code in (None, self.unchanged[self.library.peer.files[mutant.file]]):
                return None
            self.library.link_mutant(mutant.file, folder)
            killed_by: set[str] = set()
            for suite, baseline in self.baselines.items():
                functions = self.around(mutant, suite)
                if suite == "full" and "core" in killed_by:
                    killed_by.add(suite)
                elif not functions or any(each.ran for each in functions):
                    killed_by.update([suite] if self.runner.notices(baseline, folder) else [])
        names = [each.name for each in self.around(mutant, "full")]
        return Outcome(mutant, names[0] if names else "a macro", killed_by)

    def sample(self, seed: int, count: int, jobs: int) -> list[Outcome]:
        """Prints each survivor of our suite as it is found."""
        pending = shuffled(self.population(), seed)
        print(f"{len(pending)} candidate changes, seed {seed}", flush=True)
        outcomes: list[Outcome] = []
        with ThreadPoolExecutor(jobs) as pool:
            while pending and (missing := count - len(outcomes)):
                batch, pending = pending[:missing], pending[missing:]
                for outcome in filter(None, pool.map(self.trial, batch)):
                    outcomes.append(outcome)
                    if "full" not in outcome.killed_by:
                        print(self.diff(outcome, len(outcomes)), flush=True)
        return outcomes

    def diff(self, outcome: Outcome, number: int) -> str:
        mutant, text = outcome.mutant, self.texts[outcome.mutant.file]
        old, new = (each.split("\n")[mutant.line - 1] for each in (text, mutant.apply(text)))
        note = ", killed by the W3C suite" if outcome.killed_by else ""
        return (
            f"--- a/{mutant.file}\n+++ b/{mutant.file}\n"
            f"@@ -{mutant.line} +{mutant.line} @@ {outcome.function}, mutant {number}{note}\n"
            f"-{old}\n+{new}"
        )

    def report(self, outcomes: list[Outcome]) -> None:
        survivors = {}
        print(f"\n{'suite':6}{'cases passed':>14}{'mutants killed':>24}{'branches taken':>26}")
        for suite, baseline in self.baselines.items():
            killed = sum(suite in outcome.killed_by for outcome in outcomes)
            survivors[suite] = len(outcomes) - killed
            branches = branch_coverage(self.reachable(suite))
            kills = ratio(killed, len(outcomes))
            print(f"{suite:6}{len(baseline.passing):14}{kills:>24}{branches:>26}")
        print(f"survivors: ours {survivors['full']}, W3C {survivors['W3C']}, of {len(outcomes)}")
