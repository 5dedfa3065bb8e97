#include "search/champions.h"

#include "core/memory.h"
#include "core/score.h"
#include "starts/coarse/coarse.h"
#include "starts/expansion/expansion.h"
#include "starts/restricted/expressible.h"
#include "starts/shallow/shallow.h"

#include <stdlib.h>

enum { LEAST_MAX_GATES = 2048, MOST_EXPANSION_GATES = 1 << 16 };

/* Each level halves the error of the one before or, with no error allowed, lowers the depth. */
static struct bounds level_bounds(struct bounds bounds, unsigned level, unsigned levels)
{
    if (bounds.metric != METRIC_EXACT) {
        bounds.max_error_millionths >>= level;
        if (bounds.metric == METRIC_WCE)
            bounds.max_error_millionths -= bounds.max_error_millionths % BOUND_SCALE;
    } else if (bounds.max_depth) {
        const unsigned step = greater(1, bounds.max_depth * 2 / (3 * levels));
        bounds.max_depth -= lesser(bounds.max_depth - 1, level * step);
    }
    return bounds;
}

static void install_champion(struct instance *instance, unsigned level,
                             const struct circuit *circuit, const struct pedigree *pedigree)
{
    struct champion *champion = instance->champions + level;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_copy(circuit);
    ports_free(&champion->circuit.ports);
    champion->circuit.ports = ports_copy(&instance->table->ports);
    champion->found = true;
    champion->size = circuit_measure(circuit, &instance->settings.goal.gates);
    champion->pedigree = *pedigree;
    champion->revision++;
    instance->champion_prices[level] = pricing_total(&instance->encoding.pricing, circuit);
}

/* The kernels never see the rows that contradict others, and those alone may exceed a bound. */
static bool is_attainable(const struct encoding *encoding, const struct bounds *bounds)
{
    return encoding->hopeless_rows <= bounds_error_budget(bounds, encoding->specified_rows);
}

/* `proven_level` is the tightest level whose function the circuit is known to meet. */
static void crown(struct instance *instance, const struct circuit *circuit,
                  const struct pedigree *pedigree, unsigned proven_level)
{
    const struct circuit_size size = circuit_measure(circuit, &instance->settings.goal.gates);
    const uint32_t price = pricing_total(&instance->encoding.pricing, circuit);
    for (unsigned level = 0; size.in_set && level < instance->settings.levels; level++) {
        const struct bounds *bounds = &instance->champions[level].bounds;
        /* Of two points of a front that cost the same, the shallower is the better. */
        const bool wins_tie = instance->settings.levels > 1 &&
                              price == instance->champion_prices[level] &&
                              size.depth < instance->champions[level].size.depth;
        if ((price >= instance->champion_prices[level] && !wins_tie) ||
            !is_attainable(&instance->encoding, bounds) ||
            (bounds->max_depth && size.depth > bounds->max_depth) ||
            bounds->max_error_millionths <
                instance->champions[proven_level].bounds.max_error_millionths)
            continue;
        install_champion(instance, level, circuit, pedigree);
    }
}

/* Takes a copy of the circuit for every level that it meets and improves. Returns how many levels,
 * from the first, its function is right for. */
static unsigned offer_champion(struct instance *instance, const struct circuit *circuit,
                               const struct pedigree *pedigree)
{
    struct score score;
    circuit_score(circuit, instance->table, instance->settings.goal.number, &score);
    unsigned levels = instance->settings.levels;
    while (levels && !score_within(&score, &instance->champions[levels - 1].bounds))
        levels--;
    if (levels)
        crown(instance, circuit, pedigree, levels - 1);
    return levels;
}

/* The same for a circuit of AND and XOR gates, once it is built from the goal's. */
static unsigned offer_nodes(struct instance *instance, const struct circuit *nodes,
                            const struct pedigree *pedigree)
{
    struct circuit built = build_from_mappings(&instance->encoding.pricing, nodes, NULL);
    const unsigned levels = offer_champion(instance, &built, pedigree);
    circuit_free(&built);
    return levels;
}

bool restore_champion(struct instance *instance, unsigned level, const struct champion *saved,
                      struct error *err)
{
    struct goal goal = instance->settings.goal;
    goal.bounds = instance->champions[level].bounds;
    if (!circuit_meets(&saved->circuit, instance->table, &goal, err))
        return refuse(err, "a saved best circuit is wrong on the table");
    if (pricing_total(&instance->encoding.pricing, &saved->circuit) <=
        instance->champion_prices[level])
        install_champion(instance, level, &saved->circuit, &saved->pedigree);
    return true;
}

bool champion_can_seed(const struct instance *instance, unsigned level)
{
    const struct champion *champion = instance->champions + level;
    return champion->found && champion->size.gates <= instance->encoding.problem.max_gates;
}

static uint32_t kernel_gate_limit(const struct instance *instance)
{
    return MAX_SLOTS - 1 - instance->encoding.problem.inputs;
}

/* Offers the nodes flattened for each level's depth. With `replace`, they become the first level's.
 */
static void flatten_source(struct instance *instance, struct circuit *nodes, bool replace,
                           const struct pedigree *pedigree)
{
    const struct pricing *pricing = &instance->encoding.pricing;
    for (unsigned level = instance->settings.levels; level-- > 0;) {
        const unsigned depth = instance->champions[level].bounds.max_depth;
        if (level && depth == instance->champions[level - 1].bounds.max_depth)
            continue;
        struct circuit flat = circuit_flatten(nodes, pricing->has_xor, depth);
        offer_nodes(instance, &flat, pedigree);
        const bool keep = replace && level == 0 && flat.num_gates <= kernel_gate_limit(instance);
        circuit_free(keep ? nodes : &flat);
        if (keep)
            *nodes = flat;
    }
}

/* Offers the circuit as it is, or else in the goal's gates, and keeps it if the kernels can hold
 * it. */
static void add_source(struct instance *instance, enum source source, const struct circuit *circuit)
{
    const struct pricing *pricing = &instance->encoding.pricing;
    const struct pedigree pedigree = {.start = source_start(source)};
    struct circuit nodes = circuit_lower(circuit, pricing->has_xor);
    if (!pricing->library.free_inverters)
        offer_champion(instance, circuit, &pedigree);
    instance->levels_met[source] = offer_nodes(instance, &nodes, &pedigree);
    if (instance->settings.goal.bounds.max_depth)
        flatten_source(instance, &nodes, source == SOURCE_SHANNON, &pedigree);
    instance->has_source[source] = nodes.num_gates <= kernel_gate_limit(instance);
    instance->sources[source] = nodes;
}

/* These only become champions, which attempts then clone. */
static void offer_coarse_expansions(struct instance *instance)
{
    const struct search_settings *settings = &instance->settings;
    const struct pricing *pricing = &instance->encoding.pricing;
    const struct pedigree pedigree = {.start = START_EXPANSION};
    for (unsigned level = 0; level < settings->levels; level++) {
        struct table coarse;
        if (!coarsen_table(instance->table, settings->goal.number,
                           &instance->champions[level].bounds, &coarse))
            return;
        struct circuit nodes;
        if (expand_table(&coarse, EXPANSION_DAVIO, pricing->has_xor, settings->seed,
                         kernel_gate_limit(instance), &nodes)) {
            offer_nodes(instance, &nodes, &pedigree);
            circuit_free(&nodes);
        }
        table_free(&coarse);
    }
}

static bool add_expansions(struct instance *instance, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    struct circuit circuit;
    if (!gate_set_is_complete(&settings->goal.gates)) {
        /* Some error may be just what makes the table expressible. */
        if (!express_table(instance->table, &settings->goal.gates, &circuit, err))
            return settings->goal.bounds.metric != METRIC_EXACT;
        add_source(instance, SOURCE_DAVIO, &circuit);
        circuit_free(&circuit);
        return true;
    }
    offer_coarse_expansions(instance);
    for (enum source source = SOURCE_DAVIO; source <= SOURCE_SHANNON; source++) {
        if (!expand_table(
                instance->table, source == SOURCE_DAVIO ? EXPANSION_DAVIO : EXPANSION_SHANNON,
                instance->encoding.pricing.has_xor, settings->seed + source,
                instance->table->inputs ? kernel_gate_limit(instance) : MOST_EXPANSION_GATES,
                &circuit))
            break;
        add_source(instance, source, &circuit);
        circuit_free(&circuit);
        if (!instance->has_source[source])
            break;
    }
    return true;
}

static bool add_users_circuit(struct instance *instance, const struct circuit *from,
                              struct error *err)
{
    const struct ports *ports = &instance->table->ports;
    if (from->ports.num_inputs != ports->num_inputs ||
        from->ports.num_outputs != ports->num_outputs)
        return refuse(
            err,
            "the circuit to start from has %u inputs and %u outputs, but the table has %u and %u",
            from->ports.num_inputs, from->ports.num_outputs, ports->num_inputs, ports->num_outputs);
    add_source(instance, SOURCE_USER, from);
    return instance->has_source[SOURCE_USER] ||
           refuse(err, "the circuit to start from has %u gates; the search holds at most %u",
                  instance->sources[SOURCE_USER].num_gates, kernel_gate_limit(instance));
}

bool prepare_sources(struct instance *instance, const struct circuit *from, struct error *err)
{
    const struct search_settings *settings = &instance->settings;
    struct problem *problem = &instance->encoding.problem;
    for (unsigned level = 0; level < settings->levels; level++) {
        instance->champions[level].bounds =
            level_bounds(settings->goal.bounds, level, settings->levels);
        instance->champion_prices[level] = NO_PRICE;
    }
    const enum start start = settings->start;
    if (start == START_CIRCUIT && !from)
        return refuse(err, "--start circuit needs --from");
    if (from && (start == START_MIXED || start == START_CIRCUIT) &&
        !add_users_circuit(instance, from, err))
        return false;
    const bool expands = start == START_MIXED || start == START_EXPANSION;
    if ((expands || !gate_set_is_complete(&settings->goal.gates)) && !add_expansions(instance, err))
        return false;
    if (start == START_EXPANSION && !instance->has_source[SOURCE_DAVIO])
        return refuse(err, "the table has no expansion of at most %u gates; leave out --start",
                      kernel_gate_limit(instance));
    instance->has_source[SOURCE_DAVIO] &= expands;
    instance->has_source[SOURCE_NOTHING] = start == START_MIXED || start == START_NOTHING;
    instance->sources[SOURCE_NOTHING] = circuit_new(problem->inputs, problem->outputs);
    uint32_t room = LEAST_MAX_GATES;
    for (enum source source = 0; source < FIXED_SOURCES; source++)
        room = greater(room, instance->sources[source].num_gates * 3 / 2);
    /* With no expansion to go by, the circuit may need all the room there is. */
    if (!instance->has_source[SOURCE_DAVIO] && start != START_CIRCUIT)
        room = MAX_SLOTS;
    problem->max_gates =
        lesser(round_up(problem->inputs + 1 + room, 32), MAX_SLOTS) - problem->inputs - 1;
    return true;
}

static bool fetch_epoch_best(struct instance *instance, const struct attempt *attempt,
                             struct error *err)
{
    const struct problem *problem = &instance->encoding.problem;
    const uint32_t walker = (uint32_t)attempt->census.least.epoch_best;
    const unsigned size = instance->settings.population, island = walker / size;
    const unsigned owner = ranks_owner(instance->ranks, island, instance->settings.islands);
    const uint32_t words = max_epoch_best_words(problem);
    uint32_t *record = allocate(words, sizeof *record);
    bool ok = owner != ranks_self(instance->ranks) ||
              backend_read_epoch_best(instance->backend, walker - instance->block.first * size,
                                      record, err);
    if (ok)
        ranks_broadcast(instance->ranks, owner, record, words * sizeof *record);
    ok = ok && (walker_record_is_valid(problem, record, words) ||
                fail(err, "the best circuit of island %u arrived damaged", island));
    if (ok) {
        struct circuit circuit = decode_in_gate_set(&instance->encoding, record);
        struct pedigree pedigree = ((const struct walker *)record)->pedigree;
        pedigree.island = island;
        crown(instance, &circuit, &pedigree, attempt->level);
        circuit_free(&circuit);
    }
    free(record);
    return ok;
}

bool collect_epoch_bests(struct instance *instance, struct error *err)
{
    const struct archipelago *archipelago = &instance->archipelago;
    for (unsigned level = 0; level < instance->settings.levels; level++) {
        const struct attempt *best = NULL;
        for (const struct attempt *attempt = archipelago->attempts;
             attempt < archipelago->attempts + archipelago->num_attempts; attempt++)
            if (attempt->level == level &&
                (!best || attempt->census.least.epoch_best < best->census.least.epoch_best))
                best = attempt;
        if (best && best->census.least.epoch_best >> 32 < instance->champion_prices[level] &&
            !fetch_epoch_best(instance, best, err))
            return false;
    }
    return true;
}
