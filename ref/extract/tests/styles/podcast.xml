<?xml version='1.0' encoding='UTF-8'?>
<?xml-stylesheet type='text/xsl' href='show.xsl'?>
<rss xmlns:itunes='http://www.itunes.com/dtds/podcast-1.0.dtd' xmlns:podcast='https://podcastindex.org/namespace/1.0' version='2.0'>
	<channel>
		<title>Night trains</title>
		<itunes:owner>
			<itunes:name>The guard</itunes:name>
			<itunes:email>guard@example.org</itunes:email>
		</itunes:owner>
		<itunes:category text='Leisure'>
			<itunes:category text='Hobbies'/>
		</itunes:category>
		<itunes:explicit>false</itunes:explicit>
		<item>
			<itunes:title>The sleeper</itunes:title>
			<itunes:image href='https://example.org/2.jpg'/>
			<enclosure type='audio/mpeg' length='1200' url='https://example.org/2.mp3?a=1&amp;b=2'/>
			<title>2: The sleeper</title>
			<itunes:summary>It's the guard's 'last' round</itunes:summary>
			<description><p>Tea at <b>six</b>.</p></description>
			<podcast:person role='host'>The guard</podcast:person>
			<itunes:duration>41:07</itunes:duration>
			<guid>night-2</guid>
		</item>
		<item>
			<itunes:title>The mail</itunes:title>
			<itunes:image href='https://example.org/1.jpg'/>
			<enclosure type='audio/mpeg' length='1100' url='https://example.org/1.mp3'></enclosure>
			<title>1: The mail</title>
			<description/>
			<itunes:duration>2301</itunes:duration>
			<guid>night-1</guid>
		</item>
		<language>en</language>
		<link>https://example.org/</link>
		<description>Journeys after dark</description>
	</channel>
</rss>
