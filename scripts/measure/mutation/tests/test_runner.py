"""A kill is a case that passed and now fails, on the real runner and the reference's adapter."""

import pytest

from measure.mutation import coverage
from measure.mutation.commands import Failure, run
from measure.mutation.runner import Runner, Selection


@pytest.fixture
def runner(build, tmp_path):
    return Runner(build / "bin" / "xmlassay", build / "libexec" / "xmlassay" / "ref", tmp_path)


def test_a_fault_is_noticed_only_by_the_cases_that_show_it(runner):
    baseline = runner.baseline(Selection("unique", ["--id", "attr/unique/*"]))
    assert baseline.passing
    assert not runner.notices(baseline)
    assert runner.notices(baseline, None, "--disable", "wfc-unique-att-spec")
    assert not runner.notices(baseline, None, "--disable", "wfc-no-recursion")


def test_a_fault_of_the_runner_is_no_kill(runner):
    baseline = runner.baseline(Selection("unique", ["--id", "attr/unique/*"]))
    baseline.ids.unlink()
    with pytest.raises(Failure, match="status 2"):
        runner.notices(baseline)


def test_coverage_is_read_by_function(tmp_path):
    source = (
        "int unused(void) { return 0; }\nint main(int n, char **v)\n{\nif (n > 1) return 1;\n}\n"
    )
    (tmp_path / "a.c").write_text(source)
    run("gcc", "--coverage", tmp_path / "a.c", "-o", "a", folder=tmp_path)
    run(tmp_path / "a")
    functions = {each.name: each for each in coverage.read(tmp_path, lambda path: True)}
    assert (functions["main"].ran, functions["unused"].ran) == (True, False)
    assert functions["main"].lines == range(2, 6)
    assert coverage.branch_coverage(functions.values()) == "1 of 2 (50.0%)"
