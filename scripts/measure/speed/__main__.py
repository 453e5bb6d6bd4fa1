"""Times the reference against its peers, side by side, and writes the figures of docs/speed.md.
With any argument, it only prints what it measures."""

import argparse
from pathlib import Path

from . import commands, inputs, libraries, page, recovery

BUILD = Path(__file__).resolve().parents[3] / "build/bench"
WORK, PROGRAMS = BUILD / "inputs", BUILD / "bin"
THROUGHPUT = PROGRAMS / "throughput"


def write_page() -> None:
    page.write("machine", page.machine())
    page.write("standard", libraries.against_peers(THROUGHPUT, inputs.standard_inputs(WORK), []))
    page.write("untuned", libraries.against_peers(THROUGHPUT, inputs.untuned_inputs(WORK), []))
    page.write("commands", commands.compare(PROGRAMS, WORK))
    page.write("interfaces", libraries.interfaces(THROUGHPUT, WORK))


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, help="time the libraries on these")
    parser.add_argument("--newest", metavar="PREFIX", help="also time the peers in PREFIX/lib")
    parser.add_argument("--chunk", metavar="N", help="feed the libraries N bytes at a time")
    parser.add_argument(
        "--recovery", type=int, metavar="SEED", help="measure the text kept by recovery"
    )
    arguments = parser.parse_args()
    options = [
        f"--{name}={vars(arguments)[name]}" for name in ("newest", "chunk") if vars(arguments)[name]
    ]

    WORK.mkdir(parents=True, exist_ok=True)
    if arguments.recovery is not None:
        recovery.compare(PROGRAMS / "xmlref", inputs.unpack(WORK), arguments.recovery)
    elif arguments.files or options:
        documents = {str(path): path for path in arguments.files} or inputs.standard_inputs(WORK)
        print(libraries.against_peers(THROUGHPUT, documents, options))
    else:
        write_page()


main()
