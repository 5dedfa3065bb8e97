#include "search/shipping.h"

#include "core/memory.h"

#include <stdlib.h>

/* The mailbox holds what this rank sends, by destination, and then what it receives from the other
 * ranks, by origin. What stays on the rank is read where it was packed. */
struct manifest {
    struct ranks *ranks;
    size_t *sent_to, *received_from; /* words: first how many, then where each rank's next go */
    struct shipment *outgoing, *incoming;
    size_t num_outgoing, num_incoming;
    struct parcel *sends, *receives;
    size_t num_sends, num_receives;
};

/* This rank's part in a route. */
struct leg {
    bool sends, receives;
    size_t *words; /* the entry of the manifest that it counts in, if it has a part */
};

static struct leg leg_of(const struct manifest *manifest, const struct convoy *convoy,
                         struct route route)
{
    const unsigned self = ranks_self(manifest->ranks);
    const unsigned sender = ranks_owner(manifest->ranks, route.from, convoy->islands);
    const unsigned receiver = ranks_owner(manifest->ranks, route.to, convoy->islands);
    if (sender == self)
        return (struct leg){true, receiver == self, manifest->sent_to + receiver};
    return (struct leg){false, receiver == self, manifest->received_from + sender};
}

/* Adds the convoy's boxes and their words to the totals. */
static void count_boxes(struct manifest *manifest, const struct convoy *convoy, size_t *boxes,
                        size_t *words)
{
    for (size_t i = 0; i < convoy->num_routes; i++) {
        const struct leg leg = leg_of(manifest, convoy, convoy->routes[i]);
        if (!leg.sends && !leg.receives)
            continue;
        *leg.words += (size_t)convoy->walkers * convoy->box_words;
        *words += (size_t)convoy->walkers * convoy->box_words;
        *boxes += convoy->walkers;
    }
}

/* Turns the counts into places, from `at` on, and lists a parcel for each other rank. */
static size_t list_parcels(const struct ranks *ranks, size_t *counts, size_t *at, void *mailbox,
                           struct parcel *parcels)
{
    size_t num_parcels = 0;
    for (unsigned rank = 0; rank < ranks_count(ranks); rank++) {
        const size_t words = counts[rank];
        if (words && rank != ranks_self(ranks))
            parcels[num_parcels++] =
                (struct parcel){rank, (uint32_t *)mailbox + *at, words * sizeof(uint32_t)};
        counts[rank] = *at;
        *at += words;
    }
    return num_parcels;
}

static void list_shipments(struct manifest *manifest, const struct convoy *convoy,
                           enum hop_kind kind)
{
    const uint32_t first =
        ranks_block(manifest->ranks, ranks_self(manifest->ranks), convoy->islands).first;
    for (size_t i = 0; i < convoy->num_routes; i++) {
        const struct route route = convoy->routes[i];
        const struct leg leg = leg_of(manifest, convoy, route);
        for (uint32_t place = 0; (leg.sends || leg.receives) && place < convoy->walkers; place++) {
            struct shipment shipment = {.population = convoy->population,
                                        .island = route.from - first,
                                        .place = place,
                                        .box_words = convoy->box_words,
                                        .box = *leg.words,
                                        .hop = {convoy->epoch, route.from, route.to, kind}};
            *leg.words += convoy->box_words;
            if (leg.sends)
                manifest->outgoing[manifest->num_outgoing++] = shipment;
            shipment.island = route.to - first;
            if (leg.receives)
                manifest->incoming[manifest->num_incoming++] = shipment;
        }
    }
}

static bool carry_out(const struct carrier *carrier, const struct manifest *manifest,
                      struct error *err)
{
    for (size_t i = 0; i < manifest->num_sends; i++)
        *carrier->bytes_sent += manifest->sends[i].size;
    return backend_ship(carrier->backend, SHIP_PACK, manifest->outgoing, manifest->num_outgoing,
                        err) &&
           transport_exchange(carrier->transport, manifest->sends, manifest->num_sends,
                              manifest->receives, manifest->num_receives, err) &&
           backend_ship(carrier->backend, SHIP_UNPACK, manifest->incoming, manifest->num_incoming,
                        err);
}

bool ship_walkers(const struct carrier *carrier, const struct convoy *convoys, size_t count,
                  enum hop_kind kind, struct error *err)
{
    const unsigned ranks = ranks_count(carrier->ranks);
    struct manifest manifest = {.ranks = carrier->ranks,
                                .sent_to = allocate(ranks, sizeof(size_t)),
                                .received_from = allocate(ranks, sizeof(size_t)),
                                .sends = allocate(ranks, sizeof(struct parcel)),
                                .receives = allocate(ranks, sizeof(struct parcel))};
    size_t boxes = 0, words = 0;
    for (size_t i = 0; i < count; i++)
        count_boxes(&manifest, convoys + i, &boxes, &words);
    manifest.outgoing = allocate(boxes, sizeof *manifest.outgoing);
    manifest.incoming = allocate(boxes, sizeof *manifest.incoming);
    uint32_t *mailbox = backend_mailbox(carrier->backend, words, err);
    if (mailbox) {
        size_t at = 0;
        manifest.num_sends =
            list_parcels(carrier->ranks, manifest.sent_to, &at, mailbox, manifest.sends);
        manifest.num_receives =
            list_parcels(carrier->ranks, manifest.received_from, &at, mailbox, manifest.receives);
        for (size_t i = 0; i < count; i++)
            list_shipments(&manifest, convoys + i, kind);
    }
    const bool ok = mailbox && carry_out(carrier, &manifest, err);
    free(manifest.sent_to);
    free(manifest.received_from);
    free(manifest.sends);
    free(manifest.receives);
    free(manifest.outgoing);
    free(manifest.incoming);
    return ok;
}
