/* Refactoring covers a netlist with wide cones, and writes each anew from its truth table as a
 * factored sum of products. That forgets how the logic was shared, so it is often larger at first.
 * But equal functions now look alike, and a gate that none of its readers needed is gone. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

/* A cone has at most so many leaves, up to MOST_CUT_LEAVES. Each new form is proved on all its
 * rows. `bound` is as timing_for takes it. */
struct circuit refactor(const struct circuit *netlist, const uint32_t *bound, uint32_t leaves,
                        struct stream stream);
