/* Inverters that a gate's complement makes needless, as kernels/operators/measure.h counts them. */
#pragma once
#include "core/circuit.h"

/* Of a two-input gate. That of ANDN and of ORN takes its operands the other way round. */
enum gate_type complement_type(enum gate_type type);

/* `inverted` has for each node the node of its inverter, or 0. A gate of a `flexible` type takes
 * its inverter's place if its other readers are all flexible XORs. */
void absorb_inverters(struct circuit *circuit, const uint32_t *inverted, const bool *flexible);
