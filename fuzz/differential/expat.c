/* Where expat is known to differ from the reference. The first entry that applies is taken. */
#include "differential/disarm.h"
#include "differential/known.h"
#include "trace/trace.h"

#define OLD "2.5.0"
#define NEW "2.8.5"
#define BOTH OLD " " NEW

/* clang-format off */
static const divergence known[] = {
    /* It accepts what is not well-formed. */
    {"version-number", OLD, RULE("version-num|version-info"), ACCEPT,
     "(version" EQ QUOTE ")[^'\"]*", .replacement = "\\11.0"},
    {"mark-against-declaration", BOTH, RULE("encoding-mismatch"), ACCEPT,
     "^" BOM "(<\\?xml[^>]*" QUOTE "([Ii][Ss][Oo]|[Uu][Ss])-)", .replacement = "\\1"},
    {"unmarked-utf16", BOTH, RULE("encoding-undeclared|encoding-illegal-bytes|char"), ACCEPT,
     .disarm = mark_utf16},
    {"latin1-letters-in-names", BOTH, "found U\\+00(AA|B5|BA)", ACCEPT,
     "\xC2?[\xAA\xB5\xBA]", .replacement = "u"},
    {"half-a-code-unit", BOTH, "^truncated UTF-16", ACCEPT, .trigger = "^" BOM ".*[]\r]$"},
    {"local-part-in-dtd", BOTH, RULE("ns-local-part"), ACCEPT,
     ":([-.0-9\x80-\xFF])", .replacement = ":a\\1"},
    {"section-ends-in-entity", BOTH, "found ']', in the text of entity", ACCEPT,
     .trigger = "<!\\["},
    {"literal-after-unread", BOTH,
     RULE("att-value|entity-value|(char|entity)-ref|(pe-)?reference(-in-dtd)?|wfc-[-a-z]+|ns-ncname"), ACCEPT,
     PE_REFERENCE, .disarm = read_every_parameter},

    /* It rejects what is well-formed. */
    {"fourth-edition-names", BOTH, ACCEPT, "^(not well-formed|syntax error)",
     .disarm = use_fourth_edition_names},
    {"reference-in-included-section", BOTH, ACCEPT, "^incomplete markup in parameter entity",
     .trigger = "<!\\[.*" PE_REFERENCE},
    {"bracket-ends-ignored-section", BOTH, ACCEPT, "^syntax error", "]]]>", .replacement = "] ]]>"},
    {"ignored-section-opens-in-entity", BOTH, ACCEPT, "^syntax error",
     "(<!ENTITY" SPACE "+%[^<>]*)IGNORE(" SPACE "*\\[)", .replacement = "\\1INCLUDE\\2"},
    {"reference-after-parenthesis", BOTH, ACCEPT, "^not well-formed",
     "\\)(" PE_REFERENCE ")", .replacement = ") \\1"},
    {"external-entity-in-value", BOTH, ACCEPT, "^[^a]",
     "(" IN_ENTITY_VALUE ")" PE_REFERENCE, .replacement = "\\1"},
    {"external-entity-in-declaration", BOTH, ACCEPT, "^(syntax error|not well-formed|unclosed token)",
     "<![^<>]*" PE_REFERENCE, .disarm = empty_external_parameters},

    /* It reports the wrong events. */
    {"return-in-system-id", BOTH, "^(doctype|(entity|parameter|notation)-decl) .*\\\\n", "\\\\r",
     "\r\n?", .replacement = "\n"},

    /* The specification allows both results. */
    {"xml11", BOTH, .trigger = "(version" EQ QUOTE ")1\\.1(" QUOTE ")", .replacement = "\\11.0\\2"},
    {"optional-encoding", BOTH, .disarm = use_common_encodings},
    {"undeclared-in-attribute", BOTH, "^(attribute|defaulted).*&", .disarm = read_every_entity},
    {"undeclared-in-namespace", BOTH, "^(accept$|start )", .trigger = REFERENCE_IN_NAMESPACE,
     .disarm = read_every_entity},
    {"section-in-internal-subset", BOTH, ACCEPT, "^syntax error", .trigger = SECTION_IN_INTERNAL_SUBSET},
    {"standalone-parameter", BOTH, ACCEPT, "^(undefined entity|entity declared in parameter)",
     "(standalone" EQ QUOTE ")yes(.*" PE_REFERENCE ")", .replacement = "\\1no\\2"},
    {"undeclared-before-parameter", BOTH, ACCEPT, "^undefined entity",
     "<!ATTLIST.*&" NAME ";.*" PE_REFERENCE, .disarm = drop_undeclared_general},
    {"unread-in-declaration", BOTH, .trigger = "(<![^>]*|" IN_ENTITY_VALUE ")" PE_REFERENCE,
     .disarm = read_every_parameter},
    {0}};
/* clang-format on */

const peer expat_peer = {.name = "expat",
                         .driver = &assay_expat,
                         .facets = ASSAY_ALL_FACETS & ~ASSAY_SKIPPED_PARAMETER,
                         .can_ignore_namespaces = true,
                         .tried = BOTH,
                         .known = known};
