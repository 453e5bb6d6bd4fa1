"""xmlassay fuzz, on the reference with and without planted bugs."""

import json
import re
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

ENTITY_IN_CDATA = 'start-cdata\ntext ".*&amp;'
CHOICES = "choices namespaces external-general external-parameter internal-parameter"


class Fuzzer:
    def __init__(self, xmlassay, build, folder):
        self.xmlassay, self.build, self.folder = xmlassay, build, folder
        self.log, self.out = folder / "log", folder / "out"

    def parser(self, *bugs):
        script = Path(__file__).with_name("planted.py")
        real = self.build / "libexec/xmlassay/ref"
        return ["-j1", "--adapter", sys.executable, "--", "-S", script, real, self.log, *bugs]

    def __call__(self, *options, bugs=(), inputs=800):
        self.log.unlink(missing_ok=True)
        options = "--out", self.out, "--inputs", str(inputs), *options
        return self.xmlassay("fuzz", *options, *self.parser(*bugs))

    def findings(self, *options, **more):
        done = self("--json=-", *options, **more)
        assert done.stdout, done.stderr
        causes = json.loads(done.stdout)["causes"]
        assert done.returncode == bool(causes)
        return [dict(cause["failures"][0]["details"]) for cause in causes]

    def requests(self):
        log = self.log.read_bytes().replace(b"case 5\ntrial\ndocument 4\n<a/>\n", b"")
        return log.split(b"case 8\ndocument\n")[1:]

    def profile(self, text):
        (self.folder / "profile").write_text(f"xmlassay-profile 1\n{text}\n")
        return "--profile", self.folder / "profile"


@pytest.fixture
def fuzz(xmlassay, build, tmp_path):
    return Fuzzer(xmlassay, build, tmp_path)


def test_nothing_is_found_in_the_reference_and_most_inputs_are_judged(xmlassay, tmp_path):
    done = xmlassay("fuzz", "--adapter=ref", "--inputs=10000", "--out", tmp_path)
    judged = re.search(rb"10,000 inputs of seed 1. (\d),\d+ were judged, and 0 failed", done.stdout)
    assert done.returncode == 0 and int(judged[1]) >= 8
    assert [path.name for path in tmp_path.iterdir()] == ["bookmark"]


def test_a_writer_need_not_keep_what_only_an_entity_can_hold(xmlassay, tmp_path):
    for name, markup in ("comment", "<!--&#13;-->"), ("pi", "<?p x&#13;?>"):
        (tmp_path / f"{name}.xml").write_text(f"<!DOCTYPE a [<!ENTITY e '{markup}'>]><a>&e;</a>")
    options = "--inputs=2000", "--from", tmp_path, "--out", tmp_path / "out"
    assert xmlassay("fuzz", "--adapter=ref", *options).returncode == 0


def test_a_finding_is_reduced_replayed_kept_and_then_listed(fuzz, xmlassay, tmp_path):
    bug = "lose", ENTITY_IN_CDATA
    simple = fuzz.profile(f"{CHOICES}\nfacets cdata comments\nomits dtd bytes")
    (found,) = fuzz.findings(*simple, bugs=bug)
    assert re.fullmatch(r"<\w><!\[CDATA\[&amp;]]></\w>", found["document"])
    assert found["clause"].startswith("XML 1.0 section")
    assert (fuzz.out / found["case"] / "document.xml").read_text() == found["document"]
    note = (fuzz.out / f"{found['case']}.txt").read_text()
    assert f"clause: {found['clause']}\nreplay: {found['rerun']}\n" in note
    replay = shlex.split(found["rerun"])[1:]
    assert xmlassay(*replay).returncode == 1
    assert xmlassay(*replay[: -len(bug)]).returncode == 0

    known = *simple, "--baseline", tmp_path / "known"
    assert fuzz(*simple, bugs=bug, inputs=1).returncode == 1
    assert fuzz(*known, "--update-baseline", bugs=bug, inputs=1).returncode == 0
    kept = (fuzz.out / "findings.cases").rename(tmp_path / "kept.cases")
    done = fuzz(*known, "--suite", kept, "--seed=2", bugs=bug)
    assert done.returncode == 0 and b"Passed over" in done.stdout
    # The same symptom from another cause is not excused.
    other = fuzz.findings(*known, "--suite", kept, bugs=(*bug, "lose", r'comment ".*\?'))
    assert {"<!--?-->" in each["document"] for each in other} == {True}


def test_a_failure_of_the_suite_is_named_and_passed_over_only_if_listed(fuzz, xmlassay, tmp_path):
    bug = "accept", "<!--[^-]*--[^>]"
    done = fuzz(bugs=bug, inputs=3000)
    assert done.returncode == 1 and re.search(rb"the case \S+ fails alike", done.stdout)
    known = "--baseline", tmp_path / "known"
    xmlassay("run", "--rule=comment", *known, "--update-baseline", *fuzz.parser(*bug))
    report = fuzz(*known, bugs=bug, inputs=1).stdout
    assert b"Passed over" in report and b"[15] Comment" not in report


def test_a_listed_case_excuses_only_what_its_own_bug_needs(fuzz, xmlassay, tmp_path):
    """Some listed cases have a comment too, and both bugs give one message."""
    old, new = ("reject", r"\A<\?xml version=.1\.0. encoding=.UTF-8.\?>"), ("reject", "<!--")
    options = *fuzz.profile(f"{CHOICES}\nomits dtd bytes"), "--baseline", tmp_path / "known"
    xmlassay("run", "--id=format/*", *options, "--update-baseline", *fuzz.parser(*old))
    assert re.search(rb"(?s)document \d+\n<\?xml[^\0]{0,400}<!--", fuzz.log.read_bytes())
    found = fuzz.findings(*options, bugs=(*old, *new), inputs=60)
    assert any("<!--" in each["document"] for each in found)


def test_it_can_stop_at_the_first_finding(fuzz):
    bugs = "reject", "<!--", "lose", "start-cdata"
    assert len(fuzz.findings("--fail-fast", bugs=bugs)) == 1 and len(fuzz.requests()) < 800


def test_a_listed_bug_is_known_in_another_spelling(fuzz, xmlassay, tmp_path):
    bug = "reject", "&#"
    options = *fuzz.profile(f"{CHOICES}\nomits dtd bytes"), "--baseline", tmp_path / "known"
    xmlassay("run", "--tier=core", *options, "--update-baseline", *fuzz.parser(*bug))
    (tmp_path / "own.xml").write_text("<doc>x&#x1F600;</doc>")
    done = fuzz(*options, "--from", tmp_path, "--verbose", bugs=bug, inputs=40)
    assert re.search(rb"KNOWN like \S+: <\w>&#65;</\w>", done.stdout)


def test_one_character_that_is_let_through_in_many_places_is_one_finding(fuzz, tmp_path):
    """Another character is another finding."""
    documents = ["<a b\xaa=''/>", "<?p\xaa?><a/>", "<a></a\xd7>"]
    bug = "accept", "\\A(<a b\xaa=|<[?]p\xaa|<a></a\xd7)"
    for number, document in enumerate(documents):
        (tmp_path / f"{number}.xml").write_text(document)
    options = *fuzz.profile(f"{CHOICES}\nomits dtd bytes"), "--from", tmp_path, "--json=-"
    saved = json.loads(fuzz(*options, bugs=bug).stdout)
    assert sorted(len(cause["failures"]) for cause in saved["causes"]) == [1, 2]
    notes = [path.read_text() for path in fuzz.out.glob("fuzz/*.txt")]
    assert sum("\nexpected: not-well-formed: line 1, column 7: " in each for each in notes) == 1


def test_a_failure_is_reduced_out_of_the_entities_that_it_does_not_need(fuzz, tmp_path):
    inner = "<!NOTATION n SYSTEM &#39;a-longer-identifier&#39;><?_ Z?>"
    (tmp_path / "own.xml").write_text(f"<!DOCTYPE _ [<!ENTITY % p '{inner}'>%p;]><_>t</_>")
    options = *fuzz.profile(f"{CHOICES}\nfacets pis dtd-pis"), "--from", tmp_path
    (found,) = fuzz.findings(*options, bugs=("drop", r'(?m)^pi "\w+" "Z"\n'), inputs=2000)
    assert re.fullmatch(r"(<!DOCTYPE [a-z]\[)?<\?[a-z] Z\?>(]>)?<[a-z]/>", found["document"])


@pytest.mark.parametrize("action, outcome", [("crash", "crash"), ("hang", "timeout")])
def test_a_crash_or_a_hang_is_found(fuzz, tmp_path, action, outcome):
    (tmp_path / "own.xml").write_text("<a>Z~</a>")
    options = "--timeout=2", "--from", tmp_path
    (found,) = fuzz.findings(*options, bugs=(action, "Z~"), inputs=50)
    assert found["actual"].startswith(outcome) and "Z~" in found["document"]
    # On a busy machine, the short timeout with which a hang is reduced may not be met.
    assert action == "hang" or found["document"] in ("<a>Z~</a>", "<a>Z~", "Z~")


def test_a_failure_that_does_not_recur_is_not_hidden(fuzz):
    done = fuzz(bugs=("once", "CDATA"), inputs=50)
    assert done.returncode == 1 and b"passed when given again" in done.stderr
    assert b"CDATA" in (fuzz.out / "unsteady/document.xml").read_bytes()


def test_a_seed_gives_the_same_inputs_and_a_second_run_goes_on(fuzz):
    fuzz("--seed=0", inputs=200)
    whole = fuzz.requests()
    fuzz("--seed=7", inputs=200)
    assert len(set(fuzz.requests()) & set(whole)) < 10
    fuzz("--seed=0", inputs=120)
    first = fuzz.requests()
    assert b"seed 0, after the 120 tried before" in fuzz(inputs=80).stdout
    assert first + fuzz.requests() == whole


def test_ctrl_c_leaves_a_place_to_resume(build, tmp_path):
    bookmark = tmp_path / "bookmark"
    command = [build / "bin/xmlassay", "fuzz", "--adapter=ref", "--time=300", "--out", tmp_path]
    with subprocess.Popen(
        command, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as running:
        while running.poll() is None and not (
            bookmark.exists() and re.search("next [1-9]", bookmark.read_text())
        ):
            time.sleep(0.05)
        running.send_signal(signal.SIGINT)
    assert running.returncode == -signal.SIGINT
    done = subprocess.run([*command, "--inputs=1"], capture_output=True)
    assert done.returncode == 0 and b"tried before" in done.stdout


@pytest.mark.parametrize(
    "profile, within, beyond",
    [
        ("omits dtd", "<!--", "<!DOCTYPE"),
        ("omits dtd\nreads doctype", "<!ENTITY", r"(?s)<!ENTITY e .*&e;"),
        ("omits dtd\nreads internal-entities", r"(?s)<!ENTITY e .*&e;", "NMTOKENS"),
        ("omits bytes", "é", r"\A(\xff\xfe|\xfe\xff|\xef\xbb\xbf|<\?xml[^>]*ISO-8859-1['\"])"),
        ("omits fifth-edition-names", "<résumé", r"\A[^!?]*<\xf0\x90\x80\x80"),
    ],
)
def test_inputs_stay_within_the_profile(fuzz, profile, within, beyond):
    """The parser rejects what is beyond it. That is found unless its profile says so."""
    options = fuzz.profile(f"{CHOICES}\n{profile}")
    assert fuzz.findings(*options, bugs=("reject", beyond)) == []
    assert re.search(within.encode(), fuzz.log.read_bytes())
    fuzz("--seed=2", *fuzz.profile(CHOICES))
    documents = (re.split(rb"(?m)^document \d+\n", each)[-1] for each in fuzz.requests())
    assert any(re.search(beyond.encode(), each) for each in documents)


def test_a_parser_may_stop_where_the_specification_lets_it(fuzz, tmp_path):
    """A parser is asked only what can be judged. The last document is the control."""
    documents = [
        "<Q xml:space='Z'/>",
        "<Q xmlns='Z z'/>",
        "<Q xmlns='Z&lt;'/>",
        "<!DOCTYPE Q [<!ENTITY Z SYSTEM 'a#b'>]><Q/>",
        "<!DOCTYPE Q [<!ENTITY lt 'Z'>]><Q/>",
        "<!DOCTYPE Q [<!ENTITY Z '&Z;'>]><Q/>",
        "<!DOCTYPE Q [<!ENTITY Z '&Y;'>]><Q/>",
        "<!DOCTYPE Q [<!ELEMENT Q (Z?,Z)>]><Q/>",
        "<!DOCTYPE Q SYSTEM 'absent'><Q/>",
        "<!DOCTYPE Q [<!ENTITY % Z '&\u0132;'>]><Q/>",
        "<?xml version='1.0' standalone='yes'?>"
        "<!DOCTYPE Q [<!ENTITY % Y '<!ENTITY &#37; Z \"\">'>%Y;%Z;]><Q/>",
        "<?xml version='1.0' encoding='Shift_JIS'?><Q/>",
        "<!DOCTYPE Q [<!ENTITY Z 'z'>]><Q xml:space='default' xmlns='urn:z'>&Z;</Q>",
    ]
    for number, document in enumerate(documents):
        (tmp_path / f"{number}.xml").write_text(document)
    options = fuzz.profile(f"{CHOICES} recovers:ns-uri-reference\nomits fifth-edition-names")
    assert fuzz.findings(*options, "--from", tmp_path, inputs=2000) == []
    log = fuzz.log.read_bytes()
    assert [each for each in documents if f"\n{each}\n".encode() in log] == documents[-1:]


def test_a_command_that_writes_is_judged_on_round_trips(xmlassay, build, tmp_path):
    options = "fuzz", "--output=xml", "--inputs=60", "--json=-", "--out", tmp_path
    (tmp_path / "profile").write_text("xmlassay-profile 1\nchoices namespaces\nomits dtd bytes\n")
    options += "--profile", tmp_path / "profile", "--"
    script = '"$0" check "$1" && sed "$2" "$1"'
    xmlref = build / "bin/xmlref"
    assert xmlassay(*options, "sh", "-c", script, xmlref, "{}", "").returncode == 0
    done = xmlassay(*options, "sh", "-c", script, xmlref, "{}", "s/&lt;/</")
    assert done.returncode == 1 and b"wrote-ill-formed" in done.stdout


@pytest.mark.parametrize("option", ["--time=0", "--time=soon", "--seed=-1", "--from=missing"])
def test_a_mistake_in_the_options_is_named(xmlassay, tmp_path, option):
    done = xmlassay("fuzz", "--adapter=ref", "--out", tmp_path, option)
    assert done.returncode == 2 and option.split("=")[1].encode() in done.stderr
