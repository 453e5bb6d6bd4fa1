/* The HTML page: the files in page/, with saved results as data in two blocks. The small one draws
 * the tables at once. The large one has the failures, and is read only when they are asked for. */
#include "report/report.h"

#include <jansson.h>

#include "support/files.h"
#include "xmlref/output.h"

typedef struct page_data {
    const char *path; /* of the results being read */
    size_t run, run_count;
    /* Parsers fail the same cases, so each distinct field is stored once and known by its number.
     */
    xmlref_table fields;
    xmlref_buffer field, summaries, causes;
    /* For each id, a row: whether any parser fails it, and a letter for its status with each. */
    xmlref_table ids;
    xmlref_buffer statuses;
    bool damaged;
} page_data;

/* Jansson takes NULL for an empty value of any type, so reading can go on after this fails. */
static json_t *member(page_data *data, const json_t *object, const char *name, json_type type)
{
    json_t *value = json_object_get(object, name);
    if (value && json_typeof(value) == type)
        return value;
    if (!data->damaged)
        fail("%s is damaged: '%s' is missing or of the wrong type", data->path, name);
    data->damaged = true;
    return NULL;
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
        xmlref_buffer_append_text(out, ",\"gravity\":");
        xmlref_escape_json(out, xmlref_string_of(text_of(json_object_get(cause, "gravity"))));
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

static void note_statuses(page_data *data, json_t *cases)
{
    static const char letters[STATUS_COUNT] = {'-', 'p', 'f', 'f', 'r', 'o', 'n'};
    size_t width = 1 + data->run_count;
    for (void *at = json_object_iter(cases); at; at = json_object_iter_next(cases, at)) {
        size_t *row = table_slot(&data->ids, xmlref_string_of(json_object_iter_key(at)));
        for (size_t i = 0; !*row && i < width; i++)
            xmlref_buffer_append_text(&data->statuses, "-");
        *row = *row ? *row : data->ids.count;
        char *statuses = data->statuses.data + (*row - 1) * width;
        for (int status = 0; status < STATUS_COUNT; status++)
            if (strcmp(text_of(json_object_iter_value(at)), status_names[status]) == 0)
                statuses[1 + data->run] = letters[status];
        if (statuses[1 + data->run] == 'f')
            *statuses = 'f';
    }
}

static void put_statuses(const page_data *data, xmlref_buffer *out)
{
    const char *comma = "";
    for (size_t i = 0; i < data->ids.count; i++) {
        const char *statuses = data->statuses.data + i * (1 + data->run_count);
        if (*statuses != 'f')
            continue;
        xmlref_buffer_format(out, "%s[", comma);
        xmlref_escape_json(out, xmlref_table_key(&data->ids, i));
        xmlref_buffer_format(out, ",\"%.*s\"]", (int)data->run_count, statuses + 1);
        comma = ",";
    }
}

static json_t *load_results(const char *path)
{
    xmlref_buffer bytes = BUFFER;
    json_error_t error;
    if (!load_file(path, &bytes)) {
        xmlref_buffer_free(&bytes);
        return NULL;
    }
    size_t mark = strncmp(buffer_text(&bytes), "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    json_t *results = json_loadb(bytes.data + mark, bytes.length - mark, 0, &error);
    xmlref_buffer_free(&bytes);
    if (!results)
        fail("%s:%d:%d: not JSON: %s", path, error.line, error.column, error.text);
    else if (strcmp(text_of(json_object_get(results, "format")), "xmlassay-results") != 0)
        fail("%s is not a file that 'xmlassay run --json' saved", path);
    else if (json_number_value(json_object_get(results, "version")) != 1)
        fail("%s is not of version 1, the latest of the format that this xmlassay reads", path);
    else
        return results;
    json_decref(results);
    return NULL;
}

/* Only a failure is plotted, and only a failure has the reference's points beside it. */
static void keep_plotted(json_t *growth)
{
    for (void *at = json_object_iter(growth), *next; at; at = next) {
        next = json_object_iter_next(growth, at);
        if (!json_object_get(json_object_iter_value(at), "reference"))
            json_object_del(growth, json_object_iter_key(at));
    }
}

static int append_dumped(const char *bytes, size_t length, void *buffer)
{
    return !xmlref_buffer_append(buffer, bytes, length);
}

static bool add_results(page_data *data, const char *path)
{
    json_t *results = load_results(path);
    if (!results)
        return false;
    data->path = path;
    member(data, member(data, results, "parser", JSON_OBJECT), "name", JSON_STRING);
    member(data, results, "scores", JSON_OBJECT);
    member(data, results, "groups", JSON_OBJECT);
    const json_t *causes = member(data, results, "causes", JSON_ARRAY);
    put_causes(data, causes);
    note_statuses(data, json_object_get(results, "cases"));
    keep_plotted(json_object_get(results, "growth"));
    json_object_set_new(results, "causes", json_integer((json_int_t)json_array_size(causes)));
    json_object_del(results, "cases");
    xmlref_buffer_append_text(&data->summaries, data->run ? "," : "[");
    json_dump_callback(results, append_dumped, &data->summaries,
                       JSON_COMPACT | JSON_REAL_PRECISION(6));
    json_decref(results);
    return !data->damaged;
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

/* Appends the template up to its next @MARK@, and moves past that. */
static bool copy_to_mark(xmlref_buffer *out, const char **template, const char *mark)
{
    const char *place = strstr(*template, mark);
    if (!place)
        return fail("the report's template lacks %s", mark);
    xmlref_buffer_append(out, *template, (size_t)(place - *template));
    *template = place + strlen(mark);
    return true;
}

static bool put_files(xmlref_buffer *out, const char **template, const char *mark,
                      const char *const *names)
{
    bool good = copy_to_mark(out, template, mark);
    for (; good && *names; names++)
        good = load_file(data_path(keep_format("report/%s", *names)), out);
    return good;
}

static void put_failures(xmlref_buffer *out, page_data *data)
{
    xmlref_buffer json = BUFFER;
    xmlref_buffer_format(&json, "{\"causes\":[%s],\"statuses\":[", buffer_text(&data->causes));
    put_statuses(data, &json);
    xmlref_buffer_append_text(&json, "],\"fields\":[");
    for (size_t i = 0; i < data->fields.count; i++) {
        xmlref_buffer_append_text(&json, i ? "," : "");
        xmlref_escape_json(&json, xmlref_table_key(&data->fields, i));
    }
    xmlref_buffer_append_text(&json, "]}");
    append_as_script(out, &json);
}

static bool fill_template(xmlref_buffer *out, page_data *data)
{
    static const char *const styles[] = {"page.css", NULL};
    static const char *const scripts[] = {"page.js", "scores.js", "failures.js",
                                          "case.js", "plot.js",   NULL};
    xmlref_buffer template = BUFFER;
    bool loaded = load_file(data_path("report/page.html"), &template);
    const char *rest = keep_buffer(&template);
    if (!loaded || !put_files(out, &rest, "@STYLE@", styles) ||
        !copy_to_mark(out, &rest, "@RESULTS@"))
        return false;
    xmlref_buffer_append_text(&data->summaries, "]");
    append_as_script(out, &data->summaries);
    if (!put_files(out, &rest, "@SCRIPT@", scripts) || !copy_to_mark(out, &rest, "@FAILURES@"))
        return false;
    put_failures(out, data);
    return xmlref_buffer_append_text(out, rest);
}

bool write_html(xmlref_buffer *out, char *const *paths, size_t count)
{
    page_data data = {NULL, 0, count, TABLE, BUFFER, BUFFER, BUFFER, TABLE, BUFFER, false};
    while (data.run < count && add_results(&data, paths[data.run]))
        data.run++;
    bool written = data.run == count && fill_template(out, &data);
    xmlref_table_free(&data.fields);
    xmlref_table_free(&data.ids);
    xmlref_buffer_free(&data.field);
    xmlref_buffer_free(&data.summaries);
    xmlref_buffer_free(&data.causes);
    xmlref_buffer_free(&data.statuses);
    return written;
}
