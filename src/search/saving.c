/* A search as plain data for a checkpoint, and back. */
#include "core/memory.h"
#include "search/attempts.h"
#include "search/champions.h"
#include "search/schedule.h"

#include <stdlib.h>
#include <string.h>

/* The shared state is the archipelago, then each island's attempt. A member's is its record; the
 * members of a sleeping island have none. */
struct blob instance_export_state(const struct instance *instance)
{
    const size_t size = sizeof instance->archipelago + instance->settings.islands;
    uint8_t *bytes = allocate(size, 1);
    memcpy(bytes, &instance->archipelago, sizeof instance->archipelago);
    memcpy(bytes + sizeof instance->archipelago, instance->attempt_of, instance->settings.islands);
    return (struct blob){bytes, size};
}

static bool has_walkers(const struct instance *instance, unsigned local_island)
{
    return instance->archipelago.has_walkers &&
           instance->attempt_of[instance->block.first + local_island] != ASLEEP;
}

/* What lies in a record's spare room is left over from other walkers. */
static void clear_spare_room(const struct problem *problem, uint32_t *words)
{
    const struct record record = record_at(problem, words);
    const uint32_t gates = record.walker->gates;
    memset(record.gates + gates, 0, (record.walker->gate_room - gates) * sizeof *record.gates);
    memset(record.genes + gates, 0, (size_t)((uint8_t *)record.sample - (record.genes + gates)));
}

bool instance_export_members(struct instance *instance, struct member *members, struct error *err)
{
    const struct problem *problem = &instance->encoding.problem;
    const unsigned size = instance->settings.population;
    const size_t count = (size_t)instance->block.count * size;
    uint32_t stride = 0;
    for (unsigned island = 0; island < instance->block.count; island++)
        if (has_walkers(instance, island))
            stride = greater(stride, instance->summaries[island].most_record_words);
    uint32_t *records = allocate(count * stride, sizeof *records);
    const bool ok =
        backend_read_walkers(instance->backend, 0, stride ? count : 0, stride, records, err);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t *record = records + i * stride;
        if (!has_walkers(instance, (unsigned)(i / size))) {
            members[i] = (struct member){.circuit = circuit_new(problem->inputs, problem->outputs)};
            continue;
        }
        clear_spare_room(problem, record);
        const size_t bytes = record_words(problem, (const struct walker *)record) * sizeof *record;
        members[i] = (struct member){decode_circuit(&instance->encoding, record),
                                     {duplicate(record, bytes, 1), bytes}};
    }
    free(records);
    return ok;
}

static bool attempt_is_valid(const struct instance *instance, const struct attempt *attempt)
{
    const struct problem *problem = &instance->encoding.problem;
    const struct strategy *strategy = &attempt->strategy;
    if (attempt->level >= instance->settings.levels || strategy->source > SOURCE_CHAMPION)
        return false;
    const bool has_seed = strategy->source == SOURCE_CHAMPION
                              ? champion_can_seed(instance, attempt->level)
                              : instance->has_source[strategy->source];
    return (has_seed || !attempt->fresh) && attempt->start <= START_CIRCUIT &&
           strategy->curriculum <=
               (problem->sensitivity ? CURRICULUM_LEAST_SENSITIVE : CURRICULUM_RANDOM) &&
           strategy->origin < 32 * problem->block_words * problem->blocks &&
           strategy->hot >= COLD && attempt->regime <= REGIME_GUARD &&
           (attempt->regime != REGIME_WHOLE || problem->whole_words) && attempt->cycle_length &&
           (attempt->fresh || (attempt->census.sum.islands && instance->archipelago.has_walkers));
}

static bool import_state(struct instance *instance, struct blob state, struct error *err)
{
    struct archipelago *archipelago = &instance->archipelago;
    const unsigned islands = instance->settings.islands, attempts = archipelago->num_attempts;
    if (state.size != sizeof *archipelago + islands)
        return refuse(err, "the search's state has the wrong size");
    memcpy(archipelago, state.bytes, sizeof *archipelago);
    memcpy(instance->attempt_of, (const uint8_t *)state.bytes + sizeof *archipelago, islands);
    bool valid = archipelago->num_attempts == attempts, peopled[ASLEEP + 1] = {false};
    for (unsigned island = 0; island < islands; island++) {
        valid &= instance->attempt_of[island] < attempts || instance->attempt_of[island] == ASLEEP;
        peopled[instance->attempt_of[island]] = true;
    }
    for (unsigned i = 0; i < attempts; i++)
        valid &= peopled[i] && attempt_is_valid(instance, archipelago->attempts + i);
    return valid || refuse(err, "the search's state is not valid");
}

static bool import_members(struct instance *instance, const struct member *members,
                           struct error *err)
{
    const unsigned size = instance->settings.population;
    for (size_t i = 0; i < (size_t)instance->block.count * size; i++) {
        const struct blob state = members[i].state;
        if (!has_walkers(instance, (unsigned)(i / size)))
            continue;
        uint32_t *record = duplicate(state.bytes, state.size, 1);
        const struct problem *problem = &instance->encoding.problem;
        const bool ok = (walker_record_is_valid(problem, record, state.size / sizeof *record) ||
                         refuse(err, "a circuit of island %zu is not valid",
                                instance->block.first + i / size)) &&
                        backend_write_walker(instance->backend, i, record, err);
        free(record);
        if (!ok)
            return false;
    }
    return true;
}

static bool has_ports_of_table(const struct instance *instance, const struct circuit *circuit,
                               struct error *err)
{
    const struct ports *ports = &instance->table->ports;
    return circuit_validate(circuit, err) &&
           ((circuit->ports.num_inputs == ports->num_inputs &&
             circuit->ports.num_outputs == ports->num_outputs) ||
            refuse(err, "a saved circuit does not have the table's ports"));
}

static bool import_champions(struct instance *instance, const struct champion *saved,
                             struct error *err)
{
    for (unsigned level = 0; level < instance->settings.levels; level++) {
        if (!saved[level].found)
            continue;
        if (!has_ports_of_table(instance, &saved[level].circuit, err) ||
            !restore_champion(instance, level, saved + level, err))
            return false;
    }
    return true;
}

bool search_state_is_known(unsigned version)
{
    return version == SEARCH_STATE_VERSION;
}

bool instance_import(struct instance *instance, const struct saved_search *saved, struct error *err)
{
    instance->status.epochs = saved->epochs;
    instance->status.moves = saved->moves;
    bool ok = import_champions(instance, saved->champions, err);
    if (ok && saved->state_version == SEARCH_STATE_VERSION)
        ok = import_state(instance, saved->state, err) &&
             import_members(instance, saved->members, err);
    else if (ok)
        found_archipelago_on_champions(instance);
    return ranks_agree(instance->ranks, ok && review_islands(instance, err), err);
}
