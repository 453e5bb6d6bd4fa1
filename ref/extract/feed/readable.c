#include "readable.h"

#include "core/characters.h"
#include "support/html_entities.h"
#include "support/words.h"
#include "xmlref/html.h"

enum { LONGEST_SCRIPT = 16 };

static void leave_gap(prose *text, gap wanted)
{
    wanted = wanted < text->greatest ? wanted : text->greatest;
    text->pending = wanted > text->pending ? wanted : text->pending;
}

static void break_line(prose *text)
{
    leave_gap(text, text->pending >= LINE ? PARAGRAPH : LINE);
}

/* The end of a run of printable ASCII with single spaces in it, which is most of most text. */
static const char *plain_run(const char *p, const char *end)
{
    for (bool after_space = false;; p++) {
        if (p == end || !in_range((uint8_t)*p, ' ' + after_space, '~'))
            return p - after_space;
        after_space = *p == ' ';
    }
}

/* No feed means a C1 control. It is Windows-1252 that was read as ISO-8859-1, or written &#146;. */
static const char *add_character(prose *text, const char *p, const char *end)
{
    uint32_t c;
    int length = xmlref_utf8_read(p, (size_t)(end - p), &c);
    c = length > 0 && is_char(c, false) ? xmlref_html_character(c) : REPLACEMENT_CHARACTER;
    xmlref_buffer_append_character(text->out, c);
    return p + (length > 0 ? length : 1);
}

static bool is_of_word(char c)
{
    return is_letter((uint8_t)c) || is_digit((uint8_t)c);
}

static void fill_gap(prose *text, char next)
{
    static const char gaps[][3] = {"", " ", " ", "\n", "\n\n"};
    xmlref_buffer *out = text->out;
    if (out->length &&
        (text->pending > IF_NEEDED || (is_of_word(out->data[out->length - 1]) && is_of_word(next))))
        xmlref_buffer_append(out, gaps[text->pending], 1 + (text->pending == PARAGRAPH));
    text->pending = NO_GAP;
}

void xmlref_add_words(prose *text, xmlref_string words)
{
    size_t line_ends = 0;
    for (const char *p = words.data, *end = p + words.length; p < end;) {
        if (is_space(*p)) {
            line_ends += *p == '\n';
            if (*p++ == '\n' && text->preformatted)
                break_line(text);
            leave_gap(text, text->plain && line_ends > 1 ? PARAGRAPH : SPACE);
            continue;
        }
        line_ends = 0;
        if (text->pending)
            fill_gap(text, *p);
        const char *run_end = plain_run(p, end);
        xmlref_buffer_append_string(text->out, span(p, run_end));
        p = run_end > p ? run_end : add_character(text, p, end);
    }
}

/* 10<sup>2</sup> is not 102. Figures have raised and lowered forms, and anything else gets a sign,
 * unless it reads as well on the line: the ending of 1st, or a footnote's [1]. */
static void mark_script(prose *text, bool raised)
{
    static const char figures[] = "0123456789+-=()";
    static const uint32_t high[] = {0x2070, 0xB9, 0xB2, 0xB3};
    static const char *const endings[] = {"st", "nd", "rd", "th", "e", "er", "re", "®", "™", NULL};
    char copy[LONGEST_SCRIPT + 1] = "";
    xmlref_buffer *out = text->out;
    size_t start = text->script_start, length = out->length - start;
    if (length > LONGEST_SCRIPT && xmlref_buffer_append_text(out, " ")) {
        /* It is a note, and is parted from the words beside it. */
        bool parted = !start || is_space(out->data[start]);
        memmove(out->data + start + !parted, out->data + start, length);
        out->data[start] = parted ? out->data[start] : ' ';
        out->length -= parted;
        leave_gap(text, IF_NEEDED);
    }
    if (!length || length > LONGEST_SCRIPT)
        return;
    memcpy(copy, out->data + start, length);
    size_t space = strspn(copy, " \n");
    const char *script = copy + space;
    if (!script[strspn(script, figures)]) {
        for (out->length = start + space; *script; script++) {
            uint32_t i = (uint32_t)(strchr(figures, *script) - figures);
            xmlref_buffer_append_character(out, !raised ? 0x2080 + i
                                                : i < 4 ? high[i]
                                                        : 0x2070 + i);
        }
    } else if (start && !space && *script != '[' &&
               !(raised && is_one_of(xmlref_string_of(script), endings))) {
        out->length = start;
        xmlref_buffer_format(out, strpbrk(script, " +-/,") ? "%c(%s)" : "%c%s", raised ? '^' : '_',
                             script);
    }
}

bool xmlref_stands_apart(xmlref_string name)
{
    static const char *const names[] = {"button", "select", "textarea", "label", "title",
                                        "iframe", "video",  "audio",    "svg",   NULL};
    return name.length > 2 && is_one_of(name, names);
}

/* An `alt` of one letter is the first of its word. */
static void add_alternative(prose *text, xmlref_string words)
{
    leave_gap(text, words.length > 1 ? IF_NEEDED : NO_GAP);
    xmlref_add_words(text, words);
    leave_gap(text, words.length > 1 ? IF_NEEDED : NO_GAP);
}

void xmlref_add_tag(prose *text, const xmlref_event *tag)
{
    static const char *const lines[] = {"li", "dt", "dd", "tr", NULL};
    static const char *const spaced[] = {"td", "th", "option", "rt", NULL};
    static const char *const struck[] = {"del", "s", "strike", NULL};
    bool start = tag->type == XMLREF_START_ELEMENT;
    if (tag->flags & XMLREF_HTML_KEEPS_SPACE)
        text->preformatted = start ? text->preformatted + 1 : text->preformatted - 1;
    if (!(tag->flags & (XMLREF_HTML_INLINE | XMLREF_HTML_FRAME))) {
        if (!xmlref_string_is(tag->name, "rp"))
            leave_gap(text, is_one_of(tag->name, spaced)  ? SPACE
                            : is_one_of(tag->name, lines) ? LINE
                                                          : PARAGRAPH);
    } else if (xmlref_string_is(tag->name, "sup") || xmlref_string_is(tag->name, "sub")) {
        if (start && !text->scripts++)
            text->script_start = text->out->length;
        else if (!start && !--text->scripts)
            mark_script(text, tag->name.data[2] == 'p');
    } else if (start && xmlref_string_is(tag->name, "br")) {
        break_line(text);
    } else if (xmlref_stands_apart(tag->name) || (!start && is_one_of(tag->name, struck))) {
        leave_gap(text, IF_NEEDED);
    }
    for (size_t i = 0; start && i < tag->attribute_count; i++)
        if (xmlref_string_is(tag->attributes[i].name, "alt"))
            add_alternative(text, tag->attributes[i].value);
}
