/* How deep, how nonlinear and how wrong a circuit may be. Each metric may have a bound, and all of
 * them must hold. With none, the circuit must be exact. */
#pragma once
#include "core/error.h"
#include "core/uint128.h"

#include <stddef.h>
#include <stdint.h>

enum { BOUND_SCALE = 1000000 }; /* error bounds are kept in millionths */

/* Checkpoints store these numbers. */
enum error_metric {
    METRIC_EXACT, /* stands for none */
    METRIC_WCE,   /* worst absolute error */
    METRIC_MAE,   /* mean absolute error */
    METRIC_RATE,  /* share of wrong rows */
    METRIC_MSE,   /* mean squared error */
    METRIC_MRE,   /* mean relative error, over the rows whose right value is not 0 */
    METRIC_WCRE,  /* worst relative error, likewise */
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
    bool is_share;        /* it may be typed in per cent */
};

extern const struct metric_row metric_table[NUM_METRICS];

struct bounds {
    unsigned max_depth;               /* 0 for none */
    uint32_t max_delay;               /* of library cells, in thousandths; 0 for none */
    unsigned max_ands, max_and_depth; /* 0 for none */
    bool exact_zero;                  /* no error on the rows whose right value is 0 */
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
/* Whether the rows' weights make a difference. */
bool bounds_have_mean(const struct bounds *bounds);
bool bounds_limit_ands(const struct bounds *bounds);

double bounds_value(const struct bounds *bounds, enum error_metric metric);
/* The bound times `base`, rounded down: with the rows' number or weight, the largest sum that a
 * mean allows. 0 if the metric has no bound. */
uint128 bounds_times(const struct bounds *bounds, enum error_metric metric, uint128 base);
/* Whether even one of so many rows may be wrong. */
bool bounds_allow_error(const struct bounds *bounds, size_t rows);
