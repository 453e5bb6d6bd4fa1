xmlassay-profile 1
name Go encoding/xml
facets expanded-names comments pis
choices namespaces
omits dtd utf-16 fifth-edition-names fifth-edition-versions
reads doctype
