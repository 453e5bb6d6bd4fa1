// Xerces-C's DOM, and DOMLSSerializer with its default settings.
#include "adapters/xerces/write.h"

#include <memory>

#include <xercesc/framework/MemBufFormatTarget.hpp>

#include "adapters/events.h"
#include "adapters/xerces/text.h"

using namespace xercesc;

namespace
{

struct Release {
    template <typename Object> void operator()(Object *object) const
    {
        object->release();
    }
};
template <typename Object> using Owned = std::unique_ptr<Object, Release>;

// An argument for the DOM, which is null for an absent string.
struct Units {
    Units(xmlref_string text) : present(text.data != nullptr), units(present ? to_units(text) : u"")
    {
    }
    operator const XMLCh *() const
    {
        return present ? units.c_str() : nullptr;
    }
    bool present;
    std::basic_string<XMLCh> units;
};

DOMImplementation *implementation()
{
    return DOMImplementationRegistry::getDOMImplementation(u"LS");
}

struct Builder {
    assay_answer *answer;
    DOMDocument *document;
    DOMNode *parent;
    bool in_cdata;
};

DOMNode *create(const Builder &b, const xmlref_event &event)
{
    Units name(event.name), text(event.text);
    switch (event.type) {
    case XMLREF_START_ELEMENT: {
        DOMElement *element = b.document->createElementNS(Units(event.uri), name);
        for (size_t i = 0; i < event.attribute_count; i++) {
            const xmlref_attribute &attribute = event.attributes[i];
            element->setAttributeNS(Units(attribute.uri), Units(attribute.name),
                                    Units(attribute.value));
        }
        return element;
    }
    case XMLREF_TEXT:
        return b.in_cdata ? b.document->createCDATASection(text) : b.document->createTextNode(text);
    case XMLREF_COMMENT:
        return b.document->createComment(text);
    case XMLREF_PI:
        return b.document->createProcessingInstruction(name, text);
    case XMLREF_START_DOCTYPE:
        return b.document->createDocumentType(name, Units(event.public_id), Units(event.system_id));
    default:
        return nullptr;
    }
}

// No exception may pass through the caller, which is C.
void add(void *user, const xmlref_event *event)
{
    Builder &b = *static_cast<Builder *>(user);
    try {
        if (DOMNode *node = create(b, *event)) {
            b.parent->appendChild(node);
            b.parent = event->type == XMLREF_START_ELEMENT ? node : b.parent;
        }
    } catch (const DOMException &error) {
        assay_reject(b.answer, ASSAY_NOT_WELL_FORMED, Text(error.getMessage()).string().data);
    }
    if (event->type == XMLREF_END_ELEMENT)
        b.parent = b.parent->getParentNode();
    b.in_cdata = event->type == XMLREF_START_CDATA;
}

} // namespace

void assay_xerces_save(const DOMDocument *document, const assay_request *request,
                       assay_answer *answer)
{
    MemBufFormatTarget target;
    Owned<DOMLSSerializer> serializer(implementation()->createLSSerializer());
    Owned<DOMLSOutput> output(implementation()->createLSOutput());
    output->setByteStream(&target);
    output->setEncoding(Units(xmlref_string_of(assay_output_encoding(request))));
    if (serializer->write(document, output.get()))
        xmlref_buffer_append(&answer->trace, target.getRawBuffer(), target.getLen());
    else
        assay_reject(answer, ASSAY_NOT_WELL_FORMED, "DOMLSSerializer::write returns false");
}

void assay_xerces_build(const assay_request *request, assay_answer *answer)
{
    Owned<DOMDocument> document(implementation()->createDocument());
    Builder builder{answer, document.get(), document.get(), false};
    assay_each_event(request, answer, ASSAY_HOLDS_SURROGATES, add, &builder);
    if (answer->outcome == ASSAY_ACCEPT)
        assay_xerces_save(document.get(), request, answer);
}
