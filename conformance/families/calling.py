"""Other ways to call a parser: without some handlers, a second time, with pieces of a string, and
on past a fatal error."""

from dataclasses import replace
from itertools import product

from ..case import NOT_WELL_FORMED, Case, Result, Source
from ..model import (
    PI,
    UTF16LE,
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
    Parameter,
    Part,
    PERef,
    Ref,
    XmlDecl,
    external_parameter,
    in_root,
    with_dtd,
)
from ..suite import Suite
from .content import KINDS
from .crossings import Crossing, cross
from .namespaces import ONE, TWO, bind

HANDLERS = "text comments pis cdata start end declarations".split()
UNSET = {
    **{handler: handler for handler in HANDLERS},
    **{
        f"all-but-{kept}": " ".join(handler for handler in HANDLERS if handler != kept)
        for kept in ("start", "text")
    },
}
# The handler that gets each kind of content. What it is not given must not reach another.
HANDLER_OF = {
    "comment": "comments",
    "pi": "pis",
    "cdata": "cdata",
    "empty": "end",
    "element": "start",
}


def with_frame(name: str, content: str) -> Crossing:
    return lambda case: replace(case, frames=((name, content),))


def without_handlers(suite: Suite, earlier: list[Case]) -> None:
    about = "what an unset handler would have got is left behind, or goes unchecked"
    topic = suite.topic("call/unset", about, "content")
    for (first, one), (second, other) in product(KINDS.items(), repeat=2):
        case = topic.only_full().accept(f"{first}-{second}", in_root(one, other))
        for name in (HANDLER_OF.get(first, "text"), "all-but-start", "all-but-text"):
            topic.again(f"{name}/{first}-{second}", case, frames=(("unset", UNSET[name]),))
    for case in earlier:
        if case.basic and len(case.source.document) < 200 and not case.source.entities:
            if case.rejects:
                cross(suite, case, "no-handlers", with_frame("unset", " ".join(HANDLERS)))
            elif "internal-entities" in case.needs:
                cross(suite, case, "no-dtd-handlers", with_frame("unset", "declarations"))


E = Ref("e")
BUSY = Element(
    "p:a", bind("p", TWO), bind("", TWO), Attribute("b", "v", Ref("lt")), "t]]", Element("c", "\r")
)
MIXED = in_root(Comment("c"), PI("p", "d"), CData("t]"), CharRef(65), "\xe9")
DECLARED = Doctype(
    "a",
    Entity("e", "old"),
    Attlist("a", AttDef("b", "NMTOKEN", "old")),
    Parameter("p", Comment("c")),
    PERef("p"),
)
# Each leaves something in a parser that is not reset in full.
BEFORE = {
    "namespaces": Document(BUSY, Comment("c")),
    "markup": MIXED,
    "declarations": Document(DECLARED, Element("a", E)),
    "standalone": Document(XmlDecl("1.0", "UTF-8", "yes"), Element("a")),
    "xml11": Document(XmlDecl("1.1"), Element("a")),
    "latin-1": Document(XmlDecl("1.0", "ISO-8859-1"), Element("a")),
    "unread": with_dtd([external_parameter("p"), PERef("p")]),
    "utf-16": Document(Element("a"), codec=UTF16LE),
}
FAULTY = {
    "empty": b"",
    "mismatch": b'<p:a xmlns:p="u" xmlns="u"><b>t</c>',
    "repeated-attribute": b'<a b="v" b="w"/>',
    "second-root": b"<a/><b>t",
    "inside-entity": b'<!DOCTYPE a [<!ENTITY e "<b>&e;">]><a>&e;</a>',
}


def second_documents(suite: Suite) -> dict[str, Case]:
    """Each shows one thing that may have been left behind."""
    topic = suite.topic("call/reuse/fresh", "a small document is misread", "document").only_full()
    plain = in_root(Attribute("b", " v "), ">\n\xe9", Element("c"))
    cases = {
        "plain": topic.accept("plain", Document("\n", *plain.content)),
        "declared": topic.accept("declared", Document(XmlDecl(), *MIXED.content)),
        "next-line": topic.accept("next-line", in_root("\x85")),
        "entity": topic.accept("entity", with_dtd([Entity("e", "new")], E)),
    }
    faults: dict[str, tuple[str, Part, Part]] = {
        "undeclared-entity": ("wfc-entity-declared", Ref("lt"), E),
        "undeclared-prefix": (
            "nsc-prefix-declared",
            Element("p:b", bind("p", ONE)),
            Element("p:b"),
        ),
        "control-reference": ("wfc-legal-character", CharRef(9), CharRef(1)),
    }
    for name, (rule, good, bad) in faults.items():
        twin = topic.accept(f"{name}.twin", in_root(good))
        cases[name] = topic.under(rule).reject(name, in_root(bad), twin)
    cases["no-root"] = topic.reject("no-root", Source(b" "), cases["plain"])
    return cases


def reused(suite: Suite) -> None:
    about = "a parser object that is used again keeps something of the document before"
    seconds = second_documents(suite)
    befores = {name: document.encoded() for name, document in BEFORE.items()} | FAULTY
    for (first, before), (second, case) in product(befores.items(), seconds.items()):
        needs = " ".join(UTF16LE.needs) if first == "utf-16" else ""
        topic = suite.topic(f"call/reuse/{first}", about, "document", needs)
        topic.again(second, case, frames=(("before", before),))
    for first in ("namespaces", "markup", "declarations", "standalone"):
        topic = suite.topic(f"call/reuse/{first}", about, "document")
        text = BEFORE[first].text()
        for length, second in product(range(1, len(text)), ("plain", "declared")):
            frames = (("before", text[:length]),)
            topic.again(f"cut-after-{length}/{second}", seconds[second], frames=frames)


def in_units(suite: Suite, earlier: list[Case]) -> None:
    """A string can be cut inside a surrogate pair."""
    for case in earlier:
        text = case.source.document.decode(errors="ignore")
        pairs = [at for at, character in enumerate(text) if ord(character) > 0xFFFF]
        small = len(text) < 200 and not case.source.entities
        if (
            pairs
            and small
            and "bytes" not in case.needs
            and not (case.rejects and "dtd" in case.needs)
        ):
            if not case.id.startswith(("grammar/", "truncate/")) or case.basic:
                cross(suite, case, "by-units", with_frame("units", "1"))
                cross(
                    suite,
                    case,
                    f"after-{pairs[0] + 1}-units",
                    with_frame("units", f"{pairs[0] + 1} 0"),
                )


LOCAL_FAULTS = {
    "char": "\x01",
    "char-data": "]]>",
    "wfc-legal-character": "&#0;",
    "wfc-entity-declared": "&e;",
    "wfc-unique-att-spec": '<b c="v" c="w"/>',
    "wfc-element-type-match": "<b></c>",
    "att-value": "<b c=v/>",
    "wfc-no-lt-in-attribute-values": '<b c="<"/>',
    "comment": "<!-- -- -->",
    "pi-target": "<?xml?>",
}


def after_errors(suite: Suite) -> None:
    about = "text or structure is passed on after a fatal error"
    rests: dict[str, Part] = {"text": "after", "element": Element("d", "after")}
    frames = (("after-error", "watch"),)
    for (rule, fault), (name, rest) in product(LOCAL_FAULTS.items(), rests.items()):
        topic = suite.topic(f"call/after-error/{rule}", about, f"{rule} after-fatal-error")
        good = topic.only_full().accept(f"{name}.plain", in_root("before", Comment("+"), rest))
        twin = topic.again(f"{name}.twin", good, frames=frames)
        faulty = good.source.replace("<!--+-->", fault + "<!---->")
        result = Result(NOT_WELL_FORMED, clause="after-fatal-error")
        topic.only_full().add(name, faulty, result, twin=twin, frames=frames)


def add_cases(suite: Suite) -> None:
    earlier = [case for case in suite.cases.values() if case.is_plain]
    without_handlers(suite, earlier)
    reused(suite)
    in_units(suite, earlier)
    after_errors(suite)
