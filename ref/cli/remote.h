/* What read.c and the fetch and expand commands share about URLs. */
#ifndef XMLREF_REMOTE_H
#define XMLREF_REMOTE_H

#include "cli.h"
#include "fetch/module.h"

/* Loads the module at the first call, or exits with a message. Threads may call it. */
const fetch_module *load_fetch_module(void);

/* Whether an operand begins with "scheme://". */
bool is_url(const char *operand);

/* Adds a line to the value of the option `headers`. Exits if it is more than one. */
void add_header(xmlref_buffer *headers, const char *header);

/* Puts the common options into the settings of a request. `headers` holds the value of that option,
 * and is the caller's to free. Exits after a mistake. */
void set_request_options(xmlref_fetch_settings *request, const settings *common,
                         xmlref_buffer *headers);

/* Appends a request's warnings, and its failure if any. */
void describe_outcome(xmlref_buffer *out, const xmlref_outcome *outcome);

/* read_bytes, for a URL that is not a file's. */
int read_url(const char *url, const settings *common, byte_consumer *take, void *user,
             xmlref_buffer *messages);

#endif
