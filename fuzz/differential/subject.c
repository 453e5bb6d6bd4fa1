#include "differential/subject.h"

#include <iconv.h>
#include <regex.h>

#include "target.h"

enum { MOST_PATTERNS = 512, GROUPS = 10 };

subject subject_of(const trial *setup)
{
    subject s = {.chunk = setup->chunk,
                 .no_namespaces = setup->options.no_namespaces,
                 .validate = setup->validate};
    xmlref_buffer_append_string(&s.files[0], setup->document);
    for (size_t i = 0; i < TRIAL_ENTITIES; i++)
        if (setup->entities[i].data)
            xmlref_buffer_append_string(&s.files[i + 1], setup->entities[i]);
    return s;
}

void subject_free(subject *s)
{
    for (size_t i = 0; i < SUBJECT_FILES; i++)
        xmlref_buffer_free(&s->files[i]);
}

void subject_parse(const subject *s, const assay_driver *driver, assay_answer *answer)
{
    static const char *const names[TRIAL_ENTITIES] = {"0", "1", "2", "3"};
    assay_entity entities[TRIAL_ENTITIES];
    char chunks[24];
    snprintf(chunks, sizeof chunks, "%zu", s->chunk);
    assay_request request = {.document = xmlref_buffer_string(&s->files[0]),
                             .mode = s->validate ? ASSAY_VALID : ASSAY_STRICT,
                             .entities = entities,
                             .chunks = s->chunk ? chunks : NULL,
                             .off = s->no_namespaces ? "namespaces" : NULL};
    for (size_t i = 0; i < TRIAL_ENTITIES; i++)
        if (s->files[i + 1].data)
            entities[request.entity_count++] =
                (assay_entity){names[i], xmlref_buffer_string(&s->files[i + 1])};
    assay_parse(driver, &request, answer);
}

static const regex_t *compiled(const char *pattern)
{
    static struct {
        const char *pattern;
        regex_t regex;
    } cache[MOST_PATTERNS];
    size_t i = 0;
    while (cache[i].pattern && cache[i].pattern != pattern)
        require(++i < MOST_PATTERNS, "the patterns fit their cache");
    if (!cache[i].pattern)
        require(regcomp(&cache[i].regex, pattern, REG_EXTENDED) == 0, pattern);
    cache[i].pattern = pattern;
    return &cache[i].regex;
}

bool matches(const char *pattern, const char *text)
{
    return regexec(compiled(pattern), text, 0, NULL, 0) == 0;
}

/* Appendix F. */
static const char *utf16_order(xmlref_string file)
{
    const uint8_t *p = (const uint8_t *)file.data;
    if (file.length < 2)
        return NULL;
    if ((p[0] == 0xFE && p[1] == 0xFF) || (!p[0] && p[1]))
        return "UTF-16BE";
    return (p[0] == 0xFF && p[1] == 0xFE) || (p[0] && !p[1]) ? "UTF-16LE" : NULL;
}

/* Fills `out` and closes it with a NUL. Returns what is left from the first ill-formed unit on. */
static xmlref_string convert(const char *from, const char *to, xmlref_string text,
                             xmlref_buffer *out)
{
    size_t room = 2 * text.length;
    xmlref_buffer_reserve(out, room + 1);
    if (from && to) {
        iconv_t converter = iconv_open(to, from);
        char *end = out->data;
        iconv(converter, (char **)&text.data, &text.length, &end, &room);
        iconv_close(converter);
        out->length = (size_t)(end - out->data);
    } else {
        xmlref_buffer_append_string(out, text);
        text.length = 0;
    }
    out->data[out->length] = '\0';
    return text;
}

bool subject_matches(const subject *s, const char *pattern)
{
    bool found = false;
    for (size_t i = 0; i < SUBJECT_FILES && !found; i++) {
        xmlref_string file = xmlref_buffer_string(&s->files[i]);
        xmlref_buffer text = {0};
        convert(utf16_order(file), "UTF-8", file, &text);
        found = s->files[i].data && matches(pattern, text.data);
        xmlref_buffer_free(&text);
    }
    return found;
}

bool subject_edit(subject *s, void (*change)(const void *, xmlref_string, xmlref_buffer *),
                  const void *user)
{
    bool changed = false;
    for (xmlref_buffer *file = s->files; file < s->files + SUBJECT_FILES; file++) {
        if (!file->data)
            continue;
        xmlref_buffer text = {0}, edited = {0}, result = {0};
        xmlref_string bytes = xmlref_buffer_string(file);
        const char *order = utf16_order(bytes);
        xmlref_string rest = convert(order, "UTF-8", bytes, &text);
        change(user, xmlref_buffer_string(&text), &edited);
        convert("UTF-8", order, xmlref_buffer_string(&edited), &result);
        xmlref_buffer_append_string(&result, rest);
        changed |= !xmlref_string_equal(bytes, xmlref_buffer_string(&result));
        xmlref_buffer_free(&text);
        xmlref_buffer_free(&edited);
        xmlref_buffer_free(file);
        *file = result;
    }
    return changed;
}

void replace(const char *pattern, const char *replacement, xmlref_string text, xmlref_buffer *out)
{
    const char *p = text.data;
    regmatch_t group[GROUPS];
    while (regexec(compiled(pattern), p, GROUPS, group, p > text.data ? REG_NOTBOL : 0) == 0) {
        xmlref_buffer_append(out, p, (size_t)group[0].rm_so);
        for (const char *r = replacement; *r; r++) {
            const regmatch_t *part = *r == '\\' ? &group[*++r - '0'] : NULL;
            if (!part)
                xmlref_buffer_append(out, r, 1);
            else if (part->rm_so >= 0)
                xmlref_buffer_append(out, p + part->rm_so, (size_t)(part->rm_eo - part->rm_so));
        }
        p += group[0].rm_eo;
        if (group[0].rm_so == group[0].rm_eo)
            break;
    }
    xmlref_buffer_append(out, p, text.length - (size_t)(p - text.data));
}

static void substitute(const void *user, xmlref_string text, xmlref_buffer *out)
{
    const char *const *rule = user;
    replace(rule[0], rule[1], text, out);
}

bool subject_replace(subject *s, const char *pattern, const char *replacement)
{
    return subject_edit(s, substitute, (const char *[]){pattern, replacement});
}
