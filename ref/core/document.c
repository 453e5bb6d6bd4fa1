/* What stands outside the root element: sections 2.1 and 2.8. */
#include "grammar.h"

/* [1] document ::= prolog element Misc* */
const char *xmlref_start_document(xmlref_parser *parser, const char *p)
{
    source_phase phase = parser->document.phase;
    if (phase == IN_DECLARATION)
        return NULL;
    if (phase == PAUSED &&
        !(within_limit(parser, parser->frame.end) && (p = xmlref_xml_decl(parser, p))))
        return NULL;
    parser->step = xmlref_prolog;
    return p;
}

/* White space has no limit, so it is a step of its own. */
const char *xmlref_space(xmlref_parser *parser, const char *p)
{
    p = skip_space(p);
    return p <= parser->watch || xmlref_report_flaws(parser, p) ? p : NULL;
}

/* [22] prolog ::= XMLDecl? Misc* (doctypedecl Misc*)?
 * [27] Misc ::= Comment | PI | S */
const char *xmlref_prolog(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return xmlref_space(parser, p);
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!DOCTYPE") && !parser->has_doctype)
        return xmlref_doctype_decl(parser, p);
    if (*p == '<' && starts_name(p + 1)) {
        if (parser->options.external_subset && !parser->has_doctype)
            return xmlref_supply_doctype(parser, p);
        return parser->options.liberal ? xmlref_liberal_root(parser, p)
                                       : xmlref_start_tag(parser, p);
    }
    if (xmlref_starved(parser, p))
        return NULL;
    bool repair;
    if (!*p)
        repair = xmlref_expected(parser, RULE(DOCUMENT), p, "the root element");
    else if (looking_at(p, "<!DOCTYPE"))
        repair = xmlref_fault(parser, RULE(PROLOG), p, "a document has only one DOCTYPE");
    else if (looking_at(p, "<!"))
        repair =
            xmlref_bad_keyword(parser, RULE(PROLOG), p,
                               "before the root element, '<!' begins only '<!--' or '<!DOCTYPE'");
    else if (*p == '<')
        repair = xmlref_expected(parser, RULE(NAME_START_CHAR), p + 1, "the root element's name");
    else
        repair = xmlref_expected(parser, RULE(PROLOG), p, "the root element");
    return repair ? xmlref_repair_prolog(parser, p) : NULL;
}

static const char *end_document(xmlref_parser *parser, const char *p)
{
    if (parser->depth)
        return xmlref_close_to(parser, 0, p);
    return xmlref_report_flaws(parser, p + 1) ? emit(parser, XMLREF_END_DOCUMENT, p) : NULL;
}

/* Misc*. If liberal mode has seen that more follows, the root is still open to receive it. */
const char *xmlref_epilog(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return parser->depth ? xmlref_text(parser, p, skip_space(p)) : xmlref_space(parser, p);
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (xmlref_starved(parser, p))
        return NULL;
    if (!*p)
        return end_document(parser, p);
    bool repair = *p == '<' && starts_name(p + 1)
                      ? xmlref_fault(parser, RULE(DOCUMENT), p, SECOND_ROOT)
                      : xmlref_expected(parser, RULE(MISC), p,
                                        "the end of the document after the root element");
    if (!repair)
        return NULL;
    if (!parser->depth)
        return xmlref_stop(parser, RULE(LIMIT_TOKEN), p,
                           "content follows the root at more than the limit of %zu bytes",
                           parser->options.limits.token);
    parser->step = xmlref_content;
    return p;
}
