"""Times the reference against its peers, side by side. docs/speed.md has the method."""

import argparse
from pathlib import Path

from . import commands, feeds, fetching, inputs, libraries, pages, recovery, validation

BUILD = Path(__file__).resolve().parents[3] / "build/bench"


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="time these and not the standard set")
    parser.add_argument("--newest", metavar="PREFIX", help="also time the peers in PREFIX/lib")
    parser.add_argument("--chunk", metavar="N", help="feed the parsers N bytes at a time")
    parser.add_argument("--gigabyte", action="store_true", help="add a document of 1 GB")
    other = parser.add_argument_group("other measurements").add_mutually_exclusive_group()
    other.add_argument("--commands", action="store_true", help="time every subcommand")
    other.add_argument("--validation", action="store_true", help="time DTD validation")
    other.add_argument("--feeds", action="store_true", help="time feed against feedparser")
    other.add_argument("--html", action="store_true", help="time html against Marpa and xmllint")
    other.add_argument("--fetch", action="store_true", help="time fetch and expand")
    other.add_argument(
        "--recovery", type=int, metavar="SEED", help="measure the text kept by recovery"
    )
    arguments = parser.parse_args()

    work, xmlref = BUILD / "inputs", BUILD / "bin/xmlref"
    work.mkdir(parents=True, exist_ok=True)
    if arguments.commands:
        commands.compare(BUILD / "bin", work)
    elif arguments.validation:
        validation.compare(xmlref, inputs.unpack(work) / inputs.CLDR, arguments.newest)
    elif arguments.feeds:
        feeds.compare(xmlref, work)
    elif arguments.html:
        pages.compare(xmlref, work, inputs.unpack(work))
    elif arguments.fetch:
        fetching.report(xmlref)
    elif arguments.recovery is not None:
        recovery.compare(xmlref, inputs.unpack(work), arguments.recovery)
    else:
        compare_libraries(arguments, work)


def compare_libraries(arguments: argparse.Namespace, work: Path) -> None:
    documents = {str(path): path for path in arguments.files} or inputs.standard_inputs(work)
    if arguments.gigabyte:
        documents["1 GB"] = inputs.gigabyte(work)
    options = [
        f"--{name}={vars(arguments)[name]}" for name in ("newest", "chunk") if vars(arguments)[name]
    ]
    libraries.compare(BUILD / "bin/throughput", documents, options)
    if not arguments.files:
        print("Files to which nothing was tuned:\n")
        libraries.compare(BUILD / "bin/throughput", inputs.untuned_inputs(work), options)


main()
