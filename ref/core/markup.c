/* Comments, processing instructions and CDATA sections: sections 2.5 to 2.7. */
#include "grammar.h"

/* [15] Comment ::= '<!--' ((Char - '-') | ('-' (Char - '-')))* '-->' */
const char *xmlref_comment(xmlref_parser *parser, const char *p)
{
    if (!looking_at(p, "<!--"))
        return xmlref_expected(parser, RULE(COMMENT), p + 3, "the second '-' of '<!--'");
    const char *start = p + 4, *end = scan_to_pair(start, '-', '-');
    if (!*end || !end[2])
        return xmlref_expected(parser, RULE(COMMENT), parser->frame.end, "'-->'");
    if (!looking_at(end, "-->"))
        return xmlref_fault(parser, (fault){RULE(COMMENT), .at = end, .began.at = p},
                            "'--' is not allowed inside a comment");
    parser->event.text = span(start, end);
    return emit(parser, XMLREF_COMMENT, end + 3);
}

static const char *reserved_target(xmlref_parser *parser, const char *p)
{
    if (!looking_at(p, "<?xml") || !is_space(p[5]))
        return xmlref_fault(parser, (fault){RULE(PI_TARGET), .at = p + 2, .depends = p + 5},
                            "'%.3s' is not allowed as the target of a processing instruction",
                            p + 2);
    if (parser->frame.entity)
        return xmlref_fault(
            parser, (fault){RULE(TEXT_DECL_POSITION), .at = p},
            "a text declaration is allowed only at the very start of an external entity");
    return xmlref_fault(parser, (fault){RULE(XML_DECL), .at = p, .depends = p + 5},
                        "the XML declaration is allowed only at the very start, with not even "
                        "white space or a blank line before it");
}

/* [16] PI ::= '<?' PITarget (S (Char* - (Char* '?>' Char*)))? '?>' */
const char *xmlref_pi(xmlref_parser *parser, const char *p)
{
    xmlref_string target = name_at(p + 2);
    const char *after = target.data + target.length;
    if (!starts_name(target.data))
        return xmlref_expected(parser, RULE(PI_TARGET), target.data,
                               "the target of a processing instruction");
    if (is_reserved_target(target))
        return reserved_target(parser, p);
    if (!is_space(*after) && !looking_at(after, "?>"))
        return xmlref_expected(parser, RULE(PI), after, "white space or '?>'");
    const char *start = skip_space(after), *end = find_pi_end(parser, start);
    if (!*end)
        return xmlref_expected(parser, RULE(PI), end, "'?>'");
    parser->event.name = target;
    parser->event.text = span(start, end);
    return xmlref_emit_pi(parser, end + 2);
}

/* Namespaces, section 7: no target has a colon. */
const char *xmlref_emit_pi(xmlref_parser *parser, const char *end)
{
    xmlref_string target = parser->event.name;
    if (!parser->options.no_namespaces && has_colon(target))
        return xmlref_fault(parser, (fault){RULE(NS_NCNAME), .at = target.data, .end = end},
                            "the target '%.*s' has a colon", SHOWN(target));
    return emit(parser, XMLREF_PI, end);
}

/* [20] CData ::= (Char* - (Char* ']]>' Char*))
 * [21] CDEnd ::= ']]>' */
static const char *cdata(xmlref_parser *parser, const char *p)
{
    const char *end = scan_to_close(p, ']');
    if (end > p)
        return emit_text(parser, span(p, end), 0, end);
    if (!*p)
        return xmlref_unexpected(parser, (fault){RULE(CD_END), .at = p, .began = parser->markup},
                                 "']]>'");
    parser->step = xmlref_content;
    return emit(parser, XMLREF_END_CDATA, p + 3);
}

const char *xmlref_open_cdata(xmlref_parser *parser, const char *end)
{
    parser->markup.at = parser->token;
    parser->step = cdata;
    return emit(parser, XMLREF_START_CDATA, end);
}

/* [18] CDSect ::= CDStart CData CDEnd
 * [19] CDStart ::= '<![CDATA[' */
const char *xmlref_cd_start(xmlref_parser *parser, const char *p)
{
    if (!looking_at(p, "<![CDATA["))
        return xmlref_bad_keyword(parser, RULE(CD_START), p,
                                  "a CDATA section begins with exactly '<![CDATA['");
    return xmlref_open_cdata(parser, p + strlen("<![CDATA["));
}
