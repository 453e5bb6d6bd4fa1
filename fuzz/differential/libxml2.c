/* Where libxml2 is known to differ from the reference. The first entry that applies is taken. */
#include "differential/disarm.h"
#include "differential/known.h"
#include "trace/trace.h"

#define OLD "2.9.14"
#define NEW "2.15.4"
#define BOTH OLD " " NEW

#define NO_URI(quote) quote "[^" quote "]*[^-A-Za-z0-9./_" quote "]"

/* clang-format off */
static const divergence known[] = {
    /* It accepts what is not well-formed. */
    {"version-number", BOTH, RULE("version-num|version-info"), ACCEPT,
     "(version" EQ QUOTE ")[^'\"]*", .replacement = "\\11.0"},
    {"space-before-standalone", OLD, RULE("sd-decl"), ACCEPT,
     "(" QUOTE ")standalone", .replacement = "\\1 standalone"},
    {"text-declaration-without-encoding", NEW, "^expected 'encoding'.*" RULE("text-decl"), ACCEPT,
     "^((" BOM ")?)<\\?xml" SPACE "[^>]*>", .replacement = "\\1"},
    {"mark-against-declaration", BOTH, RULE("encoding-mismatch"), ACCEPT,
     SPACE "encoding" EQ LITERAL, .replacement = ""},
    {"unmarked-utf16", BOTH, "look like UTF-16.*" RULE("encoding-undeclared"), ACCEPT,
     .disarm = mark_utf16},
    {"nul-ends-input", OLD, "^U\\+0000", .theirs = ACCEPT},
    {"illegal-bytes-at-end", BOTH, "^(truncated|illegal (US-ASCII|UTF-16))", .theirs = ACCEPT},
    {"characters-in-ignored-section", BOTH, RULE("char|encoding-illegal-bytes"), ACCEPT,
     .trigger = "IGNORE"},
    {"overlong-utf8-in-cdata", OLD, "^illegal UTF-8", ACCEPT, "<!\\[CDATA\\[", .in_pieces = true},
    {"space-after-doctype", OLD, RULE("doctype-decl"), ACCEPT,
     "<!DOCTYPE(" NAME_CHAR ")", .replacement = "<!DOCTYPE \\1"},
    {"subset-after-doctype", OLD, "found '\\[' " RULE("prolog"), ACCEPT, ">\\[", .replacement = "["},
    {"ndata-without-name", BOTH, RULE("name"), ACCEPT, "NDATA" SPACE "+>", .replacement = "NDATA n>"},
    {"declaration-leaves-entity", NEW, "found ']', in the text of entity|" RULE("wfc-pe-between-declarations"),
     .theirs = ACCEPT},
    {"undeclared-parameter-in-value", NEW, RULE("wfc-pes-in-internal-subset"), ACCEPT,
     "(" IN_ENTITY_VALUE ")" PE_REFERENCE, .replacement = "\\1"},
    {"standalone-entity-in-parameter", BOTH, "^a standalone document must declare", ACCEPT,
     "(standalone" EQ QUOTE ")yes", .replacement = "\\1no"},
    {"junk-after-error", NEW, RULE("misc|document|char|encoding-illegal-bytes"), ACCEPT,
     .trigger = "<!DOCTYPE.*([&%]" NAME ";|<!(ATTLIST|ELEMENT|NOTATION))|<!ATTLIST.*&" NAME ";|xml:id"},
    {"repeated-xml-prefix", BOTH, "'xmlns:xml' is given twice", ACCEPT,
     "xmlns:xml(" EQ ".*xmlns:xml)", .replacement = "b\\1"},
    {"qualified-names-in-dtd", BOTH, RULE("ns-local-part|ns-prefix|ns-prefixed-name"), ACCEPT,
     .trigger = "<!DOCTYPE"},
    {"colon-in-reference", BOTH, RULE("ns-ncname"), ACCEPT,
     "(([&%]|NDATA" SPACE "+|NOTATION" SPACE "+\\([^)]*)" NAME_CHAR "*):", .replacement = "\\1_"},
    {"defaulted-namespace-unchecked", BOTH, RULE("nsc-no-prefix-undeclaring|nsc-reserved-prefixes"), ACCEPT,
     "(<!ATTLIST[^<]*)xmlns", .replacement = "\\1x"},

    /* It rejects what is well-formed. */
    {"reference-in-included-section", NEW, ACCEPT, "^Parameter entity must match extSubsetDecl",
     .trigger = "<!\\[.*" PE_REFERENCE},
    {"reference-is-no-space", BOTH, ACCEPT,
     "^(Space required|'>' required|xmlParseEntityDecl|SystemLiteral|PEReference: no name)",
     "<!(ENTITY|NOTATION)([^<>'\"]|" LITERAL ")*" PE_REFERENCE "[^<>]*>?", .replacement = ""},
    {"reference-repeated", OLD, ACCEPT, "error detected in Markup|^Content error in the external",
     "(" PE_REFERENCE ".*)" PE_REFERENCE, .replacement = "\\1"},
    {"subset-begins-with-xml-pi", BOTH, ACCEPT, "^Text declaration '<\\?xml' required",
     "^((" BOM ")?)<\\?xml(" NAME_CHAR ")", .replacement = "\\1 <?xml\\3"},
    {"only-a-mark", BOTH, .trigger = "^" BOM "$", .replacement = ""},
    {"external-entity-in-value", OLD, .trigger = "(" IN_ENTITY_VALUE ")" PE_REFERENCE, .replacement = "\\1"},
    {"prefix-in-external-entity", OLD, ACCEPT, "^Namespace prefix .* is not defined",
     .trigger = "<!ENTITY.*(SYSTEM|PUBLIC)"},
    {"ignored-section-opens-in-entity", BOTH, ACCEPT, "conditional section (not closed|is not in)",
     "(<!ENTITY" SPACE "+%[^<>]*)IGNORE(" SPACE "*\\[)[^'\"]*", .replacement = "\\1INCLUDE"},
    {"nesting-is-fatal", OLD, ACCEPT, "(start and stop|is not) in the same entity", .trigger = PE_REFERENCE},
    {"fourth-edition-local-part", OLD, ACCEPT, "^Name .* is not XML Namespace compliant",
     "(<!ATTLIST[^<]*:)([\x80-\xFF])", .replacement = "\\1a\\2"},
    {"end-of-subset-in-pieces", BOTH, ACCEPT, .trigger = "<!DOCTYPE.*(<\\?|<!--).*[]'\"]", .in_pieces = true},

    /* It reports the wrong events. */
    {"return-in-cdata", OLD, "^text", "^text .*\\\\r", "<!\\[CDATA\\[.*\r", .in_pieces = true},
    {"return-in-entity-value", NEW, .theirs = "^(entity|parameter)-decl .*\\\\r",
     .trigger = "\r\n?", .replacement = "\n"},
    {"return-in-replacement-text", BOTH, "^(text|comment|pi|[a-z]+-decl) .*\\\\r",
     .trigger = "&#(0*13|x0*[dD]);", .replacement = ""},
    {"escaped-space-in-attribute", OLD, "^(attribute|defaulted) .*\\\\[tnr]",
     .trigger = "&#(38|x26);#", .replacement = "#"},
    {"repeated-default-namespace", OLD, "^attribute \"xmlns",
     .trigger = "(<!ATTLIST[^<]*)xmlns", .replacement = "\\1x"},
    {"prefix-default-ignored", OLD, "^(start|attribute|defaulted) \"[^\"]*:",
     .trigger = "(<!ATTLIST[^<]*" LITERAL "[^<]*)xmlns:", .replacement = "\\1x"},

    /* The specification allows both results. */
    {"undeclared-parameter-is-fatal", OLD, ACCEPT, "^PEReference: .* not found",
     .disarm = drop_undeclared_parameter},
    {"undeclared-in-subset-is-fatal", BOTH, ACCEPT, "^Entity '.*' not defined",
     "(standalone" EQ QUOTE ")yes", .replacement = "\\1no"},
    {"undeclared-before-parameter", BOTH, ACCEPT, "^Entity '.*' not defined",
     "<!ATTLIST.*&" NAME ";.*" PE_REFERENCE, .disarm = drop_undeclared_general},
    {"undeclared-in-entity-is-fatal", OLD, ACCEPT, "^Entity '.*' not defined",
     .disarm = drop_undeclared_general},
    {"xml11", BOTH, .trigger = "(version" EQ QUOTE ")1\\.1(" QUOTE ")", .replacement = "\\11.0\\2"},
    {"optional-encoding", BOTH, .disarm = use_common_encodings},
    {"public-id-as-written", BOTH, "^(doctype|entity-decl|parameter-decl|notation-decl) ",
     .trigger = "(PUBLIC" SPACE "+('[^']*|\"[^\"]*))" SPACE "+", .replacement = "\\1"},
    {"fragment-in-system-id", BOTH, ACCEPT, "^Fragment not allowed", .disarm = supply_entities},
    {"namespace-is-no-uri", BOTH, ACCEPT, .theirs = "^xmlns[^ ]*: '"},
    {"undeclared-in-attribute", BOTH, "^(attribute|defaulted|start).*&", .disarm = read_every_entity},
    {"undeclared-in-namespace", BOTH, ACCEPT, .trigger = REFERENCE_IN_NAMESPACE, .disarm = read_every_entity},
    {"section-in-internal-subset", BOTH, ACCEPT, "error detected in Markup|^Content error in the internal",
     .trigger = SECTION_IN_INTERNAL_SUBSET},
    {"undeclared-parameter", BOTH, .disarm = drop_undeclared_parameter},

    /* Faults that can show in any way, so the narrower entries come before them. */
    {"system-id-is-no-uri", OLD,
     .trigger = "(SYSTEM|PUBLIC" SPACE "+" LITERAL ")" SPACE "+(" NO_URI("'") "|" NO_URI("\"") ")",
     .disarm = supply_entities},
    {"declarations-after-unread", BOTH, .trigger = PE_REFERENCE, .disarm = supply_entities},
    {0}};
/* clang-format on */

const peer libxml2_peer = {.name = "libxml2",
                           .driver = &assay_libxml2,
                           .facets = ASSAY_USUAL_FACETS | ASSAY_EXPANDED_NAMES | ASSAY_DEFAULTED |
                                     ASSAY_COMMENTS | ASSAY_DTD_COMMENTS | ASSAY_PIS |
                                     ASSAY_DTD_PIS | ASSAY_DOCTYPE | ASSAY_ENTITY_DECLS |
                                     ASSAY_NOTATION_DECLS,
                           .tried = BOTH,
                           .known = known};
