#include "report/literal.h"

#include "support/unicode.h"

/* Java allows a constant 65,535 bytes, and a character can take six. */
enum { JAVA_PIECE = 10000 };

const char *const literal_languages[] = {"c", "python", "javascript", "java", "go", "rust", NULL};

/* What stands around a literal of bytes. */
static const char *const around_bytes[][2] = {
    [LITERAL_C] = {"", ""},
    [LITERAL_PYTHON] = {"b", ""},
    [LITERAL_JAVASCRIPT] = {"Uint8Array.from(", ", (c) => c.charCodeAt(0))"},
    [LITERAL_JAVA] = {"", ".getBytes(java.nio.charset.StandardCharsets.ISO_8859_1)"},
    [LITERAL_GO] = {"", ""},
    [LITERAL_RUST] = {"b", ""}};

static bool is_text(xmlref_string bytes)
{
    for (uint32_t c; bytes.length;) {
        int length = xmlref_utf8_read(bytes.data, bytes.length, &c);
        if (length <= 0 || !c)
            return false;
        advance(&bytes, (size_t)length);
    }
    return true;
}

/* A hexadecimal escape of C has no end, and Java reads \u before it reads strings. */
static void append_escape(xmlref_buffer *out, uint32_t c, bool text, literal_language language)
{
    if (!text || c < 0x80)
        xmlref_buffer_format(
            out, language == LITERAL_C || language == LITERAL_JAVA ? "\\%03o" : "\\x%02x", c);
    else if (language == LITERAL_RUST)
        xmlref_buffer_format(out, "\\u{%x}", c);
    else if (c < 0x10000)
        xmlref_buffer_format(out, "\\u%04x", c);
    else
        xmlref_buffer_format(out, "\\u%04x\\u%04x", 0xD7C0 + (c >> 10), 0xDC00 + (c & 0x3FF));
}

static void append_character(xmlref_buffer *out, uint32_t c, bool text, literal_language language)
{
    static const char special[] = "\"\\\n\r\t", letters[] = "\"\\nrt";
    const char *found = c && c < 0x80 ? strchr(special, (int)c) : NULL;
    if (found)
        xmlref_buffer_format(out, "\\%c", letters[found - special]);
    else if (c == '?' && language == LITERAL_C && out->data[out->length - 1] == '?')
        xmlref_buffer_append_text(out, "\\?"); /* Two would begin a trigraph. */
    else if (in_range(c, ' ', '~'))
        xmlref_buffer_append(out, &(char){(char)c}, 1);
    else
        append_escape(out, c, text, language);
}

void append_literal(xmlref_buffer *out, xmlref_string bytes, literal_language language)
{
    bool text = language != LITERAL_C && language != LITERAL_PYTHON && language != LITERAL_GO &&
                is_text(bytes);
    bool pieces = language == LITERAL_JAVA && bytes.length > JAVA_PIECE;
    xmlref_buffer_format(out, "%s%s\"", text ? "" : around_bytes[language][0],
                         pieces ? "String.join(\"\", " : "");
    for (size_t count = 1; bytes.length; count++) {
        uint32_t c = (uint8_t)*bytes.data;
        advance(&bytes, text ? (size_t)xmlref_utf8_read(bytes.data, bytes.length, &c) : 1);
        append_character(out, c, text, language);
        if (pieces && count % JAVA_PIECE == 0)
            xmlref_buffer_append_text(out, "\",\n\"");
    }
    xmlref_buffer_format(out, "\"%s%s", pieces ? ")" : "", text ? "" : around_bytes[language][1]);
}
