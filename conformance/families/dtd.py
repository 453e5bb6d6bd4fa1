"""Declarations, the two subsets, and conditional sections."""

from itertools import product

from ..contexts import code_name
from ..model import (
    PI,
    UTF16LE,
    AttDef,
    Attlist,
    Comment,
    Doctype,
    Document,
    Element,
    ElementDecl,
    Entity,
    ExternalId,
    File,
    Ignore,
    Include,
    Notation,
    PERef,
    Parameter,
    Part,
    Ref,
    external_parameter,
    in_subset,
    stored,
    with_dtd,
)
from ..model.tokens import text_of
from ..specimens import DECLARATIONS, MODELS
from ..suite import Suite

DEFAULT = Attlist("a", AttDef("b", "CDATA", "v"))
OTHER = Attlist("a", AttDef("c", "CDATA", "w"))
DELIMITERS = {"subset-end": "]>", "bracket": "[", "gt": ">", "quote": '"', "apostrophe": "'"}
DELIMITERS |= {"comment-open": "<!-", "pi-open": "<?", "percent": "%p;", "root": "]><a/>"}


def hidden_delimiters(suite: Suite) -> None:
    about = "a delimiter inside a comment, a PI or a literal ends the internal subset"
    topic = suite.topic("dtd/delimiter", about, "int-subset")
    for name, text in DELIMITERS.items():
        holders: dict[str, Part] = {
            "comment": Comment(f"{text} "),
            "pi": PI("p", text),
            "entity": Entity("e", text),
            "system-literal": Notation("n", ExternalId(text)),
        }
        if "<" not in text:
            holders["default"] = Attlist("a", AttDef("c", "CDATA", text))
        for place, holder in holders.items():
            case = topic.only_full(name not in ("subset-end", "apostrophe", "percent")).accept(
                f"{name}-in-{place}", with_dtd([holder, DEFAULT])
            )
            topic.fed(f"{name}-in-{place}.bytewise", case, 1)
    topic.accept("comment-in-entity", with_dtd([Entity("e", "<!--"), DEFAULT, Entity("f", "-->")]))
    topic.accept("declaration-in-comment", with_dtd([Comment(text_of([OTHER])), DEFAULT]))
    public = stored(File("a.dtd", DEFAULT), "p'q")
    case = topic.accept(
        "apostrophe-in-doctype", Document(Doctype("a", external=public), Element("a"))
    )
    topic.fed("apostrophe-in-doctype.bytewise", case, 1)


def content_models(suite: Suite) -> None:
    topic = suite.topic("dtd/model", "a content model is misread", "children cp")
    repeats = {"once": "", "optional": "?", "any": "*", "some": "+"}
    for (inner, one), (outer, other) in product(repeats.items(), repeat=2):
        for name, mark in (("seq", ","), ("choice", "|")):
            shapes = [f"(b{one}{mark}c){other}", f"(b{mark}c{mark}d{one}){other}"]
            shapes += (f"((b{mark}c){one}|d){other}", f"(b,(c{mark}d){one},e){other}")
            declarations = [ElementDecl(f"e{at}", shape) for at, shape in enumerate(shapes)]
            topic.only_full(inner != outer).accept(
                f"{name}-{inner}-{outer}", with_dtd(declarations)
            )
    topic.accept("keywords-as-names", with_dtd([ElementDecl("EMPTY", "(ANY,EMPTY,PCDATA)")]))
    topic.needing("recovers:deterministic-content-model").accept(
        "ambiguous", with_dtd([ElementDecl("a", "((b,c)|(b,d))")])
    )
    invalid = topic.needing("!stops-at-invalid")
    invalid.accept("mixed-repeated-name", with_dtd([ElementDecl("a", "(#PCDATA|b|b)*")]))
    invalid.accept_verdict(
        "declared-twice", with_dtd([ElementDecl("a", "ANY"), ElementDecl("a", "EMPTY")])
    )
    for rule, faults in {
        "children": {
            "no-group": "b",
            "empty": "()",
            "two-repeats": "(b)*?",
            "exclusion": "(b) -(c)",
        },
        "cp": {"repeat-first": "(*b)", "spaced-repeat": "(b *)", "empty-inner": "(b,())"},
        "choice": {"then-comma": "(b|c,d)", "inner-then-comma": "((b|c,d))", "trailing": "(b|)"},
        "seq": {"then-bar": "(b,c|d)", "bar-after-group": "(b,(c|d)|e)", "and-group": "(b&c)"},
        "content-spec": {"cdata": "CDATA", "rcdata": "RCDATA", "omission": "- O EMPTY"},
        "mixed": {
            "not-first": "(b|#PCDATA)*",
            "twice": "(#PCDATA|#PCDATA)*",
            "nested": "((#PCDATA))",
            "in-inner-group": "(b,(#PCDATA|c)*)",
            "group-inside": "(#PCDATA|(b))*",
            "sequence": "(#PCDATA,b)*",
            "no-star": "(#PCDATA|b)",
            "plus": "(#PCDATA)+",
            "optional": "(#PCDATA)?",
            "repeated-name": "(#PCDATA|b*)*",
            "repeated-keyword": "(#PCDATA*)",
        },
    }.items():
        topic.under(rule).damage(rule, with_dtd([ElementDecl("a", "(b)")]), "(b)", faults)


def attribute_lists(suite: Suite) -> None:
    topic = suite.topic(
        "dtd/attlist", "the attribute types and defaults of SGML are allowed", "att-type"
    )
    document = with_dtd([Attlist("a", AttDef("b"))])
    sgml = "NAME NAMES NUMBER NUMBERS NUTOKEN IDS ENTITYS PCDATA NOTATION".split()
    topic.damage("type", document, "CDATA", {kind.lower(): kind for kind in sgml})
    faults = {
        "empty": "()",
        "nested": "((v))",
        "repeated": "(v)*",
        "quoted": '("v")',
        "notation-token": "NOTATION (1)",
        "notation-empty": "NOTATION ()",
    }
    topic.under("enumerated-type").damage("list", document, "CDATA", faults)
    faults = {
        "current": "#CURRENT",
        "conref": "#CONREF",
        "fixed-alone": "#FIXED",
        "implied-value": '#IMPLIED "v"',
        "required-value": '#REQUIRED "v"',
        "fixed-implied": "#FIXED #IMPLIED",
    }
    topic.under("default-decl").damage("default", document, "#IMPLIED", faults)
    topic = suite.topic("dtd/attlist", "a legal attribute definition is misread", "att-def")
    topic.accept(
        "keywords-as-names",
        with_dtd([Attlist("CDATA", AttDef("ID", "(CDATA|ID)", "ID"), AttDef("NOTATION", "ID"))]),
    )
    kinds = ("(v)", "NOTATION(n)", "CDATA", "(w|x)", "NOTATION(m|n|o)", "ID")
    fixed = [AttDef(f"b{at}", kind, "v", mode="#FIXED") for at, kind in enumerate(kinds)]
    topic.accept("fixed-lists", with_dtd([Attlist("a", *fixed)]))
    required = [AttDef(f"b{at}", kind, mode="#REQUIRED") for at, kind in enumerate(kinds)]
    topic.accept("required-lists", with_dtd([Attlist("a", *required)]))
    topic.needing("!stops-at-invalid").accept_verdict(
        "repeated-token",
        with_dtd([Attlist("a", AttDef("b", "(v|v)"), AttDef("c", "NOTATION(n|n)"))]),
    )


def identifiers(suite: Suite) -> None:
    about = "white space in a public identifier is not normalised"
    topic = suite.topic("dtd/public-id", about, "public-id-normalization", "public-ids-normalized")
    for name, public in {
        "inner": "p  q",
        "edges": " p ",
        "line-ends": "p\r\n q\rr\n",
        "blank": " ",
        "empty": "",
    }.items():
        topic.accept(f"notation-{name}", with_dtd([Notation("n", ExternalId(None, public))]))
    external = ExternalId("s", " p\n q ")
    topic.accept("entity", with_dtd([Entity("e", external=external, notation="n")]))
    topic.accept(
        "doctype", Document(Doctype("a", external=stored(File("a.dtd"), " p\n q ")), Element("a"))
    )
    topic = suite.topic("dtd/identifier", "a declaration gets another's identifiers", "external-id")
    shapes = [ExternalId("s", "p"), ExternalId("t"), ExternalId("u", "q"), ExternalId("v")]
    topic.accept(
        "notations",
        with_dtd(
            [Notation(f"n{at}", each) for at, each in enumerate([ExternalId(None, "o"), *shapes])]
        ),
    )
    topic.accept(
        "entities", with_dtd([Entity(f"e{at}", external=each) for at, each in enumerate(shapes)])
    )
    topic.accept(
        "unparsed",
        with_dtd(
            [Entity(f"e{at}", external=each, notation=f"n{at}") for at, each in enumerate(shapes)]
        ),
    )
    topic.under("system-literal").accept(
        "references-stay", with_dtd([Notation("n", ExternalId("s?b&amp;c=%41;"))])
    )
    # Section 4.2.2 has the processor escape these when, and only when, it fetches the entity.
    for character in ' <>"{}|\\^`\xe9':
        unescaped = ExternalId(f"s{character}t")
        declared = [Entity("e", external=unescaped), Parameter("p", external=unescaped)]
        topic.under("system-literal").only_full(character != " ").accept(
            f"unescaped-{code_name(ord(character))}", with_dtd(declared)
        )
    topic.under("pe-def").pair(
        "parameter-ndata",
        lambda notation: with_dtd([Parameter("p", external=ExternalId("s"), notation=notation)]),
        None,
        "n",
    )
    topic.under("entity-def").pair(
        "internal-ndata",
        lambda notation: with_dtd([Entity("e", "t", notation=notation)]),
        None,
        "n",
    )
    topic.pair(
        "entity-public-alone",
        lambda system: with_dtd([Entity("e", external=ExternalId(system, "p"))]),
        "s",
        None,
    )


def sequences(suite: Suite) -> None:
    topic = suite.topic(
        "dtd/sequence", "a declaration is misread after another", "markup-decl"
    ).only_full()
    for (first, one), (second, other) in product(MODELS.items(), repeat=2):
        topic.accept(
            f"{first}.{second}", with_dtd([ElementDecl("b", one), ElementDecl("c", other)])
        )
    for first, earlier in DECLARATIONS.items():
        for (
            second
        ) in "element-mixed attlist-default entity-public parameter notation-system".split():
            later = DECLARATIONS[second]
            # Section 5.1 leaves open what is reported of an element or notation declared twice.
            if type(earlier) is not type(later) or not isinstance(later, (ElementDecl, Notation)):
                topic.accept(f"{first}.{second}", with_dtd([earlier, later]))


def subset_contents(suite: Suite) -> None:
    strangers = {
        "text": "t",
        "element": "<a/>",
        "cdata": "<![CDATA[t]]>",
        "unknown-declaration": "<!SHORTREF m>",
        "empty-declaration": "<!>",
        "doctype": "<!DOCTYPE a>",
        "section-close": "]]>",
        "bracket": "]",
        "nul": "\0",
    }
    references = {"entity-reference": "&amp;", "character-reference": "&#32;"}
    mark = Comment("m")
    for place, rule, document in (
        ("internal", "int-subset", with_dtd([DEFAULT, mark])),
        ("external", "ext-subset", in_subset([DEFAULT, mark])),
        ("external-first", "wfc-external-subset", in_subset([mark, DEFAULT])),
        ("included", "ext-subset-decl", in_subset([Include(mark)])),
        (
            "external-parameter",
            "wfc-pe-between-declarations",
            with_dtd([external_parameter("p", mark), PERef("p")]),
        ),
    ):
        topic = suite.topic("dtd/subset", "a subset may hold what is no declaration", rule)
        topic = topic.only_full(place not in ("internal", "external"))
        topic.damage(place, document, "<!--m-->", strangers)
        topic.under("reference-in-dtd").damage(place, document, "<!--m-->", references)
    topic = suite.topic("dtd/subset", "the subsets are read in the wrong order", "doctype-decl")
    subset = stored(File("a.dtd", Comment("2"), Entity("e", "external"), PI("p", "2")))
    topic.accept(
        "order",
        Document(
            Doctype("a", Comment("1"), Entity("e", "internal"), external=subset),
            Comment("3"),
            Element("a", Ref("e")),
        ),
    )
    topic.accept("empty-external", in_subset([]))
    topic.accept("other-root", Document(Doctype("b", DEFAULT), Element("a")))
    topic.under("decl-sep").damage(
        "separator", with_dtd([DEFAULT, "\t", OTHER]), "\t", {"comma": ",", "form-feed": "\f"}
    )
    topic.under("space").damage(
        "separator",
        with_dtd([DEFAULT, "\t", OTHER]),
        "\t",
        {"vertical-tab": "\v", "em-space": "\u2003"},
    )


def conditional_sections(suite: Suite) -> None:
    topic = suite.topic("dtd/section", "a conditional section is misread", "conditional-sect")
    hidden = text_of([OTHER])
    for name, section in {
        "ignore": Ignore(hidden),
        "include": Include(OTHER),
        "ignore-in-include": Include(Ignore(hidden), Comment("c")),
        "include-in-ignore": Ignore(text_of([Include(OTHER)]) + hidden),
        "siblings": Include(Include(OTHER), " ", Include(PI("p"))),
        "ignored-comment-open": Ignore("<!--"),
        "ignored-quote": Ignore('<!ENTITY e "'),
        "ignored-reference": Ignore("%undeclared; &e; &#0;"),
        "ignored-brackets": Ignore("]>]] >< ![<!]"),
        "ignored-lt-before-open": Ignore("<<![<!<![]]>]]]>"),
        "close-in-included-comment": Include(Comment("]]>")),
        "close-in-included-literal": Include(Entity("e", "]]>")),
    }.items():
        topic.accept(name, in_subset([section, DEFAULT]))
        topic.only_full().accept(f"{name}.utf-16", in_subset([section, DEFAULT], codec=UTF16LE))
    topic.accept(
        "in-external-parameter",
        with_dtd([external_parameter("p", Include(OTHER), Ignore(hidden)), PERef("p")]),
    )
    for keyword, section in (("include", Include(OTHER)), ("ignore", Ignore(hidden))):
        twin = topic.accept(f"{keyword}-alone", in_subset([section]))
        topic.pair(f"{keyword}-in-internal-subset", lambda part: with_dtd([part]), OTHER, section)
        topic.reject(f"{keyword}-closed-twice", in_subset([section, "]]>"]), twin)
        topic.reject(f"{keyword}-unclosed", twin.source.replace("]]>", ""), twin)
    topic.damage(
        "keyword",
        in_subset([Include()]),
        "INCLUDE",
        {"cdata": "CDATA", "temp": "TEMP", "two": "INCLUDE INCLUDE"},
    )
    topic.under("ignore-sect").damage(
        "empty", in_subset([Ignore("")]), "IGNORE[", {"no-bracket": "IGNORE"}
    )
    faults = {
        "unclosed-inner": "<![x",
        "open-in-comment": "<!-- <![ -->",
        "close-in-literal": '"]]>"',
    }
    topic.under("ignore-sect-contents").damage(
        "nesting", in_subset([Ignore("<![x]]>")]), "<![x]]>", faults
    )


def add_cases(suite: Suite) -> None:
    hidden_delimiters(suite)
    content_models(suite)
    attribute_lists(suite)
    identifiers(suite)
    sequences(suite)
    subset_contents(suite)
    conditional_sections(suite)
