<?xml version="1.0"?>
<CHANNEL HREF="http://example.org/" BASE="http://example.org/">
<TITLE>Café news</TITLE><ABSTRACT>From the counter</ABSTRACT>
<ITEM HREF="http://example.org/1?a=1&amp;b=2" LASTMOD="2004-03-01T00:30"><TITLE>Tea &amp; cake</TITLE></ITEM>
<ITEM HREF="http://example.org/2"><TITLE>It’s 5 €</TITLE></ITEM>
</CHANNEL>
