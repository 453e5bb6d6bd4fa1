// Xerces-C, through SAX2, with its default scanner. The arguments `--scanner DGXMLScanner` choose
// the one that knows only DTDs, which has other faults.
#include "adapters/driver.h"

#include <algorithm>
#include <array>
#include <memory>
#include <optional>
#include <string>

#include <xercesc/framework/MemBufInputSource.hpp>
#include <xercesc/parsers/SAX2XMLReaderImpl.hpp>
#include <xercesc/parsers/XercesDOMParser.hpp>
#include <xercesc/sax2/Attributes.hpp>
#include <xercesc/sax2/DefaultHandler.hpp>
#include <xercesc/util/OutOfMemoryException.hpp>
#include <xercesc/util/TransService.hpp>
#include <xercesc/util/XMLEntityResolver.hpp>
#include <xercesc/util/XMLNetAccessor.hpp>

#include "adapters/xerces/text.h"
#include "adapters/xerces/write.h"

using namespace xercesc;

namespace
{

const char *scanner = "IGXMLScanner";

// A field of a line, which is measured and converted only if a trace is wanted.
struct Field {
    Field(const XMLCh *given) : units(given)
    {
    }
    Field(const XMLCh *given, XMLSize_t count) : units(given), length(count), counted(true)
    {
    }
    const XMLCh *units;
    XMLSize_t length = 0;
    bool counted = false;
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

void reject(assay_answer *answer, const XMLCh *message)
{
    bool exhausted = XMLString::equals(message, u"no more buffers available");
    assay_reject(answer, exhausted ? ASSAY_LIMIT : ASSAY_NOT_WELL_FORMED,
                 Text(message).string().data);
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
        for (XMLSize_t i = 0; !answer->verdict_only && i < attributes.getLength(); i++)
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
        line("space", {{text, length}});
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

    // A handler that does not throw leaves it to the parser whether to go on.
    void fatalError(const SAXParseException &problem) override
    {
        reject(answer, problem.getMessage());
        answer->after_fatal = true;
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

    void forget()
    {
        invalid.clear();
        assay_forget(answer);
    }

    // The first one, or NULL.
    const char *validity_error() const
    {
        return invalid.empty() ? nullptr : invalid.c_str();
    }

  private:
    void line(const char *keyword, std::initializer_list<Field> given)
    {
        if (answer->verdict_only)
            return;
        std::array<std::optional<Text>, 3> texts;
        std::array<xmlref_string, 3> fields{};
        size_t count = 0;
        for (const Field &field : given) {
            XMLSize_t length = field.counted ? field.length : XMLString::stringLen(field.units);
            fields.at(count) = texts.at(count).emplace(field.units, length).string();
            count++;
        }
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

// SAX2 has one handler for tags, text and PIs, and one for comments, sections and the DOCTYPE.
// Comments in a DTD are reported only while there is a handler for declarations.
void configure_reader(SAX2XMLReaderImpl &reader, const assay_request *request, Handler &handler)
{
    auto wants = [&](std::initializer_list<const char *> words) {
        return std::any_of(words.begin(), words.end(),
                           [&](const char *word) { return assay_wants(request, word); })
                   ? &handler
                   : nullptr;
    };
    std::basic_string<XMLCh> name = to_units(xmlref_string_of(scanner));
    reader.setProperty(XMLUni::fgXercesScannerName, name.data());
    reader.setFeature(XMLUni::fgSAX2CoreNameSpaces, !assay_has_word(request->off, "namespaces"));
    reader.setFeature(XMLUni::fgSAX2CoreNameSpacePrefixes, true);
    reader.setFeature(XMLUni::fgSAX2CoreValidation, request->mode == ASSAY_VALID);
    reader.setFeature(XMLUni::fgXercesDynamic, false);
    reader.setFeature(XMLUni::fgXercesSchema, false);
    reader.setFeature(XMLUni::fgXercesDisableDefaultEntityResolution, true);
    reader.setContentHandler(wants({"start", "end", "text", "pis"}));
    reader.setLexicalHandler(wants({"comments", "cdata"}));
    reader.setDTDHandler(wants({"declarations", "comments"}));
    reader.setErrorHandler(&handler);
    reader.setXMLEntityResolver(&handler);
}

template <typename Work> void attempt(assay_answer *answer, Work work)
{
    try {
        work();
    } catch (const SAXException &error) {
        reject(answer, error.getMessage());
    } catch (const XMLException &error) {
        reject(answer, error.getMessage());
    } catch (const DOMException &error) {
        reject(answer, error.getMessage());
    } catch (const OutOfMemoryException &) {
        assay_reject(answer, ASSAY_LIMIT, "out of memory");
    }
}

void write_document(const assay_request *request, assay_answer *answer, Handler &handler)
{
    if (request->build) {
        assay_xerces_build(request, answer);
        return;
    }
    XercesDOMParser parser;
    parser.useScanner(to_units(xmlref_string_of(scanner)).c_str());
    parser.setDoNamespaces(true);
    parser.setDisableDefaultEntityResolution(true);
    parser.setErrorHandler(&handler);
    parser.setXMLEntityResolver(&handler);
    attempt(answer, [&] {
        parser.parse(
            *std::unique_ptr<InputSource>(source_of(request->document, ASSAY_DOCUMENT_NAME)));
    });
    if (answer->outcome == ASSAY_ACCEPT)
        assay_xerces_save(parser.getDocument(), request, answer);
    else
        answer->outcome = ASSAY_UNSUPPORTED;
}

void parse(const assay_request *request, assay_answer *answer)
{
    static const Platform platform;
    Handler handler(request, answer);
    if (request->write) {
        attempt(answer, [&] { write_document(request, answer, handler); });
        return;
    }
    SAX2XMLReaderImpl reader;
    configure_reader(reader, request, handler);
    for (xmlref_string document : {request->before, request->document}) {
        handler.forget();
        if (document.data)
            attempt(answer, [&] {
                reader.parse(
                    *std::unique_ptr<InputSource>(source_of(document, ASSAY_DOCUMENT_NAME)));
            });
    }
    if (request->mode == ASSAY_VALID && handler.validity_error())
        assay_reject(answer, ASSAY_INVALID, handler.validity_error());
}

bool configure(int count, char **arguments)
{
    scanner = arguments[count - 1];
    return count == 2 && strcmp(arguments[0], "--scanner") == 0 &&
           assay_has_word("IGXMLScanner DGXMLScanner", scanner);
}

const char *version()
{
    static const std::string text = std::string(XERCES_FULLVERSIONDOT " with ") + scanner;
    return text.c_str();
}

} // namespace

const assay_driver assay_xerces = {
    "xmlassay-profile 1\n"
    "name Xerces-C\n"
    "facets expanded-names cdata comments dtd-comments pis notation-decls element-space\n"
    "choices namespaces xml11 external-general external-parameter internal-parameter validating\n"
    "choices recovers:deterministic-content-model recovers:ns-uri-reference recovers:utf16-bom\n"
    "choices recovers:predefined-declaration recovers:system-id-fragment\n"
    "choices recovers:unparsed-in-entity-value recovers:vc-entity-declared\n"
    "switches namespaces\n"
    "takes unset reuse after-error\n"
    "writes documents values encodings namespaces declarations\n",
    version, parse, configure};
