xmlassay-profile 1
name JDK SAX
facets expanded-names pis
choices external-general external-parameter internal-parameter
choices namespaces public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment
choices recovers:unparsed-in-entity-value recovers:utf16-bom recovers:vc-entity-declared xml11
omits fifth-edition-names fifth-edition-versions
