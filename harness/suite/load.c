/* Reading the suite file, which conformance/suitefile.py defines. */
#include "suite/suite.h"

#include <stdlib.h>
#include <zlib.h>

#include "support/failure.h"
#include "support/files.h"

enum { LEAST_SHARED = 200, LARGEST_BLOCK = 64 * 1024 * 1024 };

/* The most frequent come first. */
#define FRAMES(X)                                                                                  \
    X(CASE, "case")                                                                                \
    X(ABOUT, "about")                                                                              \
    X(RULES, "rules")                                                                              \
    X(DOCUMENT, "document")                                                                        \
    X(VERDICT, "verdict")                                                                          \
    X(NEEDS, "needs")                                                                              \
    X(TWIN, "twin")                                                                                \
    X(TRACE, "trace")                                                                              \
    X(SINCE, "since")                                                                              \
    X(ENTITY_NAME, "entity-name")                                                                  \
    X(ENTITY, "entity")                                                                            \
    X(WHEN, "when")                                                                                \
    X(CLAUSE, "clause")                                                                            \
    X(KEEP, "keep")                                                                                \
    X(ALIASES, "aliases")                                                                          \
    X(TIER, "tier")                                                                                \
    X(RECIPE, "recipe")                                                                            \
    X(PATH, "path")                                                                                \
    X(SECTIONS, "sections")                                                                        \
    X(OUTPUT, "output")                                                                            \
    X(FEATURE, "feature")                                                                          \
    X(FOLDERS, "folders")                                                                          \
    X(SIEVE, "sieve")                                                                              \
    X(LENGTH, "length")                                                                            \
    X(BLOCK, "block")                                                                              \
    X(EDITION, "edition")                                                                          \
    X(SIZE, "size")                                                                                \
    X(VERSION, "xmlassay-suite")
#define SYMBOL(symbol, name) symbol,
#define NAME(symbol, name) name,
typedef enum frame_name { FRAMES(SYMBOL) OF_REQUEST } frame_name;
static const char *const frame_names[] = {FRAMES(NAME) NULL};

typedef struct loader {
    test_suite *suite;
    const char *path;
    const xmlref_buffer *patterns;
    xmlref_buffer cases, results, entities, keeps, features;
    test_case *test; /* the latest of each, or NULL */
    case_result *result;
    const char *entity_name;
    const char *folders; /* of the next block, as are these two */
    xmlref_string sieve;
    size_t length;
} loader;

static bool choose(const loader *l, const char *const *names, xmlref_string word, int *index)
{
    *index = assay_find_name(names, word);
    return *index >= 0 ||
           fail("%s: '%.*s' has no meaning in a suite", l->path, (int)word.length, word.data);
}

static bool add_feature(loader *l, const char *text)
{
    static const char *const classes[] = {"choice", "mandatory", "encoding", "capacity", NULL};
    xmlref_string name = {"", 0}, word = name;
    int class;
    assay_next_word(&text, &name);
    assay_next_word(&text, &word);
    if (!choose(l, classes, word, &class))
        return false;
    suite_feature feature = {keep(name), text + (*text == ' '), class};
    return PUSH(&l->features, feature);
}

static bool add_result(loader *l, xmlref_string word)
{
    int verdict;
    if (!choose(l, assay_outcome_names, word, &verdict))
        return false;
    case_result result = {.verdict = verdict, .first_keep = COUNT(&l->keeps, xmlref_string)};
    PUSH(&l->results, result);
    l->result = ITEMS(&l->results, case_result) + COUNT(&l->results, case_result) - 1;
    l->test->result_count++;
    return true;
}

static bool store_in_result(loader *l, frame_name name, xmlref_string content)
{
    case_result *result = l->result;
    if (!result)
        return false;
    if (name == WHEN || name == CLAUSE)
        *(name == WHEN ? &result->when : &result->clause) = content.data;
    else if (name == TRACE || name == OUTPUT)
        *(name == TRACE ? &result->trace : &result->output) = content;
    else if (name == KEEP)
        result->keep_count += PUSH(&l->keeps, content);
    else
        return false;
    return true;
}

/* Returns false for a frame that has no place in a case. */
static bool store_in_case(loader *l, frame_name name, const assay_frame *frame)
{
    test_case *test = l->test;
    const char **texts[OF_REQUEST + 1] = {
        [ABOUT] = &test->about,       [RULES] = &test->rules,   [NEEDS] = &test->needs,
        [TWIN] = &test->twin_id,      [PATH] = &test->path,     [ALIASES] = &test->aliases,
        [SECTIONS] = &test->sections, [RECIPE] = &test->recipe, [ENTITY_NAME] = &l->entity_name};
    if (texts[name]) {
        *texts[name] = frame->content.data;
    } else if (name == DOCUMENT) {
        test->request.document = frame->content;
    } else if (name == TIER) {
        test->core = xmlref_string_is(frame->content, "core");
        test->apart = xmlref_string_is(frame->content, "all");
    } else if (name == SINCE) {
        test->since = (unsigned)strtoul(frame->content.data, NULL, 10);
    } else if (name == ENTITY && l->entity_name) {
        assay_entity entity = {l->entity_name, frame->content};
        test->request.entity_count += PUSH(&l->entities, entity);
    } else if (name == OF_REQUEST) {
        return assay_request_store(&test->request, frame);
    } else {
        return store_in_result(l, name, frame->content);
    }
    return true;
}

static bool passes_sieve(xmlref_string sieve, xmlref_string id)
{
    if (!sieve.length)
        return true;
    size_t bit = crc32(0, (const Bytef *)id.data, (uInt)id.length) % (8 * sieve.length);
    return (uint8_t)sieve.data[bit / 8] >> bit % 8 & 1;
}

/* Whether an id that matches the pattern can need the next block. */
static bool may_match(const loader *l, const char *pattern)
{
    xmlref_string start = {pattern, strcspn(pattern, "*?[\\")}, folder;
    if (!pattern[start.length] && !passes_sieve(l->sieve, start))
        return false;
    for (const char *folders = l->folders; assay_next_word(&folders, &folder);) {
        size_t shorter = start.length < folder.length ? start.length : folder.length;
        if (memcmp(start.data, folder.data, shorter) == 0 &&
            !memchr(start.data + shorter, '/', start.length - shorter))
            return true;
    }
    return !l->folders;
}

static bool is_wanted(const loader *l)
{
    for (size_t i = 0; l->patterns && i < COUNT(l->patterns, char *); i++)
        if (may_match(l, ITEMS(l->patterns, char *)[i]))
            return true;
    return !l->patterns;
}

/* NOLINTBEGIN(misc-no-recursion): a block holds no block. */
static bool read_frames(loader *l, xmlref_string rest, bool in_block);

static bool read_block(loader *l, xmlref_string deflated)
{
    xmlref_buffer bytes = BUFFER;
    uLongf length = l->length < LARGEST_BLOCK ? l->length : LARGEST_BLOCK;
    xmlref_buffer_reserve(&bytes, length + 1);
    int status =
        uncompress((Bytef *)bytes.data, &length, (const Bytef *)deflated.data, deflated.length);
    bytes.length = length;
    xmlref_string frames = {keep_buffer(&bytes), length};
    return status == Z_OK ? read_frames(l, frames, true)
                          : fail("%s is damaged: %s", l->path, zError(status));
}

static bool store(loader *l, const assay_frame *frame, size_t bytes_after, bool in_block)
{
    int found = assay_find_name(frame_names, frame->name);
    frame_name name = found < 0 ? OF_REQUEST : found;
    const char *text = assay_frame_text(frame);
    switch (name) {
    case VERSION:
        return strcmp(text, "1") == 0 ||
               fail("%s is a suite of version %s, and this xmlassay reads version 1", l->path,
                    text);
    case SIZE:
        return strtoull(text, NULL, 10) == bytes_after ||
               fail("%s is damaged: it is not of the size that its header gives", l->path);
    case EDITION:
        l->suite->edition = (unsigned)strtoul(text, NULL, 10);
        return true;
    case FEATURE:
        return add_feature(l, text);
    case FOLDERS:
        l->folders = text;
        return true;
    case SIEVE:
        l->sieve = frame->content;
        return true;
    case LENGTH:
        l->length = strtoul(text, NULL, 10);
        return true;
    case CASE: {
        test_case test = {.request = {.id = text, .document = {"", 0}}, .about = "", .since = 1};
        PUSH(&l->cases, test);
        l->test = ITEMS(&l->cases, test_case) + COUNT(&l->cases, test_case) - 1;
        l->result = NULL;
        return true;
    }
    default:
        if (name == BLOCK && !in_block)
            return !is_wanted(l) || read_block(l, frame->content);
        if (name == VERDICT && l->test)
            return add_result(l, frame->content);
        return (l->test && store_in_case(l, name, frame)) ||
               fail("%s: a frame '%.*s' is out of place", l->path, (int)frame->name.length,
                    frame->name.data);
    }
}

static bool read_frames(loader *l, xmlref_string rest, bool in_block)
{
    xmlref_buffer shared = BUFFER; /* the frames that a later one can repeat by their number */
    bool good = true;
    for (assay_frame frame; good && rest.length;) {
        good = assay_frame_read(&rest, &frame) == ASSAY_FRAME_WHOLE;
        if (good && xmlref_string_is(frame.name, "again")) {
            size_t number = strtoul(assay_frame_text(&frame), NULL, 10);
            if ((good = number < COUNT(&shared, assay_frame)))
                frame = ITEMS(&shared, assay_frame)[number];
        } else if (frame.content.length >= LEAST_SHARED) {
            PUSH(&shared, frame);
        }
        good = good ? store(l, &frame, rest.length, in_block)
                    : fail("%s is damaged %zu bytes before its end", l->path, rest.length);
    }
    xmlref_buffer_free(&shared);
    return good;
}
/* NOLINTEND(misc-no-recursion) */

/* Gives the suite its arrays and each case its pointers, now that the arrays no longer move. */
static test_case *hand_over(loader *l)
{
    test_suite *suite = l->suite;
    suite->feature_count = COUNT(&l->features, suite_feature);
    suite->features = keep_buffer(&l->features);
    for (size_t i = 0; i < suite->feature_count; i++)
        *table_slot(&suite->feature_names, xmlref_string_of(suite->features[i].name)) = i;
    suite->keeps = keep_buffer(&l->keeps);
    suite->count = COUNT(&l->cases, test_case);
    test_case *cases = keep_buffer(&l->cases);
    const case_result *results = keep_buffer(&l->results);
    const assay_entity *entities = keep_buffer(&l->entities);
    for (size_t i = 0; i < suite->count; i++) {
        cases[i].results = results;
        cases[i].request.entities = entities;
        results += cases[i].result_count;
        entities += cases[i].request.entity_count;
    }
    suite->cases = cases;
    return cases;
}

static bool name_case(const loader *l, xmlref_string id, size_t index)
{
    size_t before = l->suite->ids.count;
    *table_slot(&l->suite->ids, id) = index;
    return l->suite->ids.count > before ||
           fail("%s: two cases have the id %.*s", l->path, (int)id.length, id.data);
}

static bool link_cases(const loader *l, test_case *cases)
{
    for (size_t i = 0; i < l->suite->count; i++) {
        if (!cases[i].result_count)
            return fail("%s: the case %s has no verdict", l->path, cases[i].request.id);
        const char *aliases = cases[i].aliases;
        xmlref_string id = xmlref_string_of(cases[i].request.id);
        do
            if (!name_case(l, id, i))
                return false;
        while (assay_next_word(&aliases, &id));
    }
    for (test_case *test = cases; test < cases + l->suite->count; test++)
        if (test->twin_id && !(test->twin = suite_find(l->suite, test->twin_id)) && !l->patterns)
            return fail("%s: the twin of %s is missing", l->path, test->request.id);
    return l->suite->count || l->patterns || fail("%s has no cases", l->path);
}

test_suite *suite_read(const char *path, bool validate, const xmlref_buffer *patterns)
{
    static const char signature[] = "xmlassay-suite ";
    test_suite *suite = suite_without_cases();
    suite->name = path;
    suite->edition = 1;
    path = path ? path : data_path("suite.cases");
    xmlref_buffer bytes = BUFFER, frames = BUFFER;
    bool good = load_file(path, &bytes);
    suite->catalog = strncmp(buffer_text(&bytes), signature, sizeof signature - 1) != 0;
    if (good && suite->catalog) {
        good = catalog_translate(path, xmlref_buffer_string(&bytes), validate, &frames);
        xmlref_buffer_free(&bytes);
        bytes = frames;
    }
    loader l = {suite, path, patterns, BUFFER, BUFFER, BUFFER, BUFFER, BUFFER, .length = 0};
    size_t length = bytes.length;
    xmlref_string kept = {keep_buffer(&bytes), length};
    good = good && read_frames(&l, kept, false);
    test_case *cases = hand_over(&l);
    return good && link_cases(&l, cases) ? suite : NULL;
}
