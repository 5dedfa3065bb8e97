#include "search/census.h"

#include <string.h>

static void keep_least(uint64_t *least, uint32_t high, uint32_t low)
{
    const uint64_t key = (uint64_t)high << 32 | low;
    if (key < *least)
        *least = key;
}

void take_census(struct archipelago *archipelago, const struct local_islands *local,
                 unsigned population)
{
    struct census_sums sums[MAX_ATTEMPTS] = {{0}};
    struct census_least least[MAX_ATTEMPTS];
    memset(least, 0xff, sizeof least);
    for (uint32_t i = 0; i < local->block.count; i++) {
        const uint32_t island = local->block.first + i;
        const uint8_t attempt = archipelago->attempt_of[island];
        if (attempt == ASLEEP)
            continue;
        const struct summary *summary = local->summaries + i;
        struct census_sums *sum = sums + attempt;
        const uint32_t walkers = greater(summary->walkers, 1);
        sum->islands++;
        sum->fitness += summary->fitness;
        sum->gates += summary->gates;
        sum->rows += summary->rows;
        sum->proven += summary->proven * population / walkers;
        sum->moves += summary->moves;
        struct census_least *best = least + attempt;
        keep_least(&best->leader, summary->fitness, island);
        keep_least(&best->epoch_best, summary->epoch_best_price,
                   island * population + summary->epoch_best_walker);
        keep_least(&best->nearest, summary->failing_rows, summary->gates);
        keep_least(&best->record_words, 0, ~summary->most_record_words);
    }
    ranks_sum(local->ranks, (uint64_t *)sums,
              archipelago->num_attempts * (sizeof *sums / sizeof(uint64_t)));
    ranks_min(local->ranks, (uint64_t *)least,
              archipelago->num_attempts * (sizeof *least / sizeof(uint64_t)));
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        archipelago->attempts[i].census = (struct census){sums[i], least[i]};
}

uint32_t largest_record(const struct archipelago *archipelago)
{
    uint32_t words = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        words = greater(words, (uint32_t)~archipelago->attempts[i].census.least.record_words);
    return words;
}
