#include "search/shipping.h"

#include "core/memory.h"
#include "mpi/transport.h"

#include <stdlib.h>

/* The mailbox holds what this rank sends, by destination, and then what it receives from the other
 * ranks, by origin. What stays on the rank is read where it was packed. */
struct manifest {
    size_t *sent_to, *received_from; /* boxes: first counts, then each rank's next box */
    struct shipment *outgoing, *incoming;
    unsigned num_outgoing, num_incoming;
    struct parcel *sends, *receives;
    size_t num_sends, num_receives;
};

static uint32_t largest_record(const struct archipelago *archipelago)
{
    uint32_t words = 0;
    for (unsigned i = 0; i < archipelago->num_attempts; i++)
        words = greater(words, (uint32_t)~archipelago->attempts[i].census.least.record_words);
    return words;
}

static unsigned owner_of(const struct instance *instance, uint32_t island)
{
    return ranks_owner(instance->ranks, island, instance->settings.islands);
}

static bool is_local(const struct instance *instance, uint32_t island)
{
    return island - instance->block.first < instance->block.count;
}

static size_t count_boxes(const struct instance *instance, const struct route *routes, size_t count,
                          unsigned walkers, struct manifest *manifest)
{
    size_t boxes = 0;
    for (const struct route *route = routes; route < routes + count; route++) {
        if (is_local(instance, route->from))
            manifest->sent_to[owner_of(instance, route->to)] += walkers;
        else if (is_local(instance, route->to))
            manifest->received_from[owner_of(instance, route->from)] += walkers;
        else
            continue;
        boxes += walkers;
    }
    return boxes;
}

/* Turns the counts into first boxes, from `box` on, and lists a parcel for each other rank. */
static size_t list_parcels(const struct instance *instance, size_t *counts, size_t *box,
                           void *mailbox, uint32_t box_words, struct parcel *parcels)
{
    size_t num_parcels = 0;
    for (unsigned rank = 0; rank < ranks_count(instance->ranks); rank++) {
        const size_t boxes = counts[rank];
        if (boxes && rank != ranks_self(instance->ranks))
            parcels[num_parcels++] = (struct parcel){rank, (uint32_t *)mailbox + *box * box_words,
                                                     boxes * box_words * sizeof(uint32_t)};
        counts[rank] = *box;
        *box += boxes;
    }
    return num_parcels;
}

static void list_shipments(const struct instance *instance, struct route route, unsigned walkers,
                           enum hop_kind kind, struct manifest *manifest)
{
    const bool sends = is_local(instance, route.from), receives = is_local(instance, route.to);
    if (!sends && !receives)
        return;
    size_t *box = sends ? manifest->sent_to + owner_of(instance, route.to)
                        : manifest->received_from + owner_of(instance, route.from);
    const struct hop hop = {(uint32_t)instance->status.epochs, route.from, route.to, kind};
    for (uint32_t place = 0; place < walkers; place++, ++*box) {
        if (sends)
            manifest->outgoing[manifest->num_outgoing++] =
                (struct shipment){route.from - instance->block.first, place, (uint32_t)*box, hop};
        if (receives)
            manifest->incoming[manifest->num_incoming++] =
                (struct shipment){route.to - instance->block.first, place, (uint32_t)*box, hop};
    }
}

static bool carry_out(struct instance *instance, const struct manifest *manifest, struct error *err)
{
    for (size_t i = 0; i < manifest->num_sends; i++)
        instance->traffic.bytes_sent += manifest->sends[i].size;
    return backend_pack(instance->backend, manifest->outgoing, manifest->num_outgoing, err) &&
           transport_exchange(instance->transport, manifest->sends, manifest->num_sends,
                              manifest->receives, manifest->num_receives, err) &&
           backend_unpack(instance->backend, manifest->incoming, manifest->num_incoming, err);
}

bool ship_walkers(struct instance *instance, const struct route *routes, size_t count,
                  unsigned walkers, enum hop_kind kind, struct error *err)
{
    const unsigned ranks = ranks_count(instance->ranks);
    const uint32_t box_words = largest_record(&instance->archipelago);
    struct manifest manifest = {.sent_to = allocate(ranks, sizeof(size_t)),
                                .received_from = allocate(ranks, sizeof(size_t)),
                                .sends = allocate(ranks, sizeof(struct parcel)),
                                .receives = allocate(ranks, sizeof(struct parcel))};
    const size_t boxes = count_boxes(instance, routes, count, walkers, &manifest);
    manifest.outgoing = allocate(boxes, sizeof *manifest.outgoing);
    manifest.incoming = allocate(boxes, sizeof *manifest.incoming);
    uint32_t *mailbox = backend_mailbox(instance->backend, boxes, box_words, err);
    if (mailbox) {
        size_t box = 0;
        manifest.num_sends =
            list_parcels(instance, manifest.sent_to, &box, mailbox, box_words, manifest.sends);
        manifest.num_receives = list_parcels(instance, manifest.received_from, &box, mailbox,
                                             box_words, manifest.receives);
        for (size_t i = 0; i < count; i++)
            list_shipments(instance, routes[i], walkers, kind, &manifest);
    }
    const bool ok = mailbox && carry_out(instance, &manifest, err);
    free(manifest.sent_to);
    free(manifest.received_from);
    free(manifest.sends);
    free(manifest.receives);
    free(manifest.outgoing);
    free(manifest.incoming);
    return ok;
}
