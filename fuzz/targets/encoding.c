/* A document and its transcoding give the same events, and the same error at the same place. The
 * first byte of the setting `x` chooses the encoding. */
#include <errno.h>
#include <iconv.h>

#include "input.h"
#include "target.h"

typedef struct codec {
    const char *label, *converter; /* as a document names it, and as iconv does */
    bool marked;                   /* with a byte order mark */
} codec;

static const codec codecs[] = {
    {"UTF-8", "UTF-8", true},          {"UTF-16", "UTF-16LE", true},
    {"UTF-16", "UTF-16BE", true},      {"UTF-16LE", "UTF-16LE", false},
    {"UTF-16BE", "UTF-16BE", false},   {"UTF-32", "UTF-32LE", true},
    {"UTF-32BE", "UTF-32BE", false},   {"UCS-2", "UCS-2LE", true},
    {"US-ASCII", "ASCII", false},      {"ISO-8859-1", "ISO-8859-1", false},
    {"windows-1251", "CP1251", false}, {"IBM037", "IBM037", false},
    {"IBM500", "IBM500", false},       {"GB2312", "EUC-CN", false},
    {"GB18030", "GB18030", false},     {"Windows-31J", "CP932", false},
    {"Big5", "BIG5", false},           {"ISO-2022-JP", "ISO-2022-JP", false},
};
enum { CODECS = sizeof codecs / sizeof *codecs, FILES = 1 + TRIAL_ENTITIES };

/* Leaves out whatever does not convert. */
static void convert(iconv_t converter, xmlref_string text, xmlref_buffer *out)
{
    size_t room = 8 * text.length + 16;
    xmlref_buffer_reserve(out, room);
    char *from = (char *)text.data, *to = out->data + out->length;
    while (iconv(converter, &from, &text.length, &to, &room) == (size_t)-1 && errno != E2BIG)
        if (text.length)
            from++, text.length--;
    iconv(converter, NULL, NULL, &to, &room);
    out->length = (size_t)(to - out->data);
}

/* The label is padded, so that what follows is in the same column whatever the encoding. */
static void declare(xmlref_buffer *out, const char *version, const char *label)
{
    xmlref_buffer_format(out, "<?xml version=\"%s\" encoding=\"%s\"%*s?>", version, label,
                         (int)(16 - strlen(label)), "");
}

/* Writes as much of `text` as the encoding can hold, in `plain` as UTF-8 and in `coded`. */
static void transcode(size_t choice, const char *version, xmlref_string text, xmlref_buffer *plain,
                      xmlref_buffer *coded)
{
    static iconv_t encoders[CODECS], decoders[CODECS];
    if (!encoders[choice]) {
        encoders[choice] = iconv_open(codecs[choice].converter, "UTF-8");
        decoders[choice] = iconv_open("UTF-8", codecs[choice].converter);
    }
    xmlref_buffer head = {0};
    if (codecs[choice].marked)
        xmlref_buffer_append_character(&head, 0xFEFF);
    declare(&head, version, codecs[choice].label);
    convert(encoders[choice], xmlref_buffer_string(&head), coded);
    xmlref_buffer_free(&head);
    size_t start = coded->length;
    convert(encoders[choice], text, coded);
    declare(plain, version, "UTF-8");
    convert(decoders[choice], (xmlref_string){coded->data + start, coded->length - start}, plain);
}

/* Also without what iconv lets through unchanged: some ill-formed UTF-8; ESC, SO and SI, which
 * would become shifts in ISO-2022-JP; and U+0080, which Big5 does not have. */
static xmlref_string without_declaration(xmlref_string file, xmlref_buffer *copy)
{
    const char *p = file.data, *end = p + file.length, *close = memmem(p, file.length, "?>", 2);
    if (close && file.length > 6 && memcmp(p, "<?xml ", 6) == 0)
        p = close + 2;
    for (copy->length = 0; p < end;) {
        uint32_t c;
        int length = xmlref_utf8_read(p, (size_t)(end - p), &c);
        if (length > 0 && c != 0x1B && c != 0x0E && c != 0x0F && c != 0x80)
            xmlref_buffer_append_character(copy, c);
        p += length > 0 ? length : 1;
    }
    return xmlref_buffer_string(copy);
}

static xmlref_string *file_of(trial *setup, size_t number)
{
    return number ? &setup->entities[number - 1] : &setup->document;
}

static void require_same(const char *first, const char *second, const char *claim)
{
    if (strcmp(first, second) != 0)
        fprintf(stderr, "--- in UTF-8\n%s\n--- transcoded\n%s\n", first, second);
    require(strcmp(first, second) == 0, claim);
}

/* The first line of a trace is the declaration, which names the encoding. */
static void compare(const trial *plain, const trial *coded)
{
    record a = run_trial(plain), b = run_trial(coded);
    if (a.rule != XMLREF_RULE_LIMIT_EXPANSION && b.rule != XMLREF_RULE_LIMIT_EXPANSION) {
        require_same(strchrnul(a.trace.data, '\n'), strchrnul(b.trace.data, '\n'),
                     "a transcoding gives the same trace");
        require_same(a.reports.data, b.reports.data, "a transcoding gives the same repairs");
        *strchrnul(a.error.data, '\n') = *strchrnul(b.error.data, '\n') = '\0';
        require_same(a.error.data, b.error.data, "a transcoding gives the same error");
    }
    free_record(&a);
    free_record(&b);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    const char *version = memmem(data, size < 24 ? size : 24, "1.1", 3) ? "1.1" : "1.0";
    size_t choice =
        (input.extra.length ? (uint8_t)*input.extra.data : hash_of(input.setup.document)) % CODECS;
    trial plain = input.setup;
    plain.failing_allocation = 0;
    plain.options.encoding = plain.options.content_type = NULL;
    trial coded = plain;
    xmlref_buffer plain_files[FILES] = {0}, coded_files[FILES] = {0}, text = {0};
    for (size_t i = 0; i < FILES; i++) {
        if (!file_of(&plain, i)->data)
            continue;
        transcode((choice + i) % CODECS, version, without_declaration(*file_of(&plain, i), &text),
                  &plain_files[i], &coded_files[i]);
        *file_of(&plain, i) = xmlref_buffer_string(&plain_files[i]);
        *file_of(&coded, i) = xmlref_buffer_string(&coded_files[i]);
    }
    compare(&plain, &coded);
    for (size_t i = 0; i < FILES; i++) {
        xmlref_buffer_free(&plain_files[i]);
        xmlref_buffer_free(&coded_files[i]);
    }
    xmlref_buffer_free(&text);
    return 0;
}
