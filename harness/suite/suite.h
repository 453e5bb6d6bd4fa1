/* Cases, from the generator's file (conformance/suitefile.py) or from a catalog in the W3C's
 * format. */
#ifndef ASSAY_SUITE_H
#define ASSAY_SUITE_H

#include "protocol/request.h"
#include "support/memory.h"
#include "xmlref/rules.h"

typedef enum feature_class {
    FEATURE_CHOICE,
    FEATURE_MANDATORY,
    FEATURE_ENCODING,
    FEATURE_CAPACITY
} feature_class;

typedef struct suite_feature {
    const char *name, *about;
    feature_class class;
} suite_feature;

#define ENCODING_PREFIX "encoding:"

/* In these two, a string that the suite leaves out is NULL or absent. */
typedef struct case_result {
    assay_outcome verdict;
    const char *when, *clause;
    xmlref_string trace;
    xmlref_string output; /* a catalog has the canonical form in place of a trace */
    size_t first_keep, keep_count;
} case_result;

typedef struct test_case {
    assay_request request;
    const char *about, *rules, *needs;
    const char *path, *sections; /* of a catalog's test: its file, and what it cites */
    const char *aliases;         /* its other ids, separated by spaces */
    const char *recipe;          /* in place of a document: how to make one of any size */
    unsigned since;              /* the edition of the suite that added it */
    bool core;
    bool apart; /* it is not in the tier `full`, and runs only when asked for */
    const char *twin_id;
    const struct test_case *twin;
    const case_result *results;
    size_t result_count;
} test_case;

typedef struct test_suite {
    const char *name; /* the path, or NULL for the suite that comes with xmlassay */
    bool catalog;
    unsigned edition; /* it grows by one with each release that adds cases; a catalog's is 1 */
    const test_case *cases;
    size_t count;
    const suite_feature *features;
    size_t feature_count;
    const xmlref_string *keeps;
    xmlref_table ids, feature_names;
} test_suite;

/* Reads a file of either kind, or for NULL the built-in suite. Returns NULL after a failure. The
 * suite lasts until the program ends. With `validate`, a catalog's valid and invalid tests are in
 * the mode `valid`.
 *
 * `patterns` is NULL, or holds a C string for each pattern of ids that is wanted. The suite then
 * has at least the cases that match, and their twins. */
test_suite *suite_read(const char *path, bool validate, const xmlref_buffer *patterns);

/* For reading a profile where only its facets matter. */
test_suite *suite_without_cases(void);

/* Both return NULL for an unknown name. An alias finds its case. */
const test_case *suite_find(test_suite *suite, const char *id);
const suite_feature *suite_find_feature(test_suite *suite, xmlref_string name);

/* Whether an id matches a pattern of the shell's kind, in which * also crosses slashes. */
bool id_matches(const char *pattern, const char *id);

/* Takes the first name off a case's `needs` or a result's `when`. */
bool next_condition(const char **list, xmlref_string *name, bool *wanted);

/* The rule that decides a result, or for NULL the case's first. A catalog's tests have none. */
const xmlref_rule_info *case_rule(const test_case *test, const case_result *result);

/* Appends that rule's place in its specification, and what it says. */
void append_clause(xmlref_buffer *out, const test_case *test, const case_result *result);

/* The bytes of the document and its entities together. */
size_t case_size(const test_case *test);

/* Writes a document and its entities into the folder named in `path`, and appends the document's
 * name to `path`. */
bool write_case_files(xmlref_buffer *path, const assay_request *request);

/* Appends a catalog's tests to `frames`, in the format of the suite file. */
bool catalog_translate(const char *path, xmlref_string bytes, bool validate, xmlref_buffer *frames);

/* Appends to `frames` an `entity-name` and an `entity` frame for each local file that a document
 * at `path` can lead a parser to read. Returns the mandatory features that the document uses,
 * each after a space. */
const char *gather_entities(const char *path, xmlref_string document, xmlref_buffer *frames);

#endif
