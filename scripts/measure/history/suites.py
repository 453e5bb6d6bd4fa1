"""Looks in a suite for a case about a bug that fails before its fix and passes after."""

import json
import os
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from conformance.growth import shapes

from ..mutation.commands import Failure
from .confirm import REJECTIONS
from .protocol import ask
from .recorder import as_text
from .records import About, Bug
from .releases import Release
from .workshop import OFFLINE, Workshop, digest_of

# The first few cases mostly settle the matter. A shape that fails takes seconds.
BATCHES, GROWTH_BATCHES = (100, 1000), (1, 3, 9, 27)
SAMPLE_COUNT = 16
WITNESSES = 5
NO_RESULTS: dict[str, Any] = {"cases": {}, "causes": []}
MOST_STALLS = 3
TIMEOUT = 10


class Case(NamedTuple):
    id: str
    size: int
    text: str
    frames: dict[str, str]


@cache
def greeting(release: Release) -> str:
    return ask(release).profile


@dataclass(frozen=True)
class Suite:
    """The cases that these options of `xmlassay run` choose. `key` changes with them."""

    shop: Workshop
    key: str
    source: tuple[str, ...] = ()
    choice: tuple[str, ...] = ()
    whole_dtd: bool = False  # even for a parser that skips the DTD

    def profile(self, release: Release) -> str:
        profile = re.sub(r"(?m)^(name|version) .*\n", "", greeting(release))
        return re.sub(r"(?m)^reads .*\n| dtd(?= |$)", "", profile) if self.whole_dtd else profile

    def run(self, release: Release, *options: str | Path) -> dict[str, Any] | None:
        """The saved results, or None if none of the cases applies."""
        command: list[str | Path] = [*OFFLINE, self.shop.xmlassay, "run", *self.source, *options]
        command += ["--jobs=1", f"--timeout={TIMEOUT}", f"--give-up={MOST_STALLS}", "--json=-"]
        with tempfile.NamedTemporaryFile("w") as profile:
            profile.write(self.profile(release))
            profile.flush()
            command += ["--profile", profile.name, "--adapter", release.command[0], "--"]
            done = subprocess.run([*command, *release.command[1:]], capture_output=True)
        if b"none of the chosen cases applies" in done.stderr:
            return None
        if done.returncode not in (0, 1):
            raise Failure(done.stderr.decode(errors="replace")[-2000:])
        return dict(json.loads(done.stdout))

    def run_cases(self, release: Release, cases: Iterable[Case]) -> dict[str, Any]:
        with tempfile.NamedTemporaryFile("w") as ids:
            ids.writelines(f"{case.id}\n" for case in cases)
            ids.flush()
            return self.run(release, *self.choice, "--must-pass", ids.name) or NO_RESULTS


def our_suite(shop: Workshop, bug: Bug) -> Suite:
    key = digest_of(shop.xmlassay, shop.build / "share" / "xmlassay" / "suite.cases")
    family = {"growth": "growth", "writer": "write"}.get(bug.kind)
    return Suite(shop, key, choice=("--family", family) if family else ())


def w3c_suite(shop: Workshop, bug: Bug, catalog: Path) -> Suite | None:
    """It has nothing large, and nothing to write."""
    if bug.kind in ("growth", "writer"):
        return None
    validate = ("--validate",) if bug.frames.get("mode") == "valid" else ()
    return Suite(shop, digest_of(shop.xmlassay, catalog), ("--suite", str(catalog), *validate))


def record_cases(suite: Suite, profile: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cases")
        command: list[str | Path] = [suite.shop.xmlassay, "run", *suite.source, *suite.choice]
        command += ["--jobs=1", "--timeout=60", "--adapter", sys.executable, "--", "-B", "-m"]
        command += [f"{__package__}.recorder", profile, file]
        environment = os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
        done = subprocess.run(
            command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
        )
        if not file.exists():
            raise Failure(f"cannot list the cases: {done.stderr.decode(errors='replace')}")
        return json.loads(file.read_text())


@lru_cache(maxsize=4)
def cases_for(suite: Suite, profile: str) -> list[Case]:
    """What a parser with this profile is sent, smallest first."""
    key = suite.key, suite.source, suite.choice, profile
    cases: dict[str, Case] = {}
    recorded = suite.shop.remember(key, "recorder", lambda: record_cases(suite, profile))
    for case in map(Case._make, recorded):
        cases.setdefault(case.id, case)
    del cases[next(iter(cases))]  # The runner first tries whether the adapter works at all.
    return sorted(cases.values(), key=lambda case: (case.size, len(case.frames)))


@cache
def growth_cases() -> list[Case]:
    """The runner sends a shape at many sizes, so the criterion sees a sample of it."""
    cases = []
    for shape in shapes():
        document, entities = shape.source(SAMPLE_COUNT)
        text = as_text(document) + "".join(f"\n{name}\n{as_text(data)}" for name, data in entities)
        frames = {"mode": shape.mode} if shape.mode != "strict" else {}
        frames |= {"chunks": str(shape.chunk)} if shape.chunk else {}
        cases.append(Case(f"growth/{shape.name}", shape.reach, text, frames))
    return cases


def admitted(about: About, cases: list[Case]) -> list[Case]:
    matches = cache(re.compile(about.document, re.DOTALL).search)
    return [
        case
        for case in cases
        if case.size >= about.size
        and all(re.search(due, case.frames.get(name, "")) for name, due in about.frames.items())
        and matches(case.text)
    ]


def candidates(suite: Suite, bug: Bug, release: Release) -> list[Case]:
    """The likeliest first. The order decides how long a search takes, and not its result."""
    if bug.kind != "growth":
        return admitted(bug.about, cases_for(suite, suite.profile(release)))
    own = as_text(bug.document(SAMPLE_COUNT))
    cases = admitted(bug.about, growth_cases())
    return sorted(cases, key=lambda case: -SequenceMatcher(None, own, case.text).quick_ratio())


def way_of(observed: str) -> str:
    if observed in ("crash", "timeout", "flood", "protocol"):
        return "crash"
    return "accepts" if observed == "accept" else "rejects" if observed in REJECTIONS else "data"


def failures_about(bug: Bug, way: str, results: dict[str, Any]) -> dict[str, str]:
    """From the id of each case that fails as the bug does, to what the runner says of it."""
    found = {}
    for failure in (failure for cause in results["causes"] for failure in cause["failures"]):
        details = dict(failure["details"])
        actual = way_of(failure["observed"])
        if details.get("actual", "").startswith("the twin "):
            continue  # Only its twin fails, which is a case by itself.
        labels = "case", "about", "rule", "clause", "file", "document", "events", "recipe", "rerun"
        sign = "\n".join(text for label, text in failure["details"] if label not in labels)
        alike = actual in (bug.about.ways or [way]) or bug.kind in ("growth", "writer")
        if alike and re.search(bug.about.failure, sign, re.DOTALL):
            found[failure["id"]] = sign
    return found


def witnesses(suite: Suite, before: Release, flipped: list[Case], results: Any) -> list[Case]:
    """With a list of ids, a refusal that is allowed fails too. An ordinary run tells them apart."""
    cases = flipped[:WITNESSES]
    observed = {f["id"]: f["observed"] for cause in results["causes"] for f in cause["failures"]}
    if sure := [case for case in cases if observed[case.id] not in REJECTIONS]:
        return sure
    statuses = (suite.run(before, *(f"--id={case.id}" for case in cases)) or NO_RESULTS)["cases"]
    return [case for case in cases if statuses.get(case.id) == "fail"]


def search(suite: Suite, bug: Bug, way: str, before: Release, after: Release) -> dict[str, Any]:
    """How many cases the criterion admits, how many fail, and the smallest that catch the bug."""
    waiting = candidates(suite, bug, before)
    first = GROWTH_BATCHES if bug.kind == "growth" else BATCHES
    found: dict[str, Any] = {"admitted": len(waiting), "failed": 0, "cases": []}
    for size in *first, *[len(waiting)] * MOST_STALLS:
        if found["cases"] or not waiting:
            break
        batch = waiting[:size]
        results = suite.run_cases(before, batch)
        waiting = [c for c in batch if results["cases"].get(c.id) == "not-run"] + waiting[size:]
        signs = failures_about(bug, way, results)
        failed = [case for case in batch if case.id in signs]
        found["failed"] += len(failed)
        statuses = suite.run_cases(after, failed)["cases"] if failed else {}
        if flipped := [case for case in failed if statuses.get(case.id) == "pass"]:
            cases = witnesses(suite, before, flipped, results)
            found["cases"] = [[case.id, case.text, case.frames, signs[case.id]] for case in cases]
    return found
