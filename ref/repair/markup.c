/* Repairs of comments, processing instructions, XML declarations and CDATA sections. */
#include "repair.h"

/* Sets the event's text to a comment's, with a space after each hyphen that needs one. */
static bool separate_hyphens(xmlref_parser *parser, const char *p, const char *end)
{
    parser->scratch.length = 0;
    for (; p < end; p++)
        if (!append(parser, &parser->scratch, *p == '-' ? "- " : p,
                    *p == '-' && (p + 1 == end || p[1] == '-') ? 2 : 1))
            return false;
    parser->event.text = xmlref_buffer_string(&parser->scratch);
    return true;
}

const char *xmlref_unclosed_comment(xmlref_parser *parser, const char *start)
{
    const char *p, *end = xmlref_guess_end(parser, start, &p);
    return end && separate_hyphens(parser, start, p) ? emit(parser, XMLREF_COMMENT, end) : NULL;
}

/* A comment runs to the first '-->'. If the end of the text or another '<!-' comes before that,
 * it was never closed. */
const char *xmlref_repair_comment(xmlref_parser *parser, const char *p)
{
    const char *start = p + (p[3] == '-' ? 4 : 3);
    for (p = scan_to(start, '-');
         *p && !looking_at(p, "-->") && !(p - start >= 2 && looking_at(p - 2, "<!"));)
        p = scan_to(p + 1, '-');
    if (xmlref_starved(parser, p) || !looked(parser, start, p))
        return NULL;
    if (!looking_at(p, "-->"))
        return xmlref_unclosed_comment(parser, start);
    return separate_hyphens(parser, start, p) ? emit(parser, XMLREF_COMMENT, p + 3) : NULL;
}

/* The encoding that a broken or misplaced declaration names, if any. */
static xmlref_string salvage_encoding(const char *p, const char *end)
{
    while (p < end && !looking_at_any_case(p, "encoding"))
        p++;
    for (p += p < end ? 8 : 0; p < end && !is_letter((uint8_t)*p);)
        p++;
    return p < end ? span(p, xmlref_skip_enc_name(p)) : (xmlref_string){0};
}

/* It gives way to one with the settings before the fault, and its encoding wherever that stands. */
const char *xmlref_repair_xml_decl(xmlref_parser *parser, const fault *found)
{
    xmlref_event *event = &parser->event;
    const char *content_end, *end = found->from;
    if (found->rule == RULE(XML11_ENTITY_VERSION))
        event->version.data = NULL;
    else if ((end = xmlref_guess_end(parser, parser->token + 2, &content_end)))
        event->encoding = salvage_encoding(parser->token, content_end);
    if (!event->version.data)
        event->version = xmlref_string_of("1.0");
    return xmlref_drop(parser, parser->token, end) ? xmlref_obey_xml_decl(parser, end) : NULL;
}

/* A PI with no target, or a reserved one, is dropped. In content, one with none that does not end
 * as a PI does is text. The encoding of a late declaration is obeyed while it still can be. */
const char *xmlref_repair_target(xmlref_parser *parser, const char *p)
{
    const char *content_end, *end = xmlref_guess_end(parser, p + 2, &content_end);
    if (end && !starts_name(p + 2) && parser->step == xmlref_content &&
        !looking_at(content_end, "?>"))
        return as_text(parser, p, 1);
    if (!xmlref_drop(parser, p, end))
        return NULL;
    if (!starts_name(p + 2) || parser->document.phase != TENTATIVE || parser->frame.entity ||
        parser->depth)
        return end;
    if (!xmlref_check_token(parser, end))
        return NULL;
    xmlref_string label = salvage_encoding(p, content_end);
    xmlref_rule rule = xmlref_source_declare(&parser->document, label);
    if (parser->document.failed)
        return xmlref_out_of_memory(parser);
    return rule == XMLREF_RULE_COUNT ||
                   xmlref_fault(parser, (fault){rule, .at = label.data},
                                "the document cannot be read in the encoding '%.*s'", SHOWN(label))
               ? end
               : NULL;
}

/* It lacks the space after its target, or its '?>', or both. */
const char *xmlref_repair_pi(xmlref_parser *parser, const char *p)
{
    xmlref_string target = name_at(p + 2);
    const char *after = target.data + target.length, *start = skip_space(after);
    if (start == after &&
        !NOTED(parser, xmlref_expected(parser, RULE(PI), after, "white space or '?>'")))
        return NULL;
    const char *content_end = find_pi_end(parser, start), *end = content_end + 2;
    if (!*content_end) {
        /* Only the first is shown at the end, so that counting lines need not go to and fro. */
        if (!NOTED(parser, parser->frame.no_pi_end
                               ? xmlref_fault(parser, (fault){RULE(PI), .at = p},
                                              "no '?>' closes this processing instruction")
                               : xmlref_expected(parser, RULE(PI), content_end, "'?>'")))
            return NULL;
        parser->frame.no_pi_end = true;
        if (!(end = xmlref_guess_end(parser, start, &content_end)))
            return NULL;
    }
    parser->event.name = target;
    parser->event.text = span(start, content_end);
    return xmlref_emit_pi(parser, end);
}

const char *xmlref_repair_cd_start(xmlref_parser *parser, const char *p)
{
    return looking_at_any_case(p, "<![cdata") ? xmlref_open_cdata(parser, p + 8 + (p[8] == '['))
                                              : as_text(parser, p, 1);
}
