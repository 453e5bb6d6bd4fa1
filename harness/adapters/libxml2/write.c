/* libxml2's tree API, and xmlSaveDoc with no options. */
#include "adapters/libxml2/write.h"

#include <libxml/xmlsave.h>

#include "adapters/events.h"

typedef struct builder {
    assay_answer *answer;
    xmlDocPtr document;
    xmlNodePtr parent;
    bool in_cdata;
} builder;

static const xmlChar *chars(xmlref_string text)
{
    return (const xmlChar *)text.data;
}

static void require(const builder *b, const void *made)
{
    if (!made)
        assay_reject(b->answer, ASSAY_NOT_WELL_FORMED, "the tree API returned NULL");
}

static xmlNsPtr find_namespace(const builder *b, xmlref_string name, xmlref_string uri)
{
    const char *colon = strchr(name.data, ':');
    if (!uri.data)
        return NULL;
    xmlChar *prefix = colon ? xmlStrndup(chars(name), (int)(colon - name.data)) : NULL;
    xmlNsPtr found = xmlSearchNs(b->document, b->parent, prefix);
    xmlFree(prefix);
    return found;
}

static void add_element(builder *b, const xmlref_event *event)
{
    xmlNodePtr element = xmlNewDocNode(b->document, NULL, chars(event->local), NULL);
    require(b, b->parent = xmlAddChild(b->parent, element));
    const xmlref_attribute *first = event->attributes, *end = first + event->attribute_count;
    for (const xmlref_attribute *next = first; element && next < end; next++) {
        const char *prefix = assay_declared_prefix(next);
        if (prefix && strcmp(prefix, "xml") != 0) /* That one is always declared. */
            require(b, xmlNewNs(element, chars(next->value), *prefix ? BAD_CAST prefix : NULL));
    }
    xmlSetNs(element, find_namespace(b, event->name, event->uri));
    for (const xmlref_attribute *next = first; element && next < end; next++)
        if (!assay_declared_prefix(next))
            require(b, xmlSetNsProp(element, find_namespace(b, next->name, next->uri),
                                    chars(next->local), chars(next->value)));
}

static void add(void *user, const xmlref_event *event)
{
    builder *b = user;
    const xmlChar *text = chars(event->text);
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        add_element(b, event);
        break;
    case XMLREF_END_ELEMENT:
        b->parent = b->parent->parent;
        break;
    case XMLREF_TEXT:
        require(b, xmlAddChild(b->parent, b->in_cdata ? xmlNewCDataBlock(b->document, text,
                                                                         (int)event->text.length)
                                                      : xmlNewDocText(b->document, text)));
        break;
    case XMLREF_COMMENT:
        require(b, xmlAddChild(b->parent, xmlNewDocComment(b->document, text)));
        break;
    case XMLREF_PI:
        require(b, xmlAddChild(b->parent, xmlNewDocPI(b->document, chars(event->name), text)));
        break;
    case XMLREF_START_DOCTYPE:
        require(b, xmlCreateIntSubset(b->document, chars(event->name), chars(event->public_id),
                                      chars(event->system_id)));
        break;
    default:
        b->in_cdata = event->type == XMLREF_START_CDATA;
        break;
    }
}

xmlDocPtr assay_libxml2_build(const assay_request *request, assay_answer *answer)
{
    xmlDocPtr document = xmlNewDoc(BAD_CAST "1.0");
    builder b = {answer, document, (xmlNodePtr)document, false};
    require(&b, document);
    assay_each_event(request, answer, 0, add, &b);
    return document;
}

static int append(void *buffer, const char *bytes, int length)
{
    return xmlref_buffer_append(buffer, bytes, (size_t)length) ? length : -1;
}

bool assay_libxml2_save(xmlDocPtr document, const char *encoding, assay_answer *answer)
{
    xmlSaveCtxtPtr saver = xmlSaveToIO(append, NULL, &answer->trace, encoding, 0);
    if (!saver)
        return false;
    bool saved = xmlSaveDoc(saver, document) >= 0;
    return xmlSaveClose(saver) >= 0 && saved;
}
