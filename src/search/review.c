#include "search/review.h"

#include "core/memory.h"

#include <assert.h>
#include <stdlib.h>

bool place_instance(struct instance *instance, struct error *err)
{
    assert(instance->status.prepared);
    if (!instance->placed)
        instance->placed = backend_add_population(
            instance->batch->backend, &instance->encoding.problem, instance->local.block.count,
            instance->settings.population, &instance->population, err);
    return instance->placed;
}

/* Returns whether any has changed. */
static bool update_half_lives(struct instance *instance)
{
    const struct archipelago *archipelago = &instance->archipelago;
    const struct context context = context_of(instance);
    bool changed = false;
    for (unsigned i = 0; i < archipelago->num_attempts; i++) {
        const uint32_t half_life =
            attempt_half_life(&context.schedule, archipelago->attempts + i, 1);
        changed |= half_life != instance->half_lives[i];
        instance->half_lives[i] = half_life;
    }
    return changed;
}

/* Lists a task for each island that has walkers, and where its summary belongs. */
static size_t list_reviews(struct instance *instance, struct task *tasks, struct summary **homes)
{
    const struct archipelago *archipelago = &instance->archipelago;
    const struct local_islands *local = &instance->local;
    update_half_lives(instance);
    size_t count = 0;
    for (uint32_t island = 0; archipelago->has_walkers && island < local->block.count; island++) {
        const uint8_t attempt = archipelago->attempt_of[local->block.first + island];
        if (attempt == ASLEEP)
            continue;
        homes[count] = local->summaries + island;
        tasks[count++] = (struct task){.population = instance->population,
                                       .island = island,
                                       .half_life = instance->half_lives[attempt]};
    }
    return count;
}

bool review_instances(struct backend *backend, struct instance *const *instances, size_t count,
                      struct error *err)
{
    size_t islands = 0, awake = 0;
    for (size_t i = 0; i < count; i++)
        islands += instances[i]->local.block.count;
    struct task *tasks = allocate(islands, sizeof *tasks);
    struct summary *summaries = allocate(islands, sizeof *summaries);
    struct summary **homes = allocate(islands, sizeof(struct summary *));
    for (size_t i = 0; i < count; i++)
        awake += list_reviews(instances[i], tasks + awake, homes + awake);
    const bool ok = backend_review(backend, tasks, awake, summaries, err);
    for (size_t i = 0; ok && i < awake; i++)
        *homes[i] = summaries[i];
    free(tasks);
    free(summaries);
    free(homes);
    return ok;
}

bool reweigh_instances(struct backend *backend, struct instance *const *instances, size_t count,
                       struct error *err)
{
    struct instance **outdated = allocate(count, sizeof(struct instance *));
    size_t num_outdated = 0;
    for (size_t i = 0; i < count; i++)
        if (update_half_lives(instances[i]))
            outdated[num_outdated++] = instances[i];
    const bool ok = review_instances(backend, outdated, num_outdated, err);
    free(outdated);
    return ok;
}
