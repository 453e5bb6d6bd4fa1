/* Frames, chunk schedules and the trace normaliser. */
#include <check.h>
#include <stdlib.h>

#include "protocol/request.h"
#include "trace/trace.h"

static const struct {
    unsigned facets;
    const char *given, *normal;
} projections[] = {
    {ASSAY_USUAL_FACETS,
     "text \"\\n\"\nstart \"a\" \"u\"\ndefaulted \"c\" \"\"\nattribute \"b\" \"\\/\" null\n"
     "text \"\xC3\xA9\"\ncomment \"c\"\n\ntext \"\\uD83D\\uDE00\"\nend \"a\"",
     "start \"a\"\nattribute \"b\" \"/\"\nattribute \"c\" \"\"\n"
     "text \"\\u00e9\\ud83d\\ude00\"\nend \"a\"\n"},
    {ASSAY_USUAL_FACETS, "text \"x\"\nstart \"a\"\nend \"a\"\n",
     "text \"x\"\nstart \"a\"\nend \"a\"\n"},
    {ASSAY_USUAL_FACETS | ASSAY_PIS, "doctype \"a\"\npi \"in\"\nend-doctype\npi \"out\"\n",
     "pi \"out\" \"\"\n"},
    {ASSAY_ALL_FACETS, "start \"a\" \"\"\ndefaulted \"xmlns:p\" \"u\" \"x\"\n",
     "start \"a\"\nattribute \"xmlns:p\" \"u\"\n"},
    {ASSAY_EXPANDED_NAMES,
     "start \"p:a\" \"u\"\nattribute \"xmlns\" \"u\"\nattribute \"p:b\" \"2\" \"v\"\n"
     "attribute \"q:b\" \"1\" \"u\"\nend \"p:a\"\n",
     "start \"a\" \"u\"\nattribute \"b{u}\" \"1\" \"u\"\nattribute \"b{v}\" \"2\" \"v\"\nend "
     "\"a\"\n"},
    {ASSAY_ALL_FACETS,
     "entity-decl \"e\" \"1\"\nentity-decl \"e\" \"2\"\nparameter-decl \"e\" \"3\"\n"
     "entity-decl \"lt\" \"&#60;\"\n",
     "entity-decl \"e\" \"1\"\nparameter-decl \"e\" \"3\"\n"},
    {ASSAY_ELEMENT_SPACE,
     "start \"a\"\ntext \"x\"\nspace \" \"\ncomment \"\"\nspace \"\\n\"\nend \"a\"\n",
     "start \"a\"\ntext \"x\"\nspace \" \\n\"\nend \"a\"\n"},
    {0, "start \"a\"\ntext \"x\"\nspace \" \"\nend \"a\"\n",
     "start \"a\"\ntext \"x \"\nend \"a\"\n"},
    {ASSAY_NO_STARTS, "start \"a\"\nattribute \"b\" \"\"\ntext \" x y\"\nend \"a\"\n",
     "text \"xy\"\nend \"a\"\n"},
    {ASSAY_NO_TEXT | ASSAY_NO_ENDS, "start \"a\"\ntext \"x\"\nend \"a\"\n", "start \"a\"\n"},
};

START_TEST(traces_are_projected)
{
    assay_reader reader = {0};
    xmlref_buffer out = {0};
    ck_assert(assay_normalise(&reader, xmlref_string_of(projections[_i].given),
                              projections[_i].facets, XMLREF_TRACE, &out));
    xmlref_buffer_append(&out, "", 1);
    ck_assert_str_eq(out.data, projections[_i].normal);
    xmlref_buffer_free(&out);
    assay_reader_free(&reader);
}
END_TEST

static const char *const bad_lines[] = {
    "begin \"a\"",   "start",           "start null",        "start \"a",       "start \"a\\",
    "start \"\\x\"", "start \"\\u12\"", "start \"a\"  null", "end \"a\" \"b\"", "start \"a\"\r"};

START_TEST(a_bad_line_is_named)
{
    assay_reader reader = {0};
    xmlref_buffer out = {0};
    ck_assert(!assay_normalise(&reader, xmlref_string_of(bad_lines[_i]), ASSAY_ALL_FACETS,
                               XMLREF_TRACE, &out));
    ck_assert(xmlref_string_is(reader.bad_line, bad_lines[_i]));
    xmlref_buffer_free(&out);
    assay_reader_free(&reader);
}
END_TEST

START_TEST(a_request_is_whole_only_at_its_last_byte)
{
    const assay_entity entity = {"d/e.ent", {"\n\0", 2}};
    const assay_request sent = {.id = "id",
                                .mode = ASSAY_VALID,
                                .content_type = "text/xml",
                                .unset = "text",
                                .before = {"", 0},
                                .verdict_only = true,
                                .entities = &entity,
                                .entity_count = 1,
                                .document = {"<a/>", 4}};
    assay_request got;
    xmlref_buffer frames = {0}, entities = {0};
    assay_request_write(&frames, &sent);
    for (size_t length = 0; length <= frames.length; length++) {
        xmlref_string input = {frames.data, length};
        ck_assert_int_eq(assay_request_read(&input, &got, &entities),
                         length < frames.length ? ASSAY_FRAME_SHORT : ASSAY_FRAME_WHOLE);
    }
    ck_assert(got.mode == ASSAY_VALID && xmlref_string_is(got.document, "<a/>"));
    ck_assert_str_eq(got.content_type, "text/xml");
    ck_assert_str_eq(got.unset, "text");
    ck_assert(got.before.data && !got.before.length && got.verdict_only && !got.write);
    ck_assert_uint_eq(assay_find_entity(&got, "d/x/y.dtd", "../e.ent")->bytes.length, 2);
    ck_assert_ptr_null(assay_find_entity(&got, ASSAY_DOCUMENT_NAME, "e.ent"));
    xmlref_buffer_free(&frames);
    xmlref_buffer_free(&entities);
}
END_TEST

static const char *const schedules[][2] = {
    {NULL, "abcdefg|"}, {"3", "abc|def|g|"}, {"1 2", "a|bc|de|fg|"}, {"2 0", "ab|cdefg|"}};

START_TEST(pieces_follow_the_schedule)
{
    xmlref_buffer out = {0};
    assay_pieces pieces = {.rest = xmlref_string_of("abcdefg"), .chunks = schedules[_i][0]};
    while (!pieces.last) {
        xmlref_string piece = assay_next_piece(&pieces);
        xmlref_buffer_format(&out, "%.*s|", (int)piece.length, piece.data);
    }
    ck_assert_str_eq(out.data, schedules[_i][1]);
    xmlref_buffer_free(&out);
}
END_TEST

START_TEST(a_piece_can_end_inside_a_surrogate_pair)
{
    assay_pieces pieces = {
        .rest = xmlref_string_of("a\u00E9\u20AC\U0001F600z"), .chunks = "4 1", .in_units = true};
    ck_assert_uint_eq(assay_next_piece(&pieces).length, 1 + 2 + 3 + 2);
    ck_assert_uint_eq(assay_next_piece(&pieces).length, 2);
    ck_assert(xmlref_string_is(assay_next_piece(&pieces), "z") && pieces.last);
}
END_TEST

#define ADD_EACH(test, table) tcase_add_loop_test(cases, test, 0, sizeof(table) / sizeof *(table))

int main(void)
{
    TCase *cases = tcase_create("all");
    ADD_EACH(traces_are_projected, projections);
    ADD_EACH(a_bad_line_is_named, bad_lines);
    ADD_EACH(pieces_follow_the_schedule, schedules);
    tcase_add_test(cases, a_request_is_whole_only_at_its_last_byte);
    tcase_add_test(cases, a_piece_can_end_inside_a_surrogate_pair);
    Suite *suite = suite_create("traces and frames");
    suite_add_tcase(suite, cases);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
