/* The validator gives libxml2's verdict, finds the same problems in any pieces, and never passes a
 * document for want of memory. With XMLASSAY_EXPLAIN in the environment, it prints which known
 * divergences each input meets. */
#include "differential/compare.h"
#include "input.h"
#include "target.h"

#define OLD "2.9.14"
#define NEW "2.15.4"
#define BOTH OLD " " NEW

static xmlref_resolution resolve(void *user, xmlref_request *request)
{
    const subject *s = user;
    size_t number = (size_t)(request->system_id[0] - '0');
    if (number >= TRIAL_ENTITIES)
        return XMLREF_DECLINED;
    xmlref_buffer_append_string(request->bytes, xmlref_buffer_string(&s->files[1 + number]));
    return XMLREF_LOADED;
}

/* Gives up a document in which some declaration is not binding. */
static bool drop_if_overridden(subject *s)
{
    xmlref_parser *parser = xmlref_parser_new(
        &(xmlref_options){.no_namespaces = true, .resolve = resolve, .resolve_user = s});
    const xmlref_event *event;
    bool found = false;
    xmlref_feed(parser, s->files[0].data, s->files[0].length, true);
    while (!found && (event = xmlref_next(parser))->type > XMLREF_ERROR)
        found = (event->type == XMLREF_ATTRIBUTE_DECL || event->type == XMLREF_ENTITY_DECL) &&
                event->flags & XMLREF_REPEATED;
    xmlref_parser_free(parser);
    if (found)
        s->files[0].length = 0;
    return found;
}

/* Each has a witness, corpus/validity/divergence-NAME, and a row in docs/validation.md. */
/* clang-format off */
static const divergence known[] = {
    {"standalone-normalization", OLD, "removes spaces.*" RULE("vc-standalone-document-declaration"), ACCEPT,
     "(standalone" EQ QUOTE ")yes", .replacement = "\\1no"},
    {"standalone-parameter", BOTH, RULE("vc-standalone-document-declaration"), ACCEPT,
     "(standalone" EQ QUOTE ")yes(.*" PE_REFERENCE ")", .replacement = "\\1no\\2"},
    {"reference-in-empty", BOTH, "EMPTY, but has an entity reference", .theirs = ACCEPT},
    {"reference-as-space", BOTH, "found a reference to a character", ACCEPT,
     "&#(38;#)?(0*(9|10|13|32)|x0*(9|[aAdD]|20));", .replacement = " "},
    {"two-notations", BOTH, RULE("vc-one-notation-per-element-type"), .theirs = ACCEPT},
    {"colon-in-value", BOTH, RULE("ns-valid"), .theirs = ACCEPT},
    {"unused-entity-default", OLD, ACCEPT, "^ENTIT(Y|IES) attribute .* reference an|^xml:id",
     "(ENTIT(Y|IES)" SPACE "+)(#FIXED" SPACE "+)?" LITERAL, .replacement = "\\1#IMPLIED"},
    {"required-in-other-subset", BOTH, RULE("vc-required-attribute"), ACCEPT,
     .trigger = "<!DOCTYPE[^[>]*" QUOTE SPACE "*\\[.*<!(ELEMENT|ATTLIST)"},
    {"typed-namespace-declaration", BOTH,
     .trigger = "(xmlns(:" NAME ")?" SPACE "+)(ID|IDREFS?|ENTITY|ENTITIES|NMTOKENS?)(" SPACE ")",
     .replacement = "\\1CDATA\\4"},
    {"prefix-ignored", BOTH, RULE("vc-element-valid|vc-required-attribute|vc-attribute-value-type"), ACCEPT,
     ":", .replacement = "_"},
    {"standalone-namespace-default", BOTH, "supplies the attribute 'xmlns", ACCEPT,
     "(standalone" EQ QUOTE ")yes", .replacement = "\\1no"},
    {"space-reference-in-tokens", BOTH, "&#(9|10|13);.*; expected name", ACCEPT,
     "&#(38;#)?(0*(9|10|13)|x0*(9|[aAdD]));", .replacement = " "},
    {"non-ascii-default", OLD, ACCEPT, "^Syntax of value", "[\x80-\xFF]+", .replacement = "z"},
    {"undeclared-notation", NEW, "does not declare.*" RULE("vc-notation-attributes"), .theirs = ACCEPT},
    {"overridden-declaration", BOTH, RULE("vc-notation-[a-z]*|vc-[-a-z]*attribute-default[-a-z]*"), ACCEPT,
     .disarm = drop_if_overridden},
    {0}};
/* clang-format on */

static const peer validating_libxml2 = {
    .name = "libxml2 --valid", .driver = &assay_libxml2, .tried = BOTH, .known = known};

/* What the parsers disagree on before validation is the differential target's to find. */
static void compare_verdicts(trial setup)
{
    static comparison result;
    setup.chunk = 0;
    setup.validate = false;
    if (!agrees(&libxml2_peer, &setup, &result) || result.excused.length)
        return;
    setup.validate = true;
    bool agreed = agrees(&validating_libxml2, &setup, &result);
    if (!agreed || getenv("XMLASSAY_EXPLAIN"))
        fprintf(stderr, "libxml2 %s, known:%s\n", assay_libxml2.version(), result.excused.data);
    if (!agreed)
        fprintf(stderr, "--- xmlref\n%.500s\n--- libxml2\n%.500s\n", result.ours.data,
                result.theirs.data);
    require(agreed, result.cause.data);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_input input;
    read_input(&input, data, size);
    trial setup = input.setup;
    setup.validate = true;
    setup.chunk = setup.failing_allocation = 0;
    record whole = run_trial(&setup);

    setup.chunk = input.setup.chunk ? input.setup.chunk : 1 + hash_of(input.setup.document) % 16;
    record cut = run_trial(&setup);
    require(whole.valid == cut.valid && strcmp(whole.reports.data, cut.reports.data) == 0,
            "validity errors are the same for any pieces");

    setup.failing_allocation = 1 + hash_of(input.setup.document) % cut.allocations;
    record starved = run_trial(&setup);
    require(!whole.leaked && !starved.leaked, "the validator frees all that it allocates");
    require(whole.valid || !starved.valid, "a failed allocation makes no document valid");

    /* After that error the results are undefined, and libxml2 leaves the content unchecked. */
    if (whole.rule == XMLREF_RULE_COUNT &&
        !strstr(whole.reports.data, " deterministic-content-model "))
        compare_verdicts(input.setup);
    free_record(&whole);
    free_record(&cut);
    free_record(&starved);
    return 0;
}
