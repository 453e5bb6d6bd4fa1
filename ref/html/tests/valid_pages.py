"""Random valid HTML5, made from the content models of the standard, and written with any of the
tags and quotes left out that it lets an author leave out (section 13.1.2.4).

html5lib 1.1 predates <template>, <search>, <hr> in <select>, and <dialog> as the end of a
paragraph, so those are not used.
"""

from dataclasses import dataclass, field
from html import escape

PHRASES = """abbr b bdi bdo cite code data dfn em i kbd mark output q s samp small span strong sub
sup time u var label button""".split()
TRANSPARENT = "a ins del canvas map object video audio noscript slot my-card".split()
VOID = "br wbr img input embed".split()
OF_PHRASES = "p h1 h2 h3 h4 h5 h6 pre".split()
OF_FLOW = "div section article aside nav header footer main blockquote address form dialog".split()
INTERACTIVE = {*"a button label details select textarea input embed iframe video audio".split()}
HEADINGS = {*"h1 h2 h3 h4 h5 h6 hgroup section article aside nav header footer".split()}
FORBIDS = {
    **dict.fromkeys(["a", "button", "label", "canvas"], INTERACTIVE),
    **dict.fromkeys(["header", "footer"], {"header", "footer", "main"}),
    **dict.fromkeys(["audio", "video"], {"audio", "video"}),
    **dict.fromkeys(["dt", "th"], HEADINGS),
    **{name: {name} for name in ("form", "dfn", "noscript", "main", "ruby")},
    "address": HEADINGS | {"address"},
    "caption": {"table"},
}
NO_END = {*VOID, *"hr col source track area meta link base".split()}
RAW = {"script": "if (a<b && c) d('</p>')", "style": "p > a { b: '&amp;' }"}
WORDS = ["one", "two ", " three", "a & b", "1 < 2", "café", "\n", " "]

ENDS_PARAGRAPH = {
    *(set(OF_PHRASES + OF_FLOW) - {"dialog"}),
    *"details dl fieldset figcaption figure hgroup hr menu ol table ul".split(),
}
# An end tag may be left out before one of these, or with None, at the end of its parent.
OPTIONAL_BEFORE = {
    "li": {"li", None},
    "dt": {"dt", "dd"},
    "dd": {"dt", "dd", None},
    "p": ENDS_PARAGRAPH | {None},
    **dict.fromkeys(["rt", "rp"], {"rt", "rp", None}),
    "optgroup": {"optgroup", None},
    "option": {"option", "optgroup", None},
    **dict.fromkeys(["caption", "colgroup"], {"colgroup", "thead", "tbody", "tr"}),
    "thead": {"tbody", "tfoot"},
    "tbody": {"tbody", "tfoot", None},
    "tfoot": {None},
    "tr": {"tr", None},
    **dict.fromkeys(["td", "th"], {"td", "th", None}),
    "head": {"body"},
    **dict.fromkeys(["body", "html"], {None}),
}


@dataclass
class Element:
    name: str
    children: list = field(default_factory=list)
    attributes: dict = field(default_factory=dict)


class Maker:
    def __init__(self, chance):
        self.chance = chance
        self.forbidden, self.depth = set(), 0

    def some(self, make, least=0, most=3):
        return [make() for _ in range(self.chance.randint(least, most))]

    def maybe(self, make):
        return self.some(make, 0, 1)

    def text(self):
        return self.chance.choice(WORDS)

    def element(self, name, content=list, **attributes):
        outer = self.forbidden
        self.forbidden, self.depth = outer | FORBIDS.get(name, set()), self.depth + 1
        children = content()
        self.forbidden, self.depth = outer, self.depth - 1
        if self.chance.random() < 0.3:
            attributes[self.chance.choice(["title", "data-a"])] = self.chance.choice([*WORDS, ""])
        return Element(name, children, attributes)

    def several(self, names, content, least=0):
        return self.some(lambda: self.element(self.chance.choice(names.split()), content), least)

    def phrasing(self):
        return self.some(lambda: self.node(False))

    def flow(self):
        return self.some(lambda: self.node(True))

    def words(self):
        return [self.text()]

    def rows(self):
        return self.several("tr", lambda: self.several("td th", self.flow))

    def table(self):
        return [
            *self.maybe(lambda: self.element("caption", self.flow)),
            *self.several("colgroup", lambda: self.several("col", list)),
            *self.maybe(lambda: self.element("thead", self.rows)),
            *self.several("tbody", self.rows),
            *self.maybe(lambda: self.element("tfoot", self.rows)),
        ]

    def terms(self):
        return self.several("dt", self.flow, 1) + self.several("dd", self.flow, 1)

    def options(self):
        return self.several("option", self.words)

    def drawing(self):
        return [
            Element("title", ["a"]),
            Element("linearGradient", [Element("stop")], {"gradientUnits": "userSpaceOnUse"}),
            Element("g", [Element("path"), Element("text", self.words())]),
            *self.maybe(lambda: Element("foreignObject", [Element("span", self.words())])),
        ]

    def node(self, in_flow):
        inherited = self.flow if in_flow else self.phrasing
        models = {
            **dict.fromkeys(PHRASES, self.phrasing),
            **dict.fromkeys(TRANSPARENT, inherited),
            **dict.fromkeys([*VOID, "iframe"], list),
            "map": lambda: inherited() + self.several("area", list),
            "video": lambda: self.several("source", list)
            + self.several("track", list)
            + inherited(),
            "picture": lambda: self.several("source", list) + [Element("img")],
            "ruby": lambda: ["a", *(self.element(name, self.words) for name in ("rp", "rt", "rp"))],
            "select": lambda: self.options() + self.several("optgroup", self.options),
            "datalist": self.options,
            "textarea": self.words,
            "script": lambda: [RAW["script"]],
            "svg": self.drawing,
            "math": lambda: [Element("mrow", [Element("mi", ["x"]), Element("mspace")])],
        }
        blocks = {
            **dict.fromkeys(OF_PHRASES, self.phrasing),
            **dict.fromkeys(OF_FLOW, self.flow),
            **dict.fromkeys(["ul", "ol", "menu"], lambda: self.several("li", self.flow)),
            "hr": list,
            "dl": self.chance.choice([self.terms, lambda: self.several("div", self.terms)]),
            "table": self.table,
            "hgroup": lambda: [
                self.element("h1", self.phrasing),
                *self.several("p", self.phrasing),
            ],
            "figure": lambda: self.flow()
            + self.maybe(lambda: self.element("figcaption", self.flow)),
            "details": lambda: [self.element("summary", self.phrasing), *self.flow()],
            "fieldset": lambda: self.maybe(lambda: self.element("legend", self.phrasing))
            + self.flow(),
        }
        models = blocks if in_flow and self.chance.random() < 0.6 else models
        name = self.chance.choice(
            [*models, *(["p", "table", "ul"] * 3 if models is blocks else [])]
        )
        if name in self.forbidden or self.chance.random() < self.depth / 9:
            return self.text()
        return self.element(name, models[name], **({"viewBox": "0 0 1 1"} if name == "svg" else {}))

    def page(self):
        head = [Element("title", ["a <b> & c"])]
        for name in self.chance.sample(["meta", "link", "base", "script", "style", "noscript"], 3):
            head += [Element(name, [RAW[name]] if name in RAW else [])]
        body = self.element("body", lambda: self.some(lambda: self.node(True), 3, 10))
        return (
            f"<!DOCTYPE html>{self.write([Element('html', [Element('head', head), body])], None)}"
        )

    def start_tag(self, element):
        written = ""
        for name, value in element.attributes.items():
            quote = self.chance.choice(['"', "'", "" if value.isalnum() else '"'])
            written += f" {name}={quote}{escape(value)}{quote}" if value else f" {name}"
        return f"<{element.name}{written}>"

    def may_lack_start(self, element, before, before_was_ended):
        first = getattr(element.children[0], "name", None) if element.children else None
        if element.name in ("tbody", "colgroup"):
            rivals = ("colgroup",) if element.name == "colgroup" else ("thead", "tbody")
            return first and (before not in rivals or before_was_ended)
        unsafe = "meta", "noscript", "link", "script", "style", None
        return element.name in ("html", "head") or (element.name == "body" and first not in unsafe)

    def write(self, nodes, parent):
        written, before, ended = "", None, True
        for node, after in zip(nodes, [*nodes[1:], None]):
            if isinstance(node, str):
                written += node if parent in RAW else escape(node, quote=False)
                continue
            lacks = self.may_lack_start(node, before, ended) and not node.attributes
            written += "" if lacks and self.chance.random() < 0.5 else self.start_tag(node)
            if node.name in ("path", "stop", "mspace"):
                written = written[:-1] + " />"
                continue
            optional = getattr(after, "name", after) in OPTIONAL_BEFORE.get(node.name, ())
            optional &= not (node.name == "p" and after is None and parent not in OF_FLOW[:-1])
            before, ended = node.name, not (optional and self.chance.random() < 0.5)
            written += self.write(node.children, node.name)
            written += f"</{node.name}>" if ended and node.name not in NO_END else ""
        return written
