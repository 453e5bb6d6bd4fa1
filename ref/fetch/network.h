/* All that needs libcurl, as the one symbol of a second module. The first loads it when it is
 * needed, so that local files do not wait for it. */
#ifndef XMLREF_FETCH_NETWORK_H
#define XMLREF_FETCH_NETWORK_H

#include "transfer.h"

typedef struct network_module {
    __typeof__(xmlref_address_parse_any) *parse_address;
    __typeof__(xmlref_transfer) *transfer;
    __typeof__(xmlref_connections_free) *free_connections;
} network_module;

extern const network_module xmlref_network_module;

#endif
