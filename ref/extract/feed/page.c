/* A feed as a page, which is also well-formed XML. */
#include <stdlib.h>

#include "link.h"
#include "values.h"
#include "xmlref/output.h"

/* A description that begins as the content does, for this many bytes, is an excerpt of it. */
enum { EXCERPT_LENGTH = 32 };

/* The policy is a second guard, behind the list of allowed.c. */
static const char policy[] =
    "<head>\n<meta charset=\"utf-8\"/>\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; ";
static const char head[] =
    "style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'\"/>\n"
    "<meta name=\"referrer\" content=\"no-referrer\"/>\n"
    "<meta name=\"viewport\" content=\"width=device-width\"/>\n<style>\n"
    ":root { color-scheme: light dark; --faint: #595959 }\n"
    "@media (prefers-color-scheme: dark) { :root { --faint: #b3b3b3 } }\n"
    "body { font-family: sans-serif; line-height: 1.5; max-width: 42em; margin: auto; "
    "padding: 1em; overflow-wrap: anywhere }\n"
    "article { border-top: 1px solid #8886; margin-top: 2em }\n"
    "section { overflow-x: auto }\n"
    "section h1, section h2 { font-size: 1.2em }\n"
    "img { max-width: 100%; height: auto }\n"
    ".picture { max-height: 10em }\n"
    ".about { color: var(--faint); font-size: 0.9em }\n"
    "table { border-collapse: collapse; overflow-wrap: normal }\n"
    "td, th { border: 1px solid #8886; padding: 0.2em 0.5em }\n"
    "blockquote { border-inline-start: 3px solid #8886; margin-inline: 0; padding-inline: 1em }\n"
    "</style>\n";

static void put_text(const sink *to, const char *before, xmlref_string text, const char *after)
{
    put(to, before);
    put_escaped(to, text, xmlref_escape_text);
    put(to, after);
}

static void put_value(const sink *to, const char *before, xmlref_string text, const char *after)
{
    put(to, before);
    put_escaped(to, text, xmlref_escape_value);
    put(to, after);
}

static void copy(xmlref_buffer *out, xmlref_string text)
{
    xmlref_buffer_append_string(out, text);
}

static xmlref_string label_of(feed *from, const fields *of)
{
    xmlref_string label = xmlref_text_of(from, of->best[TITLE]);
    label = label.data ? label : xmlref_link_of(from, of->best[LINK]).good;
    return label.data ? label : xmlref_string_of("Untitled");
}

static void put_language(feed *from, const sink *to, const fields *of)
{
    xmlref_string language = xmlref_text_of(from, of->best[LANGUAGE]);
    if (language.data)
        put_value(to, " lang=\"", language, "\"");
    put(to, ">\n");
}

static void put_heading(feed *from, const sink *to, const fields *of, bool item)
{
    xmlref_string link = xmlref_link_of(from, of->best[LINK]).good;
    put(to, item ? "<h2 dir=\"auto\">" : "<h1 dir=\"auto\">");
    if (link.data)
        put_value(to, "<a href=\"", link, "\">");
    put_text(to, "", label_of(from, of), link.data ? "</a>" : "");
    put(to, item ? "</h2>\n" : "</h1>\n");
}

/* It is shown in the zone that it was written in, and as written if it cannot be read. */
static void put_date(feed *from, const sink *to, const fields *of)
{
    moment when;
    value date = xmlref_value_of(from, of, of->best[PUBLISHED] ? PUBLISHED : UPDATED, &when);
    if (date.unusable.data)
        put_text(to, "<p class=\"about\" dir=\"auto\">", date.unusable, "</p>\n");
    if (!date.good.data)
        return;
    xmlref_buffer_format(to->out, "<p class=\"about\"><time datetime=\"%s\">%04d-%02d-%02d",
                         when.utc, when.year, when.month, when.day);
    if (when.has_time)
        xmlref_buffer_format(to->out, " %02d:%02d", when.hour, when.minute);
    put(to, when.has_zone ? " UTC" : "");
    if (when.offset)
        xmlref_buffer_format(to->out, "%c%02d:%02d", when.offset < 0 ? '-' : '+',
                             abs(when.offset) / 60, abs(when.offset) % 60);
    put(to, "</time></p>\n");
}

/* Feeds name an author in several vocabularies at once, so only the first of those is shown. */
static void put_authors(feed *from, const sink *to, const fields *of)
{
    const part *shown = NULL;
    for (const part *next = of->first; next; next = next_part(from, next)) {
        if (next->meaning != AUTHOR || (shown && shown->term != next->term))
            continue;
        person author = xmlref_person_of(from, next);
        if (!author.name.data && !author.email.data)
            continue;
        put_text(to, shown ? ", " : "<p class=\"about\" dir=\"auto\">",
                 author.name.data ? author.name : author.email, "");
        shown = next;
    }
    put(to, shown ? "</p>\n" : "");
}

static void put_categories(feed *from, const sink *to, const fields *of)
{
    bool any = false;
    for (const part *next = of->first; next; next = next_part(from, next)) {
        xmlref_string rest = xmlref_text_of(from, next->meaning == CATEGORY ? next : NULL), one;
        for (; (one = xmlref_next_category(next, &rest)).data; any = true)
            put_text(to, any ? " · " : "<p class=\"about\" dir=\"auto\">", one, "");
    }
    put(to, any ? "</p>\n" : "");
}

/* Media RSS often repeats the enclosure, so it is shown only in the absence of one. */
static bool put_files(feed *from, const sink *to, const fields *of, meaning kind)
{
    bool any = false;
    for (const part *next = of->first; next; next = next_part(from, next)) {
        xmlref_string link = xmlref_link_of(from, next->meaning == kind ? next : NULL).good;
        if (!link.data)
            continue;
        put_value(to, any ? "<li><a href=\"" : "<ul>\n<li><a href=\"", link, "\">");
        put_text(to, "", link, "</a></li>\n");
        any = true;
    }
    put(to, any ? "</ul>\n" : "");
    return any;
}

static void put_section(feed *from, const sink *to)
{
    if (!xmlref_has_html(from))
        return;
    put(to, "<section dir=\"auto\">");
    xmlref_write_field_html(from, to, copy);
    put(to, "</section>\n");
}

static void put_body(feed *from, const sink *to, const fields *of)
{
    char start[EXCERPT_LENGTH] = "";
    xmlref_string content = xmlref_text_of(from, of->best[CONTENT]);
    if (content.data)
        memcpy(start, content.data, content.length < sizeof start ? content.length : sizeof start);
    xmlref_string summary = xmlref_text_of(from, of->best[DESCRIPTION]);
    size_t compared = summary.length < sizeof start ? summary.length : sizeof start;
    bool excerpt = of->best[DESCRIPTION] == of->best[CONTENT] ||
                   (compared && summary.length <= content.length &&
                    memcmp(summary.data, start, compared) == 0);
    if (!excerpt)
        put_section(from, to);
    xmlref_text_of(from, of->best[CONTENT]);
    put_section(from, to);
}

static void put_entry(feed *from, const sink *to, const fields *of, bool item)
{
    put_heading(from, to, of, item);
    if (item)
        put_date(from, to, of);
    put_authors(from, to, of);
    xmlref_string picture = xmlref_link_of(from, of->best[IMAGE]).good;
    if (xmlref_is_web_link(picture))
        put_value(to, "<img class=\"picture\" alt=\"\" loading=\"lazy\" src=\"", picture, "\"/>\n");
    put_body(from, to, of);
    if (!put_files(from, to, of, ENCLOSURE))
        put_files(from, to, of, MEDIA);
    put_categories(from, to, of);
}

void xmlref_write_feed_page(feed *from, const sink *to, bool load_images)
{
    fields of = xmlref_fields_of(from, 0);
    put(to, "<!DOCTYPE html>\n<html");
    put_language(from, to, &of);
    put(to, policy);
    put(to, load_images ? "img-src http: https:; " : "");
    put(to, head);
    put_text(to, "<title>", label_of(from, &of), "</title>\n</head>\n<body>\n");
    put_entry(from, to, &of, false);
    for (size_t i = 1; i < count_entries(from); i++) {
        of = xmlref_fields_of(from, i);
        put(to, "<article");
        put_language(from, to, &of);
        put_entry(from, to, &of, true);
        put(to, "</article>\n");
    }
    put(to, "</body>\n</html>\n");
}
