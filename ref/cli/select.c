/* xmlref select */
#include "xmlref/select.h"

#include <stdlib.h>
#include <unistd.h>

#include "cli.h"
#include "csv.h"
#include "files.h"
#include "spool.h"

typedef struct field {
    xmlref_string name;
    xmlref_buffer key;    /* what comes before its value in JSON */
    xmlref_buffer joined; /* its matches, as a cell of CSV */
    size_t crowded, bare; /* rows, in all files; the latter only where a DTD was unread */
} field;

typedef struct extraction {
    settings common;
    xmlref_query query;
    bool csv, terminal;
    const char *file_column;
    field *fields; /* the query's, and after them the file's column */
    xmlref_string *cells;
    bool any_row;

    const char *path;
    xmlref_parser *parser;
    xmlref_selector *selector;
    bool dtd_unread;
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

static void show_many_messages(xmlref_buffer *messages)
{
    enum { MOST_HELD = 65536 };
    if (messages->length >= MOST_HELD)
        drain(messages, stderr);
}

/* `cells` begins with the file's column, whether or not there is one. */
static void write_cells(extraction *job)
{
    size_t skipped = !job->file_column;
    (job->terminal ? write_csv_for_terminal : write_csv_row)(
        &job->rows.pending, job->cells + skipped, job->query.field_count + 1 - skipped);
}

static xmlref_string join_matches(extraction *job, size_t number)
{
    xmlref_buffer *joined = &job->fields[number].joined;
    size_t count;
    const xmlref_string *matches = xmlref_selector_matches(job->selector, number, &count);
    joined->length = 0;
    for (size_t i = 0; i < count; i++) {
        xmlref_buffer_append(joined, "\n", i > 0);
        xmlref_buffer_append_string(joined, matches[i]);
    }
    job->rows.pending.failed |= joined->failed;
    return xmlref_buffer_string(joined);
}

static void write_matches(extraction *job, size_t number)
{
    xmlref_buffer *out = &job->rows.pending;
    size_t count;
    const xmlref_string *matches = xmlref_selector_matches(job->selector, number, &count);
    xmlref_buffer_append_text(out, "[");
    for (size_t i = 0; i < count; i++) {
        xmlref_buffer_append(out, ",", i > 0);
        xmlref_escape_json(out, matches[i]);
        settle_spool(&job->rows);
    }
    xmlref_buffer_append_text(out, "]");
}

static void write_object(extraction *job, const xmlref_string *values)
{
    xmlref_buffer *out = &job->rows.pending;
    size_t count = job->query.field_count;
    if (job->file_column) {
        xmlref_buffer_append_string(out, xmlref_buffer_string(&job->fields[count].key));
        xmlref_escape_json(out, job->cells[0]);
    }
    for (size_t i = 0; i < count; i++) {
        xmlref_buffer_append_string(out, xmlref_buffer_string(&job->fields[i].key));
        if (job->query.all_matches[i])
            write_matches(job, i);
        else
            xmlref_escape_json(out, values[i]);
    }
    xmlref_buffer_append_text(out, "}\n");
}

static void write_row(void *user, const xmlref_string *values)
{
    extraction *job = user;
    for (size_t i = 0; job->csv && i < job->query.field_count; i++)
        job->cells[i + 1] = job->query.all_matches[i] ? join_matches(job, i) : values[i];
    if (job->csv)
        write_cells(job);
    else
        write_object(job, values);
    job->any_row = true;
    settle_spool(&job->rows);
}

static void write_header(extraction *job)
{
    job->cells[0] = xmlref_string_of(job->file_column);
    for (size_t i = 0; i < job->query.field_count; i++)
        job->cells[i + 1] = job->fields[i].name;
    write_cells(job);
    settle_spool(&job->rows);
    release_spool(&job->rows, true);
}

/* Once the whole DTD has been read, an entity that it lacks has no content to miss. */
static bool is_unread(void *user, xmlref_string name, xmlref_position *place)
{
    extraction *job = user;
    bool read_all = job->common.external && !job->dtd_unread;
    *place = xmlref_locate(job->parser);
    if (read_all)
        refuse_unread_entity(&job->messages, *place, name, &job->common, true);
    show_many_messages(&job->messages);
    return !read_all;
}

static void list_repair(void *user, const xmlref_problem *problem)
{
    extraction *job = user;
    describe_problem(&job->messages, problem, "repaired");
    show_many_messages(&job->messages);
}

static int select_event(void *user, xmlref_parser *parser, const xmlref_event *event)
{
    extraction *job = user;
    job->parser = parser;
    job->dtd_unread |= event->type == XMLREF_END_DOCTYPE && event->flags & XMLREF_INCOMPLETE;
    xmlref_selection state = xmlref_select(job->selector, event);
    if (!state || event->type == XMLREF_ERROR)
        return 0;
    if (state == XMLREF_LACKS_ENTITY) {
        xmlref_position place;
        xmlref_string name = xmlref_selector_lacking(job->selector, &place);
        return refuse_unread_entity(&job->messages, place, name, &job->common, false);
    }
    describe_failure(&job->messages, job->path,
                     state == XMLREF_HOLDS_TOO_MUCH
                         ? "one row or predicate needs more of the document than the limit; "
                           "--max-held raises it"
                         : "out of memory");
    return EXIT_LIMIT;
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
    job->cells[0] = xmlref_string_of(job->path);
    job->dtd_unread = false;
    job->selector = new_selector(job);
    int status = file->error ? describe_unlisted(&job->messages, file)
                             : read_document(file->path, &job->common,
                                             &(consumer){.event = select_event, .user = job},
                                             &job->messages);
    /* Without the list of repairs, the rows would pass for what the document says. */
    if (!drain(&job->messages, stderr) && !status && job->common.parser.liberal)
        status = EXIT_USAGE;
    release_spool(&job->rows, status == 0);
    if (!status && xmlref_selector_missed(job->selector, &name, &uri))
        advise_binding(job->path, name, uri);
    for (size_t i = 0; !status && i < job->query.field_count; i++) {
        job->fields[i].crowded += xmlref_selector_crowded(job->selector, i);
        job->fields[i].bare += job->dtd_unread ? xmlref_selector_bare(job->selector, i) : 0;
    }
    xmlref_selector_free(job->selector);
    xmlref_buffer_free(&room);
    return status;
}

/* Splits NAME=VALUE, and leaves the value in its place. With `marked`, NAME[]=VALUE will do too. */
static xmlref_string take_name(const char **argument, const char *form, bool *marked)
{
    xmlref_string name = {*argument, strcspn(*argument, "=[")};
    const char *rest = name.data + name.length;
    if (marked && (*marked = strncmp(rest, "[]", 2) == 0))
        rest += 2;
    if (!name.length || *rest != '=' || !rest[1])
        cli_misuse("expected %s, not '%s'", form, *argument);
    *argument = rest + 1;
    return name;
}

static void name_field(extraction *job, size_t number, xmlref_string name, bool first)
{
    field *named = &job->fields[number];
    for (size_t earlier = 0; earlier < number; earlier++)
        if (xmlref_string_equal(job->fields[earlier].name, name))
            cli_misuse("two fields are named '%.*s'", (int)name.length, name.data);
    named->name = name;
    xmlref_buffer_append_text(&named->key, first ? "{" : ",");
    xmlref_escape_json(&named->key, name);
    xmlref_buffer_append_text(&named->key, ":");
    job->rows.pending.failed |= named->key.failed;
}

static void read_fields(extraction *job, const xmlref_buffer *arguments)
{
    const char **paths = (void *)arguments->data;
    size_t count = job->query.field_count = arguments->length / sizeof *paths;
    bool *all_matches = allocate(count, sizeof *all_matches);
    job->query.fields = paths;
    job->query.all_matches = all_matches;
    job->fields = allocate(count, sizeof *job->fields);
    job->cells = allocate(count, sizeof *job->cells);
    for (size_t i = 0; i < count; i++)
        name_field(job, i, take_name(&paths[i], "--field NAME=PATH", &all_matches[i]),
                   !i && !job->file_column);
    if (job->file_column)
        name_field(job, count, xmlref_string_of(job->file_column), true);
}

static void read_bindings(extraction *job, const xmlref_buffer *arguments)
{
    const char **given = (void *)arguments->data;
    size_t count = job->query.binding_count = arguments->length / sizeof *given;
    xmlref_binding *bindings = allocate(count, sizeof *bindings);
    for (size_t i = 0; i < count; i++) {
        bindings[i].prefix = take_name(&given[i], "--ns PREFIX=URI", NULL);
        bindings[i].uri = xmlref_string_of(given[i]);
    }
    job->query.bindings = bindings;
}

static void warn_of_field(const extraction *job, const field *of)
{
    int length = (int)of->name.length;
    if (of->crowded)
        cli_warn("the field '%.*s' has several matches in %zu row%s, and gives the first; name it "
                 "'%.*s[]' to get all, or choose one with [1]",
                 length, of->name.data, of->crowded, of->crowded == 1 ? "" : "s", length,
                 of->name.data);
    if (of->bare)
        cli_warn(
            "the field '%.*s' is null in %zu row%s, where a DTD that was not read may give the "
            "attribute a default; %s",
            length, of->name.data, of->bare, of->bare == 1 ? "" : "s",
            job->common.external ? "--catalog can name a copy" : "--external reads it");
}

static void finish(extraction *job)
{
    for (field *each = job->fields; each <= job->fields + job->query.field_count; each++) {
        warn_of_field(job, each);
        xmlref_buffer_free(&each->key);
        xmlref_buffer_free(&each->joined);
    }
    free(job->fields);
    free(job->cells);
    free((void *)job->query.all_matches);
    free((void *)job->query.bindings);
    xmlref_buffer_free(&job->rows.pending);
    xmlref_buffer_free(&job->messages);
}

int command_select(int argc, char **argv)
{
    extraction job = {.common.parser = {.report = list_repair, .report_user = &job},
                      .query = {.row = write_row, .user = &job, .is_unread = is_unread},
                      .terminal = isatty(STDOUT_FILENO)};
    file_list list = {0};
    xmlref_buffer fields = {0}, bindings = {0};
    const cli_option own[] = {
        {"loop", "PATH", "make a row of each node that this matches", .text = &job.query.loop},
        {"field", "NAME=PATH", "add a column, by a path from the row; NAME[] takes all matches",
         .list = &fields},
        {"file-column", "NAME", "add a first column with the file's name",
         .text = &job.file_column},
        {"liberal", NULL, "repair faults, as recover does", .flag = &job.common.parser.liberal},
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
    if (job.csv)
        write_header(&job);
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
