/* Reads one module's declarations, assigns, gate primitives and instances. */
#pragma once
#include "io/circuits/verilog.h"

/* From the token "module" on. Adds it to the hierarchy, with its ports in the header's order. */
bool verilog_read_module(struct verilog *verilog);
