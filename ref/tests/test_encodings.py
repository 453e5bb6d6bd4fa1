"""How the command decides an encoding. What the bytes then mean is the conformance suite's part."""

import re
from pathlib import Path

import pytest

TABLE = (Path(__file__).resolve().parents[1] / "support/encodings.c").read_text()
LATIN1 = b'<?xml version="1.0" encoding="latin1"?><a/>'
BOM = b"\xef\xbb\xbf"


@pytest.mark.parametrize(
    "document, options, name, evidence",
    [
        (b"<a/>", [], "UTF-8", "default"),
        (b"", [], "UTF-8", "default"),
        (LATIN1, [], "ISO-8859-1", "declaration"),
        (LATIN1[:-2] + b"& broken", [], "ISO-8859-1", "declaration"),
        (b"\n\n" + LATIN1, [], "ISO-8859-1", "declaration"),
        (BOM + LATIN1, [], "UTF-8", "byte order mark"),
        ("<a/>".encode("utf-16-le"), [], "UTF-16LE", "first bytes"),
        ("\ufeff<a/>".encode("utf-32-be"), [], "UTF-32BE", "byte order mark"),
        (
            '<?xml version="1.0" encoding="cp1026"?><a/>'.encode("cp1026"),
            [],
            "IBM1026",
            "declaration",
        ),
        (
            LATIN1,
            ["--content-type", 'Text/XML; x="; charset=big5"; Charset="koi8-r"'],
            "KOI8-R",
            "charset",
        ),
        (BOM + b"<a/>", ["--content-type", "text/xml; charset=koi8-r"], "UTF-8", "byte order mark"),
        (LATIN1, ["--content-type", "text/xml"], "ISO-8859-1", "declaration"),
        (LATIN1, ["--content-type", "text/xml; charset=utf-16"], "ISO-8859-1", "declaration"),
        ("<日/>".encode("utf-16-le"), ["--content-type", "a/b;charset=utf-8"], "UTF-16LE", "first"),
        (LATIN1, ["--content-type", "text/xml", "--rfc3023"], "US-ASCII", "RFC 3023"),
        (LATIN1, ["--content-type", "application/xml", "--rfc3023"], "ISO-8859-1", "declaration"),
        (
            BOM + LATIN1,
            ["--encoding", "CP1252", "--content-type", "a/b;charset=big5"],
            "windows-1252",
            "--encoding",
        ),
    ],
)
def test_precedence(xmlref, document, options, name, evidence):
    result = xmlref("encoding", *options, "-", input=document)
    lines = result.stdout.decode().splitlines()
    assert (result.returncode, lines[0]) == (0, name)
    assert evidence in lines[1]


@pytest.mark.parametrize("label", ["UTF-8//IGNORE", "WCHAR_T", "UTF-7", ""])
def test_a_label_never_goes_straight_to_iconv(xmlref, label):
    assert xmlref("check", "--encoding", label, "-", input=b"<a/>").returncode == 3


def test_every_name_in_the_table_opens_its_own_encoding(xmlref):
    joined = re.sub(r'"\s+"', "", TABLE)
    rows = re.findall(r'[({]"([^"]+)",\s+(?:NULL|"[^"]+"),\s+"([^"]*)"', joined)
    assert len(rows) > 100
    for name, aliases in rows:
        for label in [name.swapcase(), *aliases.split()]:
            assert xmlref("encoding", "--encoding", label, "-").stdout.split()[:1] == [
                name.encode()
            ]
