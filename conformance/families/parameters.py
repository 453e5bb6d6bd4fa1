"""Parameter entities, `standalone`, and what follows from leaving an entity unread."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import product

from ..contexts import encoded
from ..model import (
    PARAMETER,
    PI,
    UTF8_MARKED,
    UTF16BE,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CharRef,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    File,
    Include,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    TextDecl,
    Written,
    XmlDecl,
    external_entity,
    external_parameter,
    in_subset,
    stored,
    with_dtd,
)
from ..model.tokens import DATA, GAP, QUOTE, SPACE, Token, text_of
from ..specimens import DECLARATIONS, SECTIONS
from ..suite import Suite, Topic
from .entities import NAMES_IN_LOOP

P, Q, E = PERef("p"), PERef("q"), Ref("e")
DEFAULT = Attlist("a", AttDef("b", "CDATA", "v"))
BOTH = "external-parameter internal-parameter"
SUBSETS: dict[str, Callable[[list[Part]], Document]] = {
    "internal-subset": with_dtd,
    "external-subset": in_subset,
}
STANDALONE = {"unsaid": None, "no": "no", "yes": "yes"}


def between_declarations(suite: Suite) -> None:
    about = "a parameter entity between declarations is misread"
    topic = suite.topic("parameter/between", about, "decl-sep pe-reference")
    for kind, declare in PARAMETER.items():
        cases: dict[str, list[Part]] = {
            "declarations": [
                declare("p", DEFAULT, "\n", Entity("f", "t"), Comment("c"), PI("p")),
                P,
            ],
            "after-pi": [declare("p", PI("xmm"), PI("xml-p", "d"), DEFAULT), P],
            "empty": [declare("p", ""), P, DEFAULT],
            "twice": [declare("p", Comment("c")), P, P],
            "nested": [declare("q", DEFAULT), declare("p", Comment("1"), Q, Comment("2")), P],
            "declares-another": [declare("p", Parameter("q", DEFAULT)), P, Q],
            "first-binds": [declare("p", DEFAULT), Parameter("p", Comment("c")), P],
            "general-of-same-name": [Entity("p", "t"), declare("p", DEFAULT), P],
            "predefined-name": [declare("lt", DEFAULT), PERef("lt")],
            "unused": [declare("p", "<!"), DEFAULT],
        }
        for name, declarations in cases.items():
            topic.only_full(kind == "external").accept(f"{kind}/{name}", with_dtd(declarations))
            reading = topic.needing(*BOTH.split()).only_full()
            reading.accept(f"{kind}/{name}.in-subset", in_subset(declarations))
            reading.accept(f"{kind}/{name}.utf-16", encoded(with_dtd(declarations), UTF16LE))
        for place, build in SUBSETS.items():
            twin = topic.accept(f"{kind}/{place}/twin", build([declare("p", DEFAULT), P]))
            whole = topic.under("wfc-pe-between-declarations").only_full(place != "internal-subset")
            for name, (inside, outside) in {
                "opens-declaration": ("<!ELEMENT a ", "ANY>"),
                "opens-comment": ("<!--", "-->"),
                "opens-literal": ('<!ENTITY e "', '">'),
                "opens-section": ("<![INCLUDE[", "]]>"),
                "opens-ignored-section": ("<![IGNORE[", "]]>"),
                "text": ("t", ""),
                "closes-subset": ("]>", ""),
                "closes-subset-then-root": ("]><a/>", ""),
            }.items():
                whole.reject(
                    f"{kind}/{place}/{name}", build([declare("p", inside), P, outside]), twin
                )
            recursion = topic.under("wfc-no-recursion")
            recursion.reject(f"{kind}/{place}/recursive", build([declare("p", P), P]), twin)
            recursion.reject(
                f"{kind}/{place}/loop", build([declare("p", Q), declare("q", P), P]), twin
            )
        twin = topic.accept(f"{kind}/in-section", in_subset([declare("p", DEFAULT), Include(P)]))
        whole.reject(
            f"{kind}/closes-section", in_subset([declare("p", "]]>"), "<![INCLUDE[", P]), twin
        )
    for name, first in {"text-decl": TextDecl(), "like-text-decl": PI("xml-p", "d")}.items():
        topic.accept(f"external/{name}", with_dtd([external_parameter("p", first, DEFAULT), P]))
    twin = topic.accept("internal/twin", with_dtd([Parameter("p", DEFAULT), P]))
    whole.reject("internal/holds-root", Document('<!DOCTYPE a [<!ENTITY % p "]><a/>">%p;'), twin)


def within_declarations(suite: Suite) -> None:
    """Each token of each declaration comes from a parameter entity, or follows an empty one."""
    about = "a parameter entity inside a declaration is misread"
    for label, node in (DECLARATIONS | SECTIONS).items():
        if label.startswith("wide") or label in ("include-nested", "ignore-nested"):
            continue
        topic = suite.topic(f"parameter/within/{label}", about, "included-as-pe", BOTH).only_full()
        tokens = list(node.tokens())
        texts = [token.text for token in tokens]
        # The spaces that a reference brings are harmless only where white space may stand.
        loose = [at for at, token in enumerate(tokens) if token.role in (SPACE, GAP)]
        spans = [(at, at) for at in loose]
        spans += [pair for pair in zip(loose, loose[1:]) if is_balanced(tokens[slice(*pair)])]
        for start, end in spans:
            inside = "".join(texts[start + 1 : end])
            written = "".join((*texts[:start], "%z;", *texts[end + 1 :]))
            if "\r" in inside or tokens[start - 1].role == "percent" or "%" in inside:
                continue
            name = f"gap{loose.index(start) + 1}" + ("-empty" if start == end else "-onward")
            declarations = [Parameter("z", inside), Written(written, node)]
            topic.accept(name, in_subset(declarations))
            inside_another = [declarations[0], external_parameter("y", declarations[1]), PERef("y")]
            topic.accept(f"{name}.in-parameter", in_subset(inside_another))
            if label in DECLARATIONS:
                not_internally(topic, name, Parameter("z", inside), written, node)


def not_internally(topic: Topic, name: str, used: Parameter, written: str, meaning: Part) -> None:
    """The internal subset may not hold `written`, nor may an internal entity that stands in it."""
    topic = replace(topic, needs=frozenset()).under("wfc-pes-in-internal-subset")
    twin = topic.accept(f"{name}.internal.twin", with_dtd([used, meaning]))
    topic.reject(f"{name}.internal", with_dtd([used, written]), twin)
    topic = topic.only_full()
    twin = topic.accept(
        f"{name}.in-internal.twin", with_dtd([used, Parameter("y", meaning), PERef("y")])
    )
    topic.reject(f"{name}.in-internal", with_dtd([used, Parameter("y", written), PERef("y")]), twin)


def is_balanced(tokens: list[Token]) -> bool:
    roles = [token.role for token in tokens]
    delimiters = {"open", "close", "bracket", "group-open", "group-close"}
    return not delimiters.intersection(roles) and (DATA not in roles or QUOTE in roles)


def within_by_hand(suite: Suite) -> None:
    about = "a parameter entity inside a declaration is misread"
    topic = suite.topic("parameter/within", about, "included-as-pe", BOTH)
    model = ElementDecl("a", "(b,(c|d)*)")
    cases: dict[str, tuple[str, str, Part]] = {
        "name": ("a", "<!ATTLIST%p;b CDATA 'v'>", DEFAULT),
        "definition": ("b CDATA 'v'", "<!ATTLIST a %p;>", DEFAULT),
        "model": (model.model, "<!ELEMENT a %p;>", model),
        "particle": ("(c|d)*", "<!ELEMENT a (b,%p;)>", model),
        "include": ("INCLUDE", f"<![%p;[{text_of([DEFAULT])}]]>", DEFAULT),
        "ignore": (" IGNORE ", f"<![ %p; [{text_of([DEFAULT])}]]>", ""),
    }
    # These break validity constraints only, at which section 1.2 lets a parser stop.
    misnested: dict[str, tuple[str, str, Part]] = {
        "group-open": ("(c|", "<!ELEMENT a (b,%p;d)*)>", model),
        "group-close": ("d)*", "<!ELEMENT a (b,(c|%p;)>", model),
        "declaration-close": ("'v'>", "<!ATTLIST a b CDATA %p;", DEFAULT),
        "section-bracket": ("INCLUDE[", f"<![%p;{text_of([DEFAULT])}]]>", DEFAULT),
    }
    for name, (inside, text, meaning) in (cases | misnested).items():
        declarations = [Parameter("p", inside), Written(text, meaning)]
        lenient = topic.needing("recovers:pe-nesting") if name in misnested else topic
        lenient.accept(name, in_subset(declarations))
        lenient.only_full().accept(
            f"{name}.in-parameter", with_dtd([external_parameter("q", *declarations), Q])
        )
    written = Written("<!ATTLIST a %p;>", DEFAULT)
    topic.accept(
        "from-external", in_subset([external_parameter("p", TextDecl(), "b CDATA 'v'"), written])
    )
    topic.accept("nested", in_subset([Parameter("q", "CDATA"), Parameter("p", "b%q;'v'"), written]))
    subset = stored(File("a.dtd", Parameter("p", "c ID #IMPLIED"), written))
    topic.accept(
        "overridden",
        Document(Doctype("a", Parameter("p", "b CDATA 'v'"), external=subset), Element("a")),
    )
    twin = topic.accept("twin", in_subset([Parameter("p", "b CDATA 'v'"), written]))
    for name, (inside, outside) in {
        "splits-keyword": ("DATA", "<!ATTLIST a b C%p; 'v'>"),
        "splits-name": ("b", "<!ATTLIST a %p;c CDATA 'v'>"),
        "before-repeat": ("(b)", "<!ELEMENT a %p;*>"),
    }.items():
        faulty = in_subset([Parameter("p", inside), outside])
        topic.under("wfc-external-subset", "included-as-pe").reject(name, faulty, twin)
    topic.under("wfc-no-recursion").reject(
        "recursive", in_subset([Parameter("p", P), written]), twin
    )
    internal, used = replace(topic, needs=frozenset()), Parameter("p", "b CDATA 'v'")
    internal.under("wfc-pes-in-internal-subset").pair(
        "internal-subset", lambda last: with_dtd([used, last]), DEFAULT, written
    )
    literal = Attlist("a", AttDef("b", "CDATA", "%p;"))
    topic.accept(
        "not-in-other-literals",
        in_subset(
            [
                Parameter("p", "t"),
                literal,
                Notation("n", ExternalId("%p;", "%p;")),
                Comment("%p;"),
                PI("q", "%p;"),
            ]
        ),
    )


def undeclared_within(suite: Suite) -> None:
    """Each declaration is whole without the entity, so the document is merely invalid."""
    about = "an undeclared parameter entity inside a declaration is fatal"
    needs = f"{BOTH} recovers:undeclared-anywhere"
    topic = suite.topic(
        "parameter/within/undeclared", about, "vc-entity-declared", needs
    ).only_full()
    for name, text in {
        "attlist": "<!ATTLIST a %p; b CDATA #IMPLIED>",
        "model": "<!ELEMENT a (b, %p; c)>",
        "entity-value": "<!ENTITY e '1%p;2'>",
    }.items():
        topic.accept_verdict(name, in_subset([text, Comment("c")]))


def in_text_declarations(suite: Suite) -> None:
    about = "a parameter entity is expanded inside a text declaration"
    topic = suite.topic("parameter/text-decl", about, "text-decl", BOTH).only_full()
    declared = external_parameter("p", TextDecl("1.0"), Comment("c"))
    for name, (old, new) in {
        "field": ('encoding="UTF-8"', "%q;"),
        "value": ("UTF-8", "%q;"),
        "space": (" encoding", "%q;encoding"),
    }.items():
        inside = Parameter("q", old.removesuffix("encoding"))
        twin = topic.accept(f"{name}.twin", in_subset([inside, declared, P]))
        file = dict(twin.source.entities)["p.dtd"].replace(old.encode(), new.encode())
        topic.reject(name, twin.source.with_file("p.dtd", file), twin)


def without_effect(suite: Suite) -> None:
    about = "a declaration that is passed over leaves something behind for the markup after it"
    after = Comment("c"), PI("p", "d"), ElementDecl("z", "(y)")
    unread = external_parameter("z"), PERef("z")
    for label, node in DECLARATIONS.items():
        if isinstance(node, (Attlist, Entity)):
            topic = suite.topic(f"dtd/passed-over/{label}", about, "first-declaration-binds")
            topic.only_full().accept("repeated", with_dtd([node, node, *after], Comment("c")))
            topic = topic.under("after-unread-pe").needing("!external-parameter").only_full()
            topic.accept("unread", with_dtd([*unread, node, *after[:2]], Comment("c")))
    # Since it repeats the first, the second has no effect whatever is made of the reference in it.
    needs = f"{BOTH} recovers:undeclared-anywhere"
    types = {"cdata": "CDATA", "enumeration": "(v|w)", "notation": "NOTATION(v|w)"}
    defaults = {"implied": ("#IMPLIED", ()), "value": (None, ("v",)), "fixed": ("#FIXED", ("v",))}
    nodes = {"entity-public": DECLARATIONS["entity-public"]} | {
        f"{kind}-{name}": Attlist("a", AttDef("b", types[kind], *value, mode=mode))
        for kind, (name, (mode, value)) in product(types, defaults.items())
    }
    for label, node in nodes.items():
        topic = suite.topic(f"dtd/passed-over/{label}", about, "vc-entity-declared", needs)
        tokens = list(node.tokens())
        gaps = [at for at, token in enumerate(tokens) if token.role in (SPACE, GAP)]
        for number, gap in enumerate(gaps, 1):
            text = "".join(" %z; " if at == gap else token.text for at, token in enumerate(tokens))
            document = in_subset([node, Written(text), *after[:2]])
            topic.only_full().accept(f"undeclared-in-gap{number}", document)


def in_literals(suite: Suite) -> None:
    about = "a parameter entity in an entity value is misread"
    topic = suite.topic("parameter/literal", about, "included-in-literal replacement-text", BOTH)
    cases: dict[str, tuple[list[Part], list[Part]]] = {
        "text": ([Parameter("p", "t\xe9")], ["t\xe9"]),
        "empty": ([Parameter("p", "")], []),
        "quotes": ([Parameter("p", "\"'")], ["\"'"]),
        "markup": ([Parameter("p", Element("b"))], [Element("b")]),
        "bypassed": ([Parameter("p", Ref("lt"))], [Ref("lt")]),
        "character-reference": ([Parameter("p", CharRef(65))], ["A"]),
        "built-from-another": (
            [Parameter("q", "t"), Parameter("p", "tt", literal="%q;%q;")],
            ["tt"],
        ),
        "refers-to-another": ([Parameter("q", "t"), Parameter("p", Q)], ["t"]),
        "external": ([external_parameter("p", "t\r\nu")], ["t\nu"]),
        "external-empty": ([external_parameter("p")], []),
        "external-words": ([external_parameter("p", "t u")], ["t u"]),
        "external-long": ([external_parameter("p", "t\xe9 " * 2000)], ["t\xe9 " * 2000]),
        "external-quotes": ([external_parameter("p", "\"t'")], ["\"t'"]),
        "external-text-decl": ([external_parameter("p", TextDecl(), "t")], ["t"]),
        "external-text-decl-and-space": ([external_parameter("p", TextDecl(), " t")], [" t"]),
        "external-version": ([external_parameter("p", TextDecl("1.0"), "t u")], ["t u"]),
        "external-marked": ([external_parameter("p", "t", codec=UTF8_MARKED)], ["t"]),
        "external-utf-16": ([external_parameter("p", "t\xe9", codec=UTF16BE)], ["t\xe9"]),
        "external-nested": ([Parameter("q", "t"), external_parameter("p", Q, CharRef(65))], ["tA"]),
    }
    for name, (declarations, content) in cases.items():
        entity = Entity("e", "1", *content, "2", literal="1%p;2")
        stripped = topic.under("external-replacement-text") if "text-decl" in name else topic
        stripped.accept(name, in_subset([*declarations, entity], E))
    entity = Entity("e", "t", literal="%p;")
    twin = topic.accept("twin", in_subset([Parameter("p", "t"), entity]))
    internal = topic.under("wfc-pes-in-internal-subset")
    used = Parameter("p", "t")
    not_internally(topic.only_full(), "value", used, text_of([entity]), Entity("e", "t"))
    replace(internal, needs=frozenset()).pair(
        "internal-subset", lambda last: with_dtd([used, last]), Entity("e", "t"), entity
    )
    internal.reject(
        "internal-subset-after-external",
        with_dtd([external_parameter("q"), Q, Parameter("p", "t"), entity]),
        twin,
    )
    faults = {"value": '"%q;"', "definition": "%q;", "after-value": '"t" %q;'}
    unconditional = suite.topic(topic.prefix, about, "wfc-pes-in-internal-subset")
    unconditional.damage("undeclared", with_dtd([Entity("e", "t")]), '"t"', faults)
    recursion = topic.under("wfc-no-recursion")
    recursion.reject("recursive", in_subset([Parameter("p", P), entity]), twin)
    recursion.reject("external-recursive", in_subset([external_parameter("p", P), entity]), twin)
    topic.under("char").reject(
        "external-control", in_subset([external_parameter("p", "\x01"), entity]), twin
    )


def standalone_document(standalone: str | None, doctype: Doctype, *parts: Part) -> Document:
    declaration = [XmlDecl("1.0", None, standalone)] if standalone else []
    return Document(*declaration, doctype, Element("a", *parts))


def holding(place: str, *declarations: Part) -> Doctype:
    """A DOCTYPE with declarations that are external markup declarations by section 2.9."""
    if place == "subset":
        return Doctype("a", external=stored(File("a.dtd", *declarations)))
    declare = PARAMETER[place.removesuffix("-parameter")]
    return Doctype("a", declare("p", *declarations), P)


def entity_declared(suite: Suite) -> None:
    about = "an entity's declaration is demanded, or not, against what `standalone` says"
    topic = suite.topic("parameter/standalone", about, "wfc-entity-declared entity-skipped")
    entity = Entity("e", "t")
    for place in ("subset", "internal-parameter", "external-parameter"):
        for name, declared in (("undeclared", Entity("f", "t")), ("declared", entity)):
            doctype = holding(place, declared)
            topic.accept(f"{place}/{name}/unsaid", standalone_document(None, doctype, "1", E, "2"))
            twin = topic.accept(f"{place}/{name}/no", standalone_document("no", doctype, E))
            topic.reject(
                f"{place}/{name}/yes", standalone_document("yes", doctype, E), twin, unread=True
            )
        attribute = Attribute("b", E)
        twin = topic.accept(f"{place}/attribute/no", standalone_document("no", doctype, attribute))
        topic.reject(f"{place}/attribute/yes", standalone_document("yes", doctype, attribute), twin)
        # The constraint spares references that stand in the external subset or a parameter entity.
        spared = holding(place, entity, Attlist("a", AttDef("b", "CDATA", E)))
        topic.accept(f"{place}/default/yes", standalone_document("yes", spared))
        topic.accept(
            f"{place}/defaults-apply/yes", standalone_document("yes", holding(place, DEFAULT))
        )
    subset = stored(File("a.dtd", Entity("e", "external")))
    topic.accept(
        "internal-binds/yes",
        standalone_document("yes", Doctype("a", entity, external=subset), Attribute("b", E), E),
    )
    topic.accept(
        "external-entity/yes",
        standalone_document("yes", Doctype("a", external_entity("e", "t")), E),
    )
    for name, standalone in STANDALONE.items():
        topic.pair(
            f"no-references/{name}",
            lambda declared: standalone_document(
                standalone, Doctype("a", Entity(declared, "t")), E
            ),
            "e",
            "f",
        )
    anywhere = topic.under("vc-entity-declared").needing("recovers:undeclared-anywhere")
    anywhere.accept(
        "undeclared-in-entity",
        with_dtd([Entity("f", "1", E, "2"), Parameter("p", ""), P], Ref("f")),
    )
    anywhere.accept("undeclared-parameter", with_dtd([P], E))
    for name in ("unsaid", "no"):
        doctype = Doctype("a", Parameter("q", ""), Q, P)
        topic.only_full().accept(
            f"later-undeclared-parameter/{name}", standalone_document(STANDALONE[name], doctype)
        )
    topic.accept("undeclared-parameter-in-subset", in_subset([P], E))


def after_unread(suite: Suite) -> None:
    about = "declarations after an unread parameter entity are processed, or wrongly dropped"
    before = Entity("f", "1"), Attlist("a", AttDef("c", "CDATA", "1"))
    later: dict[str, list[Part]] = {
        "entity": [Entity("e", "2")],
        "external-entity": [external_entity("e", "2")],
        "default": [Entity("e", "2"), DEFAULT],
        "type": [Entity("e", "2"), Attlist("a", AttDef("d", "(v|w)"))],
        "others": [Entity("e", "2"), PI("p")],
    }
    unread: dict[str, list[Part]] = {
        "external": [external_parameter("p", Comment("c")), P],
        "internal": [Parameter("p", Comment("c")), P],
        "undeclared": [Parameter("q", ""), Q, P],
    }
    for (kind, reference), (name, declarations) in product(unread.items(), later.items()):
        needs = "undeclared-parameter-unread" if kind == "undeclared" else ""
        topic = suite.topic(f"parameter/unread/{kind}", about, "after-unread-pe", needs)
        doctype = Doctype("a", *before, *reference, *declarations)
        # Processors differ on whether an undeclared parameter entity is fatal when standalone.
        for standalone in ("no",) if kind == "undeclared" else ("no", "yes"):
            document = standalone_document(standalone, doctype, Attribute("d", " v "), Ref("f"), E)
            topic.accept(f"{name}/standalone-{standalone}", document)
    for kind, reference in unread.items():
        topic = suite.topic(
            f"parameter/unread/{kind}", "what is not processed is not checked", "int-subset"
        )
        faults = {
            "declaration": "<!ENTITY e>",
            "text": "t",
            "lt-in-default": "<!ATTLIST a b CDATA '<'>",
            "ampersand-in-default": "<!ATTLIST a b CDATA '&'>",
            "ampersand-in-value": "<!ENTITY e '&'>",
            "percent-in-value": "<!ENTITY e '%'>",
            "nul-reference-in-value": "<!ENTITY e '&#0;'>",
            "parameter-in-value": "<!ENTITY e '%p;'>",
        }
        topic.only_full(kind != "external").damage(
            "checked", with_dtd([*reference, Comment("m")]), "<!--m-->", faults
        )


def second_use(suite: Suite) -> None:
    about = "an entity stays open after it has been used, or is taken for another"
    first, second, _ = NAMES_IN_LOOP
    for (outer, declare), (inner, other) in product(PARAMETER.items(), repeat=2):
        topic = suite.topic("parameter/literal/twice", about, "included-in-literal", BOTH)
        declarations = [
            other(second, "t"),
            declare(first, "1", PERef(second), "2", PERef(second), "3"),
            Entity("e", "1t2t3-1t2t3", literal=f"%{first};-%{first};"),
            Entity("f", "t.t", literal=f"%{second};.%{second};"),
        ]
        topic.only_full().accept(f"{inner}-in-{outer}", in_subset(declarations, Ref("e"), Ref("f")))
    for kind, declare in PARAMETER.items():
        topic = suite.topic("parameter/literal/twice", about, "included-in-literal", BOTH)
        declarations = [declare("p", "t"), Entity("e", "t.t", literal="%p;.%p;")]
        case = topic.only_full().accept(kind, in_subset(declarations, Ref("e")))
        topic.fed(f"{kind}.bytewise", case, 1)


def nested_references(suite: Suite) -> None:
    about = "a reference in a parameter entity's text is not checked when that goes into a value"
    topic = suite.topic("parameter/literal/nested", about, "pe-reference included-in-literal", BOTH)
    declarations = [Parameter("q", "t"), Parameter("p", PERef("q"), "u")]
    document = in_subset([*declarations, Entity("e", "tu", literal="%p;")])
    faults = {"unclosed": "q u", "nameless": ";u", "spaced": " q;u"}
    topic.only_full().damage("reference", document, "q;u", faults)


def add_cases(suite: Suite) -> None:
    between_declarations(suite)
    within_by_hand(suite)
    within_declarations(suite)
    undeclared_within(suite)
    in_text_declarations(suite)
    without_effect(suite)
    in_literals(suite)
    entity_declared(suite)
    after_unread(suite)
    second_use(suite)
    nested_references(suite)
