#include "options.h"

#include <errno.h>
#include <getopt.h>
#include <stdlib.h>
#include <unistd.h>

#include "support/platform/program.h"
#include "xmlref/output.h"

enum { MOST_OPTIONS = 96, FIRST_LONG_OPTION = 256, HELP_COLUMN = 28 };

static const char *program_name = "";
static const cli_command *current;

__attribute__((format(printf, 1, 0))) static void warn(const char *format, va_list arguments)
{
    xmlref_buffer message = {0}, safe = {0};
    xmlref_buffer_vformat(&message, format, arguments);
    xmlref_escape_terminal(&safe, xmlref_buffer_string(&message));
    fprintf(stderr, "%s: %.*s\n", program_name, (int)safe.length, xmlref_buffer_string(&safe).data);
    xmlref_buffer_free(&message);
    xmlref_buffer_free(&safe);
}

void cli_warn(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(format, arguments);
    va_end(arguments);
}

void cli_die(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(format, arguments);
    va_end(arguments);
    exit(EXIT_USAGE);
}

void cli_misuse(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    warn(format, arguments);
    va_end(arguments);
    fprintf(stderr, "Try '%s %s%s--help'.\n", program_name, current ? current->name : "",
            current ? " " : "");
    exit(EXIT_USAGE);
}

bool cli_colour(FILE *stream)
{
    const char *no_colour = getenv("NO_COLOR");
    return !(no_colour && *no_colour) && isatty(fileno(stream));
}

static int finish_output(int status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    cli_warn("cannot write the output: %s", strerror(errno));
    return EXIT_USAGE;
}

static void pad_to_help(int width)
{
    if (width >= HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s", HELP_COLUMN - width, "");
}

static void print_options(const cli_option *const *options, int count)
{
    printf("Usage: %s %s [OPTION...] %s\n%s\n\n", program_name, current->name, current->operands,
           current->summary);
    for (int i = 0; i < count; i++) {
        const cli_option *option = options[i];
        int width = option->letter ? printf("  -%c, ", option->letter) : printf("  ");
        pad_to_help(width + printf("--%s %s", option->name, option->flag ? "" : option->argument));
        puts(option->help);
    }
}

static size_t parse_number(const cli_option *option, const char *text)
{
    static const char units[] = "KMG";
    char *end;
    errno = 0;
    unsigned long long number = strtoull(text, &end, 10);
    const char *unit = *end ? strchr(units, *end) : NULL;
    int shift = unit ? 10 * (int)(unit - units + 1) : 0;
    if (*text < '0' || *text > '9' || end[unit != NULL] || errno || !number ||
        number > SIZE_MAX >> shift)
        cli_misuse("--%s takes a positive number, not '%s'", option->name, text);
    return (size_t)number << shift;
}

static void store(const cli_option *option, const char *argument)
{
    if (option->flag)
        *option->flag = true;
    else if (option->text)
        *option->text = argument;
    else if (option->number)
        *option->number = parse_number(option, argument);
    else if (!xmlref_buffer_append(option->list, &argument, sizeof argument))
        cli_die("out of memory");
}

int cli_parse(int argc, char **argv, const cli_option *options, const cli_option *more)
{
    const cli_option *tables[] = {options, more}, *all[MOST_OPTIONS];
    struct option longs[MOST_OPTIONS + 2] = {{"help", no_argument, NULL, 'h'}};
    char letters[2 * MOST_OPTIONS + 3] = ":h", *letter = letters + 2;
    int count = 0;
    for (int table = 0; table < 2; table++) {
        for (const cli_option *option = tables[table]; option && option->name; option++) {
            if (count == MOST_OPTIONS)
                abort();
            int code = option->letter ? option->letter : FIRST_LONG_OPTION + count;
            all[count++] = option;
            longs[count] = (struct option){option->name, !option->flag, NULL, code};
            if (option->letter)
                *letter++ = option->letter;
            if (option->letter && !option->flag)
                *letter++ = ':';
        }
    }
    for (int code; (code = getopt_long(argc, argv, letters, longs, NULL)) != -1;) {
        if (code == 'h') {
            print_options(all, count);
            exit(finish_output(EXIT_SUCCESS));
        }
        if (code == ':')
            cli_misuse("%s needs a value", argv[optind - 1]);
        if (code == '?' && optopt > 0 && optopt < FIRST_LONG_OPTION)
            cli_misuse("unknown option '-%c'", optopt);
        /* Without its value, which may be a password. */
        if (code == '?')
            cli_misuse("unknown option '%.*s'", (int)strcspn(argv[optind - 1], "="),
                       argv[optind - 1]);
        for (int i = 0; i < count; i++)
            if (longs[i + 1].val == code)
                store(all[i], optarg);
    }
    return optind;
}

static void print_commands(const cli_command *commands)
{
    printf("Usage: %s COMMAND [OPTION...]\n\n", program_name);
    for (const cli_command *command = commands; command->name; command++) {
        pad_to_help(printf("  %s %s ", command->name, command->operands));
        puts(command->summary);
    }
    printf("\n'%s COMMAND --help' lists a command's options.\n", program_name);
}

int cli_main(const char *program, const cli_command *commands, int argc, char **argv)
{
    program_name = program;
    prepare_streams();
    if (argc < 2)
        cli_misuse("no command given");
    for (const cli_command *command = commands; command->name; command++) {
        if (strcmp(command->name, argv[1]) == 0) {
            current = command;
            return finish_output(command->run(argc - 1, argv + 1));
        }
    }
    if (strcmp(argv[1], "--version") == 0)
        printf("%s %s\n", program, XMLASSAY_VERSION);
    else if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0)
        print_commands(commands);
    else
        cli_misuse("unknown command '%s'", argv[1]);
    return finish_output(EXIT_SUCCESS);
}
