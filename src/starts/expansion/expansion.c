/* Builds several expansions, as far as a counted effort allows, and keeps the cheapest. */
#include "starts/expansion/expansion.h"

#include "core/draws.h"
#include "core/memory.h"
#include "core/score.h"
#include "core/truth_words.h"
#include "starts/expansion/build.h"
#include "starts/expansion/order.h"

#include <stdlib.h>

enum {
    ORDER_EFFORT = 800000, /* diagram nodes; a large table gets more for each of its words */
    ORDER_EFFORT_PER_WORD = 8,
    MAX_ORDER_EFFORT = 20000000,
    BUILD_EFFORT = 6000000, /* words read, after which no further expansion is begun */
    MAX_SPARSENESS = 256    /* a list is taken as a full table this many times its length */
};

struct contest {
    const struct start_request *request;
    bool davio;
    struct node_costs costs;
    uint64_t random;
    bool found;
    struct circuit best;
};

/* Equal and dead gates are still to go, so a builder may overshoot a little. */
static uint32_t gate_allowance(const struct contest *contest)
{
    uint64_t gates = contest->request->most_gates;
    if (contest->found) {
        const struct node_costs costs = contest->costs;
        const unsigned cheapest = costs.of_and < costs.of_xor ? costs.of_and : costs.of_xor;
        const uint64_t affordable = nodes_cost(&contest->best, costs) / cheapest;
        gates = affordable < gates ? affordable : gates;
    }
    return gates < MAX_CIRCUIT_GATES ? (uint32_t)(gates + gates / 4 + 16) : MAX_CIRCUIT_GATES;
}

/* Frees the entry. */
static void enter(struct contest *contest, struct circuit *entry)
{
    struct circuit lowered = circuit_lower(entry, contest->costs.use_xor);
    circuit_free(entry);
    const bool wins = lowered.num_gates <= contest->request->most_gates &&
                      (!contest->found || nodes_cost(&lowered, contest->costs) <
                                              nodes_cost(&contest->best, contest->costs));
    circuit_free(wins ? &contest->best : &lowered);
    if (wins) {
        contest->best = lowered;
        contest->found = true;
    }
}

/* The order is searched on `guide`, which is the table or a completion of it. */
static void try_orders(struct contest *contest, const struct table *table,
                       const struct table *guide)
{
    const int64_t words = (int64_t)(table->num_words * table->ports.num_outputs);
    const int64_t effort = ORDER_EFFORT + ORDER_EFFORT_PER_WORD * words;
    const struct order_request order = {contest->davio, contest->costs, draw_word(&contest->random),
                                        effort < MAX_ORDER_EFFORT ? effort : MAX_ORDER_EFFORT,
                                        contest->request->deadline};
    const struct plans plans = search_plans(guide, &order);
    static const unsigned looseness[] = {WORD_VARIABLES, 0, MAX_FULL_INPUTS};
    uint64_t work = 0;
    for (unsigned i = 0; i < plans.count * COUNT_OF(looseness) && work < BUILD_EFFORT; i++) {
        const struct build_options options = {
            .plan = &plans.plan[i / COUNT_OF(looseness)],
            .use_xor = contest->costs.use_xor,
            .deadline = order.deadline,
            .max_gates = gate_allowance(contest),
            .loose_variables = looseness[i % COUNT_OF(looseness)],
            .first_output = draw_below(&contest->random, table->ports.num_outputs)};
        struct circuit entry;
        if (build_expansion(table, &options, &work, &entry))
            enter(contest, &entry);
    }
}

static void try_full_table(struct contest *contest, const struct table *table)
{
    try_orders(contest, table, table);
    /* The first order was chosen with free values as 0. The best circuit has filled them better. */
    struct table completion;
    struct error err;
    if (contest->found && table_has_free_values(table) &&
        circuit_to_table(&contest->best, &completion, contest->request->deadline, &err) ==
            OUTCOME_DONE) {
        try_orders(contest, table, &completion);
        table_free(&completion);
    }
}

/* Each value is the majority of the list's, and 0 on a tie. */
static bool full_table_of(const struct table *list, const struct deadline *deadline,
                          struct table *full)
{
    struct error err;
    if (!table_init_full(full, list->ports.num_inputs, list->ports.num_outputs, &err))
        return false;
    uint32_t *place = allocate(list->num_rows, sizeof *place);
    for (unsigned input = 0; input < list->ports.num_inputs && !deadline_passed(deadline); input++)
        for (size_t row = 0; row < list->num_rows; row++)
            place[row] |= (uint32_t)table_input(list, row, input) << input;
    for (unsigned output = 0; output < list->ports.num_outputs && !deadline_passed(deadline);
         output++) {
        int32_t *votes = allocate(full->num_rows, sizeof *votes);
        for (size_t row = 0; row < list->num_rows; row++) {
            const enum table_value value = table_get(list, row, output);
            if (value == VALUE_FREE)
                continue;
            votes[place[row]] += value == VALUE_1 ? 1 : -1;
            table_set(full, place[row], output, votes[place[row]] > 0 ? VALUE_1 : VALUE_0);
        }
        free(votes);
    }
    free(place);
    return true;
}

bool expansion_applies(const struct table *table, const struct goal *goal)
{
    const unsigned inputs = table->ports.num_inputs;
    return gate_set_is_complete(&goal->gates) && inputs <= MAX_FULL_INPUTS &&
           ((size_t)1 << inputs) <= MAX_SPARSENESS * table->num_rows;
}

static bool expand(const struct start_request *request, bool davio, struct circuit *circuit)
{
    const struct table *table = request->table;
    struct contest contest = {.request = request,
                              .davio = davio,
                              .costs = node_costs_of(&request->goal->gates),
                              .random = hash_word(request->seed)};
    struct table full;
    if (!table->inputs) {
        try_full_table(&contest, table);
    } else if (full_table_of(table, request->deadline, &full)) {
        try_full_table(&contest, &full);
        table_free(&full);
    }
    *circuit = contest.best;
    return contest.found;
}

bool build_davio(const struct start_request *request, struct circuit *circuit)
{
    return expand(request, true, circuit);
}

bool build_shannon(const struct start_request *request, struct circuit *circuit)
{
    return expand(request, false, circuit);
}
