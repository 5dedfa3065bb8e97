/* Expands a full table by a plan, one variable at a time, reusing what it has built. */
#pragma once
#include "core/circuit.h"
#include "starts/expansion/diagram.h"

struct build_options {
    const struct plan *plan;
    bool use_xor;
    /* Cofactors of fewer variables than this are left free on the rows that a gate above them
     * decides. That makes each one smaller, but less likely to be needed twice. */
    unsigned loose_variables;
    unsigned first_output;
    uint32_t max_gates;
    const struct deadline *deadline;
};

/* Gives AND and XOR gates, some of them equal or dead. Adds the words that it reads to `work`. */
bool build_expansion(const struct table *table, const struct build_options *options, uint64_t *work,
                     struct circuit *circuit);
