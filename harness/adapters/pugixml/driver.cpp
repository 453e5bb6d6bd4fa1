// pugixml, with every option that brings it closer to the specification.
#include "adapters/driver.h"

#include <string>

#include <pugixml.hpp>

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

void parse(const assay_request *request, assay_answer *answer)
{
    pugi::xml_document document;
    pugi::xml_parse_result result = document.load_buffer(
        request->document.data, request->document.length, pugi::parse_full | pugi::parse_ws_pcdata);
    if (!result) {
        assay_reject(answer, ASSAY_NOT_WELL_FORMED, result.description());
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
                                    "omits dtd\n",
                                    version, parse, nullptr};
