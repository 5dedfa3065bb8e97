/* A search as plain data for a checkpoint, and back. */
#include "core/memory.h"
#include "search/champions.h"
#include "search/schedule.h"
#include "search/tribes.h"

#include <stdlib.h>
#include <string.h>

/* The shared state is the society, then each island's tribe. A member's is its record; the members
 * of a sleeping island have none. */
struct blob search_export_state(const struct search *search)
{
    const size_t size = sizeof search->society + search->settings.islands;
    uint8_t *bytes = allocate(size, 1);
    memcpy(bytes, &search->society, sizeof search->society);
    memcpy(bytes + sizeof search->society, search->tribe_of, search->settings.islands);
    return (struct blob){bytes, size};
}

static bool has_walkers(const struct search *search, unsigned local_island)
{
    return search->society.has_walkers &&
           search->tribe_of[search->block.first + local_island] != ASLEEP;
}

/* What lies in a record's spare room is left over from other walkers. */
static void clear_spare_room(const struct problem *problem, uint32_t *words)
{
    const struct record record = record_at(problem, words);
    const uint32_t gates = record.walker->gates;
    memset(record.gates + gates, 0, (record.walker->gate_room - gates) * sizeof *record.gates);
    memset(record.genes + gates, 0, (size_t)((uint8_t *)record.sample - (record.genes + gates)));
}

bool search_export_members(struct search *search, struct member *members, struct error *err)
{
    const struct problem *problem = &search->encoding.problem;
    const unsigned size = search->settings.population;
    const size_t count = (size_t)search->block.count * size;
    uint32_t stride = 0;
    for (unsigned island = 0; island < search->block.count; island++)
        if (has_walkers(search, island))
            stride = greater(stride, search->summaries[island].most_record_words);
    uint32_t *records = allocate(count * stride, sizeof *records);
    const bool ok =
        backend_read_walkers(search->backend, 0, stride ? count : 0, stride, records, err);
    for (size_t i = 0; ok && i < count; i++) {
        uint32_t *record = records + i * stride;
        if (!has_walkers(search, (unsigned)(i / size))) {
            members[i] = (struct member){.circuit = circuit_new(problem->inputs, problem->outputs)};
            continue;
        }
        clear_spare_room(problem, record);
        const size_t bytes = record_words(problem, (const struct walker *)record) * sizeof *record;
        members[i] = (struct member){decode_circuit(&search->encoding, record),
                                     {duplicate(record, bytes, 1), bytes}};
    }
    free(records);
    return ok;
}

static bool tribe_is_valid(const struct search *search, const struct tribe *tribe)
{
    const struct problem *problem = &search->encoding.problem;
    const struct recipe *recipe = &tribe->recipe;
    if (tribe->level >= search->settings.levels || recipe->source > SOURCE_CHAMPION)
        return false;
    const bool has_seed = recipe->source == SOURCE_CHAMPION
                              ? champion_can_seed(search, tribe->level)
                              : search->has_source[recipe->source];
    return (has_seed || !tribe->newborn) && tribe->start <= START_CIRCUIT &&
           recipe->curriculum <= (problem->unrest ? CURRICULUM_CALMEST : CURRICULUM_RANDOM) &&
           recipe->origin < 32 * problem->block_words * problem->blocks && recipe->hot >= COLD &&
           tribe->regime <= REGIME_GUARD &&
           (tribe->regime != REGIME_WHOLE || problem->whole_words) && tribe->cycle_length &&
           (tribe->newborn || (tribe->census.sum.islands && search->society.has_walkers));
}

static bool import_state(struct search *search, struct blob state, struct error *err)
{
    struct society *society = &search->society;
    const unsigned islands = search->settings.islands, tribes = society->num_tribes;
    if (state.size != sizeof *society + islands)
        return refuse(err, "the search's state has the wrong size");
    memcpy(society, state.bytes, sizeof *society);
    memcpy(search->tribe_of, (const uint8_t *)state.bytes + sizeof *society, islands);
    bool valid = society->num_tribes == tribes, peopled[ASLEEP + 1] = {false};
    for (unsigned island = 0; island < islands; island++) {
        valid &= search->tribe_of[island] < tribes || search->tribe_of[island] == ASLEEP;
        peopled[search->tribe_of[island]] = true;
    }
    for (unsigned i = 0; i < tribes; i++)
        valid &= peopled[i] && tribe_is_valid(search, society->tribes + i);
    return valid || refuse(err, "the search's state is not valid");
}

static bool import_members(struct search *search, const struct member *members, struct error *err)
{
    const unsigned size = search->settings.population;
    for (size_t i = 0; i < (size_t)search->block.count * size; i++) {
        const struct blob state = members[i].state;
        if (!has_walkers(search, (unsigned)(i / size)))
            continue;
        uint32_t *record = duplicate(state.bytes, state.size, 1);
        const struct problem *problem = &search->encoding.problem;
        const bool ok =
            (walker_record_is_valid(problem, record, state.size / sizeof *record) ||
             refuse(err, "a circuit of island %zu is not valid", search->block.first + i / size)) &&
            backend_write_walker(search->backend, i, record, err);
        free(record);
        if (!ok)
            return false;
    }
    return true;
}

static bool has_ports_of_table(const struct search *search, const struct circuit *circuit,
                               struct error *err)
{
    const struct ports *ports = &search->table->ports;
    return circuit_validate(circuit, err) &&
           ((circuit->ports.num_inputs == ports->num_inputs &&
             circuit->ports.num_outputs == ports->num_outputs) ||
            refuse(err, "a saved circuit does not have the table's ports"));
}

static bool import_champions(struct search *search, const struct champion *saved, struct error *err)
{
    for (unsigned level = 0; level < search->settings.levels; level++) {
        if (!saved[level].found)
            continue;
        if (!has_ports_of_table(search, &saved[level].circuit, err) ||
            !restore_champion(search, level, saved + level, err))
            return false;
    }
    return true;
}

bool search_import(struct search *search, const struct saved_search *saved, struct error *err)
{
    search->status.epochs = saved->epochs;
    search->status.moves = saved->moves;
    bool ok = import_champions(search, saved->champions, err);
    if (ok && saved->state_version == SEARCH_STATE_VERSION)
        ok = import_state(search, saved->state, err) && import_members(search, saved->members, err);
    else if (ok)
        found_society_on_champions(search);
    return ranks_agree(search->ranks, ok && review_islands(search, err), err);
}
