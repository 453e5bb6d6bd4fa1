<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0" xmlns:content="http://purl.org/rss/1.0/modules/content/" xmlns:dc="http://purl.org/dc/elements/1.1/" xmlns:atom="http://www.w3.org/2005/Atom" xmlns:slash="http://purl.org/rss/1.0/modules/slash/">
  <channel>
    <title>The allotment</title>
    <atom:link href="https://example.org/feed/" rel="self" type="application/rss+xml" />
    <link>https://example.org/</link>
    <description>Notes from plot nine</description>
    <image>
      <url>https://example.org/spade.png</url>
      <title>The allotment</title>
      <link>https://example.org/</link>
    </image>
    <category>Gardens</category>
    <item>
      <pubDate>Tue, 04 Jun 2024 08:00:00 +0000</pubDate>
      <dc:creator><![CDATA[Editor]]></dc:creator>
      <title>Beans &#038; peas</title>
      <link>https://example.org/beans/</link>
      <category><![CDATA[Sowing]]></category>
      <category><![CDATA[June]]></category>
      <guid isPermaLink="false">https://example.org/?p=31</guid>
      <description><![CDATA[They are up [&#8230;]]]></description>
      <content:encoded><![CDATA[<p>They are "up", and <a href="/slugs/">so are the slugs</a>.</p>]]></content:encoded>
      <slash:comments>2</slash:comments>
    </item>
    <!-- older posts -->
    <item>
      <pubDate>Mon, 03 Jun 2024 08:00:00 +0000</pubDate>
      <dc:creator><![CDATA[Editor]]></dc:creator>
      <title>Rain</title>
      <link>https://example.org/rain/</link>
      <guid isPermaLink="false">https://example.org/?p=30</guid>
      <description><![CDATA[At last.]]></description>
      <source url="https://example.net/weather.xml">Weather</source>
    </item>
    <textInput>
      <title>Search</title>
      <description>Search the notes</description>
      <link>https://example.org/search</link>
    </textInput>
  </channel>
</rss>
