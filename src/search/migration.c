#include "search/migration.h"

#include "core/memory.h"
#include "search/streams.h"

#include <stdlib.h>

/* How far along its attempt's islands a migrant goes. The torus is a twisted one, which closes for
 * any number of islands, and its two directions take turns. */
static uint32_t migration_step(const struct search_settings *settings, uint64_t epoch,
                               uint32_t attempt, uint32_t islands)
{
    const uint64_t round = epoch / settings->migration_interval;
    if (settings->topology == TOPOLOGY_RANDOM) {
        struct stream stream = stream_for(settings->seed, FOR_MIGRATION, round, attempt);
        return 1 + draw_below(&stream, islands - 1);
    }
    uint32_t width = 1;
    while (settings->topology == TOPOLOGY_TORUS && round % 2 &&
           (width + 1) * (width + 1) <= islands)
        width++;
    return width;
}

size_t route_migrants(const struct archipelago *archipelago, const struct search_settings *settings,
                      uint64_t epoch, struct route *routes)
{
    uint32_t *members = allocate(settings->islands, sizeof *members);
    size_t count = 0;
    for (uint32_t attempt = 0; attempt < archipelago->num_attempts; attempt++) {
        uint32_t size = 0;
        for (uint32_t island = 0; island < settings->islands; island++)
            if (archipelago->attempt_of[island] == attempt)
                members[size++] = island;
        if (size < 2)
            continue;
        const uint32_t step = migration_step(settings, epoch, attempt, size);
        for (uint32_t i = 0; i < size; i++)
            routes[count++] = (struct route){members[i], members[(i + step) % size]};
    }
    free(members);
    return count;
}
