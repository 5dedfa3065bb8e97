#include "mpi/ranks.h"

#include "core/memory.h"
#include "mpi/collectives.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct ranks {
    unsigned self, count, host_self, host_count;
    const struct collectives *collectives; /* NULL for ranks_alone */
    void *group;
};

struct ranks *ranks_over(const struct collectives *collectives, void *group,
                         struct position among_all, struct position on_host)
{
    const struct ranks ranks = {among_all.self, among_all.count, on_host.self,
                                on_host.count,  collectives,     group};
    return duplicate(&ranks, 1, sizeof ranks);
}

struct ranks *ranks_alone(void)
{
    const struct position only = {0, 1};
    return ranks_over(NULL, NULL, only, only);
}

void ranks_finish(struct ranks *ranks)
{
    if (ranks->collectives)
        ranks->collectives->close(ranks->group);
    free(ranks);
}

unsigned ranks_self(const struct ranks *ranks)
{
    return ranks->self;
}

unsigned ranks_count(const struct ranks *ranks)
{
    return ranks->count;
}

unsigned ranks_host_self(const struct ranks *ranks)
{
    return ranks->host_self;
}

unsigned ranks_host_count(const struct ranks *ranks)
{
    return ranks->host_count;
}

bool ranks_launched(const struct ranks *ranks)
{
    return ranks->collectives != NULL;
}

/* The first items % count ranks have one item more than the rest. */
struct block ranks_block(const struct ranks *ranks, unsigned rank, unsigned items)
{
    const unsigned each = items / ranks->count;
    const unsigned longer = items % ranks->count;
    if (rank < longer)
        return (struct block){rank * (each + 1), each + 1};
    return (struct block){(rank * each) + longer, each};
}

unsigned ranks_owner(const struct ranks *ranks, unsigned item, unsigned items)
{
    assert(item < items);
    const unsigned each = items / ranks->count;
    const unsigned longer = items % ranks->count;
    if (each == 0 || item < longer * (each + 1))
        return item / (each + 1);
    return (item - longer) / each;
}

void ranks_min(struct ranks *ranks, uint64_t *values, size_t count)
{
    if (ranks->count > 1)
        ranks->collectives->min(ranks->group, values, count);
}

void ranks_sum(struct ranks *ranks, uint64_t *values, size_t count)
{
    if (ranks->count > 1)
        ranks->collectives->sum(ranks->group, values, count);
}

void ranks_broadcast(struct ranks *ranks, unsigned root, void *bytes, size_t size)
{
    if (ranks->count > 1)
        ranks->collectives->broadcast(ranks->group, root, bytes, size);
}

void ranks_share_blocks(struct ranks *ranks, void *array, unsigned items, size_t item_size)
{
    if (ranks->count == 1)
        return;
    struct block *blocks = allocate(ranks->count, sizeof *blocks);
    for (unsigned rank = 0; rank < ranks->count; rank++)
        blocks[rank] = ranks_block(ranks, rank, items);
    ranks->collectives->share_blocks(ranks->group, array, blocks, item_size);
    free(blocks);
}

void *ranks_gather_on_host(struct ranks *ranks, const void *item, size_t size)
{
    if (ranks->count == 1)
        return duplicate(item, 1, size);
    void *items = allocate(ranks->host_count, size);
    ranks->collectives->gather_on_host(ranks->group, item, items, size);
    return items;
}

struct prefix ranks_prefix_sum(struct ranks *ranks, uint64_t local_sum)
{
    struct prefix prefix = {.total = local_sum};
    if (ranks->count > 1)
        prefix.before = ranks->collectives->sum_before(ranks->group, local_sum);
    if (ranks->self == 0)
        prefix.before = 0;
    ranks_sum(ranks, &prefix.total, 1);
    return prefix;
}

void ranks_exchange(struct ranks *ranks, const struct parcel *sends, size_t num_sends,
                    const struct parcel *receives, size_t num_receives)
{
    if (ranks->count > 1)
        ranks->collectives->exchange(ranks->group, sends, num_sends, receives, num_receives);
    else if (num_sends && num_receives)
        memmove(receives->bytes, sends->bytes, sends->size);
}

void ranks_make_progress(struct ranks *ranks)
{
    if (ranks->count > 1)
        ranks->collectives->make_progress(ranks->group);
}

void ranks_name_self(const struct ranks *ranks, struct error *err)
{
    char host[256] = "";
    gethostname(host, sizeof host - 1);
    fail_context(err, "rank %u on %s", ranks->self, host);
}

bool ranks_agree(struct ranks *ranks, bool ok, struct error *err)
{
    uint64_t first = ok ? ranks->count : ranks->self;
    ranks_min(ranks, &first, 1);
    if (first == ranks->count)
        return ok;
    if (first == ranks->self && first > 0)
        ranks_name_self(ranks, err);
    ranks_broadcast(ranks, (unsigned)first, err, sizeof *err);
    return false;
}

enum outcome ranks_worst_outcome(struct ranks *ranks, enum outcome own, struct error *err)
{
    uint64_t worst = own;
    ranks_min(ranks, &worst, 1);
    if (worst == OUTCOME_FAILED)
        ranks_agree(ranks, own != OUTCOME_FAILED, err);
    return (enum outcome)worst;
}
