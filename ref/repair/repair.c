/* Chooses the policy of a new parser, and the repair for each fault. */
#include "repair.h"

/* For a token that is repaired as a whole. */
static const char *repair_token(xmlref_parser *parser, const fault *found)
{
    const char *p = parser->token;
    switch (found->rule) {
    case RULE(CHAR_DATA):
        return as_text(parser, p, 3);
    case RULE(COMMENT):
        return xmlref_repair_comment(parser, p);
    case RULE(PI_TARGET):
    case RULE(XML_DECL):
    case RULE(TEXT_DECL_POSITION):
        return xmlref_repair_target(parser, p);
    case RULE(CD_START):
        return xmlref_repair_cd_start(parser, p);
    case RULE(CD_END):
        parser->step = xmlref_content;
        return emit(parser, XMLREF_END_CDATA, p);
    case RULE(START_TAG):
    case RULE(EMPTY_ELEM_TAG):
    case RULE(NAME_CHAR):
    case RULE(EQ):
    case RULE(ATT_VALUE):
        return xmlref_repair_start_tag(parser, found->from);
    case RULE(END_TAG):
    case RULE(WFC_ELEMENT_TYPE_MATCH):
    case RULE(ENTITY_CONTENT):
        return *p ? xmlref_repair_end_tag(parser, p) : xmlref_leave_entity(parser);
    case RULE(ELEMENT):
        return xmlref_close_to(parser, 0, p);
    case RULE(DOCUMENT):
    case RULE(PROLOG):
    case RULE(MISC):
        return parser->step == xmlref_prolog ? xmlref_repair_prolog(parser, p)
                                             : xmlref_repair_epilog(parser, p);
    default:
        break;
    }
    if (parser->step == xmlref_content)
        return looking_at(p, "<!DOCTYPE")
                   ? xmlref_drop(parser, p, xmlref_guess_declaration_end(parser, p + 1, false))
                   : as_text(parser, p, 1);
    if (parser->step == xmlref_prolog && !looking_at(p, "<!DOCTYPE"))
        return xmlref_repair_prolog(parser, p);
    return xmlref_repair_dtd(parser, found);
}

/* For a fault that has been reported. Most parts of a token can be repaired alone. */
static const char *repair_reported(xmlref_parser *parser, const fault *found)
{
    xmlref_rule rule = found->rule;
    if (found->reference && found->reference->where != WITHIN_DECLARATION)
        return xmlref_repair_reference(parser, found);
    if (found->value || rule == RULE(WFC_NO_LT_IN_ATTRIBUTE_VALUES))
        return xmlref_repair_value(parser, found);
    if (found->local) {
        xmlref_remove_colons(*found->local = name_at(found->at));
        return found->at;
    }
    if (rule == RULE(NS_NCNAME) && looking_at(parser->token, "<?")) {
        xmlref_remove_colons(parser->event.name);
        return xmlref_emit_pi(parser, found->end);
    }
    if (parser->frame.source->phase == PAUSED)
        return xmlref_repair_xml_decl(parser, found);
    /* The source keeps the encoding that its first bytes suggest. */
    if (rule == RULE(ENCODING_UNSUPPORTED) || rule == RULE(ENCODING_MISMATCH) ||
        rule == RULE(ENCODING_UNDECLARED))
        return found->at;
    if (rule == RULE(IGNORE_SECT) && found->from)
        return found->at;
    return abandon(parser, repair_token(parser, found));
}

static bool report(xmlref_parser *parser, const fault *found)
{
    repairer *state = state_of(parser);
    state->reported = true;
    if (!found->flaw) {
        state->latest_rule = found->rule;
        state->latest_place = found->at;
    }
    return xmlref_report_fault(parser, found);
}

/* The core's one call. The repairs that it names do their own reporting. */
static const char *repair(xmlref_parser *parser, const fault *found)
{
    repairer *state = state_of(parser);
    xmlref_rule rule = found->rule;
    if (found->flaw || state->noting) {
        state->noted |= !found->flaw;
        return report(parser, found) ? found->at : NULL;
    }
    if (rule == RULE(WFC_UNIQUE_ATT_SPEC) || rule == RULE(NSC_ATTRIBUTES_UNIQUE))
        return xmlref_drop_repeated(parser, rule == RULE(NSC_ATTRIBUTES_UNIQUE)) ? found->at : NULL;
    if ((rule == RULE(NSC_RESERVED_PREFIXES) && !found->local) ||
        rule == RULE(NSC_NO_PREFIX_UNDECLARING) || rule == RULE(NSC_PREFIX_DECLARED) ||
        rule == RULE(NS11_PREFIX_UNDECLARING))
        return abandon(parser, xmlref_repair_namespaces(parser));
    if (rule == RULE(PI))
        return xmlref_repair_pi(parser, parser->token);
    /* The root that was kept open has had its end tag. */
    if (rule == RULE(ELEMENT) && parser->depth == 1 && state->root_ended)
        return xmlref_close_to(parser, 0, found->at);
    return report(parser, found) ? repair_reported(parser, found) : NULL;
}

xmlref_parser *xmlref_parser_new(const xmlref_options *options)
{
    static const policy liberal = {repair,
                                   xmlref_liberal_start_root,
                                   xmlref_liberal_end_root,
                                   xmlref_keep_appointment,
                                   xmlref_repair_overlong,
                                   .patience = SIZE_MAX};
    xmlref_parser *parser = xmlref_core_new(options);
    if (!parser || !parser->options.liberal)
        return parser;
    repairer *state = parser->policy_state =
        xmlref_resize(parser->options.allocator, NULL, sizeof *state);
    if (!state) {
        xmlref_core_free(parser);
        return NULL;
    }
    *state = (repairer){.surveyed = parser->options.no_look_ahead};
    parser->policy = &liberal;
    parser->document.ration = xmlref_ration_ascii;
    return parser;
}

void xmlref_parser_free(xmlref_parser *parser)
{
    if (!parser)
        return;
    repairer *state = state_of(parser);
    if (state) {
        xmlref_table_free(&state->open_names);
        xmlref_buffer_free(&state->supplied);
        xmlref_buffer_free(&state->quoted);
        xmlref_buffer_free(&state->appointments);
        xmlref_buffer_free(&state->wanted);
        xmlref_resize(parser->options.allocator, state, 0);
    }
    xmlref_core_free(parser);
}
