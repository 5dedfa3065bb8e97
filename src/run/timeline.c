#include "run/timeline.h"

#include "core/memory.h"

#include <string.h>

/* The timeline has every stride-th epoch, and the stride doubles whenever it would fill up. */
static uint64_t timeline_stride(uint64_t epochs)
{
    uint64_t stride = 1;
    while (epochs / stride >= TIMELINE_FRAMES)
        stride *= 2;
    return stride;
}

bool timeline_is_due(uint64_t epoch)
{
    return epoch % timeline_stride(epoch) == 0;
}

/* Each rank fills in its own islands and leaves zeros elsewhere, so a sum gathers them. */
static void gather_views(struct timeline_frame *frame, struct ranks *ranks,
                         const struct instance *instance, unsigned islands)
{
    union {
        struct island_view views[TIMELINE_ISLANDS];
        uint64_t words[TIMELINE_ISLANDS * sizeof(struct island_view) / 8];
    } all;
    memset(&all, 0, sizeof all);
    const struct block own = ranks_block(ranks, ranks_self(ranks), islands);
    for (unsigned column = 0; column < timeline_width(islands); column++) {
        const unsigned local = timeline_island(column, islands) - own.first;
        if (local < own.count)
            all.views[column] = instance_island(instance, local);
    }
    ranks_sum(ranks, all.words, COUNT_OF(all.words));
    memcpy(frame->views, all.views, sizeof frame->views);
}

void timeline_add(struct checkpoint *record, struct ranks *ranks, const struct instance *instance)
{
    const uint64_t epoch = instance_status(instance)->epochs;
    const uint64_t stride = timeline_stride(epoch);
    struct timeline_frame frame = {.epoch = epoch, .seconds = record->seconds};
    gather_views(&frame, ranks, instance, record->islands);
    if (ranks_self(ranks) != 0)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < record->num_frames; i++)
        if (record->frames[i].epoch % stride == 0 && record->frames[i].epoch < epoch)
            record->frames[kept++] = record->frames[i];
    record->frames = reallocate(record->frames, kept + 1, sizeof frame);
    record->frames[kept] = frame;
    record->num_frames = kept + 1;
}
