/* The XML declaration and the text declaration: sections 2.8, 2.9, 4.3.1 and 4.3.3.
 *
 * The window holds the declaration and no more. Each function passes on a NULL for `p`. */
#include "grammar.h"

typedef const char *value_function(fault *miss, const char *p);

/* An entity's declaration is read in the middle of a step, so its fault is named in one place. */
static const char *missing(fault *miss, xmlref_rule rule, const char *at, const char *wanted)
{
    *miss = (fault){rule, .at = at, .wanted = wanted};
    return NULL;
}

/* [26] VersionNum ::= '1.' [0-9]+ */
static const char *version_num(fault *miss, const char *p)
{
    if (!looking_at(p, "1.") || !is_digit((uint8_t)p[2]))
        return missing(miss, RULE(VERSION_NUM),
                       p + (*p != '1'     ? 0
                            : p[1] != '.' ? 1
                                          : 2),
                       "a version such as 1.0");
    for (p += 2; is_digit((uint8_t)*p);)
        p++;
    return p;
}

const char *xmlref_skip_enc_name(const char *p)
{
    while (is_letter((uint8_t)*p) || is_digit((uint8_t)*p) || *p == '.' || *p == '_' || *p == '-')
        p++;
    return p;
}

/* [81] EncName ::= [A-Za-z] ([A-Za-z0-9._] | '-')* */
static const char *enc_name(fault *miss, const char *p)
{
    return is_letter((uint8_t)*p) ? xmlref_skip_enc_name(p)
                                  : missing(miss, RULE(ENC_NAME), p, "an encoding's name");
}

static const char *yes_or_no(fault *miss, const char *p)
{
    if (looking_at(p, "yes") || looking_at(p, "no"))
        return p + (*p == 'y' ? 3 : 2);
    return missing(miss, RULE(SD_DECL), p, "'yes' or 'no'");
}

/* (S name Eq ("'" value "'" | '"' value '"'))?
 * [25] Eq ::= S? '=' S? */
static inline const char *setting(fault *miss, const char *p, const char *name, xmlref_rule rule,
                                  value_function *read, xmlref_string *value)
{
    if (!p || !looking_at(skip_space(p), name))
        return p;
    if (!is_space(*p))
        return missing(miss, rule, p, "white space");
    p = skip_space(skip_space(p) + strlen(name));
    if (*p != '=')
        return missing(miss, RULE(EQ), p, "'='");
    p = skip_space(p + 1);
    if (!is_quote(*p))
        return missing(miss, rule, p, "a quoted value");
    const char *end = read(miss, p + 1);
    if (!end || *end != *p)
        return end ? missing(miss, rule, end, "the closing quote") : NULL;
    *value = span(p + 1, end);
    return end + 1;
}

/* [23] XMLDecl ::= '<?xml' VersionInfo EncodingDecl? SDDecl? S? '?>'
 * [77] TextDecl ::= '<?xml' VersionInfo? EncodingDecl S? '?>'
 * [24] VersionInfo ::= S 'version' Eq ("'" VersionNum "'" | '"' VersionNum '"')
 * [80] EncodingDecl ::= S 'encoding' Eq ('"' EncName '"' | "'" EncName "'")
 * [32] SDDecl ::= S 'standalone' Eq (("'" ('yes' | 'no') "'") | ('"' ('yes' | 'no') '"')) */
static const char *settings(fault *miss, xmlref_event *event, const char *p, bool text_decl)
{
    p = setting(miss, p + 5, "version", RULE(VERSION_INFO), version_num, &event->version);
    if (p && !text_decl && !event->version.data)
        return missing(miss, RULE(VERSION_INFO), skip_space(p), "'version'");
    p = setting(miss, p, "encoding", RULE(ENCODING_DECL), enc_name, &event->encoding);
    if (p && text_decl && !event->encoding.data)
        return missing(miss, RULE(TEXT_DECL), skip_space(p), "'encoding'");
    if (!text_decl)
        p = setting(miss, p, "standalone", RULE(SD_DECL), yes_or_no, &event->standalone);
    if (!p)
        return NULL;
    p = skip_space(p);
    return looking_at(p, "?>")
               ? p + 2
               : missing(miss, text_decl ? RULE(TEXT_DECL) : RULE(XML_DECL), p, "'?>'");
}

#define NAMES "the declaration that ends at byte offset %zu names the encoding '%.*s', which "

/* Section 4.3.3 */
static bool declare_encoding(xmlref_parser *parser, xmlref_string label)
{
    source *from = parser->frame.source;
    xmlref_rule rule = xmlref_source_declare(from, label);
    const char *actual = from->converter.encoding->name;
    if (from->failed)
        return xmlref_out_of_memory(parser);
    if (rule == XMLREF_RULE_COUNT)
        return true;
    if (rule == RULE(ENCODING_UNDECLARED))
        return xmlref_fault(
            parser, (fault){rule, .at = parser->token},
            "the bytes at offset 0 look like %s, but the declaration names no encoding", actual);
    encoding_family family = from->converter.encoding->family;
    bool marked = from->evidence == XMLREF_BY_BYTE_ORDER_MARK;
    size_t offset = (size_t)from->byte_offset - unit_size(family);
    if (rule == RULE(ENCODING_UNSUPPORTED))
        return xmlref_fault(parser, (fault){rule, .at = label.data}, NAMES "is not supported",
                            offset, SHOWN(label));
    if (marked)
        return xmlref_fault(parser, (fault){rule, .at = label.data},
                            NAMES "contradicts the %s byte order mark", offset, SHOWN(label),
                            actual);
    return xmlref_fault(parser, (fault){rule, .at = label.data},
                        NAMES "contradicts its own bytes, which are %s", offset, SHOWN(label),
                        family == FAMILY_ASCII ? "ASCII" : actual);
}

/* Section 2.8 has any version 1.x read as 1.0, by a processor that knows no better. This one knows
 * 1.1, and by erratum E38 to the second edition, a 1.0 document cannot use an entity in it. */
const char *xmlref_obey_xml_decl(xmlref_parser *parser, const char *end)
{
    xmlref_event *event = &parser->event;
    bool text_decl = parser->frame.entity, xml11 = xmlref_string_is(event->version, "1.1");
    if (text_decl && xml11 && !parser->document.xml11)
        return xmlref_fault(
            parser, (fault){RULE(XML11_ENTITY_VERSION), .at = event->version.data, .from = end},
            "an XML 1.0 document cannot use an XML 1.1 entity");
    if (!declare_encoding(parser, event->encoding))
        return NULL;
    if (text_decl)
        return end;
    parser->document.xml11 = xml11;
    parser->standalone = xmlref_string_is(event->standalone, "yes");
    parser->declared = true;
    return emit(parser, XMLREF_XML_DECL, end);
}

const char *xmlref_xml_decl(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    fault miss = {.at = p, .wanted = ""};
    event->version = event->encoding = event->standalone = (xmlref_string){0};
    const char *end = settings(&miss, event, p, parser->frame.entity);
    if (end)
        return xmlref_check_token(parser, end) ? xmlref_obey_xml_decl(parser, end) : NULL;
    if (strcmp(miss.wanted, "'?>'") == 0 &&
        (looking_at(miss.at, "version") || looking_at(miss.at, "encoding")))
        return xmlref_fault(
            parser, (fault){miss.rule, .at = miss.at},
            "version, encoding and standalone each come at most once, and in that order");
    /* Section 2.11 of XML 1.1. To XML 1.0 these two are characters like any other. */
    if ((parser->document.xml11 || xmlref_string_is(event->version, "1.1")) &&
        (looking_at(miss.at, "\xC2\x85") || looking_at(miss.at, "\xE2\x80\xA8")))
        miss.rule = RULE(XML11_LINE_END_IN_DECLARATION);
    return xmlref_expected(parser, miss.rule, miss.at, miss.wanted);
}
