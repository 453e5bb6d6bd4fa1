#include "fuzz/campaign.h"

#include <stdlib.h>

#include "parser/process.h"
#include "support/display.h"
#include "support/files.h"

enum { LARGEST_BATCH = 1024, ALWAYS_REDUCED = 4 };
static const double BATCH_SECONDS = 0.25, SECONDS_BETWEEN_BOOKMARKS = 1;

void campaign_start(campaign *c, const test_suite *features, tested_parser *parser,
                    parser_profile profile, output_kind output)
{
    *c = (campaign){.generator = {abilities_of(&profile, features), 0, BUFFER, BUFFER},
                    .precedents = precedents_new(),
                    .witnesses = BUFFER,
                    .patterns = BUFFER,
                    .seen = TABLE,
                    .reduced = TABLE};
    trial_start(&c->batch, "fuzz", features, parser, profile, output);
    trial_start(&c->single, "fuzz", features, parser, profile, output);
    c->batch.wary = c->single.wary = true;
}

void campaign_end(campaign *c)
{
    trial_end(&c->batch);
    trial_end(&c->single);
    precedents_free(&c->precedents);
    xmlref_buffer_free(&c->generator.suite_seeds);
    xmlref_buffer_free(&c->generator.own_seeds);
    xmlref_buffer_free(&c->witnesses);
    xmlref_buffer_free(&c->patterns);
    xmlref_table_free(&c->seen);
    xmlref_table_free(&c->reduced);
}

size_t count_witnesses(const campaign *c, bool known)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++)
        count += ITEMS(&c->witnesses, witness)[i].known == known;
    return count;
}

/* Whether a failure has been dealt with that needs all that this reduced one does. */
static bool has_witness(const campaign *c, const likeness *reduced)
{
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++)
        if (is_like(&ITEMS(&c->witnesses, witness)[i].like, reduced))
            return true;
    return false;
}

/* With `exactly`, the failure has no more marks than the pattern. */
static bool has_pattern(const campaign *c, const likeness *failure, bool exactly)
{
    const likeness *patterns = ITEMS(&c->patterns, likeness);
    for (size_t i = 0; i < COUNT(&c->patterns, likeness); i++)
        if (is_like(failure, &patterns[i]) && (!exactly || is_like(&patterns[i], failure)))
            return true;
    return false;
}

/* Adds a witness if the baseline excuses the failure, or else if it must. */
static const witness *add_witness(campaign *c, const assay_request *request, const likeness *like,
                                  bool must)
{
    const test_case *excuse = find_excuse(&c->precedents, &c->single, like, &c->spent);
    if (!excuse && !must)
        return NULL;
    witness added = {request->id,
                     {keep(request->document), request->document.length},
                     *like,
                     excuse ? excuse : find_unlisted(&c->precedents, &c->single, like, &c->spent),
                     excuse};
    PUSH(&c->witnesses, added);
    return LAST(&c->witnesses, witness);
}

void campaign_recall(campaign *c, const test_suite *saved)
{
    for (const test_case *test = saved->cases; test < saved->cases + saved->count; test++) {
        if (fails_alone(&c->single, test->request)) {
            likeness like = likeness_of(&c->single, 0, &test->request);
            add_witness(c, &test->request, &like, true);
        }
    }
}

/* Whether reducing has so far taken less than one part in so many of the time for trying inputs.
 * It goes by counts, so that a seed gives the same findings on any machine. */
static bool has_spent_under(const campaign *c, size_t parts)
{
    return (2 * c->spent.asked + c->spent.considered / 8) * parts < c->tried;
}

/* Reducing is spent on what no pattern accounts for, and less often the commoner a symptom is. A
 * pattern may account for an input by chance, so now and then one is reduced all the same. */
static bool is_worth_reducing(campaign *c, const likeness *failure, bool late)
{
    xmlref_string key = {(const char *)&failure->symptom.key, sizeof failure->symptom.key};
    size_t seen = ++*table_slot(&c->seen, key), *reduced = table_slot(&c->reduced, key);
    size_t doublings = 0;
    while (seen >> (doublings + 1))
        doublings++;
    bool worth = has_pattern(c, failure, false)
                     ? seen == (size_t)1 << doublings && has_spent_under(c, 16)
                     : *reduced < ALWAYS_REDUCED + 2 * doublings || has_spent_under(c, 8);
    worth = !*reduced || (worth && !late);
    *reduced += worth;
    return worth;
}

/* A timeout that does not recur is the machine's doing. Anything else depends on what the parser
 * read before, or on chance. */
static bool note_unsteady(campaign *c, const assay_request *request, assay_outcome observed)
{
    if (observed == ASSAY_TIMEOUT || c->single.run.stopped || c->unsteady++)
        return true;
    xmlref_buffer path = BUFFER;
    xmlref_buffer_format(&path, "%s/unsteady", c->folder);
    bool saved = write_case_files(&path, request);
    xmlref_buffer_free(&path);
    return saved;
}

/* Each stage is dearer than the one before, and less sure to keep to one bug. */
static bool reduce_failure(campaign *c, sample *input, assay_outcome observed)
{
    const witness *added = NULL;
    assay_request request;
    for (thoroughness how = PRUNED; !added; how++) {
        bool fails = simplify_further(&c->single, input, how, &c->spent);
        request = sample_request(input);
        if (!fails)
            return note_unsteady(c, &request, observed);
        likeness like = likeness_of(&c->single, 0, &request);
        if (has_pattern(c, &like, true) && how == PRUNED)
            return true;
        if (how == PRUNED)
            PUSH(&c->patterns, like);
        if (has_witness(c, &like))
            return true;
        request.id = finding_id(request);
        if (how > PRUNED)
            added = add_witness(c, &request, &like, how == BARED);
    }
    if (added->known)
        return true;
    return fails_alone(&c->single, request)
               ? save_finding(c->folder, c->replay, &c->single, &request, added->precedent)
               : note_unsteady(c, &request, observed);
}

static void draw_progress(const campaign *c)
{
    if (c->progress)
        fprintf(stderr, "\r%s inputs, %s failed; reduced to %s new and %s known\033[K",
                thousands(c->tried), thousands(c->failed), thousands(count_witnesses(c, false)),
                thousands(count_witnesses(c, true)));
}

typedef struct failure {
    size_t index;
    likeness like;
} failure;

typedef struct batch_round {
    sample samples[LARGEST_BATCH];
    assay_request requests[LARGEST_BATCH];
    failure failures[LARGEST_BATCH];
    size_t size, failure_count;
} batch_round;

static void ask_batch(campaign *c, batch_round *r)
{
    size_t mark = kept_mark();
    for (size_t i = 0; i < r->size; i++) {
        generate(&c->generator, c->place.next + i, &r->samples[i]);
        r->requests[i] = sample_request(&r->samples[i]);
    }
    trial_clear(&c->batch);
    trial_ask(&c->batch, r->requests, NULL, r->size);
    r->failure_count = 0;
    for (size_t i = 0; i < r->size; i++) {
        const case_record *record = &c->batch.run.records[i];
        c->judged += record->status == STATUS_PASS || record->status == STATUS_FAIL;
        if (record->status == STATUS_FAIL)
            r->failures[r->failure_count++] =
                (failure){i, likeness_of(&c->batch, i, &r->requests[i])};
    }
    c->tried += r->size;
    c->failed += r->failure_count;
    if (!c->batch.run.stopped)
        free_kept_since(mark);
}

static bool is_over(const campaign *c)
{
    return c->batch.run.parser->failure || (c->fail_fast && count_witnesses(c, false));
}

static bool sort_failures(campaign *c, batch_round *r, double deadline)
{
    for (const failure *each = r->failures; each < r->failures + r->failure_count && !is_over(c);
         each++) {
        if (!is_worth_reducing(c, &each->like, seconds_now() > deadline))
            continue;
        if (!reduce_failure(c, &r->samples[each->index], each->like.symptom.observed))
            return false;
        draw_progress(c);
    }
    return true;
}

/* Batches grow while they are quick, so that a slow or hanging parser does not overrun the time. */
bool campaign_run(campaign *c, double seconds, uint64_t inputs)
{
    batch_round *r = allocate(1, sizeof *r);
    double deadline = seconds_now() + seconds, next_bookmark = 0;
    /* The temporary folder is made now, since its name must outlast a batch. */
    bool good = temporary_folder() && save_bookmark(c->folder, c->place);
    size_t size = 1;
    for (double start; good && inputs && !is_over(c) && (start = seconds_now()) < deadline;) {
        r->size = size < inputs ? size : (size_t)inputs;
        ask_batch(c, r);
        size = seconds_now() - start > BATCH_SECONDS ? (size + 1) / 2 : 2 * size;
        size = size < LARGEST_BATCH ? size : LARGEST_BATCH;
        if (!(good = sort_failures(c, r, deadline)) || is_over(c))
            break;
        c->place.next += r->size;
        inputs -= r->size;
        if (start >= next_bookmark) {
            good = save_bookmark(c->folder, c->place);
            next_bookmark = seconds_now() + SECONDS_BETWEEN_BOOKMARKS;
            draw_progress(c);
        }
    }
    if (c->progress)
        fputs("\r\033[K", stderr);
    for (size_t i = 0; i < LARGEST_BATCH; i++)
        sample_free(&r->samples[i]);
    free(r);
    return good && save_bookmark(c->folder, c->place);
}
