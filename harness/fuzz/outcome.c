#include "fuzz/outcome.h"

#include <inttypes.h>
#include <stdlib.h>

static const witness *witness_of(const campaign *c, const test_case *test)
{
    for (size_t i = 0; i < COUNT(&c->witnesses, witness); i++)
        if (strcmp(ITEMS(&c->witnesses, witness)[i].id, test->request.id) == 0)
            return &ITEMS(&c->witnesses, witness)[i];
    return NULL;
}

bool *choose_saved(const campaign *c, test_suite *saved)
{
    xmlref_buffer chosen = BUFFER;
    for (size_t i = 0; i < saved->count; i++) {
        const witness *found = witness_of(c, &saved->cases[i]);
        bool wanted = !found || !found->known;
        PUSH(&chosen, wanted);
    }
    return keep_buffer(&chosen);
}

static const test_case *precedent_of(const campaign *c, const test_case *test)
{
    const witness *found = witness_of(c, test);
    return found && found->precedent && strcmp(found->precedent->request.id, test->request.id) != 0
               ? found->precedent
               : NULL;
}

/* What the suite does not show comes first, since `run` cannot tell of it. */
static int compare_findings(const void *first, const void *second)
{
    const finding *a = first, *b = second;
    const size_t left[] = {a->known, a->shared != NULL, a->gravity, a->oddness, a->cases[0]};
    const size_t right[] = {b->known, b->shared != NULL, b->gravity, b->oddness, b->cases[0]};
    size_t i = 0;
    while (i + 1 < LENGTH(left) && left[i] == right[i])
        i++;
    return compare_sizes(left[i], right[i]);
}

/* Returns the number of groups. Each failure gets that of its own, from 1. */
static size_t number_groups(const campaign *c, const run *r, size_t *groups)
{
    xmlref_table numbers = TABLE;
    xmlref_buffer key = BUFFER;
    for (size_t i = 0; i < r->suite->count; i++) {
        const test_case *test = &r->suite->cases[i];
        const case_record *record = &r->records[i];
        if (!r->chosen[i] || !is_failure(record->status))
            continue;
        key.length = 0;
        const witness *found = witness_of(c, test);
        xmlref_buffer_format(&key, "%d %d ", record->status, !precedent_of(c, test));
        if (found && found->like.symptom.peculiar)
            xmlref_buffer_format(&key, "character %" PRIx32, found->like.symptom.peculiar);
        else if (record->judged.observed == ASSAY_ACCEPT)
            xmlref_buffer_format(&key, "rule %s", test->rules ? test->rules : "");
        else if (record->judged.fault)
            xmlref_buffer_format(&key, "fault %s", record->judged.fault);
        else
            xmlref_buffer_format(&key, "symptom %" PRIx64, found ? found->like.symptom.key : 0);
        size_t *number = table_slot(&numbers, xmlref_buffer_string(&key));
        groups[i] = *number = *number ? *number : numbers.count;
    }
    size_t count = numbers.count;
    xmlref_table_free(&numbers);
    xmlref_buffer_free(&key);
    return count;
}

static finding join_findings(finding_list list)
{
    finding joined = *list.items;
    xmlref_buffer cases = BUFFER;
    for (size_t i = 0; i < list.count; i++)
        xmlref_buffer_append(&cases, list.items[i].cases, list.items[i].count * sizeof(size_t));
    joined.count = COUNT(&cases, size_t);
    joined.cases = keep_buffer(&cases);
    return joined;
}

finding_list group_findings(const campaign *c, const run *r)
{
    size_t count = r->suite->count, *groups = allocate(count, sizeof *groups), unknown = 0;
    bool *members = allocate(count, sizeof *members);
    run group = *r;
    group.chosen = members;
    xmlref_buffer findings = BUFFER;
    for (size_t number = number_groups(c, r, groups); number; number--) {
        for (size_t i = 0; i < count; i++)
            members[i] = groups[i] == number;
        finding_list list = list_findings(&group);
        finding found = join_findings(list);
        const test_case *like = precedent_of(c, &r->suite->cases[found.cases[0]]);
        found.shared = like ? keep_format("the case %s fails alike", like->request.id) : NULL;
        PUSH(&findings, found);
        unknown += !found.known;
    }
    count = COUNT(&findings, finding);
    finding *sorted = keep_buffer(&findings);
    qsort(sorted, count, sizeof *sorted, compare_findings);
    free(groups);
    free(members);
    return (finding_list){sorted, count, unknown};
}
