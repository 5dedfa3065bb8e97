/* A quadratic as columns of full adders. */
#include "starts/quadratic/adders.h"

#include "core/adder.h"
#include "core/draws.h"
#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum { POLARITY_STARTS = 64 };

/* A weight as the difference of two numbers with the fewest 1 bits in all. */
struct signed_bits {
    uint64_t added, subtracted;
};

static struct signed_bits signed_bits(uint64_t weight)
{
    const uint64_t half = weight / 2, three_halves = weight + half, changes = half ^ three_halves;
    const struct signed_bits bits = {three_halves & changes, half & changes};
    if (__builtin_popcountll(weight) <= __builtin_popcountll(changes))
        return (struct signed_bits){weight, 0};
    return bits;
}

/* The same sum in terms of the input's complement. */
static void negate_input(struct quadratic *sum, unsigned input)
{
    sum->constant += sum->weights[input][input];
    for (unsigned other = 0; other < sum->inputs; other++) {
        uint64_t *weight =
            other < input ? &sum->weights[input][other] : &sum->weights[other][input];
        if (other != input)
            sum->weights[other][other] += *weight;
        *weight = -*weight;
    }
}

static struct quadratic negate_inputs(struct quadratic sum, uint32_t inputs)
{
    for (; inputs; inputs &= inputs - 1)
        negate_input(&sum, (unsigned)__builtin_ctz(inputs));
    return sum;
}

/* Negating inputs changes only the signs of the pairs' weights. */
static unsigned count_single_bits(const struct quadratic *sum, uint32_t negated)
{
    const struct quadratic other = negate_inputs(*sum, negated);
    unsigned count = 0;
    for (unsigned i = 0; i < sum->inputs; i++) {
        const struct signed_bits bits = signed_bits(other.weights[i][i]);
        count += (unsigned)__builtin_popcountll(bits.added | bits.subtracted);
    }
    return count;
}

/* The inputs to negate, for the fewest bits to add. */
static uint32_t choose_polarity(const struct quadratic *sum)
{
    uint64_t random = 0, best = UINT64_MAX;
    for (unsigned start = 0; start < POLARITY_STARTS; start++) {
        uint32_t negated = start ? draw_below(&random, 1u << sum->inputs) : 0;
        unsigned count = count_single_bits(sum, negated);
        for (unsigned input = 0, idle = 0; idle < sum->inputs; input = (input + 1) % sum->inputs) {
            const unsigned changed = count_single_bits(sum, negated ^ 1u << input);
            idle = changed < count ? 0 : idle + 1;
            if (changed <= count) {
                count = changed;
                negated ^= 1u << input;
            }
        }
        const uint64_t key = (uint64_t)count << 32 | negated;
        best = key < best ? key : best;
    }
    return (uint32_t)best;
}

struct addends addends_of(const struct quadratic *given)
{
    struct addends addends = {.negated = choose_polarity(given)};
    addends.sum = negate_inputs(*given, addends.negated);
    for (unsigned i = 0; i < given->inputs; i++)
        for (unsigned j = 0; j <= i; j++) {
            const struct signed_bits bits = signed_bits(addends.sum.weights[i][j]);
            addends.count += (unsigned)__builtin_popcountll(bits.added | bits.subtracted);
        }
    return addends;
}

/* Inputs i and j, or i alone, at one place of the number. */
struct addend {
    unsigned i, j, place;
    bool subtracted;
};

/* Lightest first. */
static struct addend *list_addends(const struct addends *addends)
{
    struct addend *list = allocate(addends->count, sizeof *list), *next = list;
    for (unsigned place = 0; place < 64; place++)
        for (unsigned i = 0; i < addends->sum.inputs; i++)
            for (unsigned j = 0; j <= i; j++) {
                const struct signed_bits bits = signed_bits(addends->sum.weights[i][j]);
                if ((bits.added | bits.subtracted) >> place & 1)
                    *next++ = (struct addend){i, j, place, bits.subtracted >> place & 1};
            }
    return list;
}

/* A bit is subtracted by adding its complement and taking 1 from the constant. */
static uint64_t constant_for(struct addend addend, bool is_kept, enum correction correction)
{
    const uint64_t weight = (uint64_t)1 << addend.place;
    if (is_kept)
        return addend.subtracted ? -weight : 0;
    const uint64_t part = correction == CORRECTION_NONE                           ? 0
                          : correction == CORRECTION_MEAN && addend.i != addend.j ? weight / 4
                                                                                  : weight / 2;
    return addend.subtracted ? -part : part;
}

static uint32_t addend_literal(struct circuit *circuit, struct addend addend, uint32_t negated)
{
    return circuit_and(circuit, input_literal(addend.i) ^ (negated >> addend.i & 1),
                       input_literal(addend.j) ^ (negated >> addend.j & 1)) ^
           addend.subtracted;
}

struct circuit build_adders(const struct addends *addends, const struct digits *digits,
                            unsigned left_out, enum correction correction)
{
    struct addend *list = list_addends(addends);
    uint64_t constant = addends->sum.constant;
    for (unsigned k = 0; k < addends->count; k++)
        constant += constant_for(list[k], k >= left_out, correction);
    struct circuit circuit = circuit_new(addends->sum.inputs, digits->count);
    struct column column = {0};
    for (unsigned place = 0, k = left_out; place < 64; place++) {
        for (; k < addends->count && list[k].place == place; k++)
            column_push(&column, addend_literal(&circuit, list[k], addends->negated));
        if (constant >> place & 1)
            column_push(&column, 1);
        const uint32_t bit = column_add(&circuit, &column);
        const unsigned digit = place + digits->count - 64;
        if (digit < digits->count)
            circuit.outputs[digits->outputs[digit]] = bit ^ digits->inverted[digit];
    }
    free(list);
    return circuit;
}
