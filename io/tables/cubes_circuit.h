/* Cubes that no table can hold, as a sum of products for each output. */
#pragma once
#include "core/circuit.h"
#include "io/tables/cubes.h"

/* A free value becomes whatever the sums give it. Refuses cubes that conflict. The ports get no
 * names. Free the circuit even after a failure. */
bool cubes_to_circuit(const struct cubes *cubes, struct circuit *circuit, struct error *err);
bool cubes_have_free_values(const struct cubes *cubes);
