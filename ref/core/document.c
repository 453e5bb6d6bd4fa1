/* What stands outside the root element: sections 2.1 and 2.8.
 *
 * [1] document ::= prolog element Misc*
 * [27] Misc ::= Comment | PI | S */
#include "elements.h"

/* [22] prolog ::= XMLDecl? Misc* (doctypedecl Misc*)?, as far as the first Misc.
 * The source has paused if the document begins with '<?xml' S. */
const char *xmlref_start_document(xmlref_parser *parser, const char *p)
{
    parser->step = xmlref_prolog;
    return parser->document.phase == PAUSED ? xmlref_xml_decl(parser, p) : p;
}

/* Misc* (doctypedecl Misc*)? element */
const char *xmlref_prolog(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return pass_over(parser, skip_space(p));
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (looking_at(p, "<!DOCTYPE") && parser->has_doctype)
        return xmlref_fault(parser, (fault){RULE(PROLOG), .at = p, .depends = p},
                            "a document has only one DOCTYPE");
    if (looking_at(p, "<!DOCTYPE"))
        return xmlref_doctype_decl(parser, p);
    if (looking_at(p, "<!"))
        return xmlref_bad_keyword(
            parser, RULE(PROLOG), p,
            "before the root element, '<!' begins only '<!--' or '<!DOCTYPE'");
    if (*p != '<')
        return xmlref_expected(parser, *p ? RULE(PROLOG) : RULE(DOCUMENT), p, "the root element");
    if (!starts_name(p + 1))
        return xmlref_expected(parser, RULE(NAME_START_CHAR), p + 1, "the root element's name");
    if (parser->options.external_subset && !parser->has_doctype)
        return xmlref_supply_doctype(parser, p);
    return parser->policy->start_root(parser, p); /* xmlref_start_tag */
}

const char *xmlref_end_root(xmlref_parser *parser, const char *end)
{
    parser->step = xmlref_epilog;
    return xmlref_pop_element(parser, end);
}

/* Misc* */
const char *xmlref_epilog(xmlref_parser *parser, const char *p)
{
    if (is_space(*p))
        return pass_over(parser, skip_space(p));
    if (looking_at(p, "<?"))
        return xmlref_pi(parser, p);
    if (looking_at(p, "<!-"))
        return xmlref_comment(parser, p);
    if (*p == '<' && starts_name(p + 1))
        return xmlref_fault(parser, (fault){RULE(DOCUMENT), .at = p, .depends = p}, SECOND_ROOT);
    if (*p)
        return xmlref_expected(parser, RULE(MISC), p,
                               "the end of the document after the root element");
    if (!xmlref_undelimited(parser, p) || !xmlref_report_flaws(parser, p + 1))
        return NULL;
    return emit(parser, XMLREF_END_DOCUMENT, p);
}
