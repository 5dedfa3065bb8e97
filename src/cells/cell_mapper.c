/* Covers a circuit of ANDs with library cells. Each literal takes the match of least area flow
 * among the small cuts of its node, or an inverter on its complement. */
#include "cells/mappers.h"

#include "cells/tables.h"
#include "core/map.h"
#include "core/memory.h"
#include "netlist/mapping.h"

#include <stdlib.h>
#include <string.h>

enum { CUT_LEAVES = 4, KEPT_CUTS = 12, ROUNDS = 4, WHOLE_READER = 16, FLOW_SCALE = 16 };

struct small_cut {
    uint32_t leaves[CUT_LEAVES];
    uint16_t count, function;
};

/* With no cut, it is an inverter on the complement; with no form either, an input. */
struct match {
    const struct form *form;
    const struct small_cut *cut;
    uint64_t flow, arrival;
};

struct cell_mapper {
    const struct circuit *netlist;
    const struct cell_kit *kit;
    struct map last_forms; /* by number of inputs and function */
    uint32_t *earlier_forms;
    struct small_cut (*cuts)[KEPT_CUTS]; /* by node: itself first; a count of 0 ends them */
    /* By literal. */
    struct match *matches;
    uint32_t *uses, *readers; /* in the cover; as expected, in WHOLE_READERs */
    uint64_t *dues;
};

static struct cut widened(const struct small_cut *small)
{
    struct cut cut = {.count = small->count};
    memcpy(cut.leaves, small->leaves, sizeof small->leaves);
    return cut;
}

static uint64_t function_over(const struct small_cut *part, const struct cut *whole)
{
    struct cell wiring = {part->function, {0}, part->count, 0};
    for (uint32_t k = 0, place = 0; k < part->count; k++) {
        while (whole->leaves[place] != part->leaves[k])
            place++;
        wiring.operands[k] = place + 1;
    }
    return function_of_wiring(&wiring);
}

/* Keeps the cuts of fewest leaves. */
static void offer_cut(struct small_cut *cuts, struct small_cut offered)
{
    uint32_t place = 1;
    for (; place < KEPT_CUTS && cuts[place].count && cuts[place].count <= offered.count; place++)
        if (!memcmp(cuts[place].leaves, offered.leaves, sizeof offered.leaves))
            return;
    if (place == KEPT_CUTS)
        return;
    memmove(cuts + place + 1, cuts + place, (KEPT_CUTS - 1 - place) * sizeof *cuts);
    cuts[place] = offered;
}

static void find_cuts(const struct cell_mapper *mapper, uint32_t node)
{
    const struct gate gate = node_gate(mapper->netlist, node);
    const struct small_cut *left = mapper->cuts[gate.a / 2], *right = mapper->cuts[gate.b / 2];
    for (uint32_t i = 0; i < KEPT_CUTS && left[i].count; i++)
        for (uint32_t j = 0; j < KEPT_CUTS && right[j].count; j++) {
            const struct cut a = widened(left + i), b = widened(right + j);
            struct cut both = {0};
            if (!unite_cuts(&a, &b, lesser(CUT_LEAVES, mapper->kit->rules.most_inputs), &both))
                continue;
            struct small_cut cut = {.count = (uint16_t)both.count};
            memcpy(cut.leaves, both.leaves, sizeof cut.leaves);
            cut.function = (uint16_t)((function_over(left + i, &both) ^ spread(gate.a)) &
                                      (function_over(right + j, &both) ^ spread(gate.b)));
            offer_cut(mapper->cuts[node], cut);
        }
}

static void index_forms(struct cell_mapper *mapper)
{
    const uint32_t *first = mapper->kit->rules.first_form;
    mapper->earlier_forms = allocate(first[CUT_LEAVES + 1], sizeof *mapper->earlier_forms);
    for (uint32_t inputs = 2; inputs <= CUT_LEAVES; inputs++)
        for (uint32_t i = first[inputs]; i < first[inputs + 1]; i++) {
            const struct form *form = mapper->kit->forms + i;
            if (form->inverts_output)
                continue;
            /* The head of a chain stays, and the others go in after it. */
            const uint32_t head =
                map_intern(&mapper->last_forms, pair_key(inputs, (uint16_t)form->function), i);
            mapper->earlier_forms[i] = head == i ? MAP_ABSENT : mapper->earlier_forms[head];
            if (head != i)
                mapper->earlier_forms[head] = i;
        }
}

static uint32_t pin_literal(const struct match *match, uint32_t input)
{
    return 2 * match->cut->leaves[input] + (match->form->inverted_inputs >> input & 1);
}

static void read_literal(const struct cell_mapper *mapper, struct match *match, uint32_t literal,
                         uint32_t delay)
{
    const struct match *below = mapper->matches + literal;
    match->flow += below->flow * WHOLE_READER / mapper->readers[literal];
    if (below->arrival + delay > match->arrival)
        match->arrival = below->arrival + delay;
}

static bool is_better(const struct match *a, const struct match *b, uint64_t due)
{
    const uint64_t a_time = a->arrival > due ? a->arrival : due;
    const uint64_t b_time = b->arrival > due ? b->arrival : due;
    return a_time != b_time ? a_time < b_time : a->flow < b->flow;
}

static const struct match NO_MATCH = {NULL, NULL, UINT64_MAX, UINT64_MAX};

static struct match best_cell(const struct cell_mapper *mapper, uint32_t literal)
{
    struct match best = NO_MATCH;
    const struct small_cut *cuts = mapper->cuts[literal / 2];
    for (const struct small_cut *cut = cuts + 1; cut < cuts + KEPT_CUTS && cut->count; cut++)
        for (uint32_t i =
                 map_get(&mapper->last_forms,
                         pair_key(cut->count, (uint16_t)(cut->function ^ spread(literal))));
             i != MAP_ABSENT; i = mapper->earlier_forms[i]) {
            const struct form *form = mapper->kit->forms + i;
            struct match match = {form, cut, (uint64_t)form->cell.cost * FLOW_SCALE, 0};
            for (uint32_t input = 0; input < cut->count; input++)
                read_literal(mapper, &match, pin_literal(&match, input), cell_delay(&form->cell));
            best = is_better(&match, &best, mapper->dues[literal]) ? match : best;
        }
    return best;
}

static void match_node(const struct cell_mapper *mapper, uint32_t node)
{
    const struct cell_kit *kit = mapper->kit;
    const bool is_gate = node >= circuit_first_gate(mapper->netlist);
    struct match *matches = mapper->matches + 2 * (size_t)node;
    matches[0] = is_gate ? best_cell(mapper, 2 * node) : (struct match){0};
    matches[1] = is_gate ? best_cell(mapper, 2 * node + 1) : NO_MATCH;
    const uint32_t dearer = matches[1].flow > matches[0].flow;
    for (const struct form *form = kit->forms; form < kit->forms + kit->rules.first_form[2];
         form++) {
        struct match inverted = {form, NULL, (uint64_t)form->cell.cost * FLOW_SCALE, 0};
        read_literal(mapper, &inverted, 2 * node + !dearer, cell_delay(&form->cell));
        if (is_better(&inverted, matches + dearer, mapper->dues[2 * node + dearer]))
            matches[dearer] = inverted;
    }
}

static bool is_inverted(const struct cell_mapper *mapper, uint32_t literal)
{
    return mapper->matches[literal].form && !mapper->matches[literal].cut;
}

static void use_literal(const struct cell_mapper *mapper, uint32_t literal, uint64_t due)
{
    mapper->uses[literal]++;
    mapper->dues[literal] = due < mapper->dues[literal] ? due : mapper->dues[literal];
}

static void trace_cover(const struct cell_mapper *mapper, uint32_t max_delay)
{
    const struct circuit *netlist = mapper->netlist;
    const size_t literals = 2 * (size_t)circuit_nodes(netlist);
    memset(mapper->uses, 0, literals * sizeof *mapper->uses);
    memset(mapper->dues, INT8_MAX, literals * sizeof *mapper->dues);
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++) {
        const uint64_t arrival = mapper->matches[netlist->outputs[output]].arrival;
        use_literal(mapper, netlist->outputs[output],
                    !max_delay            ? INT64_MAX
                    : arrival > max_delay ? arrival
                                          : max_delay);
    }
    for (uint32_t node = circuit_nodes(netlist); node-- > 1;) {
        for (uint32_t literal = 2 * node; literal < 2 * node + 2; literal++)
            if (mapper->uses[literal] && is_inverted(mapper, literal))
                use_literal(mapper, literal ^ 1,
                            mapper->dues[literal] -
                                cell_delay(&mapper->matches[literal].form->cell));
        for (uint32_t literal = 2 * node; literal < 2 * node + 2; literal++) {
            const struct match *match = mapper->matches + literal;
            for (uint32_t k = 0; mapper->uses[literal] && match->cut && k < match->cut->count; k++)
                use_literal(mapper, pin_literal(match, k),
                            mapper->dues[literal] - cell_delay(&match->form->cell));
        }
    }
}

/* `nodes` has the network's node for each literal so far. */
static void build_literal(const struct cell_mapper *mapper, struct network *network,
                          uint32_t *nodes, uint32_t literal)
{
    const struct match *match = mapper->matches + literal;
    struct cell cell = unpack_cell(&match->form->cell);
    for (uint32_t *operand = cell.operands; operand < cell.operands + cell.num_operands; operand++)
        if (*operand)
            *operand = nodes[match->cut ? pin_literal(match, *operand - 1) : literal ^ 1];
    nodes[literal] = network_add(network, cell);
}

static struct network build_cover(const struct cell_mapper *mapper)
{
    const struct circuit *netlist = mapper->netlist;
    struct network network = network_new(netlist->ports.num_inputs, netlist->ports.num_outputs);
    uint32_t *nodes = allocate(2 * (size_t)circuit_nodes(netlist), sizeof *nodes);
    for (uint32_t node = 1; node < circuit_nodes(netlist); node++) {
        const uint32_t direct = 2 * node + is_inverted(mapper, 2 * node);
        if (node < circuit_first_gate(netlist))
            nodes[direct] = node;
        else if (mapper->uses[direct])
            build_literal(mapper, &network, nodes, direct);
        if (mapper->uses[direct ^ 1])
            build_literal(mapper, &network, nodes, direct ^ 1);
    }
    for (unsigned output = 0; output < network.num_outputs; output++) {
        const uint32_t literal = netlist->outputs[output];
        network.outputs[output] = literal > 1 ? 2 * nodes[literal] : literal;
    }
    free(nodes);
    return network;
}

/* Under a bound, all literals are late in the first round, which gives the quickest cover. */
struct network map_to_cells(const struct circuit *circuit, const struct cell_kit *kit,
                            uint32_t max_delay)
{
    struct circuit netlist = circuit_lower(circuit, false);
    const size_t nodes = circuit_nodes(&netlist);
    struct cell_mapper mapper = {.netlist = &netlist,
                                 .kit = kit,
                                 .cuts = allocate(nodes, sizeof *mapper.cuts),
                                 .matches = allocate(2 * nodes, sizeof *mapper.matches),
                                 .uses = allocate(2 * nodes, sizeof *mapper.uses),
                                 .readers = allocate(2 * nodes, sizeof *mapper.readers),
                                 .dues = allocate(2 * nodes, sizeof *mapper.dues)};
    uint32_t *references = count_references(&netlist);
    index_forms(&mapper);
    for (uint32_t node = 1; node < nodes; node++) {
        mapper.cuts[node][0] = (struct small_cut){{node}, 1, 0xaaaa};
        if (node >= circuit_first_gate(&netlist))
            find_cuts(&mapper, node);
    }
    memset(mapper.dues, max_delay ? 0 : INT8_MAX, 2 * nodes * sizeof *mapper.dues);
    for (uint32_t round = 0; round < ROUNDS; round++) {
        for (uint32_t literal = 2; literal < 2 * nodes; literal++) {
            const uint32_t seen =
                WHOLE_READER * greater(1, round ? mapper.uses[literal] : references[literal / 2]);
            mapper.readers[literal] = round ? (mapper.readers[literal] + 2 * seen) / 3 : seen;
            if (literal & 1)
                match_node(&mapper, literal / 2);
        }
        trace_cover(&mapper, max_delay);
    }
    const struct network network = build_cover(&mapper);
    void *const blocks[] = {references,  mapper.earlier_forms, mapper.cuts, mapper.matches,
                            mapper.uses, mapper.readers,       mapper.dues};
    for (size_t i = 0; i < COUNT_OF(blocks); i++)
        free(blocks[i]);
    map_free(&mapper.last_forms);
    circuit_free(&netlist);
    return network;
}
