/* Markup that runs to the limit on one token because its closing delimiter is missing. */
#include "repair.h"

/* Each costs a search as far as the limit, so their number is bounded. */
enum { MOST_OVERLONG = 16 };

static const char *unclosed(xmlref_parser *parser, const char *p)
{
    repairer *state = state_of(parser);
    bool comment = looking_at(p, "<!--"), instruction = p[1] == '?';
    parser->step = state->step_at_limit;
    fault found = {comment ? RULE(COMMENT) : instruction ? RULE(PI) : RULE(MARKUP_DECL), .at = p};
    if (!NOTED(parser,
               xmlref_fault(parser, found, "this is not closed within the limit of %zu bytes",
                            parser->options.limits.token)))
        return NULL;
    if (comment)
        return xmlref_unclosed_comment(parser, p + 4);
    if (!instruction)
        return xmlref_repair_dtd(parser, &found);
    const char *content_end;
    return xmlref_drop(parser, p, xmlref_guess_end(parser, p + 2, &content_end));
}

/* It is taken for unclosed only if other markup soon follows. Anything else is just too long. */
bool xmlref_repair_overlong(xmlref_parser *parser)
{
    repairer *state = state_of(parser);
    const char *p = parser->token;
    bool in_dtd = parser->step == xmlref_subset ||
                  (parser->step == xmlref_prolog && looking_at(p, "<!DOCTYPE"));
    if (parser->frame.entity || parser->document.phase == PAUSED ||
        parser->document.phase == IN_DECLARATION || parser->options.limits.token < 2 * LOOKAHEAD ||
        !(looking_at(p, "<!--") || looking_at(p, "<?") || (in_dtd && looking_at(p, "<!"))) ||
        !memchr(p + 1, '<', LOOKAHEAD) || state->overlong++ >= MOST_OVERLONG)
        return false;
    state->step_at_limit = parser->step;
    parser->step = unclosed;
    return true;
}
