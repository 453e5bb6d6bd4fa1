/* What one document costs a parser, in processor time and memory, beyond what any document does. */
#ifndef ASSAY_METER_H
#define ASSAY_METER_H

#include "parser/parser.h"

typedef struct cost {
    double seconds;
    size_t memory;
} cost;

typedef struct meter {
    tested_parser *parser;
    cost start_up;      /* of `<a/>`, which for a plain command includes starting it */
    double resolution;  /* the seconds below which a cost is noise */
    double total;       /* the seconds that the parser has used in all */
    bool has_started;   /* an adapter's process has had its first document */
    size_t first_spike; /* how far its peak then lay above what was resident */
    xmlref_buffer message;
} meter;

typedef struct reading {
    /* The answer. A stack overflow is ASSAY_CRASH, however the parser words it. */
    assay_outcome outcome;
    xmlref_string message; /* until the meter's next use */
    cost spent;
    size_t output; /* bytes, with an acceptance */
    bool capped;   /* it was stopped, at the most that it could spend or write */
} reading;

void meter_open(meter *m, tested_parser *parser);
void meter_close(meter *m);

reading meter_read(meter *m, assay_request request, cost most);

/* Gives the next document a new process, which holds no memory from earlier ones. */
void meter_restart(meter *m);

#endif
