/* SAT sweeping: gates that are proved equal, opposite or constant become one. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "kernels/random.h"

/* Time grows in line with `conflicts`, which also scales what may be spent on failed proofs. 100
 * suits a search: it takes 0.4 s or less on 50,000 gates. More finds the rare hard pairs. */
struct merging_rules {
    int conflicts;       /* after which a pair is left undecided, and so apart */
    uint64_t most_work;  /* in the solver's units; after it, the other gates are only copied */
    uint32_t first_gate; /* the gates before this one are only copied, and may be merged into */
    bool keep_depth;     /* no gate is replaced by a deeper one */
    struct stream stream;
};

struct merging_effort {
    uint64_t work, proved, refuted, undecided;
    uint32_t reached_gate; /* the first that `most_work` left out, or the number of gates */
};

/* `circuit` has only AND and XOR gates, and so has the result, with none dead or repeated. The same
 * arguments give the same result. If the deadline passes, it returns false and changes nothing. */
bool merge_equal_gates(struct circuit *circuit, const struct merging_rules *rules,
                       const struct deadline *deadline, struct merging_effort *effort);
