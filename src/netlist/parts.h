/* A round of pattern sweeps: all ranks cut the same parts, and share them out among their cores. */
#pragma once
#include "netlist/round.h"

struct part_plan {
    uint32_t gates; /* of a part, at most */
    uint64_t work;  /* on each */
};

/* `so_far` is the work of all rounds until now. */
struct part_plan plan_parts(const struct tuning *tuning, unsigned size, uint32_t netlist_gates,
                            uint64_t so_far);

enum outcome sweep_parts(const struct workshop *workshop, struct part_plan plan,
                         struct round *round, const struct deadline *deadline, struct error *err);
