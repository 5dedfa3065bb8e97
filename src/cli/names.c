#include "cli/names.h"

#include "cli/suggest.h"

#include <string.h>

bool command_named(const char *name, enum command_id *command, struct error *err)
{
    struct suggestion suggestion = {.typed = name};
    for (*command = 0; *command < NUM_COMMANDS; ++*command) {
        if (strcmp(name, command_table[*command].name) == 0)
            return true;
        suggestion_consider(&suggestion, command_table[*command].name);
    }
    suggestion_consider(&suggestion, "--help");
    suggestion_consider(&suggestion, "--version");
    if (suggestion.best)
        return refuse(err, "unknown command '%s'; did you mean '%s'?", name, suggestion.best);
    return refuse(err, "unknown command '%s'; see 'evogate --help'", name);
}

bool option_named(const char *name, enum command_id command, enum option_id *id, struct error *err)
{
    const bool any = command == NUM_COMMANDS;
    *id = option_find(name);
    if (*id < NUM_OPTIONS)
        return any || option_applies(*id, command) ||
               refuse(err, "--%s is not an option of 'evogate %s'", name,
                      command_table[command].name);
    struct suggestion suggestion = {.typed = name};
    for (enum option_id other = 0; other < NUM_OPTIONS; other++)
        if (any || option_applies(other, command))
            suggestion_consider(&suggestion, option_table[other].name);
    if (suggestion.best)
        return refuse(err, "unknown option --%s; did you mean --%s?", name, suggestion.best);
    return refuse(err, "unknown option --%s; see 'evogate %s --help'", name,
                  command_table[any ? COMMAND_RUN : command].name);
}
