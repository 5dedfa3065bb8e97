/* Builds several expansions, as far as a counted effort allows, and keeps the smallest. */
#include "starts/expansion/expansion.h"

#include "core/memory.h"
#include "core/score.h"
#include "core/truth_words.h"
#include "starts/expansion/build.h"
#include "starts/expansion/order.h"
#include "starts/quadratic/quadratic.h"
#include "starts/trees/trees.h"

#include <stdlib.h>

enum {
    ORDER_EFFORT = 800000, /* diagram nodes; a large table gets more for each of its words */
    ORDER_EFFORT_PER_WORD = 8,
    MAX_ORDER_EFFORT = 20000000,
    BUILD_EFFORT = 6000000,  /* words read, after which no further expansion is begun */
    MAX_TREE_ROWS = 1 << 20, /* specified in a full table */
    MAX_SPARSENESS = 256     /* a list is also tried as a full table this many times its length */
};

struct contest {
    enum expansion_style style;
    bool use_xor;
    uint64_t random;
    uint32_t max_gates;
    bool found;
    struct circuit best;
};

/* Equal and dead gates are still to go, so a builder may overshoot a little. */
static uint32_t gate_allowance(const struct contest *contest)
{
    const uint32_t gates = contest->found ? contest->best.num_gates : contest->max_gates;
    return gates < MAX_CIRCUIT_GATES ? gates + gates / 4 + 16 : MAX_CIRCUIT_GATES;
}

/* Frees the entry. */
static void enter(struct contest *contest, struct circuit *entry)
{
    struct circuit lowered = circuit_lower(entry, contest->use_xor);
    circuit_free(entry);
    const bool wins = contest->found ? lowered.num_gates < contest->best.num_gates
                                     : lowered.num_gates <= contest->max_gates;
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
    const struct plans plans =
        search_plans(guide, contest->style, contest->use_xor, draw_word(&contest->random),
                     effort < MAX_ORDER_EFFORT ? effort : MAX_ORDER_EFFORT);
    static const unsigned looseness[] = {WORD_VARIABLES, 0, MAX_FULL_INPUTS};
    uint64_t work = 0;
    for (unsigned i = 0; i < plans.count * COUNT_OF(looseness) && work < BUILD_EFFORT; i++) {
        const struct build_options options = {
            .plan = &plans.plan[i / COUNT_OF(looseness)],
            .use_xor = contest->use_xor,
            .max_gates = gate_allowance(contest),
            .loose_variables = looseness[i % COUNT_OF(looseness)],
            .first_output = draw_below(&contest->random, table->ports.num_outputs)};
        struct circuit entry;
        if (build_expansion(table, &options, &work, &entry))
            enter(contest, &entry);
    }
}

static void try_trees(struct contest *contest, const struct table *table)
{
    struct circuit entry;
    if (build_trees(table, draw_word(&contest->random), gate_allowance(contest), &entry))
        enter(contest, &entry);
}

static bool has_free_values(const struct table *table)
{
    for (size_t at = 0; at < table->ports.num_outputs * table->num_words; at++)
        if (fill_word(table->specified[at], table->ports.num_inputs) != UINT64_MAX)
            return true;
    return false;
}

static void try_full_table(struct contest *contest, const struct table *table)
{
    struct circuit adders;
    if (contest->style == EXPANSION_DAVIO && !has_free_values(table) &&
        expand_quadratic(table, &adders))
        enter(contest, &adders);
    try_orders(contest, table, table);
    /* The first order was chosen with free values as 0. The best circuit has filled them better. */
    struct table completion;
    struct error err;
    if (contest->found && has_free_values(table) &&
        circuit_to_table(&contest->best, &completion, NULL, &err) == OUTCOME_DONE) {
        try_orders(contest, table, &completion);
        table_free(&completion);
    }
}

/* Each value is the majority of the list's, and 0 on a tie. */
static bool full_table_of(const struct table *list, struct table *full)
{
    struct error err;
    if (!table_init_full(full, list->ports.num_inputs, list->ports.num_outputs, &err))
        return false;
    uint32_t *place = allocate(list->num_rows, sizeof *place);
    for (unsigned input = 0; input < list->ports.num_inputs; input++)
        for (size_t row = 0; row < list->num_rows; row++)
            place[row] |= (uint32_t)table_input(list, row, input) << input;
    for (unsigned output = 0; output < list->ports.num_outputs; output++) {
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

static void try_listed_table(struct contest *contest, const struct table *table)
{
    const unsigned inputs = table->ports.num_inputs;
    struct table full;
    if (inputs <= MAX_FULL_INPUTS && ((size_t)1 << inputs) <= MAX_SPARSENESS * table->num_rows &&
        full_table_of(table, &full)) {
        try_full_table(contest, &full);
        table_free(&full);
    }
    try_trees(contest, table);
}

bool expand_table(const struct table *table, enum expansion_style style, bool use_xor,
                  uint64_t seed, uint32_t max_gates, struct circuit *circuit)
{
    struct contest contest = {
        .style = style, .use_xor = use_xor, .random = hash_word(seed), .max_gates = max_gates};
    if (table->inputs) {
        try_listed_table(&contest, table);
    } else {
        try_full_table(&contest, table);
        if (has_free_values(table) && table_specified_rows(table) <= MAX_TREE_ROWS)
            try_trees(&contest, table);
    }
    if (contest.found) {
        *circuit = contest.best;
        circuit->ports = ports_copy(&table->ports);
    }
    return contest.found;
}
