#include "write/faults.h"

#include "support/words.h"
#include "write/meaning.h"

typedef struct census {
    size_t nodes[LINE_KEYWORD_COUNT];
    size_t delimiters; /* in names and values, the characters that markup is made of */
} census;

static census count_nodes(xmlref_string trace)
{
    census found = {0};
    line_walk walk = walk_lines(trace);
    while (walk_next(&walk)) {
        const assay_trace_line *line = &walk.line;
        if (!declared_prefix(line).data &&
            (line->keyword != LINE_TEXT || trimmed(line->fields[0]).length))
            found.nodes[line->keyword]++;
        for (int i = 0; i < (line->keyword == LINE_DOCTYPE ? 3 : 2 - (line->keyword == LINE_START));
             i++)
            for (size_t k = 0; k < line->fields[i].length; k++)
                found.delimiters +=
                    line->fields[i].data[k] && strchr("<>\"'", line->fields[i].data[k]);
    }
    walk_free(&walk);
    return found;
}

/* A writer may cut a comment in two at "--", which takes no delimiter out of it. */
bool has_become_markup(xmlref_string given, xmlref_string written, bool unwritable)
{
    census before = count_nodes(given), after = count_nodes(written);
    bool consumed = after.delimiters < before.delimiters;
    for (assay_keyword kind = 0; kind < LINE_KEYWORD_COUNT; kind++) {
        bool counts =
            kind == LINE_TEXT ? unwritable : consumed || (unwritable && kind != LINE_COMMENT);
        if (counts && after.nodes[kind] > before.nodes[kind])
            return true;
    }
    return false;
}

/* The keyword of the next tag, or LINE_KEYWORD_COUNT at the end. */
static assay_keyword next_tag(line_walk *walk)
{
    while (walk_next(walk))
        if (walk->line.keyword == LINE_START || walk->line.keyword == LINE_END)
            return walk->line.keyword;
    return LINE_KEYWORD_COUNT;
}

bool has_same_elements(xmlref_string given, xmlref_string written)
{
    line_walk a = walk_lines(given), b = walk_lines(written);
    assay_keyword tag, other;
    do
        tag = next_tag(&a), other = next_tag(&b);
    while (tag == other && tag != LINE_KEYWORD_COUNT);
    walk_free(&a);
    walk_free(&b);
    return tag == other;
}

static const char *noun_of(const assay_trace_line *line)
{
    static const char *const nouns[LINE_KEYWORD_COUNT] = {
        [LINE_START] = "an element",
        [LINE_END] = "an element",
        [LINE_TEXT] = "text",
        [LINE_ATTRIBUTE] = "an attribute",
        [LINE_COMMENT] = "a comment",
        [LINE_PI] = "a processing instruction",
        [LINE_DOCTYPE] = "the DOCTYPE",
        [LINE_END_DOCTYPE] = "the DOCTYPE",
        [LINE_ENTITY_DECL] = "an entity declaration",
        [LINE_NOTATION_DECL] = "a notation declaration",
        [LINE_ATTRIBUTE_DECL] = "an attribute declaration"};
    if (line->keyword == LINE_TEXT && !trimmed(line->fields[0]).length)
        return "white space";
    return declared_prefix(line).data ? "a namespace declaration" : nouns[line->keyword];
}

/* The kind of character at which two values part. A writer guards some of them together. */
static const char *name_character(xmlref_string given, xmlref_string written, bool in_attribute)
{
    size_t at = 0;
    while (at < given.length && at < written.length && given.data[at] == written.data[at])
        at++;
    while (at && at < given.length && is_continuation(given.data[at]))
        at--;
    uint32_t c = 0, other = at < written.length ? (uint8_t)written.data[at] : 0;
    if (at < given.length)
        xmlref_utf8_read(given.data + at, given.length - at, &c);
    if (in_attribute && (c == '\t' || c == '\n' || c == '\r'))
        return "a tab, line feed or carriage return";
    if (c == '\r')
        return "a carriage return";
    if (c == 0x85 || c == 0x2028 || c == 0x2029)
        return "U+0085, U+2028 or U+2029";
    if (c >= 0x80)
        return "a character outside ASCII";
    if (c == '&' || (at && given.data[at - 1] == '&'))
        return "an ampersand, or what looks like a reference,";
    if (c && strchr("<>\"']", (int)c))
        return "a character that markup uses";
    return (c && c <= ' ') || (other && other <= ' ') ? "white space" : "characters";
}

/* Without prefixes, an attribute in a namespace is named "local{URI}". */
static xmlref_string local_name(xmlref_string name)
{
    return take_until(&name, "{");
}

/* For two lines of one kind. Returns NULL if they are of two nodes, one of which the other lacks.
 */
static const char *name_change(const assay_trace_line *given, const assay_trace_line *written)
{
    const xmlref_string *a = given->fields, *b = written->fields;
    assay_keyword kind = given->keyword;
    bool same_name = xmlref_string_equal(a[0], b[0]);
    if (kind == LINE_TEXT || kind == LINE_COMMENT)
        return keep_format("changes %s in %s", name_character(a[0], b[0], false),
                           kind == LINE_TEXT ? "text" : "a comment");
    if (kind == LINE_DOCTYPE)
        return "changes the name or an identifier of the DOCTYPE";
    int uri = kind == LINE_START ? 1 : 2;
    if ((kind == LINE_START || kind == LINE_ATTRIBUTE) && !declared_prefix(given).data &&
        xmlref_string_equal(local_name(a[0]), local_name(b[0])) &&
        !xmlref_string_equal(a[uri], b[uri]))
        return keep_format("changes the namespace of %s", noun_of(given));
    if (!same_name)
        return NULL;
    if (kind == LINE_ATTRIBUTE)
        return keep_format("changes %s in an attribute value", name_character(a[1], b[1], true));
    return kind == LINE_PI
               ? keep_format("changes %s in %s", name_character(a[1], b[1], false), noun_of(given))
               : keep_format("changes %s", noun_of(given));
}

static size_t count_alike(xmlref_string trace, const char *noun)
{
    size_t count = 0;
    line_walk walk = walk_lines(trace);
    while (walk_next(&walk))
        count += strcmp(noun_of(&walk.line), noun) == 0;
    walk_free(&walk);
    return count;
}

static const char *name_loss(xmlref_string given, xmlref_string written, const char *expected,
                             const char *found)
{
    if (expected && count_alike(written, expected) < count_alike(given, expected))
        return keep_format("loses %s", expected);
    if (found && count_alike(written, found) > count_alike(given, found))
        return keep_format("adds %s", found);
    return keep_format("moves or renames %s", expected ? expected : found ? found : "a node");
}

const char *name_difference(xmlref_string given, xmlref_string written)
{
    line_walk a = walk_lines(given), b = walk_lines(written);
    bool has_a, has_b;
    do
        has_a = walk_next(&a), has_b = walk_next(&b);
    while (has_a && has_b && xmlref_string_equal(a.text, b.text));
    const char *words =
        has_a && has_b && a.line.keyword == b.line.keyword ? name_change(&a.line, &b.line) : NULL;
    if (!words)
        words = name_loss(given, written, has_a ? noun_of(&a.line) : NULL,
                          has_b ? noun_of(&b.line) : NULL);
    walk_free(&a);
    walk_free(&b);
    return words;
}
