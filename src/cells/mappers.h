/* The first mapped circuit, from one of two-input gates. */
#pragma once
#include "kernels/cell_visits.h"

/* With a bound on delay that is not 0, these spend what it takes to get near it. */
struct network map_to_luts(const struct circuit *circuit, uint32_t lut_inputs, uint32_t max_delay);
struct network map_to_cells(const struct circuit *circuit, const struct cell_kit *kit,
                            uint32_t max_delay);
