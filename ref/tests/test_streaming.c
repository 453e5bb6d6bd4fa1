/* When events arrive, for a caller whose input has not ended. */
#include "properties.h"
#include "suites.h"

static xmlref_event_type last_event(xmlref_parser *parser)
{
    xmlref_event_type type, latest = XMLREF_NEED_INPUT;
    while ((type = xmlref_next(parser)->type) > XMLREF_ERROR)
        latest = type;
    return type == XMLREF_NEED_INPUT ? latest : type;
}

static xmlref_event_type trickle(xmlref_parser *parser, const char *text, size_t times)
{
    xmlref_event_type latest = XMLREF_NEED_INPUT;
    while (times--) {
        for (const char *p = text; *p; p++) {
            xmlref_feed(parser, p, 1, false);
            latest = last_event(parser);
        }
    }
    return latest;
}

static xmlref_event_type flush(xmlref_parser *parser)
{
    xmlref_feed(parser, NULL, 0, false);
    xmlref_flush(parser);
    return last_event(parser);
}

START_TEST(a_short_tag_arrives_with_its_last_byte)
{
    xmlref_parser *parser =
        xmlref_parser_new(&(xmlref_options){.liberal = _i, .no_look_ahead = true});
    ck_assert_int_eq(trickle(parser, "<stream a='1'>", 1), XMLREF_START_ELEMENT);
    ck_assert_int_eq(trickle(parser, "<b>text</b>", 1), XMLREF_END_ELEMENT);
    ck_assert_int_eq(trickle(parser, "<!--c-->", 1), XMLREF_COMMENT);
    xmlref_parser_free(parser);
}

START_TEST(a_flush_brings_a_long_tag_and_text)
{
    xmlref_parser *parser = xmlref_parser_new(NULL);
    trickle(parser, "<a b='", 1);
    trickle(parser, "x", 5000);
    ck_assert_int_eq(trickle(parser, "'>", 1), XMLREF_NEED_INPUT);
    ck_assert_int_eq(flush(parser), XMLREF_START_ELEMENT);
    trickle(parser, "text", 1);
    ck_assert_int_eq(flush(parser), XMLREF_TEXT);
    ck_assert_int_eq(flush(parser), XMLREF_NEED_INPUT);
    xmlref_parser_free(parser);
}

START_TEST(a_flush_brings_an_error)
{
    xmlref_parser *parser = xmlref_parser_new(NULL);
    trickle(parser, "<a b='", 1);
    trickle(parser, "x", (size_t)_i * 5000);
    trickle(parser, "'c>", 1);
    ck_assert_ptr_null(xmlref_error(parser));
    ck_assert_int_eq(flush(parser), XMLREF_ERROR);
    ck_assert_int_eq(xmlref_error(parser)->rule, XMLREF_RULE_START_TAG);
    ck_assert_int_eq(xmlref_next(parser)->type, XMLREF_ERROR);
    xmlref_parser_free(parser);
}

START_TEST(endless_nuls_are_refused)
{
    static const char nuls[4096];
    xmlref_parser *parser = xmlref_parser_new(NULL);
    trickle(parser, "<a b='", (size_t)_i);
    for (int i = 0; i < 1000 && last_event(parser) != XMLREF_ERROR; i++)
        xmlref_feed(parser, nuls, sizeof nuls, false);
    ck_assert_ptr_nonnull(xmlref_error(parser));
    ck_assert_int_eq(xmlref_error(parser)->rule, XMLREF_RULE_CHAR);
    xmlref_parser_free(parser);
}

/* Each is split by a run of NULs, near the lengths at which the parser stops waiting for its end.
 */
static const char *const split[][2] = {{"<a>]", "]></a>"},
                                       {"<", "a/>"},
                                       {"<a><!--", "-- --></a>"},
                                       {"<!DO", "x"},
                                       {"<a b='", "' c='' d=''/>"}};

/* Each is split by a run of digits that takes its token past the limit. */
static const char *const overlong[][2] = {
    {"<!e", "><a/>"},
    {"<!DOCTYPEe", " a><a/>"},
    {"<a><!DOCTYPE e", "></a>"},
    {"<!DOCTYPE a [e", "]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a ", ">]><a/>"},
    {"<!DOCTYPE a [<!ATTLIST a b ", ">]><a/>"},
    {"<!DOCTYPE a [<!ENTITY e '<b>", "'>]><a>&e;</a>"},
    {"<!DOCTYPE a SYSTEM '<b>", "' [<!ENTITY e 'x'>]><a>&e;</a>"},
    {"<a>&#55357;&#", "65;</a>"}};

/* In one piece the token's end can be in sight when the limit is met. In small ones it is not. */
START_TEST(a_token_past_the_limit_has_no_effect_in_any_pieces)
{
    static const size_t limits[] = {100, 9000};
    for (int round = 0; round < 32; round++) {
        int length = 9000 + round / 2 * 1500;
        xmlref_buffer text = {0};
        xmlref_buffer_format(&text, "%s%0*d%s", overlong[_i][0], length, 0, overlong[_i][1]);
        trial setup = {.document = xmlref_buffer_string(&text),
                       .options = {.liberal = true, .limits.token = limits[round % 2]},
                       .chunk = 700};
        ck_assert_msg(holds_for_pieces(&setup), "round %d", round);
        xmlref_buffer_free(&text);
    }
}

START_TEST(a_long_run_of_nuls_keeps_the_invariants)
{
    static const size_t lengths[] = {4095, 4096, 70000, 256 * 4096 + 9000};
    for (size_t i = 0; i < LENGTH(lengths); i++) {
        xmlref_buffer text = {0};
        xmlref_buffer_format(&text, "<?p?>%s%*s%s", split[_i][0], (int)lengths[i], "",
                             split[_i][1]);
        memset(text.data + text.length - strlen(split[_i][1]) - lengths[i], 0, lengths[i]);
        trial setup = {xmlref_buffer_string(&text), .chunk = 1000,
                       .options = {.external_subset = "0", .limits.attributes = 2}};
        ck_assert(holds_for_pieces(&setup) && holds_for_liberal_mode(&setup));
        xmlref_buffer_free(&text);
    }
}

START_TEST(each_event_has_its_position)
{
    static const char document[] = "<a>\né<b\n/><!--c--></a>";
    static const unsigned expected[][2] = {{1, 1}, {1, 4}, {2, 2}, {3, 3}, {3, 3}, {3, 11}};
    xmlref_parser *parser = xmlref_parser_new(NULL);
    xmlref_feed(parser, document, sizeof document - 1, true);
    for (size_t i = 0; i < LENGTH(expected); i++) {
        ck_assert_int_gt(xmlref_next(parser)->type, XMLREF_ERROR);
        ck_assert_uint_eq(xmlref_locate(parser).line, expected[i][0]);
        ck_assert_uint_eq(xmlref_locate(parser).column, expected[i][1]);
    }
    ck_assert_int_eq(xmlref_next(parser)->type, XMLREF_END_DOCUMENT);
    ck_assert_int_eq(xmlref_next(parser)->type, XMLREF_END_DOCUMENT);
    xmlref_parser_free(parser);
}

/* The window, the names and the namespace names all move while these elements are open. */
START_TEST(an_end_has_the_names_and_the_place_of_its_own)
{
    enum { DEPTH = 300 };
    xmlref_buffer document = {0}, wanted = {0};
    for (int i = 0; i < DEPTH; i++)
        xmlref_buffer_format(&document, "<p:e%d xmlns:p='urn:%d'>\n", i, i);
    for (int i = DEPTH; i--;)
        xmlref_buffer_format(&document, "</p:e%d>\n", i);
    xmlref_parser *parser = xmlref_parser_new(NULL);
    size_t piece = _i ? 5 : document.length, fed = 0;
    for (int open = DEPTH; open;) {
        const xmlref_event *event = xmlref_next(parser);
        ck_assert_int_ne(event->type, XMLREF_ERROR);
        if (event->type == XMLREF_NEED_INPUT) {
            piece = piece < document.length - fed ? piece : document.length - fed;
            xmlref_feed(parser, document.data + fed, piece, fed + piece == document.length);
            fed += piece;
        } else if (event->type == XMLREF_END_ELEMENT) {
            open--;
            wanted.length = 0;
            xmlref_buffer_format(&wanted, "p:e%d", open);
            ck_assert(xmlref_string_is(event->name, wanted.data));
            ck_assert(xmlref_string_is(event->local, wanted.data + 2));
            wanted.length = 0;
            xmlref_buffer_format(&wanted, "urn:%d", open);
            ck_assert(xmlref_string_is(event->uri, wanted.data));
            ck_assert_uint_eq(xmlref_locate_within(parser, event->name.data).line,
                              2 * DEPTH - open);
        }
    }
    xmlref_parser_free(parser);
    xmlref_buffer_free(&document);
    xmlref_buffer_free(&wanted);
}

void add_streaming_tests(TCase *tests)
{
    tcase_add_loop_test(tests, an_end_has_the_names_and_the_place_of_its_own, 0, 2);
    tcase_add_loop_test(tests, a_short_tag_arrives_with_its_last_byte, 0, 2);
    tcase_add_test(tests, a_flush_brings_a_long_tag_and_text);
    tcase_add_loop_test(tests, a_flush_brings_an_error, 0, 2);
    tcase_add_loop_test(tests, endless_nuls_are_refused, 0, 2);
    tcase_add_loop_test(tests, a_long_run_of_nuls_keeps_the_invariants, 0, LENGTH(split));
    tcase_add_loop_test(tests, a_token_past_the_limit_has_no_effect_in_any_pieces, 0,
                        LENGTH(overlong));
    tcase_add_test(tests, each_event_has_its_position);
}
