/* What an attempt's state asks of the kernels in the coming epoch. */
#pragma once
#include "kernels/arena.h"
#include "search/context.h"

struct job attempt_job(const struct context *context, const struct attempt *attempt);
/* Sets the room and the work of an island's task, from its summary of the last epoch. Large
 * circuits leave room for fewer walkers, so that a GPU still runs all at once. */
void size_task(const struct context *context, const struct attempt *attempt, const struct job *job,
               const struct summary *summary, struct task *task);

/* Whether a correct circuit with this sample does better on the whole table. */
bool whole_table_suits(const struct context *context, uint32_t gates, uint32_t sample_rows);
