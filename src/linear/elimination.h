/* The starts for a linear map. Adding one row to another takes one XOR among the outputs, and
 * adding columns one among the inputs. A greedy elimination does whichever thins the matrix most,
 * and trees then sum what is left. That finds the factors which many ciphers' matrices have. */
#pragma once
#include "core/deadline.h"
#include "kernels/random.h"
#include "linear/matrix.h"

struct elimination_rules {
    uint32_t max_depth; /* 0 for none; else no less than matrix_least_depth */
    uint32_t noise;     /* in a step's gain, where halving a row gains 768 */
    bool thins_inverse; /* too, if there is one: steps that thin both are seldom chance */
};

/* Both give plain XORs, no more than the matrix has ones. This one has the least depth. */
struct circuit build_row_trees(const struct matrix *matrix);
/* After the deadline it just takes fewer steps. */
struct circuit build_by_elimination(const struct matrix *matrix, struct elimination_rules rules,
                                    struct stream stream, const struct deadline *deadline);
