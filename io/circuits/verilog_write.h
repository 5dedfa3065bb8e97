/* Writes the Verilog that ABC, Yosys and Icarus all read: bare names in the header, every wire
 * declared, and one assign for each cell. Ports named a[0], a[1], ... become a vector again. */
#pragma once
#include "io/codec.h"

circuit_writer write_verilog;
frame_checker check_verilog_frame;
