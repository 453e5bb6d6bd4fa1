/* One parse, set up and recorded as the unit tests and the fuzz targets need it. */
#ifndef XMLREF_TRIAL_H
#define XMLREF_TRIAL_H

#include "xmlref/output.h"
#include "xmlref/parser.h"

enum { TRIAL_ENTITIES = 4 };

typedef struct trial {
    xmlref_string document;
    /* A system identifier names one of these by its first character: '0' or 'a' is the first, and
     * so on round. An absent one is declined. */
    xmlref_string entities[TRIAL_ENTITIES];
    xmlref_options options;    /* the trial sets the allocator, `report` and any NULL resolver */
    size_t chunk;              /* the size of each piece; 0 for one piece */
    uint32_t seed;             /* unless 0, the pieces have random sizes up to `chunk` */
    bool flush;                /* after each piece */
    bool only_xml;             /* the trace and the canonical form stay empty */
    bool validate;             /* problems of validity join the `reports` */
    size_t failing_allocation; /* counted from 1; 0 for none */
    void (*observe)(void *observer, const xmlref_event *event); /* sees each event; may be NULL */
    void *observer;
} trial;

/* Each buffer is closed by an uncounted NUL. */
typedef struct record {
    xmlref_buffer trace, canonical, xml;
    xmlref_buffer text;    /* all character data */
    xmlref_buffer reports; /* a line for each repair: "source:line:column rule-id message" */
    xmlref_buffer error;   /* such a line, then the excerpt and where the construct began */
    xmlref_rule rule;      /* of the error; XMLREF_RULE_COUNT if there was none */
    bool valid;
    const char *encoding;
    size_t allocations, leaked;
    uint64_t work;
} record;

/* The entity that a system identifier with this first character names. */
xmlref_string trial_entity(const trial *setup, char first);

record run_trial(const trial *setup);
void free_record(record *result);

#endif
