/* Stands in for the functions of network.h, and loads their module from this one's folder. */
#include <dlfcn.h>
#include <pthread.h>

#include "network.h"
#include "support/uri.h"

static const network_module *network;
static xmlref_buffer failure;

static void load(void)
{
    Dl_info own;
    xmlref_buffer path = {0};
    if (!dladdr(&network, &own))
        return;
    xmlref_buffer_append_string(&path, uri_folder(xmlref_string_of(own.dli_fname)));
    if (xmlref_buffer_format(&path, "%s", NETWORK_MODULE)) {
        void *handle = dlopen(path.data, RTLD_LAZY);
        if (!handle || !(network = dlsym(handle, "xmlref_network_module")))
            xmlref_buffer_format(&failure, "cannot load the module that uses libcurl: %s",
                                 dlerror());
    }
    xmlref_buffer_free(&path);
}

const char *xmlref_address_parse_any(address *out, const char *base, const char *reference)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    if (!network)
        return failure.length ? failure.data : "out of memory";
    return network->parse_address(out, base, reference);
}

/* Its address has come from the function above. */
void xmlref_transfer(connections **kept, exchange *hop)
{
    network->transfer(kept, hop);
}

void xmlref_connections_free(connections *kept)
{
    if (kept)
        network->free_connections(kept);
}
