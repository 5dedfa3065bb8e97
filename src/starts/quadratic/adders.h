/* Adders for a number that is a sum of weighted inputs and pairs of inputs. */
#pragma once
#include "core/circuit.h"

enum { MAX_DIGITS = 64 };

/* All outputs of a table, lowest digit first. */
struct digits {
    unsigned count;
    uint8_t outputs[MAX_DIGITS];
    bool inverted[MAX_DIGITS];
};

/* The highest digit is bit 63 of each weight, so sums wrap as the number does. */
struct quadratic {
    unsigned inputs;
    uint64_t constant;
    uint64_t weights[MAX_FULL_INPUTS][MAX_FULL_INPUTS]; /* [i][j], j <= i; [i][i] is i alone */
};

/* The same sum over inputs of which some are negated, so that it has the fewest bits to add. */
struct addends {
    struct quadratic sum;
    uint32_t negated;
    unsigned count; /* of those bits */
};

struct addends addends_of(const struct quadratic *given);

/* What stands in for the bits that are left out: nothing, their mean, or the middle of their range.
 */
enum correction { CORRECTION_NONE, CORRECTION_MEAN, CORRECTION_MIDDLE, NUM_CORRECTIONS };

/* Leaves out so many of the lightest bits. */
struct circuit build_adders(const struct addends *addends, const struct digits *digits,
                            unsigned left_out, enum correction correction);
