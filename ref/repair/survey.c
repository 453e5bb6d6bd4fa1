/* A look over the tags of the document, before its root starts, for the faults that show only long
 * after their cause: a second root, a missing end tag, and a missing ']]>'.
 *
 * It reads a well-formed document exactly as the grammar does, and so finds nothing there. Of any
 * other it may be wrong, so each appointment that it makes is checked when it is kept. */
#include "repair.h"

#include <stdlib.h>

typedef struct open_tag {
    xmlref_string name;
    const char *like;  /* the first start tag within it that has the same name, or NULL */
    size_t like_depth; /* of the element that holds that tag */
} open_tag;

typedef struct survey {
    xmlref_parser *parser;
    const char *limit;
    bool complete;   /* the document ends there */
    bool careful;    /* `names` is kept, which only a document with a bad end tag pays for */
    bool mismatched; /* there has been such a tag */
    bool nests;      /* an element that was ended has had one of its own name within it */
    const char *section_end;    /* the ']]>' last found, or the end of the text */
    xmlref_string next_end_tag; /* the name of one that follows that */
    const char *root_end;
    bool second_root;
    xmlref_buffer open;
    xmlref_table names;
} survey;

/* Whether this open element could end before its `like`. It could not if an element between them
 * has been ended since, for that one would then lose its end tag. */
static bool has_successor(const survey *s, size_t depth)
{
    const open_tag *open = ITEMS(&s->open, open_tag), *own = &open[depth];
    return own->like && own->like_depth < COUNT(&s->open, open_tag) &&
           open[own->like_depth].name.data < own->like;
}

/* Each of these reads the markup at `p` and returns its end, or NULL to end the survey. */

static bool appoint(survey *s, appointment_kind kind, const char *at, size_t length)
{
    appointment made = {source_offset(&s->parser->document, at), kind, length};
    return append(s->parser, &state_of(s->parser)->appointments, &made, sizeof made);
}

static const char *start_tag(survey *s, const char *tag)
{
    open_tag opened = {.name = name_at(tag + 1)};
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
    if (outer != XMLREF_ABSENT && !has_successor(s, outer)) {
        ITEMS(&s->open, open_tag)[outer].like = tag;
        ITEMS(&s->open, open_tag)[outer].like_depth = COUNT(&s->open, open_tag) - 1;
    }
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

static bool same_in_any_case(xmlref_string a, xmlref_string b)
{
    size_t same = 0;
    while (same < a.length && same < b.length && to_lower(a.data[same]) == to_lower(b.data[same]))
        same++;
    return same == a.length && same == b.length;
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
        if (!same_in_any_case(name, open[depth].name) &&
            (depth = xmlref_table_find(&s->names, name)) == XMLREF_ABSENT)
            return close;
    }
    s->nests |= open[depth].like != NULL;
    for (size_t i = depth + 1; i < count; i++)
        if (has_successor(s, i) && !appoint(s, NEXT_OF_KIND, open[i].like, 0))
            return NULL;
    s->open.length = depth * sizeof *open;
    if (s->careful)
        xmlref_table_truncate(&s->names, depth);
    return close + (*close == '>');
}

static const char *find_end_tag(const char *p, const char *limit, xmlref_string name)
{
    for (p = scan_to_pair(p, '<', '/'); p < limit; p = scan_to_pair(p + 2, '<', '/'))
        if (xmlref_string_equal(name_at(p + 2), name))
            return p;
    return NULL;
}

/* A section that is never closed ends before the end tag of the element that it stands in. So does
 * one that has taken the ']]>' of a later section, if the wrong end tag follows that. */
static const char *section(survey *s, const char *start)
{
    const char *text = start + strlen("<![CDATA[");
    if (!s->section_end || s->section_end < text) {
        s->section_end = scan_to_close(text, ']');
        s->next_end_tag = s->section_end < s->limit ? end_tag_name(skip_space(s->section_end + 3))
                                                    : (xmlref_string){0};
    }
    const char *close = s->section_end, *after = close < s->limit ? close + 3 : NULL;
    if (!s->open.length)
        return after;
    xmlref_string name = LAST(&s->open, open_tag)->name, next = s->next_end_tag;
    bool suspect =
        after ? next.data && next.data < s->limit && !xmlref_string_equal(next, name) : s->complete;
    const char *end = suspect ? find_end_tag(text, close, name) : NULL;
    if (!end || (after && !memmem(end, (size_t)(close - end), "<![CDATA[", strlen("<![CDATA["))))
        return after;
    if (after && !note_mismatch(s, next.data - 2, name))
        return NULL;
    return appoint(s, after ? OVERRUN_SECTION : OPEN_SECTION, start, (size_t)(end - text)) ? end
                                                                                           : NULL;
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
        return scan_to_close(p + 4, '-');
    return p[1] == '?' ? scan_to_pair(p + 2, '?', '>') : p + 1;
}

static void walk(survey *s, const char *p)
{
    state_of(s->parser)->appointments.length = 0;
    while (p && (p = scan_to(p, '<')) < s->limit)
        if ((p = markup(s, p)) && !s->open.length && !s->root_end)
            s->root_end = p;
}

/* In a series of records no end tag shows that one was left open. The next of its name does, unless
 * the document has elements that do nest so. */
static void end_open_records(survey *s)
{
    const open_tag *open = ITEMS(&s->open, open_tag);
    for (size_t i = 0; s->second_root && !s->nests && i < COUNT(&s->open, open_tag); i++)
        if (has_successor(s, i) && xmlref_string_equal(open[i].name, open[0].name))
            appoint(s, NEXT_OF_KIND, open[i].like, 0);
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
    survey fresh = {parser, p + (rest < reach ? rest : reach), .complete = rest <= reach},
           s = fresh;
    walk(&s, p);
    if (s.mismatched || (s.second_root && s.open.length)) {
        xmlref_buffer_free(&s.open);
        s = fresh;
        s.careful = true;
        walk(&s, p);
        end_open_records(&s);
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
