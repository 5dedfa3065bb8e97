/* The phases of a sweep. phases.c is compiled once for each set of vector instructions. */
#pragma once
#include <stdint.h>

struct sweep;

/* The rows are divided into `parts`, for as many calls as may run at once. */
struct sweep_phases {
    void (*simulate)(const struct sweep *sweep, uint32_t part, uint32_t parts, uint32_t *scratch);
    void (*move)(const struct sweep *sweep, uint32_t layer, uint32_t node, uint32_t *scratch);
    void (*settle)(const struct sweep *sweep, uint32_t layer, uint32_t part, uint32_t parts);
};

extern const struct sweep_phases phases_portable, phases_avx2, phases_avx512;
