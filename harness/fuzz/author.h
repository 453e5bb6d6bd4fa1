/* What the parts of the generator share: content.c, subset.c and generate.c.
 *
 * The generator aims at documents that are well-formed and within the parser's profile, but nothing
 * rests on that: the reference says what each one means, and whether it can be judged. */
#ifndef ASSAY_AUTHOR_H
#define ASSAY_AUTHOR_H

#include "fuzz/generate.h"
#include "fuzz/grammar.h"
#include "fuzz/vocabulary.h"

/* Each document leaves out some of these, so that one bug of the parser does not spoil them all. */
typedef enum ingredient {
    WITH_LINE_ENDS = 1 << 0,
    WITH_UNICODE = 1 << 1,
    WITH_REFERENCES = 1 << 2,
    WITH_PUNCTUATION = 1 << 3,
    WITH_SPACING = 1 << 4,
    WITH_COMMENTS = 1 << 5,
    WITH_PIS = 1 << 6,
    WITH_CDATA = 1 << 7,
    WITH_NAMESPACES = 1 << 8,
    WITH_ATTLISTS = 1 << 9,
    WITH_MODELS = 1 << 10,
    WITH_PARAMETERS = 1 << 11,
    WITH_EXTERNAL = 1 << 12,
    WITH_LONG_RUNS = 1 << 13,
    WITH_NESTING = 1 << 14,
    EVERY_INGREDIENT = (1 << 15) - 1
} ingredient;

enum { MOST_DECLARED = 8 };

typedef struct author {
    uint64_t *random;
    const abilities *can;
    sample *made;
    xmlref_buffer *out; /* UTF-8 */
    const vocabulary *words;
    unsigned ingredients;
    uint32_t widest; /* character of the encoding */
    bool xml11, standalone;
    size_t fuel;     /* how many more nodes there may be */
    size_t fault_in; /* the number of the place that gets the fault, or 0 */

    /* The general entities that a reference may name. One that is `plain` has no markup. */
    struct {
        const char *name;
        bool plain;
    } entities[MOST_DECLARED];
    size_t entity_count, parameter_count;
    bool in_folder; /* the file that is being written is not beside the document */
    bool has_uri_entity;
    unsigned elements_declared, notations_declared; /* a bit for each */
} author;

static inline size_t below(author *a, size_t count)
{
    return pick(a->random, count);
}

static inline bool one_in(author *a, size_t count)
{
    return below(a, count) == 0;
}

static inline bool with(const author *a, ingredient wanted)
{
    return a->ingredients & wanted;
}

static inline void put(author *a, const char *text)
{
    xmlref_buffer_append_text(a->out, text);
}

#define WORDS(...) ((const char *const[]){__VA_ARGS__})
#define ANY(a, ...) WORDS(__VA_ARGS__)[below(a, LENGTH(WORDS(__VA_ARGS__)))]

/* A place that can have the document's fault: if its turn has come, this is one of the others. */
#define SOUND_OR(a, sound, ...) (is_fault_due(a) ? ANY(a, __VA_ARGS__) : (sound))

static inline bool is_fault_due(author *a)
{
    return a->fault_in && !--a->fault_in;
}

/* content.c */
void put_space(author *a);
void put_optional_space(author *a);
void put_equals(author *a);
const char *element_name(author *a, size_t number);
const char *attribute_name(author *a, size_t number);
void put_value_text(author *a, char quote);
void put_value(author *a);
void put_misc(author *a);
void put_content(author *a, size_t depth);
void put_element(author *a, size_t depth);

/* subset.c */
void put_doctype(author *a);

/* generate.c. Writes a whole file, whose body comes from `put_body`, in an encoding of its own. */
void put_file(author *a, xmlref_buffer *file, void (*put_body)(author *a));

#endif
