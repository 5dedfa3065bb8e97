/* Cuts a flat netlist at its flip-flops and unknown cells, into a circuit and a frame. */
#pragma once
#include "io/circuits/netlist.h"
#include "io/design.h"

enum pin_direction { PIN_UNKNOWN, PIN_INPUT, PIN_OUTPUT };

struct cut {
    struct netlist *netlist;
    struct frame *frame; /* the reader adds the cells, their pins and their properties */
    GArray *ends;        /* for each of the frame's terminals */
};

struct cut cut_new(struct netlist *netlist);
void cut_free(struct cut *cut);

/* Adds a bit to the frame's latest pin, at the netlist's line. `path` comes before the net's name,
 * as "alu.adder.", and must last as long as the cut. */
void cut_connect(struct cut *cut, uint32_t literal, enum pin_direction direction, const char *path);

/* Gives the design its circuit and its frame. A pin of unknown direction is an output if nothing
 * else drives its net. */
bool cut_finish(struct cut *cut, struct design *design, struct error *err);
