#include "run/profile.h"

#include <fnmatch.h>

#include "support/lines.h"
#include "trace/trace.h"

typedef enum profile_key {
    NAME,
    VERSION,
    FACETS,
    HIDES,
    TAKES,
    WRITES,
    CHOICES,
    SWITCHES,
    OMITS,
    READS,
    ENCODINGS
} profile_key;

static const char *const keys[] = {"name",    "version",  "facets", "hides", "takes",     "writes",
                                   "choices", "switches", "omits",  "reads", "encodings", NULL};
static const char *const hidden_names[] = {"namespace-declarations", "prefixes", "events", NULL};
static const char *const taken_names[] = {"chunks", "units", "unset", "reuse", "after-error", NULL};
static const char *const written_names[] = {
    "documents", "values", "encodings", "namespaces", "declarations", "own-prefixes", NULL};

const char *const dtd_parts[] = {"doctype", "declaration-syntax", "internal-entities", NULL};

typedef struct profile_reader {
    parser_profile profile;
    const test_suite *suite;
    line_reader lines;
    unsigned parts_read; /* by the lines `reads` */
} profile_reader;

bool *profile_flag(const parser_profile *profile, const test_suite *suite, const char *name)
{
    for (size_t i = 0; i < suite->feature_count; i++)
        if (strcmp(suite->features[i].name, name) == 0)
            return &profile->has[i];
    return NULL;
}

parser_profile profile_unknown(const test_suite *suite)
{
    xmlref_buffer has = BUFFER, can_switch = BUFFER;
    for (size_t i = 0; i < suite->feature_count; i++) {
        bool mandatory = suite->features[i].class == FEATURE_MANDATORY, no = false;
        PUSH(&has, mandatory);
        PUSH(&can_switch, no);
    }
    return (parser_profile){.facets = ASSAY_USUAL_FACETS,
                            .has = keep_buffer(&has),
                            .can_switch = keep_buffer(&can_switch)};
}

static feature_class class_of(profile_key key)
{
    return key == OMITS ? FEATURE_MANDATORY : key == ENCODINGS ? FEATURE_ENCODING : FEATURE_CHOICE;
}

static const char *short_name(const suite_feature *feature)
{
    const char *colon = feature->class == FEATURE_ENCODING ? strchr(feature->name, ':') : NULL;
    return colon ? colon + 1 : feature->name;
}

static void read_feature(profile_reader *r, profile_key key, xmlref_string word)
{
    const test_suite *suite = r->suite;
    const char *pattern = keep(word);
    xmlref_buffer known = BUFFER;
    bool found = false;
    for (size_t i = 0; i < suite->feature_count; i++) {
        const char *name = short_name(&suite->features[i]);
        if (suite->features[i].class != class_of(key))
            continue;
        PUSH(&known, name);
        if (fnmatch(pattern, name, FNM_CASEFOLD) != 0)
            continue;
        found = true;
        if (key == SWITCHES)
            r->profile.can_switch[i] = true;
        else
            r->profile.has[i] = key != OMITS;
    }
    /* Another suite knows only some features, and a parser may read more encodings than any. */
    xmlref_buffer_append(&known, &(const char *){NULL}, sizeof(const char *));
    if (!found && !suite->name && key != ENCODINGS)
        lines_choose(&r->lines, word, keep_buffer(&known), key == OMITS ? "a feature" : "a choice");
    xmlref_buffer_free(&known);
}

static void read_word(profile_reader *r, profile_key key, xmlref_string word)
{
    static const unsigned hidden_facets[] = {ASSAY_NAMESPACE_DECLARATIONS, ASSAY_USUAL_FACETS, 0};
    static const struct {
        const char *const *names, *what;
    } lists[] = {
        [FACETS] = {assay_facet_names, "a facet"}, [HIDES] = {hidden_names, "what is hidden"},
        [TAKES] = {taken_names, "what is taken"},  [WRITES] = {written_names, "what is written"},
        [READS] = {dtd_parts, "a part of dtd"},    [ENCODINGS] = {NULL, NULL}};
    parser_profile *profile = &r->profile;
    if (!lists[key].names) {
        read_feature(r, key, word);
        return;
    }
    int index = lines_choose(&r->lines, word, lists[key].names, lists[key].what);
    if (key == HIDES) {
        profile->facets &= ~hidden_facets[index];
        profile->hides_events |= !hidden_facets[index];
    } else if (key == READS) {
        r->parts_read |= 1u << index | 1;
    } else {
        *(key == FACETS  ? &profile->facets
          : key == TAKES ? &profile->takes
                         : &profile->writes) |= 1u << index;
    }
}

/* To omit `dtd` is to omit its parts, but for those that a line `reads` gives back. To omit a part
 * is to omit `dtd`, and to omit the first is to omit them all. */
static void settle_parts(const profile_reader *r)
{
    bool *whole = profile_flag(&r->profile, r->suite, "dtd"), first = true;
    unsigned read = whole && !*whole ? r->parts_read : ~0u;
    for (int part = 0; whole && dtd_parts[part]; part++) {
        bool *has = profile_flag(&r->profile, r->suite, dtd_parts[part]);
        if (!has)
            continue;
        *has = *has && first && read & 1u << part;
        *whole &= *has;
        first = part ? first : *has;
    }
}

static void read_line(profile_reader *r)
{
    const char *rest = r->lines.text;
    xmlref_string word;
    if (!assay_next_word(&rest, &word))
        return;
    profile_key key = lines_choose(&r->lines, word, keys, "a keyword");
    r->profile.choices_known |= key == CHOICES;
    r->profile.facets_known |= key == FACETS;
    if (key == NAME || key == VERSION)
        *(key == NAME ? &r->profile.name : &r->profile.version) =
            keep(xmlref_string_of(rest + strspn(rest, " \t")));
    else
        while (!r->lines.failed && assay_next_word(&rest, &word) && *word.data != '#')
            read_word(r, key, word);
}

bool profile_read(parser_profile *profile, const test_suite *suite, const char *source,
                  xmlref_string text)
{
    profile_reader r = {profile_unknown(suite), suite, lines_start(source, text), 0};
    lines_read_format(&r.lines, "xmlassay-profile", 1);
    while (lines_next(&r.lines))
        read_line(&r);
    settle_parts(&r);
    bool *reports_space = profile_flag(&r.profile, suite, ELEMENT_SPACE);
    if (reports_space && *reports_space)
        r.profile.facets |= ASSAY_ELEMENT_SPACE;
    else if (reports_space)
        *reports_space = r.profile.facets & ASSAY_ELEMENT_SPACE;
    *profile = r.profile;
    return !r.lines.failed;
}

/* Whether another line says all that there is to say of the feature. */
static bool is_implied(const suite_feature *feature)
{
    return strcmp(feature->name, ELEMENT_SPACE) == 0 ||
           assay_find_name(dtd_parts, xmlref_string_of(feature->name)) >= 0;
}

static void write_features(xmlref_buffer *out, const parser_profile *profile,
                           const test_suite *suite, profile_key key, bool explain)
{
    bool any = false;
    for (size_t i = 0; i < suite->feature_count; i++) {
        const suite_feature *feature = &suite->features[i];
        bool listed = key == SWITCHES ? profile->can_switch[i] : profile->has[i] == (key != OMITS);
        if (feature->class != class_of(key) || !(listed || explain) || is_implied(feature))
            continue;
        if (explain)
            xmlref_buffer_format(out, "%s%s %-*s # %s%s\n", listed ? "" : "# ", keys[key],
                                 listed ? 36 : 34, feature->name,
                                 key == OMITS ? "unlike a parser that " : "", feature->about);
        else
            xmlref_buffer_format(out, "%s %s", any ? "" : keys[key], short_name(feature));
        any |= listed;
    }
    if (any && !explain)
        xmlref_buffer_append_text(out, "\n");
    if (!any && key == CHOICES)
        xmlref_buffer_append_text(out, "choices\n");
}

static void write_parts(xmlref_buffer *out, const parser_profile *profile, const test_suite *suite,
                        bool explain)
{
    const bool *whole = profile_flag(profile, suite, "dtd");
    for (const char *const *part = dtd_parts; whole && !*whole && *part; part++) {
        const bool *has = profile_flag(profile, suite, *part);
        if (has && explain)
            xmlref_buffer_format(out, "%sreads %-*s # %s\n", *has ? "" : "# ", *has ? 36 : 34,
                                 *part, suite->features[has - profile->has].about);
        else if (has && *has)
            xmlref_buffer_format(out, "reads %s\n", *part);
    }
}

static void write_words(xmlref_buffer *out, profile_key key, const char *const *names,
                        unsigned words)
{
    xmlref_buffer_append_text(out, keys[key]);
    for (int i = 0; names[i]; i++)
        if (words & 1u << i)
            xmlref_buffer_format(out, " %s", names[i]);
    xmlref_buffer_append_text(out, "\n");
}

void profile_write(xmlref_buffer *out, const parser_profile *profile, const test_suite *suite,
                   bool explain)
{
    const char *gap = explain ? "\n" : "";
    xmlref_buffer_format(out, "xmlassay-profile 1\nname %s\n", profile->name);
    if (profile->version)
        xmlref_buffer_format(out, "version %s\n", profile->version);
    xmlref_buffer_append_text(out, gap);
    write_words(out, FACETS, assay_facet_names, profile->facets);
    if (profile->hides_events || ~profile->facets & ASSAY_USUAL_FACETS)
        xmlref_buffer_format(
            out, "hides %s\n",
            hidden_names[profile->hides_events ? 2 : !(profile->facets & ASSAY_PREFIXES)]);
    if (profile->takes)
        write_words(out, TAKES, taken_names, profile->takes);
    if (profile->writes)
        write_words(out, WRITES, written_names, profile->writes);
    xmlref_buffer_append_text(out, gap);
    if (profile->choices_known)
        write_features(out, profile, suite, CHOICES, explain);
    write_features(out, profile, suite, SWITCHES, false);
    xmlref_buffer_append_text(out, gap);
    write_features(out, profile, suite, OMITS, explain);
    write_parts(out, profile, suite, explain);
    xmlref_buffer_append_text(out, gap);
    write_features(out, profile, suite, ENCODINGS, false);
}
