/* Finds the checkpoint to resume from, and makes sure that it belongs to this run. */
#include "cli/messages.h"
#include "io/checkpoint/write.h"
#include "run/run.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static const enum option_id stop_options[] = {OPTION_TIME, OPTION_EPOCHS, OPTION_TARGET};

static bool exists(const char *path)
{
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool is_fixed(enum option_id id)
{
    return option_table[id].traits & TRAIT_FIXED || id == OPTION_FROM;
}

static void store(GPtrArray *settings, const struct options *options, enum option_id id)
{
    char *value = option_value_text(options, id);
    if (!value)
        return;
    g_ptr_array_add(settings, g_strdup(option_table[id].name));
    g_ptr_array_add(settings, value);
}

char **run_stored_settings(const struct options *options)
{
    GPtrArray *settings = g_ptr_array_new();
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (is_fixed(id) || id == OPTION_PARETO)
            store(settings, options, id);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_options); i++)
        store(settings, options, stop_options[i]);
    g_ptr_array_add(settings, NULL);
    return (char **)g_ptr_array_free(settings, false);
}

static bool inherit(struct run *run, enum option_id id, struct error *err)
{
    const char *saved = checkpoint_setting(&run->record, option_table[id].name);
    return !saved || run->options.given[id] || option_set(&run->options, id, saved, err);
}

/* Adds to `clashes` if the option was given and differs from the checkpoint's. */
static void compare(const struct run *run, enum option_id id, GString *clashes)
{
    const char *name = option_table[id].name;
    struct options defaults = options_default();
    g_autofree char *usual = option_value_text(&defaults, id);
    options_free(&defaults);
    g_autofree char *given = option_value_text(&run->options, id);
    const char *stored = checkpoint_setting(&run->record, name);
    const char *saved = stored ? stored : usual;
    if (!run->options.given[id] || g_strcmp0(given, saved) == 0 || (id == OPTION_PARETO && saved))
        return;
    g_string_append_printf(clashes, "%s--%s is %s there and %s here", clashes->len ? "; " : "",
                           name, saved ? saved : "not set", given);
}

static bool adopt_settings(struct run *run, struct error *err)
{
    g_autoptr(GString) clashes = g_string_new("");
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        if (!is_fixed(id) && id != OPTION_PARETO)
            continue;
        compare(run, id, clashes);
        if (!inherit(run, id, err))
            return false;
    }
    if (clashes->len)
        return refuse(err, "its settings clash: %s", clashes->str);
    const bool told_when_to_stop = run_has_stop_condition(&run->options);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_options) && !told_when_to_stop; i++)
        if (!inherit(run, stop_options[i], err))
            return false;
    const struct checkpoint *record = &run->record;
    return (record->levels <= MAX_LEVELS && record->islands == run->options.islands &&
            record->population == run->options.population) ||
           refuse(err, "its populations do not fit its settings");
}

/* `trouble` is what is wrong with the newest file. */
static bool fall_back(struct run *run, const struct error *trouble, struct error *err)
{
    const char *previous = run->files.previous;
    if (!exists(previous))
        return refuse(err, "%s; it is left as it is, so move it away to start afresh",
                      trouble->message);
    if (checkpoint_read(&run->record, previous, err) != CHECKPOINT_SOUND)
        return fail_context(err, "%s, and the previous one is no use either", trouble->message);
    g_autofree char *warning =
        g_strdup_printf("%s; resuming from the previous one, '%s'", trouble->message, previous);
    print_warning(warning);
    run->files.resumed = previous;
    return true;
}

static bool load(struct run *run, struct error *err)
{
    const char *path = run->files.checkpoint;
    struct error trouble;
    if (!exists(path)) { /* a process may have been killed between its two renames */
        refuse(&trouble, "the checkpoint '%s' is missing", path);
        return fall_back(run, &trouble, err);
    }
    const enum checkpoint_verdict verdict = checkpoint_read(&run->record, path, &trouble);
    if (verdict == CHECKPOINT_DAMAGED)
        return fall_back(run, &trouble, err);
    if (verdict == CHECKPOINT_FOREIGN) {
        *err = trouble;
        return false;
    }
    run->files.resumed = path;
    return true;
}

bool run_find_checkpoint(struct run *run, struct error *err)
{
    if (!run->files.checkpoint || !(exists(run->files.checkpoint) || exists(run->files.previous)))
        return true;
    return load(run, err) && (adopt_settings(run, err) ||
                              fail_context(err, "cannot resume '%s'", run->files.resumed));
}

static bool same_count(size_t there, size_t here, const char *what, struct error *err)
{
    return there == here || refuse(err, "%zu %s there and %zu here", there, what, here);
}

static size_t row_at(size_t word, uint64_t differences)
{
    return (64 * word) + (size_t)__builtin_ctzll(differences);
}

static bool same_inputs(const struct table *saved, const struct table *table, struct error *err)
{
    if (!saved->inputs || !table->inputs)
        return true;
    for (size_t i = 0; i < table->ports.num_inputs * table->num_words; i++)
        if (saved->inputs[i] != table->inputs[i])
            return refuse(err, "row %zu has other inputs",
                          row_at(i % table->num_words, saved->inputs[i] ^ table->inputs[i]));
    return true;
}

static bool same_values(const struct table *saved, const struct table *table, struct error *err)
{
    static const char *const words[] = {[VALUE_0] = "0", [VALUE_1] = "1", [VALUE_FREE] = "free"};
    for (size_t i = 0; i < table->ports.num_outputs * table->num_words; i++) {
        const uint64_t differences =
            (saved->values[i] ^ table->values[i]) | (saved->specified[i] ^ table->specified[i]);
        if (!differences)
            continue;
        const size_t row = row_at(i % table->num_words, differences);
        const unsigned output = (unsigned)(i / table->num_words);
        return refuse(err, "output %u of row %zu is %s there and %s here", output, row,
                      words[table_get(saved, row, output)], words[table_get(table, row, output)]);
    }
    return true;
}

bool run_match_table(const struct run *run, const struct table *table, struct error *err)
{
    const struct table *saved = &run->record.table;
    return (same_count(saved->ports.num_inputs, table->ports.num_inputs, "inputs", err) &&
            same_count(saved->ports.num_outputs, table->ports.num_outputs, "outputs", err) &&
            same_count(saved->inputs ? saved->num_rows : 0, table->inputs ? table->num_rows : 0,
                       "listed rows", err) &&
            same_count(saved->num_rows, table->num_rows, "rows", err) &&
            same_inputs(saved, table, err) && same_values(saved, table, err)) ||
           fail_context(err, "cannot resume '%s': it is a run on another table (%s)",
                        run->files.resumed, run->record.spec);
}

static bool set_aside(const char *path, struct error *err)
{
    g_autofree char *name = g_strconcat(path, ".damaged", NULL);
    for (unsigned number = 2; exists(name); number++) {
        g_free(name);
        name = g_strdup_printf("%s.damaged-%u", path, number);
    }
    if (rename(path, name) != 0)
        return fail(err, "cannot move '%s' to '%s': %s", path, name, g_strerror(errno));
    g_autofree char *warning =
        g_strdup_printf("'%s' is not a sound checkpoint; it is kept as '%s'", path, name);
    print_warning(warning);
    return true;
}

bool run_clear_way(struct run *run, struct error *err)
{
    const struct run_files *files = &run->files;
    if (!files->checkpoint)
        return true;
    checkpoint_remove_leftovers(files->checkpoint);
    if (files->resumed == files->previous)
        return !exists(files->checkpoint) || set_aside(files->checkpoint, err);
    return !exists(files->previous) || checkpoint_recognize(files->previous) ||
           set_aside(files->previous, err);
}
