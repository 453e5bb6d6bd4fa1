"""Section 4.5: replacement text is made first, and only then read as content or as declarations."""

import re
from collections.abc import Callable, Iterator

from .. import grammar
from ..model import (
    PI,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Comment,
    Document,
    Element,
    Entity,
    Parameter,
    Part,
    PERef,
    Ref,
    Written,
    external_parameter,
    in_subset,
    with_dtd,
)
from ..model.dtd import entity_value
from ..model.meaning import XML_NAMESPACE
from ..model.tokens import GAP, Node, text_of
from ..specimens import DECLARATIONS, MISC, REFERENCES, TAGS, TEXT, few
from ..suite import Suite
from .grammar import basic_edits, further_edits, labelled

CONTENT = re.compile(grammar.CONTENT, re.DOTALL)
E = Ref("e")
SPECIMENS: dict[str, Node] = (
    few(TAGS, "empty-tag tag-pair attributes prefixes")
    | REFERENCES
    | few(MISC, "comment empty-comment pi bare-pi")
    | few(TEXT, "cdata empty-cdata")
)
# What would be markup if the construct around it were missed.
HOLDING: dict[str, Node] = {
    f"{name}-with-{label}": make(text)
    for name, make in (("comment", Comment), ("cdata", CData), ("pi", lambda text: PI("p", text)))
    for label, text in {
        "lt": "<",
        "bang": "<!",
        "pi": "<?x",
        "start-tag": "<b>",
        "end-tag": "</b>",
        "ampersand": "&",
        "reference": "&#32;",
    }.items()
} | {
    "nested": Element("b", Element("c", ""), Element("d")),
    "reference-in-value": Element("b", Attribute("c", CharRef(32), Ref("lt"))),
    "reference-in-binding": Element("b", Attribute("xmlns", CharRef(ord("u")), ":v")),
    "reference-in-xml-binding": Element(
        "b", Attribute("xmlns:xml", CharRef(ord("h")), XML_NAMESPACE[1:])
    ),
    "apostrophes": Element("b", Attribute("c", '"')),
}


def literal(text: str, spelled: Callable[[int], bool] = lambda at: False) -> str:
    """An entity value with this replacement text, and references for the characters `spelled`."""
    return "".join(
        f"&#{ord(c)};" if spelled(at) or c == "&" else entity_value(c) for at, c in enumerate(text)
    )


def holding(text: str, value: str, *meaning: Part) -> Document:
    return with_dtd([Entity("e", *(meaning or [text]), literal=value)], E)


def spaced(node: Node, index: int) -> Iterator[str]:
    return (" " if at == index else token.text for at, token in enumerate(node.tokens()))


def spellings(suite: Suite) -> None:
    about = "a character reference in an entity value is not replaced before its markup is read"
    for name, node in (SPECIMENS | HOLDING).items():
        topic = suite.topic(f"entity/spelled/{name}", about, "replacement-text").only_full()
        text = text_of([node])
        topic.accept("plain", holding(text, literal(text), node))
        for index, c in enumerate(text):
            if name in SPECIMENS or c == "<":
                value = literal(text, lambda at: at == index)
                topic.accept(f"character{index + 1}", holding(text, value, node))
        quotes = literal(text, lambda at: text[at] in "'\"")
        topic.accept("quotes", holding(text, quotes, node))
        for index, label, token in labelled(list(node.tokens())):
            if token.role == GAP and name in SPECIMENS:
                wider = "".join(spaced(node, index))
                start = len("".join(list(spaced(node, index))[:index]))
                value = literal(wider, lambda at: at == start)
                topic.accept(label, holding(wider, value, Written(wider, node)))
    topic = suite.topic("entity/spelled", about, "replacement-text").only_full()
    for name, inner in {"entity": Ref("f"), "predefined": Ref("amp")}.items():
        declarations = [Entity("f", "t"), Entity("e", inner, literal=literal(text_of([inner])))]
        topic.accept(f"{name}-in-content", with_dtd(declarations, E))
        topic.accept(f"{name}-in-value", with_dtd(declarations, Attribute("b", E)))


def damage(suite: Suite) -> None:
    about = "markup in replacement text is checked less than that in the document"
    seen = set()
    for name, node in SPECIMENS.items():
        topic = suite.topic(f"entity/damaged/{name}", about, "entity-content").only_full()
        tokens = list(node.tokens())
        twin = topic.accept("twin", holding("", literal(text_of([node])), node))
        for index, label, token in labelled(tokens):
            before = "".join(each.text for each in tokens[:index])
            after = "".join(each.text for each in tokens[index + 1 :])
            faults = {edit: before + new + after for edit, new in basic_edits(token)}
            if (token.rule, token.role) not in seen:
                faults |= {edit: before + new + after for edit, new in further_edits(token)}
                faults["cut"] = before
            seen.add((token.rule, token.role))
            for edit, text in faults.items():
                if grammar.is_faulty(CONTENT, text):
                    value = literal(text, lambda at: text[at] == "<")
                    topic.reject(f"{label}/{edit}", holding(text, value), twin)


def escaped_faults(suite: Suite) -> None:
    about = "a reference that an entity value makes is checked less than one in the document"
    topic = suite.topic("entity/damaged/escaped", about, "entity-content").only_full()
    faults = {
        "nul": "t&#0;",
        "capital-x": "&#X",
        "no-digits": "&# ",
        "bare": "& ",
        "open": "&g[",
    }
    for place, use in {"content": E, "value": Attribute("b", E)}.items():
        twin = topic.accept(f"{place}/twin", with_dtd([Entity("e", CharRef(65))], use))
        for name, text in faults.items():
            faulty = with_dtd([Entity("e", text, literal=literal(text))], use)
            topic.reject(f"{place}/{name}", faulty, twin)
    about = "an entity that closes the root element is read a second time"
    topic = suite.topic("entity/damaged/closes-root", about, "entity-content").only_full()
    twice = with_dtd([Entity("e", Element("b"))], E, E)
    topic.damage("twice", twice, "<b/>", {"end-tag": "<b/></a>"})


def by_parameter(declaration: Part, name: str = "p") -> Document:
    return with_dtd([Parameter(name, declaration), PERef(name)])


def in_each_use(suite: Suite) -> None:
    about = "replacement text is changed on its way to where it is used"
    topic = suite.topic("entity/use", about, "replacement-text").only_full()
    values = {"letter": ("A", "&#65;"), "space": (" ", "&#32;"), "astral": ("\U00010000",) * 2}
    entities = {name: Entity("e", text, literal=value) for name, (text, value) in values.items()}
    for name, entity in (entities | {"predefined": Entity("e", Ref("gt"))}).items():
        topic.accept(f"{name}/content", with_dtd([entity], E))
        topic.accept(f"{name}/value", with_dtd([entity], Attribute("b", E)))
        topic.accept(f"{name}/default", with_dtd([entity, Attlist("a", AttDef("b", "CDATA", E))]))
    for name, node in (DECLARATIONS | MISC).items():
        topic.accept(f"declaration/{name}", by_parameter(node, name="z"))


def carriage_returns(suite: Suite) -> None:
    """Section 2.11 is about external entities. A carriage return from a reference stays."""
    about = "line ends are normalised again in replacement text"
    topic = suite.topic("line-end/replacement", about, "line-ends replacement-text").only_full()
    for label, text in {"cr": "t\r", "cr-lf": "t\r\nu"}.items():
        misc = {"comment": Comment(text), "pi": PI("q", text)}
        for name, node in (misc | {"value": Element("b", Attribute("c", text))}).items():
            topic.accept(f"{name}/{label}", with_dtd([Entity("e", node)], E))
        # The parameter entity's value has the reference, so the inner literal has the character.
        for name, node in {
            **misc,
            "default": Attlist("a", AttDef("b", "CDATA", text)),
            "entity": Entity("e", text, literal=text),
            "parameter": Parameter("q", text, literal=text),
        }.items():
            topic.accept(f"parameter/{name}/{label}", by_parameter(node))
        entity = Entity("e", text)
        topic.accept(f"subset/{label}", in_subset([entity], E))
        topic.accept(
            f"external/{label}", with_dtd([external_parameter("p", entity), PERef("p")], E)
        )
    topic.accept("only-cr", with_dtd([Entity("e", "\r")], E))


def percent_signs(suite: Suite) -> None:
    """Section 2.8: no parameter-entity reference is recognised in a comment or a PI."""
    about = "'%' is taken for a reference in a comment or PI that a parameter entity holds"
    topic = suite.topic("parameter/percent", about, "pe-reference").only_full()
    for label, text in {"alone": "%", "name": "%q", "reference": "%q;", "later": "t %q;"}.items():
        for name, node in {"comment": Comment(text), "pi": PI("q", text)}.items():
            topic.accept(f"internal/{name}/{label}", by_parameter(node))
            topic.accept(
                f"external/{name}/{label}", with_dtd([external_parameter("p", node), PERef("p")])
            )
            topic.accept(f"subset/{name}/{label}", in_subset([node]))


def add_cases(suite: Suite) -> None:
    spellings(suite)
    damage(suite)
    escaped_faults(suite)
    in_each_use(suite)
    carriage_returns(suite)
    percent_signs(suite)
