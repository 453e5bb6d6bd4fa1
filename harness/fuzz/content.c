/* Random elements and what they hold. */
#include "fuzz/author.h"

#include "support/unicode.h"

enum { DEEPEST = 6 };

void put_space(author *a)
{
    if (!with(a, WITH_SPACING) || !one_in(a, 3))
        put(a, SOUND_OR(a, " ", "", "", "\f", "\xC2\xA0", "\v"));
    else if (with(a, WITH_LINE_ENDS))
        put(a, a->xml11 && a->widest > 0xFF && one_in(a, 4)
                   ? ANY(a, "\xC2\x85", "\u2028")
                   : ANY(a, "\r\n", "\r", "\n", " \r\n\t"));
    else
        put(a, ANY(a, "\t", "\n", "  ", "\n  "));
}

void put_optional_space(author *a)
{
    if (with(a, WITH_SPACING) && one_in(a, 5))
        put_space(a);
}

void put_equals(author *a)
{
    put_optional_space(a);
    put(a, SOUND_OR(a, "=", "", "==", " "));
    put_optional_space(a);
}

static uint32_t widest_in(const char *text)
{
    uint32_t widest = 0;
    for (uint32_t c; *text; widest = c > widest ? c : widest)
        text = get_utf8(text, &c);
    return widest;
}

/* The vocabularies have their Fifth Edition names at U+2070 and above U+FFFF. */
static const char *fit_name(const author *a, const char *name, size_t number)
{
    static const char *const plain[] = {"n", "n1", "n-2", "n.3", "_4", "N", "n6", "n7"};
    uint32_t widest = widest_in(name);
    bool prefixed = strchr(name, ':') && strncmp(name, "xml:", strlen("xml:")) != 0;
    return widest > a->widest || (prefixed && !with(a, WITH_NAMESPACES)) ||
                   (!a->can->new_names && (widest == 0x2070 || widest > 0xFFFF))
               ? plain[number]
               : name;
}

const char *element_name(author *a, size_t number)
{
    return fit_name(a, a->words->elements[number], number);
}

const char *attribute_name(author *a, size_t number)
{
    return fit_name(a, a->words->attributes[number], number);
}

static void put_character_reference(author *a, uint32_t c)
{
    int digits = one_in(a, 6) ? 4 + (int)below(a, 10) : 1;
    size_t form = below(a, 3);
    xmlref_buffer_format(a->out,
                         form == 0   ? "&#%0*u"
                         : form == 1 ? "&#x%0*X"
                                     : "&#x%0*x",
                         digits, c);
    put(a, SOUND_OR(a, ";", "", " ;", "g;"));
}

/* The ends of each range and of each length in UTF-8, and what some library takes for a space. */
static uint32_t some_character(author *a)
{
    static const uint32_t edges[] = {0x7F,   0x80,   0x85,   0x9F,    0xA0,    0xE9,    0xFF,
                                     0x100,  0x10A,  0x13C,  0x7FF,   0x800,   0x2028,  0x2029,
                                     0x200B, 0x3000, 0x3C00, 0xD7FF,  0xE000,  0xFDD0,  0xFEFF,
                                     0xFFFD, 0x20AC, 0x212B, 0x10000, 0x1F600, 0x1FFFF, 0x10FFFF};
    return edges[below(a, LENGTH(edges))];
}

static void put_character(author *a, uint32_t c, bool can_refer)
{
    if (c <= a->widest && !(a->xml11 && in_range(c, 0x7F, 0x9F) && c != 0x85))
        xmlref_buffer_append_character(a->out, c);
    else if (can_refer)
        put_character_reference(a, c);
}

static void put_reference(author *a, bool plain)
{
    static const char markup[] = "\t\n\r <>&'\"%;]#x";
    size_t entity = below(a, a->entity_count);
    if (is_fault_due(a)) {
        put(a, ANY(a, "&", "& ", "&;", "&#;", "&#x;", "&#0;", "&#xD800;", "&#xFFFE;", "&#x110000;",
                   "&#X41;", "&#-1;", "&#4294967361;", "&amp", "&nbsp;", "&AMP;", "&toString;"));
    } else if (a->entity_count && !one_in(a, 3) && (!plain || a->entities[entity].plain)) {
        put(a, "&");
        put(a, a->entities[entity].name);
        put(a, SOUND_OR(a, ";", "", " ;"));
    } else if (!with(a, WITH_REFERENCES)) {
        put(a, "r");
    } else if (one_in(a, 2)) {
        put(a, ANY(a, "&lt;", "&gt;", "&amp;", "&apos;", "&quot;", "&amp;lt;", "&amp;#38;",
                   "&#38;amp;", "&#13;&#10;", "]]&gt;"));
    } else {
        put_character_reference(a, a->xml11 && one_in(a, 4) ? 1 + (uint32_t)below(a, 31)
                                   : with(a, WITH_UNICODE) && one_in(a, 2)
                                       ? some_character(a)
                                       : (uint32_t)markup[below(a, sizeof markup - 1)]);
    }
}

static void put_word(author *a, bool can_refer)
{
    const char *word = a->words->values[below(a, VALUE_WORDS)];
    for (uint32_t c; *word;) {
        word = get_utf8(word, &c);
        put_character(a, c, can_refer);
    }
}

/* It ends near a power of two, where buffers and vectors do. */
static void put_long_run(author *a)
{
    size_t power = 8u << below(a, one_in(a, 16) ? 12 : 5), length = power - below(a, 6);
    const char *filler = ANY(a, "x", "x", " ", "\n", "]");
    size_t end = one_in(a, 2) ? length : a->out->length + length;
    if (end > a->out->length && xmlref_buffer_reserve(a->out, end - a->out->length)) {
        memset(a->out->data + a->out->length, *filler, end - a->out->length);
        a->out->length = end;
    }
}

/* Characters for any construct. `closer` is what would end it, and `literal` says that references
 * and tags mean nothing in it. */
static void put_piece(author *a, const char *closer, bool literal)
{
    size_t kind = below(a, 12), start = a->out->length;
    if (is_fault_due(a)) {
        put(a, ANY(a, closer, closer, "<", "\x01", "\x0B", "\xEF\xBF\xBE", "\xEF\xBF\xBF"));
        return;
    }
    if (kind < 3 && !literal)
        put_reference(a, is_quote(*closer));
    else if (kind < 2 && with(a, WITH_PUNCTUATION))
        put(a, ANY(a, "<", "&", "&amp;", "&#10;", "<a>", "</a>", "<!", "<?x", "<![CDATA[", "]>"));
    else if (kind == 3 || kind == 4)
        put(a, with(a, WITH_LINE_ENDS) ? ANY(a, "\r", "\r\n", "\n", "\t", " ", "\n\r", "\r\r\n")
                                       : ANY(a, " ", "  ", "\t", "\n"));
    else if (kind == 5 && with(a, WITH_UNICODE))
        put_character(a, some_character(a), !literal);
    else if ((kind == 6 || kind == 7) && with(a, WITH_PUNCTUATION))
        put(a, ANY(a, ">", "]", "]]", "]]>", "-", "--", "-->", "?", "?>", "'", "\"", "/", "/>", "=",
                   "%", "%p;", ";", "[", "\\", " a='1'"));
    else if (kind == 8 && with(a, WITH_LONG_RUNS) && one_in(a, 4))
        put_long_run(a);
    else
        put_word(a, !literal);
    size_t length = strlen(closer), from = start < length - 1 ? 0 : start - (length - 1);
    if (a->out->length > start &&
        memchr(a->out->data + start, closer[length - 1], a->out->length - start) &&
        memmem(a->out->data + from, a->out->length - from, closer, length))
        a->out->length = start;
}

static void put_pieces(author *a, const char *closer, bool literal)
{
    for (size_t count = below(a, 5); count; count--)
        put_piece(a, closer, literal);
}

void put_value_text(author *a, char quote)
{
    put_pieces(a, (char[]){quote, '\0'}, false);
}

void put_value(author *a)
{
    const char *quote = ANY(a, "\"", "\"", "'");
    put(a, SOUND_OR(a, quote, "", "`"));
    put_value_text(a, *quote);
    put(a, SOUND_OR(a, quote, "", "'\""));
}

static void put_comment(author *a)
{
    put(a, SOUND_OR(a, "<!--", "<!-", "<! --", "<!"));
    put_pieces(a, "--", true);
    if (a->out->data[a->out->length - 1] == '-' && one_in(a, 1 + !!a->fault_in))
        put(a, " ");
    put(a, SOUND_OR(a, "-->", "--->", "->", "-- >", "--!>"));
}

static void put_pi(author *a)
{
    put(a, "<?");
    put(a, SOUND_OR(a, ANY(a, "p", "php", "xml-stylesheet", "xmlx", "x", "mso-application"), "",
                    "xml", "XML", " p", "1", "p:q"));
    if (!one_in(a, 4)) {
        put_space(a);
        put_pieces(a, "?>", true);
    }
    put(a, SOUND_OR(a, "?>", ">", "? >"));
}

void put_misc(author *a)
{
    size_t kind = below(a, 3);
    if (kind == 0 && with(a, WITH_COMMENTS))
        put_comment(a);
    else if (kind == 1 && with(a, WITH_PIS))
        put_pi(a);
    else if (is_fault_due(a))
        put(a, ANY(a, "x", "&#32;", "<![CDATA[]]>", "<a/>", "</a>", "<!DOCTYPE a>", "]]>"));
    else
        put_space(a);
}

static void put_binding(author *a, const char *prefix, const char *uri)
{
    put_space(a);
    put(a, *prefix ? "xmlns:" : "xmlns");
    put(a, prefix);
    put_equals(a);
    put(a, "\"");
    uri = SOUND_OR(a, uri, "", "http://www.w3.org/2000/xmlns/",
                   "http://www.w3.org/XML/1998/namespace");
    if (*uri && a->has_uri_entity && one_in(a, 2))
        uri = ANY(a, "&uri;", "&uri;:1");
    else if (*uri && with(a, WITH_REFERENCES) && one_in(a, 8))
        put_character_reference(a, (uint8_t)*uri++);
    put(a, uri);
    put(a, "\"");
}

/* The root binds both prefixes, and any other element may bind them anew. */
static void put_bindings(author *a, bool root)
{
    const vocabulary *words = a->words;
    if (one_in(a, root ? 2 : 6))
        put_binding(a, "", ANY(a, words->uri, words->uri, words->prefix_uri, ""));
    if ((root || one_in(a, 8)) && widest_in(words->prefix) <= a->widest && !is_fault_due(a))
        put_binding(a, words->prefix, root ? words->prefix_uri : ANY(a, words->uri, "urn:z"));
    if ((root || one_in(a, 8)) && !is_fault_due(a))
        put_binding(a, "p", ANY(a, "urn:p", "urn:P", words->uri));
    if (a->xml11 && one_in(a, 8))
        put_binding(a, "u", ANY(a, "", "urn:u"));
    if (one_in(a, 40))
        put_binding(a, "xml", "http://www.w3.org/XML/1998/namespace");
}

static void put_attribute(author *a, const char *prefix, const char *name)
{
    put_space(a);
    put(a, SOUND_OR(a, prefix, "-", "1", ":", "u:", "p:p:", "\xC3\x97"));
    put(a, name);
    put_equals(a);
    put_value(a);
}

static void put_attributes(author *a, bool root)
{
    size_t count = below(a, root ? 4 : 3), bindings_at = below(a, count + 1);
    size_t first = below(a, ATTRIBUTE_WORDS), step = 1 + 2 * below(a, 2);
    for (size_t i = 0; i <= count; i++) {
        const char *name = attribute_name(a, (first + i * step) % ATTRIBUTE_WORDS);
        if (i == bindings_at && with(a, WITH_NAMESPACES))
            put_bindings(a, root);
        if (i == count)
            break;
        put_attribute(a, "", name);
        if (is_fault_due(a))
            put_attribute(a, "", name);
        else if (with(a, WITH_NAMESPACES) && !strchr(name, ':') && one_in(a, 6))
            put_attribute(a, "p:", name);
    }
    if (one_in(a, 24))
        put(a, ANY(a, " xml:space='preserve'", " xml:space='default'"));
    for (size_t i = with(a, WITH_LONG_RUNS) && one_in(a, 32) ? below(a, 40) : 0; i; i--)
        xmlref_buffer_format(a->out, " k%zu='%zu'", i, i);
}

/* NOLINTBEGIN(misc-no-recursion): no deeper than DEEPEST. */
void put_element(author *a, size_t depth)
{
    const char *name = element_name(a, depth ? below(a, ELEMENT_WORDS) : 0);
    const char *prefix = with(a, WITH_NAMESPACES) && !strchr(name, ':') && one_in(a, 6) ? "p:" : "";
    put(a, SOUND_OR(a, "<", "< ", "<<", "<.", ""));
    put(a, prefix);
    put(a, name);
    put_attributes(a, !depth);
    put_optional_space(a);
    if (one_in(a, depth ? 3 : 30)) {
        put(a, SOUND_OR(a, "/>", "/ >", ">", "//>", "/"));
        return;
    }
    put(a, SOUND_OR(a, ">", "", "/>"));
    put_content(a, depth + 1);
    put(a, SOUND_OR(a, "</", "</ ", "<", "</p:", "< /"));
    put(a, prefix);
    put(a, SOUND_OR(a, name, "", "z", element_name(a, 1)));
    put_optional_space(a);
    put(a, SOUND_OR(a, ">", "", "/>", " a=''>", "x>"));
}

/* Enough open elements, or a name long enough, to outgrow a small stack or buffer. */
static void put_nest(author *a, size_t depth)
{
    bool deep = one_in(a, 2);
    size_t size = (8u << below(a, deep ? 3 : 5)) - 2;
    size += below(a, 5);
    int digits = deep ? 1 : (int)size - 1;
    for (size_t i = 0; i < (deep ? size : 1); i++)
        xmlref_buffer_format(a->out, "<n%0*zu>", digits, i);
    put_content(a, depth + 1);
    for (size_t i = deep ? size : 1; i--;)
        xmlref_buffer_format(a->out, "</n%0*zu>", digits, i);
}

void put_content(author *a, size_t depth)
{
    for (size_t count = below(a, 5) + (depth == 1 ? 2 : 0); count && a->fuel; count--) {
        size_t kind = below(a, 10);
        a->fuel--;
        if (kind < 4 && depth < DEEPEST) {
            (with(a, WITH_NESTING) && one_in(a, 32) ? put_nest : put_element)(a, depth);
        } else if (kind == 4 && with(a, WITH_CDATA)) {
            put(a, SOUND_OR(a, "<![CDATA[", "<![cdata[", "<![CDATA [", "<![ CDATA[", "<!["));
            put_pieces(a, "]]>", true);
            put(a, SOUND_OR(a, "]]>", "]>", "]] >"));
        } else if (kind == 5) {
            put_misc(a);
        } else if (kind == 6) {
            put_reference(a, false);
        } else {
            put_pieces(a, "]]>", false);
        }
    }
}
/* NOLINTEND(misc-no-recursion) */
