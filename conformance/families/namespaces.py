"""Namespaces in XML: scope, defaults, reserved names, uniqueness and qualified names."""

from collections.abc import Callable
from itertools import product

from ..contexts import NAMES, encoded
from ..model import (
    GENERAL,
    UTF16BE,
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
    ExternalId,
    Part,
    Ref,
    external_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.meaning import XML_NAMESPACE, XMLNS_NAMESPACE
from ..suite import Suite

ONE, TWO = "urn:x:1", "urn:x:2"


def bind(prefix: str, *name: Part) -> Attribute:
    return Attribute(f"xmlns:{prefix}" if prefix else "xmlns", *name)


def bind_by_default(element: str, prefix: str, name: str) -> Attlist:
    return Attlist(element, AttDef(bind(prefix).name, "CDATA", name))


def scope(suite: Suite) -> None:
    use, plain = Element("p:c", Attribute("p:d", "v"), Attribute("d", "w")), Element("c")
    trees: dict[str, tuple[str, Element]] = {
        "own-tag": ("ns-prefixed-name", Element("p:a", bind("p", ONE), "")),
        "declared-after-use": ("ns-scoping", Element("p:a", Attribute("p:b", "v"), bind("p", ONE))),
        "inherited": ("ns-scoping", Element("a", bind("p", ONE), Element("b", use))),
        "hidden": (
            "ns-scoping",
            Element("a", bind("p", ONE), Element("b", bind("p", TWO), use), use),
        ),
        "hidden-by-empty-tag": (
            "ns-scoping",
            Element("a", bind("p", ONE), Element("p:b", bind("p", TWO)), use),
        ),
        "repeated": (
            "ns-scoping",
            Element("a", bind("p", ONE), Element("b", bind("p", ONE), use), use),
        ),
        "siblings": (
            "ns-scoping",
            Element(
                "a",
                Element("b", bind("p", ONE), use),
                Element("b", bind("p", TWO + "/longer" * 9), use),
            ),
        ),
        "swapped": (
            "ns-scoping",
            Element(
                "p:a",
                bind("p", ONE),
                bind("q", TWO),
                Element("q:b", bind("q", ONE), bind("p", TWO), use),
                use,
            ),
        ),
        "similar-prefixes": (
            "ns-prefix",
            Element(
                "pp:a", bind("p", ONE), bind("pp", TWO), bind("P", "urn:x:3"), use, Element("P:b")
            ),
        ),
        "default": ("ns-default-att-name", Element("a", bind("", ONE), Attribute("b", "v"), plain)),
        "default-hidden": (
            "ns-defaulting",
            Element("a", bind("", ONE), Element("b", bind("", TWO), plain), plain),
        ),
        "default-undeclared": (
            "ns-defaulting",
            Element("a", bind("", ONE), Element("b", bind("", ""), plain), plain),
        ),
        "default-empty": ("ns-defaulting", Element("a", bind("", ""), plain)),
        "default-ends": ("ns-defaulting", Element("a", Element("b", bind("", ONE)), plain)),
        "default-and-prefix": (
            "ns-defaulting",
            Element("p:a", bind("", ONE), bind("p", TWO), plain, use),
        ),
        "unprefixed": ("ns-unprefixed-name", Element("p", bind("p", ONE), Attribute("p", "v"))),
        "xml-prefix": (
            "nsc-reserved-prefixes",
            Element("xml:a", Attribute("xml:lang", "en"), Attribute("lang", "v")),
        ),
        "like-xmlns": (
            "ns-att-name",
            Element(
                "xmlns",
                Attribute("xmlnsp", ONE),
                Attribute("xmln", ONE),
                Attribute("XMLNS", ONE),
                Attribute("xmlnt", ONE),
                Attribute("ymlns", ONE),
            ),
        ),
        "xmlns-as-local-part": (
            "ns-att-name",
            Element("a", bind("p", ONE), Attribute("p:xmlns", TWO), plain),
        ),
    }
    for name, (rule, root) in trees.items():
        topic = suite.topic("namespace/scope", "a name is put in the wrong namespace", rule)
        topic.accept(name, Document(root))
        topic.only_full().accept(f"{name}.utf-16", Document(root, codec=UTF16LE))
        topic.only_full().needing("!namespaces").accept(f"{name}.no-namespaces", Document(root))
    topic = suite.topic("namespace/name", "a namespace name is changed on its way", "ns-comparison")
    names: dict[str, tuple[Part, ...]] = {
        "references": ("urn:", CharRef(0x78), ":b?c", Ref("amp"), "d"),
        "letter-case-and-escapes": ("HTTP://Example.ORG/%7e/../b#c",),
        "relative": ("b/c",),
        "punctuation": ("urn:x:!$'()*+,;=@~_-.",),
    }
    for name, parts in names.items():
        topic.accept(name, Document(Element("p:a", bind("p", *parts), bind("", *parts), plain)))


def undeclared(suite: Suite) -> None:
    about = "a prefix can be used where it is not declared"
    topic = suite.topic("namespace/undeclared", about, "nsc-prefix-declared")
    declared = bind("p", ONE)
    for kind, use in {
        "element": Element("p:c", ""),
        "empty-element": Element("p:c"),
        "attribute": Element("c", Attribute("p:d", "v")),
    }.items():
        twin = topic.accept(f"{kind}/twin", in_root(declared, use))
        faults: dict[str, tuple[Part, ...]] = {
            "nowhere": (use,),
            "other-prefix": (bind("q", ONE), use),
            "other-case": (bind("P", ONE), use),
            "only-default": (bind("", ONE), use),
            "on-sibling": (Element("b", declared, ""), use),
            "on-empty-sibling": (Element("b", declared), use),
            "on-later-sibling": (use, Element("b", declared)),
        }
        for name, parts in faults.items():
            topic.reject(f"{kind}/{name}", in_root(*parts), twin)
    topic = topic.under("nsc-no-prefix-undeclaring")
    topic.pair("emptied", lambda name: in_root(declared, Element("b", bind("p", name))), TWO, "")
    topic.pair("empty", lambda name: in_root(bind("p", name)), TWO, "")
    topic.pair(
        "empty-by-default", lambda name: with_dtd([bind_by_default("a", "p", name)]), TWO, ""
    )
    topic = suite.topic(
        "namespace/end-tag",
        "end tags are matched by expanded name",
        "wfc-element-type-match ns-end-tag",
    )
    document = in_root(declared, bind("q", ONE), bind("", ONE), Element("p:b", ""))
    faults_of_end = {
        "other-prefix": "</q:b",
        "no-prefix": "</b",
        "only-prefix": "</p",
        "other-local-part": "</p:c",
        "longer": "</p:bc",
        "no-colon": "</p-b",
    }
    topic.damage("prefixed", document, "</p:b", faults_of_end)
    topic.under("ns-end-tag").damage("prefixed", document, "</p:b", {"two-colons": "</p::b"})


def reserved(suite: Suite) -> None:
    about = "the prefixes xml and xmlns, or their namespace names, are guarded wrongly"
    ways: dict[str, Callable[[str, str], Document]] = {
        "specified": lambda prefix, name: in_root(bind(prefix, name)),
        "escaped": lambda prefix, name: in_root(bind(prefix, CharRef(ord(name[0])), name[1:])),
        "defaulted": lambda prefix, name: with_dtd([bind_by_default("a", prefix, name)]),
        "in-entity": lambda prefix, name: with_dtd(
            [Entity("e", Element("b", bind(prefix, name), Attribute("xml:lang", "en")))], Ref("e")
        ),
    }
    for way, build in ways.items():
        topic = suite.topic(f"namespace/reserved/{way}", about, "nsc-reserved-prefixes")
        topic = topic.only_full(way == "in-entity")
        twin = topic.accept("twin", build("p", ONE))
        topic.accept("xml-to-its-own", build("xml", XML_NAMESPACE))
        names = {"xml": XML_NAMESPACE, "xmlns": XMLNS_NAMESPACE}
        for label, name in {**names, "other": ONE}.items():
            for prefix in ("xml", "xmlns", "p", "") if label in names else ("xml", "xmlns"):
                if (prefix, label) != ("xml", "xml"):
                    topic.only_full(way != "specified").reject(
                        f"{prefix or 'default'}-to-{label}", build(prefix, name), twin
                    )
        for label, name in names.items():
            near = {
                "longer": name + "x",
                "shorter": name[:-1],
                "last": name[:-1] + "x",
                "first": "x" + name[1:],
            }
            for how, other in near.items():
                topic.only_full(way != "specified").accept(f"near-{label}-{how}", build("p", other))
                topic.only_full().accept(f"default-near-{label}-{how}", build("", other))
                topic.only_full().reject(f"xml-to-near-{label}-{how}", build("xml", other), twin)
    topic = suite.topic("namespace/reserved", about, "nsc-reserved-prefixes")
    for prefix in "x xm xmlx xmln xmlnsx xmlnt xmlos xmm xnl yml XML XMLNS".split():
        label = prefix.lower() + ("-upper" if prefix.isupper() else "")
        twin = topic.accept(
            f"prefix-{label}",
            Document(Element(f"{prefix}:a", bind(prefix, ONE), Attribute(f"{prefix}:b", "v"))),
        )
        topic.under("nsc-prefix-declared").only_full().reject(
            f"prefix-{label}-undeclared", in_root(Attribute(f"{prefix}:b", "v")), twin
        )
    topic.pair("element-prefix", lambda prefix: Document(Element(f"{prefix}:a")), "xml", "xmlns")
    topic.pair("xml-emptied", lambda name: in_root(bind("xml", name)), XML_NAMESPACE, "")


def uniqueness(suite: Suite) -> None:
    about = "attributes are told apart by prefix, and not by namespace name"
    topic = suite.topic("namespace/unique", about, "nsc-attributes-unique ns-comparison")
    first, second = Attribute("p:b", "v"), Attribute("q:b", "w")
    defaults = AttDef("p:b", "CDATA", "v"), AttDef("q:b", "CDATA", "w")
    builds: dict[str, Callable[[str], Document]] = {
        "same-tag": lambda name: in_root(bind("p", ONE), bind("q", name), first, second),
        "declared-after": lambda name: in_root(
            first, Attribute("c", ""), second, bind("p", ONE), bind("q", name)
        ),
        "inherited": lambda name: in_root(
            bind("p", ONE), Element("c", bind("q", name), first, second)
        ),
        "escaped": lambda name: in_root(
            bind("p", ONE), bind("q", CharRef(ord("u")), name[1:]), first, second
        ),
        "entity": lambda name: with_dtd(
            [Entity("e", name)], bind("p", ONE), bind("q", Ref("e")), first, second
        ),
        "normalised": lambda name: with_dtd(
            [Attlist("a", AttDef("xmlns:q", "NMTOKEN"))],
            bind("p", ONE),
            bind("q", f" {name} "),
            first,
            second,
        ),
        "one-defaulted": lambda name: with_dtd(
            [Attlist("a", defaults[1])], bind("p", ONE), bind("q", name), first
        ),
        "both-defaulted": lambda name: with_dtd(
            [Attlist("a", *defaults)], bind("p", ONE), bind("q", name)
        ),
    }
    for name, build in builds.items():
        topic.pair(name, build, TWO, ONE)
    topic.accept("letter-case", builds["same-tag"](ONE.upper()))
    topic.accept(
        "other-local-part", in_root(bind("p", ONE), bind("q", ONE), first, Attribute("q:bc", "w"))
    )
    topic.accept(
        "default-namespace", in_root(bind("p", ONE), bind("", ONE), first, Attribute("b", "w"))
    )
    topic.accept(
        "same-when-joined",
        in_root(
            bind("p", "urn:x:b"), bind("q", "urn:x:"), Attribute("p:c", "v"), Attribute("q:bc", "w")
        ),
    )
    topic = suite.topic(
        "namespace/unique", "a declaration may be given twice", "wfc-unique-att-spec"
    )
    topic.pair("prefix-twice", lambda prefix: in_root(bind("p", ONE), bind(prefix, TWO)), "q", "p")
    topic.pair(
        "same-binding-twice", lambda prefix: in_root(bind("p", ONE), bind(prefix, ONE)), "q", "p"
    )
    topic.pair("default-twice", lambda prefix: in_root(bind("", ONE), bind(prefix, TWO)), "q", "")
    topic.pair(
        "xml-twice",
        lambda name: in_root(bind("xml", XML_NAMESPACE), Attribute(name, XML_NAMESPACE)),
        "b",
        "xmlns:xml",
    )
    topic.pair(
        "prefixed-twice",
        lambda name: in_root(bind("p", ONE), first, Attribute(name, "w")),
        "p:c",
        "p:b",
    )


def qualified_names(suite: Suite) -> None:
    declared = bind("p", ONE)
    places: dict[str, Callable[[str], Document]] = {
        "ns-start-tag": lambda name: in_root(declared, Element(name, "")),
        "ns-empty-elem-tag": lambda name: in_root(declared, Element(name)),
        "ns-attribute": lambda name: in_root(declared, Attribute(name, "v")),
        "ns-doctype-decl": lambda name: Document(Doctype(name), Element("a")),
        "ns-element-decl": lambda name: with_dtd([ElementDecl(name, "ANY")]),
        "ns-cp": lambda name: with_dtd([ElementDecl("a", f"({name},{name}*)")]),
        "ns-mixed": lambda name: with_dtd([ElementDecl("a", f"(#PCDATA|{name})*")]),
        "ns-attlist-decl": lambda name: with_dtd([Attlist(name, AttDef("b"))]),
        "ns-att-def": lambda name: with_dtd([Attlist("c", AttDef(name))]),
    }
    faults = {
        "two-colons": ("ns-qname", "p:b:c"),
        "adjacent-colons": ("ns-prefixed-name", "p::b"),
        "no-prefix": ("ns-prefix", ":b"),
        "no-local-part": ("ns-local-part", "p:"),
        "only-colon": ("ns-qname", ":"),
        "digit-first": ("ns-local-part", "p:1"),
        "extender-first": ("ns-local-part", "p:\xb7"),
    }
    about = "a name that is not qualified is allowed with namespaces, or refused without"
    for place, build in places.items():
        topic = suite.topic(f"namespace/qname/{place.removeprefix('ns-')}", about, place)
        twin, wide = topic.accept("twin", build("p:b")), topic.only_full()
        wide_twin = wide.accept("utf-16/twin", encoded(build("p:\xe9"), UTF16BE))
        for name, (rule, text) in faults.items():
            topic.under(rule, place).only_full(
                name != "two-colons" and place != "ns-start-tag"
            ).reject(name, build(text), twin)
            wide.reject(f"utf-16/{name}", encoded(build(text), UTF16BE), wide_twin)
            plain = topic.under("name").needing("!namespaces").only_full(name != "two-colons")
            plain.accept(f"{name}.no-namespaces", build(text))
    topic = suite.topic("namespace/qname", about, "ns-prefixed-att-name ns-att-name")
    topic.damage(
        "declaration",
        in_root(declared),
        "xmlns:p",
        {"no-prefix": "xmlns:", "two-colons": "xmlns:p:q", "digit-first": "xmlns:1"},
    )
    topic.under("name").accept(
        "nmtoken", with_dtd([Attlist("a", AttDef("b", "(:|v:|:w|x:y:z|p:1)"))])
    )
    for place in ("pi-target", "entity", "parameter", "notation", "ndata", "reference"):
        topic = suite.topic(
            "namespace/ncname", "a colon is allowed where it may not be", "ns-ncname"
        )
        topic.pair(place, NAMES[place], "n", "p:n")
        topic.under("name").needing("!namespaces").accept(
            f"{place}.no-namespaces", NAMES[place]("p:n")
        )
    about = "namespace constraints are applied though namespaces are off"
    topic = suite.topic("namespace/off", about, "name", "!namespaces")
    topic.accept("undeclared", Document(Element("p:a", Attribute("q:b", "v"))))
    topic.accept("reserved", in_root(bind("xml", ONE), bind("xmlns", ONE), bind("p", "")))


def with_declarations(suite: Suite) -> None:
    about = "namespaces are not applied to what comes from the DTD or from an entity"
    topic = suite.topic("namespace/dtd", about, "ns-scoping attribute-defaults")
    use = Element("p:c", Attribute("p:d", "v"), Element("g"))
    prefixed = Attlist("a", AttDef("p:b", "CDATA", "v"))
    cases: dict[str, tuple[list[Part], list[Part]]] = {
        "prefix": ([bind_by_default("a", "p", ONE)], [use]),
        "default": ([bind_by_default("a", "", ONE)], [Element("g")]),
        "default-emptied": ([bind_by_default("g", "", "")], [bind("", ONE), Element("g")]),
        "prefix-overridden": ([bind_by_default("a", "p", ONE)], [bind("p", TWO), use]),
        "default-overridden": ([bind_by_default("a", "", ONE)], [bind("", TWO)]),
        "hides-outer": ([bind_by_default("p:c", "p", TWO)], [bind("p", ONE), use, Element("p:g")]),
        "repeats-outer": ([bind_by_default("p:c", "p", ONE)], [bind("p", ONE), use]),
        "beside-specified": (
            [bind_by_default("a", "p", ONE), bind_by_default("a", "", TWO)],
            [bind("q", TWO), use],
        ),
        "implied": ([Attlist("a", AttDef("xmlns"), AttDef("xmlns:p"))], []),
        "prefixed-default": ([prefixed], [bind("p", ONE), Attribute("b", "w")]),
        "prefixed-default-overridden": ([prefixed], [bind("p", ONE), Attribute("p:b", "w")]),
        "both-defaulted": ([prefixed, bind_by_default("a", "p", ONE)], []),
        "by-prefix-not-name": (
            [Attlist("q:c", AttDef("b", "CDATA", "v")), Attlist("c", AttDef("h", "CDATA", "v"))],
            [bind("p", ONE), bind("q", ONE), use, Element("q:c")],
        ),
        "prefixed-type": (
            [Attlist("p:c", AttDef("p:d", "NMTOKEN"))],
            [bind("p", ONE), Element("p:c", Attribute("p:d", " v "), Attribute("d", " v "))],
        ),
        "redeclared-type": (
            [Attlist("a", AttDef("xmlns:p", "ID"), AttDef("b", "ID"))],
            [bind("p", f" {ONE} "), Attribute("b", " v ")],
        ),
        "prefixed-in-external": (
            [
                Attlist("p:c", AttDef("p:h", "CDATA", "v"), AttDef("i")),
                Entity("f", external=ExternalId("s", "p")),
                external_entity("e", use),
            ],
            [bind("p", ONE), bind("", TWO), Ref("e")],
        ),
        "name-from-entity": ([Entity("e", ONE)], [bind("p", Ref("e")), bind("", Ref("e")), use]),
    }
    for name, (declarations, parts) in cases.items():
        topic.accept(name, with_dtd(declarations, *parts))
        # With its type unread, that namespace name has spaces, and so is no URI reference.
        needs = ["external-parameter"] if name == "redeclared-type" else []
        topic.only_full().needing(*needs).accept(
            f"{name}.external", in_subset(declarations, *parts)
        )
    entity = Ref("e")
    for kind, declare in GENERAL.items():
        inside = [declare("e", use)]
        twin = topic.accept(
            f"{kind}-entity", with_dtd(inside, bind("p", ONE), bind("", TWO), entity)
        )
        topic.accept(
            f"{kind}-entity-rebound",
            with_dtd(
                inside,
                Element("b", bind("p", ONE), entity),
                Element("b", bind("p", TWO), bind("", ONE), entity),
            ),
        )
        topic.accept(
            f"{kind}-entity-binds",
            with_dtd(
                [declare("e", Element("b", bind("p", TWO), use))], bind("p", ONE), entity, use
            ),
        )
        unbound = topic.under("nsc-prefix-declared")
        unbound.reject(f"{kind}-entity-unbound", with_dtd(inside, entity), twin)
        unbound.reject(
            f"{kind}-entity-unbound-later",
            with_dtd(inside, Element("b", bind("p", ONE), entity), entity),
            twin,
        )
    unbound.pair(
        "default-unbound", lambda prefix: with_dtd([prefixed], bind(prefix, ONE)), "p", "q"
    )


def default_bindings(suite: Suite) -> None:
    about = "a namespace declaration from a default is confused with the defaults beside it"
    topic = suite.topic("namespace/dtd/among-defaults", about, "ns-scoping attribute-defaults")
    others = {"outer": ONE, "inner": TWO, "unrelated": "v"}
    for prefix, (label, value), order in product(("p", ""), others.items(), ("first", "last")):
        definitions = [AttDef(bind(prefix).name, "CDATA", TWO), AttDef("c", "CDATA", value)]
        attlist = Attlist("b", *(definitions if order == "first" else definitions[::-1]))
        use = Element("p:d" if prefix else "d")
        document = with_dtd([attlist], bind(prefix, ONE), Element("b", use), use)
        topic.only_full().accept(f"{prefix or 'default'}-{order}-beside-{label}", document)


def add_cases(suite: Suite) -> None:
    scope(suite)
    undeclared(suite)
    reserved(suite)
    uniqueness(suite)
    qualified_names(suite)
    with_declarations(suite)
    default_bindings(suite)
