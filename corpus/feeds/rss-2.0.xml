<?xml version="1.0"?>
<rss version="2.0" xmlns:media="http://search.yahoo.com/mrss/" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:content="http://purl.org/rss/1.0/modules/content/">
<channel>
  <atom:link rel="self" href="http://example.org/feed"/>
  <title>Café news</title>
  <link>http://example.org/</link>
  <description>From the counter</description>
  <item>
    <title><![CDATA[Tea & ]]>cake</title>
    <media:title>A photograph</media:title>
    <link>http://example.org/1?a=1&amp;b=2</link>
    <guid isPermaLink="false">urn:1</guid>
    <pubDate>Sun, 29 Feb 2004 19:30:00 EST</pubDate>
    <description>&lt;p&gt;Served &lt;b&gt;hot&lt;/b&gt;.&lt;p&gt;All day</description>
  </item>
  <item>
    <title>It’s 5 €</title>
    <guid>http://example.org/2</guid>
    <content:encoded><![CDATA[<ul><li>one<li>two</ul>]]></content:encoded>
  </item>
</channel>
</rss>
