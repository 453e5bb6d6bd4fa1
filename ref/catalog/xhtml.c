/* The entities of XHTML 1.0, appendix A.2, which all its later DTDs include. */
#include "catalog.h"
#include "xmlref/html_entities.h"

/* Each has the value that it has in HTML. XML's own five are left out. */
static const char latin[] =
    "AElig Aacute Acirc Agrave Aring Atilde Auml Ccedil ETH Eacute Ecirc Egrave Euml Iacute "
    "Icirc Igrave Iuml Ntilde Oacute Ocirc Ograve Oslash Otilde Ouml THORN Uacute Ucirc Ugrave "
    "Uuml Yacute aacute acirc acute aelig agrave aring atilde auml brvbar ccedil cedil cent "
    "copy curren deg divide eacute ecirc egrave eth euml frac12 frac14 frac34 iacute icirc "
    "iexcl igrave iquest iuml laquo macr micro middot nbsp not ntilde oacute ocirc ograve ordf "
    "ordm oslash otilde ouml para plusmn pound raquo reg sect shy sup1 sup2 sup3 szlig thorn "
    "times uacute ucirc ugrave uml uuml yacute yen yuml ";
static const char special[] =
    "Dagger OElig Scaron Yuml bdquo circ dagger emsp ensp euro ldquo lrm lsaquo lsquo mdash "
    "ndash oelig permil rdquo rlm rsaquo rsquo sbquo scaron thinsp tilde zwj zwnj ";
static const char symbols[] =
    "Alpha Beta Chi Delta Epsilon Eta Gamma Iota Kappa Lambda Mu Nu Omega Omicron Phi Pi Prime "
    "Psi Rho Sigma Tau Theta Upsilon Xi Zeta alefsym alpha and ang asymp beta bull cap chi "
    "clubs cong crarr cup dArr darr delta diams empty epsilon equiv eta exist fnof forall frasl "
    "gamma ge hArr harr hearts hellip image infin int iota isin kappa lArr lambda larr lceil le "
    "lfloor lowast loz minus mu nabla ne ni notin nsub nu oline omega omicron oplus or otimes "
    "part perp phi pi piv prime prod prop psi rArr radic rarr rceil real rfloor rho sdot sigma "
    "sigmaf sim spades sub sube sum sup supe tau there4 theta thetasym trade uArr uarr upsih "
    "upsilon weierp xi zeta ";

/* HTML has since moved these two to U+27E8 and U+27E9. */
static const char brackets[] = "<!ENTITY lang '&#x2329;'><!ENTITY rang '&#x232A;'>";

static void declare(xmlref_buffer *out, const char *names)
{
    for (xmlref_string rest = xmlref_string_of(names); rest.length; advance(&rest, 1)) {
        xmlref_string name = take_until(&rest, " ");
        xmlref_buffer_append_text(out, "<!ENTITY ");
        xmlref_buffer_append_string(out, name);
        xmlref_buffer_append_text(out, " '");
        xmlref_buffer_append_string(out, xmlref_html_entity(name));
        xmlref_buffer_append_text(out, "'>");
    }
}

xmlref_resolution xmlref_resolve_xhtml(void *user, xmlref_request *request)
{
    xmlref_string id = xmlref_string_of(request->parameter ? request->public_id : NULL);
    bool all = request->subset && (begins_with(id, "-//W3C//DTD XHTML") ||
                                   begins_with(id, "-//WAPFORUM//DTD XHTML Mobile"));
    bool has_latin = all || is_word(id, "-//W3C//ENTITIES Latin 1 for XHTML//EN");
    bool has_special = all || is_word(id, "-//W3C//ENTITIES Special for XHTML//EN");
    bool has_symbols = all || is_word(id, "-//W3C//ENTITIES Symbols for XHTML//EN");
    (void)user;
    if (!has_latin && !has_special && !has_symbols)
        return XMLREF_DECLINED;
    declare(request->bytes, has_latin ? latin : "");
    declare(request->bytes, has_special ? special : "");
    declare(request->bytes, has_symbols ? symbols : "");
    xmlref_buffer_append_text(request->bytes, has_symbols ? brackets : "");
    xmlref_buffer_append_string(request->name, id);
    return XMLREF_LOADED;
}
