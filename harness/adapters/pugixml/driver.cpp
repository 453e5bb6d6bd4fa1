// pugixml, with every option that brings it closer to the specification.
#include "adapters/driver.h"

#include <string>

#include <pugixml.hpp>

#include "adapters/events.h"

namespace
{

void line(assay_answer *answer, const char *keyword, const char *first,
          const char *second = nullptr)
{
    const xmlref_string fields[] = {xmlref_string_of(first), xmlref_string_of(second)};
    assay_line(answer, keyword, fields, (first != nullptr) + (second != nullptr));
}

void enter(assay_answer *answer, pugi::xml_node node)
{
    switch (node.type()) {
    case pugi::node_element:
        line(answer, "start", node.name());
        for (pugi::xml_attribute attribute : node.attributes())
            line(answer, "attribute", attribute.name(), attribute.value());
        break;
    case pugi::node_pcdata:
        line(answer, "text", node.value());
        break;
    case pugi::node_cdata:
        line(answer, "start-cdata", nullptr);
        line(answer, "text", node.value());
        line(answer, "end-cdata", nullptr);
        break;
    case pugi::node_comment:
        line(answer, "comment", node.value());
        break;
    case pugi::node_pi:
        line(answer, "pi", node.name(), node.value());
        break;
    default:
        break;
    }
}

// Ends `node` and each ancestor that it is the last child of, and returns the next node.
pugi::xml_node leave(assay_answer *answer, pugi::xml_node node)
{
    for (; node; node = node.parent()) {
        if (node.type() == pugi::node_element)
            line(answer, "end", node.name());
        if (node.next_sibling())
            break;
    }
    return node.next_sibling();
}

struct Builder {
    assay_answer *answer;
    pugi::xml_node parent;
    bool in_cdata;
};

// A DOCTYPE is a node of raw text to pugixml, so it has no way to build one from values.
void add(void *user, const xmlref_event *event)
{
    Builder &b = *static_cast<Builder *>(user);
    if (event->type == XMLREF_START_ELEMENT) {
        b.parent = b.parent.append_child(event->name.data);
        for (size_t i = 0; i < event->attribute_count; i++)
            b.parent.append_attribute(event->attributes[i].name.data) =
                event->attributes[i].value.data;
    } else if (event->type == XMLREF_END_ELEMENT) {
        b.parent = b.parent.parent();
    } else if (event->type == XMLREF_TEXT) {
        b.parent.append_child(b.in_cdata ? pugi::node_cdata : pugi::node_pcdata)
            .set_value(event->text.data);
    } else if (event->type == XMLREF_COMMENT) {
        b.parent.append_child(pugi::node_comment).set_value(event->text.data);
    } else if (event->type == XMLREF_PI) {
        pugi::xml_node node = b.parent.append_child(pugi::node_pi);
        node.set_name(event->name.data);
        node.set_value(event->text.data);
    } else if (event->type == XMLREF_START_DOCTYPE) {
        assay_reject(b.answer, ASSAY_UNSUPPORTED, "pugixml takes a DOCTYPE only as text");
    }
    b.in_cdata = event->type == XMLREF_START_CDATA;
}

struct Sink : pugi::xml_writer {
    xmlref_buffer *out;
    void write(const void *bytes, size_t length) override
    {
        xmlref_buffer_append(out, bytes, length);
    }
};

void save(const pugi::xml_document &document, const std::string &encoding, assay_answer *answer)
{
    Sink sink;
    sink.out = &answer->trace;
    if (encoding == "default" || encoding == "UTF-8")
        document.save(sink, "", pugi::format_raw);
    else if (encoding == "UTF-16")
        document.save(sink, "", pugi::format_raw | pugi::format_write_bom, pugi::encoding_utf16);
    else if (encoding == "ISO-8859-1")
        document.save(sink, "", pugi::format_raw, pugi::encoding_latin1);
    else
        assay_reject(answer, ASSAY_UNSUPPORTED, "pugixml does not write this encoding");
}

// For a document with no declaration, pugixml writes one that fits the output's encoding.
pugi::xml_parse_result load(pugi::xml_document &document, xmlref_string bytes,
                            bool to_write = false)
{
    unsigned options = pugi::parse_full | pugi::parse_ws_pcdata;
    return document.load_buffer(bytes.data, bytes.length,
                                to_write ? options & ~pugi::parse_declaration : options);
}

void parse(const assay_request *request, assay_answer *answer)
{
    pugi::xml_document document;
    Builder builder{answer, document, false};
    if (request->before.data)
        load(document, request->before);
    if (request->build)
        assay_each_event(request, answer, 0, add, &builder);
    else if (pugi::xml_parse_result result = load(document, request->document, request->write);
             !result)
        assay_reject(answer,
                     result.status == pugi::status_out_of_memory ? ASSAY_LIMIT
                                                                 : ASSAY_NOT_WELL_FORMED,
                     result.description());
    if (answer->outcome != ASSAY_ACCEPT || answer->verdict_only)
        return;
    if (request->write) {
        save(document, request->write, answer);
        return;
    }
    for (pugi::xml_node node = document.first_child(); node;) {
        enter(answer, node);
        node = node.first_child() ? node.first_child() : leave(answer, node);
    }
}

const char *version()
{
    static const std::string dotted =
        std::to_string(PUGIXML_VERSION / 1000) + "." + std::to_string(PUGIXML_VERSION / 10 % 100);
    return dotted.c_str();
}

} // namespace

const assay_driver assay_pugixml = {"xmlassay-profile 1\n"
                                    "name pugixml\n"
                                    "facets cdata comments pis\n"
                                    "choices\n"
                                    "omits dtd\n"
                                    "reads doctype\n"
                                    "takes reuse\n"
                                    "writes documents values encodings declarations\n",
                                    version, parse, nullptr};
