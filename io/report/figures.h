/* The report's plots, each as one SVG element. */
#pragma once
#include "io/checkpoint/front.h"

#include <stdio.h>

/* `weighted` plots the cost in place of the number of gates. Both need a champion. */
void draw_progress(FILE *out, const struct checkpoint *run, unsigned level, bool weighted);
void draw_lineage(FILE *out, const struct saved_champion *champion);

/* Size against error, or if `metric` is METRIC_EXACT against depth or a library's delay. Needs a
 * point. */
void draw_front(FILE *out, const struct checkpoint *run, const struct front_point *front,
                unsigned count, enum error_metric metric, bool weighted);
