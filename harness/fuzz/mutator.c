#include "fuzz/mutator.h"

#include "fuzz/grammar.h"

typedef struct edit {
    xmlref_buffer *input;
    uint64_t *random;
    xmlref_buffer piece; /* what `splice` puts in */
    bool with_settings;
} edit;

typedef struct span {
    size_t start, end;
} span;

/* Replaces a span with the piece, and empties that. */
static void splice(edit *e, span old)
{
    xmlref_buffer_append(&e->piece, e->input->data + old.end, e->input->length - old.end);
    e->input->length = old.start;
    xmlref_buffer_append_string(e->input, xmlref_buffer_string(&e->piece));
    e->piece.length = 0;
}

static void write_at(edit *e, size_t at, const char *pattern)
{
    expand(&e->piece, e->random, pattern);
    splice(e, (span){at, at});
}

static void copy_to_piece(edit *e, span part)
{
    xmlref_buffer_append(&e->piece, e->input->data + part.start, part.end - part.start);
}

static bool is_one_of(char c, const char *set)
{
    return c && strchr(set, c);
}

/* The first place from `at` that holds one of the characters, or else the end. */
static size_t find_any(const edit *e, size_t at, const char *set)
{
    while (at < e->input->length && !is_one_of(e->input->data[at], set))
        at++;
    return at;
}

static size_t find_text(const edit *e, const char *text)
{
    const char *found = memmem(e->input->data, e->input->length, text, strlen(text));
    return found ? (size_t)(found - e->input->data) : e->input->length;
}

static size_t past(const edit *e, size_t at)
{
    return at + (at < e->input->length);
}

static size_t some_place(edit *e, const char *set)
{
    size_t at = find_any(e, pick(e->random, e->input->length), set);
    return at < e->input->length ? at : find_any(e, 0, set);
}

/* A piece of markup, a literal's content, a reference or a word. */
static span some_token(edit *e)
{
    static const char delimiters[] = " \t\r\n<>/=\"'&%;()|,?![]\f";
    size_t at = some_place(e, pick(e->random, 2) ? "<\"'&%" : delimiters), next = past(e, at);
    char opener = at < next ? e->input->data[at] : 0;
    if (is_one_of(opener, "\"'"))
        return (span){next, find_any(e, next, (char[]){opener, 0})};
    if (is_one_of(opener, "<&%") && pick(e->random, 3))
        return (span){at, past(e, find_any(e, at, opener == '<' ? ">" : ";"))};
    return (span){next, find_any(e, next, delimiters)};
}

/* Makes an internal subset if there is none, and returns where its declarations begin. */
static size_t open_subset(edit *e)
{
    size_t doctype = find_text(e, "<!DOCTYPE");
    if (doctype == e->input->length) {
        doctype = find_text(e, "<?xml") ? 0 : past(e, find_any(e, 0, ">"));
        write_at(e, doctype, pick(e->random, 4) ? "<!DOCTYPE a>" : "<!DOCTYPE a $I>");
    }
    size_t at = find_any(e, doctype, "[>");
    if (at == e->input->length || e->input->data[at] == '>')
        write_at(e, at, "[]");
    return at + 1;
}

static void add_content(edit *e)
{
    size_t at = some_place(e, ">");
    if (at && at < e->input->length && e->input->data[at - 1] == '/') {
        size_t name = at;
        while (name && e->input->data[name - 1] != '<')
            name--;
        expand(&e->piece, e->random, ">$C</");
        copy_to_piece(e, (span){name, find_any(e, name, " \t\r\n/")});
        splice(e, (span){at - 1, at});
    } else {
        write_at(e, past(e, at), pick(e->random, 4) ? "$C" : "$D");
    }
}

static void add_attribute(edit *e)
{
    write_at(e, find_any(e, some_place(e, "<"), " />"), "$A");
}

static void add_declaration(edit *e)
{
    write_at(e, open_subset(e), "$D");
}

/* Declares an attribute for an element that is there, and gives that element a value for it. */
static void add_declared_attribute(edit *e)
{
    size_t start = past(e, some_place(e, "<"));
    span name = {start, find_any(e, start, " \t\r\n/>!?")};
    if (name.start == name.end)
        return;
    xmlref_buffer element = {0};
    xmlref_buffer_append(&element, e->input->data + name.start, name.end - name.start);
    write_at(e, name.end, pick(e->random, 2) ? " d=$V" : " d='$T$S$R$T'");
    size_t at = open_subset(e);
    xmlref_buffer_format(&e->piece, "<!ATTLIST %.*s", (int)element.length, element.data);
    write_at(e, at, pick(e->random, 2) ? " d $Y #IMPLIED>" : " d $Y $V>");
    xmlref_buffer_free(&element);
}

static void add_text(edit *e)
{
    span token = some_token(e);
    write_at(e, pick(e->random, 2) ? token.start : token.end, "$T");
}

static void add_xml_declaration(edit *e)
{
    expand(&e->piece, e->random, "$X");
    splice(e, (span){0, find_text(e, "<?xml") ? 0 : past(e, find_any(e, 0, ">"))});
}

static void add_setting(edit *e)
{
    if (e->with_settings)
        write_at(e, e->input->length, SETTING_MARK "$Z");
}

static void replace_token(edit *e)
{
    static const char *const patterns[] = {"", "", "$N", "$E", "$T"};
    if (pick(e->random, 3))
        expand(&e->piece, e->random, patterns[pick(e->random, 5)]);
    else
        copy_to_piece(e, some_token(e));
    splice(e, some_token(e));
}

/* To a length near a power of two, where buffers and vectors end. */
static void repeat_token(edit *e)
{
    span token = some_token(e);
    size_t length = (4u << pick(e->random, 9)) - 2;
    length += pick(e->random, 5);
    while (token.start < token.end && e->piece.length < length)
        copy_to_piece(e, token);
    splice(e, token);
}

/* Enough different names to outgrow a short list or a small table. */
static void add_many(edit *e)
{
    static const char *const around[][2] = {
        {" a", "=''"}, {" p:a", "=''"}, {" xmlns:p", "='urn:x'"}, {"<!ENTITY e", " ''>"}};
    size_t kind = pick(e->random, 4);
    size_t at = kind == 3 ? open_subset(e) : find_any(e, some_place(e, "<"), " />");
    for (size_t count = pick(e->random, 48); count; count--)
        xmlref_buffer_format(&e->piece, "%s%zu%s", around[kind][0], count, around[kind][1]);
    splice(e, (span){at, at});
}

/* So that what follows the token lies across the end of one of the parser's blocks. */
static void stretch_token(edit *e)
{
    span token = some_token(e);
    size_t end = pick(e->random, 2) ? 4096 : 16384 << pick(e->random, 2);
    if (!e->with_settings || token.start == token.end || token.start > end / 2 ||
        pick(e->random, 8))
        return;
    size_t times = (end - token.start - pick(e->random, 24)) / (token.end - token.start);
    write_at(e, token.end, "\v");
    write_at(e, token.start, "\v");
    xmlref_buffer_format(e->input, SETTING_MARK "*%zu", times);
}

/* Moves one token, or a stretch of them, into an entity of any of the four kinds. */
static void move_into_entity(edit *e)
{
    span part = some_token(e);
    if (pick(e->random, 2))
        part.end = past(e, find_any(e, part.end, ">"));
    xmlref_buffer text = {0};
    xmlref_buffer_append(&text, e->input->data + part.start, part.end - part.start);
    bool parameter = pick(e->random, 3) == 0,
         external = pick(e->random, 3) == 0 && e->with_settings;
    int name = 'h' + (int)pick(e->random, 8), slot = (int)pick(e->random, ENTITY_SETTINGS);
    xmlref_buffer_format(&e->piece, "%c%c;", parameter ? '%' : '&', name);
    splice(e, part);
    size_t at = open_subset(e);
    const char *quote = memchr(text.data, '"', text.length) ? "'" : "\"";
    xmlref_buffer_format(&e->piece, "<!ENTITY %s%c ", parameter ? "% " : "", name);
    if (external) {
        xmlref_buffer_format(&e->piece, "SYSTEM '%d'>", slot);
        xmlref_buffer_format(e->input, SETTING_MARK "%d%.*s", slot, (int)text.length, text.data);
    } else {
        xmlref_buffer_format(&e->piece, "%s%.*s%s>", quote, (int)text.length, text.data, quote);
    }
    splice(e, (span){at, at});
    xmlref_buffer_free(&text);
}

/* Each byte of the document becomes a code unit of UTF-16 or UTF-32, after a byte order mark. */
static void widen(edit *e)
{
    size_t width = pick(e->random, 4) ? 2 : 4, end = find_text(e, SETTING_MARK);
    bool big_endian = pick(e->random, 2);
    for (size_t i = 0; i <= end; i++) {
        uint32_t unit = i ? (uint8_t)e->input->data[i - 1] : 0xFEFF;
        for (size_t byte = 0; byte < width; byte++) {
            uint8_t value = (uint8_t)(unit >> 8 * (big_endian ? width - 1 - byte : byte));
            xmlref_buffer_append(&e->piece, &value, 1);
        }
    }
    splice(e, (span){0, end});
}

/* Most inputs that reach new edges are broken, and most of what the targets assert needs one that
 * is sound, or nearly. */
static void start_afresh(edit *e)
{
    expand(&e->piece, e->random,
           pick(e->random, 2) ? "<a>$C$C</a>" : "<!DOCTYPE a [$D]><a$A>$C</a>");
    splice(e, (span){0, e->input->length});
}

static void change(xmlref_buffer *input, uint64_t *random, bool with_settings)
{
    static void (*const changes[])(edit *) = {add_content,
                                              add_content,
                                              add_attribute,
                                              add_attribute,
                                              add_declaration,
                                              add_declaration,
                                              add_text,
                                              add_text,
                                              add_xml_declaration,
                                              add_setting,
                                              add_setting,
                                              replace_token,
                                              replace_token,
                                              repeat_token,
                                              move_into_entity,
                                              move_into_entity,
                                              widen,
                                              stretch_token,
                                              add_many,
                                              add_declared_attribute,
                                              start_afresh,
                                              start_afresh};
    edit e = {input, random, {0}, with_settings};
    xmlref_buffer_reserve(input, 0);
    changes[pick(random, sizeof changes / sizeof *changes)](&e);
    xmlref_buffer_free(&e.piece);
}

void mutate(xmlref_buffer *input, uint64_t *random)
{
    change(input, random, true);
}

void mutate_document(xmlref_buffer *document, uint64_t *random)
{
    change(document, random, false);
}
