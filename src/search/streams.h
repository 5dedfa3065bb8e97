/* Every random choice of a run comes from its seed, through Philox. */
#pragma once
#include "kernels/random.h"

#include <Random123/philox.h>

enum purpose {
    FOR_ISLAND,
    FOR_ATTEMPT,
    FOR_SELECTION,
    FOR_MIGRATION,
    FOR_TABLE,
    FOR_SHUFFLE,
    FOR_SWEEP,
    FOR_BREEDING,
    FOR_NETLIST,
    FOR_CELLS,
    FOR_LINEAR
};

static inline struct stream stream_for(uint64_t seed, enum purpose purpose, uint64_t epoch,
                                       uint32_t index)
{
    const philox4x32_ctr_t counter = {{purpose, index, (uint32_t)epoch, (uint32_t)(epoch >> 32)}};
    const philox4x32_key_t key = {{(uint32_t)seed, (uint32_t)(seed >> 32)}};
    const philox4x32_ctr_t bits = philox4x32(counter, key);
    return (struct stream){bits.v[0], bits.v[1]};
}

static inline bool draw_odds(struct stream *stream, uint32_t per_cent)
{
    return draw_below(stream, 100) < per_cent;
}
