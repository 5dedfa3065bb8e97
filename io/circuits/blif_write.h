/* Writes BLIF: one .names for each cell, listing the rows on which it is 1. */
#pragma once
#include "io/codec.h"

circuit_writer write_blif;
frame_checker check_blif_frame;
