/* Whether one reply is the result that a case expects. */
#ifndef ASSAY_JUDGE_H
#define ASSAY_JUDGE_H

#include "parser/parser.h"
#include "run/plan.h"
#include "trace/trace.h"

/* What the content of an accepting reply is. */
typedef enum output_kind { OUTPUT_NONE, OUTPUT_TRACE, OUTPUT_CANONICAL, OUTPUT_XML } output_kind;

typedef struct case_judge {
    const test_suite *suite;
    output_kind output;
    bool command; /* whose exit status cannot tell one rejection from another */
    assay_reader reader;
    xmlref_buffer expected, actual, reread, closest;
    const struct write_rounds *rounds; /* while judge_ask passes on a reply about writing */
} case_judge;

typedef struct judgement {
    bool right;
    /* Neither right nor a failure: the parser declines what it need not do, such as an optional
     * encoding or a large document, or it misreads the document that it was to write again. */
    bool refused, misread;
    assay_outcome observed; /* the reply's outcome, or what is wrong with its output */
    /* Unless it is right: text to show, which lasts until the program ends. */
    const char *expected, *actual;
    /* For a writer's failure, or NULL: the bytes, and what went wrong in words that are the same
     * for every case with that fault. */
    const char *written, *fault;
    /* For a wrong output, all of it as it was compared, until the next reply is judged. */
    xmlref_string output;
} judgement;

typedef struct output_form {
    unsigned facets;
    xmlref_format format;
} output_form;

/* Writers of the canonical form differ over notations and over what the DTD holds, so each of these
 * is right. So is a line feed at the end, which many write. */
enum { CANONICAL_FORM_COUNT = 4 };
extern const output_form canonical_forms[CANONICAL_FORM_COUNT];

case_judge judge_new(const test_suite *suite, output_kind output, bool command);
void judge_free(case_judge *judge);

/* As parser_ask, but a question about writing is followed by those that judging it takes. */
bool judge_ask(case_judge *judge, tested_parser *parser, const interview *questions);

judgement judge_reply(case_judge *judge, const case_plan *plan, reply answer);

/* Whether the plan's result has an output that this judge would look at. */
bool judge_compares(const case_judge *judge, const case_plan *plan);

/* Right if the two are equal. Otherwise it shows where they begin to differ. */
judgement judge_texts(xmlref_string expected, xmlref_string actual);

judgement judge_bad_trace(const assay_reader *reader);

/* Says what is wrong with a trace that could not be read. It lasts until the program ends. */
const char *describe_bad_trace(const assay_reader *reader);

static inline bool is_rejection(assay_outcome outcome)
{
    return outcome >= ASSAY_NOT_WELL_FORMED && outcome <= ASSAY_UNSUPPORTED;
}

#endif
