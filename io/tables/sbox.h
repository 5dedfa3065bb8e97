/* An S-box as a list of numbers, entry 0 first: bare, as an array pasted from a program, or as
 * PEIGEN's name and packed digits. */
#pragma once
#include "io/codec.h"

format_reader read_sbox;
