/* What holds for every input. The unit tests try these on damaged documents, and the fuzz targets
 * on whatever they find. Each returns false after printing what went wrong on stderr. */
#ifndef XMLREF_PROPERTIES_H
#define XMLREF_PROPERTIES_H

#include "trial.h"

/* The trial's pieces give the same trace, repairs and error as one piece does. */
bool holds_for_pieces(const trial *setup);

/* The trial's failing allocation gives an error or changes nothing, and leaks nothing. */
bool holds_for_failing_allocation(const trial *setup);

/* If the document is accepted, the XML written for it is accepted too, has the same content, and is
 * written again unchanged. */
bool holds_for_round_trip(const trial *setup);

/* The invariants of docs/recovery.md. */
bool holds_for_liberal_mode(const trial *setup);

/* Their one exception for a limit: the first repair ends the markup at which strict mode stops. */
bool is_taken_for_unclosed(const record *strict, const record *liberal);

#endif
