/* Whether two circuits compute the same function, by SAT sweeping on their miter. Sums of many
 * terms are hard for SAT, so two affine circuits are compared on their basis rows. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"

enum equivalence { CIRCUITS_UNDECIDED, CIRCUITS_EQUAL, CIRCUITS_DIFFERENT };

struct comparison {
    enum equivalence verdict;
    bool by_basis;         /* and not by SAT */
    uint32_t outputs_left; /* that are not proved equal */
    uint64_t work;
    /* If they are different: a value for each input, the first output that then differs, and its
     * value in the first circuit. A plain evaluation of both circuits has confirmed these. */
    bool *inputs;
    unsigned output;
    bool first_value;
};

/* The circuits have as many inputs and outputs, matched by position, and gates of any type. It is
 * undecided after about `most_work` of the solver's units, or at the deadline, which may be NULL.
 * Short of that, the same arguments give the same result. */
struct comparison compare_circuits(const struct circuit *first, const struct circuit *second,
                                   uint64_t most_work, const struct deadline *deadline);
void comparison_free(struct comparison *comparison);
