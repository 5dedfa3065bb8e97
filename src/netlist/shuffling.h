/* Random orders of a circuit's gates. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

/* The same gates in a random order in which each still reads only earlier ones. */
struct circuit shuffle_gates(const struct circuit *circuit, struct stream *stream);

/* The same gates, with those of lower levels first. */
struct circuit order_by_level(const struct circuit *circuit);
