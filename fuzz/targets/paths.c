/* A document, and in the setting `x` a loop and a field with ';' between them. A selector forgets
 * what its paths cannot reach, so more fields, which make it hold more, must not change this one.
 */
#include "input.h"
#include "target.h"
#include "xmlref/select.h"

static void keep_first_value(void *user, const xmlref_string *values)
{
    xmlref_escape_json(user, values[0]);
}

static bool is_unread(void *user, xmlref_string name, xmlref_position *place)
{
    (void)user, (void)name;
    *place = (xmlref_position){"", 1, 1};
    return true;
}

/* Returns false if an unread entity stopped it. */
static bool select_rows(const xmlref_query *query, xmlref_string rest, size_t chunk)
{
    xmlref_buffer complaint = {0};
    xmlref_selector *selector = xmlref_selector_new(query, &complaint);
    require(!selector != !complaint.length, "a path is either taken or refused with a reason");
    xmlref_parser *parser = xmlref_parser_new(&(xmlref_options){.liberal = true});
    xmlref_selection state = XMLREF_SELECTING;
    for (bool more = selector; more;) {
        const xmlref_event *event;
        size_t piece = chunk < rest.length ? chunk : rest.length;
        xmlref_feed(parser, rest.data, piece, piece == rest.length);
        rest = (xmlref_string){rest.data + piece, rest.length - piece};
        do
            state = xmlref_select(selector, event = xmlref_next(parser));
        while (event->type > XMLREF_ERROR);
        more = event->type == XMLREF_NEED_INPUT;
        if (event->type == XMLREF_ERROR)
            ((xmlref_buffer *)query->user)->length = 0;
    }
    if (state == XMLREF_LACKS_ENTITY)
        require(xmlref_selector_lacking(selector, &(xmlref_position){0}).length,
                "the entity is named");
    xmlref_parser_free(parser);
    xmlref_selector_free(selector);
    xmlref_buffer_free(&complaint);
    return state != XMLREF_LACKS_ENTITY;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    char paths[256] = "";
    read_input(&input, data, size);
    if (!input.extra.length || input.extra.length >= sizeof paths)
        return 0;
    memcpy(paths, input.extra.data, input.extra.length);
    char *field = paths;
    strsep(&field, ";");
    xmlref_buffer alone = {0}, together = {0};
    xmlref_query query = {
        .loop = paths,
        .fields = (const char *[]){field ? field : ".", ".", ".//*", "..//@*", ".//text()"},
        .field_count = 1,
        .bindings = &(xmlref_binding){xmlref_string_of("n"), xmlref_string_of("urn:n")},
        .binding_count = 1,
        .row = keep_first_value,
        .user = &alone,
        .is_unread = is_unread};
    bool whole = select_rows(&query, input.setup.document, 1 + hash_of(input.setup.document) % 16);
    query.is_unread = NULL;
    query.all_matches = (const bool[]){false, false, true, true, false};
    query.field_count = 5;
    query.user = &together;
    select_rows(&query, input.setup.document, SIZE_MAX);
    require(!whole ||
                xmlref_string_equal(xmlref_buffer_string(&alone), xmlref_buffer_string(&together)),
            "neither other fields nor the pieces change a field");
    xmlref_buffer_free(&alone);
    xmlref_buffer_free(&together);
    return 0;
}
