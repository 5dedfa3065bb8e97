/* From walkers to islands' summaries, and from those to the attempts' census. */
#include "search/schedule.h"
#include "search/streams.h"

#include <string.h>

bool review_islands(struct search *search, struct error *err)
{
    uint32_t half_lives[MAX_ATTEMPTS] = {0};
    for (unsigned i = 0; i < search->archipelago.num_attempts; i++)
        half_lives[i] = attempt_half_life(search, search->archipelago.attempts + i, 1);
    search->num_tasks = 0;
    for (uint32_t local = 0; local < search->block.count; local++) {
        const uint32_t island = search->block.first + local;
        const uint8_t attempt = search->attempt_of[island];
        if (attempt != ASLEEP)
            search->tasks[search->num_tasks++] =
                (struct task){.island = local,
                              .attempt = attempt,
                              .half_life = half_lives[attempt],
                              .stream = stream_for(search->settings.seed, FOR_ISLAND,
                                                   search->status.epochs, island)};
    }
    return !search->archipelago.has_walkers ||
           backend_review(search->backend, search->tasks, search->num_tasks, search->summaries,
                          err);
}

static void keep_least(uint64_t *least, uint32_t high, uint32_t low)
{
    const uint64_t key = (uint64_t)high << 32 | low;
    if (key < *least)
        *least = key;
}

void take_census(struct search *search)
{
    struct archipelago *archipelago = &search->archipelago;
    struct census_sums sums[MAX_ATTEMPTS] = {{0}};
    struct census_least least[MAX_ATTEMPTS];
    memset(least, 0xff, sizeof least);
    for (const struct task *task = search->tasks; task < search->tasks + search->num_tasks;
         task++) {
        const struct summary *summary = search->summaries + task->island;
        const uint32_t island = search->block.first + task->island;
        struct census_sums *sum = sums + task->attempt;
        const uint32_t walkers = greater(summary->walkers, 1);
        sum->islands++;
        sum->fitness += summary->fitness;
        sum->gates += summary->gates;
        sum->rows += summary->rows;
        sum->proven += summary->proven * search->settings.population / walkers;
        sum->moves += summary->moves;
        struct census_least *best = least + task->attempt;
        keep_least(&best->leader, summary->fitness, island);
        keep_least(&best->epoch_best, summary->epoch_best_price,
                   island * search->settings.population + summary->epoch_best_walker);
        keep_least(&best->nearest, summary->failing_rows, summary->gates);
        keep_least(&best->record_words, 0, ~summary->most_record_words);
    }
    ranks_sum(search->ranks, (uint64_t *)sums,
              archipelago->num_attempts * (sizeof *sums / sizeof(uint64_t)));
    ranks_min(search->ranks, (uint64_t *)least,
              archipelago->num_attempts * (sizeof *least / sizeof(uint64_t)));
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        archipelago->attempts[i].census = (struct census){sums[i], least[i]};
}
