/* URLs as input. libcurl takes longer to load than most documents take to check, so the code that
 * needs it is a module, found relative to this program. */
#include "remote.h"

#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdlib.h>
#include <strings.h>

#include "fetch/traits.h"
#include "interrupt.h"
#include "support/platform/program.h"

#ifdef FETCH_MODULE
#include <dlfcn.h>
#endif

static const fetch_module *module;

static void load(void)
{
#ifdef FETCH_MODULE
    char program[PATH_MAX];
    xmlref_buffer path = {0};
    if (!find_own_file(program) ||
        !xmlref_buffer_format(&path, "%.*s/%s", (int)(strrchr(program, '/') - program), program,
                              FETCH_MODULE))
        cli_die("cannot find this program's folder, and so the module that fetches");
    void *handle = dlopen(path.data, RTLD_LAZY);
    xmlref_buffer_free(&path);
    if (!handle || !(module = dlsym(handle, "xmlref_fetch_module")))
        cli_die("cannot load the module that fetches: %s", dlerror());
#else
    cli_die("this build cannot fetch; it was configured with XMLASSAY_FETCH off");
#endif
}

const fetch_module *load_fetch_module(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load);
    return module;
}

bool is_url(const char *operand)
{
    size_t length = strspn(operand, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ");
    return length && strncmp(operand + length, "://", 3) == 0;
}

const char *shown_name(const char *operand, xmlref_buffer *room)
{
    if (!is_url(operand) || strncasecmp(operand, "file:", 5) == 0)
        return operand;
    load_fetch_module()->redact_url(room, operand);
    return room->failed ? "" : room->data;
}

void add_header(xmlref_buffer *headers, const char *header)
{
    if (strpbrk(header, "\r\n"))
        cli_misuse("a header cannot hold a line break; give the option once for each header");
    if (!xmlref_buffer_format(headers, "%s\n", header))
        cli_die("out of memory");
}

void set_request_options(xmlref_fetch_settings *request, const settings *common,
                         xmlref_buffer *headers)
{
    for (const char *const *pair = common->request; *pair; pair++) {
        xmlref_string name = {*pair, strcspn(*pair, "=")};
        const char *value = name.data[name.length] ? name.data + name.length + 1 : "true";
        xmlref_fetch_option option = find_fetch_option(name);
        if (option == OPTION(OPTION_COUNT) || fetch_options[option].traits & (ELEMENT | RESULT))
            cli_misuse("--request has no option '%.*s'", (int)name.length, name.data);
        if (option == OPTION(HEADERS))
            add_header(headers, value);
        else
            request->values[option] = value;
    }
    if (common->timeout)
        request->values[OPTION(TIMEOUT)] = common->timeout;
    if (common->max_size)
        request->values[OPTION(MAX_SIZE)] = common->max_size;
    request->values[OPTION(HEADERS)] = headers->data;
    request->parser = common->parser;
    request->interrupted = &interrupting_signal;
}

static void describe_line(xmlref_buffer *out, const xmlref_outcome *outcome, const char *severity,
                          xmlref_string message)
{
    xmlref_position position = outcome->position;
    xmlref_escape_terminal(out, xmlref_string_of(position.line ? position.source : "xmlref"));
    if (position.line)
        xmlref_buffer_format(out, ":%" PRIu64 ":%" PRIu64, position.line, position.column);
    xmlref_buffer_format(out, ": %s: ", severity);
    xmlref_escape_terminal(out, xmlref_string_of(outcome->source ? outcome->source : "<parse>"));
    xmlref_buffer_append_text(out, ": ");
    xmlref_escape_terminal(out, message);
}

void describe_outcome(xmlref_buffer *out, const xmlref_outcome *outcome)
{
    for (const char *p = outcome->warnings, *end; (end = strchr(p, '\n')); p = end + 1) {
        describe_line(out, outcome, "warning", (xmlref_string){p, (size_t)(end - p)});
        xmlref_buffer_append_text(out, "\n");
    }
    if (outcome->failed) {
        describe_line(out, outcome, "error", xmlref_string_of(outcome->message));
        xmlref_buffer_format(out, " [%s]\n", outcome->status);
    }
}

typedef struct download {
    const settings *common;
    xmlref_options options;
    byte_consumer *take;
    void *user;
    xmlref_buffer *messages;
    int status;
} download;

static bool receive(void *user, const char *url, const char *content_type, xmlref_string bytes)
{
    download *job = user;
    if (!bytes.length && url && job->common->fetched_from)
        job->common->fetched_from(job->common->fetched_user, url);
    job->options.content_type = content_type;
    if (bytes.length)
        job->status = job->take(job->user, &job->options, bytes, false);
    return job->status == GO_ON;
}

/* The parser is told of the end only if the whole body came. */
static void conclude(void *user, const xmlref_outcome *outcome)
{
    download *job = user;
    describe_outcome(job->messages, outcome);
    if (outcome->failed)
        job->status = outcome->too_large ? EXIT_LIMIT : EXIT_USAGE;
    else if (job->status == GO_ON)
        job->status = job->take(job->user, &job->options, xmlref_string_of(""), true);
}

int read_url(const char *url, const settings *common, byte_consumer *take, void *user,
             xmlref_buffer *messages)
{
    const fetch_module *fetch = load_fetch_module();
    xmlref_buffer name = {0}, headers = {0}, problem = {0};
    download job = {common, common->parser, take, user, messages, GO_ON};
    xmlref_fetch_settings request = {.report = conclude, .user = &job};
    request.values[OPTION(URL)] = url;
    request.values[OPTION(CONTENT_TYPE)] = common->parser.content_type;
    request.values[OPTION(ENCODING)] = common->parser.encoding;
    set_request_options(&request, common, &headers);
    job.options.name = shown_name(url, &name);
    job.options.encoding = request.values[OPTION(ENCODING)];
    xmlref_expansion *expansion = name.failed ? NULL : fetch->create(&request, &problem);
    if (!expansion)
        cli_die("%.*s", (int)problem.length, xmlref_buffer_string(&problem).data);
    defer_interrupts(); /* so that no draft is left in the cache */
    fetch->download(expansion, receive);
    allow_interrupts();
    fetch->destroy(expansion);
    xmlref_buffer_free(&name);
    xmlref_buffer_free(&headers);
    return job.status;
}
