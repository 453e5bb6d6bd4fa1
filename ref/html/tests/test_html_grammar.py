"""`xmlref html` on grammars."""

from pathlib import Path

import pytest

ACME = "ELE_acme is a FLO_pcdata included in GRP_block"


@pytest.fixture
def run(xmlref, tmp_path):
    def with_grammar(grammar, document="", option="--config"):
        (tmp_path / "my.cfg").write_bytes(grammar.encode() if type(grammar) is str else grammar)
        return xmlref("html", "--xml", option, "my.cfg", input=document.encode(), cwd=tmp_path)

    return with_grammar


@pytest.mark.parametrize(
    "grammar, document, expected",
    [
        (ACME, "<acme>a<b>", "<acme>a</acme><p><b/></p>"),
        (f"\ufeff\r\n\t{ACME.upper()}  # why\r\n\r\n", "<acme>a<b>", "<acme>a</acme><p><b/></p>"),
        ("ELE_a is a FLO_mixed", "<a><div>", "<p><a><div/></a></p>"),
        ("ELE_a is included in GRP_block", "<a>", "<a/>"),
        ("ELE_ul is never supplied", "<li>a", "<p>a</p>"),
        ("ELE_div is supplied before GRP_inline", "a", "<div>a</div>"),
        ("ELE_li is supplied before GRP_inline", "<ul>a", "<ul><li>a</li></ul>"),
        (
            "ELE_ol is supplied before ELE_li as a last resort",
            "<div><li><li>",
            "<div><ol><li/><li/></ol></div>",
        ),
        ("ELE_b is a FLO_transparent", "<div><b><p>", "<div><b><p/></b></div>"),
        ("ELE_b is a FLO_transparent", "<p><b><div>", "<p><b/></p><div/>"),
        ("ELE_div contains no unknown element", "<div><x-y>", "<div/><x-y/>"),
        ("ELE_p is a scope for ELE_div", "<div><p></div>a", "<div><p>a</p></div>"),
        ("ELE_p is a scope except for ELE_div", "<div><p><hr></div>", "<div><p/></div>"),
        ("ELE_table is no scope", "<div><table></div>", "<div><table/></div>"),
        ("ELE_br is never supplied", "a</br>b", "<p>ab</p>"),
        ("ELE_b ELE_i share their end tags", "<b>a</i>b", "<p><b>a</b>b</p>"),
        ("ELE_b ELE_i end their like", "<b><u><i>", "<p><b><u/></b><i/></p>"),
        ("ELE_b is included in no group", "<b>a", "<p>a</p>"),
        ("ELE_b is foreign", "<b><style><i>", "<p><b><style><i/></style></b></p>"),
        ("ELE_b is foreign", "<b aB><iT I>", '<p><b aB=""><iT i=""/></b></p>'),
        ("ELE_p drops a first line break", "<p>\n\na", "<p>\na</p>"),
        ("With a DOCTYPE: ELE_b is a FLO_void", "<b>a", "<p><b>a</b></p>"),
        ("With a DOCTYPE: ELE_b is a FLO_void", "<!DOCTYPE html><b>a", "<b/>a"),
        ("ELE_body is a FLO_block", "<!DOCTYPE html>a", "<p>a</p>"),
        ("", "a<option><option>", "<p>a<select><option/><option/></select></p>"),
        ("", "<div><area>", "<div><map><area/></map></div>"),
        ("ELE_e is a FLO_empty included in GRP_block", "<e> </e><e> ", "<e> </e><e/> "),
    ],
)
def test_lines_add_and_override(run, grammar, document, expected):
    assert f"<body>{expected}</body>" in run(grammar, document).stdout.decode()


def test_a_replacement_knows_nothing_of_html(run):
    grammar = "ELE_doc is the root\nELE_doc is a FLO_mixed"
    result = run(grammar, "<br>a<script><p>b<p>", "--compile")
    assert result.stdout == b"<doc><br>a<script><p>b<p/></p></script></br></doc>\n"


@pytest.mark.parametrize(
    "line, message",
    [
        ("acme is a FLO_block", "expected an element, such as ELE_acme, found 'acme'"),
        ("ELE_acme", "'drops' or 'never nests', found the end of the line"),
        ("ELE_acme is a FLO_blok", "FLO_block or FLO_mixed, found 'FLO_blok'"),
        (ACME + "s", "GRP_head or GRP_anywhere, found 'GRP_blocks'"),
        ("ELE_acme is a FLO_block GRP_block", "expected 'included in' or the end of the line"),
        ("ELE_1 is a FLO_block", "expected a name"),
        ("ELE_ul contains ELE_il", "expected a line that says what ELE_il contains"),
        ("ELE_p is supplied before ELE_li as", "expected 'as a last resort'"),
        (
            "ELE_div is supplied before ELE_li",
            "ELE_div would be supplied without end before ELE_li",
        ),
        ("ELE_li ELE_ul are supplied before ELE_td", "without end before ELE_td"),
        ("ELE_p is a FLO_block", "ELE_p would be supplied without end before text"),
        ("ELE_html is the root of ELE_html", "ELE_html would be supplied without end"),
        ("ELE_p is never supplied", "text would be lost"),
        ("ELE_body is a FLO_cdata", "expected ELE_body to contain markup"),
        ("ELE_a is a scope except ELE_b", "expected 'for'"),
        ("With no DOCTYPE: ELE_a is a FLO_void", "expected 'With a DOCTYPE:'"),
        ("With a DOCTYPE: ELE_a is", "expected a flow"),
        ("With a DOCTYPE: ELE_p is a FLO_block", "with a DOCTYPE, ELE_p would be supplied"),
        ("ELE_a \x1b[2J", "found '?[2J'"),
    ],
)
def test_a_mistake_gives_its_line(run, line, message):
    result = run(f"# mine\r\n\r\n{line}\r\n")
    assert (result.returncode, result.stdout) == (2, b"")
    assert result.stderr.startswith(b"my.cfg:3: error: ") and message in result.stderr.decode()


@pytest.mark.parametrize(
    "document, expected",
    [
        ("<!DOCTYPE html>a</br>b", "<p>ab</p>"),
        ("<!DOCTYPE html><a><div>a</div></a>", "<p><a/></p><div>a</div>"),
        ("<div><table></div><pre>\na", "<div><table/></div><pre>\na</pre>"),
        ("<svg viewBox=1>", '<p><svg viewbox="1"/></p>'),
    ],
)
def test_a_grammar_stored_from_an_earlier_release_keeps_its_meaning(run, document, expected):
    stored = Path(__file__).with_name("release-0.1.cfg").read_text()
    assert f"<body>{expected}</body>" in run(stored, document, "--compile").stdout.decode()


def test_whole_file_mistakes(run):
    assert b"UTF-16" in run(ACME.encode("utf-16")).stderr
    assert b"is the root" in run(ACME, option="--compile").stderr
    assert b"1 MiB" in run("#" * 2**21).stderr


def test_the_dump_is_the_grammar_in_use(xmlref, run, tmp_path):
    expected = run(f"\ufeff{ACME}", "<acme>a<b>").stdout
    dump = xmlref("html", "--dump-config", "--config", tmp_path / "my.cfg").stdout
    assert run(dump, "<acme>a<b>", "--compile").stdout == expected
