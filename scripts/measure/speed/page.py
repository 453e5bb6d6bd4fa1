"""The parts of docs/speed.md that are measured. Each stands between two comments with its name."""

import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

PAGE = Path(__file__).resolve().parents[3] / "docs/speed.md"
PEERS = "libexpat1", "libxml2", "python3-feedparser", "libmarpa-r2-perl", "curl"


def table(head: list[str], rows: Iterable[list[str]]) -> str:
    lines = [" | ".join(cells) for cells in (head, *rows)]
    return "\n".join([lines[0], "|".join(["---"] * len(head)), *lines[1:]])


def machine() -> str:
    def output(*command: str) -> str:
        return subprocess.check_output(command, text=True).strip()

    model = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
    versions = output("dpkg-query", "--show", "--showformat=${Package} ${Version}, ", *PEERS)
    debian, gcc = Path("/etc/debian_version").read_text().strip(), output("cc", "-dumpfullversion")
    return (
        f"The machine has {len(model)} cores of an {model[0]}, with Debian {debian} and GCC {gcc}."
        f"\nThe peers are {versions.rstrip(',')}."
    )


def write(name: str, text: str) -> None:
    print(f"{text}\n", flush=True)
    before, rest = PAGE.read_text().split(f"<!--{name}-->\n")
    _, after = rest.split(f"<!--/{name}-->\n")
    PAGE.write_text(f"{before}<!--{name}-->\n\n{text}\n\n<!--/{name}-->\n{after}")
