/* From a document's events to its tree of requests. All else goes through the XML writer. */
#include "plan.h"

#include <stdlib.h>

#include "output/escape.h"

/* An open element. */
typedef struct frame {
    node *opened;  /* the node that it is, or NULL */
    node *nearest; /* the innermost <parse> that is it or is around it */
    node *gate;    /* what must be done before anything more inside it starts */
    bool in_namespace, blocks;
} frame;

static const xmlref_event unseen_start = {XMLREF_START_ELEMENT, .name = {"parse", 5}};

static frame *innermost(const plan *draft)
{
    return (frame *)(void *)(draft->frames.data + draft->frames.length) - 1;
}

static bool at_top(const plan *draft)
{
    return draft->frames.length == sizeof(frame);
}

static bool directly_in_request(const plan *draft)
{
    return innermost(draft)->opened && innermost(draft)->opened->asked;
}

static void write_event(plan *draft, const xmlref_event *event)
{
    draft->failed |= !xmlref_write(draft->writer, event);
}

/* An empty text makes the writer close a start tag that it has left open. */
static void close_tag(plan *draft)
{
    write_event(draft, &(xmlref_event){.type = XMLREF_TEXT, .text = {"", 0}});
}

/* Tells the writer of an event that is not to appear, so that it knows the depth and the version.
 */
static void write_unseen(plan *draft, const xmlref_event *event)
{
    size_t length = draft->text.length;
    write_event(draft, event);
    if (event->type == XMLREF_START_ELEMENT)
        close_tag(draft);
    draft->text.length = length;
}

static void flush(plan *draft)
{
    xmlref_buffer *content = &draft->current->content;
    draft->flushed += draft->text.length;
    if (!content->data && draft->text.length) {
        *content = draft->text;
        draft->text = (xmlref_buffer){0};
    } else if (draft->text.length) {
        draft->failed |= !xmlref_buffer_append_string(content, xmlref_buffer_string(&draft->text));
        draft->text.length = 0;
    }
}

static void note_if_ready(plan *draft, node *ended)
{
    if (ended->waiting)
        return;
    *(draft->first_ready ? &draft->last_ready->next_ready : &draft->first_ready) = ended;
    draft->last_ready = ended;
}

bool xmlref_plan_begin(plan *draft)
{
    const node *host = draft->generator;
    frame outside = {.in_namespace = draft->fragment && host->in_namespace};
    draft->current = draft->top = calloc(1, sizeof(node));
    draft->writer = xmlref_writer_new(XMLREF_XML, &draft->text);
    if (!draft->top || !draft->writer ||
        !xmlref_buffer_append(&draft->frames, &outside, sizeof outside))
        return false;
    if (draft->fragment && draft->xml11)
        write_unseen(draft, &(xmlref_event){.type = XMLREF_XML_DECL, .version = {"1.1", 3}});
    if (draft->fragment)
        write_unseen(draft, &unseen_start);
    return !draft->failed;
}

static node *open_node(plan *draft, node *gate)
{
    node *opened = calloc(1, sizeof *opened);
    if (!opened) {
        draft->failed = true;
        return NULL;
    }
    if (!at_top(draft))
        close_tag(draft);
    flush(draft);
    draft->node_count++;
    xmlref_node_adopt(draft->current, opened);
    if (gate) {
        opened->waiting = 1;
        opened->next_waiter = gate->first_waiter;
        gate->first_waiter = opened;
    }
    return draft->current = opened;
}

static const xmlref_attribute *find_attribute(const xmlref_event *event, const char *name)
{
    for (size_t i = 0; i < event->attribute_count; i++)
        if (xmlref_string_is(event->attributes[i].name, name))
            return &event->attributes[i];
    return NULL;
}

void xmlref_append_attribute(xmlref_buffer *tag, xmlref_string name, xmlref_string value,
                             bool xml11)
{
    xmlref_buffer url = {0}, redacted = {0};
    if (is_listed("url uri base-url proxy", name)) {
        xmlref_buffer_append_string(&url, trimmed(value));
        xmlref_redact_url(&redacted, text_of(&url));
        value = xmlref_buffer_string(&redacted);
    }
    xmlref_buffer_format(tag, " %.*s=\"", (int)name.length, name.data);
    (xml11 ? xmlref_escape_value11 : xmlref_escape_value)(tag, value);
    xmlref_buffer_append_text(tag, "\"");
    xmlref_buffer_free(&url);
    xmlref_buffer_free(&redacted);
}

static void read_attributes(plan *draft, node *opened, const xmlref_event *event)
{
    xmlref_buffer_append_text(&opened->tag, "<parse");
    for (size_t i = 0; i < event->attribute_count; i++) {
        const xmlref_attribute *attribute = &event->attributes[i];
        opened->declares |=
            attribute->name.length >= 5 && !memcmp(attribute->name.data, "xmlns", 5);
        if (xmlref_request_take(opened->asked, attribute, draft->allowed))
            xmlref_append_attribute(&opened->tag, attribute->name, attribute->value, draft->xml11);
    }
}

static void open_request(plan *draft, node *opened, xmlref_parser *parser,
                         const xmlref_event *event)
{
    node *generator = draft->generator, *around = innermost(draft)->nearest;
    const node *parent = around ? around : generator;
    request *asked = opened->asked = calloc(1, sizeof *asked);
    if (!asked) {
        draft->failed = true;
        return;
    }
    draft->request_count++;
    opened->around = around;
    opened->generator = generator;
    opened->within_request = around || (generator && generator->within_request);
    opened->is_root = at_top(draft) && (!generator || (generator->is_root && !generator->kept));
    opened->in_namespace = innermost(draft)->in_namespace;
    asked->only_origin = draft->only_origin;
    if (generator) {
        asked->generation = generator->asked->generation + 1;
        asked->outcome.depth = generator->asked->outcome.depth + 1;
    } else if (parser) {
        asked->outcome.position = xmlref_locate(parser);
    }
    read_attributes(draft, opened, event);
    const xmlref_attribute *xmlns = find_attribute(event, "xmlns");
    if (!xmlns && at_top(draft) && opened->in_namespace) {
        xmlref_buffer_append_text(&opened->tag, " xmlns=\"\"");
        opened->declares = true;
    }
    opened->in_namespace |= xmlns && xmlns->value.length;
    xmlref_request_prepare(asked, around ? around->asked->inner_base : draft->base,
                           parent ? parent->asked : NULL, draft->defaults);
    write_unseen(draft, &unseen_start);
}

/* A result's names must not fall into the default namespace of the document that it goes into. */
static void write_start_tag(plan *draft, const xmlref_event *event)
{
    xmlref_event changed = *event;
    if (at_top(draft) && innermost(draft)->in_namespace && !find_attribute(event, "xmlns")) {
        xmlref_attribute none = {.name = {"xmlns", 5}, .value = {"", 0}};
        xmlref_buffer *all = &draft->attributes;
        xmlref_buffer_append(all, event->attributes, event->attribute_count * sizeof none);
        xmlref_buffer_append(all, &none, sizeof none);
        draft->failed |= all->failed;
        changed.attributes = (void *)all->data;
        changed.attribute_count = all->length / sizeof none;
    }
    write_event(draft, &changed);
}

static void start_element(plan *draft, xmlref_parser *parser, const xmlref_event *event)
{
    frame inner = *innermost(draft);
    bool is_request = draft->finds_requests && xmlref_string_is(event->name, "parse");
    const xmlref_attribute *async = draft->finds_requests ? find_attribute(event, "async") : NULL;
    const xmlref_attribute *xmlns = draft->finds_requests ? find_attribute(event, "xmlns") : NULL;
    inner.blocks = async && is_listed("false 0", async->value);
    inner.opened = is_request || inner.blocks ? open_node(draft, inner.gate) : NULL;
    if (is_request && inner.opened) {
        open_request(draft, inner.opened, parser, event);
        inner.nearest = inner.opened;
        inner.in_namespace = inner.opened->in_namespace;
    } else if (!is_request) {
        write_start_tag(draft, event);
        inner.in_namespace = xmlns ? xmlns->value.length : inner.in_namespace && !at_top(draft);
    }
    draft->failed |= !xmlref_buffer_append(&draft->frames, &inner, sizeof inner);
}

static void end_element(plan *draft, const xmlref_event *event)
{
    frame ended = *innermost(draft);
    bool is_request = directly_in_request(draft);
    draft->frames.length -= sizeof ended;
    (is_request ? write_unseen : write_event)(draft, event);
    if (!ended.opened)
        return;
    flush(draft);
    note_if_ready(draft, ended.opened);
    draft->current = ended.opened->parent;
    if (ended.blocks)
        innermost(draft)->gate = ended.opened;
    if (is_request && at_top(draft) && !draft->fragment)
        xmlref_buffer_append_text(&draft->text, "\n");
}

/* A parameter's value is its attribute, or else its text. It may be a password, and is not copied.
 */
static void read_parameter(plan *draft, const xmlref_event *event)
{
    request *asked = innermost(draft)->nearest->asked;
    if (xmlref_unread_entity(event).data)
        xmlref_request_fail(asked, STATUS_FAILED,
                            "a parameter refers to an entity that was not read");
    if (event->type == XMLREF_START_ELEMENT && !draft->parameter_depth++) {
        const xmlref_attribute *name = find_attribute(event, "name");
        const xmlref_attribute *value = find_attribute(event, "value");
        if (!name)
            xmlref_request_fail(asked, STATUS_FAILED, "a parse-param has no name");
        append_item(&asked->parameters, name ? name->value : xmlref_string_of(""));
        if ((draft->parameter_has_value = value))
            xmlref_buffer_append_string(&asked->parameters, value->value);
    } else if (event->type == XMLREF_END_ELEMENT && !--draft->parameter_depth) {
        append_item(&asked->parameters, xmlref_string_of(""));
    } else if (event->type == XMLREF_TEXT && !draft->parameter_has_value) {
        xmlref_buffer_append_string(&asked->parameters, event->text);
    }
}

static void read_inline(plan *draft, const xmlref_event *event)
{
    request *asked = innermost(draft)->nearest->asked;
    if (event->type == XMLREF_TEXT && (asked->text.length || trimmed(event->text).length))
        draft->failed |= !xmlref_buffer_append_string(&asked->text, event->text);
    if (event->type == XMLREF_SKIPPED_ENTITY)
        xmlref_request_fail(asked, STATUS_FAILED, "its text refers to an entity that was not read");
}

/* These have done their work, and may hold a password. */
static bool is_spent_declaration(const xmlref_event *event)
{
    if (event->type == XMLREF_ENTITY_DECL)
        return event->text.data && !(event->flags & XMLREF_IGNORED);
    return event->type == XMLREF_ATTRIBUTE_DECL &&
           (xmlref_string_is(event->name, "parse") || xmlref_string_is(event->name, "parse-param"));
}

static void copy(plan *draft, const xmlref_event *event)
{
    if (event->type == XMLREF_XML_DECL && !draft->fragment)
        draft->xml11 = xmlref_string_is(event->version, "1.1");
    if (event->type == XMLREF_SKIPPED_ENTITY && draft->fragment && !at_top(draft)) {
        /* As a reference it would name an entity of the host document, perhaps a local file. */
        xmlref_event text = *event;
        text.flags = XMLREF_UNDECLARED;
        write_event(draft, &text);
    } else if (!(draft->fragment && at_top(draft)) &&
               !(draft->finds_requests && is_spent_declaration(event))) {
        write_event(draft, event);
    }
}

bool xmlref_plan_add(plan *draft, xmlref_parser *parser, const xmlref_event *event)
{
    bool starts = event->type == XMLREF_START_ELEMENT;
    if (draft->failed)
        return false;
    if (draft->parameter_depth ||
        (starts && innermost(draft)->nearest && xmlref_string_is(event->name, "parse-param"))) {
        read_parameter(draft, event);
    } else if (starts) {
        start_element(draft, parser, event);
    } else if (event->type == XMLREF_END_ELEMENT) {
        end_element(draft, event);
    } else if (event->type == XMLREF_END_DOCUMENT) {
        flush(draft);
        note_if_ready(draft, draft->top);
    } else if (directly_in_request(draft)) {
        read_inline(draft, event);
    } else {
        copy(draft, event);
    }
    return !draft->failed && !draft->text.failed;
}

void xmlref_plan_free(plan *draft)
{
    xmlref_node_free(draft->top);
    xmlref_writer_free(draft->writer);
    xmlref_buffer_free(&draft->text);
    xmlref_buffer_free(&draft->frames);
    xmlref_buffer_free(&draft->attributes);
    *draft = (plan){0};
}
