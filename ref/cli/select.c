/* xmlref select */
#include "xmlref/select.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli.h"
#include "csv.h"
#include "files.h"
#include "spool.h"

typedef struct extraction {
    settings common;
    xmlref_query query;
    bool csv, terminal;
    xmlref_string *names;
    xmlref_buffer *keys; /* what comes before each field's value in JSON */
    size_t *crowded;
    bool any_row;

    const char *path;
    xmlref_selector *selector;
    spool rows;
    xmlref_buffer messages;
} extraction;

static void *allocate(size_t count, size_t size)
{
    void *block = calloc(count + 1, size);
    if (!block)
        cli_die("out of memory");
    return block;
}

/* JSON is ASCII, but CSV has a document's characters as they are. */
static void write_csv_for_terminal(xmlref_buffer *out, const xmlref_string *values, size_t count)
{
    xmlref_buffer row = {0};
    write_csv_row(&row, values, count);
    for (size_t start = 0, i = 0; i < row.length; i++) {
        if (row.data[i] == '\n' || row.data[i] == '\t') {
            xmlref_escape_terminal(out, (xmlref_string){row.data + start, i - start});
            xmlref_buffer_append(out, row.data + i, 1);
            start = i + 1;
        }
    }
    out->failed |= row.failed;
    xmlref_buffer_free(&row);
}

static void write_row(void *user, const xmlref_string *values)
{
    extraction *job = user;
    xmlref_buffer *out = &job->rows.pending;
    if (job->csv) {
        (job->terminal ? write_csv_for_terminal : write_csv_row)(out, values,
                                                                 job->query.field_count);
    } else {
        for (size_t i = 0; i < job->query.field_count; i++) {
            xmlref_buffer_append_string(out, xmlref_buffer_string(&job->keys[i]));
            xmlref_escape_json(out, values[i]);
        }
        xmlref_buffer_append_text(out, "}\n");
    }
    job->any_row |= values != job->names;
    settle_spool(&job->rows);
}

static int select_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    extraction *job = user;
    xmlref_string unread = xmlref_unread_entity(event);
    int status = unread.data ? refuse_unread_entity(&job->messages, xmlref_locate(parser), unread,
                                                    &job->common, job->common.external)
                             : 0;
    xmlref_selection state = status ? XMLREF_SELECTING : xmlref_select(job->selector, event);
    if (state)
        cli_warn("%s: %s", job->path,
                 state == XMLREF_HOLDS_TOO_MUCH
                     ? "one row or predicate needs more of the document than the limit; "
                       "--max-held raises it"
                     : "out of memory");
    return state ? EXIT_LIMIT : status;
}

static xmlref_selector *new_selector(const extraction *job)
{
    xmlref_buffer complaint = {0};
    xmlref_selector *selector = xmlref_selector_new(&job->query, &complaint);
    if (!selector)
        cli_misuse("%s", complaint.length ? complaint.data : "out of memory");
    return selector;
}

/* The advice is meant for pasting into a shell, and the namespace comes from the document. */
static void advise_binding(const char *path, xmlref_string name, xmlref_string uri)
{
    xmlref_buffer quoted = {0};
    for (size_t i = 0; i < uri.length; i++) {
        if (uri.data[i] == '\'')
            xmlref_buffer_append_text(&quoted, "'\\'");
        xmlref_buffer_append(&quoted, uri.data + i, 1);
    }
    if (quoted.failed)
        cli_die("out of memory");
    cli_warn("%s: '%.*s' matches nothing, because those elements are in a namespace (a default "
             "namespace does not apply to paths); add --ns 'n=%.*s' and write n:%.*s",
             path, (int)name.length, name.data, (int)quoted.length, quoted.data, (int)name.length,
             name.data);
    xmlref_buffer_free(&quoted);
}

static int select_from(extraction *job, const listed_file *file)
{
    xmlref_string name, uri;
    xmlref_buffer room = {0};
    job->path = shown_name(file->path, &room);
    job->selector = new_selector(job);
    int status = file->error ? describe_unlisted(&job->messages, file)
                             : read_document(file->path, &job->common,
                                             &(consumer){.event = select_event, .user = job},
                                             &job->messages);
    drain(&job->messages, stderr);
    release_spool(&job->rows, status == 0);
    if (!status && xmlref_selector_missed(job->selector, &name, &uri))
        advise_binding(job->path, name, uri);
    for (size_t i = 0; !status && i < job->query.field_count; i++)
        job->crowded[i] += xmlref_selector_crowded(job->selector, i);
    xmlref_selector_free(job->selector);
    xmlref_buffer_free(&room);
    return status;
}

/* Splits NAME=VALUE, and leaves the value in its place. */
static xmlref_string take_name(const char **argument, const char *form)
{
    xmlref_string name = {*argument, strcspn(*argument, "=[")};
    if (!name.length || name.data[name.length] != '=' || !name.data[name.length + 1])
        cli_misuse("expected %s, not '%s'", form, *argument);
    *argument += name.length + 1;
    return name;
}

static void read_fields(extraction *job, const xmlref_buffer *arguments)
{
    const char **fields = (void *)arguments->data;
    size_t count = job->query.field_count = arguments->length / sizeof *fields;
    job->query.fields = fields;
    job->names = allocate(count, sizeof *job->names);
    job->keys = allocate(count, sizeof *job->keys);
    job->crowded = allocate(count, sizeof *job->crowded);
    for (size_t i = 0; i < count; i++) {
        xmlref_string name = job->names[i] = take_name(&fields[i], "--field NAME=PATH");
        for (size_t earlier = 0; earlier < i; earlier++)
            if (xmlref_string_equal(job->names[earlier], name))
                cli_misuse("two fields are named '%.*s'", (int)name.length, name.data);
        xmlref_buffer_append_text(&job->keys[i], i ? "," : "{");
        xmlref_escape_json(&job->keys[i], name);
        xmlref_buffer_append_text(&job->keys[i], ":");
        job->rows.pending.failed |= job->keys[i].failed;
    }
}

static void read_bindings(extraction *job, const xmlref_buffer *arguments)
{
    const char **given = (void *)arguments->data;
    size_t count = job->query.binding_count = arguments->length / sizeof *given;
    xmlref_binding *bindings = allocate(count, sizeof *bindings);
    for (size_t i = 0; i < count; i++) {
        bindings[i].prefix = take_name(&given[i], "--ns PREFIX=URI");
        bindings[i].uri = xmlref_string_of(given[i]);
    }
    job->query.bindings = bindings;
}

static void finish(extraction *job)
{
    for (size_t i = 0; i < job->query.field_count; i++) {
        if (job->crowded[i])
            cli_warn("the field '%.*s' has several matches in %zu row%s, and gives the first; loop "
                     "over them to get all, or choose one with [1]",
                     (int)job->names[i].length, job->names[i].data, job->crowded[i],
                     job->crowded[i] == 1 ? "" : "s");
        xmlref_buffer_free(&job->keys[i]);
    }
    free(job->names);
    free(job->keys);
    free(job->crowded);
    free((void *)job->query.bindings);
    xmlref_buffer_free(&job->rows.pending);
    xmlref_buffer_free(&job->messages);
}

int command_select(int argc, char **argv)
{
    extraction job = {.query = {.row = write_row, .user = &job}, .terminal = isatty(STDOUT_FILENO)};
    file_list list = {0};
    xmlref_buffer fields = {0}, bindings = {0};
    const cli_option own[] = {
        {"loop", "PATH", "make a row of each node that this matches", .text = &job.query.loop},
        {"field", "NAME=PATH", "add a column; the path starts from the row", .list = &fields},
        {"ns", "PREFIX=URI", "bind a prefix for the paths", .list = &bindings},
        {"csv", NULL, "print CSV, and not a JSON object a line", .flag = &job.csv},
        FILE_LIST_OPTIONS(list),
        {"max-held", "BYTES", "limit on what one row or predicate needs (256M)",
         .number = &job.query.most_held},
        {0},
    };
    int first = parse_settings(argc, argv, own, &job.common);
    if (!job.query.loop || !fields.length || first == argc)
        cli_misuse("select takes --loop, at least one --field, and at least one file or folder");
    job.query.no_namespaces = job.common.parser.no_namespaces;
    read_fields(&job, &fields);
    read_bindings(&job, &bindings);
    xmlref_selector_free(new_selector(&job)); /* to refuse a path before any output */
    int worst = list_files(&list, argv + first, argc - first);
    job.common.shares_dtds = list.count > 1;
    if (job.csv) {
        write_row(&job, job.names);
        release_spool(&job.rows, true);
    }
    for (size_t i = 0; i < list.count && !ferror(stdout); i++) {
        int status = select_from(&job, &list.files[i]);
        worst = status > worst ? status : worst;
    }
    if (!worst && !job.any_row)
        cli_warn("no rows: nothing matches the loop '%s'", job.query.loop);
    finish(&job);
    free_file_list(&list);
    xmlref_buffer_free(&fields);
    xmlref_buffer_free(&bindings);
    return worst;
}
