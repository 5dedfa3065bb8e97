/* What several ranks need of a message-passing library. ranks.h has the contracts. A rank that is
 * alone calls none of these but `close`, so it needs no such library. */
#pragma once
#include <stddef.h>
#include <stdint.h>

struct block;
struct parcel;

struct collectives {
    void (*min)(void *group, uint64_t *values, size_t count);
    void (*sum)(void *group, uint64_t *values, size_t count);
    uint64_t (*sum_before)(void *group, uint64_t value); /* undefined on rank 0 */
    void (*broadcast)(void *group, unsigned root, void *bytes, size_t size);
    /* `blocks` has an entry for each rank. */
    void (*share_blocks)(void *group, void *array, const struct block *blocks, size_t item_size);
    void (*gather_on_host)(void *group, const void *item, void *items, size_t size);
    void (*exchange)(void *group, const struct parcel *sends, size_t num_sends,
                     const struct parcel *receives, size_t num_receives);
    void (*make_progress)(void *group);
    void (*close)(void *group);
};
