<?xml version="1.0"?>
<!DOCTYPE rss PUBLIC "-//Netscape Communications//DTD RSS 0.91//EN" "rss-0.91.dtd">
<rss version="0.91"><channel>
<title>Caf&eacute; news</title><link>http://example.org/</link><description>From the counter</description>
<image><title>Logo</title><url>http://example.org/logo.gif</url><link>http://example.org/logo</link></image>
<item><title>Tea &amp; cake</title><link>http://example.org/1?a=1&amp;b=2</link></item>
<item><title>It&#146;s 5 &euro;</title><link>http://example.org/2</link></item>
</channel></rss>
