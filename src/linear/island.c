#include "linear/island.h"

#include "linear/elimination.h"
#include "search/streams.h"

#include <glib.h>
#include <stdlib.h>

enum { MOVE_OVERHEAD = 128 };  /* a move costs as much as a scan of this many more nodes */
enum { MOST_PAIRS = 1 << 26 }; /* that the eliminations for one cycle look at */

/* The smallest of several. One takes about as many steps as it gives gates, and a step looks at
 * all pairs of rows and of columns. */
static struct circuit eliminate(const struct cycle_sources *sources, const struct tuning *tuning,
                                struct stream stream, const struct deadline *deadline)
{
    const struct matrix *matrix = sources->matrix;
    const struct elimination_rules rules = {sources->max_depth, tuning->linear_noise,
                                            draw_odds(&stream, tuning->linear_inverse)};
    const uint64_t pairs = (matrix->height * matrix->height) + (matrix->width * matrix->width);
    struct circuit best = build_by_elimination(matrix, rules, substream(stream, 0), deadline);
    const uint64_t tries = MIN(tuning->linear_tries, MOST_PAIRS / (pairs * (best.num_gates + 1)));
    for (uint32_t k = 1; k < tries; k++) {
        struct circuit other = build_by_elimination(matrix, rules, substream(stream, k), deadline);
        const bool is_smaller = other.num_gates < best.num_gates;
        circuit_free(is_smaller ? &best : &other);
        if (is_smaller)
            best = other;
    }
    return best;
}

/* Cycles grow with the run, and differ in length so that some always end soon. */
static uint32_t draw_length(const struct tuning *tuning, uint64_t epoch, struct stream *stream)
{
    const uint32_t mean =
        (uint32_t)MIN(tuning->linear_cycle + (epoch * tuning->linear_growth / 100), INT32_MAX);
    return 1 + (mean / 2) + draw_below(stream, mean);
}

struct circuit cycle_begin(struct cycle *cycle, const struct cycle_sources *sources,
                           const struct search_settings *settings, uint64_t epoch, unsigned index,
                           struct stream stream, const struct deadline *deadline)
{
    const struct tuning *tuning = &settings->tuning;
    *cycle = (struct cycle){.epochs = draw_length(tuning, epoch, &stream)};
    cycle->first_cold = tuning->linear_heat + draw_below(&stream, tuning->linear_heat_range + 1);
    cycle->last_cold = cycle->first_cold + tuning->linear_cooling;
    cycle->local_odds = draw_below(&stream, tuning->linear_local + 1);
    cycle->swap_odds = sources->max_depth ? draw_below(&stream, tuning->linear_swaps + 1) : 0;
    if (draw_odds(&stream, epoch ? tuning->linear_reheat : 0))
        return circuit_copy(sources->best);
    if (settings->start == START_CIRCUIT && sources->given->outputs)
        return circuit_copy(sources->given);
    struct circuit fresh = eliminate(sources, tuning, stream, deadline);
    if (epoch || index % 2 || fresh.num_gates < sources->best->num_gates)
        return fresh;
    circuit_free(&fresh); /* half of the first cycles take a user's circuit that is smaller */
    return circuit_copy(sources->best);
}

struct walk_task cycle_task(const struct cycle *cycle, const struct circuit *walker,
                            const struct tuning *tuning, struct stream stream)
{
    const uint64_t cooled =
        (uint64_t)(cycle->last_cold - cycle->first_cold) * (cycle->age + 1) / cycle->epochs;
    const uint32_t moves =
        tuning->linear_work / (circuit_first_gate(walker) + walker->num_gates + MOVE_OVERHEAD);
    const uint32_t round_moves = tuning->linear_round * (walker->num_gates + 1);
    return (struct walk_task){.rounds = 2 * greater(moves / round_moves / 2, 1),
                              .round_moves = round_moves,
                              .uphill_odds =
                                  selection_weight(cycle->first_cold + (uint32_t)cooled, 256),
                              .local_odds = cycle->local_odds,
                              .swap_odds = cycle->swap_odds,
                              .stream = stream};
}

/* Each walker meets a random one, and the further behind it is, the likelier it is replaced. */
void island_select(struct linear_island *island, const struct search_settings *settings,
                   struct stream stream)
{
    for (unsigned k = 0; k < settings->population; k++) {
        struct circuit *walker = &island->walkers[k];
        const struct circuit *rival = &island->walkers[draw_below(&stream, settings->population)];
        const uint32_t lead = walker->num_gates - lesser(walker->num_gates, rival->num_gates);
        if (draw_below(&stream, 256) < lead * settings->tuning.linear_selection) {
            circuit_free(walker);
            *walker = circuit_copy(rival);
        }
    }
}

void island_free(struct linear_island *island, unsigned population)
{
    for (unsigned k = 0; island->walkers && k < population; k++)
        circuit_free(&island->walkers[k]);
    free(island->walkers);
    *island = (struct linear_island){0};
}
