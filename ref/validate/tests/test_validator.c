/* The library's promises. The suite's family `valid` tests the constraints themselves. */
#include <check.h>

#include "trial.h"
#include "xmlref/validate.h"

/* Uses every buffer and table of the validator. */
static const char faulty[] =
    "<?xml version='1.0' standalone='yes'?><!DOCTYPE a SYSTEM 'a' [<!ELEMENT b EMPTY>\n"
    "<!ATTLIST b i ID #IMPLIED r IDREFS #IMPLIED e (p|q|s|t|u|v|w|x|y) 'p' f CDATA #FIXED 'f'>\n"
    "<!ELEMENT c (b?,b)>\n"
    "<!ENTITY u SYSTEM 'u' NDATA n>\n"
    "<!ATTLIST c m CDATA #REQUIRED o NOTATION (k|k) #IMPLIED><!NOTATION k SYSTEM 'k'>]>\n"
    "<a> <b i='1'/>\n"
    "<b r='later never never' i='later'/>\n"
    "<b e='z'/>\n"
    "   stray &amp; text<c m=''><b/><b/></c>\n"
    "<b/>\n"
    "<c><b/></c></a>";

static const char problems[] =
    ":3:1 deterministic-content-model the content model of 'c' is not deterministic: a child 'b' "
    "can match it in more than one place\n"
    ":5:31 vc-no-duplicate-tokens the type of the attribute 'o' lists 'k' again\n"
    ":4:29 vc-notation-declared the DTD does not declare the notation 'n'\n"
    ":6:4 vc-standalone-document-declaration the document says that it is standalone, but only an "
    "external declaration shows that white space in 'a' is not data\n"
    ":6:8 vc-id the attribute 'i' has the value '1'; expected a name\n"
    ":8:4 vc-enumeration the attribute 'e' has the value 'z'; expected 'p', 'q', 's', 't', 'u', "
    "'v', 'w', 'x' or 'y'\n"
    ":9:4 vc-element-valid in 'a', expected 'b' or 'c', found text\n"
    ":10:1 vc-element-valid in 'a', expected 'c', or the end tag, found 'b'\n"
    ":11:1 vc-required-attribute 'c' lacks the required attribute 'm'\n"
    ":7:4 vc-idref no element has the ID 'never'; this is the first of 2 references to it\n";

static trial validating(const char *document)
{
    return (trial){.document = xmlref_string_of(document),
                   .entities = {xmlref_string_of("<!ELEMENT a (b*,c+)>")},
                   .validate = true};
}

START_TEST(every_problem_is_reported_in_its_place_for_any_pieces)
{
    trial setup = validating(faulty);
    setup.chunk = (size_t)_i;
    setup.flush = true;
    record result = run_trial(&setup);
    ck_assert_str_eq(result.reports.data, problems);
    ck_assert_int_eq(result.rule, XMLREF_RULE_COUNT);
    ck_assert(!result.valid);
    free_record(&result);
}
END_TEST

START_TEST(no_failed_allocation_leaks_or_lets_a_document_pass)
{
    trial setup = validating(_i ? faulty : "<!DOCTYPE a [<!ELEMENT a (a?,a?)>]><a><a/></a>");
    for (setup.failing_allocation = 1;; setup.failing_allocation++) {
        record result = run_trial(&setup);
        bool reached = result.allocations >= setup.failing_allocation;
        bool refused = result.rule == XMLREF_RULE_OUT_OF_MEMORY ||
                       strstr(result.reports.data, " out-of-memory ");
        ck_assert_uint_eq(result.leaked, 0);
        ck_assert(result.valid == (!_i && !refused));
        ck_assert(refused || !_i || strstr(result.reports.data, " vc-idref "));
        free_record(&result);
        if (!reached)
            break;
    }
    ck_assert_uint_gt(setup.failing_allocation, 10);
}
END_TEST

START_TEST(an_unread_entity_leaves_validity_undecided)
{
    static const char *const documents[] = {
        "<!DOCTYPE a SYSTEM 'b' [<!ELEMENT a ANY>]><a><z/></a>",
        "<!DOCTYPE a [<!ELEMENT a ANY><!ENTITY % p SYSTEM 'b'>%p;%q;]><a><z/></a>",
        "<!DOCTYPE a [<!ELEMENT a ANY><!ENTITY e SYSTEM 'b'>]><a>&e;<z/></a>"};
    trial setup = validating(documents[_i]);
    record result = run_trial(&setup);
    ck_assert(!result.valid);
    ck_assert_ptr_nonnull(strstr(result.reports.data, " entity-unreadable "));
    ck_assert_ptr_null(strstr(result.reports.data, " vc-"));
    free_record(&result);
}
END_TEST

START_TEST(a_document_that_is_not_well_formed_is_not_valid)
{
    trial setup = validating("<!DOCTYPE a [<!ELEMENT a ANY>]><a>&</a>");
    setup.options.liberal = _i;
    record result = run_trial(&setup);
    ck_assert(!result.valid);
    free_record(&result);
}
END_TEST

static size_t allocations_for(int count)
{
    xmlref_buffer text = {0};
    xmlref_buffer_format(&text, "<!DOCTYPE a [<!ELEMENT a (a*)><!ATTLIST a r IDREF 'i'>]><a>");
    for (int i = 0; i < count; i++)
        xmlref_buffer_format(&text, "<a><a/><z%06d y%06d=''/></a>", i, i);
    xmlref_buffer_format(&text, "</a>");
    trial setup = validating(text.data);
    setup.chunk = 100;
    record result = run_trial(&setup);
    ck_assert_int_eq(result.rule, XMLREF_RULE_COUNT);
    free_record(&result);
    xmlref_buffer_free(&text);
    return result.allocations;
}

START_TEST(memory_does_not_grow_with_elements_references_or_undeclared_names)
{
    ck_assert_uint_eq(allocations_for(1000), allocations_for(10000));
}
END_TEST

START_TEST(white_space_in_element_content_is_told_from_data)
{
    static const char document[] =
        "<!DOCTYPE a [<!ELEMENT a (b)><!ELEMENT b (#PCDATA)>]><a> <b> </b> </a>";
    xmlref_options options = {0};
    xmlref_validator *validator = xmlref_validator_new(&options);
    xmlref_parser *parser = xmlref_parser_new(&options);
    xmlref_buffer seen = {0};
    const xmlref_event *event;
    xmlref_feed(parser, document, strlen(document), true);
    do {
        ck_assert(!xmlref_is_valid(validator));
        ck_assert(xmlref_validate(validator, parser, event = xmlref_next(parser)));
        if (event->type == XMLREF_TEXT)
            xmlref_buffer_format(&seen, "%d", xmlref_in_element_content(validator));
    } while (event->type > XMLREF_ERROR);
    ck_assert_str_eq(seen.data, "101");
    ck_assert(xmlref_is_valid(validator));
    xmlref_buffer_free(&seen);
    xmlref_parser_free(parser);
    xmlref_validator_free(validator);
}
END_TEST

int main(void)
{
    Suite *suite = suite_create("validate");
    TCase *tests = tcase_create("validator");
    tcase_set_timeout(tests, 300);
    tcase_add_loop_test(tests, every_problem_is_reported_in_its_place_for_any_pieces, 0, 12);
    tcase_add_loop_test(tests, no_failed_allocation_leaks_or_lets_a_document_pass, 0, 2);
    tcase_add_loop_test(tests, an_unread_entity_leaves_validity_undecided, 0, 3);
    tcase_add_loop_test(tests, a_document_that_is_not_well_formed_is_not_valid, 0, 2);
    tcase_add_test(tests, memory_does_not_grow_with_elements_references_or_undeclared_names);
    tcase_add_test(tests, white_space_in_element_content_is_told_from_data);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed != 0;
}
