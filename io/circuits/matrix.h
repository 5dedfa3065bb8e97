/* A 0/1 matrix as a linear map: output i is the XOR of the inputs that have a 1 in row i. */
#pragma once
#include "io/codec.h"

/* Gives each row a balanced tree of its own. */
format_reader read_matrix;
