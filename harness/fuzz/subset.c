/* Random document type declarations, with their external files. */
#include "fuzz/author.h"

enum { DEEPEST = 2 };

/* Where a declaration stands. */
typedef struct place {
    size_t depth;  /* in parameter entities, conditional sections and the external subset */
    bool external; /* directly in an external file */
    bool unread;   /* so it may have no effect */
} place;

static void put_declarations(author *a, place at);

static void open_declaration(author *a, const char *keyword)
{
    put(a, SOUND_OR(a, "<!", "<", "<! ", "<!X"));
    put(a, keyword);
    put_space(a);
}

static void close_declaration(author *a)
{
    put_optional_space(a);
    put(a, SOUND_OR(a, ">", "", "/>", " x>", " -- c -->"));
}

static void put_public_id(author *a)
{
    put(a, "PUBLIC");
    put_space(a);
    put(a, "\"");
    put(a, a->words->public_id);
    put(a, SOUND_OR(a, a->can->public_ids && one_in(a, 4) ? ANY(a, " ", "\n x", "  x\r\n") : "",
                    "[", "\t", "&", "\xC3\xA9"));
    put(a, "\"");
}

static void put_external_id(author *a, const char *system_id)
{
    if (one_in(a, 3))
        put_public_id(a);
    else
        put(a, SOUND_OR(a, "SYSTEM", "system", "", "PUBLIC"));
    put_space(a);
    const char *quote = ANY(a, "'", "\"");
    xmlref_buffer_format(a->out, "%s%s%s", quote, system_id, quote);
}

static bool has_room_for_file(const author *a)
{
    return a->can->external && with(a, WITH_EXTERNAL) && a->made->entity_count < MOST_ENTITIES;
}

/* A system identifier is relative to the file that has it. */
static void put_file_id(author *a, size_t number, bool moves)
{
    static const char *const paths[MOST_ENTITIES] = {"sub/a.ent", "sub/b.dtd", "sub/c.xml",
                                                     "sub/d",     "sub/e.ent", "sub/f"};
    const char *path = paths[number], *name = path + strlen("sub/");
    a->made->entities[number].name = moves || a->in_folder ? path : name;
    put_external_id(a, moves && !a->in_folder ? path : name);
}

static void put_file_body(author *a, size_t number, void (*put_body)(author *a))
{
    bool around = a->in_folder;
    a->in_folder = strchr(a->made->entities[number].name, '/');
    put_file(a, &a->made->files[1 + number], put_body);
    a->in_folder = around;
}

static void put_new_file(author *a, void (*put_body)(author *a))
{
    size_t number = a->made->entity_count++;
    put_file_id(a, number, one_in(a, 4));
    put_file_body(a, number, put_body);
}

/* Turns what has been written since `start` into a literal that has it as its replacement text.
 * A character reference may also be left to be replaced at the declaration, if that does no harm.
 */
static void quote_since(author *a, size_t start)
{
    xmlref_buffer text = BUFFER;
    xmlref_buffer_append(&text, a->out->data + start, a->out->length - start);
    a->out->length = start;
    char quote = *ANY(a, "\"", "'");
    PUSH(a->out, quote);
    for (const char *c = buffer_text(&text); *c; c++) {
        bool doubled = *c == '&' && c[1] == '#' && (strncmp(c, "&#1", 3) != 0 || one_in(a, 2));
        if (*c == quote || *c == '%' || doubled ||
            (with(a, WITH_REFERENCES) && strchr("<&\r\n\t", *c) && c[1] != '#' && one_in(a, 6)))
            xmlref_buffer_format(a->out, "&#%d;", *c);
        else
            xmlref_buffer_append(a->out, c, 1);
    }
    put(a, SOUND_OR(a, "", "&", "%", "%p;", "&#0;", "<b>", "</a>", "&e;", "&#60;", "&#38;"));
    PUSH(a->out, quote);
    xmlref_buffer_free(&text);
}

static void put_entity_content(author *a)
{
    a->fuel += 2;
    put_content(a, 4);
}

static void put_notation(author *a)
{
    size_t number = below(a, 4);
    if (a->notations_declared & 1u << number)
        return;
    a->notations_declared |= 1u << number;
    open_declaration(a, "NOTATION");
    xmlref_buffer_format(a->out, "n%zu", number);
    put_space(a);
    if (one_in(a, 3))
        put_public_id(a);
    else
        put_external_id(a, "image/png");
    close_declaration(a);
    if (a->can->dtd && one_in(a, 2)) {
        open_declaration(a, "ENTITY");
        xmlref_buffer_format(a->out, "u%zu ", number);
        put_external_id(a, "logo.png");
        put_space(a);
        xmlref_buffer_format(a->out, "%s n%zu", SOUND_OR(a, "NDATA", "ndata", ""), number);
        close_declaration(a);
    }
}

/* In an external file, a part of a declaration may come from a parameter entity. This declares one
 * with the text that `put_text` writes, and returns its number from 1, or else returns 0. */
static size_t declare_part(author *a, place at, void (*put_text)(author *a))
{
    if (!at.external || !a->can->parameters || !with(a, WITH_PARAMETERS) || one_in(a, 2))
        return 0;
    xmlref_buffer_format(a->out, "<!ENTITY %% p%zu ", a->parameter_count++);
    size_t start = a->out->length;
    put_text(a);
    quote_since(a, start);
    put(a, ">");
    return a->parameter_count;
}

static void put_part(author *a, size_t declared, void (*put_text)(author *a))
{
    if (declared)
        xmlref_buffer_format(a->out, "%%p%zu;", declared - 1);
    else
        put_text(a);
}

static void put_part_of_value(author *a)
{
    put(a, ANY(a, "v", " v ", "'", "\"", "&#9;", "&amp;", "\n", ""));
}

/* Now and then it repeats a name, and then has no effect. */
static void put_general_entity(author *a, place at)
{
    static const char *const names[MOST_DECLARED] = {"e",   "nbsp", "e.1",     "ltx",
                                                     "Amp", "p0",   "valueOf", "ee"};
    bool repeats = a->entity_count == MOST_DECLARED || (a->entity_count && one_in(a, 8));
    bool usable = a->can->entities && !at.unread && !(a->standalone && at.depth);
    bool plain = one_in(a, 2);
    size_t number = repeats ? below(a, a->entity_count) : a->entity_count;
    size_t part = plain ? declare_part(a, at, put_part_of_value) : 0;
    open_declaration(a, "ENTITY");
    put(a, usable ? names[number] : "unused");
    put_space(a);
    if (!plain && has_room_for_file(a) && one_in(a, 2)) {
        put_new_file(a, put_entity_content);
    } else {
        size_t start = a->out->length;
        if (repeats)
            put(a, "second");
        else if (plain)
            put_value_text(a, '>');
        else
            put_entity_content(a);
        quote_since(a, start);
    }
    if (part) {
        char quote = a->out->data[--a->out->length];
        put_part(a, part, put_part_of_value);
        PUSH(a->out, quote);
    }
    close_declaration(a);
    if (usable && !repeats) {
        a->entities[number].name = names[number];
        a->entities[a->entity_count++].plain = plain;
    }
}

/* The first entity is declared before the one that it refers to. */
static void put_uri_entities(author *a)
{
    put(a, ANY(a, "<!ENTITY uri 'urn:e'>", "<!ENTITY uri '&scheme;:e'><!ENTITY scheme 'urn'>"));
    a->has_uri_entity = true;
}

static void put_external_declarations(author *a)
{
    put_declarations(a, (place){DEEPEST - 1, true, !a->can->reads_subset});
}

/* NOLINTBEGIN(misc-no-recursion): each depth is bounded by DEEPEST. */
static void put_parameter_entity(author *a, place at)
{
    size_t number = a->parameter_count++;
    open_declaration(a, "ENTITY");
    put(a, "%");
    put_space(a);
    xmlref_buffer_format(a->out, "p%zu", number);
    put_space(a);
    if (!at.depth && a->can->reads_subset && has_room_for_file(a) && one_in(a, 2)) {
        put_new_file(a, put_external_declarations);
    } else {
        size_t start = a->out->length;
        put_declarations(a, (place){at.depth + 1, false, at.unread});
        quote_since(a, start);
    }
    close_declaration(a);
    put_optional_space(a);
    xmlref_buffer_format(a->out, "%%p%zu%s", number, SOUND_OR(a, ";", "", " ;"));
}

static void put_attribute_type(author *a)
{
    put(a, SOUND_OR(a,
                    ANY(a, "CDATA", "CDATA", "NMTOKENS", "NMTOKENS", "NMTOKEN", "ID", "IDREF",
                        "IDREFS", "ENTITY", "ENTITIES", "(x|y)", "( 1 | -z )", "NOTATION (n0|n1)"),
                    "cdata", "NAME", "()", "(x,y)", "(x|)", "NOTATION(n0)", "IDS", ""));
}

static void put_attribute_list(author *a, place at)
{
    size_t type = declare_part(a, at, put_attribute_type);
    open_declaration(a, "ATTLIST");
    put(a, element_name(a, one_in(a, 2) ? 0 : below(a, ELEMENT_WORDS)));
    for (size_t count = below(a, 5); count; count--) {
        put_space(a);
        if (a->can->dtd && with(a, WITH_NAMESPACES) && one_in(a, 6)) {
            put(a, ANY(a, "xmlns CDATA 'urn:d'", "xmlns:p CDATA #FIXED 'urn:d'",
                       "xmlns NMTOKEN #IMPLIED", "p:d CDATA 'v'"));
            continue;
        }
        put(a, attribute_name(a, below(a, ATTRIBUTE_WORDS)));
        put_space(a);
        if (a->can->dtd)
            put_part(a, type, put_attribute_type);
        else
            put(a, "CDATA");
        put_space(a);
        if (!a->can->dtd || one_in(a, 2)) {
            put(a,
                SOUND_OR(a, ANY(a, "#IMPLIED", "#REQUIRED"), "#FIXED", "#CURRENT", "IMPLIED", ""));
        } else {
            put(a, SOUND_OR(a, ANY(a, "", "", "#FIXED "), "#FIXED", "#IMPLIED "));
            put_value(a);
        }
    }
    close_declaration(a);
}

/* Each name comes once, so the model is deterministic. */
static void put_group(author *a, size_t *next, size_t depth)
{
    const char *separator = ANY(a, ",", "|");
    put(a, "(");
    for (size_t count = 1 + below(a, 3); count; count--) {
        put_optional_space(a);
        if (depth < DEEPEST && one_in(a, 4)) {
            put_group(a, next, depth + 1);
        } else {
            put(a, element_name(a, (*next)++));
            put(a, SOUND_OR(a, ANY(a, "", "", "?", "*", "+"), "**", " *", "&"));
        }
        put_optional_space(a);
        if (*next == ELEMENT_WORDS)
            break;
        put(a, SOUND_OR(a, count > 1 ? separator : "", ",", "|", " "));
    }
    put(a, SOUND_OR(a, ANY(a, ")", ")", ")?", ")*", ")+"), "", "))", ") +"));
}

static void put_content_model(author *a)
{
    size_t next = 0;
    if (one_in(a, 2))
        put_group(a, &next, 0);
    else
        put(a, SOUND_OR(a, ANY(a, "ANY", "EMPTY", "(#PCDATA)", "( #PCDATA )*", "(#PCDATA|a | b)*"),
                        "any", "CDATA", "(#PCDATA|a)", "(a|#PCDATA)*", "(#PCDATA)+", "- - ANY"));
}

static void put_element_declaration(author *a, place at)
{
    size_t number = below(a, ELEMENT_WORDS);
    if (a->elements_declared & 1u << number)
        return;
    a->elements_declared |= 1u << number;
    size_t model = declare_part(a, at, put_content_model);
    open_declaration(a, "ELEMENT");
    put(a, element_name(a, number));
    put_space(a);
    put_part(a, model, put_content_model);
    close_declaration(a);
}

static void put_ignore(author *a)
{
    put(a, SOUND_OR(a, "IGNORE", "ignore", "", "TEMP"));
}

static void put_include(author *a)
{
    put(a, SOUND_OR(a, "INCLUDE", "include", "", "TEMP"));
}

static void put_conditional_section(author *a, place at)
{
    bool ignored = one_in(a, 2);
    size_t keyword = declare_part(a, at, ignored ? put_ignore : put_include);
    put(a, "<![");
    put_optional_space(a);
    put_part(a, keyword, ignored ? put_ignore : put_include);
    put_optional_space(a);
    put(a, "[");
    if (ignored)
        put(a, ANY(a, "", "<!ENTITY e 'ignored'>", "<![ x [ ]]>", "'", "<!-- ", "%none; ] ]>"));
    else
        put_declarations(a, (place){at.depth + 1, true, at.unread});
    put(a, SOUND_OR(a, "]]>", "]>", ""));
}

static void put_declarations(author *a, place at)
{
    for (size_t count = at.depth ? below(a, 4) : 1 + below(a, 6); count; count--) {
        size_t kind = below(a, 12);
        if (kind < 3 && with(a, WITH_ATTLISTS))
            put_attribute_list(a, at);
        else if (kind == 3 && with(a, WITH_MODELS))
            put_element_declaration(a, at);
        else if (kind == 4 && with(a, WITH_MODELS))
            put_notation(a);
        else if (kind == 5 && at.depth < DEEPEST && with(a, WITH_PARAMETERS) && a->can->parameters)
            put_parameter_entity(a, at);
        else if (kind == 6 && at.depth <= DEEPEST && at.external)
            put_conditional_section(a, at);
        else if (kind == 7 || kind == 8)
            put_misc(a);
        else if (kind == 9 && !at.depth && with(a, WITH_NAMESPACES) && a->can->entities &&
                 one_in(a, 2))
            put_uri_entities(a);
        else
            put_general_entity(a, at);
        put_optional_space(a);
    }
}

/* NOLINTEND(misc-no-recursion) */

static void put_external_subset(author *a)
{
    put_declarations(a, (place){1, true, !a->can->reads_subset});
}

/* The external subset is read last, and so written last. */
void put_doctype(author *a)
{
    open_declaration(a, "DOCTYPE");
    put(a, element_name(a, one_in(a, 8)));
    bool external = has_room_for_file(a) && one_in(a, 2);
    if (external) {
        put_space(a);
        put_file_id(a, a->made->entity_count++, one_in(a, 4));
    }
    put_optional_space(a);
    if (!one_in(a, 10)) {
        put(a, "[");
        put_declarations(a, (place){0});
        put(a, SOUND_OR(a, "]", "", "]]", "<![INCLUDE[]]>]"));
    }
    close_declaration(a);
    if (external)
        put_file_body(a, 0, put_external_subset);
}
