xmlassay-profile 1
name saxes
facets expanded-names comments pis
choices namespaces public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment recovers:undeclared-anywhere
choices recovers:unparsed-in-entity-value recovers:vc-entity-declared xml11
omits bytes dtd utf-16
reads doctype
