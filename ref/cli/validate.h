/* xmlref check --valid */
#ifndef XMLREF_CLI_VALIDATE_H
#define XMLREF_CLI_VALIDATE_H

#include "cli.h"

typedef struct validation {
    bool wanted;
    const char *dtd; /* the file that alone decides validity, or NULL */
    bool alone;      /* there is no other document, so messages need not wait for their turn */
    /* Told of each problem but the parser's error, with the consumer's `user`. May be NULL. */
    void (*problem)(void *user, const xmlref_problem *problem);
} validation;

#define VALIDATION_OPTIONS(how)                                                                    \
    {"valid", NULL, "also validate against the DTD", .flag = &(how).wanted},                       \
    {                                                                                              \
        "dtd", "FILE", "validate against this DTD alone", .text = &(how).dtd                       \
    }

/* As read_document, and also validates if the options say so. Threads may call it. Messages that
 * would take much memory go straight to stderr. */
int validate_document(const char *path, const settings *common, const validation *how,
                      const consumer *use, xmlref_buffer *messages);

#endif
