/* The parser's state, and the conventions of the files that hold the grammar.
 *
 * The parser takes steps. A step reads one token at `p`, perhaps sets the event and the next step,
 * and returns where the next token begins. A production returns the end of what it has read, or
 * else names a fault (fault.h). NULL means that the step is over, and is only passed on.
 *
 * The text is made of legal characters with normalised line ends (decode.c), and is closed by a
 * NUL. No production matches that, so none tests for the end of the input or waits for more: it
 * names a fault, and window.c takes the step again if more input could mend it. */
#ifndef XMLREF_STATE_H
#define XMLREF_STATE_H

#include "source.h"
#include "support/arena.h"
#include "support/array.h"

#include "tokens.h"
#include "xmlref/table.h"

#define RULE(name) XMLREF_RULE_##name

/* The arguments for "%.*s" that show a name, or the start of a long one. */
#define SHOWN(name) shown_length(name), (name).data

typedef const char *step_function(xmlref_parser *parser, const char *p);

typedef enum entity_kind { GENERAL_ENTITY, PARAMETER_ENTITY, EXTERNAL_SUBSET } entity_kind;

typedef struct entity {
    xmlref_string name;
    xmlref_string text; /* padded; for an external entity, absent until it is loaded */
    const char *system_id, *public_id, *base;
    source *source;            /* once loaded */
    xmlref_buffer source_name; /* the resolver's */
    entity_kind kind;
    bool unparsed, declined;
    bool declared_inside; /* in the internal subset itself, as a standalone document needs */
    bool plain;           /* its text is all character data */
    bool open;
} entity;

/* The text being read: the document's window, or an entity. */
typedef struct frame {
    entity *entity; /* NULL for the document */
    const char *end;
    source *source;             /* the nearest one, where problems are placed */
    const char *anchor;         /* for an internal entity, the reference to it in that source */
    const char *token, *resume; /* while suspended: its token, and where that goes on */
    size_t serial;              /* tells one inclusion from every other */
    size_t depth;               /* elements open at its start */
    size_t sections;   /* conditional sections open at the start of the nearest whole frame */
    bool whole;        /* it must hold whole declarations */
    bool external;     /* it is, or is within, an external entity */
    bool in_parameter; /* it is, or is within, a parameter entity or the external subset */
    bool no_pi_end;    /* the rest of it is known to have no '?>' */
} frame;

/* Where something that is still open began. */
typedef struct opening {
    const char *at;        /* until that leaves the window, and then NULL */
    uint64_t line, column; /* after that */
} opening;

typedef struct element {
    xmlref_string name, local; /* in the start tag; in `names` once that has left the window */
    xmlref_string uri;
    size_t prefix_count; /* of `prefixes` before its start tag */
    opening start;
    bool marked; /* false at first, and the policy's to use */
} element;

/* What is known of an element type's attributes. */
typedef struct attribute_list {
    xmlref_table names;     /* to a number in `definitions` */
    xmlref_buffer defaults; /* those numbers, for the definitions with a default */
    bool matters;           /* some definition has a default, or a type that collapses spaces */
} attribute_list;

typedef struct definition {
    size_t start, name_length, local_length, value_length; /* in `definition_text` */
    bool tokenized, has_unread;
    uint64_t seen; /* the serial of the latest tag that gave the attribute */
} definition;

typedef struct dtd {
    xmlref_table entity_names[2]; /* general, then parameter: to a number in `entities` */
    xmlref_buffer entities;       /* entity pointers */
    xmlref_table resources;       /* the names of the external entities loaded */
    xmlref_table element_types;   /* numbered as `attribute_lists` is */
    xmlref_buffer attribute_lists, definitions, definition_text;
    xmlref_buffer sections;     /* the serial of the frame in which each open section began */
    xmlref_buffer groups;       /* the open groups of a content model */
    xmlref_buffer element_name; /* of the attribute-list declaration being read */
    xmlref_buffer type;         /* of the attribute definition being read */
    xmlref_buffer undeclared;   /* the first undeclared entity in a default value */
    entity *subset;
    struct dtd *lent;          /* another parser's, which stands for the external subset; or NULL */
    size_t declaration_serial; /* of the frame in which the declaration began */
    unsigned declaration_flags;
    const char *declaration_base; /* and that frame's source's name */
    struct {
        const char *start;
        size_t serial;
    } unfinished; /* the part of it that has had no event, and the frame in which that begins */
    uint64_t tag_serial;
    bool reading, has_parameter_references, incomplete;
    bool ignoring;          /* section 5.1: a parameter entity was not read */
    bool ignored_parameter; /* and so the declaration of another was ignored */
    bool value_unknown;     /* the entity being declared has the text of one that was not read */
    uint64_t matters;       /* the type_bit of each element type whose attribute list does */
} dtd;

/* A prefix that has been resolved since the bindings last changed. */
typedef struct known_prefix {
    char text[BLOCK]; /* with its colon, and then zeros */
    xmlref_string uri;
} known_prefix;
enum { KNOWN_PREFIXES = 32 };

typedef enum parser_status { RUNNING, WAITING, FAILING, STOPPED } parser_status;

struct xmlref_parser {
    step_function *step;
    const char *cursor;
    const char *token;   /* where this step began, or the frame last changed */
    const char *watch;   /* a token that ends before here needs no look from window.c */
    const char *skip_to; /* see abandon() */
    struct {
        size_t faults, expanded;
    } attempt; /* what this try at the token has reported and expanded */
    xmlref_event event;
    frame frame;
    xmlref_buffer elements, names;
    element *starting;          /* the one after the innermost, whose start tag is being read */
    size_t depth, element_room; /* the second is the depth that needs no more memory */

    xmlref_buffer attributes;
    size_t attribute_room; /* the length that it may reach without growing */
    xmlref_buffer scratch; /* values that are not as written, and other text built for an event */
    xmlref_buffer spare;   /* values after their second pass */
    xmlref_buffer key;     /* for a table, when it is made of parts */
    xmlref_table seen;     /* the attributes of a tag that has many */
    bool rebuilt;          /* the tag has a value in `scratch` */
    bool doubtful;         /* it may declare a namespace, or have a new prefix or a repeated name */
    uint16_t tag_number;
    uint16_t sightings[256]; /* for each digest of a local part, the latest tag that had it */

    char character[64];  /* the text of character references */
    const char *tag_end; /* while its attributes are checked */

    xmlref_table prefixes; /* to a number in `uris` */
    xmlref_table uris;     /* each namespace name in scope, once: to the prefix that brought it */
    xmlref_string default_uri;
    uint32_t known_slots; /* a bit for each slot of `known` that is in use */

    dtd *dtd; /* NULL until a DOCTYPE */
    xmlref_buffer frames;
    size_t frame_serial;
    uint64_t loaded, expanded, work;
    bool standalone, declared, has_doctype;
    uint64_t defined_types; /* the DTD's `matters`, once it is complete */

    parser_status status;
    bool flushing;
    bool gathering; /* the latest piece was put by, and there is nothing to do */
    bool costly;    /* the last try at the token was, so the next waits for twice the input */
    size_t tried;   /* the length of the token when it was last tried */
    size_t repeated_faults; /* how many of its faults were reported then */
    struct {
        const char *end;
        step_function *step;
    } cut;          /* of text that a flaw has divided, and the step after it */
    opening markup; /* of the open CDATA section or DOCTYPE */

    const struct policy *policy;
    void *policy_state;
    uint64_t appointment; /* an offset in the document at which the policy is called, or 0 */
    xmlref_options options;
    source document;
    xmlref_problem error;
    xmlref_buffer message;
    arena arena;
    known_prefix known[KNOWN_PREFIXES]; /* this and the room are not cleared */
    max_align_t room[];
};

static inline int shown_length(xmlref_string name)
{
    size_t length = name.length < 80 ? name.length : 80;
    while (length < name.length && is_continuation(name.data[length]))
        length--;
    return (int)length;
}

static inline element *innermost(const xmlref_parser *parser)
{
    return parser->starting - 1;
}

static inline const char *emit(xmlref_parser *parser, xmlref_event_type type, const char *end)
{
    parser->event.type = type;
    return end;
}

static inline const char *emit_text(xmlref_parser *parser, xmlref_string text, unsigned flags,
                                    const char *end)
{
    parser->event.text = text;
    parser->event.flags = flags;
    return emit(parser, XMLREF_TEXT, end);
}

/* What is passed over is no part of a token, so its length has no limit. */
static inline const char *pass_over(xmlref_parser *parser, const char *end)
{
    return parser->token = end;
}

/* Ends the step from within a production. The next one begins at `next`. */
static inline const char *abandon(xmlref_parser *parser, const char *next)
{
    if (next)
        parser->skip_to = next;
    return NULL;
}

#endif
