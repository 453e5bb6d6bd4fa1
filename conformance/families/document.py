"""What stands around the root: the XML declaration, the prolog and the epilog."""

from ..case import Source
from ..model import (
    PI,
    UTF8,
    UTF16LE,
    Attribute,
    Comment,
    Doctype,
    Document,
    Element,
    Entity,
    PERef,
    Parameter,
    Ref,
    TextDecl,
    XmlDecl,
    external_parameter,
    in_entity,
    in_root,
    in_subset,
    with_dtd,
)
from ..suite import Suite

ROOT = Element("a")
NOT_MISC = {
    "text": "t",
    "wide-text": "\xe9",
    "reference": "&amp;",
    "character-reference": "&#32;",
    "cdata": "<![CDATA[]]>",
    "end-tag": "</a>",
    "declaration": "<!ELEMENT a ANY>",
    "parameter-reference": "%p;",
    "section-close": "]]>",
    "literal": '"v"',
    "nul": "\0",
    "end-of-file-mark": "\x1a",
    "no-break-space": "\xa0",
    "byte-order-mark": "\ufeff",
    "xml-decl": '<?xml version="1.0"?>',
}


def root_count(suite: Suite) -> None:
    topic = suite.topic("document/root", "a document may have no root, or two", "document")
    twin = topic.accept("one", Document(ROOT))
    for name, text in {
        "empty-file": "",
        "only-space": " \n",
        "only-text": "text",
        "only-comment": "<!--c-->",
        "only-pi": "<?p?>",
        "only-xml-decl": '<?xml version="1.0"?>',
        "two": "<a/><a/>",
        "two-pairs": "<a></a>\n<b></b>",
        "two-around-comment": "<a/><!--c--><b/>",
        "second-unclosed": "<a/><b>",
    }.items():
        topic.fed(f"{name}.bytewise", topic.reject(name, Source(text.encode()), twin), 1)
    topic.damage("after-doctype", with_dtd([]), "<a/>", {"missing": "", "text": "t<a/>"})


def misc(suite: Suite) -> None:
    every = (Comment("c"), "\n", PI("p", "d"), " \t\r\n", Comment(""), PI("q"))
    topic = suite.topic("document/misc", "comments and PIs around the root are lost", "misc prolog")
    topic.accept("around-root", Document(*every, ROOT, *every))
    topic.accept("around-doctype", Document(XmlDecl(), *every, Doctype("a"), *every, ROOT))
    for name, white in {"space": " ", "lf": "\n", "cr": "\r", "crlf": "\r\n", "tab": "\t"}.items():
        for codec_name, codec in (("utf-8", UTF8), ("utf-16", UTF16LE)):
            case = topic.accept(f"{name}-{codec_name}", Document(white, ROOT, white, codec=codec))
            topic.fed(f"{name}-{codec_name}.bytewise", case, 1)
    about = "something other than comments, PIs and white space is allowed outside the root"
    mark = "<!--m-->"
    for place, rule, document in (
        ("prolog", "prolog", Document(" ", Comment("m"), ROOT)),
        ("after-xml-decl", "prolog", Document(XmlDecl(), "\n", Comment("m"), ROOT)),
        ("after-doctype", "prolog", Document(Doctype("a"), Comment("m"), ROOT)),
        ("epilog", "misc", Document(ROOT, Comment("m"))),
        ("late-epilog", "misc", Document(Element("a", ""), "\n", PI("p"), Comment("m"), "\n")),
    ):
        topic = suite.topic(f"document/{place}", about, rule).only_full(
            place.startswith(("a", "l"))
        )
        twin = topic.accept("twin", document)
        for name, text in NOT_MISC.items():
            topic.fed(
                f"{name}.bytewise", topic.reject(name, twin.source.replace(mark, text), twin), 1
            )
    topic = suite.topic("document/doctype", "a DOCTYPE is allowed out of place", "prolog")
    twin = topic.accept("twin", Document(Doctype("a"), ROOT))
    topic.reject("twice", Document(Doctype("a"), Doctype("a"), ROOT), twin)
    topic.under("int-subset").reject("in-subset", Document(Doctype("a", Doctype("a")), ROOT), twin)
    topic.under("misc").reject("after-root", Document(ROOT, Doctype("a")), twin)
    topic.under("content").reject("in-root", in_root(Doctype("a")), twin)


def xml_declaration(suite: Suite) -> None:
    topic = suite.topic("xml-decl", "the XML declaration is read too loosely", "xml-decl")
    full = Document(XmlDecl("1.0", "UTF-8", "yes"), ROOT)
    version, encoding, standalone = 'version="1.0"', 'encoding="UTF-8"', 'standalone="yes"'
    fields = {"version": version, "encoding": encoding, "standalone": standalone, "other": 'b="c"'}
    orders = (
        "encoding standalone encoding-standalone encoding-version standalone-version"
        " version-standalone-encoding version-version version-encoding-encoding"
        " version-standalone-standalone version-other other-version version-encoding-other"
        " version-encoding-standalone-other version-encoding-version"
    )
    faults = {
        order: " ".join(map(fields.__getitem__, order.split("-"))) for order in orders.split()
    }
    topic.damage("fields", full, f"{version} {encoding} {standalone}", faults | {"none": ""})
    topic.under("pi-target").damage(
        "position",
        Document(XmlDecl(), ROOT),
        "<?xml",
        {
            "after-space": " <?xml",
            "after-line": "\n<?xml",
            "after-comment": "<!--c--><?xml",
            "after-pi": "<?p?><?xml",
            "twice": f"<?xml {version}?><?xml",
            "upper-case": "<?XML",
        },
    )
    versions = {"empty": "", "no-minor": "1.", "no-dot": "1", "no-major": ".0", "two": "2.0"}
    versions |= {
        "zero": "0.9",
        "eleven": "11.0",
        "padded": "01.0",
        "comma": "1,0",
        "three": "1.0.0",
    }
    versions |= {"letter": "1.a", "letter-after": "1.0a", "space": "1.0 ", "reference": "1.&#48;"}
    versions |= {"slash": "1./", "colon": "1.:"}
    topic.under("version-num").damage("version", Document(XmlDecl(), ROOT), "1.0", versions)
    names = {"empty": "", "digit-first": "8859-1", "hyphen-first": "-UTF-8", "space": "UTF 8"}
    names |= {"underscore-first": "_UTF-8", "colon": "UTF:8", "slash": "UTF-8//", "plus": "UTF+8"}
    names |= {"space-after": "UTF-8 ", "wide": "UTF-\xe9", "reference": "UTF-&#56;"}
    topic.under("enc-name").damage("encoding", full, "UTF-8", names)
    values = {"empty": "", "upper-case": "YES", "capital": "No", "true": "true", "short": "y"}
    values |= {"long-yes": "yess", "long-no": "non", "space": "yes ", "reference": "&#121;es"}
    topic.under("sd-decl").damage("standalone", full, "yes", values)
    for name, (rule, good, faults) in {
        "version": ("version-num", "1.0", versions),
        "encoding": ("enc-name", "UTF-8", names),
        "standalone": ("sd-decl", "yes", values),
    }.items():
        other = topic.under(rule).only_full()
        twin = other.accept(
            f"{name}/apostrophes/twin", full, full.source().replace(f'"{good}"', f"'{good}'")
        )
        for label, value in faults.items():
            other.reject(f"{name}/apostrophes/{label}", twin.source.replace(good, value), twin)


def declaration_lookalikes(suite: Suite) -> None:
    about = "a processing instruction is taken for the XML declaration"
    topic = suite.topic("xml-decl/lookalike", about, "pi-target xml-decl")
    for target in ("xml-stylesheet", "xmlx", "xml.", "xml1", "xm", "xmm", "xnl", "yml", "axml"):
        instruction = PI(target, 'version="2" encoding="none"')
        case = topic.accept(
            target.replace(".", "-dot"), Document(instruction, Element("a", "\xe9"))
        )
        topic.fed(f"{target}.bytewise".replace("..", "-dot."), case, 1)
    topic.accept("in-entity", in_entity(PI("xml-model", 'encoding="none"'), "\xe9"))
    topic.accept("in-subset", in_subset([PI("xml-model", 'encoding="none"')]))
    topic.accept("in-comment", Document(Comment('<?xml encoding="UTF-16"?>'), ROOT))
    topic.accept("attribute", Document(XmlDecl(), Element("a", Attribute("encoding", "UTF-16"))))
    about = "a version 1.x is refused, though the Fifth Edition reads it as 1.0"
    topic = suite.topic("xml-decl/later-version", about, "version-num")
    for version in ("1.2", "1.9", "1.10", "1.00", "1.01234567890123456789"):
        topic.accept(version, Document(XmlDecl(version), Element("a", "t")))


def text_declaration(suite: Suite) -> None:
    declaration = TextDecl("1.0")
    written = '<?xml version="1.0" encoding="UTF-8"?>'
    for place, document in {
        "entity": in_entity(declaration, "t"),
        "subset": in_subset([declaration, Comment("c")]),
        "parameter": with_dtd([external_parameter("p", declaration, Comment("c")), PERef("p")]),
    }.items():
        topic = suite.topic("text-decl", "a text declaration is read too loosely", "text-decl")
        faults = {
            "no-encoding": '<?xml version="1.0"?>',
            "no-fields": "<?xml ?>",
            "standalone": '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>',
            "only-standalone": '<?xml standalone="no"?>',
            "version-last": '<?xml encoding="UTF-8" version="1.0"?>',
        }
        topic.damage(place, document, written, faults)
        leads = {"after-space": " ", "after-comment": "<!--c-->", "twice": written}
        faults = {name: lead + written for name, lead in leads.items()}
        topic.under("text-decl-position").damage(place, document, written, faults)
    topic = topic.under("text-decl-position")
    topic.pair(
        "in-internal-entity", lambda pi: with_dtd([Entity("e", pi)], Ref("e")), PI("p"), declaration
    )
    topic.pair(
        "in-internal-parameter",
        lambda pi: with_dtd([Parameter("p", pi), PERef("p")]),
        PI("p"),
        declaration,
    )
    topic.accept("space-after", in_entity(declaration, "\n t"))


def add_cases(suite: Suite) -> None:
    root_count(suite)
    misc(suite)
    xml_declaration(suite)
    declaration_lookalikes(suite)
    text_declaration(suite)
