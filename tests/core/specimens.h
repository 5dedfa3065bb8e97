/* Seeded circuits and tables, and a one-row-at-a-time evaluator to judge the real ones by. */
#pragma once
#include "core/goal.h"

#include <setjmp.h>
#include <stdarg.h>

/* cmocka has a macro of the same name as our function. */
#include <cmocka.h>
#undef fail

uint32_t random_below(uint64_t *seed, uint32_t limit);

/* Gates of every type, with inverted and constant operands. */
struct circuit random_circuit(uint64_t *seed, unsigned inputs, unsigned outputs, unsigned gates);
struct table table_of(const struct circuit *circuit);
/* Random rows with the circuit's outputs. */
struct table listed_table_of(uint64_t *seed, const struct circuit *circuit, size_t rows);
/* Rows as "01-1": one string an output, row 0 first. The list ends with NULL. */
struct table table_from_text(unsigned inputs, const char *const *columns);
void free_some_values(uint64_t *seed, struct table *table, unsigned percent);

void evaluate_slowly(const struct circuit *circuit, const struct table *table, size_t row,
                     bool *outputs);
void assert_right_on_table(const struct circuit *circuit, const struct table *table);

struct gate_set gate_set_of(const char *gates, const char *costs);
void assert_message_has(const struct error *err, const char *part);
