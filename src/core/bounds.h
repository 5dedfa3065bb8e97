/* How deep and how wrong a circuit may be. Each metric may have a bound, and all of them must hold.
 * With none, the circuit must be exact. */
#pragma once
#include "core/error.h"

#include <stddef.h>
#include <stdint.h>

enum { BOUND_SCALE = 1000000 }; /* error bounds are kept in millionths */

/* Checkpoints store these numbers. */
enum error_metric {
    METRIC_EXACT, /* stands for none */
    METRIC_WCE,   /* worst absolute error */
    METRIC_MAE,   /* mean absolute error */
    METRIC_RATE,  /* share of wrong rows */
    NUM_METRICS
};

#define EACH_METRIC(metric)                                                                        \
    for (enum error_metric metric = METRIC_WCE; (metric) < NUM_METRICS; (metric)++)

struct metric_row {
    const char *name, *title;
    const char *values;   /* in words */
    uint64_t step, limit; /* of its bound, in millionths */
    bool numeric;         /* it reads the outputs as a number */
    bool is_mean;         /* over the rows, and not the worst of them */
};

extern const struct metric_row metric_table[NUM_METRICS];

struct bounds {
    unsigned max_depth; /* 0 for none */
    uint32_t max_delay; /* of library cells, in thousandths; 0 for none */
    bool has[NUM_METRICS];
    uint64_t millionths[NUM_METRICS]; /* 0 for a metric with no bound */
};

/* Of two bounds on one metric, the tighter stays. */
void bounds_add(struct bounds *bounds, enum error_metric metric, uint64_t millionths);
/* Adds each of a list such as "wce=8,mae=2.5,rate=10%". */
bool bounds_parse_error(struct bounds *bounds, const char *text, struct error *err);
/* A number such as "0.45", in the library's unit of time. */
bool bounds_parse_delay(struct bounds *bounds, const char *text, struct error *err);

struct bounds_text {
    char text[32 * NUM_METRICS];
};

/* The one spelling of the error bounds, such as "wce=8,rate=0.1"; empty if there is none. With a
 * comma or a blank between them, bounds_parse_error reads it back. */
struct bounds_text bounds_error_text(const struct bounds *bounds, char separator);
bool bounds_same_error(const struct bounds *a, const struct bounds *b);

/* The first that has a bound, for where only one can be shown; METRIC_EXACT if none has. */
enum error_metric bounds_first_metric(const struct bounds *bounds);
bool bounds_are_exact(const struct bounds *bounds);
bool bounds_are_numeric(const struct bounds *bounds);

double bounds_value(const struct bounds *bounds, enum error_metric metric);
/* The bound as an integer: the largest error of a row (wce), the largest sum of errors (mae) or the
 * most wrong rows (rate), over `rows` specified rows. 0 if the metric has none. */
uint64_t bounds_error_budget(const struct bounds *bounds, enum error_metric metric, size_t rows);
/* Whether even one of so many rows may be wrong. */
bool bounds_allow_error(const struct bounds *bounds, size_t rows);
