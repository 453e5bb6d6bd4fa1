#include "adapters/driver.h"

#include "xmlref/output.h"

enum { MOST_HELD = 1 << 20 };

/* Where there is no temporary file to be had, the trace stays in memory. */
void assay_spill(assay_answer *answer)
{
    xmlref_buffer *trace = &answer->trace;
    if (trace->length < MOST_HELD || !answer->may_spill)
        return;
    if (!answer->spilled && !(answer->spilled = tmpfile())) {
        answer->may_spill = false;
        return;
    }
    trace->failed |= fwrite(trace->data, 1, trace->length, answer->spilled) < trace->length ||
                     fflush(answer->spilled) != 0;
    answer->spilled_length += trace->length;
    trace->length = 0;
}

void assay_forget(assay_answer *answer)
{
    if (answer->spilled)
        fclose(answer->spilled);
    answer->spilled = NULL;
    answer->spilled_length = 0;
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
        assay_reject(answer, ASSAY_LIMIT, "the adapter has no room for the trace");
}

void assay_answer_free(assay_answer *answer)
{
    assay_forget(answer);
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

/* A long field is escaped in slices, each of whole characters, so that it too can be spilled.
 * The quotes between slices are taken out. */
static void put_long_field(assay_answer *answer, xmlref_string field)
{
    xmlref_buffer *trace = &answer->trace;
    for (size_t start = 0, end; start < field.length; start = end) {
        end = field.length - start > MOST_HELD ? start + MOST_HELD : field.length;
        while (end < field.length && (field.data[end] & 0xC0) == 0x80)
            end++;
        size_t quote = trace->length;
        xmlref_escape_json(trace, (xmlref_string){field.data + start, end - start});
        if (trace->failed)
            return;
        if (start)
            memmove(trace->data + quote, trace->data + quote + 1, --trace->length - quote);
        trace->length -= end < field.length;
        assay_spill(answer);
    }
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
        if (fields[i].length > MOST_HELD)
            put_long_field(answer, fields[i]);
        else
            xmlref_escape_json(&answer->trace, fields[i]);
    }
    xmlref_buffer_append_text(&answer->trace, "\n");
    assay_spill(answer);
}
