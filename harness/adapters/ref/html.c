/* The reference's html mode. A case's entity named grammar.cfg adds to the default grammar. */
#include "xmlref/html.h"

#include "adapters/ref/html.h"
#include "xmlref/output.h"

static void pull(xmlref_html *parser, xmlref_writer *writer, const assay_request *request,
                 assay_answer *answer)
{
    assay_pieces pieces = {.rest = request->document, .chunks = request->chunks};
    const xmlref_event *event;
    do {
        xmlref_string piece = assay_next_piece(&pieces);
        xmlref_html_feed(parser, piece.data, piece.length, pieces.last);
        while ((event = xmlref_html_next(parser))->type > XMLREF_ERROR)
            if (!answer->verdict_only && !(event->flags & XMLREF_HTML_IGNORED))
                xmlref_write(writer, event);
    } while (event->type == XMLREF_NEED_INPUT);
    if (event->type == XMLREF_ERROR)
        assay_reject(answer, ASSAY_LIMIT, xmlref_html_error(parser)->message);
    else if (!xmlref_write(writer, event))
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
}

void assay_ref_html(const xmlref_options *options, const assay_request *request,
                    assay_answer *answer)
{
    const assay_entity *more = assay_find_entity(request, ASSAY_DOCUMENT_NAME, "grammar.cfg");
    xmlref_string texts[] = {xmlref_html_default_grammar(),
                             more ? more->bytes : (xmlref_string){0}};
    xmlref_html_mistake mistake;
    xmlref_html_grammar *grammar = xmlref_html_grammar_new(texts, 2, NULL, &mistake);
    xmlref_html *parser = grammar ? xmlref_html_new(options, grammar) : NULL;
    xmlref_writer *writer = xmlref_writer_new(XMLREF_TRACE, &answer->trace);
    if (!grammar)
        assay_reject(answer, ASSAY_UNSUPPORTED, mistake.message);
    else if (parser && writer)
        pull(parser, writer, request, answer);
    else
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
    xmlref_writer_free(writer);
    xmlref_html_free(parser);
    xmlref_html_grammar_free(grammar);
}
