#include "starts/polynomial/polynomial.h"

#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum { MOST_MONOMIALS = 1 << 14, LEVELS_FOR_ANY_DEGREE = MAX_FULL_INPUTS };

/* A product of inputs, with a bit for each, as two factors. */
struct monomial {
    uint32_t head, rest;
};

static int compare_monomials(const void *left, const void *right)
{
    const struct monomial *a = left, *b = right;
    const uint64_t x = (uint64_t)a->head << 32 | a->rest, y = (uint64_t)b->head << 32 | b->rest;
    return (x > y) - (x < y);
}

/* Moves the first input to the head, and as many more as leave the rest within so many levels. */
static struct monomial split(uint32_t inputs, unsigned levels)
{
    uint32_t rest = inputs & (inputs - 1);
    while (__builtin_popcount(rest) > 1 << levels)
        rest &= rest - 1;
    return (struct monomial){inputs ^ rest, rest};
}

/* The sum of the monomials' rests, which it overwrites. Those with a common head share one AND. */
// NOLINTNEXTLINE(misc-no-recursion): a call for each level
static uint32_t build_sum(struct circuit *circuit, struct monomial *monomials, size_t count,
                          unsigned levels)
{
    for (size_t i = 0; i < count; i++)
        monomials[i] = split(monomials[i].rest, levels ? levels - 1 : 0);
    qsort(monomials, count, sizeof *monomials, compare_monomials);
    uint32_t sum = 0;
    for (size_t first = 0, end = 0; first < count; first = end) {
        const uint32_t head = monomials[first].head;
        while (end < count && monomials[end].head == head)
            end++;
        uint32_t term = head ? input_literal((unsigned)__builtin_ctz(head)) : 1;
        if (head & (head - 1))
            term = build_sum(circuit, &(struct monomial){0, head}, 1, levels - 1);
        if (monomials[end - 1].rest)
            term = circuit_and(circuit, term,
                               build_sum(circuit, monomials + first, end - first, levels - 1));
        sum = circuit_xor(circuit, sum, term);
    }
    return sum;
}

/* Turns a column's values into the coefficients of its monomials. */
static void moebius_transform(uint64_t *column, const struct table *table)
{
    for (unsigned input = 0; input < table->ports.num_inputs; input++) {
        const size_t step = input < WORD_VARIABLES ? 0 : (size_t)1 << (input - WORD_VARIABLES);
        for (size_t word = 0; word < table->num_words; word++)
            if (!step)
                column[word] ^= column[word] << (1u << input) & variable_rows(input);
            else if (word & step)
                column[word] ^= column[word ^ step];
    }
}

/* Appends the output's monomials. Returns false if one is of too high a degree, or one too many. */
static bool list_monomials(const struct table *table, unsigned output, unsigned levels,
                           struct monomial *monomials, size_t *count)
{
    uint64_t *column =
        duplicate(table->values + output * table->num_words, table->num_words, sizeof *column);
    moebius_transform(column, table);
    bool fits = true;
    for (size_t word = 0; word < table->num_words; word++)
        for (uint64_t bits = column[word]; bits && fits; bits &= bits - 1) {
            const uint32_t inputs = 64 * (uint32_t)word + (uint32_t)__builtin_ctzll(bits);
            fits = *count < MOST_MONOMIALS && __builtin_popcount(inputs) <= 1 << levels;
            if (fits)
                monomials[(*count)++] = (struct monomial){0, inputs};
        }
    free(column);
    return fits;
}

bool polynomial_applies(const struct table *table, const struct goal *goal)
{
    return goal->bounds.max_and_depth && !table->inputs && gate_set_is_complete(&goal->gates);
}

bool build_polynomial(const struct start_request *request, struct circuit *circuit)
{
    const struct table *table = request->table;
    const unsigned bound = request->goal->bounds.max_and_depth;
    const unsigned levels = bound < LEVELS_FOR_ANY_DEGREE ? bound : LEVELS_FOR_ANY_DEGREE;
    struct monomial *monomials = allocate(MOST_MONOMIALS, sizeof *monomials);
    *circuit = circuit_new(table->ports.num_inputs, table->ports.num_outputs);
    size_t count = 0;
    bool fits = true;
    for (unsigned output = 0; fits && output < table->ports.num_outputs; output++) {
        const size_t first = count;
        fits = !deadline_passed(request->deadline) &&
               list_monomials(table, output, levels, monomials, &count);
        if (fits)
            circuit->outputs[output] = build_sum(circuit, monomials + first, count - first, levels);
    }
    free(monomials);
    if (!fits)
        circuit_free(circuit);
    return fits;
}
