/* Places a circuit's ports and gates in columns, so that signals flow from left to right.
 * An input stands just before its first reader, and an output just after its gate. */
#pragma once
#include "io/report/drawn.h"

#include <stddef.h>

enum spot_kind { SPOT_INPUT, SPOT_CONSTANT, SPOT_GATE, SPOT_OUTPUT, SPOT_WIRE };

/* Heights, in the drawing's units. */
enum { GATE_HEIGHT = 34, PORT_HEIGHT = 18, WIRE_HEIGHT = 8 };

struct spot {
    enum spot_kind kind;
    uint32_t index; /* of the input, gate or output */
    unsigned column;
    double y; /* of its middle, from 0 to the layout's height */
    unsigned num_sources;
    uint32_t sources[MAX_CELL_INPUTS]; /* spots, in the order of the operands */
};

struct layout {
    struct spot *spots;
    size_t num_spots;
    unsigned num_columns;
    double height;
};

/* With `route_wires`, a signal has a spot in each column that it crosses, so that it passes
 * between the gates. That takes room and time in proportion to gates times depth. */
struct layout layout_circuit(const struct circuit *circuit, bool route_wires);
void layout_free(struct layout *layout);
