/* Cuts a netlist into pieces. Neither kind need be convex: stitching sees to loops. */
#pragma once
#include "kernels/random.h"
#include "netlist/piece.h"

struct cutting_rules {
    uint32_t least_inputs, most_inputs; /* each window draws its limit between these */
    uint32_t least_gates, most_gates;
};

/* Windows: pieces that are grown from random gates to have many gates on few inputs. */
struct pieces cut_windows(const struct circuit *netlist, const struct cutting_rules *rules,
                          struct stream stream);

/* Parts: `count` in a row, from a random one, of so many equal stretches of the gates' order. */
struct pieces cut_parts(const struct circuit *netlist, uint32_t stretches, uint32_t count,
                        struct stream stream);
