/* The search sees plain XORs and the linear part of a map. These go between that and a gate set. */
#pragma once
#include "core/goal.h"
#include "linear/matrix.h"

/* Whether the set has an XOR or an XNOR, and no cheaper way to one. */
bool gate_set_has_parity(const struct gate_set *set);
/* Whether the plain XORs of any circuit for the map give one in the set with no inverter on a gate.
 */
bool polarity_is_free(const struct gate_set *set, const struct affine_map *map);

/* An affine circuit without its inversions or its names. */
struct circuit linear_part(const struct circuit *circuit);
/* The circuit with the map's constant added, in the set's gates. */
struct circuit in_gate_set(const struct circuit *plain, const struct affine_map *map,
                           const struct gate_set *set);
