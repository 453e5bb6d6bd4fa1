/* Deciding an entity's encoding: section 4.3.3, Appendix F and RFC 7303. */
#include "source.h"

typedef struct signature {
    encoding_family family;
    byte_order order;
    size_t mark_length;
    bool is_ascii; /* it is seen to be, and not only taken to be */
} signature;

static bool begins_with_bytes(xmlref_string head, const char *bytes, size_t length)
{
    return head.length >= length && memcmp(head.data, bytes, length) == 0;
}

static bool begins_in_ascii(xmlref_string head)
{
    return head.length >= 2 && (head.data[0] == '<' || head.data[0] == '\n') && head.data[1];
}

/* Appendix F.1. It lists the code units of '<' and '?'. Here any ASCII will do, so that a wide
 * document with no declaration is named for what it is, and can be recovered. */
static signature read_signature(xmlref_string head)
{
    if (begins_with_bytes(head, "\xEF\xBB\xBF", 3))
        return (signature){.family = FAMILY_ASCII, .order = ORDER_ANY, .mark_length = 3};
    if (begins_with_bytes(head, "\x4C\x6F\xA7\x94", 4))
        return (signature){.family = FAMILY_EBCDIC, .order = ORDER_ANY};
    if (head.length < 2 || begins_in_ascii(head))
        return (signature){
            .family = FAMILY_ASCII, .order = ORDER_ANY, .is_ascii = head.length >= 2};
    for (size_t size = head.length < 4 ? 2 : 4; size > 1; size /= 2) {
        for (byte_order order = ORDER_1234; order < size; order++) {
            uint32_t first = read_unit(head.data, size, order);
            bool sure = size == 4 || first == '<' ||
                        (head.length >= 4 && in_range(read_unit(head.data + 2, 2, order), 1, 0x7F));
            if (first == 0xFEFF || (in_range(first, 1, 0x7F) && sure))
                return (signature){size == 4 ? FAMILY_32 : FAMILY_16, order,
                                   first == 0xFEFF ? size : 0, false};
        }
    }
    return (signature){.family = FAMILY_ASCII, .order = ORDER_ANY};
}

/* An encoding that can read the declaration, and the rest if there is none. */
static const encoding *encoding_of(signature first)
{
    static const int wide[] = {UTF_32BE, UCS_4, UCS_4, UTF_32LE};
    if (first.family == FAMILY_ASCII)
        return &xmlref_encodings[UTF_8];
    if (first.family == FAMILY_EBCDIC)
        return xmlref_find_encoding(xmlref_string_of("IBM037"));
    if (first.family == FAMILY_32)
        return &xmlref_encodings[wide[first.order]];
    return &xmlref_encodings[first.order == ORDER_1234 ? UTF_16BE : UTF_16LE];
}

static bool agrees(const encoding *named, signature first)
{
    return named->family == first.family &&
           (named->order == ORDER_ANY || named->order == first.order) &&
           (first.family != FAMILY_ASCII || !first.mark_length || named->form == FORM_UTF8);
}

static bool choose(source *from, const encoding *chosen, signature first, xmlref_evidence evidence)
{
    if (!chosen)
        return false;
    byte_order order = agrees(chosen, first) ? first.order : chosen->order;
    conversion result =
        xmlref_converter_open(&from->converter, chosen, order == ORDER_ANY ? ORDER_1234 : order);
    from->failed |= result == NO_MEMORY;
    if (result == CONVERTED)
        from->evidence = evidence;
    return result == CONVERTED;
}

/* Whether the first bytes cannot begin a document in this encoding. */
static bool contradicts(const encoding *named, signature first)
{
    if (first.family != FAMILY_ASCII)
        return !agrees(named, first);
    return named->family != FAMILY_ASCII && first.is_ascii;
}

/* RFC 9110, 5.6.4: a backslash may stand before any character of a quoted parameter. */
static const encoding *find_charset(xmlref_string label)
{
    char plain[64];
    size_t length = 0;
    bool quoted = label.data[-1] == '"';
    for (size_t i = 0; quoted && i < label.length && length < sizeof plain; i++)
        plain[length++] = label.data[i += label.data[i] == '\\' && i + 1 < label.length];
    return xmlref_find_encoding(quoted && length < sizeof plain ? (xmlref_string){plain, length}
                                                                : label);
}

/* Only the first name that cannot be used is reported. */
static void refuse(source *from, xmlref_string name, xmlref_rule rule)
{
    if (!from->outside_name.data) {
        from->outside_name = name;
        xmlref_source_add_flaw(from, rule, (flaw){0});
    }
}

static bool choose_from_outside(source *from, xmlref_string label, signature first,
                                xmlref_evidence evidence)
{
    if (!label.data)
        return false;
    const encoding *named =
        evidence == XMLREF_BY_CHARSET ? find_charset(label) : xmlref_find_encoding(label);
    bool wrong = named && evidence != XMLREF_BY_CALLER && contradicts(named, first);
    from->from_outside = !wrong && choose(from, named, first, evidence);
    if (!from->from_outside)
        refuse(from, label,
               wrong ? XMLREF_RULE_ENCODING_MISMATCH : XMLREF_RULE_ENCODING_UNSUPPORTED);
    return from->from_outside;
}

static const char *after_word(const char *p, const char *word)
{
    for (p += strspn(p, " \t"); *word; p++, word++)
        if (to_lower(*p) != *word)
            return NULL;
    return p + strspn(p, " \t");
}

/* The charset parameter of a Content-Type (RFC 9110, 8.3). Servers also send it with spaces around
 * the '=' and in single quotes. */
static xmlref_string charset_of(const char *content_type)
{
    bool quoted = false;
    for (const char *p = content_type; p && *p; p++) {
        if (quoted && *p == '\\' && p[1])
            p++;
        else if (*p == '"')
            quoted = !quoted;
        const char *value = *p == ';' && !quoted ? after_word(p + 1, "charset") : NULL;
        if (value && (value = after_word(value, "="))) {
            value += is_quote(*value);

            size_t length = strcspn(value, "\"'; \t\r\n");
            return (xmlref_string){length ? value : NULL, length};
        }
    }
    return (xmlref_string){0};
}

/* In order of precedence. The declaration comes later, and counts only if nothing here outranks it.
 */
static void choose_first(source *from, signature first, const xmlref_options *outside)
{
    const char *content_type = outside ? outside->content_type : NULL;
    xmlref_string override = xmlref_string_of(outside ? outside->encoding : NULL),
                  charset = charset_of(content_type);
    from->converter.encoding = &xmlref_encodings[UTF_8];
    from->evidence = XMLREF_BY_DEFAULT;
    if (choose_from_outside(from, override, first, XMLREF_BY_CALLER))
        return;
    if (first.mark_length) {
        from->from_outside = charset.data;
        choose(from, encoding_of(first), first, XMLREF_BY_BYTE_ORDER_MARK);
        return;
    }
    if (choose_from_outside(from, charset, first, XMLREF_BY_CHARSET))
        return;
    if (content_type && outside->rfc3023 && !charset.data && after_word(content_type, "text/"))
        choose_from_outside(from, xmlref_string_of("US-ASCII"), first, XMLREF_BY_MEDIA_TYPE);
    else if (first.family != FAMILY_ASCII &&
             !choose(from, encoding_of(first), first, XMLREF_BY_FIRST_BYTES))
        refuse(from, xmlref_string_of("EBCDIC"), XMLREF_RULE_ENCODING_UNSUPPORTED);
}

static uint32_t character_at(source *from, const char *p)
{
    encoding_family family = from->converter.encoding->family;
    if (family == FAMILY_ASCII)
        return (uint8_t)*p;
    if (family == FAMILY_EBCDIC)
        return xmlref_convert_byte(&from->converter, *p);
    return read_unit(p, unit_size(family), from->converter.order);
}

/* Whether the text begins with '<?xml' and white space. */
static source_phase phase_for(source *from, xmlref_string text, bool last)
{
    size_t size = unit_size(from->converter.encoding->family);
    for (const char *wanted = "<?xml "; *wanted; wanted++, advance(&text, size)) {
        if (text.length < size)
            return last ? DECODING : SNIFFING;
        uint32_t c = character_at(from, text.data);
        if (*wanted == ' ' ? c > ' ' || !is_space((char)c) : c != (uint32_t)*wanted)
            return DECODING;
    }
    return IN_DECLARATION;
}

size_t xmlref_source_sniff(source *from, xmlref_string head, bool last,
                           const xmlref_options *outside)
{
    if (head.length < 4 && !last && !begins_in_ascii(head))
        return 0;
    signature first = read_signature(head);
    if (!from->converter.encoding)
        choose_first(from, first, outside);
    if (from->failed)
        return 0;
    size_t mark_length = agrees(from->converter.encoding, first) ? first.mark_length : 0;
    advance(&head, mark_length);
    from->phase = phase_for(from, head, last);
    if (from->phase == DECODING && from->evidence == XMLREF_BY_FIRST_BYTES)
        xmlref_source_add_flaw(from, XMLREF_RULE_ENCODING_UNDECLARED, (flaw){0});
    if (from->phase == DECODING && from->evidence == XMLREF_BY_DEFAULT && from->ration)
        from->phase = TENTATIVE;
    return from->phase == SNIFFING ? 0 : mark_length;
}

/* The code pages of EBCDIC agree on the characters of a declaration, but for IBM1026's double
 * quote. Seeing that one first means that the rest of the declaration is to be read as IBM1026. */
static void note_ebcdic_quote(source *from, uint8_t byte)
{
    signature first = {.family = FAMILY_EBCDIC, .order = ORDER_ANY};
    if (byte == 0xFC && !from->quotes[0] && !from->quotes[1])
        choose(from, xmlref_find_encoding(xmlref_string_of("IBM1026")), first,
               XMLREF_BY_FIRST_BYTES);
    from->quotes[0] |= byte == 0x7F;
    from->quotes[1] |= byte == 0xFC;
}

size_t xmlref_source_limit_to_declaration(source *from, xmlref_string bytes)
{
    encoding_family family = from->converter.encoding->family;
    size_t size = unit_size(family), i = 0;
    if (family == FAMILY_ASCII) {
        const char *close = memchr(bytes.data, '>', bytes.length);
        i = close ? (size_t)(close - bytes.data) : bytes.length;
    }
    for (; bytes.length - i >= size; i += size) {
        if (family == FAMILY_EBCDIC && !from->from_outside) {
            if (i && (uint8_t)bytes.data[i] == 0xFC)
                return i; /* so that a change of page holds from the quote on */
            note_ebcdic_quote(from, (uint8_t)bytes.data[i]);
        }
        if (character_at(from, bytes.data + i) == '>') {
            from->phase = PAUSED;
            return i + size;
        }
    }
    return bytes.length;
}

xmlref_rule xmlref_source_declare(source *from, xmlref_string label)
{
    const encoding *current = from->converter.encoding;
    bool marked = from->evidence == XMLREF_BY_BYTE_ORDER_MARK;
    signature first = {current->family, from->converter.order, marked, false};
    from->phase = DECODING;
    if (from->from_outside)
        return XMLREF_RULE_COUNT;
    if (!label.data)
        return from->evidence == XMLREF_BY_FIRST_BYTES ? XMLREF_RULE_ENCODING_UNDECLARED
                                                       : XMLREF_RULE_COUNT;
    const encoding *named = xmlref_find_encoding(label);
    if (!named)
        return XMLREF_RULE_ENCODING_UNSUPPORTED;
    if (!agrees(named, first) ||
        (first.family == FAMILY_EBCDIC && from->quotes[strcmp(named->name, "IBM1026") != 0]))
        return XMLREF_RULE_ENCODING_MISMATCH;
    /* "UTF-16" and "UTF-32" say less than the first bytes have said. */
    if (named->order == ORDER_ANY && named->form == current->form && unit_size(first.family) > 1)
        named = current;
    if (!choose(from, named, first, marked ? XMLREF_BY_BYTE_ORDER_MARK : XMLREF_BY_DECLARATION))
        return XMLREF_RULE_ENCODING_UNSUPPORTED;
    return XMLREF_RULE_COUNT;
}
