#include "cli/arguments.h"

#include "cli/config.h"
#include "cli/names.h"

#include <getopt.h>
#include <glib.h>
#include <string.h>

/* What getopt_long returns for an operand, and for option 0 by its long name. */
enum { CODE_OPERAND = 1, CODE_LONG = 256 };

struct grammar {
    char letters[2 * NUM_OPTIONS + 3];
    struct option names[NUM_OPTIONS + 1];
};

static void build_grammar(struct grammar *grammar, enum command_id command)
{
    char *letter = stpcpy(grammar->letters, "-:"); /* operands in order; no messages */
    struct option *name = grammar->names;
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        const struct option_row *row = &option_table[id];
        if (!option_applies(id, command))
            continue;
        const bool is_flag = row->type == TYPE_flag;
        *name++ = (struct option){row->name, is_flag ? optional_argument : required_argument, NULL,
                                  CODE_LONG + (int)id};
        if (row->letter)
            *letter++ = row->letter;
        if (row->letter && !is_flag)
            *letter++ = ':';
    }
}

/* Long names are looked up as typed, because an abbreviation that getopt_long takes today could be
 * ambiguous once there are more options. */
static bool identify(const char *word, int code, enum command_id command, enum option_id *id,
                     struct error *err)
{
    const bool is_long = word[1] == '-';
    const char *name_start = word + 1 + is_long;
    g_autofree char *name = g_strndup(name_start, strcspn(name_start, "="));
    if (is_long)
        return option_named(name, command, id, err);
    if (option_find(name) < NUM_OPTIONS)
        return refuse(err, "unknown option -%s; did you mean --%s?", name, name);
    const int letter = code == ':' ? optopt : code;
    for (*id = 0; *id < NUM_OPTIONS; ++*id)
        if (option_table[*id].letter == letter)
            return true;
    if (command == COMMAND_CONVERT && word[1] == option_table[OPTION_OUTPUT].letter)
        return refuse(err, "convert takes no -o; write 'evogate convert IN OUT'");
    return refuse(err, "unknown option %s; see 'evogate %s --help'", word,
                  command_table[command].name);
}

static bool take_option(struct options *options, enum command_id command, const char *word,
                        int code, enum help_topic *topic, struct repeats *repeats,
                        struct error *err)
{
    enum option_id id = 0;
    if (!identify(word, code, command, &id, err))
        return false;
    const struct option_row *row = &option_table[id];
    if (code == ':' || (optarg && g_str_has_prefix(optarg, "--")))
        return refuse(err, "--%s needs a value: %s", row->name,
                      row->choices ? row->choices : row->value);
    if (id == OPTION_TUNE && g_strcmp0(optarg, "help") == 0) {
        *topic = HELP_TUNING;
        options->help = true;
        return true;
    }
    return repeats_set(repeats, options, id, optarg ? optarg : "true", false, err);
}

static bool take_operand(struct options *options, enum command_id command, const char *word,
                         struct error *err)
{
    const struct command *row = &command_table[command];
    if (command == COMMAND_BATCH) {
        option_list_append(&options->specs, word);
        options->operands[0] = NULL;
    }
    for (unsigned n = 0; n < MAX_OPERANDS && row->operands[n]; n++)
        if (!options->operands[n]) {
            options->operands[n] = word;
            return *word || refuse(err, "%s is empty", row->operands[n]);
        }
    return refuse(err, "'%s' is one argument too many%s; see 'evogate %s --help'", word,
                  option_applies(OPTION_OUTPUT, command) ? " (an output file follows -o)" : "",
                  row->name);
}

static bool check_operands(const struct options *options, enum command_id command,
                           struct error *err)
{
    const struct command *row = &command_table[command];
    for (unsigned n = 0; n < MAX_OPERANDS; n++)
        if (row->operands[n] && !options->operands[n])
            return refuse(err, "%s is missing; see 'evogate %s --help'", row->operands[n],
                          row->name);
    return true;
}

static bool check_depth(const struct options *options, enum command_id command, struct error *err)
{
    return command == COMMAND_RUN || command == COMMAND_BATCH ||
           options->max_depth != COUNT_IS_WORD ||
           refuse(
               err,
               "--max-depth input is for 'evogate run'; give a number, which 'evogate info' shows");
}

static bool take_all(struct options *options, enum command_id command, int argc, char **argv,
                     enum help_topic *topic, struct repeats *repeats, struct error *err)
{
    struct grammar grammar = {0};
    build_grammar(&grammar, command);
    while (!options->help) {
        const char *word = argv[optind];
        const int code = getopt_long(argc, argv, grammar.letters, grammar.names, NULL);
        if (code == -1)
            break;
        if (code == CODE_OPERAND ? !take_operand(options, command, optarg, err)
                                 : !take_option(options, command, word, code, topic, repeats, err))
            return false;
    }
    if (options->help)
        return true;
    for (int after_dashes = optind; after_dashes < argc; after_dashes++)
        if (!take_operand(options, command, argv[after_dashes], err))
            return false;
    return check_operands(options, command, err) &&
           (!options->config || config_read(options, command, repeats, err)) &&
           check_depth(options, command, err);
}

bool arguments_parse(struct options *options, enum command_id command, int argc, char **argv,
                     enum help_topic *topic, struct warner warner, struct error *err)
{
    struct repeats repeats = {.warner = warner};
    const bool ok = take_all(options, command, argc, argv, topic, &repeats, err);
    if (ok)
        repeats_settle_costs(&repeats, options);
    g_free(repeats.last_cost);
    return ok;
}
