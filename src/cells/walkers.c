#include "cells/walkers.h"

struct standing standing_of(const struct network *network, const struct technology *technology,
                            uint32_t max_delay)
{
    const struct network_size size = network_measure(network, technology);
    return (struct standing){max_delay && size.delay > max_delay ? size.delay - max_delay : 0,
                             size.cost};
}

bool stands_better(struct standing a, struct standing b)
{
    return a.lateness != b.lateness ? a.lateness < b.lateness : a.cost < b.cost;
}

uint32_t count_walkers(const struct colony *colony)
{
    return colony->islands * colony->population;
}

bool fits_whole(const struct studio *studio, const struct network *network)
{
    return studio->rows.words && visit_fits(&studio->kit, network, studio->rows.words);
}

uint32_t draw_heat_near(uint32_t heat, uint32_t percent, struct stream *stream)
{
    const uint32_t varied = heat * (100 - percent + draw_below(stream, 2 * percent + 1)) / 100;
    return greater(LEAST_HEAT, lesser(varied, MOST_HEAT));
}

void put_walker(struct cell_walker *walker, const struct network *network, uint32_t heat)
{
    const struct network copy = network_copy(network);
    network_free(&walker->network);
    walker->network = copy;
    walker->heat = heat;
}
