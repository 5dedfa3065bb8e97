/* What a tribe's state asks of the kernels in the coming epoch. */
#pragma once
#include "kernels/arena.h"
#include "search/state.h"

/* Over the tribe's islands, or of its seed if it is newborn. */
uint32_t mean_gates(const struct tribe *tribe);
uint32_t mean_rows(const struct tribe *tribe);

struct job tribe_job(const struct search *search, const struct tribe *tribe);
/* Sets the room and the work of an island's task, from its summary of the last epoch. Large
 * circuits leave room for fewer walkers, so that a GPU still runs all at once. */
void size_task(const struct search *search, const struct job *job, const struct summary *summary,
               struct task *task);

/* Whether a correct circuit with this sample does better on the whole table. */
bool whole_table_suits(const struct search *search, uint32_t gates, uint32_t sample_rows);
/* The error that each row may have at first: the bound, be it on the worst or on the mean. */
uint32_t first_tolerance(const struct search *search, unsigned level);
