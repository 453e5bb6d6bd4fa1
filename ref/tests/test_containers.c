/* The hash table, the arena, the escapers and the paths of entities. */
#include <stdio.h>
#include <stdlib.h>

#include "suites.h"
#include "support/arena.h"
#include "support/uri.h"
#include "xmlref/resolve.h"
#include "xmlref/table.h"

/* The model is a plain stack, searched from its top. */
START_TEST(table_agrees_with_a_stack)
{
    enum { MOST = 600 };
    static char model[MOST][12];
    xmlref_table table = {0};
    uint64_t random = (uint64_t)_i;
    for (int step = 0; step < 5000; step++) {
        char key[12];
        snprintf(key, sizeof key, "%.*u", (int)random_below(&random, 10),
                 random_below(&random, 40));
        size_t expected = table.count - 1;
        while (expected != XMLREF_ABSENT && strcmp(model[expected], key) != 0)
            expected--;
        if (xmlref_table_find(&table, xmlref_string_of(key)) != expected)
            ck_abort_msg("step %d, key '%s'", step, key);
        if (table.count == MOST || random_below(&random, 200) == 0) {
            xmlref_table_truncate(&table, random_below(&random, table.count + 1));
        } else {
            memcpy(model[table.count], key, sizeof key);
            xmlref_table_add(&table, xmlref_string_of(key), 0);
        }
    }
    xmlref_table_free(&table);
}

/* A search that misses follows a whole chain. With a thousand open elements of one name on it, an
 * unlucky secret would make each stray end tag cost a thousand steps. */
START_TEST(hidden_entries_do_not_lengthen_a_search)
{
    static const char *const keys[] = {"a", "b", "c"};
    xmlref_table table = {0};
    for (size_t i = 0; i < 1000; i++)
        xmlref_table_add(&table, xmlref_string_of(keys[i % LENGTH(keys)]), 0);
    xmlref_table_truncate(&table, 500);
    const xmlref_table_entry *entries = (const void *)table.entries.data;
    for (size_t i = 0; i < LENGTH(keys); i++) {
        size_t steps = 0, entry = xmlref_table_find(&table, xmlref_string_of(keys[i]));
        for (; entry < table.count; entry = entries[entry].next)
            steps++;
        ck_assert_uint_ge(steps, 1);
        ck_assert_uint_le(steps, LENGTH(keys));
    }
    xmlref_table_free(&table);
}

/* Each block is filled with its own number, which must outlast whatever happens to the others. */
START_TEST(arena_keeps_blocks_apart)
{
    enum { BLOCKS = 12, ROOM = 256 };
    char *blocks[BLOCKS] = {0}, *start = malloc(ROOM);
    size_t sizes[BLOCKS] = {0};
    uint64_t random = (uint64_t)_i;
    arena room;
    xmlref_arena_init(&room, NULL, start, ROOM);
    for (int step = 0; step < 100 + BLOCKS; step++) {
        size_t i = step < 100 ? random_below(&random, BLOCKS) : (size_t)step - 100;
        size_t size = step < 100 ? random_below(&random, 70) : 0;
        blocks[i] = xmlref_resize(&room.allocator, blocks[i], size);
        ck_assert_uint_eq((uintptr_t)blocks[i] % _Alignof(max_align_t), 0);
        for (size_t at = 0; at < size; at++) {
            if (at < sizes[i] && blocks[i][at] != (char)i)
                ck_abort_msg("step %d, block %zu", step, i);
            blocks[i][at] = (char)i;
        }
        sizes[i] = size;
    }
    ck_assert_uint_gt(room.used, ROOM / 2);
    free(start);
}

static const struct {
    void (*escape)(xmlref_buffer *, xmlref_string);
    xmlref_string text;
    const char *expected;
} escapes[] = {
    {xmlref_escape_json, BYTES("\"\\\b\f\n\r\t\0\x7F/é😀"),
     "\"\\\"\\\\\\b\\f\\n\\r\\t\\u0000\\u007f/\\u00e9\\ud83d\\ude00\""},
    {xmlref_escape_json, {NULL, 0}, "null"},
    {xmlref_escape_json, BYTES("\xFF\xE2\x82"), "\"\\ufffd\\ufffd\\ufffd\""},
    {xmlref_escape_text, BYTES("<&]]>\"\r\n\t\x01"), "&lt;&amp;]]&gt;\"&#13;\n\t\uFFFD"},
    {xmlref_escape_value, BYTES("<&\"'\r\n\t"), "&lt;&amp;&quot;'&#13;&#10;&#9;"},
    {xmlref_escape_terminal, BYTES("\x1B[2J\xC2\x9B\xE2\x80\xA8\né"),
     "\uFFFD[2J\uFFFD\uFFFD\uFFFDé"},
};

START_TEST(escapers_keep_text_text)
{
    xmlref_buffer out = {0};
    escapes[_i].escape(&out, escapes[_i].text);
    xmlref_buffer_append(&out, "", 1);
    ck_assert_str_eq(out.data, escapes[_i].expected);
    xmlref_buffer_free(&out);
}

static const struct {
    const char *base, *system_id, *expected;
} paths[] = {
    {"a/b.xml", "c.dtd", "a/c.dtd"},
    {"b.xml", "../c/./d", "../c/d"},
    {"/a/b/c.xml", "../../d%20e%C3%A9", "/d eé"},
    {"a%41/b.xml", "c#part", "a%41/c"},
    {"a/b.xml", "", "a/b.xml"},
    {"a/b.xml", "c%00d", "a/c%00d"},
    {"a/b.xml", "file:///c", "/c"},
    {"a/b.xml", "FILE://localhost/c", "/c"},
    {"a/b.xml", "file://example.org/c", NULL},
    {"a/b.xml", "//example.org/c", NULL},
    {"a/b.xml", "http://example.org/c", NULL},
};

START_TEST(system_identifiers_name_local_files_only)
{
    xmlref_buffer path = {0};
    bool local = xmlref_resolve_path(paths[_i].base, paths[_i].system_id, &path);
    ck_assert_pstr_eq(local ? path.data : NULL, paths[_i].expected);
    xmlref_buffer_free(&path);
}

/* A base, a reference and its target. */
static const char *const uris[][3] = {
    {"s://h/a/b?q#f", "c", "s://h/a/c"},      {"s://h/a/b?q#f", "", "s://h/a/b?q"},
    {"s://h/a/b?q", "?r#g", "s://h/a/b?r#g"}, {"s://h/a/b", "../../../c/.", "s://h/c/"},
    {"s://h/a//b", "../c", "s://h/a/c"},      {"s://h/a/b", "//i/c/..", "s://i/"},
    {"s://h", "c?../d", "s://h/c?../d"},      {"s://h/a", "t:c", "t:c"},
    {"a/b", "../../c", "a/../../c"},
};

START_TEST(uri_references_resolve)
{
    xmlref_buffer out = {0};
    xmlref_resolve_uri(&out, xmlref_split_uri(xmlref_string_of(uris[_i][0])),
                       xmlref_split_uri(xmlref_string_of(uris[_i][1])));
    xmlref_buffer_append(&out, "", 1);
    ck_assert_str_eq(out.data, uris[_i][2]);
    xmlref_buffer_free(&out);
}

static const xmlref_attribute twice[] = {{BYTES("p:a"), BYTES("a"), .uri = BYTES("u")},
                                         {BYTES("q:a"), BYTES("a"), .uri = BYTES("u")}};
static const xmlref_event unwritable[] = {
    {XMLREF_COMMENT, .text = BYTES("--><b/><!--")},
    {XMLREF_COMMENT, .text = BYTES("a-")},
    {XMLREF_COMMENT, .text = BYTES("\xFF")},
    {XMLREF_PI, .name = BYTES("p"), .text = BYTES("?><b/>")},
    {XMLREF_PI, .name = BYTES("XmL")},
    {XMLREF_START_ELEMENT, .name = BYTES("a b=''")},
    {XMLREF_START_ELEMENT, .name = BYTES("p:1"), .uri = BYTES("u")},
    {XMLREF_START_ELEMENT, .name = BYTES("a"), .attributes = twice, .attribute_count = 2},
    {XMLREF_START_DOCTYPE, .name = BYTES("a"), .public_id = BYTES("p")},
    {XMLREF_START_DOCTYPE, .name = BYTES("a"), .system_id = BYTES("'\"")},
};

START_TEST(the_writer_refuses_what_xml_cannot_express)
{
    xmlref_buffer out = {0};
    xmlref_writer *writer = xmlref_writer_new(XMLREF_XML, &out);
    ck_assert(!xmlref_write(writer, &unwritable[_i]));
    ck_assert(!xmlref_write(writer, &(xmlref_event){.type = XMLREF_END_DOCUMENT}));
    ck_assert_uint_eq(out.length, 0);
    xmlref_writer_free(writer);
}

void add_container_tests(TCase *tests)
{
    tcase_add_loop_test(tests, uri_references_resolve, 0, LENGTH(uris));
    tcase_add_loop_test(tests, the_writer_refuses_what_xml_cannot_express, 0, LENGTH(unwritable));
    tcase_add_loop_test(tests, table_agrees_with_a_stack, 0, 3);
    tcase_add_test(tests, hidden_entries_do_not_lengthen_a_search);
    tcase_add_loop_test(tests, arena_keeps_blocks_apart, 0, 20);
    tcase_add_loop_test(tests, escapers_keep_text_text, 0, LENGTH(escapes));
    tcase_add_loop_test(tests, system_identifiers_name_local_files_only, 0, LENGTH(paths));
}
