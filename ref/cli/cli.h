/* What the subcommands of xmlref share: the common options, reading a document, and diagnostics. */
#ifndef XMLREF_CLI_H
#define XMLREF_CLI_H

#include "options.h"
#include "xmlref/output.h"
#include "xmlref/parser.h"
#include "xmlref/validate.h"

enum { GO_ON = -1, MOST_REPEATS = 64 };

/* How to read documents, as the common options say. */
typedef struct settings {
    xmlref_options parser;
    size_t chunk; /* feed the parser this many bytes at a time; 0 for as many as are read */
    bool external;
    const char *catalogs[MOST_REPEATS + 1]; /* NULL follows the last */
    /* A command sets these itself. */
    bool holds_document; /* its memory grows with the document, so max-size limits unpacking */
    bool shares_dtds; /* it reads many documents, and wants no events of their external subsets */
    /* For URLs. Each of `request` is "name=value", and NULL follows the last. */
    const char *timeout, *max_size, *request[MOST_REPEATS + 1];
    /* May be NULL. Before a fetched document is parsed, it gets the base of its relative URLs:
     * where redirects led, less the query and any password. That lasts until the call returns. */
    void (*fetched_from)(void *user, const char *url);
    void *fetched_user;
} settings;

/* Parses the common options and a command's own, which may be NULL. Returns the index in argv of
 * the first operand. */
int parse_settings(int argc, char **argv, const cli_option *own, settings *common);

/* The same for a command that takes exactly one file, whose name it returns. */
const char *parse_settings_and_file(int argc, char **argv, const cli_option *own, settings *common);

/* Where a command's work on one document goes. */
typedef struct consumer {
    /* Called for each event, the last of which is XMLREF_END_DOCUMENT or XMLREF_ERROR. Returns 0 to
     * go on, or an exit status. May be NULL. */
    int (*event)(void *user, xmlref_parser *parser, const xmlref_event *event);
    /* Called before waiting for input. May be NULL. */
    int (*idle)(void *user);
    void *user;
    xmlref_validator *validator; /* the one to which `event` passes the events, or NULL */
} consumer;

/* Takes a document in pieces, of which only the last is empty, and returns GO_ON or an exit status.
 * `options` are those to parse it with, and last until that status. */
typedef int byte_consumer(void *user, const xmlref_options *options, xmlref_string bytes,
                          bool last);

/* Reads a file, a URL, or standard input for "-", undoes any gzip, and returns the exit status.
 * Diagnostics are appended to `messages`. Threads may call it. */
int read_bytes(const char *operand, const settings *common, byte_consumer *take, void *user,
               xmlref_buffer *messages);

/* The limit on what a gzip file unpacks to where that is held in memory, and the message past it.
 */
uint64_t most_unpacked(const settings *common);
#define UNPACKS_TOO_FAR "it unpacks to more than may be held; --max-size raises the limit"

/* The file that an operand names, or NULL if it is fetched; and the operand as it may be printed,
 * with no password. Each may use `room`, an empty buffer that the caller frees. */
const char *local_file(const char *operand, xmlref_buffer *room);
const char *shown_name(const char *operand, xmlref_buffer *room);

/* Parses what read_bytes reads. */
int read_document(const char *path, const settings *common, const consumer *use,
                  xmlref_buffer *messages);

/* Appends "file:line:column: severity: message [rule-id]", and for an error its source line with a
 * caret and any note. */
void describe_problem(xmlref_buffer *out, const xmlref_problem *problem, const char *severity);

/* Appends a message that the output lacks an entity's content. `read_all` says that the whole DTD
 * was read, with --external. Then it returns 0, and otherwise, as the content may exist,
 * EXIT_USAGE. */
int refuse_unread_entity(xmlref_buffer *out, xmlref_position position, xmlref_string name,
                         const settings *common, bool read_all);

/* Appends "xmlref: name: message". */
void describe_failure(xmlref_buffer *out, const char *name, const char *message);

int exit_status_of(xmlref_rule rule);

/* Writes the buffer and empties it. Returns false if the stream has failed. */
bool drain(xmlref_buffer *buffer, FILE *stream);

int command_canon(int argc, char **argv);
int command_check(int argc, char **argv);
int command_encoding(int argc, char **argv);
int command_events(int argc, char **argv);
int command_expand(int argc, char **argv);
int command_feed(int argc, char **argv);
int command_fetch(int argc, char **argv);
int command_html(int argc, char **argv);
int command_recover(int argc, char **argv);
int command_select(int argc, char **argv);

#endif
