"""Small documents that stand for huge ones. A parser passes by refusing them, or by sharing."""

from collections.abc import Iterator

from .shape import ENTITY_NAME, EXTERNAL_SUBSET, Shape, in_subset

LONG = "{xxxxxxxxxxxxxxxx}"
DOUBLING = '{<!ENTITY e^ "&e@;&e@;">}'
TEXT, ATTRIBUTE = "<a>&e@;</a>", '<a b="&e@;"/>'

ENTITIES = {
    "square/text": in_subset(f'<!ENTITY e "{LONG}">', "<a>{&e;}</a>"),
    "square/attribute": in_subset(f'<!ENTITY e "{LONG}">', '<a b="{&e;}"/>'),
    "square/markup": in_subset('<!ENTITY e "{<b/><b/>}">', "<a>{&e;}</a>"),
    "square/empty": in_subset('<!ENTITY z ""><!ENTITY e "{&z;&z;}">', "<a>{&e;}</a>"),
    "square/parameter": in_subset(f'<!ENTITY % e "<!--{LONG}-->">{{%e;}}'),
    "doubling/text": in_subset('<!ENTITY e0 "xxxxxxxx">' + DOUBLING, TEXT),
    "doubling/attribute": in_subset('<!ENTITY e0 "xxxxxxxx">' + DOUBLING, ATTRIBUTE),
    "doubling/empty": in_subset('<!ENTITY e0 "">' + DOUBLING, TEXT),
    "doubling/unused": in_subset('<!ENTITY e0 "xxxxxxxx">' + DOUBLING),
    "doubling/parameter": in_subset('<!ENTITY % e0 "">{<!ENTITY % e^ "&#37;e@;&#37;e@;">}%e@;'),
}
WITH_FILES = {
    "square/external": (in_subset(f'<!ENTITY e SYSTEM "{ENTITY_NAME}">', "<a>{&e;}</a>"), LONG),
    "doubling/in-value": (EXTERNAL_SUBSET, '<!ENTITY % e0 "xxxxxxxx">{<!ENTITY % e^ "%e@;%e@;">}'),
}


def shapes() -> Iterator[Shape]:
    about, rules = "entities that expand", "limit-expansion"
    for name, document in ENTITIES.items():
        yield Shape(f"expansion/{name}", about, rules, document, expands=True)
    for name, (document, entity) in WITH_FILES.items():
        yield Shape(f"expansion/{name}", about, rules, document, entity, expands=True)
    about = "attribute defaults that expand"
    document = in_subset('<!ATTLIST b{ a@ CDATA ""}>', "<a>{<b/><b/><b/><b/>}</a>")
    yield Shape("expansion/defaults/many", about, rules, document, expands=True)
    # A parser may hand over one string many times at no cost, so these allow for the answer.
    for name, attribute in ("long", "c"), ("namespace", "xmlns:p"):
        document = in_subset(f'<!ATTLIST b {attribute} CDATA "u:{LONG}">', "<a>{<b/>}</a>")
        yield Shape(f"expansion/defaults/{name}", about, rules, document)
