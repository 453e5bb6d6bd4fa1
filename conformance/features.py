"""What a case may ask of a parser. Profiles store these names, so a name never changes."""

CHOICES = {
    "namespaces": "applies Namespaces in XML",
    "xml11": "reads a document of version 1.1 by the rules of XML 1.1",
    "external-general": "reads external general entities",
    "external-parameter": "reads the external subset and external parameter entities",
    "internal-parameter": "reads internal parameter entities",
    "standalone-skips-subset": "leaves the external subset unread in a standalone document",
    "standalone-skips-parameters": "leaves parameter entities unread in a standalone document",
    "undeclared-parameter-unread": "treats an undeclared parameter entity as one left unread",
    "public-ids-normalized": "reports public identifiers with their white space normalised",
    "validating": "can validate against a DTD",
    "stops-at-invalid": "stops at a validity error even when it is not validating",
    "element-space": "tells white space in element content from other text when it validates",
    "namespace-validating": "also reports a document that is not namespace-valid",
    "recovery": "has a mode that goes on after a fatal error",
    "html": "fits HTML to a grammar, as `xmlref html` does",
    "content-type": "takes an HTTP Content-Type and follows RFC 7303",
    "recovers:vc-entity-declared": "skips an undeclared entity that is only a validity error",
    "recovers:undeclared-anywhere": "skips such an entity wherever its reference stands",
    "recovers:attribute-entity-unread": "goes on after an unread entity in an attribute value",
    "recovers:system-id-fragment": "goes on after a fragment in a system identifier",
    "recovers:utf16-bom": "reads declared UTF-16 that has no byte order mark",
    "recovers:unparsed-in-entity-value": "goes on after an unparsed entity in an entity value",
    "recovers:predefined-declaration": "goes on after a wrong declaration of a predefined entity",
    "recovers:deterministic-content-model": "matches a content model that is not deterministic",
    "recovers:pe-nesting": "goes on after markup that begins and ends in different entities",
    "recovers:outside-root": "keeps text outside the first root element when it recovers",
    "recovers:ns-uri-reference": "takes a namespace name that is no URI reference",
}

MANDATORY = {
    "doctype": "reads past a document type declaration and its internal subset",
    "declaration-syntax": "checks the syntax of a DOCTYPE and its declarations",
    "internal-entities": "expands the general entities that the internal subset defines",
    "dtd": "checks and applies every kind of declaration",
    "fifth-edition-names": "allows the name characters of the Fifth Edition",
    "fifth-edition-versions": "reads an unknown version 1.x as 1.0",
    "bytes": "takes bytes, and not text that something else has decoded",
    "utf-16": "reads UTF-16",
}

CAPACITY = {"large": "has no limit of its own below the size of these documents"}

ENCODING = "encoding:"


def describe(feature: str) -> tuple[str, str]:
    """The feature's class and explanation. Raises KeyError for an unknown feature."""
    if feature.startswith(ENCODING):
        return "encoding", f"reads {feature.removeprefix(ENCODING)}"
    if feature in CAPACITY:
        return "capacity", CAPACITY[feature]
    if feature in MANDATORY:
        return "mandatory", MANDATORY[feature]
    return "choice", CHOICES[feature]
