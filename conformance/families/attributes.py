"""Attributes: uniqueness, normalization by declared type, and defaults."""

from __future__ import annotations

from dataclasses import replace
from itertools import combinations, product

from ..contexts import encoded
from ..model import (
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CharRef,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    File,
    Part,
    Ref,
    in_root,
    in_subset,
    stored,
    with_dtd,
)
from ..specimens import TYPES
from ..suite import Suite

ENTITIES = (
    Entity("empty", ""),
    Entity("space", " "),
    Entity("tab", "\t"),
    Entity("crlf", "\r\n"),
    Entity("escaped-tab", CharRef(9)),
    Entity("escaped-space", CharRef(32)),
    Entity("words", " v  w "),
    Entity("nested", " ", Ref("words"), Ref("tab")),
)
# The ways to write white space, and things that only look like it.
WHITE: dict[str, tuple[Part, ...]] = {
    "space": (" ",),
    "spaces": ("   ",),
    "tab": ("\t",),
    "lf": ("\n",),
    "cr": ("\r",),
    "crlf": ("\r\n",),
    "space-reference": (CharRef(32),),
    "tab-reference": (CharRef(9),),
    "lf-reference": (CharRef(10),),
    "cr-reference": (CharRef(13),),
    "no-break-space": ("\xa0",),
    **{f"{entity.name}-in-entity": (Ref(entity.name),) for entity in ENTITIES},
}
KINDS = {"cdata": "CDATA", "nmtokens": "NMTOKENS"}


def entities_for(*parts: Part) -> list[Part]:
    names = {part.name for part in parts if isinstance(part, Ref)}
    names |= {"words", "tab"} if "nested" in names else set()
    return [entity for entity in ENTITIES if entity.name in names]


def with_value(kind: str | None, *value: Part) -> Document:
    declarations = entities_for(*value) + ([Attlist("a", AttDef("b", kind))] if kind else [])
    attribute = Attribute("b", *value)
    return with_dtd(declarations, attribute) if declarations else in_root(attribute)


def with_default(kind: str, *value: Part) -> Document:
    return with_dtd([*entities_for(*value), Attlist("a", AttDef("b", kind, *value))])


def normalization(suite: Suite) -> None:
    about = "white space in a value is kept, collapsed or replaced when it should not be"
    topic = suite.topic("attr/normalize", about, "attribute-normalization")
    for name, white in WHITE.items():
        everywhere = (*white, "v", *white, "w", *white)
        topic.accept(name, with_value(None, *everywhere))
        shapes = {
            "only": white,
            "leading": (*white, "v"),
            "trailing": ("v", *white),
            "between": ("v", *white, "\xe9"),
            "doubled": ("v", *white, *white, "w"),
        }
        for label, kind in KINDS.items():
            topic.only_full(kind == "CDATA" and name != "spaces").accept(
                f"{label}/{name}", with_value(kind, *everywhere)
            )
            topic.only_full(name != "tab").accept(
                f"{label}/{name}-default", with_default(kind, *everywhere)
            )
            for shape, value in shapes.items():
                document = with_value(kind, *value)
                topic.only_full().accept(f"{label}/{name}-{shape}", document)
                if name in ("space", "crlf", "space-reference"):
                    wide = encoded(document, UTF16LE)
                    topic.only_full().accept(f"{label}/{name}-{shape}-utf-16", wide)
    for (first, one), (second, other) in product(WHITE.items(), repeat=2):
        document = with_value("NMTOKENS", "v", *one, *other, "w")
        topic.only_full().accept(f"pair/{first}.{second}", document)
    for kind in (*TYPES, "(v|w)", "NOTATION(v)"):
        label = {"(v|w)": "enumeration", "NOTATION(v)": "notation"}.get(kind, kind.lower())
        topic.accept(f"type/{label}", with_value(kind, "  v\t"))
        topic.only_full().accept(f"type/{label}-default", with_default(kind, "  v\t"))


def declared_types(suite: Suite) -> None:
    about = "a declared type is applied to the wrong attribute"
    topic = suite.topic("attr/type", about, "attribute-normalization first-declaration-binds")
    tokens, plain = AttDef("b", "NMTOKENS"), AttDef("b", "CDATA")
    values = Attribute("b", " v  w "), Attribute("c", " v  w ")
    for name, declarations in {
        "other-attribute": [Attlist("a", tokens)],
        "other-element": [Attlist("d", tokens)],
        "second-definition": [Attlist("a", AttDef("c"), tokens)],
        "first-is-tokens": [Attlist("a", tokens), Attlist("a", plain)],
        "first-is-cdata": [Attlist("a", plain), Attlist("a", tokens)],
        "first-in-one-list": [Attlist("a", plain, tokens)],
        "differs-by-element": [Attlist("d", plain), Attlist("a", tokens)],
        "after-id": [Attlist("a", AttDef("c", "ID"), plain)],
        "two-ids": [Attlist("a", AttDef("c", "ID"), AttDef("b", "ID"))],
    }.items():
        document = with_dtd(declarations, *values, Element("d", *values))
        topic.accept(name, document)
        topic.needing("!namespaces").only_full().accept(f"{name}.no-namespaces", document)
    topic.accept("external-subset", in_subset([Attlist("a", tokens)], *values))


def quotes_and_brackets(suite: Suite) -> None:
    topic = suite.topic("attr/value", "a value ends too early, or may hold markup", "att-value")
    for name, value in {
        "gt": "v>w",
        "tag-end": "/>",
        "apostrophe": "v'w",
        "quote": 'v"w',
        "equals": " c='w' ",
        "backslash": "v\\",
    }.items():
        case = topic.accept(name, in_root(Attribute("b", value), Attribute("d", "x")))
        topic.fed(f"{name}.bytewise", case, 1)
    faults = {
        "lt": '"<"',
        "tag": '"<c/>"',
        "ampersand": '"v&w"',
        "unquoted": "v",
        "backquotes": "`v`",
    }
    faults |= {
        "lt-after-wide": '"\xe9<"',
        "lt-after-reference": '"&amp;<"',
        "lt-in-apostrophes": "'<'",
    }
    topic.damage("specified", in_root(Attribute("b", "v")), '"v"', faults)
    topic.only_full().damage("default", with_default("CDATA", "v"), '"v"', faults)
    topic.only_full().damage("tokens", with_value("NMTOKEN", "v"), '"v"', faults)
    topic.under("attribute").damage(
        "missing", in_root(Attribute("b", "v")), '="v"', {"alone": "", "after-equals": "="}
    )


def uniqueness(suite: Suite) -> None:
    about = "an attribute may be given twice, or two are taken for one"
    for mode, needs in (("unique", ""), ("unique-no-namespaces", "!namespaces")):
        topic = suite.topic(f"attr/{mode}", about, "wfc-unique-att-spec", needs)
        names = ["b", "B", "bc", "\xe9"]
        twin = topic.accept("twin", in_root(*(Attribute(name, "v") for name in names)))
        for first, second in combinations(range(len(names)), 2):
            repeated = [*names[:second], names[first], *names[second + 1 :]]
            faulty = in_root(*(Attribute(name, "v") for name in repeated))
            topic.reject(f"{first + 1}-and-{second + 1}", faulty, twin)
        topic.pair(
            "other-value",
            lambda name: in_root(Attribute("b", "v"), Attribute(name, ""), ""),
            "c",
            "b",
        )
        topic.pair(
            "declared",
            lambda name: with_dtd(
                [Attlist("a", AttDef("b", "CDATA", "w"))], Attribute("b", "v"), Attribute(name, "v")
            ),
            "c",
            "b",
        )
        same = Attribute("b", "v")
        topic.accept("other-elements", in_root(same, Element("c", same), Element("c", same)))


def defaults(suite: Suite) -> None:
    about = "a default is missing, or is supplied where it does not belong"
    first, second = AttDef("b", "CDATA", "1"), AttDef("b", "CDATA", "2")
    other, given = AttDef("c", "CDATA", "3"), Attribute("b", "v")
    cases: dict[str, tuple[list[Part], list[Part]]] = {
        "supplied": ([Attlist("a", first)], []),
        "overridden": ([Attlist("a", first, other)], [given]),
        "overridden-by-empty": ([Attlist("a", first)], [Attribute("b", "")]),
        "given-as-default": ([Attlist("a", first)], [Attribute("b", "1")]),
        "empty": ([Attlist("a", AttDef("b", "CDATA", ""))], []),
        "fixed": ([Attlist("a", AttDef("b", "CDATA", "1", mode="#FIXED"))], []),
        "fixed-overridden": ([Attlist("a", AttDef("b", "CDATA", "1", mode="#FIXED"))], [given]),
        "required-absent": ([Attlist("a", AttDef("b", mode="#REQUIRED"), other)], []),
        "lists-merge": ([Attlist("a", first), Attlist("a", other)], []),
        "first-list-binds": ([Attlist("a", first), Attlist("a", second, other)], []),
        "first-definition-binds": ([Attlist("a", first, second)], []),
        "implied-binds": ([Attlist("a", AttDef("b")), Attlist("a", second)], []),
        "then-implied": ([Attlist("a", first), Attlist("a", AttDef("b"))], []),
        "by-element": ([Attlist("a", first), Attlist("d", second)], [Element("d"), Element("A")]),
        "each-time": ([Attlist("d", first)], [Element("d"), Element("d", given), Element("d", "")]),
        "before-element-decl": ([Attlist("a", first), ElementDecl("a", "ANY")], []),
        "in-entity": ([Entity("e", Element("d")), Attlist("d", first)], [Ref("e")]),
        "xml-names": (
            [
                Attlist(
                    "a",
                    AttDef("xml:lang", "CDATA", "en"),
                    AttDef("xml:space", "(preserve)", "preserve"),
                )
            ],
            [" "],
        ),
    }
    for name, (declarations, parts) in cases.items():
        rules = (
            "first-declaration-binds attribute-defaults"
            if "binds" in name
            else "attribute-defaults"
        )
        topic = suite.topic("attr/default", about, rules)
        topic.accept(name, with_dtd(declarations, *parts))
        topic.only_full().accept(f"{name}.external", in_subset(declarations, *parts))
        plain = topic.needing("!namespaces").only_full()
        plain.accept(f"{name}.no-namespaces", with_dtd(declarations, *parts))
    subset = stored(File("a.dtd", Attlist("a", second, other)))
    both = Document(Doctype("a", Attlist("a", first), external=subset), Element("a"))
    topic.under("first-declaration-binds").accept("internal-subset-binds", both)


def token_lists(suite: Suite) -> None:
    about = "a validator lets other white space than a space separate the items of a list"
    for rule, kind in (("names", "IDREFS"), ("nmtokens", "NMTOKENS")):
        declarations = ElementDecl("a", "EMPTY"), Attlist("a", AttDef("b", kind), AttDef("c", "ID"))
        topic = replace(suite.topic("attr/list", about, rule, "validating"), mode="valid")
        topic.pair(
            rule,
            lambda code: with_dtd(
                declarations, Attribute("b", "v", CharRef(code), "v"), Attribute("c", "v")
            ),
            32,
            9,
        )


def add_cases(suite: Suite) -> None:
    normalization(suite)
    declared_types(suite)
    quotes_and_brackets(suite)
    uniqueness(suite)
    defaults(suite)
    token_lists(suite)
