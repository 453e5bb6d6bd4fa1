/* Holding linked parsers against the reference, as `xmlassay fuzz` holds an adapter. */
#ifndef KIT_COMPARISON_H
#define KIT_COMPARISON_H

#include "adapters/driver.h"

typedef struct entrant {
    const assay_driver *driver;
    const char *profile;  /* a file to read in place of the driver's own, or NULL */
    const char *baseline; /* a file, or NULL */
    bool witnesses_only;  /* so that being like a listed case is no excuse */
} entrant;

/* Adds a parser to those that are compared. A mistake in its files ends the program. */
void enter_parser(entrant given);

/* Both return NULL if every failure is known. Otherwise they describe a reduced one on standard
 * error, and return a claim that it breaks, which is the same for failures of one kind.
 *
 * The first takes an input as settings.h describes it, and validates if that or `validate` asks. */
const char *compare_input(xmlref_string input, bool validate);
const char *compare_request(const assay_request *request);

#endif
