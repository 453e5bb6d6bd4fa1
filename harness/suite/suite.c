#include "suite/suite.h"

#include <stdlib.h>

#include "options.h"
#include "support/files.h"

typedef enum frame_name {
    CASE,
    ABOUT,
    RULES,
    DOCUMENT,
    VERDICT,
    TRACE,
    TWIN,
    NEEDS,
    CHUNKS,
    WHEN,
    CLAUSE,
    TIER,
    MODE,
    CONTENT_TYPE,
    ENTITY_NAME,
    ENTITY,
    KEEP,
    PATH,
    SECTIONS,
    OUTPUT,
    ALIASES,
    SINCE,
    RECIPE,
    FEATURE,
    EDITION,
    SIZE,
    VERSION
} frame_name;

static const char *const frame_names[] = {
    "case",        "about",  "rules",   "document", "verdict",  "trace",          "twin",
    "needs",       "chunks", "when",    "clause",   "tier",     "mode",           "content-type",
    "entity-name", "entity", "keep",    "path",     "sections", "output",         "aliases",
    "since",       "recipe", "feature", "edition",  "size",     "xmlassay-suite", NULL};

typedef struct loader {
    const char *path;
    xmlref_buffer cases, results, entities, keeps, features;
    test_case *test; /* the latest of each, or NULL */
    case_result *result;
    const char *entity_name;
    unsigned edition;
    xmlref_string rest; /* of the file, after the frame at hand */
} loader;

static int choose(const loader *l, const char *const *names, xmlref_string word)
{
    int index = assay_find_name(names, word);
    if (index < 0)
        cli_die("%s: '%.*s' has no meaning in a suite", l->path, (int)word.length, word.data);
    return index;
}

static void add_feature(loader *l, const char *text)
{
    static const char *const classes[] = {"choice", "mandatory", "encoding", "capacity", NULL};
    xmlref_string name, class = {"", 0};
    assay_next_word(&text, &name);
    assay_next_word(&text, &class);
    suite_feature feature = {keep(name), text + (*text == ' '), choose(l, classes, class)};
    PUSH(&l->features, feature);
}

static bool store_in_result(loader *l, frame_name name, xmlref_string content)
{
    if (!l->result)
        return false;
    switch (name) {
    case WHEN:
        l->result->when = content.data;
        return true;
    case CLAUSE:
        l->result->clause = content.data;
        return true;
    case TRACE:
        l->result->trace = content;
        return true;
    case OUTPUT:
        l->result->output = content;
        return true;
    case KEEP:
        l->result->keep_count++;
        return PUSH(&l->keeps, content);
    default:
        return false;
    }
}

static bool store_in_case(loader *l, frame_name name, xmlref_string content)
{
    test_case *test = l->test;
    const char **texts[VERSION + 1] = {[ABOUT] = &test->about,
                                       [RULES] = &test->rules,
                                       [NEEDS] = &test->needs,
                                       [TWIN] = &test->twin_id,
                                       [ALIASES] = &test->aliases,
                                       [RECIPE] = &test->recipe,
                                       [PATH] = &test->path,
                                       [SECTIONS] = &test->sections,
                                       [CHUNKS] = &test->request.chunks,
                                       [CONTENT_TYPE] = &test->request.content_type,
                                       [ENTITY_NAME] = &l->entity_name};
    if (texts[name]) {
        *texts[name] = content.data;
    } else if (name == DOCUMENT) {
        test->request.document = content;
    } else if (name == TIER) {
        test->core = xmlref_string_is(content, "core");
        test->apart = xmlref_string_is(content, "all");
    } else if (name == SINCE) {
        test->since = (unsigned)strtoul(content.data, NULL, 10);
    } else if (name == MODE) {
        test->request.mode = choose(l, assay_mode_names, content);
    } else if (name == ENTITY && l->entity_name) {
        assay_entity entity = {l->entity_name, content};
        PUSH(&l->entities, entity);
        test->request.entity_count++;
    } else if (name == VERDICT) {
        case_result result = {.verdict = choose(l, assay_outcome_names, content),
                              .first_keep = COUNT(&l->keeps, xmlref_string)};
        PUSH(&l->results, result);
        l->result = ITEMS(&l->results, case_result) + COUNT(&l->results, case_result) - 1;
        test->result_count++;
    } else {
        return store_in_result(l, name, content);
    }
    return true;
}

static void store(loader *l, const assay_frame *frame)
{
    if (l->test && assay_find_name(frame_names, frame->name) < 0 &&
        assay_request_store(&l->test->request, frame))
        return;
    frame_name name = choose(l, frame_names, frame->name);
    const char *text = assay_frame_text(frame);
    if (name == VERSION) {
        if (strcmp(text, "1") != 0)
            cli_die("%s is a suite of version %s, and this xmlassay reads version 1", l->path,
                    text);
    } else if (name == EDITION) {
        l->edition = (unsigned)strtoul(text, NULL, 10);
    } else if (name == SIZE) {
        if (strtoull(text, NULL, 10) != l->rest.length)
            cli_die("%s is damaged: it is not of the size that its header gives", l->path);
    } else if (name == FEATURE) {
        add_feature(l, text);
    } else if (name == CASE) {
        test_case test = {.request = {.id = text, .document = {"", 0}}, .about = "", .since = 1};
        PUSH(&l->cases, test);
        l->test = ITEMS(&l->cases, test_case) + COUNT(&l->cases, test_case) - 1;
        l->result = NULL;
    } else if (!l->test || !store_in_case(l, name, frame->content)) {
        cli_die("%s: a frame '%s' is out of place", l->path, frame_names[name]);
    }
}

/* Gives each case its pointers, now that the arrays no longer move. */
static void link_cases(test_suite *suite, loader *l)
{
    suite->count = COUNT(&l->cases, test_case);
    test_case *cases = keep_buffer(&l->cases);
    const case_result *results = keep_buffer(&l->results);
    const assay_entity *entities = keep_buffer(&l->entities);
    suite->cases = cases;
    for (size_t i = 0; i < suite->count; i++) {
        cases[i].results = results;
        cases[i].request.entities = entities;
        results += cases[i].result_count;
        entities += cases[i].request.entity_count;
        *table_slot(&suite->ids, xmlref_string_of(cases[i].request.id)) = i;
        if (suite->ids.count != i + 1)
            cli_die("%s: two cases have the id %s", l->path, cases[i].request.id);
        if (!cases[i].result_count)
            cli_die("%s: the case %s has no verdict", l->path, cases[i].request.id);
    }
    for (size_t i = 0; i < suite->count; i++) {
        xmlref_string alias;
        for (const char *aliases = cases[i].aliases; assay_next_word(&aliases, &alias);)
            *table_slot(&suite->ids, alias) = i;
    }
    for (size_t i = 0; i < suite->count; i++)
        if (cases[i].twin_id && !(cases[i].twin = suite_find(suite, cases[i].twin_id)))
            cli_die("%s: the twin of %s is missing", l->path, cases[i].request.id);
}

static void read_frames(test_suite *suite, const char *path, xmlref_string frames)
{
    loader l = {path, BUFFER, BUFFER, BUFFER, BUFFER, BUFFER, NULL, NULL, NULL, 1, frames};
    enum { LEAST_SHARED = 200 };
    xmlref_buffer shared = BUFFER; /* the frames that a later one can repeat by their number */
    for (const char *start = frames.data; l.rest.length;) {
        assay_frame frame;
        if (assay_frame_read(&l.rest, &frame) != ASSAY_FRAME_WHOLE)
            cli_die("%s is damaged at byte %td", path, l.rest.data - start);
        if (xmlref_string_is(frame.name, "again")) {
            size_t number = strtoul(assay_frame_text(&frame), NULL, 10);
            if (number >= COUNT(&shared, assay_frame))
                cli_die("%s is damaged at byte %td", path, l.rest.data - start);
            frame = ITEMS(&shared, assay_frame)[number];
        } else if (frame.content.length >= LEAST_SHARED) {
            PUSH(&shared, frame);
        }
        store(&l, &frame);
    }
    xmlref_buffer_free(&shared);
    suite->edition = l.edition;
    link_cases(suite, &l);
    suite->keeps = keep_buffer(&l.keeps);
    suite->feature_count = COUNT(&l.features, suite_feature);
    suite->features = keep_buffer(&l.features);
    for (size_t i = 0; i < suite->feature_count; i++)
        *table_slot(&suite->feature_names, xmlref_string_of(suite->features[i].name)) = i;
}

test_suite *suite_without_cases(void)
{
    test_suite empty = {.name = "", .ids = TABLE, .feature_names = TABLE};
    return (void *)keep((xmlref_string){(const char *)&empty, sizeof empty});
}

test_suite *suite_load(const char *path, bool validate)
{
    static const char signature[] = "xmlassay-suite ";
    test_suite *suite = suite_without_cases();
    suite->name = path;
    xmlref_buffer bytes = BUFFER;
    path = path ? path : data_path("suite.cases");
    read_file(path, &bytes);
    suite->catalog = strncmp(buffer_text(&bytes), signature, sizeof signature - 1) != 0;
    if (suite->catalog) {
        xmlref_buffer frames = BUFFER;
        catalog_translate(path, xmlref_buffer_string(&bytes), validate, &frames);
        xmlref_buffer_free(&bytes);
        bytes = frames;
    }
    size_t length = bytes.length;
    read_frames(suite, path, (xmlref_string){keep_buffer(&bytes), length});
    if (!suite->count)
        cli_die("%s has no cases", path);
    return suite;
}

const test_case *suite_find(test_suite *suite, const char *id)
{
    size_t index = table_get(&suite->ids, xmlref_string_of(id));
    return index == XMLREF_ABSENT ? NULL : &suite->cases[index];
}

const suite_feature *suite_find_feature(test_suite *suite, xmlref_string name)
{
    size_t index = table_get(&suite->feature_names, name);
    return index == XMLREF_ABSENT ? NULL : &suite->features[index];
}

bool next_condition(const char **list, xmlref_string *name, bool *wanted)
{
    if (!assay_next_word(list, name))
        return false;
    *wanted = *name->data != '!';
    if (!*wanted)
        *name = (xmlref_string){name->data + 1, name->length - 1};
    return true;
}

const xmlref_rule_info *case_rule(const test_case *test, const case_result *result)
{
    static xmlref_table rules = {.allocator = &exiting_allocator};
    for (size_t rule = rules.count; rule < XMLREF_RULE_COUNT; rule++)
        xmlref_table_add(&rules, xmlref_string_of(xmlref_rule_describe(rule)->id), rule);
    const char *list = result && result->clause ? result->clause : test->rules;
    xmlref_string id;
    size_t rule = assay_next_word(&list, &id) ? table_get(&rules, id) : XMLREF_ABSENT;
    return rule == XMLREF_ABSENT ? NULL : xmlref_rule_describe(rule);
}

void append_clause(xmlref_buffer *out, const test_case *test, const case_result *result)
{
    const xmlref_rule_info *rule = case_rule(test, result);
    if (rule && *rule->section)
        xmlref_buffer_format(out, "%s section %s, ", rule->specification, rule->section);
    if (rule)
        xmlref_buffer_format(out, "%s: %s", rule->title, rule->message);
    else
        xmlref_buffer_format(out, "%s", test->sections ? test->sections : "none is given");
}

size_t case_size(const test_case *test)
{
    size_t size = test->request.document.length;
    for (size_t i = 0; i < test->request.entity_count; i++)
        size += test->request.entities[i].bytes.length;
    return size;
}
