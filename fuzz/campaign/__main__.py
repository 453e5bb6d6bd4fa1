"""Fuzzes the targets, or all of them. Exit status: 1 for a finding, 2 for any other failure."""

import argparse
import os
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

from . import builds, corpus, seeds
from .engines import ENGINES, store
from .schedule import Campaign

# MemorySanitizer needs every library built with it, and these use others' libraries.
NOT_FOR_MEMORY_SANITIZER = ("differential", "expand", "validity")
INTERRUPTED = 130


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def folder(text: str) -> Path:
    return Path(text).resolve()


def read_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/fuzz", description=__doc__)
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET")
    add("--engine", choices=[*ENGINES, "both"], help="libfuzzer, or with --minutes both")
    add("--sanitizer", choices=builds.SANITIZERS, default="address", help="address includes UBSan")
    budget = parser.add_mutually_exclusive_group().add_argument
    budget("--time", type=positive, default=60, metavar="SECONDS", help="of CPU for each run (60)")
    budget("--minutes", type=positive, metavar="N", help="of CPU, shared by targets and engines")
    add("--jobs", type=positive, default=os.cpu_count(), metavar="N", help="processes at once")
    add("--seed", type=positive, default=0, metavar="N", help="of the engine's random numbers")
    add("--peers", type=folder, metavar="PREFIX", help="where other copies of the peers are")
    add(
        "--work",
        type=folder,
        default=builds.ROOT / "build/campaign",
        metavar="FOLDER",
        help="for the growing corpus and the findings (build/campaign)",
    )
    add("--from-suite", action="store_true", help="first add the generator's cases as seeds")
    add("--merge", action="store_true", help="do not fuzz: fold the grown corpus into corpus/")
    add("--coverage", action="store_true", help="do not fuzz: measure what corpus/ covers")
    arguments = parser.parse_intermixed_args()
    if arguments.merge and arguments.targets:
        parser.error("--merge takes no targets, because they share their corpus")
    if arguments.peers and not (arguments.peers / "lib/pkgconfig").is_dir():
        parser.error(f"--peers: there is no {arguments.peers}/lib/pkgconfig")
    return arguments


def add_seeds(targets: list[builds.Target], work: Path) -> None:
    inputs = seeds.seeds(builds.plain("suite") / "share/xmlassay/suite.cases")
    for target in targets:
        for data in inputs if target.corpus == "xml" else ():
            store(work / "corpus" / target.name, data)


def fuzz(arguments: argparse.Namespace) -> int:
    chosen = arguments.engine or ("both" if arguments.minutes else "libfuzzer")
    engines = list(ENGINES) if chosen == "both" else [chosen]
    unfit = NOT_FOR_MEMORY_SANITIZER if arguments.sanitizer == "memory" else ()
    targets = []
    for engine in engines:
        build = builds.for_engine(engine, arguments.sanitizer, arguments.peers)
        built = builds.targets(build, arguments.targets, but=unfit)
        targets += [replace(target, engine=engine) for target in built]
    mutator = builds.plain("afl_mutator") / "fuzz/kit/afl-mutator.so" if "afl" in engines else None
    if arguments.from_suite:
        add_seeds(built, arguments.work)
    campaign = Campaign(
        lambda target, seconds: ENGINES[target.engine](
            target, arguments.work, seconds, arguments.seed, mutator
        ),
        arguments.work,
    )
    for target in built:
        campaign.recheck(target)
    seconds = 60 * arguments.minutes / len(targets) if arguments.minutes else arguments.time
    campaign.run(targets, seconds, arguments.jobs)
    print(f"Findings: {len(campaign.findings)}, in {campaign.cpu_seconds:.0f} s of CPU")
    for finding in campaign.findings.values():
        print(finding)
    if campaign.findings:
        return 1
    return 2 if campaign.engine_failed else INTERRUPTED if campaign.interrupted else 0


def main() -> int:
    arguments = read_arguments()
    try:
        if not arguments.merge and not arguments.coverage:
            return fuzz(arguments)
        targets = builds.targets(builds.for_coverage(), arguments.targets)
        if arguments.merge:
            corpus.merge(targets, arguments.work)
        if arguments.coverage:
            corpus.report_coverage(targets, arguments.work)
        return 0
    except KeyboardInterrupt:
        return INTERRUPTED
    except (OSError, LookupError, subprocess.CalledProcessError) as error:
        print(f"scripts/fuzz: {error}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
