"""Writes the suite file."""

import argparse
from pathlib import Path

from .families import generate
from .suitefile import serialize


def main() -> None:
    parser = argparse.ArgumentParser(prog="python3 -m conformance", description=__doc__)
    parser.add_argument("output", type=Path)
    output: Path = parser.parse_args().output
    output.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted build must not leave a short file that looks up to date.
    partial = output.with_suffix(".partial")
    partial.write_bytes(serialize(generate()))
    partial.replace(output)


if __name__ == "__main__":
    main()
