/* How a part is swept on patterns. */
#pragma once
#include "kernels/random.h"

enum { MAX_PATTERN_WORDS = 256 };

struct pattern_rules {
    uint32_t and_cost, xor_cost; /* with a cost of 0, no XOR is made */
    uint32_t first_temperature, last_temperature;
    uint32_t words;       /* of patterns; at least 4 */
    uint32_t divisors;    /* nodes that a move looks at */
    uint32_t readers;     /* nodes above a gate that its proof takes in */
    uint32_t conflicts;   /* of one question to the solver */
    uint32_t refutations; /* after which a move gives up */
    uint64_t work;
};
