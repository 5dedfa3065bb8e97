#include "cli/repeats.h"

#include "core/goal.h"

#include <glib.h>

static void warn_of_looser_bounds(const char *earlier, const char *later, struct warner warner)
{
    struct bounds before = {0}, added = {0};
    struct error told_with_the_goal;
    if (!bounds_parse_error(&before, earlier, &told_with_the_goal) ||
        !bounds_parse_error(&added, later, &told_with_the_goal))
        return;
    EACH_METRIC (metric)
        if (before.has[metric] && added.millionths[metric] > before.millionths[metric])
            warner_say(warner, "--max-error bounds %s twice; the tighter %.16g holds, not %.16g",
                       metric_table[metric].name, bounds_value(&before, metric),
                       bounds_value(&added, metric));
}

/* A value that outranks the earlier one replaces its costs, and its bounds on the same metrics. */
static void give_way(struct options *options, enum option_id id, const char *text)
{
    if (!options->given[id] || (id != OPTION_COST && id != OPTION_MAX_ERROR))
        return;
    g_autofree char *earlier = option_take_text(options, id);
    struct bounds kept = {0}, added = {0};
    struct error told_with_the_goal;
    if (id == OPTION_COST || !bounds_parse_error(&kept, earlier, &told_with_the_goal) ||
        !bounds_parse_error(&added, text, &told_with_the_goal))
        return;
    EACH_METRIC (metric)
        kept.has[metric] &= !added.has[metric];
    if (!bounds_are_exact(&kept))
        option_set(options, id, bounds_error_text(&kept, ',').text, &told_with_the_goal);
}

bool repeats_set(struct repeats *repeats, struct options *options, enum option_id id,
                 const char *text, bool outranks, struct error *err)
{
    const struct option_row *row = &option_table[id];
    if (outranks)
        give_way(options, id, text);
    g_autofree char *before = options->given[id] ? option_value_text(options, id) : NULL;
    if (!option_set(options, id, text, err))
        return false;
    if (id == OPTION_COST) {
        g_free(repeats->last_cost);
        repeats->last_cost = g_strdup(text);
    }
    if (before && !outranks && id == OPTION_MAX_ERROR)
        warn_of_looser_bounds(before, text, repeats->warner);
    if (!before || outranks || row->traits & TRAIT_JOINED || row->type == TYPE_list)
        return true;
    g_autofree char *after = option_value_text(options, id);
    if (g_strcmp0(before, after) != 0)
        warner_say(repeats->warner, "--%s is given twice; '%s' replaces '%s'", row->name, after,
                   before);
    return true;
}

static bool costs_fit(const char *gates, const char *costs, struct error *err)
{
    struct gate_set set;
    const bool fit = gate_set_parse(&set, gates, costs, err);
    gate_set_free(&set);
    return fit;
}

void repeats_settle_costs(const struct repeats *repeats, struct options *options)
{
    struct error clash, none;
    if (!repeats->last_cost || costs_fit(options->gates, options->cost, &clash) ||
        !costs_fit(options->gates, repeats->last_cost, &none))
        return;
    warner_say(repeats->warner, "only the last --cost, '%s', counts: %s", repeats->last_cost,
               clash.message);
    g_free(option_take_text(options, OPTION_COST));
    option_set(options, OPTION_COST, repeats->last_cost, &none);
}
