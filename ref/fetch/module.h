/* The functions of fetch.h as the one symbol of a loadable module, so that the xmlref command
 * loads libcurl only when it meets a URL. */
#ifndef XMLREF_FETCH_MODULE_H
#define XMLREF_FETCH_MODULE_H

#include "fetch.h"

typedef struct fetch_module {
    __typeof__(xmlref_expansion_new) *create;
    __typeof__(xmlref_expansion_free) *destroy;
    __typeof__(xmlref_expansion_add) *add;
    __typeof__(xmlref_expansion_resolve) *resolve;
    __typeof__(xmlref_expansion_run) *run;
    __typeof__(xmlref_expansion_download) *download;
    __typeof__(xmlref_redact_url) *redact_url;
} fetch_module;

extern const fetch_module xmlref_fetch_module;

#endif
