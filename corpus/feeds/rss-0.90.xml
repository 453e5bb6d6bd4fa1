<?xml version="1.0"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://my.netscape.com/rdf/simple/0.9/">
<channel><title>Café news</title><link>http://example.org/</link><description>From the counter</description></channel>
<image><title>Logo</title><url>http://example.org/logo.gif</url><link>http://example.org/logo</link></image>
<item><title>Tea &amp; cake</title><link>http://example.org/1?a=1&amp;b=2</link></item>
<item><title>It’s 5 €</title><link>http://example.org/2</link></item>
<textinput><title>Search</title><link>http://example.org/search</link></textinput>
</rdf:RDF>
