#include "starts/coarse/coarse.h"

#include "core/memory.h"
#include "core/metrics.h"
#include "core/numbers.h"
#include "starts/expansion/expansion.h"
#include "starts/quadratic/quadratic.h"

#include <stdlib.h>

enum { MAX_COARSENED_INPUTS = 20 };

/* The numbers that a group of rows has, made unsigned. Empty for free rows. */
struct range {
    uint32_t low, high;
};

struct coarsening {
    const struct table *table;
    struct number_format number;
    struct range *rows;
    struct range *groups; /* each at its row in which the dropped inputs are 0 */
    size_t dropped;       /* a bit for each input */
};

static bool is_empty(struct range range)
{
    return range.low > range.high;
}

static uint32_t middle(struct range range)
{
    return range.low + (range.high - range.low) / 2;
}

static unsigned bit_of_output(const struct coarsening *coarsening, unsigned output)
{
    return number_output(coarsening->number, coarsening->table->ports.num_outputs, output);
}

static uint32_t sign_bit(const struct coarsening *coarsening)
{
    return (uint32_t)coarsening->number.is_signed << (coarsening->table->ports.num_outputs - 1);
}

static struct range read_row(const struct coarsening *coarsening, size_t row)
{
    const struct table *table = coarsening->table;
    if (table_get(table, row, 0) == VALUE_FREE)
        return (struct range){UINT32_MAX, 0};
    uint32_t value = sign_bit(coarsening);
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        value ^= (uint32_t)(table_get(table, row, output) == VALUE_1)
                 << bit_of_output(coarsening, output);
    return (struct range){value, value};
}

/* The row's group once the input with the bit `next` is dropped too; `next` may be 0. */
static struct range group_of(const struct coarsening *coarsening, size_t row, size_t next)
{
    const size_t first = row & ~(coarsening->dropped | next);
    const struct range a = coarsening->groups[first], b = coarsening->groups[first | next];
    return (struct range){a.low < b.low ? a.low : b.low, a.high > b.high ? a.high : b.high};
}

static size_t next_group(const struct coarsening *coarsening, size_t row, size_t next)
{
    const size_t skipped = coarsening->dropped | next;
    return ((row | skipped) + 1) & ~skipped;
}

/* The bit of the input that widens the groups least, or 0 if none is left. */
static size_t least_significant_input(const struct coarsening *coarsening)
{
    const size_t rows = coarsening->table->num_rows;
    size_t best = 0;
    uint64_t narrowest = UINT64_MAX;
    for (size_t next = 1; next < rows; next *= 2) {
        if (coarsening->dropped & next)
            continue;
        uint64_t width = 0;
        for (size_t row = 0; row < rows; row = next_group(coarsening, row, next)) {
            const struct range group = group_of(coarsening, row, next);
            width += is_empty(group) ? 0 : group.high - group.low;
        }
        if (width < narrowest) {
            narrowest = width;
            best = next;
        }
    }
    return best;
}

static bool can_drop(const struct coarsening *coarsening, size_t next, const struct bounds *bounds)
{
    const struct table *table = coarsening->table;
    const int64_t offset = sign_bit(coarsening);
    struct score score = {.weight = table_weigh(table), .numeric = true};
    for (size_t row = 0; row < table->num_rows; row++) {
        if (is_empty(coarsening->rows[row]))
            continue;
        const uint32_t wanted = coarsening->rows[row].low;
        const uint32_t answer = middle(group_of(coarsening, row, next));
        if (answer == wanted)
            continue;
        score.wrong_weight += table_row_weight(table, row);
        score_add_error(&score, row, table_row_weight(table, row), wanted - offset,
                        answer - offset);
    }
    return score_within(&score, bounds);
}

static void drop(struct coarsening *coarsening, size_t next)
{
    for (size_t row = 0; row < coarsening->table->num_rows; row = next_group(coarsening, row, next))
        coarsening->groups[row] = group_of(coarsening, row, next);
    coarsening->dropped |= next;
}

static void write_rows(const struct coarsening *coarsening, struct table *coarse)
{
    for (size_t row = 0; row < coarse->num_rows; row++) {
        const struct range group = group_of(coarsening, row, 0);
        const uint32_t value = middle(group) ^ sign_bit(coarsening);
        for (unsigned output = 0; !is_empty(group) && output < coarse->ports.num_outputs; output++)
            table_set(coarse, row, output,
                      value >> bit_of_output(coarsening, output) & 1 ? VALUE_1 : VALUE_0);
    }
}

/* A table within the bound that depends on as few inputs as were found. */
static bool coarsen_table(const struct start_request *request, struct table *coarse)
{
    const struct table *table = request->table;
    const struct ports *ports = &table->ports;
    const struct bounds *bounds = &request->goal->bounds;
    struct coarsening coarsening = {.table = table,
                                    .number = request->goal->number,
                                    .rows = allocate(table->num_rows, sizeof(struct range))};
    for (size_t row = 0; row < table->num_rows; row++)
        coarsening.rows[row] = read_row(&coarsening, row);
    coarsening.groups = duplicate(coarsening.rows, table->num_rows, sizeof(struct range));
    for (size_t next = least_significant_input(&coarsening);
         next && !deadline_passed(request->deadline) && can_drop(&coarsening, next, bounds);
         next = least_significant_input(&coarsening))
        drop(&coarsening, next);
    struct error err;
    const bool found =
        coarsening.dropped && table_init_full(coarse, ports->num_inputs, ports->num_outputs, &err);
    if (found)
        write_rows(&coarsening, coarse);
    free(coarsening.rows);
    free(coarsening.groups);
    return found;
}

bool coarse_applies(const struct table *table, const struct goal *goal)
{
    return bounds_are_numeric(&goal->bounds) && gate_set_is_complete(&goal->gates) &&
           !table->inputs && table->ports.num_inputs <= MAX_COARSENED_INPUTS;
}

bool build_coarse(const struct start_request *request, struct circuit *circuit)
{
    struct table coarse;
    if (!coarsen_table(request, &coarse))
        return false;
    struct start_request exact = *request;
    exact.table = &coarse;
    const struct node_costs costs = node_costs_of(&request->goal->gates);
    bool found = build_davio(&exact, circuit);
    struct circuit adders;
    if (quadratic_applies(&coarse, request->goal) && build_quadratic(&exact, &adders)) {
        struct circuit lowered = circuit_lower(&adders, costs.use_xor);
        const bool wins = !found || nodes_cost(&lowered, costs) < nodes_cost(circuit, costs);
        circuit_free(wins ? circuit : &lowered);
        if (wins)
            *circuit = lowered;
        circuit_free(&adders);
        found = true;
    }
    table_free(&coarse);
    return found;
}
