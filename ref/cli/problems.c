#include "problems.h"

#include <inttypes.h>

#include "xmlref/output.h"

void list_problem_as_json(xmlref_buffer *list, const xmlref_problem *problem)
{
    xmlref_buffer_format(list, "%s{\"source\":", list->length ? "," : "");
    xmlref_escape_json(list, xmlref_string_of(problem->position.source));
    xmlref_buffer_format(list, ",\"line\":%" PRIu64 ",\"column\":%" PRIu64, problem->position.line,
                         problem->position.column);
    xmlref_buffer_format(list,
                         ",\"rule\":\"%s\",\"message\":", xmlref_rule_describe(problem->rule)->id);
    xmlref_escape_json(list, xmlref_string_of(problem->message));
    xmlref_buffer_append_text(list, "}");
}
