#pragma once
#include "core/circuit.h"
#include "core/technology.h"

#include <stdio.h>

/* A schematic can be read up to the first size. Past the second, even dots make too large a file.
 */
enum { MAX_SCHEMATIC_GATES = 200, MAX_DRAWN_NODES = 32000 };

enum drawing { DRAWING_SCHEMATIC, DRAWING_DOTS, DRAWING_PROFILE };
enum drawing drawing_of(const struct circuit *circuit);

/* The circuit as one SVG element. A mapped one comes with its technology. */
void draw_circuit(FILE *out, const struct circuit *circuit, const struct technology *technology);
