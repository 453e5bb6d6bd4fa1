<?xml version="1.0"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:base="http://example.org/a/b">
<title>Café news</title><link rel="self" href="feed"/><link href="/"/><subtitle>From the counter</subtitle>
<entry><source><title>Elsewhere</title></source><title>Tea &amp; cake</title><link rel="edit" href="edit"/><link href="../1?a=1&amp;b=2"/><id>urn:1</id><published>2004-03-01T06:00:00.5+05:30</published>
<content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>a &lt; b<br/><img alt="A cup" src="c.png"/></p></div></content></entry>
<entry xml:base="/"><title type="html">It’s 5 €</title><link href="2"/></entry>
</feed>
