/* The encodings that the parser reads, and their names. */
#ifndef XMLREF_ENCODINGS_H
#define XMLREF_ENCODINGS_H

#include "xmlref/buffer.h"

/* How an encoding writes "<?xml", and so how Appendix F recognises it. */
typedef enum encoding_family { FAMILY_ASCII, FAMILY_EBCDIC, FAMILY_16, FAMILY_32 } encoding_family;

typedef enum encoding_form {
    FORM_UTF8,
    FORM_ASCII,
    FORM_UTF16,
    FORM_UCS2,
    FORM_UTF32,
    FORM_STATELESS, /* through iconv, a byte sequence at a time */
    FORM_STATEFUL   /* through iconv, as a stream: escape sequences change what bytes mean */
} encoding_form;

/* Where each byte of a code unit lies: its place in big-endian order, XOR this number. */
typedef enum byte_order { ORDER_1234, ORDER_2143, ORDER_3412, ORDER_4321, ORDER_ANY } byte_order;

typedef struct encoding {
    const char *name;      /* the one that IANA prefers */
    const char *converter; /* iconv's name for it, where that differs */
    const char *aliases;   /* separated by spaces */
    encoding_family family;
    encoding_form form;
    byte_order order;
    const char *wider; /* what text with this label is likely in, if it has illegal bytes */
} encoding;

/* Letter case, '-' and '_' make no difference. Returns NULL for an unknown label. */
const encoding *xmlref_find_encoding(xmlref_string label);

/* The list begins with those that the first bytes of a document can call for. */
enum { UTF_8, UTF_16BE, UTF_16LE, UTF_32BE, UTF_32LE, UCS_4 };
extern const encoding xmlref_encodings[];
extern const size_t xmlref_encoding_count;

#endif
