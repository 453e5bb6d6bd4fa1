#include "module.h"

const fetch_module xmlref_fetch_module = {
    .create = xmlref_expansion_new,
    .destroy = xmlref_expansion_free,
    .add = xmlref_expansion_add,
    .resolve = xmlref_expansion_resolve,
    .run = xmlref_expansion_run,
    .download = xmlref_expansion_download,
    .redact_url = xmlref_redact_url,
};
