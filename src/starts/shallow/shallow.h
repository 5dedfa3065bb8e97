/* A start for a bound on depth. An expansion is a chain with a link for each input; this folds it,
 * as a carry-lookahead adder folds a ripple of carries, at the price of more gates. */
#pragma once
#include "core/circuit.h"

/* The same function in AND gates, and XOR gates if `use_xor`, as near to `depth` as a counted
 * effort gets it. The search can then remove gates without having to find the depth first. */
struct circuit circuit_flatten(const struct circuit *circuit, bool use_xor, unsigned depth);
