#include "netlist/merging/prover.h"

#include "core/memory.h"

#include <stdlib.h>

enum { SPARE_VARIABLES = 200 };

struct prover_node {
    uint32_t question; /* the last with the node in its cone */
    uint32_t solver;   /* for which the two below hold */
    int variable;
    bool defined;
};

struct prover prover_new(const struct circuit *circuit, uint32_t most_nodes,
                         const struct deadline *deadline)
{
    return (struct prover){.circuit = circuit,
                           .deadline = deadline,
                           .nodes = allocate(most_nodes, sizeof(struct prover_node)),
                           .cone = allocate(most_nodes, sizeof(uint32_t))};
}

void prover_free(struct prover *prover)
{
    solver_close(&prover->solver);
    free(prover->nodes);
    free(prover->cone);
}

uint64_t prover_work(const struct prover *prover)
{
    return prover->own_work + prover->solver.work;
}

static void add_to_cone(struct prover *prover, uint32_t literal)
{
    struct prover_node *node = &prover->nodes[literal / 2];
    if (literal < 2 || node->question == prover->questions)
        return;
    node->question = prover->questions;
    prover->cone[prover->cone_size++] = literal / 2;
}

static void collect_cone(struct prover *prover, uint32_t a, uint32_t b, uint32_t reach)
{
    const uint32_t first = circuit_first_gate(prover->circuit);
    prover->questions++;
    prover->cone_size = prover->opened = 0;
    add_to_cone(prover, a);
    add_to_cone(prover, b);
    while (prover->opened < prover->cone_size && prover->opened < reach) {
        const uint32_t node = prover->cone[prover->opened++];
        if (node >= first) {
            add_to_cone(prover, prover->circuit->gates[node - first].a);
            add_to_cone(prover, prover->circuit->gates[node - first].b);
        }
    }
    prover->own_work += prover->cone_size;
}

static void renew_solver_if_due(struct prover *prover)
{
    const uint32_t roomy = 2 * prover->cone_size + SPARE_VARIABLES;
    if (prover->solver.library && (uint32_t)prover->solver.variables <= roomy)
        return;
    prover->own_work += prover->solver.work;
    solver_close(&prover->solver);
    solver_open(&prover->solver, prover->deadline);
    prover->solvers++;
}

static int solver_literal(const struct prover *prover, uint32_t literal)
{
    const int variable = literal < 2 ? SOLVER_FALSE : prover->nodes[literal / 2].variable;
    return literal & 1 ? -variable : variable;
}

/* The solver decides on the newest variables first, so the nearest nodes come last. */
static void encode_cone(struct prover *prover)
{
    const uint32_t first = circuit_first_gate(prover->circuit);
    for (uint32_t i = prover->cone_size; i-- > 0;) {
        struct prover_node *node = &prover->nodes[prover->cone[i]];
        if (node->solver != prover->solvers)
            *node = (struct prover_node){.question = node->question,
                                         .solver = prover->solvers,
                                         .variable = solver_variable(&prover->solver)};
    }
    for (uint32_t i = prover->opened; i-- > 0;) {
        struct prover_node *node = &prover->nodes[prover->cone[i]];
        if (node->defined || prover->cone[i] < first)
            continue;
        const struct gate gate = prover->circuit->gates[prover->cone[i] - first];
        solver_define(&prover->solver, node->variable, gate.type == GATE_XOR,
                      solver_literal(prover, gate.a), solver_literal(prover, gate.b));
        node->defined = true;
    }
}

static enum answer can_both_hold(struct prover *prover, int a, int b, int conflicts)
{
    if (a == SOLVER_FALSE || b == SOLVER_FALSE)
        return ANSWER_IMPOSSIBLE;
    const enum answer answer = solver_solve(&prover->solver, (const int[]){a, b}, 2, conflicts);
    if (answer == ANSWER_IMPOSSIBLE)
        SOLVER_CLAUSE(&prover->solver, -a, -b);
    return answer;
}

enum answer prover_can_differ(struct prover *prover, uint32_t a, uint32_t b,
                              struct proof_limits limits)
{
    collect_cone(prover, a, b, limits.reach);
    renew_solver_if_due(prover);
    encode_cone(prover);
    const uint64_t affordable = 1 + limits.work / solver_conflict_work(&prover->solver);
    const int conflicts =
        affordable < (uint64_t)limits.conflicts ? (int)affordable : limits.conflicts;
    const int left = solver_literal(prover, a), right = solver_literal(prover, b);
    enum answer answer = can_both_hold(prover, left, -right, conflicts);
    if (answer == ANSWER_IMPOSSIBLE)
        answer = can_both_hold(prover, -left, right, conflicts);
    const bool whole = prover->opened == prover->cone_size;
    return answer == ANSWER_SATISFIABLE && !whole ? ANSWER_UNDECIDED : answer;
}

size_t prover_counterexample(const struct prover *prover, uint32_t *literals)
{
    size_t count = 0;
    for (uint32_t i = 0; i < prover->cone_size; i++) {
        const uint32_t node = prover->cone[i];
        if (node < circuit_first_gate(prover->circuit))
            literals[count++] =
                2 * node + !solver_value(&prover->solver, prover->nodes[node].variable);
    }
    return count;
}
