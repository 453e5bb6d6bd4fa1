"""Disables each rule of the reference parser in turn, and measures the branches that cases take."""

import re
from collections import Counter
from fnmatch import fnmatchcase
from pathlib import Path

from conformance.rules import RULES

from . import coverage
from .commands import PROJECT, Failure, build
from .coverage import Function, ratio
from .peers import listed_functions
from .runner import Runner, Selection

CORE = PROJECT / "ref" / "core"
FULL = Selection("full", ["--tier", "full"])


# Such a line end also breaks the declaration's production, so this check only names the fault.
NEVER_ALONE = {"xml11-line-end-in-declaration"}

# Each match on a line accounts for one branch that needs more than a document: an allocation that
# fails, a limit that is passed, or an option that the adapter leaves alone.
FAIL_FOR_RESOURCES = (
    r"append\w* reserve add add_entity add_row add_default resize grow_index push_frame bind"
    " bind_entity collapse finish_value define_attribute apply_definitions grow_attributes"
    " invalid check_section_nesting count_expansion out_of_memory"
).split()
NOT_BY_DOCUMENT = re.compile(
    rf"\b(?:xmlref_(?:buffer_|table_)?)?(?:{'|'.join(FAIL_FOR_RESOURCES)})\("
    r"|if \(!(?:added|attribute|copy|data|index|list|parser)\)|(?:\.|->)failed|_MEMORY|SIZE_MAX"
    r"|\blimits?\b|allocator|external_subset|rfc3023|getentropy|cpu_supports"
)


def checked_rules() -> list[str]:
    """Those that the parser or the validator names. A breach of another has a narrower rule."""
    source = "".join(
        path.read_text("utf-8")
        for path in CORE.parent.glob("*/*.[ch]")
        if path.parent.name in ("core", "validate")
    )
    named = {symbol.lower().replace("_", "-") for symbol in re.findall(r"\bRULE\((\w+)\)", source)}
    kinds = ("FATAL", "NAMESPACE", "UNSUPPORTED", "VALIDITY")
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


def beyond_documents(function: Function) -> int:
    """How many of the function's untaken branches NOT_BY_DOCUMENT accounts for."""
    lines = function.file.read_text("utf-8").split("\n")
    untaken = Counter(line for (line, _), taken in function.branches.items() if not taken)
    return sum(
        min(count, len(NOT_BY_DOCUMENT.findall(lines[line - 1]))) for line, count in untaken.items()
    )


def measure(xmlassay: Path, folder: Path) -> bool:
    """Returns whether every disabled rule that can be noticed was."""
    functions = covered_functions(xmlassay, folder / "coverage")
    branches = [taken for function in functions for taken in function.branches.values()]
    reachable = len(branches) - sum(map(beyond_documents, functions))
    print(f"branches of ref/core taken: {ratio(sum(branches), len(branches))}")
    print(f"of those that a document can take: {ratio(sum(branches), reachable)}", flush=True)
    rules = checked_rules()
    adapter = xmlassay.parent.parent / "libexec" / "xmlassay" / "ref"
    unnoticed = unnoticed_rules(Runner(xmlassay, adapter, folder), rules)
    for rule in unnoticed:
        excuse = ", as no document breaks that rule alone" if rule in NEVER_ALONE else ""
        print(f"no case notices when {rule} is disabled{excuse}")
    print(f"rules noticed when disabled: {len(rules) - len(unnoticed)} of {len(rules)}")
    return NEVER_ALONE.issuperset(unnoticed)
