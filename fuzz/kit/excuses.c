#include "kit/excuses.h"

#include "kit/spelling.h"
#include "run/baseline.h"
#include "run/judge.h"
#include "support/lines.h"
#include "support/words.h"

/* In the order of excuse_keywords. */
enum { WITNESS, NEAR_MISS, TRIGGER, BECOMES, SAYS, SHARED_WITH };

static xmlref_string unescaped(const char *text, bool pattern)
{
    xmlref_buffer bytes = BUFFER;
    unescape(&bytes, text, pattern);
    size_t length = bytes.length;
    return (xmlref_string){keep_buffer(&bytes), length};
}

static void add_input(xmlref_buffer *list, const line_reader *lines, const char *text)
{
    excuse_input added = {.line = lines->number};
    added.validate = read_sample(&added.input, unescaped(text, false));
    PUSH(list, added);
}

static void add_pattern(xmlref_buffer *list, line_reader *lines, const char *text)
{
    regex_t pattern;
    xmlref_string source = unescaped(text, true);
    if (!source.length || strlen(source.data) < source.length) {
        lines_mistake(lines, "expected a pattern, in which a NUL is written [^\\x01-\\xFF]");
        return;
    }
    int status = regcomp(&pattern, source.data, REG_EXTENDED);
    if (!status) {
        PUSH(list, pattern);
        return;
    }
    char reason[100];
    regerror(status, &pattern, reason, sizeof reason);
    lines_mistake(lines, "this is no extended regular expression: %s", reason);
}

static void read_line(excuse *e, line_reader *lines, xmlref_string word, const char *rest)
{
    xmlref_buffer says = BUFFER;
    switch (lines_choose(lines, word, excuse_keywords, "a keyword")) {
    case WITNESS:
        add_input(&e->witnesses, lines, rest);
        break;
    case NEAR_MISS:
        add_input(&e->near_misses, lines, rest);
        break;
    case TRIGGER:
        add_pattern(&e->triggers, lines, rest);
        break;
    case BECOMES:
        if (!e->triggers.length)
            lines_mistake(lines, "expected a line 'trigger' before this one");
        e->becomes = unescaped(rest, false);
        break;
    case SAYS:
        add_pattern(&says, lines, rest);
        e->says = keep_buffer(&says);
        break;
    case SHARED_WITH:
        e->shared_with = keep_format("%s", rest);
        break;
    default:
        break;
    }
}

bool excuses_read(xmlref_buffer *excuses, const char *path, xmlref_string text)
{
    line_reader lines = lines_start(path, text);
    for (size_t heading = 0; lines_next(&lines);) {
        const char *rest = lines.text;
        xmlref_string word;
        if (!assay_next_word(&rest, &word))
            continue;
        heading = is_word(word, "finding") ? lines.number : heading;
        if (!heading || !is_one_of(word, excuse_keywords) || is_word(word, "versions"))
            continue;
        excuse fresh = {heading, BUFFER, BUFFER, .triggers = BUFFER};
        if (!excuses->length || LAST(excuses, excuse)->line != heading)
            PUSH(excuses, fresh);
        read_line(LAST(excuses, excuse), &lines, word, rest + strspn(rest, " \t"));
    }
    for (size_t i = 0; i < COUNT(excuses, excuse) && !lines.failed; i++) {
        const excuse *e = &ITEMS(excuses, excuse)[i];
        if (!e->witnesses.length || !e->near_misses.length)
            return fail("%s:%zu: error: this finding needs both a witness and a near-miss", path,
                        e->line);
    }
    return !lines.failed;
}

/* The judge puts the outcome and a colon before the parser's message. */
static xmlref_string first_words(const char *actual)
{
    const char *start = actual + strcspn(actual, " "), *end = start;
    for (int words = 0; words < 2 && *end == ' '; words++)
        for (end++; is_letter((uint8_t)*end);)
            end++;
    return span(start, end);
}

static bool is_like_witness(const excuse *e, const disagreement *failure, const disagreement *shown)
{
    if (!shown->rule || !*shown->rule != !*failure->rule || shown->observed != failure->observed ||
        (shown->in_pieces && !failure->in_pieces))
        return false;
    if (e->says)
        return regexec(e->says, failure->expected, 0, NULL, 0) == 0 ||
               regexec(e->says, failure->actual, 0, NULL, 0) == 0;
    return strcmp(shown->rule, failure->rule) == 0 &&
           (!is_rejection(shown->observed) ||
            xmlref_string_equal(first_words(shown->actual), first_words(failure->actual)));
}

const excuse_input *excusing_witness(const excuse *e, const disagreement *failure,
                                     const sample *input)
{
    const excuse_input *witness = ITEMS(&e->witnesses, excuse_input);
    const excuse_input *end = witness + COUNT(&e->witnesses, excuse_input);
    while (witness < end && !is_like_witness(e, failure, &witness->shown))
        witness++;
    for (size_t i = 0; witness < end && i < COUNT(&e->triggers, regex_t); i++)
        if (!sample_matches(input, &ITEMS(&e->triggers, regex_t)[i]))
            return NULL;
    return witness < end ? witness : NULL;
}

bool remove_cause(const excuse *e, const excuse_input *witness, sample *input)
{
    if (e->becomes.data)
        return sample_replace(input, LAST(&e->triggers, regex_t), e->becomes);
    if (witness->shown.in_pieces)
        *input->schedule = '\0';
    return witness->shown.in_pieces;
}
