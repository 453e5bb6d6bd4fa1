<?xml version="1.0"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="en" xml:base="https://example.org/planet/">
  <title>Planet Kiln</title>
  <id>urn:kiln</id>
  <updated>2024-06-04T10:00:00Z</updated>
  <link rel="self" href="atom.xml"/>
  <entry>
    <link href="glaze.html"/>
    <id>urn:kiln:1</id>
    <title type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml">An <em>ash</em> glaze</div></title>
    <source>
      <link href="https://one.example/"/>
      <id>urn:one</id>
      <title>First studio</title>
      <author><name>First potter</name></author>
      <rights>All rights kept</rights>
      <updated>2024-06-01T00:00:00Z</updated>
    </source>
    <category term="glaze"/>
    <updated>2024-06-04T10:00:00Z</updated>
    <content type="xhtml"><div xmlns="http://www.w3.org/1999/xhtml"><p>See <a href="ash.html">the recipe</a>.<br/><img src="pot.jpg" alt="A pot"/></p></div></content>
  </entry>
  <entry xml:base="/guests/">
    <link href="wheel.html"/>
    <id>urn:kiln:2</id>
    <title>A new wheel</title>
    <source>
      <link href="https://two.example/"/>
      <id>urn:two</id>
      <title>Second studio</title>
      <author><name>Second potter</name></author>
      <rights>Free to copy</rights>
      <updated>2024-05-01T00:00:00Z</updated>
    </source>
    <category term="tools"/>
    <updated>2024-06-03T10:00:00Z</updated>
    <summary type="html">&lt;p&gt;It &lt;a href="turns.html"&gt;turns&lt;/a&gt;.&lt;/p&gt;</summary>
  </entry>
</feed>
