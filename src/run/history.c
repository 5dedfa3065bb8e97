#include "run/history.h"

#include "core/memory.h"

#include <stdlib.h>

void history_set_table(struct checkpoint *record, struct table table)
{
    table_free(&record->table);
    record->table = table;
    for (unsigned level = 0; level < record->levels; level++) {
        struct saved_champion *champion = &record->champions[level];
        if (!champion->found)
            continue;
        ports_free(&champion->circuit.ports);
        champion->circuit.ports = ports_copy(&table.ports);
    }
}

void history_begin(struct history *history, struct checkpoint *record,
                   const struct search_settings *settings, unsigned ranks)
{
    *history = (struct history){.record = record};
    record->ranks = ranks;
    record->islands = settings->islands;
    record->population = settings->population;
    record->levels = settings->levels;
    if (!record->champions)
        record->champions = allocate(record->levels, sizeof *record->champions);
}

static void replace_text(char **field, const char *text)
{
    free(*field);
    *field = duplicate_text(text);
}

void history_label(struct checkpoint *record, const char *spec, const char *command,
                   const char *device, const char *stop)
{
    replace_text(&record->spec, spec);
    replace_text(&record->command, command);
    replace_text(&record->device, device);
    replace_text(&record->stop, stop);
}

struct milestone milestone_now(const struct checkpoint *record, unsigned level)
{
    return (struct milestone){record->epochs, record->moves, record->seconds, level,
                              record->champions[level].size};
}

static void add_milestone(struct checkpoint *record, unsigned level)
{
    const struct milestone step = milestone_now(record, level);
    record->milestones = reallocate(record->milestones, record->num_milestones + 1, sizeof step);
    record->milestones[record->num_milestones++] = step;
}

/* A circuit that comes back from a checkpoint keeps the epoch at which it was found. */
static void record_champion(struct checkpoint *record, unsigned level,
                            const struct champion *champion)
{
    struct saved_champion *saved = &record->champions[level];
    const bool is_new = !saved->found || !circuit_same_gates(&saved->circuit, &champion->circuit);
    circuit_free(&saved->circuit);
    *saved = (struct saved_champion){.bounds = champion->bounds,
                                     .found = true,
                                     .circuit = circuit_copy(&champion->circuit),
                                     .size = champion->size,
                                     .pedigree = champion->pedigree,
                                     .epoch = is_new ? record->epochs : saved->epoch};
    if (is_new)
        add_milestone(record, level);
}

unsigned history_update(struct history *history, const struct instance *instance)
{
    struct checkpoint *record = history->record;
    const struct search_status *status = instance_status(instance);
    record->epochs = status->epochs;
    record->moves = status->moves;
    unsigned changed = 0;
    for (unsigned level = 0; level < record->levels; level++) {
        const struct champion *champion = instance_champion(instance, level);
        record->champions[level].bounds = champion->bounds;
        if (champion->found &&
            (!history->has_looked || champion->revision != history->revisions[level])) {
            record_champion(record, level, champion);
            changed |= 1U << level;
        }
        history->revisions[level] = champion->revision;
    }
    history->has_looked = true;
    return changed;
}

unsigned history_found_levels(const struct history *history)
{
    unsigned found = 0;
    for (unsigned level = 0; level < history->record->levels; level++)
        found |= (unsigned)history->record->champions[level].found << level;
    return found;
}
