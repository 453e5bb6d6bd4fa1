#include "differential/disarm.h"

#include <stdlib.h>

#include "differential/known.h"

static bool begins(const xmlref_buffer *file, const char *bytes, size_t length)
{
    return file->length >= length && memcmp(file->data, bytes, length) == 0;
}

static bool is_ucs4_or_ebcdic(const xmlref_buffer *file)
{
    return file->length >= 4 && (begins(file, "\0\0", 2) || begins(file, "\x4C\x6F\xA7\x94", 4) ||
                                 (!file->data[2] && !file->data[3]));
}

#define ENCODING_IS "encoding" EQ QUOTE

static void relabel(const void *user, xmlref_string text, xmlref_buffer *out)
{
    (void)user;
    if (matches("^(" BOM ")?<\\?xml[^>]*" ENCODING_IS
                "([Uu][Tt][Ff]-(8|16)|ISO-8859-1|US-ASCII)" QUOTE,
                text.data))
        xmlref_buffer_append_string(out, text);
    else
        replace("^((" BOM ")?<\\?xml[^>]*" ENCODING_IS ")[A-Za-z][-A-Za-z0-9._]*", "\\1UTF-8", text,
                out);
}

bool use_common_encodings(subject *s)
{
    bool changed = false;
    for (xmlref_buffer *file = s->files; file < s->files + SUBJECT_FILES; file++) {
        if (is_ucs4_or_ebcdic(file)) {
            file->length = 0;
            changed = true;
        }
    }
    return subject_edit(s, relabel, NULL) || changed;
}

bool mark_utf16(subject *s)
{
    bool changed = false;
    for (xmlref_buffer *file = s->files; file < s->files + SUBJECT_FILES; file++) {
        if (file->length < 2 || !file->data[0] == !file->data[1])
            continue;
        xmlref_buffer marked = {0};
        xmlref_buffer_append_text(&marked, file->data[0] ? "\xFF\xFE" : "\xFE\xFF");
        xmlref_buffer_append_string(&marked, xmlref_buffer_string(file));
        xmlref_buffer_free(file);
        *file = marked;
        changed = true;
    }
    return changed;
}

#define STRANGE_ID(quote) quote "([^0-3" quote "][^" quote "]*|[0-3][^" quote "]+)?" quote

bool supply_entities(subject *s)
{
    static const char *const ids[] = {"'0'|\"0\"", "'1'|\"1\"", "'2'|\"2\"", "'3'|\"3\""};
    bool changed = subject_replace(s,
                                   "(SYSTEM|PUBLIC" SPACE "+" LITERAL ")" SPACE
                                   "+(" STRANGE_ID("'") "|" STRANGE_ID("\"") ")",
                                   "\\1 '3'");
    for (size_t i = 0; i < TRIAL_ENTITIES; i++)
        if (!s->files[i + 1].data && subject_matches(s, ids[i]))
            changed = xmlref_buffer_reserve(&s->files[i + 1], 0);
    return changed;
}

bool empty_external_parameters(subject *s)
{
    return subject_replace(s, "(%" SPACE "+" NAME SPACE "+)(SYSTEM|PUBLIC)(" SPACE "+" LITERAL ")+",
                           "\\1''");
}

static void delete_text(const void *user, xmlref_string text, xmlref_buffer *out)
{
    const char *p = text.data;
    for (const char *found; (found = strstr(p, user)); p = found + strlen(user))
        xmlref_buffer_append(out, p, (size_t)(found - p));
    xmlref_buffer_append(out, p, text.length - (size_t)(p - text.data));
}

/* A reference that is not there to delete was put together from character references, and then
 * nothing of the document can be saved. */
static bool drop_undeclared(subject *s, char sign, const char *report)
{
    trial setup = {.document = xmlref_buffer_string(&s->files[0]),
                   .options = {.validity_facts = true, .no_namespaces = s->no_namespaces}};
    for (size_t i = 0; i < TRIAL_ENTITIES; i++)
        setup.entities[i] = (xmlref_string){s->files[i + 1].data, s->files[i + 1].length};
    record result = run_trial(&setup);
    const char *found = strstr(result.reports.data, report);
    if (found) {
        const char *name = found + strlen(report);
        xmlref_buffer reference = {0};
        xmlref_buffer_format(&reference, "%c%.*s;", sign, (int)strcspn(name, "'"), name);
        if (!subject_edit(s, delete_text, reference.data))
            s->files[0].length = 0;
        xmlref_buffer_free(&reference);
    }
    free_record(&result);
    return found;
}

bool drop_undeclared_general(subject *s)
{
    return drop_undeclared(s, '&', " vc-entity-declared the entity '") ||
           drop_undeclared(s, '&', " vc-entity-declared a default value refers to the entity '");
}

bool drop_undeclared_parameter(subject *s)
{
    return drop_undeclared(s, '%', " vc-entity-declared the parameter entity '");
}

bool read_every_parameter(subject *s)
{
    return supply_entities(s) || drop_undeclared_parameter(s);
}

bool read_every_entity(subject *s)
{
    return read_every_parameter(s) || drop_undeclared_general(s);
}

static bool takes_name(const assay_driver *driver, const char *start, uint32_t character)
{
    static assay_answer answer = {.verdict_only = true};
    xmlref_buffer tag = {0};
    xmlref_buffer_append_text(&tag, start);
    xmlref_buffer_append_character(&tag, character);
    xmlref_buffer_append_text(&tag, "/>");
    assay_parse(driver, &(assay_request){.document = xmlref_buffer_string(&tag)}, &answer);
    xmlref_buffer_free(&tag);
    return answer.outcome == ASSAY_ACCEPT;
}

static bool is_new_in_names(uint32_t character)
{
    const char *start = takes_name(&assay_ref, "<", character) ? "<" : "<a";
    return takes_name(&assay_ref, start, character) && !takes_name(&assay_expat, start, character);
}

/* Reads a character, or a reference to one. Returns its length, or less than 1 if it is neither. */
static int read_character(const char *p, size_t available, uint32_t *character)
{
    char *end;
    if (p[0] != '&' || p[1] != '#')
        return xmlref_utf8_read(p, available, character);
    unsigned long number = p[2] == 'x' ? strtoul(p + 3, &end, 16) : strtoul(p + 2, &end, 10);
    *character = (uint32_t)number;
    return *end == ';' && number <= 0x10FFFF ? (int)(end + 1 - p) : 0;
}

static void respell_names(const void *user, xmlref_string text, xmlref_buffer *out)
{
    (void)user;
    uint32_t character;
    for (const char *p = text.data, *end = p + text.length; p < end;) {
        int length = read_character(p, (size_t)(end - p), &character);
        bool is_mark = p == text.data && length == 3 && character == 0xFEFF;
        if (length > 1 && character > 0xFF && !is_mark && is_new_in_names(character)) {
            xmlref_buffer_format(out, "u%x", character);
            p += length;
        } else {
            xmlref_buffer_append(out, p++, 1);
        }
    }
}

bool use_fourth_edition_names(subject *s)
{
    return subject_edit(s, respell_names, NULL);
}
