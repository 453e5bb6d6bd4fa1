/* The HTML page: the files in page/, with saved results as data in two blocks. The small one draws
 * the tables at once. The large one has the failures, and is read only when they are asked for. */
#include "report/report.h"

#include <jansson.h>

#include "options.h"
#include "support/files.h"
#include "xmlref/output.h"

/* Parsers fail the same cases, so each distinct field is stored once and known by its number. */
typedef struct page_data {
    const char *path; /* of the results being read */
    xmlref_table fields;
    xmlref_buffer field, causes;
} page_data;

static json_t *member(const page_data *data, const json_t *object, const char *name, json_type type)
{
    json_t *value = json_object_get(object, name);
    if (!value || json_typeof(value) != type)
        cli_die("%s is damaged: '%s' is missing or of the wrong type", data->path, name);
    return value;
}

static const char *text_of(const json_t *string)
{
    return json_is_string(string) ? json_string_value(string) : "";
}

/* The id is taken out of a command, which then is the same for every case. */
static void put_field(page_data *data, const char *label, const char *text, const char *id)
{
    const char *place = *id && strcmp(label, "rerun") == 0 ? strstr(text, id) : NULL;
    data->field.length = 0;
    if (place)
        xmlref_buffer_format(&data->field, "%s\t%.*s\t%s", label, (int)(place - text), text,
                             place + strlen(id));
    else
        xmlref_buffer_format(&data->field, "%s\t%s", label, text);
    size_t *number = table_slot(&data->fields, xmlref_buffer_string(&data->field));
    *number = *number ? *number : data->fields.count;
    xmlref_buffer_format(&data->causes, ",%zu", *number - 1);
}

static void put_fields(page_data *data, const json_t *pairs, const char *id)
{
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        put_field(data, text_of(json_array_get(pair, 0)), text_of(json_array_get(pair, 1)), id);
    }
}

/* A failure is its number of details, its group, those details, and then its twin's. */
static void put_failure(page_data *data, const json_t *failure)
{
    const json_t *details = member(data, failure, "details", JSON_ARRAY);
    xmlref_buffer_format(&data->causes, "[%zu", json_array_size(details));
    put_field(data, "group", text_of(member(data, failure, "group", JSON_STRING)), "");
    put_fields(data, details, text_of(member(data, failure, "id", JSON_STRING)));
    put_fields(data, json_object_get(failure, "twin"), "");
    xmlref_buffer_append_text(&data->causes, "]");
}

static void put_causes(page_data *data, const json_t *causes)
{
    xmlref_buffer *out = &data->causes;
    xmlref_buffer_append_text(out, out->length ? ",[" : "[");
    for (size_t i = 0; i < json_array_size(causes); i++) {
        const json_t *cause = json_array_get(causes, i);
        const json_t *failures = member(data, cause, "failures", JSON_ARRAY);
        xmlref_buffer_append_text(out, i ? ",{\"title\":" : "{\"title\":");
        xmlref_escape_json(out, xmlref_string_of(text_of(json_object_get(cause, "title"))));
        xmlref_buffer_format(out, ",\"known\":%d,\"failures\":[",
                             json_is_true(json_object_get(cause, "known")));
        for (size_t k = 0; k < json_array_size(failures); k++) {
            xmlref_buffer_append_text(out, k ? "," : "");
            put_failure(data, json_array_get(failures, k));
        }
        xmlref_buffer_append_text(out, "]}");
    }
    xmlref_buffer_append_text(out, "]");
}

static json_t *load_results(const char *path)
{
    xmlref_buffer bytes = BUFFER;
    json_error_t error;
    read_file(path, &bytes);
    size_t mark = strncmp(buffer_text(&bytes), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *results = json_loadb(bytes.data + mark, bytes.length - mark, 0, &error);
    xmlref_buffer_free(&bytes);
    if (!results)
        cli_die("%s:%d:%d: not JSON: %s", path, error.line, error.column, error.text);
    if (strcmp(text_of(json_object_get(results, "format")), "xmlassay-results") != 0)
        cli_die("%s is not a file that 'xmlassay run --json' saved", path);
    if (json_number_value(json_object_get(results, "version")) != 1)
        cli_die("%s is not of version 1, the latest of the format that this xmlassay reads", path);
    return results;
}

static int append_dumped(const char *bytes, size_t length, void *buffer)
{
    return !xmlref_buffer_append(buffer, bytes, length);
}

static void add_results(page_data *data, const char *path, xmlref_buffer *summaries)
{
    json_t *results = load_results(path);
    data->path = path;
    member(data, member(data, results, "parser", JSON_OBJECT), "name", JSON_STRING);
    member(data, results, "scores", JSON_OBJECT);
    member(data, results, "groups", JSON_OBJECT);
    put_causes(data, member(data, results, "causes", JSON_ARRAY));
    json_object_del(results, "causes");
    json_object_del(results, "cases");
    xmlref_buffer_append_text(summaries, summaries->length ? "," : "[");
    json_dump_callback(results, append_dumped, summaries, JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(results);
}

/* Only "</" and "<!" mean anything to HTML inside a script, and in JSON they stand in strings. */
static void append_as_script(xmlref_buffer *out, xmlref_buffer *json)
{
    const char *rest = buffer_text(json);
    for (const char *less; (less = strchr(rest, '<')); rest = less + 1) {
        xmlref_buffer_append(out, rest, (size_t)(less - rest));
        xmlref_buffer_append_text(out, less[1] == '!' ? "\\u003c" : less[1] == '/' ? "<\\" : "<");
    }
    xmlref_buffer_append_text(out, rest);
    xmlref_buffer_free(json);
}

/* Appends the template up to its next @MARK@, and returns what follows that. */
static const char *copy_to_mark(xmlref_buffer *out, const char *template, const char *mark)
{
    const char *place = strstr(template, mark);
    if (!place)
        cli_die("the report's template lacks %s", mark);
    xmlref_buffer_append(out, template, (size_t)(place - template));
    return place + strlen(mark);
}

void write_html(xmlref_buffer *out, char *const *paths, size_t count)
{
    page_data data = {NULL, TABLE, BUFFER, BUFFER};
    xmlref_buffer summaries = BUFFER, failures = BUFFER, template = BUFFER;
    for (size_t i = 0; i < count; i++)
        add_results(&data, paths[i], &summaries);
    xmlref_buffer_append_text(&summaries, "]");
    xmlref_buffer_format(&failures, "{\"causes\":[%s],\"fields\":[", buffer_text(&data.causes));
    for (size_t i = 0; i < data.fields.count; i++) {
        xmlref_buffer_append_text(&failures, i ? "," : "");
        xmlref_escape_json(&failures, xmlref_table_key(&data.fields, i));
    }
    xmlref_buffer_append_text(&failures, "]}");

    read_file(data_path("report/page.html"), &template);
    const char *rest = copy_to_mark(out, keep_buffer(&template), "@STYLE@");
    read_file(data_path("report/page.css"), out);
    rest = copy_to_mark(out, rest, "@RESULTS@");
    append_as_script(out, &summaries);
    rest = copy_to_mark(out, rest, "@SCRIPT@");
    read_file(data_path("report/page.js"), out);
    rest = copy_to_mark(out, rest, "@FAILURES@");
    append_as_script(out, &failures);
    xmlref_buffer_append_text(out, rest);
    xmlref_table_free(&data.fields);
    xmlref_buffer_free(&data.field);
    xmlref_buffer_free(&data.causes);
}
