"""The committed corpus: choosing what is in it, and measuring what it covers."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from .builds import ROOT, Target, quietly
from .engines import LONGEST_INPUT

MEASURED = ROOT / "ref" / "core"


def merge(targets: list[Target], work: Path) -> None:
    """Keeps each input that has a name of its own, and few enough others to reach every edge."""
    for committed in sorted({target.committed for target in targets}):
        users = [target for target in targets if target.committed == committed]
        with tempfile.TemporaryDirectory() as scratch:
            chosen = Path(scratch, "chosen")
            shutil.copytree(committed, chosen, ignore=lambda _, names: filter(is_hash, names))
            os.environ["LLVM_PROFILE_FILE"] = f"{scratch}/unused"
            for target in users:
                options = ["-set_cover_merge=1", "-use_counters=0", f"-max_len={LONGEST_INPUT}"]
                options.append(f"-artifact_prefix={scratch}/")
                grown = (work / "corpus").glob(target.name)
                quietly(target.program, *options, chosen, committed, *grown)
            for path in committed.iterdir():
                if is_hash(path.name):
                    path.unlink()
            shutil.copytree(chosen, committed, dirs_exist_ok=True)
        sizes = [path.stat().st_size for path in committed.iterdir()]
        print(f"{committed}: {len(sizes):,} inputs, {sum(sizes):,} bytes")


def is_hash(name: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{40}", name))


def report_coverage(targets: list[Target], work: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LLVM_PROFILE_FILE"] = f"{scratch}/%p.profraw"
        for target in targets:
            quietly(target.program, *target.committed.iterdir())
        profile = Path(scratch, "all.profdata")
        quietly("llvm-profdata", "merge", "-o", profile, *Path(scratch).glob("*.profraw"))
        first, *others = (target.program for target in targets)
        what = [f"-instr-profile={profile}", str(first), *(f"-object={path}" for path in others)]
        pages = ["-format=html", "-show-branches=count", f"-output-dir={work}/coverage"]
        quietly("llvm-cov", "show", *pages, *what, MEASURED)
        exported = subprocess.check_output(["llvm-cov", "export", "-summary-only", *what, MEASURED])
    data = json.loads(exported)["data"][0]
    rows = [(Path(file["filename"]).name, file["summary"]) for file in data["files"]]
    print(f"{'':16}{'lines':>20}{'branches':>20}")
    for name, summary in (*rows, ("ref/core", data["totals"])):
        cells = (
            "{covered}/{count} {percent:5.1f}%".format(**summary[kind]).rjust(20)
            for kind in ("lines", "branches")
        )
        print(f"{name:16}", *cells, sep="")
    print(f"Line by line: {work}/coverage/index.html")
