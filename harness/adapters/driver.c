#include "adapters/driver.h"

#include "xmlref/output.h"

void assay_forget(assay_answer *answer)
{
    answer->outcome = ASSAY_ACCEPT;
    answer->trace.length = answer->message.length = 0;
    answer->trace.failed = answer->after_fatal = answer->continued = false;
}

void assay_parse(const assay_driver *driver, const assay_request *request, assay_answer *answer)
{
    assay_forget(answer);
    driver->parse(request, answer);
    if (request->after_error && answer->continued && answer->outcome != ASSAY_ACCEPT)
        answer->outcome = ASSAY_CONTINUED;
    if (answer->trace.failed)
        assay_reject(answer, ASSAY_LIMIT, "the adapter has no memory for the trace");
}

void assay_answer_free(assay_answer *answer)
{
    xmlref_buffer_free(&answer->trace);
    xmlref_buffer_free(&answer->message);
}

void assay_reject(assay_answer *answer, assay_outcome outcome, const char *message)
{
    if (answer->outcome != ASSAY_ACCEPT)
        return;
    answer->outcome = outcome;
    xmlref_buffer_append_string(&answer->message, xmlref_string_of(message));
}

void assay_line(assay_answer *answer, const char *keyword, const xmlref_string *fields,
                size_t count)
{
    if (answer->verdict_only)
        return;
    if (answer->after_fatal)
        answer->continued |= assay_has_word("start end text", keyword);
    xmlref_buffer_append_text(&answer->trace, keyword);
    for (size_t i = 0; i < count; i++) {
        xmlref_buffer_append_text(&answer->trace, " ");
        xmlref_escape_json(&answer->trace, fields[i]);
    }
    xmlref_buffer_append_text(&answer->trace, "\n");
}
