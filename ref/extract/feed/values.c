#include "values.h"

#include "html_field.h"
#include "link.h"
#include "support/array.h"

/* This bounds what one link can cost. */
enum { MOST_NESTED_BASES = 8 };

static const term *term_of(const part *field)
{
    return &xmlref_terms[field->term];
}

static xmlref_string or_absent(xmlref_string text)
{
    return text.length ? text : (xmlref_string){0};
}

bool xmlref_feed_has_failed(const feed *from)
{
    return from->tape.bytes.failed || from->url.failed || from->home.failed ||
           from->source.failed || from->base.failed || from->link.failed || from->text.failed ||
           from->html.failed;
}

/* Empty if it cannot be used. It lasts until the next call. */
static xmlref_string base_of(feed *from, const part *field)
{
    xmlref_string steps[MOST_NESTED_BASES], start = xmlref_buffer_string(&from->home);
    size_t count = 0;
    for (uint32_t number = field->base; number; count++) {
        const xml_base *step = ITEMS(&from->outline.bases, xml_base) + number - 1;
        if (count == MOST_NESTED_BASES || step->link.length > LONGEST_BASE)
            return xmlref_string_of("");
        steps[count] = step->link;
        number = xmlref_is_web_link(steps[count]) ? 0 : step->parent;
    }
    while (count--) {
        if (!xmlref_resolve_link(&from->link, start, steps[count]))
            return xmlref_string_of("");
        from->base.length = 0;
        xmlref_buffer_append_string(&from->base, xmlref_buffer_string(&from->link));
        start = xmlref_buffer_string(&from->base);
    }
    return start;
}

value xmlref_link_within(feed *from, const part *field, xmlref_string written)
{
    if (!written.length)
        return (value){0};
    xmlref_string start = xmlref_is_web_link(written) ? written : base_of(from, field);
    return xmlref_resolve_link(&from->link, start, written)
               ? (value){.good = xmlref_buffer_string(&from->link)}
               : (value){.unusable = written};
}

/* Less its white space, and the delimiters of a CDATA section that were escaped by mistake. */
static xmlref_string unwrapped(xmlref_string text)
{
    static const char start[] = "<![CDATA[";
    text = trimmed(text);
    if (!begins_with(text, start) || memcmp(text.data + text.length - 3, "]]>", 3) != 0)
        return text;
    return trimmed(span(text.data + strlen(start), text.data + text.length - 3));
}

/* The text that follows a tag, as far as the next one. */
static xmlref_string text_after(token tag)
{
    return unwrapped(xmlref_string_of(tag.end));
}

/* Feeds confuse these names. */
static xmlref_string url_of(const char *tag)
{
    static const char *const names[] = {"url", "href", "src", NULL};
    xmlref_string found = {0};
    for (size_t i = 0; names[i] && !found.length; i++)
        found = attribute_of(tag, names[i]);
    return found;
}

static xmlref_string member_of(const part *field, const char *name)
{
    for (token next = token_at(token_at(field->tag).end); next.start < field->end;
         next = token_at(next.end))
        if (next.marks & OPENS && is_word(next.text, name))
            return text_after(next);
    return (xmlref_string){0};
}

/* It may lie in an element, as in <pubDate><time>. A URL may be an attribute of that. */
static xmlref_string first_text(const part *field)
{
    for (token next = token_at(token_at(field->tag).end); next.start < field->end;
         next = token_at(next.end)) {
        if (!next.marks && trimmed(next.text).length)
            return unwrapped(next.text);
        if (next.marks & OPENS && field->meaning == LINK && url_of(next.start).length)
            return url_of(next.start);
    }
    return xmlref_string_of("");
}

/* For a field that holds no markup. RSS's own link prefers its text to an href. */
static xmlref_string written_in(const part *field)
{
    const term *known = term_of(field);
    xmlref_string text = xmlref_string_of(""), attribute = {0};
    if (*known->attribute)
        attribute = attribute_of(field->tag, known->attribute);
    if (!attribute.length && (field->meaning == IMAGE || field->meaning >= ENCLOSURE))
        attribute = url_of(field->tag);
    if (!(known->traits & (ON_ENTRY | WRAPS)))
        text = field->meaning == IMAGE || field->meaning == AUTHOR
                   ? text_after(token_at(field->tag))
                   : first_text(field);
    if (field->meaning == IMAGE && !text.length && member_of(field, "url").data)
        text = member_of(field, "url");
    return attribute.length && !(known->vocabulary == RSS && text.length) ? attribute : text;
}

value xmlref_link_of(feed *from, const part *field)
{
    return field ? xmlref_link_within(from, field, written_in(field)) : (value){0};
}

/* Escapes `special`, and an '&' that could begin a reference. To escape more would cost memory. */
static void escape_sparingly(xmlref_buffer *out, xmlref_string text, char special)
{
    while (text.length) {
        xmlref_buffer_append_string(out, take_until(&text, (char[]){special, '&', '\0'}));
        if (!text.length)
            return;
        char c = *text.data;
        advance(&text, 1);
        if (c == special)
            xmlref_buffer_format(out, "&#%d;", c);
        else if (text.length > 1 && (is_letter((uint8_t)*text.data) || *text.data == '#') &&
                 (is_letter((uint8_t)text.data[1]) || is_digit((uint8_t)text.data[1])))
            xmlref_buffer_append_text(out, "&amp;");
        else
            xmlref_buffer_append_text(out, "&");
    }
}

static char rarer_quote(const char *text)
{
    ptrdiff_t balance = 0;
    for (; *text; text++)
        balance += (*text == '"') - (*text == '\'');
    return balance > 0 ? '\'' : '"';
}

/* A repair's end tag is left out, or it would make markup of `vector<int>`. */
static void append_tag(xmlref_buffer *out, token tag)
{
    if (tag.marks & CLOSES && (is_word(tag.text, "br") || tag.marks & UNCLOSED))
        return;
    xmlref_buffer_append_text(out, tag.marks & CLOSES ? "</" : "<");
    xmlref_buffer_append_string(out, tag.text);
    for (const char *p = tag.text.data + tag.text.length + 1; *p; p += strlen(p) + 1) {
        const char *name = p;
        char quote = rarer_quote(p += strlen(p) + 1);
        xmlref_buffer_format(out, " %s=%c", name, quote);
        escape_sparingly(out, xmlref_string_of(p), quote);
        xmlref_buffer_append(out, &quote, 1);
    }
    xmlref_buffer_append_text(out, ">");
}

static void decode_base64(xmlref_buffer *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = 0;
    unsigned bits = 0, count = 0;
    for (size_t i = 0; i < text->length; i++) {
        const char *digit = memchr(digits, text->data[i], sizeof digits - 1);
        if (!digit)
            continue;
        bits = (bits & 0xFF) << 6 | (unsigned)(digit - digits);
        if ((count += 6) >= 8)
            text->data[length++] = (char)(bits >> (count -= 8));
    }
    text->length = length;
}

static notation notation_of(const part *field)
{
    notation written = term_of(field)->notation;
    return written == AS_TYPE_SAYS ? xmlref_atom_notation(attribute_of(field->tag, "type"),
                                                          attribute_of(field->tag, "mode"))
                                   : written;
}

/* The field's content, and its notation, which elements inside it can change. */
static xmlref_string source_of(feed *from, const part *field, notation *written)
{
    token next = token_at(token_at(field->tag).end);
    bool typed = term_of(field)->notation == AS_TYPE_SAYS;
    bool base64 = typed && is_word(attribute_of(field->tag, "mode"), "base64");
    *written = notation_of(field);
    if (!typed && *written == PLAIN)
        return written_in(field);
    if (!base64 && (next.start >= field->end || (!next.marks && next.end >= field->end))) {
        *written = *written == INLINE_XHTML ? PLAIN : *written;
        return next.marks                   ? xmlref_string_of("")
               : typed && *written == PLAIN ? trimmed(next.text)
                                            : unwrapped(next.text);
    }
    if (*written == PLAIN && !base64)
        *written = INLINE_XHTML;
    else if (*written == PERHAPS_HTML)
        *written = USUALLY_HTML;
    from->source.length = 0;
    for (; next.start < field->end; next = token_at(next.end)) {
        if (next.marks)
            append_tag(&from->source, next);
        else if (*written == INLINE_XHTML)
            escape_sparingly(&from->source, next.text, '<');
        else
            xmlref_buffer_append_string(&from->source, next.text);
    }
    if (base64)
        decode_base64(&from->source);
    return trimmed(xmlref_buffer_string(&from->source));
}

static html_field html_in(feed *from, const part *field)
{
    html_field found = {.kind = NO_MARKUP};
    found.source = source_of(from, field, &found.written);
    found.written = found.written == INLINE_XHTML ? ESCAPED_HTML : found.written;
    if (found.written != PLAIN)
        found.kind = xmlref_judge_html(found.source, found.written, NULL, NULL);
    return found;
}

/* Returns false if the source is beyond a limit. */
static bool read_html(feed *from, html_field field, prose *text, const rebuilding *html)
{
    field.text = text;
    field.html = html;
    html_outcome outcome = xmlref_read_html_field(&field, &from->grammar, from->text.allocator);
    from->text.failed |= outcome == HTML_OUT_OF_MEMORY;
    return outcome == HTML_READ;
}

static void discard_html(void *user, xmlref_buffer *out)
{
    ((feed *)user)->html_state = HTML_IS_TOO_LONG;
    out->length = 0;
}

/* One reading of the HTML gives both forms, unless the second is too long to keep. */
static void cook(feed *from, const part *field)
{
    bool lengthy = field->meaning == DESCRIPTION || field->meaning == CONTENT;
    const prose empty = {&from->text, lengthy ? PARAGRAPH : SPACE, .plain = false};
    prose text = empty;
    html_field html = html_in(from, field);
    from->text.length = from->html.length = 0;
    from->html_state = HTML_IS_KEPT;
    from->cooked = field;
    if (html.kind != NO_MARKUP) {
        rebuilding job = {{&from->html, discard_html, from}, base_of(from, field), &from->link};
        if (read_html(from, html, &text, lengthy ? &job : NULL))
            return;
    }
    text = empty;
    text.plain = true;
    from->text.length = 0;
    from->html_state = NOT_HTML;
    xmlref_add_words(&text, html.source);
}

xmlref_string xmlref_text_of(feed *from, const part *field)
{
    if (!field) {
        from->cooked = NULL;
        return (xmlref_string){0};
    }
    if (from->cooked != field)
        cook(from, field);
    return or_absent(xmlref_buffer_string(&from->text));
}

bool xmlref_has_html(const feed *from)
{
    return from->cooked && (from->html_state == NOT_HTML
                                ? from->text.length
                                : from->html.length || from->html_state == HTML_IS_TOO_LONG);
}

typedef struct relay {
    const sink *to;
    void (*escape)(xmlref_buffer *out, xmlref_string text);
} relay;

static void relay_html(void *user, xmlref_buffer *html)
{
    const relay *onward = user;
    put_escaped(onward->to, xmlref_buffer_string(html), onward->escape);
    html->length = 0;
}

void xmlref_write_field_html(feed *from, const sink *to,
                             void escape(xmlref_buffer *out, xmlref_string text))
{
    relay onward = {to, escape};
    const sink through = {&from->html, relay_html, &onward};
    if (from->html_state == HTML_IS_KEPT) {
        put_escaped(to, xmlref_buffer_string(&from->html), escape);
        return;
    }
    from->html.length = 0;
    if (from->html_state == NOT_HTML) {
        xmlref_write_paragraphs(&through, xmlref_buffer_string(&from->text));
    } else {
        read_html(from, html_in(from, from->cooked), NULL,
                  &(rebuilding){through, base_of(from, from->cooked), &from->link});
    }
    relay_html(&onward, &from->html);
}

/* If the best date cannot be read, another of the same meaning may serve. */
static value date_of(feed *from, const fields *of, meaning field, moment *when)
{
    bool found = xmlref_read_date(when, xmlref_text_of(from, of->best[field]));
    for (const part *next = of->first; next && of->best[field] && !found;
         next = next_part(from, next))
        found = next->meaning == field && xmlref_read_date(when, xmlref_text_of(from, next));
    return found ? (value){.good = xmlref_string_of(when->utc)}
                 : (value){.unusable = xmlref_text_of(from, of->best[field])};
}

static bool is_blank(const part *field)
{
    token next = token_at(token_at(field->tag).end);
    if (term_of(field)->notation == PLAIN)
        return !written_in(field).length;
    while (next.start < field->end && !next.marks && !trimmed(next.text).length)
        next = token_at(next.end);
    return next.start >= field->end || notation_of(field) == BINARY;
}

static void offer(const part **held, const part *field)
{
    if (!*held || field->rank < (*held)->rank)
        *held = field;
}

static bool is_permalink(const part *id)
{
    return term_of(id)->traits & PERMALINK && xmlref_is_web_link(written_in(id)) &&
           !is_word(attribute_of(id->tag, "isPermaLink"), "false");
}

fields xmlref_fields_of(feed *from, size_t number)
{
    fields found = {
        part_numbered(&from->outline, ITEMS(&from->outline.entries, entry)[number].first),
        .best = {0}};
    const part **best = found.best;
    for (const part *next = found.first; next; next = next_part(from, next))
        if (next->meaning < OTHER_LINK && !is_blank(next))
            offer(&best[next->meaning], next);
    if (best[CONTENT])
        offer(&best[DESCRIPTION], best[CONTENT]);
    if (!best[LINK] && best[ID] && is_permalink(best[ID]))
        best[LINK] = best[ID];
    return found;
}

value xmlref_value_of(feed *from, const fields *of, meaning field, moment *when)
{
    if (field == LINK || field == IMAGE)
        return xmlref_link_of(from, of->best[field]);
    if (field == PUBLISHED || field == UPDATED)
        return date_of(from, of, field, when);
    xmlref_string text = xmlref_text_of(from, of->best[field]);
    if (field == DESCRIPTION && !text.data && of->best[CONTENT])
        text = xmlref_text_of(from, of->best[CONTENT]);
    return (value){.good = text};
}

static void set_home(feed *from, xmlref_string link)
{
    if (!xmlref_is_web_link(link))
        return;
    from->home.length = 0;
    xmlref_buffer_append_string(&from->home, link);
}

/* Without the feed's own URL, the channel's link stands in for it, or else its `self` link. */
void xmlref_find_home(feed *from)
{
    set_home(from, xmlref_buffer_string(&from->url));
    if (from->url.length)
        return;
    fields channel = xmlref_fields_of(from, 0);
    for (const part *next = channel.first; next && !from->home.length; next = next_part(from, next))
        if (next->meaning == OTHER_LINK && is_word(relation_of(next->tag), "self"))
            set_home(from, xmlref_link_of(from, next).good);
    const part *link = channel.best[LINK];
    xmlref_string resolved = xmlref_link_of(from, link).good;
    /* A link that leans on the `self` link must not be resolved a second time, against itself. */
    if (resolved.data && (!from->home.length || xmlref_is_web_link(written_in(link))))
        set_home(from, resolved);
}

person xmlref_person_of(feed *from, const part *author)
{
    person found = {member_of(author, "name"), member_of(author, "email"),
                    member_of(author, "uri")};
    found.link = found.link.data ? found.link : member_of(author, "url");
    if (!found.name.data && !found.email.data && !found.link.data) {
        xmlref_string text = xmlref_text_of(from, author);
        return text.data ? xmlref_split_person(text) : found;
    }
    from->cooked = NULL;
    from->text.length = 0;
    if (found.name.data)
        xmlref_add_words(&(prose){&from->text, SPACE, .plain = true}, found.name);
    return (person){or_absent(xmlref_buffer_string(&from->text)), or_absent(found.email),
                    or_absent(found.link)};
}

xmlref_string xmlref_next_category(const part *field, xmlref_string *rest)
{
    xmlref_string found = {0};
    while (rest->length && !found.length) {
        found = trimmed(take_until(rest, term_of(field)->traits & COMMAS ? "," : ""));
        advance(rest, rest->length > 0);
    }
    return or_absent(found);
}
