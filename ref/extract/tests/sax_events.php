<?php
// Prints the events of xml_parse for standard input, as sax_events.c prints its own.
function note(...$fields) { echo json_encode($fields), "\n"; }

$parser = xml_parser_create();
xml_parser_set_option($parser, XML_OPTION_CASE_FOLDING, 1);
xml_parser_set_option($parser, XML_OPTION_SKIP_WHITE, 1);
xml_set_element_handler($parser, function ($parser, $name, $attributes) {
    note("start", $name);
    foreach ($attributes as $key => $value) note("attribute", $key, $value);
}, fn($parser, $name) => note("end", $name));
xml_set_character_data_handler($parser, fn($parser, $text) => note("text", $text));
exit(xml_parse($parser, stream_get_contents(STDIN), true) ? 0 : 1);
