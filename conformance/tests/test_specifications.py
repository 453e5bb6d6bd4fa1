"""rules.def and the character classes against the text of the specifications."""

import re

import pytest

from conformance import characters
from conformance.rules import DEFINITIONS, RULES


@pytest.fixture(scope="module")
def xml(specs):
    return re.sub("(?s)<!--.*?-->", "", (specs / "xml-1.0-5e.xml").read_text("utf-8"))


def titles(specification, start):
    listed = (rule.title for rule in RULES.values() if rule.specification == specification)
    return sorted(title for title in listed if title.startswith(start))


def sections(text, heading, item):
    """Maps each match of `item` to the number of the last heading before it."""
    found, section = {}, None
    for match in re.finditer(f"{heading}|{item}", text, re.MULTILINE):
        if match["section"]:
            section = match["section"]
        else:
            found[match["number"]] = section
    return found


def character_class(xml, name):
    body = re.search(rf"<lhs[^>]*>{name}</lhs>\s*<rhs[^>]*>(.*?)</rhs>", xml, re.DOTALL)[1]
    codes = set()
    for reference in re.findall(r'<nt def="NT-(\w+)"', body):
        codes |= character_class(xml, reference)
    body = re.sub(
        r"#x(\w+)", lambda match: f"\\U{int(match[1], 16):08X}", re.sub("<nt.*?</nt>", "", body)
    )
    everything = "".join(map(chr, range(0x110000)))
    for item in re.split(r"\|", body.replace("&nbsp;", " ")):
        if item := item.strip():
            expression = re.escape(item[1]) if item[0] == '"' else item
            codes.update(map(ord, re.findall(expression, everything)))
    return codes


def members(ranges):
    return {code for first, last in ranges for code in range(first, last + 1)}


def test_every_entry_is_read():
    assert len(RULES) == DEFINITIONS.read_text("utf-8").count("\nXMLREF_RULE(")


def test_productions(xml):
    found = re.findall(r'<prod [^>]*num="(\w+)"[^>]*>\s*<lhs[^>]*>(\w+)<', xml)
    assert len(found) == len(re.findall(r"<prod\s", xml))
    assert titles("XML10", "[") == sorted(f"[{number}] {name}" for number, name in found)


def test_well_formedness_constraints(xml):
    heads = re.findall(r"<wfcnote[^>]*>\s*<head>(.*?)</head>", xml, re.DOTALL)
    names = (re.sub("</?code>", "", head).replace("&lt;", "<") for head in heads)
    assert titles("XML10", "WFC") == sorted(f"WFC: {name}" for name in names)


def test_namespace_productions_and_constraints(specs):
    text = (specs / "namespaces-1.0-3e.txt").read_text("utf-8")
    found = re.findall(r"^\[(\d+)\]\s+(\w+)\s+::=", text, re.MULTILINE)
    # Productions 5 and 6 are orphaned, in an appendix.
    in_force = (f"[{number}] {name}" for number, name in found if number not in "56")
    assert titles("NS10", "[") == sorted(in_force)
    constraints = re.findall("^Namespace constraint: (.+)", text, re.MULTILINE)
    assert titles("NS10", "NSC") == sorted(f"NSC: {name}" for name in constraints)


@pytest.mark.parametrize(
    "specification, file", [("XML10", "xml-1.0-5e.txt"), ("NS10", "namespaces-1.0-3e.txt")]
)
def test_sections_of_productions(specs, specification, file):
    heading = r"^(?P<section>\d(?:\.\d+)*|[A-J]) [A-Z]"
    found = sections((specs / file).read_text("utf-8"), heading, r"^\[(?P<number>\w+)\]\s+\w+\s*::")
    for rule in RULES.values():
        if rule.specification == specification and rule.title.startswith("["):
            assert found[rule.title[1:].split("]")[0]] == rule.section, rule.id


@pytest.mark.parametrize(
    "name, ranges",
    [
        ("Char", characters.CHAR),
        ("NameStartChar", characters.NAME_START),
        ("NameChar", characters.NAME_CHAR),
        ("PubidChar", characters.PUBID_CHAR),
    ],
)
def test_character_classes(xml, name, ranges):
    assert members(ranges) == character_class(xml, name)


def test_old_names_are_names_in_the_fourth_edition(xml):
    starts = character_class(xml, "Letter") | set(b"_:")
    assert members(characters.OLD_NAME_START) <= starts
    others = (character_class(xml, name) for name in ("Digit", "CombiningChar", "Extender"))
    assert members(characters.OLD_NAME_CHAR) <= starts.union(b".-", *others)
