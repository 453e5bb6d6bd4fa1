#include "fuzz/sample.h"

#include <stdio.h>

assay_request sample_request(sample *s)
{
    for (size_t i = 0; i < s->entity_count; i++)
        s->entities[i].bytes = xmlref_buffer_string(&s->files[1 + i]);
    return (assay_request){.id = "document",
                           .chunks = *s->schedule && !s->in_units ? s->schedule : NULL,
                           .units = *s->schedule && s->in_units ? s->schedule : NULL,
                           .write = s->round_trip ? "default" : NULL,
                           .entities = s->entities,
                           .entity_count = s->entity_count,
                           .document = xmlref_buffer_string(s->files)};
}

static const char *schedule_of(const assay_request *request)
{
    return request->units ? request->units : request->chunks ? request->chunks : "";
}

bool sample_can_hold(const assay_request *request)
{
    for (size_t i = 0; i < request->entity_count; i++)
        if (strstr(request->entities[i].name, "../")) /* It could not be saved in a folder. */
            return false;
    return request->mode == ASSAY_STRICT && !request->content_type && !request->unset &&
           !request->after_error && !request->before.data && !request->build &&
           !request->verdict_only && (!request->write || strcmp(request->write, "default") == 0) &&
           request->entity_count <= MOST_ENTITIES &&
           strlen(schedule_of(request)) < LONGEST_SCHEDULE;
}

void sample_set(sample *s, const assay_request *request)
{
    sample_clear(s);
    xmlref_buffer_append_string(s->files, request->document);
    for (; s->entity_count < request->entity_count; s->entity_count++) {
        const assay_entity *entity = &request->entities[s->entity_count];
        s->entities[s->entity_count].name = entity->name;
        xmlref_buffer_append_string(&s->files[1 + s->entity_count], entity->bytes);
    }
    for (size_t i = 0; i <= s->entity_count; i++)
        xmlref_buffer_reserve(&s->files[i], 1); /* So that an empty file has an address too. */
    memcpy(s->schedule, schedule_of(request), strlen(schedule_of(request)) + 1);
    s->in_units = request->units;
    s->round_trip = request->write;
}

void sample_copy(sample *to, sample *from)
{
    assay_request request = sample_request(from);
    sample_set(to, &request);
}

void sample_clear(sample *s)
{
    for (size_t i = 0; i < LENGTH(s->files); i++) {
        s->files[i].allocator = &exiting_allocator;
        s->files[i].length = 0;
    }
    s->entity_count = 0;
    *s->schedule = '\0';
    s->in_units = s->round_trip = false;
}

void sample_free(sample *s)
{
    for (size_t i = 0; i < LENGTH(s->files); i++)
        xmlref_buffer_free(&s->files[i]);
}
