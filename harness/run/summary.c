#include "run/summary.h"

static void add(ratio *to, bool right)
{
    to->right += right;
    to->of++;
}

/* A case that an early stop left untried counts against the score. */
static void count_case(tally *counts, const case_record *record)
{
    counts->statuses[record->status]++;
    if (record->status > STATUS_KNOWN)
        return;
    bool passed = record->status == STATUS_PASS;
    bool good = record->growth || record->plan.result->verdict == ASSAY_ACCEPT;
    add(good ? &counts->good : &counts->bad, passed);
    add(&counts->verdicts, good ? record->accepted : passed);
    if (record->has_output)
        add(&counts->outputs, passed);
    counts->accepted += record->accepted;
}

int score_of(const tally *counts)
{
    const ratio rates[] = {counts->good, counts->bad};
    int score = -1;
    for (int i = 0; i < 2; i++) {
        int rate = rates[i].of ? (int)(1000 * rates[i].right / rates[i].of) : score;
        score = score < 0 || rate < score ? rate : score;
    }
    return score;
}

size_t cases_in(const tally *counts)
{
    size_t count = 0;
    for (int status = 0; status < STATUS_COUNT; status++)
        count += counts->statuses[status];
    return count;
}

run_summary summarise(const run *r)
{
    run_summary summary = {0};
    for (size_t i = 0; i < r->suite->count; i++) {
        if (!r->chosen[i])
            continue;
        rule_group group = group_of(r, i);
        count_case(&summary.groups[group], &r->records[i]);
        count_case(&summary.areas[area_of(group)], &r->records[i]);
        count_case(&summary.total, &r->records[i]);
        if (group == GROUP_RECOVERY)
            count_case(&summary.damage[damage_of(&r->suite->cases[i])], &r->records[i]);
    }
    return summary;
}
