/* A circuit as a C or CUDA function on words, each bit of which is a separate evaluation.
 * Port names appear only in comments, where no macro or keyword can clash with them. */
#pragma once
#include "io/codec.h"

enum { TERNARY_INPUTS = 3 }; /* of lop3 and vpternlog; a wider network is written as gates */

circuit_writer write_c_source, write_c_header, write_cuda;
