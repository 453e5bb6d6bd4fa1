"""Many of each thing, depth, and products of two repetitions."""

from collections.abc import Iterator
from dataclasses import replace

from ..case import NOT_WELL_FORMED
from .long import SUBSET
from .shape import DEEP, ENTITY_NAME, EXTERNAL_SUBSET, MANY, USUAL, Shape, in_subset

ATTRIBUTES, PREFIXES = "many/attributes/plain", "many/prefixes/declared"
SIBLINGS, ELEMENTS = "many/siblings/empty", "deep/elements/plain"
ENTITIES, DEFINITIONS = "many/entities/declared", "many/definitions/implied"
NESTED_PREFIXES, USED_ENTITIES = "deep/prefixes/distinct", "many/entities/in-text"
EXTERNAL = f'SYSTEM "{ENTITY_NAME}"'

# The simpler shapes within each of these, besides the plainest of its topic.
CONTAINS = {
    "many/entities/in-elements": (USED_ENTITIES,),
    "many/entities/in-attributes": (USED_ENTITIES,),
    "many/entities/markup": (USED_ENTITIES,),
    "many/definitions/specified": ("many/definitions/defaults", ATTRIBUTES),
    "many/definitions/prefixes": ("many/definitions/defaults", PREFIXES),
    "many/definitions/spaced": (ATTRIBUTES,),
    "many/definitions/tabbed": (ATTRIBUTES, "many/definitions/spaced"),
    "many/definitions/reference": (ATTRIBUTES, "many/definitions/spaced"),
}


def topic(
    stem: str, about: str, rules: str, documents: dict[str, str], *like: str, reach: int = USUAL
) -> Iterator[Shape]:
    """The first document is the plainest. It is tried furthest, and also unclosed and faulty."""
    plainest = f"{stem}/{next(iter(documents))}"
    for name, document in documents.items():
        inside = (SUBSET,) if document.startswith("<!DOCTYPE a [") else ()
        simpler = *inside, *like, plainest, *CONTAINS.get(f"{stem}/{name}", ())
        shape = Shape(f"{stem}/{name}", about, rules, document, like=simpler)
        if shape.name != plainest:
            yield shape
            continue
        yield replace(shape, reach=reach)
        end = document.index("}") + 1
        for ending, rest in ("unclosed", ""), ("fault", "<<" + document[end:]):
            if document[:end] + rest != document:
                name, faulty = f"{plainest}.{ending}", document[:end] + rest
                yield replace(shape, name=name, document=faulty, verdict=NOT_WELL_FORMED)


def external(name: str, about: str, rules: str, entity: str, reach: int = USUAL) -> Shape:
    return Shape(name, about, rules, EXTERNAL_SUBSET, entity, reach=reach)


def in_tags() -> Iterator[Shape]:
    attributes = {
        "plain": '<a{ a@="v"}/>',
        "start-tag": "<a{\n a@ = 'v'}></a>",
        "closers": '<a{ a@=">"}/>',
        "references": '<a{ a@="&amp;&#10;"}/>',
        "same-prefix": '<a xmlns:p="u:p"{ p:a@="v"}/>',
        "xml-prefix": '<a{ xml:a@="v"}/>',
        "same-start": '<a{ aaaaaaaaaaaaaaaaaaaa@a=""}/>',
        "then-children": '<a{ a@="v"}>{<b/>}</a>',
        "then-attributes": '<a{ a@="v"}>{<b c="d" e="f"/>}</a>',
    }
    about = "many attributes in one tag"
    yield from topic("many/attributes", about, "wfc-unique-att-spec", attributes, reach=MANY)
    prefixes = {
        "declared": '<a{ xmlns:p@="u:@"}/>',
        "one-name": '<a{ xmlns:p@="u:p"}/>',
        "on-attributes": '<a{ xmlns:p@="u:@" p@:a="v"}/>',
        "on-children": '<a{ xmlns:p@="u:@"}>{<p@:b/>}</a>',
        "first-on-children": '<a{ xmlns:p@="u:@"}>{<p0:b p0:c="v"/>}</a>',
        "plain-children": '<a{ xmlns:p@="u:@"}>{<b/>}</a>',
        "declaring-children": '<a{ xmlns:p@="u:@"}>{<b xmlns:q="u:q"/>}</a>',
    }
    about = "many prefixes in one tag"
    yield from topic("many/prefixes", about, "nsc-attributes-unique", prefixes, ATTRIBUTES)


def in_content() -> Iterator[Shape]:
    siblings = {
        "empty": "<a>{<b/>}</a>",
        "records": '<a>{\n  <b c="d">text</b>}\n</a>',
        "pairs": "<a>{<b></b>}</a>",
        "distinct": "<a>{<b@/>}</a>",
        "distinct-attributes": '<a>{<b c@="d@"/>}</a>',
        "between-text": "<a>{text<b/>}</a>",
        "ids": '<a>{<b id="i@" xml:id="x@"/>}</a>',
        "prefixes": '<a>{<p@:b xmlns:p@="u:@"/>}</a>',
        "one-prefix": '<a>{<b xmlns:p="u:p"/>}</a>',
        "rebound-prefix": '<a xmlns:p="u:a">{<p:b xmlns:p="u:@" p:c="d"/>}</a>',
        "namespaces": '<a>{<b xmlns="u:@"/>}</a>',
        "non-ascii": "<a>{<é>中</é>}</a>",
    }
    yield from topic("many/siblings", "many elements", "content", siblings, reach=MANY)
    for name, what, rules, item in (
        ("comments", "comments", "comment misc", "<!--c-->"),
        ("pis", "PIs", "pi misc", "<?p d?>"),
    ):
        places = {
            "content": f"<a>{{{item}}}</a>",
            "between-text": f"<a>{{text{item}}}</a>",
            "subset": in_subset(f"{{{item}}}"),
        }
        yield from topic(f"many/{name}", f"many {what}", rules, places, reach=MANY)
        for place, document in {
            "prolog": f"{{{item}}}<a/>",
            "prolog-lines": f"{{{item}\n}}<!DOCTYPE a><a/>",
            "epilog": f"<a/>{{{item}\n}}",
        }.items():
            about, like = "many comments or PIs outside the root", (f"many/{name}/content",)
            yield Shape(f"many/{name}/{place}", about, rules, document, reach=MANY, like=like)
    sections = {
        "adjacent": "<a>{<![CDATA[text]]>}</a>",
        "empty": "<a>{<![CDATA[]]>}</a>",
        "between-text": "<a>{text<![CDATA[text]]>}</a>",
    }
    yield from topic("many/cdata", "many CDATA sections", "cd-sect", sections, reach=MANY)


def in_declarations() -> Iterator[Shape]:
    entities = {
        "declared": in_subset('{<!ENTITY e@ "v">}'),
        "repeated": in_subset('{<!ENTITY e "v">}'),
        "in-text": in_subset('{<!ENTITY e@ "v">}', "<a>{&e@;}</a>"),
        "in-elements": in_subset('{<!ENTITY e@ "v">}', "<a>{<b>&e@;</b>}</a>"),
        "in-attributes": in_subset('{<!ENTITY e@ "v">}', '<a>{<b c="&e@;"/>}</a>'),
        "unused": in_subset('{<!ENTITY e@ "v">}', "<a>{<b>&amp;</b>}</a>"),
        "markup": in_subset('{<!ENTITY e@ "<b/>">}', "<a>{&e@;}</a>"),
        "parameter": in_subset('{<!ENTITY % e@ "<!--c-->">%e@;}'),
        "unparsed": in_subset('<!NOTATION n SYSTEM "n">{<!ENTITY e@ SYSTEM "e" NDATA n>}'),
    }
    yield from topic("many/entities", "many entities", "int-subset", entities, reach=MANY)
    references = {
        "text": in_subset('<!ENTITY e "v">', "<a>{&e;}</a>"),
        "attribute": in_subset('<!ENTITY e "v">', '<a b="{&e;}"/>'),
        "markup": in_subset('<!ENTITY e "<b/>v">', "<a>{&e;}</a>"),
        "empty": in_subset('<!ENTITY e "">', "<a>{&e;}</a>"),
        "in-entity": in_subset('<!ENTITY e "v"><!ENTITY f "{&e;}">', '<a b="&f;">&f;</a>'),
        "in-default": in_subset('<!ENTITY e "v"><!ATTLIST a b CDATA "{&e;}">'),
        "parameter": in_subset('<!ENTITY % e "<!--c-->">{%e;}'),
        "skipped": '<!DOCTYPE a SYSTEM "absent.dtd"><a>{&e@;}</a>',
    }
    yield from topic("many/references", "many references to entities", "content", references)
    about, document = "many external entities", in_subset(f"<!ENTITY e {EXTERNAL}>", "<a>{&e;}</a>")
    yield Shape(
        "many/external/references", about, "ext-parsed-ent", document, "v", reach=USUAL // 8
    )
    document = in_subset(f"{{<!ENTITY e@ {EXTERNAL}>}}", "<a>{&e@;}</a>")
    yield Shape(
        "many/external/declared",
        about,
        "ext-parsed-ent",
        document,
        "v",
        like=(ENTITIES, USED_ENTITIES),
    )
    definitions = {
        "implied": in_subset("<!ATTLIST a{ a@ CDATA #IMPLIED}>"),
        "lists": in_subset("{<!ATTLIST a a@ CDATA #IMPLIED>}"),
        "defaults": in_subset('<!ATTLIST a{ a@ CDATA "v"}>'),
        "specified": in_subset('<!ATTLIST a{ a@ NMTOKEN "v"}>', '<a{ a@="w"}/>'),
        "prefixes": in_subset('<!ATTLIST a{ xmlns:p@ CDATA "u:@"}>'),
        "ids": in_subset("<!ATTLIST a{ a@ ID #IMPLIED}>"),
        "unused": in_subset("<!ATTLIST b{ a@ CDATA #IMPLIED}>", "<a>{<b/>}</a>"),
        "last-used": in_subset("<!ATTLIST b{ a^ NMTOKEN #IMPLIED}>", '<a>{<b a^="v"/>}</a>'),
    }
    # A parser may look up an attribute's type only when the value has something to normalise.
    for name, value in {"spaced": " w  w ", "tabbed": "w\tw", "reference": "&#32;w"}.items():
        subset = "<!ATTLIST b{ a^ NMTOKENS #IMPLIED}>"
        definitions[name] = in_subset(subset, f'<b{{ a^="{value}"}}/>')
        definitions[f"last-{name}"] = in_subset(subset, f'<a>{{<b a@="{value}"/>}}</a>')
    about = "many attributes declared for one element"
    yield from topic("many/definitions", about, "attlist-decl", definitions, reach=MANY)
    declarations = {
        "elements": in_subset("{<!ELEMENT e@ EMPTY>}", "<a>{<e@/>}</a>"),
        "models": in_subset("{<!ELEMENT e@ (a,(b|c)*)>}"),
        "attribute-lists": in_subset('{<!ATTLIST e@ b CDATA "v">}', "<a>{<e@/>}</a>"),
        "repeated-lists": in_subset('{<!ATTLIST a b CDATA "v">}'),
        "notations": in_subset('{<!NOTATION n@ SYSTEM "n">}'),
    }
    about = "many declarations"
    yield from topic("many/declarations", about, "int-subset", declarations, reach=MANY)
    for name, rules, text in (
        ("choice", "choice", "<!ELEMENT a (a{|e@})>"),
        ("sequence", "seq", "<!ELEMENT a (a{,e@?})>"),
        ("mixed", "mixed", "<!ELEMENT a (#PCDATA{|e@})*>"),
        ("enumeration", "enumeration", "<!ATTLIST a b (a{|e@}) #IMPLIED>"),
        ("notations", "notation-type", "<!ATTLIST a b NOTATION (a{|e@}) #IMPLIED>"),
    ):
        about = "a long enumeration" if "ATTLIST" in text else "a long content model"
        yield from topic("many/alternatives", about, rules, {name: in_subset(text)}, reach=MANY)
    tokens = {
        "words": in_subset("<!ATTLIST a b NMTOKENS #IMPLIED>", '<a b="x{  x}"/>'),
        "spaces": in_subset("<!ATTLIST a b NMTOKENS #IMPLIED>", '<a b="{ }x{ }x{ }"/>'),
        "idrefs": in_subset("<!ATTLIST a b IDREFS #IMPLIED>", '<a b="x{ i@}"/>'),
    }
    yield from topic("many/tokens", "many tokens in one value", "names nmtokens", tokens)
    ids = {
        "distinct": in_subset("<!ATTLIST b i ID #IMPLIED>", '<a>{<b i="i@"/>}</a>'),
        "references": in_subset("<!ATTLIST b r IDREF #IMPLIED>", '<a>{<b r="i"/>}</a>'),
    }
    yield from topic("many/ids", "many IDs", "tokenized-type", ids, SIBLINGS)
    about = "many conditional sections"
    yield external("many/sections/included", about, "ext-subset-decl", "{<![INCLUDE[]]>}", MANY)
    yield external("many/sections/ignored", about, "ext-subset-decl", "{<![IGNORE[x]]>}", MANY)
    entity = '<!ENTITY % p "x"><!ENTITY e "{%p;}">'
    yield external(
        "many/references/in-value", "many references to entities", "entity-value", entity
    )


def deep() -> Iterator[Shape]:
    elements = {
        "plain": "<a>{<a>}{</a>}</a>",
        "attributes": '<a>{<b c="d">}{</b>}</a>',
        "text": "<a>{<b>text}{</b>text}</a>",
        "then-siblings": "<a>{<b>}{<c/>}{</b>}</a>",
        "then-comments": "<a>{<b>}{x<!--c-->}{</b>}</a>",
        "default-namespace": '<a xmlns="u:a">{<b>}{</b>}</a>',
        "prefixed": '<p:a xmlns:p="u:p">{<p:b p:c="d">}{</p:b>}</p:a>',
        "one-local-name": '<a xmlns:p="u:p" xmlns:q="u:q">{<b c="" p:c="" q:c="">}{</b>}</a>',
        "distinct": "<a>{<b><c@/>}{</b>}</a>",
        "references": "<a>{<b>&amp;<![CDATA[x]]><?p?>}{</b>}</a>",
        "xml-attributes": '<a>{<b xml:space="preserve" xml:lang="en" xml:base="x/">}{</b>}</a>',
    }
    yield from topic("deep/elements", "deep elements", "element", elements, reach=DEEP)
    prefixes = {
        "distinct": '<a>{<b xmlns:p@="u:@">}{</b>}</a>',
        "redeclared": '<a>{<p:b xmlns:p="u:@">}{</p:b>}</a>',
        "default": '<a>{<b xmlns="u:@">}{</b>}</a>',
        "with-default": '<a>{<b xmlns="u:b" xmlns:p@="u:p" p@:c="d">}{</b>}</a>',
        "outermost": '<a xmlns:q="u:q">{<q:b xmlns:p@="u:@">}{</q:b>}</a>',
        "then-siblings": '<a>{<b xmlns:p@="u:@">}{<p@:c/>}{</b>}</a>',
    }
    about = "deeply nested namespace declarations"
    yield from topic("deep/prefixes", about, "ns-scoping", prefixes, ELEMENTS, reach=MANY)
    models = {
        "groups": in_subset("<!ELEMENT a ({(}a{)})>"),
        "sequences": in_subset("<!ELEMENT a ({a,(}a{)*})>"),
        "choices": in_subset("<!ELEMENT a ({(}a{|a)?})>"),
    }
    yield from topic("deep/models", "a deep content model", "cp children", models, reach=DEEP)
    chain = '<!ENTITY e0 "v">{<!ENTITY e^ "&e@;">}'
    for name, document in {
        "text": in_subset(chain, "<a>&e@;</a>"),
        "attribute": in_subset(chain, '<a b="&e@;"/>'),
        "default": in_subset(chain + '<!ATTLIST a b CDATA "&e@;">'),
        "unused": in_subset(chain),
        "elements": in_subset('<!ENTITY e0 "v">{<!ENTITY e^ "<b>&e@;</b>">}', "<a>&e@;</a>"),
        "parameter": in_subset('<!ENTITY % e0 "">{<!ENTITY % e^ "&#37;e@;">}%e@;'),
    }.items():
        about, reach = "deeply nested entities", DEEP if name != "unused" else USUAL
        like = SUBSET, ENTITIES
        yield Shape(
            f"deep/entities/{name}", about, "entity-included", document, reach=reach, like=like
        )
    entity = '<!ENTITY % e0 "">{<!ENTITY % e^ "&#37;e@;">}<!ENTITY e "%e@;">'
    yield external("deep/entities/in-value", about, "included-in-literal", entity, DEEP)
    about, rules = "deep conditional sections", "include-sect ignore-sect-contents"
    yield external("deep/sections/included", about, rules, "{<![INCLUDE[}{]]>}", DEEP)
    yield external("deep/sections/ignored", about, rules, "<![IGNORE[{<![}{]]>}]]>", DEEP)


def inside_entities() -> Iterator[Shape]:
    """An entity's elements may be parsed apart and then copied, by code of their own."""
    for name, content, like, reach in (
        ("depth", "{<a>}{</a>}", ELEMENTS, DEEP),
        ("siblings", "{<a/>}", SIBLINGS, MANY),
        ("attributes", "<a{ a@='v'}/>", ATTRIBUTES, USUAL),
        ("prefixes", "{<a xmlns:p@='u:@'>}{</a>}", NESTED_PREFIXES, USUAL),
    ):
        about = "many or deep elements in an entity"
        for place, value in ("internal", f'"{content}"'), ("external", EXTERNAL):
            document = in_subset(f"<!ELEMENT a ANY><!ENTITY e {value}>", "<a>&e;&e;</a>")
            entity = content if place == "external" else None
            shape = Shape(f"in-entity/{place}/{name}", about, "entity-content", document, entity)
            yield replace(shape, reach=reach, like=(like,))


def products() -> Iterator[Shape]:
    """An adapter may write a namespace name at each use. That is allowed for by the length of its
    answer, so these have no faulty forms, which would leave it nothing to answer with."""
    about = "a long namespace name that is used often"
    for name, document in {
        "default": '<a xmlns="u:{xxxxxxxx}">{<b/>}</a>',
        "elements": '<a xmlns:p="u:{xxxxxxxx}">{<p:b/>}</a>',
        "attributes": '<a xmlns:p="u:{xxxxxxxx}">{<b p:c="" p:d=""/>}</a>',
        "one-tag": '<a xmlns:p="u:{xxxxxxxx}"{ p:a@=""}/>',
        "unused": '<a xmlns:p="u:{xxxxxxxx}">{<b xmlns:q="u:q"/>}</a>',
    }.items():
        like = SIBLINGS, "long/qualified/uri/letters", *[ATTRIBUTES] * (name == "one-tag")
        shape = Shape(f"product/namespace/{name}", about, "ns-scoping", document, like=like)
        yield replace(shape, reach=2 * USUAL)  # Copying is fast, so it shows late.
    about = "many elements after a long token"
    for name, document in {
        "name": "<a{aaaaaaaa}>{<b/>}</a{aaaaaaaa}>",
        "value": '<a b="{xxxxxxxx}">{<b c="d"/>}</a>',
        "text": "<a>{xxxxxxxx}{<b/>x}</a>",
        "comment": "<a><!--{xxxxxxxx}-->{<b/><!--c-->}</a>",
        "entity": in_subset('<!ENTITY e "{xxxxxxxx}">', "<a>{<b>&amp;</b>}</a>"),
    }.items():
        yield Shape(f"product/after/{name}", about, "content", document, like=(SIBLINGS,))
    about, like = "many elements before a long token", (SIBLINGS,)
    yield Shape(
        "product/before/text", about, "content", "<a>{<b>x</b>}{xxxxxxxx}&amp;</a>", like=like
    )


def shapes() -> Iterator[Shape]:
    for group in in_tags, in_content, in_declarations, deep, inside_entities, products:
        yield from group()
