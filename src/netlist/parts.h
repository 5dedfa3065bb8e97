/* A round of pattern sweeps: each core sweeps a part. */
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
