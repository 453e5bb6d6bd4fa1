#include "write/rounds.h"

#include <stdlib.h>

#include "run/judge.h"

enum { FIRST, READ, AGAIN, ROUND_COUNT };

typedef struct held_trip {
    size_t number;
    int awaited;
    reply replies[ROUND_COUNT]; /* with copies of their content; absent if not asked */
} held_trip;

typedef struct follow_up {
    size_t trip;
    int round;
} follow_up;

typedef struct gathering {
    case_judge *judge;
    const interview *questions;
    bool adapter, stopped;
    bool *is_trip; /* for each question, once it has been prepared */
    xmlref_buffer trips, follow_ups;
} gathering;

static bool pass_on(gathering *g, size_t number, reply answer)
{
    g->stopped = !g->questions->receive(g->questions->user, number, answer);
    return !g->stopped;
}

static bool is_stall(reply answer)
{
    return answer.outcome == ASSAY_TIMEOUT || answer.outcome == ASSAY_FLOOD;
}

static reply copy_of(reply answer)
{
    char *bytes = allocate(answer.content.length + 1, 1);
    if (answer.content.length)
        memcpy(bytes, answer.content.data, answer.content.length);
    answer.content.data = bytes;
    return answer;
}

static void prepare_first(void *user, size_t number, question *out)
{
    gathering *g = user;
    g->questions->prepare(g->questions->user, number, out);
    g->is_trip[number] = out->request.write && !out->request.build;
}

/* A stall is passed on at once, so that the run can give up on a parser that keeps hanging. */
static bool receive_first(void *user, size_t number, reply answer)
{
    gathering *g = user;
    if (!g->is_trip[number] || is_stall(answer))
        return pass_on(g, number, answer);
    question asked = {0};
    g->questions->prepare(g->questions->user, number, &asked);
    bool wanted[ROUND_COUNT] = {[READ] = g->adapter,
                                [AGAIN] =
                                    answer.outcome == ASSAY_ACCEPT &&
                                    !xmlref_string_equal(answer.content, asked.request.document)};
    if (!wanted[READ] && !wanted[AGAIN])
        return pass_on(g, number, answer);
    for (follow_up next = {COUNT(&g->trips, held_trip), READ}; next.round < ROUND_COUNT;
         next.round++)
        if (wanted[next.round])
            PUSH(&g->follow_ups, next);
    held_trip trip = {.number = number,
                      .awaited = wanted[READ] + wanted[AGAIN],
                      .replies[FIRST] = copy_of(answer)};
    return PUSH(&g->trips, trip);
}

static void prepare_next(void *user, size_t number, question *out)
{
    gathering *g = user;
    follow_up next = ITEMS(&g->follow_ups, follow_up)[number];
    const held_trip *trip = &ITEMS(&g->trips, held_trip)[next.trip];
    g->questions->prepare(g->questions->user, trip->number, out);
    if (next.round == READ) {
        out->request.write = NULL;
    } else {
        out->request.document = trip->replies[FIRST].content;
        out->path = NULL;
    }
}

static bool receive_next(void *user, size_t number, reply answer)
{
    gathering *g = user;
    follow_up next = ITEMS(&g->follow_ups, follow_up)[number];
    held_trip *trip = &ITEMS(&g->trips, held_trip)[next.trip];
    reply *replies = trip->replies;
    replies[next.round] = copy_of(answer);
    if (--trip->awaited)
        return true;
    write_rounds rounds = {replies[READ].content.data ? &replies[READ] : NULL,
                           replies[AGAIN].content.data ? &replies[AGAIN] : NULL};
    g->judge->rounds = &rounds;
    pass_on(g, trip->number, replies[is_stall(replies[AGAIN]) ? AGAIN : FIRST]);
    g->judge->rounds = NULL;
    return !g->stopped;
}

bool judge_ask(case_judge *judge, tested_parser *parser, const interview *questions)
{
    gathering g = {.judge = judge,
                   .questions = questions,
                   .adapter = parser->settings.adapter,
                   .is_trip = allocate(questions->count + 1, sizeof(bool)),
                   .trips = BUFFER,
                   .follow_ups = BUFFER};
    interview round = *questions;
    round.prepare = prepare_first, round.receive = receive_first, round.user = &g;
    bool asked = parser_ask(parser, &round);
    round.count = COUNT(&g.follow_ups, follow_up);
    round.prepare = prepare_next, round.receive = receive_next;
    if (asked && round.count && !g.stopped)
        asked = parser_ask(parser, &round);
    for (size_t i = 0; i < COUNT(&g.trips, held_trip); i++)
        for (int k = 0; k < ROUND_COUNT; k++)
            free((void *)ITEMS(&g.trips, held_trip)[i].replies[k].content.data);
    xmlref_buffer_free(&g.trips);
    xmlref_buffer_free(&g.follow_ups);
    free(g.is_trip);
    return asked;
}
