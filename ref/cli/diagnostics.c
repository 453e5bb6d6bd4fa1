/* Problems as people read them. */
#include <inttypes.h>

#include "cli.h"

int exit_status_of(xmlref_rule rule)
{
    xmlref_rule_kind kind = xmlref_rule_describe(rule)->kind;
    if (kind == XMLREF_KIND_LIMIT || kind == XMLREF_KIND_UNSUPPORTED)
        return EXIT_LIMIT;
    return kind == XMLREF_KIND_IO ? EXIT_USAGE : EXIT_REJECTED;
}

static const char *option_for(xmlref_rule limit)
{
    switch (limit) {
    case XMLREF_RULE_LIMIT_DEPTH:
        return "--max-depth";
    case XMLREF_RULE_LIMIT_TOKEN:
        return "--max-token";
    case XMLREF_RULE_LIMIT_ATTRIBUTES:
        return "--max-attributes";
    case XMLREF_RULE_LIMIT_EXPANSION:
        return "--max-expansion";
    default:
        return NULL;
    }
}

static void describe_place(xmlref_buffer *out, xmlref_position position)
{
    xmlref_escape_terminal(out, xmlref_string_of(position.source));
    xmlref_buffer_format(out, ":%" PRIu64 ":%" PRIu64 ": ", position.line, position.column);
}

/* Terminals give two columns to East Asian characters and emoji, and none to combining marks. */
static int columns_of(uint32_t c)
{
    if ((c >= 0x300 && c <= 0x36F) || (c >= 0x200B && c <= 0x200F) || c == 0xFEFF)
        return 0;
    bool wide = (c >= 0x1100 && c <= 0x115F) || (c >= 0x2E80 && c <= 0xA4CF) ||
                (c >= 0xAC00 && c <= 0xD7A3) || (c >= 0xF900 && c <= 0xFAFF) ||
                (c >= 0xFF01 && c <= 0xFF60) || (c >= 0x1F300 && c <= 0x1FAFF) ||
                (c >= 0x20000 && c <= 0x3FFFD);
    return wide ? 2 : 1;
}

static void describe_excerpt(xmlref_buffer *out, xmlref_string excerpt, size_t offset)
{
    int caret = 0;
    for (size_t i = 0, length; i < excerpt.length; i += length) {
        uint32_t c;
        length = (size_t)xmlref_utf8_read(excerpt.data + i, excerpt.length - i, &c);
        xmlref_escape_terminal(out, (xmlref_string){c == '\t' ? " " : excerpt.data + i, length});
        caret += i < offset ? columns_of(c) : 0;
    }
    xmlref_buffer_format(out, "\n%*s^\n", caret, "");
}

void describe_problem(xmlref_buffer *out, const xmlref_problem *problem, const char *severity)
{
    static _Thread_local int colour = -1;
    const char *option = option_for(problem->rule);
    if (colour < 0)
        colour = cli_colour(stderr);
    describe_place(out, problem->position);
    xmlref_buffer_format(out, colour ? "\033[1;31m%s:\033[0m %s" : "%s: %s", severity,
                         problem->message);
    if (option)
        xmlref_buffer_format(out, "; %s raises it", option);
    xmlref_buffer_format(out, " [%s]\n", xmlref_rule_describe(problem->rule)->id);
    if (problem->excerpt.data)
        describe_excerpt(out, problem->excerpt, problem->excerpt_offset);
    if (problem->began.line) {
        describe_place(out, problem->began);
        xmlref_buffer_append_text(out, "note: what is left unclosed began here\n");
    }
}

int refuse_unread_entity(xmlref_buffer *out, xmlref_position position, xmlref_string name,
                         const settings *common, bool read_all)
{
    describe_place(out, position);
    xmlref_buffer_format(out, "%s the content of the entity '",
                         read_all ? "warning: the output lacks" : "error: the output would lack");
    xmlref_escape_terminal(out, name);
    xmlref_buffer_format(out, "', which %s [%s]\n",
                         read_all ? "is not declared"
                         : common->external
                             ? "was not read; --catalog can name a copy of the DTD"
                             : "was not read; --external reads external entities and DTDs",
                         xmlref_rule_describe(XMLREF_RULE_ENTITY_SKIPPED)->id);
    return read_all ? 0 : EXIT_USAGE;
}

void describe_failure(xmlref_buffer *out, const char *name, const char *message)
{
    xmlref_buffer_append_text(out, "xmlref: ");
    xmlref_escape_terminal(out, xmlref_string_of(name));
    xmlref_buffer_format(out, ": %s\n", message);
}

bool drain(xmlref_buffer *buffer, FILE *stream)
{
    if (buffer->length)
        fwrite(buffer->data, 1, buffer->length, stream);
    buffer->length = 0;
    return !ferror(stream);
}
