/* The properties of properties.h, on documents that use everything, whole and damaged. */
#include "letters.h"
#include "properties.h"
#include "suites.h"
#include "support/arena.h"

/* Enough attributes, with enough prefixes, that tables need their indexes. */
#define PAIR(name) " xmlns:" name "='" name "' " name ":a=''"
#define SIX(stem)                                                                                  \
    PAIR(stem "1") PAIR(stem "2") PAIR(stem "3") PAIR(stem "4") PAIR(stem "5") PAIR(stem "6")

static const trial samples[] = {
    {.document = BYTES("<?xml version='1.0' encoding='UTF-8' standalone='no'?>\r\n<!--c--><?p "
                       "d?><feed xmlns='u' xmlns:p='v' xml:lang='en'>"
                       "<p:e p:a='1&amp;&#x41;\t' b=\"2\">é😀&lt;]]<![CDATA[<x>]]]]></p:e><e "
                       "xmlns=''/></feed>\n<!--d--><?q?>")},
    {.document =
         BYTES("<?xml version='1.1'?><a xmlns:p='u'>\xC2\x85\r\xC2\x85&#1;<b xmlns:p=''/></a>")},
    {.document = BYTES(
         "<!DOCTYPE a PUBLIC ' p  q' '0' [<!ELEMENT a (b,(c|d)*)+><!ELEMENT b "
         "(#PCDATA|a)*><!NOTATION n PUBLIC 's'>"
         "<!ENTITY f '&#38;#60; x'><!ATTLIST a b ID #IMPLIED c (x|y) 'x' d NOTATION (n) #FIXED 'n' "
         "xmlns:q CDATA '&f;'>"
         "<!ENTITY e '<q:b>&f;</q:b>'><!ENTITY % p '<!ENTITY g \"1\">'>%p;<!ENTITY u SYSTEM 'u' "
         "NDATA n>"
         "<!ENTITY x SYSTEM '1'><!ENTITY y SYSTEM '3'>]><a b=' 1  2 '>&e;&g;&x;&x;&y;&z;</a>"),
     .entities = {BYTES("<?xml encoding='latin1'?><!ENTITY % i 'INCLUDE'><![%i;[<!ENTITY z "
                        "'%i;\xE9'>]]><![IGNORE[<![ ]]>]]><!ATTLIST %i; a CDATA '&z;'>"),
                  BYTES("\xFF\xFEx\0<\0c\0/\0>\0")}},
    {.document = BYTES("<!DOCTYPE a [<!ATTLIST a c CDATA '&u;'><!ENTITY % x SYSTEM '3'>%x;<!ENTITY "
                       "w 'w'>]><a b='&v;'>&w;</a>")},
    {.document = BYTES(
         "<?xml version='1.0' encoding='Shift_JIS'?><a b='\x83\x5C'>\x82\xA0\x83\x5D]>\xB1</a>")},
    {.document = BYTES("<?xml version='1.0' encoding='ISO-2022-JP'?><a>\x1B$B$\"<!\x1B(B</a>")},
    {.document = BYTES("\xFE\xFF\0<\0a\0>\xD8\x3D\xDE\0\0\r\0\n\0<\0/\0a\0>")},
    {.document = BYTES("<a" SIX("p") SIX("q") SIX("r") "/>")},
    {.document = BYTES("<br />\n<b>Warning</b>\n<?xml version='1.0' encoding='koi8-r'?><a x:y=1 z "
                       "z>\xC1&nbsp;&#146<p:b>&<c></P:B></d><!-- -- -->junk</a><e/>")},
    {.document = BYTES("<r n='1'><i><t>one</t><i xmlns='u'><t>two<i><d><![CDATA[<b>3</d></i></r>\n"
                       "<?xml version='1.0'?><r n='2 m='3'>if a <b then c=1, or 20 > d</r>")},
    {.document =
         BYTES("<r><i><t><![CDATA[1</t></i><i t='it's'><d><![CDATA[2]]></d></i></r><r>3<r/>")},
    {.document = BYTES("<r><i><t>one</t></i><i><i/><t><![CDATA[two]]></t></i><i>3</i></r>")},
};

/* Pieces of markup, and bytes that encodings dislike. */
static const char *const insertions[] = {
    "<",    ">",        "&",    "'",    "\"",   "/",         "=",    ":",   " ",     "\r",
    "]]>",  "<!--",     "-->",  "<?",   "?>",   "<![CDATA[", "</a>", "<b>", "%p;",   "&e;",
    "&#0;", "&#xD800;", "\x01", "\x80", "\xE2", "\xFF",      "[",    "]",   "xmlns:"};

static void damage(uint64_t *random, xmlref_string *text, xmlref_buffer *copy)
{
    size_t start = random_below(random, text->length + 1), rest = text->length - start;
    size_t removed =
        random_below(random, 20) ? random_below(random, (rest < 3 ? rest : 3) + 1) : rest;
    xmlref_buffer_append(copy, text->data, start);
    if (random_below(random, 3))
        xmlref_buffer_append_text(copy, insertions[random_below(random, LENGTH(insertions))]);
    xmlref_buffer_append(copy, text->data + start + removed, rest - removed);
    *text = xmlref_buffer_string(copy);
}

START_TEST(properties_hold_under_damage)
{
    uint64_t random = (uint64_t)_i;
    for (int round = 0; round < 500; round++) {
        trial setup = samples[_i];
        xmlref_buffer copies[3] = {0};
        for (int i = 0; i < round % 4; i++)
            damage(&random,
                   setup.entities[0].data && random_below(&random, 3) == 0 ? &setup.entities[0]
                                                                           : &setup.document,
                   &copies[i]);
        bool holds = holds_for_liberal_mode(&setup);
        setup.options.liberal = random_below(&random, 2);
        setup.options.no_namespaces = random_below(&random, 8) == 0;
        setup.chunk = 1 + random_below(&random, 12);
        setup.seed = random_below(&random, 3);
        setup.flush = random_below(&random, 2);
        if (!holds || !holds_for_pieces(&setup) || !holds_for_round_trip(&setup))
            ck_abort_msg("round %d: %.*s", round, (int)setup.document.length, setup.document.data);
        for (int i = 0; i < 3; i++)
            xmlref_buffer_free(&copies[i]);
    }
}

START_TEST(every_allocation_may_fail)
{
    for (int variant = 0; variant < 4; variant++) {
        trial setup = samples[_i];
        setup.options.liberal = variant & 1;
        setup.options.validity_facts = variant & 2;
        setup.chunk = variant & 2;
        record sound = run_trial(&setup);
        ck_assert_uint_gt(sound.allocations, ARENA_SIZE ? 0 : 1);
        for (setup.failing_allocation = 1; setup.failing_allocation <= sound.allocations;
             setup.failing_allocation++)
            ck_assert_msg(holds_for_failing_allocation(&setup), "allocation %zu",
                          setup.failing_allocation);
        free_record(&sound);
    }
}

/* Each has a fault, and a last 'Q' in its output that nothing may excuse. */
static const trial with_q[] = {
    {.document = BYTES("<a>Q&")},
    {.document = BYTES("<a>\x01Q</a>")},
    {.document = BYTES("<!DOCTYPE a [<!ENTITY e 'Q'>]><a>&e;&e;")},
    {.document = BYTES("<!DOCTYPE a [<!ENTITY e 'b'><!ENTITY e 'Q'>]><a>")},
    {.document = BYTES("<!DOCTYPE a [<!ATTLIST b c CDATA 'Q'><!ATTLIST d>]><a>")},
    {.document = BYTES("<!DOCTYPE a [<!ATTLIST b p:Q CDATA 'c'>]><a>")},
    {.document = BYTES("<!DOCTYPE a [<!ENTITY % p SYSTEM '0'>%p;<!ENTITY e 'Q'>]><a>")},
    {.document = BYTES("<!DOCTYPE a [<!ENTITY e SYSTEM '0'>]><a>&e;"), .entities = {BYTES("Q")}},
    {.document = BYTES("<!DOCTYPE a SYSTEM '0'><a>"), .entities = {BYTES("<!ELEMENT Q ANY>")}},
};

START_TEST(a_lost_letter_is_noticed)
{
    trial setup = with_q[_i];
    setup.options.liberal = setup.options.validity_facts = true;
    letters counted;
    record result = run_counting_letters(&setup, &counted);
    ck_assert(has_every_letter(&result, counted));
    *strrchr(result.xml.data, 'Q') = ' ';
    ck_assert(!has_every_letter(&result, counted));
    free_record(&result);
}

static record run_overlong(const char *start, xmlref_options options)
{
    xmlref_buffer text = {0};
    xmlref_buffer_format(&text, "%s%0*d", start, 12000, 0);
    options.limits.token = 9000;
    trial setup = {.document = xmlref_buffer_string(&text), .options = options};
    ck_assert(holds_for_liberal_mode(&setup));
    record result = run_trial(&setup);
    xmlref_buffer_free(&text);
    return result;
}

/* Only the first pair is the exception. The others differ in the place, the limit or the repair. */
static const struct {
    const char *strict, *liberal;
} limit_pairs[] = {{"<a><!--<b>", "<a><!--<b>"},
                   {"<a> <!--<b>", "<a><!--<b>"},
                   {"<a><b>", "<a><!--<b>"},
                   {"<a><!--<b>", "<a><!--"},
                   {"<a><!--<b>", "<a></b>"}};

START_TEST(only_unclosed_markup_excuses_a_limit)
{
    record strict = run_overlong(limit_pairs[_i].strict, (xmlref_options){.limits.depth = 1}),
           liberal = run_overlong(limit_pairs[_i].liberal, (xmlref_options){.liberal = true});
    ck_assert_int_eq(is_taken_for_unclosed(&strict, &liberal), _i == 0);
    free_record(&strict);
    free_record(&liberal);
}

void add_property_tests(TCase *tests)
{
    tcase_add_loop_test(tests, properties_hold_under_damage, 0, LENGTH(samples));
    tcase_add_loop_test(tests, a_lost_letter_is_noticed, 0, LENGTH(with_q));
    tcase_add_loop_test(tests, only_unclosed_markup_excuses_a_limit, 0, LENGTH(limit_pairs));
    tcase_add_loop_test(tests, every_allocation_may_fail, 0, LENGTH(samples));
}
