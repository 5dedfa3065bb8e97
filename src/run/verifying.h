/* Nothing leaves a run before the plain evaluator has passed it: on every row of a table, or on
 * some patterns of a netlist, whose search proves each step. */
#pragma once
#include "core/score.h"
#include "io/checkpoint/checkpoint.h"

struct verifier {
    const struct checkpoint *record;
    const struct goal *goal;
    unsigned passed;    /* a bit for each level; clear it when the level's champion changes */
    struct score score; /* of level 0, if that has passed */
};

/* As circuit_judge, against the record's table or netlist. */
bool record_judge(const struct checkpoint *record, const struct circuit *circuit,
                  const struct goal *goal, struct score *score, struct error *err);

/* These fail if a champion misses its goal. A level that has none is no failure. */
bool verify_level(struct verifier *verifier, unsigned level, struct error *err);
bool verify_all_levels(struct verifier *verifier, struct error *err);
