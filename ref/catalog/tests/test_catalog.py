"""XML catalogs, and XHTML's entities. No test's URL can be fetched."""

import json
import os
import re
import subprocess
from html.entities import name2codepoint
from pathlib import Path

import pytest

NAMESPACE = "urn:oasis:names:tc:entity:xmlns:xml:catalog"
PUBLIC, SYSTEM = "-//Example//DTD A 1//EN", "http://dtd.invalid/v1/a.dtd"
XHTML = '<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "http://dtd.invalid/x.dtd">'
W3C = Path("/usr/share/xml/w3c-sgml-lib/schema/dtd/catalog.xml")
DOCBOOK = Path("/usr/share/xml/docbook/schema/dtd/4.5")


def catalog(entries):
    return f'<catalog xmlns="{NAMESPACE}">{entries}</catalog>'


def with_catalogs(*names):
    return {**os.environ, "XML_CATALOG_FILES": " ".join(map(str, names))}


@pytest.fixture
def place(tmp_path):
    """Each DTD gives its own name as the entity `which`."""
    (tmp_path / "sub").mkdir()
    for name in "a", "b", "sub/a":
        (tmp_path / f"{name}.dtd").write_text(f"<!ENTITY which '{name}'>")
        entry = f'<public publicId="{PUBLIC}" uri="{Path(name).name}.dtd"/>'
        (tmp_path / f"{name}.cat").write_text(catalog(entry))
    (tmp_path / "empty.cat").write_text(catalog(""))
    return tmp_path


def document(public=PUBLIC, system=SYSTEM):
    return f'<!DOCTYPE r PUBLIC "{public}" "{system}"><r>&which;</r>'.encode()


def text_of(done):
    return None if done.returncode else re.search(rb"<r>(.*)</r>", done.stdout)[1].decode()


BY_PUBLIC = f'<public publicId="{PUBLIC}" uri="b.dtd"/>'
BY_SYSTEM = f'<system systemId="{SYSTEM}" uri="a.dtd"/>'


@pytest.mark.parametrize(
    "entries, expected",
    [
        (BY_PUBLIC, "b"),
        (BY_PUBLIC + BY_SYSTEM, "a"),
        (BY_PUBLIC + BY_PUBLIC.replace("b.dtd", "a.dtd"), "b"),
        (BY_PUBLIC.replace(" A ", "  A\n"), "b"),
        (BY_SYSTEM.replace("v1", "v2"), None),
        (f'<group prefer="system">{BY_PUBLIC}</group>', None),
        (f'<group prefer="system"/>{BY_PUBLIC}', "b"),
        (f'<group xml:base="sub/">{BY_SYSTEM}</group>', "sub/a"),
        (f'<group xml:base="sub/"/>{BY_SYSTEM}', "a"),
        (f'<other xmlns="urn:o"><group xmlns="{NAMESPACE}">{BY_SYSTEM}</group></other>', None),
        (
            '<rewriteSystem systemIdStartString="http://dtd.invalid/" rewritePrefix="none/"/>'
            '<rewriteSystem systemIdStartString="http://dtd.invalid/v1/" rewritePrefix="sub/"/>',
            "sub/a",
        ),
        ('<rewriteSystem systemIdStartString="http://dtd.invalid/v1/" rewritePrefix="./"/>', "a"),
        (
            '<systemSuffix systemIdSuffix=".dtd" uri="a.dtd"/>'
            '<systemSuffix systemIdSuffix="/a.dtd" uri="b.dtd"/>',
            "b",
        ),
        (f'<uri name="{SYSTEM}" uri="a.dtd"/>', "a"),
        (
            '<delegatePublic publicIdStartString="-//Ex" catalog="a.cat"/>'
            '<delegatePublic publicIdStartString="-//Example//" catalog="empty.cat"/>'
            '<delegatePublic publicIdStartString="-//Example" catalog="b.cat"/>',
            "b",
        ),
        (
            '<delegateSystem systemIdStartString="http://dtd" catalog="a.cat"/>'
            '<nextCatalog catalog="b.cat"/>',
            None,
        ),
        ('<nextCatalog catalog="sub/a.cat"/><nextCatalog catalog="b.cat"/>', "sub/a"),
        ('<nextCatalog catalog="a.cat"/>' + BY_PUBLIC, "b"),
        ('<nextCatalog catalog="none.cat"/><nextCatalog catalog="b.cat"/>', "b"),
        ('<nextCatalog catalog="./main.cat"/><nextCatalog catalog="b.cat"/>', "b"),
        ('<delegatePublic publicIdStartString="-" catalog="main.cat"/>', None),
        (BY_SYSTEM.replace('"a.dtd', '"http://copy.invalid/a.dtd'), None),
    ],
)
def test_entries(xmlref, place, entries, expected):
    (place / "main.cat").write_text(catalog(entries))
    for name, folder in ("main.cat", place), (place / "main.cat", place / "sub"):
        done = xmlref(
            "canon", "--external", "--catalog", name, "-", input=document(), cwd=folder, timeout=20
        )
        assert text_of(done) == expected
        assert expected or (done.returncode == 2 and b"--catalog" in done.stderr)


def test_a_catalog_with_names_without_end(xmlref, place):
    for name in "x", "y":
        (place / name).symlink_to(".")
    entries = "".join(f'<nextCatalog catalog="{way}main.cat"/>' for way in [".//", "x/", "y/"])
    (place / "main.cat").write_text(catalog(entries))
    options = "--external", "--catalog=main.cat", "--catalog=a.cat"
    assert text_of(xmlref("canon", *options, "-", input=document(), cwd=place, timeout=20)) == "a"


def test_identifiers_are_normalised(xmlref, place):
    entry = '<system systemId="http://dtd.invalid/a%20%C3%A9" uri="b.dtd"/>'
    (place / "main.cat").write_text(catalog(entry + '<nextCatalog catalog="a.cat"/>'))
    urn = "urn:publicid:-:Example:DTD+A+1:EN"
    for text, expected in [
        (document("other", "http://dtd.invalid/a é"), "b"),
        (document(urn), "a"),
        (f'<!DOCTYPE r SYSTEM "{urn}"><r>&which;</r>'.encode(), "a"),
    ]:
        done = xmlref("canon", "--external", "--catalog=main.cat", "-", input=text, cwd=place)
        assert text_of(done) == expected


def test_where_catalogs_are_found(xmlref, place):
    def canon(*options, system=SYSTEM):
        names = place / "empty.cat", (place / "a.cat").as_uri(), place / "b.cat"
        text = document(system=system)
        return xmlref("canon", *options, "-", input=text, env=with_catalogs(*names), cwd=place)

    assert text_of(canon("--external")) == "a"
    assert text_of(canon("--external", "--catalog=empty.cat", "--catalog=b.cat")) == "b"
    assert text_of(canon("--external", "--catalog=empty.cat")) is None
    assert text_of(canon("--external", system="sub/a.dtd")) == "sub/a"
    assert text_of(canon("--external", system="none.dtd")) == "a"
    assert text_of(canon("--external", "--catalog=b.cat", system="sub/a.dtd")) == "b"
    assert b"--external" in canon().stderr and b"goes with" in canon("--catalog=a.cat").stderr


@pytest.mark.parametrize(
    "text, cause", [(None, b"No such"), ("<catalog", b":1:"), ("<a/>", b"root")]
)
def test_a_catalog_that_cannot_be_used_is_named(xmlref, place, text, cause):
    if text:
        (place / "bad.cat").write_text(text)
    options = "--external", "--catalog=bad.cat", "--catalog=a.cat"
    done = xmlref("canon", *options, "-", input=document(), cwd=place)
    assert text_of(done) == "a" and b"bad.cat" in done.stderr and cause in done.stderr


def test_a_catalog_does_not_widen_what_expand_may_read(xmlref, place):
    (place / "sub/d.xml").write_bytes(document())
    arguments = "expand", "--external", "--catalog", place / "b.cat", place / "sub/d.xml"
    assert b"outside" in xmlref(*arguments).stderr
    assert text_of(xmlref(*arguments, "--allow-folder", place)) == "b"


@pytest.mark.skipif(not DOCBOOK.exists(), reason="needs docbook-xml")
def test_docbook_through_the_catalog_of_the_system(xmlref, monkeypatch):
    monkeypatch.delenv("XML_CATALOG_FILES", raising=False)
    doctype = """<!DOCTYPE para PUBLIC "-//OASIS//DTD DocBook XML V4.5//EN"
        "http://www.oasis-open.org/docbook/xml/4.5/docbookx.dtd">"""
    for body, status in ("<para>&mdash;</para>", 0), ("<para><book/></para>", 1):
        done = xmlref("check", "--valid", "--external", "-", input=(doctype + body).encode())
        assert done.returncode == status


ALL = "<r>" + "".join(f"&{name};" for name in name2codepoint) + "</r>"


@pytest.mark.parametrize("options", [[], ["--external"]])
def test_xhtml_entities_need_no_file(xmlref, options):
    page = (XHTML + ALL).encode()
    done = xmlref(
        "select", "--loop=/r", "--field=t=.", *options, "-", input=page, env=with_catalogs()
    )
    assert json.loads(done.stdout)["t"] == "".join(map(chr, name2codepoint.values()))
    page = (XHTML + "<r>&nbsp;</r>").encode()
    for command in "canon", "recover", "expand", "events":
        done = xmlref(command, *options, "-", input=page, env=with_catalogs())
        assert (done.returncode, done.stderr) == (0, b"") and b"nbsp" not in done.stdout
    done = xmlref("canon", *options, "-", input=page.replace(b"nbsp", b"hopf"), env=with_catalogs())
    assert done.returncode == 2 and b"'hopf'" in done.stderr


def test_xhtml_entities_do_not_make_a_page_valid(xmlref):
    page = XHTML.replace(">", "[<!ELEMENT html ANY>]>") + "<html>&nbsp;</html>"
    for options in [], ["--external"]:
        done = xmlref("check", "--valid", *options, "-", input=page.encode(), env=with_catalogs())
        assert done.returncode == 2


def test_the_document_may_declare_its_own_and_name_one_set(xmlref):
    page = XHTML.replace(">", "[<!ENTITY nbsp 'own'>]>") + "<r>&nbsp;</r>"
    assert text_of(xmlref("canon", "-", input=page.encode())) == "own"
    latin = '<!DOCTYPE r [<!ENTITY % l PUBLIC "-//W3C//ENTITIES Latin 1 for XHTML//EN" "l">%l;]>'
    assert text_of(xmlref("canon", "-", input=f"{latin}<r>&eacute;</r>".encode())) == "é"
    assert text_of(xmlref("canon", "-", input=f"{latin}<r>&euro;</r>".encode())) is None


@pytest.mark.skipif(not W3C.exists(), reason="needs w3c-sgml-lib")
def test_xhtml_entities_are_those_of_each_dtd(xmlref):
    identifiers = re.findall(r'publicId="(-//W3C//DTD XHTML[^"]*)"', W3C.read_text())
    assert len(identifiers) > 9
    for public in identifiers:
        page = f'<!DOCTYPE r PUBLIC "{public}" "http://dtd.invalid/">{ALL}'.encode()
        command = "xmllint --nonet --loaddtd --noent --xpath string(/) -".split()
        theirs = subprocess.run(command, input=page, capture_output=True, env=with_catalogs(W3C))
        ours = xmlref("select", "--loop=/r", "--field=t=.", "-", input=page)
        assert json.loads(ours.stdout)["t"] == theirs.stdout.decode().removesuffix("\n"), public
