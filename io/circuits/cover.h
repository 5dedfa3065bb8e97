/* The rows under a BLIF .names line, which list where its net is 1 or else where it is 0. */
#pragma once
#include "io/circuits/netlist.h"

struct cover {
    GArray *nets;   /* the literals of the inputs and then of the output; empty between covers */
    GString *cubes; /* one character an input, row after row */
    size_t num_rows, line;
    char value; /* '0' or '1', once there is a row */
};

struct cover cover_new(void);
void cover_free(struct cover *cover);

/* `names` is the rest of the .names line. */
bool cover_begin(struct cover *cover, struct netlist *netlist, char *names, struct error *err);
bool cover_add_row(struct cover *cover, const char *row, size_t line, struct error *err);
/* Adds the cover's gates to the netlist. Does nothing between covers. */
bool cover_end(struct cover *cover, struct netlist *netlist, struct error *err);
