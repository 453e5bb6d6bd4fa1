/* Reads paths, and refuses by name what the subset lacks. */
#include "path.h"

#include <stdlib.h>

#include "words.h"

/* A path's steps are the bits of a word, and a predicate in a predicate is a call in a call. */
enum { MOST_STEPS = 63, MOST_NESTING = 8 };

typedef struct reading {
    program *compiled;
    const xmlref_query *query;
    xmlref_buffer *complaint;
    const char *text, *p;
    int nesting;
} reading;

__attribute__((format(printf, 2, 3))) static bool refuse(reading *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_format(in->complaint, "the path '%s': ", in->text);
    xmlref_buffer_vformat(in->complaint, format, arguments);
    va_end(arguments);
    return false;
}

static bool sees(reading *in, const char *token)
{
    while (is_space(*in->p))
        in->p++;
    return strncmp(in->p, token, strlen(token)) == 0;
}

static bool take(reading *in, const char *token)
{
    bool found = sees(in, token);
    in->p += found ? strlen(token) : 0;
    return found;
}

static xmlref_string take_name(reading *in)
{
    const char *start = in->p;
    for (;;) {
        uint32_t c;
        int length = xmlref_utf8_read(in->p, strnlen(in->p, 4) + 1, &c);
        bool colon = c == ':' && (!in->query->no_namespaces || in->p[1] == ':');
        if (length <= 0 || colon || !(in->p == start ? is_name_start_char(c) : is_name_char(c)))
            return from_to(start, in->p);
        in->p += length;
    }
}

static bool refuse_token(reading *in, const char *expected)
{
    static const char *const operators[] = {"!=", "<=", ">=",  "<",  ">",   "+",  "-",
                                            "*",  "=",  "and", "or", "div", "mod"};
    for (size_t i = 0; i < sizeof operators / sizeof *operators; i++)
        if (sees(in, operators[i]))
            return refuse(in, "the operator '%s' is not supported here", operators[i]);
    const char *kind = sees(in, "|")   ? "a union with '|'"
                       : sees(in, "$") ? "a variable with '$'"
                       : sees(in, "(") ? "grouping with '('"
                                       : NULL;
    return kind     ? refuse(in, "%s is not supported", kind)
           : *in->p ? refuse(in, "expected %s, and found '%s'", expected, in->p)
                    : refuse(in, "expected %s, and found the end", expected);
}

static bool number_name(reading *in, xmlref_string name, size_t *number)
{
    xmlref_table *names = &in->compiled->names;
    if ((*number = xmlref_table_find(names, name)) != XMLREF_ABSENT)
        return true;
    *number = names->count;
    return xmlref_table_add(names, name, 0);
}

static bool bind_prefix(reading *in, xmlref_string prefix, size_t *uri)
{
    for (size_t i = in->query->binding_count; i--;)
        if (xmlref_string_equal(in->query->bindings[i].prefix, prefix))
            return number_name(in, in->query->bindings[i].uri, uri);
    if (xmlref_string_is(prefix, "xml"))
        return number_name(in, xmlref_string_of(XML_NAMESPACE), uri);
    return refuse(in, "the prefix '%.*s' is not bound", (int)prefix.length, prefix.data);
}

/* '@'? ('*' | (prefix ':')? name | prefix ':*') | 'text()' */
static bool read_test(reading *in, step *made)
{
    made->kind = take(in, "@") ? ATTRIBUTE : ELEMENT;
    made->local = made->uri = ANY_NAME;
    if (take(in, "*"))
        return true;
    xmlref_string name = take_name(in);
    if (!name.length)
        return refuse_token(in, "a name");
    if (sees(in, "::"))
        return refuse(in, "the axis '%.*s::' is not supported", (int)name.length, name.data);
    if (take(in, "(")) {
        bool text = made->kind == ELEMENT && xmlref_string_is(name, "text") && take(in, ")");
        made->kind = TEXT;
        return text || refuse(in, "'%.*s()' is not supported", (int)name.length, name.data);
    }
    made->uri = NO_NAMESPACE;
    if (take(in, ":")) {
        if (!bind_prefix(in, name, &made->uri))
            return false;
        if (take(in, "*"))
            return true;
        if (!(name = take_name(in)).length)
            return refuse_token(in, "a name");
    }
    return number_name(in, name, &made->local);
}

static xmlref_string take_number(reading *in)
{
    const char *start = in->p, *digits = start + (*start == '-');
    size_t whole = strspn(digits, "0123456789"), point = digits[whole] == '.';
    size_t fraction = strspn(digits + whole + point, "0123456789");
    in->p = whole + fraction ? digits + whole + point + fraction : start;
    return from_to(start, in->p);
}

static bool read_literal(reading *in, predicate *made)
{
    if (!sees(in, "'") && !sees(in, "\"")) {
        made->numeric = true;
        made->right = take_number(in);
        return made->right.length || refuse_token(in, "a number or a string in quotes");
    }
    const char *end = strchr(in->p + 1, *in->p);
    if (!end)
        return refuse(in, "a string lacks its closing quote");
    made->right = from_to(in->p + 1, end);
    in->p = end + 1;
    return true;
}

// NOLINTBEGIN(misc-no-recursion): MOST_NESTING bounds it.
static bool read_path(reading *in, path *made, bool is_loop);

/* ('position()' '=')? digits | path '=' literal */
static bool read_predicate(reading *in, path *owner, predicate *made)
{
    bool named = take(in, "position()");
    if (named && !take(in, "="))
        return refuse_token(in, "'='");
    if (sees(in, "") && is_digit((uint8_t)*in->p)) {
        char *end;
        made->position = strtoul(in->p, &end, 10);
        made->counter = owner->counters++;
        in->p = end;
        return made->position || refuse(in, "positions count from 1");
    }
    if (named)
        return refuse_token(in, "a position");
    if (++in->nesting > MOST_NESTING)
        return refuse(in, "predicates nest more than %d deep", MOST_NESTING);
    if (!read_path(in, &made->left, false))
        return false;
    in->nesting--;
    if (sees(in, "]"))
        return refuse(in, "a predicate by existence is not supported");
    return take(in, "=") ? read_literal(in, made) : refuse_token(in, "'='");
}

static bool read_step(reading *in, path *owner, bool any_depth)
{
    program *compiled = in->compiled;
    step *made = &compiled->steps[compiled->step_count++];
    *made = (step){.any_depth = any_depth};
    if (owner->last && owner->last->kind != ELEMENT)
        return refuse(in, "nothing can follow an attribute or text()");
    owner->last = *(owner->last ? &owner->last->next : &owner->first) = made;
    if (!read_test(in, made))
        return false;
    compiled->any_attribute |= made->kind == ATTRIBUTE && made->local == ANY_NAME;
    for (predicate **link = &made->predicates; take(in, "["); link = &(*link)->next) {
        *link = &compiled->predicates[compiled->predicate_count++];
        **link = (predicate){0};
        if (!read_predicate(in, owner, *link) || (!take(in, "]") && !refuse_token(in, "']'")))
            return false;
    }
    return true;
}

static bool read_path(reading *in, path *made, bool is_loop)
{
    static const char only_attributes[] =
        "'..' is supported only at the start of a field or predicate, to reach an ancestor's "
        "attribute, as in ../@name";
    *made = (path){0};
    if (!is_loop && sees(in, "/"))
        return refuse(in, "an absolute path is supported only as the loop; try ./ or ../@");
    bool any_depth = take(in, "//");
    if (!any_depth && take(in, "/") && sees(in, "") && !*in->p)
        return true;
    int steps = 0;
    do {
        if (take(in, "..")) {
            if (is_loop || made->first || any_depth)
                return refuse(in, only_attributes);
            made->up++;
        } else if (take(in, ".")) {
            if (any_depth)
                return refuse(in, "'//.' is not supported");
        } else if (++steps > MOST_STEPS) {
            return refuse(in, "it has more than %d steps", MOST_STEPS);
        } else if (!read_step(in, made, any_depth)) {
            return false;
        }
    } while ((any_depth = take(in, "//")) || take(in, "/"));
    return !made->up || !needs_content(made) || refuse(in, only_attributes);
}
// NOLINTEND(misc-no-recursion)

bool xmlref_compile_paths(program *compiled, const xmlref_query *query, xmlref_buffer *complaint)
{
    const xmlref_allocator *allocator = query->allocator;
    /* Every step and predicate but a mistaken last one takes a byte, so these never need to move.
     */
    size_t most = strlen(query->loop) + 1;
    for (size_t i = 0; i < query->field_count; i++)
        most += strlen(query->fields[i]) + 1;
    *compiled = (program){.names.allocator = allocator};
    compiled->paths = xmlref_resize(allocator, NULL, (query->field_count + 1) * sizeof(path));
    compiled->steps = xmlref_resize(allocator, NULL, most * sizeof(step));
    compiled->predicates = xmlref_resize(allocator, NULL, most * sizeof(predicate));
    if (!compiled->paths || !compiled->steps || !compiled->predicates)
        return false;
    for (size_t i = 0; i <= query->field_count; i++) {
        const char *text = i ? query->fields[i - 1] : query->loop;
        reading in = {compiled, query, complaint, text, text, 0};
        if (!read_path(&in, &compiled->paths[i], i == 0) ||
            (sees(&in, "") && *in.p && !refuse_token(&in, "'/' or the end")))
            return false;
    }
    return true;
}

void xmlref_free_program(program *compiled)
{
    xmlref_resize(compiled->names.allocator, compiled->paths, 0);
    xmlref_resize(compiled->names.allocator, compiled->steps, 0);
    xmlref_resize(compiled->names.allocator, compiled->predicates, 0);
    xmlref_table_free(&compiled->names);
}
