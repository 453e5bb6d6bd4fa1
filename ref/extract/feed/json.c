/* A feed as JSON. docs/feeds.md lists the members. */
#include "output/escape.h"
#include "values.h"

enum { MOST_DIGITS = 15 }; /* which every reader of JSON can hold exactly */

static const char names[OTHER_LINK][12] = {
    "title",    "link",   "description", "id",       "published", "updated", "content",
    "language", "rights", "image",       "duration", "season",    "episode", "explicit"};

static inline void put_string(const sink *to, const char *before, xmlref_string text)
{
    put(to, before);
    if (!text.data) {
        put(to, "null");
        return;
    }
    put(to, "\"");
    put_escaped(to, text, xmlref_escape_json_inside);
    put(to, "\"");
}

static void put_name(const sink *to, const char *before, meaning field)
{
    put(to, before);
    put(to, names[field]);
    put(to, "\":");
}

/* Returns -1 if the text does not begin with a number. */
static long long take_number(xmlref_string *text)
{
    long long number = 0;
    size_t digits = 0;
    for (; text->length && is_digit((uint8_t)*text->data) && digits < MOST_DIGITS; digits++) {
        number = number * 10 + (*text->data - '0');
        advance(text, 1);
    }
    return digits ? number : -1;
}

static long long whole_number(xmlref_string text)
{
    long long number = take_number(&text);
    return text.length ? -1 : number;
}

/* 3725, 62:05 or 1:02:05, less any fraction of a second. */
static long long seconds_in(xmlref_string text)
{
    long long seconds = take_number(&text);
    for (int i = 0; i < 2 && seconds >= 0 && begins_with(text, ":"); i++) {
        advance(&text, 1);
        long long more = take_number(&text);
        seconds = more < 0 ? -1 : seconds * 60 + more;
    }
    if (begins_with(text, ".")) {
        advance(&text, 1);
        take_number(&text);
    }
    return text.length ? -1 : seconds;
}

static long long truth_of(xmlref_string text)
{
    static const char *const yes[] = {"true", "yes", "explicit", NULL};
    static const char *const no[] = {"false", "no", "clean", NULL};
    return is_one_of(text, yes) ? 1 : is_one_of(text, no) ? 0 : -1;
}

static inline void put_number(const sink *to, const char *before, long long number)
{
    put(to, before);
    if (number < 0)
        put(to, "null");
    else
        xmlref_buffer_format(to->out, "%lld", number);
}

static void put_html(feed *from, const sink *to, meaning field)
{
    put(to, field == CONTENT ? ",\"content_html\":" : ",\"description_html\":");
    put(to, xmlref_has_html(from) ? "\"" : "null");
    if (xmlref_has_html(from)) {
        xmlref_write_field_html(from, to, xmlref_escape_json_inside);
        put(to, "\"");
    }
}

/* Returns whether the field was there but could not be used. */
static bool put_field(feed *from, const sink *to, const fields *of, meaning field)
{
    moment when;
    value found = xmlref_value_of(from, of, field, &when);
    put_name(to, field == TITLE ? "\"" : ",\"", field);
    if (field < DURATION) {
        put_string(to, "", found.good);
        if (field == DESCRIPTION || field == CONTENT)
            put_html(from, to, field);
        return found.unusable.data;
    }
    long long number = field == DURATION   ? seconds_in(found.good)
                       : field == EXPLICIT ? truth_of(found.good)
                                           : whole_number(found.good);
    if (field == EXPLICIT && number >= 0)
        put(to, number ? "true" : "false");
    else
        put_number(to, "", number);
    return number < 0 && found.good.data;
}

static void put_attribute(const sink *to, const char *before, const part *field, const char *name)
{
    xmlref_string found = attribute_of(field->tag, name);
    put_string(to, before, found.length ? found : (xmlref_string){0});
}

static void end_object(const sink *to, value link)
{
    if (link.unusable.data)
        put_string(to, ",\"unusable\":", link.unusable);
    put(to, "}");
}

/* Each of these writes an object after `before`, unless the part is empty, and says if it did. */
static bool put_author(feed *from, const sink *to, const char *before, const part *field)
{
    person author = xmlref_person_of(from, field);
    value link = xmlref_link_within(from, field, author.link);
    if (!author.name.data && !author.email.data && !author.link.data)
        return false;
    put(to, before);
    put_string(to, "{\"name\":", author.name);
    put_string(to, ",\"email\":", author.email);
    put_string(to, ",\"url\":", link.good);
    end_object(to, link);
    return true;
}

static bool put_category(feed *from, const sink *to, const char *before, const part *field)
{
    bool any = false, rss = xmlref_terms[field->term].vocabulary == RSS;
    for (xmlref_string rest = xmlref_text_of(from, field), one;
         (one = xmlref_next_category(field, &rest)).data; any = true) {
        put(to, any ? "," : before);
        put_string(to, "{\"term\":", one);
        /* A list would repeat them for each of its terms. */
        if (xmlref_terms[field->term].traits & COMMAS) {
            put(to, ",\"scheme\":null,\"label\":null}");
            continue;
        }
        put_attribute(to, ",\"scheme\":", field, rss ? "domain" : "scheme");
        put_attribute(to, ",\"label\":", field, "label");
        put(to, "}");
    }
    return any;
}

static bool put_address(feed *from, const sink *to, const char *before, const part *field)
{
    value link = xmlref_link_of(from, field);
    if (!link.good.data && !link.unusable.data)
        return false;
    put(to, before);
    put_string(to, "{\"url\":", link.good);
    put_attribute(to, ",\"type\":", field, "type");
    if (field->meaning == MEDIA) {
        put_attribute(to, ",\"medium\":", field, "medium");
        put_number(to, ",\"length\":", whole_number(attribute_of(field->tag, "fileSize")));
        put_number(to, ",\"duration\":", seconds_in(attribute_of(field->tag, "duration")));
        put_number(to, ",\"width\":", whole_number(attribute_of(field->tag, "width")));
        put_number(to, ",\"height\":", whole_number(attribute_of(field->tag, "height")));
    } else if (field->meaning == ENCLOSURE) {
        put_number(to, ",\"length\":", whole_number(attribute_of(field->tag, "length")));
    } else {
        xmlref_string relation = relation_of(field->tag);
        const term *known = &xmlref_terms[field->term];
        put_string(to, ",\"rel\":",
                   relation.length
                       ? relation
                       : xmlref_string_of(known->meaning == LINK ? "alternate" : known->name));
        put_attribute(to, ",\"title\":", field, "title");
    }
    end_object(to, link);
    return true;
}

static void put_lists(feed *from, const sink *to, const fields *of)
{
    static const char starts[][18] = {",\"links\":[", ",\"authors\":[", ",\"categories\":[",
                                      ",\"enclosures\":[", ",\"media\":["};
    for (meaning list = OTHER_LINK; list < NOTHING; list++) {
        bool any = false;
        put(to, starts[list - OTHER_LINK]);
        for (const part *next = of->first; next; next = next_part(from, next))
            if ((next->meaning == LINK ? OTHER_LINK : next->meaning) == list)
                any |= (list == AUTHOR     ? put_author
                        : list == CATEGORY ? put_category
                                           : put_address)(from, to, any ? "," : "", next);
        put(to, "]");
    }
}

static void put_members(feed *from, const sink *to, size_t number)
{
    fields of = xmlref_fields_of(from, number);
    bool unusable[OTHER_LINK], any = false;
    for (meaning field = TITLE; field < OTHER_LINK; field++)
        unusable[field] = put_field(from, to, &of, field);
    put_lists(from, to, &of);
    for (meaning field = TITLE; field < OTHER_LINK; field++) {
        if (!unusable[field])
            continue;
        moment when;
        value found = xmlref_value_of(from, &of, field, &when);
        put_name(to, any ? ",\"" : ",\"unusable\":{\"", field);
        put_string(to, "", field < DURATION ? found.unusable : found.good);
        any = true;
    }
    put(to, any ? "}" : "");
    settle(to);
}

void xmlref_write_feed_json(feed *from, const sink *to)
{
    put_string(to, "\"format\":", xmlref_string_of(from->outline.format));
    put(to, ",");
    put_members(from, to, 0);
    put(to, ",\"items\":[");
    for (size_t i = 1; i < count_entries(from); i++) {
        put(to, i > 1 ? ",\n{" : "\n{");
        put_members(from, to, i);
        put(to, "}");
    }
    put(to, "\n]");
}
