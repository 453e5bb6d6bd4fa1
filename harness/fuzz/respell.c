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
        bool plain = !word.length || (word.length == 1 && is_letter((uint8_t)*word.data));
        for (const char *const *name = names; !plain && *name; name++)
            plain = xmlref_string_is(word, *name) || try_renaming(s, word, *name);
    }
}

static void replace_all(sample *draft, const char *old, const char *name)
{
    for (size_t i = 0; i <= draft->entity_count; i++) {
        xmlref_buffer changed = BUFFER;
        xmlref_string rest = xmlref_buffer_string(&draft->files[i]);
        for (size_t end; (end = length_through(rest, old)); advance(&rest, end)) {
            xmlref_buffer_append(&changed, rest.data, end - strlen(old));
            xmlref_buffer_append_text(&changed, name);
        }
        xmlref_buffer_append_string(&changed, rest);
        xmlref_buffer_free(&draft->files[i]);
        draft->files[i] = changed;
    }
}

/* Names each file by a digit, and puts it beside the document if `flat`. */
static bool try_renaming_files(simplifier *s, bool flat)
{
    static const char *const digits[MOST_ENTITIES] = {"0", "1", "2", "3", "4", "5"};
    sample *draft = new_draft(s);
    for (size_t i = 0; i < draft->entity_count; i++) {
        const char *path = draft->entities[i].name, *slash = strrchr(path, '/');
        const char *old = slash ? slash + 1 : path, *name = strlen(old) > 1 ? digits[i] : old;
        if (flat && slash)
            replace_all(draft, path, name);
        if (name != old)
            replace_all(draft, old, name);
        draft->entities[i].name =
            flat || !slash ? name : keep_format("%.*s%s", (int)(old - path), path, name);
    }
    return try_draft(s);
}

void blot_out(simplifier *s)
{
    if (!s->file && !try_renaming_files(s, true))
        try_renaming_files(s, false);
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

/* For a bug that needs so many digits, and perhaps a letter in a certain one. */
static bool try_padded(simplifier *s, size_t at, size_t length)
{
    bool hexadecimal = rest_at(s, at).data[2] == 'x', done = false;
    int most = (int)length - 3 - hexadecimal;
    for (int digits = most > 8 ? most - 6 : 3; !done && digits <= most; digits++) {
        xmlref_buffer padded = BUFFER;
        xmlref_buffer_format(&padded, hexadecimal ? "&#x%0*x;" : "&#%0*u;", digits, (unsigned)'J');
        done =
            xmlref_string_is((xmlref_string){rest_at(s, at).data, length}, buffer_text(&padded)) ||
            try_text(s, at, length, padded.data);
        xmlref_buffer_free(&padded);
    }
    return done;
}

/* Tries the same character in a plainer spelling, or a plainer one in the same spelling. */
static void respell_character_reference(simplifier *s, size_t at, size_t length, uint32_t c)
{
    xmlref_buffer literal = BUFFER, decimal = BUFFER;
    xmlref_buffer_append_character(&literal, c);
    xmlref_buffer_format(&decimal, "&#%u;", c);
    (void)(try_text(s, at, length, buffer_text(&literal)) ||
           (c < 0x80 ? PLAINER(s, at, length, "&amp;", "&#65;", "&#32;", "&#9;", "&#60;", "&#1;",
                               buffer_text(&decimal))
                     : PLAINER(s, at, length, "&amp;", "&#65;", "&#233;", "&#19968;", "&#65536;",
                               "&#159;", buffer_text(&decimal))) ||
           (length > decimal.length + 2 && try_padded(s, at, length)));
    xmlref_buffer_free(&literal);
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

/* Takes the keyword SYSTEM and its literal. Returns the bytes of that file, if it is another. */
static xmlref_string take_file(const simplifier *s, xmlref_string *rest)
{
    advance(rest, strlen("SYSTEM"));
    xmlref_string name = take_literal(rest);
    for (size_t i = 0; i < s->best->entity_count; i++)
        if (xmlref_string_is(name, s->best->entities[i].name) && 1 + i != s->file)
            return xmlref_buffer_string(&s->best->files[1 + i]);
    return (xmlref_string){0};
}

/* What follows the name in the declaration of the entity that a reference names, or nothing. */
static xmlref_string find_definition(const simplifier *s, xmlref_string reference)
{
    xmlref_buffer head = BUFFER;
    xmlref_buffer_format(&head, "<!ENTITY %s%.*s ", *reference.data == '%' ? "% " : "",
                         (int)reference.length - 2, reference.data + 1);
    xmlref_string found = {0};
    for (size_t i = 0; !found.data && i <= s->best->entity_count; i++) {
        xmlref_string rest = xmlref_buffer_string(&s->best->files[i]);
        size_t declared = length_through(rest, buffer_text(&head));
        advance(&rest, declared);
        if (declared && (i != s->file || rest.data < reference.data))
            found = rest;
    }
    xmlref_buffer_free(&head);
    return found;
}

/* Puts replacement text in the place of a reference. Read from the file, a carriage return would be
 * a line end, so it is spelled as a reference again. */
static bool try_expanding(simplifier *s, size_t at, size_t length)
{
    xmlref_string reference = {rest_at(s, at).data, length}, rest = find_definition(s, reference);
    bool external = begins_with(rest, "SYSTEM");
    xmlref_string value = external ? take_file(s, &rest) : take_literal(&rest);
    /* A reference within the value itself would be replaced for ever. */
    if (!value.data || memmem(value.data, value.length, reference.data, length))
        return false;
    if (external)
        return try_between(s, at, length, "", value, "");
    xmlref_buffer replaced = BUFFER, spelled = BUFFER;
    append_replaced(&replaced, value);
    for (const char *c = buffer_text(&replaced); *c; c++)
        xmlref_buffer_append(&spelled, *c == '\r' ? "&#13;" : c, *c == '\r' ? strlen("&#13;") : 1);
    xmlref_string text = xmlref_buffer_string(&spelled);
    bool parameter = *reference.data == '%';
    bool expanded = try_between(s, at, length, "", text, "") ||
                    (parameter && try_between(s, at, length, " ", text, " "));
    xmlref_buffer_free(&replaced);
    xmlref_buffer_free(&spelled);
    return expanded;
}

/* Makes an external entity internal, or the external subset the end of the internal one. */
static void try_inlining(simplifier *s, size_t at)
{
    xmlref_string rest = rest_at(s, at), bytes = take_file(s, &rest);
    if (!bytes.data)
        return;
    size_t length = (size_t)(rest.data - rest_at(s, at).data);
    size_t subset = begins_with(rest, "[") ? length_through(rest, ">]>") : 0;
    const char *before = subset ? keep((xmlref_string){rest.data, subset - strlen("]>")}) : "[";
    (void)(try_between(s, at, length, "'", bytes, "'") ||
           try_between(s, at, length, "\"", bytes, "\"") ||
           try_between(s, at, length + subset, before, bytes, subset ? "]>" : "]"));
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
        if (!take_literal(&rest).data &&
            (begins_with(rest, "&#34;&#34;") || begins_with(rest, "&#39;&#39;")))
            advance(&rest, strlen("&#34;&#34;"));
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

void respell(simplifier *s)
{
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
