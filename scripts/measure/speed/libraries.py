"""The parsers as libraries: runs the `throughput` program and tabulates what it measures."""

import json
import statistics
import subprocess
from pathlib import Path
from typing import Any

from . import inputs
from .page import table

INTERFACES = "pull", "SAX", "liberal", "validate", "write", "select", "feed", "html"


def measure(program: Path, options: list[str], path: Path) -> Any:
    """The reference's result comes first."""
    results = json.loads(subprocess.check_output([program, "time", *options, path]))
    if not results[0]["speed"]:
        raise SystemExit(f"the reference refuses {path}")
    return results


def against_peers(program: Path, documents: dict[str, Path], options: list[str]) -> str:
    ratios, rows = [], []
    for name, path in documents.items():
        ours, *peers = measure(program, options, path)
        # A peer that reports other events has not done the same work, so it is not compared.
        speeds = [peer["speed"] if peer["same_events"] else 0 for peer in peers]
        if not any(speeds):
            raise SystemExit(f"no peer reads {path} as the reference does")
        ratios.append(ours["speed"] / max(speeds))
        theirs = "/".join(f"{speed:.0f}" if speed else "–" for speed in speeds)
        rows.append([name, f"{ours['speed']:.0f}", theirs, f"{ratios[-1]:.2f}"])
    return (
        table(["MB/s", "xmlref", "/".join(peer["parser"] for peer in peers), "Ratio"], rows)
        + f"\n\nThe geometric mean is **{statistics.geometric_mean(ratios):.2f}**,"
        + f" and the least is {min(ratios):.2f}."
    )


def interfaces(program: Path, work: Path) -> str:
    feeds, pages = inputs.feeds(work), inputs.pages(work)
    microseconds, speeds = ["Small, µs"], ["Large, MB/s"]
    for name in INTERFACES:
        small, large = pages if name == "html" else feeds
        [on_small], [on_large] = (
            measure(program, [f"--interface={name}"], path) for path in (small, large)
        )
        microseconds.append(f"{small.stat().st_size / on_small['speed']:.1f}")
        speeds.append(f"{on_large['speed']:.0f}")
    return table(["Input", *INTERFACES], [microseconds, speeds])
