/* Plain equations as ABC reads them: ! is NOT, * is AND and + is OR. There is no XOR. */
#pragma once
#include "io/codec.h"

circuit_writer write_equations;
