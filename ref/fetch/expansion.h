/* What the scheduler and the requests that it runs share. */
#ifndef XMLREF_FETCH_EXPANSION_H
#define XMLREF_FETCH_EXPANSION_H

#include <pthread.h>

#include "plan.h"
#include "retrieve.h"

struct xmlref_expansion {
    xmlref_fetch_settings settings;
    folders allowed;
    request defaults;
    plan document;
    node *lone; /* the one request, when the settings name a URL */
    uint64_t start;
    atomic_size_t followed; /* requests that fetched documents have made */
    atomic_bool stopped;

    /* The lock guards what follows, and every node that is not running. */
    pthread_mutex_t lock;
    pthread_cond_t changed;
    node *ready, *writing;
    size_t running, idle, held, waiting_cookies;
    size_t excess; /* bytes of the results that were begun when too many were already held */
    xmlref_buffer threads;
};

/* Makes a node's request, and sets its content and its tag. It takes no lock. Returns the tree of
 * the result, if any, and in `ready` those of its nodes that need wait for nothing. */
node *xmlref_perform(xmlref_expansion *job, node *at, connections **kept, node **ready);

/* The bytes of XML that may be held in memory under this request's max-size. */
uint64_t xmlref_most_text(const request *asked);

/* Runs every node of the document, and writes the output. */
void xmlref_schedule(xmlref_expansion *job);

/* Returns false, now and from now on, if the output has failed. */
bool xmlref_emit(xmlref_expansion *job, xmlref_string bytes);

#endif
