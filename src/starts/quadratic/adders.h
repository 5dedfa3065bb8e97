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

struct circuit build_adders(const struct quadratic *given, const struct digits *digits);
