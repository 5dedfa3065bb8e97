#include "cli/help.h"

#include "io/builtins.h"
#include "io/format.h"
#include "mpi/transport.h"
#include "run/version.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

enum { LINE_WIDTH = 80, HELP_COLUMN = 28 };

const char program_summary[] = "evolves small, verified logic circuits from truth tables";
const char spec_help[] =
    "The extension picks the format. The built-ins " BUILTIN_NAMES " need no file.";
const char exit_status_help[] =
    "0 done; 1 failed, or verify found a difference; 2 bad usage or "
    "input; 3 verify could not decide; 75 saved and stopped early, so run it again.";

char *command_synopsis(enum command_id command)
{
    GString *synopsis = g_string_new(command_table[command].name);
    for (unsigned n = 0; n < MAX_OPERANDS && command_table[command].operands[n]; n++)
        g_string_append_printf(synopsis, " %s", command_table[command].operands[n]);
    return g_string_free(g_string_append(synopsis, " [OPTION]..."), FALSE);
}

char *option_synopsis(enum option_id id)
{
    const struct option_row *row = &option_table[id];
    GString *synopsis = g_string_new("");
    if (row->letter)
        g_string_append_printf(synopsis, "-%c, ", row->letter);
    g_string_append_printf(synopsis, "--%s", row->name);
    if (row->type != TYPE_flag)
        g_string_append_printf(synopsis, " %s", row->choices ? row->choices : row->value);
    return g_string_free(synopsis, FALSE);
}

char *option_help(enum option_id id)
{
    if (!(option_table[id].traits & TRAIT_DEFAULT))
        return g_strdup(option_table[id].help);
    struct options defaults = options_default();
    g_autofree char *value = option_value_text(&defaults, id);
    options_free(&defaults);
    return g_strdup_printf("%s (default: %s)", option_table[id].help, value);
}

/* Continues a line that has reached `indent`, and breaks it between words. */
static void print_wrapped(const char *text, int indent)
{
    g_auto(GStrv) words = g_strsplit(text, " ", -1);
    int column = indent;
    for (char **word = words; *word; word++) {
        if (word > words && column + 1 + (int)strlen(*word) >= LINE_WIDTH)
            column = printf("\n%*s", indent, "") - 1;
        else if (word > words)
            column += printf(" ");
        column += printf("%s", *word);
    }
    putchar('\n');
}

static void print_entry(const char *term, const char *meaning)
{
    const int used = printf("  %s", term);
    if (used + 2 > HELP_COLUMN)
        printf("\n%*s", HELP_COLUMN, "");
    else
        printf("%*s", HELP_COLUMN - used, "");
    print_wrapped(meaning, HELP_COLUMN);
}

static void print_formats(void)
{
    puts("\nFormats:");
    for (size_t index = 0; format_at(index); index++) {
        const struct format *format = format_at(index);
        const bool writable = format->write_table || format->write_circuit;
        g_autofree char *term = g_strdup_printf("%-9s %s", format->name, format->extensions);
        g_autofree char *meaning = g_strconcat(format->summary, format->read ? "" : " (write only)",
                                               writable ? "" : " (read only)", NULL);
        print_entry(term, meaning);
    }
    putchar('\n');
    print_wrapped(spec_help, 0);
}

void print_overview(void)
{
    printf("evogate %s.\n\nUsage: evogate COMMAND [ARGUMENT]... [OPTION]...\n"
           "       evogate COMMAND --help\n       evogate --version\n\nCommands:\n",
           program_summary);
    for (enum command_id command = 0; command < NUM_COMMANDS; command++)
        printf("  %-9s %s\n", command_table[command].name, command_table[command].summary);
    printf("\nFor a start:\n  evogate run %s\n", command_table[COMMAND_RUN].examples[0].arguments);
    print_formats();
    puts("\nExit status:");
    print_wrapped(exit_status_help, 0);
}

static void print_options(enum command_id command)
{
    const char *heading = NULL;
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        if (option_table[id].heading)
            heading = option_table[id].heading;
        if (!option_applies(id, command))
            continue;
        if (heading)
            printf("\n%s:\n", g_steal_pointer(&heading));
        g_autofree char *term = option_synopsis(id);
        g_autofree char *meaning = option_help(id);
        print_entry(term, meaning);
    }
}

void print_command_help(enum command_id command)
{
    const struct command *row = &command_table[command];
    g_autofree char *synopsis = command_synopsis(command);
    printf("Usage: evogate %s\n\n", synopsis);
    print_wrapped(row->description, 0);
    print_options(command);
    puts("\nExamples:");
    for (const struct example *example = row->examples; example->purpose; example++)
        printf("  # %s\n  evogate %s%s%s\n", example->purpose, row->name,
               *example->arguments ? " " : "", example->arguments);
    if (option_applies(OPTION_FORMAT, command))
        puts("\n'evogate --help' lists the formats and the built-ins.");
}

void print_tuning_help(void)
{
    print_wrapped("The constants of the search, for --tune NAME=VALUE. They may differ between "
                  "versions of evogate.",
                  0);
    putchar('\n');
    for (const struct tuning_row *row = tuning_table; row < tuning_table + TUNING_ROWS; row++) {
        g_autofree char *meaning = g_strdup_printf("%s (default: %u; %u to %u)", row->help,
                                                   row->initial, row->low, row->high);
        print_entry(row->name, meaning);
    }
}

void print_version(void)
{
    puts("evogate " EVOGATE_VERSION);
    puts("CUDA: " EVOGATE_FEATURE_CUDA);
    printf("NCCL: %s\n", transport_built_with_nccl() ? "yes" : "no");
    puts("MPI: " EVOGATE_FEATURE_MPI);
    puts("HDF5: " EVOGATE_FEATURE_HDF5);
    puts("build: " EVOGATE_FEATURE_BUILD);
}
