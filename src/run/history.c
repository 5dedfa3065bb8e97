#include "run/history.h"

#include "core/memory.h"
#include "core/network.h"

#include <stdlib.h>

static void rename_ports(struct circuit *circuit, const struct ports *ports)
{
    ports_free(&circuit->ports);
    circuit->ports = ports_copy(ports);
}

static void rename_circuits(struct checkpoint *record)
{
    if (record->has_from)
        rename_ports(&record->from, &record->table.ports);
    for (unsigned level = 0; level < record->levels; level++)
        if (record->champions[level].found)
            rename_ports(&record->champions[level].circuit, &record->table.ports);
}

void history_set_table(struct checkpoint *record, struct table table)
{
    table_free(&record->table);
    record->table = table;
    rename_circuits(record);
}

void history_set_netlist(struct checkpoint *record, struct circuit netlist)
{
    circuit_free(&record->netlist);
    record->netlist = netlist;
    history_set_table(record, (struct table){.ports = ports_copy(&netlist.ports)});
}

void history_begin(struct history *history, struct checkpoint *record,
                   const struct search_settings *settings, unsigned ranks)
{
    *history = (struct history){.record = record};
    record->ranks = ranks;
    record->islands = settings->islands;
    record->population = settings->population;
    record->levels = settings->levels;
    record->technology = settings->goal.gates.technology;
    record->is_mapped = record->technology != NULL;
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

/* The names of the ports are copied only once, as a netlist may have very many. */
static struct circuit copy_gates(const struct circuit *circuit, struct saved_champion *last)
{
    if (!last->found)
        return circuit_copy(circuit);
    struct circuit unnamed = *circuit;
    unnamed.ports.names = NULL;
    struct circuit copy = circuit_copy(&unnamed);
    copy.ports = last->circuit.ports;
    last->circuit.ports.names = NULL;
    return copy;
}

/* A circuit that comes back from a checkpoint keeps the epoch at which it was found. */
static void record_champion(struct checkpoint *record, unsigned level,
                            const struct champion *champion)
{
    struct saved_champion *saved = &record->champions[level];
    const bool is_new = !saved->found || !circuit_same_gates(&saved->circuit, &champion->circuit) ||
                        !network_equal(saved->circuit.network, champion->circuit.network);
    const struct circuit circuit = copy_gates(&champion->circuit, saved);
    circuit_free(&saved->circuit);
    *saved = (struct saved_champion){.bounds = champion->bounds,
                                     .found = true,
                                     .circuit = circuit,
                                     .size = champion->size,
                                     .pedigree = champion->pedigree,
                                     .epoch = is_new ? record->epochs : saved->epoch};
    if (is_new)
        add_milestone(record, level);
}

unsigned history_update(struct history *history, const struct search_view *view)
{
    struct checkpoint *record = history->record;
    record->epochs = view->status.epochs;
    record->moves = view->status.moves;
    unsigned changed = 0;
    for (unsigned level = 0; level < record->levels; level++) {
        const struct champion *champion = view->champions[level];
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
