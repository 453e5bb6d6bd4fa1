#include "compare/panel.h"

#include <stdlib.h>

#include "support/display.h"

typedef struct held_reply {
    assay_outcome outcome;
    xmlref_buffer content;
} held_reply;

typedef struct comparison {
    const assay_request *requests;
    held_reply *firsts;
    size_t member;
    unsigned facets;
    bool events;
    disagreement_function *found;
    void *user;
    assay_reader reader;
    xmlref_buffer normal[2], shown[2], kind;
} comparison;

static void prepare(void *user, size_t number, question *out)
{
    out->request = ((comparison *)user)->requests[number];
}

static bool hold(void *user, size_t number, reply answer)
{
    held_reply *held = &((comparison *)user)->firsts[number];
    *held = (held_reply){answer.outcome, BUFFER};
    return xmlref_buffer_append_string(&held->content, answer.content);
}

static void show_outcomes(comparison *c, const reply *replies)
{
    for (int side = 0; side < 2; side++) {
        xmlref_buffer_append_text(&c->shown[side], assay_outcome_names[replies[side].outcome]);
        if (replies[side].outcome != ASSAY_ACCEPT) {
            xmlref_buffer_append_text(&c->shown[side], ": ");
            append_printable(&c->shown[side], replies[side].content);
        }
        append_shape(&c->kind, buffer_text(&c->shown[side]));
        xmlref_buffer_append_text(&c->kind, " ");
    }
}

static size_t show_events(comparison *c, const reply *replies)
{
    size_t event =
        show_difference(&c->shown[0], &c->shown[1], replies[0].content, replies[1].content);
    for (int side = 0; side < 2; side++) {
        const char *line = replies[side].content.data;
        for (size_t i = 1; i < event; i++)
            line = strchr(line, '\n') + 1;
        xmlref_buffer_format(&c->kind, "%.*s ", (int)strcspn(line, " \n"), line);
    }
    return event;
}

static reply normalise(comparison *c, reply raw, xmlref_buffer *normal)
{
    if (!assay_normalise(&c->reader, raw.content, c->facets, XMLREF_TRACE, normal))
        return (reply){ASSAY_PROTOCOL, xmlref_string_of(describe_bad_trace(&c->reader))};
    buffer_text(normal);
    return (reply){ASSAY_ACCEPT, xmlref_buffer_string(normal)};
}

static bool are_accepted(const reply *replies)
{
    return replies[0].outcome == ASSAY_ACCEPT && replies[1].outcome == ASSAY_ACCEPT;
}

static bool compare(void *user, size_t number, reply answer)
{
    comparison *c = user;
    const held_reply *first = &c->firsts[number];
    reply replies[] = {{first->outcome, xmlref_buffer_string(&first->content)}, answer};
    if (is_rejection(first->outcome) && is_rejection(answer.outcome))
        return true;
    if (are_accepted(replies)) {
        if (!c->events)
            return true;
        for (int side = 0; side < 2; side++)
            replies[side] = normalise(c, replies[side], &c->normal[side]);
    }
    if (are_accepted(replies) && xmlref_string_equal(replies[0].content, replies[1].content))
        return true;
    disagreement found = {.document = number, .member = c->member};
    c->shown[0].length = c->shown[1].length = c->kind.length = 0;
    if (are_accepted(replies))
        found.event = show_events(c, replies);
    else
        show_outcomes(c, replies);
    found.first = buffer_text(&c->shown[0]);
    found.other = buffer_text(&c->shown[1]);
    found.kind = buffer_text(&c->kind);
    c->found(c->user, &found);
    return true;
}

void panel_compare(panel_member *members, size_t member_count, const assay_request *requests,
                   size_t count, disagreement_function *found, void *user)
{
    comparison c = {.requests = requests,
                    .firsts = allocate(count, sizeof(held_reply)),
                    .found = found,
                    .user = user,
                    .normal = {BUFFER, BUFFER},
                    .shown = {BUFFER, BUFFER},
                    .kind = BUFFER};
    parser_ask(&members->parser, &(interview){count, prepare, hold, &c});
    for (c.member = 1; c.member < member_count; c.member++) {
        const parser_profile *profile = &members[c.member].profile;
        c.facets = members->profile.facets & profile->facets;
        c.events = !members->profile.hides_events && !profile->hides_events;
        parser_ask(&members[c.member].parser, &(interview){count, prepare, compare, &c});
    }
    for (size_t i = 0; i < count; i++)
        xmlref_buffer_free(&c.firsts[i].content);
    for (int side = 0; side < 2; side++) {
        xmlref_buffer_free(&c.normal[side]);
        xmlref_buffer_free(&c.shown[side]);
    }
    xmlref_buffer_free(&c.kind);
    assay_reader_free(&c.reader);
    free(c.firsts);
}
