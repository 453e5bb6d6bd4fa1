"""Plants faults in expat and saxes, and counts those that `xmlassay fuzz` finds and `full` misses.

Each parser runs through its ordinary adapter, against a baseline of its faultless self.
"""

import argparse
import json
import re
import resource
import shutil
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from ..history.workshop import OFFLINE
from ..mutation import peers
from ..mutation.commands import PROJECT, Failure, build, run
from .faults import EXPAT, SAXES, Fault

WANTED = 20


def planted(source: str, faults: Sequence[Fault], head: str) -> str:
    """`head` matches the start of a function's definition, with {} for its name."""
    for number, fault in enumerate(faults, 1):
        function = re.search(head.format(fault.function), source, re.MULTILINE)
        place = source.find(fault.before, function.end()) if function else -1
        if place < 0:
            raise Failure(f"this version has no place for the fault: {fault.about}")
        code = fault.code.replace("PLANTED", f"planted == {number}")
        source = f"{source[:place]}{code}\n{source[place:]}"
    return source


def plant_in_expat(built: Path, work: Path) -> list[str]:
    """Returns the settings and the command of the adapter."""
    source = work / "planted"
    original = peers.source_root(peers.EXPAT, peers.download(peers.EXPAT, work))
    shutil.copytree(original, source, dirs_exist_ok=True)
    switch = """#include <stdlib.h>
        static int planted;
        __attribute__((constructor)) static void plant(void) { planted = atoi(getenv("FAULT")); }
        """
    text = planted((original / "lib/xmlparse.c").read_text(), EXPAT, r"^{}\([^;{{]*{{")
    start = text.index("#include <stddef.h>")
    (source / "lib/xmlparse.c").write_text(text[:start] + switch + text[start:])
    flags = f"-DCMAKE_C_FLAGS=-O2 -w {peers.EXPAT.flags}"
    build(source, work / "library", "expat", *peers.EXPAT.options, flags, "-DCMAKE_BUILD_TYPE=None")
    return [f"LD_LIBRARY_PATH={work / 'library'}", str(built / "libexec/xmlassay/expat")]


def plant_in_saxes(built: Path, work: Path) -> list[str]:
    modules = work / "node_modules"
    shutil.copytree(built / "harness/adapters/node/node_modules", modules, dirs_exist_ok=True)
    script = modules / "saxes/saxes.js"
    text = planted(script.read_text(), SAXES, r"^    {}\(.*{{$")
    script.write_text(f"{text}\nconst planted = Number(process.env.FAULT);\n")
    return [f"NODE_PATH={modules}", "node", str(PROJECT / "harness/adapters/node/saxes/adapter.js")]


class Subject:
    def __init__(self, built: Path, work: Path, adapter: list[str]):
        self.xmlassay, self.work, self.adapter = built / "bin/xmlassay", work, adapter
        self.baseline = work / "baseline"
        self.baseline.unlink(missing_ok=True)
        self.fails(0, "run", "--tier=full", "--update-baseline")

    def fails(self, fault: int, *options: str) -> bool:
        parser = "--adapter", "env", "--", f"FAULT={fault}", *self.adapter
        shared = "-j1", "--timeout=20", f"--baseline={self.baseline}"
        command = *OFFLINE, str(self.xmlassay), *options, *shared, *parser
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        if done.returncode not in (0, 1):
            raise Failure(done.stderr)
        return done.returncode == 1

    def fuzz(self, fault: int, seconds: int, seed: int) -> str | None:
        """The document of the first finding, if that is one which only the fault causes."""
        out, report = self.work / f"out-{fault}", self.work / "report.json"
        shutil.rmtree(out, ignore_errors=True)
        limits = f"--time={seconds}", f"--seed={seed}", "--fail-fast"
        self.fails(fault, "fuzz", *limits, f"--out={out}", f"--json={report}")
        causes = json.loads(report.read_text())["causes"]
        if not causes or self.fails(0, "run", f"--suite={out / 'findings.cases'}"):
            return None
        return str(dict(causes[0]["failures"][0]["details"])["document"])


def processor_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def measure(
    subject: Subject, faults: Sequence[Fault], most: int, seconds: int, seed: int
) -> list[bool]:
    results: list[bool] = []
    for number, fault in enumerate(faults, 1):
        if len(results) == most:
            break
        if subject.fails(number, "run", "--tier=full", "--fail-fast"):
            print(f"  in full  {fault.about}", flush=True)
            continue
        start = processor_seconds()
        document = subject.fuzz(number, seconds, seed)
        results.append(document is not None)
        spent = processor_seconds() - start
        print(f"  {'found ' if document else 'MISSED'}   {fault.about} ({spent:.1f} s)", flush=True)
        if document:
            print(f"           {document.splitlines()[0][:150]}", flush=True)
    return results


def main() -> None:
    options = argparse.ArgumentParser(prog="scripts/plant", description=__doc__)
    options.add_argument("--build", type=Path, required=True, help="a build of the project")
    options.add_argument("--time", type=int, default=60, help="seconds for each fault")
    options.add_argument("--seed", type=int, default=1)
    given = options.parse_args()
    built = given.build.resolve()
    run("cmake", "--build", built, "--target", "xmlassay", "suite", "assay_adapter_saxes")
    results: list[bool] = []
    for name, plant, faults in ("saxes", plant_in_saxes, SAXES), ("expat", plant_in_expat, EXPAT):
        print(name, flush=True)
        (work := built / "planted" / name).mkdir(parents=True, exist_ok=True)
        most = WANTED - len(results) if results else WANTED // 2
        subject = Subject(built, work, plant(built, work))
        results += measure(subject, faults, most, given.time, given.seed)
    print(f"found: {sum(results)} of {len(results)}")


if __name__ == "__main__":
    try:
        main()
    except Failure as failure:
        sys.exit(str(failure))
