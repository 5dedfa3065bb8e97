/* Seeded netlists with few enough inputs to be compared on every row. */
#pragma once
#include "netlist/cutting.h"
#include "tests/core/specimens.h"

/* About so many gates, some of them needless, which read recent nodes so that paths meet again. */
struct circuit random_netlist(uint64_t *seed, unsigned inputs, unsigned gates, bool with_xor);
struct stream random_stream(uint64_t *seed);
struct pieces small_windows(const struct circuit *netlist, uint64_t *seed);

/* The bound, as timing_for takes it, with inputs at level 0. The caller frees it. */
uint32_t *all_due_at(const struct circuit *netlist, uint32_t depth);
unsigned count_results(const struct pieces *pieces);

void assert_same_function(const struct circuit *circuit, const struct circuit *model);
