<?xml version="1.0"?>
<feed version="0.3" xmlns="http://purl.org/atom/ns#">
<title>Café news</title><link rel="alternate" type="text/html" href="http://example.org/"/><tagline>From the counter</tagline>
<entry><title type="text/plain" mode="base64">VGVhICYgY2FrZQ==</title><link rel="alternate" type="text/html" href="http://example.org/1?a=1&amp;b=2"/><id>urn:1</id><issued>2004-03-01T00:30:00Z</issued></entry>
<entry><title>It’s 5 €</title><link rel="alternate" type="text/html" href="http://example.org/2"/><content type="text/html" mode="escaped">&lt;p>Cheap</content></entry>
</feed>
