/* ISCAS BENCH, with ABC's additions (vdd, gnd, MUX and LUT) and Cirbo's (GT, LEQ and others). */
#pragma once
#include "io/codec.h"

format_reader read_bench;
circuit_writer write_bench;
frame_checker check_bench_frame;
