#pragma once
#include "core/circuit.h"

#include <stdio.h>

/* Past this a schematic cannot be read, so the drawing shows gates as dots. */
enum { MAX_SCHEMATIC_GATES = 200 };

/* The circuit as one SVG element. */
void draw_circuit(FILE *out, const struct circuit *circuit);
