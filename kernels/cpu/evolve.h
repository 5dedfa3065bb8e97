/* evolve.c, anneal.c, visit.c and walk.c are compiled once for each set of vector instructions. */
#pragma once
#include "kernels/cpu/phases.h"

struct assignment;
typedef void evolve_function(const struct assignment *assignment, uint32_t *arena);

evolve_function evolve_portable, evolve_avx2, evolve_avx512;

struct window_launch;
typedef void anneal_function(const struct window_launch *launch, uint32_t index, uint32_t *arena);

anneal_function anneal_portable, anneal_avx2, anneal_avx512;

struct deadline;
struct visit_launch;
typedef void visit_function(const struct visit_launch *launch, uint32_t index,
                            const struct deadline *deadline, uint64_t *arena);

visit_function visit_portable, visit_avx2, visit_avx512;

struct walk_launch;
typedef void walk_function(const struct walk_launch *launch, uint32_t index,
                           const struct deadline *deadline, uint64_t *arena);

walk_function walk_portable, walk_avx2, walk_avx512;

struct vector_unit {
    const char *name;
    evolve_function *evolve;
    anneal_function *anneal;
    visit_function *visit;
    walk_function *walk;
    const struct sweep_phases *sweep;
};

/* The best that this processor has. EVOGATE_VECTORS=portable or AVX2 asks for a lesser one. */
struct vector_unit cpu_vector_unit(void);
