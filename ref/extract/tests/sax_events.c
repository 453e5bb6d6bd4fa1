/* sax_events PIECE OPTIONS: prints each callback for standard input as a JSON array. OPTIONS has f
 * to fold case, w to skip white space, and e to handle skipped entities. The comment "stop" stops.
 */
#include <stdio.h>
#include <stdlib.h>

#include "xmlref/output.h"
#include "xmlref/sax.h"

static bool note(xmlref_buffer *out, const char *kind, xmlref_string first, xmlref_string second)
{
    xmlref_buffer_format(out, "[\"%s\",", kind);
    xmlref_escape_json(out, first);
    if (second.data) {
        xmlref_buffer_append_text(out, ",");
        xmlref_escape_json(out, second);
    }
    return xmlref_buffer_append_text(out, "]\n");
}

static bool start(void *user, const xmlref_event *tag)
{
    note(user, "start", tag->name, (xmlref_string){0});
    for (size_t i = 0; i < tag->attribute_count; i++)
        note(user, "attribute", tag->attributes[i].name, tag->attributes[i].value);
    return true;
}

static bool end(void *user, const xmlref_event *tag)
{
    return note(user, "end", tag->name, (xmlref_string){0});
}

static bool text(void *user, xmlref_string piece)
{
    return note(user, "text", piece, (xmlref_string){0});
}

static bool pi(void *user, xmlref_string target, xmlref_string data)
{
    return note(user, "pi", target, data);
}

static bool comment(void *user, xmlref_string content)
{
    return note(user, "comment", content, (xmlref_string){0}) && !xmlref_string_is(content, "stop");
}

static bool bind(void *user, xmlref_string prefix, xmlref_string uri)
{
    return note(user, "bind", prefix, uri);
}

static bool unbind(void *user, xmlref_string prefix)
{
    return note(user, "unbind", prefix, (xmlref_string){0});
}

static bool skipped(void *user, xmlref_string name)
{
    return note(user, "skipped", name, (xmlref_string){0});
}

int main(int argc, char **argv)
{
    if (argc != 3)
        return 9;
    xmlref_handlers handlers = {start,
                                end,
                                text,
                                pi,
                                comment,
                                bind,
                                unbind,
                                .skipped_entity = strchr(argv[2], 'e') ? skipped : NULL,
                                .fold_case = strchr(argv[2], 'f'),
                                .skip_white = strchr(argv[2], 'w')};
    xmlref_buffer out = {0};
    xmlref_sax *sax = xmlref_sax_new(&handlers, &out, NULL);
    xmlref_sax_status status = XMLREF_SAX_OK;
    /* It goes on after a stop or an error, to show that nothing more is reported. */
    for (size_t count = 1; count;) {
        char bytes[4096];
        count = fread(bytes, 1, strtoul(argv[1], NULL, 10) % sizeof bytes, stdin);
        status = xmlref_sax_parse(sax, bytes, count, count == 0);
    }
    fwrite(xmlref_buffer_string(&out).data, 1, out.length, stdout);
    xmlref_sax_free(sax);
    xmlref_buffer_free(&out);
    return (int)status;
}
