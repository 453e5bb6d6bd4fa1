/* Liberal mode: a policy for the core that repairs each fault. docs/recovery.md is its
 * specification. repair.c has the one entry, and chooses among the functions below.
 *
 * Those that take a fault stand in for the production that named it. The others read the whole
 * token at `p`, and return its end. All return NULL if the parse stops or must wait for input.
 *
 * A repair may look ahead, but it waits until all that it looks at has arrived, so the result does
 * not depend on the pieces. No look passes the next place where the same look could begin, so the
 * time stays linear. */
#ifndef XMLREF_REPAIR_H
#define XMLREF_REPAIR_H

#include "core/elements.h"

#define SUPPLIED_ROOT "document"

/* The survey reaches this share of the limit on one token. */
enum { SURVEY_SHARE = 16 };

/* In the order in which those at one place are kept. */
typedef enum appointment_kind {
    AFTER_FIRST_ROOT,
    NEXT_OF_KIND,
    BAD_END_TAG,
    OPEN_SECTION,
    OVERRUN_SECTION
} appointment_kind;

typedef struct appointment {
    uint64_t offset;
    appointment_kind kind;
    size_t length; /* of a section's text */
} appointment;

typedef struct repairer {
    bool noting, noted; /* see NOTED */
    bool root_ended;    /* the root is being kept open for what follows it */
    bool sought_prolog; /* junk has been searched for a late declaration */
    size_t close_to;    /* the depth down to which elements are being ended */
    xmlref_table open_names;
    xmlref_buffer supplied; /* the names of namespace declarations that a repair adds */

    bool reported; /* there has been a repair; the latest had this rule and place */
    xmlref_rule latest_rule;
    const char *latest_place;
    xmlref_buffer quoted;

    bool surveyed;
    xmlref_buffer appointments; /* the next one last */
    xmlref_buffer wanted;       /* the name that was due at the first bad end tag */
    bool owes_error;            /* an element has been ended that strict mode has open */
    bool no_section_end;
    size_t section_length;

    unsigned overlong; /* tokens that have met the limit */
    step_function *step_at_limit;
} repairer;

static inline repairer *state_of(const xmlref_parser *parser)
{
    return parser->policy_state;
}

/* Makes a call in which a fault is only reported, and sets `noted`. False if the step is over. */
#define NOTED(parser, call)                                                                        \
    (state_of(parser)->noting = true, state_of(parser)->noted = false, stop_noting(parser, call))

static inline bool stop_noting(xmlref_parser *parser, bool go_on)
{
    state_of(parser)->noting = false;
    return go_on;
}

/* survey.c. Returns false if the parse stops or must wait. `several` may be NULL; otherwise it is
 * set if the element at `p` has siblings, and so cannot be the root. */
bool xmlref_survey(xmlref_parser *parser, const char *p, bool *several);

/* appointments.c */
void xmlref_await_appointment(xmlref_parser *parser);
void xmlref_keep_appointment(xmlref_parser *parser);

/* dropped.c: each quotes what the repair of the latest fault leaves out. The first passes on `end`.
 */
const char *xmlref_drop(xmlref_parser *parser, const char *start, const char *end);
bool xmlref_drop_parts(xmlref_parser *parser, const xmlref_string *parts, size_t count);

/* overlong.c */
bool xmlref_repair_overlong(xmlref_parser *parser);

/* ends.c: where markup ends when its delimiters do not say. */
/* Given the start of its content. `content_end` gets the end of that. */
const char *xmlref_guess_end(xmlref_parser *parser, const char *p, const char **content_end);
/* For a literal that holds the '<' at `p`: its quote, or where that seems to be missing. */
const char *xmlref_guess_value_end(xmlref_parser *parser, const char *start, const char *p,
                                   char quote);
/* For a value that lacks its closing quote: by `limit` at the latest. */
const char *xmlref_unclosed_value_end(const xmlref_parser *parser, const char *start,
                                      const char *limit);
const char *xmlref_guess_declaration_end(xmlref_parser *parser, const char *p, bool doctype);

/* references.c */
const char *xmlref_repair_reference(xmlref_parser *parser, const fault *found);

/* tags.c */
const char *xmlref_repair_value(xmlref_parser *parser, const fault *found);
step_function xmlref_repair_start_tag, xmlref_repair_end_tag;
/* The depth of the nearest open element that an end tag of this name ends, or XMLREF_ABSENT. */
size_t xmlref_find_open(xmlref_parser *parser, xmlref_string name);
/* Ends the elements deeper than `depth`, one a step. */
const char *xmlref_close_to(xmlref_parser *parser, size_t depth, const char *p);

/* names.c. The last two do their check of the tag again, and report what they repair. */
void xmlref_remove_colons(xmlref_string name);
bool xmlref_drop_repeated(xmlref_parser *parser, bool expanded);
const char *xmlref_repair_namespaces(xmlref_parser *parser);

/* markup.c */
step_function xmlref_repair_comment, xmlref_repair_target, xmlref_repair_pi, xmlref_repair_cd_start;
step_function xmlref_unclosed_comment; /* given the start of its text */
const char *xmlref_repair_xml_decl(xmlref_parser *parser, const fault *found);

/* root.c */
step_function xmlref_liberal_start_root, xmlref_liberal_end_root, xmlref_open_epilog;
step_function xmlref_repair_prolog, xmlref_repair_epilog, xmlref_supply_root;
size_t xmlref_ration_ascii(source *from, xmlref_string bytes);

/* dtd.c */
const char *xmlref_repair_dtd(xmlref_parser *parser, const fault *found);

/* What the core took for markup is text after all. */
static inline const char *as_text(xmlref_parser *parser, const char *p, size_t length)
{
    return emit_text(parser, span(p, p + length), 0, p + length);
}

/* Stops the parse if the token cannot reach `end`. Nothing may be reported about a longer one,
 * since in other pieces the limit is met before its end is seen. */
static inline bool within_limit(xmlref_parser *parser, const char *end)
{
    return (size_t)(end - parser->token) <= parser->options.limits.token ||
           xmlref_check_token(parser, end);
}

/* Passes on where a look ended. NULL if it ran into input yet to come, or further than a token may.
 */
static inline const char *looked(xmlref_parser *parser, const char *start, const char *end)
{
    parser->work += (size_t)(end - start);
    return xmlref_undelimited(parser, end) && within_limit(parser, end) ? end : NULL;
}

static inline const char *next_bracket(xmlref_parser *parser, const char *p)
{
    return looked(parser, p, scan_to_any(p, '<', '>', '\0'));
}

/* Absent unless a whole end tag stands at `p`. */
static inline xmlref_string end_tag_name(const char *p)
{
    xmlref_string name =
        looking_at(p, "</") && starts_name(p + 2) ? name_at(p + 2) : (xmlref_string){0};
    return name.data && *skip_space(name.data + name.length) == '>' ? name : (xmlref_string){0};
}

/* Over characters whose loss nobody would notice, up to any '<'. */
static inline const char *skip_punctuation(const char *p, const char *limit)
{
    for (const char *next; p < limit; p = next) {
        uint32_t c;
        next = get_utf8(p, &c);
        if (c < 0x80 ? c == '<' || is_letter(c) || is_digit(c)
                     : c != 0xA0 && c != 0xFEFF && c != REPLACEMENT_CHARACTER)
            break;
    }
    return p;
}

#endif
