/* The lists of names in a straight-line program: "x0:x7 carry key[1:10][0:6 8]". */
#pragma once
#include "io/circuits/netlist.h"

/* Appends the literal of each net that `list` names, which is overwritten. With one index,
 * "key[5]" is the net "key5". */
bool slp_read_names(struct netlist *netlist, char *list, GArray *nets, struct error *err);
/* Each name after a blank, with runs such as "x0 x1 x2" as "x0:x2". */
void slp_append_names(GString *line, char *const *names, size_t count);
/* A name_rules.repair, after which a name stands for itself alone. */
void slp_repair_name(GString *name);
