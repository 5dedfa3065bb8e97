/* Usage: mpirun -n N rank_exercise [FAILING_RANK]...
 * Checks the collectives against serial sums. Then the named ranks fail while the rest wait. */
#include "cli/launch.h"

#include <stdio.h>
#include <stdlib.h>

enum { ITEMS = 5 };

static uint64_t weight(unsigned rank)
{
    return ((uint64_t)rank + 1) << 40;
}

static bool prefix_sum_is_serial(struct ranks *ranks)
{
    uint64_t before = 0, total = 0;
    for (unsigned rank = 0; rank < ranks_count(ranks); rank++) {
        before += rank < ranks_self(ranks) ? weight(rank) : 0;
        total += weight(rank);
    }
    const struct prefix prefix = ranks_prefix_sum(ranks, weight(ranks_self(ranks)));
    return prefix.before == before && prefix.total == total;
}

static bool minimum_is_unsigned(struct ranks *ranks)
{
    uint64_t value = ranks_self(ranks) + 1 == ranks_count(ranks) ? 3 : UINT64_MAX;
    ranks_min(ranks, &value, 1);
    return value == 3;
}

/* With more ranks than items, some have none. */
static bool blocks_have_their_owners(struct ranks *ranks)
{
    unsigned owners[ITEMS] = {0};
    const struct block own = ranks_block(ranks, ranks_self(ranks), ITEMS);
    for (unsigned i = 0; i < own.count; i++)
        owners[own.first + i] = ranks_self(ranks) + 1;
    ranks_share_blocks(ranks, owners, ITEMS, sizeof *owners);
    bool ok = true;
    for (unsigned item = 0; item < ITEMS; item++)
        ok &= owners[item] == ranks_owner(ranks, item, ITEMS) + 1;
    return ok;
}

static bool ring_delivers(struct ranks *ranks)
{
    unsigned self = ranks_self(ranks), heard = UINT32_MAX;
    const unsigned count = ranks_count(ranks);
    const struct parcel send = {(self + 1) % count, &self, sizeof self};
    const struct parcel receive = {(self + count - 1) % count, &heard, sizeof heard};
    ranks_exchange(ranks, &send, 1, &receive, 1);
    return heard == receive.peer;
}

int main(int argc, char **argv)
{
    struct error err = {0};
    struct ranks *ranks = launch_start(&err);
    if (!ranks)
        return EXIT_FAILURE;
    bool ok = prefix_sum_is_serial(ranks);
    ok &= minimum_is_unsigned(ranks);
    ok &= blocks_have_their_owners(ranks);
    ok &= ring_delivers(ranks);
    ok = ranks_agree(ranks, ok || fail(&err, "a collective went wrong"), &err);
    for (int i = 1; ok && i < argc; i++)
        if (strtoul(argv[i], NULL, 10) == ranks_self(ranks))
            ok = fail(&err, "planted failure");
    if (ok && prefix_sum_is_serial(ranks)) {
        launch_finish(ranks);
        return EXIT_SUCCESS;
    }
    if (launch_give_up(ranks, &err))
        fprintf(stderr, "%s\n", err.message);
    return EXIT_FAILURE;
}
