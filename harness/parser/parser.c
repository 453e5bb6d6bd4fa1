/* Starting a parser, and letting it end. */
#include "parser/worker.h"

#include <stdlib.h>
#include <unistd.h>

#include "support/display.h"
#include "support/failure.h"
#include "support/files.h"
#include "support/platform/program.h"

enum { DEFAULT_TIMEOUT = 5, MOST_DEFAULT_JOBS = 8 };

process *parser_first_process(tested_parser *parser)
{
    return &parser->workers->child;
}

static const char *printable(xmlref_string said)
{
    xmlref_buffer text = BUFFER;
    append_printable(&text, said);
    return keep_buffer(&text);
}

static bool let_end(const tested_parser *parser, worker *w)
{
    process_close_input(&w->child);
    w->errors.length = 0;
    double deadline = seconds_now() + parser->settings.timeout;
    while (!process_has_ended(&w->child)) {
        if (seconds_now() > deadline && !w->child.group.ended)
            return true;
        w->incoming.length = 0;
        w->child.has_spoken = false;
        process_wait(worker_listen(w, deadline));
        worker_trim_errors(w);
    }
    return command_outcome(worker_stop(w)) == ASSAY_ACCEPT ||
           fail("%s failed after its last answer: %s", parser->settings.arguments[0],
                printable(worker_explain(w, ASSAY_CRASH).content));
}

static void free_workers(tested_parser *parser)
{
    for (size_t i = 0; i < parser->settings.jobs; i++)
        worker_free(&parser->workers[i]);
    free(parser->workers);
    process_finish();
}

bool parser_finish(tested_parser *parser)
{
    bool good = true;
    for (worker *w = parser->workers; w < parser->workers + parser->settings.jobs; w++)
        if (w->child.id)
            good &= let_end(parser, w);
    free_workers(parser);
    return parser->failure ? fail("%s", parser->failure) : good;
}

static void prepare_trial(void *user, size_t number, question *out)
{
    (void)user, (void)number;
    out->request = TRIAL_REQUEST;
}

static bool receive_trial(void *user, size_t number, reply answer)
{
    (void)number;
    tested_parser *parser = user;
    if (answer.outcome == ASSAY_ACCEPT)
        return true;
    const char *more = "";
    if (answer.outcome == ASSAY_PROTOCOL)
        more = printable(xmlref_buffer_string(&parser->workers->errors));
    else if (answer.outcome == ASSAY_TIMEOUT && parser->settings.adapter)
        more = "An adapter answers each request as it comes, and flushes its output.";
    parser->failure =
        keep_format("%s cannot parse <a/>, so no case was run. The outcome was '%s':\n%s%s%s",
                    parser->settings.arguments[0], assay_outcome_names[answer.outcome],
                    printable(answer.content), *more ? "\n" : "", more);
    return false;
}

bool parser_start(tested_parser *parser, parser_settings settings)
{
    if (!settings.jobs) {
        size_t processors = count_processors();
        settings.jobs = processors < MOST_DEFAULT_JOBS ? processors : MOST_DEFAULT_JOBS;
    }
    if (settings.jobs > MOST_PROCESSES)
        return fail("--jobs is at most %d", MOST_PROCESSES);
    if (settings.timeout <= 0)
        settings.timeout = DEFAULT_TIMEOUT;
    if (settings.adapter && !strchr(settings.arguments[0], '/')) {
        const char *built_in = adapter_path(settings.arguments[0]);
        if (*settings.arguments[0] && access(built_in, F_OK) == 0)
            settings.arguments[0] = (char *)built_in;
    }
    *parser = (tested_parser){settings, .workers = allocate(settings.jobs, sizeof(worker))};
    for (worker *w = parser->workers; w < parser->workers + settings.jobs; w++)
        worker_init(w);
    if (parser_ask(parser, &(interview){1, prepare_trial, receive_trial, parser}))
        return true;
    free_workers(parser);
    return false;
}
