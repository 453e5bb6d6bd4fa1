xmlassay-profile 1
name expat
facets pis dtd-pis
takes chunks
choices public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment recovers:undeclared-anywhere
choices recovers:unparsed-in-entity-value recovers:utf16-bom recovers:vc-entity-declared
choices undeclared-parameter-unread
omits fifth-edition-names
