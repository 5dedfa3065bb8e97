/* Verilog's attributes, (* keep, init = 1'b0 *), and the parameters of instances, #(.WIDTH(8)).
 * Their values stay text. */
#pragma once
#include "io/circuits/verilog.h"
#include "io/circuits/verilog_operands.h"

/* `attributes` is what tokens.attributes was, in each of these. */
bool has_attribute(const char *attributes, const char *name);
/* Both append to the module's properties. */
void verilog_keep_attributes(struct verilog *verilog, const char *attributes);
bool verilog_read_parameters(struct verilog *verilog);

/* Gives the signal's nets the value of the attribute init, if it is there. */
bool verilog_set_initial(struct verilog *verilog, const char *attributes,
                         const struct signal *signal);
