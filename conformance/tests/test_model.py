"""The model's writing and meaning, on examples worked out from the specification."""

import pytest

from conformance import grammar, levels
from conformance.case import ACCEPT, Result, Source
from conformance.model import (
    AttDef,
    Attlist,
    Attribute,
    CharRef,
    Element,
    Entity,
    PERef,
    Ref,
    external_parameter,
    in_root,
    in_subset,
    with_dtd,
)
from conformance.model.renaming import renamed
from conformance.specimens import SPECIMENS
from conformance.suite import Suite


def accepted(document):
    return Suite().topic("test", "", "document").accept("case", document)


def test_trace_is_in_normal_form():
    document = in_root(
        Attribute("c", "\x7f"), Attribute("b", '"'), "t\r\n", CharRef(0x10348), Element("d")
    )
    assert document.source() == Source(b'<a c="\x7f" b=\'"\'>t\r\n&#x10348;<d/></a>')
    assert accepted(document).results[0].trace.splitlines() == [
        'start "a"',
        r'attribute "b" "\""',
        r'attribute "c" "\u007f"',
        r'text "t\n\ud800\udf48"',
        'start "d"',
        'end "d"',
        'end "a"',
    ]


@pytest.mark.parametrize("kind, value", [("CDATA", r"  v \t  w"), ("NMTOKENS", r"v \t w")])
def test_normalization_tells_references_from_literal_white_space(kind, value):
    declarations = [Entity("e", "\r\n"), Attlist("a", AttDef("b", kind))]
    document = with_dtd(declarations, Attribute("b", Ref("e"), "v\r\n", CharRef(9), " \tw"))
    assert f'attribute "b" "{value}"\n' in accepted(document).results[0].trace


def test_an_entity_value_is_escaped_once_more_than_its_replacement_text():
    document = with_dtd([Entity("e", CharRef(60), Ref("f"), '%"')])
    assert '<!ENTITY e "&#38;#x3C;&f;&#37;&#34;">' in document.text()


def test_an_unread_parameter_entity_gives_a_second_result():
    default = Attlist("a", AttDef("b", "CDATA", "v"))
    read, unread = accepted(with_dtd([external_parameter("p"), PERef("p"), default])).results
    assert (read.when, unread.when) == (("external-parameter",), ("!external-parameter",))
    assert 'defaulted "b" "v"' in read.trace
    assert "defaulted" not in unread.trace and 'skipped-parameter "p"' in unread.trace


def test_a_case_needs_the_choice_without_which_it_has_no_meaning():
    case = accepted(in_subset([Entity("e", "t")], Attribute("b", Ref("e"))))
    assert case.needs == levels.DTD | {"external-parameter"}


@pytest.mark.parametrize("name, needs", [("\xe9", set()), ("\u0132", {"fifth-edition-names"})])
def test_only_new_names_need_the_fifth_edition(name, needs):
    assert accepted(in_root(Element(name), "\u0132")).needs == needs


def test_one_input_cannot_have_two_verdicts():
    topic = Suite().topic("test", "", "document")
    topic.add("one", Source(b"<a/>"), Result(ACCEPT))
    with pytest.raises(ValueError, match="two verdicts"):
        topic.add("other", Source(b"<a/>"), Result("not-well-formed"))


def test_damage_must_find_its_place_exactly_once():
    with pytest.raises(ValueError, match="2 times"):
        Source(b"<a></a>").replace("a", "b")


def test_the_grammar_finds_no_fault_in_a_well_formed_case(cases):
    """Otherwise it could pass off harmless damage as a fault."""
    for specimen in SPECIMENS:
        assert not specimen.is_faulty(specimen.file_with(specimen.text)), specimen.name
    for case in cases:
        simple = case.needs <= levels.DTD | {"fifth-edition-names"} and case.is_plain
        if simple and not case.rejects and not case.id.startswith(("size/", "far/")):
            text = case.source.document.decode("utf-8-sig")
            assert not grammar.is_faulty(grammar.DOCUMENT, text), case.id


@pytest.mark.parametrize(
    "document, level",
    [
        (in_root(Ref("amp")), frozenset()),
        (with_dtd([Entity("e", "t"), Attlist("b", AttDef("c", "CDATA", "v"))]), levels.DOCTYPE),
        (with_dtd([Entity("e", "t")], Ref("e")), levels.ENTITIES),
        (with_dtd([Attlist("a", AttDef("b", "CDATA", "v"))]), levels.DTD),
        (with_dtd([Attlist("a", AttDef("b", "ID"))], Attribute("b", " v")), levels.DTD),
        (with_dtd([Entity("e", Element("b")), Attlist("b", AttDef("c", "ID"))]), levels.DTD),
        (with_dtd([external_parameter("p"), PERef("p"), Entity("e", "t")], Ref("e")), levels.DTD),
        (in_subset([Entity("e", "t")], Ref("e")), levels.DTD),
    ],
)
def test_a_good_document_needs_just_the_level_that_its_meaning_does(document, level):
    assert levels.to_accept(document) == level


@pytest.mark.parametrize(
    "old, new, rule, level",
    [
        ("<a/>", "<a/>t", "misc", levels.DOCTYPE),
        ("]><a/>", "", "int-subset", levels.DOCTYPE),
        ("<!DOCTYPE", "<!DOCTYPE a [<!DOCTYPE", "int-subset", levels.SYNTAX),
        ("ENTITY", "entity", "entity-decl", levels.SYNTAX),
        ("<a/>", "<a>&f;</a>", "wfc-entity-declared", levels.ENTITIES),
        ('"t"', '"&#0;"', "wfc-legal-character", levels.DTD),
        ('"t"', '"%p;"', "wfc-pes-in-internal-subset", levels.DTD),
        (" e ", " p:e ", "ns-ncname", levels.DTD),
    ],
)
def test_a_fault_needs_the_level_that_can_see_it(old, new, rule, level):
    twin = with_dtd([Entity("e", "t")]).source()
    assert levels.to_reject(twin.replace(old, new), twin, rule) == level


def test_renaming_reaches_every_name_or_none():
    document = with_dtd([Entity("e", Element("p:b", Attribute("b", Ref("lt"))))], Ref("e"))
    changed = renamed(document, {"a": "x", "e": "y", "p": "z"}, {"b": "xml:lang"})
    expected = '<!DOCTYPE x [<!ENTITY y "<z:b xml:lang=&#34;&lt;&#34;/>">]><x>&y;</x>'
    assert changed.text() == expected
    assert renamed(with_dtd([Entity("e", "t")], "&e;"), {"e": "y"}, {}) is None
    assert renamed(in_root(Attribute("b"), Attribute("c")), {}, {"b": "c"}) is None
