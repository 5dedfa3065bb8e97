/* The options of one command line, as values and as text. option_list.h has the table. */
#pragma once
#include "core/error.h"
#include "run/option_list.h"
#include "run/spec.h"
#include "search/tuning.h"

#include <stddef.h>
#include <stdint.h>

/* What options are for. */
enum command_id {
    COMMAND_RUN,
    COMMAND_BATCH,
    COMMAND_VERIFY,
    COMMAND_CONVERT,
    COMMAND_INFO,
    COMMAND_DEVICES,
    COMMAND_REPORT,
    NUM_COMMANDS
};

enum { MAX_OPERANDS = 2 };

/* --start, --topology, --transport and --match-ports give an enum start, topology, transport_kind
 * and port_matching. */
enum { UNLISTED_FREE, UNLISTED_ZERO };
enum { SBOX_BASE_10, SBOX_BASE_16 };
enum { BIT_ORDER_LOW, BIT_ORDER_HIGH };
enum { METHOD_AUTO, METHOD_TABLE, METHOD_NETLIST, METHOD_LINEAR };
enum { USE_AUTO, USE_CUDA, USE_CPU }; /* --device */

enum { MAX_TABLE_DEPTH = 30000 };
/* The value of a count that was given as its row's word, as in --max-depth input. */
#define COUNT_IS_WORD UINT32_MAX

typedef bool option_flag;
typedef unsigned option_count;
typedef uint64_t option_wide;
typedef double option_duration; /* seconds */
typedef unsigned option_choice;
typedef char *option_text;         /* NULL if there is none */
typedef option_text option_tuning; /* all assignments so far, as tuning_set reads them */
typedef struct {
    char **items;
    size_t count;
} option_list;

enum option_type {
    TYPE_flag,
    TYPE_count,
    TYPE_wide,
    TYPE_duration,
    TYPE_choice,
    TYPE_text,
    TYPE_tuning,
    TYPE_list
};

#define AS_ID(id, ...) OPTION_##id,
enum option_id { OPTIONS(AS_ID) NUM_OPTIONS };
#undef AS_ID

/* An option that is neither given nor has a default is 0, false or NULL. */
#define AS_FIELD(id, field, type, ...) option_##type field;
struct options { /* NOLINT(clang-analyzer-optin.performance.Padding): in the order of --help */
    const char *operands[MAX_OPERANDS]; /* borrowed */
    option_list specs;                  /* all the operands of batch */
    const struct spec *spec;            /* borrowed; set if the first operand is in memory */
    const char *known_command;          /* borrowed; repeats a run that was not made here */
    bool given[NUM_OPTIONS];            /* on the command line, in --config or by option_set */
    bool from_is_replaced;              /* by the run's own output, so no command repeats it */
    OPTIONS(AS_FIELD)
};
#undef AS_FIELD

enum {
    FOR_RUN = 1 << COMMAND_RUN,
    FOR_VERIFY = 1 << COMMAND_VERIFY,
    FOR_CONVERT = 1 << COMMAND_CONVERT,
    FOR_INFO = 1 << COMMAND_INFO,
    FOR_DEVICES = 1 << COMMAND_DEVICES,
    FOR_REPORT = 1 << COMMAND_REPORT,
    FOR_READERS = FOR_RUN | FOR_VERIFY | FOR_CONVERT | FOR_INFO,
    FOR_ALL = (1 << NUM_COMMANDS) - 1
};

enum {
    TRAIT_FIXED = 1, /* shapes the search: a checkpoint stores it and a resume cannot change it */
    TRAIT_REPEATED = 2,     /* not fixed, yet part of the command that repeats a run */
    TRAIT_DEFAULT = 4,      /* `initial` is a default, and help shows it */
    TRAIT_COMMAND_LINE = 8, /* means nothing to a run itself */
    TRAIT_JOINED = 16       /* a text of NAME=VALUE items, to which each use of the option adds */
};

struct option_row {
    const char *name; /* without the dashes; also its key in config files and checkpoints */
    char letter;
    enum option_type type;
    size_t offset;
    const char *heading; /* of this row and those after it */
    const char *value;   /* what help calls the value */
    const char *choices; /* "a|b|c" */
    const char *word;    /* that a count takes besides numbers */
    uint64_t low, high, initial;
    const char *initial_text;
    unsigned commands, traits;
    const char *help;
};

extern const struct option_row option_table[NUM_OPTIONS];

/* NUM_OPTIONS if no option has this name. */
enum option_id option_find(const char *name);

bool option_applies(enum option_id id, enum command_id command);

struct options options_default(void);
struct options options_copy(const struct options *options);
void options_free(struct options *options);

/* Checks the text, stores its value and marks the option as given. A list grows by one item,
 * and an option with TRAIT_JOINED by its items. A flag takes "true" or "false". */
bool option_set(struct options *options, enum option_id id, const char *text, struct error *err);

/* The same by name, for the options that a run itself has. */
bool option_set_for_run(struct options *options, const char *name, const char *text,
                        struct error *err);

void option_list_append(option_list *list, const char *text);

/* Makes an option that holds a text as if it had not been given. The caller frees the text. */
char *option_take_text(struct options *options, enum option_id id);

/* The value in the one spelling that option_set reads back, or NULL if it has none (neither given
 * nor a default). For a list, its last item. The caller frees it. */
char *option_value_text(const struct options *options, enum option_id id);

/* The word for a value of a choice. The caller frees it. */
char *option_choice_text(enum option_id id, option_choice choice);

struct tuning options_tuning(const struct options *options);

/* The shell command that converts as the options say. The caller frees it. */
char *options_convert_command(const struct options *options);

/* The shell command that gives a run's circuit again: the operand, the seed, and every fixed or
 * repeated option that is off its default, so fill in `islands` and `population` first.
 * It names no device and no output file. The caller frees it. */
char *options_repeat_command(const struct options *options, uint64_t epochs);
