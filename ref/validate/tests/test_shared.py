"""The documents of a folder share one reading of their DTD, which changes no result."""

import itertools
import json
import re
import subprocess

import pytest

DTD = """<!ENTITY % model '(b*)'><!ENTITY % part SYSTEM 'part.ent'>%part;
<!ELEMENT a %model;><!ENTITY word 'one'><!ENTITY file SYSTEM 'file.ent'><!ENTITY loop '&loop;'>
<!ATTLIST b id ID #IMPLIED to IDREF #IMPLIED k (one|two) '&word;'>"""
PROLOGS = ["", "<?xml version='1.1'?>", "<?xml version='1.0' standalone='yes'?>"]
SUBSETS = [
    "",
    "<!ENTITY own '<b/>'>",
    "<!ENTITY word 'three'>",
    "<!ENTITY % model 'ANY'>",
    "<!ENTITY % other '<!ENTITY own \"\">'>%other;",
    "<!ATTLIST b k CDATA 'mine'>",
    "<!ELEMENT b ANY>",
]
BODIES = ["<b id='x'/>", "<b to='x'/>", "text", "&own;", "&file;", "<b>&loop;", "<b k=' two '/>"]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dtd").mkdir()
    (tmp_path / "dtd/part.ent").write_text("<!ELEMENT b (#PCDATA)>")
    (tmp_path / "dtd/file.ent").write_text("<b>from a file</b>")
    (tmp_path / "dtd/a.dtd").write_text(DTD)
    return tmp_path


def write(folder, documents):
    for number, (prolog, subset, body) in enumerate(documents):
        text = f"{prolog}<!DOCTYPE a SYSTEM 'dtd/a.dtd' [{subset}]><a>{body}</a>"
        (folder / f"{number:03}.xml").write_text(text)
    return sorted(folder.glob("*.xml"))


@pytest.mark.parametrize("more", ["", "<!ELEMENT c (b?,b?)><!ATTLIST c x CDATA '&own;'>", "<!"])
def test_each_document_has_the_result_that_it_has_alone(xmlref, folder, more):
    (folder / "dtd/a.dtd").write_text(DTD + more)
    files = write(folder, itertools.product(PROLOGS, SUBSETS, BODIES))
    for options in "check --valid --jobs=3", "select --loop=//b --field=k=@k --field=t=.":
        alone = [xmlref(*options.split(), "--external", file) for file in files]
        together = xmlref(*options.split(), "--external", folder)
        out, errors = together.stdout, together.stderr
        for file, done in zip(files, alone):
            own = b"".join(line for line in done.stderr.splitlines(True) if b"no rows" not in line)
            assert (out[: len(done.stdout)], errors[: len(own)]) == (done.stdout, own), file
            out, errors = out[len(done.stdout) :], errors[len(own) :]
        assert out == b"" and together.stderr


@pytest.mark.parametrize(
    "options",
    [
        "check",
        "check --valid --jobs=4",
        "check --dtd=dtd/a.dtd --jobs=4",
        "select --loop=/a --field=k=b/@k",
    ],
)
def test_the_dtd_is_opened_once(build, folder, options):
    write(folder, [("", subset, "<b/>" * 999) for subset in SUBSETS[:2] * 20])
    command = [build / "bin/xmlref", *options.split(), "--external", "."]
    trace = ["strace", "-f", "-o", "trace", "-E", "ASAN_OPTIONS=detect_leaks=0"]
    subprocess.run([*trace, *command], cwd=folder, check=True, capture_output=True)
    opened = re.findall(r'open\w*\(.*"dtd/(.*)"', (folder / "trace").read_text())
    assert opened == ["a.dtd", "part.ent"]


def test_many_dtds_are_not_mixed_up(xmlref, tmp_path):
    for number in range(120):
        kind = number % 40
        (tmp_path / f"{kind}.dtd").write_text(f"<!ELEMENT e{kind} EMPTY>")
        (tmp_path / f"{number:03}.xml").write_text(
            f"<!DOCTYPE e{kind} SYSTEM '{kind}.dtd'><e{kind}/>"
        )
    done = xmlref("check", "--valid", "--external", "--json", "--jobs=4", tmp_path)
    assert json.loads(done.stdout)["summary"]["accepted"] == 120
