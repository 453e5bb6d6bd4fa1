// Xerces-C, through SAX2.
#include "adapters/driver.h"

#include <array>
#include <memory>
#include <string>

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/sax2/Attributes.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xercesc/util/TransService.hpp>
#include <xercesc/util/XMLEntityResolver.hpp>
#include <xercesc/util/XMLNetAccessor.hpp>

using namespace xercesc;

namespace
{

// UTF-16 as UTF-8. A lone surrogate is kept, so that it shows as the wrong text that it is.
class Text
{
  public:
    Text(const XMLCh *units, XMLSize_t length)
    {
        if (!units)
            return;
        xmlref_buffer_reserve(&bytes, length);
        for (XMLSize_t i = 0; i < length; i++) {
            uint32_t c = units[i];
            if (c >> 10 == 0xD800 >> 10 && i + 1 < length && units[i + 1] >> 10 == 0xDC00 >> 10)
                c = 0x10000 + ((c & 0x3FF) << 10) + (units[++i] & 0x3FF);
            xmlref_buffer_append_character(&bytes, c);
        }
        if (bytes.data)
            bytes.data[bytes.length] = '\0';
    }
    Text(const XMLCh *units) : Text(units, XMLString::stringLen(units))
    {
    }
    Text(const Text &) = delete;
    ~Text()
    {
        xmlref_buffer_free(&bytes);
    }
    xmlref_string string() const
    {
        return {bytes.data, bytes.length};
    }

  private:
    xmlref_buffer bytes{};
};

// Xerces gives an empty string for an identifier that is absent.
const XMLCh *present(const XMLCh *text)
{
    return text && *text ? text : nullptr;
}

MemBufInputSource *source_of(xmlref_string bytes, const char *name)
{
    TranscodeFromStr id(reinterpret_cast<const XMLByte *>(name), strlen(name), "UTF-8");
    return new MemBufInputSource(reinterpret_cast<const XMLByte *>(bytes.data), bytes.length,
                                 id.str());
}

class Handler : public DefaultHandler, public XMLEntityResolver
{
  public:
    Handler(const assay_request *asked, assay_answer *given) : request(asked), answer(given)
    {
    }

    void startElement(const XMLCh *uri, const XMLCh *, const XMLCh *name,
                      const Attributes &attributes) override
    {
        line("start", {name, uri});
        for (XMLSize_t i = 0; i < attributes.getLength(); i++)
            line("attribute",
                 {attributes.getQName(i), attributes.getValue(i), attributes.getURI(i)});
    }
    void endElement(const XMLCh *, const XMLCh *, const XMLCh *name) override
    {
        line("end", {name});
    }
    void characters(const XMLCh *text, XMLSize_t length) override
    {
        line("text", {{text, length}});
    }
    void ignorableWhitespace(const XMLCh *text, XMLSize_t length) override
    {
        characters(text, length);
    }
    void startCDATA() override
    {
        line("start-cdata", {});
    }
    void endCDATA() override
    {
        line("end-cdata", {});
    }
    void comment(const XMLCh *text, XMLSize_t length) override
    {
        line("comment", {{text, length}});
    }
    void processingInstruction(const XMLCh *target, const XMLCh *data) override
    {
        line("pi", {target, data});
    }
    void notationDecl(const XMLCh *name, const XMLCh *public_id, const XMLCh *system_id) override
    {
        line("notation-decl", {name, present(public_id), present(system_id)});
    }
    void error(const SAXParseException &problem) override
    {
        if (invalid.empty())
            invalid = Text(problem.getMessage()).string().data;
    }

    // One validity constraint is reported at this level, and SAX gives no codes.
    void warning(const SAXParseException &problem) override
    {
        if (XMLString::startsWith(problem.getMessage(), u"notation ") &&
            XMLString::endsWith(problem.getMessage(), u"already been declared"))
            error(problem);
    }

    using DefaultHandler::resolveEntity;
    InputSource *resolveEntity(XMLResourceIdentifier *wanted) override
    {
        const assay_entity *entity =
            assay_find_entity(request, Text(wanted->getBaseURI()).string().data,
                              Text(wanted->getSystemId()).string().data);
        return entity ? source_of(entity->bytes, entity->name) : source_of({"", 0}, "unread");
    }

    // The first one, or NULL. DefaultHandler throws at a fatal error.
    const char *validity_error() const
    {
        return invalid.empty() ? nullptr : invalid.c_str();
    }

  private:
    void line(const char *keyword, std::initializer_list<Text> texts)
    {
        std::array<xmlref_string, 3> fields{};
        size_t count = 0;
        for (const Text &text : texts)
            fields.at(count++) = text.string();
        assay_line(answer, keyword, fields.data(), count);
    }

    const assay_request *request;
    assay_answer *answer;
    std::string invalid;
};

struct Platform {
    Platform()
    {
        XMLPlatformUtils::Initialize();
        delete XMLPlatformUtils::fgNetAccessor;
        XMLPlatformUtils::fgNetAccessor = nullptr;
    }
    ~Platform()
    {
        XMLPlatformUtils::Terminate();
    }
};

void read_document(const assay_request *request, Handler &handler)
{
    SAX2XMLReaderImpl reader;
    reader.setFeature(XMLUni::fgSAX2CoreNameSpaces, !assay_has_word(request->off, "namespaces"));
    reader.setFeature(XMLUni::fgSAX2CoreNameSpacePrefixes, true);
    reader.setFeature(XMLUni::fgSAX2CoreValidation, request->mode == ASSAY_VALID);
    reader.setFeature(XMLUni::fgXercesDynamic, false);
    reader.setFeature(XMLUni::fgXercesSchema, false);
    reader.setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    reader.setContentHandler(&handler);
    reader.setLexicalHandler(&handler);
    reader.setDTDHandler(&handler);
    reader.setErrorHandler(&handler);
    reader.setXMLEntityResolver(&handler);
    reader.parse(*std::unique_ptr<InputSource>(source_of(request->document, ASSAY_DOCUMENT_NAME)));
}

void reject(assay_answer *answer, const XMLCh *message)
{
    bool exhausted = XMLString::equals(message, u"no more buffers available");
    assay_reject(answer, exhausted ? ASSAY_LIMIT : ASSAY_NOT_WELL_FORMED,
                 Text(message).string().data);
}

void parse(const assay_request *request, assay_answer *answer)
{
    static const Platform platform;
    Handler handler(request, answer);
    try {
        read_document(request, handler);
    } catch (const SAXException &error) {
        reject(answer, error.getMessage());
    } catch (const XMLException &error) {
        reject(answer, error.getMessage());
    } catch (const OutOfMemoryException &) {
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
    }
    if (request->mode == ASSAY_VALID && handler.validity_error())
        assay_reject(answer, ASSAY_INVALID, handler.validity_error());
}

const char *version()
{
    return XERCES_FULLVERSIONDOT;
}

} // namespace

const assay_driver assay_xerces = {
    "xmlassay-profile 1\n"
    "name Xerces-C\n"
    "facets expanded-names cdata comments dtd-comments pis notation-decls\n"
    "choices namespaces xml11 external-general external-parameter internal-parameter validating\n"
    "choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:utf16-bom\n"
    "choices recovers:predefined-declaration recovers:system-id-fragment\n"
    "choices recovers:unparsed-in-entity-value recovers:vc-entity-declared\n"
    "switches namespaces\n",
    version, parse, nullptr};
