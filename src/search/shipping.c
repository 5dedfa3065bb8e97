#include "search/shipping.h"

#include "core/memory.h"
#include "mpi/transport.h"

#include <stdlib.h>

/* The mailbox holds what this rank sends, by destination, and then what it receives from the other
 * ranks, by origin. What stays on the rank is read where it was packed. */
struct plan {
    size_t *sent_to, *received_from; /* boxes: first counts, then each rank's next box */
    struct shipment *outgoing, *incoming;
    unsigned num_outgoing, num_incoming;
    struct parcel *sends, *receives;
    size_t num_sends, num_receives;
};

static uint32_t largest_record(const struct society *society)
{
    uint32_t words = 0;
    for (unsigned i = 0; i < society->num_tribes; i++)
        words = greater(words, (uint32_t)~society->tribes[i].census.least.record_words);
    return words;
}

static unsigned owner_of(const struct search *search, uint32_t island)
{
    return ranks_owner(search->ranks, island, search->settings.islands);
}

static bool is_local(const struct search *search, uint32_t island)
{
    return island - search->block.first < search->block.count;
}

static size_t count_boxes(const struct search *search, const struct route *routes, size_t count,
                          unsigned walkers, struct plan *plan)
{
    size_t boxes = 0;
    for (const struct route *route = routes; route < routes + count; route++) {
        if (is_local(search, route->from))
            plan->sent_to[owner_of(search, route->to)] += walkers;
        else if (is_local(search, route->to))
            plan->received_from[owner_of(search, route->from)] += walkers;
        else
            continue;
        boxes += walkers;
    }
    return boxes;
}

/* Turns the counts into first boxes, from `box` on, and lists a parcel for each other rank. */
static size_t list_parcels(const struct search *search, size_t *counts, size_t *box, void *mailbox,
                           uint32_t box_words, struct parcel *parcels)
{
    size_t num_parcels = 0;
    for (unsigned rank = 0; rank < ranks_count(search->ranks); rank++) {
        const size_t boxes = counts[rank];
        if (boxes && rank != ranks_self(search->ranks))
            parcels[num_parcels++] = (struct parcel){rank, (uint32_t *)mailbox + *box * box_words,
                                                     boxes * box_words * sizeof(uint32_t)};
        counts[rank] = *box;
        *box += boxes;
    }
    return num_parcels;
}

static void list_shipments(const struct search *search, struct route route, unsigned walkers,
                           enum hop_kind kind, struct plan *plan)
{
    const bool sends = is_local(search, route.from), receives = is_local(search, route.to);
    if (!sends && !receives)
        return;
    size_t *box = sends ? plan->sent_to + owner_of(search, route.to)
                        : plan->received_from + owner_of(search, route.from);
    const struct hop hop = {(uint32_t)search->status.epochs, route.from, route.to, kind};
    for (uint32_t place = 0; place < walkers; place++, ++*box) {
        if (sends)
            plan->outgoing[plan->num_outgoing++] =
                (struct shipment){route.from - search->block.first, place, (uint32_t)*box, hop};
        if (receives)
            plan->incoming[plan->num_incoming++] =
                (struct shipment){route.to - search->block.first, place, (uint32_t)*box, hop};
    }
}

static bool carry_out(struct search *search, const struct plan *plan, struct error *err)
{
    for (size_t i = 0; i < plan->num_sends; i++)
        search->status.bytes_sent += plan->sends[i].size;
    return backend_pack(search->backend, plan->outgoing, plan->num_outgoing, err) &&
           transport_exchange(search->transport, plan->sends, plan->num_sends, plan->receives,
                              plan->num_receives, err) &&
           backend_unpack(search->backend, plan->incoming, plan->num_incoming, err);
}

bool ship_walkers(struct search *search, const struct route *routes, size_t count, unsigned walkers,
                  enum hop_kind kind, struct error *err)
{
    const unsigned ranks = ranks_count(search->ranks);
    const uint32_t box_words = largest_record(&search->society);
    struct plan plan = {.sent_to = allocate(ranks, sizeof(size_t)),
                        .received_from = allocate(ranks, sizeof(size_t)),
                        .sends = allocate(ranks, sizeof(struct parcel)),
                        .receives = allocate(ranks, sizeof(struct parcel))};
    const size_t boxes = count_boxes(search, routes, count, walkers, &plan);
    plan.outgoing = allocate(boxes, sizeof *plan.outgoing);
    plan.incoming = allocate(boxes, sizeof *plan.incoming);
    uint32_t *mailbox = backend_mailbox(search->backend, boxes, box_words, err);
    if (mailbox) {
        size_t box = 0;
        plan.num_sends = list_parcels(search, plan.sent_to, &box, mailbox, box_words, plan.sends);
        plan.num_receives =
            list_parcels(search, plan.received_from, &box, mailbox, box_words, plan.receives);
        for (size_t i = 0; i < count; i++)
            list_shipments(search, routes[i], walkers, kind, &plan);
    }
    const bool ok = mailbox && carry_out(search, &plan, err);
    free(plan.sent_to);
    free(plan.received_from);
    free(plan.sends);
    free(plan.receives);
    free(plan.outgoing);
    free(plan.incoming);
    return ok;
}
