/* The gates that Yosys uses without defining them: $_AND_, $_MUX_, $_AOI3_ and their like. */
#pragma once
#include "io/circuits/netlist.h"

/* Gives an empty netlist the cell's pins and gates. False if there is no such cell. */
bool yosys_cell_build(struct netlist *netlist, const char *name);
