"""Disables each rule of the reference parser in turn, and measures the branches that cases take."""

import re
from fnmatch import fnmatchcase
from pathlib import Path

from conformance.rules import RULES

from . import coverage
from .commands import PROJECT, Failure, build
from .coverage import Function, branch_coverage
from .peers import listed_functions
from .runner import Runner, Selection

CORE = PROJECT / "ref" / "core"
FULL = Selection("full", ["--tier", "full"])


def checked_rules() -> list[str]:
    """Those that the core names. It reports a breach of the others under a narrower rule."""
    source = "".join(path.read_text("utf-8") for path in CORE.glob("*.[ch]"))
    named = {symbol.lower().replace("_", "-") for symbol in re.findall(r"\bRULE\((\w+)\)", source)}
    kinds = ("FATAL", "NAMESPACE", "UNSUPPORTED")
    return [rule.id for rule in RULES.values() if rule.kind in kinds and rule.id in named]


def unnoticed_rules(runner: Runner, rules: list[str]) -> list[str]:
    baselines = [runner.baseline(each) for each in (Selection("core", ["--tier", "core"]), FULL)]
    # No document breaks this rule, so disabling it must change nothing.
    if runner.notices(baselines[-1], None, "--disable", "line-ends"):
        raise Failure("the suite fails the reference with no check disabled")
    return [
        rule
        for rule in rules
        if not any(runner.notices(each, None, "--disable", rule) for each in baselines)
    ]


def covered_functions(xmlassay: Path, folder: Path) -> list[Function]:
    options = "-DXMLASSAY_TESTS=OFF", "-DCMAKE_BUILD_TYPE=None", "-DCMAKE_C_FLAGS=-O0 --coverage"
    build(PROJECT, folder, "assay_adapter_ref", *options)
    coverage.clear(folder)
    runner = Runner(xmlassay, folder / "libexec" / "xmlassay" / "ref", folder)
    runner.baseline(FULL)
    # The results that a case has for parsers that choose otherwise are part of the suite.
    unread: list[str | Path] = ["--without", "external-general", "--without", "external-parameter"]
    runner.baseline(Selection("unread", unread))
    functions = coverage.read(folder, lambda path: path.parent == CORE)
    patterns = listed_functions("ref")
    return [
        each
        for each in functions
        if not any(fnmatchcase(f"{each.file.name}:{each.name}", pattern) for pattern in patterns)
    ]


def measure(xmlassay: Path, folder: Path) -> bool:
    """Returns whether every disabled rule was noticed."""
    functions = covered_functions(xmlassay, folder / "coverage")
    print(f"branches of ref/core taken: {branch_coverage(functions)}", flush=True)
    rules = checked_rules()
    adapter = xmlassay.parent.parent / "libexec" / "xmlassay" / "ref"
    unnoticed = unnoticed_rules(Runner(xmlassay, adapter, folder), rules)
    for rule in unnoticed:
        print(f"no case notices when {rule} is disabled")
    print(f"rules noticed when disabled: {len(rules) - len(unnoticed)} of {len(rules)}")
    return not unnoticed
