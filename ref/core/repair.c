/* The repairs of liberal mode that take more than a line. docs/recovery.md specifies them all.
 *
 * A repair may look ahead, but it waits until all that it looks at has arrived, so the result does
 * not depend on the pieces. No look passes the next place where the same look could begin, so the
 * time stays linear. */
#include "grammar.h"

enum { LOOKAHEAD = 4096 };

void xmlref_remove_colons(xmlref_string name)
{
    for (char *p = (char *)name.data; p < name.data + name.length; p++)
        if (*p == ':')
            *p = '_';
}

/* Passes on where a look ended, or gives NULL if it ran into input yet to come. */
static const char *looked(xmlref_parser *parser, const char *start, const char *end)
{
    parser->work += (size_t)(end - start);
    return !*end && xmlref_more_may_come(parser) ? NULL : end;
}

static const char *next_bracket(xmlref_parser *parser, const char *p)
{
    return looked(parser, p, scan_to_any(p, '<', '>', '\0'));
}

const char *xmlref_guess_end(xmlref_parser *parser, const char *p, const char **content_end)
{
    const char *end = *content_end = next_bracket(parser, p);
    if (!end)
        return NULL;
    if (*end == '>' && end > p && (end[-1] == '?' || end[-1] == '-'))
        --*content_end;
    return end + (*end == '>');
}

/* The closing quote of a literal in which `p` stands, if the next such quote is near and looks like
 * one that closes. Otherwise the end of the text; NULL if starved. */
static const char *closing_quote(xmlref_parser *parser, const char *p, char quote)
{
    size_t rest = (size_t)(parser->frame.end - p);
    const char *found = memchr(p, quote, rest < LOOKAHEAD ? rest : LOOKAHEAD);
    parser->work += found ? (size_t)(found - p) : rest < LOOKAHEAD ? rest : LOOKAHEAD;
    if (!found)
        return rest < LOOKAHEAD && xmlref_more_may_come(parser) ? NULL : parser->frame.end;
    if (xmlref_starved(parser, found))
        return NULL;
    bool closes =
        is_space(found[1]) || found[1] == '>' || found[1] == '[' || looking_at(found + 1, "/>");
    return closes && found[-1] != '=' ? found : parser->frame.end;
}

const char *xmlref_guess_value_end(xmlref_parser *parser, const char *start, const char *p,
                                   char quote)
{
    const char *end = closing_quote(parser, p, quote);
    if (!end || *end)
        return end;
    end = memchr(start, '>', (size_t)(p - start));
    return !end ? p : end > start && end[-1] == '/' ? end - 1 : end;
}

const char *xmlref_repair_declaration(xmlref_parser *parser, const char *p, bool doctype)
{
    const char *start = p;
    for (p += *p == '<'; p && *p && *p != '<'; p++) {
        if (*p == '>' || (*p == '[' && doctype))
            return reached(parser, p + 1) ? p + 1 : NULL;
        const char *end = is_quote(*p) ? closing_quote(parser, p + 1, *p) : p;
        if (!end)
            return NULL;
        p = *end ? end : p;
    }
    return looked(parser, start, p) && reached(parser, p) ? p : NULL;
}

const char *xmlref_repair_xml_decl(xmlref_parser *parser, const char *p)
{
    const char *content_end, *end = xmlref_guess_end(parser, p + 2, &content_end);
    if (!end || !reached(parser, end))
        return NULL;
    if (parser->document.phase == TENTATIVE && !parser->frame.entity && !parser->depth)
        xmlref_source_declare(&parser->document, xmlref_salvage_encoding(span(p, content_end)));
    return end;
}

/* Attribute, however it is written, in a tag that has a '>' at `close`. */
static const char *loose_attribute(xmlref_parser *parser, const char *p, const char *close)
{
    const char *local = p, *name_end = skip_name_chars(p, &local), *value = skip_space(name_end);
    xmlref_attribute *added = new_attribute(parser, p, local, name_end);
    if (!added)
        return NULL;
    if (*value != '=' && !is_quote(*value)) {
        added->value = xmlref_string_of("");
        return name_end;
    }
    while (*value == '=' || is_space(*value))
        value++;
    if (is_quote(*value))
        return xmlref_att_value(parser, value + 1, *value, NULL, &added->value);
    const char *end = value;
    while (end < close && !is_space(*end) && !is_quote(*end))
        end++;
    return xmlref_att_value(parser, value, '\0',
                            end == close && end > value && end[-1] == '/' ? end - 1 : end,
                            &added->value);
}

/* `p` is the end of the name, or of the last attribute that was whole. */
const char *xmlref_repair_start_tag(xmlref_parser *parser, const char *p)
{
    const char *tag = parser->token, *close = next_bracket(parser, p);
    if (!close)
        return NULL;
    if (!parser->attributes.length) {
        /* What is surely not a tag is text, as in "a <b and c" or "<me@example.org>". */
        bool separated = is_space(*p) || *p == '/' || *p == '=' || is_quote(*p);
        if (!*p)
            return p;
        if (!separated || (*close == '<' && skip_space(p) != close))
            return parser->depth ? xmlref_text(parser, tag, tag + 1)
                                 : xmlref_supply_root(parser, tag);
    }
    while (p < close && *close != '<') {
        if (!starts_name(p)) {
            p = name_at(p).length ? p + name_at(p).length : p + 1;
            while (is_continuation(*p))
                p++;
        } else if (!(p = loose_attribute(parser, p, close)) ||
                   (p > close && !(close = next_bracket(parser, p)))) {
            return NULL;
        }
    }
    /* With no '>' before the next '<', the tag ends here, and what is left of it is text. */
    if (*close == '<')
        return xmlref_open_element(parser, p + (*p == '/'), *p == '/');
    const char *last = close;
    while (is_space(last[-1]))
        last--;
    return xmlref_open_element(parser, close + (*close == '>'), last[-1] == '/');
}

/* An end tag matches without regard to letter case, or to colons, which a repair may have changed.
 */
static bool set_key(xmlref_parser *parser, xmlref_string name)
{
    parser->key.length = 0;
    if (!append_string(parser, &parser->key, name))
        return false;
    for (size_t i = 0; i < name.length; i++)
        parser->key.data[i] = to_lower(name.data[i]);
    xmlref_remove_colons(xmlref_buffer_string(&parser->key));
    return true;
}

/* Brings `open_names` up to date. Only a bad end tag pays for it, and once for each element. */
static bool index_open_elements(xmlref_parser *parser)
{
    element *open = ITEMS(parser->elements, element);
    size_t count = parser->depth;
    while (count && !open[count - 1].indexed)
        count--;
    xmlref_table_truncate(&parser->open_names, count);
    for (; count < parser->depth; open[count++].indexed = true)
        if (!set_key(parser, element_name(parser, &open[count])) ||
            !add(parser, &parser->open_names, xmlref_buffer_string(&parser->key), 0))
            return false;
    return true;
}

const char *xmlref_repair_end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = name_at(skip_space(p + 2)),
                  wanted = element_name(parser, innermost(parser));
    const char *end = name.data + name.length, *close = next_bracket(parser, end);
    if (!close)
        return NULL;
    if (*close == '>')
        end = close + 1;
    else if (name.length > wanted.length && memcmp(name.data, wanted.data, wanted.length) == 0)
        end = name.data + (name.length = wanted.length);
    else if (!name.length && *close)
        return xmlref_text(parser, p, p + 1);
    if (!reached(parser, end) || !index_open_elements(parser) ||
        !set_key(parser, name.length ? name : wanted))
        return NULL;
    size_t depth = xmlref_table_find(&parser->open_names, xmlref_buffer_string(&parser->key));
    /* A stray end tag is dropped, and so is one that would reach outside its entity. */
    return depth == XMLREF_ABSENT || depth < parser->frame.depth
               ? end
               : xmlref_close_to(parser, depth, end);
}

bool xmlref_look_past_root(xmlref_parser *parser, const char *p)
{
    const char *start = p;
    if (parser->root_ended) {
        parser->root_ended = *p || xmlref_more_may_come(parser);
        return *p || !parser->root_ended;
    }
    for (p = skip_space(p); looking_at(p, "<!--") || (looking_at(p, "<?") && starts_name(p + 2));) {
        const char *end =
            p[1] == '!' ? scan_to_pair(p + 4, '-', '-') : scan_to_pair(p + 2, '?', '>');
        if (!looked(parser, p, end) || xmlref_starved(parser, end))
            return false;
        if (!*end || (p[1] == '!' && end[2] != '>') || is_reserved_target(name_at(p + 2)))
            break;
        p = skip_space(end + (p[1] == '!' ? 3 : 2));
    }
    parser->work += (size_t)(p - start);
    if (xmlref_starved(parser, p))
        return false;
    parser->root_ended = *p;
    return true;
}

const char *xmlref_supply_root(xmlref_parser *parser, const char *p)
{
    static const char name[SCAN_PADDING] = SUPPLIED_ROOT;
    clear_attributes(parser);
    parser->event.name = parser->event.local = xmlref_string_of(name);
    parser->root_ended = true;
    return xmlref_open_element(parser, p, false);
}

/* The XML declaration or DOCTYPE that follows junk, or else the end of the text. NULL if starved.
 */
static const char *late_prolog(xmlref_parser *parser, const char *start)
{
    bool tags = false;
    for (const char *p = start;; p++) {
        p = scan_to(p, '<');
        if (p - start >= LOOKAHEAD)
            return parser->frame.end;
        if (xmlref_starved(parser, p))
            return NULL;
        if (!*p || (!parser->declared && looking_at(p, "<?xml") && is_space(p[5])) ||
            (!tags && !parser->has_doctype && looking_at(p, "<!DOCTYPE")))
            return p;
        if (looking_at(p, "<![") || (tags && (p[1] == '!' || p[1] == '?')))
            return parser->frame.end;
        tags |= starts_name(p + 1);
    }
}

/* PHP begins a warning with "<br />\n<b>", which is a root element and a second one. */
static const char *after_php_warning(xmlref_parser *parser, const char *p)
{
    static const char warning[] = "<br />\n<b>";
    size_t rest = (size_t)(parser->frame.end - p), length = sizeof warning - 1;
    if (parser->sought_prolog || parser->declared || parser->has_doctype ||
        memcmp(p, warning, rest < length ? rest : length) != 0)
        return p;
    if (rest < length)
        return xmlref_more_may_come(parser) ? NULL : p;
    const char *prolog = late_prolog(parser, p);
    if (!prolog || !*prolog)
        return prolog ? p : NULL;
    return xmlref_fault(parser, RULE(DOCUMENT), p + strlen("<br />\n"), SECOND_ROOT) &&
                   reached(parser, prolog)
               ? prolog
               : NULL;
}

const char *xmlref_liberal_root(xmlref_parser *parser, const char *p)
{
    const char *next = after_php_warning(parser, p);
    if (next == p && (next = xmlref_start_tag(parser, p)) && parser->document.phase == TENTATIVE)
        parser->document.phase = DECODING;
    return next;
}

static bool says_nothing(uint32_t c)
{
    return c < 0x80 ? c && c != '<' && !is_letter(c) && !is_digit(c)
                    : c == 0xA0 || c == 0xFEFF || c == REPLACEMENT_CHARACTER;
}

/* Junk before the root is dropped if the prolog goes on after it, or if it says nothing. Otherwise
 * it is content, and gets a root to stand in. */
const char *xmlref_repair_prolog(xmlref_parser *parser, const char *p)
{
    if (!parser->sought_prolog) {
        const char *prolog = late_prolog(parser, p);
        if (!prolog || (*prolog && !reached(parser, prolog)))
            return NULL;
        if (*prolog)
            return prolog;
    }
    const char *end = p;
    if (looking_at(p, "<!") && is_letter((uint8_t)p[2])) {
        end = xmlref_repair_declaration(parser, p, false);
    } else {
        uint32_t c;
        for (const char *next; next = get_utf8(end, &c), says_nothing(c);)
            end = next;
        if (looked(parser, p, end) && (*end != '<' || end == p))
            return xmlref_supply_root(parser, p);
        end = *end && reached(parser, end) ? end : NULL;
    }
    parser->sought_prolog |= end != NULL;
    return end;
}
