#include "search/instance.h"

#include "search/state.h"

static bool check_contradictions(const struct encoding *encoding, const struct bounds *bounds,
                                 struct error *err)
{
    /* The kernels never see those rows, so they could not bound the size of the error there. */
    if (encoding->hopeless_rows && encoding->problem.numeric)
        return refuse(err,
                      "%zu of the %zu rows contradict others; a search allows that only with "
                      "--max-error rate=P as its one error bound, and no weights",
                      encoding->hopeless_rows, encoding->specified_rows);
    const uint128 allowed = bounds_times(bounds, METRIC_RATE, encoding->specified_rows);
    return encoding->hopeless_rows <= allowed ||
           refuse(err,
                  "%zu of the %zu rows contradict others, which is more than may be wrong; "
                  "raise --max-error rate=P",
                  encoding->hopeless_rows, encoding->specified_rows);
}

/* The starts come first, so that a run that is cut short has a result. */
enum outcome instance_prepare(struct instance *instance, const struct deadline *deadline,
                              struct error *err)
{
    const struct goal *goal = &instance->settings.goal;
    if (instance->status.prepared)
        return OUTCOME_DONE;
    const enum outcome sown = sow_seeds(&instance->seeds, &instance->settings, &instance->given,
                                        &instance->champions, deadline, err);
    instance->status.starts_built = instance->seeds.starts_built;
    if (sown != OUTCOME_DONE)
        return sown;
    if (!encoding_init(&instance->encoding, instance->table, goal, &instance->pricing, deadline))
        return OUTCOME_STOPPED;
    if (!check_contradictions(&instance->encoding, &goal->bounds, err))
        return OUTCOME_FAILED;
    const struct context context = context_of(instance);
    found_archipelago(&instance->archipelago, &context);
    advance_sweepers(&instance->sweepers, &context);
    instance->status.prepared = true;
    return OUTCOME_DONE;
}

const struct search_status *instance_status(const struct instance *instance)
{
    return &instance->status;
}

const struct champion *instance_champion(const struct instance *instance, unsigned level)
{
    return instance->champions.of_level + level;
}

bool instance_exhausted(const struct instance *instance)
{
    for (unsigned level = 0; level < instance->settings.levels; level++)
        if (instance->champions.prices[level])
            return false;
    return true;
}

struct island_view instance_island(const struct instance *instance, unsigned local_island)
{
    const struct archipelago *archipelago = &instance->archipelago;
    const uint8_t index = archipelago->attempt_of[instance->local.block.first + local_island];
    if (!archipelago->has_walkers || index == ASLEEP || archipelago->attempts[index].fresh)
        return (struct island_view){.start = START_MIXED};
    const struct attempt *attempt = archipelago->attempts + index;
    const struct summary *summary = instance->local.summaries + local_island;
    const struct context context = context_of(instance);
    return (struct island_view){
        .start = attempt->start,
        .level = attempt->level,
        .gates = summary->gates,
        .sample_rows = attempt->regime == REGIME_WHOLE ? (uint32_t)instance->encoding.specified_rows
                                                       : summary->rows,
        .temperature_thousandths = attempt_temperature(&context.schedule, attempt),
        .correct = !summary->failing_rows};
}
