/* Rows that stand for all those of a circuit with many inputs. They begin at random, and
 * counterexamples take their places. They only suggest moves. */
#pragma once
#include "kernels/cells/layout.h"

enum { PATTERN_WORDS = 32 };

struct patterns {
    uint32_t inputs;
    uint32_t learned;  /* counterexamples so far */
    uint64_t *columns; /* PATTERN_WORDS for each input */
};

struct patterns random_patterns(uint32_t inputs, struct stream stream);
/* `values` has a byte for each input. Returns the word that it changed. */
uint32_t learn_pattern(struct patterns *patterns, const uint8_t *values);
