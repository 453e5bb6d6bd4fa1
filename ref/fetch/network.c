#include "network.h"

const network_module xmlref_network_module = {
    .parse_address = xmlref_address_parse_any,
    .transfer = xmlref_transfer,
    .free_connections = xmlref_connections_free,
};
