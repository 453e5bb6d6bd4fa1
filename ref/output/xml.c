/* Events back into XML. Entities arrive expanded and defaults filled in; the declarations are
 * written too, all in the internal subset, so that nothing is lost. */
#include "core/characters.h"
#include "writer.h"

static void write_text(xmlref_writer *writer, xmlref_string text)
{
    (writer->xml11 ? xmlref_escape_text11 : xmlref_escape_text)(writer->out, text);
}

/* A character reference in an entity's value can put a character into a CDATA section, a comment or
 * a PI that would not survive being written there. Returns the length of the text before the first
 * of them, which is `c`. */
static size_t literal_length(const xmlref_writer *writer, xmlref_string text, uint32_t *c)
{
    const char *p = text.data, *end = p + text.length;
    if (!writer->xml11) {
        const char *found = memchr(p, *c = '\r', text.length);
        return found ? (size_t)(found - p) : text.length;
    }
    for (const char *next; p < end; p = next) {
        next = get_utf8(p, c);
        if (*c == '\r' || *c == 0x85 || *c == 0x2028 || is_restricted_char(*c))
            break;
    }
    return (size_t)(p - text.data);
}

/* Writes text that has no escapes. Such a character becomes a reference between `before` and
 * `after`; in a comment or PI that is the nearest that XML can come to it. */
static void write_literally(xmlref_writer *writer, xmlref_string text, const char *before,
                            const char *after)
{
    while (text.length) {
        uint32_t c;
        size_t length = literal_length(writer, text, &c);
        xmlref_buffer_append(writer->out, text.data, length);
        if (length == text.length)
            return;
        length = (size_t)(get_utf8(text.data + length, &c) - text.data);
        xmlref_buffer_format(writer->out, "%s&#%u;%s", before, (unsigned)c, after);
        text = (xmlref_string){text.data + length, text.length - length};
    }
}

/* A ']]>' is divided between two sections, even if it comes in two events. */
static void write_cdata(xmlref_writer *writer, xmlref_string text)
{
    size_t done = 0;
    for (size_t i = 0; i < text.length; i++) {
        if (text.data[i] == '>' && writer->brackets == 2) {
            write_literally(writer, (xmlref_string){text.data + done, i - done}, "]]>",
                            "<![CDATA[");
            put(writer, "]]><![CDATA[");
            done = i;
        }
        writer->brackets = text.data[i] != ']' ? 0 : writer->brackets ? 2 : 1;
    }
    advance(&text, done);
    write_literally(writer, text, "]]>", "<![CDATA[");
}

/* A reference to an unread entity is written as one. In a default that was processed it came before
 * its declaration, so it can never be read, and is written as the text that it stayed. */
static void write_value(xmlref_writer *writer, const xmlref_attribute *attribute)
{
    xmlref_string value = attribute->value;
    size_t done = 0;
    put(writer, "\"");
    bool references =
        attribute->unread && writer->may_skip && !(attribute->flags & XMLREF_DEFAULTED);
    for (size_t i = 0; references && i < value.length; i++) {
        if (attribute->unread[i]) {
            put_value(writer, (xmlref_string){value.data + done, i - done});
            put(writer, "&");
            done = i + 1;
        }
    }
    put_value(writer, (xmlref_string){value.data + done, value.length - done});
    put(writer, "\"");
}

static void write_start_tag(xmlref_writer *writer, const xmlref_event *event)
{
    put_between(writer, "<", event->name, "");
    for (size_t i = 0; i < event->attribute_count; i++) {
        put_between(writer, " ", event->attributes[i].name, "=");
        write_value(writer, &event->attributes[i]);
    }
    writer->in_start_tag = true;
    writer->depth++;
}

static void write_external_id(xmlref_writer *writer, const xmlref_event *event)
{
    xmlref_string system = event->system_id;
    if (event->public_id.data)
        put_between(writer, " PUBLIC \"", event->public_id, "\"");
    else if (system.data)
        put(writer, " SYSTEM");
    if (system.data) {
        const char *quote = memchr(system.data, '"', system.length) ? "'" : "\"";
        put_between(writer, " ", xmlref_string_of(quote), "");
        write_literally(writer, system, "", "");
        put(writer, quote);
    }
}

static void write_attribute_decl(xmlref_writer *writer, const xmlref_event *event)
{
    const xmlref_attribute *attribute = event->attributes;
    xmlref_string type = event->attribute_type, name = attribute->name;
    put_between(writer, "<!ATTLIST ", event->name, "");
    put_between(writer, " ", name, " ");
    if (type.length > 8 && type.data[0] == 'N' && type.data[8] == '(')
        put_between(writer, "NOTATION ", (xmlref_string){type.data + 8, type.length - 8}, "");
    else
        put_between(writer, "", type, "");
    /* Each element is written with its defaults. One that namespaces constrain may have been
     * repaired away there, and must not come back when the output is read. */
    if (attribute->value.data && !(event->flags & XMLREF_IGNORED) &&
        (memchr(name.data, ':', name.length) || xmlref_string_is(name, "xmlns"))) {
        put(writer, " #IMPLIED>");
        return;
    }
    if (event->default_mode.data)
        put_between(writer, " ", event->default_mode, "");
    if (attribute->value.data) {
        put(writer, " ");
        write_value(writer, attribute);
    }
    put(writer, ">");
}

static void write_entity_decl(xmlref_writer *writer, const xmlref_event *event)
{
    put_between(writer, event->flags & XMLREF_PARAMETER ? "<!ENTITY % " : "<!ENTITY ", event->name,
                "");
    if (event->text.data) {
        put(writer, " \"");
        xmlref_escape_entity_value(writer->out, event->text);
        put(writer, "\"");
    }
    write_external_id(writer, event);
    if (event->notation.data)
        put_between(writer, " NDATA ", event->notation, "");
    put(writer, ">");
}

static void write_skipped_entity(xmlref_writer *writer, const xmlref_event *event)
{
    if (event->flags & XMLREF_PARAMETER) {
        put_between(writer, "%", event->name, ";");
        writer->skipped_parameter = true;
        writer->may_skip = !writer->standalone;
    } else {
        bool legal = writer->may_skip || !(event->flags & XMLREF_UNDECLARED);
        put_between(writer, legal ? "&" : "&amp;", event->name, ";");
    }
}

static void write_markup(xmlref_writer *writer, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        write_start_tag(writer, event);
        break;
    case XMLREF_END_ELEMENT:
        put_between(writer, "</", event->name, ">");
        writer->depth--;
        break;
    case XMLREF_TEXT:
        if (writer->in_cdata)
            write_cdata(writer, event->text);
        else
            write_text(writer, event->text);
        break;
    case XMLREF_START_CDATA:
    case XMLREF_END_CDATA:
        writer->in_cdata = event->type == XMLREF_START_CDATA;
        writer->brackets = 0;
        put(writer, writer->in_cdata ? "<![CDATA[" : "]]>");
        break;
    case XMLREF_COMMENT:
        put(writer, "<!--");
        write_literally(writer, event->text, "", "");
        put(writer, "-->");
        break;
    case XMLREF_PI:
        put_between(writer, "<?", event->name, event->text.length ? " " : "");
        write_literally(writer, event->text, "", "");
        put(writer, "?>");
        break;
    case XMLREF_SKIPPED_ENTITY:
        write_skipped_entity(writer, event);
        break;
    case XMLREF_START_DOCTYPE:
        put_between(writer, "<!DOCTYPE ", doctype_name(event), "");
        write_external_id(writer, event);
        writer->may_skip = event->system_id.data && !writer->standalone;
        writer->in_doctype = true;
        break;
    case XMLREF_END_DOCTYPE:
        put(writer, writer->in_subset ? "]>" : ">");
        writer->in_doctype = writer->in_subset = false;
        break;
    case XMLREF_ELEMENT_DECL:
        put_between(writer, "<!ELEMENT ", event->name, "");
        put_between(writer, " ", event->text, ">");
        break;
    case XMLREF_ATTRIBUTE_DECL:
        write_attribute_decl(writer, event);
        break;
    case XMLREF_ENTITY_DECL:
        write_entity_decl(writer, event);
        break;
    case XMLREF_NOTATION_DECL:
        put_between(writer, "<!NOTATION ", event->name, "");
        write_external_id(writer, event);
        put(writer, ">");
        break;
    default:
        break;
    }
}

void xmlref_write_xml(xmlref_writer *writer, const xmlref_event *event)
{
    if (event->type == XMLREF_END_DOCUMENT || event->type == XMLREF_ERROR)
        return;
    /* With no reference before it to say why, an ignored declaration would come to life. */
    if ((event->type == XMLREF_ENTITY_DECL || event->type == XMLREF_ATTRIBUTE_DECL) &&
        event->flags & XMLREF_IGNORED && !writer->skipped_parameter)
        return;
    if (event->type == XMLREF_XML_DECL) {
        put_between(writer, "<?xml version=\"", event->version, "\"");
        if (event->encoding.data)
            put(writer, " encoding=\"UTF-8\"");
        if (event->standalone.data)
            put_between(writer, " standalone=\"", event->standalone, "\"");
        put(writer, "?>");
    }
    bool empty = writer->in_start_tag && event->type == XMLREF_END_ELEMENT;
    if (writer->in_start_tag)
        put(writer, empty ? "/>" : ">");
    writer->in_start_tag = false;
    if (writer->in_doctype && !writer->in_subset && event->type != XMLREF_END_DOCTYPE) {
        put(writer, " [\n");
        writer->in_subset = true;
    }
    if (empty)
        writer->depth--;
    else
        write_markup(writer, event);
    if (!writer->depth && event->type != XMLREF_START_DOCTYPE)
        put(writer, "\n");
}
