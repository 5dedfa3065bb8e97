/* The plain evaluator that judges every circuit before it is written.
 * It shares no code with the kernels. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"

struct score {
    size_t rows, wrong_rows; /* rows on which some output is specified */
    size_t bits[MAX_OUTPUTS], wrong_bits[MAX_OUTPUTS];
    size_t first_wrong_row; /* if wrong_rows > 0 */
    bool numeric;           /* the outputs can be read as a number, so the next three are set */
    uint64_t worst_error, total_error;
    size_t worst_row;
};

/* The circuit and the table have the same numbers of inputs and outputs. */
void circuit_score(const struct circuit *circuit, const struct table *table,
                   struct number_format number, struct score *score);
/* The same, but false if the deadline comes first. */
bool circuit_score_in_time(const struct circuit *circuit, const struct table *table,
                           struct number_format number, const struct deadline *deadline,
                           struct score *score);
/* What bounds_error_budget limits, and the same in the units of the bound. */
uint64_t score_amount(const struct score *score, enum error_metric metric);
double score_error(const struct score *score, enum error_metric metric);
bool score_within(const struct score *score, const struct bounds *bounds);
/* The same with no score, so it stops at the first sign that the bounds on error are missed. The
 * goal fits the table. False also if the deadline comes first. */
bool circuit_is_within(const struct circuit *circuit, const struct table *table,
                       const struct goal *goal, const struct deadline *deadline);

/* The gate set and the depth, which need no table. Fails with the first that is missed. */
bool circuit_has_form(const struct circuit *circuit, const struct goal *goal, struct error *err);
/* The function, the gate set and the depth together. Fails with the first thing that is missed. */
bool circuit_meets(const struct circuit *circuit, const struct table *table,
                   const struct goal *goal, struct error *err);
/* The same. It also gives the score, unless it refuses the circuit or the goal for this table. */
bool circuit_judge(const struct circuit *circuit, const struct table *table,
                   const struct goal *goal, struct score *score, struct error *err);

/* The circuit's outputs on one row of the table. */
void circuit_evaluate_row(const struct circuit *circuit, const struct table *table, size_t row,
                          bool *outputs);
/* The circuit's full table, with its port names. Refuses too many inputs or outputs. There is a
 * table to free only if it is done. */
enum outcome circuit_to_table(const struct circuit *circuit, struct table *table,
                              const struct deadline *deadline, struct error *err);
