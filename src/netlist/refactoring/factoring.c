#include "netlist/refactoring/factoring.h"

enum { ALL_LITERALS = (1 << 2 * MOST_COVER_VARIABLES) - 1 };

static void add_cube(struct products *cover, uint32_t cube)
{
    cover->cubes[cover->count++] = cube;
}

static bool has_cube(const struct products *cover, uint32_t cube)
{
    uint32_t place = 0;
    while (place < cover->count && cover->cubes[place] != cube)
        place++;
    return place < cover->count;
}

static uint32_t common_cube(const struct products *cover)
{
    uint32_t common = UINT32_MAX;
    for (uint32_t i = 0; i < cover->count; i++)
        common &= cover->cubes[i];
    return common;
}

static struct products without_common_cube(struct products cover)
{
    const uint32_t common = common_cube(&cover);
    for (uint32_t i = 0; i < cover.count; i++)
        cover.cubes[i] ^= common;
    return cover;
}

enum rarity { COMMONEST, RAREST };

/* One of the literals of `among` that are in several cubes, or 0 if there is none. */
static uint32_t repeated_literal(const struct products *cover, uint32_t among, enum rarity rarity)
{
    uint32_t best = 0, best_count = 0;
    for (; among; among &= among - 1) {
        const uint32_t literal = among & -among;
        uint32_t count = 0;
        for (uint32_t i = 0; i < cover->count; i++)
            count += (cover->cubes[i] & literal) != 0;
        if (count > 1 && (!best || (rarity == RAREST ? count < best_count : count > best_count))) {
            best_count = count;
            best = literal;
        }
    }
    return best;
}

/* Weak division: the largest cover whose products with the divisor are all in the dividend. */
static struct products divide(const struct products *dividend, const uint32_t *divisor,
                              uint32_t count)
{
    struct products quotient = {0};
    for (uint32_t i = 0; i < dividend->count; i++) {
        const uint32_t cube = dividend->cubes[i] & ~*divisor;
        bool fits = (cube | *divisor) == dividend->cubes[i];
        for (uint32_t other = 1; fits && other < count; other++)
            fits = !(cube & divisor[other]) && has_cube(dividend, cube | divisor[other]);
        if (fits)
            add_cube(&quotient, cube);
    }
    return quotient;
}

static struct products remainder_of(const struct products *cover, const struct products *left,
                                    const struct products *right)
{
    uint32_t left_literals = 0;
    for (uint32_t i = 0; i < left->count; i++)
        left_literals |= left->cubes[i];
    struct products remainder = {0};
    for (uint32_t i = 0; i < cover->count; i++)
        if (!has_cube(left, cover->cubes[i] & left_literals) ||
            !has_cube(right, cover->cubes[i] & ~left_literals))
            add_cube(&remainder, cover->cubes[i]);
    return remainder;
}

/* A quotient in which no literal comes twice. */
static struct products find_kernel(struct products cover)
{
    for (uint32_t literal; (literal = repeated_literal(&cover, ALL_LITERALS, RAREST));)
        cover = without_common_cube(divide(&cover, &literal, 1));
    return cover;
}

/* The first of two factors of some of the cubes: a sum if there is a good one, else a cube. */
static struct products choose_factor(const struct products *cover)
{
    const struct products kernel = find_kernel(*cover);
    const struct products quotient = divide(cover, kernel.cubes, kernel.count);
    uint32_t among = quotient.cubes[0];
    if (quotient.count > 1) {
        const struct products sum = without_common_cube(quotient);
        const struct products other = divide(cover, sum.cubes, sum.count);
        among = common_cube(&other);
        if (!among)
            return sum;
    }
    const uint32_t literal = repeated_literal(cover, among, COMMONEST);
    const struct products holders = divide(cover, &literal, 1);
    return (struct products){1, {literal | common_cube(&holders)}};
}

static uint32_t build_cube(struct circuit *circuit, uint32_t cube)
{
    uint32_t product = 1;
    for (; cube; cube &= cube - 1)
        product = circuit_and(circuit, product, input_literal(0) + (uint32_t)__builtin_ctz(cube));
    return product;
}

uint32_t build_factored(struct circuit *circuit, const struct products *cover)
{
    if (!repeated_literal(cover, ALL_LITERALS, RAREST)) {
        uint32_t sum = 0;
        for (uint32_t i = 0; i < cover->count; i++)
            sum = circuit_or(circuit, sum, build_cube(circuit, cover->cubes[i]));
        return sum;
    }
    const struct products left = choose_factor(cover),
                          right = divide(cover, left.cubes, left.count);
    const struct products remainder = remainder_of(cover, &left, &right);
    const uint32_t first = build_factored(circuit, &left);
    const uint32_t product = circuit_and(circuit, first, build_factored(circuit, &right));
    return circuit_or(circuit, product, build_factored(circuit, &remainder));
}
