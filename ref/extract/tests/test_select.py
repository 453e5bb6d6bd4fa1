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
        ("/a/following::b", ".", "axis 'following::'"),
        ("/a[@b + 1 = 2]", ".", "operator '+'"),
        ("/a[@b = 1 = 2]", ".", "operator '='"),
        ("/a[not(b) = c]", ".", "a truth value cannot be compared"),
        ("/a[1 or b]", ".", "must be compared"),
        ("/a[0]", ".", "count from 1"),
        ("/a[contains(b)]", ".", "expected ','"),
        ("/a[contains(b, last())]", ".", "takes a path or a string"),
        ("/a[(b)[1]]", ".", "after ')'"),
        ("/a[@b=$c]", ".", "a variable"),
        ("/n:a", ".", "prefix 'n' is not bound"),
        ("/a/", ".", "found the end"),
        ("/a/..", ".", "only at the start"),
        ("/a", "b/../c", "only at the start"),
        ("/a", "last()", "belong in a predicate"),
        ("/a", "count(b)", "'count()'"),
        ("/a", "@b/c", "nothing can follow"),
        ("/a" + "[1]" * 9, ".", "more than 8 predicates"),
        ("/a", "(" * 99, "nests more than"),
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


POM = b"""<project><dependencies>
<dependency><artifactId> one </artifactId><tag>x</tag><tag>=y</tag></dependency>
<dependency optional=""><artifactId>two</artifactId></dependency>
</dependencies><artifactId>app</artifactId></project>"""


def test_all_matches_and_the_name_of_the_file(xmlref, tmp_path):
    (tmp_path / "pom.xml").write_bytes(POM)
    fields = ["of=../../artifactId", "id=normalize-space(artifactId)", "tags[]=tag"]
    arguments = ["select", "--loop=//dependency", "--file-column=file", "pom.xml"]
    arguments += [f"--field={field}" for field in fields]
    done = xmlref(*arguments, cwd=tmp_path)
    assert done.stderr == b"" and done.stdout.decode().splitlines() == [
        '{"file":"pom.xml","of":"app","id":"one","tags":["x","=y"]}',
        '{"file":"pom.xml","of":"app","id":"two","tags":[]}',
    ]
    done = xmlref(*arguments, "--csv", cwd=tmp_path)
    assert done.stdout == b'file,of,id,tags\npom.xml,app,one,"x\n=y"\npom.xml,app,two,\n'
    assert b"two fields" in xmlref(*arguments, "--field=file=.", cwd=tmp_path).stderr


def test_liberal(xmlref):
    document = museums((1, "fish & chips")).encode()
    done = xmlref("select", "--liberal", *MUSEUMS, "-", input=document)
    assert (done.returncode, rows_of(done)) == (0, [["fish & chips", "1"]])
    assert b"repaired" in done.stderr
    with open("/dev/full", "wb") as full:
        done = xmlref("select", "--liberal", *MUSEUMS, "-", input=document, stderr=full)
    assert (done.returncode, done.stdout) == (2, b"")


@pytest.mark.parametrize(
    "loop, field, count, last",
    [
        ("/r/a", "../head/date", 9000, "today"),
        ("//b", "../../head/date", 9000, "today"),
        ("/r/a", "/r/head/date", 9000, "today"),
        ("/r/a[last()]", "b", 1, "8999"),
        ("/r/a[position() < last() - 1]", "b", 8998, "8997"),
        ("/r[head/date = 'today']/a", "@n", 9000, "8999"),
        ("/r/a[../head and not(@none)][b > 8997 or @n = 1]", ".", 3, "8999"),
        ("//*[@n = 5]", ".", 1, "5"),
        ("/r/a[contains(b, '8999')]/b/text()", "../../@n", 1, "8999"),
    ],
)
def test_the_document_streams_where_the_paths_allow(xmlref, loop, field, count, last):
    body = "".join(f'<a n="{n}"><b>{n}</b></a>' for n in range(9000))
    document = f"<r><head><date>today</date></head>{body}</r>".encode()
    done = xmlref(
        "select", "--max-held=2K", "--loop", loop, f"--field=f={field}", "-", input=document
    )
    assert (done.stderr, len(rows_of(done)), rows_of(done)[-1]) == (b"", count, [last])


def test_a_second_match_after_the_rows_is_told_of(xmlref):
    document = b"<r><d>1</d>" + b"<a/>" * 9000 + b"<d>2</d></r>"
    done = xmlref("select", "--max-held=2K", "--loop=/r/a", "--field=d=../d", "-", input=document)
    assert rows_of(done) == [["1"]] * 9000 and b"several matches in 9000 rows" in done.stderr


def test_long_numbers_are_not_rounded(xmlref):
    zeros = "0" * 999
    values = [f"1{zeros}1", f"1{zeros}2", f" {zeros}1{zeros}1.{zeros} ", f"1{zeros}1.{zeros}1", "x"]
    document = museums(*enumerate(values)).encode()
    for sign, expected in ("=", "02"), (">", "13"), ("!=", "134"):
        loop = f"--loop=//museum[name {sign} {values[0]}]"
        done = xmlref("select", loop, "--field=id=@id", "-", input=document)
        assert rows_of(done) == [[id] for id in expected]


@pytest.mark.parametrize(
    "body, loop, field, rows",
    [
        ("<a><n>1</n><other>&e;</other></a>", "/r/a", "n", [["1"]]),
        ("<a x='&e;'><n>1</n></a>", "/r/a", "n", [["1"]]),
        ("<a><n>1</n>&e;</a>", "/r/a", "n", [["1"]]),
        ("<a k='2'><n>&e;</n></a><a k='1'><n>1</n></a>", "/r/a[@k=1]", "n", [["1"]]),
        ("<a k='1'>&e;</a>", "/r/a", "@k", [["1"]]),
        ("<a><n>&e;</n></a>", "/r/a[n]", "'found'", [["found"]]),
        ("<p>&mdash;</p><a>&mdash;<n>1</n></a>", "//a", "n", [["1"]]),
        ("<a><n>&e;</n></a>", "/r/a", "n", "e"),
        ("<a><n>1<i>&mdash;</i></n></a>", "/r/a", "n", "mdash"),
        ("<a>1&mdash;2</a>", "/r/a", "text()", "mdash"),
        ("<a>1&e;</a>", "/r/a/text()", ".", "e"),
        ("<a>&e;<n>1</n></a>", "/r/a", "n", "e"),
        ("<a>&e;</a>", "/r/a[not(n)]", "'none'", "e"),
        ("<a k='&e;'/>", "/r/a[@k=1]", "n", "e"),
        ("<a xmlns='&e;'/>", "/r/a", "'none'", "e"),
        ("<p>&e;</p>", "//a", ".", "e"),
        ("<p>&copy;</p>", "//a", ".", "copy"),
        ("<d>&mdash;</d>" + "<a k='2'/>" * 999 + "<a k='1'/>", "/r/a[@k=1]", "../d", "mdash"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unread_entity_stops_only_what_it_could_change(xmlref, body, loop, field, rows):
    document = f"<!DOCTYPE r SYSTEM 'x' [<!ENTITY copy SYSTEM 'y'>]>\n<r>{body}</r>".encode()
    done = xmlref("select", "--loop", loop, f"--field=f={field}", "-", input=document)
    if isinstance(rows, list):
        assert (done.returncode, rows_of(done), done.stderr) == (0, rows, b"")
    else:
        assert (done.returncode, done.stdout) == (2, b"") and done.stderr.startswith(b"-:2:")
        assert f"entity '{rows}'".encode() in done.stderr


def test_a_null_that_an_unread_dtd_might_fill(xmlref, tmp_path):
    (tmp_path / "a.dtd").write_text("<!ATTLIST a k CDATA 'default'>")
    (tmp_path / "a.xml").write_text("<!DOCTYPE r SYSTEM 'a.dtd'><r><a/><a k='1'/></r>")
    arguments = "select", "--loop=/r/a", "--field=k=@k", "--field=b=b"
    [warning] = xmlref(*arguments, tmp_path).stderr.splitlines()
    assert b"'k' is null in 1 row" in warning and b"--external" in warning
    done = xmlref(*arguments, "--external", tmp_path)
    assert (rows_of(done)[0], done.stderr) == (["default", None], b"")
    assert xmlref(*arguments, "-", input=b"<r><a/></r>").stderr == b""
