"""The validity constraints. Each invalid document makes three cases: a validating parser must
report it and pass its twin, and with validation off it is still well-formed."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import product
from re import fullmatch
from typing import TypeVar

from ..contexts import WHITE
from ..features import CHOICES
from ..model import (
    GENERAL,
    PI,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    File,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    Written,
    XmlDecl,
    external_entity,
    in_subset,
    stored,
    with_dtd,
)
from ..suite import Suite, Topic, evident_needs, expectation
from .sizes import nest

Value = TypeVar("Value")

ANY = ElementDecl("a", "ANY")
B, C = Element("b"), Element("c")
LEAVES = ElementDecl("b", "EMPTY"), ElementDecl("c", "EMPTY")


def notation(name: str) -> Notation:
    return Notation(name, ExternalId(name))


def unparsed(name: str, of: str = "n") -> Entity:
    return Entity(name, external=ExternalId(name), notation=of)


def validating(topic: Topic, document: Document) -> Topic:
    """Section 5.1: to validate, a parser has to read every entity."""
    topic = topic.needing("validating", "dtd")
    _, results = expectation(document, topic.needs | evident_needs(document))
    return replace(topic.needing(*results[0].when), mode="valid")


class Constraint:
    """The cases of one rule. The first is in the tier `core`."""

    def __init__(self, suite: Suite, rule: str, about: str, needs: str = ""):
        self.topic = suite.topic(f"valid/{rule.removeprefix('vc-')}", about, rule, needs)

    def valid(self, name: str, document: Document, *needs: str) -> None:
        validating(self.topic.only_full().needing(*needs), document).accept(name, document)

    def invalid(self, name: str, document: Document, twin: Document, *choices: str) -> None:
        topic = validating(self.topic, twin)
        passed = topic.accept(f"{name}.twin", twin)
        topic.needing(*evident_needs(document)).reject(name, document, passed)
        # Section 1.2 lets a parser stop at any error, validating or not.
        rule = self.topic.rules[0]
        rule = "pe-nesting" if rule.endswith("pe-nesting") else rule
        leeway = {f"recovers:{rule}"}.intersection(CHOICES) or {"!stops-at-invalid"}
        # Section 5.1 warns that what is reported of an invalid document may be inconsistent.
        self.topic.needing(*leeway, *choices).accept_verdict(f"{name}.unvalidated", document)
        self.topic = self.topic.only_full()

    def vary(self, build: Callable[[Value], Document], good: Value, bad: dict[str, Value]) -> None:
        for name, value in bad.items():
            self.invalid(name, build(value), build(good))


def modelled(model: str, *content: Part, more: Iterable[Part] = ()) -> Document:
    return with_dtd([ElementDecl("a", model), *LEAVES, *more], *content)


def declaring(*declarations: Part) -> Document:
    return with_dtd([ANY, *declarations])


def defining(*definitions: AttDef, more: Iterable[Part] = ()) -> Document:
    """No element has these attributes, so only their definitions can be at fault."""
    return declaring(
        notation("n"), notation("m"), ElementDecl("b", "ANY"), Attlist("b", *definitions), *more
    )


def valued(kind: str, *value: Part, more: Iterable[Part] = ()) -> Document:
    return with_dtd([ANY, Attlist("a", AttDef("x", kind)), *more], Attribute("x", *value))


def version_11(document: Document) -> Document:
    return Document(XmlDecl("1.1"), *document.content)


def document_type(suite: Suite) -> None:
    rule = Constraint(suite, "doctype-required", "a document with no DTD passes as valid")
    rule.invalid("absent", Document(Element("a")), declaring())
    rule = Constraint(suite, "vc-root-element-type", "any declared element passes as the root")
    declarations = ANY, ElementDecl("A", "ANY"), ElementDecl("ab", "ANY")
    rule.vary(
        lambda name: Document(Doctype("a", *declarations), Element(name)),
        "a",
        {"longer": "ab", "case": "A"},
    )


def standalone(suite: Suite) -> None:
    about = "a standalone document may depend on an external declaration"
    rule = Constraint(suite, "vc-standalone-document-declaration", about)

    def document(place: str, declaration: Part, parts: list[Part], value: str = "yes") -> Document:
        rest: list[Part] = [*LEAVES] if isinstance(declaration, ElementDecl) else [ANY]
        doctypes = {
            "subset": Doctype("a", *rest, external=stored(File("a.dtd", declaration))),
            "parameter": Doctype("a", *rest, Parameter("p", declaration), PERef("p")),
            "internal": Doctype("a", *rest, declaration),
        }
        return Document(XmlDecl(standalone=value), doctypes[place], Element("a", *parts))

    def attribute(kind: str, *default: Part, mode: str | None = None) -> Attlist:
        return Attlist("a", AttDef("x", kind, *default, mode=mode))

    given: list[Part] = [Attribute("x", "v")]
    cases: dict[str, tuple[Part, list[Part], list[Part]]] = {
        "default": (attribute("CDATA", "v"), given, []),
        "fixed": (attribute("CDATA", "v", mode="#FIXED"), given, []),
        "leading-space": (attribute("NMTOKEN"), given, [Attribute("x", " v")]),
        "trailing-space": (attribute("ID"), given, [Attribute("x", "v ")]),
        "two-spaces": (attribute("NMTOKENS"), [Attribute("x", "v\tw")], [Attribute("x", "v  w")]),
        "space-before-child": (ElementDecl("a", "(b)"), [B], [" ", B]),
        "space-after-child": (ElementDecl("a", "(b)"), [B], [B, "\n"]),
    }
    for name, (declaration, good, bad) in cases.items():
        for place in ("subset", "parameter"):
            twin = document(place, declaration, good)
            rule.invalid(f"{name}.{place}", document(place, declaration, bad), twin)
        rule.valid(f"{name}.internal", document("internal", declaration, bad))
        rule.valid(f"{name}.no", document("subset", declaration, bad, "no"))
    rule.valid("cdata-spaces", document("subset", attribute("CDATA"), [Attribute("x", " v ")]))
    rule.valid("space-in-mixed", document("subset", ElementDecl("a", "(#PCDATA|b)*"), [" ", B]))


def element_content(suite: Suite) -> None:
    rule = Constraint(suite, "vc-element-valid", "content that the declaration forbids passes")
    entities = Entity("none", ""), Entity("space", " "), Entity("number", CharRef(32))
    misc: dict[str, Part] = {"space": " ", "comment": Comment("c"), "pi": PI("p")}
    misc |= {"empty-entity": Ref("none"), "space-entity": Ref("space")}
    data: dict[str, Part] = {"text": "t", "space-reference": CharRef(32), "amp": Ref("amp")}
    data |= {"empty-cdata": CData(""), "space-cdata": CData(" "), "no-break-space": "\xa0"}
    data |= {"reference-in-entity": Ref("number"), "next-line": "\x85"}
    rule.vary(lambda child: modelled("ANY", child), B, {"undeclared/child": Element("d")})
    rule.invalid("undeclared/root", with_dtd(LEAVES), with_dtd([ANY, *LEAVES]))
    mentions = [Attlist("d", AttDef("x"))]
    rule.vary(
        lambda child: modelled("(b|d)", child, more=mentions),
        B,
        {"undeclared/mentioned": Element("d")},
    )
    for name, part in (misc | data | {"child": B}).items():
        mixed = modelled("(#PCDATA|b)*", part, more=entities)
        rule.invalid(f"empty/{name}", modelled("EMPTY", part, more=entities), mixed)
        rule.valid(f"any/{name}", modelled("ANY", part, more=entities))
    rule.valid("empty/two-tags", modelled("EMPTY", ""))
    for place, index in (("first", 0), ("between", 1), ("last", 2)):
        for name, part in (misc | data).items():
            content = *(B, C)[:index], part, *(B, C)[index:]
            document = modelled("(b,c)", *content, more=entities)
            if name in misc:
                rule.valid(f"children/{name}.{place}", document)
            else:
                twin = modelled("(b,c)", B, C, more=entities)
                rule.invalid(f"children/{name}.{place}", document, twin)
    rule.vary(lambda child: modelled("(#PCDATA|b)*", "t", child), B, {"mixed/unlisted": C})
    rule.invalid("mixed/text-only", modelled("(#PCDATA)", B), modelled("(#PCDATA)", "t"))
    rule.vary(lambda part: modelled("(b)", Ref("e"), more=[Entity("e", part)]), B, {"entity": C})
    rule.vary(
        lambda part: modelled("(b)", Ref("e"), more=[external_entity("e", part)]),
        B,
        {"external-entity": C},
    )
    for kind, declare in GENERAL.items():
        rule.vary(
            lambda count: modelled("(b,c,b,c)", *[Ref("e")] * count, more=[declare("e", B, C)]),
            2,
            {f"{kind}-entity-once": 1, f"{kind}-entity-three-times": 3},
        )
    bound = [Attlist("a", AttDef("xmlns:p"), AttDef("xmlns:q"))]
    bound_here = Attribute("xmlns:p", "urn:x"), Attribute("xmlns:q", "urn:x")
    prefixed = ElementDecl("p:b", "EMPTY"), ElementDecl("q:b", "EMPTY")
    for label, model in (("children", "(p:b)"), ("mixed", "(#PCDATA|p:b)*")):
        rule.vary(
            lambda name: modelled(model, *bound_here, Element(name), more=[*bound, *prefixed]),
            "p:b",
            {f"{label}/other-prefix": "q:b", f"{label}/no-prefix": "b"},
        )
    line_ends: dict[str, Part] = {"xml11/next-line-reference": CharRef(0x85)}
    line_ends |= {"xml11/next-line-entity": Ref("e")}
    rule.vary(
        lambda part: version_11(modelled("(b)", part, B, more=[Entity("e", "\x85")])),
        "\x85\u2028",
        line_ends,
    )


def sequences(rule: Constraint, label: str, model: str, longest: int) -> None:
    """Every short sequence of children. A content model is a regular expression but for commas."""
    pattern = model.replace(",", "")
    words = ["".join(word) for size in range(longest + 1) for word in product("bc", repeat=size)]
    good = [word for word in words if fullmatch(pattern, word)]
    documents = {word: modelled(model, *map(Element, word)) for word in words}
    for word in good:
        rule.valid(f"{label}/{word or 'none'}", documents[word])
    for word in (word for word in words if word not in good):
        near = min(good, key=lambda other: abs(len(other) - len(word)))
        rule.invalid(f"{label}/{word or 'none'}", documents[word], documents[near])


def content_models(suite: Suite) -> None:
    rule = Constraint(suite, "vc-element-valid", "a content model is matched wrongly")
    for label, model in {
        "sequence": "(b,c)",
        "choice": "(b|c)",
        "optional": "(b?,c)",
        "star": "(b*,c?)",
        "plus": "(b+,c)",
        "repeated-sequence": "(b,c)+",
        "repeated-choice": "(b|c)+",
        "optional-group": "((b,c)?,c)",
        "empty-choice": "(b*|c)",
        "nested-repeats": "(b,c*)*",
        "name-twice": "(b,c,b?)",
    }.items():
        sequences(rule, f"model/{label}", model, 3)
    repeats = {"once": "", "optional": "?", "star": "*", "plus": "+"}
    for (inner, first), (outer, second) in product(repeats.items(), repeat=2):
        sequences(rule, f"repeats/{inner}-in-{outer}", f"(b{first}){second}", 2)
        sequences(rule, f"repeats/{inner}-in-{outer}-choice", f"(b{first}|c){second}", 2)
    deep = [ElementDecl("d", "(d|b)")]
    rule.vary(
        lambda leaf: modelled(
            "(d)", nest(100, lambda _, part: Element("d", part), leaf), more=deep
        ),
        B,
        {"deep": C},
    )
    about = "a parser that allows an ambiguous content model tries only one way through it"
    rule = Constraint(suite, "vc-element-valid", about, "recovers:deterministic-content-model")
    rule.topic = replace(rule.topic, rules=("vc-element-valid", "deterministic-content-model"))
    sequences(rule, "ambiguous/common-start", "((b,b)|(b,c))", 2)
    sequences(rule, "ambiguous/last-but-one", "((b|c)*,b,(b|c))", 3)


def element_declarations(suite: Suite) -> None:
    rule = Constraint(suite, "vc-unique-element-type-declaration", "a second declaration passes")
    rule.vary(declaring, ElementDecl("A", "ANY"), {"same": ANY, "other": ElementDecl("a", "EMPTY")})
    rule.vary(
        lambda name: Document(
            Doctype("a", ANY, external=stored(File("a.dtd", ElementDecl(name, "ANY")))),
            Element("a"),
        ),
        "b",
        {"both-subsets": "a"},
    )
    rule = Constraint(suite, "vc-no-duplicate-types", "mixed content may list a name twice")
    rule.vary(modelled, "(#PCDATA|b|c)*", {"next": "(#PCDATA|b|b)*", "apart": "(#PCDATA|b|c|b)*"})


def nesting(suite: Suite) -> None:
    about = "markup may begin and end in different parameter entities"
    meaning = ElementDecl("a", "(b?,(c|d)*)")

    def written(parts: tuple[str, str]) -> Document:
        return in_subset([Parameter("p", parts[0]), Written(parts[1], meaning)])

    Constraint(suite, "vc-proper-declaration-pe-nesting", about).vary(
        written,
        (meaning.model, "<!ELEMENT a %p;>"),
        {"end": (f"{meaning.model}>", "<!ELEMENT a %p;")},
    )
    Constraint(suite, "vc-proper-group-pe-nesting", about).vary(
        written,
        ("(c|d)*", "<!ELEMENT a (b?,%p;)>"),
        {
            "inner-open": ("(c|d", "<!ELEMENT a (b?,%p;)*)>"),
            "inner-close": ("c|d)*", "<!ELEMENT a (b?,(%p;)>"),
            "outer-open": ("(b?", "<!ELEMENT a %p;,(c|d)*)>"),
            "outer-close": ("(c|d)*)", "<!ELEMENT a (b?,%p;>"),
            "mixed-open": ("(#PCDATA", "<!ELEMENT a %p;|b)*>"),
            "mixed-close": ("b)*", "<!ELEMENT a (#PCDATA|%p;>"),
        },
    )
    text = f"<!ELEMENT a {meaning.model}>"
    Constraint(suite, "vc-proper-conditional-section-pe-nesting", about).vary(
        written,
        ("INCLUDE", f"<![%p;[{text}]]>"),
        {"include": ("INCLUDE[", f"<![%p;{text}]]>"), "ignore": ("IGNORE[", f"<![%p;]]>{text}")},
    )


def attribute_declared(suite: Suite) -> None:
    rule = Constraint(suite, "vc-attribute-value-type", "an undeclared attribute passes")
    for name, value in {"x": "v", "xml:lang": "en", "xmlns": "urn:x", "xmlns:p": "urn:x"}.items():
        document, twin = (
            with_dtd([ANY, Attlist("a", AttDef(declared))], Attribute(name, value))
            for declared in ("y", name)
        )
        rule.invalid(name.replace(":", "-"), document, twin)
    rule.vary(
        lambda owner: modelled("ANY", Attribute("x", "v"), more=[Attlist(owner, AttDef("x"))]),
        "a",
        {"other-element": "b"},
    )
    later = [Attlist("a", AttDef("x", "NMTOKEN", mode="#REQUIRED"))]
    rule.valid("first-definition-binds", valued("CDATA", "?", more=later))


NOT_NMTOKENS = {"empty": "", "space": " ", "punctuation": "v?", "times": "v\xd7"}
NOT_NAMES = NOT_NMTOKENS | {"digit": "1v", "hyphen": "-v", "middle-dot": "\xb7v"}


def identifiers(suite: Suite) -> None:
    def linked(kind: str, *elements: tuple[str, str]) -> Document:
        lists = [Attlist(name, AttDef("id", "ID"), AttDef("to", kind)) for name in "bc"]
        children = (Element(name, Attribute(*pair)) for name, pair in zip("bcb", elements))
        return modelled("ANY", *children, more=lists)

    rule = Constraint(suite, "vc-id", "an ID may be repeated, or not be a name")
    rule.vary(
        lambda value: linked("IDREF", ("id", "v"), ("id", value)),
        "V",
        {"repeated": "v", "repeated-with-spaces": " v "},
    )
    rule.vary(lambda value: valued("ID", value), "_\xe9.1", NOT_NAMES | {"two": "v w"})
    rule.vary(lambda value: version_11(valued("ID", value)), "\u2070", {"xml11": "\u203fv"})
    rule.valid("fifth-edition", valued("ID", "\u2070"), "fifth-edition-names")
    rule = Constraint(suite, "vc-idref", "a reference to no ID passes")
    rule.vary(
        lambda value: linked("IDREF", ("to", value), ("id", "v")),
        "v",
        {"forward": "w", "case": "V", "two": "v v", "empty": ""},
    )
    rule.vary(lambda value: linked("IDREF", ("id", "v"), ("to", value)), " v ", {"backward": "w"})
    rule.vary(
        lambda value: linked("IDREFS", ("id", "v"), ("to", value), ("id", "w")),
        "w  v w",
        {"list/first": "x v w", "list/last": "v w x", "list/empty": "", "list/comma": "v,w"},
    )
    declarations = ANY, Attlist("a", AttDef("id", "ID"), AttDef("to", "IDREF", "w"))
    rule.vary(lambda value: with_dtd(declarations, Attribute("id", value)), "w", {"default": "v"})
    rule.valid("unused-default", defining(AttDef("to", "IDREF", "v")))

    rule = Constraint(suite, "vc-one-id-per-element-type", "a second ID attribute passes")
    first = AttDef("x", "ID")
    rule.vary(lambda kind: defining(first, AttDef("y", kind)), "IDREF", {"one-list": "ID"})
    rule.vary(
        lambda name: declaring(Attlist("a", first), Attlist("a", AttDef(name, "ID"))),
        "x",
        {"two-lists": "y"},
    )
    Constraint(suite, "vc-id-attribute-default", "an ID may have a default").vary(
        defining,
        AttDef("x", "ID", mode="#REQUIRED"),
        {"default": AttDef("x", "ID", "v"), "fixed": AttDef("x", "ID", "v", mode="#FIXED")},
    )
    about = "a name in a value may have a colon"
    rule = Constraint(suite, "ns-valid", about, "namespaces namespace-validating")
    rule.vary(lambda value: valued("ID", value), "p.v", {"id": "p:v"})
    rule.vary(lambda value: defining(AttDef("x", "IDREFS", value)), "v w", {"default": "v p:w"})
    rule.valid("name-token", valued("NMTOKEN", "p:v"))
    Constraint(suite, "vc-id", "a colon is no name character", "!namespaces").valid(
        "colon", valued("ID", ":p:v")
    )


def entities_and_tokens(suite: Suite) -> None:
    rule = Constraint(suite, "vc-entity-name", "a name that is no unparsed entity's passes")
    more = [notation("n"), unparsed("u"), unparsed("w"), Entity("e", "t"), Parameter("p", "")]
    more += [Entity("f", external=ExternalId("f")), unparsed("e")]
    bad = {"undeclared": "v", "internal": "e", "external": "f", "parameter": "p", "notation": "n"}
    bad |= {"predefined": "amp", "two": "u w", "empty": ""}
    rule.vary(lambda value: valued("ENTITY", value, more=more), "u", bad)
    rule.vary(
        lambda value: valued("ENTITIES", value, more=more),
        " u w ",
        {"list/first": "v w", "list/last": "u v", "list/empty": ""},
    )
    rule.vary(
        lambda value: declaring(*more, Attlist("a", AttDef("x", "ENTITY", value))),
        "u",
        {"default": "v"},
    )
    rule.valid("unused-default", defining(AttDef("x", "ENTITY", "v")))

    rule = Constraint(suite, "vc-name-token", "a value that is no name token passes")
    rule.vary(lambda value: valued("NMTOKEN", value), " -1\xb7 ", {"two": "v w"} | NOT_NMTOKENS)
    rule.vary(lambda code: valued("NMTOKEN", "v", CharRef(code)), 32, {"tab": 9, "line-feed": 10})
    lists = {f"list/{name}": value and f"{value} {value}" for name, value in NOT_NMTOKENS.items()}
    rule.vary(lambda code: valued("NMTOKENS", CharRef(code), "v"), 32, {"list/leading-tab": 9})
    rule.vary(lambda value: valued("NMTOKENS", value), "1\n.", lists | {"list/last": "v w ?"})
    rule.vary(
        lambda part: version_11(valued("NMTOKENS", "v", part, "w")),
        "\x85",
        dict[str, Part](xml11=CharRef(0x85)),
    )

    rule = Constraint(suite, "vc-enumeration", "a value that is not listed passes")
    bad = {"unlisted": "x", "start": "v", "longer": "vwx", "case": "VW", "empty": ""}
    rule.vary(lambda value: valued("(1|vw)", value), " vw ", bad | {"two": "1 vw", "bar": "1|vw"})
    rule = Constraint(suite, "vc-no-duplicate-tokens", "a type may list a value twice")
    rule.vary(
        lambda kind: defining(AttDef("x", kind)), "(v|V)", {"next": "(v|v)", "apart": "(v|w|v)"}
    )
    rule.vary(
        lambda kind: defining(AttDef("x", kind)), "NOTATION(n|m)", {"notation": "NOTATION(n|n)"}
    )
    rule.valid("two-attributes", defining(AttDef("x", "(v|w)"), AttDef("y", "(v|w)")))


def notations(suite: Suite) -> None:
    both = notation("n"), notation("m")
    rule = Constraint(suite, "vc-notation-attributes", "an unlisted or undeclared notation passes")
    rule.vary(
        lambda value: valued("NOTATION(n)", value, more=both), "n", {"unlisted": "m", "empty": ""}
    )
    rule.vary(lambda name: defining(AttDef("x", f"NOTATION(n|{name})")), "m", {"undeclared": "o"})
    listed = AttDef("x", "NOTATION(n)")
    rule = Constraint(suite, "vc-one-notation-per-element-type", "a second NOTATION type passes")
    rule.vary(lambda kind: defining(listed, AttDef("y", kind)), "(m)", {"one-list": "NOTATION(m)"})
    rule.vary(
        lambda name: declaring(
            *both, Attlist("a", listed), Attlist("a", AttDef(name, listed.kind))
        ),
        "x",
        {"two-lists": "y"},
    )
    rule = Constraint(suite, "vc-no-notation-on-empty-element", "EMPTY may have a notation")
    rest = notation("n"), Attlist("a", listed)
    rule.vary(lambda model: with_dtd([ElementDecl("a", model), *rest]), "ANY", {"before": "EMPTY"})
    rule.vary(lambda model: with_dtd([*rest, ElementDecl("a", model)]), "ANY", {"after": "EMPTY"})
    rule = Constraint(suite, "vc-notation-declared", "an entity's notation may be undeclared")
    rule.vary(lambda name: declaring(unparsed("u", name), *both), "n", {"other": "o", "case": "N"})
    rule = Constraint(suite, "vc-unique-notation-name", "a notation may be declared twice")
    again = {"same": notation("n"), "other": Notation("n", ExternalId("o"))}
    rule.vary(lambda second: declaring(notation("n"), second), notation("N"), again)


def defaults(suite: Suite) -> None:
    def tagged(definition: AttDef, *parts: Part) -> Document:
        return with_dtd([ANY, Attlist("a", definition, AttDef("y"))], *parts)

    rule = Constraint(suite, "vc-required-attribute", "a required attribute may be absent")
    required, given = AttDef("x", mode="#REQUIRED"), Attribute("x", "")
    absent: dict[str, list[Part]] = {"absent": [], "other": [Attribute("y", "")]}
    absent["second-element"] = [given, Element("a")]
    rule.vary(lambda parts: tagged(required, *parts), list[Part]([given]), absent)
    lists = Attlist("a", required, AttDef("p:x"), AttDef("xmlns:p", "CDATA", "urn:x"))
    rule.vary(lambda name: with_dtd([ANY, lists], Attribute(name, "")), "x", {"prefixed": "p:x"})
    split = Doctype("a", ANY, external=stored(File("a.dtd", Attlist("a", required))))
    rule.invalid(
        "other-subset", Document(split, Element("a")), Document(split, Element("a", given))
    )
    rule = Constraint(suite, "vc-fixed-attribute-default", "a fixed attribute may differ")
    text, tokens = (AttDef("x", kind, "v w", mode="#FIXED") for kind in ("CDATA", "NMTOKENS"))
    bad = {"other": "v x", "shorter": "v", "longer": "v wx", "spaces": "v  w", "empty": ""}
    rule.vary(lambda value: tagged(text, Attribute("x", value)), "v\tw", bad)
    rule.vary(lambda value: tagged(tokens, Attribute("x", value)), " v  w ", {"tokens": "w v"})
    about = "a default of the wrong form passes while it is not used"
    rule = Constraint(suite, "vc-attribute-default-value-syntactically-correct", about)
    for name, (kind, good, wrong) in {
        "nmtoken": ("NMTOKEN", " 1 ", "v w"),
        "nmtokens": ("NMTOKENS", "1 2", "v ?"),
        "idref": ("IDREF", "v", "1"),
        "idrefs": ("IDREFS", "v w", "v 1"),
        "entity": ("ENTITY", "v", "v w"),
        "entities": ("ENTITIES", "v w", ""),
        "enumeration": ("(v|w)", "w", "x"),
        "notation": ("NOTATION(n)", "n", "m"),
    }.items():
        more = (unparsed("v"), unparsed("w")) if kind.startswith("ENTIT") else ()
        document, twin = (defining(AttDef("x", kind, each), more=more) for each in (wrong, good))
        rule.invalid(name, document, twin)


def declared_entities(suite: Suite) -> None:
    rule = Constraint(suite, "vc-entity-declared", "an undeclared entity passes, or is fatal")
    entity, parameter = Entity("e", "t"), Parameter("p", "")
    rule.vary(lambda name: in_subset([ANY, entity], Ref(name)), "e", {"external-subset": "f"})
    rule.vary(
        lambda name: with_dtd([ANY, entity, parameter, PERef("p")], Ref(name)),
        "e",
        {"parameter-reference": "f"},
    )
    twin = declaring(parameter, PERef("p"))
    anywhere = "recovers:undeclared-anywhere"
    rule.invalid("parameter", declaring(parameter, PERef("q")), twin, anywhere)
    rule.invalid("parameter-later", declaring(PERef("p"), parameter), twin, anywhere)


def element_space(suite: Suite) -> None:
    about = "white space in element content is not told apart, or other text is taken for it"
    topic = suite.topic("valid/element-space", about, "element-space", "element-space").only_full()
    more = ElementDecl("d", "(#PCDATA|a)*"), ElementDecl("f", "(b*)"), Entity("e", " \n")
    models = {"children": "(b|d|f)*", "mixed": "(#PCDATA|b|d|f)*", "any": "ANY"}
    for (label, model), (kind, white) in product(models.items(), WHITE.items()):
        contents: dict[str, list[Part]] = {
            "alone": [white],
            "around-children": [white, B, white * 2, B, white],
            "around-markup": [white, Comment("c"), white, PI("p"), white],
            "from-entity": [B, Ref("e"), white],
            "around-mixed": [white, Element("d", white, Element("a", white), white), white],
            "around-elements": [white, Element("f", white, B, white), white],
        }
        for name, content in contents.items():
            # The attribute keeps these documents apart from those of the other validity cases.
            marked = [Attribute("x", "v"), *content]
            document = modelled(model, *marked, more=[*more, Attlist("a", AttDef("x"))])
            case = validating(topic, document).accept(f"{label}/{kind}/{name}", document)
            topic.fed(f"{label}/{kind}/{name}.bytewise", case, 1)


def add_cases(suite: Suite) -> None:
    document_type(suite)
    standalone(suite)
    element_content(suite)
    content_models(suite)
    element_declarations(suite)
    nesting(suite)
    attribute_declared(suite)
    identifiers(suite)
    entities_and_tokens(suite)
    notations(suite)
    defaults(suite)
    declared_entities(suite)
    element_space(suite)
