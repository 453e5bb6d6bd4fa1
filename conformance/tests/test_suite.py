"""What must hold of the suite as a whole."""

import os
import re
import subprocess
import sys
from collections import Counter
from itertools import product
from pathlib import Path

from conformance import editions
from conformance.case import ACCEPT
from conformance.features import CAPACITY, CHOICES, MANDATORY, describe
from conformance.model import CharRef, in_root
from conformance.rules import RULES
from conformance.suite import Suite, is_text
from conformance.suitefile import serialize

PROJECT = Path(__file__).parents[2]


def rules_of_kind(*kinds):
    return {rule.id for rule in RULES.values() if rule.kind in kinds}


def strict(cases):
    return [case for case in cases if case.mode == "strict"]


def test_every_rule_that_can_be_broken_has_a_rejected_case(cases):
    broken = {rule for case in strict(cases) if case.rejects for rule in case.rules}
    assert rules_of_kind("FATAL", "NAMESPACE", "UNSUPPORTED") - broken == set()


def test_every_validity_rule_has_an_invalid_case(cases):
    broken = {
        rule for case in cases if case.mode == "valid" and case.rejects for rule in case.rules
    }
    assert rules_of_kind("VALIDITY") - broken == set()


def test_every_rule_that_shapes_the_output_has_a_case_with_a_trace(cases):
    checked = {rule for case in cases if case.results[0].trace for rule in case.rules}
    assert rules_of_kind("OUTPUT", "ORPHANED") - checked == set()


def test_every_error_has_a_case_for_parsers_that_recover(cases):
    for rule in rules_of_kind("ERROR"):
        assert any(rule in case.rules and f"recovers:{rule}" in case.needs for case in cases), rule


def test_a_rejected_case_first_names_a_rule_that_can_be_broken(cases):
    breakable = rules_of_kind("FATAL", "NAMESPACE", "UNSUPPORTED", "VALIDITY")
    assert [case.id for case in cases if case.twin and case.rules[0] not in breakable] == []


def test_rules_and_features_are_known(cases):
    assert {rule for case in cases for rule in case.rules} <= set(RULES)
    judged = {rule for case in cases if not case.recipe for rule in case.rules}
    assert judged & rules_of_kind("LIMIT", "IO") == set()
    assert {result.clause for case in cases for result in case.results} <= {None, *RULES}
    for need in {need for case in cases for need in case.needs}:
        kind, _ = describe(need.removeprefix("!"))
        assert kind == "choice" or not need.startswith("!")


def test_a_rejected_case_has_an_accepted_twin_that_runs_wherever_it_does(cases):
    by_id = {case.id: case for case in cases}
    for case in (case for case in cases if case.tier != "all"):
        assert bool(case.twin) == case.rejects, case.id
        if twin := case.twin:
            assert by_id[twin.id] is twin and not twin.rejects, case.id
            assert twin.needs <= case.needs and (
                case.tier != "core" or twin.tier == "core"
            ), case.id
            assert (twin.mode, twin.chunks, twin.frames) == (
                case.mode,
                case.chunks,
                case.frames,
            ), case.id


def test_a_case_that_is_not_utf8_needs_bytes(cases):
    plain = (case for case in cases if case.mode == "strict" and "bytes" not in case.needs)
    assert [case.id for case in plain if not is_text(case.source)] == []


def test_exactly_one_result_applies_to_each_profile(cases):
    for conditions in {tuple(result.when for result in case.results) for case in cases}:
        choices = {choice.removeprefix("!") for when in conditions for choice in when}
        assert choices <= set(CHOICES)
        for profile in product(*((choice, f"!{choice}") for choice in choices)):
            assert sum(set(when) <= set(profile) for when in conditions) == 1


def test_ids_can_be_file_names(cases):
    segment = r"[A-Za-z0-9_][A-Za-z0-9._-]{0,79}(?<!\.)"
    assert [case.id for case in cases if not re.fullmatch(f"({segment}/)+{segment}", case.id)] == []


def test_no_id_names_two_cases(cases):
    counts = Counter(name.lower() for case in cases for name in (case.id, *case.aliases))
    assert [name for name, count in counts.items() if count > 1] == []


def test_every_released_id_still_names_a_case(cases):
    assert len(editions.RELEASED) >= 68131
    assert editions.lost(cases) == []
    assert editions.lost(case for case in cases if case.id != "document/root/one") != []


def test_a_released_id_outranks_a_new_one_for_the_same_input():
    suite, document = Suite(), in_root(CharRef(0x20AC))
    case = suite.topic("content", "", "char-ref").accept("euro", document)
    suite.topic("grammar/content/hexadecimal", "", "char-ref").accept("plain", document)
    assert (case.id, case.aliases) == ("grammar/content/hexadecimal/plain", ["content/euro"])


def test_no_two_cases_have_the_same_bytes_and_settings(cases):
    assert len({case.input for case in cases}) == len(cases)


def test_core_is_fit_for_one_process_per_case(cases):
    core = [case for case in cases if case.tier == "core"]
    assert len(core) <= 3000
    assert not any(case.chunks or case.frames or case.mode == "html" for case in core)


def test_output_is_checked_without_a_dtd(cases):
    plain = [case for case in strict(cases) if case.tier == "core" and not case.needs]
    assert sum(case.results[0].verdict == ACCEPT for case in plain) > 200
    assert not any("doctype" in (case.results[0].trace or "").split() for case in plain)


def test_the_bytes_are_the_same_every_time(cases, tmp_path):
    command = [sys.executable, "-B", "-m", "conformance", tmp_path / "suite.cases"]
    subprocess.run(command, cwd=PROJECT, env={**os.environ, "PYTHONHASHSEED": "1"}, check=True)
    identical = (tmp_path / "suite.cases").read_bytes() == serialize(cases)
    assert identical


def test_the_manual_lists_every_feature():
    manual = (PROJECT / "docs" / "profiles.md").read_text("utf-8")
    assert [name for name in (*CHOICES, *MANDATORY, *CAPACITY) if f"`{name}`" not in manual] == []
