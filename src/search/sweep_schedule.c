#include "search/sweep_schedule.h"

#include "core/memory.h"
#include "starts/request.h"

/* Narrow layers give each gate more to read, and wide ones keep more of a device busy. */
uint32_t sweep_width(const struct context *context, uint32_t gates)
{
    enum { LEAST_WIDTH = 8, GATES_AN_ISLAND = 4 };
    uint32_t width = LEAST_WIDTH;
    while (width < MAX_SWEEP_WIDTH && 2 * width * context->tuning->sweep_layers <= gates)
        width *= 2;
    return lesser(width, GATES_AN_ISLAND * context->settings->islands);
}

uint64_t pulse_length(const struct tuning *tuning, uint64_t sweeps_done)
{
    const uint64_t length =
        tuning->first_sweep_pulse + sweeps_done * tuning->sweep_pulse_by_age / 100;
    return length < LONGEST_PULSE ? length : LONGEST_PULSE;
}

static uint32_t scaled_heat(const struct tuning *tuning, uint32_t heat, uint32_t per_cent)
{
    return greater(tuning->sweep_coolest, lesser(heat * per_cent / 100, tuning->sweep_hottest));
}

uint32_t adapted_heat(const struct tuning *tuning, const struct sweeper *sweeper, uint64_t cost)
{
    const uint64_t before = sweeper->cost_before_pulse;
    if (1000 * cost > (1000 + tuning->sweep_overheated) * before)
        return scaled_heat(tuning, sweeper->heat, 55);
    const bool stalled = 1000 * cost > (1000 - tuning->sweep_stalled) * before;
    return scaled_heat(tuning, sweeper->heat, stalled ? 150 : 100);
}

uint32_t varied_heat(const struct tuning *tuning, uint32_t heat, struct stream *stream)
{
    static const uint32_t per_cents[] = {50, 70, 100, 140, 200};
    return scaled_heat(tuning, heat, per_cents[draw_below(stream, COUNT_OF(per_cents))]);
}

uint32_t walkers_gain(const struct sweepers *sweepers, const struct context *context)
{
    const uint32_t swept = sweepers->price_before_pulse - sweepers->gain;
    return swept - lesser(swept, context->champions->prices[0]);
}

/* Growth gains nothing until it finds a structure, so the walkers are credited with some hope. */
uint32_t next_sweep_share(const struct sweepers *sweepers, const struct context *context)
{
    const struct tuning *tuning = context->tuning;
    const uint64_t hope = (uint64_t)sweepers->price_before_pulse * tuning->growth_hope / 10000 +
                          (uint64_t)tuning->growth_hope_gates * context->schedule.gate_cost;
    const uint64_t swept = 1000ull * sweepers->gain / sweepers->share;
    const uint64_t walked = 1000ull * walkers_gain(sweepers, context) / (1000 - sweepers->share);
    const uint32_t earned = (uint32_t)(1000 * swept / (swept + walked + hope + 1));
    const uint32_t least = context->champions->of_level->size.gates > tuning->walker_gates
                               ? tuning->least_large_sweep_share
                               : tuning->least_sweep_share;
    return lesser(tuning->most_sweep_share, greater(least, (sweepers->share + 2 * earned) / 3));
}

/* What an island would have done meanwhile. The terms are fitted to a core and a GPU's block. */
static uint64_t sweep_work(const struct sweepers *sweepers, const struct context *context)
{
    enum { MOVE_WORK = 900, WORK_A_STRIP_OF_ROWS = 10, WORK_A_STRIP_OF_NODES = 250 };
    enum { THIN_LAYERS = 40 }; /* near the outputs and the inputs, few gates are ready at once */
    const uint32_t gates = sweepers->all[0].nodes.num_gates;
    const uint64_t move =
        MOVE_WORK + WORK_A_STRIP_OF_ROWS * strips_for((uint32_t)context->encoding->specified_rows) +
        WORK_A_STRIP_OF_NODES * lesser(strips_for(gates), WINDOW_STRIPS);
    const uint32_t crew = lesser(sweepers->width, context->settings->islands);
    return move * (gates / crew + THIN_LAYERS);
}

struct allowance sweep_allowance(const struct sweepers *sweepers, const struct context *context)
{
    if (!sweepers->count)
        return (struct allowance){0};
    const uint64_t work = sweep_work(sweepers, context), share = sweepers->share;
    const uint64_t credit = sweepers->credit + context->tuning->epoch_work * share / (1000 - share);
    const uint64_t left = sweepers->pulse_start + sweepers->pulse_length - sweepers->sweeps;
    return (struct allowance){(uint32_t)(credit / work < left ? credit / work : left),
                              credit % work};
}

static uint32_t kernel_cost(unsigned cost, struct node_costs costs)
{
    const uint32_t dearest = costs.use_xor ? greater(costs.of_and, costs.of_xor) : costs.of_and;
    return greater(1, MAX_NODE_COST * cost / dearest);
}

/* Where inverters count they add levels that a sweep does not see, so it adds none of its own. */
static uint32_t depth_allowed(const struct context *context, const struct circuit *nodes)
{
    const unsigned bound = context->champions->of_level->bounds.max_depth;
    if (!bound)
        return 0;
    return greater(circuit_depth(nodes, false),
                   context->settings->goal.gates.free_inverters ? bound : 1);
}

struct sweep_rules sweep_rules(const struct sweepers *sweepers, const struct context *context,
                               const struct sweeper *sweeper, uint64_t sweep)
{
    const struct tuning *tuning = context->tuning;
    const struct node_costs costs = node_costs_of(&context->settings->goal.gates);
    const uint32_t cold = lesser(tuning->sweep_cold, sweeper->heat);
    const uint64_t to_go = 1000 * (sweepers->pulse_start + sweepers->pulse_length - 1 - sweep) /
                           sweepers->pulse_length;
    const uint32_t heat = cold + (uint32_t)((sweeper->heat - cold) * to_go * to_go / 1000000);
    const uint32_t per_cent = costs.use_xor ? tuning->sweep_xor_effort : 100;
    struct sweep_rules rules = {.and_cost = kernel_cost(costs.of_and, costs),
                                .xor_cost = costs.use_xor ? kernel_cost(costs.of_xor, costs) : 0,
                                .max_depth = depth_allowed(context, &sweeper->nodes),
                                .tries = lesser(MAX_TRIES, tuning->sweep_tries * per_cent / 100),
                                .effort = tuning->sweep_effort * per_cent / 100};
    /* By the cheaper gate, or the circuit would fill up with it. */
    rules.temperature = 256 * heat *
                        (rules.xor_cost ? lesser(rules.and_cost, rules.xor_cost) : rules.and_cost) /
                        1000;
    return rules;
}
