/* From events to a channel: where in a feed each element stands, and which field it gives. */
#include "entries.h"
#include "link.h"
#include "readable.h"
#include "vocabulary.h"
#include "words.h"
#include "xmlref/html_entities.h"
#include "xmlref/output.h"

/* Added to a term's rank. A field comes from an extension only if the format itself gives none. */
enum { NOT_A_PAGE = RANKS, EXTENSION = 2 * RANKS, LAST_RESORT = 4 * RANKS };

typedef enum role {
    OUTSIDE,   /* around the feed */
    CONTAINER, /* holds items, but has no fields: <rss>, <rdf:RDF>, a channel within CDF's first */
    CHANNEL,
    ITEM,
    FIELD,
    IN_FIELD,
    IGNORED
} role;

typedef struct frame {
    role role;
    size_t entry;
    size_t base_start, base_end; /* in `bases` */
} frame;

struct xmlref_feed_reader {
    const char *url, *format;
    vocabulary own;
    xmlref_buffer own_uri;
    bool repaired, confirmed, finished;
    xmlref_buffer frames, bases;

    /* The field being read. */
    const term *term;
    notation notation;
    unsigned rank;
    bool base64;
    xmlref_buffer source;

    xmlref_buffer attribute, value;
    text_tools tools;
    entry_store store;
    xmlref_channel channel;
};

static frame *top(const xmlref_feed_reader *reader)
{
    return (frame *)(void *)(reader->frames.data + reader->frames.length) - 1;
}

static xmlref_string base_of(const xmlref_feed_reader *reader)
{
    const char *bases = xmlref_buffer_string(&reader->bases).data;
    return from_to(bases + top(reader)->base_start, bases + top(reader)->base_end);
}

/* The value lasts until the next call, or for as long as the event if it has no unread entity. */
static xmlref_string expand_entities(xmlref_buffer *out, const xmlref_attribute *attribute)
{
    xmlref_string value = attribute->value;
    if (!attribute->unread)
        return value;
    out->length = 0;
    for (const char *p = value.data, *end = p + value.length; p < end; p++) {
        const char *last =
            attribute->unread[p - value.data] ? memchr(p, ';', (size_t)(end - p)) : 0;
        xmlref_string known = last ? xmlref_html_entity(from_to(p + 1, last)) : (xmlref_string){0};
        xmlref_buffer_append_string(out, known.data ? known : from_to(p, p + 1));
        p = known.data ? last : p;
    }
    return xmlref_buffer_string(out);
}

static const xmlref_attribute *find_attribute(const xmlref_event *tag, const char *uri,
                                              const char *name)
{
    for (size_t i = 0; i < tag->attribute_count; i++)
        if (is_word(tag->attributes[i].local, name) &&
            xmlref_string_is(tag->attributes[i].uri, uri))
            return &tag->attributes[i];
    return NULL;
}

/* For an attribute whose value is one of a few words. */
static xmlref_string keyword(const xmlref_event *tag, const char *name)
{
    const xmlref_attribute *found = find_attribute(tag, "", name);
    return found ? trimmed(found->value) : xmlref_string_of("");
}

/* Empty if there is no such attribute. The text lasts until the next call. */
static xmlref_string text_of(xmlref_feed_reader *reader, const xmlref_attribute *attribute)
{
    return attribute ? expand_entities(&reader->attribute, attribute) : xmlref_string_of("");
}

static void offer_link(xmlref_feed_reader *reader, int field, xmlref_string link, unsigned rank)
{
    xmlref_buffer *out = &reader->value;
    if (!(link = trimmed(link)).length)
        return;
    out->length = 0;
    bool resolved = xmlref_resolve_link(out, base_of(reader), link);
    /* As in a browser, a line break within a link is no part of it. */
    size_t kept = 0;
    for (size_t i = 0; i < out->length; i++)
        if ((uint8_t)out->data[i] >= ' ')
            out->data[kept++] = out->data[i];
    out->length = kept;
    xmlref_offer_field(&reader->store, top(reader)->entry, field, xmlref_buffer_string(out), rank,
                       !resolved);
}

static void offer_text(xmlref_feed_reader *reader, xmlref_feed_field field, xmlref_string source,
                       bool html, unsigned rank)
{
    reader->value.length = 0;
    xmlref_make_readable(&reader->tools, &reader->value, source, html,
                         field != XMLREF_FEED_DESCRIPTION);
    xmlref_offer_field(&reader->store, top(reader)->entry, (int)field,
                       xmlref_buffer_string(&reader->value), rank, false);
}

static void change_base(xmlref_feed_reader *reader, const xmlref_attribute *base)
{
    reader->value.length = 0;
    if (!base ||
        !xmlref_resolve_link(&reader->value, base_of(reader), trimmed(text_of(reader, base))))
        return;
    top(reader)->base_start = reader->bases.length;
    xmlref_buffer_append_string(&reader->bases, xmlref_buffer_string(&reader->value));
    top(reader)->base_end = reader->bases.length;
}

/* An element in the root's namespace, or in none, belongs to the root's format. */
static vocabulary vocabulary_of(const xmlref_feed_reader *reader, const xmlref_event *tag)
{
    return !tag->uri.data || xmlref_string_equal(tag->uri, xmlref_buffer_string(&reader->own_uri))
               ? reader->own
               : xmlref_find_vocabulary(tag->uri);
}

static role begin_entry(xmlref_feed_reader *reader, const xmlref_event *tag, role kind)
{
    top(reader)->entry = kind == ITEM ? xmlref_add_entry(&reader->store) : 0;
    reader->confirmed |= kind == ITEM && reader->own != RSS;
    offer_text(reader, XMLREF_FEED_ID, text_of(reader, find_attribute(tag, RDF_NAMESPACE, "about")),
               false, LAST_RESORT);
    if (reader->own == CDF) {
        offer_link(reader, XMLREF_FEED_LINK, text_of(reader, find_attribute(tag, "", "href")), 0);
        offer_text(reader, XMLREF_FEED_UPDATED, keyword(tag, "lastmod"), false, 0);
    }
    return kind;
}

/* <rdf:RDF>, and <feed> or <channel> in no namespace, are feeds only if their content confirms it.
 */
static role open_root(xmlref_feed_reader *reader, const xmlref_event *tag, bool document_element)
{
    vocabulary named = xmlref_find_vocabulary(tag->uri);
    bool bare = !tag->uri.data && document_element;
    bool rss = is_word(tag->local, "rss"), entry = named == ATOM && is_word(tag->local, "entry");
    bool rdf = is_word(tag->local, "rdf") && xmlref_string_is(tag->uri, RDF_NAMESPACE);
    bool atom = entry || ((named == ATOM || bare) && is_word(tag->local, "feed"));
    bool cdf = !tag->uri.data && is_word(tag->local, "channel");
    if (!rss && !rdf && !atom && !cdf)
        return OUTSIDE;
    reader->format = rss ? "rss" : rdf ? "rdf" : atom ? "atom" : "cdf";
    reader->own = atom ? ATOM : cdf ? CDF : RSS;
    reader->confirmed = rss || named == ATOM;
    if (!rdf)
        xmlref_buffer_append_string(&reader->own_uri, tag->uri);
    if (cdf)
        change_base(reader, find_attribute(tag, "", "base"));
    return rss || rdf ? CONTAINER : begin_entry(reader, tag, entry ? ITEM : CHANNEL);
}

static void read_href(xmlref_feed_reader *reader, const xmlref_event *tag, unsigned rank)
{
    static const char *const pages[] = {"", "text/html", "application/xhtml+xml", NULL};
    static const char registry[] = "http://www.iana.org/assignments/relation/";
    xmlref_string relation = keyword(tag, "rel");
    xmlref_string href = text_of(reader, find_attribute(tag, "", "href"));
    /* RFC 4287, section 4.2.7.2 */
    if (begins_with(relation, registry))
        relation = from_to(relation.data + strlen(registry), relation.data + relation.length);
    if (!relation.length || is_word(relation, "alternate"))
        offer_link(reader, XMLREF_FEED_LINK, href,
                   rank + (is_one_of(keyword(tag, "type"), pages) ? 0 : NOT_A_PAGE));
    else if (is_word(relation, "self"))
        offer_link(reader, SELF_LINK, href, rank);
}

static role open_field(xmlref_feed_reader *reader, const xmlref_event *tag, vocabulary among)
{
    unsigned rank;
    const term *found = xmlref_find_term(among, tag->local, &rank);
    if (!found)
        return IGNORED;
    reader->confirmed |= reader->own != RSS;
    rank += among == reader->own ? 0 : EXTENSION;
    notation written = found->notation;
    if (written == AS_TYPE_SAYS)
        written = xmlref_atom_notation(keyword(tag, "type"), keyword(tag, "mode"));
    else if (written == PERMALINK && is_word(keyword(tag, "ispermalink"), "false"))
        written = PLAIN;
    else if (written == IN_HREF)
        read_href(reader, tag, rank);
    else if (found->field == XMLREF_FEED_LINK) /* RSS's link, if it is written as Atom's */
        read_href(reader, tag, rank + EXTENSION);
    if (written == IN_HREF || written == BINARY ||
        !xmlref_field_is_open(&reader->store, top(reader)->entry, (int)found->field, rank))
        return IGNORED;
    reader->term = found;
    reader->notation = written;
    reader->rank = rank;
    reader->base64 = is_word(keyword(tag, "mode"), "base64");
    reader->source.length = 0;
    return FIELD;
}

static void decode_base64(xmlref_buffer *text)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    size_t length = 0;
    unsigned bits = 0, count = 0;
    for (size_t i = 0; i < text->length; i++) {
        const char *digit = memchr(digits, text->data[i], sizeof digits - 1);
        if (!digit)
            continue;
        bits = (bits & 0xFF) << 6 | (unsigned)(digit - digits);
        if ((count += 6) >= 8)
            text->data[length++] = (char)(bits >> (count -= 8));
    }
    text->length = length;
}

static void close_field(xmlref_feed_reader *reader)
{
    xmlref_feed_field field = reader->term->field;
    notation written = reader->notation;
    reader->term = NULL;
    if (reader->base64)
        decode_base64(&reader->source);
    xmlref_string source = trimmed(xmlref_buffer_string(&reader->source));
    if (field == XMLREF_FEED_LINK) {
        offer_link(reader, XMLREF_FEED_LINK, source, reader->rank);
        return;
    }
    if (written == PERMALINK && xmlref_is_web_link(source))
        offer_link(reader, XMLREF_FEED_LINK, source, LAST_RESORT);
    bool html = written == ESCAPED_HTML || written == INLINE_XHTML ||
                (written == USUALLY_HTML && xmlref_has_markup(source)) ||
                (written == PERHAPS_HTML && xmlref_looks_like_html(source));
    offer_text(reader, field, source, html, reader->rank);
}

static void add_text(xmlref_feed_reader *reader, xmlref_string text)
{
    if (reader->notation == INLINE_XHTML)
        xmlref_escape_text(&reader->source, text);
    else
        xmlref_buffer_append_string(&reader->source, text);
}

static void add_entity(xmlref_feed_reader *reader, const xmlref_event *skipped)
{
    xmlref_string known = xmlref_html_entity(skipped->name);
    if (known.data && skipped->flags & XMLREF_UNDECLARED) {
        add_text(reader, known);
        return;
    }
    add_text(reader, xmlref_string_of("&"));
    add_text(reader, skipped->name);
    add_text(reader, xmlref_string_of(";"));
}

static bool may_hold_elements(notation written)
{
    return written == ESCAPED_HTML || written == USUALLY_HTML || written == INLINE_XHTML;
}

/* An element within a field is written out again as HTML, with all that readable text needs. */
static void add_tag(xmlref_feed_reader *reader, const xmlref_event *tag)
{
    xmlref_buffer *out = &reader->source;
    bool start = tag->type == XMLREF_START_ELEMENT;
    bool line_break = is_word(tag->local, "br");
    if (!may_hold_elements(reader->notation) || (!start && line_break)) {
        xmlref_buffer_append(out, "\n", start && line_break);
        return;
    }
    xmlref_buffer_append_text(out, start ? "<" : "</");
    xmlref_buffer_append_string(out, tag->local);
    if (start && find_attribute(tag, "", "alt")) {
        xmlref_buffer_append_text(out, " alt=\"");
        xmlref_escape_value(out, text_of(reader, find_attribute(tag, "", "alt")));
        xmlref_buffer_append_text(out, "\"");
    }
    xmlref_buffer_append_text(out, ">");
}

static bool is_item(const xmlref_feed_reader *reader, const xmlref_event *tag, vocabulary among)
{
    return among == reader->own && is_word(tag->local, among == ATOM ? "entry" : "item");
}

/* A field that lacks its end tag would swallow the fields after it. But HTML has a <link> and a
 * <title> of its own, which are told by an href, and by the entry's having a title already. */
static bool ends_field(const xmlref_feed_reader *reader, const xmlref_event *tag)
{
    unsigned rank;
    vocabulary among = vocabulary_of(reader, tag);
    if (!reader->repaired || among != reader->own || is_word(tag->local, "a"))
        return false;
    const term *next = xmlref_find_term(among, tag->local, &rank);
    if (!next)
        return is_item(reader, tag, among);
    return !may_hold_elements(reader->notation) || next->notation == IN_HREF ||
           (!find_attribute(tag, "", "href") &&
            (next->field != XMLREF_FEED_TITLE ||
             xmlref_field_is_open(&reader->store, top(reader)->entry, XMLREF_FEED_TITLE, rank)));
}

static role role_of(xmlref_feed_reader *reader, const xmlref_event *tag, role parent)
{
    if (parent == OUTSIDE) {
        bool document_element = reader->frames.length == 2 * sizeof(frame);
        return !reader->format && (document_element || reader->repaired)
                   ? open_root(reader, tag, document_element)
                   : OUTSIDE;
    }
    vocabulary among = vocabulary_of(reader, tag);
    if (is_item(reader, tag, among) && (parent != IGNORED || reader->repaired))
        return begin_entry(reader, tag, ITEM);
    if (parent == IGNORED)
        return IGNORED;
    if (among == reader->own && is_word(tag->local, "channel")) {
        if (among == CDF)
            change_base(reader, find_attribute(tag, "", "base"));
        reader->confirmed |= tag->uri.data != NULL;
        return among == RSS ? begin_entry(reader, tag, CHANNEL) : CONTAINER;
    }
    return parent == CONTAINER ? IGNORED : open_field(reader, tag, among);
}

static void start_element(xmlref_feed_reader *reader, const xmlref_event *tag)
{
    if (top(reader)->role == FIELD && ends_field(reader, tag)) {
        close_field(reader);
        top(reader)->role = top(reader)[-1].role;
    }
    frame parent = *top(reader);
    if (!xmlref_buffer_append(&reader->frames, &parent, sizeof parent))
        return;
    if (reader->term) {
        top(reader)->role = IN_FIELD;
        add_tag(reader, tag);
        return;
    }
    change_base(reader, find_attribute(tag, XML_NAMESPACE, "base"));
    top(reader)->role = role_of(reader, tag, parent.role);
}

static void end_element(xmlref_feed_reader *reader, const xmlref_event *tag)
{
    if (top(reader)->role == FIELD)
        close_field(reader);
    else if (top(reader)->role == IN_FIELD)
        add_tag(reader, tag);
    reader->frames.length -= sizeof(frame);
    reader->bases.length = top(reader)->base_end;
}

static bool has_failed(const xmlref_feed_reader *reader)
{
    return reader->own_uri.failed || reader->frames.failed || reader->bases.failed ||
           reader->source.failed || reader->attribute.failed || reader->value.failed ||
           xmlref_entries_failed(&reader->store);
}

bool xmlref_feed_read(xmlref_feed_reader *reader, const xmlref_event *event)
{
    if (has_failed(reader))
        return false;
    if (event->type == XMLREF_START_ELEMENT) {
        start_element(reader, event);
    } else if (event->type == XMLREF_END_ELEMENT) {
        end_element(reader, event);
    } else if (event->type == XMLREF_TEXT && reader->term) {
        add_text(reader, event->text);
    } else if (event->type == XMLREF_SKIPPED_ENTITY && reader->term) {
        add_entity(reader, event);
    } else if (event->type == XMLREF_END_DOCUMENT && reader->confirmed && !reader->finished) {
        reader->finished = true;
        reader->channel.format = reader->format;
        xmlref_finish_entries(&reader->store, xmlref_string_of(reader->url), &reader->channel);
    }
    return !has_failed(reader);
}

void xmlref_feed_repaired(xmlref_feed_reader *reader)
{
    reader->repaired = true;
}

const xmlref_channel *xmlref_feed_channel(const xmlref_feed_reader *reader)
{
    return reader->finished && !has_failed(reader) ? &reader->channel : NULL;
}

xmlref_feed_reader *xmlref_feed_reader_new(const char *base, const xmlref_allocator *allocator)
{
    xmlref_feed_reader *reader = xmlref_resize(allocator, NULL, sizeof *reader);
    if (!reader)
        return NULL;
    *reader = (xmlref_feed_reader){.url = base};
    reader->own_uri = reader->frames = reader->bases = reader->source = reader->attribute =
        reader->value = (xmlref_buffer){.allocator = allocator};
    xmlref_open_entries(&reader->store, allocator);
    xmlref_buffer_append(&reader->frames, &(frame){.role = OUTSIDE}, sizeof(frame));
    if (!has_failed(reader))
        return reader;
    xmlref_feed_reader_free(reader);
    return NULL;
}

void xmlref_feed_reader_free(xmlref_feed_reader *reader)
{
    if (!reader)
        return;
    xmlref_buffer *buffers[] = {&reader->own_uri, &reader->frames,    &reader->bases,
                                &reader->source,  &reader->attribute, &reader->value};
    for (size_t i = 0; i < sizeof buffers / sizeof(xmlref_buffer *); i++)
        xmlref_buffer_free(buffers[i]);
    xmlref_free_text_tools(&reader->tools);
    xmlref_close_entries(&reader->store);
    xmlref_resize(reader->frames.allocator, reader, 0);
}
