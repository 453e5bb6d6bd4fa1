/* A source is the document or one external entity, on its way from bytes to text.
 *
 * sniff.c decides its encoding. decode.c turns its bytes into a window of checked UTF-8 with
 * normalised line ends, which is closed by a NUL and padded as scan.h asks. locate.c counts its
 * lines. None of them knows the grammar, or whether the parse is strict. */
#ifndef XMLREF_SOURCE_H
#define XMLREF_SOURCE_H

#include "scan.h"
#include "support/transcode.h"
#include "xmlref/parser.h"

/* A fault found in the bytes. The decoder repairs it and goes on; the parser reports it only when
 * it gets there, so the first error does not depend on how much input had arrived. */
typedef struct flaw {
    uint64_t offset;      /* in the text */
    uint64_t byte_offset; /* in the input, of illegal bytes */
    uint32_t detail;      /* the character, or up to four bytes, the first of them highest */
    uint16_t rule;
    uint8_t byte_count;
    bool truncated : 1;
    bool dropped : 1; /* a character was, at this offset */
} flaw;

typedef struct place {
    uint64_t offset, line, column; /* all from 0 */
} place;

typedef enum source_phase {
    SNIFFING,       /* the first bytes have not all come */
    IN_DECLARATION, /* decoding as far as the declaration's '>' */
    PAUSED,         /* there, until xmlref_source_declare */
    TENTATIVE,      /* there was none, and xmlref_source_declare may yet be called */
    DECODING,
    FINISHED
} source_phase;

/* Another layer may read these fields, but changes them only through the functions below. */
typedef struct source {
    const char *name;
    source_phase phase;
    /* If set, a source with no evidence of its encoding is TENTATIVE until this changes its phase.
     * It says how many of the next bytes to decode. */
    size_t (*ration)(struct source *from, xmlref_string bytes);
    bool xml11;
    bool failed; /* an allocation did */

    xmlref_string input; /* the borrowed bytes not yet decoded */
    bool last;
    xmlref_buffer carry; /* bytes that come before `input`, when a piece ended too soon */
    uint64_t byte_offset;

    converter converter;
    converter fallback; /* for bytes that the first cannot read */
    xmlref_evidence evidence;
    bool from_outside;          /* the caller or a protocol named an encoding */
    xmlref_string outside_name; /* a name from outside that cannot be used */
    bool quotes[2];             /* EBCDIC: the declaration has the usual '"', or IBM1026's */
    bool after_cr;
    struct {
        uint64_t offset, length;
    } run; /* the latest of dropped characters */

    xmlref_buffer text;
    place origin; /* of the window's first byte */
    place latest; /* the place last asked for */
    xmlref_buffer flaws;
    size_t next_flaw;
    uint64_t flaw_count,
        latest_flaw; /* of all so far, and the offset of the last that was queued */
    uint64_t work;
} source;

void xmlref_source_init(source *from, const char *name, const xmlref_allocator *allocator);
void xmlref_source_free(source *from);

/* The bytes are borrowed until xmlref_source_decode needs more. */
static inline void source_feed(source *from, const void *bytes, size_t length, bool last)
{
    from->input = (xmlref_string){length ? bytes : "", length};
    from->last = last;
}

/* For a caller that chooses the encoding itself, before any decoding. The first gives the first
 * `size` bytes, or all if there are fewer; it is absent if it needs input or has failed. The second
 * starts decoding after the byte order mark, and looks for no declaration. */
xmlref_string xmlref_source_head(source *from, size_t size);
void xmlref_source_start(source *from, size_t mark_length);

/* Reads the bytes not yet decoded in this encoding, which is of ASCII's family. */
void xmlref_source_switch(source *from, const char *name);

static inline void source_forget_flaws(source *from)
{
    from->flaws.length = from->next_flaw = 0;
}

/* Adds a block of input to the window, which may move. Returns false if nothing has changed: it
 * needs input, or is paused or finished, or has failed. `outside` is NULL for an entity. */
bool xmlref_source_decode(source *from, const xmlref_options *outside);

/* Drops the start of the window. */
void xmlref_source_discard(source *from, size_t count);

/* Chooses the encoding from the first bytes, unless they are too few, and sets the next phase.
 * Returns the length of the byte order mark. */
size_t xmlref_source_sniff(source *from, xmlref_string head, bool last,
                           const xmlref_options *outside);

/* How many of these bytes belong to the declaration. Pauses the source if they reach its end. */
size_t xmlref_source_limit_to_declaration(source *from, xmlref_string bytes);

/* Takes the declared encoding, or an absent one, and lets decoding go on. If that is an error it
 * keeps the encoding that the first bytes suggest, and returns the rule; else XMLREF_RULE_COUNT. */
xmlref_rule xmlref_source_declare(source *from, xmlref_string label);

/* Queues a flaw at the end of the text so far. */
void xmlref_source_add_flaw(source *from, xmlref_rule rule, flaw found);

/* The line and column of a place in the window. */
xmlref_position xmlref_source_locate(source *from, const char *p);
xmlref_string xmlref_source_excerpt(const source *from, const char *at, size_t *offset);

static inline const char *line_start(const char *first, const char *p)
{
    const char *line_feed = memrchr(first, '\n', (size_t)(p - first));
    return line_feed ? line_feed + 1 : first;
}

static inline const char *source_end(const source *from)
{
    return from->text.data + from->text.length;
}

static inline bool source_holds(const source *from, const char *p)
{
    return (uintptr_t)p - (uintptr_t)from->text.data <= from->text.length;
}

static inline uint64_t source_offset(const source *from, const char *p)
{
    return from->origin.offset + (uint64_t)(p - from->text.data);
}

static inline const char *source_at(const source *from, uint64_t offset)
{
    return from->text.data + (offset - from->origin.offset);
}

/* The first flaw not yet reported, or NULL. */
static inline const flaw *next_flaw(const source *from)
{
    if (from->next_flaw * sizeof(flaw) == from->flaws.length)
        return NULL;
    return (const flaw *)(const void *)from->flaws.data + from->next_flaw;
}

#endif
