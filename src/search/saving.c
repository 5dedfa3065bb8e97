#include "search/saving.h"

#include "core/memory.h"
#include "core/score.h"
#include "search/review.h"
#include "search/stored.h"
#include "starts/request.h"

#include <assert.h>
#include <stdlib.h>

static struct blob blob_of(GByteArray *bytes)
{
    const size_t size = bytes->len;
    return (struct blob){g_byte_array_free(bytes, FALSE), size};
}

struct blob instance_export_state(const struct instance *instance)
{
    struct archipelago archipelago = instance->archipelago;
    struct sweepers sweepers = instance->sweepers;
    return blob_of(store_shared_state((struct shared_state){
        &archipelago, instance->settings.islands, &sweepers, &instance->table->ports}));
}

static bool has_walkers(const struct instance *instance, size_t local_island)
{
    const struct archipelago *archipelago = &instance->archipelago;
    return archipelago->has_walkers &&
           archipelago->attempt_of[instance->local.block.first + local_island] != ASLEEP;
}

/* A member's state is its record; the members of a sleeping island have none. */
bool instance_export_members(struct instance *instance, struct member *members, struct error *err)
{
    const struct ports *ports = &instance->table->ports;
    const struct local_islands *local = &instance->local;
    const unsigned size = instance->settings.population;
    const size_t count = (size_t)local->block.count * size;
    uint32_t stride = 0;
    for (unsigned island = 0; island < local->block.count; island++)
        if (has_walkers(instance, island))
            stride = greater(stride, local->summaries[island].most_record_words);
    uint32_t *records = allocate(count * stride, sizeof *records);
    const bool ok = !stride || backend_read_walkers(instance->batch->backend, instance->population,
                                                    stride, records, err);
    for (size_t i = 0; ok && i < count; i++) {
        const uint32_t *record = records + i * stride;
        if (has_walkers(instance, i / size))
            members[i] =
                (struct member){decode_circuit(&instance->encoding, record),
                                blob_of(store_record(&instance->encoding.problem, record))};
        else
            members[i] =
                (struct member){.circuit = circuit_new(ports->num_inputs, ports->num_outputs)};
    }
    free(records);
    return ok;
}

static bool attempt_is_valid(const struct instance *instance, const struct attempt *attempt)
{
    const struct problem *problem = &instance->encoding.problem;
    const struct strategy *strategy = &attempt->strategy;
    return attempt->level < instance->settings.levels && attempt->start <= START_CIRCUIT &&
           strategy->curriculum <=
               (problem->sensitivity ? CURRICULUM_LEAST_SENSITIVE : CURRICULUM_RANDOM) &&
           strategy->origin < 32 * problem->block_words * problem->blocks &&
           attempt->regime <= REGIME_GUARD &&
           (attempt->regime != REGIME_WHOLE || problem->whole_words) && attempt->cycle_length &&
           (attempt->fresh || (attempt->census.sum.islands && instance->archipelago.has_walkers));
}

static bool has_xor(const struct circuit *nodes)
{
    return nodes_cost(nodes, (struct node_costs){.of_xor = 1, .use_xor = true}) != 0;
}

/* A sweep keeps whatever function it is given, so a wrong circuit would become the champion. */
static bool sweepers_are_valid(struct instance *instance)
{
    enum { MOST_HEAT = 1 << 16 };
    const uint64_t MOST_CREDIT = (uint64_t)1 << 42;
    struct sweepers *sweepers = &instance->sweepers;
    const bool use_xor = node_costs_of(&instance->settings.goal.gates).use_xor;
    bool valid = !sweepers->count ||
                 (sweepers->width && sweepers->width <= MAX_SWEEP_WIDTH && sweepers->share &&
                  sweepers->share < 1000 && sweepers->pulse_length <= LONGEST_PULSE &&
                  sweepers->credit <= MOST_CREDIT &&
                  sweepers->sweeps - sweepers->pulse_start < sweepers->pulse_length &&
                  sweepers->gain <= sweepers->price_before_pulse);
    for (uint32_t i = 0; valid && i < sweepers->count; i++) {
        struct sweeper *sweeper = sweepers->all + i;
        circuit_sweep(&sweeper->nodes);
        valid = sweeper->heat <= MOST_HEAT && (use_xor || !has_xor(&sweeper->nodes)) &&
                sweeper->pedigree.start <= START_CIRCUIT &&
                circuit_is_within(&sweeper->nodes, instance->table, &instance->settings.goal, NULL);
    }
    return valid;
}

static bool import_state(struct instance *instance, const struct saved_search *saved,
                         struct error *err)
{
    struct archipelago *archipelago = &instance->archipelago;
    const unsigned islands = instance->settings.islands, attempts = archipelago->num_attempts;
    const struct shared_state state = {
        archipelago, islands,
        saved->state_version == FIRST_STATE_VERSION ? NULL : &instance->sweepers,
        &instance->table->ports};
    if (!load_shared_state(state, saved->state.bytes, saved->state.size))
        return refuse(err, "the search's state has the wrong size");
    bool valid = archipelago->num_attempts == attempts && sweepers_are_valid(instance);
    bool peopled[ASLEEP + 1] = {false};
    archipelago->num_attempts = attempts;
    for (unsigned island = 0; island < islands; island++) {
        const uint8_t attempt = archipelago->attempt_of[island];
        valid &= attempt < attempts || attempt == ASLEEP;
        peopled[attempt] = true;
    }
    for (unsigned i = 0; i < attempts; i++)
        valid &= peopled[i] && attempt_is_valid(instance, archipelago->attempts + i);
    return valid || refuse(err, "the search's state is not valid");
}

static bool import_members(struct instance *instance, const struct member *members,
                           struct error *err)
{
    const struct problem *problem = &instance->encoding.problem;
    const unsigned size = instance->settings.population;
    const size_t count = (size_t)instance->local.block.count * size;
    uint32_t **loaded = allocate(count, sizeof(uint32_t *)), stride = 0;
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (!has_walkers(instance, i / size))
            continue;
        loaded[i] = load_record(problem, members[i].state.bytes, members[i].state.size);
        if (loaded[i])
            stride = greater(stride, record_words(problem, (struct walker *)loaded[i]));
        else
            ok = refuse(err, "a circuit of island %zu is not valid",
                        instance->local.block.first + i / size);
    }
    uint32_t *records = allocate(count * stride, sizeof *records);
    for (size_t i = 0; i < count; i++) {
        if (loaded[i])
            memcpy(records + i * stride, loaded[i],
                   record_words(problem, (struct walker *)loaded[i]) * sizeof *records);
        free(loaded[i]);
    }
    ok =
        ok && place_instance(instance, err) &&
        backend_write_walkers(instance->batch->backend, instance->population, stride, records, err);
    free(records);
    free(loaded);
    return ok;
}

static bool has_ports_of(const struct table *table, const struct circuit *circuit,
                         struct error *err)
{
    return circuit_validate(circuit, err) &&
           ((circuit->ports.num_inputs == table->ports.num_inputs &&
             circuit->ports.num_outputs == table->ports.num_outputs) ||
            refuse(err, "a saved circuit does not have the table's ports"));
}

/* A run that was saved before its first epoch may have lacked some of its starts, so its champions
 * must not displace those that it would have had. */
static bool import_champions(struct instance *instance, const struct saved_search *saved,
                             struct error *err)
{
    for (unsigned level = 0; level < instance->settings.levels; level++) {
        const struct champion *champion = saved->champions + level;
        if (champion->found &&
            !(has_ports_of(instance->table, &champion->circuit, err) &&
              restore_champion(&instance->champions, level, champion, saved->epochs > 0, err)))
            return false;
    }
    return true;
}

bool search_state_is_known(unsigned version)
{
    return version >= FIRST_STATE_VERSION && version <= SEARCH_STATE_VERSION;
}

bool instance_import(struct instance *instance, const struct saved_search *saved, struct error *err)
{
    assert(instance->status.prepared);
    instance->status.epochs = saved->epochs;
    instance->status.moves = saved->moves;
    const struct context context = context_of(instance);
    sweepers_free(&instance->sweepers);
    bool ok = import_champions(instance, saved, err);
    if (ok && !search_state_is_known(saved->state_version))
        found_archipelago_on_champions(&instance->archipelago, &context);
    else if (ok && saved->epochs)
        ok = import_state(instance, saved, err) && import_members(instance, saved->members, err);
    if (ok && !instance->sweepers.count)
        advance_sweepers(&instance->sweepers, &context);
    return ranks_agree(instance->batch->ranks,
                       ok && review_instances(instance->batch->backend, &instance, 1, err), err);
}
