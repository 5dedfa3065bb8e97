/* What happens to an island between epochs: its summary, selection within it, and migration. */
#pragma once
#include "kernels/operators/records.h"
#include "kernels/population.h"

HOT_FN uint32_t *walker_words(const struct population *population, uint32_t island, uint32_t walker)
{
    return in_device_memory(population->records) +
           ((size_t)island * population->size + walker) * population->record_stride;
}

HOT_FN uint32_t *epoch_best_words(const struct population *population, size_t index)
{
    return in_device_memory(population->epoch_bests) + index * population->epoch_best_stride;
}

HOT_FN const struct walker *walker_of(const struct population *population, uint32_t island,
                                      uint32_t walker)
{
    return (const struct walker *)walker_words(population, island, walker);
}

LANE_FN void rank_walkers(const struct population *population, uint32_t island)
{
    EACH_LANE (walker, population->size) {
        const uint32_t fitness = walker_of(population, island, walker)->fitness;
        uint32_t place = 0;
        for (uint32_t other = 0; other < population->size; other++) {
            const uint32_t rival = walker_of(population, island, other)->fitness;
            place += rival < fitness || (rival == fitness && other < walker);
        }
        population->ranking[(size_t)island * population->size + place] = walker;
    }
    lanes_sync();
}

LANE_FN void summarise(const struct population *population, uint32_t island,
                       const struct walker *fittest, struct summary *summary)
{
    const struct problem *problem = &population->problem;
    struct summary sum = {.fitness = fittest->fitness,
                          .gates = fittest->gates,
                          .rows = fittest->rows,
                          .failing_rows = fittest->failing_rows};
    uint64_t epoch_best = UINT64_MAX;
    EACH_LANE (index, population->size) {
        const struct walker *walker = walker_of(population, island, index);
        if (walker->fitness == RESTING)
            continue;
        sum.walkers++;
        const uint64_t key = (uint64_t)walker->epoch_best_price << 32 | index;
        epoch_best = key < epoch_best ? key : epoch_best;
        sum.proven += walker->proven != PROOF_NONE;
        sum.moves += walker->moves;
        sum.most_gates = greater(sum.most_gates, walker->gates);
        sum.most_lowered_gates = greater(sum.most_lowered_gates, walker->gates + 2 * walker->xors);
        sum.most_rows = greater(sum.most_rows, walker->rows);
        sum.most_record_words = greater(sum.most_record_words, record_words(problem, walker));
        sum.out_of_room |= walker->out_of_room;
    }
    epoch_best = lanes_min64(epoch_best);
    sum.epoch_best_price = (uint32_t)(epoch_best >> 32);
    sum.epoch_best_walker = (uint32_t)epoch_best;
    sum.walkers = lanes_sum(sum.walkers);
    sum.proven = lanes_sum(sum.proven);
    sum.moves = lanes_sum(sum.moves);
    sum.most_gates = lanes_max(sum.most_gates);
    sum.most_lowered_gates = lanes_max(sum.most_lowered_gates);
    sum.most_rows = lanes_max(sum.most_rows);
    sum.most_record_words = lanes_max(sum.most_record_words);
    sum.out_of_room = lanes_max(sum.out_of_room);
    if (is_leader())
        *summary = sum;
}

LANE_FN void sum_weights(const struct population *population, uint32_t island,
                         uint32_t best_fitness, uint32_t half_life)
{
    const uint32_t size = population->size;
    uint32_t earlier_chunks = 0;
    EACH_CHUNK (walker, 0, size) {
        const uint32_t fitness =
            walker < size ? walker_of(population, island, walker)->fitness : RESTING;
        const uint32_t weight =
            fitness == RESTING ? 0 : selection_weight(fitness - best_fitness, half_life);
        const uint32_t sum = earlier_chunks + lanes_sum_before(weight) + weight;
        if (walker < size)
            population->weights[(size_t)island * size + walker] = sum;
        earlier_chunks += lanes_sum(weight);
    }
}

/* Systematic resampling: the children's pointers are evenly spaced over the island's weights. */
LANE_FN uint32_t choose_parent(const uint32_t *sums, uint32_t size, uint32_t child,
                               uint32_t children, struct stream island_stream)
{
    const uint32_t total = sums[size - 1];
    const uint64_t pointer = (uint64_t)child * total + draw_below(&island_stream, total);
    uint32_t passed = 0;
    EACH_CHUNK (walker, 0, size - 1)
        passed += lanes_count(walker < size - 1 && (uint64_t)sums[walker] * children <= pointer);
    return passed;
}

LANE_FN void review_island(const struct population *population, const struct task *task,
                           struct summary *summary)
{
    const uint32_t island = task->island;
    rank_walkers(population, island);
    const struct walker *fittest =
        walker_of(population, island, population->ranking[(size_t)island * population->size]);
    summarise(population, island, fittest, summary);
    sum_weights(population, island, fittest->fitness, task->half_life);
}

/* A migrant replaces its counterpart from the other end of the ranking, if it is fitter.
 * Returns false if the record is damaged. */
LANE_FN bool unpack_walker(const struct population *population, const struct shipment *shipment,
                           uint32_t *arrival)
{
    const struct problem *problem = &population->problem;
    if (!record_is_valid(problem, arrival, shipment->box_words))
        return false;
    const struct walker *newcomer = (const struct walker *)arrival;
    const size_t last = (size_t)(shipment->island + 1) * population->size - 1;
    const bool migrates = shipment->hop.kind == HOP_MIGRATION;
    const uint32_t index = migrates ? population->ranking[last - shipment->place] : shipment->place;
    if (migrates && walker_of(population, shipment->island, index)->fitness <= newcomer->fitness)
        return true;
    uint32_t *words = walker_words(population, shipment->island, index);
    lanes_sync();
    copy_words(words, arrival, record_words(problem, newcomer));
    struct pedigree *pedigree = &((struct walker *)words)->pedigree;
    if (is_leader())
        pedigree->hops[pedigree->num_hops++ % PEDIGREE_HOPS] = shipment->hop;
    return true;
}

LANE_FN bool ship_record(const struct population *population, enum ship_action action,
                         const struct shipment *shipment, uint32_t *mailbox)
{
    uint32_t *const box = mailbox + shipment->box;
    if (action == SHIP_UNPACK)
        return unpack_walker(population, shipment, box);
    const size_t index = (size_t)shipment->island * population->size + shipment->place;
    const uint32_t *words =
        action == SHIP_PACK ? walker_words(population, shipment->island, population->ranking[index])
                            : epoch_best_words(population, index);
    copy_words(box, words, record_words(&population->problem, (const struct walker *)words));
    return true;
}
