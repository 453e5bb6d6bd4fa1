"""The parsers as libraries: runs the `throughput` program and tabulates what it measures."""

import json
import statistics
import subprocess
from pathlib import Path


def compare(program: Path, inputs: dict[str, Path], options: list[str]) -> None:
    ratios: list[float] = []
    for name, path in inputs.items():
        rounds = ["--rounds", "2"] if path.stat().st_size > 10**8 else []
        results = json.loads(subprocess.check_output([program, "time", *options, *rounds, path]))
        if not ratios:
            print(
                f"| {'MB/s':30} | " + " | ".join(each["parser"] for each in results) + " | ratio |"
            )
            print("|---" * (len(results) + 2) + "|")
        # A peer that reports other events has not done the same work, so it is not compared.
        peers = [each["speed"] for each in results if each["peer"] and each["same_events"]]
        cells = [
            f"{each['speed']:.0f}{'?' * (each['peer'] and not each['same_events'])}".rjust(
                len(each["parser"])
            )
            for each in results
        ]
        if not results[0]["speed"] or not any(peers):
            raise SystemExit(f"{path} is refused by the reference, or by every peer")
        ratios.append(results[0]["speed"] / max(peers))
        print(f"| {name:30} | " + " | ".join(cells) + f" | {ratios[-1]:5.2f} |", flush=True)
    print(
        f"\nAgainst the fastest conforming peer on each input: geometric mean "
        f"{statistics.geometric_mean(ratios):.2f}, least {min(ratios):.2f}\n"
    )
