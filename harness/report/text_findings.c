/* The report for a terminal, first part: each finding with its most ordinary case. */
#include "report/text.h"

enum { OTHERS_NAMED = 2, PARTS_NAMED = 6, STALE_NAMED = 10, BRIEF_DOCUMENT = 80 };

static const char *id_of(const run_report *report, size_t index)
{
    return report->run->suite->cases[index].request.id;
}

static const char *count_cases(const run_report *report, size_t count)
{
    return counted(count, report->run->own_inputs ? "file" : "case");
}

/* Each other way in which the cases fail is named, so that a second bug cannot hide in a count. */
static void print_parts(const run_report *report, const finding *found, bool all)
{
    size_t rest = 0;
    for (size_t i = 1; i < found->part_count; i++) {
        const finding_part *part = &found->parts[i];
        xmlref_buffer symptom = BUFFER;
        describe_symptom(&symptom, &report->run->records[part->first].judged, true);
        if (part->broken)
            xmlref_buffer_format(&symptom, " under %s", part->broken->title);
        if (all || i <= PARTS_NAMED)
            print_field(i == 1 ? "besides" : "", "%s (%s, such as %s)", buffer_text(&symptom),
                        count_cases(report, part->count), id_of(report, part->first));
        else
            rest += part->count;
        xmlref_buffer_free(&symptom);
    }
    if (rest)
        print_field("", "and %s in %s, which --verbose names", count_cases(report, rest),
                    counted(found->part_count - 1 - PARTS_NAMED, "more way"));
}

/* Cases far apart in the list say more than the next two, which are often the first one again. */
static void print_other_cases(const run_report *report, const finding *found, bool all)
{
    size_t others = found->count - 1;
    size_t named = all || others <= OTHERS_NAMED + 1 ? others : OTHERS_NAMED;
    for (size_t i = 1; i <= named; i++)
        print_field(
            i == 1 ? "also" : "", "%s",
            id_of(report, found->cases[named == others ? i : i * others / (named + 1) + 1]));
    if (named < others)
        print_field("", "and %s more", thousands(others - named));
}

static void print_example(const test_case *test)
{
    xmlref_buffer text = BUFFER;
    xmlref_buffer_append_text(&text, test->request.id);
    if (!test->recipe && test->request.document.length <= BRIEF_DOCUMENT &&
        !memchr(test->request.document.data, 0, test->request.document.length)) {
        xmlref_buffer_append_text(&text, ": ");
        show_escaped(&text, test->request.document, SIZE_MAX);
    }
    print_lines(stdout, "  ", "  ", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}

static void print_finding(const run_report *report, const finding *found, text_style style)
{
    const char *mark = found->known       ? paint("KNOWN ", YELLOW)
                       : found->new_cases ? paint("NEW CASE ", RED)
                                          : paint("FAIL ", RED);
    print_lines(
        stdout, mark, "",
        xmlref_string_of(keep_format("%s (%s)", found->title, count_cases(report, found->count))));
    if (style.brief) {
        print_example(&report->run->suite->cases[found->cases[0]]);
        return;
    }
    describe_failure(report, found->cases[0], print_described, NULL);
    if (found->shared)
        print_field("shared", "%s", found->shared);
    print_parts(report, found, style.verbose);
    print_other_cases(report, found, style.verbose);
    putchar('\n');
}

static void print_stale(const run_report *report, bool all)
{
    const baseline *known = report->run->known;
    size_t named = 0;
    for (size_t i = 0; report->stale && i < known->count; i++) {
        if (known->entries[i].state == ENTRY_STALE && (all || named < STALE_NAMED)) {
            xmlref_buffer line = BUFFER;
            describe_stale(&line, known, &known->entries[i]);
            print_lines(stdout, "", "", xmlref_buffer_string(&line));
            xmlref_buffer_free(&line);
            named++;
        }
    }
    if (named < report->stale)
        printf("%s more are stale, which --verbose shows.\n", thousands(report->stale - named));
    if (named)
        puts("--update-baseline removes stale entries.\n");
}

void print_findings(const run_report *report, text_style style)
{
    const finding_list *list = &report->findings;
    size_t shown = style.verbose                         ? list->count
                   : list->unknown < style.most_findings ? list->unknown
                                                         : style.most_findings;
    for (size_t i = 0; i < shown; i++)
        print_finding(report, &list->items[i], style);
    if (shown < list->unknown)
        printf("%s not shown: --findings %zu prints them all.\n%s",
               keep_format(list->unknown - shown == 1 ? "%s is" : "%s are",
                           counted(list->unknown - shown, "more finding")),
               list->unknown, style.brief ? "" : "\n");
    print_stale(report, style.verbose);
}
