/* Algebraic factoring: a sum of products as nested sums and products. */
#pragma once
#include "core/circuit.h"
#include "core/products.h"

/* Appends AND gates for an irredundant cover of the circuit's inputs, and returns its literal. */
uint32_t build_factored(struct circuit *circuit, const struct products *cover);
