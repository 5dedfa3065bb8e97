/* Which of the table's rows the kernels get, and in what order. */
#pragma once
#include "core/deadline.h"
#include "core/table.h"

/* The specified rows, those with few 1s among their inputs first. Where rows contradict each other
 * the commonest stays, and `dropped` counts the others. The caller frees the list. */
uint32_t *list_consistent_rows(const struct table *table, size_t *count, size_t *dropped,
                               const struct deadline *deadline);
