/* The Pareto front among a run's champions. */
#pragma once
#include "core/score.h"
#include "io/checkpoint/checkpoint.h"

struct front_point {
    unsigned level;
    struct score score; /* on the run's table; all 0 if it has none */
    double error;       /* as measured, in the run's first metric; 0 if it has none */
};

/* The champions that no other equals or beats in cost and in what the levels bound (error, depth or
 * both, or a library's delay), cheapest first. Of equals, the lowest level stays. The caller frees
 * the array. */
struct front_point *checkpoint_front(const struct checkpoint *run, struct number_format number,
                                     unsigned *count);
