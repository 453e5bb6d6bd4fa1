/* A linked parser is judged by the runner's own code. That reaches processes, clocks and files
 * through a few functions, which surroundings.c defines anew, so a target needs none of the
 * runner's libraries but zlib. */
#ifndef KIT_SURROUNDINGS_H
#define KIT_SURROUNDINGS_H

#include "adapters/driver.h"
#include "parser/parser.h"

/* parser_ask takes the address of `base`. */
typedef struct linked_parser {
    tested_parser base;
    const assay_driver *driver;
    assay_mode mode;
    bool takes_chunks;
} linked_parser;

#endif
