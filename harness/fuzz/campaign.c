#include "fuzz/campaign.h"

#include <stdlib.h>

#include "fuzz/simplify.h"
#include "parser/process.h"
#include "support/display.h"
#include "support/files.h"

enum { LARGEST_BATCH = 1024, ALWAYS_REDUCED = 4 };
static const double BATCH_SECONDS = 0.25, SECONDS_BETWEEN_BOOKMARKS = 1;

/* Of the failures with one symptom. */
typedef struct symptom_tally {
    size_t seen, reduced;
} symptom_tally;

void campaign_start(campaign *c, const test_suite *features, tested_parser *parser,
                    parser_profile profile, output_kind output)
{
    *c = (campaign){.generator = {abilities_of(&profile, features), 0, BUFFER, BUFFER},
                    .precedents = precedents_new(),
                    .witnesses = BUFFER,
                    .tallies = BUFFER};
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
    xmlref_buffer_free(&c->tallies);
}

size_t count_witnesses(const campaign *c, bool known)
{
    size_t count = 0;
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++)
        count += ITEMS(&c->witnesses, witness)[i].known == known;
    return count;
}

static bool has_witness(const campaign *c, const likeness *failure)
{
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++)
        if (is_like(failure, &ITEMS(&c->witnesses, witness)[i].like))
            return true;
    return false;
}

static const witness *add_witness(campaign *c, const char *id, const likeness *like)
{
    const precedent *found = find_precedent(&c->precedents, &c->single, like);
    witness added = {id, *like, found ? found->test : NULL, found && found->excused};
    PUSH(&c->witnesses, added);
    return LAST(&c->witnesses, witness);
}

void campaign_recall(campaign *c, const test_suite *saved)
{
    for (const test_case *test = saved->cases; test < saved->cases + saved->count; test++) {
        if (fails_alone(&c->single, test->request)) {
            likeness like = likeness_of(&c->precedents, &c->single, 0, &test->request);
            add_witness(c, test->request.id, &like);
        }
    }
}

/* Reducing takes a thousand questions, so it is spent on what no witness accounts for, and less
 * often the commoner a symptom is. A witness may account for an input by chance, so now and then
 * one is reduced all the same. */
static bool is_worth_reducing(campaign *c, const likeness *failure, bool late)
{
    while (COUNT(&c->tallies, symptom_tally) <= failure->symptom)
        xmlref_buffer_append(&c->tallies, &(symptom_tally){0}, sizeof(symptom_tally));
    symptom_tally *counts = &ITEMS(&c->tallies, symptom_tally)[failure->symptom];
    size_t seen = ++counts->seen, doublings = 0;
    while (seen >> (doublings + 1))
        doublings++;
    bool worth =
        has_witness(c, failure)
            ? !late && seen == (size_t)1 << doublings && doublings && doublings % 3 == 0
            : !counts->reduced || (!late && counts->reduced < ALWAYS_REDUCED + 3 * doublings);
    counts->reduced += worth;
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

static bool reduce_failure(campaign *c, sample *input, assay_outcome observed)
{
    bool fails = simplify(&c->single, input);
    assay_request request = sample_request(input);
    if (!fails)
        return note_unsteady(c, &request, observed);
    likeness like = likeness_of(&c->precedents, &c->single, 0, &request);
    if (has_witness(c, &like))
        return true;
    const witness *added = add_witness(c, request.id = finding_id(request), &like);
    if (added->known)
        return true;
    return fails_alone(&c->single, request)
               ? save_finding(c->folder, &c->single, &request, added->precedent)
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
    assay_outcome observed;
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
                (failure){i, record->judged.observed,
                          likeness_of(&c->precedents, &c->batch, i, &r->requests[i])};
    }
    c->tried += r->size;
    c->failed += r->failure_count;
    if (!c->batch.run.stopped)
        free_kept_since(mark);
}

static bool sort_failures(campaign *c, batch_round *r, double deadline)
{
    for (const failure *each = r->failures; each < r->failures + r->failure_count; each++) {
        if (!is_worth_reducing(c, &each->like, seconds_now() > deadline))
            continue;
        if (!reduce_failure(c, &r->samples[each->index], each->observed))
            return false;
        draw_progress(c);
    }
    return true;
}

/* Batches grow while they are quick, so that a slow or hanging parser does not overrun the time. */
bool campaign_run(campaign *c, double seconds, uint64_t inputs)
{
    batch_round *r = allocate(1, sizeof *r);
    const tested_parser *parser = c->batch.run.parser;
    double deadline = seconds_now() + seconds, next_bookmark = 0;
    /* The temporary folder is made now, since its name must outlast a batch. */
    bool good = temporary_folder() && save_bookmark(c->folder, c->place);
    size_t size = 1;
    for (double start; good && inputs && !parser->failure && (start = seconds_now()) < deadline;) {
        r->size = size < inputs ? size : (size_t)inputs;
        ask_batch(c, r);
        size = seconds_now() - start > BATCH_SECONDS ? (size + 1) / 2 : 2 * size;
        size = size < LARGEST_BATCH ? size : LARGEST_BATCH;
        if (!(good = sort_failures(c, r, deadline)) || parser->failure)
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
