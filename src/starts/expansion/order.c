#include "starts/expansion/order.h"

#include "core/draws.h"
#include "core/truth_words.h"

enum {
    MAX_NODES = 1 << 19,
    SWAP_OVERHEAD = 4, /* in nodes */
    RESTARTS_PER_VARIABLE = 3
};

struct sifting {
    struct diagram diagram;
    bool davio;
    uint64_t random;
    int64_t effort; /* what is left */
    const struct deadline *deadline;
};

struct place {
    unsigned position;
    enum split split;
    uint64_t weight;
};

static uint64_t weight_of(const struct diagram *diagram)
{
    return pair_key(diagram->cost, diagram->nodes);
}

static unsigned step_towards(struct sifting *sifting, unsigned from, unsigned to)
{
    if (deadline_passed(sifting->deadline))
        sifting->effort = 0;
    else
        sifting->effort -=
            SWAP_OVERHEAD + diagram_swap(&sifting->diagram, to < from ? from - 1 : from);
    return to < from ? from - 1 : from + 1;
}

static void move(struct sifting *sifting, unsigned from, unsigned to)
{
    while (from != to)
        from = step_towards(sifting, from, to);
}

/* Moves a variable while the diagram stays within `max_nodes`, and returns where it stopped. */
static unsigned explore(struct sifting *sifting, unsigned from, unsigned to, uint32_t max_nodes,
                        struct place *best)
{
    const struct diagram *diagram = &sifting->diagram;
    for (;;) {
        if (weight_of(diagram) < best->weight)
            *best = (struct place){from, diagram->plan.split[from], weight_of(diagram)};
        if (from == to || diagram->nodes > max_nodes)
            return from;
        from = step_towards(sifting, from, to);
    }
}

static void change_split(struct sifting *sifting, unsigned *position, enum split split)
{
    if (sifting->diagram.plan.split[*position] == split)
        return;
    move(sifting, *position, 0);
    *position = 0;
    diagram_set_lowest_split(&sifting->diagram, split);
}

/* Leaves one variable in its best position, with its best split. */
static void sift_variable(struct sifting *sifting, unsigned start)
{
    const struct diagram *diagram = &sifting->diagram;
    const unsigned top = diagram->variables - 1;
    const uint32_t max_nodes = diagram->nodes + diagram->nodes / (sifting->davio ? 1 : 2);
    const enum split split = diagram->plan.split[start];
    struct place best = {start, split, weight_of(diagram)};
    unsigned at = explore(sifting, start, 0, max_nodes, &best);
    const bool reached_bottom = at == 0;
    move(sifting, at, start);
    at = explore(sifting, start, top, max_nodes, &best);
    for (unsigned other = 1; sifting->davio && reached_bottom && other < NUM_SPLITS; other++) {
        change_split(sifting, &at, (split + other) % NUM_SPLITS);
        at = explore(sifting, at, top, max_nodes, &best);
    }
    change_split(sifting, &at, best.split);
    move(sifting, at, best.position);
}

static unsigned position_of(const struct diagram *diagram, unsigned input)
{
    unsigned position = 0;
    while (diagram->plan.input[position] != input)
        position++;
    return position;
}

/* Sifts the variables in turn, in a random order, until none of them gains. */
static void sift(struct sifting *sifting)
{
    const unsigned variables = sifting->diagram.variables;
    uint8_t inputs[MAX_FULL_INPUTS] = {0};
    for (unsigned input = 0; input < variables; input++) {
        const unsigned other = draw_below(&sifting->random, input + 1);
        inputs[input] = inputs[other];
        inputs[other] = input;
    }
    for (unsigned turn = 0, settled = 0; settled < variables && sifting->effort > 0; turn++) {
        const uint64_t before = weight_of(&sifting->diagram);
        sift_variable(sifting, position_of(&sifting->diagram, inputs[turn % variables]));
        settled = weight_of(&sifting->diagram) < before ? 1 : settled + 1;
    }
}

static void shake(struct sifting *sifting)
{
    const unsigned variables = sifting->diagram.variables;
    const uint32_t max_nodes = 4 * sifting->diagram.nodes;
    struct place ignored = {0};
    for (unsigned moves = 2 + draw_below(&sifting->random, variables); moves > 0; moves--) {
        const unsigned from = draw_below(&sifting->random, variables);
        explore(sifting, from, draw_below(&sifting->random, variables), max_nodes, &ignored);
    }
}

/* Plans of equal size mostly differ by a symmetry of the table, so only the first is kept. */
static void keep_plan(struct plans *plans, const struct diagram *diagram)
{
    unsigned rank = 0;
    while (rank < plans->count && plans->costs[rank] < diagram->cost)
        rank++;
    if (rank == MAX_PLANS || (rank < plans->count && plans->costs[rank] == diagram->cost))
        return;
    plans->count += plans->count < MAX_PLANS;
    for (unsigned later = plans->count - 1; later > rank; later--) {
        plans->plan[later] = plans->plan[later - 1];
        plans->costs[later] = plans->costs[later - 1];
    }
    plans->plan[rank] = diagram->plan;
    plans->costs[rank] = diagram->cost;
}

static void restart(struct sifting *sifting, struct plans *plans)
{
    struct diagram before = diagram_copy(&sifting->diagram);
    shake(sifting);
    sift(sifting);
    keep_plan(plans, &sifting->diagram);
    if (sifting->diagram.cost <= before.cost) {
        diagram_free(&before);
    } else {
        diagram_free(&sifting->diagram);
        sifting->diagram = before;
    }
}

struct plans search_plans(const struct table *table, const struct order_request *request)
{
    const int64_t effort = request->effort;
    const unsigned variables = table->ports.num_inputs;
    struct sifting sifting = {
        .random = hash_word(request->seed), .effort = effort / 2, .deadline = request->deadline};
    struct plans plans = {0};
    if (!diagram_init(&sifting.diagram, table, request->costs, MAX_NODES, request->deadline)) {
        for (unsigned variable = 0; variable < variables; variable++)
            plans.plan[0].input[variable] = variable;
        plans.count = 1;
        return plans;
    }
    /* Shannon splits alone settle the rough order at a third of the work. */
    sift(&sifting);
    sifting.davio = request->davio;
    sifting.effort += effort - effort / 2;
    sift(&sifting);
    keep_plan(&plans, &sifting.diagram);
    for (unsigned left = RESTARTS_PER_VARIABLE * variables; left > 0 && sifting.effort > 0; left--)
        restart(&sifting, &plans);
    diagram_free(&sifting.diagram);
    return plans;
}
