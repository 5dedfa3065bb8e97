/* Reads structural Verilog: declarations, assigns, gate primitives, and instances of the file's own
 * modules. Ports are in the order of the module's header. */
#pragma once
#include "io/codec.h"

format_reader read_verilog;
