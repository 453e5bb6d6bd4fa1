/* The forms of identifiers: sections 6.2 to 6.4. */
#include "catalog.h"

/* 6.2: white space is trimmed, and each run of it becomes one space. */
static void normalise_public(xmlref_buffer *out, xmlref_string id)
{
    for (id = trimmed(id); id.length;) {
        xmlref_buffer_append_string(out, take_until(&id, " \t\r\n"));
        id = trimmed(id);
        xmlref_buffer_append(out, " ", id.length > 0);
    }
}

/* 6.3: what a URI cannot hold is escaped. */
static void normalise_system(xmlref_buffer *out, xmlref_string id)
{
    for (size_t i = 0; i < id.length; i++) {
        uint8_t byte = (uint8_t)id.data[i];
        if (byte <= ' ' || byte >= 0x7F || strchr("\"<>\\^`{|}", byte))
            xmlref_buffer_format(out, "%%%02X", byte);
        else
            xmlref_buffer_append(out, &byte, 1);
    }
}

void xmlref_normalise_identifier(xmlref_buffer *out, subject about, xmlref_string id)
{
    (about == PUBLIC_ID ? normalise_public : normalise_system)(out, id);
}

/* 6.4, after RFC 3151 */
bool xmlref_unwrap_urn(xmlref_buffer *out, xmlref_string id)
{
    static const struct {
        char written[4], meant[3];
    } codes[] = {{"+", " "},   {":", "//"},  {";", "::"},  {"%2B", "+"}, {"%3A", ":"}, {"%2F", "/"},
                 {"%3B", ";"}, {"%27", "'"}, {"%3F", "?"}, {"%23", "#"}, {"%25", "%"}};
    static const char prefix[] = "urn:publicid:";
    if (!begins_with(id, prefix))
        return false;
    for (advance(&id, sizeof prefix - 1); id.length;) {
        size_t i = 0;
        while (i < LENGTH(codes) && !begins_with(id, codes[i].written))
            i++;
        bool coded = i < LENGTH(codes);
        xmlref_buffer_append(out, coded ? codes[i].meant : id.data,
                             coded ? strlen(codes[i].meant) : 1);
        advance(&id, coded ? strlen(codes[i].written) : 1);
    }
    return true;
}

void xmlref_identify_file(xmlref_buffer *system_id, const char *path)
{
    for (const char *p = path; *p; p++) {
        if (strchr("%#?:", *p) || (p == path + 1 && strncmp(path, "//", 2) == 0))
            xmlref_buffer_format(system_id, "%%%02X", (unsigned)*p);
        else
            xmlref_buffer_append(system_id, p, 1);
    }
    xmlref_buffer_format(system_id, "%s", "");
}
