/* The HTML parser's state, and the calls between its stages:
 *
 *   charset.c      decides the encoding, for the core's decoder
 *   tokens.c       reads a token from the window, with references.c and names.c
 *   declarations.c reads comments, PIs and the DOCTYPE
 *   tree.c         finds the token a place, one event at a time
 *   parser.c       keeps the window filled */
#ifndef XMLREF_HTML_STATE_H
#define XMLREF_HTML_STATE_H

#include "core/source.h"
#include "grammar.h"
#include "support/words.h"

/* No reference, keyword or raw text's end tag needs more than this to be recognised. */
enum { LOOKAHEAD = 128 };

typedef enum token_kind { NO_TOKEN, START_TAG, END_TAG, TEXT, END_OF_INPUT } token_kind;

/* What follows from a start tag by itself. */
typedef enum ending { STAYS_OPEN, ENDS, END_IS_SUPPLIED } ending;

typedef struct token {
    token_kind kind;
    const element_type *type;
    xmlref_string text; /* of a tag, as written */
    xmlref_string name;
    unsigned flags; /* of its event */
    ending ending;
    bool premature;  /* an end tag that would leave the content after it without a place */
    bool namespaces; /* a start tag with a colon or a declaration among its names */
    bool supplying;  /* a start tag has been supplied for it, so there is no turning back */
    size_t attribute_count;
} token;

/* The namespace declarations in force, as counts of entries. */
typedef struct scope {
    size_t prefixes, uris;
    size_t default_uri; /* an entry of `uris`, from 1, or 0 */
} scope;

typedef struct open_element {
    const element_type *type;
    /* A transparent element holds more than its type does: the groups of the elements around it, as
     * far as the first that is not transparent, and all that this `context` holds. */
    const element_type *context;
    size_t outer; /* the depth of the next open element of its type, or 0 */
    size_t block; /* the depth of the innermost element that is not inline, which may be this */
    unsigned groups;
    bool namespaces; /* it has an entry in `scopes` */
    bool supplied;
} open_element;

/* An entity that has been looked up. Its name, of up to eight bytes, is read as a number. */
typedef struct recent_entity {
    uint64_t name;
    xmlref_string text;
} recent_entity;
enum { RECENT_ENTITY_BITS = 5 };

struct xmlref_html {
    xmlref_event event;
    token token;
    const char *cursor; /* NULL until the encoding is decided */
    const char *start;  /* of the token */
    const char *reach;  /* how far the reading of the token has looked, if past its end */
    open_element *top;  /* or NULL */
    size_t depth;
    xmlref_html_grammar *grammar; /* in use */
    xmlref_html_grammar *owned;   /* or NULL */

    xmlref_buffer elements; /* of open_element */
    size_t *innermost;      /* for each type, the depth of its innermost open element, or 0 */
    size_t *open_types;     /* those that have one, outermost first */
    size_t open_type_count;
    xmlref_table unknown; /* the depths of the open elements that the grammar lacks, by name */
    size_t foreign;       /* the open elements that are */
    size_t parts_begun;
    bool root_begun, doctype_begun;
    uint64_t content_offset; /* the farthest content that looking ahead has found */
    bool content_ended;      /* looking ahead has found the end of the input */

    xmlref_buffer attributes; /* of xmlref_attribute */
    xmlref_buffer scratch;    /* the token's strings that are not as written */
    xmlref_buffer spare;      /* the event's, where it is not the token's */
    xmlref_table seen, prefixes, uris;
    xmlref_buffer scopes; /* the scope outside each open element that has `namespaces` */
    size_t default_uri;
    char character[4];
    recent_entity recent_entities[1 << RECENT_ENTITY_BITS];

    source source;
    xmlref_options options;
    size_t pending; /* the bytes that a long unfinished token had when it was last tried */
    uint64_t work;
    size_t head_size,
        mark_length; /* of the bytes searched for a <meta>, and of a byte order mark */
    bool decoding, starved, stopped;
    xmlref_problem error;
    char message[128];
};

/* Sets the error at the token. Returns NULL. */
void *xmlref_html_stop(xmlref_html *parser, xmlref_rule rule, const char *format, ...)
    __attribute__((cold, format(printf, 3, 4)));
void *xmlref_html_out_of_memory(xmlref_html *parser) __attribute__((cold));
bool xmlref_html_refuse_token(xmlref_html *parser) __attribute__((cold));

/* Returns false if it needs more input or has stopped the parser. */
bool xmlref_html_choose_encoding(xmlref_html *parser);

/* The encoding's label in these attributes of a <meta>, or an absent string. `index` says which. */
xmlref_string xmlref_html_meta_charset(const xmlref_attribute *attributes, size_t count,
                                       size_t *index);

/* Reads what is at `p`, and sets the token, or the event, or neither. Returns the end of it, or
 * NULL if it needs more input or has stopped the parser. */
const char *xmlref_html_read_token(xmlref_html *parser, const char *p);
const char *xmlref_html_read_declaration(xmlref_html *parser, const char *p);

/* The end of the comment at `p`, or of the window. */
const char *xmlref_html_comment_end(const char *p, xmlref_string *text);

/* Reads the reference at `p`, which is not near the end, or else the '&' as itself. With `more`, it
 * goes on over some of the text and references that follow. */
const char *xmlref_html_references(xmlref_html *parser, const char *p, bool more,
                                   xmlref_string *text);

/* These append to the scratch buffer, which has room, and return what they have appended: a value
 * with its references replaced, and a name in lower case with only what XML allows. With
 * `keep_case`, a name such as viewBox keeps its capitals. */
xmlref_string xmlref_html_expand(xmlref_html *parser, xmlref_string value);
xmlref_string xmlref_html_repair_name(xmlref_html *parser, xmlref_string name, bool keep_case);

/* These return false if they have stopped the parser. The first enters the scope of the token's
 * declarations and qualifies its attributes; the second qualifies the event's name. */
bool xmlref_html_enter_scope(xmlref_html *parser, size_t attribute_count);
bool xmlref_html_qualify_element(xmlref_html *parser);
bool xmlref_html_drop_repeated_attributes(xmlref_html *parser);
void xmlref_html_leave_scope(xmlref_html *parser);

/* Makes the event a comment, parting any hyphens that XML forbids. Returns as above. */
bool xmlref_html_set_comment(xmlref_html *parser, xmlref_string text, unsigned flags);

/* Takes one step towards placing the token, which may set the event or stop the parser. */
void xmlref_html_place_token(xmlref_html *parser);

static inline bool holds_text(const xmlref_html *parser)
{
    return parser->top && (parser->top->type->children.groups & (GROUP_TEXT | GROUP_INLINE));
}

static inline bool more_may_come(const xmlref_html *parser)
{
    return parser->source.phase != FINISHED;
}

/* Whether too little has come after `p` to judge what stands there. A '>' ends all that could. */
static inline bool is_near_end(const xmlref_html *parser, const char *p)
{
    size_t rest = (size_t)(source_end(&parser->source) - p);
    return rest < LOOKAHEAD && more_may_come(parser) && !memchr(p, '>', rest);
}

/* Stops the parser if a token that reaches to `end` is too long. */
static inline bool is_within_limit(xmlref_html *parser, const char *end)
{
    return (size_t)((end > parser->reach ? end : parser->reach) - parser->start) <=
               parser->options.limits.token ||
           xmlref_html_refuse_token(parser);
}

static inline const char *skip_space(const char *p)
{
    while (is_space(*p))
        p++;
    return p;
}

/* Whether the text begins with this lower-case name, in any case. */
static inline bool begins_with_name(xmlref_string text, xmlref_string name)
{
    if (text.length < name.length)
        return false;
    for (size_t i = 0; i < name.length; i++)
        if (to_lower(text.data[i]) != name.data[i])
            return false;
    return true;
}

static inline xmlref_attribute *attributes_of(const xmlref_html *parser)
{
    return ITEMS(&parser->attributes, xmlref_attribute);
}

static inline xmlref_string uri_numbered(const xmlref_html *parser, size_t number)
{
    return number ? xmlref_table_key(&parser->uris, number - 1) : (xmlref_string){0};
}

#endif
