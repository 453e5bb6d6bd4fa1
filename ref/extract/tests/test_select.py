"""xmlref select."""

import csv
import io
import json
import shlex
import shutil
import subprocess
from pathlib import Path
from xml.sax.saxutils import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

CLDR = Path("/usr/share/unicode/cldr/common")
MIME = Path("/usr/share/mime/packages/freedesktop.org.xml")
needs_xmllint = pytest.mark.skipif(not shutil.which("xmllint"), reason="needs xmllint")
MUSEUMS = ["--loop", "/museums/museum", "--field", "name=name", "--field", "id=@id"]


def museums(*pairs):
    rows = "".join(f'<museum id="{id}"><name>{name}</name></museum>\n' for id, name in pairs)
    return f'<?xml version="1.0"?>\n<museums>\n{rows}</museums>\n'


def rows_of(done):
    return [list(json.loads(line).values()) for line in done.stdout.splitlines()]


def select(xmlref, file, loop, fields, *options):
    named = [f"--field=f{number}={path}" for number, path in enumerate(fields)]
    done = xmlref("select", "--loop", loop, *named, *options, file)
    assert done.returncode == 0, done.stderr
    return rows_of(done)


def agrees_with_xmllint(rows, file, loop, fields):
    """Compares the count, and up to 20 rows spread over the document."""
    numbers = range(0, len(rows), len(rows) // 20 + 1)
    paths = [f"({loop})[{number + 1}]/{field}" for number in numbers for field in fields]
    parts = "".join(f", '~~', boolean({path}), string({path})" for path in paths)
    command = ["xmllint", "--nonet", "--nocdata", "--xpath", f"concat(count({loop}), ''{parts})"]
    theirs = subprocess.check_output([*command, file]).decode().removesuffix("\n").split("~~")
    values = [value for number in numbers for value in rows[number]]
    assert theirs == [str(len(rows)), *("false" if v is None else f"true{v}" for v in values)]


@needs_xmllint
@pytest.mark.skipif(not CLDR.exists(), reason="needs CLDR")
@pytest.mark.parametrize(
    "name, loop, fields",
    [
        ("main/cs", "/ldml/localeDisplayNames/languages/language", [".", "@type", "@alt"]),
        ("main/ja", "//month[2]", ["text()", "../@type", "../../../../@type"]),
        ("main/ar", "//calendar[@type='gregorian']//day", [".", "@*", "./@type"]),
        ("main/de", "//currency[symbol='€']/*", [".", "../@type"]),
        ("main/de", "//unit", ["*[2]", "unitPattern[@count='other'][1]", ".//text()[2]"]),
        ("main/fr", "/*/dates//*[@type=12]/text()", [".", "../@type"]),
        ("main/fr", "//territory[.='Japon']/@type", ["."]),
        ("main/fr", "//era[text()='av. J.-C.'][position()=1]", ["@type"]),
        ("supplemental/supplementalData", "//territory[*/@type='cs']", ["@type", "*[2]/@type"]),
        ("supplemental/plurals", "/", ["*/version/@number", ".//pluralRule"]),
    ],
)
def test_real_files_as_xmllint_reads_them(xmlref, name, loop, fields):
    rows = select(xmlref, CLDR / f"{name}.xml", loop, fields)
    assert rows
    agrees_with_xmllint(rows, CLDR / f"{name}.xml", loop, fields)


@needs_xmllint
@pytest.mark.skipif(not MIME.exists(), reason="needs shared-mime-info")
def test_prefixes_as_xmllint_reads_them(xmlref):
    uri = "http://www.freedesktop.org/standards/shared-mime-info"
    loop, fields = "/m:*/m:mime-type", ["@type", "m:comment[@xml:lang='de']"]
    rows = select(xmlref, MIME, loop, fields, "--ns", f"m={uri}")

    def spelt_out(path):  # xmllint --xpath cannot bind a prefix
        for name in "mime-type", "comment":
            path = path.replace(f"m:{name}", f"m:*[local-name()='{name}']")
        return path.replace("m:*", f"*[namespace-uri()='{uri}']")

    assert len(rows) > 100
    agrees_with_xmllint(rows, MIME, spelt_out(loop), [spelt_out(field) for field in fields])


def element(children):
    attributes = st.sampled_from(["", ' k="1"', ' k="2" j="1.0"'])
    return st.builds(
        lambda name, given, inside: f"<{name}{given}>{''.join(inside)}</{name}>",
        st.sampled_from("abc"),
        attributes,
        st.lists(children, min_size=1, max_size=4),
    )


CONTENT = st.recursive(st.sampled_from(["1", "x", "<!---->", "<a/>", "<b>1</b>"]), element)
PREDICATES = [
    "[1]",
    "[2]",
    "[@k='1']",
    "[@*=1]",
    "[b=1]",
    "[.='1']",
    "[../@k=2]",
    "[.//text()='x']",
]
STEP = st.builds(
    lambda slash, name, predicates: slash + name + "".join(predicates),
    st.sampled_from(["//", "/"]),
    st.sampled_from("*ab"),
    st.lists(st.sampled_from(["", "", *PREDICATES, "[*[2]='1']"]), max_size=2),
)
ENDS = st.sampled_from(["", "", "", "/@k", "//@*", "/text()", "//text()[2]"])


def paths(least):
    return st.builds(
        lambda s, end: "".join(s) + end, st.lists(STEP, min_size=least, max_size=2), ENDS
    )


@needs_xmllint
@settings(max_examples=150)
@given(st.lists(element(CONTENT), min_size=3, max_size=4), paths(1), st.lists(paths(0), max_size=2))
def test_any_path_as_xmllint_reads_it(xmlref, tmp_path_factory, content, loop, fields):
    file = tmp_path_factory.getbasetemp() / "any.xml"
    file.write_text(f"<a>{''.join(content)}</a>")
    fields = ["../@k", *(f".{field}" for field in fields)]
    agrees_with_xmllint(select(xmlref, file, loop, fields, "--chunk", 3), file, loop, fields)


def test_rows_come_only_from_the_files_that_are_well_formed(xmlref, tmp_path):
    (tmp_path / "1.xml").write_text(museums((1, "Lost"), (2, "<b>")))
    (tmp_path / "2.xml").write_text(museums((3, "Prado"), (4, "Musée <![CDATA[d]]>&apos;Orsay")))
    (tmp_path / "3.xml").write_text(museums((5, "Tate")))
    done = xmlref("select", *MUSEUMS, tmp_path)
    assert rows_of(done) == [["Prado", "3"], ["Musée d'Orsay", "4"], ["Tate", "5"]]
    assert done.returncode == 1 and b"1.xml:4:" in done.stderr


def test_more_rows_than_memory_holds(xmlref):
    document = museums(*((number, "x" * 1000) for number in range(6000))).encode()
    assert [int(id) for _, id in rows_of(xmlref("select", *MUSEUMS, "-", input=document))] == [
        *range(6000)
    ]
    done = xmlref("select", *MUSEUMS, "-", input=document[:-5])
    assert (done.returncode, done.stdout) == (1, b"")


def test_only_what_the_paths_can_reach_is_held(xmlref):
    document = b"<a><n>1</n>" + b"<b>text</b>" * 9000 + b"</a>"
    options = ["select", "--max-held=1K", "--loop=/a", "-"]
    assert rows_of(xmlref(*options, "--field=n=.//n", input=document)) == [["1"]]
    done = xmlref(*options, "--field=all=.", input=document)
    assert done.returncode == 3 and b"--max-held" in done.stderr


def test_no_cell_is_a_formula_and_numbers_stay_numbers(xmlref):
    formulas = ["=1+1", "+A1", "-1+2", "@SUM(A1)", "\t=1", "\n -x", "＝1", '=H("a","b")', "-1e"]
    others = ["-5", "+3.25", "-1e-3", "-.5", "007", 'a,"b"\nc', "a=b", ""]
    document = museums(*((1, escape(name)) for name in formulas + others)).encode()
    done = xmlref("select", "--csv", *MUSEUMS, "-", input=document)
    names = [name for name, _ in csv.reader(io.StringIO(done.stdout.decode()))]
    assert names == ["name", *(f"'{name}" for name in formulas), *others]


@pytest.mark.parametrize(
    "loop, field, cause",
    [
        ("/a|/b", ".", "a union"),
        ("/a[last()]", ".", "'last()'"),
        ("/a/following::b", ".", "axis 'following::'"),
        ("/a[@b!='c']", ".", "operator '!='"),
        ("/a[@b='c' and @d='e']", ".", "operator 'and'"),
        ("/a[@b]", ".", "by existence"),
        ("/a[@b=$c]", ".", "a variable"),
        ("/n:a", ".", "prefix 'n' is not bound"),
        ("/a/", ".", "found the end"),
        ("/a", "../b", "ancestor's attribute"),
        ("/a", "/a/@b", "an absolute path"),
        ("/a", "count(b)", "'count()'"),
        ("/a", "@b/c", "nothing can follow"),
    ],
)
def test_the_rest_of_xpath_is_refused_by_name(xmlref, loop, field, cause):
    done = xmlref("select", "--csv", "--loop", loop, f"--field=f={field}", "-", input=b"<a/>")
    assert (done.returncode, done.stdout) == (2, b"") and cause in done.stderr.decode()


@pytest.mark.parametrize(
    "document, status, rows, cause",
    [
        ('<museums xmlns="urn:m"><museum/></museums>', 0, [], "--ns 'n=urn:m' and write n:museums"),
        ('<museums><museum><name xmlns="u"/></museum></museums>', 0, [[None, None]], "n:name"),
        ("<museum/>", 0, [], "nothing matches the loop '/museums/museum'"),
        (museums((1, "a</name><name>b")), 0, [["a", "1"]], "several matches in 1 row"),
        ('<!DOCTYPE museums SYSTEM "x"><museums><museum/>&more;</museums>', 2, [], "--external"),
    ],
)
def test_nothing_is_missed_in_silence(xmlref, document, status, rows, cause):
    done = xmlref("select", *MUSEUMS, "-", input=document.encode())
    assert (done.returncode, rows_of(done)) == (status, rows) and cause in done.stderr.decode()


def test_the_advised_binding_is_one_word_to_a_shell(xmlref):
    uri = "urn:it's; $(a) 'b'"
    done = xmlref("select", *MUSEUMS, "-", input=f'<museums xmlns="{uri}"/>'.encode())
    advice = done.stderr.decode().split("; add ")[1].split(" and write")[0]
    assert shlex.split(advice) == ["--ns", f"n={uri}"]


@pytest.mark.parametrize(
    "save, cause",
    [
        (lambda text: text.encode("utf-8-sig"), None),
        (lambda text: text.replace("\n", "\r\n").encode(), None),
        (lambda text: text.encode("utf-16"), None),
        (lambda text: text.replace("?>", ' encoding="windows-1252"?>').encode("cp1252"), None),
        (lambda text: text.encode("cp1252"), b"UTF-8"),
        (lambda text: b"\n\n" + text.encode(), b"XML declaration"),
    ],
)
def test_files_as_people_save_them(xmlref, tmp_path, save, cause):
    (tmp_path / "musée.xml").write_bytes(save(museums((1, "Musée\n€"))))
    done, checked = xmlref("select", *MUSEUMS, tmp_path), xmlref("check", tmp_path)
    assert rows_of(done) == ([] if cause else [["Musée\n€", "1"]])
    assert done.returncode == checked.returncode == bool(cause)
    assert not cause or (cause in done.stderr and cause in checked.stderr)
