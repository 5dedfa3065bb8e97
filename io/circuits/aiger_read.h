/* Reads AIGER, ASCII or binary as the header says. Inverted literals stay as they are. */
#pragma once
#include "io/codec.h"

format_reader read_aiger;
