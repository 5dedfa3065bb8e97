#include "search/seeds.h"

#include "core/memory.h"
#include "core/score.h"
#include "search/genes.h"
#include "starts/constructions.h"

#include <assert.h>
#include <glib.h>
#include <stdlib.h>

enum { SMALL_START_GATES = 1024, MOST_START_GATES = 1 << 18, LEAST_ROOM_TO_GROW = 2048 };

struct sowing {
    struct seeds *seeds;
    const struct search_settings *settings;
    struct champions *champions;
    const struct deadline *deadline;
};

static uint32_t gate_limit(const struct sowing *sowing)
{
    return most_kernel_gates(sowing->champions->table->ports.num_inputs);
}

static void seed_free(struct seed *seed)
{
    circuit_free(&seed->nodes);
    free(seed->genes);
}

static void keep_seed(const struct sowing *sowing, struct seed seed)
{
    struct seeds *seeds = sowing->seeds;
    const enum start start = sowing->settings->start;
    if (seed.nodes.num_gates > gate_limit(sowing) ||
        !start_is_allowed(start, source_start(seed.source)))
        seed.end_level = seed.first_level;
    seeds->all = reallocate(seeds->all, seeds->count + 1, sizeof *seeds->all);
    seeds->all[seeds->count++] = seed;
}

/* Offers the nodes in the goal's gates, and returns their price. */
static uint32_t offer(const struct sowing *sowing, const struct seed *seed)
{
    const struct pedigree pedigree = {.start = source_start(seed->source)};
    const struct pricing *pricing = sowing->champions->pricing;
    struct circuit built = build_from_mappings(pricing, &seed->nodes, seed->genes);
    crown(sowing->champions, &built, &pedigree, seed->levels_met);
    const uint32_t price = pricing_total(pricing, &built);
    circuit_free(&built);
    return price;
}

/* Keeps the cheaper as the seed, unless only the present one is shallow enough. */
static void try_other_form(const struct sowing *sowing, struct seed *seed, struct seed other)
{
    const unsigned max_depth = sowing->champions->of_level[seed->first_level].bounds.max_depth;
    other.price = offer(sowing, &other);
    const bool wins = other.price < seed->price &&
                      (!max_depth || circuit_depth(&other.nodes, false) <=
                                         greater(max_depth, circuit_depth(&seed->nodes, false)));
    struct seed loser = wins ? *seed : other;
    if (wins)
        *seed = other;
    seed_free(&loser);
}

/* By the plain evaluator. Returns false if the deadline came first. */
static bool judge_seed(const struct sowing *sowing, const struct circuit *circuit,
                       struct seed *seed, const struct deadline *deadline)
{
    const struct champions *champions = sowing->champions;
    struct score score;
    if (!circuit_score_in_time(circuit, champions->table, champions->goal->number, deadline,
                               &score))
        return false;
    seed->exact = !score.wrong_rows;
    seed->levels_met = champions->levels;
    while (seed->levels_met &&
           !score_within(&score, &champions->of_level[seed->levels_met - 1].bounds))
        seed->levels_met--;
    return true;
}

/* Offers a judged circuit in each form that may be the cheapest, and returns one of those. */
static struct seed offer_forms(const struct sowing *sowing, const struct circuit *circuit,
                               struct seed seed)
{
    struct champions *champions = sowing->champions;
    const struct goal *goal = champions->goal;
    const struct pricing *pricing = champions->pricing;
    const struct pedigree pedigree = {.start = source_start(seed.source)};
    const bool has_mappings =
        !goal->gates.free_inverters && circuit_measure(circuit, &goal->gates).in_set;
    if (has_mappings)
        crown(champions, circuit, &pedigree, seed.levels_met);
    struct seed other = seed;
    seed.nodes = circuit_lower(circuit, pricing->has_xor);
    seed.price = offer(sowing, &seed);
    if (pricing->has_xor && !node_costs_of(&goal->gates).use_xor) {
        other.nodes = circuit_lower(circuit, false);
        try_other_form(sowing, &seed, other);
    }
    if (has_mappings) {
        other.nodes = recover_genes(pricing, circuit, &other.genes);
        try_other_form(sowing, &seed, other);
    }
    return seed;
}

static void add_given_seed(const struct sowing *sowing, const struct circuit *circuit,
                           struct seed seed, bool is_start)
{
    seed = offer_forms(sowing, circuit, seed);
    if (is_start)
        keep_seed(sowing, seed);
    else
        seed_free(&seed);
}

/* The user's circuits are taken however late it is, so that no run returns a worse one. */
static bool add_given_seeds(const struct sowing *sowing, const struct given_circuits *given,
                            struct error *err)
{
    const struct ports *ports = &sowing->champions->table->ports;
    const enum start start = sowing->settings->start;
    const unsigned levels = sowing->champions->levels;
    keep_seed(sowing, (struct seed){.source = SOURCE_NOTHING,
                                    .nodes = circuit_new(ports->num_inputs, ports->num_outputs),
                                    .end_level = levels});
    const struct seed users = {.source = SOURCE_USER, .end_level = levels};
    if (given->from) {
        struct seed judged = users;
        judge_seed(sowing, given->from, &judged, NULL);
        add_given_seed(sowing, given->from, judged, start_takes_circuit(start));
    }
    if (given->netlist) {
        struct seed right = users;
        right.exact = true;
        right.levels_met = levels;
        add_given_seed(sowing, given->netlist, right, !given->from && start_takes_circuit(start));
    }
    const struct seed *seed = sowing->seeds->all + sowing->seeds->count - 1;
    /* One that is right is still a result, and the other starts may do better. */
    return seed->source != SOURCE_USER || seed->end_level ||
           (seed->levels_met && start == START_MIXED) ||
           refuse(err, "the circuit to start from has %u gates; the search holds at most %u",
                  seed->nodes.num_gates, gate_limit(sowing));
}

/* The level after the last that has the same bound as this one. */
static unsigned end_of_same_bound(const struct champions *champions, enum made_for made_for,
                                  unsigned level)
{
    const struct bounds *own = &champions->of_level[level].bounds;
    unsigned end = level + 1;
    for (; end < champions->levels; end++) {
        const struct bounds *next = &champions->of_level[end].bounds;
        if ((made_for == FOR_DEPTH_BOUND && next->max_depth != own->max_depth) ||
            (made_for == FOR_ERROR_BOUND && !bounds_same_error(next, own)))
            break;
    }
    return end;
}

static bool is_due(const struct sowing *sowing, const struct construction *construction,
                   const struct goal *goal, unsigned level)
{
    const struct champions *champions = sowing->champions;
    const enum start start = sowing->settings->start;
    const bool wanted = start == START_MIXED || start == START_EXPANSION ||
                        construction->decisive ||
                        (start == START_CIRCUIT && construction->made_for == FOR_DEPTH_BOUND);
    return wanted &&
           (!level || end_of_same_bound(champions, construction->made_for, level - 1) == level) &&
           (!construction->needs || find_seed(sowing->seeds, construction->needs, level)) &&
           (construction->decisive ||
            sowing->seeds->starts_built < sowing->settings->tuning.starts) &&
           construction->applies(champions->table, goal);
}

/* A start far larger than another takes long to build, and no attempt would get far with it. */
static uint32_t most_start_gates(const struct sowing *sowing)
{
    const struct seeds *seeds = sowing->seeds;
    uint32_t most = sowing->champions->table->inputs ? gate_limit(sowing) : MOST_START_GATES;
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++) {
        const uint64_t spread =
            (uint64_t)seed->nodes.num_gates * sowing->settings->tuning.start_spread;
        if (seed->levels_met && !seed->for_bounds && spread < most)
            most = greater((uint32_t)spread, SMALL_START_GATES);
    }
    return most;
}

static enum outcome build_start(const struct sowing *sowing,
                                const struct construction *construction, const struct goal *goal,
                                unsigned level, struct error *err)
{
    const struct seeds *seeds = sowing->seeds;
    const struct table *table = sowing->champions->table;
    const unsigned end = end_of_same_bound(sowing->champions, construction->made_for, level);
    g_autofree const struct circuit **earlier = g_new(const struct circuit *, seeds->count);
    struct start_request request = {.table = table,
                                    .goal = goal,
                                    .seed = sowing->settings->seed + construction->number,
                                    .most_gates = most_start_gates(sowing),
                                    .earlier = earlier,
                                    .deadline = sowing->deadline,
                                    .why_not = err};
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        if (seed->levels_met > level && !seed->for_bounds)
            earlier[request.num_earlier++] = &seed->nodes;
    struct circuit circuit;
    const bool built = construction->build(&request, &circuit);
    struct seed seed = {.source = construction->number,
                        .for_bounds = construction->made_for != FOR_ANY_BOUNDS,
                        .first_level = level,
                        .end_level = end};
    const bool in_time = !deadline_passed(sowing->deadline) &&
                         (!built || judge_seed(sowing, &circuit, &seed, sowing->deadline));
    if (built && in_time)
        keep_seed(sowing, offer_forms(sowing, &circuit, seed));
    if (built)
        circuit_free(&circuit);
    if (!in_time)
        return OUTCOME_STOPPED;
    /* Some error may be just what makes the table expressible. */
    const bool hopeless = !built && construction->decisive &&
                          !bounds_allow_error(&goal->bounds, table_specified_rows(table));
    return hopeless ? OUTCOME_FAILED : OUTCOME_DONE;
}

/* Where the starts were cut short on purpose, attempts begin from nothing instead. */
static bool check_expansions(const struct sowing *sowing, struct error *err)
{
    const struct search_settings *settings = sowing->settings;
    struct seeds *seeds = sowing->seeds;
    const struct seed *ranked[MAX_BUILT_SEEDS];
    for (unsigned level = 0; settings->start == START_EXPANSION && level < settings->levels;
         level++) {
        if (rank_built_seeds(seeds, level, ranked))
            continue;
        if (seeds->starts_built < settings->tuning.starts)
            return refuse(err, "the table has no expansion of at most %u gates; leave out --start",
                          gate_limit(sowing));
        assert(seeds->all[0].source == SOURCE_NOTHING);
        seeds->all[0].end_level = settings->levels;
    }
    return true;
}

enum outcome sow_seeds(struct seeds *seeds, const struct search_settings *settings,
                       const struct given_circuits *given, struct champions *champions,
                       const struct deadline *deadline, struct error *err)
{
    const struct sowing sowing = {seeds, settings, champions, deadline};
    if (!seeds->count && !add_given_seeds(&sowing, given, err))
        return OUTCOME_FAILED;
    for (; seeds->steps_done < num_constructions * settings->levels; seeds->steps_done++) {
        const struct construction *construction =
            constructions + seeds->steps_done / settings->levels;
        const unsigned level = seeds->steps_done % settings->levels;
        struct goal goal = settings->goal;
        goal.bounds = champions->of_level[level].bounds;
        if (!is_due(&sowing, construction, &goal, level))
            continue;
        const enum outcome outcome = build_start(&sowing, construction, &goal, level, err);
        if (outcome != OUTCOME_DONE)
            return outcome;
        seeds->starts_built++;
    }
    return check_expansions(&sowing, err) ? OUTCOME_DONE : OUTCOME_FAILED;
}

void seeds_free(struct seeds *seeds)
{
    for (struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        seed_free(seed);
    free(seeds->all);
}

static bool serves(const struct seed *seed, unsigned level)
{
    return seed->first_level <= level && level < seed->end_level;
}

const struct seed *find_seed(const struct seeds *seeds, uint32_t source, unsigned level)
{
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        if (seed->source == source && serves(seed, level))
            return seed;
    return NULL;
}

static bool ranks_before(const struct seed *a, const struct seed *b)
{
    return a->for_bounds != b->for_bounds ? a->for_bounds : a->price < b->price;
}

unsigned rank_built_seeds(const struct seeds *seeds, unsigned level, const struct seed **ranked)
{
    assert(num_constructions <= MAX_BUILT_SEEDS);
    unsigned count = 0, exact = 0;
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++) {
        if (source_start(seed->source) != START_EXPANSION || !serves(seed, level))
            continue;
        unsigned place = count++;
        for (; place && ranks_before(seed, ranked[place - 1]); place--)
            ranked[place] = ranked[place - 1];
        ranked[place] = seed;
        exact += seed->for_bounds;
    }
    for (; exact && exact < count; exact--) {
        const struct seed *cheapest = ranked[exact];
        ranked[exact] = ranked[exact - 1];
        ranked[exact - 1] = cheapest;
    }
    return count;
}

uint32_t room_to_grow(const struct seeds *seeds, uint32_t max_gates)
{
    uint32_t room = 0;
    for (const struct seed *seed = seeds->all; seed < seeds->all + seeds->count; seed++)
        if (seed->source != SOURCE_NOTHING)
            room = greater(room, greater(LEAST_ROOM_TO_GROW, seed->nodes.num_gates * 3 / 2));
    return room ? lesser(room, max_gates) : max_gates;
}
