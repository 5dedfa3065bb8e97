/* Cuts a netlist into pieces. Neither kind need be convex: stitching sees to loops. */
#pragma once
#include "kernels/random.h"
#include "netlist/piece.h"

struct cutting_rules {
    uint32_t least_inputs, most_inputs; /* each window draws its limit between these */
    uint32_t least_gates, most_gates;
    /* A window stays within a zone, which is a stretch of the gates' order. Enough zones are cut to
     * hold `reach` gates. */
    uint32_t zone_gates, reach;
};

/* Windows: pieces that are grown from random gates to have many gates on few inputs. */
struct pieces cut_windows(const struct circuit *netlist, const struct cutting_rules *rules,
                          struct stream stream, unsigned threads);

/* Parts: up to `most_parts` equal stretches of the gates' order, of at most `gates` each. */
struct pieces cut_parts(const struct circuit *netlist, uint32_t gates, uint32_t most_parts,
                        struct stream stream);
