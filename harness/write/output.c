#include "write/output.h"

#include "support/display.h"
#include "write/faults.h"
#include "write/meaning.h"

enum {
    BYTES_SHOWN = 600,
    DECLARATIONS =
        ASSAY_DOCTYPE | ASSAY_ATTRIBUTE_DECLS | ASSAY_ENTITY_DECLS | ASSAY_NOTATION_DECLS,
    EVERY_NODE =
        DECLARATIONS | ASSAY_COMMENTS | ASSAY_PIS | ASSAY_EXPANDED_NAMES | ASSAY_USUAL_FACETS
};

/* A library without namespaces keeps them by keeping its attributes, so URIs are always compared.
 */
static unsigned kept_facets(const case_plan *plan)
{
    unsigned facets =
        plan->facets & (ASSAY_COMMENTS | ASSAY_PIS | ASSAY_DOCTYPE | ASSAY_USUAL_FACETS);
    const char *build = plan->request->build;
    if (plan->writes & WRITES_OWN_PREFIXES || (build && strcmp(build, "namespaces") == 0))
        facets &= ~(unsigned)ASSAY_USUAL_FACETS;
    return facets | ASSAY_EXPANDED_NAMES | (plan->writes & WRITES_DECLARATIONS ? DECLARATIONS : 0u);
}

/* Leaves the two meanings in the judge's `expected` and `actual`. */
static bool mean_the_same(case_judge *judge, xmlref_string given, unsigned facets)
{
    return write_meaning(&judge->reader, given, facets, &judge->expected) &&
           write_meaning(&judge->reader, xmlref_buffer_string(&judge->reread), facets,
                         &judge->actual) &&
           xmlref_string_equal(xmlref_buffer_string(&judge->expected),
                               xmlref_buffer_string(&judge->actual));
}

static judgement difference(const case_judge *judge, assay_outcome observed, const char *fault)
{
    xmlref_buffer expected = BUFFER, actual = BUFFER;
    xmlref_string output = xmlref_buffer_string(&judge->actual);
    show_difference(&expected, &actual, xmlref_buffer_string(&judge->expected), output);
    return (judgement){.observed = observed,
                       .expected = keep_buffer(&expected),
                       .actual = keep_buffer(&actual),
                       .fault = fault,
                       .output = output};
}

/* A writer that chooses its own prefixes changes many lines, which must not hide what else it does.
 */
static const char *name_change(case_judge *judge, xmlref_string given, unsigned facets)
{
    if (mean_the_same(judge, given, facets & ~(unsigned)ASSAY_USUAL_FACETS)) {
        if (!mean_the_same(judge, given, facets & ~(unsigned)ASSAY_NAMESPACE_DECLARATIONS))
            return "changes a prefix";
        mean_the_same(judge, given, facets);
    }
    return name_difference(xmlref_buffer_string(&judge->expected),
                           xmlref_buffer_string(&judge->actual));
}

static judgement judge_meaning(case_judge *judge, const case_plan *plan, xmlref_string given)
{
    bool unwritable = is_unwritable(plan);
    if (!unwritable && mean_the_same(judge, given, kept_facets(plan)))
        return (judgement){.right = true};
    mean_the_same(judge, given, EVERY_NODE);
    xmlref_string before = xmlref_buffer_string(&judge->expected),
                  after = xmlref_buffer_string(&judge->actual);
    if (has_become_markup(before, after, unwritable))
        return difference(judge, ASSAY_BECAME_MARKUP, "lets a value become markup");
    if (unwritable)
        return has_same_elements(before, after) ? (judgement){.right = true}
                                                : difference(judge, ASSAY_CHANGED_MEANING, NULL);
    return difference(judge, ASSAY_CHANGED_MEANING, name_change(judge, given, kept_facets(plan)));
}

judgement judge_written(case_judge *judge, const case_plan *plan, xmlref_string bytes)
{
    xmlref_string given = is_unwritable(plan) ? plan->request->document : plan->result->trace;
    if (is_unwritable(plan) && !plan->request->build) {
        read_with_reference(given, true, &judge->closest);
        given = xmlref_buffer_string(&judge->closest);
    }
    const char *broken = read_with_reference(bytes, true, &judge->reread);
    judgement judged =
        broken ? (judgement){.observed = ASSAY_WROTE_ILL_FORMED,
                             .expected = is_unwritable(plan) ? "a refusal, or well-formed XML"
                                                             : "well-formed XML",
                             .actual = keep(xmlref_buffer_string(&judge->reread)),
                             .fault = broken,
                             .output = bytes}
               : judge_meaning(judge, plan, given);
    if (judged.right)
        return judged;
    /* One check that is missing shows in many ways, so the value names the fault. */
    if (is_unwritable(plan) || needs_cutting(plan))
        judged.fault = keep_format("neither refuses nor mends %s", plan->about);
    xmlref_buffer shown = BUFFER;
    show_bytes(&shown, bytes, BYTES_SHOWN);
    judged.written = keep_buffer(&shown);
    return judged;
}
