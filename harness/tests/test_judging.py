"""Facets, twins, choices, profiles and scores."""

import pytest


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
    assert scores == {"strict parsing": None, "encodings": None, "validation": 100, "recovery": 50}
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
    assert done.stderr.startswith(b"p:4: error: ") and message.encode() in done.stderr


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
