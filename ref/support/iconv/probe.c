/* Run when the build is configured. It sends the byte sequences of each encoding through the
 * parser's converter, and prints the names of the encodings whose characters are those recorded in
 * answers.def. With any argument it prints each sequence and its characters instead, from which
 * scripts/iconv-answers makes that file. */
#include <stdio.h>

#include "../encodings.h"
#include "../transcode.h"
#include "../unicode.h"

static const struct answers {
    const char *name;
    uint64_t digest;      /* of the readings that all the witnesses give */
    const char *optional; /* the readings that only some give, each between spaces */
} recorded[] = {
#include "answers.def"
    {0}};

/* Sequences that are followed by more bytes than two. */
static const struct {
    const char *name, *prefixes[10];
} longer[] = {{"EUC-JP", {"\x8F"}},
              {"eucJP-ms", {"\x8F"}},
              {"ISO-2022-JP", {"\33(J", "\33$@", "\33$B"}},
              {"ISO-2022-JP-2",
               {"\33(J", "\33$@", "\33$B", "\33$A", "\33$(C", "\33$(D", "\33.A\33N", "\33.F\33N"}},
              {"ISO-2022-KR", {"\33$)C\16"}}};

typedef struct survey {
    converter from;
    const char *optional; /* NULL to print */
    uint64_t digest;
} survey;

static void record(survey *s, const char *reading)
{
    if (!s->optional)
        printf("%s%s\n", s->from.encoding->name, reading);
    else if (!strstr(s->optional, reading))
        for (const char *p = reading; *p; p++)
            s->digest = (s->digest ^ (uint8_t)*p) * UINT64_C(0x100000001B3); /* FNV-1a */
}

static char *put_hex(char *out, const char *bytes, size_t length)
{
    for (size_t i = 0; i < 2 * length; i++)
        *out++ = "0123456789ABCDEF"[(uint8_t)bytes[i / 2] >> (i % 2 ? 0 : 4) & 15];
    return out;
}

/* A reading is " BYTES=UTF8 ", both in hexadecimal. Returns whether the bytes have one. */
static bool try_sequence(survey *s, const char *bytes, size_t length)
{
    char utf8[16 + 2 * SCAN_PADDING], *end = utf8, reading[2 * sizeof utf8 + 32] = " ";
    xmlref_string in = {bytes, length};
    iconv(s->from.descriptor, NULL, NULL, NULL, NULL);
    if (xmlref_convert(&s->from, &in, &end, 16) != CONVERTED || in.length || end == utf8)
        return false;
    /* Vendors differ in which unassigned codes they give to private use. GB18030 defines that. */
    uint32_t c = 0;
    get_utf8(utf8, &c);
    if (in_range(c, 0xE000, 0xF8FF) && strcmp(s->from.encoding->name, "GB18030") != 0)
        return true;
    char *p = put_hex(reading + 1, bytes, length);
    *p++ = '=';
    *put_hex(p, utf8, (size_t)(end - utf8)) = ' ';
    record(s, reading);
    return true;
}

/* Each byte in the range, and each pair whose first is no character alone. */
static void try_after(survey *s, const char *prefix, int least, int most)
{
    char bytes[16 + SCAN_PADDING] = "";
    size_t length = (size_t)snprintf(bytes, sizeof bytes, "%s", prefix);
    for (int first = least; first <= most; first++) {
        bytes[length] = (char)first;
        bool whole = try_sequence(s, bytes, length + 1);
        for (int second = least; !whole && second <= most; second++) {
            bytes[length + 1] = (char)second;
            try_sequence(s, bytes, length + 2);
        }
    }
}

/* All of the first plane, which is a table. The rest is arithmetic, so the ends of its rows do. */
static void try_four_bytes(survey *s)
{
    char bytes[4 + SCAN_PADDING] = "";
    for (int i = 0; i < 126 * 10 * 126 * 10; i++) {
        int first = i / 12600, third = i / 10 % 126;
        bytes[0] = (char)(0x81 + first);
        bytes[1] = (char)('0' + i / 1260 % 10);
        bytes[2] = (char)(0x81 + third);
        bytes[3] = (char)('0' + i % 10);
        if (first < 4 || third == 0 || third == 125)
            try_sequence(s, bytes, 4);
    }
}

/* Returns the digest, or 0 if iconv lacks the encoding. */
static uint64_t try_encoding(const char *name, const char *optional)
{
    const encoding *chosen = xmlref_find_encoding(xmlref_string_of(name));
    survey s = {.optional = optional, .digest = UINT64_C(0xCBF29CE484222325)};
    if (xmlref_converter_open(&s.from, chosen, ORDER_1234) != CONVERTED)
        return 0;
    bool shifts = chosen->form == FORM_STATEFUL;
    try_after(&s, "", shifts ? ' ' : 1, 0xFF);
    for (size_t i = 0; i < sizeof longer / sizeof *longer; i++)
        for (const char *const *each = longer[i].prefixes;
             *each && strcmp(longer[i].name, name) == 0; each++)
            try_after(&s, *each, '!', shifts ? '~' : 0xFF);
    if (strcmp(name, "GB18030") == 0)
        try_four_bytes(&s);
    xmlref_converter_close(&s.from);
    return s.digest;
}

static bool is_right(const char *name)
{
    const struct answers *each = recorded;
    while (each->name && strcmp(each->name, name) != 0)
        each++;
    return each->name && try_encoding(name, each->optional) == each->digest;
}

int main(int argc, char **argv)
{
    (void)argv;
    /* The declaration of any document in EBCDIC is read in one of these two. */
    bool ebcdic = is_right("IBM037") && is_right("IBM1026");
    for (size_t i = 0; i < xmlref_encoding_count; i++) {
        const encoding *each = &xmlref_encodings[i];
        if (each->form < FORM_STATELESS)
            continue;
        if (argc > 1)
            try_encoding(each->name, NULL);
        else if (is_right(each->name) && (ebcdic || each->family != FAMILY_EBCDIC))
            printf("%s;", each->name);
    }
    return 0;
}
