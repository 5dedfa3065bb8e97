/* Run by the build: writes the man page and the bash completion from the program's own tables. */
#include "cli/help.h"
#include "io/format.h"
#include "run/version.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

/* One line of roff text. */
static void print_roff(FILE *page, const char *text)
{
    fputs("\\&", page);
    for (; *text; text++)
        if (*text == '-')
            fputs("\\-", page);
        else
            fputc(*text, page);
    fputc('\n', page);
}

static void print_roff_entry(FILE *page, const char *term, const char *meaning)
{
    fputs(".TP\n.B ", page);
    print_roff(page, term);
    print_roff(page, meaning);
}

static void print_manual_command(FILE *page, enum command_id command)
{
    const struct command *row = &command_table[command];
    g_autofree char *synopsis = command_synopsis(command);
    fprintf(page, ".SS \"evogate %s\"\n", synopsis);
    print_roff(page, row->description);
    for (const struct example *example = row->examples; example->purpose; example++) {
        g_autofree char *line = g_strjoin(" ", "evogate", row->name, example->arguments, NULL);
        print_roff_entry(page, g_strchomp(line), example->purpose);
    }
}

static void print_manual_option(FILE *page, enum option_id id)
{
    if (option_table[id].heading)
        fprintf(page, ".SS %s\n", option_table[id].heading);
    g_autofree char *synopsis = option_synopsis(id);
    g_autofree char *help = option_help(id);
    print_roff_entry(page, synopsis, help);
    if (option_table[id].commands == FOR_ALL)
        return;
    const char *before = "[";
    for (enum command_id command = 0; command < NUM_COMMANDS; command++)
        if (option_applies(id, command)) {
            fprintf(page, "%s%s", before, command_table[command].name);
            before = ", ";
        }
    fputs("]\n", page);
}

static void print_manual(FILE *page)
{
    fprintf(page,
            ".TH EVOGATE 1 \"\" \"evogate " EVOGATE_VERSION "\" \"User Commands\"\n.nh\n.ad l\n"
            ".SH NAME\nevogate \\- %s\n.SH SYNOPSIS\n.B evogate\n.I COMMAND\n"
            ".RI [ ARGUMENT \"]... [\" OPTION ]...\n.br\n.B evogate \\-\\-version\n.SH COMMANDS\n",
            program_summary);
    for (enum command_id command = 0; command < NUM_COMMANDS; command++)
        print_manual_command(page, command);
    fputs(".SH OPTIONS\nThe commands that take an option follow it in brackets.\n", page);
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        print_manual_option(page, id);
    fputs(".SH FORMATS\n", page);
    print_roff(page, spec_help);
    for (size_t index = 0; format_at(index); index++) {
        const struct format *format = format_at(index);
        g_autofree char *term = g_strdup_printf("%s (%s)", format->name, format->extensions);
        print_roff_entry(page, term, format->summary);
    }
    fputs(".SH EXIT STATUS\n", page);
    print_roff(page, exit_status_help);
    fputs(".SH SEE ALSO\n.BR mpirun (1),\n.BR srun (1),\n"
          "and the pages in\n.IR " EVOGATE_DOCUMENTS " .\n",
          page);
}

/* The case of the completion for the word after an option. Files are the default. */
static void print_value_case(FILE *script, enum option_id id)
{
    const struct option_row *row = &option_table[id];
    if (row->type == TYPE_flag || g_strcmp0(row->value, "FILE") == 0 ||
        g_strcmp0(row->value, "DIR") == 0)
        return;
    g_autoptr(GString) words = g_string_new(row->choices ? row->choices : row->word);
    if (id == OPTION_GATES)
        g_string_append(words, "xaig aig nand nor");
    for (size_t index = 0; (id == OPTION_FORMAT || id == OPTION_OUTPUT_FORMAT) && format_at(index);
         index++)
        g_string_append_printf(words, "%s ", format_at(index)->name);
    fprintf(script, "    --%s) words='%s' ;;\n", row->name, g_strdelimit(words->str, "|", ' '));
}

static void print_completion(FILE *script)
{
    fputs("# shellcheck shell=bash\n# bash completion for evogate\n_evogate() {\n"
          "    local word=$2 before=$3 words\n    COMPREPLY=()\n"
          "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
          "    ((COMP_CWORD == 1)) && before=evogate\n"
          "    case $before in\n    evogate) words='--help --version",
          script);
    for (enum command_id command = 0; command < NUM_COMMANDS; command++)
        fprintf(script, " %s", command_table[command].name);
    fputs("' ;;\n", script);
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        print_value_case(script, id);
    fputs("    *)\n        if [[ $word != -* ]]; then\n"
          "            compopt -o default 2>/dev/null\n            return 0\n        fi\n"
          "        case ${COMP_WORDS[1]} in\n",
          script);
    for (enum command_id command = 0; command < NUM_COMMANDS; command++) {
        fprintf(script, "        %s) words='", command_table[command].name);
        for (enum option_id id = 0; id < NUM_OPTIONS; id++)
            if (option_applies(id, command))
                fprintf(script, " --%s", option_table[id].name);
        fputs("' ;;\n", script);
    }
    fputs("        esac\n        ;;\n    esac\n"
          "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n}\n"
          "complete -F _evogate evogate\n",
          script);
}

static bool write_file(const char *path, void (*print)(FILE *), struct error *err)
{
    struct replacement file;
    if (!replacement_open(&file, path, err))
        return false;
    print(file.stream);
    return replacement_commit(&file, err);
}

int main(int argc, char **argv)
{
    struct error err = {.message = "usage: evogate-generate MAN_PAGE COMPLETION"};
    if (argc == 3 && write_file(argv[1], print_manual, &err) &&
        write_file(argv[2], print_completion, &err))
        return STATUS_DONE;
    fprintf(stderr, "%s\n", err.message);
    return STATUS_FAILED;
}
