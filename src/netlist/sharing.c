#include "netlist/sharing.h"

#include "core/memory.h"
#include "search/stored.h"

#include <stdlib.h>

static GByteArray *store_block(const struct circuit *results, struct block block, uint32_t *sizes)
{
    GByteArray *bytes = g_byte_array_new();
    for (uint32_t i = block.first; i < block.first + block.count; i++)
        if (results[i].outputs) {
            g_autoptr(GByteArray) stored = store_nodes(results + i);
            g_byte_array_append(bytes, stored->data, stored->len);
            sizes[i] = stored->len;
        }
    return bytes;
}

static bool receive_block(struct ranks *ranks, unsigned sender, const struct visits *visits,
                          const uint32_t *sizes)
{
    const struct block block = ranks_block(ranks, sender, visits->count);
    size_t total = 0, at = 0;
    for (uint32_t i = block.first; i < block.first + block.count; i++)
        total += sizes[i];
    uint8_t *bytes = allocate(total, 1);
    ranks_broadcast(ranks, sender, bytes, total);
    bool ok = true;
    for (uint32_t i = block.first; i < block.first + block.count; at += sizes[i++])
        if (sizes[i])
            ok &= load_nodes(visits->results + i, &visited_part(visits, i)->circuit.ports,
                             bytes + at, sizes[i]);
    free(bytes);
    return ok;
}

bool share_results(struct ranks *ranks, const struct visits *visits, struct error *err)
{
    if (ranks_count(ranks) == 1)
        return true;
    const unsigned self = ranks_self(ranks);
    g_autofree uint32_t *sizes = allocate(visits->count, sizeof *sizes);
    g_autoptr(GByteArray) own = store_block(visits->results, visits->own, sizes);
    ranks_share_blocks(ranks, sizes, visits->count, sizeof *sizes);
    bool ok = true;
    for (unsigned sender = 0; sender < ranks_count(ranks); sender++)
        if (sender == self)
            ranks_broadcast(ranks, sender, own->data, own->len);
        else
            ok &= receive_block(ranks, sender, visits, sizes);
    return ranks_agree(ranks, ok || fail(err, "a circuit from another rank arrived damaged"), err);
}
