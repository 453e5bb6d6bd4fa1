#include "run/tokens.h"

#include "protocol/request.h"
#include "support/unicode.h"
#include "support/words.h"

enum { HEAD_READ = 4096, TAIL_READ = 1024, LONGEST_WORD = 10 };

static const char *const construct_names[CONSTRUCT_COUNT] = {
    [IN_TEXT] = "text",
    [IN_START_TAG] = "a start tag",
    [IN_END_TAG] = "an end tag",
    [IN_VALUE] = "an attribute value",
    [IN_COMMENT] = "a comment",
    [IN_PI] = "a processing instruction",
    [IN_XML_DECL] = "an XML or text declaration",
    [IN_CDATA] = "a CDATA section",
    [IN_DOCTYPE] = "a DOCTYPE",
    [IN_SUBSET] = "a DTD subset",
    [IN_ELEMENT_DECL] = "an element declaration",
    [IN_ATTLIST] = "an attribute-list declaration",
    [IN_DEFAULT] = "an attribute default",
    [IN_ENTITY_DECL] = "an entity declaration",
    [IN_ENTITY_VALUE] = "an entity value",
    [IN_NOTATION] = "a notation declaration",
    [IN_IDENTIFIER] = "a public or system identifier"};

/* A token below 128 is that character, but for these three. */
enum { NAME = 'a', DIGITS = '0', NUL = '1' };
enum { TWO_BYTES = 128, THREE_BYTES, FOUR_BYTES, ILLEGAL, BEYOND_ASCII, END, FIRST_KEYWORD };

static const char keywords[][LONGEST_WORD + 1] = {
    "SYSTEM",   "PUBLIC",   "NDATA",      "NOTATION", "CDATA",    "PCDATA",  "EMPTY",   "ANY",
    "ID",       "IDREF",    "IDREFS",     "ENTITY",   "ENTITIES", "NMTOKEN", "FIXED",   "IMPLIED",
    "NMTOKENS", "REQUIRED", "INCLUDE",    "IGNORE",   "xml",      "xmlns",   "version", "yes",
    "no",       "encoding", "standalone", "lt",       "gt",       "amp",     "apos",    "quot"};

enum { SYSTEM = FIRST_KEYWORD, PUBLIC };
_Static_assert(FIRST_KEYWORD + LENGTH(keywords) <= TOKEN_COUNT, "each keyword has a number");

static const struct {
    const char *text;
    construct_kind opens;
} openers[] = {{"</", IN_END_TAG},
               {"<!--", IN_COMMENT},
               {"<?xml ", IN_XML_DECL},
               {"<?", IN_PI},
               {"<![CDATA[", IN_CDATA},
               {"<!DOCTYPE", IN_DOCTYPE},
               {"<!ELEMENT", IN_ELEMENT_DECL},
               {"<!ATTLIST", IN_ATTLIST},
               {"<!ENTITY", IN_ENTITY_DECL},
               {"<!NOTATION", IN_NOTATION},
               {"<!", IN_SUBSET},
               {"<", IN_START_TAG}};

/* The text is first narrowed to a byte for each character, which for most is its token. */
typedef struct narrowed {
    char text[HEAD_READ + TAIL_READ + LONGEST_WORD + 1];
    uint32_t characters[HEAD_READ + TAIL_READ];
    size_t length;
} narrowed;

static void put(narrowed *out, uint32_t c, bool legal)
{
    out->characters[out->length] = c;
    out->text[out->length++] = (char)(!legal         ? ILLEGAL
                                      : c >= 0x10000 ? FOUR_BYTES
                                      : c >= 0x800   ? THREE_BYTES
                                      : c >= 0x80    ? TWO_BYTES
                                                     : c);
}

static void narrow_utf8(narrowed *out, const char *bytes, size_t from, size_t to)
{
    while (from < to) {
        uint32_t c = (uint8_t)bytes[from];
        int length = c < 0x80 ? 1 : xmlref_utf8_read(bytes + from, to - from, &c);
        put(out, length > 0 ? c : 0, length > 0);
        from += length > 0 ? (size_t)length : 1;
    }
}

/* Units of zero are dropped, which serves for UTF-32 too. */
static void narrow_utf16(narrowed *out, const uint8_t *bytes, size_t from, size_t to, bool big)
{
    uint32_t high = 0;
    for (; from + 1 < to; from += 2) {
        uint32_t unit = (uint32_t)bytes[from + !big] << 8 | bytes[from + big];
        bool low = in_range(unit, 0xDC00, 0xDFFF);
        if (low != (high != 0))
            put(out, 0, false);
        if (low && high)
            put(out, join_surrogates(high, unit), true);
        high = in_range(unit, 0xD800, 0xDBFF) ? unit : 0;
        if (unit && !low && !high)
            put(out, unit, true);
    }
    if (high || from < to)
        put(out, 0, false);
}

static void narrow(narrowed *out, xmlref_string bytes, size_t from, size_t to)
{
    const uint8_t *start = (const uint8_t *)bytes.data;
    if (bytes.length >= 2 && (start[0] == 0xFE || !start[0]))
        narrow_utf16(out, start, from, to, true);
    else if (bytes.length >= 2 && (start[0] == 0xFF || !start[1]))
        narrow_utf16(out, start, from, to, false);
    else
        narrow_utf8(out, bytes.data, from, to);
}

static unsigned take_token(const narrowed *in, size_t *place)
{
    const char *start = in->text + *place;
    uint8_t first = (uint8_t)in->text[(*place)++];
    if (!is_letter(first) && !is_digit(first))
        return first ? first : NUL;
    while (is_letter((uint8_t)in->text[*place]) || is_digit((uint8_t)in->text[*place]))
        ++*place;
    size_t length = (size_t)(in->text + *place - start);
    for (size_t i = 0; length > 1 && length <= LONGEST_WORD && i < LENGTH(keywords); i++)
        if (*keywords[i] == *start && !keywords[i][length] && !memcmp(keywords[i], start, length))
            return FIRST_KEYWORD + (unsigned)i;
    return is_digit(first) ? DIGITS : NAME;
}

typedef struct position {
    construct_kind inside;
    construct_kind around; /* the markup that holds the literal, or else IN_TEXT or IN_SUBSET */
    char quote;
    bool in_dtd, external;
} position;

static size_t open_markup(position *at, const char *text)
{
    size_t i = 0;
    while (strncmp(text, openers[i].text, strlen(openers[i].text)) != 0)
        i++;
    at->inside = openers[i].opens;
    at->external = at->inside == IN_DOCTYPE;
    if (at->inside >= IN_DOCTYPE || at->inside == IN_START_TAG)
        at->in_dtd = at->inside != IN_START_TAG;
    return strlen(openers[i].text);
}

static bool closes(construct_kind inside, const char *text, size_t end)
{
    const char *closer = inside == IN_COMMENT ? "-->"
                         : inside == IN_CDATA ? "]]>"
                         : inside == IN_PI    ? "?>"
                                              : ">";
    size_t length = strlen(closer);
    return end >= length && memcmp(text + end - length, closer, length) == 0;
}

static construct_kind literal_in(const position *at)
{
    switch (at->inside) {
    case IN_START_TAG:
        return IN_VALUE;
    case IN_ATTLIST:
        return IN_DEFAULT;
    case IN_ENTITY_DECL:
        return at->external ? IN_IDENTIFIER : IN_ENTITY_VALUE;
    case IN_DOCTYPE:
    case IN_NOTATION:
        return IN_IDENTIFIER;
    default:
        return 0;
    }
}

/* Moves on after the token `kind`, which ends at `end`. */
static void follow(position *at, unsigned kind, const char *text, size_t end)
{
    if (at->quote) {
        if (kind == (unsigned)at->quote) {
            at->inside = at->around;
            at->quote = 0;
        }
    } else if ((kind == '"' || kind == '\'') && literal_in(at)) {
        at->around = at->inside;
        at->inside = literal_in(at);
        at->quote = (char)kind;
    } else if (kind == SYSTEM || kind == PUBLIC) {
        at->external = true;
    } else if ((kind == '>' && closes(at->inside, text, end)) ||
               (kind == '[' && at->inside == IN_DOCTYPE)) {
        at->inside = at->in_dtd ? IN_SUBSET : IN_TEXT;
    }
}

static uint8_t class_of(unsigned kind)
{
    return kind == '\t' || kind == '\n' || kind == '\r' ? ' '
           : kind == '\''                               ? '"'
           : in_range(kind, TWO_BYTES, ILLEGAL)         ? BEYOND_ASCII
                                                        : (uint8_t)kind;
}

typedef struct scanner {
    narrowed in;
    void (*take)(void *user, placed_token token);
    void *user;
} scanner;

static size_t scan_token(const scanner *s, position *at, size_t place)
{
    if (s->in.text[place] == '<' && (at->inside == IN_TEXT || at->inside == IN_SUBSET)) {
        place += open_markup(at, s->in.text + place);
        s->take(s->user, (placed_token){at->inside, '<', '<', 0});
        return place;
    }
    uint32_t character = s->in.characters[place];
    unsigned kind = take_token(&s->in, &place);
    s->take(s->user, (placed_token){at->inside, (uint8_t)kind, class_of(kind),
                                    character < 0x80 ? 0 : character});
    follow(at, kind, s->in.text, place);
    return place;
}

/* The markup in an entity value is read again, as it will be where the entity is used. */
static void scan_value(const scanner *s, size_t start, size_t end)
{
    position at = {.inside = IN_TEXT};
    const char *markup = memchr(s->in.text + start, '<', end - start);
    for (size_t place = markup ? (size_t)(markup - s->in.text) : end; place < end;)
        place = scan_token(s, &at, place);
}

/* It keeps to the code units of UTF-16 and UTF-32. */
static size_t tail_of(xmlref_string bytes)
{
    return (bytes.length - TAIL_READ + 3) & ~(size_t)3;
}

void append_ends_read(xmlref_buffer *out, xmlref_string bytes)
{
    bool whole = bytes.length <= HEAD_READ + TAIL_READ;
    xmlref_buffer_append(out, bytes.data, whole ? bytes.length : HEAD_READ);
    if (!whole)
        xmlref_buffer_append(out, bytes.data + tail_of(bytes), bytes.length - tail_of(bytes));
}

void read_tokens(xmlref_string bytes, void (*take)(void *user, placed_token token), void *user)
{
    scanner s;
    s.in.length = 0;
    s.take = take;
    s.user = user;
    bool whole = bytes.length <= HEAD_READ + TAIL_READ;
    narrow(&s.in, bytes, 0, whole ? bytes.length : HEAD_READ);
    if (!whole)
        narrow(&s.in, bytes, tail_of(bytes), bytes.length);
    memset(s.in.text + s.in.length, 0, LONGEST_WORD + 1);

    position at = {.inside = IN_TEXT};
    for (size_t place = 0, value = 0; place < s.in.length;) {
        bool in_value = at.inside == IN_ENTITY_VALUE;
        value = in_value ? value : place;
        place = scan_token(&s, &at, place);
        if (in_value && at.inside != IN_ENTITY_VALUE)
            scan_value(&s, value, place - 1);
    }
    take(user, (placed_token){at.inside, END, END, 0});
}

bool is_tokenized_type(unsigned kind)
{
    return kind >= FIRST_KEYWORD &&
           assay_has_word("ID IDREF IDREFS ENTITY ENTITIES NMTOKEN NMTOKENS",
                          keywords[kind - FIRST_KEYWORD]);
}

xmlref_string from_utf16(xmlref_string wide, xmlref_buffer *out)
{
    const uint8_t *bytes = (const uint8_t *)wide.data;
    bool marked = begins_with(wide, "\xFE\xFF") || begins_with(wide, "\xFF\xFE");
    bool big = wide.length && (!bytes[0] || bytes[0] == 0xFE);
    out->length = 0;
    for (size_t at = marked ? 2 : 0, high = 0; at + 1 < wide.length; at += 2) {
        uint32_t unit = (uint32_t)bytes[at + !big] << 8 | bytes[at + big];
        if (!in_range(unit, 0xD800, 0xDBFF))
            xmlref_buffer_append_character(out, high && in_range(unit, 0xDC00, 0xDFFF)
                                                    ? join_surrogates((uint32_t)high, unit)
                                                    : unit);
        high = in_range(unit, 0xD800, 0xDBFF) ? unit : 0;
    }
    return xmlref_buffer_string(out);
}

void describe_token(xmlref_buffer *out, unsigned kind)
{
    static const char *const names[FIRST_KEYWORD] = {
        [NAME] = "a name",
        [DIGITS] = "a digit",
        [NUL] = "U+0000",
        [' '] = "white space",
        ['"'] = "a quote",
        ['\''] = "an apostrophe",
        ['\t'] = "a tab",
        ['\n'] = "a line feed",
        ['\r'] = "a carriage return",
        [TWO_BYTES] = "a character from U+0080 to U+07FF",
        [THREE_BYTES] = "a character from U+0800 to U+FFFF",
        [FOUR_BYTES] = "a character above U+FFFF",
        [ILLEGAL] = "bytes that are not Unicode",
        [BEYOND_ASCII] = "a byte beyond ASCII",
        [END] = "the end of the input"};
    if (kind >= FIRST_KEYWORD)
        xmlref_buffer_format(out, "'%s'", keywords[kind - FIRST_KEYWORD]);
    else if (names[kind])
        xmlref_buffer_append_text(out, names[kind]);
    else if (is_printable(kind))
        xmlref_buffer_format(out, "'%c'", kind);
    else
        xmlref_buffer_format(out, "U+%04X", kind);
}

const char *construct_name(unsigned which)
{
    return construct_names[which];
}
