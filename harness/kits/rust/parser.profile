xmlassay-profile 1
name roxmltree
facets expanded-names comments dtd-comments pis dtd-pis
hides prefixes
choices namespaces public-ids-normalized recovers:attribute-entity-unread
choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:pe-nesting
choices recovers:predefined-declaration recovers:system-id-fragment
choices recovers:unparsed-in-entity-value
omits bytes dtd utf-16
reads doctype internal-entities
