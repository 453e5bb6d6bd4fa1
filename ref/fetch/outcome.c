/* How a request ended. */
#include <time.h>

#include "request.h"

static const char *const status_words[] = {"failed",
                                           "malformed-url",
                                           "url-encoding-error",
                                           "connection-failed",
                                           "dns-timeout",
                                           "timeout",
                                           "too-deep",
                                           "redirected",
                                           "not-redirected",
                                           "http-error",
                                           "partially-fetched",
                                           "fetched",
                                           "cached",
                                           "base64-decoding-failed",
                                           "content-encoding-error",
                                           "parsing-failed",
                                           "parsed",
                                           "processed"};

bool xmlref_request_fail(request *asked, unsigned status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    if (!asked->outcome.failed)
        xmlref_buffer_vformat(&asked->message, format, arguments);
    va_end(arguments);
    asked->status |= status;
    asked->outcome.failed = true;
    return false;
}

bool xmlref_request_out_of_memory(request *asked)
{
    return xmlref_request_fail(asked, STATUS_FAILED, "out of memory");
}

bool xmlref_request_interrupted(request *asked, const atomic_int *flag)
{
    return flag && *flag && !xmlref_request_fail(asked, STATUS_FAILED, "interrupted");
}

void xmlref_request_warn(request *asked, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_vformat(&asked->warnings, format, arguments);
    va_end(arguments);
    xmlref_buffer_append_text(&asked->warnings, "\n");
}

void xmlref_request_append_status(const request *asked, xmlref_buffer *out)
{
    const char *space = "";
    for (size_t i = 0; i < sizeof status_words / sizeof *status_words; i++) {
        if (asked->status >> i & 1) {
            xmlref_buffer_format(out, "%s%s", space, status_words[i]);
            space = " ";
        }
    }
}

void xmlref_request_report(request *asked, const char *final_url,
                           const xmlref_fetch_settings *settings)
{
    xmlref_buffer source = {0}, status = {0};
    xmlref_outcome outcome = asked->outcome;
    outcome.source = xmlref_request_source(asked);
    if (outcome.source && outcome.source != asked->values[OPTION(FILENAME)]) {
        xmlref_redact_url(&source, outcome.source);
        outcome.source = text_of(&source);
    }
    xmlref_request_append_status(asked, &status);
    outcome.status = text_of(&status);
    outcome.final_url = asked->status & STATUS_REDIRECTED ? final_url : NULL;
    outcome.message = outcome.failed ? text_of(&asked->message) : NULL;
    outcome.warnings = text_of(&asked->warnings);
    if (settings->report)
        settings->report(settings->user, &outcome);
    xmlref_buffer_free(&source);
    xmlref_buffer_free(&status);
}

uint64_t xmlref_milliseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000 + (uint64_t)now.tv_nsec / 1000000;
}
