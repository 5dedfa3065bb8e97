#include "search/harvest.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

struct find {
    struct instance *instance;
    unsigned level;
    uint32_t island; /* over all ranks */
    bool is_local;
    struct shipment shipment;
};

static const struct attempt *best_of_level(const struct archipelago *archipelago, unsigned level)
{
    const struct attempt *best = NULL;
    for (const struct attempt *attempt = archipelago->attempts;
         attempt < archipelago->attempts + archipelago->num_attempts; attempt++)
        if (attempt->level == level &&
            (!best || attempt->census.least.epoch_best < best->census.least.epoch_best))
            best = attempt;
    return best;
}

static void list_finds(struct instance *instance, GArray *finds, size_t *words)
{
    const struct block block = instance->local.block;
    for (unsigned level = 0; level < instance->settings.levels; level++) {
        const struct attempt *best = best_of_level(&instance->archipelago, level);
        if (!best || best->census.least.epoch_best >> 32 >= instance->champions.prices[level])
            continue;
        const uint32_t walker = (uint32_t)best->census.least.epoch_best;
        const uint32_t size = instance->settings.population, island = walker / size;
        const struct find find = {instance,
                                  level,
                                  island,
                                  island - block.first < block.count,
                                  {.population = instance->population,
                                   .island = island - block.first,
                                   .place = walker % size,
                                   .box_words = ~(uint32_t)best->census.least.record_words,
                                   .box = *words}};
        *words += find.shipment.box_words;
        g_array_append_val(finds, find);
    }
}

/* Each box is filled on one rank and zero on the others, so a sum gives all to every rank. */
static bool fetch(const struct batch *batch, const struct find *finds, size_t count,
                  uint32_t *boxes, size_t words, struct error *err)
{
    struct shipment *shipments = allocate(count, sizeof *shipments);
    size_t local = 0;
    for (const struct find *find = finds; find < finds + count; find++)
        if (find->is_local)
            shipments[local++] = find->shipment;
    const bool ok = backend_mailbox(batch->backend, words, err) &&
                    backend_ship(batch->backend, SHIP_PACK_EPOCH_BEST, shipments, local, err) &&
                    backend_read_mailbox(batch->backend, boxes, words, err);
    free(shipments);
    for (const struct find *find = finds; find < finds + count; find++)
        if (!find->is_local)
            memset(boxes + find->shipment.box, 0, find->shipment.box_words * sizeof *boxes);
    if (ok)
        ranks_sum(batch->ranks, (uint64_t *)boxes, words / 2);
    return ok;
}

/* Of the levels from the first, those that an attempt at this one has met. The kernels never see
 * the rows that contradict others, and those alone may exceed a bound. */
static unsigned levels_met(const struct instance *instance, unsigned level)
{
    const struct champion *champions = instance->champions.of_level;
    const struct encoding *encoding = &instance->encoding;
    unsigned levels = 0;
    while (levels < instance->settings.levels &&
           (levels <= level ||
            bounds_same_error(&champions[levels].bounds, &champions[level].bounds)) &&
           encoding->hopeless_rows <=
               bounds_times(&champions[levels].bounds, METRIC_RATE, encoding->specified_rows))
        levels++;
    return levels;
}

static bool take_find(const struct find *find, const uint32_t *record, struct error *err)
{
    struct instance *instance = find->instance;
    if (!walker_record_is_valid(&instance->encoding.problem, record, find->shipment.box_words))
        return fail(err, "the best circuit of island %u arrived damaged", find->island);
    struct circuit circuit = decode_in_gate_set(&instance->encoding, record);
    struct pedigree pedigree = ((const struct walker *)record)->pedigree;
    pedigree.island = find->island;
    crown(&instance->champions, &circuit, &pedigree, levels_met(instance, find->level));
    circuit_free(&circuit);
    return true;
}

bool harvest_epoch_bests(struct batch *batch, struct error *err)
{
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct find));
    size_t words = 0;
    for (size_t i = 0; i < batch->count; i++)
        list_finds(batch->instances[i], list, &words);
    if (!list->len)
        return true;
    const struct find *finds = (const struct find *)list->data;
    uint32_t *boxes = allocate(words, sizeof *boxes);
    bool ok = fetch(batch, finds, list->len, boxes, words, err);
    for (size_t i = 0; ok && i < list->len; i++)
        ok = take_find(finds + i, boxes + finds[i].shipment.box, err);
    free(boxes);
    return ok;
}
