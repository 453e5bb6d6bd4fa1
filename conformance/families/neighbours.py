"""A construct that parsers misread only for what stands just before it, after it or around it."""

from itertools import product

from ..contexts import NAMES, WHITE, encoded
from ..model import (
    PI,
    UTF16LE,
    AttDef,
    Attlist,
    Attribute,
    CharRef,
    Comment,
    Document,
    Element,
    Entity,
    ExternalId,
    Ignore,
    Notation,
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
from ..model.meaning import XML_NAMESPACE, XMLNS_NAMESPACE
from ..model.shapes import GENERAL
from ..suite import Suite
from .encodings import declared, redeclared
from .namespaces import ONE, TWO, bind, bind_by_default
from .xml11 import as_11

E, P = Ref("e"), PERef("p")
LATIN1 = python_codec("ISO-8859-1", "bytes", "encoding:ISO-8859-1")
ASCII = python_codec("ascii", "bytes", "encoding:US-ASCII")


def white_after_xml(suite: Suite) -> None:
    """A parser may look for '<?xml ' with a space, to decide whether an encoding is declared."""
    about = "an encoding declaration is passed over unless a space follows '<?xml'"
    for label, white in WHITE.items():
        topic = suite.topic(f"encoding/after-{label}", about, "encoding-text").only_full()
        for name, document in {
            "document": declared("ISO-8859-1", LATIN1, "\xc3\xa9"),
            "entity": in_entity(TextDecl(None, "ISO-8859-1"), "\xc3\xa9", codec=LATIN1),
        }.items():
            topic.accept(name, document, document.source().replace("<?xml ", f"<?xml{white}"))
        for name, (rule, document, old, new) in {
            "ascii": ("encoding-illegal-bytes", declared("US-ASCII", ASCII, "+"), "+", "\xe9"),
            "name": ("name-char", declared("ISO-8859-1", LATIN1, Element("b")), "<b", "<b\xe9"),
        }.items():
            source = document.source().replace("<?xml ", f"<?xml{white}")
            twin = topic.accept(f"{name}/twin", document, source)
            topic.under(rule).reject(f"{name}/utf-8", source.replace(old, new), twin)


def latin_letter(suite: Suite) -> None:
    """Unicode has U+00AA as a letter, and no edition of XML does."""
    about = "outside UTF-8, a name may have a character that it must not"
    for place, build in NAMES.items():
        topic = suite.topic(f"name/{place}/ordinal", about, "name-char name").only_full()
        topic.pair("utf-16le", lambda name: encoded(build(name), UTF16LE), "n\xe9", "n\xaa")
        if not build("n").source().entities:
            topic.pair(
                "iso-8859-1",
                lambda name: redeclared("ISO-8859-1", LATIN1, build(name)),
                "n\xe9",
                "n\xaa",
            )


def brackets_across_entities(suite: Suite) -> None:
    """Section 2.4 forbids ']]>' in one run of character data, and a reference ends the run."""
    about = "']]>' is seen across the edge of an entity"
    topic = suite.topic("content/brackets-across", about, "char-data").only_full()
    for (kind, declare), cut in product(GENERAL.items(), (1, 2)):
        first, rest = "]]>"[:cut], "]]>"[cut:]
        topic.accept(f"{kind}/into-{cut}", with_dtd([declare("e", rest)], first, E))
        topic.accept(f"{kind}/out-of-{cut}", with_dtd([declare("e", first)], E, rest))


def overridden_defaults(suite: Suite) -> None:
    """A default that is never supplied declares nothing."""
    about = "a default namespace declaration is checked although the tag has its own"
    topic = suite.topic("namespace/dtd/overridden", about, "ns-att-def").only_full()
    for name, (prefix, default, given) in {
        "empty": ("p", "", ONE),
        "xml-name": ("p", XML_NAMESPACE, ONE),
        "xmlns-name": ("p", XMLNS_NAMESPACE, ONE),
        "xml-name-as-default": ("", XML_NAMESPACE, ONE),
        "xml-prefix": ("xml", ONE, XML_NAMESPACE),
    }.items():
        topic.accept(name, with_dtd([bind_by_default("a", prefix, default)], bind(prefix, given)))
    about = "a default namespace declaration is not supplied where its binding is in scope"
    topic = suite.topic("namespace/dtd/in-scope", about, "ns-att-def").only_full()
    nested = Element("p:b", Element("p:b"))
    topic.accept("nested", with_dtd([bind_by_default("p:b", "", TWO)], bind("p", ONE), nested))
    attlist = Attlist("b", AttDef("p:c", "CDATA", "v"))
    entity = external_entity("e", Element("b"))
    topic.accept("external-entity", with_dtd([attlist, entity], bind("p", ONE), E))


def tokenized_values(suite: Suite) -> None:
    about = "a tokenized value is normalised in another way for its name or its version"
    topic = suite.topic("attr/normalize/tokenized", about, "attribute-normalization").only_full()
    for kind, name in product(("NMTOKENS", "(v)"), ("xmlns", "p:b")):
        label = f"{'enumeration' if '(' in kind else 'nmtokens'}/{name.replace(':', '-')}"
        parts = bind("p", ONE), Attribute(name, " ")
        topic.accept(f"{label}/only-space", with_dtd([Attlist("a", AttDef(name, kind))], *parts))
    for label, code in {"tab": 0x9, "nel": 0x85, "ls": 0x2028}.items():
        given = [Attlist("a", AttDef("p:b", "NMTOKENS"))], bind("p", ONE)
        topic.accept(f"{label}/prefixed", with_dtd(*given, Attribute("p:b", CharRef(code))))
        default = Attlist("a", AttDef("b", "NMTOKENS", CharRef(code)))
        topic.accept(f"{label}/default.xml11", as_11(with_dtd([default])))


def ends_of_entities(suite: Suite) -> None:
    about = "what is unfinished at the end of the external subset is let through"
    topic = suite.topic("dtd/subset/unfinished", about, "wfc-external-subset").only_full()
    subset = in_subset([Parameter("p", ""), P, " "])
    topic.damage("reference", subset, "%p; ", {"no-semicolon": "%p", "no-name": "%"})
    about = "the end of an ignored section is missed after a bracket"
    topic = suite.topic("dtd/section/after-bracket", about, "ignore-sect").only_full()
    twin = topic.accept("twin", in_subset([Ignore("]")]))
    topic.reject("closed-twice", in_subset([Ignore("]"), "]]>"]), twin)
    about = "a parameter entity that is only a text declaration spoils what follows"
    topic = suite.topic("parameter/only-text-decl", about, "text-decl").only_full()
    both = [external_parameter(name, TextDecl()) for name in "pq"]
    topic.accept("two", with_dtd([*both, P, PERef("q")]))


def reference_for_space(suite: Suite) -> None:
    about = "a parameter-entity reference does not count as white space"
    needs = "external-parameter internal-parameter"
    topic = suite.topic("parameter/within/for-space", about, "included-as-pe", needs).only_full()
    places: dict[str, tuple[str, str, Part]] = {
        "entity-name": ("e", "<!ENTITY%p;'t'>", Entity("e", "t")),
        "public": ("'A'", "<!NOTATION n PUBLIC%p;>", Notation("n", ExternalId(None, "A"))),
        "system": ("'s'", "<!NOTATION n SYSTEM%p;>", Notation("n", ExternalId("s"))),
        "fixed": (
            "'v'",
            "<!ATTLIST a b CDATA #FIXED%p;>",
            Attlist("a", AttDef("b", "CDATA", "v", mode="#FIXED")),
        ),
        "enumeration": ("", "<!ATTLIST a b (v)%p;'v'>", Attlist("a", AttDef("b", "(v)", "v"))),
    }
    for name, (inside, text, meaning) in places.items():
        declarations = [Parameter("p", inside), Written(text, meaning)]
        topic.accept(name, with_dtd([external_parameter("q", *declarations), PERef("q")]))


def after_subset_pi(suite: Suite) -> None:
    about = "a PI in the internal subset is taken to end at a '>' after any '?'"
    topic = suite.topic("dtd/delimiter/pi-question", about, "pi int-subset").only_full()
    for name, text in {"subset-end": "?q>]", "quote": "?q>'", "comment": "?q><!--"}.items():
        topic.accept(name, with_dtd([PI("p", text)]))
    about = "a quote in a comment of the internal subset is taken to open a literal"
    topic = suite.topic("chunk/false-literal", about, "comment int-subset").only_full()
    case = topic.accept("twin", with_dtd([Entity("e", ""), Comment("'")], "'"))
    for size in range(2, 16):
        topic.fed(f"every-{size}", case, size)


def after_external_entity(suite: Suite) -> None:
    about = "the line end that an entity ends with is joined to what follows its reference"
    topic = suite.topic("parameter/ends-with", about, "line-ends int-subset").only_full()
    for label, white in WHITE.items():
        document = with_dtd([external_parameter("p", white), P])
        topic.accept(label, document, document.source().replace("]>", "]\n>"))
    about = "an external subset of one byte is not looked at"
    topic = suite.topic("dtd/subset/one-byte", about, "encoding-illegal-bytes").only_full()
    twin = topic.accept("twin", in_subset([" "]))
    for byte in b"\xfe\xff\xef":
        topic.reject(f"{byte:x}", twin.source.with_file("a.dtd", bytes([byte])), twin)


def completed_in_value(suite: Suite) -> None:
    about = "what an entity leaves unfinished in a value is finished by what follows it"
    topic = suite.topic("entity/completed", about, "entity-content").only_full()
    document = with_dtd([Entity("e", "t")], Attribute("b", E, "amp;"))
    topic.damage("reference", document, '"t"', {"ampersand": '"&#38;"'})
    twin = topic.accept("xml11/twin", as_11(in_subset([Entity("e", "t")], Attribute("b", E))))
    external = as_11(in_subset([external_entity("e", '"')], Attribute("b", E))).source()
    topic = topic.under("wfc-no-external-entity-references")
    topic.reject("xml11/external", external, twin)
    topic.reject("xml11/external-closes-value", external.replace('&e;"/>', "&e;"), twin)


def spaces_that_count(suite: Suite) -> None:
    about = "white space is dropped, or not asked for"
    topic = suite.topic("xml-decl/two-spaces", about, "sd-decl").only_full()
    document = Document(XmlDecl("1.0", None, "no"), Element("a"))
    twin = topic.accept("twin", document, document.source().replace("xml ", "xml  "))
    topic.reject("no-space-after", twin.source.replace(" standalone", "standalone"), twin)
    topic = suite.topic("namespace/reserved/spaced", about, "nsc-reserved-prefixes").only_full()
    for name, form in {"before": " {}", "after": "{} "}.items():
        spaced = form.format(XML_NAMESPACE)
        topic.pair(name, lambda uri: in_root(bind("xml", uri)), XML_NAMESPACE, spaced)


def colon_in_end_tag(suite: Suite) -> None:
    about = "an empty prefix is taken for none when tags are matched"
    topic = suite.topic("content/match/colon", about, "wfc-element-type-match").only_full()
    topic.damage("end-tag", in_root(""), "</a>", {"before": "</:a>", "after": "</a:>"})


def add_cases(suite: Suite) -> None:
    white_after_xml(suite)
    latin_letter(suite)
    brackets_across_entities(suite)
    overridden_defaults(suite)
    tokenized_values(suite)
    ends_of_entities(suite)
    reference_for_space(suite)
    after_subset_pi(suite)
    after_external_entity(suite)
    completed_in_value(suite)
    spaces_that_count(suite)
    colon_in_end_tag(suite)
