/* A document and its entities, as the parsers are given them and as triage reads and edits them. */
#ifndef FUZZ_SUBJECT_H
#define FUZZ_SUBJECT_H

#include "adapters/driver.h"
#include "trial.h"

enum { SUBJECT_FILES = 1 + TRIAL_ENTITIES };

typedef struct subject {
    xmlref_buffer files[SUBJECT_FILES]; /* the document first; an absent entity has no data */
    size_t chunk;
    bool no_namespaces, validate;
} subject;

subject subject_of(const trial *setup);
void subject_free(subject *s);

/* The entities are named "0" to "3". */
void subject_parse(const subject *s, const assay_driver *driver, assay_answer *answer);

/* Patterns are POSIX extended regular expressions, and must be static strings. They are matched
 * against bytes, up to the first NUL. A file in UTF-16 is seen, and edited, as UTF-8. */
bool matches(const char *pattern, const char *text);
bool subject_matches(const subject *s, const char *pattern);

/* Replaces every match. In the replacement, \1 to \9 are the pattern's groups. */
void replace(const char *pattern, const char *replacement, xmlref_string text, xmlref_buffer *out);
bool subject_replace(subject *s, const char *pattern, const char *replacement);

/* Calls `change` on each file's text, which a NUL follows, to append the new text to `out`.
 * This and subject_replace return whether any file has changed. */
bool subject_edit(subject *s,
                  void (*change)(const void *user, xmlref_string text, xmlref_buffer *out),
                  const void *user);

#endif
