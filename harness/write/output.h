/* Whether the bytes that a library wrote mean what it was given. docs/writers.md has the rules. */
#ifndef ASSAY_WRITE_OUTPUT_H
#define ASSAY_WRITE_OUTPUT_H

#include "run/judge.h"

judgement judge_written(case_judge *judge, const case_plan *plan, xmlref_string bytes);

/* A case with no trace has a value that XML, or the encoding asked for, cannot hold. */
static inline bool is_unwritable(const case_plan *plan)
{
    return !plan->result->trace.data;
}

/* A writer can cut a CDATA section in two at "]]>", but the DOM's specification has it refuse. */
static inline bool needs_cutting(const case_plan *plan)
{
    xmlref_string events = plan->request->document;
    return plan->request->build && memmem(events.data, events.length, "]]>", strlen("]]>")) &&
           memmem(events.data, events.length, "\nstart-cdata", strlen("\nstart-cdata"));
}

#endif
