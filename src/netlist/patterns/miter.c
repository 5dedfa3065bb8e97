#include "netlist/patterns/miter.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

/* A counterexample costs time for every variable, so a solver that has grown is replaced. */
enum { REFUTATIONS_A_SOLVER = 24, FEW_VARIABLES = 600, MOST_DEMANDS = 24 };

struct miter miter_new(uint32_t room, const struct deadline *deadline)
{
    return (struct miter){.deadline = deadline,
                          .value_of = allocate(room, sizeof(int)),
                          .demanded_of = allocate(room, sizeof(int)),
                          .has_demands = allocate(room, sizeof(bool)),
                          .pending = allocate(room, sizeof(uint32_t)),
                          .above = allocate(room, sizeof(uint32_t)),
                          .inputs = allocate(room, sizeof(struct assigned_input))};
}

void miter_free(struct miter *miter)
{
    solver_close(&miter->solver);
    void *const blocks[] = {miter->value_of, miter->demanded_of, miter->has_demands,
                            miter->pending,  miter->above,       miter->inputs};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
}

void miter_forget(struct miter *miter, struct pattern_sweep *sweep)
{
    solver_close(&miter->solver);
    memset(miter->value_of, 0, sweep->room * sizeof *miter->value_of);
    memset(miter->demanded_of, 0, sweep->room * sizeof *miter->demanded_of);
    memset(miter->has_demands, 0, sweep->room * sizeof *miter->has_demands);
    miter->num_inputs = miter->refutations = 0;
}

void miter_forget_node(struct miter *miter, uint32_t node)
{
    miter->value_of[node] = 0;
}

static int encoded_literal(const struct miter *miter, uint32_t literal)
{
    return literal & 1 ? -miter->value_of[literal / 2] : miter->value_of[literal / 2];
}

/* With its whole cone. */
static int encode_value(struct miter *miter, const struct pattern_sweep *sweep, uint32_t literal)
{
    int *const value_of = miter->value_of;
    uint32_t length = 0;
    if (!value_of[literal / 2])
        miter->pending[length++] = literal / 2;
    while (length) {
        const uint32_t node = miter->pending[length - 1];
        const struct gate gate = sweep->gates[node];
        if (node < sweep->first_gate) {
            value_of[node] = solver_variable(&miter->solver);
            miter->inputs[miter->num_inputs++].node = node;
            length--;
        } else if (!value_of[gate.a / 2] || !value_of[gate.b / 2]) {
            miter->pending[length++] = (value_of[gate.a / 2] ? gate.b : gate.a) / 2;
        } else {
            value_of[node] =
                solver_gate(&miter->solver, gate.type == GATE_XOR, encoded_literal(miter, gate.a),
                            encoded_literal(miter, gate.b));
            length--;
        }
    }
    return encoded_literal(miter, literal);
}

static int demanded_variable(struct miter *miter, uint32_t node)
{
    if (!miter->demanded_of[node])
        miter->demanded_of[node] = solver_variable(&miter->solver);
    return miter->demanded_of[node];
}

static uint32_t count_demands(const struct pattern_sweep *sweep, uint32_t node)
{
    uint32_t count = 0;
    for (uint32_t i = sweep->last_demand[node]; i != NO_DEMAND && count <= MOST_DEMANDS;
         i = sweep->demands[i].previous)
        count++;
    return count;
}

/* Appends the readers to `above`, and returns its new length. */
static uint32_t encode_demands(struct miter *miter, const struct pattern_sweep *sweep,
                               uint32_t node, uint32_t length)
{
    const uint32_t count = count_demands(sweep, node);
    const bool is_output = node < circuit_nodes(sweep->circuit) && sweep->readers.is_output[node];
    miter->has_demands[node] = true;
    if (is_output || count > MOST_DEMANDS)
        return length;
    struct solver *solver = &miter->solver;
    int reasons[1 + MOST_DEMANDS] = {-demanded_variable(miter, node)}, *reason = reasons;
    for (uint32_t i = sweep->last_demand[node]; i != NO_DEMAND; i = sweep->demands[i].previous) {
        const struct demand *demand = sweep->demands + i;
        if (!miter->has_demands[demand->reader] && length < sweep->room)
            miter->above[length++] = demand->reader;
        const int reader = demanded_variable(miter, demand->reader);
        *++reason = count == 1 ? -reasons[0] : solver_variable(solver);
        SOLVER_CLAUSE(solver, -*reason, reader);
        const int first = encode_value(miter, sweep, demand->either[0]);
        const int second = encode_value(miter, sweep, demand->either[1]);
        SOLVER_CLAUSE(solver, -*reason, first, second);
    }
    if (count != 1)
        solver_clause(solver, reasons, 1 + count);
    return length;
}

static int encode_demanded(struct miter *miter, const struct pattern_sweep *sweep, uint32_t node)
{
    uint32_t length = 0;
    miter->above[length++] = node;
    for (uint32_t next = 0; next < lesser(length, sweep->rules->readers); next++)
        if (!miter->has_demands[miter->above[next]])
            length = encode_demands(miter, sweep, miter->above[next], length);
    return demanded_variable(miter, node);
}

static void learn(struct miter *miter, struct pattern_sweep *sweep, uint32_t node)
{
    for (struct assigned_input *input = miter->inputs; input < miter->inputs + miter->num_inputs;
         input++)
        input->value = solver_value(&miter->solver, miter->value_of[input->node]);
    pool_learn(sweep, miter->inputs, miter->num_inputs, node);
    miter->refutations++;
}

enum answer miter_find_difference(struct miter *miter, struct pattern_sweep *sweep, uint32_t node,
                                  uint32_t literal)
{
    struct solver *solver = &miter->solver;
    if (miter->refutations >= REFUTATIONS_A_SOLVER && solver->variables > FEW_VARIABLES)
        miter_forget(miter, sweep);
    const uint64_t work_before = solver->library ? solver->work : 0;
    if (!solver->library) {
        solver_open(solver, miter->deadline);
        miter->value_of[0] = SOLVER_FALSE;
    }
    const int old = encode_value(miter, sweep, 2 * node);
    const int now = encode_value(miter, sweep, literal);
    const int demanded = encode_demanded(miter, sweep, node);
    enum answer answer = ANSWER_IMPOSSIBLE;
    for (int sign = 1; sign >= -1 && answer == ANSWER_IMPOSSIBLE; sign -= 2) {
        const int assumed[] = {sign * old, -sign * now, demanded};
        answer = solver_solve(solver, assumed, COUNT_OF(assumed), (int)sweep->rules->conflicts);
    }
    if (answer == ANSWER_SATISFIABLE)
        learn(miter, sweep, node);
    sweep->work += solver->work - work_before;
    return answer;
}
