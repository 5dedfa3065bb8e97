/* Writes a frame's cells, and a library's, as Verilog instances. */
#pragma once
#include "io/circuits/listing.h"

/* Refuses cells that Verilog cannot express. */
bool verilog_check_cells(const struct frame *frame, const struct name_rules *rules,
                         struct error *err);

/* The attribute that gives initial values to a declaration, if any of its bits has one.
 * `initial` has them as struct frame does, the low bit first. */
void verilog_write_initial(FILE *stream, const char *initial, size_t width);
/* Declares the nets that the cells drive and that are no ports, and renames their wires. `taken`
 * has the module's identifiers. */
void verilog_declare_cell_nets(struct listing *listing, struct name_set *taken);
void verilog_write_instances(const struct listing *listing, struct name_set *taken,
                             const struct name_rules *rules);
/* The listing's own cells, which are a library's. */
void verilog_write_library_cells(const struct listing *listing, struct name_set *taken);
