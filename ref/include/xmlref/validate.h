/* DTD validation, as a consumer of the parser's events. Link with xmlref_validate.
 *
 *     xmlref_options options = {.resolve = xmlref_resolve_file, .report = print_problem};
 *     xmlref_validator *validator = xmlref_validator_new(&options);
 *     xmlref_parser *parser = xmlref_parser_new(&options);
 *     xmlref_feed(parser, bytes, length, true);
 *     const xmlref_event *event;
 *     do
 *         event = xmlref_next(parser);
 *     while (xmlref_validate(validator, parser, event) && event->type > XMLREF_ERROR);
 *     bool valid = xmlref_is_valid(validator);
 *
 * A validator serves one document. Its memory grows with the DTD, the depth of the elements and the
 * names used as IDs. Its problems are the same however the input is cut into pieces, except that
 * an excerpt stops where the input so far does. */
#ifndef XMLREF_VALIDATE_H
#define XMLREF_VALIDATE_H

#include "parser.h"

XMLREF_BEGIN_API

typedef struct xmlref_validator xmlref_validator;

/* Changes `options`, with which the caller then makes the parser: it sets `validity_facts`, and
 * puts the validator between the parser and `report`. So the validator must last as long as the
 * parser is in use. Returns NULL, with `options` unchanged, when it cannot allocate.
 *
 * The caller's `report` gets every problem. The kind of its rule says what it means:
 *   XMLREF_KIND_VALIDITY  the document is invalid
 *   XMLREF_KIND_ERROR     a warning, for a content model that is not deterministic
 *   XMLREF_KIND_IO        an entity was left unread, so validity cannot be decided
 *   XMLREF_KIND_LIMIT     the validator is out of memory, or past its limit on matching */
xmlref_validator *xmlref_validator_new(xmlref_options *options);
void xmlref_validator_free(xmlref_validator *validator);

/* For a resolver that answers XMLREF_LENT: `lender` has had the lending parser's events, and from
 * now on its declarations alone decide validity. It must outlive that use, and serves one at a
 * time.
 */
void xmlref_validator_borrow(xmlref_validator *validator, xmlref_validator *lender);

/* Takes each of the parser's events in turn. Returns false once it has reported a problem of the
 * last two kinds, after which it reports no more. A validity error does not stop it. */
bool xmlref_validate(xmlref_validator *validator, xmlref_parser *parser, const xmlref_event *event);

/* True only after XMLREF_END_DOCUMENT, and when there has been no problem but warnings. */
bool xmlref_is_valid(const xmlref_validator *validator);

/* Whether the innermost open element may hold only elements, so that white space in it is not
 * data (XML 1.0, section 2.10). */
bool xmlref_in_element_content(const xmlref_validator *validator);

XMLREF_END_API
#endif
