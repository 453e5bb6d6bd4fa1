"""How what a library writes is judged."""

import json
import re
import sys

import pytest

WRITES = "facets comments pis;writes documents values"


def add(bench, name, document, trace, scripts, **frames):
    """`scripts` says what scripted.py answers when it reads, writes, and writes again."""
    scripts = {"read": f"accept {trace}", **scripts}
    result = {"verdict": "accept", **({} if trace is None else {"trace": trace})}
    frames = {"write": "default", **frames, "entity_name": "s", "entity": json.dumps(scripts)}
    bench.add(f"write/{name}", document, result, rules="", **frames)


def trace_of(xmlref, document):
    return xmlref("events", "-", input=document.encode()).stdout.decode()


def judge_trips(bench, xmlref, rows, profile=WRITES):
    for number, (document, written, *_) in enumerate(rows):
        add(bench, number, document, trace_of(xmlref, document), {"write": f"accept {written}"})
    saved = bench.results(profile=profile)
    names = [f"write/{number}" for number in range(len(rows))]
    return [saved["observed"].get(name, saved["cases"][name]) for name in names]


def test_spelling_is_free(bench, xmlref):
    rows = [
        ('<a b="1" c="&quot;"></a>', "<?xml version='1.0'?>\n<a c='\"' b='1' />\n"),
        ("<a><![CDATA[<]]>&#233;</a>", "<a>&#x3C;<![CDATA[\xe9]]></a>"),
        ('<a xmlns:p="u:1"><b xmlns:p="u:1" xmlns=""/></a>', '<a xmlns:p="u:1"><b/></a>'),
        ('<!DOCTYPE a [<!ENTITY e "x"><!ATTLIST a b CDATA "v">]><a>&e;</a>', '<a b="v">x</a>'),
    ]
    assert judge_trips(bench, xmlref, rows) == ["pass"] * len(rows)


def test_meaning_is_not(bench, xmlref):
    rows = [
        ('<a b="&#9;"/>', '<a b="\t"/>', "changed-meaning"),
        ("<a><b/></a>", "<a>\n<b/>\n</a>", "changed-meaning"),
        ("<a><!--c--></a>", "<a/>", "changed-meaning"),
        ('<a xmlns="u:1"><b xmlns=""/></a>', '<a xmlns="u:1"><b/></a>', "changed-meaning"),
        ('<a xmlns:p="u:1" b="p:c"/>', '<a b="p:c"/>', "changed-meaning"),
        (
            '<a><b xmlns:p="u:1"/><c xmlns:p="u:1"/></a>',
            '<a><b xmlns:p="u:1"/><c/></a>',
            "changed-meaning",
        ),
        ('<!DOCTYPE a [<!ATTLIST a b CDATA "v">]><a/>', "<a/>", "changed-meaning"),
        ("<a>]]&gt;</a>", "<a>]]></a>", "wrote-ill-formed"),
        ('<p:a xmlns:p="u:1"/>', "<p:a/>", "wrote-ill-formed"),
        ("<a>\xe9</a>", '<?xml version="1.0" encoding="US-ASCII"?><a>\xe9</a>', "wrote-ill-formed"),
        ("<a>&lt;b/></a>", "<a><b/></a>", "became-markup"),
        ("<a b='\" c=\"1'/>", '<a b="" c="1"/>', "became-markup"),
    ]
    assert judge_trips(bench, xmlref, rows) == [row[2] for row in rows]


@pytest.mark.parametrize(
    "line, outcomes",
    [
        ("", ["changed-meaning", "changed-meaning", "pass", "pass"]),
        ("hides prefixes", ["pass", "changed-meaning", "pass", "pass"]),
        ("writes own-prefixes", ["pass", "changed-meaning", "pass", "pass"]),
        ("facets doctype", ["changed-meaning"] * 3 + ["pass"]),
        ("writes declarations", ["changed-meaning"] * 4),
    ],
)
def test_the_profile_says_what_is_kept(bench, xmlref, line, outcomes):
    rows = [
        ('<p:a xmlns:p="u:1"/>', '<a xmlns="u:1"/>'),
        ('<p:a xmlns:p="u:1"/>', '<p:a xmlns:p="u:2"/>'),
        ('<!DOCTYPE a SYSTEM "s"><a/>', '<!DOCTYPE a SYSTEM "t"><a/>'),
        ('<!DOCTYPE a [<!ENTITY e "x">]><a/>', "<!DOCTYPE a><a/>"),
    ]
    assert judge_trips(bench, xmlref, rows, f"{WRITES};{line}") == outcomes


def test_a_misread_document_is_not_blamed_on_the_writer_and_a_second_round_is(bench):
    trace = 'start "a"\ntext "x"\nend "a"\n'
    for name, scripts in {
        "misread": {"read": 'accept start "a"\nend "a"', "write": "accept <a/>"},
        "unread": {"read": "not-well-formed", "write": "not-well-formed"},
        "unwritten": {"write": "not-well-formed"},
        "respelled": {"write": "accept <a>&#120;</a>", "again": "accept <a >x</a>"},
        "drifts": {"write": "accept <a>&#120;</a>", "again": "accept <a>&amp;#120;</a>"},
        "chokes": {"write": "accept <a>&#120;</a>", "again": "not-well-formed"},
    }.items():
        add(bench, name, "<a>x</a>", trace, scripts)
    saved = bench.results(profile=WRITES)
    assert saved["observed"] == {
        "write/unwritten": "not-well-formed",
        "write/drifts": "unstable",
        "write/chokes": "unstable",
    }
    assert (saved["total"]["pass"], saved["total"]["not-applicable"]) == (1, 2)


@pytest.mark.parametrize("misreads", [True, False])
def test_a_new_fault_in_reading_takes_the_second_rounds_that_it_fails(bench, tmp_path, misreads):
    trace = 'start "a"\ntext "x"\nend "a"\n'

    def titles(broken, *options):
        bench.frames = []
        for number in range(6):
            bench.add(f"read/{number}", "not-well-formed" if broken and misreads else "<a/>")
            bench.add(f"other/{number}", "<a/>")
        again = "not-well-formed" if broken else "accept <a>x</a>"
        add(bench, "trip", "<a>x</a>", trace, {"write": "accept <a>&#120;</a>", "again": again})
        saved = bench.results("--baseline", tmp_path / "known", *options, profile=WRITES)
        return [cause["title"].partition(",")[0] for cause in saved["causes"]]

    assert titles(False, "--update-baseline") == []
    assert titles(True) == [
        "rejects a well-formed document" if misreads else "cannot read what it wrote"
    ]


def test_a_value_that_cannot_be_written_is_refused_or_mended(bench):
    events = 'start "a"\ncomment "x--><b/><!--y"\nend "a"\n'
    answers = {
        "not-well-formed": None,
        "accept <a><!--x- -><b/><!- -y--></a>": None,
        "accept <a><!--x---><!---><b/><!---><!---y--></a>": "wrote-ill-formed",
        "accept <a><!--x- --><!---><b/><!- --><!---y--></a>": None,
        "accept <a/>": None,
        "accept <a><!--x--><b/><!--y--></a>": "became-markup",
        "accept <a><!--x-->&lt;b/>&lt;!--y--></a>": "became-markup",
        "say crash": "crash",
    }
    for number, answer in enumerate(answers):
        add(bench, number, events, None, {"write": answer}, build="events")
    add(
        bench,
        "lost",
        'start "a"\nstart "b c"\nend "b c"\nend "a"\n',
        None,
        {"write": "accept <a/>"},
        build="events",
    )
    observed = bench.results(profile=WRITES)["observed"]
    assert [observed.get(f"write/{number}") for number in range(len(answers))] == list(
        answers.values()
    )
    assert observed["write/lost"] == "changed-meaning"


def test_a_case_goes_only_to_a_library_that_can_write_it(bench):
    empty, scripts = 'start "a"\nend "a"\n', {"write": "accept <a/>"}
    add(bench, "documents", "<a/>", empty, scripts)
    add(bench, "encodings", "<a/>", empty, scripts, write="UTF-16")
    add(bench, "values", empty, empty, scripts, build="events")
    add(bench, "namespaces", empty, empty, scripts, build="namespaces")
    commented = 'comment "c"\n' + empty
    add(bench, "comment", commented, commented, scripts, build="events")
    for words in "documents", "values", "documents encodings values namespaces":
        cases = bench.results(profile=f"writes {words}")["cases"]
        applied = {name for name, status in cases.items() if status != "not-applicable"}
        assert applied == {f"write/{word}" for word in words.split()}


def run_family(xmlassay, *arguments):
    done = xmlassay("run", "--family=write", "--json=-", *arguments)
    assert done.stdout, done.stderr
    return json.loads(done.stdout)


def test_the_reference_writes_everything_right(xmlassay):
    total = run_family(xmlassay, "--adapter=ref")["total"]
    assert total["fail"] == 0
    assert total["pass"] > 2500


def test_libxml2_builds_and_writes_what_it_is_given(xmlassay):
    saved = run_family(xmlassay, "--adapter=libxml2")
    built = [
        status for name, status in saved["cases"].items() if name.startswith("write/build/text/")
    ]
    assert len(built) > 100 and set(built) == {"pass"}
    assert saved["cases"]["write/trip/content/mixed"] == "pass"


def test_copying_passes_every_round_trip(xmlassay):
    total = run_family(xmlassay, "--output=xml", "--", "cat", "{}")["total"]
    assert total["fail"] == total["refused"] == 0 and total["pass"] > 1900


def test_each_fault_of_a_command_is_one_finding_with_the_bytes_written(xmlassay):
    command = ["sed", "s/&#x9;/\\t/g; s/]]&gt;/]]>/g", "{}"]
    ids = ["--id=write/trip/text/*", "--id=write/trip/attribute/*"]
    causes = run_family(xmlassay, *ids, "--output=xml", "--", *command)["causes"]
    written = sorted(dict(cause["failures"][0]["details"])["written"] for cause in causes)
    assert written == ['<a b="\\t"/>', "<a>]]></a>"]


def test_the_example_adapter_gains_round_trips_in_five_lines(xmlassay, request, tmp_path):
    guide = (request.path.parents[2] / "docs" / "getting-started.md").read_text()
    xmlassay("init", "python", tmp_path)
    adapter = (tmp_path / "adapter.py").read_text()
    patch = guide.split("```diff\n")[1].split("```")[0]
    assert patch.count("\n+") <= 5
    for mark, old, added in re.findall(r"^([- ])(.*\n)((?:\+.*\n)+)", patch, re.MULTILINE):
        assert old in adapter
        adapter = adapter.replace(old, (old if mark == " " else "") + re.sub(r"(?m)^\+", "", added))
    (tmp_path / "adapter.py").write_text(adapter)
    saved = run_family(xmlassay, "--adapter", sys.executable, "--", tmp_path / "adapter.py")
    assert saved["cases"]["write/trip/attribute/tab"] == "pass"
    assert saved["cases"]["write/trip/text/cr"] == "fail"


def test_a_plain_run_checks_the_writer_of_a_parser_that_has_one(xmlassay):
    def families(*options):
        cases = json.loads(xmlassay("run", "--shard=1/50", "--json=-", *options).stdout)["cases"]
        return {name.partition("/")[0] for name in cases} & {"write", "growth"}

    assert families("--adapter=ref") == {"write"}
    assert families("--adapter=ref", "--tier=full") == families("--adapter=expat") == set()
