xmlassay-profile 1
name xml.sax
facets pis dtd-pis
choices internal-parameter public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment recovers:undeclared-anywhere
choices recovers:unparsed-in-entity-value recovers:utf16-bom recovers:vc-entity-declared
choices standalone-skips-parameters undeclared-parameter-unread
omits fifth-edition-names
