"""The verdicts of the family growth, on a parser that spends just what each document tells it."""

import functools
import re
import sys
from pathlib import Path

import pytest

from conformance.growth import collisions, shapes
from conformance.rules import RULES

OBEDIENT = [sys.executable, "-S", Path(__file__).with_name("obedient.py")]
ADAPTER = ["--adapter", OBEDIENT[0], "--", *OBEDIENT[1:]]
COMMAND = ["--", *OBEDIENT, "{}"]
WRAPPED = ["--adapter", "sh", "--", "-c", '"$@"; exit', "sh", *OBEDIENT]
SQUARE = "burn((n / 32768) ** 2 / 5)"
SHAPES = {shape.name: shape for shape in shapes()}


def add(bench, name, program, *settings):
    recipe = "\n".join([f"document {program}\\n{{x}}", "reach 65536", *settings])
    bench.add(f"growth/{name}", "sample", "accept", recipe=recipe)


def measure(bench, program, *settings, parser=ADAPTER, timeout=30):
    add(bench, "x", program, *settings)
    saved = bench.results("--family=growth", f"--timeout={timeout}", parser=parser)
    details = saved["details"].get("growth/x", {})
    assert saved["status"] == bool(details)
    return saved["observed"].get("growth/x"), details.get("actual"), saved["growth"]["growth/x"]


@pytest.mark.parametrize("parser", [ADAPTER, COMMAND, WRAPPED], ids=["adapter", "command", "child"])
def test_a_square_law_is_found_and_explained(bench, parser):
    observed, actual, entry = measure(bench, SQUARE, parser=parser)
    assert observed == "superlinear" and 1.6 <= entry["exponent"] < 2.4
    assert re.match(r"1 MB takes about [\d.]+ (min|s): .* to the power [\d.]+\n", actual)
    assert f"--count {entry['points'][-1][0]} growth/x" in actual
    assert [point[:2] for point in entry["reference"]] == [point[:2] for point in entry["points"]]


@pytest.mark.parametrize(
    "program",
    [
        pytest.param("burn(n * 8e-6)", id="slow but linear"),
        pytest.param("burn(n * (1e-6 if n < 20000 else 3.5e-6))", id="one step, as out of a cache"),
        pytest.param(
            "burn(0.4 * (n > 9000 and not memory)); n > 9000 and memory.update(a=1)", id="pause"
        ),
        pytest.param("time.sleep((n / 65536) ** 2 / 2)", id="waiting is no cost"),
        pytest.param("occupy(n * 2000)", id="lavish but linear"),
        pytest.param("content = occupy(n * n / 30); burn(len(content) * 3e-8)", id="long answer"),
    ],
)
def test_what_is_not_the_parsers_growth_passes(bench, program):
    assert measure(bench, program)[0] is None


@pytest.mark.parametrize("pace, observed", [("1e-6", None), ("0", "superlinear")])
def test_only_a_slow_parser_may_take_seconds_to_outgrow_a_cache(bench, monkeypatch, pace, observed):
    monkeypatch.setenv("OBEDIENT_PACE", pace)
    program = "burn(n * 1.25e-6 * min(max(n / 104000, 1), 5))"
    assert measure(bench, program, "reach 524288")[0] == observed


def test_a_long_answer_excuses_no_more_than_its_length(bench):
    assert measure(bench, f"content = occupy(n * 20); {SQUARE}")[0] == "superlinear"


def test_a_long_answer_does_not_excuse_expansion(bench):
    observed, actual, _ = measure(bench, "content = occupy(n * n / 30)", "expands yes")
    assert observed == "superlinear" and "flood" in actual


def test_expansion_up_to_a_limit_passes(bench):
    program = f"outcome = b'limit' if n > 40000 else outcome; n > 40000 or {SQUARE}"
    assert measure(bench, program, "expands yes")[0] is None


def test_a_square_law_is_followed_past_the_reach(bench):
    observed, _, entry = measure(bench, "burn((n / 65536) ** 2 / 100)")
    assert observed == "superlinear" and entry["points"][-1][1] > 200_000


def test_a_square_law_is_found_that_shows_only_in_the_last_doubling(bench):
    program = "burn(max(0.002, (n / 65536) ** 2 / 30))"
    assert measure(bench, program)[0] == "superlinear"


def test_memory_is_measured_apart_from_time(bench):
    observed, actual, _ = measure(bench, "memory['kept'] = occupy(n * n / 30); burn(n * 4e-6)")
    assert observed == "superlinear" and re.search(r"and [\d.]+ GB of memory", actual)


def test_a_command_is_not_charged_with_the_runners_memory(bench):
    recipe = "document pass\\n{x}\nreach 45000000"
    bench.add("growth/huge", "sample", "accept", recipe=recipe)
    observed, _, entry = measure(bench, "pass", parser=COMMAND)
    assert observed is None and max(point[3] for point in entry["points"]) < 20 << 20


def test_runaway_time_is_stopped(bench):
    observed, actual, entry = measure(bench, "burn(2 ** min(n - 40, 99))", timeout=1)
    assert observed == "superlinear" and "takes more than" in actual
    assert max(point[2] for point in entry["points"]) < 2


def test_a_stopped_trial_is_repeated_even_if_the_size_before_then_looks_sound(bench, tmp_path):
    mark = repr(str(tmp_path / "stopped"))
    doubt = f"n > 60000 and not os.path.exists({mark}) and burn(0.03)"
    program = f"n > 70000 and (open({mark}, 'w'), burn(9)); {doubt}"
    assert measure(bench, program, timeout=1)[0] == "superlinear"


def test_runaway_memory_is_stopped(bench):
    program = "n > 9000 and [occupy(1 << 24) for _ in range(256)]"
    observed, actual, entry = measure(bench, program)
    assert observed == "superlinear" and "GB of memory" in actual
    assert max(point[3] for point in entry["points"]) < 3 << 30


def test_a_refusal_passes_and_is_shown_with_its_size(bench):
    observed, _, entry = measure(bench, "outcome = b'limit' if n > 5000 else outcome")
    assert observed is None and entry["refusal"] == "from 5 KB (a count of 5,001)"


def test_a_limit_that_comes_too_late_fails(bench):
    program = "outcome = b'limit' if n > 3000 else outcome; 1000 < n <= 3000 and burn(9)"
    assert measure(bench, program, "expands yes", timeout=1)[0] == "superlinear"


def test_a_refusal_that_is_not_quick_fails(bench):
    assert measure(bench, f"outcome = b'limit'; {SQUARE}")[0] == "superlinear"


@pytest.mark.parametrize(
    "program, parser, observed, shown",
    [
        ("n > 9000 and os.abort()", ADAPTER, "crash", "killed by signal 6"),
        ("then = os.abort if n > 9000 else then", ADAPTER, "crash", "just after the answer"),
        ("f = lambda k: k and f(k - 1); f(n // 20)", COMMAND, "crash", "a stack overflow"),
        ("n > 9000 and time.sleep(600)", ADAPTER, "timeout", "no answer for"),
    ],
)
def test_a_crash_or_a_hang_fails(bench, program, parser, observed, shown):
    result = measure(bench, program, parser=parser, timeout=1 if "sleep" in program else 30)
    assert result[0] == observed and shown in result[1]


@pytest.mark.parametrize("power, observed", [(2, "superlinear"), (1.3, "crash")])
def test_a_crash_after_a_square_law_is_told_of_with_it(bench, power, observed):
    result = measure(bench, f"n > 33000 and os.abort(); burn((n / 32768) ** {power} / 6)")
    assert result[0] == observed and "crash" in result[1]


def test_shapes_with_one_cause_are_one_finding_that_a_baseline_holds(bench, tmp_path):
    crash = "outcome = b'crash' if n > 9000 else outcome"
    add(bench, "plain", crash)
    add(bench, "sound", "pass")
    add(bench, "fancy", crash, "like growth/sound growth/plain")
    add(bench, "other", crash, "like growth/sound")
    add(bench, "slow", SQUARE, "like growth/plain")
    saved = bench.results("--family=growth", parser=ADAPTER)
    findings = [sorted(each["id"] for each in cause["failures"]) for cause in saved["causes"]]
    assert sorted(findings) == [["growth/fancy", "growth/plain"], ["growth/other"], ["growth/slow"]]
    options = "--family=growth", f"--baseline={tmp_path / 'baseline'}"
    bench.run(*options, "--update-baseline", parser=ADAPTER)
    assert bench.run(*options, parser=ADAPTER).returncode == 0
    add(bench, "new", crash, "like growth/plain")
    assert bench.run(*options, parser=ADAPTER).returncode == 1


def test_a_shape_that_contains_a_failure_is_not_followed_as_far(bench):
    add(bench, "plain", SQUARE)
    add(bench, "fancy", SQUARE, "like growth/plain")
    saved = bench.results("--family=growth", parser=ADAPTER)
    (cause,) = saved["causes"]
    assert [each["id"] for each in cause["failures"]] == ["growth/plain", "growth/fancy"]
    plain, fancy = (saved["growth"][f"growth/{name}"]["points"] for name in ("plain", "fancy"))
    assert fancy[-1][2] < plain[-1][2] / 2
    assert "1 MB takes" not in saved["details"]["growth/fancy"]["actual"]


def test_a_failure_within_a_shape_is_not_enough_to_fail_it(bench):
    add(bench, "plain", SQUARE)
    add(bench, "linear", "burn(n * 2e-6)", "like growth/plain")
    add(bench, "step", "burn(n * (5e-7 if n < 20000 else 1.7e-6))", "like growth/plain")
    assert list(bench.results("--family=growth", parser=ADAPTER)["observed"]) == ["growth/plain"]


def test_a_verdict_is_the_same_when_the_simpler_shape_is_not_chosen(bench):
    bounded = "burn(min(n / 65536, 1) ** 2 / 8)"
    add(bench, "plain", SQUARE)
    add(bench, "alone", bounded)
    add(bench, "fancy", bounded, "like growth/plain")
    saved = bench.results("--id=growth/alone", "--id=growth/fancy", parser=ADAPTER)
    assert saved["observed"] == {"growth/fancy": "superlinear"}


def test_one_stop_is_not_enough_if_the_smaller_sizes_were_in_proportion(bench, tmp_path):
    mark = repr(str(tmp_path / "stopped"))
    program = f"n > 60000 and not os.path.exists({mark}) and (open({mark}, 'w'), burn(9))"
    assert measure(bench, f"burn(n * 2e-6); {program}", "expands yes", timeout=1)[0] is None
    assert (tmp_path / "stopped").exists()


@pytest.mark.parametrize(
    "name",
    [
        "long/attribute/value/non-ascii.fault",
        "long/start-tag/between/mixed",
        "deep/entities/parameter",
        "collisions/fnv-1a-32/prefixes",
        "collisions/times-31/entities",
        "encoded/utf-16-le/siblings-records",
        "faults/content/bytes",
    ],
)
def test_the_runner_and_the_generator_expand_a_recipe_alike(xmlassay, name):
    shown = xmlassay("show", "--raw", "--count=1001", f"growth/{name}").stdout
    assert shown == SHAPES[name].source(1001).document


def test_show_writes_a_document_of_any_size(xmlassay):
    shown = xmlassay("show", "--raw", "--size=3000000", "growth/deep/entities/text").stdout
    assert 3_000_000 <= len(shown) < 3_000_040


@pytest.mark.parametrize(
    "name, state, step",
    [
        ("times-31", 0, lambda state, byte: state * 31 + byte),
        ("times-33", 5381, lambda state, byte: state * 33 + byte),
        ("fnv-1a-32", 2166136261, lambda state, byte: (state ^ byte) * 16777619 % 2**32),
    ],
)
def test_the_names_differ_and_their_hashes_do_not(name, state, step):
    names = re.findall(rb"<(\w+)/>", SHAPES[f"collisions/{name}/elements"].source(500).document)
    hashes = {functools.reduce(step, each, state) & collisions.LOW_BITS for each in names}
    assert (len(set(names)), len(hashes)) == (500, 1)


def test_every_production_that_repeats_has_a_shape(specs):
    text = re.sub("(?s)<!--.*?-->", "", (specs / "xml-1.0-5e.xml").read_text("utf-8"))
    repeating = {
        number
        for number, body in re.findall(r'(?s)<prod [^>]*num="(\w+)"(.*?)</prod>', text)
        if re.search(r"[*+]|NT-S\b", re.sub(r"'[^']*'|\[[^]]*]", "", body.replace('"', "")))
    }
    rules = {RULES[rule].title for shape in SHAPES.values() for rule in shape.rules.split()}
    assert len(repeating) > 40
    assert repeating - set(re.findall(r"\[(\w+)]", " ".join(rules))) == set()
