/* The XML declaration and the text declaration: sections 2.8, 2.9, 4.3.1 and 4.3.3.
 *
 * The window holds the declaration and no more. Each function passes on a NULL for `p`. */
#include "grammar.h"

typedef const char *value_function(xmlref_parser *parser, const char *p);

/* [26] VersionNum ::= '1.' [0-9]+ */
static const char *version_num(xmlref_parser *parser, const char *p)
{
    if (!looking_at(p, "1.") || !is_digit((uint8_t)p[2]))
        return reject(parser, RULE(VERSION_NUM),
                      p + (*p != '1'     ? 0
                           : p[1] != '.' ? 1
                                         : 2),
                      "a version such as 1.0");
    for (p += 2; is_digit((uint8_t)*p);)
        p++;
    return p;
}

static const char *skip_enc_name(const char *p)
{
    while (is_letter((uint8_t)*p) || is_digit((uint8_t)*p) || *p == '.' || *p == '_' || *p == '-')
        p++;
    return p;
}

/* [81] EncName ::= [A-Za-z] ([A-Za-z0-9._] | '-')* */
static const char *enc_name(xmlref_parser *parser, const char *p)
{
    return is_letter((uint8_t)*p) ? skip_enc_name(p)
                                  : reject(parser, RULE(ENC_NAME), p, "an encoding's name");
}

static const char *yes_or_no(xmlref_parser *parser, const char *p)
{
    if (looking_at(p, "yes") || looking_at(p, "no"))
        return p + (*p == 'y' ? 3 : 2);
    return reject(parser, RULE(SD_DECL), p, "'yes' or 'no'");
}

/* (S name Eq ("'" value "'" | '"' value '"'))?
 * [25] Eq ::= S? '=' S? */
static inline const char *setting(xmlref_parser *parser, const char *p, const char *name,
                                  xmlref_rule rule, value_function *read, xmlref_string *value)
{
    if (!p || !looking_at(skip_space(p), name))
        return p;
    if (!is_space(*p))
        return reject(parser, rule, p, "white space");
    p = skip_space(skip_space(p) + strlen(name));
    if (*p != '=')
        return reject(parser, RULE(EQ), p, "'='");
    p = skip_space(p + 1);
    if (!is_quote(*p))
        return reject(parser, rule, p, "a quoted value");
    const char *end = read(parser, p + 1);
    if (!end || *end != *p)
        return end ? reject(parser, rule, end, "the closing quote") : NULL;
    *value = span(p + 1, end);
    return end + 1;
}

/* [23] XMLDecl ::= '<?xml' VersionInfo EncodingDecl? SDDecl? S? '?>'
 * [77] TextDecl ::= '<?xml' VersionInfo? EncodingDecl S? '?>'
 * [24] VersionInfo ::= S 'version' Eq ("'" VersionNum "'" | '"' VersionNum '"')
 * [80] EncodingDecl ::= S 'encoding' Eq ('"' EncName '"' | "'" EncName "'")
 * [32] SDDecl ::= S 'standalone' Eq (("'" ('yes' | 'no') "'") | ('"' ('yes' | 'no') '"')) */
static const char *settings(xmlref_parser *parser, const char *p, bool text_decl)
{
    xmlref_event *event = &parser->event;
    p = setting(parser, p + 5, "version", RULE(VERSION_INFO), version_num, &event->version);
    if (p && !text_decl && !event->version.data)
        return reject(parser, RULE(VERSION_INFO), skip_space(p), "'version'");
    p = setting(parser, p, "encoding", RULE(ENCODING_DECL), enc_name, &event->encoding);
    if (p && text_decl && !event->encoding.data)
        return reject(parser, RULE(TEXT_DECL), skip_space(p), "'encoding'");
    if (!text_decl)
        p = setting(parser, p, "standalone", RULE(SD_DECL), yes_or_no, &event->standalone);
    if (!p)
        return NULL;
    p = skip_space(p);
    if (looking_at(p, "version") || looking_at(p, "encoding"))
        return abandon(
            parser,
            xmlref_fault(
                parser, text_decl ? RULE(TEXT_DECL) : RULE(XML_DECL), p,
                "version, encoding and standalone each come at most once, and in that order"));
    if (!looking_at(p, "?>"))
        return reject(parser, text_decl ? RULE(TEXT_DECL) : RULE(XML_DECL), p, "'?>'");
    return reached(parser, p + 2) ? p + 2 : NULL;
}

xmlref_string xmlref_salvage_encoding(xmlref_string declaration)
{
    const char *end = declaration.data + declaration.length;
    const char *p = declaration.data;
    while (p < end && !looking_at_any_case(p, "encoding"))
        p++;
    for (p += p < end ? 8 : 0; p < end && !is_letter((uint8_t)*p);)
        p++;
    return p < end ? span(p, skip_enc_name(p)) : (xmlref_string){0};
}

#define NAMES "the declaration that ends at byte offset %zu names the encoding '%.*s', which "

/* Section 4.3.3. The repair is to keep the encoding that the first bytes suggest. */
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
            parser, rule, parser->token,
            "the bytes at offset 0 look like %s, but the declaration names no encoding", actual);
    encoding_family family = from->converter.encoding->family;
    bool marked = from->evidence == XMLREF_BY_BYTE_ORDER_MARK;
    size_t offset = (size_t)from->byte_offset - unit_size(family);
    if (rule == RULE(ENCODING_UNSUPPORTED))
        return xmlref_fault(parser, rule, label.data, NAMES "is not supported", offset,
                            SHOWN(label));
    if (marked)
        return xmlref_fault(parser, rule, label.data, NAMES "contradicts the %s byte order mark",
                            offset, SHOWN(label), actual);
    return xmlref_fault(parser, rule, label.data, NAMES "contradicts its own bytes, which are %s",
                        offset, SHOWN(label), family == FAMILY_ASCII ? "ASCII" : actual);
}

const char *xmlref_xml_decl(xmlref_parser *parser, const char *p)
{
    xmlref_event *event = &parser->event;
    bool text_decl = parser->frame.entity;
    event->version = event->encoding = event->standalone = (xmlref_string){0};
    const char *end = settings(parser, p, text_decl), *content_end;
    if (!end && !must_repair(parser))
        return NULL;
    if (!end) {
        if (!(end = xmlref_guess_end(parser, p + 2, &content_end)))
            return NULL;
        event->encoding = xmlref_salvage_encoding(span(p, content_end));
    }
    bool xml11 = xmlref_string_is(event->version, "1.1");
    if (text_decl && xml11 && !parser->document.xml11 &&
        !xmlref_fault(parser, RULE(XML11_ENTITY_VERSION), event->version.data,
                      "an XML 1.0 document cannot use an XML 1.1 entity"))
        return NULL;
    if (!declare_encoding(parser, event->encoding))
        return NULL;
    if (text_decl)
        return end;
    if (!event->version.data)
        event->version = xmlref_string_of("1.0");
    parser->document.xml11 = xml11;
    parser->standalone = xmlref_string_is(event->standalone, "yes");
    parser->declared = true;
    return emit(parser, XMLREF_XML_DECL, end);
}
