#include "adapters/events.h"

#include "support/array.h"
#include "trace/line.h"

typedef struct event_reader {
    assay_answer *answer;
    unsigned holds;
    xmlref_buffer unescaped, strings, attributes;
    xmlref_event event; /* held until the next line, since attributes may follow */
} event_reader;

static bool can_hold(unsigned holds, xmlref_string text)
{
    for (size_t i = 0; i < text.length; i++) {
        bool surrogate = text.data[i] == '\xED' && i + 1 < text.length && text.data[i + 1] & 0x20;
        if ((!text.data[i] && !(holds & ASSAY_HOLDS_NUL)) ||
            (surrogate && !(holds & ASSAY_HOLDS_SURROGATES)))
            return false;
    }
    return true;
}

static xmlref_string terminated(event_reader *r, xmlref_string text)
{
    if (!text.data)
        return text;
    if (!can_hold(r->holds, text))
        assay_reject(r->answer, ASSAY_UNSUPPORTED, "the library's strings cannot hold this value");
    xmlref_string copy = {r->strings.data + r->strings.length, text.length};
    xmlref_buffer_append_string(&r->strings, text);
    xmlref_buffer_append(&r->strings, "", 1);
    return copy;
}

static xmlref_string local_part(xmlref_string name, xmlref_string uri)
{
    const char *colon = uri.data ? memchr(name.data, ':', name.length) : NULL;
    return colon ? (xmlref_string){colon + 1, name.length - (size_t)(colon + 1 - name.data)} : name;
}

static xmlref_event event_of(const assay_trace_line *line)
{
    static const xmlref_event_type types[LINE_KEYWORD_COUNT] = {
        [LINE_START] = XMLREF_START_ELEMENT,
        [LINE_END] = XMLREF_END_ELEMENT,
        [LINE_TEXT] = XMLREF_TEXT,
        [LINE_START_CDATA] = XMLREF_START_CDATA,
        [LINE_END_CDATA] = XMLREF_END_CDATA,
        [LINE_COMMENT] = XMLREF_COMMENT,
        [LINE_PI] = XMLREF_PI,
        [LINE_DOCTYPE] = XMLREF_START_DOCTYPE,
        [LINE_END_DOCTYPE] = XMLREF_END_DOCTYPE};
    const xmlref_string *field = line->fields;
    xmlref_event event = {.type = types[line->keyword], .name = field[0]};
    if (event.type == XMLREF_START_ELEMENT)
        event.uri = field[1], event.local = local_part(field[0], field[1]);
    else if (event.type == XMLREF_START_DOCTYPE)
        event.public_id = field[1], event.system_id = field[2];
    else
        event.text = field[event.type == XMLREF_PI];
    return event;
}

static bool take_line(event_reader *r, xmlref_string *trace, assay_trace_line *line)
{
    xmlref_string text;
    if (r->answer->outcome != ASSAY_ACCEPT || !assay_next_line(trace, &text))
        return false;
    const char *mistake = assay_read_line(text, line, &r->unescaped);
    if (mistake)
        assay_reject(r->answer, ASSAY_UNSUPPORTED, mistake);
    for (int i = 0; !mistake && i < LINE_MOST_FIELDS; i++)
        line->fields[i] = terminated(r, line->fields[i]);
    return r->answer->outcome == ASSAY_ACCEPT;
}

void assay_each_event(const assay_request *request, assay_answer *answer, unsigned holds,
                      void (*receive)(void *user, const xmlref_event *event), void *user)
{
    event_reader r = {.answer = answer, .holds = holds};
    xmlref_string trace = request->document;
    /* The room is made once, so that no string moves, and no array is NULL. */
    if (!xmlref_buffer_reserve(&r.unescaped, trace.length) ||
        !xmlref_buffer_reserve(&r.strings, trace.length) ||
        !xmlref_buffer_reserve(&r.attributes, 1))
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
    for (bool more = true; more;) {
        assay_trace_line line;
        more = take_line(&r, &trace, &line);
        if (more && line.keyword == LINE_ATTRIBUTE) {
            const xmlref_string *field = line.fields;
            xmlref_attribute attribute = {.name = field[0],
                                          .local = local_part(field[0], field[2]),
                                          .uri = field[2],
                                          .value = field[1]};
            xmlref_buffer_append(&r.attributes, &attribute, sizeof attribute);
            continue;
        }
        r.event.attributes = ITEMS(&r.attributes, xmlref_attribute);
        r.event.attribute_count = COUNT(&r.attributes, xmlref_attribute);
        if (r.event.type > XMLREF_ERROR && answer->outcome == ASSAY_ACCEPT)
            receive(user, &r.event);
        r.attributes.length = 0;
        if (more)
            r.event = event_of(&line);
    }
    xmlref_buffer_free(&r.unescaped);
    xmlref_buffer_free(&r.strings);
    xmlref_buffer_free(&r.attributes);
}

const char *assay_declared_prefix(const xmlref_attribute *attribute)
{
    if (!xmlref_string_is(attribute->uri, "http://www.w3.org/2000/xmlns/"))
        return NULL;
    return attribute->local.data == attribute->name.data ? "" : attribute->local.data;
}
