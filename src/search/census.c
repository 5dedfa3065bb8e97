/* From walkers to islands' summaries, and from those to the attempts' census. */
#include "search/schedule.h"
#include "search/streams.h"

#include <string.h>

bool review_islands(struct instance *instance, struct error *err)
{
    uint32_t half_lives[MAX_ATTEMPTS] = {0};
    for (unsigned i = 0; i < instance->archipelago.num_attempts; i++)
        half_lives[i] = attempt_half_life(instance, instance->archipelago.attempts + i, 1);
    instance->num_tasks = 0;
    for (uint32_t local = 0; local < instance->block.count; local++) {
        const uint32_t island = instance->block.first + local;
        const uint8_t attempt = instance->attempt_of[island];
        if (attempt != ASLEEP)
            instance->tasks[instance->num_tasks++] =
                (struct task){.island = local,
                              .attempt = attempt,
                              .half_life = half_lives[attempt],
                              .stream = stream_for(instance->settings.seed, FOR_ISLAND,
                                                   instance->status.epochs, island)};
    }
    return !instance->archipelago.has_walkers ||
           backend_review(instance->backend, instance->tasks, instance->num_tasks,
                          instance->summaries, err);
}

static void keep_least(uint64_t *least, uint32_t high, uint32_t low)
{
    const uint64_t key = (uint64_t)high << 32 | low;
    if (key < *least)
        *least = key;
}

void take_census(struct instance *instance)
{
    struct archipelago *archipelago = &instance->archipelago;
    struct census_sums sums[MAX_ATTEMPTS] = {{0}};
    struct census_least least[MAX_ATTEMPTS];
    memset(least, 0xff, sizeof least);
    for (const struct task *task = instance->tasks; task < instance->tasks + instance->num_tasks;
         task++) {
        const struct summary *summary = instance->summaries + task->island;
        const uint32_t island = instance->block.first + task->island;
        struct census_sums *sum = sums + task->attempt;
        const uint32_t walkers = greater(summary->walkers, 1);
        sum->islands++;
        sum->fitness += summary->fitness;
        sum->gates += summary->gates;
        sum->rows += summary->rows;
        sum->proven += summary->proven * instance->settings.population / walkers;
        sum->moves += summary->moves;
        struct census_least *best = least + task->attempt;
        keep_least(&best->leader, summary->fitness, island);
        keep_least(&best->epoch_best, summary->epoch_best_price,
                   island * instance->settings.population + summary->epoch_best_walker);
        keep_least(&best->nearest, summary->failing_rows, summary->gates);
        keep_least(&best->record_words, 0, ~summary->most_record_words);
    }
    ranks_sum(instance->ranks, (uint64_t *)sums,
              archipelago->num_attempts * (sizeof *sums / sizeof(uint64_t)));
    ranks_min(instance->ranks, (uint64_t *)least,
              archipelago->num_attempts * (sizeof *least / sizeof(uint64_t)));
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        archipelago->attempts[i].census = (struct census){sums[i], least[i]};
}
