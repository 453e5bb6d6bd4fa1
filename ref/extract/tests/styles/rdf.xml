<?xml version="1.0" encoding="ISO-8859-1"?>
<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns="http://purl.org/rss/1.0/">
<channel rdf:about="https://example.org/">
<title>Tide tables</title>
<link>https://example.org/</link>
<items>
<rdf:Seq>
<rdf:li rdf:resource="https://example.org/spring/" />
<rdf:li rdf:resource="https://example.org/neap/" />
</rdf:Seq>
</items>
<image rdf:resource="https://example.org/buoy.gif" />
<textinput rdf:resource="https://example.org/find" />
</channel>
<image rdf:about="https://example.org/buoy.gif">
<title>Tide tables</title>
<url>https://example.org/buoy.gif</url>
<link>https://example.org/</link>
</image>
<item rdf:about="https://example.org/spring/">
<dc:date>2024-06-06T05:00:00+01:00</dc:date>
<title>Spring tide</title>
<link>https://example.org/spring/</link>
<description>Over 5 m &amp; rising</description>
<dc:subject><rdf:Bag><rdf:li>sea</rdf:li><rdf:li>moon</rdf:li></rdf:Bag></dc:subject>
</item>
<item rdf:about="https://example.org/neap/">
<dc:date>2024-06-14T05:00:00+01:00</dc:date>
<title>Neap tide</title>
<link>https://example.org/neap/</link>
<description>&lt;i&gt;Calm&lt;/i&gt;</description>
</item>
<textinput rdf:about="https://example.org/find">
<title>Find a port</title>
<description>By its name</description>
<name>port</name>
<link>https://example.org/find</link>
</textinput>
</rdf:RDF>
