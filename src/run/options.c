#include "run/options.h"

#include "core/memory.h"
#include "run/duration.h"
#include "search/settings.h"

#include <glib.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define AS_ROW(id, field, kind, ...)                                                               \
    {.type = TYPE_##kind, .offset = offsetof(struct options, field), __VA_ARGS__},
const struct option_row option_table[NUM_OPTIONS] = {OPTIONS(AS_ROW)};

static void *field_of(const struct options *options, enum option_id id)
{
    return (char *)options + option_table[id].offset;
}

static bool holds_text(enum option_id id)
{
    return option_table[id].type == TYPE_text || option_table[id].type == TYPE_tuning;
}

enum option_id option_find(const char *name)
{
    enum option_id id = 0;
    while (id < NUM_OPTIONS && strcmp(option_table[id].name, name) != 0)
        id++;
    return id;
}

/* A batch has a run's options, but for those that name a file of one run, or join its ranks. */
bool option_applies(enum option_id id, enum command_id command)
{
    static const bool is_for_one_run[NUM_OPTIONS] = {
        [OPTION_FROM] = true,       [OPTION_MATCH_PORTS] = true,
        [OPTION_TEST] = true,       [OPTION_PARETO] = true,
        [OPTION_LOG] = true,        [OPTION_TRANSPORT] = true,
        [OPTION_CHECKPOINT] = true, [OPTION_CHECKPOINT_INTERVAL] = true};
    if (command == COMMAND_BATCH)
        return option_table[id].commands & FOR_RUN && !is_for_one_run[id];
    return option_table[id].commands >> command & 1;
}

static void store_number(struct options *options, enum option_id id, uint64_t number)
{
    void *field = field_of(options, id);
    if (option_table[id].type == TYPE_wide)
        *(option_wide *)field = number;
    else if (option_table[id].type == TYPE_duration)
        *(option_duration *)field = (double)number;
    else
        *(option_count *)field = (option_count)number;
}

struct options options_default(void)
{
    struct options options = {0};
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (option_table[id].initial_text)
            *(option_text *)field_of(&options, id) = duplicate_text(option_table[id].initial_text);
        else if (option_table[id].initial)
            store_number(&options, id, option_table[id].initial);
    return options;
}

struct options options_copy(const struct options *options)
{
    struct options copy = *options;
    copy.specs.items = g_strdupv(copy.specs.items);
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        if (holds_text(id)) {
            option_text *text = field_of(&copy, id);
            *text = g_strdup(*text);
        } else if (option_table[id].type == TYPE_list) {
            option_list *list = field_of(&copy, id);
            list->items = g_strdupv(list->items);
        }
    }
    return copy;
}

void options_free(struct options *options)
{
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (holds_text(id))
            free(*(option_text *)field_of(options, id));
        else if (option_table[id].type == TYPE_list)
            g_strfreev(((option_list *)field_of(options, id))->items);
    g_strfreev(options->specs.items);
    *options = (struct options){0};
}

/* The position of `word` among "a|b|c", or -1. */
static int find_word(const char *choices, const char *word)
{
    g_auto(GStrv) words = g_strsplit(choices, "|", -1);
    for (int position = 0; words[position]; position++)
        if (g_ascii_strcasecmp(words[position], word) == 0)
            return position;
    return -1;
}

static bool set_flag(option_flag *flag, const char *text, struct error *err)
{
    const int position = find_word("false|true|no|yes|off|on|0|1", text);
    if (position < 0)
        return refuse(err, "'%s' is neither true nor false", text);
    *flag = position % 2;
    return true;
}

static bool set_choice(option_choice *choice, const char *choices, const char *text,
                       struct error *err)
{
    const int position = find_word(choices, text);
    if (position < 0)
        return refuse(err, "'%s' is not one of %s", text, choices);
    *choice = (option_choice)position;
    return true;
}

static bool set_number(struct options *options, enum option_id id, const char *text,
                       struct error *err)
{
    const struct option_row *row = &option_table[id];
    guint64 number = 0;
    if (row->word && g_ascii_strcasecmp(text, row->word) == 0)
        number = COUNT_IS_WORD;
    else if (!g_ascii_string_to_unsigned(text, 10, row->low, row->high, &number, NULL))
        return refuse(err, "'%s' is not a whole number from %" PRIu64 " to %" PRIu64 "%s%s", text,
                      row->low, row->high, row->word ? ", or the word " : "",
                      row->word ? row->word : "");
    store_number(options, id, number);
    return true;
}

static void replace_text(option_text *field, const char *text)
{
    char *copy = duplicate_text(text);
    free(*field);
    *field = copy;
}

static void join_text(option_text *field, const char *text)
{
    g_autofree char *all = *field ? g_strjoin(",", *field, text, NULL) : g_strdup(text);
    replace_text(field, all);
}

/* Takes out the NAME=VALUE items whose names the later text has too. */
static void drop_items_named_in(option_text *field, const char *later)
{
    g_auto(GStrv) words = g_strsplit_set(later, "=, \t", -1);
    for (char **word = words; *field && *word; word++) {
        if (!g_ascii_isalpha(**word) || !g_str_is_ascii(*word))
            continue;
        g_autofree char *name = g_regex_escape_string(*word, -1);
        g_autofree char *pattern = g_strdup_printf("[\\s,]*\\b%s\\s*=\\s*[^\\s,]*", name);
        g_autoptr(GRegex) item = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
        g_autofree char *rest = g_regex_replace_literal(item, *field, -1, 0, "", 0, NULL);
        const char *kept = rest + strspn(rest, ", \t");
        g_clear_pointer(field, free);
        if (*kept)
            replace_text(field, kept);
    }
}

static bool append_tuning(option_tuning *field, const char *text, struct error *err)
{
    struct tuning tuning = default_tuning;
    if (!tuning_set(&tuning, text, err))
        return false;
    join_text(field, text);
    return true;
}

/* The items end with NULL, as GLib's string vectors do. */
void option_list_append(option_list *list, const char *text)
{
    list->items = g_renew(char *, list->items, list->count + 2);
    list->items[list->count++] = g_strdup(text);
    list->items[list->count] = NULL;
}

static bool set_value(struct options *options, enum option_id id, const char *text,
                      struct error *err)
{
    void *field = field_of(options, id);
    if (!*text)
        return refuse(err, "the value is empty");
    switch (option_table[id].type) {
    case TYPE_flag:
        return set_flag(field, text, err);
    case TYPE_duration:
        return duration_parse(text, field, err);
    case TYPE_choice:
        return set_choice(field, option_table[id].choices, text, err);
    case TYPE_text:
        if (id == OPTION_COST)
            drop_items_named_in(field, text);
        if (option_table[id].traits & TRAIT_JOINED)
            join_text(field, text);
        else
            replace_text(field, text);
        return true;
    case TYPE_tuning:
        return append_tuning(field, text, err);
    case TYPE_list:
        option_list_append(field, text);
        return true;
    default:
        return set_number(options, id, text, err);
    }
}

bool option_set(struct options *options, enum option_id id, const char *text, struct error *err)
{
    if (!set_value(options, id, text, err))
        return fail_context(err, "--%s", option_table[id].name);
    options->given[id] = true;
    return true;
}

char *option_take_text(struct options *options, enum option_id id)
{
    options->given[id] = false;
    return g_steal_pointer((option_text *)field_of(options, id));
}

bool option_set_for_run(struct options *options, const char *name, const char *text,
                        struct error *err)
{
    const enum option_id id = option_find(name);
    if (id == NUM_OPTIONS || !option_applies(id, COMMAND_RUN) ||
        option_table[id].traits & TRAIT_COMMAND_LINE)
        return refuse(err, "a run has no option '%s'", name);
    return option_set(options, id, text, err);
}

struct tuning options_tuning(const struct options *options)
{
    struct tuning tuning = default_tuning;
    struct error checked_before;
    if (options->tune)
        tuning_set(&tuning, options->tune, &checked_before);
    return tuning;
}

static char *tuning_text(const struct options *options)
{
    const struct tuning tuning = options_tuning(options);
    g_autofree char *changes = tuning_changes(&tuning);
    return *changes ? g_steal_pointer(&changes) : NULL;
}

char *option_choice_text(enum option_id id, option_choice choice)
{
    g_auto(GStrv) words = g_strsplit(option_table[id].choices, "|", -1);
    return g_strdup(words[choice]);
}

char *option_value_text(const struct options *options, enum option_id id)
{
    const struct option_row *row = &option_table[id];
    const void *field = field_of(options, id);
    const bool stated = options->given[id] || row->traits & TRAIT_DEFAULT;
    switch (row->type) {
    case TYPE_flag:
        return g_strdup(*(const option_flag *)field ? "true" : "false");
    case TYPE_count: {
        const option_count count = *(const option_count *)field;
        if (count == COUNT_IS_WORD)
            return g_strdup(row->word);
        return stated || count ? g_strdup_printf("%u", count) : NULL;
    }
    case TYPE_wide:
        return stated ? g_strdup_printf("%" PRIu64, *(const option_wide *)field) : NULL;
    case TYPE_duration:
        return stated ? g_strdup_printf("%.15gs", *(const option_duration *)field) : NULL;
    case TYPE_choice:
        return stated ? option_choice_text(id, *(const option_choice *)field) : NULL;
    case TYPE_text:
        return g_strdup(*(const option_text *)field);
    case TYPE_tuning:
        return tuning_text(options);
    default: {
        const option_list *list = field;
        return list->count ? g_strdup(list->items[list->count - 1]) : NULL;
    }
    }
}

static void append_shell_word(GString *command, const char *word)
{
    static const char harmless[] = G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-+=:,./@%";
    g_autofree char *quoted = word[strspn(word, harmless)] ? g_shell_quote(word) : NULL;
    g_string_append_printf(command, " %s", quoted ? quoted : word);
}

/* With the operands, and the options that shape the result. */
static char *shell_command(const struct options *options, enum command_id command, const char *name)
{
    GString *text = g_string_new("evogate ");
    g_string_append(text, name);
    for (unsigned n = 0; n < MAX_OPERANDS && options->operands[n]; n++) {
        const char *operand = options->operands[n];
        const bool like_option = operand[0] == '-' && operand[1];
        g_autofree char *word = g_strconcat(like_option ? "./" : "", operand, NULL);
        append_shell_word(text, word);
    }
    struct options defaults = options_default();
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        const struct option_row *row = &option_table[id];
        g_autofree char *value = option_value_text(options, id);
        g_autofree char *usual = option_value_text(&defaults, id);
        const bool always = command == COMMAND_RUN ? id == OPTION_SEED : options->given[id];
        /* Only convert's command names its output. */
        const bool matters = row->traits & (TRAIT_FIXED | TRAIT_REPEATED) ||
                             (id == OPTION_OUTPUT_FORMAT && command == COMMAND_CONVERT);
        if (!matters || !value || (!always && g_strcmp0(value, usual) == 0))
            continue;
        g_string_append_printf(text, " --%s", row->name);
        if (row->type != TYPE_flag)
            append_shell_word(text, value);
    }
    options_free(&defaults);
    return g_string_free(text, FALSE);
}

char *options_convert_command(const struct options *options)
{
    return shell_command(options, COMMAND_CONVERT, "convert");
}

char *options_repeat_command(const struct options *options, uint64_t epochs)
{
    g_autofree char *command = shell_command(options, COMMAND_RUN, "run");
    return g_strdup_printf("%s --epochs %" PRIu64, command, epochs);
}
