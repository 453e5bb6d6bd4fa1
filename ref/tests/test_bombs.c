/* Inputs made to be slow. At ten times the size, each may take little more than ten times the work,
 * by the parser's count and not by a clock. */
#include "suites.h"

/* The document is the five parts in order, with the second and fourth repeated. In those, '@'
 * stands for the number of the repeat. */
static const char *const shapes[][5] = {
    /* One huge token of each kind */
    {"<a", "aaaaaaaa", "/>"},
    {"<a b='", "value>&amp;\t", "'/>"},
    {"<a", "        ", "/>"},
    {"<a></a", "        ", ">"},
    {"<a><!--", "a > b - c", "--></a>"},
    {"<a><?p ", "a > b ? c", "?></a>"},
    {"<a><![CDATA[", "]]]]]]]]", "]]></a>"},
    {"<a>", "]]]]]]]]", "</a>"},
    {"<a>&#", "00000000", "65;</a>"},
    {"<?xml version='1.0'", "        ", "?><a/>"},
    {"<!DOCTYPE a SYSTEM '", "a>b<c>d/", "'><a/>"},
    {"<!DOCTYPE a PUBLIC '", "public  ", "' ''><a/>"},
    {"<!DOCTYPE a [<!ENTITY e '", "<b>&#65;", "'>]><a/>"},
    {"<!DOCTYPE a [<!ELEMENT a (a", "|e@", ")>]><a/>"},
    {"<!DOCTYPE a [<!ATTLIST a b (a", "|e@", ") #IMPLIED>]><a/>"},
    {"<!DOCTYPE a [<!ENTITY e '", "xxxxxxxx",
     "'>]><a b='&e;&e;>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>>'/>"},
    /* Many of each thing */
    {"<a", " a@='>'", "/>"},
    {"<a", " a@a@a=''", "/>"},
    {"<a", " xmlns:p@='u@' p@:a=''", "/>"},
    {"<a xmlns:p='", "uuuuuuuu", "'", " p:a@=''", "/>"},
    {"<a", " xmlns:p@='u'", ">", "<p@:b/>", "</a>"},
    {"<!DOCTYPE a [<!ATTLIST a", " a@ CDATA 'v'", ">]><a", " a@=''", "/>"},
    {"<!DOCTYPE a [<!ATTLIST b", " a@ ID #IMPLIED", ">]><a>", "<b/>", "</a>"},
    {"<!DOCTYPE a [", "<!ENTITY e@ 'v'><!ATTLIST e@ a CDATA 'v'>", "]><a>", "<e@>&e@;</e@>",
     "</a>"},
    {"", "<a xmlns:p='u@'>", "", "</a>"},
    {"<!DOCTYPE a [<!ELEMENT a ", "(", "a", ")", ">]><a/>"},
    {"<a/>", "<!--c--><?p?> "},
    /* One long line with many faults */
    {"<a>", "& < \x01\xFF]]>&#0;&x;", "</a>"},
    {"<a b='", "& < \x01\xFF&#0;&x;", "'/>"},
    {"<a", " b c=d", ">"},
    {"<a", " b=''", ">"},
    {"<a", " p@:b=''", ">"},
    {"<a", "\n:b@='&'", ">"},
    {"<a>", "<b>", "", "</c>"},
    {"<a>", "<b c='d></b>"},
    {"<a>", "<b c "},
    {"<a>", "</b "},
    {"<a>", "<!-- "},
    {"<a><!--", " -- ", "-->"},
    {"<a>", "<?p >&"},
    {"<a>", "<!-x>"},
    {"<a", " b@=c", "/>"},
    {"<!DOCTYPE a [<!ENTITY e '</>'>]><a", "aaaaaaaa", ">", "&e;"},
    {"<a>", "<![ "},
    {"", "<a/>"},
    {"<a>", "</a><!--c-->"},
    {"", ".<!--c-->", "<a/>"},
    {"", "<!DOCTYPE a>", "<a/>"},
    {"", "<!DOCTYPE '"},
    {"<!DOCTYPE a [", "<!ENTITY e '> <!x \""},
};

static void append_repeated(xmlref_buffer *out, const char *part, int count)
{
    for (int i = 0; part && i < count; i++)
        for (const char *p = part; *p; p++)
            if (*p == '@')
                xmlref_buffer_format(out, "%05d", i);
            else
                xmlref_buffer_append(out, p, 1);
}

static xmlref_buffer make_document(const char *const parts[5], int count)
{
    xmlref_buffer document = {0};
    for (int part = 0; part < 5; part++)
        append_repeated(&document, parts[part], part % 2 ? count : 1);
    return document;
}

static double work_for(const char *const *shape, int count, bool liberal, size_t chunk)
{
    xmlref_buffer document = make_document(shape, count);
    record result = run_trial(
        &(trial){xmlref_buffer_string(&document), .chunk = chunk, .options.liberal = liberal});
    ck_assert(!liberal || result.rule == XMLREF_RULE_COUNT);
    xmlref_buffer_free(&document);
    free_record(&result);
    return (double)result.work;
}

/* Doubling puts the work for a token between two and three times its length, hence the margin. */
START_TEST(work_is_linear)
{
    for (int variant = 0; variant < 4; variant++) {
        bool liberal = variant & 1;
        size_t chunk = variant & 2 ? 13 : 500;
        double growth =
            work_for(shapes[_i], 9000, liberal, chunk) / work_for(shapes[_i], 900, liberal, chunk);
        ck_assert_msg(growth < 25, "'%s%s' grew %.0f times (liberal %d, chunk %zu)", shapes[_i][0],
                      shapes[_i][1], growth, liberal, chunk);
    }
}

static const char *const bombs[][5] = {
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
    xmlref_buffer entity = {0};
    append_repeated(&entity, "xxxxxxxx", 1 << 13);
    const char *const parts[] = {"<!DOCTYPE a [", "<!ENTITY e@ SYSTEM '0'>", "]><a>", "&e@;",
                                 "</a>"};
    xmlref_buffer document = make_document(parts, 200);
    record result = run_trial(
        &(trial){xmlref_buffer_string(&document), .entities = {xmlref_buffer_string(&entity)}});
    ck_assert_int_eq(result.rule, XMLREF_RULE_LIMIT_EXPANSION);
    free_record(&result);
    xmlref_buffer_free(&document);
    xmlref_buffer_free(&entity);
}

void add_growth_tests(TCase *tests)
{
    tcase_add_loop_test(tests, work_is_linear, 0, LENGTH(shapes));
    tcase_add_test(tests, one_file_under_many_names_is_expansion);
    tcase_add_loop_test(tests, bombs_meet_the_limit, 0, LENGTH(bombs));
}
