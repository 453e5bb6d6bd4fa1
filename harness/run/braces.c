#include "run/braces.h"

#include "support/words.h"

enum { MOST_WORDS = 4096, MOST_BYTES = 1 << 20, LONGEST_LIST = 80, LONGEST_WORD = 140 };

enum { SUFFIX, STEM, WHOLE_NAME, LAST_STEP = 12 };

/* Appends the word of this number. Returns how many there are, or 0 for a stray brace. */
static size_t append_word(xmlref_buffer *out, xmlref_string rest, size_t number)
{
    size_t count = 1;
    for (;;) {
        xmlref_buffer_append_string(out, take_until(&rest, "{}"));
        if (!rest.length || count > MOST_WORDS)
            return count;
        bool opens = *rest.data == '{';
        advance(&rest, 1);
        xmlref_string list = take_until(&rest, "{}");
        if (!opens || !rest.length || *rest.data != '}')
            return 0;
        advance(&rest, 1);
        size_t choices = 1;
        for (size_t i = 0; i < list.length; i++)
            choices += list.data[i] == ',';
        for (size_t skipped = number / count % choices; skipped--; advance(&list, 1))
            take_until(&list, ",");
        xmlref_buffer_append_string(out, take_until(&list, ","));
        count *= choices;
    }
}

const char *braces_expand(xmlref_string text, xmlref_buffer *words)
{
    for (size_t number = 0, count = 1; number < count; number++) {
        count = append_word(words, text, number);
        xmlref_buffer_append(words, "", 1);
        if (!count)
            return "the braces do not pair";
        if (count > MOST_WORDS || (count > 1 && count * text.length > MOST_BYTES))
            return "the braces stand for too many cases: divide the line";
    }
    return NULL;
}

/* Words that differ only in one part. */
typedef struct row {
    xmlref_string before, after;
    xmlref_buffer list;
    size_t choices, words;
} row;

static size_t count_words(const char *text)
{
    xmlref_buffer ignored = BUFFER;
    size_t count = append_word(&ignored, xmlref_string_of(text), 0);
    xmlref_buffer_free(&ignored);
    return count;
}

/* The segment that has `depth` others after it, or an absent string. */
static xmlref_string find_segment(const char *text, size_t depth)
{
    const char *end = text + strlen(text), *start = end;
    for (;; end = --start) {
        while (start > text && start[-1] != '/')
            start--;
        if (!depth--)
            return span(start, end);
        if (start == text)
            return (xmlref_string){0};
    }
}

/* The last segment is a stem, perhaps a suffix such as .bytewise, and perhaps a fingerprint. Words
 * are merged on the suffix, then on the stem, then on the whole, and then on each folder. */
static xmlref_string find_part(const char *text, size_t step)
{
    if (step > WHOLE_NAME)
        return find_segment(text, step - WHOLE_NAME);
    xmlref_string name = find_segment(text, 0), rest = name, stem = take_until(&rest, ".={");
    if (step == WHOLE_NAME)
        return strchr(name.data, '{') ? (xmlref_string){0} : name;
    return step == STEM ? stem : take_until(&rest, "=");
}

static bool has_room(const row *in, xmlref_string segment)
{
    size_t length = in->list.length + 1 + segment.length;
    return length <= LONGEST_LIST &&
           in->before.length + length + in->after.length <= LONGEST_WORD &&
           (in->choices + 1) * in->words <= MOST_WORDS;
}

static void put_rows(xmlref_buffer *rows, xmlref_buffer *out)
{
    for (size_t i = 0; i < COUNT(rows, row); i++) {
        row *each = &ITEMS(rows, row)[i];
        xmlref_buffer_append_string(out, each->before);
        xmlref_buffer_format(out, each->choices > 1 ? "{%s}" : "%s", buffer_text(&each->list));
        xmlref_buffer_append_string(out, each->after);
        xmlref_buffer_append(out, "", 1);
        xmlref_buffer_free(&each->list);
    }
    xmlref_buffer_free(rows);
}

/* Returns false if no word has this part. */
static bool merge_at(xmlref_buffer *words, size_t step)
{
    xmlref_buffer rows = BUFFER, key = BUFFER, out = BUFFER;
    xmlref_table open = TABLE;
    for (size_t at = 0; at < words->length; at += strlen(words->data + at) + 1) {
        const char *text = words->data + at;
        xmlref_string segment = find_part(text, step);
        row fresh = {xmlref_string_of(text), {"", 0}, BUFFER, 1, count_words(text)};
        if (segment.data) {
            fresh.before = span(text, segment.data);
            fresh.after = xmlref_string_of(segment.data + segment.length);
            key.length = 0;
            xmlref_buffer_format(&key, "%.*s*%s", (int)fresh.before.length, text, fresh.after.data);
            size_t *number = table_slot(&open, xmlref_buffer_string(&key));
            row *found = *number ? &ITEMS(&rows, row)[*number - 1] : NULL;
            if (found && has_room(found, segment)) {
                xmlref_buffer_format(&found->list, ",%.*s", (int)segment.length, segment.data);
                found->choices++;
                continue;
            }
            xmlref_buffer_append_string(&fresh.list, segment);
            *number = COUNT(&rows, row) + 1;
        }
        PUSH(&rows, fresh);
    }
    bool any = open.count;
    put_rows(&rows, &out);
    xmlref_buffer_free(words);
    *words = out;
    xmlref_buffer_free(&key);
    xmlref_table_free(&open);
    return any;
}

void braces_compress(xmlref_buffer *words)
{
    for (size_t step = SUFFIX; step <= LAST_STEP; step++)
        if (!merge_at(words, step) && step > WHOLE_NAME)
            break;
}

void append_escaped_id(xmlref_buffer *out, const char *id)
{
    for (; *id; id++) {
        if ((uint8_t)*id <= ' ' || strchr("%{},=*\x7F", *id))
            xmlref_buffer_format(out, "%%%02X", (uint8_t)*id);
        else
            xmlref_buffer_append(out, id, 1);
    }
}

bool unescape_id(char *id)
{
    char *to = id;
    for (; *id; id++) {
        *to++ = *id;
        if (*id != '%')
            continue;
        if (hex_value(id[1]) > 15 || hex_value(id[2]) > 15)
            return false;
        to[-1] = (char)(hex_value(id[1]) << 4 | hex_value(id[2]));
        if (!to[-1])
            return false;
        id += 2;
    }
    *to = '\0';
    return true;
}
