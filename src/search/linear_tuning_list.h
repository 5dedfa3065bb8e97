/* The constants of the search on linear maps. Cold is counted in 256ths of a halving of the odds
 * that a move may add a gate. */
#pragma once

/* clang-format off */
/*    name                  default  lowest  highest  help */
#define LINEAR_TUNING_LIST(X) \
    X(linear_work,         16000000,      1, 1 << 30, "a walker's moves in an epoch, times the size of a move") \
    X(linear_round,               8,      1,    1000, "moves for each gate between two rebuilds, each of which transposes the circuit") \
    X(linear_pairs,             112,      0,     256, "256ths of moves that look for two operands, and not for three") \
    X(linear_local,              48,      0,     256, "most 256ths of third operands that a cycle takes from close by") \
    X(linear_swaps,              24,      0,     256, "under a bound on depth, most 256ths of the others that swap the operands of two operands") \
    X(linear_heat,              512,      0,    4096, "least cold that a cycle begins with") \
    X(linear_heat_range,        512,      0,    4096, "most further cold that it draws") \
    X(linear_cooling,           768,      0,    4096, "cold that a cycle adds from its start to its end") \
    X(linear_cycle,              32,      1, 1000000, "mean epochs of a first cycle") \
    X(linear_growth,             25,      0,     400, "further ones for each 100 epochs that the run has made") \
    X(linear_reheat,             35,      0,     100, "per cent of cycles that begin from the best circuit") \
    X(linear_tries,              12,      1,    1000, "most eliminations, of which a cycle begins from the smallest") \
    X(linear_inverse,            85,      0,     100, "per cent of eliminations that thin the inverse matrix too") \
    X(linear_noise,              16,      0,    4096, "most that is added to the gain of a step of elimination; halving a row gains 768") \
    X(linear_selection,          16,      0,     256, "256ths by which each gate more raises a walker's odds of being replaced")
/* clang-format on */
