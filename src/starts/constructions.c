#include "starts/constructions.h"

#include "core/memory.h"
#include "starts/coarse/coarse.h"
#include "starts/cones/cones.h"
#include "starts/expansion/expansion.h"
#include "starts/polynomial/polynomial.h"
#include "starts/quadratic/quadratic.h"
#include "starts/quadratic/truncated.h"
#include "starts/restricted/expressible.h"
#include "starts/shallow/shallow.h"
#include "starts/trees/trees.h"

const struct construction constructions[] = {
    {"restricted", restricted_applies, build_restricted, .number = 5, .decisive = true},
    {"quadratic", quadratic_applies, build_quadratic, .number = 6},
    {"cones", cones_apply, build_cones, .number = 7},
    {"davio", expansion_applies, build_davio, .number = 2},
    /* Davio's splits include Shannon's, so where they give too many gates, these will too. */
    {"shannon", expansion_applies, build_shannon, .number = 3, .needs = 2},
    {"trees", trees_apply, build_trees, .number = 8},
    {"coarse", coarse_applies, build_coarse, .number = 9, .made_for = FOR_ERROR_BOUND},
    {"truncated", truncated_applies, build_truncated, .number = 13, .made_for = FOR_ERROR_BOUND,
     .needs = 6},
    {"polynomial", polynomial_applies, build_polynomial, .number = 14, .made_for = FOR_DEPTH_BOUND},
    {"shallow", shallow_applies, build_shallow, .number = 10, .made_for = FOR_DEPTH_BOUND},
};

const unsigned num_constructions = COUNT_OF(constructions);
