/* Writes AIGER. It has only AND gates, so an XOR takes three, and inverters take none. */
#pragma once
#include "io/codec.h"

circuit_writer write_aiger_ascii, write_aiger_binary;
frame_checker check_aiger_frame;
