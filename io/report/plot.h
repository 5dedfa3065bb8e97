/* The frame of a figure: axes, ticks, labels and a legend. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

enum { PLOT_WIDTH = 760, PLOT_LEFT = 70, PLOT_RIGHT = PLOT_WIDTH - 24, PLOT_TOP = 34 };

struct axis {
    const char *label;
    double low, high; /* the values at its two ends; above 0 if logarithmic */
    bool logarithmic;
    bool whole;    /* ticks at whole numbers only */
    bool no_ticks; /* the caller labels it */
};

struct plot {
    FILE *out;
    struct axis x, y;
    double height;   /* of the area between the axes */
    double legend_x; /* where the next entry goes */
};

/* An axis with a little room around values from `low` to `high`, which may be equal.
 * It is logarithmic if they are positive and far apart. */
struct axis axis_around(const char *label, double low, double high, bool whole);

/* Opens the SVG element and draws the axes. */
void plot_begin(struct plot *plot, const char *title);
void plot_end(const struct plot *plot);

double plot_x(const struct plot *plot, double value);
double plot_y(const struct plot *plot, double value);

void plot_dot(const struct plot *plot, double x, double y, const char *colour);
/* Adds a swatch and its meaning to the line above the plot. */
void plot_legend(struct plot *plot, const char *colour, const char *meaning);
