/* xmlassay init. harness/kits/pack.py makes the kits, and describes their frames. */
#include "cli/commands.h"

#include <sys/stat.h>

#include "support/display.h"
#include "support/files.h"
#include "support/words.h"
#include "xmlref/output.h"

#define LANGUAGES "python, javascript, java, go, rust or c"
#define USUAL_FOLDER "xmlassay-adapter"

typedef struct kit_file {
    const char *path, *content;
    bool program;
} kit_file;

static const char *choose_kit(const char *language)
{
    static const char *const names[][2] = {
        {"python", "python py"}, {"javascript", "javascript js node typescript ts"},
        {"java", "java"},        {"go", "go golang"},
        {"rust", "rust rs"},     {"c", "c"}};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        const char *spellings = names[i][1];
        for (xmlref_string word; assay_next_word(&spellings, &word);)
            if (is_word(word, language))
                return data_path(keep_format("kits/%s.kit", names[i][0]));
    }
    cli_misuse("the language is " LANGUAGES ", and not '%s'", language);
}

static const char *fill_in(const char *text, const char *mark, const char *value)
{
    xmlref_buffer filled = BUFFER;
    for (const char *place; (place = strstr(text, mark)); text = place + strlen(mark))
        xmlref_buffer_format(&filled, "%.*s%s", (int)(place - text), text, value);
    xmlref_buffer_append_text(&filled, text);
    return keep_buffer(&filled);
}

/* The folder is named only in YAML, where a JSON string is a string too. */
static const char *name_folder(const char *content, const char *folder)
{
    xmlref_buffer quoted = BUFFER;
    xmlref_escape_json(&quoted, xmlref_string_of(folder));
    return fill_in(content, "@FOLDER@", keep_buffer(&quoted));
}

/* Returns the steps to print. */
static const char *read_kit(const char *path, const char *folder, xmlref_buffer *files)
{
    xmlref_buffer bytes = BUFFER;
    or_die(load_file(path, &bytes));
    xmlref_string rest = {NULL, bytes.length};
    rest.data = keep_buffer(&bytes);
    for (assay_frame head, content; assay_frame_read(&rest, &head) == ASSAY_FRAME_WHOLE;) {
        const char *text = assay_frame_text(&head);
        if (xmlref_string_is(head.name, "steps"))
            return text;
        if (assay_frame_read(&rest, &content) != ASSAY_FRAME_WHOLE)
            break;
        kit_file file = {keep_format("%s/%s", folder, text),
                         name_folder(assay_frame_text(&content), folder),
                         xmlref_string_is(head.name, "program")};
        PUSH(files, file);
    }
    cli_die("%s is damaged", path);
}

static void print_steps(const char *folder, const char *steps)
{
    xmlref_buffer text = BUFFER;
    xmlref_buffer_append_text(&text, "The adapter is written, and runs as it is:\n\n  cd");
    show_argument(&text, *folder == '-' ? keep_format("./%s", folder) : folder);
    steps = fill_in(fill_in(steps, "@PYTHON@", PYTHON_COMMAND), "@XMLASSAY@", own_command(true));
    xmlref_buffer_format(&text, "\n%s", steps);
    print_lines(stdout, "", "", xmlref_buffer_string(&text));
    xmlref_buffer_free(&text);
}

int init_command(int argc, char **argv)
{
    const cli_option options[] = {{0}};
    char **operands = argv + cli_parse(argc, argv, options, NULL);
    if (!operands[0] || (operands[1] && (operands[2] || !*operands[1])))
        cli_misuse("give a language (" LANGUAGES "), and a folder if not " USUAL_FOLDER);
    const char *folder = operands[1] ? operands[1] : USUAL_FOLDER;
    xmlref_buffer list = BUFFER;
    const char *steps = read_kit(choose_kit(operands[0]), folder, &list);
    size_t count = COUNT(&list, kit_file);
    const kit_file *files = keep_buffer(&list);
    for (size_t i = 0; i < count; i++)
        if (lstat(files[i].path, &(struct stat){0}) == 0)
            cli_die("%s exists, so nothing is written; give another folder", files[i].path);
    for (size_t i = 0; i < count; i++) {
        or_die(save_file(files[i].path, xmlref_string_of(files[i].content)));
        if (files[i].program)
            chmod(files[i].path, 0755);
    }
    print_steps(folder, steps);
    return 0;
}
