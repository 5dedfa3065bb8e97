/* The last guard on a netlist's champion, whose steps were each proved: plain simulation beside the
 * input, on fixed random patterns. It shares no code with the search. */
#pragma once
#include "core/score.h"

enum { SPOT_CHECK_PATTERNS = 2048 };

/* As circuit_judge. The score's rows are the patterns, and its first output stands for all. */
bool spot_check(const struct circuit *circuit, const struct circuit *netlist,
                const struct goal *goal, struct score *score, struct error *err);
