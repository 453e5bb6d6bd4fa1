/* XML's classes of characters: sections 2.2 and 2.3. */
#ifndef XMLREF_CHARACTERS_H
#define XMLREF_CHARACTERS_H

#include "support/unicode.h"

/* [2] Char, of XML 1.0 or 1.1 */
static inline bool is_char(uint32_t c, bool xml11)
{
    if (c < 0x20)
        return xml11 ? c != 0 : c == '\t' || c == '\n' || c == '\r';
    return c <= 0xD7FF || in_range(c, 0xE000, 0xFFFD) || in_range(c, 0x10000, 0x10FFFF);
}

/* XML 1.1 [2a] RestrictedChar */
static inline bool is_restricted_char(uint32_t c)
{
    return (in_range(c, 1, 0x1F) && !is_char(c, false)) || (in_range(c, 0x7F, 0x9F) && c != 0x85);
}

/* [3] S */
static inline bool is_space(char c)
{
    return c == ' ' || c == '\n' || c == '\t' || c == '\r';
}

/* [4] NameStartChar */
static inline bool is_name_start_char(uint32_t c)
{
    if (c < 0x80)
        return is_letter(c) || c == '_' || c == ':';
    return in_range(c, 0xC0, 0xD6) || in_range(c, 0xD8, 0xF6) || in_range(c, 0xF8, 0x2FF) ||
           in_range(c, 0x370, 0x37D) || in_range(c, 0x37F, 0x1FFF) || in_range(c, 0x200C, 0x200D) ||
           in_range(c, 0x2070, 0x218F) || in_range(c, 0x2C00, 0x2FEF) ||
           in_range(c, 0x3001, 0xD7FF) || in_range(c, 0xF900, 0xFDCF) ||
           in_range(c, 0xFDF0, 0xFFFD) || in_range(c, 0x10000, 0xEFFFF);
}

/* [4a] NameChar */
static inline bool is_name_char(uint32_t c)
{
    return is_name_start_char(c) || c == '-' || c == '.' || is_digit(c) || c == 0xB7 ||
           in_range(c, 0x300, 0x36F) || in_range(c, 0x203F, 0x2040);
}

/* [4] and [4a] again, for the bytes of ASCII. The colon is not in NAME_REST, as it is sought. */
enum { NAME_START = 1, NAME_REST = 2 };
__extension__ static const uint8_t ASCII_NAMES[256] = {[':'] = NAME_START,
                                                       ['A' ... 'Z'] = NAME_START | NAME_REST,
                                                       ['_'] = NAME_START | NAME_REST,
                                                       ['a' ... 'z'] = NAME_START | NAME_REST,
                                                       ['-'] = NAME_REST,
                                                       ['.'] = NAME_REST,
                                                       ['0' ... '9'] = NAME_REST};

/* [13] PubidChar */
static inline bool is_pubid_char(char c)
{
    return is_letter((uint8_t)c) || is_digit((uint8_t)c) ||
           (c && strchr(" \r\n-'()+,./:=?;!*#@$_%", c));
}

#endif
