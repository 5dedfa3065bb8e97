/* Whose turn it is. Each kind of round gets work in line with what it has lately gained for it. */
#pragma once
#include "search/tuning.h"

enum { PART_SIZES = 3 };

/* Checkpoints keep the accounts in this order. */
enum turn { TURN_MERGING, TURN_REFACTORING, TURN_WINDOWS, TURN_PARTS };
#define NUM_TURNS (TURN_PARTS + PART_SIZES) /* a turn for each size of part */

struct account {
    uint64_t gain, work; /* recent ones; both 0 before its first round */
    uint64_t last_work, last_end;
};

struct rota {
    uint64_t work; /* of all rounds so far */
    struct account accounts[NUM_TURNS];
};

enum turn rota_next(const struct rota *rota, const struct tuning *tuning, uint32_t netlist_gates);
/* `gain` is in thousandths of a gate. */
void rota_record(struct rota *rota, enum turn turn, uint64_t gain, uint64_t work);
