/* The child of two circuits that are right on the same table. */
#pragma once
#include "core/circuit.h"
#include "kernels/random.h"

/* Each output is the mother's, or else the father's with these odds; each gives one at least. The
 * child has the gates of both that those need, so it is larger than either until sweeps have let
 * each part read the other's. The circuits have AND and XOR gates, and two outputs or more. */
struct circuit cross_circuits(const struct circuit *mother, const struct circuit *father,
                              uint32_t per_cent, struct stream *stream);
