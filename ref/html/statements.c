/* Reading the lines of a grammar. docs/html.md describes them.
 *
 * Each function reads from the current word on, and returns false at a mistake. */
#include "core/characters.h"
#include "grammar.h"

typedef struct reader {
    xmlref_html_grammar *grammar;
    const char *next, *end;       /* of the line, less any comment */
    xmlref_string word;           /* as written; empty at the end of the line */
    char lower[LONGEST_NAME + 6]; /* the same in lower case, cut short if it is too long */
    type_set subjects;
} reader;

typedef struct keyword {
    const char *word;
    unsigned groups;
    reading reading;
} keyword;

static const keyword flows[] = {
    {"flo_pcdata", GROUP_TEXT, READ_MARKUP},
    {"flo_inline", GROUP_INLINE | GROUP_ANYWHERE, READ_MARKUP},
    {"flo_block", GROUP_BLOCK | GROUP_ANYWHERE, READ_MARKUP},
    {"flo_mixed", GROUP_INLINE | GROUP_BLOCK | GROUP_ANYWHERE, READ_MARKUP},
    {"flo_transparent", GROUP_INLINE | GROUP_OF_PARENT | GROUP_ANYWHERE, READ_MARKUP},
    {"flo_empty", 0, READ_EMPTY},
    {"flo_void", 0, READ_VOID},
    {"flo_cdata", GROUP_TEXT, READ_CDATA},
    {"flo_rcdata", GROUP_TEXT, READ_RCDATA},
    {0},
};

static const keyword groups[] = {
    {"grp_inline", GROUP_INLINE, READ_MARKUP},
    {"grp_block", GROUP_BLOCK, READ_MARKUP},
    {"grp_head", GROUP_HEAD, READ_MARKUP},
    {"grp_anywhere", GROUP_ANYWHERE, READ_MARKUP},
    {0},
};

static void next_word(reader *in)
{
    while (in->next < in->end && is_space(*in->next))
        in->next++;
    in->word = (xmlref_string){in->next, 0};
    size_t kept = 0;
    for (; in->next < in->end && !is_space(*in->next); in->next++, in->word.length++)
        if (kept < sizeof in->lower - 1)
            in->lower[kept++] = to_lower(*in->next);
    in->lower[kept] = '\0';
}

static bool expected(reader *in, const char *what)
{
    char shown[41] = {0};
    for (size_t i = 0; i < in->word.length && i < sizeof shown - 1; i++)
        shown[i] = in_range((uint8_t)in->word.data[i], '!', '~') ? in->word.data[i] : '?';
    return xmlref_html_refuse(in->grammar, in->grammar->latest_line,
                              *shown ? "expected %s, found '%s'"
                                     : "expected %s, found the end of the line%s",
                              what, shown);
}

static bool take(reader *in, const char *word)
{
    bool found = strcmp(in->lower, word) == 0;
    if (found)
        next_word(in);
    return found;
}

static const keyword *find_keyword(const reader *in, const keyword *table)
{
    while (table->word && strcmp(table->word, in->lower) != 0)
        table++;
    return table->word ? table : NULL;
}

static bool at_element(const reader *in)
{
    return strncmp(in->lower, "ele_", 4) == 0;
}

/* Letters, digits, '-', '.' and '_' after a letter; or two such names and a colon. */
static bool is_element_name(const char *name)
{
    for (int piece = 0; piece < 2 && is_letter((uint8_t)*name); piece++, name++) {
        while (*name != ':' && (uint8_t)*name < 0x80 && is_name_char((uint8_t)*name))
            name++;
        if (*name != ':')
            return !*name;
    }
    return false;
}

/* Adds the current word to a set, which is the latest one begun. */
static bool element(reader *in, type_set *set)
{
    xmlref_html_grammar *grammar = in->grammar;
    if (!is_element_name(in->lower + 4) || in->word.length > 4 + LONGEST_NAME)
        return expected(in, "a name of up to 64 ASCII letters, digits or hyphens after 'ELE_'");
    if (set->count == MOST_LISTED)
        return expected(in, "no more than 256 elements in a list");
    size_t number = xmlref_html_mention(grammar, xmlref_string_of(in->lower + 4));
    if (!set->count++)
        set->first = grammar->listed.length / sizeof number;
    next_word(in);
    return number != XMLREF_ABSENT &&
           xmlref_buffer_append(&grammar->listed, &number, sizeof number);
}

/* elements ::= ELE_name+ */
static bool elements(reader *in, type_set *set)
{
    if (!at_element(in))
        return expected(in, "an element, such as ELE_acme");
    while (at_element(in))
        if (!element(in, set))
            return false;
    return true;
}

/* members ::= (ELE_name | GRP_name | FLO_name)+, of the flows that hold markup */
static bool members(reader *in, type_set *set)
{
    for (;;) {
        const keyword *found =
            at_element(in) ? NULL : find_keyword(in, *in->lower == 'g' ? groups : flows);
        if (found && found->reading == READ_MARKUP) {
            set->groups |= found->groups;
            next_word(in);
        } else if (!at_element(in)) {
            return set->groups || set->count ||
                   expected(in, "an element, a group, FLO_pcdata, FLO_transparent, FLO_inline, "
                                "FLO_block or FLO_mixed");
        } else if (!element(in, set)) {
            return false;
        }
    }
}

static element_type *subject(const reader *in, size_t i)
{
    return i < in->subjects.count ? listed_type(in->grammar, in->subjects, i) : NULL;
}

/* inclusion ::= 'included' 'in' (GRP_name+ | 'no' 'group') */
static bool inclusion(reader *in)
{
    unsigned all = 0;
    if (!take(in, "in"))
        return expected(in, "'in'");
    bool none = take(in, "no") && take(in, "group");
    for (const keyword *found; !none && (found = find_keyword(in, groups)); next_word(in))
        all |= found->groups;
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->groups = all;
    return ((all || none) && !*in->lower) ||
           expected(in, "GRP_inline, GRP_block, GRP_head or GRP_anywhere");
}

static bool define(reader *in, type_set children, reading how)
{
    for (size_t i = 0; subject(in, i); i++) {
        element_type *type = subject(in, i);
        type->children = children;
        type->reading = how;
        type->refuses_unknown = false;
        type->defined = true;
        type->where = in->grammar->latest_line;
    }
    if (take(in, "included"))
        return inclusion(in);
    return !*in->lower || expected(in, "'included in' or the end of the line");
}

/* 'contains' (members inclusion? | 'no' 'unknown' 'element') */
static bool contents(reader *in)
{
    type_set children = {0};
    if (take(in, "no")) {
        for (size_t i = 0; subject(in, i); i++)
            subject(in, i)->refuses_unknown = true;
        return (take(in, "unknown") && take(in, "element")) || expected(in, "'unknown element'");
    }
    if (!members(in, &children))
        return false;
    if (children.count || children.groups != GROUP_TEXT)
        children.groups |= GROUP_ANYWHERE;
    return define(in, children, READ_MARKUP);
}

/* 'is' 'a'? FLO_name inclusion? */
static bool flow(reader *in, bool after_article)
{
    const keyword *found = find_keyword(in, flows);
    if (!found)
        return expected(in, after_article || *in->lower == 'f'
                                ? "FLO_empty, FLO_void, FLO_pcdata, FLO_cdata, FLO_rcdata, "
                                  "FLO_transparent, FLO_inline, FLO_block or FLO_mixed"
                                : "a flow such as FLO_inline, 'included in', 'supplied before', "
                                  "'never supplied', 'a scope' or 'the root'");
    next_word(in);
    return define(in, (type_set){.groups = found->groups}, found->reading);
}

/* 'is' 'supplied' 'for' 'a' 'stray' 'end' 'tag' */
static bool supplied_for_stray(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->answers_stray_end = true;
    return (take(in, "a") && take(in, "stray") && take(in, "end") && take(in, "tag")) ||
           expected(in, "'for a stray end tag'");
}

/* 'is' 'supplied' 'before' members ('in' elements)? ('as' 'a' 'last' 'resort')? */
static bool supplied(reader *in)
{
    xmlref_html_grammar *grammar = in->grammar;
    supply line = {.where = grammar->latest_line};
    if (!take(in, "before"))
        return take(in, "for") ? supplied_for_stray(in) : expected(in, "'before' or 'for'");
    if (!members(in, &line.before) || (take(in, "in") && !elements(in, &line.parents)))
        return false;
    line.last_resort = take(in, "as");
    if (line.last_resort && !(take(in, "a") && take(in, "last") && take(in, "resort")))
        return expected(in, "'as a last resort'");
    for (size_t i = 0; subject(in, i); i++) {
        if (grammar->supply_count == MOST_SUPPLIES)
            return xmlref_html_refuse(grammar, line.where,
                                      "expected no more than %d start tags to be supplied",
                                      MOST_SUPPLIES);
        line.type = subject(in, i)->number;
        grammar->supplies[grammar->supply_count++] = line;
    }
    return true;
}

/* 'is' 'never' 'supplied' */
static bool never_supplied(reader *in)
{
    xmlref_html_grammar *grammar = in->grammar;
    size_t kept = 0;
    for (size_t i = 0; i < grammar->supply_count; i++)
        if (!set_has(grammar, in->subjects, type_numbered(grammar, grammar->supplies[i].type)))
            grammar->supplies[kept++] = grammar->supplies[i];
    grammar->supply_count = kept;
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->answers_stray_end = false;
    return take(in, "supplied") || expected(in, "'supplied'");
}

/* 'is' 'the' 'root' ('of' elements)? */
static bool root(reader *in)
{
    xmlref_html_grammar *grammar = in->grammar;
    if (!take(in, "root"))
        return expected(in, "'root'");
    if (subject(in, 1))
        return xmlref_html_refuse(grammar, grammar->latest_line, "expected only one root");
    grammar->root = subject(in, 0)->number;
    grammar->root_line = grammar->latest_line;
    grammar->parts = (type_set){0};
    return !take(in, "of") || elements(in, &grammar->parts);
}

/* 'is' ('no' 'scope' | 'a'? 'scope' ('except'? 'for' members)?) */
static bool scope(reader *in, bool any)
{
    type_set scoped = {0};
    bool except = any && take(in, "except"), listed = any && take(in, "for");
    if (except && !listed)
        return expected(in, "'for'");
    if (listed && !members(in, &scoped))
        return false;
    for (size_t i = 0; subject(in, i); i++) {
        subject(in, i)->scope = !any ? NO_SCOPE : listed && !except ? SCOPE_FOR : SCOPE_EXCEPT_FOR;
        subject(in, i)->scoped = scoped;
    }
    return true;
}

/* 'keeps' 'white' 'space' */
static bool keeps(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->flags |= XMLREF_HTML_KEEPS_SPACE;
    return (take(in, "white") && take(in, "space")) || expected(in, "'white space'");
}

/* 'is' 'foreign' */
static bool foreign(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->foreign = true;
    return true;
}

/* 'share' 'their' 'end' 'tags' */
static bool share(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->alike = in->subjects;
    return (take(in, "their") && take(in, "end") && take(in, "tags")) ||
           expected(in, "'their end tags'");
}

/* 'ends' ('its' | 'their') 'like' */
static bool ends(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->rivals = in->subjects;
    return ((take(in, "its") || take(in, "their")) && take(in, "like")) ||
           expected(in, "'its like'");
}

/* 'drops' 'a' 'first' 'line' 'break' */
static bool drops(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->drops_line_break = true;
    return (take(in, "a") && take(in, "first") && take(in, "line") && take(in, "break")) ||
           expected(in, "'a first line break'");
}

/* 'never' 'nests' */
static bool never_nests(reader *in)
{
    for (size_t i = 0; subject(in, i); i++)
        subject(in, i)->never_nests = true;
    return take(in, "nests") || take(in, "nest") || expected(in, "'nests'");
}

static bool predicate(reader *in)
{
    if (take(in, "contains") || take(in, "contain"))
        return contents(in);
    if (take(in, "keeps") || take(in, "keep"))
        return keeps(in);
    if (take(in, "drops") || take(in, "drop"))
        return drops(in);
    if (take(in, "never"))
        return never_nests(in);
    if (take(in, "ends") || take(in, "end"))
        return ends(in);
    if (take(in, "share"))
        return share(in);
    if (!take(in, "is") && !take(in, "are"))
        return expected(in, "'is', 'contains', 'keeps', 'ends', 'share', 'drops' or 'never nests'");
    if (take(in, "included"))
        return inclusion(in);
    if (take(in, "supplied"))
        return supplied(in);
    if (take(in, "never"))
        return never_supplied(in);
    if (take(in, "foreign"))
        return foreign(in);
    if (take(in, "the"))
        return root(in);
    bool none = take(in, "no"), article = !none && (take(in, "a") || take(in, "an"));
    if (take(in, "scope") || take(in, "scopes"))
        return scope(in, !none);
    return none ? expected(in, "'scope'") : flow(in, article);
}

static bool sentence(reader in)
{
    return elements(&in, &in.subjects) && predicate(&in) &&
           (!*in.lower || expected(&in, "the end of the line"));
}

/* Reads the rest of the line into the grammar for pages with a DOCTYPE. */
static bool sentence_with_doctype(reader in)
{
    xmlref_html_grammar *grammar = in.grammar;
    if (!grammar->with_doctype && !xmlref_html_branch(grammar))
        return false;
    in.grammar = grammar->with_doctype;
    in.grammar->latest_line = grammar->latest_line;
    if (sentence(in))
        return true;
    grammar->mistake = in.grammar->mistake;
    return false;
}

/* line ::= (('with' 'a' 'DOCTYPE:')? elements predicate)? ('#' comment)? */
static bool statement(xmlref_html_grammar *grammar, const char *start, const char *end)
{
    const char *comment = memchr(start, '#', (size_t)(end - start));
    reader in = {.grammar = grammar, .next = start, .end = comment ? comment : end};
    if (memchr(start, '\0', (size_t)(end - start)))
        return xmlref_html_refuse(grammar, grammar->latest_line,
                                  "expected UTF-8 text, found a zero byte; is this UTF-16?");
    next_word(&in);
    if (take(&in, "with"))
        return take(&in, "a") && take(&in, "doctype:") ? sentence_with_doctype(in)
                                                       : expected(&in, "'With a DOCTYPE:'");
    return !*in.lower || (sentence(in) && (!grammar->with_doctype || sentence_with_doctype(in)));
}

bool xmlref_html_read_statements(xmlref_html_grammar *grammar, xmlref_string text)
{
    grammar->latest_line.line = 1;
    if (!text.length)
        return true;
    const char *p = text.data, *end = p + text.length;
    if (text.length >= 3 && memcmp(p, "\xEF\xBB\xBF", 3) == 0)
        p += 3;
    for (;; grammar->latest_line.line++) {
        const char *start = p;
        while (p < end && *p != '\n' && *p != '\r')
            p++;
        if (!statement(grammar, start, p))
            return false;
        p += end - p > 1 && p[0] == '\r' && p[1] == '\n';
        if (p == end || ++p == end)
            return true;
    }
}
