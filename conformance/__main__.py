"""Writes the suite file."""

import argparse
from pathlib import Path

from . import editions
from .families import generate
from .suitefile import serialize


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m conformance", description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("--release", action="store_true", help="also lock this edition's new ids")
    given = parser.parse_args()
    cases, output = generate(), given.output
    output.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted build must not leave a short file that looks up to date.
    partial = output.with_suffix(".partial")
    partial.write_bytes(serialize(cases))
    partial.replace(output)
    if given.release:
        editions.release(cases)


if __name__ == "__main__":
    main()
