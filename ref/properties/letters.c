#include "letters.h"

#include "support/words.h"
#include "xmlref/table.h"

typedef struct ledger {
    const trial *setup;
    letters *counted;
    xmlref_table entities;  /* each general entity's name, to the number of its text in `texts` */
    xmlref_table texts;     /* only a store */
    xmlref_string subset;   /* the external one */
    bool skipped_parameter; /* there has been an event for one */
} ledger;

static void count(letters *counted, xmlref_string text, long step)
{
    for (size_t i = 0; i < text.length; i++)
        counted->owed[(uint8_t)text.data[i]] += step;
}

/* '<!ATTLIST' S Name S? '>' declares nothing, so it has no event, and a parameter entity may make
 * a list so. Returns the end of such a start, or else `p`. */
static const char *skip_empty_list(const char *p)
{
    if (strncmp(p, "<!ATTLIST", strlen("<!ATTLIST")) != 0)
        return p;
    const char *name = p + strlen("<!ATTLIST"), *end = name + strcspn(name, "<>\"'(#&");
    name += strspn(name, " ");
    const char *rest = name + strcspn(name, " <>");
    bool empty = *end == '>' && rest + strspn(rest, " ") == end;
    return empty || memchr(p, '%', (size_t)(end - p)) ? end : p;
}

/* The end of what a parser replaces or may mend at `p`: a reference, a keyword, or an end tag's
 * name. */
static const char *skip_replaced(const char *p)
{
    if (strncmp(p, "<!DOCTYPE", strlen("<!DOCTYPE")) == 0)
        return p + strlen("<!DOCTYPE");
    if (*p != '&' && *p != '%' && strncmp(p, "</", 2) != 0 && strncmp(p, "<![", 3) != 0)
        return skip_empty_list(p);
    p += 1 + strspn(p + 1, "/![ ");
    return p + strcspn(p, "<>&;\"'[= ");
}

/* A character that is dropped can join a keyword, so all that might be are left out first. */
static void count_input(letters *counted, xmlref_string text)
{
    xmlref_buffer plain = {0};
    xmlref_buffer_reserve(&plain, text.length + 1);
    for (size_t i = 0; i < text.length; i++)
        if (in_range((uint8_t)text.data[i], '\t', '\r'))
            xmlref_buffer_append_text(&plain, " ");
        else if (in_range((uint8_t)text.data[i], ' ', '~'))
            xmlref_buffer_append(&plain, text.data + i, 1);
    xmlref_buffer_append(&plain, "", 1);
    for (const char *p = plain.data; *(p = skip_replaced(p));)
        if (skip_replaced(p) == p)
            counted->owed[(uint8_t)*p++]++;
    xmlref_buffer_free(&plain);
}

/* The text of an external entity, or nothing unless it is sure to be ASCII. */
static xmlref_string external_text(const trial *setup, xmlref_string system_id)
{
    xmlref_string text = trial_entity(setup, system_id.length ? *system_id.data : '\0');
    for (size_t i = 0; i < text.length; i++)
        if ((signed char)text.data[i] <= 0 || (i == 1 && text.data[i] == '?'))
            return xmlref_string_of("");
    return text.data ? text : xmlref_string_of("");
}

/* The writer leaves out what is sound, but would gain an effect in its output: a declaration that
 * was ignored for no reason that it can show, and a default that namespaces constrain. */
static void excuse_unwritten(ledger *book, const xmlref_event *event)
{
    const xmlref_attribute *defined = event->attributes;
    letters *counted = book->counted;
    bool entity = event->type == XMLREF_ENTITY_DECL, ignored = event->flags & XMLREF_IGNORED;
    if (ignored && !book->skipped_parameter) {
        count(counted, xmlref_string_of(entity ? "ENTITY PUBLIC SYSTEM NDATA" : "ATTLIST"), -1);
        count(counted, event->name, -1);
        count(counted, entity ? event->text : defined->name, -1);
        count(counted, entity ? event->public_id : event->attribute_type, -1);
        count(counted, entity ? event->system_id : event->default_mode, -1);
        count(counted, entity ? event->notation : defined->value, -1);
    } else if (!entity && !ignored &&
               (memchr(defined->name.data, ':', defined->name.length) ||
                xmlref_string_is(defined->name, "xmlns"))) {
        count(counted, event->default_mode, -1);
        count(counted, defined->value, -1);
    }
}

static void observe(void *user, const xmlref_event *event)
{
    ledger *book = user;
    if (event->type == XMLREF_ENTITY_DECL || event->type == XMLREF_ATTRIBUTE_DECL)
        excuse_unwritten(book, event);
    if (event->type == XMLREF_SKIPPED_ENTITY)
        book->skipped_parameter |= event->flags & XMLREF_PARAMETER;
    if (event->type == XMLREF_START_DOCTYPE && event->system_id.data &&
        !book->setup->options.external_subset)
        book->subset = external_text(book->setup, event->system_id);
    /* An unread parameter entity or a conditional section may rightly leave some of it out. */
    if (event->type == XMLREF_END_DOCTYPE && !(event->flags & XMLREF_INCOMPLETE) &&
        !memchr(book->subset.data, '[', book->subset.length))
        count_input(book->counted, book->subset);
    if (event->type == XMLREF_ENTITY_DECL &&
        !(event->flags & (XMLREF_PARAMETER | XMLREF_REPEATED | XMLREF_IGNORED))) {
        xmlref_table_add(&book->entities, event->name, book->texts.count);
        xmlref_table_add(
            &book->texts,
            event->text.data ? event->text : external_text(book->setup, event->system_id), 0);
    }
    if (event->type == XMLREF_ENTERED_ENTITY) {
        size_t found = xmlref_table_find(&book->entities, event->name);
        count_input(book->counted,
                    xmlref_table_key(&book->texts, *xmlref_table_value(&book->entities, found)));
    }
}

record run_counting_letters(const trial *setup, letters *counted)
{
    ledger book = {.setup = setup, .counted = counted, .subset = xmlref_string_of("")};
    trial observed = *setup;
    observed.observe = observe;
    observed.observer = &book;
    *counted = (letters){0};

    xmlref_string input = setup->document;
    if (begins_with(input, "\xEF\xBB\xBF"))
        advance(&input, 3);
    /* The XML declaration is written anew. */
    if (begins_with(input, "<?xml"))
        while (input.length && *input.data != '>')
            advance(&input, 1);
    count_input(counted, input);

    record result = run_trial(&observed);
    xmlref_table_free(&book.entities);
    xmlref_table_free(&book.texts);
    return result;
}

bool has_every_letter(const record *result, letters counted)
{
    const char *opening = " dropped '";
    count(&counted, xmlref_buffer_string(&result->xml), -1);
    for (const char *p = result->reports.data; (p = strstr(p, opening)); p += strcspn(p, "\n"))
        count(&counted, span(p + strlen(opening), p + strcspn(p, "\n")), -1);
    for (uint32_t c = '0'; c <= 'z'; c++)
        if ((is_letter(c) || is_digit(c)) && counted.owed[c] > 0)
            return strcmp(result->encoding, "UTF-8") != 0;
    return true;
}
