#include "run/stored_options.h"

#include "run/stopping.h"
#include "search/settings.h"

#include <glib.h>
#include <string.h>

static const enum option_id stop_options[] = {OPTION_TIME, OPTION_EPOCHS, OPTION_TARGET};
static const char starts_built[] = "starts-built";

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

void options_store(const struct options *options, struct checkpoint *record)
{
    GPtrArray *settings = g_ptr_array_new();
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (is_fixed(id) || id == OPTION_PARETO)
            store(settings, options, id);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_options); i++)
        store(settings, options, stop_options[i]);
    g_ptr_array_add(settings, NULL);
    g_strfreev(record->settings);
    record->settings = (char **)g_ptr_array_free(settings, false);
}

static bool inherit(struct options *options, const struct checkpoint *record, enum option_id id,
                    struct error *err)
{
    const char *saved = checkpoint_setting(record, option_table[id].name);
    return !saved || options->given[id] || option_set(options, id, saved, err);
}

static void add_clash(GString *clashes, enum option_id id, const char *saved, const char *given)
{
    g_string_append_printf(clashes, "%s--%s is %s there and %s here", clashes->len ? "; " : "",
                           option_table[id].name, saved ? saved : "not set", given);
}

/* Adds to `clashes` if the option was given and differs from the checkpoint's. */
static void compare(const struct options *options, const struct checkpoint *record,
                    enum option_id id, GString *clashes)
{
    const char *name = option_table[id].name;
    struct options defaults = options_default();
    g_autofree char *usual = option_value_text(&defaults, id);
    options_free(&defaults);
    g_autofree char *given = option_value_text(options, id);
    const char *stored = checkpoint_setting(record, name);
    const char *saved = stored ? stored : usual;
    if (!options->given[id] || g_strcmp0(given, saved) == 0 || (id == OPTION_PARETO && saved))
        return;
    add_clash(clashes, id, saved, given);
}

/* The constants belong to the search, and another version of it may not have the same ones. */
static bool adopt_tuning(struct options *options, const struct checkpoint *record,
                         struct warner warner, GString *clashes, struct error *err)
{
    const char *stored = checkpoint_setting(record, option_table[OPTION_TUNE].name);
    g_auto(GStrv) assignments = g_strsplit(stored ? stored : "", ",", -1);
    struct tuning tuning = default_tuning;
    struct error unknown;
    for (char **assignment = assignments; *assignment; assignment++)
        if (!tuning_set(&tuning, *assignment, &unknown))
            warner_say(warner, "the checkpoint's --tune %s is ignored: %s", *assignment,
                       unknown.message);
    g_autofree char *saved = tuning_changes(&tuning);
    if (!options->given[OPTION_TUNE])
        return !*saved || option_set(options, OPTION_TUNE, saved, err);
    g_autofree char *given = option_value_text(options, OPTION_TUNE);
    if (strcmp(given ? given : "", saved) != 0)
        add_clash(clashes, OPTION_TUNE, *saved ? saved : NULL, given ? given : "the defaults");
    return true;
}

bool options_adopt(struct options *options, const struct checkpoint *record, struct warner warner,
                   struct error *err)
{
    g_autoptr(GString) clashes = g_string_new("");
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        if ((!is_fixed(id) && id != OPTION_PARETO) || id == OPTION_TUNE)
            continue;
        compare(options, record, id, clashes);
        if (!inherit(options, record, id, err))
            return false;
    }
    if (!adopt_tuning(options, record, warner, clashes, err))
        return false;
    if (clashes->len)
        return refuse(err, "its settings clash: %s", clashes->str);
    const bool told_when_to_stop = has_stop_condition(options);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_options) && !told_when_to_stop; i++)
        if (!inherit(options, record, stop_options[i], err))
            return false;
    return (record->levels <= MAX_LEVELS && record->islands == options->islands &&
            record->population == options->population) ||
           refuse(err, "its populations do not fit its settings");
}

void store_starts_built(struct checkpoint *record, unsigned count)
{
    const unsigned length = g_strv_length(record->settings);
    record->settings = g_renew(char *, record->settings, length + 3);
    record->settings[length] = g_strdup(starts_built);
    record->settings[length + 1] = g_strdup_printf("%u", count);
    record->settings[length + 2] = NULL;
}

bool starts_were_cut(const struct checkpoint *record)
{
    return checkpoint_setting(record, starts_built) != NULL;
}

void options_limit_starts(struct options *options, const struct checkpoint *record)
{
    const char *count = checkpoint_setting(record, starts_built);
    if (!count)
        return;
    g_autofree char *assignment = g_strconcat("starts=", count, NULL);
    struct error out_of_range; /* only in another version's checkpoint, which cannot repeat */
    option_set(options, OPTION_TUNE, assignment, &out_of_range);
}
