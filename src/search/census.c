/* From walkers to islands' summaries, and from those to the tribes' census. */
#include "search/schedule.h"
#include "search/streams.h"

#include <string.h>

bool review_islands(struct search *search, struct error *err)
{
    uint32_t half_lives[MAX_TRIBES] = {0};
    for (unsigned i = 0; i < search->society.num_tribes; i++)
        half_lives[i] = tribe_half_life(search, search->society.tribes + i, 1);
    search->num_tasks = 0;
    for (uint32_t local = 0; local < search->block.count; local++) {
        const uint32_t island = search->block.first + local;
        const uint8_t tribe = search->tribe_of[island];
        if (tribe != ASLEEP)
            search->tasks[search->num_tasks++] =
                (struct task){.island = local,
                              .tribe = tribe,
                              .half_life = half_lives[tribe],
                              .stream = stream_for(search->settings.seed, FOR_ISLAND,
                                                   search->status.epochs, island)};
    }
    return !search->society.has_walkers ||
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
    struct society *society = &search->society;
    struct census_sums sums[MAX_TRIBES] = {{0}};
    struct census_least least[MAX_TRIBES];
    memset(least, 0xff, sizeof least);
    for (const struct task *task = search->tasks; task < search->tasks + search->num_tasks;
         task++) {
        const struct summary *summary = search->summaries + task->island;
        const uint32_t island = search->block.first + task->island;
        struct census_sums *sum = sums + task->tribe;
        const uint32_t walkers = greater(summary->walkers, 1);
        sum->islands++;
        sum->fitness += summary->fitness;
        sum->gates += summary->gates;
        sum->rows += summary->rows;
        sum->proven += summary->proven * search->settings.population / walkers;
        sum->moves += summary->moves;
        struct census_least *best = least + task->tribe;
        keep_least(&best->leader, summary->fitness, island);
        keep_least(&best->trophy, summary->trophy_price,
                   island * search->settings.population + summary->trophy_walker);
        keep_least(&best->nearest, summary->failing_rows, summary->gates);
        keep_least(&best->record_words, 0, ~summary->most_record_words);
    }
    ranks_sum(search->ranks, (uint64_t *)sums,
              society->num_tribes * (sizeof *sums / sizeof(uint64_t)));
    ranks_min(search->ranks, (uint64_t *)least,
              society->num_tribes * (sizeof *least / sizeof(uint64_t)));
    for (unsigned i = 0; i < society->num_tribes; i++)
        society->tribes[i].census = (struct census){sums[i], least[i]};
}
