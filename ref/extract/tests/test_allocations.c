/* Each allocation of the callbacks, the feed reader and the selector is made to fail in turn. The
 * job must then say so or give its whole result, and must leak nothing. */
#include <check.h>
#include <stdlib.h>

#include "xmlref/feed.h"
#include "xmlref/sax.h"
#include "xmlref/select.h"

static const char document[] =
    "<!DOCTYPE rss SYSTEM 'absent.dtd'><rss xmlns='urn:r' xmlns:a='http://www.w3.org/2005/Atom'>"
    "<channel xml:base='http://h/&eacute;/'> <title>&#146;&eacute;</title>"
    "<item k='1'><link>../one</link><pubDate>29 Feb 2004</pubDate>"
    "<description>&lt;p>a<img alt='b'/> &lt;x-y>&amp;copy;</description></item>"
    "<item k='2'> &#32;text<a:link href='two'/><title xmlns=''>Two</title></item></channel></rss>";

typedef struct heap {
    size_t allocations, failing, blocks;
} heap;

static void *resize(void *user, void *block, size_t size)
{
    heap *state = user;
    if (!size) {
        state->blocks -= block != NULL;
        free(block);
        return NULL;
    }
    if (++state->allocations == state->failing)
        return NULL;
    state->blocks += !block;
    return realloc(block, size);
}

static bool note_text(void *out, xmlref_string text)
{
    return xmlref_buffer_append_string(out, text) && xmlref_buffer_append_text(out, "|");
}

static bool note_tag(void *out, const xmlref_event *tag)
{
    return note_text(out, tag->name);
}

/* A job returns false if it was told of a failure. */
static bool call_back(const xmlref_allocator *allocator, xmlref_buffer *out)
{
    xmlref_handlers handlers = {note_tag,          note_tag,
                                note_text,         .end_namespace = note_text,
                                .fold_case = true, .skip_white = true};
    xmlref_sax *sax = xmlref_sax_new(&handlers, out, &(xmlref_options){.allocator = allocator});
    bool whole = sax && xmlref_sax_parse(sax, document, strlen(document), true) == XMLREF_SAX_OK;
    xmlref_sax_free(sax);
    return whole;
}

static bool give_events(bool (*take)(void *, const xmlref_event *), void *taker)
{
    xmlref_parser *parser = xmlref_parser_new(NULL);
    xmlref_feed(parser, document, strlen(document), true);
    const xmlref_event *event;
    bool whole = true;
    do {
        event = xmlref_next(parser);
        whole = take(taker, event); /* A failure must be repeated to the end. */
    } while (event->type > XMLREF_ERROR);
    ck_assert_int_eq(event->type, XMLREF_END_DOCUMENT);
    xmlref_parser_free(parser);
    return whole;
}

static bool take_for_feed(void *reader, const xmlref_event *event)
{
    return xmlref_feed_read(reader, event);
}

static bool read_feed(const xmlref_allocator *allocator, xmlref_buffer *out)
{
    xmlref_feed_reader *reader = xmlref_feed_reader_new(NULL, allocator);
    const xmlref_channel *channel =
        reader && give_events(take_for_feed, reader) ? xmlref_feed_channel(reader) : NULL;
    if (channel) {
        xmlref_feed_write_json(out, channel);
        xmlref_feed_write_html(out, channel);
        note_text(out, channel->items[0].fields[XMLREF_FEED_LINK]);
        ck_assert(xmlref_string_is(channel->items[1].fields[XMLREF_FEED_TITLE], "Two"));
    }
    bool whole = channel && !out->failed;
    out->failed = false;
    xmlref_feed_reader_free(reader);
    return whole;
}

static bool take_for_selector(void *selector, const xmlref_event *event)
{
    return xmlref_select(selector, event) == XMLREF_SELECTING;
}

static const char *const fields[] = {".", "@k", "../@xml:base", ".//text()[1]", "link", "*[.=1]"};
enum { FIELDS = sizeof fields / sizeof *fields };

static void note_row(void *out, const xmlref_string *values)
{
    for (size_t i = 0; i < FIELDS; i++)
        note_text(out, values[i]);
}

static bool select_by(const char *loop, const xmlref_allocator *allocator, xmlref_buffer *out)
{
    xmlref_binding binding = {xmlref_string_of("r"), xmlref_string_of("urn:r")};
    xmlref_query query = {
        loop, fields, FIELDS, &binding, 1, .allocator = allocator, .row = note_row, .user = out};
    xmlref_buffer complaint = {0};
    xmlref_selector *selector = xmlref_selector_new(&query, &complaint);
    ck_assert_uint_eq(complaint.length, 0);
    bool whole = selector && give_events(take_for_selector, selector);
    xmlref_selector_free(selector);
    return whole;
}

static bool select_streaming(const xmlref_allocator *allocator, xmlref_buffer *out)
{
    return select_by("//r:item", allocator, out);
}

static bool select_holding(const xmlref_allocator *allocator, xmlref_buffer *out)
{
    return select_by("/*/*[*[title='Two']/@k=2]/r:item", allocator, out);
}

static bool (*const jobs[])(const xmlref_allocator *, xmlref_buffer *) = {
    call_back, read_feed, select_streaming, select_holding};

START_TEST(each_allocation_may_fail)
{
    heap normal = {0};
    xmlref_buffer expected = {0}, out = {0};
    size_t refusals = 0;
    ck_assert(jobs[_i](&(xmlref_allocator){resize, &normal}, &expected));
    ck_assert_uint_gt(expected.length, 50);
    for (size_t failing = 1; failing <= normal.allocations; failing++) {
        heap state = {.failing = failing};
        out.length = 0;
        bool whole = jobs[_i](&(xmlref_allocator){resize, &state}, &out);
        ck_assert_msg(!whole || xmlref_string_equal(xmlref_buffer_string(&out),
                                                    xmlref_buffer_string(&expected)),
                      "allocation %zu failed in silence", failing);
        ck_assert_uint_eq(state.blocks, 0);
        refusals += !whole;
    }
    ck_assert_uint_gt(refusals, 5);
    xmlref_buffer_free(&expected);
    xmlref_buffer_free(&out);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("extract");
    TCase *tests = tcase_create("allocations");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, each_allocation_may_fail, 0, sizeof jobs / sizeof *jobs);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
