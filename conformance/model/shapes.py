"""The smallest documents that put something in a given place. Their root is always `a`."""

from collections.abc import Callable, Iterable

from .content import Element, Ref
from .dtd import Doctype, Entity, Parameter, stored
from .files import UTF8, Codec, Document, File
from .tokens import Part


def in_root(*parts: Part) -> Document:
    return Document(Element("a", *parts))


def with_dtd(declarations: Iterable[Part], *parts: Part) -> Document:
    return Document(Doctype("a", *declarations), Element("a", *parts))


def in_subset(declarations: Iterable[Part], *parts: Part, codec: Codec = UTF8) -> Document:
    """Puts the declarations in the external subset."""
    subset = File("a.dtd", *declarations, codec=codec)
    return Document(Doctype("a", external=stored(subset)), Element("a", *parts))


def external_entity(name: str, *content: Part, codec: Codec = UTF8) -> Entity:
    return Entity(name, external=stored(File(f"{name}.ent", *content, codec=codec)))


def external_parameter(name: str, *content: Part, codec: Codec = UTF8) -> Parameter:
    return Parameter(name, external=stored(File(f"{name}.dtd", *content, codec=codec)))


Declare = Callable[..., Entity]
GENERAL: dict[str, Declare] = {"internal": Entity, "external": external_entity}
PARAMETER: dict[str, Declare] = {"internal": Parameter, "external": external_parameter}


def in_entity(*content: Part, codec: Codec = UTF8) -> Document:
    """Puts the content in an external general entity."""
    return with_dtd([external_entity("e", *content, codec=codec)], Ref("e"))
