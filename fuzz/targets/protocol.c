/* Both ends of the adapter protocol: a request that is read can be written and read again, and an
 * adapter's answers are the same however the pipe cuts them. */

#include "parser/worker.h"
#include "target.h"

/* Returns false if the bytes do not begin with a whole request. */
static bool rewrite_request(xmlref_string bytes, xmlref_buffer *out)
{
    xmlref_buffer copy = {0}, entities = {0};
    xmlref_buffer_append_string(&copy, bytes);
    xmlref_string rest = xmlref_buffer_string(&copy);
    assay_request request;
    bool whole = assay_request_read(&rest, &request, &entities) == ASSAY_FRAME_WHOLE;
    if (whole)
        assay_request_write(out, &request);
    xmlref_buffer_free(&copy);
    xmlref_buffer_free(&entities);
    return whole;
}

static void check_request(xmlref_string bytes)
{
    xmlref_buffer first = {0}, second = {0};
    if (rewrite_request(bytes, &first)) {
        require(!rewrite_request((xmlref_string){first.data, first.length - 1}, &second),
                "a request is not read before its end");
        require(
            rewrite_request(xmlref_buffer_string(&first), &second) &&
                xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second)),
            "a written request reads back unchanged");
    }
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
}

/* A mistake's message shows the bytes that have come so far, so only its outcome is kept. */
static void take_replies(xmlref_string bytes, size_t step, xmlref_buffer *out)
{
    tested_parser parser = {0};
    worker w = {.queue[0].id = "a"};
    reply got = {0};
    while (got.outcome != ASSAY_PROTOCOL && w.incoming.length < bytes.length) {
        xmlref_buffer_append(&w.incoming, bytes.data + w.incoming.length, step);
        while (got.outcome != ASSAY_PROTOCOL && adapter_take_reply(&parser, &w, &got))
            assay_frame_write(out, assay_outcome_names[got.outcome],
                              got.outcome == ASSAY_PROTOCOL ? xmlref_string_of("") : got.content);
    }
    xmlref_buffer_free(&w.incoming);
    xmlref_buffer_free(&w.message);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    xmlref_string bytes = {(const char *)data, size};
    check_request(bytes);
    xmlref_buffer first = {0}, second = {0};
    take_replies(bytes, bytes.length, &first);
    take_replies(bytes, 1, &second);
    require(xmlref_string_equal(xmlref_buffer_string(&first), xmlref_buffer_string(&second)),
            "answers are the same however they are cut");
    xmlref_buffer_free(&first);
    xmlref_buffer_free(&second);
    free_kept();
    return 0;
}
