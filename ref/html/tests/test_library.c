#include "html_properties.h"
#include "suites.h"

static xmlref_html_grammar *grammar;

static void load_grammar(void)
{
    grammar = xmlref_html_grammar_new(NULL, 0, NULL, NULL);
}

static void free_grammar(void)
{
    xmlref_html_grammar_free(grammar);
}

/* Separated by '|'. */
static const char scraps[] =
    "<p>|</p>|<B>|</b>|<li>|<ul>|</ul>|<td>|<tr>|<table>|</table>|<dt>|<dd>|<option>|<br>|<div/>|"
    "<html>|</html>|<head>|</head>|<body>|<body/>|</body>|<title>|<script>|</script>|<textarea>|"
    "</textarea |<pre>|<x-y>|</x-y>|<o:p>|</o:p>|<a |<svg xmlns=u xmlns:o='v' |o:b=1 |xmlns:xml=x |"
    "a=\"|a='&lt|@b |>|/>|\"|'|=|<|</|<!--|-->|--|<!|<?|<?a b?>|<![CDATA[|]]>|<!DOCTYPE html|"
    " PUBLIC 'a  b'|&|&amp;|&copy|&#|&#x0;|&#32;|&#150;|word| |\n|\r|\xC3\xA9|\xE9|\x01|"
    "<meta charset=latin1>|</br>|<form>|<template>|<object>|<a>|<dl>|<col>|<ruby>|<rt>|<aB cD>";

static void make_soup(xmlref_buffer *soup, uint64_t *random)
{
    soup->length = 0;
    for (uint32_t count = random_below(random, 25); count; count--) {
        const char *p = scraps + random_below(random, sizeof scraps - 1);
        while (p > scraps && p[-1] != '|')
            p--;
        xmlref_buffer_append(soup, p, strcspn(p, "|"));
    }
}

/* The padding takes the soup past the bytes that are held for a <meta>, where it can be cut. */
START_TEST(soups_keep_the_properties)
{
    uint64_t random = 1;
    xmlref_buffer soup = {0}, document = {0};
    for (int round = 0; round < 4000; round++) {
        make_soup(&soup, &random);
        document.length = 0;
        xmlref_buffer_format(&document, round % 4 ? "%*s" : "<!--\xC3\xA9-->%*s",
                             round % 4 ? 0 : 8180, "");
        xmlref_buffer_append_text(&document, round % 3 ? "" : "<!DOCTYPE html>");
        xmlref_buffer_append_string(&document, xmlref_buffer_string(&soup));
        trial setup = {.document = xmlref_buffer_string(&document),
                       .chunk = 1 + random_below(&random, 3),
                       .options.no_namespaces = round % 5 == 0,
                       .options.limits.token = round % 7 ? 0 : 20};
        const char *broken = broken_html_property(&setup, grammar, true);
        if (broken)
            ck_abort_msg("not so that %s: %.*s", broken, (int)soup.length, soup.data);
    }
    xmlref_buffer_free(&soup);
    xmlref_buffer_free(&document);
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    trial setup = {.chunk = 7,
                   .document = BYTES("<!DOCTYPE html PUBLIC 'a'><meta charset=koi8-r><!--a--b-->"
                                     "<x:y xmlns:x=u A=&lt; a b c d e f g h i j k l m>&#150;</i>")};
    html_record normal = run_html_trial(&setup, NULL);
    free_html_record(&normal);
    ck_assert_uint_gt(normal.allocations, 20);
    while (setup.failing_allocation++ < normal.allocations)
        ck_assert_pstr_eq(broken_html_property(&setup, NULL, true), NULL);
}
END_TEST

START_TEST(events_mark_supplied_and_ignored_tags)
{
    static const char document[] = "<li>a</I ><br>";
    xmlref_buffer seen = {0};
    xmlref_html *parser = xmlref_html_new(NULL, grammar);
    xmlref_html_feed(parser, document, sizeof document - 1, true);
    for (const xmlref_event *event; (event = xmlref_html_next(parser))->type > XMLREF_ERROR;) {
        bool is_tag = event->type == XMLREF_START_ELEMENT || event->type == XMLREF_END_ELEMENT;
        xmlref_string shown = is_tag ? event->name : event->text;
        xmlref_buffer_format(&seen, "%s%s%s%.*s ", event->flags & XMLREF_HTML_SUPPLIED ? "+" : "",
                             event->flags & XMLREF_HTML_IGNORED ? "-" : "",
                             event->type == XMLREF_END_ELEMENT ? "/" : "", (int)shown.length,
                             shown.data);
    }
    ck_assert_str_eq(seen.data,
                     "+html +head +/head +body +ul li a -</I > br /br +/li +/ul +/body +/html ");
    ck_assert_int_eq(xmlref_html_next(parser)->type, XMLREF_END_DOCUMENT);
    ck_assert_str_eq(xmlref_html_encoding(parser, NULL), "UTF-8");
    xmlref_html_free(parser);
    xmlref_buffer_free(&seen);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("html");
    TCase *tests = tcase_create("library");
    tcase_set_timeout(tests, 300);
    tcase_add_checked_fixture(tests, load_grammar, free_grammar);
    tcase_add_test(tests, soups_keep_the_properties);
    tcase_add_test(tests, each_allocation_may_fail);
    tcase_add_test(tests, events_mark_supplied_and_ignored_tags);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
