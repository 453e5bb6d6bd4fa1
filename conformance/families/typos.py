"""Recovery from one slip at each place in a feed's markup, and from a cut at each place.

Each piece of markup stands in an item of its own. Whatever a parser makes of that item, the text
of the items around it is correct and must be kept.
"""

from collections.abc import Iterator

from .. import grammar
from ..case import Source
from ..model import (
    PI,
    Attribute,
    CData,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    ExternalId,
    Part,
    Written,
    XmlDecl,
)
from ..model.tokens import text_of
from ..suite import Suite
from .recovery import keeping, liberal

BEFORE, AFTER = "the first item", "the last item"
PROLOG: dict[str, tuple[str, Part]] = {
    "xml-decl": ("xml-decl", XmlDecl("1.0", "UTF-8")),
    "doctype": ("doctype-decl", Doctype("feed", Entity("e", "t"), external=ExternalId("s", "p"))),
}
CONTENT: dict[str, tuple[str, Part]] = {
    "tags": ("start-tag", Element("link", Attribute("b", "v w"), Attribute("c", "/x"), "t")),
    "empty-tag": ("empty-elem-tag", Element("br", Attribute("b", "v"))),
    "bare-tags": ("end-tag", Element("em", "t")),
    "prefixes": (
        "ns-attribute",
        Element("p:b", Attribute("xmlns:p", "u"), Attribute("q:c", ""), Attribute("xmlns:q", "v")),
    ),
    "references": ("reference", Written("&eacute;&#xD83D;&#xDE00;&#150;&lt;")),
    "comment": ("comment", Comment(" c ")),
    "pi": ("pi", PI("p", "d")),
    "cdata": ("cd-sect", CData("t")),
}
STRAY = {
    "space": " ",
    "lt": "<",
    "gt": ">",
    "quote": '"',
    "slash": "/",
    "equals": "=",
    "colon": ":",
    "control": "\x01",
}
# Until their closing delimiter is found, these may fairly take in all that follows.
OPAQUE = ("comment", "pi", "cdata", "doctype", "xml-decl")


def slips(text: str) -> Iterator[tuple[str, str]]:
    for at in range(len(text)):
        yield f"{at + 1}-lost", text[:at] + text[at + 1 :]
        for name, stray in STRAY.items():
            yield f"{at + 1}-after-{name}", text[:at] + stray + text[at:]


def feed(prolog: str, markup: str) -> str:
    items = (Element("item", text) for text in (BEFORE, markup, AFTER))
    return Document(prolog, Element("feed", *items)).text()


def add_cases(suite: Suite) -> None:
    for name, (rule, part) in (PROLOG | CONTENT).items():
        topic = liberal(suite, f"typo/{name}", "a slip costs the text of other elements", rule)
        topic, text = topic.only_full(), text_of([part])
        for label, slipped in slips(text):
            damaged = feed(slipped, "") if name in PROLOG else feed("", slipped)
            closed = name not in OPAQUE or (slipped.endswith(text[-3:]) and label[-5:] != "quote")
            keep = [BEFORE] * (closed or name in CONTENT) + [AFTER] * closed
            if keep and (name == "prefixes" or grammar.is_faulty(grammar.DOCUMENT, damaged)):
                case = topic.add(label, Source(damaged.encode()), keeping(*keep))
                if label.endswith(("lost", "quote")):
                    topic.fed(f"{label}.bytewise", case, 1)
        start = feed("", "\0").partition("\0")[0]
        for length in range(1, len(text)) if name in CONTENT else ():
            topic.add(f"{length}-cut", Source((start + text[:length]).encode()), keeping(BEFORE))
