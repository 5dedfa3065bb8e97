#include "netlist/solver.h"

#include <ccadical.h>
#include <limits.h>

enum { IPASIR_SATISFIABLE = 10, IPASIR_UNSATISFIABLE = 20 };

/* What the steps cost, in the units of solver.work. */
enum {
    WORK_OPEN = 6000,
    WORK_LITERAL = 12,
    WORK_CALL = 300,
    WORK_CONFLICT = 500,
    WORK_ASSIGNMENT = 8
};

static int is_late(void *context)
{
    const struct solver *solver = context;
    return deadline_passed(solver->deadline);
}

uint64_t solver_conflict_work(const struct solver *solver)
{
    return WORK_CONFLICT + (uint64_t)solver->variables;
}

// NOLINTNEXTLINE(readability-non-const-parameter): the library's type of callback
static void count_conflict(void *context, int *learned_clause)
{
    (void)learned_clause;
    struct solver *solver = context;
    solver->conflicts++;
    solver->work += solver_conflict_work(solver);
}

void solver_open(struct solver *solver, const struct deadline *deadline)
{
    *solver = (struct solver){.library = ccadical_init(), .deadline = deadline, .work = WORK_OPEN};
    /* The questions are many and easy, so neither timing them nor simplifying for them pays. */
    static const char *const switched_off[] = {"profile", "inprocessing", "lucky", "stabilize"};
    for (size_t i = 0; i < sizeof switched_off / sizeof *switched_off; i++)
        ccadical_set_option(solver->library, switched_off[i], 0);
    ccadical_set_option(solver->library, "quiet", 1);
    if (deadline)
        ccadical_set_terminate(solver->library, solver, is_late);
    ccadical_set_learn(solver->library, solver, INT_MAX, count_conflict);
    const int constant = solver_variable(solver);
    SOLVER_CLAUSE(solver, -constant);
}

void solver_close(struct solver *solver)
{
    if (solver->library)
        ccadical_release(solver->library);
    solver->library = NULL;
}

int solver_variable(struct solver *solver)
{
    return ++solver->variables;
}

void solver_clause(struct solver *solver, const int *literals, size_t count)
{
    for (size_t i = 0; i < count; i++)
        ccadical_add(solver->library, literals[i]);
    ccadical_add(solver->library, 0);
    solver->work += WORK_LITERAL * count;
}

void solver_define(struct solver *solver, int gate, bool is_xor, int a, int b)
{
    if (is_xor) {
        SOLVER_CLAUSE(solver, -gate, a, b);
        SOLVER_CLAUSE(solver, -gate, -a, -b);
        SOLVER_CLAUSE(solver, gate, -a, b);
        SOLVER_CLAUSE(solver, gate, a, -b);
    } else {
        SOLVER_CLAUSE(solver, -gate, a);
        SOLVER_CLAUSE(solver, -gate, b);
        SOLVER_CLAUSE(solver, gate, -a, -b);
    }
}

int solver_gate(struct solver *solver, bool is_xor, int a, int b)
{
    const int gate = solver_variable(solver);
    solver_define(solver, gate, is_xor, a, b);
    return gate;
}

enum answer solver_solve(struct solver *solver, const int *assumed, size_t count, int conflicts)
{
    for (size_t i = 0; i < count; i++)
        ccadical_assume(solver->library, assumed[i]);
    ccadical_limit(solver->library, "conflicts", conflicts);
    const int status = ccadical_solve(solver->library);
    solver->work += WORK_CALL + 2 * (uint64_t)solver->variables;
    if (status != IPASIR_SATISFIABLE)
        return status == IPASIR_UNSATISFIABLE ? ANSWER_IMPOSSIBLE : ANSWER_UNDECIDED;
    solver->work += WORK_ASSIGNMENT * (uint64_t)solver->variables;
    return ANSWER_SATISFIABLE;
}

bool solver_value(const struct solver *solver, int literal)
{
    /* Versions of the library differ in the sign that they give for a negative literal. */
    const int variable = literal < 0 ? -literal : literal;
    return (ccadical_val(solver->library, variable) > 0) == (literal > 0);
}
