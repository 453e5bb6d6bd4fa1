#include "export/export.h"

#include "export/manifest.h"
#include "export/names.h"
#include "export/xmlconf.h"
#include "support/failure.h"
#include "support/files.h"

/* A case about how a parser is called, how it grows or what it writes needs the runner. */
static bool is_plain_data(const test_case *test)
{
    const assay_request *request = &test->request;
    return !(test->recipe || request->units || request->unset || request->after_error ||
             request->before.data || request->write || request->build);
}

/* An encoding that the parser does not claim has two right results, so it makes no test. */
static bool has_one_result(const export_job *job, const test_case *test)
{
    if (!job->profile)
        return true;
    case_plan plan = plan_case(job->suite, job->profile, NULL, test);
    return plan.scope == PLAN_APPLIES && !plan.may_refuse;
}

static void settle_choice(export_job *job)
{
    const test_case *cases = job->suite->cases;
    for (size_t i = 0; i < job->suite->count; i++)
        job->chosen[i] =
            job->chosen[i] && is_plain_data(&cases[i]) && has_one_result(job, &cases[i]);
    for (size_t i = 0; i < job->suite->count; i++)
        if (job->chosen[i] && cases[i].twin)
            job->chosen[cases[i].twin - cases] = has_one_result(job, cases[i].twin);
}

static const char *read_licence(void)
{
    xmlref_buffer text = BUFFER;
    return load_file(data_path("LICENSE"), &text) ? keep_buffer(&text) : NULL;
}

static bool write_manifest(export_job *job, case_manifest *manifest, const char *path)
{
    bool good = true;
    for (size_t i = 0; good && i < job->suite->count; i++) {
        const test_case *test = &job->suite->cases[i];
        if (!job->chosen[i])
            continue;
        case_plan plan = {0};
        if (job->profile)
            plan = plan_case(job->suite, job->profile, NULL, test);
        case_result verdict_alone;
        if (job->profile && job->profile->hides_events) {
            verdict_alone = (case_result){plan.result->verdict, .clause = plan.result->clause};
            plan.result = &verdict_alone;
        }
        good = manifest_add(manifest, test, job->profile ? &plan : NULL);
        job->count++;
    }
    good = good && save_file(path, xmlref_buffer_string(&manifest->out));
    manifest_free(manifest);
    return good;
}

bool export_lines(export_job *job, const char *path)
{
    settle_choice(job);
    case_manifest manifest = {job->suite, .licence = read_licence(), .out = BUFFER};
    return manifest.licence && write_manifest(job, &manifest, path);
}

typedef struct folder_writer {
    xmlref_buffer path, canonical;
    size_t folder_length;
    assay_reader reader;
} folder_writer;

static bool write_result(folder_writer *w, const test_case *test, const case_result *result,
                         const char *extension, xmlref_string bytes)
{
    w->path.length = w->folder_length;
    append_result_name(&w->path, test, result, extension);
    return save_file(buffer_text(&w->path), bytes);
}

static bool write_case(folder_writer *w, const test_case *test)
{
    w->path.length = w->folder_length;
    append_input_name(&w->path, test);
    if (!(test->request.entity_count ? write_case_files(&w->path, &test->request)
                                     : save_file(buffer_text(&w->path), test->request.document)))
        return false;
    for (const case_result *result = test->results; result < test->results + test->result_count;
         result++) {
        if (!result->trace.data)
            continue;
        if (!assay_normalise(&w->reader, result->trace, ASSAY_ALL_FACETS & ~ASSAY_ELEMENT_SPACE,
                             XMLREF_CANONICAL_NOTATIONS, &w->canonical))
            return fail("the trace of %s is damaged", test->request.id);
        if (!write_result(w, test, result, "trace", result->trace) ||
            !write_result(w, test, result, "canonical", xmlref_buffer_string(&w->canonical)))
            return false;
    }
    return true;
}

static bool write_other_files(export_job *job, const char *folder)
{
    static const char attributes[] = "# The line ends of a case are part of the test.\n* -text\n";
    const char *licence = read_licence();
    xmlref_buffer catalog = BUFFER;
    job->catalogued = write_xmlconf(&catalog, job->suite, job->chosen);
    bool good = licence &&
                save_file(keep_format("%s/LICENSE", folder), xmlref_string_of(licence)) &&
                save_file(keep_format("%s/.gitattributes", folder), xmlref_string_of(attributes)) &&
                save_file(keep_format("%s/xmlconf.xml", folder), xmlref_buffer_string(&catalog));
    xmlref_buffer_free(&catalog);
    return good;
}

bool export_folder(export_job *job, const char *folder)
{
    settle_choice(job);
    folder_writer w = {BUFFER, BUFFER, .folder_length = strlen(folder) + 1};
    xmlref_buffer_format(&w.path, "%s/", folder);
    bool good = true;
    for (size_t i = 0; good && i < job->suite->count; i++)
        good = !job->chosen[i] || write_case(&w, &job->suite->cases[i]);
    xmlref_buffer_free(&w.path);
    xmlref_buffer_free(&w.canonical);
    assay_reader_free(&w.reader);
    case_manifest manifest = {job->suite, .in_files = true, .out = BUFFER};
    return good && write_manifest(job, &manifest, keep_format("%s/" MANIFEST_NAME, folder)) &&
           write_other_files(job, folder);
}
