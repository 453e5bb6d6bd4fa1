"""Starts the programs that the wheel for Windows carries."""

import signal
import subprocess
import sys
from pathlib import Path


def launch(name: str) -> int:
    program = Path(__file__).parent / "bin" / f"{name}.exe"
    # The program hears Ctrl-C too, and is given the time to clear up.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call([name, *sys.argv[1:]], executable=program)


def xmlassay() -> int:
    return launch("xmlassay")


def xmlref() -> int:
    return launch("xmlref")
