"""Reads the findings in the baselines of expat and libxml2.

In fuzz/, `python3 -m campaign.records >../docs/findings.md` makes their page.
"""

import re
import textwrap
from dataclasses import dataclass, field

from .builds import ROOT

# Debian 12's, with its patches, and the newest.
TRIED = {"expat": ("2.5.0", "2.8.5"), "libxml2": ("2.9.14", "2.15.4")}

INTRODUCTION = """\
# Known faults of expat and libxml2

Each parser's baseline, in `harness/adapters/`, has the inputs for these faults of reading, and
`fuzz/campaign/records.py` makes this page from it. Clauses are of XML 1.0 unless named. The
readings are model-labelled (by a language model).
"""


@dataclass
class Record:
    peer: str
    reason: str
    versions: list[str] = field(default_factory=list)
    witnesses: dict[int, bytes] = field(default_factory=dict)  # by their lines

    @property
    def of_reading(self) -> bool:
        return not self.reason.startswith(("writing:", "recovery ", "growth:"))


def read(peer: str) -> list[Record]:
    records: list[Record] = []
    lines = (ROOT / "harness/adapters" / peer / "baseline").read_text().splitlines()
    for number, line in enumerate(lines, 1):
        keyword, _, rest = line.strip().partition(" ")
        if keyword == "finding":
            records.append(Record(peer, rest))
        elif keyword == "versions":
            records[-1].versions = rest.split()
        elif keyword == "witness":
            records[-1].witnesses[number] = rest.encode().decode("unicode-escape").encode("latin-1")
    return records


def item(reason: str) -> str:
    """The number of a clause is enough here."""
    reason = re.sub(r", (\[\w+\]|(WFC|VC): [^)]*)\)$", ")", reason)
    reason = re.sub(r'"([^"]*)"', r"`\1`", reason)
    return textwrap.fill(reason, 110, initial_indent="- ", subsequent_indent="  ")


def page() -> str:
    parts = [INTRODUCTION]
    for peer, (debian, newest) in TRIED.items():
        records = [record for record in read(peer) if record.of_reading]
        present = [item(record.reason) for record in records if newest in record.versions]
        older = sum(record.versions == [debian] for record in records)
        parts.append(f"## {peer} {newest}\n\nDebian 12's {debian} has {older} others.\n")
        parts.append("\n".join(present) + "\n")
    return "\n".join(parts)


if __name__ == "__main__":
    print(page(), end="")
