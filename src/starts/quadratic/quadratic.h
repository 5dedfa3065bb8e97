/* An expansion over the integers: the outputs as the lowest digits of a number, and that number as
 * a sum of weighted inputs and pairs of inputs. Ports may come in any order and polarity. */
#pragma once
#include "core/circuit.h"
#include "core/table.h"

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

/* Adders that are right on a full table without free values. Returns false if none are found. */
bool expand_quadratic(const struct table *table, struct circuit *circuit);

struct circuit build_quadratic(const struct quadratic *given, const struct digits *digits);
