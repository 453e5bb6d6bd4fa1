<feed xml:base="https://example.org/watch/" xmlns:v="urn:videos" xmlns:media="http://search.yahoo.com/mrss/" xmlns="http://www.w3.org/2005/Atom">
 <id>v:channel</id>
 <title>Knots</title>
 <author>
  <name>The bosun</name>
 </author>
 <link rel="alternate" href="https://example.org/knots"/>
 <entry>
  <author>
   <name>The mate</name>
   <uri>https://example.org/mate</uri>
  </author>
  <id>v:1</id>
  <v:number>1</v:number>
  <title>The bowline</title>
  <link rel="alternate" href="bowline"/>
  <media:group>
   <media:title>Bowline</media:title>
   <media:content url="bowline.mp4" type="video/mp4" width="640"/>
   <media:thumbnail url="bowline.jpg"/>
   <media:description>A loop that holds</media:description>
   <media:community>
    <media:statistics views="12"/>
   </media:community>
  </media:group>
  <contributor>
   <name>The cook</name>
  </contributor>
  <published>2024-06-01T12:00:00+00:00</published>
 </entry>
 <entry>
  <author>
   <name>The bosun</name>
  </author>
  <id>v:2</id>
  <title>The reef knot</title>
  <link rel="alternate" href="reef"/>
  <v:reply>
   <id>v:2:1</id>
   <title>It slips</title>
   <link href="reef#1"/>
  </v:reply>
  <published>2024-06-02T12:00:00+00:00</published>
  <source>
   <id>v:other</id>
   <title>Ropes</title>
   <subtitle>All about ropes</subtitle>
   <link rel="self" href="https://example.net/ropes.xml"/>
  </source>
 </entry>
</feed>
