"""The rules of rules.def."""

import re
from pathlib import Path
from typing import NamedTuple

DEFINITIONS = Path(__file__).parent.parent / "ref" / "include" / "xmlref" / "rules.def"
ENTRY = re.compile(r'^XMLREF_RULE\(\w+, "(.+?)", (\w+), "(.*?)", (\w+),\s+"(.+?)",', re.MULTILINE)


class Rule(NamedTuple):
    id: str
    specification: str
    section: str
    kind: str
    title: str


RULES = {entry[0]: Rule(*entry) for entry in ENTRY.findall(DEFINITIONS.read_text("utf-8"))}
