/* XPath's operations on strings and numbers.
 *
 * The values of nested elements overlap, and an ancestor's is used for each row below it. So that
 * no byte is scanned for each of those, what a scan of the tree's text finds is remembered. */
#ifndef XMLREF_VALUES_H
#define XMLREF_VALUES_H

#include "tree.h"

/* The runs that are passed over. Each has a memo for the tree's `text`, and one for its `values`.
 */
typedef enum run_kind { SPACES, DIGITS, ZEROS, RUN_KINDS } run_kind;

typedef struct scanning {
    tree *held;
    memo runs[RUN_KINDS][2];
} scanning;

/* `places` are two memos that serve this `part` alone, or NULL. */
bool xmlref_contains(scanning *job, xmlref_string text, xmlref_string part, memo *places);

/* Appends the text with its space normalised, but may stop once it has more than `enough` bytes. */
void xmlref_normalise_space(scanning *job, xmlref_buffer *out, xmlref_string text, size_t enough);

/* LESS, EQUAL, GREATER, or UNORDERED if either is no number. Nothing is rounded. */
unsigned xmlref_compare_numbers(scanning *job, xmlref_string left, xmlref_string right);

#endif
