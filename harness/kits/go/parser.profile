xmlassay-profile 1
name Go encoding/xml
facets expanded-names comments pis
hides prefixes
choices namespaces public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment recovers:undeclared-anywhere
choices recovers:unparsed-in-entity-value recovers:vc-entity-declared
omits dtd fifth-edition-versions utf-16 fifth-edition-names
reads doctype
