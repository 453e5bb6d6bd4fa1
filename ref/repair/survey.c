/* A look over the tags of the document, before its root starts, for the faults that show only long
 * after their cause: a second root, a missing end tag, and a missing ']]>'.
 *
 * It reads a well-formed document exactly as the grammar does, and so finds nothing there. Of any
 * other it may be wrong, so each appointment that it makes is checked when it is kept. */
#include "repair.h"

#include <stdlib.h>

typedef struct open_tag {
    xmlref_string name;
    const char *like; /* the first start tag within it that has the same name, or NULL */
} open_tag;

typedef struct survey {
    xmlref_parser *parser;
    const char *limit;
    bool complete;   /* the document ends there */
    bool careful;    /* `names` is kept, which only a document with a bad end tag pays for */
    bool mismatched; /* there has been such a tag */
    bool no_section_end;
    const char *root_end;
    bool second_root;
    xmlref_buffer open;
    xmlref_table names;
} survey;

/* Each of these reads the markup at `p` and returns its end, or NULL to end the survey. */

static bool appoint(survey *s, appointment_kind kind, const char *at, size_t length)
{
    appointment made = {source_offset(&s->parser->document, at), kind, length};
    return append(s->parser, &state_of(s->parser)->appointments, &made, sizeof made);
}

static const char *start_tag(survey *s, const char *tag)
{
    open_tag opened = {name_at(tag + 1), NULL};
    const char *p = opened.name.data + opened.name.length;
    size_t slashes = 0; /* With more than one, the last belongs to a path that lacks its quotes. */
    for (; *p && *p != '>' && *p != '<'; p++) {
        slashes += *p == '/';
        const char *end = is_quote(*p) ? scan_to_any(p + 1, *p, '<', '\0') : p;
        if (*end != *p)
            break;
        p = end;
    }
    if (p >= s->limit || COUNT(&s->open, open_tag) == s->parser->options.limits.depth)
        return NULL;
    s->second_root |= s->root_end != NULL;
    size_t outer = s->careful ? xmlref_table_find(&s->names, opened.name) : XMLREF_ABSENT;
    if (outer != XMLREF_ABSENT && !ITEMS(&s->open, open_tag)[outer].like)
        ITEMS(&s->open, open_tag)[outer].like = tag;
    if (*p == '>' && p[-1] == '/' && slashes == 1)
        return p + 1;
    bool added = append(s->parser, &s->open, &opened, sizeof opened) &&
                 (!s->careful || add(s->parser, &s->names, opened.name, 0));
    return added ? p + (*p == '>') : NULL;
}

static bool note_mismatch(survey *s, const char *tag, xmlref_string wanted)
{
    repairer *state = state_of(s->parser);
    bool first = !s->mismatched;
    s->mismatched = true;
    return s->careful && (!first || (appoint(s, BAD_END_TAG, tag, 0) &&
                                     append_string(s->parser, &state->wanted, wanted)));
}

static const char *end_tag(survey *s, const char *tag)
{
    xmlref_string name = name_at(tag + 2);
    const char *close = skip_space(name.data + name.length);
    size_t count = COUNT(&s->open, open_tag), depth = count - 1;
    const open_tag *open = ITEMS(&s->open, open_tag);
    if (close >= s->limit)
        return NULL;
    if (!count || !name.length)
        return close;
    if (!xmlref_string_equal(name, open[depth].name)) {
        if (!note_mismatch(s, tag, open[depth].name))
            return NULL;
        if ((depth = xmlref_table_find(&s->names, name)) == XMLREF_ABSENT)
            return close;
    }
    for (size_t i = depth + 1; i < count; i++)
        if (open[i].like && !appoint(s, NEXT_OF_KIND, open[i].like, 0))
            return NULL;
    s->open.length = depth * sizeof *open;
    if (s->careful)
        xmlref_table_truncate(&s->names, depth);
    return close + (*close == '>');
}

/* Two bytes and '>', or the end of the text. */
static const char *find_close(const char *p, char twice)
{
    for (p = scan_to_pair(p, twice, twice); *p && p[2] != '>';)
        p = scan_to_pair(p + 1, twice, twice);
    return p;
}

/* One that is never closed ends before the end tag of the element that it stands in. */
static const char *section(survey *s, const char *start)
{
    const char *text = start + strlen("<![CDATA["),
               *p = s->no_section_end ? s->limit : find_close(text, ']');
    if (p < s->limit)
        return p + 3;
    if (!s->complete || !s->open.length)
        return NULL;
    s->no_section_end = true;
    xmlref_string name = LAST(&s->open, open_tag)->name;
    for (p = scan_to_pair(text, '<', '/'); *p && !xmlref_string_equal(name_at(p + 2), name);)
        p = scan_to_pair(p + 2, '<', '/');
    return *p && appoint(s, OPEN_SECTION, start, (size_t)(p - text)) ? p : NULL;
}

static const char *markup(survey *s, const char *p)
{
    if (p[1] == '/')
        return end_tag(s, p);
    if (starts_name(p + 1))
        return start_tag(s, p);
    if (looking_at(p, "<![CDATA["))
        return section(s, p);
    if (looking_at(p, "<!--"))
        return find_close(p + 4, '-');
    return p[1] == '?' ? scan_to_pair(p + 2, '?', '>') : p + 1;
}

static void walk(survey *s, const char *p)
{
    state_of(s->parser)->appointments.length = 0;
    while (p && (p = scan_to(p, '<')) < s->limit)
        if ((p = markup(s, p)) && !s->open.length && !s->root_end)
            s->root_end = p;
}

static int latest_first(const void *a, const void *b)
{
    const appointment *one = a, *other = b;
    if (one->offset != other->offset)
        return one->offset < other->offset ? 1 : -1;
    return (int)other->kind - (int)one->kind;
}

bool xmlref_survey(xmlref_parser *parser, const char *p, bool *several)
{
    repairer *state = state_of(parser);
    size_t reach = parser->options.limits.token / SURVEY_SHARE,
           rest = (size_t)(parser->frame.end - p);
    if (state->surveyed)
        return true;
    if (rest < reach + LOOKAHEAD && xmlref_more_may_come(parser))
        return false;
    survey fresh = {parser, p + (rest < reach ? rest : reach), .complete = rest <= reach,
                    .open.allocator = parser->options.allocator},
           s = fresh;
    walk(&s, p);
    if (s.mismatched) {
        xmlref_buffer_free(&s.open);
        s = fresh;
        s.careful = true;
        walk(&s, p);
    }
    if (several && (*several = s.second_root))
        appoint(&s, AFTER_FIRST_ROOT, s.root_end, 0);
    xmlref_buffer_free(&s.open);
    xmlref_table_free(&s.names);
    if (state->appointments.length)
        qsort(state->appointments.data, COUNT(&state->appointments, appointment),
              sizeof(appointment), latest_first);
    xmlref_await_appointment(parser);
    state->surveyed = true;
    return parser->status == RUNNING;
}
