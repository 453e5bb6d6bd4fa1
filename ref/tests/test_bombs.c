/* Small inputs that would expand without bound. */
#include "growth/shapes.h"
#include "suites.h"

static shape bombs[] = {
    {"<!DOCTYPE a [<!ENTITY e '", "xxxxxxxxxxxxxxxx", "'>]><a>", "&e;", "</a>"},
    {"<!DOCTYPE a [<!ENTITY e '", "xxxxxxxxxxxxxxxx", "'>]><a b='", "&e;", "'/>"},
    {"<!DOCTYPE a [<!ENTITY z ''><!ENTITY e '", "&z;&z;&z;&z;", "'>]><a>", "&e;", "</a>"},
    {"<!DOCTYPE a [<!ENTITY % e '", "                ", "'>", "%e;", "]><a/>"},
    {"<!DOCTYPE a [<!ATTLIST b", " a@ CDATA ''", ">]><a>", "<b/>", "</a>"},
    {"<!DOCTYPE a [<!ATTLIST ", "aaaaaaaaaaaaaaaa", "", " b ID #IMPLIED", ">]><a/>"},
};

START_TEST(bombs_meet_the_limit)
{
    xmlref_buffer document = make_document(bombs[_i], 2000);
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){.liberal = true});
    xmlref_feed(parser, document.data, document.length, true);
    while (xmlref_next(parser)->type > XMLREF_ERROR)
        continue;
    ck_assert_ptr_nonnull(xmlref_error(parser));
    ck_assert_int_eq(xmlref_error(parser)->rule, XMLREF_RULE_LIMIT_EXPANSION);
    ck_assert_uint_lt(xmlref_work(parser), 9 << 20);
    xmlref_parser_free(parser);
    xmlref_buffer_free(&document);
}

START_TEST(one_file_under_many_names_is_expansion)
{
    xmlref_buffer entity = make_document((shape){"", "xxxxxxxx"}, 1 << 13);
    shape parts = {"<!DOCTYPE a [", "<!ENTITY e@ SYSTEM '0'>", "]><a>", "&e@;", "</a>"};
    xmlref_buffer document = make_document(parts, 200);
    record result = run_trial(
        &(trial){xmlref_buffer_string(&document), .entities = {xmlref_buffer_string(&entity)}});
    ck_assert_int_eq(result.rule, XMLREF_RULE_LIMIT_EXPANSION);
    free_record(&result);
    xmlref_buffer_free(&document);
    xmlref_buffer_free(&entity);
}

void add_bomb_tests(TCase *tests)
{
    tcase_add_test(tests, one_file_under_many_names_is_expansion);
    tcase_add_loop_test(tests, bombs_meet_the_limit, 0, LENGTH(bombs));
}
