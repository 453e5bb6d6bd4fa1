/* What an error says, and where. Whether a document has one is the conformance suite's business. */
#include "suites.h"

static const struct {
    xmlref_string document;
    const char *error; /* as trial.c writes it */
} errors[] = {
    {BYTES("<a>\n <b>\n </a>"),
     ":3:2 wfc-element-type-match expected '</b>', found '</a>'\n </a>\nat 1, began 2:2"},
    {BYTES("<a>\r\n<b>\ré😀"),
     ":3:3 element expected '</b>', found the end of the input\né😀\nat 6, began 2:1"},
    {BYTES("<a>\n<!-- x\n"),
     ":3:1 comment expected '-->', found the end of the input\n\nat 0, began 2:1"},
    {BYTES("<a> <![CDATA[\nx]]"),
     ":2:4 cd-end expected ']]>', found the end of the input\nx]]\nat 3, began 1:5"},
    {BYTES("<a b='c>\n<d/>"), ":2:1 att-value '<' is not allowed in an attribute value; write "
                              "'&lt;', or close the value\n<d/>\nat 0, began 1:6"},
    {BYTES("\n<!DOCTYPE a [\n"), ":3:1 int-subset expected a declaration or ']', found the end of "
                                 "the input\n\nat 0, began 2:1"},
    {BYTES("<a b='' b=''/>"),
     ":1:9 wfc-unique-att-spec the attribute 'b' is given twice\n<a b='' b=''/>\nat 8, began 0:0"},
    {BYTES("<!DOCTYPE a [<!ENTITY e '<b'>]>\n<a>&e;</a>"),
     ":2:4 entity-content expected more of the name, white space, '>' or '/>', found the end of "
     "the entity, in the text of entity 'e'\n<a>&e;</a>\nat 3, began 2:4"},
    {BYTES("<!DOCTYPE a [<!ENTITY e SYSTEM '0'>]><a>&e;</a>"),
     "0:2:3 char-data ']]>' is not allowed in text; write ']]&gt;'\nx ]]>\nat 2, began 0:0"},
    {BYTES("\xEF\xBB\xBF<a>\r\n\xE2\x82<"), ":2:1 encoding-illegal-bytes illegal UTF-8 sequence E2 "
                                            "82 3C at byte offset 8\nâ‚<\nat 0, began 0:0"},
    {BYTES("\xFF\xFE<\0a\0/\0>\0\n"), ":1:5 encoding-illegal-bytes truncated UTF-16LE sequence 0A "
                                      "at byte offset 10\n<a/>\uFFFD\nat 4, began 0:0"},
    {BYTES("\xEF\xBB\xBF<?xml version='1.0'\r\nencoding='latin1'\r\n?><a/>"),
     ":2:11 encoding-mismatch the declaration that ends at byte offset 44 names the encoding "
     "'latin1', which contradicts the UTF-8 byte order mark\nencoding='latin1'\nat 10, began 0:0"},
    {BYTES("<?xml version='1.0' encoding='x'?><a/>"),
     ":1:31 encoding-unsupported the declaration that ends at byte offset 33 names the encoding "
     "'x', which is not supported\n<?xml version='1.0' encoding='x'?><a/>\nat 30, began 0:0"},
    {BYTES("<?xml version='1.0' encoding='sjis'?>\n<a>\x82\xA0\x82<"),
     ":2:5 encoding-illegal-bytes illegal Shift_JIS sequence 82 3C at byte offset "
     "43\n<a>あ\uFFFD<\nat 6, began 0:0"},
};

START_TEST(error_is_exact_in_any_pieces)
{
    for (size_t chunk = 0; chunk < 4; chunk++) {
        record result =
            run_trial(&(trial){errors[_i].document, {BYTES("\nx ]]>")}, .chunk = chunk});
        ck_assert_str_eq(result.error.data, errors[_i].error);
        free_record(&result);
    }
}

START_TEST(positions_outlive_the_window)
{
    xmlref_buffer document = {0};
    xmlref_buffer_append_text(&document, "<a>\n\n  <b>");
    for (int i = 0; i < 30000; i++)
        xmlref_buffer_append_text(&document, i < 10000 ? "<c>text</c>\r\n" : "é<c/>");
    xmlref_buffer_append_text(&document, "</a>");
    record result =
        run_trial(&(trial){xmlref_buffer_string(&document), .chunk = (size_t)_i * 1000});
    ck_assert_ptr_nonnull(strstr(result.error.data, ":10003:100001 wfc-element-type-match"));
    ck_assert_ptr_nonnull(strstr(result.error.data, "began 3:3"));
    free_record(&result);
    xmlref_buffer_free(&document);
}

/* Each document is just within its limit, and breaks it when that is one less. */
static const struct {
    const char *document;
    xmlref_limits limits;
    xmlref_rule rule;
} limits[] = {
    {"<a><b><c/></b></a>", {.depth = 3}, XMLREF_RULE_LIMIT_DEPTH},
    {"<!DOCTYPE a [<!ELEMENT a (((a)))>]><a/>", {.depth = 3}, XMLREF_RULE_LIMIT_DEPTH},
    {"<!DOCTYPE a [<!ENTITY e '&f;'><!ENTITY f '&g;'><!ENTITY g '&lt;'>]><a>&e;</a>",
     {.depth = 3},
     XMLREF_RULE_LIMIT_DEPTH},
    {"<a>text has no limit<b c='d'/><![CDATA[nor has a section]]></a>",
     {.token = 10},
     XMLREF_RULE_LIMIT_TOKEN},
    {"<a/>                <!--abc-->", {.token = 10}, XMLREF_RULE_LIMIT_TOKEN},
    {"<a b='' c='' d=''/>", {.attributes = 3}, XMLREF_RULE_LIMIT_ATTRIBUTES},
    {"<!DOCTYPE a [<!ATTLIST a d CDATA ''>]><a b='' c=''/>",
     {.attributes = 3},
     XMLREF_RULE_LIMIT_ATTRIBUTES},
};

START_TEST(limits_are_exact)
{
    for (int variant = 0; variant < 8; variant++) {
        trial setup = {xmlref_string_of(limits[_i].document), .chunk = variant & 1, .flush = true,
                       .options = {.limits = limits[_i].limits, .liberal = variant & 2}};
        xmlref_limits *set = &setup.options.limits;
        *(set->depth ? &set->depth : set->token ? &set->token : &set->attributes) -= variant / 4;
        record result = run_trial(&setup);
        ck_assert_int_eq(result.rule, variant / 4 ? limits[_i].rule : XMLREF_RULE_COUNT);
        free_record(&result);
    }
}

START_TEST(an_unread_part_of_a_declaration_is_no_fault)
{
    static const char *const subsets[] = {
        "<!ELEMENT a %unread;>", "<![%unread;[<!ELEMENT a ANY>]]>",
        "%unread;<!ENTITY % ignored 'CDATA'><![INCLUDE[<!ATTLIST a b %ignored; 'c'>]]>"};
    for (size_t i = 0; i < LENGTH(subsets); i++) {
        record result =
            run_trial(&(trial){BYTES("<!DOCTYPE a SYSTEM '0' [<!ENTITY % unread SYSTEM '1'>]><a/>"),
                               .entities = {xmlref_string_of(subsets[i])}});
        ck_assert_str_eq(result.error.data, "");
        free_record(&result);
    }
}

/* The first tag in `r` makes the prefixes known, so the second takes the short cut if it may. */
static const struct {
    const char *second;
    xmlref_rule rule;
} prefixed[] = {
    {"<p:a p:b='' q:c=''/>", XMLREF_RULE_COUNT},
    {"<p:1/>", XMLREF_RULE_NS_LOCAL_PART},
    {"<p:p:a/>", XMLREF_RULE_NS_PREFIXED_NAME},
    {"<a p:b='' q:b=''/>", XMLREF_RULE_NSC_ATTRIBUTES_UNIQUE},
    {"<a p:b='' q:b='' xmlns:q='other'/>", XMLREF_RULE_COUNT},
    {"<a xmlns:s='u'><s:a/><s:a/></a><s:a/>", XMLREF_RULE_NSC_PREFIX_DECLARED},
};

START_TEST(a_known_prefix_hides_no_fault)
{
    xmlref_buffer document = {0};
    xmlref_buffer_format(&document, "<r xmlns:p='u' xmlns:q='u'><p:a q:a=''/>%s</r>",
                         prefixed[_i].second);
    record result = run_trial(&(trial){.document = xmlref_buffer_string(&document)});
    ck_assert_int_eq(result.rule, prefixed[_i].rule);
    free_record(&result);
    xmlref_buffer_free(&document);
}

START_TEST(dense_flaws_are_all_repaired_and_thinly_reported)
{
    enum { FLAWS = 42000 };
    xmlref_buffer document = {0};
    xmlref_buffer_append_text(&document, "<a>");
    for (int i = 0; i < FLAWS; i++)
        xmlref_buffer_append_text(&document, "\xE9");
    xmlref_buffer_append_text(&document, "</a>");
    record result = run_trial(&(trial){xmlref_buffer_string(&document), .options.liberal = true,
                                       .chunk = (size_t)_i * 100});
    size_t reports = 0;
    for (size_t i = 0; i < result.reports.length; i++)
        reports += result.reports.data[i] == '\n';
    ck_assert_uint_eq(result.text.length, FLAWS * strlen("é"));
    ck_assert_uint_eq(reports, 10000 + (FLAWS - 10000) * strlen("é") / 32);
    free_record(&result);
    xmlref_buffer_free(&document);
}

START_TEST(a_repeated_name_is_found_whatever_follows_it)
{
    static const char *const documents[] = {"<a b:='1' b: ='2'/>", "<a :='1' :\n='2'/>",
                                            "<a b='1' b ='2'/>"};
    for (size_t i = 0; i < LENGTH(documents); i++) {
        record result =
            run_trial(&(trial){xmlref_string_of(documents[i]), .options.no_namespaces = true});
        ck_assert_int_eq(result.rule, XMLREF_RULE_WFC_UNIQUE_ATT_SPEC);
        free_record(&result);
    }
}

/* Each has the external subset 0. The entity 1 is declined. */
#define STANDALONE "<?xml version='1.0' standalone='yes'?>"
#define UNREAD "<!ENTITY % x SYSTEM '1'>"
static const struct {
    const char *start, *subset;
    bool accepted;
} unknown_texts[] = {
    {"", "%u;<!ENTITY % m 'EMPTY'><!ELEMENT a %m;>", true},
    {"", "%u;<!ENTITY % m 'INCLUDE'><![%m;[]]>", true},
    {"", "<!ENTITY % m '%u;EMPTY'><!ELEMENT a %m;>", true},
    {STANDALONE, UNREAD "<!ENTITY % m '%x;'><!ELEMENT a %m;>", true},
    {STANDALONE, UNREAD "<!ENTITY % n '%x;'><!ENTITY % m '%n;'><!ELEMENT a %m;>", true},
    {STANDALONE, UNREAD "%x;<!ENTITY % m '%u;'><!ELEMENT a %m;>", true},
    {STANDALONE, UNREAD "<!ENTITY g '&#38;%x;'><!ATTLIST b c CDATA '&g;'>", true},
    {"", "<!ELEMENT a %u;>", false},
    {"", "%u;<!ENTITY % m 'EMPTY'><!ELEMENT a>", false},
    {"", "<!ENTITY % m ''>%u;<!ENTITY % m 'EMPTY'><!ELEMENT a %m;>", false},
    {STANDALONE, UNREAD "<!ENTITY % n '%x;'><!ENTITY % m ''><!ELEMENT a %m;>", false},
};

START_TEST(text_that_is_not_known_makes_no_fault)
{
    xmlref_buffer document = {0};
    xmlref_buffer_format(&document, "%s<!DOCTYPE a SYSTEM '0'><a/>", unknown_texts[_i].start);
    record result = run_trial(&(trial){xmlref_buffer_string(&document),
                                       .entities = {xmlref_string_of(unknown_texts[_i].subset)}});
    ck_assert_msg((result.rule == XMLREF_RULE_COUNT) == unknown_texts[_i].accepted, "%s",
                  result.error.data);
    free_record(&result);
    xmlref_buffer_free(&document);
}

void add_error_tests(TCase *tests)
{
    tcase_add_loop_test(tests, text_that_is_not_known_makes_no_fault, 0, LENGTH(unknown_texts));
    tcase_add_test(tests, a_repeated_name_is_found_whatever_follows_it);
    tcase_add_loop_test(tests, a_known_prefix_hides_no_fault, 0, LENGTH(prefixed));
    tcase_add_loop_test(tests, dense_flaws_are_all_repaired_and_thinly_reported, 0, 2);
    tcase_add_test(tests, an_unread_part_of_a_declaration_is_no_fault);
    tcase_add_loop_test(tests, error_is_exact_in_any_pieces, 0, LENGTH(errors));
    tcase_add_loop_test(tests, positions_outlive_the_window, 0, 2);
    tcase_add_loop_test(tests, limits_are_exact, 0, LENGTH(limits));
}
