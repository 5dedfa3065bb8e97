/* The plain evaluator that judges every circuit before it is written.
 * It shares no code with the kernels. */
#pragma once
#include "core/deadline.h"
#include "core/goal.h"
#include "core/metrics.h"

/* The circuit and the table have the same numbers of inputs and outputs. */
void circuit_score(const struct circuit *circuit, const struct table *table,
                   struct number_format number, struct score *score);
/* The same, but false if the deadline comes first. */
bool circuit_score_in_time(const struct circuit *circuit, const struct table *table,
                           struct number_format number, const struct deadline *deadline,
                           struct score *score);
/* Whether the bounds on error hold, with no score, so it stops at the first sign that they do not.
 * The goal fits the table. False also if the deadline comes first. */
bool circuit_is_within(const struct circuit *circuit, const struct table *table,
                       const struct goal *goal, const struct deadline *deadline);

/* The gate set, the depth and the ANDs, which need no table. Fails with the first that is missed.
 */
bool circuit_has_form(const struct circuit *circuit, const struct goal *goal, struct error *err);
/* The function and that form together. Fails with the first thing that is missed. */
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
