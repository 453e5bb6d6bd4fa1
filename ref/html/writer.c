/* HTML events back into text: indented HTML, or XML by way of the XML writer. */
#include "state.h"
#include "xmlref/output.h"

/* Without a bound, the indentation of deep nesting would grow as the square of the input. */
enum { MOST_INDENTED_LEVELS = 40 };

/* A line may begin after an inline element's start tag only if that parts no word. Between two
 * hyphens it does not. */
typedef enum gap { NO_GAP, BREAK_BETWEEN_HYPHENS, SPACE, LINE_BREAK } gap;

struct xmlref_html_writer {
    xmlref_html_format format;
    xmlref_buffer *out;
    xmlref_writer *xml;
    xmlref_buffer attributes, value; /* of a <meta> that has been changed */
    size_t depth;
    size_t keeping; /* the open elements whose white space matters */
    gap gap;        /* the white space that is owed */
    bool after_text;
    char last; /* what the line of text ends with; 0 where white space would not show */
};

xmlref_html_writer *xmlref_html_writer_new(xmlref_html_format format, xmlref_buffer *out)
{
    xmlref_html_writer *writer = xmlref_resize(out->allocator, NULL, sizeof *writer);
    if (!writer)
        return NULL;
    *writer = (xmlref_html_writer){.format = format, .out = out};
    writer->attributes.allocator = writer->value.allocator = out->allocator;
    if (format != XMLREF_HTML_AS_XML || (writer->xml = xmlref_writer_new(XMLREF_XML, out)))
        return writer;
    xmlref_html_writer_free(writer);
    return NULL;
}

void xmlref_html_writer_free(xmlref_html_writer *writer)
{
    if (!writer)
        return;
    xmlref_writer_free(writer->xml);
    xmlref_buffer_free(&writer->attributes);
    xmlref_buffer_free(&writer->value);
    xmlref_resize(writer->value.allocator, writer, 0);
}

static inline void put(xmlref_html_writer *writer, const char *before, xmlref_string text,
                       const char *after)
{
    xmlref_buffer_append_text(writer->out, before);
    xmlref_buffer_append_string(writer->out, text);
    xmlref_buffer_append_text(writer->out, after);
}

/* White space between words stays a space. Next to markup, it becomes a new line. */
static void pay_gap(xmlref_html_writer *writer, bool before_text)
{
    xmlref_buffer *out = writer->out;
    size_t width =
        2 * (writer->depth < MOST_INDENTED_LEVELS ? writer->depth : MOST_INDENTED_LEVELS);
    if (writer->gap == SPACE && before_text && writer->after_text) {
        xmlref_buffer_append_text(out, " ");
    } else if (writer->gap >= SPACE && xmlref_buffer_reserve(out, 1 + width)) {
        out->data[out->length] = '\n';
        memset(out->data + out->length + 1, ' ', width);
        out->length += 1 + width;
    }
    writer->last = writer->gap >= SPACE ? '\0' : writer->last;
    writer->gap = NO_GAP;
    writer->after_text = before_text;
}

static void break_line(xmlref_html_writer *writer)
{
    if (!writer->keeping)
        writer->gap = LINE_BREAK;
}

static void write_words(xmlref_html_writer *writer, xmlref_string text)
{
    for (const char *p = text.data, *end = p + text.length; p < end;) {
        for (; p < end && is_space(*p); p++)
            writer->gap = *p == '\n' || writer->gap == LINE_BREAK ? LINE_BREAK : SPACE;
        const char *start = p;
        while (p < end && ((uint8_t)*p > ' ' || (*p == ' ' && p + 1 < end && (uint8_t)p[1] > ' ')))
            p++;
        if (p > start) {
            if (writer->gap == BREAK_BETWEEN_HYPHENS && *start == '-')
                writer->gap = LINE_BREAK;
            pay_gap(writer, true);
            xmlref_escape_text(writer->out, span(start, p));
            writer->last = p[-1];
        }
    }
}

static bool is_noted(const xmlref_html_writer *writer, const xmlref_event *event)
{
    return writer->format == XMLREF_HTML_ANNOTATED && (event->flags & XMLREF_HTML_SUPPLIED);
}

/* A note goes outside its element, since inside a script or a title it would be text. */
static void write_start_tag(xmlref_html_writer *writer, const xmlref_event *event)
{
    pay_gap(writer, false);
    if (is_noted(writer, event))
        xmlref_buffer_append_text(writer->out, "<!-- start tag added -->");
    put(writer, "<", event->name, "");
    for (size_t i = 0; i < event->attribute_count; i++) {
        put(writer, " ", event->attributes[i].name, "=\"");
        xmlref_escape_value(writer->out, event->attributes[i].value);
        xmlref_buffer_append_text(writer->out, "\"");
    }
    xmlref_buffer_append_text(writer->out, ">");
    xmlref_buffer_append(writer->out, "\n", (event->flags & XMLREF_HTML_LINE_DROPPED) != 0);
    if (event->flags & XMLREF_HTML_VOID)
        return;
    writer->depth++;
    writer->keeping += (event->flags & XMLREF_HTML_KEEPS_SPACE) != 0;
    if (!(event->flags & XMLREF_HTML_INLINE) || !writer->last)
        break_line(writer);
    else if (writer->last == '-')
        writer->gap = BREAK_BETWEEN_HYPHENS;
}

static void write_end_tag(xmlref_html_writer *writer, const xmlref_event *event)
{
    char last = event->flags & XMLREF_HTML_INLINE ? '>' : '\0';
    if (event->flags & XMLREF_HTML_VOID) {
        writer->last = last ? last : writer->last;
        return;
    }
    writer->depth--;
    pay_gap(writer, false);
    writer->last = last;
    put(writer, "</", event->name, ">");
    if (is_noted(writer, event))
        xmlref_buffer_append_text(writer->out, "<!-- end tag added -->");
    writer->keeping -= (event->flags & XMLREF_HTML_KEEPS_SPACE) != 0;
    if (event->flags & XMLREF_HTML_FRAME)
        break_line(writer);
}

static void write_doctype(xmlref_html_writer *writer, const xmlref_event *event)
{
    xmlref_string system = event->system_id;
    put(writer, "<!DOCTYPE ", event->name, "");
    if (event->public_id.data)
        put(writer, " PUBLIC \"", event->public_id, "\"");
    else if (system.length)
        xmlref_buffer_append_text(writer->out, " SYSTEM");
    if (system.length && memchr(system.data, '"', system.length))
        put(writer, " '", system, "'");
    else if (system.length)
        put(writer, " \"", system, "\"");
    xmlref_buffer_append_text(writer->out, ">");
}

static void write_other_markup(xmlref_html_writer *writer, const xmlref_event *event)
{
    pay_gap(writer, false);
    if (event->type == XMLREF_START_DOCTYPE) {
        write_doctype(writer, event);
    } else if (event->type == XMLREF_PI) {
        put(writer, "<?", event->name, event->text.length ? " " : "");
        put(writer, "", event->text, "?>");
    } else if (event->flags & XMLREF_HTML_IGNORED) {
        put(writer, "<!-- tag ignored: ", event->text, " -->");
    } else {
        put(writer, "<!--", event->text, "-->");
    }
    if (!writer->depth)
        break_line(writer);
}

static void write_indented(xmlref_html_writer *writer, const xmlref_event *event)
{
    if (event->type == XMLREF_START_ELEMENT)
        write_start_tag(writer, event);
    else if (event->type == XMLREF_END_ELEMENT)
        write_end_tag(writer, event);
    else if (event->type == XMLREF_TEXT && (event->flags & XMLREF_HTML_RAW))
        xmlref_buffer_append_string(writer->out, event->text);
    else if (event->type == XMLREF_TEXT && writer->keeping)
        xmlref_escape_text(writer->out, event->text);
    else if (event->type == XMLREF_TEXT)
        write_words(writer, event->text);
    else if (event->type == XMLREF_END_DOCUMENT)
        pay_gap(writer, false);
    else if (event->type > XMLREF_ERROR && event->type != XMLREF_END_DOCTYPE)
        write_other_markup(writer, event);
}

static void declare_utf8(xmlref_html_writer *writer, xmlref_event *meta)
{
    size_t index;
    xmlref_string label = xmlref_html_meta_charset(meta->attributes, meta->attribute_count, &index);
    if (!label.length || xmlref_find_encoding(label) == &xmlref_encodings[UTF_8])
        return;
    xmlref_string old = meta->attributes[index].value;
    writer->attributes.length = writer->value.length = 0;
    xmlref_buffer_append_string(&writer->value, span(old.data, label.data));
    xmlref_buffer_append_text(&writer->value, "UTF-8");
    xmlref_buffer_append_string(&writer->value,
                                span(label.data + label.length, old.data + old.length));
    if (xmlref_buffer_append(&writer->attributes, meta->attributes,
                             meta->attribute_count * sizeof *meta->attributes)) {
        xmlref_attribute *changed = (xmlref_attribute *)(void *)writer->attributes.data;
        changed[index].value = xmlref_buffer_string(&writer->value);
        meta->attributes = changed;
    }
}

bool xmlref_html_write(xmlref_html_writer *writer, const xmlref_event *event)
{
    xmlref_event meta;
    if (event->type == XMLREF_COMMENT && (event->flags & XMLREF_HTML_IGNORED) &&
        writer->format != XMLREF_HTML_ANNOTATED)
        return true;
    if (event->type == XMLREF_START_ELEMENT && xmlref_string_is(event->name, "meta")) {
        meta = *event;
        declare_utf8(writer, &meta);
        event = &meta;
    }
    if (!writer->xml)
        write_indented(writer, event);
    return (!writer->xml || xmlref_write(writer->xml, event)) &&
           !(writer->out->failed || writer->attributes.failed || writer->value.failed);
}
