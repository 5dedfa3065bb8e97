/* One delay for each cell of a Liberty library. Tables are all read at the same load and slew,
 * since their own first entries grow with a cell's strength. */
#pragma once
#include "io/library/liberty_tree.h"

struct delay_model {
    GHashTable *templates; /* statements by name */
    double load;           /* twice the median capacitance of an input pin */
    double slew;           /* the median of the tables' first input transitions */
};

struct delay_model delay_model_new(const struct statement *library);
void delay_model_free(struct delay_model *model);

/* The slowest rise or fall of an output pin; 1 if it has no timing. Refuses a malformed table. */
bool pin_delay(const struct delay_model *model, const struct statement *pin, double *delay,
               struct error *err);
