/* Builds each supergate as another tree, which takes only the associative and commutative laws.
 * Pairs of operands that several supergates have are joined once. Of the rest, those with a common
 * origin are joined first, so that a window can take them in together. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

/* `bound` is as timing_for takes it. Under one, the trees are as flat as their sharing allows.
 * First, so many 256ths of the shared gates are dissolved. With none, the result is no larger. */
struct circuit regroup(const struct circuit *netlist, const uint32_t *bound, uint32_t dissolved,
                       struct stream stream);
