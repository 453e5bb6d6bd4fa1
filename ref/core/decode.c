/* From a source's bytes to its window: legal characters in UTF-8, with line ends normalised. */
#include "source.h"

enum {
    DECODE_BLOCK = 16384, /* with the window that it fills, this stays in the first-level cache */
    CONVERT_BLOCK = 4096,

    LONGEST_RUN = 4096,
    MANY_FLAWS = 10000,
    FLAW_SPACING = 32
};

void xmlref_source_init(source *from, const char *name, const xmlref_allocator *allocator)
{
    from->name = name;
    from->input.data = "";
    from->carry.allocator = from->text.allocator = from->flaws.allocator = allocator;
    from->converter.memo.allocator = from->fallback.memo.allocator = allocator;
}

void xmlref_source_free(source *from)
{
    xmlref_converter_close(&from->converter);
    xmlref_converter_close(&from->fallback);
    xmlref_buffer_free(&from->carry);
    xmlref_buffer_free(&from->text);
    xmlref_buffer_free(&from->flaws);
}

void xmlref_source_add_flaw(source *from, xmlref_rule rule, flaw found)
{
    found.rule = (uint16_t)rule;
    found.offset = from->origin.offset + from->text.length;
    if (!next_flaw(from)) {
        from->flaws.length = from->next_flaw = 0;
    } else {
        /* A run of dropped characters is one flaw. */
        flaw *latest = (flaw *)(void *)(from->flaws.data + from->flaws.length) - 1;
        if (latest->offset == found.offset) {
            latest->dropped |= found.dropped;
            return;
        }
    }
    /* Else a long token that is all flaws would take many times its size in memory. */
    if (++from->flaw_count > MANY_FLAWS && found.offset - from->latest_flaw < FLAW_SPACING)
        return;
    from->latest_flaw = found.offset;
    from->failed |= !xmlref_buffer_append(&from->flaws, &found, sizeof found);
}

/* Takes one character from `in` in another encoding, or else gives U+FFFD. */
static conversion read_as(source *from, const char *name, xmlref_string *in, uint32_t *c)
{
    char utf8[1 + SCAN_PADDING], *out = utf8;
    conversion result = CONVERTED;
    /* Most stray bytes are in the part where Windows-1252 is Unicode, and so need no iconv. */
    if ((uint8_t)*in->data >= 0xA0 && strcmp(name, "windows-1252") == 0) {
        *c = (uint8_t)*in->data;
        advance(in, 1);
        return CONVERTED;
    }
    if (!from->fallback.encoding || strcmp(from->fallback.encoding->name, name) != 0)
        result = xmlref_converter_open(&from->fallback,
                                       xmlref_find_encoding(xmlref_string_of(name)), ORDER_1234);
    if (result == CONVERTED)
        result = xmlref_convert(&from->fallback, in, &out, 1);
    from->failed |= result == NO_MEMORY;
    *c = REPLACEMENT_CHARACTER;
    if (result == CONVERTED)
        get_utf8(utf8, c);
    return result;
}

/* The line ends of XML 1.1 start after the declaration. */
static bool is_xml11(const source *from)
{
    return from->xml11 && from->phase > PAUSED;
}

/* Now and then a run of dropped characters leaves a space, so that even endless NULs make text. */
static bool ends_long_run(source *from)
{
    uint64_t offset = from->origin.offset + from->text.length;
    from->run.length = from->run.offset == offset ? from->run.length + 1 : 1;
    from->run.offset = offset;
    return from->run.length == LONGEST_RUN;
}

/* [2] Char, and the line ends of section 2.11. The window has room.
 *
 * A character that [2] forbids never enters the window. It is queued as a flaw, xmlref_set_watch
 * puts the watch there, and the first step that reaches the watch has the flaw named as a fault.
 * A document whose version is "1.1" follows XML 1.1, which has its own [2]. */
static void put_character(source *from, uint32_t c)
{
    bool xml11 = is_xml11(from), next_line = xml11 && c == 0x85, after_cr = from->after_cr;
    from->after_cr = c == '\r';
    if (after_cr && (c == '\n' || next_line))
        return;
    if (c == '\r' || next_line || (xml11 && c == 0x2028))
        c = '\n';
    if (!is_char(c, xml11) || (xml11 && is_restricted_char(c))) {
        xmlref_rule rule =
            is_char(c, true) ? XMLREF_RULE_XML11_RESTRICTED_CHAR : XMLREF_RULE_XML11_CHAR;
        xmlref_source_add_flaw(from, xml11 ? rule : XMLREF_RULE_CHAR,
                               (flaw){.detail = c, .dropped = true});
        if (c != '\v' && c != '\f' && !ends_long_run(from))
            return;
        c = ' ';
    }
    from->text.length =
        (size_t)(put_utf8(from->text.data + from->text.length, c) - from->text.data);
}

/* Adds UTF-8 to the window, as far as it is well-formed by table 3-7 of Unicode. Text in any other
 * encoding is converted first, and then comes here too.
 *
 * The second half of the loop is the whole rule. The first is a short cut, and leaving it out would
 * change nothing: copy_checked takes only what put_character would write as it is, and CR LF. It
 * stops before anything ill-formed, any control but a tab or a line feed, U+FFFE, U+FFFF, and what
 * XML 1.1 treats differently. tests/test_scan.c holds it to is_char. */
static conversion put_utf8_text(source *from, xmlref_string *in)
{
    const scanner *scan = widest_scanner();
    if (!xmlref_buffer_reserve(&from->text, in->length + SCAN_PADDING))
        return NO_MEMORY;
    while (in->length) {
        if (!from->after_cr && in->length > 3) {
            char *out = from->text.data + from->text.length;
            advance(in, scan->copy_checked(&out, in->data, in->length, is_xml11(from)));
            from->text.length = (size_t)(out - from->text.data);
            if (!in->length)
                break;
        }
        uint32_t c;
        int length = xmlref_utf8_read(in->data, in->length, &c);
        if (length <= 0)
            return length ? ILLEGAL : INCOMPLETE;
        put_character(from, c);
        advance(in, (size_t)length);
    }
    return CONVERTED;
}

static conversion put_text(source *from, xmlref_string *in)
{
    if (from->converter.encoding->form == FORM_UTF8)
        return put_utf8_text(from, in);
    char utf8[CONVERT_BLOCK + SCAN_PADDING], *out = utf8;

    conversion result = xmlref_convert(&from->converter, in, &out, CONVERT_BLOCK);

    conversion added = put_utf8_text(from, &(xmlref_string){utf8, (size_t)(out - utf8)});
    return added == CONVERTED ? result : added;
}

/* The length of the shortest start of `in` that is illegal, where the encoding lets that be found
 * again: what a message may show, however much more has arrived. */
static size_t illegal_length(source *from, xmlref_string in)
{
    const encoding *current = from->converter.encoding;
    size_t length = unit_size(current->family);
    for (; length < in.length && length < 4; length++) {
        uint32_t c;
        char utf8[1 + SCAN_PADDING], *out = utf8;
        bool incomplete =
            current->form == FORM_UTF8
                ? xmlref_utf8_read(in.data, length, &c) == 0
                : current->form == FORM_STATELESS &&
                      xmlref_convert(&from->converter, &(xmlref_string){in.data, length}, &out,
                                     1) == INCOMPLETE;
        if (!incomplete)
            break;
    }
    return length;
}

/* Reads past an illegal sequence, by the rule in docs/recovery.md. Returns false if that needs
 * more bytes. */
static bool repair_bytes(source *from, xmlref_string *in, bool last, flaw found)
{
    const encoding *current = from->converter.encoding;
    size_t shown = found.truncated ? in->length : illegal_length(from, *in), length = shown;
    uint32_t c = REPLACEMENT_CHARACTER;
    xmlref_string rest = *in;
    int as_utf8 = current->form == FORM_ASCII ? xmlref_utf8_read(in->data, in->length, &c) : -1;
    conversion wider = ILLEGAL;
    if (as_utf8 <= 0 && current->wider && !found.truncated)
        wider = read_as(from, current->wider, &rest, &c);
    if ((as_utf8 == 0 || wider == INCOMPLETE) && !last)
        return false;
    if (as_utf8 > 0 || wider == CONVERTED) {
        length = as_utf8 > 0 ? (size_t)as_utf8 : in->length - rest.length;
    } else if (current->form == FORM_STATELESS) {
        /* An ASCII byte after the first may be markup. */
        for (length = 1; length < shown && (uint8_t)in->data[length] >= 0x80;)
            length++;
    } else if (current->wider && !found.truncated) {
        length = 1;
    }
    for (; found.byte_count < shown && found.byte_count < 4; found.byte_count++)
        found.detail |= (uint32_t)(uint8_t)in->data[found.byte_count]
                        << (24 - 8 * found.byte_count);
    xmlref_source_add_flaw(from, XMLREF_RULE_ENCODING_ILLEGAL_BYTES, found);
    if (xmlref_buffer_reserve(&from->text, SCAN_PADDING))
        put_character(from, c);
    advance(in, length);
    return true;
}

/* Returns how many of the bytes it has used. `last` says that no others follow them. */
static size_t decode_bytes(source *from, xmlref_string bytes, bool last)
{
    xmlref_string in = bytes;
    while (in.length && !from->failed) {
        conversion result = put_text(from, &in);
        flaw found = {.byte_offset = from->byte_offset + bytes.length - in.length,
                      .truncated = result == INCOMPLETE};
        if (result == NO_MEMORY)
            from->failed = true;
        else if (result != CONVERTED &&
                 ((found.truncated && !last) || !repair_bytes(from, &in, last, found)))
            break;
    }
    return bytes.length - in.length;
}

/* Returns how many of the bytes it has used, in whichever phase the source is. */
static size_t use_bytes(source *from, xmlref_string bytes, bool last, const xmlref_options *outside)
{
    size_t used = 0;
    if (from->phase == SNIFFING) {
        from->byte_offset = used = xmlref_source_sniff(from, bytes, last, outside);
        advance(&bytes, used);
        if (from->phase == SNIFFING)
            return 0;
    }
    size_t all = bytes.length;
    if (from->phase == IN_DECLARATION)
        bytes.length = xmlref_source_limit_to_declaration(from, bytes);
    else if (from->phase == TENTATIVE)
        bytes.length = from->ration(from, bytes);
    size_t decoded =
        decode_bytes(from, bytes, from->phase == PAUSED || (last && bytes.length == all));
    from->byte_offset += decoded;
    if (last && decoded == all && from->phase == IN_DECLARATION)
        from->phase = PAUSED;
    else if (last && decoded == all && (from->phase == DECODING || !all))
        from->phase = FINISHED;
    return used + decoded;
}

static void carry_input(source *from, size_t count)
{
    xmlref_buffer_append(&from->carry, from->input.data, count);
    advance(&from->input, count);
}

xmlref_string xmlref_source_head(source *from, size_t size)
{
    xmlref_string head = from->input;
    if (from->carry.length || (head.length < size && !from->last)) {
        size_t room = size - from->carry.length;
        carry_input(from, head.length < room ? head.length : room);
        head = xmlref_buffer_string(&from->carry);
        if ((from->failed |= from->carry.failed) || (head.length < size && !from->last))
            return (xmlref_string){0};
    }
    return (xmlref_string){head.data, head.length < size ? head.length : size};
}

void xmlref_source_start(source *from, size_t mark_length)
{
    if (from->carry.length)
        memmove(from->carry.data, from->carry.data + mark_length,
                from->carry.length -= mark_length);
    else
        advance(&from->input, mark_length);
    from->phase = DECODING;
}

void xmlref_source_switch(source *from, const char *name)
{
    const encoding *named = xmlref_find_encoding(xmlref_string_of(name));
    from->failed |= xmlref_converter_open(&from->converter, named, ORDER_1234) == NO_MEMORY;
}

bool xmlref_source_decode(source *from, const xmlref_options *outside)
{
    source_phase phase = from->phase;
    if (phase == PAUSED || phase == FINISHED ||
        !(from->input.length || from->carry.length || from->last))
        return false;
    size_t count = from->input.length < DECODE_BLOCK ? from->input.length : DECODE_BLOCK, used;
    bool all = count == from->input.length;
    if (from->carry.length) {
        carry_input(from, count);
        used = use_bytes(from, xmlref_buffer_string(&from->carry), all && from->last, outside);
        from->carry.length -= used;
        memmove(from->carry.data, from->carry.data + used, from->carry.length);
    } else {
        used =
            use_bytes(from, (xmlref_string){from->input.data, count}, all && from->last, outside);
        advance(&from->input, used);
        if (!used && count)
            carry_input(from, count);
    }
    from->work += used;
    if (!xmlref_buffer_reserve(&from->text, SCAN_PADDING) || from->text.failed ||
        from->carry.failed)
        from->failed = true;
    else
        memset(from->text.data + from->text.length, 0, SCAN_PADDING);
    return !from->failed && (used || count || from->phase != phase);
}
