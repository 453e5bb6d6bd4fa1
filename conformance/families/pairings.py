"""Constructs that parsers read right apart, and wrongly together."""

from itertools import product

from ..contexts import NAMES, WHITE
from ..model import (
    PI,
    UTF8,
    UTF8_MARKED,
    UTF16BE,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CData,
    CharRef,
    Codec,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    Ignore,
    Include,
    Parameter,
    Part,
    PERef,
    Ref,
    TextDecl,
    Written,
    XmlDecl,
    external_entity,
    external_parameter,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..model.files import python_codec
from ..model.tokens import text_of
from ..specimens import SPECIMENS
from ..suite import Suite, Topic
from .bases import at
from .namespaces import ONE, bind
from .xml11 import as_11

A, E, P = Element("a"), Ref("e"), PERef("p")
CONTENTS: dict[str, Part] = {
    "text": "t",
    "element": Element("b"),
    "cdata": CData("t"),
    "comment": Comment("c"),
    "pi": PI("q", "d"),
}
EQUALS = {"plain": "=", "spaced": " = "}


def cut_everywhere(topic: Topic, name: str, document: Document) -> None:
    case = topic.accept(name, document)
    topic.fed(f"{name}.bytewise", case, 1)
    for size in range(2, len(case.source.document)):
        topic.fed(f"{name}.after-{size}", case, size, 0)


def padded_references(suite: Suite) -> None:
    """A parser may refill its buffer every so many digits, and lose count there."""
    about = "a character reference is misread for the number of its digits"
    topic = suite.topic("char/padded", about, "char-ref").only_full()
    forms = {"decimal": "{{:0{}}}", "lower": "x{{:0{}x}}", "upper": "x{{:0{}X}}"}
    for (label, form), digits in product(forms.items(), range(8, 26)):
        reference = CharRef(ord("J"), form.format(digits))
        entity = Entity("e", "J", literal=text_of([reference]))
        for place, document in {
            "text": in_root(reference),
            "attribute": in_root(Attribute("b", reference)),
            "default": with_dtd([Attlist("a", AttDef("b", "CDATA", reference))]),
            "entity-value": with_dtd([entity], E),
        }.items():
            topic.accept(f"{place}/{label}/{digits}", document)


def false_ends(suite: Suite) -> None:
    about = "the end of a comment, PI or DOCTYPE is seen in what it holds"
    topic = suite.topic("chunk/false-end", about, "comment pi int-subset").only_full()
    for label, text in {"gt": ">", "arrow": "->"}.items():
        cut_everywhere(topic, f"prolog/{label}", Document(Comment(text), A))
        cut_everywhere(topic, f"epilog/{label}", Document(A, Comment(text)))
        cut_everywhere(topic, f"content/{label}", in_root(Comment(text)))
    held = {"end": "]>", "gt": ">", "lt": "<", "quote": '"', "gt-quote": '>"'}
    for label, text in held.items():
        for name, node in {"comment": Comment(text), "pi": PI("p", text)}.items():
            cut_everywhere(topic, f"subset/{name}/{label}", with_dtd([node, Entity("e", "t")]))
            for kind, later in {"comment": Comment(">"), "pi": PI("q", ">")}.items():
                topic.accept(f"subset/{name}/{label}.then-{kind}", with_dtd([node, later], later))
                topic.accept(
                    f"subset/{name}/{label}.{kind}-last",
                    Document(*with_dtd([node]).content, later),
                )


def external_starts(suite: Suite) -> None:
    def roles(*content: Part, codec: Codec = UTF8) -> dict[str, Document]:
        return {
            "general": in_entity(*content, codec=codec),
            "subset": in_subset(content, codec=codec),
            "parameter": with_dtd([external_parameter("p", *content, codec=codec), P]),
        }

    about = "an external entity is misread for the way it begins"
    topic = suite.topic("entity/start", about, "text-decl byte-order-mark").only_full()
    for label, codec in {"utf-8": UTF8_MARKED, "utf-16le": UTF16LE, "utf-16be": UTF16BE}.items():
        for role, document in roles(codec=codec).items():
            topic.accept(f"only-mark/{role}/{label}", document)
    for label, target in {"letter": "xmlx", "hyphen": "xml-"}.items():
        for role, document in roles(PI(target)).items():
            topic.accept(f"target/{role}/{label}", document)
    # A parser may decode only a first few bytes until it has read the declaration.
    for spaces in range(24):
        declaration = TextDecl("1.0", "UTF-16")
        written = text_of([declaration]).replace("?>", " " * spaces + "?>")
        for name, node in {
            "comment": Comment("c"),
            "include": Include(),
            "ignore": Ignore(""),
        }.items():
            for role, document in roles(declaration, node, codec=UTF16LE).items():
                if role != "general" or name == "comment":
                    old, new = (
                        text.encode("utf-16-le") for text in (text_of([declaration]), written)
                    )
                    source = document.source().replace(old, new)
                    topic.accept(f"utf-16/{role}/{name}/{spaces}", document, source)


def external_entities(suite: Suite) -> None:
    about = "an external entity is read without what is in force around it"
    topic = suite.topic("entity/external", about, "ns-scoping").only_full()
    for name, (prefix, node) in {
        "default": ("", Element("b")),
        "element": ("p", Element("p:b")),
        "attribute": ("p", Element("b", Attribute("p:c", "v"))),
    }.items():
        document = with_dtd([external_entity("e", node)], bind(prefix, ONE), E)
        topic.accept(f"binding/{name}", document)
    topic = suite.topic(topic.prefix, about, "system-id-base", "internal-parameter").only_full()
    for name, content in CONTENTS.items():
        declarations = [Parameter("p", external_entity("e", content)), P]
        topic.fed(
            f"by-parameter/{name}.bytewise",
            topic.accept(f"by-parameter/{name}", with_dtd(declarations, E)),
            1,
        )
    twins = {}
    # With no other file of its name, a wrong base leaves the entity unread.
    for name, text in {"twin": "t", "faulty": "<<x>"}.items():
        inner = Entity("e", external=at("d/e.ent", "e.ent", text))
        subset = at("d/a.dtd", "d/a.dtd", Parameter("p", inner), P)
        deeper = Document(Doctype("a", external=subset), Element("a", E))
        beside = with_dtd([Parameter("p", external_entity("e", text)), P], E)
        for place, document in {"in-folder": deeper, "beside": beside}.items():
            if name == "twin":
                twins[place] = case = topic.accept(f"by-parameter/{place}/twin", document)
            else:
                case = topic.under("ext-parsed-ent").reject(
                    f"by-parameter/{place}/faulty", document, twins[place]
                )
            topic.fed(f"by-parameter/{place}/{name}.bytewise", case, 1)


def after_external_subset(suite: Suite) -> None:
    about = "what follows the DOCTYPE is read as if the DTD had not ended, or as if it had"
    topic = suite.topic("dtd/after-subset", about, "prolog").only_full()
    empty = in_subset([])
    topic.damage(
        "empty", empty, "<a/>", {"reference": "%p;<a/>", "declaration": "<!ENTITY e ''><a/>"}
    )
    doctype = empty.content[0]
    topic.accept("pi-like-xml", Document(doctype, PI("xmlx"), A))
    topic.accept("pi-like-xml.xml11", as_11(Document(doctype, PI("xmlx"), A)))
    for name, (node, close) in {"pi": (PI("q"), "?>"), "comment": (Comment(""), "-->")}.items():
        twin = topic.accept(f"{name}/twin", in_subset([node]))
        split = twin.source.replace(close, "").replace("<a/>", f"{close}<a/>")
        topic.under("wfc-external-subset").reject(f"{name}/ends-in-document", split, twin)
    twin = topic.accept("parameter/twin", with_dtd([Parameter("p", " "), P]))
    closing = twin.source.replace("%p;]>", "%p;").replace('" "', '"]>"')
    topic.under("wfc-pe-between-declarations").reject("parameter/closes-doctype", closing, twin)


def space_in_literal(suite: Suite) -> None:
    about = "white space from a parameter entity is dropped from an entity value"
    needs = "external-parameter internal-parameter"
    topic = suite.topic("parameter/literal/space", about, "included-in-literal", needs).only_full()
    for name, text in {"only": " ", "leading": " t", "trailing": "t "}.items():
        declarations = [Parameter("p", text), Entity("e", text, literal="%p;")]
        topic.accept(f"{name}/content", in_subset(declarations, E))
        topic.accept(f"{name}/value", in_subset(declarations, Attribute("b", E)))
        topic.accept(
            f"{name}/default", in_subset([*declarations, Attlist("a", AttDef("b", "CDATA", E))])
        )


def markup_in_literal(suite: Suite) -> None:
    """The entity is never used, so its text need not be content."""
    about = "an external parameter entity in an entity value is read as markup"
    topic = suite.topic(
        "parameter/literal/unused", about, "included-in-literal", "external-parameter"
    ).only_full()
    texts = {"lt": "<", "two-lt": "<<", "bang": "<!", "pi": "<?", "quote": '"'}
    for name, text in (texts | {"hash": "#", "exclamation": "!", "question": "?"}).items():
        topic.accept(
            name, in_subset([external_parameter("p", text), Entity("e", text, literal="%p;")])
        )


def loose_checks(suite: Suite) -> None:
    about = "a check is left out after a spelling that the parser did not expect"
    topic = suite.topic("xml-decl/spaced-equals", about, "encoding-decl").only_full()
    document = Document(XmlDecl("1.0", "UTF-8"), A)
    twin = topic.accept("twin", document, document.source().replace("version=", "version ="))
    topic.reject("no-space-after", twin.source.replace(" encoding", "encoding"), twin)
    topic = suite.topic("entity/unfinished", about, "entity-ref").only_full()
    topic.damage("in-value", in_root(Attribute("b", "v")), "v", {"wide-name": "&\xe9"})
    topic.damage("in-text", in_root("t"), "t", {"wide-name": "&\xe9"})
    topic = suite.topic("document/extra-end-tags", about, "document").only_full()
    topic.damage("empty-root", Document(A), "<a/>", {"two": "<a/></a></a>"})
    topic = suite.topic("pi/quoted-end", about, "pi").only_full()
    for name, quote in {"quote": '"', "apostrophe": "'"}.items():
        topic.accept(f"{name}/in-content", in_root(PI("p", quote), f"{quote}?>"))
        topic.accept(f"{name}/in-prolog", Document(PI("p", quote), Element("a", f"{quote}?>")))


def defaults(suite: Suite) -> None:
    about = "a default is normalised in another way than a value in a tag"
    topic = suite.topic("attr/normalize/default", about, "attribute-normalization").only_full()
    for kind, (label, white) in product(("CDATA", "NMTOKENS"), WHITE.items()):
        for shape, text in {"only": white, "leading": f"{white}v", "trailing": f"v{white}"}.items():
            document = with_dtd([Attlist("a", AttDef("b", kind, text))])
            topic.accept(f"{kind.lower()}/{label}-{shape}", document)
            topic.accept(f"{kind.lower()}/{label}-{shape}.xml11", as_11(document))
        entity = Entity("e", *map(CharRef, map(ord, white)))
        attlist = Attlist("a", AttDef("b", kind, E, "v"))
        topic.accept(f"{kind.lower()}/{label}-escaped-twice", with_dtd([entity, attlist]))


def beside_line_ends(suite: Suite) -> None:
    about = "a carriage return next to a reference reaches the application"
    topic = suite.topic("line-end/beside", about, "line-ends").only_full()
    for name, reference in {"predefined": Ref("amp"), "character": CharRef(65)}.items():
        topic.accept(f"before-{name}", in_root("\r", reference))
        topic.accept(f"after-{name}", in_root(reference, "\r"))


def in_xml11(suite: Suite) -> None:
    """A parser may have a second scanner for XML 1.1, with bugs of its own."""
    about = "a construct is misread in a document of version 1.1"
    topic = suite.topic("xml11/scanner", about, "xml11-document").only_full()
    for specimen in SPECIMENS:
        if not isinstance(specimen.node, XmlDecl):
            topic.accept(specimen.name, as_11(specimen.document()))
    ends = CONTENTS | {"cdata-bracket": CData("]"), "spaced-pi": Written("<?q ?>", PI("q"))}
    for name, node in ends.items():
        topic.accept(f"end/{name}", as_11(in_root(node)))
        topic.accept(f"end/{name}.internal", as_11(with_dtd([Entity("e", node)], E)))
        topic.accept(f"end/{name}.external", as_11(in_entity(node)))
        if name.endswith(("pi", "comment")):
            topic.accept(f"end/{name}.epilog", as_11(Document(A, node)))
            topic.accept(f"end/{name}.parameter", as_11(with_dtd([Parameter("p", node), P])))

    topic.accept("control-from-entity", as_11(with_dtd([Entity("e", "\x01")], E)))

    def through(entity: Entity) -> Document:
        return as_11(in_subset([entity, Entity("f", E)], Attribute("b", Ref("f"))))

    external = topic.under("wfc-no-external-entity-references")
    external.pair("external-in-value", through, Entity("e", "t"), external_entity("e", "t"))


def namespace_names(suite: Suite) -> None:
    about = "a name that has 'xmlns' in it is taken for a declaration"
    topic = suite.topic("namespace/like-xmlns", about, "ns-scoping").only_full()
    topic.accept("element-in-default", Document(Element("xmlns", bind("", ONE))))
    topic.accept("local-part-after-xml", in_root(Attribute("xml:xmlns", "")))
    about = "a colon is allowed where it may not be"
    topic = suite.topic("namespace/ncname", about, "ns-ncname").only_full()
    topic.pair(
        "notation-type",
        lambda name: with_dtd([Attlist("a", AttDef("b", f"NOTATION({name})"))]),
        "n",
        "p:n",
    )
    topic.pair("pi-target-in-subset", lambda name: with_dtd([PI(name)]), "n", "p:n")
    topic.pair("parameter-reference", NAMES["parameter-reference"], "n", "p:n")
    for name, (rule, text) in {
        "no-local-part": ("ns-local-part", "p:"),
        "adjacent-colons": ("ns-prefixed-name", "p::b"),
    }.items():
        suite.topic("namespace/qname/defaulted", about, f"{rule} ns-att-def").only_full().pair(
            name,
            lambda each: with_dtd([Attlist("a", AttDef(each, "CDATA", "v"))], bind("p", ONE)),
            "p:b",
            text,
        )


def legacy_encodings(suite: Suite) -> None:
    """Each place alone, since the first that is garbled hides the others."""
    about = "a declared encoding is not applied, in some place or for some spelling"
    for name, (label, equals) in product(("ISO-8859-1", "ISO-8859-5"), EQUALS.items()):
        topic = suite.topic(f"encoding/{name.lower()}/{label}", about, "encoding-text").only_full()
        codec = python_codec(name, "bytes", f"encoding:{name}")
        for size, data in {"one": b"\xe9", "like-utf-8": b"\xc3\xb5"}.items():
            text = data.decode(name)
            places: dict[str, Part] = {
                "text": text,
                "value": Attribute("b", text),
                "comment": Comment(text),
                "pi": PI("p", text),
                "cdata": CData(text),
            }
            if size == "one" or name != "ISO-8859-1":
                places |= {
                    "element": Element(text),
                    "attribute": Attribute(text, "v"),
                    "target": PI(text),
                }
            for place, part in places.items():
                document = Document(XmlDecl("1.0", name), Element("a", part), codec=codec)
                source = document.source().replace("encoding=", f"encoding{equals}")
                topic.accept(f"{place}/{size}", document, source)
    for label, equals in EQUALS.items():
        topic = suite.topic(
            f"encoding/us-ascii/{label}", about, "encoding-illegal-bytes"
        ).only_full()
        codec = python_codec("ascii", "bytes", "encoding:US-ASCII")
        document = Document(XmlDecl("1.0", "US-ASCII"), Element("a", "t+u"), codec=codec)
        source = document.source().replace("encoding=", f"encoding{equals}")
        topic.reject("utf-8", source.replace("+", "\xe9"), topic.accept("twin", document, source))


def add_cases(suite: Suite) -> None:
    padded_references(suite)
    false_ends(suite)
    external_starts(suite)
    external_entities(suite)
    defaults(suite)
    beside_line_ends(suite)
    in_xml11(suite)
    after_external_subset(suite)
    space_in_literal(suite)
    markup_in_literal(suite)
    loose_checks(suite)
    namespace_names(suite)
    legacy_encodings(suite)
