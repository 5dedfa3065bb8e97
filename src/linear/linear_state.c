#include "linear/linear_state.h"

#include "core/affine.h"
#include "core/score.h"
#include "linear/polarity.h"

uint32_t rank_of(const struct circuit *plain)
{
    return plain->outputs ? linear_rank(plain->num_gates, circuit_depth(plain, false)) : UINT32_MAX;
}

static bool is_right(const struct linear_search *search, const struct circuit *circuit)
{
    return circuit_is_affine(circuit) && !compare_on_basis(circuit, &search->netlist).found;
}

static bool is_better(struct circuit_size size, struct circuit_size other)
{
    if (size.cost != other.cost)
        return size.cost < other.cost;
    return size.gates != other.gates ? size.gates < other.gates : size.depth < other.depth;
}

void offer_to_champion(struct linear_search *search, const struct circuit *circuit)
{
    const struct goal *goal = &search->settings.goal;
    struct champion *champion = &search->champion;
    const struct circuit_size size = circuit_measure(circuit, &goal->gates);
    struct error missed;
    if ((champion->found && !is_better(size, champion->size)) ||
        !circuit_has_form(circuit, goal, &missed) || !is_right(search, circuit))
        return;
    struct circuit named = *circuit;
    named.ports = search->netlist.ports;
    circuit_free(&champion->circuit);
    champion->circuit = circuit_copy(&named);
    champion->found = true;
    champion->size = size;
    champion->revision++;
}

bool offer_plain(struct linear_search *search, const struct circuit *plain)
{
    struct circuit built = in_gate_set(plain, &search->map, &search->settings.goal.gates);
    const bool right = is_right(search, &built);
    offer_to_champion(search, &built);
    circuit_free(&built);
    if (right && rank_of(plain) < rank_of(&search->best)) {
        circuit_free(&search->best);
        search->best = circuit_copy(plain);
    }
    return right;
}
