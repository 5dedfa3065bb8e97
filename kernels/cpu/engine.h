/* What the files of the CPU back end share. */
#pragma once
#include "kernels/cpu/evolve.h"
#include "kernels/engine.h"

struct cpu {
    struct vector_unit unit;
    struct buffer *arenas; /* one for each thread */
};

size_t cpu_sweeps_at_once(const struct backend *backend, uint32_t width);
bool cpu_sweep(struct backend *backend, const struct sweep *sweeps, size_t count,
               const struct deadline *deadline, struct error *err);
