#include "compare/doubts.h"

#include "run/tokens.h"
#include "support/words.h"

/* A command cannot say that it stopped at a limit, so past these sizes it may reject anything. */
enum { LONG_NAME = 200, DEEP = 50, MANY_ATTRIBUTES = 100, LONG_DOCUMENT = 16 << 10 };
enum { DECLARATION_READ = 512 };
enum { REFERRED = 1, ENTITY = 2, UNPARSED = 4, ELEMENT = 8, NOTATION = 16 };

void add_need(xmlref_buffer *needs, const char *prefix, xmlref_string name)
{
    size_t before = needs->length;
    xmlref_buffer_append_text(needs, prefix);
    xmlref_buffer_append_string(needs, name);
    xmlref_buffer_append_text(needs, " ");
    size_t length = needs->length - before;
    for (size_t at = 0; at + length <= before; at += strcspn(needs->data + at, " ") + 1)
        if (memcmp(needs->data + at, needs->data + before, length) == 0)
            needs->length = before;
    buffer_text(needs);
}

bool is_predefined(xmlref_string entity)
{
    return assay_find_name((const char *[]){"lt", "gt", "amp", "apos", "quot", NULL}, entity) >= 0;
}

static void need_if(doubts *d, bool holds, const char *feature)
{
    if (holds)
        add_need(d->needs, "", xmlref_string_of(feature));
}

static void doubt_if(doubts *d, bool holds)
{
    need_if(d, holds, "an-open-question");
}

static const char *find(xmlref_string text, const char *word)
{
    return text.length ? memmem(text.data, text.length, word, strlen(word)) : NULL;
}

static bool is_made_of(xmlref_string text, const char *punctuation)
{
    for (size_t i = 0; i < text.length; i++) {
        uint8_t c = (uint8_t)text.data[i];
        if (!is_letter(c) && !is_digit(c) && !(c && strchr(punctuation, c)))
            return false;
    }
    return true;
}

/* Moves past the next `word`, and takes the first literal after it. Both may be absent. */
static xmlref_string take_literal(xmlref_string *rest, const char *word)
{
    const char *found = find(*rest, word);
    advance(rest, found ? (size_t)(found - rest->data) : rest->length);
    take_until(rest, "'\"");
    if (!rest->length)
        return (xmlref_string){0};
    char quote[] = {*rest->data, '\0'};
    advance(rest, 1);
    return take_until(rest, quote);
}

/* Vendors' tables differ for most encodings, and a parser need not know every name of one. */
static void doubt_label(doubts *d, xmlref_string label, xmlref_string bytes)
{
    static const char *const settled[] = {"US-ASCII",   "ISO-8859-1",  "ISO-8859-2",   "ISO-8859-5",
                                          "ISO-8859-9", "ISO-8859-15", "windows-1252", NULL};
    if (!label.length || !is_letter((uint8_t)*label.data) || !is_made_of(label, "._-") ||
        is_word(label, "UTF-8"))
        return;
    need_if(d, true, "bytes");
    if (is_word(label, "UTF-16")) {
        need_if(d, true, "utf-16");
        return;
    }
    doubt_if(d, !is_one_of(label, settled));
    add_need(d->needs, ENCODING_PREFIX, label);
    for (const char *c = "\x81\x8D\x8F\x90\x9D"; *c && begins_with(label, "windows"); c++)
        doubt_if(d, memchr(bytes.data, *c, bytes.length));
}

/* No event has the white space of a public identifier as it was written. */
static void doubt_public_ids(doubts *d, xmlref_string rest)
{
    for (xmlref_string id; (id = take_literal(&rest, "PUBLIC")).data;)
        need_if(d,
                !is_made_of(id, " -'()+,./:=?;!*#@$_") || find(id, "  ") ||
                    trimmed(id).length != id.length,
                "public-ids-normalized");
}

/* An attribute-list declaration that defines no attribute has no event to show its name. */
static void doubt_empty_lists(doubts *d, xmlref_string rest)
{
    for (const char *found; (found = find(rest, "<!ATTLIST"));) {
        advance(&rest, (size_t)(found - rest.data) + strlen("<!ATTLIST"));
        xmlref_string list = trimmed(take_until(&rest, "<>")), name = take_until(&list, " \t\r\n");
        list = trimmed(list);
        need_if(d, (!list.length || *list.data == '%') && !is_made_of(name, "._-:%;"),
                "fifth-edition-names");
    }
}

static void doubt_text(doubts *d, xmlref_string text, xmlref_string bytes, bool external)
{
    const char *end = find(text, "?>");
    xmlref_string head = end ? span(text.data, end) : text, rest;
    head.length = head.length < DECLARATION_READ ? head.length : DECLARATION_READ;
    const char *start = find(head, "<?xml");
    if (start && start - head.data <= 3) {
        /* Where an entity goes into a literal, "<?xml?>" is either text or a bad declaration. */
        doubt_if(d,
                 head.length == DECLARATION_READ || (external && start + strlen("<?xml") == end));
        doubt_label(d, take_literal((rest = head, &rest), "encoding"), bytes);
        xmlref_string version = take_literal((rest = head, &rest), "version");
        doubt_if(d, external && version.data && !xmlref_string_is(version, "1.0"));
    }
    doubt_public_ids(d, text);
    doubt_empty_lists(d, text);
}

/* UTF-32 and EBCDIC are left to the suite. */
static void doubt_bytes(doubts *d, xmlref_string bytes, bool external)
{
    xmlref_string first = {bytes.data, bytes.length < 4 ? bytes.length : 4};
    bool marked = begins_with(first, "\xFE\xFF") || begins_with(first, "\xFF\xFE");
    bool wide = marked || (first.length && memchr(first.data, 0, first.length));
    need_if(d, wide || begins_with(first, "\xEF\xBB\xBF"), "bytes");
    need_if(d, wide, "utf-16");
    need_if(d, wide && !marked, "recovers:utf16-bom");
    doubt_if(d, wide && !marked && external); /* That choice speaks only of documents. */
    doubt_if(d, (wide && memmem(first.data, first.length, "\0", 2)) || find(first, "Lo\xA7\x94"));
    xmlref_buffer narrow = BUFFER;
    doubt_text(d, wide ? from_utf16(bytes, &narrow) : bytes, bytes, external);
    xmlref_buffer_free(&narrow);
}

void doubts_start(doubts *d, const asked_input *input, xmlref_buffer *needs)
{
    xmlref_string document = input->request->document;
    *d = (doubts){input, needs, TABLE, .large = document.length > LONG_DOCUMENT};
    doubt_bytes(d, document, false);
}

/* Nothing says what becomes of an entity that cannot be fetched. What a library writes is read
 * again without its entities. */
void doubt_entity(doubts *d, const assay_entity *read, const char *choice, bool chosen)
{
    doubt_if(d, chosen && (!read || d->input->request->write));
    if (read)
        doubt_bytes(d, read->bytes, true);
    else
        add_need(d->needs, "!", xmlref_string_of(choice));
    d->read_external |= read != NULL;
}

/* Parsers that go on differ in what they then make of the rest of a DTD. */
void doubt_error(doubts *d)
{
    doubt_if(d, d->in_dtd);
    need_if(d, true, "recovers:undeclared-anywhere");
}

/* Only the larger blocks of Appendix B: any other character counts as one of the Fifth Edition. */
static bool is_in_old_names(uint32_t c, bool first)
{
    static const uint32_t letters[][2] = {{0xC0, 0xD6},     {0xD8, 0xF6},     {0xF8, 0x131},
                                          {0x3A3, 0x3CE},   {0x410, 0x44F},   {0x5D0, 0x5EA},
                                          {0x3041, 0x3094}, {0x4E00, 0x9FA5}, {0xAC00, 0xD7A3}};
    for (size_t i = 0; i < LENGTH(letters); i++)
        if (in_range(c, letters[i][0], letters[i][1]))
            return true;
    return !first && (c == 0xB7 || in_range(c, 0x300, 0x345));
}

static void doubt_name(doubts *d, xmlref_string name)
{
    d->large |= name.length > LONG_NAME;
    for (size_t at = 0, next; at < name.length; at = next) {
        uint32_t c;
        next = (size_t)(get_utf8(name.data + at, &c) - name.data);
        need_if(d, c >= 0x80 && !is_in_old_names(c, !at || name.data[at - 1] == ':'),
                "fifth-edition-names");
    }
}

/* Returns the flags that the name had. */
static size_t flag_name(doubts *d, xmlref_string name, size_t flags)
{
    size_t *slot = table_slot(&d->names, name), before = *slot;
    *slot |= flags;
    return before;
}

/* A name that comes twice may make a content model ambiguous, and parsers report an enumeration
 * with or without its repeats. */
static void doubt_list(doubts *d, xmlref_string rest, const char *need_for_repeat)
{
    xmlref_table seen = TABLE;
    for (take_until(&rest, "("); rest.length;) {
        advance(&rest, 1);
        xmlref_string name = take_until(&rest, "()|,?*+");
        doubt_name(d, name);
        need_if(d, name.length && (*table_slot(&seen, name))++, need_for_repeat);
    }
    xmlref_table_free(&seen);
}

/* Parsers escape and resolve an unusual identifier in many ways, and a fragment is an error. */
static void doubt_system_id(doubts *d, xmlref_string id)
{
    doubt_if(d, id.data && (!id.length || !is_made_of(id, "._-/") || find(id, "//")));
}

static bool is_plain_uri(xmlref_string uri)
{
    xmlref_string rest = uri, scheme = take_until(&rest, ":");
    if (!rest.length)
        return !uri.length;
    advance(&rest, 1);
    xmlref_string body = take_until(&rest, "#");
    return scheme.length && is_letter((uint8_t)*scheme.data) && is_made_of(scheme, "") &&
           body.length > (begins_with(body, "//") ? 2u : 0u) && rest.length <= 1 &&
           is_made_of(body, begins_with(body, "//") ? "._-/" : "._-/:");
}

/* Section 2.10 makes another value of xml:space an error, and xml:id has its own specification. */
static void doubt_attribute(doubts *d, const xmlref_attribute *attribute, bool namespaces)
{
    xmlref_string name = attribute->name, value = attribute->value;
    doubt_name(d, name);
    doubt_if(d, value.data && attribute->unread);
    if (!begins_with(name, "xml"))
        return;
    doubt_if(d, xmlref_string_is(name, "xml:id") ||
                    (xmlref_string_is(name, "xml:space") && !xmlref_string_is(value, "default") &&
                     !xmlref_string_is(value, "preserve")));
    if (!namespaces || !begins_with(name, "xmlns") || !value.data)
        return;
    need_if(d, !is_plain_uri(value), "recovers:ns-uri-reference");
    /* One that takes most such names may still refuse markup, or the white space with which it
     * joins two names. */
    doubt_if(d, take_until(&value, " \t\r\n<").length < attribute->value.length);
}

/* Gives the flags to each entity that a value refers to, and returns whether there is one. */
static bool doubt_references(doubts *d, xmlref_string rest, size_t flags)
{
    bool refers = false;
    while (take_until(&rest, "&"), rest.length) {
        advance(&rest, 1);
        xmlref_string name = {rest.data, xmlref_name_length(rest, false)};
        if (name.length && !is_predefined(name)) {
            doubt_name(d, name);
            flag_name(d, name, flags);
            refers = true;
        }
    }
    return refers;
}

/* Whether an entity that is never used may be recursive, or refer to one that is unparsed or not
 * declared, is read in both ways. A cycle has an entity that is referred to before its end. */
static void doubt_entity_text(doubts *d, const xmlref_event *event)
{
    bool refers = doubt_references(d, event->text, REFERRED);
    size_t before = flag_name(d, event->name, ENTITY | (event->notation.data ? UNPARSED : 0));
    if (refers && before & REFERRED)
        flag_name(d, event->name, UNPARSED);
}

static void doubt_entity_declaration(doubts *d, const xmlref_event *event)
{
    doubt_system_id(d, event->system_id);
    doubt_name(d, event->notation);
    if (event->flags & XMLREF_PARAMETER) {
        d->has_parameters = true;
        /* Earlier editions held a reference to it to WFC: Entity Declared. */
        doubt_if(d, d->standalone && event->flags & XMLREF_EXTERNAL);
        if (!event->text.data)
            return;
        doubt_references(d, event->text, 0);
        doubt_public_ids(d, event->text);
        doubt_empty_lists(d, event->text);
        /* Section 3.4 and WFC: PE Between Declarations disagree on a conditional section here. */
        doubt_if(d, find(event->text, "<![") && !find(event->text, "<![CDATA["));
        return;
    }
    doubt_if(d, is_predefined(event->name));
    /* WFC: Entity Declared does not say whether a declaration that is not binding will do. */
    doubt_if(d, d->standalone &&
                    (event->flags & (XMLREF_REPEATED | XMLREF_EXTERNAL)) == XMLREF_REPEATED);
    if (event->text.data)
        doubt_entity_text(d, event);
    else
        flag_name(d, event->name, ENTITY | (event->notation.data ? UNPARSED : 0));
}

static void doubt_declaration(doubts *d, const xmlref_event *event)
{
    if (event->type == XMLREF_ENTITY_DECL) {
        doubt_entity_declaration(d, event);
    } else if (event->type == XMLREF_NOTATION_DECL) {
        doubt_system_id(d, event->system_id);
        doubt_if(d, flag_name(d, event->name, NOTATION) & NOTATION);
    } else if (event->type == XMLREF_ELEMENT_DECL) {
        doubt_list(d, event->text, "recovers:deterministic-content-model");
        doubt_if(d, flag_name(d, event->name, ELEMENT) & ELEMENT);
    } else {
        doubt_list(d, event->attribute_type, "an-open-question");
        doubt_attribute(d, event->attributes, true);
    }
}

/* An entity can put into a comment or a PI what only a character reference can spell, in one
 * version of XML or both. No writer that expands entities can keep that. */
static void doubt_written_as_is(doubts *d, xmlref_string text)
{
    for (const char *at = text.data; d->input->request->write && at < text.data + text.length;) {
        uint32_t c;
        at = get_utf8(at, &c);
        doubt_if(d, (c < ' ' && c != '\t' && c != '\n') || in_range(c, 0x7F, 0x9F) || c == 0x2028);
    }
}

void doubt_event(doubts *d, const xmlref_event *event)
{
    switch (event->type) {
    case XMLREF_START_ELEMENT:
        d->large |= ++d->depth > DEEP || event->attribute_count > MANY_ATTRIBUTES;
        for (size_t i = 0; i < event->attribute_count; i++)
            doubt_attribute(d, &event->attributes[i], event->attributes[i].uri.data);
        break;
    case XMLREF_END_ELEMENT:
        d->depth--;
        return;
    case XMLREF_XML_DECL:
        d->standalone = xmlref_string_is(event->standalone, "yes");
        return;
    case XMLREF_START_DOCTYPE:
        d->in_dtd = true;
        doubt_system_id(d, event->system_id);
        need_if(d, d->input->profile->choices_known, "!stops-at-invalid");
        break;
    case XMLREF_END_DOCTYPE:
        d->in_dtd = false;
        return;
    case XMLREF_SKIPPED_ENTITY:
        doubt_if(d, d->input->request->write);
        break;
    case XMLREF_COMMENT:
        doubt_written_as_is(d, event->text);
        return;
    case XMLREF_PI:
        doubt_written_as_is(d, event->text);
        break;
    default:
        if (event->type < XMLREF_ELEMENT_DECL)
            return;
        doubt_declaration(d, event);
    }
    doubt_name(d, event->name);
}

void doubts_end(doubts *d, const xmlref_problem *problem)
{
    for (size_t i = 0; !problem && i < d->names.count; i++) {
        size_t flags = *xmlref_table_value(&d->names, i);
        doubt_if(d, flags & REFERRED && (flags & (ENTITY | UNPARSED)) != ENTITY);
    }
    /* Markup that runs across the end of a parameter entity may break only a validity constraint.
     */
    doubt_if(d, problem && d->in_dtd && d->read_external && d->has_parameters);
    /* XML sets no limits, so an adapter that reports one of its own has done no wrong. */
    need_if(d, d->large || !d->input->command, "large");
    xmlref_table_free(&d->names);
}
