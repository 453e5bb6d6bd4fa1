"""General entities: replacement text, inclusion, and the constraints on references."""

from collections.abc import Callable
from itertools import product

from ..contexts import PAUSES, WHITE, encoded
from ..model import (
    GENERAL,
    UTF16BE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    ExternalId,
    Notation,
    Parameter,
    Part,
    Ref,
    external_entity,
    in_subset,
    with_dtd,
)
from ..model.content import PREDEFINED
from ..model.shapes import Declare
from ..suite import Suite
from .content import KINDS
from .namespaces import ONE, bind

E, F = Ref("e"), Ref("f")
UNPARSED = Entity("e", external=ExternalId("s"), notation="n")
# One begins with another, so that a comparison that stops short is noticed.
NAMES_IN_LOOP = ("chapter", "chapter-two", "chap")
NOTATION = Notation("n", ExternalId("s"))

# The ways in which a document can come to use the entity `e`, given its declarations.
Use = Callable[[list[Part]], Document]
IN_CONTENT: dict[str, Use] = {
    "content": lambda declarations: with_dtd(declarations, E),
    "nested": lambda declarations: with_dtd([*declarations, Entity("o", "t", E)], Ref("o")),
    "external": lambda declarations: with_dtd([*declarations, external_entity("o", E)], Ref("o")),
}
IN_ATTRIBUTE: dict[str, Use] = {
    "attribute": lambda declarations: with_dtd(declarations, Attribute("b", E)),
    "default": lambda declarations: with_dtd(
        [*declarations, Attlist("a", AttDef("b", "CDATA", E))]
    ),
    "unused-default": lambda declarations: with_dtd(
        [*declarations, Attlist("c", AttDef("b", "CDATA", E))]
    ),
    "nested-in-attribute": lambda declarations: with_dtd(
        [*declarations, Entity("o", "t", E)], Attribute("b", Ref("o"))
    ),
    "attribute-in-entity": lambda declarations: with_dtd(
        [*declarations, Entity("o", Element("c", Attribute("b", E)))], Ref("o")
    ),
}
AFTER_CONTENT: dict[str, Use] = {
    "attribute-after-content": lambda declarations: with_dtd(
        declarations, E, Element("c", Attribute("b", E))
    ),
}


# The ways in which the entity `e` can have some content while another entity opens or closes.
NESTINGS: dict[str, Callable[[Declare, Part], list[Part]]] = {
    "after-reference": lambda declare, part: [Entity("f", "u"), declare("e", F, part)],
    "before-reference": lambda declare, part: [Entity("f", "u"), declare("e", part, F)],
    "before-empty-entity": lambda declare, part: [Entity("f", ""), declare("e", part, F)],
    "all-of-another": lambda declare, part: [declare("f", part), Entity("e", F)],
    "inside-another": lambda declare, part: [declare("f", part), Entity("e", "1", F, "2")],
}


def inclusion(suite: Suite) -> None:
    topic = suite.topic(
        "entity/include", "replacement text is not parsed in place", "entity-included"
    )
    for name, part in (KINDS | {"nothing": ""}).items():
        for label, entity in (
            ("internal", Entity("e", part)),
            ("external", external_entity("e", part)),
        ):
            topic.accept(f"{label}-{name}", with_dtd([entity], "1", E, "2", Element("f", E, E)))
    for name, use in (IN_CONTENT | IN_ATTRIBUTE | AFTER_CONTENT).items():
        document = use([Entity("e", "t\xe9", Ref("amp"), CharRef(0x10348))])
        topic.fed(f"{name}.bytewise", topic.accept(name, document), 1)
        topic.only_full().accept(f"{name}.utf-16", encoded(document, UTF16BE))
    shared = external_entity("e", "t")
    topic.accept(
        "one-file-two-names", with_dtd([shared, Entity("f", external=shared.external)], E, F)
    )
    topic.accept("content-after-attribute", with_dtd([Entity("e", "t\tu")], Attribute("b", E), E))
    topic.accept(
        "diamond",
        with_dtd(
            [Entity("e", F, Ref("g"), F), Entity("f", Ref("g")), Entity("g", "t")],
            Attribute("b", E),
            E,
        ),
    )
    topic.accept(
        "external-in-internal",
        with_dtd([Entity("e", "1", F, "2"), external_entity("f", Element("b"))], E, E),
    )
    topic.accept(
        "external-in-external",
        with_dtd([external_entity("e", Element("b", F)), external_entity("f", "t")], E),
    )
    topic.accept(
        "letter-case",
        with_dtd([Entity("e", "1"), Entity("E", "2"), Entity("LT", "3")], E, Ref("E"), Ref("LT")),
    )
    topic.accept(
        "default-in-external",
        with_dtd(
            [
                Attlist("b", AttDef("c", "NMTOKENS", " v "), AttDef("d", "ID")),
                external_entity("e", Element("b", Attribute("d", " w "))),
            ],
            E,
        ),
    )
    topic.under("char-data").accept("section-close-across", with_dtd([Entity("e", "]]")], E, ">"))
    topic.under("att-value").accept(
        "section-close-in-attribute", with_dtd([Entity("e", "]]", Ref("gt"))], Attribute("b", E))
    )
    topic.under("included-in-literal").accept(
        "quotes", with_dtd([Entity("e", "\"'")], Attribute("b", E), Attribute("c", '"', E))
    )
    topic.under("wfc-in-dtd").accept(
        "percent",
        with_dtd([Parameter("p", "t"), Entity("e", "%p;")], Attribute("b", "%p;", E), "%p;", E),
    )


def replacement_text(suite: Suite) -> None:
    about = "references in an entity value are replaced too early, too late or twice"
    topic = suite.topic("entity/replacement", about, "replacement-text")
    values: dict[str, tuple[str, list[Part]]] = {
        "escaped-tag": ("&#60;b/&#62;", [Element("b")]),
        "escaped-name": ("<&#98; &#99;&#61;&#34;v&#34;/>", [Element("b", Attribute("c", "v"))]),
        "escaped-twice": ("&#38;#60;b/>", [CharRef(60, "{}"), "b/>"]),
        "escaped-three-times": ("&#38;#38;#60;", [CharRef(38, "{}"), "#60;"]),
        "escaped-reference": ("&#38;f&#59;", [F]),
        "predefined": ("&lt;b/&gt;&amp;lt;", [Ref("lt"), "b/", Ref("gt"), Ref("amp"), "lt;"]),
        "in-cdata": ("<![CDATA[&#65;&f;]]>", [CData("A&f;")]),
        "in-comment": ("<!--&#65;&f;-->", [Comment("A&f;")]),
    }
    for name, (literal, content) in values.items():
        topic.accept(name, with_dtd([Entity("f", "t"), Entity("e", *content, literal=literal)], E))
    topic = topic.under("entity-bypassed")
    topic.accept(
        "declared-later", with_dtd([Entity("e", F), Entity("f", "t")], Attribute("b", E), E)
    )
    for name, text in {
        "undeclared": "&f;",
        "unbalanced": "<b>",
        "lt": "<",
        "end-tag": "</a>",
    }.items():
        topic.accept(f"unused-{name}", with_dtd([Entity("e", text)]))
    topic.accept("unused-external", with_dtd([external_entity("e", "<")]))
    faults = {
        "ampersand": "&",
        "percent": "%",
        "unclosed-reference": "&f",
        "nameless": "&;",
        "spaced": "& f;",
    }
    topic.under("entity-value").damage("value", with_dtd([Entity("e", "t+ u")]), "+", faults)
    topic.under("entity-value").damage(
        "external-value",
        in_subset([Entity("e", "t+ u")]),
        "+",
        faults | {"unclosed-parameter": "%p"},
    )


def redeclaration(suite: Suite) -> None:
    topic = suite.topic("entity/redeclared", "a later declaration wins", "first-declaration-binds")
    kinds = {"internal": Entity("e", "1"), "external": external_entity("e", "2")}
    later = {
        "internal": Entity("e", "3"),
        "external": Entity("e", external=ExternalId("s", "p")),
        "unparsed": UNPARSED,
    }
    for first, one in kinds.items():
        for second, other in later.items():
            topic.accept(f"{first}-then-{second}", with_dtd([one, other, Entity("f", "4")], E, F))
    topic.accept("parameter-of-same-name", with_dtd([Parameter("e", "1"), Entity("e", "2")], E))
    about = "a right declaration of a predefined entity is refused, or changes it"
    topic = suite.topic("entity/predefined", about, "predefined-entities")
    for name, character in PREDEFINED.items():
        forms: dict[str, Part] = {
            "decimal": CharRef(ord(character), "{}"),
            "hexadecimal": CharRef(ord(character)),
        }
        forms |= {
            "lower-case": CharRef(ord(character), "x{:x}"),
            "padded": CharRef(ord(character), "{:04}"),
        }
        forms |= {} if character in "<&" else {"literal": character}
        for label, part in forms.items():
            document = with_dtd(
                [Entity(name, part), Entity("e", "t")], Attribute("b", Ref(name)), Ref(name), E
            )
            topic.only_full(label not in ("decimal", "literal")).accept(f"{name}-{label}", document)


def balance(suite: Suite) -> None:
    about = "an entity need not be well-formed by itself"
    for label, declare in GENERAL.items():
        rule = "entity-content" if label == "internal" else "ext-parsed-ent"
        topic = suite.topic(f"entity/balance/{label}", about, rule)
        twin = topic.accept("twin", with_dtd([declare("e", Element("b", "t"))], Element("b", E)))
        for name, (inside, outside) in {
            "opens": ("<b>t", "&e;</b>"),
            "never-closes": ("<b>t", "&e;"),
            "closes": ("t</b>", "<b>&e;"),
            "closes-and-opens": ("</b><b>", "<b>&e;</b>"),
            "closes-and-opens-root": ("</a><a>", "&e;"),
            "extra-end": ("<b>t</b></b>", "<b>&e;</b>"),
            "mismatch": ("<b>t</c>", "&e;"),
            "section-close": ("]]>", "&e;"),
            "doctype": ("<!DOCTYPE b><b/>", "&e;"),
            "repeated-attribute": ("<b c='v' c='v'/>", "&e;"),
        }.items():
            topic.reject(name, with_dtd([declare("e", inside)], outside), twin)
            for way, nest in NESTINGS.items():
                nested = topic.only_full()
                good = nested.accept(f"{way}/twin", with_dtd(nest(declare, Element("b", "t")), E))
                nested.reject(f"{way}/{name}", with_dtd(nest(declare, inside), outside), good)
        topic.reject(
            "opened-in-another", with_dtd([declare("e", "<b>"), declare("f", "</b>")], E, F), twin
        )
        topic.under("document").reject(
            "as-root", Document(Doctype("a", declare("e", Element("a"))), E), twin
        )
        topic.under("misc").reject(
            "after-root", Document(Doctype("a", declare("e", " ")), Element("a"), E), twin
        )
    topic = suite.topic("entity/balance", about, "entity-content")
    for name, use in IN_ATTRIBUTE.items():
        faults = {"ampersand": "&#38;", "unclosed": "&#38;amp", "bad-number": "&#38;#x;"}
        topic.only_full(name != "attribute").damage(name, use([Entity("e", "+")]), "+", faults)


def constraints(suite: Suite) -> None:
    good: list[Part] = [Entity("e", "t")]
    anywhere = IN_CONTENT | IN_ATTRIBUTE
    loop: list[Part] = [Entity("e", F), Entity("f", "t", Ref("g")), Entity("g", E)]
    faults: list[tuple[str, str, dict[str, Use], list[Part]]] = [
        ("undeclared", "wfc-entity-declared", anywhere, [Entity("f", "t")]),
        ("only-parameter", "wfc-entity-declared", anywhere, [Parameter("e", "t")]),
        ("unparsed", "wfc-parsed-entity", anywhere, [NOTATION, UNPARSED]),
        ("recursive", "wfc-no-recursion", anywhere, [Entity("e", "t", E)]),
        ("loop", "wfc-no-recursion", anywhere, loop),
        (
            "external",
            "wfc-no-external-entity-references",
            IN_ATTRIBUTE | AFTER_CONTENT,
            [external_entity("e", "t")],
        ),
        ("lt", "wfc-no-lt-in-attribute-values", IN_ATTRIBUTE, [Entity("e", "<", literal="&#60;")]),
        (
            "tag",
            "wfc-no-lt-in-attribute-values",
            IN_ATTRIBUTE | AFTER_CONTENT,
            [Entity("e", Element("d"))],
        ),
    ]
    for name, rule, uses, declarations in faults:
        topic = suite.topic(
            "entity/use", "a constraint on references is checked in some places only", rule
        )
        for place, use in uses.items():
            topic.only_full(place not in ("content", "attribute", "default")).reject(
                f"{place}/{name}", use(declarations), topic.accept(f"{place}/twin", use(good))
            )
    for place, use in IN_ATTRIBUTE.items():
        topic.accept(f"{place}/escaped-lt", use([Entity("e", CharRef(60), Ref("lt"))]))
    topic = topic.under("wfc-no-recursion")
    topic.pair(
        "external-recursive",
        lambda part: with_dtd([external_entity("e", "t", part)], E),
        Ref("lt"),
        E,
    )
    topic.pair(
        "external-loop",
        lambda part: with_dtd([external_entity("e", F), Entity("f", part)], E),
        Ref("lt"),
        E,
    )
    default = Attlist("a", AttDef("b", "CDATA", E))
    topic.under("wfc-entity-declared").pair(
        "declared-after-default", with_dtd, [*good, default], [default, *good]
    )
    declarations = [NOTATION, UNPARSED, Attlist("a", AttDef("b", "ENTITY"))]
    topic.under("wfc-parsed-entity").accept(
        "unparsed-by-name", with_dtd(declarations, Attribute("b", "e"))
    )


def at_entity_ends(suite: Suite) -> None:
    about = "an entity is not checked when it ends where a scanner has to look ahead"
    for (kind, declare), (label, pause) in product(GENERAL.items(), PAUSES.items()):
        rule = "entity-content" if kind == "internal" else "ext-parsed-ent"
        topic = suite.topic(f"entity/balance/{kind}/ends-in-{label}", about, rule).only_full()
        twin = topic.accept_verdict("twin", with_dtd([declare("e", "<b/>" + pause)], Ref("e")))
        faulty = with_dtd([declare("e", "<b>" + pause)], Ref("e"), "</b>")
        topic.fed("unclosed.bytewise", topic.reject("unclosed", faulty, twin), 1)
    for label, pause in WHITE.items():
        topic = suite.topic("dtd/subset", about, "ext-subset").only_full()
        case = topic.accept(f"ends-in-{label}", in_subset([Comment("c"), pause]))
        topic.fed(f"ends-in-{label}.bytewise", case, 1)


def loops(suite: Suite) -> None:
    """Each entity of the chain declares a namespace too, which is more for a parser to carry."""
    about = "a loop is missed, or seen where there is none, among internal and external entities"
    topic = suite.topic("entity/loop", about, "wfc-no-recursion").only_full()
    for kinds in (each for size in (1, 2, 3) for each in product(GENERAL, repeat=size)):
        names = NAMES_IN_LOOP[: len(kinds)]

        def build(last: Part) -> Document:
            following = [*map(Ref, names[1:]), last]
            links = [
                GENERAL[kind](name, Element("b", bind(name, ONE), part))
                for kind, name, part in zip(kinds, names, following)
            ]
            return with_dtd(links, Ref(names[0]), Ref(names[-1]), Ref(names[0]))

        twin = topic.accept(f"{'-'.join(kinds)}/twin", build("t"))
        for number, name in enumerate(names, 1):
            topic.reject(f"{'-'.join(kinds)}/back-to-{number}", build(Ref(name)), twin)


def add_cases(suite: Suite) -> None:
    inclusion(suite)
    replacement_text(suite)
    redeclaration(suite)
    balance(suite)
    constraints(suite)
    at_entity_ends(suite)
    loops(suite)
