/* What the subcommands of xmlref share: the common options, reading a document, and diagnostics. */
#ifndef XMLREF_CLI_H
#define XMLREF_CLI_H

#include "options.h"
#include "xmlref/output.h"
#include "xmlref/parser.h"

/* How to read documents, as the common options say. */
typedef struct settings {
    xmlref_options parser;
    size_t chunk; /* feed the parser this many bytes at a time; 0 for as many as are read */
    bool external;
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
} consumer;

/* Parses a file, or standard input for "-", and returns the exit status. Diagnostics are appended
 * to `messages`. It uses no globals, so threads may call it. */
int read_document(const char *path, const settings *common, const consumer *use,
                  xmlref_buffer *messages);

/* Appends "file:line:column: severity: message [rule-id]", and for an error its source line with a
 * caret and any note. */
void describe_problem(xmlref_buffer *out, const xmlref_problem *problem, const char *severity);

/* If the event lacks an entity's content, appends a message. Returns EXIT_USAGE if --external might
 * supply that content, and otherwise 0. */
int refuse_unread_entity(xmlref_buffer *out, xmlref_parser *parser, const xmlref_event *event,
                         const settings *common);

int exit_status_of(xmlref_rule rule);

/* Writes the buffer and empties it. Returns false if the stream has failed. */
bool drain(xmlref_buffer *buffer, FILE *stream);

int command_canon(int argc, char **argv);
int command_check(int argc, char **argv);
int command_encoding(int argc, char **argv);
int command_events(int argc, char **argv);
int command_feed(int argc, char **argv);
int command_html(int argc, char **argv);
int command_recover(int argc, char **argv);
int command_select(int argc, char **argv);

#endif
