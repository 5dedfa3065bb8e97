#include "netlist/wide_state.h"

void offer_champion(struct wide_search *search, struct circuit circuit)
{
    const struct goal *goal = &search->workshop.settings.goal;
    const struct circuit_size size = circuit_measure(&circuit, &goal->gates);
    struct champion *champion = &search->champion;
    const bool is_cheaper = size.cost < champion->size.cost ||
                            (size.cost == champion->size.cost && size.gates < champion->size.gates);
    if (!size.in_set || (goal->bounds.max_depth && size.depth > goal->bounds.max_depth) ||
        (champion->found && !is_cheaper)) {
        circuit_free(&circuit);
        return;
    }
    forget_champion(search);
    champion->circuit = circuit;
    champion->circuit.ports = search->ports;
    champion->found = true;
    champion->size = size;
    champion->revision++;
}

void forget_champion(struct wide_search *search)
{
    search->champion.circuit.ports.names = NULL;
    circuit_free(&search->champion.circuit);
    search->champion.found = false;
}
