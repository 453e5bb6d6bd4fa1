// Xerces-C's UTF-16 to and from UTF-8. A lone surrogate is kept, so that it shows as the wrong text
// that it is.
#ifndef ASSAY_XERCES_TEXT_H
#define ASSAY_XERCES_TEXT_H

#include <string>

#include <xercesc/util/XMLString.hpp>

#include "adapters/driver.h"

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
    Text(const XMLCh *units) : Text(units, xercesc::XMLString::stringLen(units))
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

inline std::basic_string<XMLCh> to_units(xmlref_string text)
{
    std::basic_string<XMLCh> units;
    for (size_t i = 0; i < text.length;) {
        uint32_t c = static_cast<uint8_t>(text.data[i++]);
        int more = (c >= 0xC0) + (c >= 0xE0) + (c >= 0xF0);
        for (c &= more ? 0x3Fu >> more : 0x7Fu; more--;)
            c = c << 6 | (static_cast<uint8_t>(text.data[i++]) & 0x3Fu);
        if (c > 0xFFFF)
            units += static_cast<XMLCh>(0xD800 + ((c - 0x10000) >> 10));
        units += static_cast<XMLCh>(c > 0xFFFF ? 0xDC00 + (c & 0x3FF) : c);
    }
    return units;
}

#endif
