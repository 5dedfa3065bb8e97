#include "run/machine.h"

#include "core/memory.h"
#include "search/settings.h"

#include <glib.h>
#include <stdlib.h>

/* The device is chosen `among` the ranks that share the hardware. */
static bool open_among(struct machine *machine, struct ranks *ranks, struct ranks *among,
                       const struct options *options, struct error *err)
{
    static const enum gpu_wish wishes[] = {
        [USE_AUTO] = GPU_IF_ANY, [USE_CUDA] = GPU_REQUIRED, [USE_CPU] = GPU_UNWANTED};
    const unsigned count = ranks_count(ranks);
    struct placement *placements = allocate(count, sizeof *placements);
    struct placement *own = &placements[ranks_self(ranks)];
    *machine = (struct machine){.ranks = ranks, .placements = placements, .device = &own->device};
    const bool ok =
        placement_choose(own, among, wishes[options->device], options->threads, &machine->why_cpu);
    if (!ok)
        *err = machine->why_cpu;
    if (!ranks_agree(among, ok, err))
        return false;
    ranks_share_blocks(ranks, placements, count, sizeof *placements);
    machine->transport =
        transport_open(ranks, machine->device, (enum transport_kind)options->transport, err);
    return machine->transport != NULL;
}

bool machine_open(struct machine *machine, struct ranks *ranks, const struct options *options,
                  struct error *err)
{
    return machine->is_borrowed || open_among(machine, ranks, ranks, options, err);
}

bool machine_open_apart(struct machine *machine, struct ranks *ranks, struct ranks *alone,
                        const struct options *options, struct error *err)
{
    return open_among(machine, alone, ranks, options, err);
}

void machine_fit(const struct machine *machine, struct options *options)
{
    struct ranks *ranks = machine->ranks;
    if (!options->population)
        options->population = MAX(search_default_population(machine->device), options->migrants);
    ranks_broadcast(ranks, 0, &options->population, sizeof options->population);
    uint64_t islands =
        search_default_islands(machine->device, options->population, placement_cores(ranks));
    ranks_sum(ranks, &islands, 1);
    if (!options->islands)
        options->islands = (unsigned)CLAMP(islands, options->pareto ? MAX_LEVELS : 1, MAX_ISLANDS);
}

void machine_close(struct machine *machine)
{
    if (!machine->is_borrowed) {
        transport_close(machine->transport);
        free(machine->placements);
    }
    *machine = (struct machine){0};
}
