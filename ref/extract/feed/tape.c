#include "tape.h"

#include "support/array.h"
#include "xmlref/html_entities.h"

/* The first bounds the cost of a long namespace name, and the second that of a stray end tag. */
enum { URI_COMPARED = 256, FARTHEST_END = 16 };

void xmlref_open_tape(tape *kept, const xmlref_allocator *allocator)
{
    const xmlref_buffer empty = {.allocator = allocator};
    *kept = (tape){empty, empty, empty, .prefixes.allocator = allocator};
}

void xmlref_close_tape(tape *kept)
{
    xmlref_buffer_free(&kept->bytes);
    xmlref_buffer_free(&kept->open);
    xmlref_buffer_free(&kept->rss_uri);
    xmlref_table_free(&kept->prefixes);
}

static xmlref_string start_of_uri(xmlref_string uri)
{
    return (xmlref_string){uri.data, uri.length < URI_COMPARED ? uri.length : URI_COMPARED};
}

static vocabulary look_up(tape *kept, xmlref_string uri)
{
    uri.length = uri.length < sizeof kept->recent_uri ? uri.length : sizeof kept->recent_uri;
    if (!xmlref_string_equal(uri, (xmlref_string){kept->recent_uri, kept->recent_length})) {
        memcpy(kept->recent_uri, uri.data, kept->recent_length = uri.length);
        kept->recent = xmlref_find_vocabulary(uri);
    }
    return kept->recent;
}

/* The prefix decides only if a repair made up the namespace name, or damage left no URI there. */
static vocabulary vocabulary_of(tape *kept, xmlref_string name, xmlref_string uri)
{
    if (!uri.data)
        return OWN;
    vocabulary found = look_up(kept, uri = start_of_uri(uri));
    if (found != UNKNOWN)
        return found;
    if (xmlref_string_equal(uri, xmlref_buffer_string(&kept->rss_uri)))
        return OWN;
    xmlref_string prefix = take_until(&name, ":");
    if (!name.length ||
        (!begins_with(uri, "urn:x-undeclared:") && memchr(uri.data, ':', uri.length)))
        return UNKNOWN;
    size_t entry = xmlref_table_find(&kept->prefixes, prefix);
    return entry == XMLREF_ABSENT ? xmlref_guess_vocabulary(prefix)
                                  : (vocabulary)*xmlref_table_value(&kept->prefixes, entry);
}

static void add_string(tape *kept, xmlref_string text)
{
    xmlref_buffer_append_string(&kept->bytes, text);
    xmlref_buffer_append(&kept->bytes, "", 1);
}

static void begin_tag(tape *kept, unsigned marks, vocabulary among, xmlref_string name)
{
    marks |= kept->next_marks;
    kept->next_marks = 0;
    xmlref_buffer_append(&kept->bytes, (char[]){'\0', (char)marks, (char)among}, 3);
    add_string(kept, name);
}

static void add_value(tape *kept, const xmlref_attribute *attribute)
{
    xmlref_string value = attribute->value;
    const char *p = value.data, *end = p + value.length;
    for (; attribute->unread && p < end; p++) {
        const char *last =
            attribute->unread[p - value.data] ? memchr(p, ';', (size_t)(end - p)) : 0;
        xmlref_string known = last ? xmlref_html_entity(span(p + 1, last)) : (xmlref_string){0};
        xmlref_buffer_append_string(&kept->bytes, known.data ? known : span(p, p + 1));
        p = known.data ? last : p;
    }
    add_string(kept, span(p, end));
}

/* Those of XML and of the vocabularies are kept by their local names, and others are not. */
static void add_attribute(tape *kept, const xmlref_attribute *attribute)
{
    if (begins_with(attribute->name, "xmlns:")) {
        vocabulary declared = xmlref_find_vocabulary(attribute->value);
        if (declared != UNKNOWN &&
            xmlref_table_find(&kept->prefixes, attribute->local) == XMLREF_ABSENT)
            kept->bytes.failed |= !xmlref_table_add(&kept->prefixes, attribute->local, declared);
    } else if (!attribute->uri.data || begins_with(attribute->name, "xml:") ||
               vocabulary_of(kept, attribute->name, attribute->uri) != UNKNOWN) {
        add_string(kept, attribute->local);
        add_value(kept, attribute);
    }
}

static void open_element(tape *kept, const xmlref_event *tag)
{
    if (!kept->rss_uri.data && is_word(tag->local, "rss"))
        kept->bytes.failed |= !xmlref_buffer_append_string(&kept->rss_uri, start_of_uri(tag->uri));
    open_tag opened = {kept->bytes.length, tag->local.length};
    kept->bytes.failed |= !xmlref_buffer_append(&kept->open, &opened, sizeof opened);
    begin_tag(kept, OPENS, vocabulary_of(kept, tag->name, tag->uri), tag->local);
    for (size_t i = 0; i < tag->attribute_count; i++)
        add_attribute(kept, &tag->attributes[i]);
    add_string(kept, (xmlref_string){0});
}

static xmlref_string open_name(const tape *kept, size_t up)
{
    const open_tag *tag = LAST(&kept->open, open_tag) - up;
    return (xmlref_string){kept->bytes.data + tag->start + 3, tag->name_length};
}

/* The parser does not say which end tags it has supplied. They follow a repair, and the last of
 * such a run is the one that was written. */
static void close_innermost(tape *kept)
{
    size_t start = LAST(&kept->open, open_tag)->start, end = kept->bytes.length;
    if (!xmlref_buffer_reserve(&kept->bytes, open_name(kept, 0).length + 8))
        return;
    begin_tag(kept, CLOSES, UNKNOWN, open_name(kept, 0));
    add_string(kept, (xmlref_string){0});
    kept->open.length -= sizeof(open_tag);
    for (size_t i = 0; kept->ended[1] && i < 2; i++)
        kept->bytes.data[kept->ended[i] + 1] |= UNCLOSED;
    kept->ended[0] = start;
    kept->ended[1] = kept->just_repaired ? end : 0;
}

/* It is the innermost, unless a CDATA section was read again and has left others open. */
static void close_element(tape *kept, xmlref_string name)
{
    for (size_t up = 0; up < COUNT(&kept->open, open_tag) && up < FARTHEST_END; up++) {
        if (!xmlref_string_equal(open_name(kept, up), name))
            continue;
        kept->just_repaired |= up > 0;
        for (size_t i = 0; i <= up; i++)
            close_innermost(kept);
        return;
    }
}

/* docs/recovery.md promises that a repair quotes what it drops. */
static void note_dropped_end_tag(tape *kept, xmlref_string message)
{
    static const char start[] = "dropped '</";
    if (!begins_with(message, start))
        return;
    advance(&message, strlen(start));
    xmlref_string name = take_until(&message, ": >'");
    if (begins_with(message, ":")) {
        advance(&message, 1);
        name = take_until(&message, " >'");
    }
    if (kept->read_again && kept->open.length && !kept->bytes.failed &&
        xmlref_string_equal(open_name(kept, 0), name)) {
        kept->just_repaired = false;
        close_innermost(kept);
    } else {
        kept->next_marks |= is_item_name(name) ? AFTER_ITEM : AFTER_STRAY;
    }
}

void xmlref_record_repair(tape *kept, const xmlref_problem *problem)
{
    kept->repaired = kept->just_repaired = true;
    kept->next_marks |= AFTER_REPAIR;
    if (problem)
        note_dropped_end_tag(kept, xmlref_string_of(problem->message));
}

static void finish(tape *kept)
{
    kept->just_repaired = true;
    while (kept->open.length && !kept->bytes.failed)
        close_innermost(kept);
    begin_tag(kept, LAST_TAG, UNKNOWN, (xmlref_string){0});
    add_string(kept, (xmlref_string){0});
}

static void add_entity(tape *kept, const xmlref_event *skipped)
{
    xmlref_string known = xmlref_html_entity(skipped->name);
    if (known.data && skipped->flags & XMLREF_UNDECLARED)
        xmlref_buffer_append_string(&kept->bytes, known);
    else
        xmlref_buffer_format(&kept->bytes, "&%.*s;", (int)skipped->name.length, skipped->name.data);
}

static void add_event(tape *kept, const xmlref_event *event)
{
    if (event->type == XMLREF_END_ELEMENT) {
        close_element(kept, event->local);
        return;
    }
    kept->just_repaired = false;
    kept->ended[1] = 0;
    if (event->type == XMLREF_START_ELEMENT)
        open_element(kept, event);
    else if (event->type == XMLREF_TEXT)
        xmlref_buffer_append_string(&kept->bytes, event->text);
    else if (event->type == XMLREF_SKIPPED_ENTITY)
        add_entity(kept, event);
}

/* The first end tag of this local name that no start tag in the text accounts for, or NULL. */
static const char *unmatched_end_tag(xmlref_string text, xmlref_string name)
{
    size_t depth = 0;
    for (const char *open; (open = memchr(text.data, '<', text.length));) {
        advance(&text, (size_t)(open + 1 - text.data));
        bool closes = begins_with(text, "/");
        advance(&text, closes);
        xmlref_string found = take_until(&text, "<> \t\n/:");
        if (begins_with(text, ":")) {
            advance(&text, 1);
            found = take_until(&text, "<> \t\n/");
        }
        if (!xmlref_string_equal(found, name))
            continue;
        if (closes && !depth)
            return open;
        depth = closes ? depth - 1 : depth + 1;
    }
    return NULL;
}

static void note_repair(void *kept, const xmlref_problem *problem)
{
    xmlref_record_repair(kept, problem);
}

/* With `whole` unset, the elements that are open at the end of the text stay so. Text that is past
 * a limit of the parser counts as too large for memory. */
static void read_as_markup(tape *kept, xmlref_string text, bool whole)
{
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){.liberal = true,
                                                                .no_look_ahead = true,
                                                                .allocator = kept->bytes.allocator,
                                                                .report = note_repair,
                                                                .report_user = kept});
    if (parser) {
        xmlref_feed(parser, text.data, text.length, whole);
        xmlref_flush(parser);
        xmlref_next(parser); /* the root that the caller put first */
        for (const xmlref_event *event;
             !kept->bytes.failed && (event = xmlref_next(parser))->type > XMLREF_ERROR;)
            add_event(kept, event);
    }
    kept->bytes.failed |= !parser || xmlref_error(parser);
    xmlref_parser_free(parser);
}

/* A section that lacks its ']]>' runs to the end of the input, or to the end of the next section.
 * In the second case the document may even be well-formed, so the parser cannot know. */
static void end_section(tape *kept, bool cut_off)
{
    static const char opening[] = "<![CDATA[";
    const char *all = kept->bytes.data, *end = all + kept->bytes.length, *swallowed;
    xmlref_string text = span(all + kept->section, end);
    if (!cut_off && !(kept->report_section && memmem(text.data, text.length, opening, 9)))
        return;
    if (!(swallowed = unmatched_end_tag(text, open_name(kept, 0))) ||
        (!cut_off && !memmem(swallowed, (size_t)(end - swallowed), opening, 9)))
        return;
    if (!cut_off)
        kept->report_section(kept->report_user);
    xmlref_buffer rest = {.allocator = kept->bytes.allocator};
    xmlref_buffer_append_text(&rest, "<swallowed-by-cdata>");
    xmlref_buffer_append_string(&rest, span(swallowed, end));
    xmlref_buffer_append_text(&rest, cut_off ? "" : "]]>");
    kept->bytes.length = (size_t)(swallowed - all);
    close_innermost(kept);
    if (!(kept->bytes.failed |= rest.failed))
        read_as_markup(kept, xmlref_buffer_string(&rest), cut_off);
    kept->read_again = true;
    xmlref_buffer_free(&rest);
}

void xmlref_record(tape *kept, const xmlref_event *event)
{
    bool just_repaired = kept->just_repaired;
    add_event(kept, event);
    if (event->type == XMLREF_START_CDATA)
        kept->section = kept->bytes.length;
    else if (event->type == XMLREF_END_CDATA && kept->open.length)
        end_section(kept, just_repaired);
    else if (event->type == XMLREF_END_DOCUMENT)
        finish(kept);
}
