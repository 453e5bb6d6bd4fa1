#include "markup.h"

#include "support/words.h"
#include "xmlref/html_entities.h"

enum { SLOTS = 64, MOST_NAMES = 48, LONGEST_TAG_JUDGED = 256 };

/* What is known of the tags of one name, which is told from others by its hash. */
typedef struct tag_name {
    uint32_t hash;
    bool started;
    const char *last_end;
} tag_name;

typedef struct judge {
    const char *start, *end;
    notation written;
    bool no_comment_end;
    size_t name_count;
    tag_name names[SLOTS];
} judge;

static xmlref_string name_from(const char *p, const char *end)
{
    const char *start = p;
    while (p < end && (is_letter((uint8_t)*p) ||
                       (p > start && (is_digit((uint8_t)*p) || *p == '-' || *p == ':'))))
        p++;
    return span(start, p);
}

/* NULL once there are too many names. Then it is surely HTML. */
static tag_name *find_name(judge *text, xmlref_string name)
{
    uint32_t hash = 1;
    for (size_t i = 0; i < name.length; i++)
        hash = (hash ^ (uint8_t)(name.data[i] | 0x20)) * 16777619;
    hash |= 1;
    size_t slot = (hash >> 8) % SLOTS;
    while (text->names[slot].hash && text->names[slot].hash != hash)
        slot = (slot + 1) % SLOTS;
    if (!text->names[slot].hash && text->name_count++ >= MOST_NAMES)
        return NULL;
    text->names[slot].hash = hash;
    return &text->names[slot];
}

static const char *next_open(const char *p, const char *end)
{
    return memchr(p, '<', (size_t)(end - p));
}

static void find_end_tags(judge *text)
{
    for (const char *p = text->start; (p = next_open(p, text->end)) && ++p < text->end;) {
        tag_name *known = *p == '/' ? find_name(text, name_from(p + 1, text->end)) : NULL;
        if (known)
            known->last_end = p;
    }
}

static bool is_phrase(xmlref_string name)
{
    static const char *const phrases[] = {"a",     "b",    "i",    "em",  "strong", "abbr", "cite",
                                          "code",  "del",  "font", "ins", "mark",   "q",    "s",
                                          "small", "span", "sub",  "sup", "tt",     "u",    NULL};
    return is_one_of(name, phrases);
}

static bool needs_no_end_tag(xmlref_string name)
{
    static const char *const names[] = {"br", "p",  "li", "hr",  "dd", "dt",
                                        "td", "th", "tr", "wbr", NULL};
    return is_one_of(name, names);
}

static bool is_block(xmlref_string name)
{
    static const char *const names[] = {
        "div", "blockquote", "center", "pre", "ul", "ol",  "dl",   "table", "tbody",  "h1",
        "h2",  "h3",         "h4",     "h5",  "h6", "img", "body", "html",  "option", NULL};
    return is_one_of(name, names);
}

/* With no end tag, one of these would take all the rest of the text as its own. */
static bool hides_text(xmlref_string name)
{
    static const char *const names[] = {"script",   "style", "iframe", "noembed",  "noframes",
                                        "textarea", "title", "xmp",    "template", NULL};
    return is_one_of(name, names);
}

/* As in "the <b> tag": it stands as a word would. */
static bool is_spoken_of(const judge *text, const char *open, const char *close)
{
    bool after_word = open == text->start || (open - text->start > 1 && open[-1] == ' ' &&
                                              (uint8_t)open[-2] > ' ' && open[-2] != '>');
    bool last = close + 1 == text->end;
    return after_word && (last || strchr(",.:;?!)", close[1]) ||
                          (close[1] == ' ' && close + 2 < text->end && close[2] != '<'));
}

/* `inside` follows the name of a tag that lacks its other half. */
static bool is_lone_tag(const judge *text, const char *open, xmlref_string name,
                        xmlref_string inside)
{
    inside.length = inside.length < LONGEST_TAG_JUDGED ? inside.length : LONGEST_TAG_JUDGED;
    xmlref_string rest = inside, attributes = trimmed(take_until(&rest, "<>"));
    bool closed = begins_with(rest, ">"), empty = closed && rest.data[-1] == '/';
    if (text->written == PERHAPS_HTML)
        return closed && is_word(name, "br") && !is_spoken_of(text, open, rest.data);
    if (hides_text(name) && open[1] != '/')
        return empty;
    if (empty || memchr(attributes.data, '=', attributes.length))
        return true;
    if (!closed || memchr(attributes.data, ' ', attributes.length))
        return false;
    return needs_no_end_tag(name) ||
           ((is_phrase(name) || is_block(name) ||
             (open[1] == '/' && text->written == ESCAPED_HTML)) &&
            (text->written == ESCAPED_HTML || !is_spoken_of(text, open, rest.data)));
}

static bool is_tag(judge *text, const char *open)
{
    bool closes = open[1] == '/';
    xmlref_string name = name_from(open + 1 + closes, text->end);
    xmlref_string inside = span(name.data + name.length, text->end);
    if (!name.length || !inside.length ||
        (*inside.data != '>' && *inside.data != '/' && (uint8_t)*inside.data > ' ') ||
        name.data[name.length - 1] == ':')
        return false;
    tag_name *known = find_name(text, name);
    bool paired = !known || (closes ? known->started : known->last_end && known->last_end > open);
    if (paired && text->written == PERHAPS_HTML)
        paired = is_phrase(name) &&
                 (closes || *inside.data != '>' || !is_spoken_of(text, open, inside.data));
    bool markup = paired || is_lone_tag(text, open, name, inside);
    if (known && !closes)
        known->started |= markup;
    return markup;
}

/* Where to go on looking, or NULL if the '<' at `open` is text. */
static const char *pass_markup(judge *text, const char *open)
{
    xmlref_string rest = span(open + 1, text->end);
    if (!begins_with(rest, "!") && !begins_with(rest, "?"))
        return rest.length && is_tag(text, open) ? open + 1 : NULL;
    if (text->written == PERHAPS_HTML)
        return NULL;
    if (begins_with(rest, "!--")) {
        const char *close = text->no_comment_end ? NULL : memmem(rest.data, rest.length, "-->", 3);
        text->no_comment_end = !close;
        return close;
    }
    /* Word processors leave these behind. */
    bool junk =
        begins_with(rest, "?xml:") || begins_with(rest, "![if ") || begins_with(rest, "![endif]") ||
        begins_with(rest, "![CDATA[") ||
        (open == text->start && (begins_with(rest, "!doctype") || begins_with(rest, "?xml")));
    rest.length = rest.length < LONGEST_TAG_JUDGED ? rest.length : LONGEST_TAG_JUDGED;
    return junk && memchr(rest.data, '>', rest.length) ? open + 1 : NULL;
}

static bool has_reference(xmlref_string text)
{
    const char *end = text.data + text.length;
    for (const char *p = text.data; (p = memchr(p, '&', (size_t)(end - p))) && ++p < end;) {
        const char *start = p + (*p == '#'), *after = start;
        while (after < end && (is_letter((uint8_t)*after) || is_digit((uint8_t)*after)))
            after++;
        if (after > start && after < end && *after == ';' &&
            (*p == '#' || xmlref_html_entity(span(start, after)).data))
            return true;
    }
    return false;
}

html_kind xmlref_judge_html(xmlref_string source, notation written,
                            void (*text_bracket)(void *user, const char *open), void *user)
{
    const char *end = source.data + source.length;
    bool markup = written == ESCAPED_HTML && memchr(source.data, '&', source.length), mixed = false;
    if (next_open(source.data, end)) {
        judge text = {source.data, end, written, .name_count = 0};
        find_end_tags(&text);
        for (const char *p = source.data, *open; (open = next_open(p, end));) {
            markup |= (p = pass_markup(&text, open)) != NULL;
            if (p)
                continue;
            p = open + 1;
            if (p == end || !(is_letter((uint8_t)*p) || strchr("/!?", *p)))
                continue; /* HTML takes this one as text too. */
            mixed = true;
            if (text_bracket)
                text_bracket(user, open);
        }
    }
    return !markup && !has_reference(source) ? NO_MARKUP
           : mixed                           ? SOME_BRACKETS_ARE_TEXT
                                             : ALL_MARKUP;
}
