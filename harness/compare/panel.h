/* Several adapters given the same documents, with no expected result. */
#ifndef ASSAY_PANEL_H
#define ASSAY_PANEL_H

#include "run/judge.h"

typedef struct panel_member {
    tested_parser parser;
    parser_profile profile;
} panel_member;

/* How a member departs from the first one on a document. The strings live until `found` returns. */
typedef struct disagreement {
    size_t document, member;
    size_t event;              /* the number of the first that differs, or 0 for the verdict */
    const char *first, *other; /* what each of the two said there */
    const char *kind;          /* the same for two disagreements that seem to have one cause */
} disagreement;

typedef void disagreement_function(void *user, const disagreement *found);

/* Holds each member against the first, on the facets that the two share. Two rejections agree, and
 * a crash, timeout, flood or protocol mistake agrees with nothing. */
void panel_compare(panel_member *members, size_t member_count, const assay_request *requests,
                   size_t count, disagreement_function *found, void *user);

#endif
