/* Drafts that say something in a plainer way. Files are read loosely: a wrong guess costs one try.
 */
#include "fuzz/drafts.h"

#include "support/words.h"

/* Changing each token of a long file in turn takes quadratic time. */
enum { LONGEST_RESPELLED = 2048 };

static xmlref_string rest_at(const simplifier *s, size_t at)
{
    const xmlref_buffer *file = &s->best->files[s->file];
    return (xmlref_string){file->data + at, file->length - at};
}

static bool has_more(const simplifier *s, size_t at)
{
    size_t length = s->best->files[s->file].length;
    return at < length && length <= LONGEST_RESPELLED;
}

/* Tries `text` between `open` and `close`, in the place of `length` bytes. */
static bool try_between(simplifier *s, size_t at, size_t length, const char *open,
                        xmlref_string text, const char *close)
{
    xmlref_buffer *draft = &new_draft(s)->files[s->file];
    draft->length = at;
    xmlref_buffer_append_text(draft, open);
    xmlref_buffer_append_string(draft, text);
    xmlref_buffer_append_text(draft, close);
    xmlref_buffer_append_string(draft, rest_at(s, at + length));
    return try_draft(s);
}

static bool try_text(simplifier *s, size_t at, size_t length, const char *text)
{
    return try_between(s, at, length, text, (xmlref_string){0}, "");
}

/* Tries each of the words that is plainer than what stands there, which is to say earlier. */
static bool try_plainer(simplifier *s, size_t at, size_t length, const char *const *words)
{
    xmlref_string old = {rest_at(s, at).data, length};
    for (; *words && !xmlref_string_is(old, *words); words++)
        if (try_text(s, at, length, *words))
            return true;
    return false;
}

#define PLAINER(s, at, length, ...)                                                                \
    try_plainer(s, at, length, (const char *const[]){__VA_ARGS__, NULL})

/* The bytes up to and with the first `end`, or 0. */
static size_t length_through(xmlref_string rest, const char *end)
{
    const char *found = memmem(rest.data, rest.length, end, strlen(end));
    return found ? (size_t)(found - rest.data) + strlen(end) : 0;
}

static size_t word_length(xmlref_string rest)
{
    size_t end = 0;
    for (uint8_t c; end < rest.length; end++)
        if (!is_letter(c = (uint8_t)rest.data[end]) && c < 0x80 && c != '_' &&
            (!end || !(is_digit(c) || c == '-' || c == '.')))
            break;
    return end;
}

static size_t character_length(xmlref_string rest)
{
    uint32_t c;
    int length = xmlref_utf8_read(rest.data, rest.length, &c);
    return length > 0 ? (size_t)length : 1;
}

static size_t reference_length(xmlref_string rest)
{
    xmlref_string after = {rest.data + 1, rest.length - 1};
    size_t length = 1 + take_until(&after, "; &%<>'\"").length;
    return (*rest.data == '&' || *rest.data == '%') && begins_with(after, ";") ? length + 1 : 0;
}

static bool try_renaming(simplifier *s, xmlref_string word, const char *name)
{
    sample *draft = new_draft(s);
    for (size_t i = 0; i <= draft->entity_count; i++) {
        draft->files[i].length = 0;
        for (xmlref_string rest = xmlref_buffer_string(&s->best->files[i]); rest.length;) {
            xmlref_string found = {rest.data, word_length(rest) ? word_length(rest) : 1};
            xmlref_buffer_append_string(&draft->files[i], xmlref_string_equal(found, word)
                                                              ? xmlref_string_of(name)
                                                              : found);
            advance(&rest, found.length);
        }
    }
    return try_draft(s);
}

/* A name stands in several places, so a change in one of them cannot make it plainer. */
static void rename_words(simplifier *s, const char *const *names)
{
    for (size_t at = 0; has_more(s, at); at += word_length(rest_at(s, at)) + 1) {
        xmlref_string word = {rest_at(s, at).data, word_length(rest_at(s, at))};
        bool plain = !word.length || (word.length == 1 && (uint8_t)*word.data < 0x80);
        for (const char *const *name = names; !plain && *name; name++)
            plain = xmlref_string_is(word, *name) || try_renaming(s, word, *name);
    }
}

void blot_out(simplifier *s)
{
    rename_words(s, (const char *const[]){"a", "b", "c", NULL});
    for (size_t at = 0; has_more(s, at); at++) {
        xmlref_string rest = rest_at(s, at);
        uint8_t c = (uint8_t)*rest.data;
        if (begins_with(rest, "></") && length_through(rest_at(s, at + 1), ">"))
            try_text(s, at, 1 + length_through(rest_at(s, at + 1), ">"), "/>");
        else if (c == '\t' || c == '\n' || c == '\r')
            PLAINER(s, at, 1, " ", "x");
        else if (reference_length(rest))
            PLAINER(s, at, reference_length(rest), "x", " ");
        else if (c && c != ' ' && !is_letter(c) && !is_digit(c) && !is_continuation(*rest.data))
            PLAINER(s, at, character_length(rest), "x", c < 0x80 ? NULL : " ");
    }
}

/* Tries the same character in a plainer spelling, or a plainer one in the same spelling. */
static void respell_character_reference(simplifier *s, size_t at, size_t length, uint32_t c)
{
    xmlref_buffer literal = BUFFER, padded = BUFFER, decimal = BUFFER;
    bool hexadecimal = rest_at(s, at).data[2] == 'x';
    xmlref_buffer_append_character(&literal, c);
    xmlref_buffer_format(&padded, hexadecimal ? "&#x%0*x;" : "&#%0*u;",
                         (int)length - 3 - hexadecimal, (unsigned)'J');
    xmlref_buffer_format(&decimal, "&#%u;", c);
    if (!try_text(s, at, length, buffer_text(&literal)))
        PLAINER(s, at, length, "&amp;", "&#65;", buffer_text(&padded),
                c < 0x80 ? "&#32;" : "&#233;", c < 0x80 ? "&#9;" : "&#19968;",
                c < 0x80 ? "&#60;" : "&#65536;", c < 0x80 ? "&#1;" : "&#159;",
                buffer_text(&decimal));
    xmlref_buffer_free(&literal);
    xmlref_buffer_free(&padded);
    xmlref_buffer_free(&decimal);
}

/* Takes white space and a literal, and returns what that holds. It is absent if there is none. */
static xmlref_string take_literal(xmlref_string *rest)
{
    while (begins_with(*rest, " "))
        advance(rest, 1);
    if (!rest->length || !is_quote(*rest->data))
        return (xmlref_string){0};
    char quote[] = {*rest->data, '\0'};
    advance(rest, 1);
    xmlref_string inside = take_until(rest, quote);
    advance(rest, rest->length > 0);
    return inside;
}

/* Puts an internal entity's value in the place of a reference, with its references replaced. */
static bool try_expanding(simplifier *s, size_t at, size_t length)
{
    xmlref_buffer head = BUFFER, text = BUFFER;
    const char *reference = rest_at(s, at).data;
    xmlref_buffer_format(&head, "<!ENTITY %s%.*s ", *reference == '%' ? "% " : "", (int)length - 2,
                         reference + 1);
    xmlref_string rest = rest_at(s, 0);
    size_t declared = length_through(rest, buffer_text(&head));
    advance(&rest, declared);
    xmlref_string value = declared ? take_literal(&rest) : (xmlref_string){0};
    bool found = value.data && rest.data <= reference;
    while (found && value.length) {
        uint32_t c = take_character_reference(&value);
        if (c) {
            xmlref_buffer_append_character(&text, c);
        } else {
            PUSH(&text, *value.data);
            advance(&value, 1);
        }
    }
    found = found && try_between(s, at, length, "", xmlref_buffer_string(&text), "");
    xmlref_buffer_free(&head);
    xmlref_buffer_free(&text);
    return found;
}

/* Makes an external entity internal, or the external subset the internal one. */
static void try_inlining(simplifier *s, size_t at)
{
    xmlref_string rest = rest_at(s, at + strlen("SYSTEM")), name = take_literal(&rest);
    size_t length = (size_t)(rest.data - rest_at(s, at).data);
    bool has_subset = begins_with(rest, "[");
    for (size_t i = 0; i < s->best->entity_count; i++) {
        xmlref_string bytes = xmlref_buffer_string(&s->best->files[1 + i]);
        if (1 + i != s->file && xmlref_string_is(name, s->best->entities[i].name)) {
            (void)(try_between(s, at, length, "'", bytes, "'") ||
                   try_between(s, at, length, "\"", bytes, "\"") ||
                   try_between(s, at, length + has_subset, "[", bytes, has_subset ? "" : "]"));
            return;
        }
    }
}

/* Leaves what a construct holds, less its delimiters. */
static bool try_unwrapping(simplifier *s, size_t at, const char *open, const char *close)
{
    xmlref_string rest = rest_at(s, at);
    if (!begins_with(rest, open))
        return false;
    advance(&rest, strlen(open));
    size_t length = length_through(rest, close);
    return length && try_between(s, at, strlen(open) + length, "",
                                 (xmlref_string){rest.data, length - strlen(close)}, "");
}

static void respell_keyword(simplifier *s, size_t at)
{
    static const char *const types[] = {"ID",       "IDREF",   "IDREFS",   "ENTITY",
                                        "ENTITIES", "NMTOKEN", "NMTOKENS", NULL};
    xmlref_string rest = rest_at(s, at), word = {rest.data, word_length(rest)};
    if (xmlref_string_is(word, "PUBLIC")) {
        advance(&rest, word.length);
        take_literal(&rest);
        try_text(s, at, (size_t)(rest.data - word.data), "SYSTEM");
    } else if (xmlref_string_is(word, "SYSTEM")) {
        try_inlining(s, at);
    } else if (is_one_of(word, types)) {
        PLAINER(s, at, word.length, "CDATA", "NMTOKENS");
    } else if (begins_with(rest, "(") || begins_with(rest, "NOTATION (")) {
        PLAINER(s, at, length_through(rest, ")"), "CDATA", "NMTOKENS", "ANY", "(a)");
    } else if (begins_with(rest, "#REQUIRED") || begins_with(rest, "#IMPLIED")) {
        PLAINER(s, at, 1 + word_length(rest_at(s, at + 1)), "''", "#IMPLIED");
    } else if (begins_with(rest, "ISO-8859-") || begins_with(rest, "windows-")) {
        PLAINER(s, at, word.length, "ISO-8859-1", "ISO-8859-15");
    }
}

/* Puts every entity beside the document. */
static void try_flattening(simplifier *s)
{
    sample *draft = new_draft(s);
    for (size_t i = 0; i < draft->entity_count; i++) {
        const char *path = draft->entities[i].name, *slash = strrchr(path, '/');
        for (size_t k = 0; slash && k <= draft->entity_count; k++) {
            xmlref_buffer *file = &draft->files[k];
            size_t end = length_through(xmlref_buffer_string(file), path);
            size_t folder = (size_t)(slash + 1 - path), start = end - strlen(path);
            if (end)
                memmove(file->data + start, file->data + start + folder,
                        (file->length -= folder) - start);
        }
        draft->entities[i].name = slash ? slash + 1 : path;
    }
    try_draft(s);
}

void respell(simplifier *s)
{
    if (!s->file && s->best->entity_count)
        try_flattening(s);
    rename_words(s, (const char *const[]){PLAIN_CHARACTERS, NULL});
    for (size_t at = 0; has_more(s, at); at++) {
        xmlref_string rest = rest_at(s, at), after = rest;
        uint32_t referred = take_character_reference(&after);
        size_t length = reference_length(rest);
        if (referred)
            respell_character_reference(s, at, rest.length - after.length, referred);
        else if (length)
            (void)(try_expanding(s, at, length) || PLAINER(s, at, length, "&amp;", "&#65;"));
        else if ((uint8_t)*rest.data >= 0x80 &&
                 (!is_continuation(*rest.data) || (uint8_t)rest.data[-(at > 0)] < 0x80))
            PLAINER(s, at, character_length(rest), "\xE9", PLAIN_CHARACTERS);
        else if (*rest.data == '<')
            (void)(try_unwrapping(s, at, "<![CDATA[", "]]>") ||
                   try_unwrapping(s, at, "<![INCLUDE[", "]]>") ||
                   try_unwrapping(s, at, "<!--", "-->") || try_unwrapping(s, at, "<?", "?>"));
        else if (at && (rest.data[-1] == ' ' || is_quote(rest.data[-1])))
            respell_keyword(s, at);
    }
}

/* A parser that fails with a letter in an entity, or accepts one that is wrong from its first
 * character, does not read it. What else it held made no difference. */
void blank_entities(simplifier *s)
{
    const char *stand_in = s->wanted.rule ? "<<x>" : "x";
    if (s->file && try_text(s, 0, rest_at(s, 0).length, stand_in))
        return;
    for (size_t at = 0, next;
         has_more(s, at) && (next = length_through(rest_at(s, at), "<!ENTITY "));) {
        xmlref_string rest = rest_at(s, at += next);
        advance(&rest, word_length(rest));
        xmlref_string value = take_literal(&rest);
        if (value.length && s->wanted.rule)
            try_text(s, (size_t)(value.data - rest_at(s, 0).data), value.length, stand_in);
    }
}
