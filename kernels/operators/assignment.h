/* What one walker's epoch goes by. */
#pragma once
#include "kernels/operators/lanes.h"
#include "kernels/population.h"

struct assignment {
    const struct population *population;
    const struct job *job;
    const struct task *task;
    const uint32_t *seeds;
    uint32_t walker;
    stop_signal stop;
};
