/* The picture of a circuit that is too large to draw: its gates at each depth. */
#pragma once
#include "core/circuit.h"

#include <stdio.h>

/* One SVG element, whose size does not depend on the circuit's. */
void draw_profile(FILE *out, const struct circuit *circuit);
