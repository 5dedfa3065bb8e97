/* What a run has found, for the command, a batch's lines and the library alike. */
#pragma once
#include "io/checkpoint/front.h"
#include "run/facts.h"
#include "run/json.h"

/* From RUN_RESULT on: the keys of `run --json`, but for "circuit". */
json_object *result_json(const struct run_facts *run);
/* The best circuit's score on other rows. */
struct score result_score_on(const struct run_facts *run, const struct table *table);
/* The points of --pareto, which the caller frees. NULL if there is no front. */
struct front_point *result_front(const struct run_facts *run, unsigned *count);
