"""Measures the suite, and the W3C's, by the faults that they find in mutated parsers."""

import argparse
import hashlib
import os
import sys
from pathlib import Path

from . import findings, reference
from .commands import Failure
from .experiment import Experiment
from .library import Library
from .peers import PEERS, download, source_root


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(text)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/mutate", description=__doc__)
    add = parser.add_argument
    add("--parser", choices=["ref", *PEERS], help="one parser only; ref has its rules disabled")
    add("--seed", type=int, default=1, help="of the sample (default 1)")
    add("--count", type=positive, default=400, help="mutants of each parser (default 400)")
    add("--source", type=Path, metavar="DIR", help="the parser's source, in place of Debian's")
    add(
        "--xmlconf",
        type=Path,
        metavar="DIR",
        default=os.environ.get("XMLASSAY_XMLCONF") or None,
        help="the W3C suite (default: $XMLASSAY_XMLCONF)",
    )
    add("--jobs", type=positive, default=os.cpu_count(), help="mutants at once")
    add("--findings", action="store_true", help="count the findings of killed mutants instead")
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if options.source and options.parser not in PEERS:
        parser.error("--source needs --parser expat or --parser libxml2")
    if options.findings and options.parser == "ref":
        parser.error("--findings needs expat or libxml2")
    if options.parser != "ref" and not (
        options.xmlconf and (options.xmlconf / "xmlconf.xml").is_file()
    ):
        parser.error(
            "give the folder of the W3C suite's xmlconf.xml in --xmlconf or XMLASSAY_XMLCONF"
        )
    return options


def mutate(name: str, options: argparse.Namespace, xmlassay: Path, folder: Path) -> None:
    peer = PEERS[name]
    source = source_root(peer, options.source or download(peer, folder))
    # CMake ties a build folder to one source.
    folder /= hashlib.sha256(bytes(source)).hexdigest()[:8]
    catalog = options.xmlconf.resolve() / "xmlconf.xml"
    experiment = Experiment(Library(peer, source, folder), xmlassay, catalog, folder)
    if options.findings:
        findings.measure(experiment, options.seed, options.count)
    else:
        experiment.report(experiment.sample(options.seed, options.count, options.jobs))


def main() -> int:
    options = read_options()
    build: Path = options.build.resolve()
    status = 0
    parsers = [*PEERS] if options.findings else ["ref", *PEERS]
    try:
        for name in [options.parser] if options.parser else parsers:
            print(f"== {name}", flush=True)
            xmlassay, folder = build / "bin" / "xmlassay", build / "parsers" / name
            folder.mkdir(parents=True, exist_ok=True)
            if name == "ref":
                status = 0 if reference.measure(xmlassay, folder) else 1
            else:
                mutate(name, options, xmlassay, folder)
        sys.stdout.flush()
    except (Failure, OSError) as failure:
        print(f"scripts/mutate: {failure}", file=sys.stderr)
        return 2
    return status


if __name__ == "__main__":
    sys.exit(main())
