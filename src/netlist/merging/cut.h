/* The cheapest proof that two gates are equal: try every value of a few nodes that decide both. */
#pragma once
#include "core/circuit.h"

/* False says nothing. `level` has each node's depth. Adds what it did to `work`. */
bool equal_on_cut(const struct circuit *circuit, const uint32_t *level, uint32_t a, uint32_t b,
                  uint64_t *work);
