#include "rig.h"

#include "core/memory.h"
#include "kernels/operators/measure.h"
#include "kernels/operators/records.h"
#include "search/jobs.h"

#include <stdlib.h>

struct goal goal_of(const char *gates, const char *costs, const char *error)
{
    struct goal goal = {.gates = gate_set_of(gates, costs)};
    struct error err;
    assert_true(!error || bounds_parse_error(&goal.bounds, error, &err));
    return goal;
}

/* What the search would ask of a hot attempt whose circuits are already right. */
static struct job job_for(const struct encoding *encoding, const struct goal *goal)
{
    const struct search_settings settings = {.goal = *goal};
    const struct champions champions = {.of_level[0].bounds = goal->bounds};
    const struct seeds seeds = {0};
    const struct context context = {&settings, &default_tuning, encoding,
                                    &seeds,    &champions,      .schedule.tuning = &default_tuning};
    const struct attempt attempt = {.strategy = {.hot = 1500, .swaps = true},
                                    .regime = REGIME_GUARD,
                                    .fresh = true,
                                    .cycles = 1,
                                    .cycle_length = 1};
    return attempt_job(&context, &attempt);
}

static void place_workspace(struct rig *rig, uint32_t slots, uint64_t seed)
{
    const struct problem *problem = &rig->encoding.problem;
    const struct task task = {.slots = slots, .words = problem->whole_words, .work = UINT32_MAX};
    const struct arena_layout at = arena_layout(problem, &rig->job, &task, COLUMN_PADDING);
    /* An arena comes with whatever the last walker left in it. */
    rig->arena = allocate(at.end, sizeof *rig->arena);
    for (uint32_t i = 0; i < at.end; i++)
        rig->arena[i] = scramble(i, (uint32_t)seed);
    rig->ws = (struct workspace){.problem = problem,
                                 .job = &rig->job,
                                 .numeric = problem->numeric,
                                 .mapped_cost = rig->job.mapped_cost,
                                 .stream = {(uint32_t)seed, 0}};
    workspace_place(&rig->ws, &task, rig->arena, rig->arena + at.bounds);
}

void rig_open(struct rig *rig, const struct table *table, const struct goal *goal,
              const struct circuit *circuit, uint32_t spare, uint64_t seed)
{
    struct problem *problem = &rig->encoding.problem;
    pricing_init(&rig->pricing, &goal->gates);
    assert_true(encoding_init(&rig->encoding, table, goal, &rig->pricing, NULL));
    struct circuit nodes = circuit_lower(circuit, true);
    uint32_t *record = encode_circuit(&rig->encoding, &nodes, NULL);
    const uint32_t first = circuit_first_gate(&nodes);
    const uint32_t xors = rig->pricing.has_xor ? 0 : ((struct walker *)record)->xors;
    problem->max_gates = round_up(first + nodes.num_gates + 2 * xors + spare, 32) - first;
    rig->job = job_for(&rig->encoding, goal);
    place_workspace(rig, first + problem->max_gates, seed);
    load_circuit(&rig->ws, record_at(problem, record));
    load_sample(&rig->ws, problem->whole, (struct leeway){rig->job.tolerance, 0});
    if (rig->ws.mapped_cost)
        accept_measurement(&rig->ws, measure(&rig->ws, NO_SLOT, 0), UINT32_MAX);
    free(record);
    circuit_free(&nodes);
}

void rig_close(struct rig *rig)
{
    free(rig->arena);
    encoding_free(&rig->encoding);
}

uint32_t *rig_record(struct rig *rig)
{
    const struct problem *problem = &rig->encoding.problem;
    const struct walker header = {0};
    uint32_t *words = allocate(max_epoch_best_words(problem), sizeof *words);
    store_circuit(&rig->ws, start_record(problem, words, &header, problem->max_gates, 0));
    return words;
}
