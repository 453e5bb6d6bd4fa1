#include "protocol/request.h"

#include <stddef.h>
#include <stdlib.h>

#include "xmlref/resolve.h"

const char *const assay_mode_names[] = {"strict", "valid", "liberal", "html", NULL};

const char *const assay_outcome_names[] = {[ASSAY_ACCEPT] = "accept",
                                           [ASSAY_NOT_WELL_FORMED] = "not-well-formed",
                                           [ASSAY_NAMESPACE_ERROR] = "namespace-error",
                                           [ASSAY_INVALID] = "invalid",
                                           [ASSAY_UNSUPPORTED] = "unsupported",
                                           [ASSAY_LIMIT] = "limit",
                                           [ASSAY_CONTINUED] = "continued",
                                           [ASSAY_CRASH] = "crash",
                                           [ASSAY_TIMEOUT] = "timeout",
                                           [ASSAY_FLOOD] = "flood",
                                           [ASSAY_PROTOCOL] = "protocol",
                                           [ASSAY_WRONG_EVENTS] = "wrong-events",
                                           [ASSAY_LOST_TEXT] = "lost-text",
                                           [ASSAY_UNEARNED] = "unearned",
                                           [ASSAY_SUPERLINEAR] = "superlinear",
                                           [ASSAY_BECAME_MARKUP] = "became-markup",
                                           [ASSAY_WROTE_ILL_FORMED] = "wrote-ill-formed",
                                           [ASSAY_CHANGED_MEANING] = "changed-meaning",
                                           [ASSAY_UNSTABLE] = "unstable",
                                           [ASSAY_OUTCOME_COUNT] = NULL};

int assay_find_name(const char *const *names, xmlref_string name)
{
    for (int i = 0; names[i]; i++)
        if (xmlref_string_is(name, names[i]))
            return i;
    return -1;
}

/* The optional frames that hold text. */
static const struct {
    const char *name;
    size_t offset;
} text_frames[] = {{"off", offsetof(assay_request, off)},
                   {"content-type", offsetof(assay_request, content_type)},
                   {"chunks", offsetof(assay_request, chunks)},
                   {"units", offsetof(assay_request, units)},
                   {"unset", offsetof(assay_request, unset)},
                   {"after-error", offsetof(assay_request, after_error)},
                   {"write", offsetof(assay_request, write)},
                   {"build", offsetof(assay_request, build)}};

enum { TEXT_FRAME_COUNT = sizeof text_frames / sizeof *text_frames };

static const char **text_of(const assay_request *request, size_t frame)
{
    return (const char **)(void *)((char *)request + text_frames[frame].offset);
}

void assay_request_write(xmlref_buffer *out, const assay_request *request)
{
    assay_frame_write(out, "case", xmlref_string_of(request->id));
    if (request->mode != ASSAY_STRICT)
        assay_frame_write_text(out, "mode", assay_mode_names[request->mode]);
    for (size_t i = 0; i < TEXT_FRAME_COUNT; i++)
        assay_frame_write_text(out, text_frames[i].name, *text_of(request, i));
    assay_frame_write_text(out, "verdict-only", request->verdict_only ? "1" : NULL);
    if (request->before.data)
        assay_frame_write(out, "before", request->before);
    for (size_t i = 0; i < request->entity_count; i++) {
        assay_frame_write(out, "entity-name", xmlref_string_of(request->entities[i].name));
        assay_frame_write(out, "entity", request->entities[i].bytes);
    }
    assay_frame_write(out, "document", request->document);
}

bool assay_request_store(assay_request *request, const assay_frame *frame)
{
    if (xmlref_string_is(frame->name, "mode")) {
        int mode = assay_find_name(assay_mode_names, frame->content);
        request->mode = mode < 0 ? ASSAY_STRICT : (assay_mode)mode;
        return mode >= 0;
    }
    if (xmlref_string_is(frame->name, "verdict-only")) {
        request->verdict_only = true;
        return true;
    }
    if (xmlref_string_is(frame->name, "before")) {
        request->before = frame->content;
        return true;
    }
    for (size_t i = 0; i < TEXT_FRAME_COUNT; i++) {
        if (xmlref_string_is(frame->name, text_frames[i].name)) {
            *text_of(request, i) = assay_frame_text(frame);
            return true;
        }
    }
    return false;
}

static void store(assay_request *request, const assay_frame *frame, assay_entity *entity,
                  xmlref_buffer *entities)
{
    const char *text = assay_frame_text(frame);
    if (xmlref_string_is(frame->name, "case")) {
        request->id = text;
    } else if (xmlref_string_is(frame->name, "entity-name")) {
        entity->name = text;
    } else if (xmlref_string_is(frame->name, "entity")) {
        entity->bytes = frame->content;
        xmlref_buffer_append(entities, entity, sizeof *entity);
    } else {
        assay_request_store(request, frame);
    }
}

assay_frame_status assay_request_read(xmlref_string *input, assay_request *request,
                                      xmlref_buffer *entities)
{
    assay_frame frame;
    xmlref_string ahead = *input;
    do {
        assay_frame_status status = assay_frame_read(&ahead, &frame);
        if (status != ASSAY_FRAME_WHOLE)
            return status;
    } while (!xmlref_string_is(frame.name, "document"));

    *request = (assay_request){.id = "", .document = frame.content};
    assay_entity entity = {.name = ""};
    entities->length = 0;
    while (input->data != ahead.data && assay_frame_read(input, &frame) == ASSAY_FRAME_WHOLE)
        store(request, &frame, &entity, entities);
    request->entities = (const void *)entities->data;
    request->entity_count = entities->length / sizeof entity;
    return ASSAY_FRAME_WHOLE;
}

const assay_entity *assay_find_entity(const assay_request *request, const char *base,
                                      const char *system_id)
{
    const assay_entity *found = NULL;
    xmlref_buffer path = {0};
    if (system_id && xmlref_resolve_path(base ? base : "", system_id, &path))
        for (size_t i = 0; !found && i < request->entity_count; i++)
            if (strcmp(request->entities[i].name, path.data) == 0)
                found = &request->entities[i];
    xmlref_buffer_free(&path);
    return found;
}

/* Each half of a surrogate pair counts as two of its four bytes. */
static size_t length_of_units(xmlref_string bytes, size_t units)
{
    size_t length = 0;
    for (; units && length < bytes.length; units--) {
        uint8_t first = (uint8_t)bytes.data[length];
        length += first < 0x80 ? 1 : (first & 0xF0) == 0xE0 ? 3 : 2;
    }
    return length;
}

xmlref_string assay_next_piece(assay_pieces *pieces)
{
    xmlref_string word, piece = pieces->rest;
    if (assay_next_word(&pieces->chunks, &word))
        pieces->size = strtoul(word.data, NULL, 10);
    size_t size = pieces->in_units ? length_of_units(piece, pieces->size) : pieces->size;
    pieces->last = !size || size >= piece.length;
    if (!pieces->last) {
        piece.length = size;
        pieces->rest =
            (xmlref_string){piece.data + piece.length, pieces->rest.length - piece.length};
    }
    return piece;
}
