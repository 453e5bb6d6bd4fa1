/* xmlref encoding. The parse is liberal, so that other faults do not hide the answer. */
#include "cli.h"

typedef struct findings {
    xmlref_buffer declared, faults;
    const char *name;
    xmlref_evidence evidence;
    size_t illegal_sequences;
    bool unsupported;
} findings;

static const char *const evidence_text[] = {
    [XMLREF_BY_CALLER] = "--encoding names it",
    [XMLREF_BY_BYTE_ORDER_MARK] = "the document begins with its byte order mark (BOM)",
    [XMLREF_BY_CHARSET] = "the charset parameter of the Content-Type names it",
    [XMLREF_BY_MEDIA_TYPE] = "by RFC 3023, it is the default for a text media type with no charset",
    [XMLREF_BY_DECLARATION] = "the XML declaration names it",
    [XMLREF_BY_FIRST_BYTES] = "the first bytes have its pattern (Appendix F)",
    [XMLREF_BY_DEFAULT] = "it is the default, with no byte order mark and no usable declaration",
};

static void note_fault(void *user, const xmlref_problem *problem)
{
    findings *found = user;
    xmlref_rule rule = problem->rule;
    found->unsupported |= rule == XMLREF_RULE_ENCODING_UNSUPPORTED;
    if (rule == XMLREF_RULE_ENCODING_UNSUPPORTED || rule == XMLREF_RULE_ENCODING_MISMATCH ||
        rule == XMLREF_RULE_ENCODING_UNDECLARED ||
        (rule == XMLREF_RULE_ENCODING_ILLEGAL_BYTES && !found->illegal_sequences++))
        describe_problem(&found->faults, problem,
                         rule == XMLREF_RULE_ENCODING_UNSUPPORTED ? "error" : "warning");
}

static int note_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    findings *found = user;
    if (event->type == XMLREF_XML_DECL)
        xmlref_escape_terminal(&found->declared, event->encoding);
    found->name = xmlref_encoding(parser, &found->evidence);
    return 0;
}

int command_encoding(int argc, char **argv)
{
    findings found = {0};
    settings common = {.parser = {.liberal = true, .report = note_fault, .report_user = &found}};
    const char *path = parse_settings_and_file(argc, argv, NULL, &common);
    int status = read_document(path, &common, &(consumer){.event = note_event, .user = &found},
                               &found.faults);
    if (found.name && !found.unsupported) {
        printf("%s\nevidence: %s\n", found.name, evidence_text[found.evidence]);
        if (found.declared.length)
            printf("declared: %.*s\n", (int)found.declared.length, found.declared.data);
        if (found.illegal_sequences)
            printf("illegal byte sequences: %zu\n", found.illegal_sequences);
    }
    fflush(stdout);
    drain(&found.faults, stderr);
    xmlref_buffer_free(&found.declared);
    xmlref_buffer_free(&found.faults);
    return found.unsupported ? EXIT_LIMIT : status;
}
