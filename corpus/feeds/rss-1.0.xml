<?xml version="1.0"?>
<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns="http://purl.org/rss/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/">
<channel r:about="http://example.org/feed"><title>Café news</title><link>http://example.org/</link><description>From the counter</description>
<items><r:Seq><r:li r:resource="urn:1"/><r:li r:resource="urn:2"/></r:Seq></items></channel>
<item r:about="urn:1"><title>Tea &amp; cake</title><link>http://example.org/1?a=1&amp;b=2</link><dc:date>2004-02-29T23:30:00-01:00</dc:date></item>
<item r:about="urn:2"><title>It’s 5 €</title><link>http://example.org/2</link></item>
</r:RDF>
