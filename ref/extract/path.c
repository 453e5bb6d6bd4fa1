/* Reads paths, and refuses by name what the subset lacks. Productions are those of XPath 1.0. */
#include "path.h"

#include <stdlib.h>

#include "core/characters.h"
#include "support/array.h"
#include "support/words.h"

/* The loop's steps are the bits of a word, and what is nested is a call in a call. */
enum { MOST_STEPS = 63, MOST_PREDICATES = 8, MOST_NESTING = 32 };

typedef struct reading {
    program *compiled;
    const xmlref_query *query;
    xmlref_buffer *complaint;
    const char *text, *p;
    step *context;
    expression *latest_position; /* a use of position() or last() in the present predicate */
    int predicates, nesting;
} reading;

/* Returns NULL, which is failure for every function that reads. */
__attribute__((format(printf, 2, 3))) static void *refuse(reading *in, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    xmlref_buffer_format(in->complaint, "the path '%s': ", in->text);
    xmlref_buffer_vformat(in->complaint, format, arguments);
    va_end(arguments);
    return NULL;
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
            return span(start, in->p);
        in->p += length;
    }
}

static bool take_word(reading *in, const char *word)
{
    const char *before = in->p;
    if (sees(in, word) && xmlref_string_is(take_name(in), word))
        return true;
    in->p = before;
    return false;
}

static void *refuse_token(reading *in, const char *expected)
{
    static const char *const operators[] = {"!=", "<=", ">=",  "<",  ">",   "+",  "-",
                                            "*",  "=",  "and", "or", "div", "mod"};
    for (size_t i = 0; i < LENGTH(operators); i++)
        if (sees(in, operators[i]))
            return refuse(in, "the operator '%s' is not supported here", operators[i]);
    const char *kind = sees(in, "|")   ? "a union with '|'"
                       : sees(in, "$") ? "a variable with '$'"
                                       : NULL;
    return kind     ? refuse(in, "%s is not supported", kind)
           : *in->p ? refuse(in, "expected %s, and found '%s'", expected, in->p)
                    : refuse(in, "expected %s, and found the end", expected);
}

/* Zeroed memory that lasts as long as the program, or NULL. */
static void *allocate(program *compiled, size_t size)
{
    void *block = xmlref_buffer_reserve(&compiled->blocks, sizeof block)
                      ? xmlref_resize(compiled->blocks.allocator, NULL, size)
                      : NULL;
    if (block)
        xmlref_buffer_append(&compiled->blocks, &block, sizeof block);
    return block ? memset(block, 0, size) : NULL;
}

static void list_memo(program *compiled, memo *added)
{
    *added = (memo){.slots.allocator = compiled->blocks.allocator, .next = compiled->memos};
    compiled->memos = added;
}

static expression *new_expression(reading *in, operation does, expression *first,
                                  expression *second)
{
    expression *made = allocate(in->compiled, sizeof *made);
    if (!made)
        return NULL;
    made->does = does;
    made->operands = first;
    if (first)
        first->next = second;
    list_memo(in->compiled, &made->room[0]);
    list_memo(in->compiled, &made->room[1]);
    list_memo(in->compiled, &made->route.listings);
    made->route.context = in->context;
    made->route.in_upward =
        in->context && (in->context->owner->up || in->context->owner->in_upward);
    return made;
}

static bool number_name(xmlref_table *names, xmlref_string name, size_t *number)
{
    if ((*number = xmlref_table_find(names, name)) != XMLREF_ABSENT)
        return true;
    *number = names->count;
    return xmlref_table_add(names, name, 0);
}

static bool bind_prefix(reading *in, xmlref_string prefix, size_t *uri)
{
    xmlref_table *uris = &in->compiled->uris;
    for (size_t i = in->query->binding_count; i--;)
        if (xmlref_string_equal(in->query->bindings[i].prefix, prefix))
            return number_name(uris, in->query->bindings[i].uri, uri);
    if (xmlref_string_is(prefix, "xml"))
        return number_name(uris, xmlref_string_of("http://www.w3.org/XML/1998/namespace"), uri);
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
    return number_name(&in->compiled->names, name, &made->local);
}

static xmlref_string take_number(reading *in)
{
    const char *start = in->p, *digits = start + (*start == '-');
    size_t whole = strspn(digits, "0123456789"), point = digits[whole] == '.';
    size_t fraction = strspn(digits + whole + point, "0123456789");
    in->p = whole + fraction ? digits + whole + point + fraction : start;
    return span(start, in->p);
}

/* Lists a path with the step that matches its anchor, so that the selector keeps what the path will
 * need from the anchor's start, before it has seen the context. */
static void list_start(program *compiled, path *made)
{
    step *at = made->up == FROM_THE_TOP ? NULL : made->context;
    size_t up = made->up == FROM_THE_TOP ? 0 : made->up;
    while (up && at && !at->any_depth) {
        const path *owner = at->owner;
        bool to_the_top = !at->previous && owner->up == FROM_THE_TOP;
        up = up - 1 + (at->previous || to_the_top ? 0 : owner->up);
        at = at->previous ? at->previous : to_the_top ? NULL : owner->context;
    }
    if ((up && !at) || (made->first && !needs_content(made->first)))
        return;
    path **list = up ? &compiled->any_starts : at ? &at->starts : &compiled->document_starts;
    made->next_start = *list;
    *list = made;
}

static bool is_constant(const expression *of)
{
    return of->does == STRING || of->does == NUMBER;
}

static expression *as_truth(reading *in, expression *operand)
{
    if (operand && operand->does >= NUMBER)
        return refuse(in, "a number must be compared with something");
    return operand;
}

static expression *as_string(reading *in, expression *operand)
{
    if (!operand)
        return NULL;
    xmlref_string digits = operand->text;
    operand->route.valued = true;
    if (operand->does == NUMBER && strspn(digits.data, "0123456789") == digits.length &&
        (*digits.data != '0' || digits.length == 1))
        operand->does = STRING;
    if ((gives_truth(operand) || operand->does >= NUMBER))
        return refuse(in, "a function of strings takes a path or a string in quotes");
    return operand;
}

static expression *new_comparison(reading *in, expression *left, unsigned orders, expression *right)
{
    expression *made = new_expression(in, COMPARISON, left, right);
    bool ordering = orders != EQUAL && !(orders & UNORDERED);
    if (!made)
        return NULL;
    made->orders = orders;
    made->numeric = ordering || left->does >= NUMBER || right->does >= NUMBER;
    left->route.valued = right->route.valued = true;
    if ((gives_truth(left) || gives_truth(right)))
        return refuse(in, "a truth value cannot be compared; use 'and', 'or' and not()");
    return made;
}

/* `a/b = 1` means `a/b[. = 1]`, in which form what is found can be remembered. */
static expression *compare_in_last_step(reading *in, expression *nodes, unsigned orders,
                                        expression *constant)
{
    step *outer = in->context, *last = in->context = nodes->route.last;
    expression *self = new_expression(in, NODES, NULL, NULL), **link = &last->predicates;
    in->context = outer;
    while (*link)
        link = &(*link)->next;
    if (!self || !(*link = new_comparison(in, self, orders, constant)))
        return NULL;
    list_start(in->compiled, &self->route);
    return new_expression(in, OR, nodes, NULL);
}

// NOLINTBEGIN(misc-no-recursion): MOST_NESTING bounds it.
static expression *read_expression(reading *in);

/* [8] Predicate, after its '['. A number stands for a comparison with the position. */
static expression *read_predicate(reading *in, step *owner)
{
    step *outer = in->context;
    expression *outer_position = in->latest_position;
    if (++in->predicates > MOST_PREDICATES)
        return refuse(in, "predicates nest more than %d deep", MOST_PREDICATES);
    in->context = owner;
    in->latest_position = NULL;
    expression *made = read_expression(in);
    if (made && made->does == NUMBER && strspn(made->text.data, "0") == made->text.length)
        return refuse(in, "positions count from 1");
    if (made && made->does >= NUMBER)
        made = (in->latest_position = new_expression(in, POSITION, NULL, NULL))
                   ? new_comparison(in, in->latest_position, EQUAL, made)
                   : NULL;
    if (!made)
        return NULL;
    if (!take(in, "]"))
        return refuse_token(in, "']'");
    made->positional = in->latest_position;
    if ((owner->counter_count += made->positional) > MOST_COUNTERS)
        return refuse(in, "a step has more than %d predicates by position", MOST_COUNTERS);
    in->context = outer;
    in->latest_position = outer_position;
    in->predicates--;
    return made;
}

/* [4] Step */
static bool read_step(reading *in, path *owner, bool any_depth)
{
    program *compiled = in->compiled;
    step *before = owner->last;
    if (before && before->kind != ELEMENT)
        return refuse(in, "nothing can follow an attribute or text()");
    step *made = allocate(compiled, sizeof *made), **end = &compiled->steps;
    if (!made)
        return false;
    *made = (step){.previous = before, .owner = owner, .any_depth = any_depth};
    made->first_counter = before ? before->first_counter + before->counter_count : 0;
    list_memo(compiled, &made->findings);
    while (*end)
        end = &(*end)->next_in_program;
    *end = owner->last = *(before ? &before->next : &owner->first) = made;
    if (!read_test(in, made))
        return false;
    compiled->any_attribute |= made->kind == ATTRIBUTE && made->local == ANY_NAME;
    for (expression **link = &made->predicates; take(in, "["); link = &(*link)->next)
        if (!(*link = read_predicate(in, made)))
            return false;
    return true;
}

/* [1] LocationPath */
static bool read_path(reading *in, path *made)
{
    bool absolute = sees(in, "/"), is_loop = made == &in->compiled->loop;
    bool any_depth = take(in, "//");
    made->up = absolute && !is_loop ? FROM_THE_TOP : 0;
    if (!any_depth && take(in, "/") && sees(in, "") && !*in->p)
        return true;
    int steps = 0;
    do {
        if (take(in, "..")) {
            if (is_loop || absolute || made->first || any_depth)
                return refuse(in, "'..' is supported only at the start of a field or predicate, as "
                                  "in ../name");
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
    return true;
}

static expression *read_self(reading *in)
{
    expression *made = new_expression(in, NODES, NULL, NULL);
    if (made)
        list_start(in->compiled, &made->route);
    return made;
}

/* position() or last(), after the ')'. Of arithmetic, only last() - 1 and the like is supported. */
static expression *read_position(reading *in, operation does)
{
    if (!in->predicates)
        return refuse(in, "position() and last() belong in a predicate");
    expression *made = in->latest_position = new_expression(in, does, NULL, NULL);
    if (!made || does != LAST_POSITION || !take(in, "-"))
        return made;
    size_t digits = sees(in, "") ? strspn(in->p, "0123456789") : 0;
    if ((!digits || digits > 9))
        return refuse_token(in, "a whole number of up to nine digits");
    made->less = (uint32_t)strtoul(in->p, NULL, 10);
    in->p += digits;
    return made;
}

/* [16] FunctionCall, after its '(' */
static expression *read_call(reading *in, xmlref_string name)
{
    static const struct {
        char name[16];
        operation does;
        int arguments;
    } functions[] = {{"not", NOT, 1},           {"normalize-space", NORMALIZE_SPACE, 1},
                     {"contains", CONTAINS, 2}, {"starts-with", STARTS_WITH, 2},
                     {"position", POSITION, 0}, {"last", LAST_POSITION, 0}};
    size_t i = 0;
    while (i < LENGTH(functions) && !xmlref_string_is(name, functions[i].name))
        i++;
    if (i == LENGTH(functions))
        return refuse(in, "'%.*s()' is not supported", (int)name.length, name.data);
    operation does = functions[i].does;
    expression *arguments[2] = {0};
    for (int given = 0; given < functions[i].arguments; given++) {
        if (given && !take(in, ","))
            return refuse_token(in, "','");
        expression *read =
            does == NORMALIZE_SPACE && sees(in, ")") ? read_self(in) : read_expression(in);
        if (!(arguments[given] = (does == NOT ? as_truth : as_string)(in, read)))
            return NULL;
    }
    if (!take(in, ")"))
        return refuse_token(in, "')'");
    return arguments[0] ? new_expression(in, does, arguments[0], arguments[1])
                        : read_position(in, does);
}

/* [29] Literal or [30] Number */
static expression *read_constant(reading *in, xmlref_string number)
{
    const char *end = number.length ? NULL : strchr(in->p + 1, *in->p);
    if (!number.length && !end)
        return refuse(in, "a string lacks its closing quote");
    expression *made = new_expression(in, end ? STRING : NUMBER, NULL, NULL);
    if (made)
        made->text = end ? span(in->p + 1, end) : number;
    in->p = end ? end + 1 : in->p;
    return made;
}

/* [15] PrimaryExpr, or a path */
static expression *read_operand(reading *in)
{
    if (take(in, "(")) {
        expression *inner = read_expression(in);
        if (inner && !take(in, ")"))
            return refuse_token(in, "')'");
        if (inner && (sees(in, "[") || sees(in, "/")))
            return refuse(in, "a path cannot go on after ')'");
        return inner;
    }
    xmlref_string number = take_number(in);
    if (number.length || is_quote(*in->p))
        return read_constant(in, number);
    xmlref_string name = take_name(in);
    if (name.length && !xmlref_string_is(name, "text") && take(in, "("))
        return read_call(in, name);
    in->p = name.data;
    expression *made = new_expression(in, NODES, NULL, NULL);
    if (!made || !read_path(in, &made->route))
        return NULL;
    list_start(in->compiled, &made->route);
    return made;
}

/* [23] EqualityExpr and [24] RelationalExpr, with one operator at most */
static expression *read_comparison(reading *in)
{
    static const struct {
        char sign[4];
        unsigned orders;
    } operators[] = {{"=", EQUAL},
                     {"!=", LESS | GREATER | UNORDERED},
                     {"<=", LESS | EQUAL},
                     {"<", LESS},
                     {">=", GREATER | EQUAL},
                     {">", GREATER}};
    expression *left = read_operand(in), *right;
    size_t i = 0;
    while (left && i < LENGTH(operators) && !take(in, operators[i].sign))
        i++;
    if (!left || i == LENGTH(operators))
        return left;
    if (!(right = read_operand(in)))
        return NULL;
    unsigned orders = operators[i].orders;
    unsigned mirrored = (orders & (EQUAL | UNORDERED)) | (orders & LESS ? GREATER : 0) |
                        (orders & GREATER ? LESS : 0);
    if (left->route.last && is_constant(right))
        return compare_in_last_step(in, left, orders, right);
    if (right->route.last && is_constant(left))
        return compare_in_last_step(in, right, mirrored, left);
    return new_comparison(in, left, orders, right);
}

/* [21] OrExpr or [22] AndExpr */
static expression *read_series(reading *in, operation does)
{
    expression *first = NULL, **link = &first;
    do {
        if (!(*link = does == OR ? read_series(in, AND) : read_comparison(in)))
            return NULL;
        link = &(*link)->next;
    } while (take_word(in, does == OR ? "or" : "and"));
    for (expression *each = first; first->next && each; each = each->next)
        if (!as_truth(in, each))
            return NULL;
    return first->next ? new_expression(in, does, first, first->next) : first;
}

/* [14] Expr */
static expression *read_expression(reading *in)
{
    if (++in->nesting > MOST_NESTING)
        return refuse(in, "it nests more than %d deep", MOST_NESTING);
    expression *made = read_series(in, OR);
    in->nesting--;
    return made;
}
// NOLINTEND(misc-no-recursion)

static bool read_end(reading *in)
{
    return (sees(in, "") && !*in->p) || refuse_token(in, "'/' or the end");
}

static expression *read_field(reading *in, bool all_matches)
{
    expression *made = read_expression(in);
    if (!made || !read_end(in))
        return NULL;
    made->route.valued = true;
    if (made->does >= NUMBER)
        return refuse(in, "a field cannot be a number");
    if (all_matches && made->does != NODES)
        return refuse(in, "only a path has several matches");
    return made;
}

bool xmlref_compile_paths(program *compiled, const xmlref_query *query, xmlref_buffer *complaint)
{
    const xmlref_allocator *allocator = query->allocator;
    *compiled = (program){
        .names.allocator = allocator, .uris.allocator = allocator, .blocks.allocator = allocator};
    reading in = {compiled, query, complaint, .text = query->loop, .p = query->loop};
    compiled->fields = allocate(compiled, (query->field_count + 1) * sizeof(expression *));
    if (!compiled->fields || !read_path(&in, &compiled->loop) || !read_end(&in))
        return false;
    in.context = compiled->loop.last;
    for (size_t i = 0; i < query->field_count; i++) {
        in.text = in.p = query->fields[i];
        if (!(compiled->fields[i] = read_field(&in, query->all_matches && query->all_matches[i])))
            return false;
    }
    return true;
}

void xmlref_free_program(program *compiled)
{
    for (memo *each = compiled->memos; each; each = each->next)
        xmlref_buffer_free(&each->slots);
    for (size_t i = 0; i < COUNT(&compiled->blocks, void *); i++)
        xmlref_resize(compiled->blocks.allocator, ITEMS(&compiled->blocks, void *)[i], 0);
    xmlref_buffer_free(&compiled->blocks);
    xmlref_table_free(&compiled->names);
    xmlref_table_free(&compiled->uris);
}
