"""docs/recovery.md is the specification of liberal mode: this runs it, and repairs.txt."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGE = "".join((ROOT / name).read_text() for name in ("docs/recovery.md", "ref/tests/repairs.txt"))
EXAMPLES = re.findall(r"^([a-z0-9-]+)  (.*)  =>  (.*)$", PAGE, re.MULTILINE)
RULES = re.findall(
    r'^XMLREF_RULE\((\w+),\s+"([^"]+)",\s+\w+,\s+"[^"]*",\s+(?:FATAL|NAMESPACE|UNSUPPORTED),',
    (ROOT / "ref/include/xmlref/rules.def").read_text(),
    re.MULTILINE,
)


def unescape(text):
    return text.encode().decode("unicode_escape").encode("latin-1")


@pytest.mark.parametrize("rule, damaged, recovered", EXAMPLES)
def test_example(xmlref, tmp_path, rule, damaged, recovered):
    document, _, entity = damaged.partition(" + ")
    (tmp_path / "e").write_bytes(unescape(entity))
    result = xmlref("recover", "--external", "-", input=unescape(document), cwd=tmp_path)
    assert result.returncode == 0
    assert result.stdout.decode().replace("\n", "") == recovered
    assert result.stderr.decode().splitlines()[0].endswith(f" [{rule}]")


def test_every_rule_has_a_repair():
    core = "".join(path.read_text() for path in (ROOT / "ref/core").glob("*.c"))
    reported = set(re.findall(r"RULE[(_](\w+)", core))
    shown = {rule for rule, _, _ in EXAMPLES}
    assert len(RULES) > 100
    assert [id for symbol, id in RULES if symbol in reported and id not in shown] == []
    assert [id for _, id in RULES if id not in shown and f"`{id}`" not in PAGE] == []


def test_a_broken_cdf_feed_in_utf32(xmlref):
    feed = (
        "\ufeff<CHANNEL HREF=/news><TITLE>Caf\xe9 & \U0001f950</title><ITEM><TITLE>One<br></ITEM>"
    )
    result = xmlref("recover", "-", input=feed.encode("utf-32-le"))
    assert result.stdout.decode() == (
        '<CHANNEL HREF="/news"><TITLE>Caf\xe9 &amp; \U0001f950</TITLE>'
        "<ITEM><TITLE>One<br/></TITLE></ITEM></CHANNEL>\n"
    )


def test_a_feed_cut_off_anywhere_keeps_its_text(xmlref):
    parts = [
        '<?xml version="1.0"?><rss a="1"><t>',
        "Fish ",
        "&amp;",
        " chips",
        "</t><d><![CDATA[",
        "hot",
        "]]></d></rss>",
    ]
    feed = "".join(parts)
    for length in range(len(feed)):
        output = xmlref("recover", "-", input=feed[:length].encode()).stdout
        assert xmlref("check", "-", input=output).returncode == 0
        for text in parts[1::2]:
            assert text[: max(0, length - feed.index(text))].encode() in output


@pytest.mark.parametrize(
    "damaged, quoted",
    [
        ("Notice 7\n<?xml version='1.0'?><a/>", "Notice 7 "),
        ("<a b='1' 20/>", "20"),
        ("<a b='1' b='two'/>", 'b="two"'),
        ("<a xmlns:xml='urn:x'/>", 'xmlns:xml="urn:x"'),
        ("<a></stray></a>", "</stray>"),
        ("<a><?= sum ?></a>", "<?= sum ?>"),
        ("<a><!DOCTYPE html></a>", "<!DOCTYPE html>"),
        ("<a><cut", "<cut"),
        ("<!DOCTYPE a 'b.dtd'><a/>", " 'b.dtd'>"),
        ("<!DOCTYPE a [junk]><a/>", "junk"),
        ("<!DOCTYPE a [<!ATTLIST list b>]><a/>", "<!ATTLIST list b>"),
        ("<!DOCTYPE a [<!ATTLIST list b CDATA '' c>]><a/>", " c>"),
        ("<!DOCTYPE a [<!ENTITY e word>]><a/>", "<!ENTITY e word>"),
    ],
)
def test_what_is_dropped_is_quoted(xmlref, damaged, quoted):
    assert f"dropped '{quoted}'" in xmlref("recover", "-", input=damaged.encode()).stderr.decode()


@pytest.mark.parametrize(
    "declaration, quoted",
    [
        ("<!ELEMENT name %p; junk>", "<!ELEMENT name %p; junk>"),
        ("<!ENTITY % q '<!ELEMENT'>%q;", "<!ELEMENT"),
        ("<!ENTITY % q 'a ANY><!ELEMENT'><!ELEMENT %q; name %p; junk>", " name %p; junk>"),
        ("<!ENTITY name %p;>", "<!ENTITY name %p;ANY"),
        ("<!ATTLIST a b CDATA '' name %p;>", " name %p;ANY"),
    ],
)
def test_a_declaration_that_an_entity_divides_is_quoted(xmlref, tmp_path, declaration, quoted):
    (tmp_path / "e").write_text("<!ENTITY % p 'ANY'>" + declaration)
    result = xmlref(
        "recover", "--external", "-", input=b"<!DOCTYPE a SYSTEM 'e'><a/>", cwd=tmp_path
    )
    assert f"dropped '{quoted}'" in result.stderr.decode()


def test_records_far_beyond_the_look_ahead_are_siblings(xmlref):
    records = b"".join(b"<r>%d</r>" % number for number in range(20000))
    result = xmlref("recover", "--max-token=16000", "-", input=records)
    assert result.stdout == b"<document>" + records + b"</document>\n"


def test_elements_that_do_nest_are_left_so(xmlref):
    result = xmlref("recover", "-", input=b"<a><i><i>1</i></i><i><i>&</i></i></a>")
    assert result.stdout == b"<a><i><i>1</i></i><i><i>&amp;</i></i></a>\n"


@pytest.mark.parametrize(
    "start", [b"<a><!-- c", b"<a><?p c", b'<!DOCTYPE a SYSTEM "c><a>', b'<a><b c="d>']
)
def test_one_missing_delimiter_does_not_cost_a_large_file(xmlref, start):
    result = xmlref("recover", "--max-token=20000", "-", input=start + b"<i>t</i>" * 9000 + b"</a>")
    assert result.returncode == 0 and result.stdout.count(b"<i>t</i>") == 9000


def test_a_comment_that_is_just_too_long_is_refused(xmlref):
    document = b"<a><!--" + b"c" * 70000 + b"--></a>"
    result = xmlref("recover", "--max-token=20000", "-", input=document)
    assert result.returncode != 0 and b"[limit-token]" in result.stderr
