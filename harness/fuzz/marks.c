#include "fuzz/marks.h"

#include "support/words.h"

enum { IN_PIECES = CONSTRUCT_COUNT, WRITTEN, WITH_ENTITY, WIDE, VOID_FILE, LONG_FILE, TOKENIZED };
enum { LONG_LENGTH = 1000, FIRST_SIZE = 128, FIRST_HASHED = 131, HASHED = 113 };

static void set_bit(uint64_t *bits, size_t bit)
{
    bits[bit / 64] |= (uint64_t)1 << bit % 64;
}

static void add_character(marks *found, uint32_t c)
{
    if (c < 0x80) {
        set_bit(found->characters, is_letter(c) || is_digit(c) ? 'a' : c);
        return;
    }
    for (int size = 0; size <= (c >= 0x800) + (c >= 0x10000); size++)
        set_bit(found->characters, FIRST_SIZE + (size_t)size);
    if (!is_plain_character(c))
        set_bit(found->characters, FIRST_HASHED + c % HASHED);
}

/* Names, white space and most punctuation only hold the rest together, and a reduced input may
 * have any of several spellings of them. */
static bool is_telling(placed_token token)
{
    return token.kind >= 0x80 || !strchr("a0 <>/=\"'", token.kind);
}

static void take(void *user, placed_token token)
{
    marks *found = user;
    /* An empty default is the plainest end of an attribute's definition. */
    if (token.construct != IN_DEFAULT || token.class != '"')
        found->outline |= 1u << token.construct;
    if (token.character)
        add_character(found, token.character);
    if (is_tokenized_type(token.kind))
        found->outline |= 1u << TOKENIZED;
    else if (is_telling(token))
        set_bit(found->tokens, (size_t)token.construct * TOKEN_COUNT +
                                   (token.character ? token.class : token.kind));
}

uint32_t take_character_reference(xmlref_string *rest)
{
    if (!begins_with(*rest, "&#"))
        return 0;
    bool hexadecimal = rest->length > 2 && rest->data[2] == 'x';
    uint32_t c = 0;
    for (size_t at = 2 + hexadecimal; at < rest->length && c <= 0x10FFFF; at++) {
        uint32_t digit = (uint8_t)to_lower(rest->data[at]);
        if (digit == ';' && c) {
            advance(rest, at + 1);
            return c;
        }
        if (!is_digit(digit) && !(hexadecimal && in_range(digit, 'a', 'f')))
            break;
        c = c * (hexadecimal ? 16 : 10) + (is_digit(digit) ? digit - '0' : digit - 'a' + 10);
    }
    return 0;
}

void append_replaced(xmlref_buffer *out, xmlref_string value)
{
    while (value.length) {
        uint32_t c = take_character_reference(&value);
        if (c) {
            xmlref_buffer_append_character(out, c);
        } else {
            PUSH(out, *value.data);
            advance(&value, 1);
        }
    }
}

static void add_references(marks *found, xmlref_string rest)
{
    for (const char *start; rest.length && (start = memchr(rest.data, '&', rest.length));) {
        advance(&rest, (size_t)(start - rest.data));
        uint32_t c = take_character_reference(&rest);
        if (!c)
            advance(&rest, 1);
        else if (c != '"' && c != '\'')
            add_character(found, c);
    }
}

/* Markup in an entity value has its marks however that spells it. */
static void add_replacement_texts(marks *found, xmlref_string rest)
{
    xmlref_buffer text = BUFFER;
    for (const char *start;
         rest.length && (start = memmem(rest.data, rest.length, "<!ENTITY", 8));) {
        advance(&rest, (size_t)(start - rest.data));
        take_until(&rest, "'\">");
        if (!rest.length || !is_quote(*rest.data))
            continue;
        char quote[] = {*rest.data, '\0'};
        advance(&rest, 1);
        xmlref_string value = take_until(&rest, quote);
        text.length = 0;
        append_replaced(&text, value);
        if (text.length < value.length && memchr(text.data, '<', text.length))
            read_tokens(xmlref_buffer_string(&text), take, found);
    }
    xmlref_buffer_free(&text);
}

bool is_void(xmlref_string file)
{
    return !file.length || xmlref_string_is(file, "\xEF\xBB\xBF") ||
           xmlref_string_is(file, "\xFE\xFF") || xmlref_string_is(file, "\xFF\xFE");
}

static void add_file(marks *found, xmlref_string bytes)
{
    bool wide = bytes.length >= 4 && memchr(bytes.data, 0, 4);
    read_tokens(bytes, take, found);
    xmlref_buffer narrow = BUFFER;
    xmlref_string text = wide ? from_utf16(bytes, &narrow) : bytes;
    add_references(found, text);
    add_replacement_texts(found, text);
    xmlref_buffer_free(&narrow);
    found->outline |= (uint32_t)wide << WIDE | (uint32_t)is_void(bytes) << VOID_FILE |
                      (uint32_t)(bytes.length >= LONG_LENGTH) << LONG_FILE;
}

marks marks_of(const assay_request *request)
{
    marks found = {.outline = (uint32_t)(request->chunks || request->units) << IN_PIECES |
                              (uint32_t)(request->write != NULL) << WRITTEN |
                              (uint32_t)(request->entity_count > 0) << WITH_ENTITY};
    add_file(&found, request->document);
    for (size_t i = 0; i < request->entity_count; i++)
        add_file(&found, request->entities[i].bytes);
    return found;
}

static bool has_bits(const uint64_t *whole, const uint64_t *part, size_t count)
{
    while (count && !(part[count - 1] & ~whole[count - 1]))
        count--;
    return !count;
}

bool has_marks(const marks *whole, const marks *part, bool tokens)
{
    return !(part->outline & ~whole->outline) &&
           (!tokens || (has_bits(whole->characters, part->characters, LENGTH(part->characters)) &&
                        has_bits(whole->tokens, part->tokens, LENGTH(part->tokens))));
}

size_t count_marks(const marks *found)
{
    int count = __builtin_popcount(found->outline);
    for (size_t i = 0; i < LENGTH(found->tokens); i++)
        count += __builtin_popcountll(found->tokens[i]);
    return (size_t)count;
}
