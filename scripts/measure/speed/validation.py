"""xmlref check --valid against xmllint --valid --stream, as commands, on the CLDR files."""

import os
import resource
import subprocess
from pathlib import Path

ROUNDS = 3


def processor_time(commands: list[list[str | Path]]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    for command in commands:
        subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(xmlref: Path, cldr: Path, newest: str | None) -> None:
    tools: dict[str, list[str | Path]] = {
        "xmlref": [xmlref, "check", "--valid", "--external", "--jobs=1"]
    }
    for xmllint in ["xmllint", *([os.path.join(newest, "bin/xmllint")] if newest else [])]:
        tools[xmllint] = [xmllint, "--nonet", "--noout", "--valid", "--stream"]
    files = sorted(cldr.rglob("*.xml"), key=lambda path: (path.stat().st_size, path))
    workloads = {
        f"all {len(files):,} files": [files],
        "the smaller half": [files[: len(files) // 2]],
        "the largest 50": [files[-50:]],
        "every tenth, a process each": [[path] for path in files[::10]],
    }
    print(f"| CPU seconds | {' | '.join(tools)} | ratio |\n{'|---' * (len(tools) + 2)}|")
    for name, batches in workloads.items():
        rounds = [
            [processor_time([[*tool, *batch] for batch in batches]) for tool in tools.values()]
            for _ in range(ROUNDS)
        ]
        ours, *theirs = best = [min(times) for times in zip(*rounds)]
        cells = " | ".join(f"{time:.2f}" for time in best)
        print(f"| {name} | {cells} | {min(theirs) / ours:.1f} |", flush=True)
