#include "search/champions.h"

#include "core/score.h"

#include <assert.h>

/* Each level halves every error bound of the one before or, with no error allowed, lowers the
 * depth. */
static struct bounds level_bounds(struct bounds bounds, unsigned level, unsigned levels)
{
    EACH_METRIC (metric) {
        /* The kernels halve each row's ceiling, which must stay within the level's wcre. */
        bounds.millionths[metric] += metric == METRIC_WCRE ? (1u << level) - 1 : 0;
        bounds.millionths[metric] >>= level;
        bounds.millionths[metric] -= bounds.millionths[metric] % metric_table[metric].step;
    }
    if (bounds_are_exact(&bounds) && bounds.max_depth) {
        const unsigned step = greater(1, bounds.max_depth * 2 / (3 * levels));
        bounds.max_depth -= lesser(bounds.max_depth - 1, level * step);
    }
    return bounds;
}

void champions_init(struct champions *champions, const struct table *table,
                    const struct search_settings *settings, const struct pricing *pricing)
{
    *champions = (struct champions){
        .table = table, .goal = &settings->goal, .pricing = pricing, .levels = settings->levels};
    for (unsigned level = 0; level < settings->levels; level++) {
        champions->of_level[level].bounds =
            level_bounds(settings->goal.bounds, level, settings->levels);
        champions->prices[level] = NO_PRICE;
    }
}

void champions_free(struct champions *champions)
{
    for (unsigned level = 0; level < champions->levels; level++)
        circuit_free(&champions->of_level[level].circuit);
}

static void install(struct champions *champions, unsigned level, const struct circuit *circuit,
                    const struct pedigree *pedigree)
{
    struct champion *champion = champions->of_level + level;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_copy(circuit);
    ports_free(&champion->circuit.ports);
    champion->circuit.ports = ports_copy(&champions->table->ports);
    champion->found = true;
    champion->size = circuit_measure(circuit, &champions->goal->gates);
    champion->pedigree = *pedigree;
    champion->revision++;
    champions->prices[level] = pricing_total(champions->pricing, circuit);
}

void crown(struct champions *champions, const struct circuit *circuit,
           const struct pedigree *pedigree, unsigned levels)
{
    assert(levels <= champions->levels);
    const struct circuit_size size = circuit_measure(circuit, &champions->goal->gates);
    const uint32_t price = pricing_total(champions->pricing, circuit);
    for (unsigned level = 0; size.in_set && level < levels; level++) {
        const struct champion *champion = champions->of_level + level;
        /* Of two points of a front that cost the same, the shallower is the better. */
        const bool wins_tie = champions->levels > 1 && price == champions->prices[level] &&
                              size.depth < champion->size.depth;
        if ((price < champions->prices[level] || wins_tie) && size_within(size, &champion->bounds))
            install(champions, level, circuit, pedigree);
    }
}

bool restore_champion(struct champions *champions, unsigned level, const struct champion *saved,
                      bool wins_ties, struct error *err)
{
    struct goal goal = *champions->goal;
    goal.bounds = champions->of_level[level].bounds;
    if (!circuit_meets(&saved->circuit, champions->table, &goal, err))
        return refuse(err, "a saved best circuit is wrong on the table");
    if (pricing_total(champions->pricing, &saved->circuit) < champions->prices[level] + wins_ties)
        install(champions, level, &saved->circuit, &saved->pedigree);
    return true;
}
