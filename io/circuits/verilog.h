/* The state of the Verilog reader. Statements (verilog_module) are made of expressions
 * (verilog_expression), which apply operators (verilog_values) to names and constants
 * (verilog_operands). */
#pragma once
#include "io/circuits/hierarchy.h"
#include "io/circuits/verilog_tokens.h"

struct verilog {
    struct tokens tokens;
    struct hierarchy hierarchy;
    struct module *module;
    GHashTable *signals;     /* of the module */
    GHashTable *pin_numbers; /* from 1 */
    GArray *bits;            /* of the statement's values */
    size_t bits_allowed;     /* so that a short file cannot ask for much memory */
    struct error *err;
};

static inline struct netlist *verilog_netlist(const struct verilog *verilog)
{
    return &verilog->module->netlist;
}
