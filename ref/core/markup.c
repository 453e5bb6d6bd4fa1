/* Text, comments, processing instructions and CDATA sections: sections 2.4 to 2.7. */
#include "repair.h"

/* Text ends before a flaw, so that events and repairs come in one order for any pieces. */
const char *xmlref_text(xmlref_parser *parser, const char *p, const char *end)
{
    if (end > parser->watch) {
        const source *from = parser->frame.source;
        if (!xmlref_report_flaws(parser, p + 1))
            return NULL;
        if (next_flaw(from) && source_at(from, next_flaw(from)->offset) < end)
            end = source_at(from, next_flaw(from)->offset);
    }
    parser->event.text = span(p, end);
    parser->event.flags = 0;
    return emit(parser, XMLREF_TEXT, end);
}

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

/* A comment runs to the first '-->'. If the end of the text or another '<!-' comes before that,
 * it was never closed. */
static const char *repair_comment(xmlref_parser *parser, const char *start)
{
    const char *p = scan_to(start, '-'), *end, *content_end;
    while (*p && !looking_at(p, "-->") && !(p - start >= 2 && looking_at(p - 2, "<!")))
        p = scan_to(p + 1, '-');
    if (xmlref_starved(parser, p) || !looked(parser, start, p))
        return NULL;
    if (looking_at(p, "-->"))
        end = (content_end = p) + 3;
    else
        end = xmlref_guess_end(parser, start, &content_end);
    return end && reached(parser, end) && separate_hyphens(parser, start, content_end)
               ? emit(parser, XMLREF_COMMENT, end)
               : NULL;
}

/* [15] Comment ::= '<!--' ((Char - '-') | ('-' (Char - '-')))* '-->' */
const char *xmlref_comment(xmlref_parser *parser, const char *p)
{
    if (p[3] != '-')
        return xmlref_expected(parser, RULE(COMMENT), p + 3, "the second '-' of '<!--'")
                   ? repair_comment(parser, p + 3)
                   : NULL;
    const char *start = p + 4, *end = scan_to_pair(start, '-', '-');
    if (likely(*end && end[2] == '>')) {
        parser->event.text = span(start, end);
        return reached(parser, end + 3) ? emit(parser, XMLREF_COMMENT, end + 3) : NULL;
    }
    if (*end && end[2]
            ? xmlref_fault(parser, RULE(COMMENT), end, "'--' is not allowed inside a comment")
            : xmlref_expected(parser, RULE(COMMENT), parser->frame.end, "'-->'"))
        return repair_comment(parser, start);
    return began(parser, RULE(COMMENT), p);
}

static bool misplaced_declaration(xmlref_parser *parser, const char *p)
{
    if (!looking_at(p, "<?xml") || !is_space(p[5]))
        return xmlref_fault(parser, RULE(PI_TARGET), p + 2,
                            "'%.3s' is not allowed as the target of a processing instruction",
                            p + 2);
    if (parser->frame.entity)
        return xmlref_fault(
            parser, RULE(TEXT_DECL_POSITION), p,
            "a text declaration is allowed only at the very start of an external entity");
    return xmlref_fault(parser, RULE(XML_DECL), p,
                        "the XML declaration is allowed only at the very start, with not even "
                        "white space or a blank line before it");
}

/* With no target, it is dropped. In content, one that does not end as a PI does is text. */
static const char *repair_untargeted(xmlref_parser *parser, const char *p)
{
    const char *content_end, *end = xmlref_guess_end(parser, p + 2, &content_end);
    if (end && parser->step == xmlref_content && !looking_at(content_end, "?>"))
        return xmlref_text(parser, p, p + 1);
    return end && reached(parser, end) ? end : NULL;
}

/* [16] PI ::= '<?' PITarget (S (Char* - (Char* '?>' Char*)))? '?>' */
const char *xmlref_pi(xmlref_parser *parser, const char *p)
{
    xmlref_string target = name_at(p + 2);
    const char *after = target.data + target.length, *start = skip_space(after), *content_end;
    if (!starts_name(p + 2))
        return xmlref_expected(parser, RULE(PI_TARGET), p + 2,
                               "the target of a processing instruction")
                   ? repair_untargeted(parser, p)
                   : NULL;
    if (is_reserved_target(target) && !xmlref_starved(parser, after))
        return misplaced_declaration(parser, p) ? xmlref_repair_xml_decl(parser, p) : NULL;
    if (start == after && !looking_at(after, "?>") &&
        !xmlref_expected(parser, RULE(PI), after, "white space or '?>'"))
        return NULL;
    content_end = parser->frame.no_pi_end ? parser->frame.end : scan_to_pair(start, '?', '>');
    const char *end = content_end + 2;
    if (!*content_end) {
        /* Only the first is shown at the end, so that counting lines need not go to and fro. */
        if (parser->frame.no_pi_end
                ? !xmlref_fault(parser, RULE(PI), p, "no '?>' closes this processing instruction")
                : !xmlref_expected(parser, RULE(PI), content_end, "'?>'"))
            return NULL;
        parser->frame.no_pi_end = true;
        end = xmlref_guess_end(parser, start, &content_end);
    }
    if (!end || !reached(parser, end))
        return NULL;
    if (!parser->options.no_namespaces && has_colon(target)) {
        if (!xmlref_fault(parser, RULE(NS_NCNAME), target.data, "the target '%.*s' has a colon",
                          SHOWN(target)))
            return NULL;
        xmlref_remove_colons(target);
    }
    parser->event.name = target;
    parser->event.text = span(start, content_end);
    return emit(parser, XMLREF_PI, end);
}

/* [20] CData ::= (Char* - (Char* ']]>' Char*))
 * [21] CDEnd ::= ']]>' */
static const char *cdata(xmlref_parser *parser, const char *p)
{
    const char *end = scan_to_pair(p, ']', ']');
    while (*end && end[2] != '>')
        end = scan_to_pair(end + 1, ']', ']');
    if (!*end)
        end = hold_brackets(parser, p, end);
    if (end > p)
        return xmlref_text(parser, p, end);
    if (looking_at(p, "]]>")) {
        p += 3;
    } else if (xmlref_more_may_come(parser) || !xmlref_expected(parser, RULE(CD_END), p, "']]>'")) {
        return xmlref_began_at(parser, parser->frame.entity ? RULE(ENTITY_CONTENT) : RULE(CD_END),
                               &parser->markup);
    }
    parser->step = xmlref_content;
    return reached(parser, p) ? emit(parser, XMLREF_END_CDATA, p) : NULL;
}

/* [18] CDSect ::= CDStart CData CDEnd
 * [19] CDStart ::= '<![CDATA[', of which the caller has seen '<![' */
const char *xmlref_cdata_start(xmlref_parser *parser, const char *p)
{
    const char *end = p + 9;
    if (unlikely(!looking_at(p, "<![CDATA["))) {
        if (xmlref_starved(parser, p) ||
            !xmlref_bad_keyword(parser, RULE(CD_START), p,
                                "a CDATA section begins with exactly '<![CDATA['"))
            return NULL;
        if (!looking_at_any_case(p, "<![cdata"))
            return xmlref_text(parser, p, p + 1);
        end = p + 8 + (p[8] == '[');
    }
    if (!reached(parser, end))
        return NULL;
    parser->markup.at = p;
    parser->step = cdata;
    return emit(parser, XMLREF_START_CDATA, end);
}
