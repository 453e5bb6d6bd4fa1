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
    CHOICES,
    SWITCHES,
    OMITS,
    ENCODINGS
} profile_key;

static const char *const keys[] = {"name",    "version",  "facets", "hides",     "takes",
                                   "choices", "switches", "omits",  "encodings", NULL};
static const char *const hidden_names[] = {"namespace-declarations", "prefixes", "events", NULL};
static const char *const taken_names[] = {"chunks", NULL};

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

static void read_feature(parser_profile *profile, test_suite *suite, const line_reader *lines,
                         profile_key key, xmlref_string word)
{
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
            profile->can_switch[i] = true;
        else
            profile->has[i] = key != OMITS;
    }
    /* Another suite knows only some features, and a parser may read more encodings than any. */
    xmlref_buffer_append(&known, &(const char *){NULL}, sizeof(const char *));
    if (!found && !suite->name && key != ENCODINGS)
        lines_choose(lines, word, keep_buffer(&known), key == OMITS ? "a feature" : "a choice");
    xmlref_buffer_free(&known);
}

static void read_word(parser_profile *profile, test_suite *suite, const line_reader *lines,
                      profile_key key, xmlref_string word)
{
    static const unsigned hidden_facets[] = {ASSAY_NAMESPACE_DECLARATIONS, ASSAY_USUAL_FACETS, 0};
    if (key == FACETS) {
        profile->facets |= 1u << lines_choose(lines, word, assay_facet_names, "a facet");
    } else if (key == HIDES) {
        unsigned facets = hidden_facets[lines_choose(lines, word, hidden_names, "what is hidden")];
        profile->facets &= ~facets;
        profile->hides_events |= !facets;
    } else if (key == TAKES) {
        profile->takes_chunks = lines_choose(lines, word, taken_names, "what is taken") == 0;
    } else {
        read_feature(profile, suite, lines, key, word);
    }
}

parser_profile profile_read(test_suite *suite, const char *source, xmlref_string text)
{
    parser_profile profile = profile_unknown(suite);
    line_reader lines = lines_open(source, text);
    lines_expect_format(&lines, "xmlassay-profile");
    while (lines_next(&lines)) {
        const char *rest = lines.text;
        xmlref_string word;
        if (!assay_next_word(&rest, &word))
            continue;
        profile_key key = lines_choose(&lines, word, keys, "a keyword");
        profile.choices_known |= key == CHOICES;
        if (key == NAME || key == VERSION)
            *(key == NAME ? &profile.name : &profile.version) =
                keep(xmlref_string_of(rest + strspn(rest, " \t")));
        else
            while (assay_next_word(&rest, &word) && *word.data != '#')
                read_word(&profile, suite, &lines, key, word);
    }
    return profile;
}

static void write_features(xmlref_buffer *out, const parser_profile *profile,
                           const test_suite *suite, profile_key key, bool explain)
{
    bool any = false;
    for (size_t i = 0; i < suite->feature_count; i++) {
        const suite_feature *feature = &suite->features[i];
        bool listed = key == SWITCHES ? profile->can_switch[i] : profile->has[i] == (key != OMITS);
        if (feature->class != class_of(key) || !(listed || explain))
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

void profile_write(xmlref_buffer *out, const parser_profile *profile, const test_suite *suite,
                   bool explain)
{
    const char *gap = explain ? "\n" : "";
    xmlref_buffer_format(out, "xmlassay-profile 1\nname %s\n", profile->name);
    if (profile->version)
        xmlref_buffer_format(out, "version %s\n", profile->version);
    xmlref_buffer_format(out, "%sfacets", gap);
    for (int i = 0; assay_facet_names[i]; i++)
        if (profile->facets & 1u << i)
            xmlref_buffer_format(out, " %s", assay_facet_names[i]);
    xmlref_buffer_append_text(out, "\n");
    if (profile->hides_events || ~profile->facets & ASSAY_USUAL_FACETS)
        xmlref_buffer_format(
            out, "hides %s\n",
            hidden_names[profile->hides_events ? 2 : !(profile->facets & ASSAY_PREFIXES)]);
    xmlref_buffer_format(out, "%s%s", profile->takes_chunks ? "takes chunks\n" : "", gap);
    if (profile->choices_known)
        write_features(out, profile, suite, CHOICES, explain);
    write_features(out, profile, suite, SWITCHES, false);
    xmlref_buffer_append_text(out, gap);
    write_features(out, profile, suite, OMITS, explain);
    xmlref_buffer_append_text(out, gap);
    write_features(out, profile, suite, ENCODINGS, false);
}
