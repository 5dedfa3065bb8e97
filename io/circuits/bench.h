/* ISCAS BENCH, with ABC's additions: vdd, gnd, MUX and LUT. */
#pragma once
#include "io/codec.h"

format_reader read_bench;
circuit_writer write_bench;
