/* The repairs that survey.c has planned, each made when the grammar comes to its place. */
#include "repair.h"

/* The nearest open element that the start tag at `p` is taken to follow, or XMLREF_ABSENT. */
static size_t find_like(xmlref_parser *parser, const char *p)
{
    size_t depth = xmlref_find_open(parser, name_at(p + 1));
    if (depth == XMLREF_ABSENT || !depth)
        return XMLREF_ABSENT;
    /* The first repair is to be the strict error, so this one must not leave a prefix unbound. */
    size_t first = ITEMS(&parser->elements, element)[depth].prefix_count;
    for (size_t i = first; !state_of(parser)->reported && i < parser->prefixes.count; i++)
        if (xmlref_table_key(&parser->prefixes, i).length)
            return XMLREF_ABSENT;
    return depth;
}

/* An element that is never ended ends where the next of its name starts. Until the strict error has
 * been reported, that error stands for this repair too. */
static const char *next_of_kind(xmlref_parser *parser, const char *p)
{
    size_t depth = find_like(parser, p);
    parser->step = xmlref_content;
    if (depth == XMLREF_ABSENT)
        return parser->status == RUNNING ? p : NULL;
    if (!xmlref_report_flaws(parser, p))
        return NULL;
    state_of(parser)->owes_error = !state_of(parser)->reported;
    if (state_of(parser)->reported &&
        !NOTED(parser, xmlref_fault(parser, (fault){RULE(ELEMENT), .at = p},
                                    "expected '</%.*s>' before the next element of that name",
                                    SHOWN(name_at(p + 1)))))
        return NULL;
    return xmlref_close_to(parser, depth, p);
}

/* Strict mode would stop at this end tag, which may be right now that other elements have ended. */
static bool report_mismatch(xmlref_parser *parser, const char *tag)
{
    xmlref_string name = end_tag_name(tag),
                  wanted = xmlref_buffer_string(&state_of(parser)->wanted);
    if (!name.data)
        return true;
    fault found = {RULE(WFC_ELEMENT_TYPE_MATCH), .at = tag,
                   .end = skip_space(name.data + name.length) + 1};
    state_of(parser)->owes_error = false;
    return NOTED(parser, xmlref_fault(parser, found, MISMATCH, SHOWN(wanted), SHOWN(name)));
}

static const char *bad_end_tag(xmlref_parser *parser, const char *p)
{
    parser->step = xmlref_content;
    return !state_of(parser)->owes_error || report_mismatch(parser, p) ? p : NULL;
}

static const char *end_section(xmlref_parser *parser, const char *p)
{
    parser->step = xmlref_content;
    return emit(parser, XMLREF_END_CDATA, p);
}

static const char *section_text(xmlref_parser *parser, const char *p)
{
    size_t length = state_of(parser)->section_length;
    parser->step = end_section;
    return length ? as_text(parser, p, length) : p;
}

/* Only the first is shown at the end of the input, so that counting lines need not go to and fro.
 */
static const char *open_section(xmlref_parser *parser, const char *p)
{
    repairer *state = state_of(parser);
    if (!NOTED(parser, state->no_section_end
                           ? xmlref_fault(parser, (fault){RULE(CD_END), .at = p},
                                          "no ']]>' closes this CDATA section")
                           : xmlref_expected(parser, RULE(CD_END), parser->frame.end, "']]>'")))
        return NULL;
    state->no_section_end = true;
    parser->step = section_text;
    return emit(parser, XMLREF_START_CDATA, p + strlen("<![CDATA["));
}

/* The first repair is the strict error, which is at the end tag after the later section. */
static const char *overrun_section(xmlref_parser *parser, const char *p)
{
    if (!state_of(parser)->reported &&
        !report_mismatch(parser, skip_space(scan_to_close(p, ']') + 3)))
        return NULL;
    state_of(parser)->no_section_end = true;
    return open_section(parser, p);
}

void xmlref_await_appointment(xmlref_parser *parser)
{
    const xmlref_buffer *waiting = &state_of(parser)->appointments;
    parser->appointment = waiting->length ? LAST(waiting, appointment)->offset : 0;
    xmlref_set_watch(parser);
}

/* One whose place the grammar did not stop at is passed over. */
void xmlref_keep_appointment(xmlref_parser *parser)
{
    static step_function *const steps[] = {[AFTER_FIRST_ROOT] = xmlref_open_epilog,
                                           [NEXT_OF_KIND] = next_of_kind,
                                           [BAD_END_TAG] = bad_end_tag,
                                           [OPEN_SECTION] = open_section,
                                           [OVERRUN_SECTION] = overrun_section};
    xmlref_buffer *waiting = &state_of(parser)->appointments;
    uint64_t here = source_offset(&parser->document, parser->cursor);
    while (waiting->length && LAST(waiting, appointment)->offset < here)
        waiting->length -= sizeof(appointment);
    if (waiting->length && LAST(waiting, appointment)->offset == here &&
        parser->step == xmlref_content) {
        parser->step = steps[LAST(waiting, appointment)->kind];
        state_of(parser)->section_length = LAST(waiting, appointment)->length;
        waiting->length -= sizeof(appointment);
    }
    xmlref_await_appointment(parser);
}
