/* How a case is put to one parser, and which of its results that parser owes. */
#ifndef ASSAY_PLAN_H
#define ASSAY_PLAN_H

#include "run/profile.h"

typedef enum plan_scope {
    PLAN_APPLIES,
    PLAN_NOT_APPLICABLE, /* it is about a choice that the parser has not made */
    PLAN_OUT_OF_SCOPE    /* it needs a mandatory feature that the parser leaves out */
} plan_scope;

typedef struct case_plan {
    plan_scope scope;
    const case_result *result;
    const assay_request *request; /* the case's own; NULL asks for nothing but a parse */
    assay_mode mode;
    const char *off; /* the choices to switch off, or NULL */
    unsigned facets;
    bool needs_encoding;
    bool may_refuse;   /* it needs an optional encoding that the profile does not claim */
    bool may_stop;     /* it is large, so the parser may stop at a limit of its own */
    unsigned writes;   /* as in the profile */
    const char *about; /* the case's */
} case_plan;

/* `without` lists the choices that are switched off for every case, or is NULL. */
case_plan plan_case(test_suite *suite, const parser_profile *profile, const char *without,
                    const test_case *test);

/* Whether a choice is used through a frame of the request, which a plain command does not get. */
bool needs_adapter(const suite_feature *feature);

#endif
