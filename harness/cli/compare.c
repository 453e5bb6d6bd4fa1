/* xmlassay diff and xmlassay reduce */
#include "cli/commands.h"

#include <errno.h>
#include <fts.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>

#include "compare/panel.h"
#include "compare/shrink.h"
#include "support/display.h"
#include "support/failure.h"
#include "support/files.h"

/* Each parser's trace of a document is held whole, and comes to a few times its size. */
enum { BATCH_BYTES = 8 << 20, BATCH_DOCUMENTS = 1024, LARGEST_DOCUMENT = 256 << 20 };

typedef struct comparing {
    parser_options parser;
    xmlref_buffer adapters;
    bool external;
    panel_member *members;
    size_t member_count;
} comparing;

static int parse_options(comparing *c, int argc, char **argv)
{
    const cli_option options[] = {
        {"adapter", "NAME_OR_PATH", "repeated; the default is ref, expat and libxml2",
         .list = &c->adapters},
        {"external", NULL, "give the parsers external entities from local files",
         .flag = &c->external},
        PROCESS_OPTIONS(c->parser),
        {0}};
    return cli_parse(argc, argv, options, NULL);
}

/* One adapter alone is held against the reference. */
static void open_panel(comparing *c)
{
    static const char *const usual[] = {"ref", "expat", "libxml2"};
    size_t given = COUNT(&c->adapters, char *), added = given == 0 ? 3 : given == 1;
    test_suite *suite = suite_without_cases();
    c->member_count = added + given;
    c->members = allocate(c->member_count, sizeof *c->members);
    for (size_t i = 0; i < c->member_count; i++) {
        c->parser.adapter = i < added ? usual[i] : ITEMS(&c->adapters, char *)[i - added];
        open_parser(&c->members[i].parser, &c->parser, (char *[]){NULL});
        c->members[i].profile = open_profile(&c->members[i].parser, OUTPUT_TRACE, suite, NULL);
    }
}

static bool close_panel(comparing *c)
{
    bool good = true;
    for (size_t i = 0; i < c->member_count; i++)
        if (!parser_finish(&c->members[i].parser)) {
            cli_warn("%s", failure_message());
            good = false;
        }
    free(c->members);
    xmlref_buffer_free(&c->adapters);
    return good;
}

typedef struct loaded_file {
    const char *path;
    xmlref_buffer document, frames, entities, findings;
} loaded_file;

static assay_request load(const comparing *c, const char *path, loaded_file *file)
{
    struct stat status;
    if (stat(path, &status) == 0 && status.st_size > LARGEST_DOCUMENT) {
        cli_warn("%s is over the limit of %d MiB for comparing", path, LARGEST_DOCUMENT >> 20);
        exit(EXIT_LIMIT);
    }
    *file = (loaded_file){path, BUFFER, BUFFER, BUFFER, BUFFER};
    read_file(path, &file->document);
    if (c->external)
        gather_entities(path, xmlref_buffer_string(&file->document), &file->frames);
    assay_frame_write(&file->frames, "document", (xmlref_string){0});
    xmlref_string frames = xmlref_buffer_string(&file->frames);
    assay_request request;
    assay_request_read(&frames, &request, &file->entities);
    request.id = "document";
    request.document = xmlref_buffer_string(&file->document);
    return request;
}

static void unload(loaded_file *file)
{
    xmlref_buffer_free(&file->document);
    xmlref_buffer_free(&file->frames);
    xmlref_buffer_free(&file->entities);
    xmlref_buffer_free(&file->findings);
}

static void append_side(xmlref_buffer *out, const char *name, const char *text)
{
    for (const char *line = text; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        xmlref_buffer_format(out, "  %-16s %.*s\n", line == text ? name : "", length, line);
        line += length;
    }
}

typedef struct batch {
    const comparing *comparing;
    loaded_file files[BATCH_DOCUMENTS];
    assay_request requests[BATCH_DOCUMENTS];
} batch;

static void describe(const comparing *c, loaded_file *file, const disagreement *found)
{
    const char *first = c->members[0].profile.name, *other = c->members[found->member].profile.name;
    xmlref_buffer *out = &file->findings;
    xmlref_escape_terminal(out, xmlref_string_of(file->path));
    xmlref_buffer_format(out, ": %s and %s differ ", first, other);
    if (found->event)
        xmlref_buffer_format(out, "at event %s\n", thousands(found->event));
    else
        xmlref_buffer_append_text(out, "in their verdicts\n");
    append_side(out, first, found->first);
    append_side(out, other, found->other);
}

static void note_in_batch(void *user, const disagreement *found)
{
    batch *b = user;
    describe(b->comparing, &b->files[found->document], found);
}

/* Returns the number of files on which the parsers differ. */
static size_t compare_files(const comparing *c, const char *const *paths, size_t count)
{
    batch *b = allocate(1, sizeof *b);
    b->comparing = c;
    size_t differing = 0;
    for (size_t done = 0, size; done < count && !ferror(stdout); done += size) {
        size_t bytes = 0;
        for (size = 0; done + size < count && size < BATCH_DOCUMENTS && bytes < BATCH_BYTES;
             size++) {
            b->requests[size] = load(c, paths[done + size], &b->files[size]);
            bytes += b->files[size].document.length + b->files[size].frames.length;
        }
        panel_compare(c->members, c->member_count, b->requests, size, note_in_batch, b);
        for (size_t i = 0; i < size; i++) {
            differing += b->files[i].findings.length > 0;
            print_lines(stdout, "", "", xmlref_buffer_string(&b->files[i].findings));
            unload(&b->files[i]);
        }
    }
    free(b);
    return differing;
}

static int compare_names(const FTSENT **a, const FTSENT **b)
{
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

/* In a folder, the regular files named *.xml. A file that is named itself can have any name. */
static void find_files(char *operand, xmlref_buffer *paths)
{
    if (strcmp(operand, "-") == 0) {
        PUSH(paths, operand);
        return;
    }
    FTS *walk = fts_open((char *[]){operand, NULL}, FTS_LOGICAL | FTS_NOCHDIR, compare_names);
    if (!walk)
        cli_die("cannot read %s: %s", operand, strerror(errno));
    const char *problem = NULL;
    for (FTSENT *entry; !problem && (entry = fts_read(walk));) {
        const char *extension = strrchr(entry->fts_name, '.');
        bool named = entry->fts_level == 0, xml = extension && strcasecmp(extension, ".xml") == 0;
        int info = entry->fts_info;
        if (info == FTS_DNR || info == FTS_ERR || info == FTS_NS)
            problem = keep_format("%s: %s", entry->fts_path, strerror(entry->fts_errno));
        if (info == FTS_F ? named || xml : named && (info == FTS_DEFAULT || info == FTS_SLNONE)) {
            const char *path = keep(xmlref_string_of(entry->fts_path));
            PUSH(paths, path);
        }
    }
    fts_close(walk);
    if (problem)
        cli_die("cannot read %s", problem);
}

int diff_command(int argc, char **argv)
{
    comparing c = {0};
    xmlref_buffer found = BUFFER;
    int first = parse_options(&c, argc, argv);
    if (first == argc)
        cli_misuse("give files or folders");
    for (int i = first; i < argc; i++)
        find_files(argv[i], &found);
    size_t count = COUNT(&found, char *);
    if (!count)
        cli_die("found no file named *.xml");
    open_panel(&c);
    size_t differing = compare_files(&c, keep_buffer(&found), count);
    printf("The parsers agree on %s of %s files.\n", thousands(count - differing),
           thousands(count));
    return close_panel(&c) && !differing ? EXIT_SUCCESS : EXIT_REJECTED;
}

typedef struct reduction {
    comparing *comparing;
    loaded_file file;
    assay_request request;
    size_t member; /* the first that disagrees with the first member */
    const char *kind;
    bool same;
} reduction;

static void note_kind(void *user, const disagreement *found)
{
    reduction *r = user;
    if (!r->kind) {
        r->kind = keep(xmlref_string_of(found->kind));
        r->member = found->member;
    }
    r->same = strcmp(r->kind, found->kind) == 0;
}

static void note_result(void *user, const disagreement *found)
{
    reduction *r = user;
    describe(r->comparing, &r->file, found);
}

static bool still_disagree(void *user, xmlref_string document)
{
    reduction *r = user;
    panel_member pair[] = {r->comparing->members[0], r->comparing->members[r->member]};
    r->request.document = document;
    r->same = false;
    panel_compare(pair, 2, &r->request, 1, note_kind, r);
    return r->same;
}

int reduce_command(int argc, char **argv)
{
    comparing c = {0};
    if (parse_options(&c, argc, argv) != argc - 1)
        cli_misuse("give one file");
    reduction r = {.comparing = &c};
    r.request = load(&c, argv[argc - 1], &r.file);
    size_t before = r.request.document.length;
    open_panel(&c);
    panel_compare(c.members, c.member_count, &r.request, 1, note_kind, &r);
    if (r.kind) {
        shrink(&r.file.document, still_disagree, &r);
        r.request.document = xmlref_buffer_string(&r.file.document);
        panel_compare(c.members, c.member_count, &r.request, 1, note_result, &r);
        print_lines(stderr, "", "", xmlref_buffer_string(&r.file.findings));
        cli_warn("from %s bytes to %s", thousands(before), thousands(r.request.document.length));
        write_file("-", r.request.document);
    } else {
        cli_warn("the parsers agree on %s, so there is nothing to reduce", r.file.path);
    }
    unload(&r.file);
    return close_panel(&c) && r.kind ? EXIT_SUCCESS : EXIT_REJECTED;
}
