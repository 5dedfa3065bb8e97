/* The folder of --pareto: a circuit for each point of the front, and front.csv to list them. */
#pragma once
#include "core/deadline.h"
#include "io/checkpoint/checkpoint.h"
#include "run/options.h"

/* Makes the folder, and refuses one that cannot be written to. */
bool front_prepare(const struct options *options, struct error *err);
/* The caller has verified every champion. */
bool front_write(const struct checkpoint *record, const struct options *options,
                 struct number_format number, const struct deadline *patience, struct error *err);
/* Of a level's circuit, and of the list. The caller frees them. */
char *front_path(const struct options *options, unsigned level);
char *front_table_path(const struct options *options);
