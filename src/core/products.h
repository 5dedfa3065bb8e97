/* A function as a sum of products, or cover, found from its truth table. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum { MOST_COVER_VARIABLES = 12, MOST_CUBES = 96 };

/* A cube is a product. Its bit 2v stands for variable v, and bit 2v + 1 for the complement. */
struct products {
    uint32_t count;
    uint32_t cubes[MOST_CUBES];
};

/* An irredundant cover, by Minato and Morreale's method. A count over MOST_CUBES means that it was
 * given up. Bits past the last row do not count. */
void find_cover(const uint64_t *rows, unsigned variables, struct products *cover);
