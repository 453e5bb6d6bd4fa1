"""For parsers that pass over the DTD, or take only its entities: one feature in one place each."""

from __future__ import annotations

import string
from collections.abc import Callable
from itertools import product

from .. import levels
from ..case import NOT_WELL_FORMED, Result
from ..contexts import WHITE, code_name
from ..model import (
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
    Notation,
    Parameter,
    Part,
    Ref,
    XmlDecl,
    with_dtd,
)
from ..model.content import PREDEFINED, escaped
from ..model.tokens import GAP, SPACE
from ..specimens import DECLARATIONS, MISC
from ..suite import Suite
from .content import KINDS
from .lookalikes import MARKUP, fits_comment, fits_pi, fits_value

E = Ref("e")
# A parser that loses its place in the subset finds each delimiter again here.
BODY = Attribute("b", "v"), Element("c", Attribute("d", '"')), "[t]>", Comment("c"), PI("p")


def fits_literal(data: str) -> bool:
    return not {"'", '"'} <= set(data)


def fits_system_id(data: str) -> bool:
    return fits_literal(data) and "#" not in data


def fits_entity(data: str) -> bool:
    return fits_literal(data) and data not in ("&", "&#0;")


HOLDERS: dict[str, tuple[Callable[[str], bool], Callable[[str], Part]]] = {
    "comment": (fits_comment, Comment),
    "pi": (fits_pi, lambda data: PI("p", data)),
    "entity": (fits_entity, lambda data: Entity("e", data, literal=data)),
    "parameter": (fits_entity, lambda data: Parameter("p", data, literal=data)),
    "default": (fits_value, lambda data: Attlist("z", AttDef("y", "CDATA", data))),
    "notation": (fits_system_id, lambda data: Notation("n", ExternalId(data))),
    "external-entity": (fits_system_id, lambda data: Entity("e", external=ExternalId(data))),
}


def hidden_delimiters(suite: Suite) -> None:
    about = "a delimiter inside a comment, a PI or a literal is taken for one of the DOCTYPE's"
    for name, data in MARKUP.items():
        topic = suite.topic(f"doctype/delimiter/{name}", about, "int-subset")
        for place, (fits, hold) in HOLDERS.items():
            if fits(data):
                typical = name in ("apostrophe", "subset-close") and place in ("comment", "entity")
                case = topic.only_full(not typical).accept(place, with_dtd([hold(data)]))
                topic.fed(f"{place}.bytewise", case, 1)
                followed = with_dtd([hold(data), ElementDecl("z", "ANY")], *BODY)
                topic.only_full().accept(f"{place}-then-markup", followed)
        topic = topic.under("system-literal").needing("!external-parameter").only_full()
        subsets: dict[str, list[Part]] = {"system-id": [], "system-id-then-subset": [Comment("c")]}
        for place, subset in subsets.items():
            if fits_system_id(data):
                doctype = Doctype("a", *subset, external=ExternalId(data))
                topic.accept(place, Document(doctype, Element("a", *BODY)))


def each_declaration(suite: Suite) -> None:
    about = "a declaration that has no effect on the document is refused, or spills into it"
    for name, node in (DECLARATIONS | MISC).items():
        topic = suite.topic(f"doctype/declaration/{name}", about, "markup-decl").only_full()
        root = Element("r", *BODY)
        topic.accept("alone", Document(Doctype("r", node), root))
        topic.accept("indented", Document(Doctype("r", "\n  ", node, "\n"), "\n", root))
        topic.accept(
            "among-comments", Document(Doctype("r", Comment("1"), node, Comment("")), root)
        )
        used = Doctype("r", node, Entity("used", "t"))
        topic.under("entity-included").accept(
            "before-entity", Document(used, Element("r", Ref("used")))
        )


def remote(system: str, public: str | None = None) -> ExternalId:
    """The domain is one that never resolves, in case a parser does try to fetch it."""
    return ExternalId(f"http://dtd.invalid/{system}", public)


FORMS = {
    "html": Doctype("html"),
    "prefixed": Doctype("p:a"),
    "wide": Doctype("\xe9\u4e2d"),
    "keyword": Doctype("SYSTEM"),
    "empty-subset": Doctype("a", ""),
    "legacy": Doctype("html", external=ExternalId("about:legacy-compat")),
    "system": Doctype("a", external=remote("a.dtd?b=1&c=2")),
    "empty-system": Doctype("a", external=ExternalId("")),
    "public": Doctype("a", external=remote("a.dtd", "-//Owner//DTD A 1.0//EN")),
    "empty-public": Doctype("a", external=remote("a.dtd", "")),
    "apostrophe-in-public": Doctype("a", external=remote("a.dtd", "-//O'Wner//A")),
    "system-and-subset": Doctype("a", Comment("c"), external=remote("a.dtd")),
    "public-and-subset": Doctype("a", ElementDecl("a", "ANY"), external=remote("a.dtd", "p")),
}


def forms(suite: Suite) -> None:
    about = "a usual form of DOCTYPE is refused, or changes what stands around it"
    for name, doctype in FORMS.items():
        needs = "!external-parameter" if doctype.external else ""
        topic = suite.topic(f"doctype/form/{name}", about, "doctype-decl", needs)
        root = Element(
            doctype.name, *([Attribute("xmlns:p", "u:v")] if ":" in doctype.name else [])
        )
        document = Document(doctype, root)
        case = topic.only_full(name not in ("html", "public")).accept("plain", document)
        topic.fed("plain.bytewise", case, 1)
        topic = topic.only_full()
        misc = "\n", Comment("c"), "\n", PI("p", "d"), "\n"
        topic.accept("among-misc", Document(XmlDecl(), *misc, doctype, *misc, root, *misc))
        for kind, white in WHITE.items():
            texts = (white if role in (SPACE, GAP) else text for text, _, role in document.tokens())
            spaced = document.source().with_file(None, "".join(texts).encode())
            topic.accept(f"spaced-{kind}", document, spaced)
        if "'" not in document.text():
            quoted = document.source().with_file(None, document.encoded().replace(b'"', b"'"))
            topic.accept("apostrophes", document, quoted)
        if doctype.declarations:
            topic.accept("tight-subset", document, document.source().replace(" [", "["))


USES: dict[str, Callable[[Part], list[Part]]] = {
    "text": lambda use: [use],
    "among-text": lambda use: ["1", use, "2", use, "3"],
    "child": lambda use: [Element("b", use), Element("b", use)],
    "attribute": lambda use: [Attribute("b", "1", use, "2")],
}
REPLACEMENTS: dict[str, list[Part]] = {
    **{name: [part] for name, part in KINDS.items()},
    "nothing": [""],
    "quote": ['"'],
    "apostrophe": ["'"],
    "gt": [">"],
    "semicolon": ["t;u"],
    "percent": ["100%"],
    "padded": ["  t  u  "],
    "lines": ["t\n\tu"],
    "astral": ["\U00010348"],
    "escaped-reference": escaped("&e;"),
    "escaped-character-reference": escaped("&#65;"),
    "nested": ["1", Ref("f"), "2"],
}
ENTITY_NAMES = {
    "dot": "e.f",
    "hyphen": "e-f",
    "low-line": "_e",
    "digit": "e1",
    "wide": "\xe9\u4e2d",
    "html": "nbsp",
    "like-predefined": "ampersand",
    "long": "a-long-name-" * 8,
}


def entities(suite: Suite) -> None:
    about = "an internal entity is not expanded, or not just as its value says"
    for (name, content), (place, use) in product(REPLACEMENTS.items(), USES.items()):
        topic = suite.topic(f"doctype/entity/{name}", about, "entity-included").only_full()
        declarations = [Entity("e", *content), *([Entity("f", "t")] if name == "nested" else [])]
        if place != "attribute" or all(isinstance(part, (str, Ref, CharRef)) for part in content):
            topic.accept(place, with_dtd(declarations, *use(E)))
    for name, value in {"quote": '"', "words": "t u"}.items():
        document = with_dtd([Entity("e", value, literal=value)], E)
        quoted = document.source().with_file(None, document.encoded().replace(b'"t u"', b"'t u'"))
        topic = suite.topic("doctype/entity/apostrophes", about, "entity-value").only_full()
        topic.accept(name, document, quoted)
    for name, spelling in ENTITY_NAMES.items():
        topic = suite.topic(f"doctype/entity-name/{name}", about, "entity-included").only_full()
        for place, use in USES.items():
            topic.accept(place, with_dtd([Entity(spelling, "t")], *use(Ref(spelling))))
    about = "an entity is expanded where there is no reference to it"
    topic = suite.topic("doctype/not-a-reference", about, "entity-included").only_full()
    lookalikes: dict[str, list[Part]] = {
        "escaped": escaped("&e;"),
        "escaped-by-number": [CharRef(38), "e;"],
        "cdata": [CData("&e;")],
        "comment": [Comment("&e;")],
        "pi": [PI("p", "&e;")],
        "attribute": [Attribute("b", *escaped("&e;"))],
    }
    for name, parts in lookalikes.items():
        topic.accept(name, with_dtd([Entity("e", "t")], *parts, E))
    hidden = "<!ENTITY e 'wrong'>"
    for name, holder in {
        "comment": Comment(hidden),
        "pi": PI("p", hidden),
        "entity": Entity("f", hidden),
        "parameter": Parameter("e", "wrong"),
    }.items():
        topic.accept(f"declared-in-{name}", with_dtd([holder, Entity("e", "t")], E))
        topic.under("wfc-entity-declared").pair(
            f"only-in-{name}", lambda used: with_dtd([holder], Ref(used)), "amp", "e"
        )


# A parser that looks entities up by a pattern, or by part of the name, takes these for each other.
SIMILAR = {
    "dot": ("e.f", "exf"),
    "dot-last": ("e.", "ef"),
    "hyphen": ("e-g", "efg"),
    "low-line": ("e_f", "e-f"),
    "start": ("e", "ef"),
    "end": ("f", "ef"),
    "letter-case": ("e", "E"),
    "dot-and-predefined": ("l.", "lt"),
    "dots-and-predefined": ("a..", "amp"),
    "start-of-predefined": ("am", "amp"),
    "longer-than-predefined": ("lte", "lt"),
    "upper-case-predefined": ("LT", "lt"),
}


def similar_names(suite: Suite) -> None:
    about = "one entity is taken for another with a similar name"
    for (name, (one, other)), (place, use) in product(SIMILAR.items(), USES.items()):
        topic = suite.topic(f"doctype/similar/{name}", about, "entity-included").only_full()
        first = Entity(one, "1")
        if other in PREDEFINED:
            topic.accept(place, with_dtd([first], *use(Ref(other)), Ref(one)))
            topic.accept(f"{place}-unused", with_dtd([first], *use(Ref(other))))
            continue
        for order, step in (("first", 1), ("last", -1)):
            both = [first, Entity(other, "2")][::step]
            topic.accept(f"{place}-{order}", with_dtd(both, *use(Ref(other)), Ref(one)))
        topic.under("wfc-entity-declared").pair(
            f"{place}-undeclared", lambda used: with_dtd([first], *use(Ref(used))), one, other
        )


def entity_declarations(suite: Suite) -> None:
    """A parser that expands entities reads their declarations, whatever else it passes over."""
    about = "an entity is taken from a declaration that is not well-formed"
    topic = suite.topic("doctype/entity-decl", about, "ge-decl", " ".join(levels.ENTITIES))
    topic = topic.only_full()
    twin = topic.accept("twin", with_dtd([Entity("name", "t")], "u"))
    faults = {
        "unquoted": ("entity-def", "name t"),
        "unspaced": ("ge-decl", 'name"t"'),
        "two-values": ("ge-decl", 'name "t" "u"'),
        "no-value": ("ge-decl", "name"),
        "digit-first": ("name-start-char", '1ame "t"'),
        "ampersand": ("entity-value", 'name "&"'),
    }
    for sign in sorted(set(string.punctuation) - set("-._:")):
        faults[f"name-with-{code_name(ord(sign))}"] = "name-char", f'na{sign}e "t"'
    for name, (rule, text) in faults.items():
        faulty = twin.source.replace('name "t"', text)
        topic.under(rule).add(name, faulty, Result(NOT_WELL_FORMED), twin=twin)


def add_cases(suite: Suite) -> None:
    hidden_delimiters(suite)
    each_declaration(suite)
    forms(suite)
    entities(suite)
    similar_names(suite)
    entity_declarations(suite)
