/* An incremental SAT solver whose effort is counted, never timed. Variables are numbered from 1,
 * and a negative number is a variable's complement. A solver belongs to one thread at a time. */
#pragma once
#include "core/deadline.h"

#include <stddef.h>

/* Variable 1 is false in every solution. */
enum { SOLVER_FALSE = 1 };

enum answer { ANSWER_UNDECIDED, ANSWER_SATISFIABLE, ANSWER_IMPOSSIBLE };

struct solver {
    struct CCaDiCaL *library;
    const struct deadline *deadline;
    int variables;
    uint64_t conflicts;
    uint64_t work; /* since it was opened; a unit is roughly 10 ns of a core */
};

/* The solver must not move in memory until it is closed. `deadline` may be NULL. */
void solver_open(struct solver *solver, const struct deadline *deadline);
void solver_close(struct solver *solver);

int solver_variable(struct solver *solver);
void solver_clause(struct solver *solver, const int *literals, size_t count);
#define SOLVER_CLAUSE(solver, ...)                                                                 \
    solver_clause(solver, (const int[]){__VA_ARGS__},                                              \
                  sizeof(const int[]){__VA_ARGS__} / sizeof(int))
/* A new variable that equals the AND, or the XOR, of two literals. */
int solver_gate(struct solver *solver, bool is_xor, int a, int b);
/* The same for a variable that exists. */
void solver_define(struct solver *solver, int gate, bool is_xor, int a, int b);

/* Can the clauses hold with these literals true? Undecided after so many conflicts, or at the
 * deadline. A negative number of conflicts is no limit. */
enum answer solver_solve(struct solver *solver, const int *assumed, size_t count, int conflicts);
/* What each conflict adds to the work, at the present size. */
uint64_t solver_conflict_work(const struct solver *solver);
/* After ANSWER_SATISFIABLE, and until the next clause. */
bool solver_value(const struct solver *solver, int literal);
