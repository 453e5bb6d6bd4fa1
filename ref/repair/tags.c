/* Repairs of start tags and end tags. */
#include "repair.h"

/* Reads on from `p` in a value that is taken to end at `stop`. It began at `first` in `scratch`. */
static const char *value_up_to(xmlref_parser *parser, const char *p, const char *stop, size_t first,
                               xmlref_string *value)
{
    parser->rebuilt = true;
    while (p) {
        const char *end = p;
        while (end < stop && *end != '&')
            end++;
        if (!xmlref_append_normalised(parser, p, end))
            return NULL;
        *value = (xmlref_string){NULL, parser->scratch.length - first};
        if (end >= stop)
            return end;
        p = xmlref_reference_in_value(parser, end);
    }
    return NULL;
}

/* A '<' is kept, unless it shows that the closing quote is missing. Then the value is read again,
 * to where it is taken to end. The end of the text ends a value too. */
const char *xmlref_repair_value(xmlref_parser *parser, const fault *found)
{
    const char *p = found->at, *quote = found->began.at;
    if (!found->value)
        return append(parser, &parser->scratch, p, 1) ? p + 1 : NULL;
    const char *stop = *p ? xmlref_guess_value_end(parser, quote + 1, p, *quote) : p;
    if (!stop || !*p)
        return stop;
    size_t first = parser->scratch.length - found->value->length;
    if (stop <= p)
        parser->scratch.length = first;
    p = value_up_to(parser, stop <= p ? quote + 1 : p, stop, first, found->value);
    return p ? p + (*p == *quote) : NULL;
}

/* Attribute, however it is written, in a tag that has a '>' at `close`. */
static const char *loose_attribute(xmlref_parser *parser, const char *p, const char *close)
{
    const char *local = p, *name_end = skip_name_chars(p, &local), *value = skip_space(name_end);
    xmlref_attribute *added = add_attribute(parser, p, local, name_end);
    if (!added)
        return NULL;
    parser->doubtful = true;
    if (*value != '=' && !is_quote(*value)) {
        added->value = xmlref_string_of("");
        return name_end;
    }
    while (*value == '=' || is_space(*value))
        value++;
    if (is_quote(*value))
        return xmlref_att_value(parser, value, &added->value);
    const char *end = value;
    while (end < close && !is_space(*end) && !is_quote(*end))
        end++;
    /* A last '/' ends an empty element, unless an earlier one shows that the value is a path. */
    if (end == close && end > value && memchr(value, '/', (size_t)(end - value)) == end - 1)
        end--;
    return value_up_to(parser, value, end, parser->scratch.length, &added->value);
}

/* Whether, before any quote, most of the words have no '=', and one of those is no name. */
static bool is_mostly_words(const char *p, const char *close)
{
    size_t words = 0, attributes = 0;
    bool unnamed = false;
    for (const char *word; (word = p = skip_space(p)) < close && !is_quote(*p);) {
        while (p < close && !is_space(*p) && !is_quote(*p))
            p++;
        bool attribute = memchr(word, '=', (size_t)(p - word));
        attributes += attribute;
        words += !attribute;
        const char *rest = word + (starts_name(word) ? name_at(word).length : 0);
        unnamed |= !attribute && rest != p && *rest != '/';
    }
    return unnamed && words > 2 * attributes;
}

/* Whether what follows the name at `p`, as far as the bracket `close`, is prose and not a tag. */
static bool is_prose(const char *p, const char *close)
{
    const char *word = skip_space(p), *rest = word + name_at(word).length;
    if (*close == '<')
        return word == p || word != close;
    if (*p == '/' || !*close)
        return *p == '/' ? skip_space(p + 1) != close : !is_space(*p);
    if (!is_space(*p) && *p != '=' && !is_quote(*p))
        return true;
    bool one_word = (rest == word || starts_name(word)) && skip_punctuation(rest, close) == close &&
                    (rest == word || !is_space(close[-1]));
    return !one_word && (!memchr(p, '=', (size_t)(close - p)) || is_mostly_words(p, close));
}

/* Where a value ends if the quote before `p` opens the next one: before white space, a name and
 * '='. */
static const char *before_next_attribute(const char *start, const char *p)
{
    const char *equals = p - 2, *name = equals;
    if (equals <= start || *equals != '=' || is_space(*p))
        return p;
    while (name > start && !is_space(name[-1]))
        name--;
    return name > start && starts_name(name) && name + name_at(name).length == equals ? name - 1
                                                                                      : p;
}

/* The true closing quote of a value that has such quotes within it, and seemed to end at `p`. Just
 * `p` if an '=' comes first, or if white space and two quotes are more like a missing '='. */
static const char *later_quote(const char *p, const char *close)
{
    for (const char *quote = p; (quote = scan_to_any(quote, p[-1], '=', '>')) < close; quote++) {
        const char *next = skip_space(quote + 1), *rest = next + name_at(next).length;
        if (*quote != '=' && quote > p &&
            (next == close || looking_at(next, "/>") || (next > quote + 1 && *rest == '=')))
            return quote;
        if (*quote == '=' || is_space(*p))
            break;
    }
    return p;
}

/* The last value seemed to end at `p`. It lacked its quote if it has the tag's only '>', or if it
 * ends as the next attribute begins. Otherwise it may go on to a later quote. */
static const char *reopen_last_value(xmlref_parser *parser, const char *p, const char *close)
{
    xmlref_attribute *last = LAST(&parser->attributes, xmlref_attribute);
    const char *start = scan_to_any(last->name.data, '"', '\'', '\0') + 1,
               *end = *close == '>' ? before_next_attribute(start, p)
                                    : xmlref_unclosed_value_end(parser, start, p);
    if (end == p && *close == '>' && p[-1] == start[-1])
        end = later_quote(p, close);
    if (end == p)
        return p;
    parser->scratch.length -= last->value.data ? 0 : last->value.length;
    return value_up_to(parser, start, end, parser->scratch.length, &last->value);
}

/* `p` is the end of the name, or of the last attribute that was whole. */
const char *xmlref_repair_start_tag(xmlref_parser *parser, const char *p)
{
    const char *tag = parser->token, *close = next_bracket(parser, p);
    if (!close || (!parser->attributes.length && !*p))
        return xmlref_drop(parser, tag, close);
    if (!parser->attributes.length && is_prose(p, close))
        return parser->depth ? as_text(parser, tag, 1) : xmlref_supply_root(parser, tag);
    if (parser->attributes.length &&
        !((p = reopen_last_value(parser, p, close)) && (close = next_bracket(parser, p))))
        return NULL;
    bool empty = false;
    while (p < close && *close != '<') {
        empty = *p == '/' || (empty && is_space(*p));
        if (!starts_name(p)) {
            uint32_t c;
            if (!(p = xmlref_drop(parser, p,
                                  name_at(p).length ? p + name_at(p).length : get_utf8(p, &c))))
                return NULL;
        } else if (!(p = loose_attribute(parser, p, close)) ||
                   (p > close && !(close = next_bracket(parser, p)))) {
            return NULL;
        }
    }
    /* With no '>' before the next '<', the tag ends here, and what is left of it is text. */
    if (*close == '<')
        return xmlref_open_element(parser, p + (*p == '/'), *p == '/');
    return xmlref_open_element(parser, close + (*close == '>'), empty);
}

static const char *close_elements(xmlref_parser *parser, const char *p)
{
    bool more = parser->depth - 1 > state_of(parser)->close_to;
    return more ? xmlref_pop_element(parser, p) : xmlref_end_element(parser, p);
}

const char *xmlref_close_to(xmlref_parser *parser, size_t depth, const char *p)
{
    state_of(parser)->close_to = depth;
    parser->step = close_elements;
    return p;
}

/* An end tag matches without regard to letter case, or to colons, which a repair may have changed.
 */
static bool set_key(xmlref_parser *parser, xmlref_string name)
{
    parser->key.length = 0;
    if (!append_string(parser, &parser->key, name))
        return false;
    for (size_t i = 0; i < name.length; i++)
        parser->key.data[i] = to_lower(name.data[i]);
    xmlref_remove_colons(xmlref_buffer_string(&parser->key));
    return true;
}

/* Brings `open_names` up to date. Only a bad end tag pays for it, and once for each element. */
static bool index_open_elements(xmlref_parser *parser)
{
    element *open = ITEMS(&parser->elements, element);
    size_t count = parser->depth;
    while (count && !open[count - 1].marked)
        count--;
    xmlref_table_truncate(&state_of(parser)->open_names, count);
    for (; count < parser->depth; open[count++].marked = true)
        if (!set_key(parser, open[count].name) ||
            !add(parser, &state_of(parser)->open_names, xmlref_buffer_string(&parser->key), 0))
            return false;
    return true;
}

size_t xmlref_find_open(xmlref_parser *parser, xmlref_string name)
{
    if (!index_open_elements(parser) || !set_key(parser, name))
        return XMLREF_ABSENT;
    return xmlref_table_find(&state_of(parser)->open_names, xmlref_buffer_string(&parser->key));
}

/* Whether two names of some length differ only in two neighbouring characters. */
static bool is_misspelling(xmlref_string a, xmlref_string b)
{
    size_t shorter = a.length < b.length ? a.length : b.length, same = 0;
    while (same < shorter && a.data[same] == b.data[same])
        same++;
    for (size_t back = 1; same < shorter && a.data[a.length - back] == b.data[b.length - back];
         back++)
        same++;
    return same >= 3 && same + 2 >= a.length + b.length - shorter;
}

const char *xmlref_repair_end_tag(xmlref_parser *parser, const char *p)
{
    xmlref_string name = name_at(skip_space(p + 2)), wanted = innermost(parser)->name;
    const char *end = name.data + name.length, *close = next_bracket(parser, end);
    if (!close)
        return NULL;
    bool closed = *close == '>' && skip_punctuation(end, close) == close,
         tidy = closed && name.data == p + 2;
    if (closed)
        end = close + 1;
    else if (name.length > wanted.length && memcmp(name.data, wanted.data, wanted.length) == 0)
        end = name.data + (name.length = wanted.length);
    size_t depth = xmlref_find_open(parser, name);
    if (parser->status != RUNNING)
        return NULL;
    if (depth == XMLREF_ABSENT && tidy && (!name.length || is_misspelling(name, wanted)))
        depth = parser->depth - 1;
    bool cut_off = !closed && !*end;
    if (depth == XMLREF_ABSENT && !cut_off && !(tidy && starts_name(name.data)))
        return as_text(parser, p, 1);

    /* A stray end tag is dropped, and so is one that would reach outside its entity. */
    return depth == XMLREF_ABSENT || depth < parser->frame.depth
               ? xmlref_drop(parser, p, end)
               : xmlref_close_to(parser, depth, end);
}
