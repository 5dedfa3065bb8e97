/* The gates that --gates can list: those of a circuit, and two of three inputs. */
#pragma once
#include "core/circuit.h"
#include "core/technology.h"

enum {
    LISTED_MUX = NUM_GATE_TYPES, /* s ? b : a */
    LISTED_MAJ,
    NUM_LISTED_GATES
};

struct gate_list {
    bool has[NUM_LISTED_GATES];
    uint32_t cost[NUM_LISTED_GATES]; /* in thousandths */
};

const char *listed_gate_name(unsigned gate);

/* A type for each gate of the list, in the order above. The caller frees it. */
struct technology *gate_list_technology(const struct gate_list *list);
