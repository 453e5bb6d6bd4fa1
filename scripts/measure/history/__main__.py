"""Measures the suite, and the W3C's, by the real bugs that they catch in released parsers."""

import argparse
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..mutation.commands import PROJECT, Failure
from .confirm import confirm
from .records import KINDS, About, Bug, read_bugs
from .releases import Release, prepare
from .suites import Suite, our_suite, search, w3c_suite
from .workshop import Workshop

WHOLE_DTD = "W3C, with its DTD tests for every parser"


@dataclass
class Result:
    bug: Bug
    releases: tuple[Release, Release]
    way: str
    sign: str
    found: dict[str, Any] = field(default_factory=dict)

    def caught(self, suite: str) -> bool:
        return suite in self.found and bool(self.found[suite]["cases"])


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="scripts/history", description=__doc__)
    add = parser.add_argument
    add("names", nargs="*", metavar="PARSER[/BUG]", help="only these (default: all)")
    add("--kind", choices=KINDS, action="append", help="only bugs of this kind")
    add("--held-out", action="store_true", help="also the bugs that are held out")
    add("--confirm", action="store_true", help="only confirm the bugs, and run no suite")
    add("-v", "--verbose", action="store_true", help="show each fault, and the cases that catch it")
    add(
        "--xmlconf",
        type=Path,
        metavar="DIR",
        default=os.environ.get("XMLASSAY_XMLCONF") or None,
        help="the W3C suite (default: $XMLASSAY_XMLCONF)",
    )
    add("--data", type=Path, metavar="DIR", default=Path(__file__).parent, help="other records")
    add(
        "--cache",
        type=Path,
        metavar="DIR",
        default=PROJECT / "build" / "history",
        help="%(default)s",
    )
    add("--build", type=Path, required=True, help=argparse.SUPPRESS)
    options = parser.parse_args()
    if not options.confirm and not (options.xmlconf and (options.xmlconf / "xmlconf.xml").exists()):
        parser.error(
            "give the folder of the W3C suite's xmlconf.xml in --xmlconf or XMLASSAY_XMLCONF"
        )
    return options


def choose(options: argparse.Namespace) -> list[Bug]:
    data = options.data.resolve()
    bugs = read_bugs(data, False) + (read_bugs(data, True) if options.held_out else [])
    for name in options.names:
        if not any(name in (bug.name, bug.parser.name) for bug in bugs):
            raise Failure(f"no parser or bug is named {name}")
    return [
        bug
        for bug in sorted(bugs, key=lambda bug: (not bug.held_out, bug.parser.name))
        if (not options.names or {bug.name, bug.parser.name} & set(options.names))
        and bug.kind in (options.kind or KINDS)
    ]


def confirmed(shop: Workshop, bug: Bug) -> Result:
    before, after = (prepare(shop, bug.parser, r, bug.environment) for r in (bug.before, bug.after))
    key = replace(bug, about=About("")), before.key, after.key
    fault = shop.remember(key, "confirm protocol", lambda: vars(confirm(shop, bug, before, after)))
    return Result(bug, (before, after), **fault)


def measure(suite: Suite, result: Result) -> Any:
    bug, way, releases = result.bug, result.way, result.releases
    key = (
        suite.key,
        suite.source,
        suite.whole_dtd,
        bug.kind,
        bug.about,
        way,
        [r.key for r in releases],
    )
    return suite.shop.remember(key, "suites recorder", lambda: search(suite, bug, way, *releases))


def show(result: Result, verbose: bool) -> None:
    bug = result.bug
    marks = [name if result.caught(name) else "-" for name in ("ours", "W3C") if result.found]
    first = result.found["ours"]["cases"][0][0] if result.caught("ours") else ""
    columns = "".join(f"{mark:5}" for mark in marks) + f"{bug.kind:8}{bug.name:48} {first}"
    print(columns.rstrip(), flush=True)
    if not verbose:
        return
    print(f"    {bug.before} to {bug.after}: {bug.what}\n    before: {result.sign!r}")
    for name, found in result.found.items():
        print(f"    {name}: {found['admitted']} cases admitted, {found['failed']} seen to fail")
        for case, text, frames, sign in found["cases"]:
            print(f"      {case}  {text!a:.200}  {frames or ''}  {sign!a:.200}")


def tally(results: list[Result]) -> str:
    ours, theirs = (sum(result.caught(name) for result in results) for name in ("ours", "W3C"))
    return f"ours {ours}, W3C {theirs}, of {len(results)}"


def summarise(results: list[Result]) -> None:
    groupings: list[Callable[[Bug], str]] = [
        lambda bug: f"{bug.parser.name} ({bug.parser.language})",
        lambda bug: bug.kind,
        lambda bug: f"held out, {bug.kind}" if bug.held_out else "",
        lambda bug: "held out" if bug.held_out else "open",
    ]
    for group_of in groupings:
        for name in sorted({group_of(result.bug) for result in results} - {""}):
            print(f"{name}: {tally([r for r in results if group_of(r.bug) == name])}")
    print(f"{WHOLE_DTD}: {sum(r.caught('W3C') or r.caught(WHOLE_DTD) for r in results)}")
    print(f"caught: {tally(results)}")


def main() -> int:
    options = read_options()
    shop = Workshop(options.build.resolve(), options.cache.resolve())
    bugs, results = choose(options), []
    # All are confirmed first. A child's peak memory includes what this process had at the fork.
    for bug in bugs:
        try:
            results.append(confirmed(shop, bug))
        except Failure as failure:
            print(f"not confirmed: {bug.name}: {failure}", flush=True)
    for result in results:
        if not options.confirm:
            result.found["ours"] = measure(our_suite(shop, result.bug), result)
            if theirs := w3c_suite(shop, result.bug, options.xmlconf.resolve() / "xmlconf.xml"):
                result.found["W3C"] = measure(theirs, result)
                whole = replace(theirs, whole_dtd=True)
                before = result.releases[0]
                if not result.caught("W3C") and whole.profile(before) != theirs.profile(before):
                    result.found[WHOLE_DTD] = measure(whole, result)
        show(result, options.verbose)
    if options.confirm:
        print(f"confirmed: {len(results)} of {len(bugs)}")
    else:
        summarise(results)
    return int(len(results) < len(bugs))


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (Failure, OSError) as failure:
        print(f"scripts/history: {failure}", file=sys.stderr)
        sys.exit(2)
