xmlassay-profile 1
name roxmltree
facets expanded-names comments dtd-comments pis dtd-pis
hides prefixes
choices namespaces
omits bytes dtd utf-16
reads internal-entities
