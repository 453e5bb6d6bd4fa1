"""How failures are grouped, titled and ranked, and how a parser is scored."""

import itertools
import json
import sys
from pathlib import Path

import pytest

ROOT = 'start "a"\nend "a"\n'
PLACES = {
    "start-tag": "<a{}/>",
    "end-tag": "<a></a{}>",
    "eq": "<a b{}='1'/>",
    "pi": "<a><?p{}d?></a>",
    "doctype-decl": "<!DOCTYPE{}a><a/>",
    "misc": "<a/>{}",
}


def text_of(text):
    return f'start "a"\ntext "{text}"\nend "a"\n'


@pytest.fixture
def gaps(bench):
    """Each place with each of many characters that are no white space. It returns a run of a
    command that accepts the documents which match a pattern."""
    for (rule, place), code in itertools.product(PLACES.items(), [*range(1, 9), 11, 12, 14, 33]):
        bench.add(f"gap/{rule}/{code}", place.format(chr(code)), "not-well-formed", rules=rule)
    return lambda pattern: bench.results(parser=["--", "grep", "-qaE", f"^<a/>$|{pattern}", "{}"])


def cases_of(saved):
    return [{failure["id"] for failure in cause["failures"]} for cause in saved["causes"]]


def test_one_bug_under_many_rules_is_one_finding_named_by_what_they_share(gaps):
    (cause,) = gaps("\f")["causes"]
    assert cause["title"] == "accepts a document that it must reject, given U+000C"
    assert cause["shared"] == "these inputs have U+000C; the parser fails on all that do"


def test_a_finding_names_every_rule_that_its_accepted_documents_break(gaps, bench):
    parser = ["--", "grep", "-qaE", "^<a/>$|\f", "{}"]
    shown = bench.run(parser=parser).stdout.decode()
    assert shown.count("FAIL ") == 1 and shown.count("must reject under") == len(PLACES) - 1


def test_a_run_in_which_no_case_applies_has_not_passed(bench):
    bench.add("x/only", "<a/>", needs="namespaces")
    done = bench.run()
    assert done.returncode == 2 and b"PASSED" not in done.stdout


def test_an_update_says_which_known_failures_have_no_entry(bench, tmp_path):
    bench.pair("x/bad", "not-well-formed", good="limit")
    done = bench.run("--baseline", tmp_path / "known", "--update-baseline")
    assert b"added: 1," in done.stderr and b"their twins have one: 1." in done.stdout


def test_two_bugs_with_one_symptom_are_two_findings(gaps):
    saved = gaps("\f|DOCTYPE")
    assert sorted(map(len, cases_of(saved))) == [5, 12]
    assert any(cause["title"].endswith("under [28] doctypedecl") for cause in saved["causes"])


@pytest.mark.parametrize("count", [1, 2])
def test_planted_bugs_are_a_finding_each_on_the_real_suite(xmlassay, build, tmp_path, count):
    """The reference, but it loses attribute defaults, and then also lets a form feed through."""
    bugs = ["drop", r"(?m)^defaulted .*\n", "accept", "\f"][: 2 * count]
    relay = Path(__file__).with_name("planted.py"), build / "libexec/xmlassay/ref", tmp_path / "log"
    options = "--tier=core", "--json=-", "--adapter", sys.executable
    saved = json.loads(xmlassay("run", *options, "--", *relay, *bugs).stdout)
    titles = [cause["title"] for cause in saved["causes"]]
    assert len(titles) == count and titles[0].startswith("loses a default attribute"), titles


def test_five_bugs_of_one_regression_stay_apart(xmlassay, build, tmp_path):
    """A regression's failures are joined more readily, but not without evidence."""
    relay = Path(__file__).with_name("planted.py"), build / "libexec/xmlassay/ref", tmp_path / "log"
    options = "--tier=core", "--baseline", tmp_path / "known", "--adapter", sys.executable
    assert xmlassay("run", "--update-baseline", *options, "--", *relay).returncode == 0
    bugs = ["drop", r"(?m)^defaulted .*\n", "accept", "\f", "reject", "<!NOTATION"]
    bugs += ["crash", r"<!\[IGNORE|]]]>", "lose", "start-cdata"]
    saved = json.loads(xmlassay("run", "--json=-", *options, "--", *relay, *bugs).stdout)
    titles = [cause["title"] for cause in saved["causes"]]
    for start in "loses a default", "accepts", "rejects", "crashes", "loses text":
        assert any(title.startswith(start) for title in titles), titles


def test_a_first_baseline_has_the_findings_of_a_plain_run(xmlassay, tmp_path):
    options = "run", "--adapter=libxml2", "--tier=core"
    causes = json.loads(xmlassay(*options, "--json=-").stdout)["causes"]
    xmlassay(*options, "--baseline", tmp_path / "known", "--update-baseline")
    assert (tmp_path / "known").read_text().count("\nfinding ") == len(causes) > 3


def test_a_name_in_a_message_does_not_make_it_another_symptom(bench):
    names = "alpha beta gamma delta epsilon zeta".split()
    for name in names:
        bench.add(f"{name}/case", f"<{name}/>")
    script = (
        """[ "$(cat $1)" = '<a/>' ] || { echo unknown element $(tr -d '</>' <$1) >&2; exit 1; }"""
    )
    parser = ["--", "sh", "-c", script, "-", "{}"]
    assert list(map(len, cases_of(bench.results(parser=parser)))) == [len(names)]
    assert b"besides" not in bench.run(parser=parser).stdout


def test_a_rejection_whose_twin_failed_is_in_the_twins_finding(bench):
    bench.pair("x/bad", "not-well-formed", good="limit")
    bench.add("x/other", "crash")
    assert cases_of(bench.results()) == [{"x/other"}, {"x/bad.twin", "x/bad"}]
    (alone,) = bench.results("--id=x/bad")["causes"]
    assert alone["title"] == "stops at a limit of its own"


def test_the_gravest_comes_first_and_then_the_most_ordinary(bench):
    for number in range(5):
        bench.add(f"x/accepted/{number}", "accept " + ROOT, "not-well-formed")
    bench.add("x/refused", "not-well-formed no root here")
    bench.add("x/crashed", "crash")
    bench.add("x/odd", "accept " + ROOT, {"verdict": "accept", "trace": text_of("t")}, needs="dtd")
    bench.add("x/usual", "accept " + text_of("x&&y"), {"verdict": "accept", "trace": text_of("xA")})
    causes = bench.results()["causes"]
    assert [cause["failures"][0]["id"].split("/")[1] for cause in causes] == (
        "usual odd crashed refused accepted".split()
    )
    assert [causes[index]["title"] for index in (0, 1, 3)] == [
        'changes text: "xA" becomes "x&&y"',
        'loses text: "t"',
        "rejects a well-formed document: no root here",
    ]
    assert "about" not in dict(causes[0]["failures"][0]["details"])


def test_ten_findings_are_printed_and_the_rest_can_be_asked_for(bench):
    for letter in "abcdefghijkl":
        bench.add(f"x/{letter}", f"not-well-formed mistake {letter * 3}")
    shown = bench.run().stdout
    assert shown.count(b"FAIL ") == 10 and b"2 more findings are not shown: --findings 12" in shown
    assert bench.run("--findings=12").stdout.count(b"FAIL ") == 12
    assert len(bench.run("--brief", "--findings=2").stdout.splitlines()) == 9


def test_recovery_is_counted_by_damage_and_breaks_no_clause(bench):
    keeping = {"verdict": "accept", "keep": "words"}
    bench.add("r/lost", "<a/>", keeping, rules="comment", mode="liberal")
    bench.add("r/kept", "accept " + text_of("words"), keeping, mode="liberal")
    saved = bench.results(profile="choices recovery")
    assert {name: tally["good"] for name, tally in saved["damage"].items()} == {
        "Text, comments, PIs, CDATA": [0, 1],
        "Elements and attributes": [1, 1],
    }
    assert not {"rule", "clause"} & saved["details"]["r/lost"].keys()
    assert saved["conformance"] is None


def test_each_rule_weighs_the_same(bench):
    for number in range(9):
        bench.add(f"x/{number}", "<a/>")
    bench.add("y/one", "limit", rules="line-ends")
    assert bench.results()["conformance"] == 50
    assert bench.results("--family=x")["partial"] and not bench.results()["partial"]


@pytest.mark.parametrize("script", ["true", "grep -qx '<a/>' $1"])
def test_accepting_or_rejecting_everything_scores_nothing(bench, script):
    bench.pair("x/bad", "<b", good="<b/>")
    bench.add("x/lines", "<c/>", rules="line-ends")
    assert bench.results(parser=["--", "sh", "-c", script, "-", "{}"])["conformance"] == 0


WITH_PI = 'start "a"\npi "p" ""\nend "a"\n'


def test_no_profile_gains_by_omitting_or_hiding(bench):
    """The parser gets each thing wrong that a profile can leave out."""
    bench.add("x/plain", "<a/>")
    bench.add("x/dtd", "limit", needs="dtd", rules="doctype-decl")
    bench.add("x/text", "accept " + text_of("wrong"), rules="char-data")
    bench.add("x/comment", 'accept comment "wrong"\n' + ROOT, rules="comment")
    bench.add("x/stray-pi", "accept " + WITH_PI, rules="xml-decl")
    bench.add("x/pi", "accept " + WITH_PI, {"verdict": "accept", "trace": WITH_PI}, rules="pi")
    bench.add("x/choice", "limit", needs="namespaces", rules="ns-scoping")
    whole = "choices namespaces;facets comments pis"
    narrowed = {
        whole: 50,
        whole + ";omits dtd": 50,
        "choices;facets comments pis": 50,
        "facets comments pis": 50,
        "choices namespaces;facets pis": 50,
        "choices namespaces;facets comments": 33.3,
        whole + ";hides events": 0,
    }
    assert {each: bench.results(profile=each)["conformance"] for each in narrowed} == narrowed
    saved = bench.results(profile="choices;omits dtd")
    assert saved["within-scope"] == 80
    assert [phrase.split(":")[0] for phrase in saved["omits"]] == ["dtd", "pis"]


def test_a_parser_without_namespaces_has_no_score_for_them(xmlassay):
    done = xmlassay(
        "run", "--adapter=ref", "--without=namespaces", "--family=namespace", "--json=-"
    )
    saved = json.loads(done.stdout)
    assert saved["total"]["pass"] and saved["groups"]["Namespaces"]["score"] is None
