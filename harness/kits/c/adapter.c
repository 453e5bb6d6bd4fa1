/* An xmlassay adapter around expat. Replace that with your own parser at the mark below.
 * The folder protocol has main(), and its driver.h explains the request and the answer. */
#include "protocol/driver.h"

#include <expat.h>

/* Text may be reported in any pieces, and attributes in any order. Strings are UTF-8. */
static void XMLCALL on_start(void *answer, const char *name, const char **attributes)
{
    assay_line(answer, "start", (xmlref_string[]){xmlref_string_of(name)}, 1);
    for (; *attributes; attributes += 2) {
        xmlref_string fields[] = {xmlref_string_of(attributes[0]), xmlref_string_of(attributes[1])};
        assay_line(answer, "attribute", fields, 2);
    }
}

static void XMLCALL on_end(void *answer, const char *name)
{
    assay_line(answer, "end", (xmlref_string[]){xmlref_string_of(name)}, 1);
}

static void XMLCALL on_text(void *answer, const char *text, int length)
{
    assay_line(answer, "text", (xmlref_string[]){{text, (size_t)length}}, 1);
}

static void XMLCALL on_pi(void *answer, const char *target, const char *data)
{
    assay_line(answer, "pi", (xmlref_string[]){xmlref_string_of(target), xmlref_string_of(data)},
               2);
}

static void parse(const assay_request *request, assay_answer *answer)
{
    /* YOUR PARSER GOES HERE. It must read no file and never the network, and may print only to
     * stderr. */
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser) {
        assay_reject(answer, ASSAY_LIMIT, "no memory");
        return;
    }
    XML_SetUserData(parser, answer);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetProcessingInstructionHandler(parser, on_pi);
    for (assay_pieces pieces = {.rest = request->document, .chunks = request->chunks};
         !pieces.last && answer->outcome == ASSAY_ACCEPT;) {
        xmlref_string piece = assay_next_piece(&pieces);
        if (XML_Parse(parser, piece.data, (int)piece.length, pieces.last) != XML_STATUS_OK)
            assay_reject(answer, ASSAY_NOT_WELL_FORMED, XML_ErrorString(XML_GetErrorCode(parser)));
    }
    XML_ParserFree(parser);
}

static const char *version(void)
{
    return XML_ExpatVersion() + strlen("expat_");
}

/* The profile here has what `xmlassay probe` cannot find out. It works out the rest, for
 * parser.profile. If your parser takes only a whole document, delete the line `takes`. */
const assay_driver xmlassay_driver = {.profile = "xmlassay-profile 1\n"
                                                 "name expat\n"
                                                 "takes chunks\n",
                                      .version = version,
                                      .parse = parse};
