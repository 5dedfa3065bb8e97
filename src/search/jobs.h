/* What a tribe's state asks of the kernels in the coming epoch. */
#pragma once
#include "kernels/arena.h"
#include "search/state.h"

struct job tribe_job(const struct search *search, const struct tribe *tribe);
/* Sets the room and the work of an island's task, from its summary of the last epoch. */
void size_task(const struct search *search, const struct job *job, const struct summary *summary,
               struct task *task);

/* In thousandths of a gate. */
uint32_t tribe_temperature(const struct search *search, const struct tribe *tribe);
uint32_t typical_arena_bytes(const struct search *search, const struct tribe *tribe);
/* Whether a correct circuit with this sample does better on the whole table. */
bool whole_table_suits(const struct search *search, uint32_t gates, uint32_t sample_rows);
/* The error that a seed's rows may have under a bound on the mean. */
uint32_t first_tolerance(const struct search *search, unsigned level);
