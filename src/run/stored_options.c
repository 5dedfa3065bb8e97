#include "run/stored_options.h"

#include "run/file_roles.h"
#include "run/port_matching.h"
#include "run/settings.h"
#include "run/source.h"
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

static bool is_compared(enum option_id id)
{
    return (is_fixed(id) || id == OPTION_PARETO) && id != OPTION_TUNE;
}

/* Beside a library, the default of --gates would count as given. */
static bool is_stored(const struct options *options, enum option_id id)
{
    return (is_fixed(id) || id == OPTION_PARETO) && !(id == OPTION_GATES && options->library);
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
        if (is_stored(options, id))
            store(settings, options, id);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_options); i++)
        store(settings, options, stop_options[i]);
    if (record->is_wide) { /* to be shown, and for record.is_linear */
        g_ptr_array_add(settings, g_strdup(option_table[OPTION_METHOD].name));
        g_ptr_array_add(settings, g_strdup(checkpoint_method(record)));
    }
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

static bool same_goal(const struct goal *one, const struct goal *other)
{
    const struct gate_set *a = &one->gates, *b = &other->gates;
    return a->free_inverters == b->free_inverters && memcmp(a->has, b->has, sizeof a->has) == 0 &&
           memcmp(a->cost, b->cost, sizeof a->cost) == 0 &&
           technology_equal(a->technology, b->technology) &&
           one->bounds.max_delay == other->bounds.max_delay &&
           bounds_same_error(&one->bounds, &other->bounds);
}

/* The options whose text is parsed only as part of a goal. NULL for the others. */
static option_text *goal_text(struct options *options, enum option_id id)
{
    switch (id) {
    case OPTION_GATES:
        return &options->gates;
    case OPTION_COST:
        return &options->cost;
    case OPTION_MAX_DELAY:
        return &options->max_delay;
    case OPTION_MAX_ERROR:
        return &options->max_error;
    default:
        return NULL;
    }
}

/* If the given text leaves the saved goal as it is, the saved one takes its place. The command in
 * the run's files then stays that of an unbroken run. */
static void respell_goal(struct options *options, struct options *saved, enum option_id id)
{
    option_text *given = goal_text(options, id);
    struct options trial = *saved;
    *goal_text(&trial, id) = *given;
    struct goal before = {0}, after = {0};
    struct error differs;
    const bool same = goal_from_options(&before, saved, &differs) &&
                      goal_from_options(&after, &trial, &differs) && same_goal(&before, &after);
    goal_free(&before);
    goal_free(&after);
    if (!same)
        return;
    g_free(*given);
    *given = g_strdup(*goal_text(saved, id));
}

/* The same file by another path, or else the same circuit, as after a change of folder. */
static bool same_from(const struct options *options, const struct options *saved,
                      const struct checkpoint *record)
{
    if (same_true_name(options->from, saved->from))
        return true;
    const struct ports *ports = &record->table.ports;
    struct design design = {0};
    struct circuit matched = {0};
    struct error differs;
    struct goal goal;
    const bool same = goal_from_options(&goal, saved, &differs) && record->has_from &&
                      source_read_circuit(&design, options->from, options->top,
                                          record->library ? record->library : goal.gates.technology,
                                          (struct warner){0}, &differs) &&
                      design.circuit.ports.num_inputs == ports->num_inputs &&
                      design.circuit.ports.num_outputs == ports->num_outputs &&
                      match_ports(&design.circuit, ports, saved->match_ports, &matched, &differs) &&
                      circuit_same_gates(&matched, &record->from);
    goal_free(&goal);
    circuit_free(&matched);
    design_free(&design);
    return same;
}

/* Adds to `clashes` if the option, which was given, means something else than the checkpoint's. A
 * library and weights are compared once they are read. */
static void compare(struct options *options, struct options *saved, const struct checkpoint *record,
                    enum option_id id, GString *clashes)
{
    if (goal_text(options, id))
        respell_goal(options, saved, id);
    g_autofree char *here = option_value_text(options, id);
    g_autofree char *there = is_stored(saved, id) ? option_value_text(saved, id) : NULL;
    const bool may_move = id == OPTION_PARETO || id == OPTION_LIBRARY || id == OPTION_WEIGHTS;
    if (g_strcmp0(here, there) == 0 || (there && may_move) ||
        (there && id == OPTION_FROM && same_from(options, saved, record)))
        return;
    add_clash(clashes, id, there, here);
}

static bool inherit_fixed(struct options *options, const struct checkpoint *record,
                          struct error *err)
{
    for (enum option_id id = 0; id < NUM_OPTIONS; id++)
        if (is_compared(id) && !inherit(options, record, id, err))
            return false;
    return true;
}

static bool adopt_fixed(struct options *options, const struct checkpoint *record, GString *clashes,
                        struct error *err)
{
    struct options saved = options_default();
    const bool ok = inherit_fixed(&saved, record, err);
    for (enum option_id id = 0; ok && id < NUM_OPTIONS; id++)
        if (is_compared(id) && options->given[id])
            compare(options, &saved, record, id, clashes);
    options_free(&saved);
    return ok && inherit_fixed(options, record, err);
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
    if (!adopt_fixed(options, record, clashes, err) ||
        !adopt_tuning(options, record, warner, clashes, err))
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
