/* Finds the order of the digits, and then the weights. Over the corners of any cube of three
 * inputs, with alternating signs, a quadratic adds up to 0. */
#include "starts/quadratic/quadratic.h"

#include "core/draws.h"
#include "core/memory.h"
#include "core/score.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum {
    CUBES = 2048,
    EFFORT = 4000000, /* cubes looked at */
    MOST_CHECKS = 4   /* of the whole table */
};

struct ordering {
    const struct table *table;
    int8_t differences[MAX_DIGITS][CUBES];  /* the alternating sums of each output */
    uint64_t totals[MAX_DIGITS + 1][CUBES]; /* and of the number with this many digits */
    struct digits digits;
    struct addends addends;
    uint64_t used;
    int64_t effort;
    const struct deadline *deadline;
};

static void measure_differences(struct ordering *ordering)
{
    const struct table *table = ordering->table;
    uint64_t random = 0;
    for (unsigned cube = 0; cube < CUBES; cube++) {
        uint32_t edges = 0;
        while (__builtin_popcount(edges) < 3)
            edges |= 1u << draw_below(&random, table->ports.num_inputs);
        const size_t base = draw_word(&random) % table->num_rows;
        uint32_t corner = 0;
        do {
            for (unsigned output = 0; output < table->ports.num_outputs; output++)
                if (table_get(table, base ^ corner, output) == VALUE_1)
                    ordering->differences[output][cube] += __builtin_parity(corner) ? -1 : 1;
            corner = (corner - edges) & edges;
        } while (corner);
    }
}

static bool fits_as_next_digit(struct ordering *ordering, unsigned output, bool inverted)
{
    const unsigned place = ordering->digits.count;
    const uint64_t weight = (inverted ? UINT64_MAX : 1) << place, modulus = 2ull << place;
    for (unsigned cube = 0; cube < CUBES; cube++) {
        const uint64_t total =
            ordering->totals[place][cube] + weight * (uint64_t)ordering->differences[output][cube];
        ordering->effort--;
        if (total & (modulus - 1))
            return false;
        ordering->totals[place + 1][cube] = total;
    }
    return true;
}

static uint64_t number_at(const struct table *table, const struct digits *digits, size_t row)
{
    uint64_t number = 0;
    for (unsigned place = 0; place < digits->count; place++) {
        const bool is_1 = table_get(table, row, digits->outputs[place]) == VALUE_1;
        number = number >> 1 | (uint64_t)(is_1 != digits->inverted[place]) << 63;
    }
    return number;
}

/* The rows with at most two 1s decide the weights, and all the others must agree. */
static bool fits_all_rows(struct ordering *ordering)
{
    const struct table *table = ordering->table;
    const struct digits *digits = &ordering->digits;
    struct quadratic sum = {.inputs = table->ports.num_inputs,
                            .constant = number_at(table, digits, 0)};
    for (unsigned i = 0; i < sum.inputs; i++) {
        sum.weights[i][i] = number_at(table, digits, 1u << i) - sum.constant;
        for (unsigned j = 0; j < i; j++)
            sum.weights[i][j] = number_at(table, digits, 1u << i | 1u << j) - sum.weights[i][i] -
                                sum.weights[j][j] - sum.constant;
    }
    ordering->addends = addends_of(&sum);
    struct circuit circuit = build_adders(&ordering->addends, digits, 0, CORRECTION_NONE);
    const bool right = circuit_is_within(&circuit, table, &(struct goal){0}, ordering->deadline);
    circuit_free(&circuit);
    return right;
}

/* The polarity of the lowest digit, or of the highest, changes only the weights. */
// NOLINTNEXTLINE(misc-no-recursion): a level for each digit
static bool complete_order(struct ordering *ordering)
{
    struct digits *digits = &ordering->digits;
    const unsigned place = digits->count, outputs = ordering->table->ports.num_outputs;
    if (place == outputs) {
        ordering->effort -= EFFORT / MOST_CHECKS;
        return fits_all_rows(ordering);
    }
    for (unsigned choice = 0; choice < 2 * outputs && ordering->effort > 0; choice++) {
        const unsigned output = choice % outputs;
        const bool inverted = choice >= outputs;
        if (ordering->used >> output & 1 || (inverted && (place == 0 || place == outputs - 1)) ||
            !fits_as_next_digit(ordering, output, inverted))
            continue;
        digits->outputs[place] = (uint8_t)output;
        digits->inverted[place] = inverted;
        digits->count++;
        ordering->used ^= 1ull << output;
        if (complete_order(ordering))
            return true;
        ordering->used ^= 1ull << output;
        digits->count--;
    }
    return false;
}

bool quadratic_applies(const struct table *table, const struct goal *goal)
{
    const struct ports *ports = &table->ports;
    return gate_set_is_complete(&goal->gates) && !table->inputs && ports->num_inputs >= 3 &&
           ports->num_outputs >= 2 && ports->num_outputs <= MAX_DIGITS &&
           !table_has_free_values(table);
}

bool find_quadratic(const struct start_request *request, struct addends *addends,
                    struct digits *digits)
{
    struct ordering *ordering = allocate(1, sizeof *ordering);
    ordering->table = request->table;
    ordering->deadline = request->deadline;
    ordering->effort = EFFORT;
    measure_differences(ordering);
    const bool found = complete_order(ordering);
    *addends = ordering->addends;
    *digits = ordering->digits;
    free(ordering);
    return found;
}

bool build_quadratic(const struct start_request *request, struct circuit *circuit)
{
    struct addends addends;
    struct digits digits;
    if (!find_quadratic(request, &addends, &digits))
        return false;
    *circuit = build_adders(&addends, &digits, 0, CORRECTION_NONE);
    return true;
}
