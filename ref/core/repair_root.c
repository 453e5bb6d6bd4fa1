/* Repairs of what stands before and after the root element. */
#include "repair.h"

const char *xmlref_repair_xml_decl(xmlref_parser *parser, const char *p)
{
    const char *content_end, *end = xmlref_guess_end(parser, p + 2, &content_end);
    if (!end || !reached(parser, end))
        return NULL;
    if (parser->document.phase != TENTATIVE || parser->frame.entity || parser->depth)
        return end;
    xmlref_string label = xmlref_salvage_encoding(span(p, content_end));
    xmlref_rule rule = xmlref_source_declare(&parser->document, label);
    if (parser->document.failed)
        return xmlref_out_of_memory(parser);
    return rule == XMLREF_RULE_COUNT ||
                   xmlref_fault(parser, rule, label.data,
                                "the document cannot be read in the encoding '%.*s'", SHOWN(label))
               ? end
               : NULL;
}

/* How far the sound comment or PI at `p` reaches, or where it is seen to be neither. */
static const char *probe_misc(const char *p, bool *sound)
{
    bool comment = looking_at(p, "<!--");
    *sound = comment ||
             (looking_at(p, "<?") && starts_name(p + 2) && !is_reserved_target(name_at(p + 2)));
    if (!*sound)
        return p;
    const char *end = comment ? scan_to_pair(p + 4, '-', '-') : scan_to_pair(p + 2, '?', '>');
    *sound = *end && end[1 + comment] == '>';
    return *sound ? end + 2 + comment : end;
}

/* The look goes no further than a token may, and then takes the root to be ended. */
bool xmlref_look_past_root(xmlref_parser *parser, const char *p)
{
    const char *start = p, *end = p;
    bool sound = !parser->root_ended;
    while (sound)
        end = probe_misc(p = skip_space(end), &sound);
    parser->work += (size_t)(end - start);
    bool far = (size_t)(end - parser->token) > parser->options.limits.token && !parser->root_ended;
    if (!far && xmlref_starved(parser, end))
        return false;
    parser->root_ended = *p && !far;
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

/* PHP begins a warning with "<br />" and another tag, which are a root element and a second one. */
const char *xmlref_liberal_root(xmlref_parser *parser, const char *p)
{
    const char *second = looking_at(p, "<br />") ? skip_space(p + 6) : NULL, *next;
    if (second && second - p < LOOKAHEAD && xmlref_starved(parser, second))
        return NULL;
    if (second && second - p < LOOKAHEAD && *second == '<' && starts_name(second + 1))
        next = reached(parser, p + 6) && xmlref_fault(parser, RULE(DOCUMENT), second, SECOND_ROOT)
                   ? xmlref_repair_prolog(parser, p)
                   : NULL;
    else if ((next = xmlref_start_tag(parser, p)) && parser->document.phase == TENTATIVE)
        parser->document.phase = DECODING;
    return next;
}

/* Junk before the root is dropped if it says nothing, or if the prolog goes on after it. Otherwise
 * it is content, and gets a root to stand in. */
const char *xmlref_repair_prolog(xmlref_parser *parser, const char *p)
{
    const char *end = looked(parser, p, skip_punctuation(p, parser->frame.end));
    if (!end || (end > p && *end == '<'))
        return end && reached(parser, end) ? end : NULL;
    end = parser->sought_prolog ? parser->frame.end : late_prolog(parser, p);
    if (end && *end)
        return reached(parser, end) ? end : NULL;
    if (!end || !looking_at(p, "<!") || !is_letter((uint8_t)p[2]))
        return end ? xmlref_supply_root(parser, p) : NULL;
    end = xmlref_repair_declaration(parser, p + 1, false);
    parser->sought_prolog |= end != NULL;
    return end;
}
