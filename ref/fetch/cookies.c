#include "cookies.h"

#include "xmlref/table.h"

/* libcurl sends 8 KiB of cookies at most, so this leaves room for several sites and paths. */
enum { MOST_COOKIE_BYTES = 64 << 10 };

void xmlref_move_cookies(xmlref_buffer *list, xmlref_buffer *from)
{
    bool failed = list->failed || from->failed;
    if (!list->length) {
        xmlref_buffer_free(list);
        *list = *from;
        *from = (xmlref_buffer){0};
    } else {
        xmlref_buffer_append_string(list, xmlref_buffer_string(from));
    }
    list->failed |= failed;
    xmlref_buffer_free(from);
}

/* RFC 6265, 5.3: a cookie replaces one with the same domain, path and name. */
static xmlref_string identity_of(const char *item, xmlref_buffer *room)
{
    enum { DOMAIN, PATH_FIELD = 2, NAME = 5 };
    room->length = 0;
    for (int field = DOMAIN; field <= NAME && *item; field++) {
        size_t length = strcspn(item, "\t");
        length += item[length] != '\0';
        if (field == DOMAIN || field == PATH_FIELD || field == NAME)
            xmlref_buffer_append(room, item, length);
        item += length;
    }
    return xmlref_buffer_string(room);
}

static void replace_list(xmlref_buffer *list, xmlref_buffer kept)
{
    kept.failed |= list->failed;
    xmlref_buffer_free(list);
    *list = kept;
}

static void drop_replaced(xmlref_buffer *list)
{
    xmlref_table newest = {0};
    xmlref_buffer kept = {0}, room = {0};
    for (const char *item = NULL; (item = next_item(list, item));)
        kept.failed |= !xmlref_table_add(&newest, identity_of(item, &room), 0);
    size_t number = 0;
    for (const char *item = NULL; (item = next_item(list, item)); number++)
        if (xmlref_table_find(&newest, identity_of(item, &room)) == number)
            append_item(&kept, xmlref_string_of(item));
    kept.failed |= room.failed;
    replace_list(list, kept);
    xmlref_buffer_free(&room);
    xmlref_table_free(&newest);
}

void xmlref_trim_cookies(xmlref_buffer *list, request *asked)
{
    if (list->length > MOST_COOKIE_BYTES)
        drop_replaced(list);
    if (list->length <= MOST_COOKIE_BYTES)
        return;
    xmlref_buffer kept = {0};
    for (const char *item = NULL; (item = next_item(list, item));)
        if (list->data + list->length - item <= MOST_COOKIE_BYTES)
            append_item(&kept, xmlref_string_of(item));
    replace_list(list, kept);
    xmlref_request_warn(asked, "its cookies pass the limit of %d bytes, so the oldest are dropped",
                        MOST_COOKIE_BYTES);
}

void xmlref_subtract_cookies(xmlref_buffer *list, const xmlref_buffer *others)
{
    xmlref_table unwanted = {0};
    xmlref_buffer kept = {0};
    for (const char *item = NULL; (item = next_item(others, item));)
        kept.failed |= !xmlref_table_add(&unwanted, xmlref_string_of(item), 0);
    for (const char *item = NULL; (item = next_item(list, item));)
        if (xmlref_table_find(&unwanted, xmlref_string_of(item)) == XMLREF_ABSENT)
            append_item(&kept, xmlref_string_of(item));
    replace_list(list, kept);
    xmlref_table_free(&unwanted);
}
