/* The inputs of `xmlassay fuzz`. */
#ifndef ASSAY_GENERATE_H
#define ASSAY_GENERATE_H

#include "fuzz/sample.h"
#include "run/profile.h"

/* What it is worth giving to a parser, by its profile. */
typedef struct abilities {
    bool bytes, utf16, new_names, new_versions, xml11, public_ids;
    bool doctype, entities, dtd, parameters, standalone;
    bool external; /* it is known which external entities the parser reads */
    bool reads_subset;
    bool chunks, units, writes;
} abilities;

abilities abilities_of(const parser_profile *profile, const test_suite *features);

typedef struct generator {
    abilities can;
    uint64_t seed;
    xmlref_buffer suite_seeds, own_seeds; /* of `const assay_request *`, to be mutated */
} generator;

/* The input of this number. It depends on that and on the generator alone. */
void generate(const generator *g, uint64_t number, sample *made);

#endif
