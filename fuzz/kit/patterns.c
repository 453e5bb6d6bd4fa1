#include "kit/patterns.h"

#include "support/unicode.h"

enum { GROUPS = 10 };

typedef enum layout { BYTES, LITTLE_UNITS, BIG_UNITS } layout;

/* Appendix F. */
static layout layout_of(const xmlref_buffer *file)
{
    const uint8_t *p = (const uint8_t *)file->data;
    if (file->length < 2)
        return BYTES;
    if ((p[0] == 0xFE && p[1] == 0xFF) || (!p[0] && p[1]))
        return BIG_UNITS;
    return (p[0] == 0xFF && p[1] == 0xFE) || (p[0] && !p[1]) ? LITTLE_UNITS : BYTES;
}

/* Each code unit becomes a character, a surrogate too, so that a damaged file comes back whole. */
static xmlref_buffer text_of(const xmlref_buffer *file, layout form)
{
    xmlref_buffer text = BUFFER;
    const uint8_t *p = (const uint8_t *)file->data;
    size_t big = form == BIG_UNITS;
    if (form == BYTES)
        xmlref_buffer_append_string(&text, xmlref_buffer_string(file));
    for (size_t at = 0; form != BYTES && at + 1 < file->length; at += 2)
        xmlref_buffer_append_character(&text, (uint32_t)p[at + 1 - big] << 8 | p[at + big]);
    buffer_text(&text);
    return text;
}

static void write_back(xmlref_buffer *file, layout form, xmlref_buffer *text)
{
    size_t odd = form != BYTES && file->length % 2;
    char last = odd ? file->data[file->length - 1] : '\0';
    file->length = 0;
    if (form == BYTES) {
        xmlref_buffer_append_string(file, xmlref_buffer_string(text));
        return;
    }
    xmlref_buffer_append(text, "\0\0\0", 4); /* A replacement may have cut the last character. */
    for (const char *p = text->data; p < text->data + text->length - 4;) {
        uint32_t unit;
        p = get_utf8(p, &unit);
        uint8_t bytes[] = {(uint8_t)unit, (uint8_t)(unit >> 8), (uint8_t)unit};
        xmlref_buffer_append(file, bytes + (form == BIG_UNITS), 2);
    }
    xmlref_buffer_append(file, &last, odd);
}

/* REG_STARTEND lets the text have NULs. */
static bool search(const regex_t *pattern, const xmlref_buffer *text, size_t from, size_t count,
                   regmatch_t *groups)
{
    groups[0] = (regmatch_t){(regoff_t)from, (regoff_t)text->length};
    return regexec(pattern, text->data, count, groups, REG_STARTEND | (from ? REG_NOTBOL : 0)) == 0;
}

bool sample_matches(const sample *s, const regex_t *pattern)
{
    bool found = false;
    for (const xmlref_buffer *file = s->files; !found && file <= s->files + s->entity_count;
         file++) {
        xmlref_buffer text = text_of(file, layout_of(file));
        found = search(pattern, &text, 0, 0, &(regmatch_t){0});
        xmlref_buffer_free(&text);
    }
    return found;
}

static void append_replacement(xmlref_buffer *out, xmlref_string replacement, const char *text,
                               const regmatch_t *groups)
{
    for (const char *p = replacement.data, *end = p + replacement.length; p < end; p++) {
        if (*p != '\\' || p + 1 == end || !is_digit((uint8_t)p[1])) {
            xmlref_buffer_append(out, p, 1);
            continue;
        }
        regmatch_t group = groups[*++p - '0'];
        if (group.rm_so >= 0)
            xmlref_buffer_append(out, text + group.rm_so, (size_t)(group.rm_eo - group.rm_so));
    }
}

static xmlref_buffer replaced(const xmlref_buffer *text, const regex_t *pattern,
                              xmlref_string replacement)
{
    xmlref_buffer out = BUFFER;
    regmatch_t groups[GROUPS];
    size_t at = 0;
    for (bool more = true; more && search(pattern, text, at, GROUPS, groups);) {
        xmlref_buffer_append(&out, text->data + at, (size_t)groups->rm_so - at);
        append_replacement(&out, replacement, text->data, groups);
        at = (size_t)groups->rm_eo;
        more = groups->rm_so < groups->rm_eo;
    }
    xmlref_buffer_append(&out, text->data + at, text->length - at);
    return out;
}

bool sample_replace(sample *s, const regex_t *pattern, xmlref_string replacement)
{
    bool changed = false;
    for (xmlref_buffer *file = s->files; file <= s->files + s->entity_count; file++) {
        layout form = layout_of(file);
        xmlref_buffer before = text_of(file, form), after = replaced(&before, pattern, replacement);
        if (!xmlref_string_equal(xmlref_buffer_string(&before), xmlref_buffer_string(&after))) {
            write_back(file, form, &after);
            changed = true;
        }
        xmlref_buffer_free(&before);
        xmlref_buffer_free(&after);
    }
    return changed;
}
