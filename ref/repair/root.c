/* Repairs of what stands before and after the root element. */
#include "repair.h"

enum { TENTATIVE_BYTES = 4096 };

/* How many of these bytes, up to the next '>', mean the same in every encoding that a late
 * declaration could name. */
size_t xmlref_ration_ascii(source *from, xmlref_string bytes)
{
    size_t count = 0;
    while (count < bytes.length && from->byte_offset + count < TENTATIVE_BYTES &&
           (uint8_t)bytes.data[count] < 0x80 && bytes.data[count] != '\x1B')
        if (bytes.data[count++] == '>')
            break;
    if (count || !bytes.length)
        return count;
    from->phase = DECODING;
    return bytes.length;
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

/* Misc*, while the root is still open to receive what follows. */
const char *xmlref_open_epilog(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return as_text(parser, p, (size_t)(skip_space(p) - p));
    if (*p)
        return xmlref_epilog(parser, p);
    return xmlref_undelimited(parser, p) ? xmlref_close_to(parser, 0, p) : NULL;
}

/* The root stays open if more than Misc* follows. The look goes no further than a token may. */
const char *xmlref_liberal_end_root(xmlref_parser *parser, const char *start)
{
    bool *root_ended = &state_of(parser)->root_ended, sound = !*root_ended;
    const char *p = start, *end = start;
    if (!xmlref_check_token(parser, start))
        return NULL;
    while (sound)
        end = probe_misc(p = skip_space(end), &sound);
    parser->work += (size_t)(end - start);
    bool far = (size_t)(end - parser->token) > parser->options.limits.token && !*root_ended;
    if (!far && xmlref_starved(parser, end))
        return NULL;
    if (!(*root_ended = *p && !far))
        return xmlref_end_root(parser, start);
    parser->step = xmlref_open_epilog;
    return start;
}

const char *xmlref_repair_epilog(xmlref_parser *parser, const char *p)
{
    if (!parser->depth)
        return xmlref_stop(parser, (fault){RULE(LIMIT_TOKEN), .at = p},
                           "content follows the root at more than the limit of %zu bytes",
                           parser->options.limits.token);
    parser->step = xmlref_content;
    return p;
}

const char *xmlref_supply_root(xmlref_parser *parser, const char *p)
{
    static const char name[SCAN_PADDING] = SUPPLIED_ROOT;
    clear_attributes(parser);
    parser->event.name = parser->event.local = xmlref_string_of(name);
    state_of(parser)->root_ended = true;
    return xmlref_open_element(parser, p, false);
}

/* The tags in which PHP wraps a warning. */
static bool is_warning_tag(const char *p)
{
    xmlref_string name = name_at(p + 1);
    return xmlref_string_is(name, "br") || xmlref_string_is(name, "b");
}

/* The XML declaration or DOCTYPE that follows junk, or else the end of the text. NULL if starved.
 * What has any other tags is no junk, but an earlier document. */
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
        if (looking_at(p, "<![") || (starts_name(p + 1) && !is_warning_tag(p)) ||
            (tags && (p[1] == '!' || p[1] == '?')))
            return parser->frame.end;
        tags |= starts_name(p + 1);
    }
}

/* No declaration can now change the encoding. */
static bool begin_content(xmlref_parser *parser, const char *p, bool *several)
{
    if (parser->document.phase == TENTATIVE)
        parser->document.phase = DECODING;
    return xmlref_survey(parser, p, several);
}

/* PHP begins a warning with "<br />" and another tag, which are a root element and a second one. */
const char *xmlref_liberal_start_root(xmlref_parser *parser, const char *p)
{
    const char *second = looking_at(p, "<br />") ? skip_space(p + 6) : NULL;
    if (second && second - p < LOOKAHEAD && xmlref_starved(parser, second))
        return NULL;
    if (second && second - p < LOOKAHEAD && *second == '<' && starts_name(second + 1))
        return xmlref_fault(parser, (fault){RULE(DOCUMENT), .at = second, .end = p + 6},
                            SECOND_ROOT);
    bool several = false;
    if (xmlref_starved(parser, p) || !begin_content(parser, p, &several))
        return NULL;
    return several ? xmlref_supply_root(parser, p) : xmlref_start_tag(parser, p);
}

/* Junk before the root is dropped if it says nothing, or if the prolog goes on after it. Otherwise
 * it is content, and gets a root to stand in. */
const char *xmlref_repair_prolog(xmlref_parser *parser, const char *p)
{
    const char *end = looked(parser, p, skip_punctuation(p, parser->frame.end));
    if (!end || (end > p && *end == '<'))
        return end;
    end = state_of(parser)->sought_prolog ? parser->frame.end : late_prolog(parser, p);
    if (end && *end)
        return xmlref_drop(parser, p, end);
    if (!end || !looking_at(p, "<!") || !is_letter((uint8_t)p[2]))
        return end && begin_content(parser, p, NULL) ? xmlref_supply_root(parser, p) : NULL;
    end = xmlref_drop(parser, p, xmlref_guess_declaration_end(parser, p + 1, false));
    state_of(parser)->sought_prolog |= end != NULL;
    return end;
}
