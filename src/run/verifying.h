/* Nothing leaves a run before the plain evaluator has passed it. */
#pragma once
#include "core/score.h"
#include "io/checkpoint/checkpoint.h"

struct verifier {
    const struct checkpoint *record;
    const struct goal *goal;
    unsigned passed;    /* a bit for each level; clear it when the level's champion changes */
    struct score score; /* of level 0, if that has passed */
};

/* These fail if a champion misses its goal. A level that has none is no failure. */
bool verify_level(struct verifier *verifier, unsigned level, struct error *err);
bool verify_all_levels(struct verifier *verifier, struct error *err);
