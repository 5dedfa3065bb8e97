/* A circuit as a file gives it: nets in any order, which may be read before they are driven.
 * A literal is 2 * net, plus 1 if inverted, and net 0 is the constant 0. */
#pragma once
#include "core/circuit.h"

#include <glib.h>

enum { MAX_NETS = 4 * MAX_CIRCUIT_GATES, NOT_A_VECTOR = INT32_MIN };

enum net_kind { NET_UNDRIVEN, NET_CONSTANT, NET_INPUT, NET_CELL, NET_ALIAS, NET_GATE };

struct net {
    const char *name;   /* NULL for a net inside a cell */
    int32_t bit;        /* its index in the vector `name`, or NOT_A_VECTOR */
    uint32_t line;      /* of its driver, or else of its first mention */
    uint8_t kind;       /* an enum net_kind */
    char initial;       /* as in struct frame */
    bool is_unknown;    /* a constant x or z */
    uint16_t type;      /* from 1, of a library's cell whose inputs are the nets just before it */
    struct gate driver; /* an alias has only `a` */
};

/* A port of the netlist: `width` nets in a row, low bit first. */
struct pin {
    const char *name;
    uint32_t first_net, width;
    bool is_output, is_signed;
};

struct netlist {
    GArray *nets, *pins;
    GHashTable *nets_by_name;
    GStringChunk *names;
    size_t line; /* the reader keeps this up to date, for messages */
};

struct netlist netlist_new(void);
void netlist_free(struct netlist *netlist);

static inline struct net *netlist_net(const struct netlist *netlist, uint32_t literal)
{
    return &g_array_index(netlist->nets, struct net, literal / 2);
}

/* A copy that lasts as long as the netlist. */
const char *netlist_keep(struct netlist *netlist, const char *name);
/* The literal of a new, undriven net. `name` must last as long as the netlist. */
uint32_t netlist_add(struct netlist *netlist, const char *name, int32_t bit);
/* The literal of the net of that name, which is added if it is new. */
uint32_t netlist_named(struct netlist *netlist, const char *name);
/* "name" or "name[bit]"; g_free it. */
char *net_full_name(const struct net *net);

/* Gives an undriven net its driver, exactly as given. Refuses a second driver. */
bool netlist_connect(struct netlist *netlist, uint32_t net, enum net_kind kind, struct gate driver,
                     struct error *err);
/* These add a pin of one net. The first leaves the net as it is. */
void netlist_add_pin(struct netlist *netlist, uint32_t net, bool is_output);
bool netlist_add_input(struct netlist *netlist, uint32_t net, struct error *err);
void netlist_add_output(struct netlist *netlist, uint32_t net);

/* The literals of the input nets or of the output nets, in port order. */
GArray *netlist_port_nets(const struct netlist *netlist, bool outputs);
/* Every net's number, after those that drive it; free it. NULL if there is a loop. */
uint32_t *netlist_order(const struct netlist *netlist, struct error *err);

/* The gates that the outputs depend on, with the pins as ports. Refuses loops, and undriven nets
 * that reach an output. */
bool netlist_to_circuit(const struct netlist *netlist, struct circuit *circuit, struct error *err);

/* Refuses the sizes that no circuit can have, before anything is allocated for them. */
bool check_circuit_size(uint64_t inputs, uint64_t outputs, uint64_t gates, struct error *err);
