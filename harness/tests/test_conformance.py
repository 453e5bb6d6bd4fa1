"""The reference passes the whole suite. scripts/matrix holds the others to their baselines."""

import json

import pytest


def results(xmlassay, *arguments):
    done = xmlassay("run", "--json", "-", *arguments)
    assert done.stdout, done.stderr
    return done.returncode, json.loads(done.stdout)


def new_failures(saved):
    causes = [cause["failures"][0]["details"] for cause in saved["causes"] if not cause["known"]]
    return json.dumps(causes[:5] + saved["stale"][:20], indent=1)


@pytest.mark.parametrize(
    "without",
    [[], ["namespaces"], ["external-general"], ["external-general", "external-parameter"]],
    ids=lambda choices: "+".join(choices) or "all",
)
def test_the_reference_passes_every_case(xmlassay, without):
    status, saved = results(xmlassay, "--adapter=ref", *(f"--without={name}" for name in without))
    assert status == 0, new_failures(saved)
    assert saved["total"]["pass"] > 0
    assert saved["total"]["refused"] == saved["total"]["out-of-scope"] == 0


def test_the_reference_writes_what_it_reads(xmlassay):
    status, saved = results(xmlassay, "--adapter=ref", "--family=write")
    assert status == 0, new_failures(saved)
    assert saved["total"]["pass"] > 2000


def test_an_alias_names_its_case(xmlassay):
    shown = xmlassay("list", "--id", "document/root/two.bytewise.twin").stdout.decode().split()
    assert shown == ["document/root/empty-file.bytewise.twin"]
    assert xmlassay("show", "--raw", "document/root/two.bytewise.twin").stdout == b"<a/>"


def test_a_suite_file_that_was_cut_short_is_refused(xmlassay, build, tmp_path):
    data = (build / "share" / "xmlassay" / "suite.cases").read_bytes()
    (tmp_path / "short").write_bytes(data[: data.rindex(b"\nfolders ") + 1])
    done = xmlassay("run", "--adapter=ref", "--suite", tmp_path / "short")
    assert done.returncode == 2 and b"damaged" in done.stderr
