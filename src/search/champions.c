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

static void install_champion(struct search *search, unsigned level, const struct circuit *circuit,
                             const struct pedigree *pedigree)
{
    struct champion *champion = search->champions + level;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_copy(circuit);
    ports_free(&champion->circuit.ports);
    champion->circuit.ports = ports_copy(&search->table->ports);
    champion->found = true;
    champion->size = circuit_measure(circuit, &search->settings.goal.gates);
    champion->pedigree = *pedigree;
    champion->revision++;
    search->champion_prices[level] = pricing_total(&search->encoding.pricing, circuit);
}

/* The kernels never see the rows that contradict others, and those alone may exceed a bound. */
static bool is_attainable(const struct encoding *encoding, const struct bounds *bounds)
{
    return encoding->hopeless_rows <= bounds_error_budget(bounds, encoding->specified_rows);
}

/* `proven_level` is the tightest level whose function the circuit is known to meet. */
static void crown(struct search *search, const struct circuit *circuit,
                  const struct pedigree *pedigree, unsigned proven_level)
{
    const struct circuit_size size = circuit_measure(circuit, &search->settings.goal.gates);
    const uint32_t price = pricing_total(&search->encoding.pricing, circuit);
    for (unsigned level = 0; size.in_set && level < search->settings.levels; level++) {
        const struct bounds *bounds = &search->champions[level].bounds;
        /* Of two points of a front that cost the same, the shallower is the better. */
        const bool wins_tie = search->settings.levels > 1 &&
                              price == search->champion_prices[level] &&
                              size.depth < search->champions[level].size.depth;
        if ((price >= search->champion_prices[level] && !wins_tie) ||
            !is_attainable(&search->encoding, bounds) ||
            (bounds->max_depth && size.depth > bounds->max_depth) ||
            bounds->max_error_millionths <
                search->champions[proven_level].bounds.max_error_millionths)
            continue;
        install_champion(search, level, circuit, pedigree);
    }
}

/* Takes a copy of the circuit for every level that it meets and improves. Returns how many levels,
 * from the first, its function is right for. */
static unsigned offer_champion(struct search *search, const struct circuit *circuit,
                               const struct pedigree *pedigree)
{
    struct score score;
    circuit_score(circuit, search->table, search->settings.goal.number, &score);
    unsigned levels = search->settings.levels;
    while (levels && !score_within(&score, &search->champions[levels - 1].bounds))
        levels--;
    if (levels)
        crown(search, circuit, pedigree, levels - 1);
    return levels;
}

/* The same for a circuit of AND and XOR gates, once it is built from the goal's. */
static unsigned offer_nodes(struct search *search, const struct circuit *nodes,
                            const struct pedigree *pedigree)
{
    struct circuit built = build_from_mappings(&search->encoding.pricing, nodes, NULL);
    const unsigned levels = offer_champion(search, &built, pedigree);
    circuit_free(&built);
    return levels;
}

bool restore_champion(struct search *search, unsigned level, const struct champion *saved,
                      struct error *err)
{
    struct goal goal = search->settings.goal;
    goal.bounds = search->champions[level].bounds;
    if (!circuit_meets(&saved->circuit, search->table, &goal, err))
        return refuse(err, "a saved best circuit is wrong on the table");
    if (pricing_total(&search->encoding.pricing, &saved->circuit) <= search->champion_prices[level])
        install_champion(search, level, &saved->circuit, &saved->pedigree);
    return true;
}

bool champion_can_seed(const struct search *search, unsigned level)
{
    const struct champion *champion = search->champions + level;
    return champion->found && champion->size.gates <= search->encoding.problem.max_gates;
}

static uint32_t kernel_gate_limit(const struct search *search)
{
    return MAX_SLOTS - 1 - search->encoding.problem.inputs;
}

/* Offers the nodes flattened for each level's depth. With `replace`, they become the first level's.
 */
static void flatten_source(struct search *search, struct circuit *nodes, bool replace,
                           const struct pedigree *pedigree)
{
    const struct pricing *pricing = &search->encoding.pricing;
    for (unsigned level = search->settings.levels; level-- > 0;) {
        const unsigned depth = search->champions[level].bounds.max_depth;
        if (level && depth == search->champions[level - 1].bounds.max_depth)
            continue;
        struct circuit flat = circuit_flatten(nodes, pricing->has_xor, depth);
        offer_nodes(search, &flat, pedigree);
        const bool keep = replace && level == 0 && flat.num_gates <= kernel_gate_limit(search);
        circuit_free(keep ? nodes : &flat);
        if (keep)
            *nodes = flat;
    }
}

/* Offers the circuit as it is, or else in the goal's gates, and keeps it if the kernels can hold
 * it. */
static void add_source(struct search *search, enum source source, const struct circuit *circuit)
{
    const struct pricing *pricing = &search->encoding.pricing;
    const struct pedigree pedigree = {.start = source_start(source)};
    struct circuit nodes = circuit_lower(circuit, pricing->has_xor);
    if (!pricing->library.free_inverters)
        offer_champion(search, circuit, &pedigree);
    search->levels_met[source] = offer_nodes(search, &nodes, &pedigree);
    if (search->settings.goal.bounds.max_depth)
        flatten_source(search, &nodes, source == SOURCE_SHANNON, &pedigree);
    search->has_source[source] = nodes.num_gates <= kernel_gate_limit(search);
    search->sources[source] = nodes;
}

/* These only become champions, which attempts then clone. */
static void offer_coarse_expansions(struct search *search)
{
    const struct search_settings *settings = &search->settings;
    const struct pricing *pricing = &search->encoding.pricing;
    const struct pedigree pedigree = {.start = START_EXPANSION};
    for (unsigned level = 0; level < settings->levels; level++) {
        struct table coarse;
        if (!coarsen_table(search->table, settings->goal.number, &search->champions[level].bounds,
                           &coarse))
            return;
        struct circuit nodes;
        if (expand_table(&coarse, EXPANSION_DAVIO, pricing->has_xor, settings->seed,
                         kernel_gate_limit(search), &nodes)) {
            offer_nodes(search, &nodes, &pedigree);
            circuit_free(&nodes);
        }
        table_free(&coarse);
    }
}

static bool add_expansions(struct search *search, struct error *err)
{
    const struct search_settings *settings = &search->settings;
    struct circuit circuit;
    if (!gate_set_is_complete(&settings->goal.gates)) {
        /* Some error may be just what makes the table expressible. */
        if (!express_table(search->table, &settings->goal.gates, &circuit, err))
            return settings->goal.bounds.metric != METRIC_EXACT;
        add_source(search, SOURCE_DAVIO, &circuit);
        circuit_free(&circuit);
        return true;
    }
    offer_coarse_expansions(search);
    for (enum source source = SOURCE_DAVIO; source <= SOURCE_SHANNON; source++) {
        if (!expand_table(
                search->table, source == SOURCE_DAVIO ? EXPANSION_DAVIO : EXPANSION_SHANNON,
                search->encoding.pricing.has_xor, settings->seed + source,
                search->table->inputs ? kernel_gate_limit(search) : MOST_EXPANSION_GATES, &circuit))
            break;
        add_source(search, source, &circuit);
        circuit_free(&circuit);
        if (!search->has_source[source])
            break;
    }
    return true;
}

static bool add_users_circuit(struct search *search, const struct circuit *from, struct error *err)
{
    const struct ports *ports = &search->table->ports;
    if (from->ports.num_inputs != ports->num_inputs ||
        from->ports.num_outputs != ports->num_outputs)
        return refuse(
            err,
            "the circuit to start from has %u inputs and %u outputs, but the table has %u and %u",
            from->ports.num_inputs, from->ports.num_outputs, ports->num_inputs, ports->num_outputs);
    add_source(search, SOURCE_USER, from);
    return search->has_source[SOURCE_USER] ||
           refuse(err, "the circuit to start from has %u gates; the search holds at most %u",
                  search->sources[SOURCE_USER].num_gates, kernel_gate_limit(search));
}

bool prepare_sources(struct search *search, const struct circuit *from, struct error *err)
{
    const struct search_settings *settings = &search->settings;
    struct problem *problem = &search->encoding.problem;
    for (unsigned level = 0; level < settings->levels; level++) {
        search->champions[level].bounds =
            level_bounds(settings->goal.bounds, level, settings->levels);
        search->champion_prices[level] = NO_PRICE;
    }
    const enum start start = settings->start;
    if (start == START_CIRCUIT && !from)
        return refuse(err, "--start circuit needs --from");
    if (from && (start == START_MIXED || start == START_CIRCUIT) &&
        !add_users_circuit(search, from, err))
        return false;
    const bool expands = start == START_MIXED || start == START_EXPANSION;
    if ((expands || !gate_set_is_complete(&settings->goal.gates)) && !add_expansions(search, err))
        return false;
    if (start == START_EXPANSION && !search->has_source[SOURCE_DAVIO])
        return refuse(err, "the table has no expansion of at most %u gates; leave out --start",
                      kernel_gate_limit(search));
    search->has_source[SOURCE_DAVIO] &= expands;
    search->has_source[SOURCE_NOTHING] = start == START_MIXED || start == START_NOTHING;
    search->sources[SOURCE_NOTHING] = circuit_new(problem->inputs, problem->outputs);
    uint32_t room = LEAST_MAX_GATES;
    for (enum source source = 0; source < FIXED_SOURCES; source++)
        room = greater(room, search->sources[source].num_gates * 3 / 2);
    /* With no expansion to go by, the circuit may need all the room there is. */
    if (!search->has_source[SOURCE_DAVIO] && start != START_CIRCUIT)
        room = MAX_SLOTS;
    problem->max_gates =
        lesser(round_up(problem->inputs + 1 + room, 32), MAX_SLOTS) - problem->inputs - 1;
    return true;
}

static bool fetch_epoch_best(struct search *search, const struct attempt *attempt,
                             struct error *err)
{
    const struct problem *problem = &search->encoding.problem;
    const uint32_t walker = (uint32_t)attempt->census.least.epoch_best;
    const unsigned size = search->settings.population, island = walker / size;
    const unsigned owner = ranks_owner(search->ranks, island, search->settings.islands);
    const uint32_t words = max_epoch_best_words(problem);
    uint32_t *record = allocate(words, sizeof *record);
    bool ok =
        owner != ranks_self(search->ranks) ||
        backend_read_epoch_best(search->backend, walker - search->block.first * size, record, err);
    if (ok)
        ranks_broadcast(search->ranks, owner, record, words * sizeof *record);
    ok = ok && (walker_record_is_valid(problem, record, words) ||
                fail(err, "the best circuit of island %u arrived damaged", island));
    if (ok) {
        struct circuit circuit = decode_in_gate_set(&search->encoding, record);
        struct pedigree pedigree = ((const struct walker *)record)->pedigree;
        pedigree.island = island;
        crown(search, &circuit, &pedigree, attempt->level);
        circuit_free(&circuit);
    }
    free(record);
    return ok;
}

bool collect_epoch_bests(struct search *search, struct error *err)
{
    const struct archipelago *archipelago = &search->archipelago;
    for (unsigned level = 0; level < search->settings.levels; level++) {
        const struct attempt *best = NULL;
        for (const struct attempt *attempt = archipelago->attempts;
             attempt < archipelago->attempts + archipelago->num_attempts; attempt++)
            if (attempt->level == level &&
                (!best || attempt->census.least.epoch_best < best->census.least.epoch_best))
                best = attempt;
        if (best && best->census.least.epoch_best >> 32 < search->champion_prices[level] &&
            !fetch_epoch_best(search, best, err))
            return false;
    }
    return true;
}
