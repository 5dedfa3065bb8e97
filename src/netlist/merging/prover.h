/* Asks a solver whether two literals of a growing circuit can differ. Only their cones are encoded,
 * and the solver is replaced once it mostly holds other gates, as a solution must set them all. */
#pragma once
#include "core/circuit.h"
#include "netlist/solver.h"

struct prover {
    const struct circuit *circuit;
    const struct deadline *deadline;
    struct solver solver;
    struct prover_node *nodes;
    uint32_t *cone;             /* of the last question, nearest first */
    uint32_t cone_size, opened; /* the nodes before `opened` have their operands in the cone */
    uint32_t questions, solvers;
    uint64_t own_work;
};

/* The circuit has only AND and XOR gates, and may grow to `most_nodes`. */
struct prover prover_new(const struct circuit *circuit, uint32_t most_nodes,
                         const struct deadline *deadline);
void prover_free(struct prover *prover);
uint64_t prover_work(const struct prover *prover);

#define WHOLE_CONE UINT32_MAX

struct proof_limits {
    uint32_t reach; /* so many of the nearest nodes are encoded, and what they read is left free */
    int conflicts;
    uint64_t work; /* for the conflicts */
};

/* It is satisfiable only if the reach took in the whole cone. */
enum answer prover_can_differ(struct prover *prover, uint32_t a, uint32_t b,
                              struct proof_limits limits);
/* After ANSWER_SATISFIABLE: the true literal of each input in the cone. Returns how many. */
size_t prover_counterexample(const struct prover *prover, uint32_t *literals);
