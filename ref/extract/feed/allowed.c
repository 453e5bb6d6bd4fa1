#include "allowed.h"

#include "link.h"
#include "readable.h"
#include "support/array.h"
#include "support/html_entities.h"
#include "xmlref/html.h"
#include "xmlref/output.h"

typedef enum value_kind { WORDS, NUMBER, DIRECTION, ANY_LINK, WEB_LINK } value_kind;

typedef struct allowed_element {
    char name[11];
    char written[5]; /* another name to write it by */
} allowed_element;

/* Sorted. The page's own elements, such as <article>, are renamed so that none can be ended. */
static const allowed_element elements[] = {
    {"a", ""},         {"abbr", ""},       {"address", "div"}, {"article", "div"}, {"aside", "div"},
    {"b", ""},         {"bdi", ""},        {"bdo", ""},        {"blockquote", ""}, {"br", ""},
    {"caption", ""},   {"center", "div"},  {"cite", ""},       {"code", ""},       {"dd", ""},
    {"del", ""},       {"details", "div"}, {"div", ""},        {"dl", ""},         {"dt", ""},
    {"em", ""},        {"figcaption", ""}, {"figure", ""},     {"footer", "div"},  {"h1", ""},
    {"h2", ""},        {"h3", ""},         {"h4", ""},         {"h5", ""},         {"h6", ""},
    {"header", "div"}, {"hr", ""},         {"i", ""},          {"img", ""},        {"ins", ""},
    {"kbd", ""},       {"li", ""},         {"mark", ""},       {"ol", ""},         {"p", ""},
    {"pre", ""},       {"q", ""},          {"rp", ""},         {"rt", ""},         {"ruby", ""},
    {"s", ""},         {"samp", ""},       {"section", "div"}, {"small", ""},      {"span", ""},
    {"strike", "s"},   {"strong", ""},     {"sub", ""},        {"sup", ""},        {"table", ""},
    {"tbody", ""},     {"td", ""},         {"tfoot", ""},      {"th", ""},         {"thead", ""},
    {"tr", ""},        {"tt", "code"},     {"u", ""},          {"ul", ""},         {"var", ""},
    {"xmp", "pre"},
};

static const struct {
    char name[8], element[4]; /* no element means any */
    value_kind kind;
} attributes[] = {
    {"href", "a", ANY_LINK},   {"src", "img", WEB_LINK},  {"alt", "img", WORDS},
    {"width", "img", NUMBER},  {"height", "img", NUMBER}, {"title", "", WORDS},
    {"lang", "", WORDS},       {"dir", "", DIRECTION},    {"start", "ol", NUMBER},
    {"colspan", "td", NUMBER}, {"rowspan", "td", NUMBER}, {"colspan", "th", NUMBER},
    {"rowspan", "th", NUMBER},
};

static const allowed_element *find_element(xmlref_string name)
{
    size_t low = 0, high = name.length < sizeof elements->name ? LENGTH(elements) : 0;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const char *other = elements[middle].name;
        size_t same = 0;
        while (same < name.length && name.data[same] == other[same])
            same++;
        int order = (same < name.length ? (uint8_t)name.data[same] : 0) - other[same];
        if (!order)
            return &elements[middle];
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}

static bool is_number(xmlref_string value)
{
    size_t digits = 0;
    while (digits < value.length && is_digit((uint8_t)value.data[digits]))
        digits++;
    return digits == value.length && in_range((uint32_t)digits, 1, 4);
}

/* Absent if the value is not one of its kind. */
static xmlref_string checked(const rebuilding *job, value_kind kind, xmlref_string value)
{
    static const char *const directions[] = {"ltr", "rtl", "auto", NULL};
    bool good = kind == WORDS || (kind == NUMBER && is_number(value)) ||
                (kind == DIRECTION && is_one_of(value, directions));
    if (kind >= ANY_LINK && xmlref_resolve_link(job->link, job->base, value)) {
        value = xmlref_buffer_string(job->link);
        good = kind == ANY_LINK || xmlref_is_web_link(value);
    }
    return good ? value : (xmlref_string){0};
}

/* Both are so short that a loop beats a call. */
static inline void put_name(xmlref_buffer *out, const char *before, const char *name)
{
    if (!xmlref_buffer_reserve(out, 2 + sizeof elements->name))
        return;
    char *p = out->data + out->length;
    while (*before)
        *p++ = *before++;
    while (*name)
        *p++ = *name++;
    out->length = (size_t)(p - out->data);
}

static void put_attribute(const sink *to, const char *name, xmlref_string value)
{
    put_name(to->out, " ", name);
    put(to, "=\"");
    put_escaped(to, value, xmlref_escape_value);
    put(to, "\"");
}

static void rebuild_attribute(const rebuilding *job, const char *element,
                              const xmlref_attribute *one)
{
    for (size_t i = 0; i < LENGTH(attributes); i++) {
        if (*one->name.data != *attributes[i].name ||
            !xmlref_string_is(one->name, attributes[i].name) ||
            (*attributes[i].element && strcmp(attributes[i].element, element) != 0))
            continue;
        xmlref_string value = checked(job, attributes[i].kind, one->value);
        if (value.data)
            put_attribute(&job->to, attributes[i].name, value);
        return;
    }
}

/* What a page would embed or play becomes a link to it. */
static void link_to_embedded(const rebuilding *job, const xmlref_event *tag)
{
    static const char *const players[] = {"iframe", "video", "audio", "embed", "source", NULL};
    for (size_t i = 0; i < tag->attribute_count && is_one_of(tag->name, players); i++) {
        if (!xmlref_string_is(tag->attributes[i].name, "src"))
            continue;
        xmlref_string link = checked(job, WEB_LINK, tag->attributes[i].value);
        if (!link.data)
            return;
        put(&job->to, "<a");
        put_attribute(&job->to, "href", link);
        put(&job->to, ">");
        put_escaped(&job->to, link, xmlref_escape_text);
        put(&job->to, "</a> ");
    }
}

void xmlref_rebuild_tag(const rebuilding *job, const xmlref_event *tag)
{
    const allowed_element *found = find_element(tag->name);
    bool start = tag->type == XMLREF_START_ELEMENT, empty = tag->flags & XMLREF_HTML_VOID;
    if (!found) {
        if (start)
            link_to_embedded(job, tag);
        /* A block that is left out still parts the words around it. */
        const xmlref_buffer *out = job->to.out;
        bool parted = out->length && out->data[out->length - 1] == ' ';
        if (!parted && (!(tag->flags & (XMLREF_HTML_INLINE | XMLREF_HTML_FRAME)) ||
                        xmlref_stands_apart(tag->name)))
            put(&job->to, " ");
    } else if (start || !empty) {
        const char *name = *found->written ? found->written : found->name;
        put_name(job->to.out, start ? "<" : "</", name);
        for (size_t i = 0; start && i < tag->attribute_count; i++)
            rebuild_attribute(job, name, &tag->attributes[i]);
        put_name(job->to.out, empty ? "/>" : ">", "");
    }
    settle(&job->to);
}

/* U+0080 to U+009F are shown as in readable text. */
void xmlref_rebuild_text(const rebuilding *job, xmlref_string text)
{
    const char *end = text.data + text.length, *p = text.data;
    while ((p = memchr(p, 0xC2, (size_t)(end - p))) && ++p < end) {
        if (!in_range((uint8_t)*p, 0x80, 0x9F))
            continue;
        put_escaped(&job->to, span(text.data, p - 1), xmlref_escape_text);
        xmlref_buffer_append_character(job->to.out, xmlref_html_character((uint8_t)*p));
        text = span(p + 1, end);
    }
    put_escaped(&job->to, text, xmlref_escape_text);
}

void xmlref_write_paragraphs(const sink *to, xmlref_string text)
{
    const char *end = text.data + text.length;
    put(to, "<p>");
    for (const char *line_end; (line_end = memchr(text.data, '\n', text.length));) {
        bool last = line_end + 1 < end && line_end[1] == '\n';
        put_escaped(to, span(text.data, line_end), xmlref_escape_text);
        put(to, last ? "</p><p>" : "<br/>");
        text = span(line_end + 1 + last, end);
    }
    put_escaped(to, text, xmlref_escape_text);
    put(to, "</p>");
}
