xmlassay-profile 1
name JDK SAX
facets expanded-names pis
choices namespaces xml11 external-general external-parameter internal-parameter
choices recovers:ns-uri-reference recovers:predefined-declaration recovers:utf16-bom
choices recovers:system-id-fragment recovers:unparsed-in-entity-value
omits fifth-edition-names fifth-edition-versions
