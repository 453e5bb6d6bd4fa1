"""Facets, twins, choices, profiles and scores."""

import json
import random
import sys

import pytest

from .conftest import frame


def accept(trace, **frames):
    return {"verdict": "accept", **frames, "trace": trace}


def text(content):
    return f'start "a"\ntext "{content}"\nend "a"\n'


def test_a_rejection_passes_only_when_its_twin_is_accepted(bench):
    bench.pair("x/earned", "not-well-formed")
    bench.pair("x/unearned", "not-well-formed", good="not-well-formed no")
    bench.pair("x/missed", "<a/>")
    saved = bench.results()
    assert saved["observed"] == {
        "x/unearned": "unearned",
        "x/unearned.twin": "not-well-formed",
        "x/missed": "accept",
    }
    assert [len(cause["failures"]) for cause in saved["causes"]] == [2, 1]


def test_a_twin_is_run_but_not_counted_when_it_is_filtered_out(bench):
    bench.pair("x/unearned", "not-well-formed", good="not-well-formed")
    saved = bench.results("--id=x/unearned")
    assert (saved["status"], saved["cases"]) == (1, {"x/unearned": "fail"})


@pytest.mark.parametrize(
    "expected, given, status",
    [
        ("not-well-formed", "namespace-error", "pass"),
        ("namespace-error", "unsupported", "pass"),
        ("not-well-formed", "invalid", "fail"),
        ("not-well-formed", "limit", "fail"),
        ("invalid", "not-well-formed", "pass"),
        ("invalid", "invalid", "pass"),
        ("accept", "limit", "fail"),
    ],
)
def test_which_outcomes_meet_a_verdict(bench, expected, given, status):
    bench.add("x/a", given, expected)
    assert bench.results()["cases"] == {"x/a": status}


def test_only_the_facets_of_the_profile_are_compared(bench):
    trace = 'start "a"\ntext "x"\ncomment "c"\ntext "y"\nend "a"\n'
    bench.add("x/a", "accept " + text("xy"), accept(trace))
    assert bench.results()["status"] == 0
    details = bench.results(profile="facets comments")["details"]["x/a"]
    assert details["expected"].startswith('text "x"\ncomment "c"')
    assert details["actual"].startswith('text "xy"')
    assert bench.results(profile="facets comments;hides events")["total"]["outputs"] == [0, 0]


def test_the_profile_picks_one_result(bench):
    results = accept(text("read"), when="external-general"), accept(text("unread"))
    bench.add("x/a", "accept " + text("read"), *results)
    bench.add("x/plain", "<a/>")
    assert bench.results(profile="choices external-general")["cases"]["x/a"] == "pass"
    assert bench.results(profile="choices")["cases"]["x/a"] == "fail"
    assert bench.results(profile="")["cases"]["x/a"] == "not-applicable"


def test_a_choice_is_switched_off_for_a_case_or_for_the_run(bench):
    bench.add("x/needs", "echo off", accept(text("namespaces")), needs="!namespaces")
    results = accept(text("absent"), when="namespaces"), accept(text("namespaces"))
    bench.add("x/either", "echo off", *results)
    switching = "choices namespaces;switches namespaces"
    assert bench.results(profile=switching)["total"]["pass"] == 2
    assert bench.results("--without=namespaces", profile=switching)["total"]["pass"] == 2
    assert bench.results(profile="choices namespaces")["cases"]["x/needs"] == "not-applicable"
    assert bench.run("--without=namespaces", profile="choices namespaces").returncode == 2


def test_an_omitted_feature_is_out_of_scope_and_never_a_pass(bench):
    bench.pair("x/dtd", "not-well-formed", needs="dtd")
    bench.add("x/plain", "<a/>")
    total = bench.results(profile="omits dtd")["total"]
    assert (total["pass"], total["out-of-scope"]) == (1, 2)
    assert bench.run("--id=x/dtd", profile="omits dtd").returncode == 2


def test_an_optional_encoding_may_be_refused_but_not_garbled(bench, tmp_path):
    bench.pair("x/refused", "unsupported", good="unsupported", needs="encoding:KOI8-R")
    bench.add("x/garbled", "accept " + text("?"), accept(text("k")), needs="encoding:KOI8-R")
    saved = bench.results()
    assert saved["cases"] == {
        "x/refused.twin": "refused",
        "x/refused": "refused",
        "x/garbled": "fail",
    }
    assert bench.results(profile="encodings koi8-*")["total"]["fail"] == 3
    (tmp_path / "ids").write_text("x/refused.twin\n")
    assert bench.results("--must-pass", tmp_path / "ids")["cases"] == {"x/refused.twin": "fail"}


def test_modes_are_sent_only_to_a_parser_that_has_them_and_are_scored_apart(bench):
    results = accept(text("valid"), when="validating"), accept(text("absent"))
    bench.add("x/valid", "echo mode", *results, mode="valid")
    bench.add("x/kept", "echo mode", {"verdict": "accept", "keep": "bera"}, mode="liberal")
    bench.add("x/lost", "echo mode", {"verdict": "accept", "keep": "gone"}, mode="liberal")
    saved = bench.results(profile="choices validating recovery")
    assert saved["observed"] == {"x/lost": "lost-text"}
    scores = {area: tally["score"] for area, tally in saved["scores"].items()}
    assert [scores[area] for area in ("strict parsing", "validation", "recovery")] == [
        None,
        100,
        50,
    ]
    assert bench.results()["scores"]["strict parsing"]["pass"] == 1


def test_chunks_go_only_to_a_parser_that_takes_them(bench):
    bench.add("x/a", "echo chunks", accept(text("1 2")), chunks="1 2")
    bench.add("x/plain", "<a/>")
    assert bench.results(profile="takes chunks")["cases"]["x/a"] == "pass"
    assert bench.results()["cases"]["x/a"] == "not-applicable"
    assert '"7"' in bench.results("--chunk=7", profile="takes chunks")["details"]["x/a"]["actual"]
    assert bench.run("--chunk=7").returncode == 2


def test_failures_are_grouped_by_cause_with_the_smallest_first(bench):
    bench.add("x/long", "not-well-formed bad token at 10:200", rules="name")
    bench.add("x/short", "not-well-formed bad token at 1:2", rules="comment")
    bench.add("x/other", "not-well-formed something else", rules="comment")
    causes = [[f["id"] for f in cause["failures"]] for cause in bench.results()["causes"]]
    assert causes == [["x/short", "x/long"], ["x/other"]]


def test_filters_and_shards(bench):
    for number in range(7):
        bench.add(f"x/{number}", "<a/>", rules="name comment" if number < 2 else "name")
    bench.add("xy/0", "<a/>")
    assert list(bench.results("--family=x", "--rule=comment")["cases"]) == ["x/0", "x/1"]
    assert list(bench.results("--id=*/0", "--id=x/[56]")["cases"]) == ["x/0", "x/5", "x/6", "xy/0"]
    shards = [list(bench.results(f"--shard={i}/3")["cases"]) for i in (1, 2, 3)]
    assert sorted(sum(shards, [])) == sorted(bench.results()["cases"])
    for mistake in "--shard=0/3", "--shard=4/3", "--rule=nam", "--id=z", "--tier=most":
        assert bench.run(mistake).returncode == 2


def test_one_case_gives_the_same_from_its_part_of_the_suite(xmlassay):
    """An id given twice loads all of the suite. Only its twin can fail a rejection here."""
    parser = "--", "grep", "-qx", "<a/>"

    def results(*ids):
        done = xmlassay("run", "--json=-", *(f"--id={name}" for name in ids), *parser)
        return {**json.loads(done.stdout), "seconds": 0}

    listed = xmlassay("list", "--long", "--tier=core", "--id=name/element/*").stdout.decode()
    refused = [line.split()[0] for line in listed.splitlines() if "  not-well-formed  " in line]
    for name in random.Random(1).sample(refused, 4):
        alone = results(name)
        assert alone == results(name, name) and alone["cases"] == {name: "fail"}


@pytest.mark.parametrize(
    "line, message",
    [
        ("facets coments", "but found 'coments'"),
        ("choices namespace", "expected a choice"),
        ("omits namespaces", "expected a feature"),
        ("choice namespaces", "expected a keyword"),
    ],
)
def test_a_mistake_in_a_profile_names_its_line(xmlassay, tmp_path, line, message):
    (tmp_path / "p").write_text(f"# mine\nxmlassay-profile 1\n\n{line}\n")
    done = xmlassay("run", "--adapter=ref", "--profile=p", cwd=tmp_path)
    assert done.returncode == 2
    assert b"p:4: error: " in done.stderr and message.encode() in done.stderr


def test_a_profile_reads_the_same_however_it_was_saved(bench, tmp_path):
    bench.add("x/a", "<a/>")
    (tmp_path / "clean").write_text("xmlassay-profile 1\nfacets pis\nchoices namespaces\n")
    saved = "\ufeff\r\nxmlassay-profile 1 \r\n\r\n  Facets\tPIs # why\r\nCHOICES Namespaces"
    (tmp_path / "saved").write_bytes(saved.encode())
    read = [bench.results("--profile", tmp_path / name)["parser"] for name in ("clean", "saved")]
    assert read[0] == read[1] and "choices namespaces" in read[0]["profile"]


@pytest.mark.parametrize(
    "name, has, lacks",
    [
        ("expat", ["choices namespaces", "omits fifth-edition-names"], ["choices xml11"]),
        ("libxml2", ["choices external-parameter"], ["choices xml11", "omits dtd"]),
    ],
)
def test_probe_finds_a_profile_that_run_reads(xmlassay, tmp_path, name, has, lacks):
    done = xmlassay("probe", "--adapter", name)
    lines = [line.partition("#")[0].strip() for line in done.stdout.decode().splitlines()]
    assert set(has) <= set(lines) and not set(lacks) & set(lines)
    facets = next(line for line in lines if line.startswith("facets")).split()
    assert "comments" in facets and ("element-decls" in facets) == (name == "expat")
    (tmp_path / "p").write_bytes(done.stdout)
    rerun = xmlassay("run", "--adapter", name, "--profile", tmp_path / "p", "--family=content")
    assert rerun.returncode in (0, 1), rerun.stderr


def with_features(bench, *lines):
    bench.frames[:0] = [frame("feature", f"{line} about it") for line in lines]


def test_an_adapter_can_say_that_its_runtime_crashed(bench):
    bench.pair("x/a", "say crash TypeError")
    assert bench.results()["observed"] == {"x/a": "crash"}


def test_only_a_case_that_watches_judges_what_follows_an_error(bench):
    bench.pair("x/watched", "continued", after_error="watch")
    bench.pair("x/stopped", "not-well-formed", after_error="watch")
    bench.pair("x/plain", "continued")
    assert bench.results(profile="takes after-error")["observed"] == {"x/watched": "continued"}


@pytest.mark.parametrize(
    "name, word",
    [("units", "units"), ("unset", "unset"), ("before", "reuse"), ("after-error", "after-error")],
)
def test_a_frame_goes_only_to_a_parser_that_takes_it(bench, name, word):
    bench.add("x/a", f"echo {name}", accept(text("pis")), **{name: "pis"})
    bench.add("x/plain", "<a/>")
    assert bench.results(profile=f"takes {word}")["cases"]["x/a"] == "pass"
    assert bench.results(profile="takes chunks")["cases"]["x/a"] == "not-applicable"


def test_the_events_of_unset_handlers_are_removed_and_no_others(bench):
    full = 'start "a"\nattribute "b" "v"\ntext "x"\ncomment "c"\nend "a"\n'
    for unset, given, status in [
        ("text", 'start "a"\nattribute "b" "v"\ncomment "c"\nend "a"\n', "pass"),
        ("text", 'start "a"\nattribute "b" "xv"\ncomment "c"\nend "a"\n', "fail"),
        ("text", 'start "a"\nattribute "b" "v"\nend "a"\n', "fail"),
        ("start end comments", 'text "\\n"\ntext "x"\n', "pass"),
        ("start end comments", 'text "cx"\n', "fail"),
    ]:
        bench.add(f"{status}/{len(bench.frames)}", "accept " + given, accept(full), unset=unset)
    cases = bench.results(profile="facets comments;takes unset")["cases"]
    assert all(name.startswith(status) for name, status in cases.items()), cases


def test_white_space_in_element_content_is_told_apart_only_where_a_case_needs_it(bench):
    with_features(bench, "element-space choice")
    space = 'start "a"\nspace " "\nend "a"\n'
    bench.add("x/told", "accept " + space, accept(space), needs="element-space")
    bench.add("x/untold", "accept " + text(" "), accept(space), needs="element-space")
    bench.add("x/other", "accept " + space, accept(text(" ")))
    assert list(bench.results(profile="choices;facets element-space")["observed"]) == ["x/untold"]
    assert bench.results()["total"]["not-applicable"] == 2


@pytest.mark.parametrize(
    "profile, read",
    [
        ("", "doctype declaration-syntax internal-entities dtd"),
        ("omits dtd", ""),
        ("omits dtd;reads doctype", "doctype"),
        ("reads internal-entities;omits dtd", "doctype internal-entities"),
        ("omits declaration-syntax", "doctype internal-entities"),
        ("omits doctype;reads internal-entities", ""),
    ],
)
def test_a_profile_names_the_parts_of_a_dtd_that_are_read(bench, tmp_path, profile, read):
    parts = ["doctype", "declaration-syntax", "internal-entities"]
    with_features(bench, *(f"{part} mandatory" for part in parts))
    for need in ["", *parts, "dtd"]:
        bench.add(f"x/{need or 'plain'}", "<a/>", needs=need)
    saved = bench.results(profile=profile)
    passed = {name[2:] for name, status in saved["cases"].items() if status == "pass"}
    assert passed == {"plain", *read.split()}
    (tmp_path / "p").write_text(saved["parser"]["profile"])
    assert bench.results("--profile", tmp_path / "p")["cases"] == saved["cases"]


def test_a_limit_is_a_refusal_only_for_a_large_case(bench):
    with_features(bench, "large capacity")
    bench.add("x/limit", "limit", needs="large")
    bench.add("x/rejected", "not-well-formed", needs="large")
    bench.add("x/small", "limit")
    assert bench.results()["cases"] == {
        "x/limit": "refused",
        "x/rejected": "fail",
        "x/small": "fail",
    }
    command = ["--", "grep", "-q", "<a/>", "{}"]
    assert list(bench.results(parser=command)["observed"]) == ["x/small"]


@pytest.mark.parametrize(
    "given, status",
    [
        ("xy", "pass"),
        ("x&e;y&f;", "pass"),
        ("xy&f;", "pass"),
        ("xey", "fail"),
        ("xy&e;", "fail"),
        ("x&ey", "fail"),
    ],
)
def test_an_unread_reference_may_stay_as_text_without_its_facet(bench, given, status):
    trace = 'start "a"\ntext "x"\nskipped "e"\ntext "y"\nskipped "f"\nend "a"\n'
    bench.add("x/a", "accept " + text(given), accept(trace))
    assert bench.results()["cases"] == {"x/a": status}
    assert bench.results(profile="facets skipped")["cases"] == {"x/a": "fail"}


def test_canonical_output_is_shown_against_the_form_that_it_follows(bench):
    trace = 'doctype "a"\nnotation-decl "n" null "s"\nend-doctype\nstart "a"\nend "a"\n'
    bench.add("x/with", "<!DOCTYPE a [\n<!NOTATION n SYSTEM 'wrong'>\n]>\n<a></a>", accept(trace))
    bench.add("x/without", "<a>wrong</a>", accept(trace))
    details = bench.results("--output=canonical", parser=["--", "cat", "{}"])["details"]
    assert "SYSTEM 's'" in details["x/with"]["expected"]
    assert details["x/without"]["expected"] == "<a></a>"


REPORTS = [
    "==12==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x60",
    "==12==ERROR: LeakSanitizer: detected memory leaks",
    "==12==WARNING: MemorySanitizer: use-of-uninitialized-value",
    "parser.c:10:3: runtime error: signed integer overflow",
]


@pytest.mark.parametrize("report", REPORTS)
@pytest.mark.parametrize("status", [0, 1])
def test_a_sanitizers_report_is_a_crash_and_a_quotation_of_one_is_not(bench, report, status):
    script = 'grep -q "<a/>" $0 && exit; cat $0 >&2; echo >&2; '
    script += f'grep -q bad $0 && echo "{report}" >&2; exit {status}'
    verdict = "not-well-formed" if status else "accept"
    bench.add("x/report", "bad, with the word Sanitizer", verdict)
    bench.add("x/quotation", f"\n{report}\n", verdict)
    saved = bench.results(parser=["--", "sh", "-c", script, "{}"])
    assert saved["observed"] == {"x/report": "crash"}


def test_probe_finds_no_uris_where_none_are_sent(xmlassay, tmp_path):
    xmlassay("init", "python", tmp_path)
    (tmp_path / "given").write_text("xmlassay-profile 1\nname as-given\n")
    options = "--profile", tmp_path / "given", "--adapter", sys.executable
    done = xmlassay("probe", *options, "--", tmp_path / "adapter.py")
    assert b"\nname as-given\n" in done.stdout
    assert [line for line in done.stdout.splitlines() if line.startswith(b"facets")] == [
        b"facets pis dtd-pis"
    ]


RAW_DOCTYPE = """
import re, xml.parsers.expat as expat
from protocol import Answer, serve

def parse(request, report):
    def doctype(name, system, public, _):
        raw = re.search(b'PUBLIC "([^"]*)"', request["document"])
        report("doctype", name, raw[1].decode() if public and raw else public, system)

    def start(name, attributes):
        report("start", name)
        for pair in attributes.items():
            report("attribute", *pair)

    parser = expat.ParserCreate()
    parser.StartDoctypeDeclHandler, parser.StartElementHandler = doctype, start
    parser.EndDoctypeDeclHandler = lambda: report("end-doctype")
    parser.EndElementHandler = lambda name: report("end", name)
    parser.CharacterDataHandler = lambda text: report("text", text)
    try:
        parser.Parse(request["document"], True)
    except (expat.error, LookupError, ValueError) as error:
        raise Answer("not-well-formed", error)

serve("xmlassay-profile 1\\n", parse)
"""


def test_probe_claims_no_choice_that_it_would_then_hold_against_the_parser(xmlassay, tmp_path):
    """Most cases on public identifiers pass if only the DOCTYPE's identifier is reported."""
    xmlassay("init", "python", tmp_path)
    (tmp_path / "raw.py").write_text(RAW_DOCTYPE)
    done = xmlassay("probe", "--adapter", sys.executable, "--", tmp_path / "raw.py")
    assert b" doctype" in done.stdout.partition(b"\nfacets")[2].partition(b"\n")[0]
    assert b"\n# choices public-ids-normalized" in done.stdout


def test_a_failure_names_the_choice_that_picked_its_result(bench):
    results = [
        {"verdict": "not-well-formed", "when": "namespaces"},
        {"verdict": "accept", "when": "!namespaces"},
    ]
    bench.add("x/a", "not-well-formed", *results)
    assert bench.results()["details"]["x/a"]["given"] == "the profile lacks namespaces"


LOCAL_NAMES = """
import xml.parsers.expat as expat
from protocol import Answer, serve

def parse(request, report):
    def start(name, attributes):
        report("start", name.rpartition(":")[2])
        for key, value in attributes.items():
            if not key.startswith("xmlns"):
                report("attribute", key.rpartition(":")[2], value)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.EndElementHandler = lambda name: report("end", name.rpartition(":")[2])
    parser.CharacterDataHandler = lambda text: report("text", text)
    try:
        parser.Parse(request["document"], True)
    except (expat.error, LookupError, ValueError) as error:
        raise Answer("not-well-formed", error)

serve("xmlassay-profile 1\\n", parse)
"""


def test_probe_gives_namespaces_to_a_lenient_parser_that_drops_prefixes(xmlassay, tmp_path):
    xmlassay("init", "python", tmp_path)
    (tmp_path / "local.py").write_text(LOCAL_NAMES)
    done = xmlassay("probe", "--adapter", sys.executable, "--", tmp_path / "local.py")
    assert b"\nhides prefixes" in done.stdout and b"\nchoices namespaces" in done.stdout
