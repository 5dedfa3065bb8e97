#include "netlist/windows.h"

#include "core/memory.h"
#include "kernels/windows.h"
#include "netlist/cutting.h"
#include "netlist/proof.h"
#include "netlist/sharing.h"
#include "netlist/stitching.h"
#include "netlist/timing.h"

#include <stdlib.h>

enum {
    REACH_A_WALKER = 2000, /* gates */
    LEAST_REACH = 32,      /* a round cuts at least one gate in so many, to pay for its stitching */
    MOST_VISITORS = 256,   /* of one window */
    /* Of the kernels' units of work, in hundredths of a round's. */
    WARP_SLOWNESS = 200,
    CORE_SLOWNESS = 20
};

struct window_round {
    const struct workshop *workshop;
    struct round *round;
    struct pieces windows;
    struct timing timing;
    struct circuit *results; /* by window */
    struct block own;
    uint32_t walkers;
};

static struct cutting_rules cutting_rules(const struct window_round *job)
{
    const struct tuning *tuning = &job->workshop->settings.tuning;
    const uint32_t gates = job->round->netlist->num_gates;
    return (struct cutting_rules){
        .least_inputs = tuning->least_window_inputs,
        .most_inputs = tuning->window_inputs,
        .least_gates = lesser(tuning->least_window_gates, 1 + gates / 16),
        .most_gates = tuning->window_gates,
        .zone_gates = tuning->zone_gates,
        .reach = greater(lesser(job->walkers, 1 << 20) * REACH_A_WALKER, gates / LEAST_REACH)};
}

static struct window_rules window_rules(const struct window_round *job)
{
    const struct workshop *workshop = job->workshop;
    const struct tuning *tuning = &workshop->settings.tuning;
    const bool timed = job->round->max_depth != 0;
    return (struct window_rules){
        .library = workshop->pricing.library,
        .use_xor = workshop->pricing.has_xor,
        .timed = timed,
        .penalty_cost = heat_to_temperature(workshop, tuning->window_penalty),
        .last_temperature = heat_to_temperature(workshop, tuning->window_cold),
        .mix = tuning_mix(tuning, timed, tuning->window_swap)};
}

/* Where the walkers can take all windows at once, the round waits for the longest visit. So all
 * get the same work then, and spare walkers visit the same windows. */
static uint32_t visit_work(const struct window_round *job, uint32_t window)
{
    const struct tuning *tuning = &job->workshop->settings.tuning;
    return tuning->window_work * (job->windows.count <= job->walkers
                                      ? tuning->crowded_window_gates
                                      : job->windows.all[window].circuit.num_gates);
}

static uint32_t visitors(const struct window_round *job, uint32_t window)
{
    const uint32_t count = job->windows.count;
    return lesser(MOST_VISITORS,
                  greater(1, job->walkers / count + (window < job->walkers % count)));
}

static struct window_order order_for(const struct window_round *job, uint32_t window)
{
    const struct workshop *workshop = job->workshop;
    const struct tuning *tuning = &workshop->settings.tuning;
    const struct piece *piece = job->windows.all + window;
    struct stream stream = substream(job->round->stream, window);
    const uint32_t span = tuning->window_heat - lesser(tuning->window_heat, tuning->window_coolest);
    const uint32_t heat = tuning->window_heat - draw_below(&stream, span + 1);
    const uint32_t leeway =
        draw_slack(&stream, heat_to_temperature(workshop, tuning->window_leeway));
    return (struct window_order){.circuit = &piece->circuit,
                                 .times = piece_times(&job->timing, piece, true),
                                 .walkers = visitors(job, window),
                                 .work = visit_work(job, window),
                                 .temperature = heat_to_temperature(workshop, heat),
                                 .leeway = leeway,
                                 .stream = stream,
                                 .result = job->results + window};
}

static enum outcome anneal_own(struct window_round *job, const struct deadline *deadline,
                               struct error *err)
{
    const struct window_rules rules = window_rules(job);
    struct window_order *orders = allocate(job->own.count, sizeof *orders);
    for (uint32_t i = 0; i < job->own.count; i++)
        orders[i] = order_for(job, job->own.first + i);
    struct window_effort effort = {0};
    const enum outcome outcome = backend_anneal(job->workshop->backend, &rules, orders,
                                                job->own.count, deadline, &effort, err);
    job->round->moves = effort.moves;
    job->round->device_seconds = effort.device_seconds;
    for (uint32_t i = 0; i < job->own.count; i++)
        free((void *)orders[i].times);
    free(orders);
    return outcome;
}

/* Also drops the results that are late. */
static bool prove_own(const struct window_round *job, struct error *err)
{
    enum { WINDOWS_A_THREAD = 100 };
    uint32_t wrong = 0;
#pragma omp parallel for reduction(+ : wrong)                                                      \
    num_threads(lesser(job->workshop->threads, 1 + job->own.count / WINDOWS_A_THREAD))
    for (uint32_t i = job->own.first; i < job->own.first + job->own.count; i++) {
        const struct piece *window = job->windows.all + i;
        struct circuit *result = job->results + i;
        if (result->outputs && !window_is_proved(&window->circuit, result))
            wrong++;
        else if (result->outputs && !result_is_on_time(&job->timing, window, result))
            circuit_free(result);
    }
    return !wrong || fail(err, "a fault in evogate or its device: the result of a window failed "
                               "its proof, and is not applied");
}

static uint64_t round_work(const struct window_round *job)
{
    uint64_t work = 0;
    for (uint32_t window = 0; window < job->windows.count; window++)
        work += (uint64_t)visit_work(job, window) * visitors(job, window);
    const bool on_gpu = is_sized_for_gpu(&job->workshop->settings);
    return work / job->walkers * (on_gpu ? WARP_SLOWNESS : CORE_SLOWNESS) / 100 +
           (uint64_t)WORK_STITCHED_GATE * job->round->netlist->num_gates;
}

static void finish(struct window_round *job)
{
    struct round *round = job->round;
    for (uint32_t window = 0; window < job->windows.count; window++) {
        job->windows.all[window].result = job->results[window];
        job->results[window] = (struct circuit){0};
    }
    round->result = stitch(round->netlist, &job->windows, round->stream);
    round->windows = job->windows.count;
    round->work = round_work(job);
    ranks_sum(job->workshop->ranks, &round->moves, 1);
}

enum outcome evolve_windows(const struct workshop *workshop, struct round *round,
                            const struct deadline *deadline, struct error *err)
{
    struct ranks *ranks = workshop->ranks;
    struct window_round job = {.workshop = workshop,
                               .round = round,
                               .walkers =
                                   workshop->settings.islands * workshop->settings.population};
    const struct cutting_rules rules = cutting_rules(&job);
    job.windows = cut_windows(round->netlist, &rules, next_stream(round), workshop->threads);
    job.timing = timing_for(round->netlist, &job.windows, round->max_depth, next_stream(round));
    job.results = allocate(job.windows.count, sizeof *job.results);
    job.own = ranks_block(ranks, ranks_self(ranks), job.windows.count);
    enum outcome outcome = anneal_own(&job, deadline, err);
    if (outcome == OUTCOME_DONE && !prove_own(&job, err))
        outcome = OUTCOME_FAILED;
    outcome = ranks_worst_outcome(ranks, outcome, err);
    if (outcome == OUTCOME_DONE &&
        !share_results(ranks, &job.windows, job.results, job.windows.count, err))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE)
        finish(&job);
    for (uint32_t window = 0; window < job.windows.count; window++)
        circuit_free(job.results + window);
    free(job.results);
    timing_free(&job.timing);
    pieces_free(&job.windows);
    return outcome;
}
