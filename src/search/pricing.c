#include "search/pricing.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "search/inverters.h"

#include <stdlib.h>

enum { DEAREST_PRICE = 3600, MOST_CHOICES = 16 };

/* The gate's form on two inputs that are not inverted. */
static struct gate_form form_of(enum gate_type type)
{
    return gate_form((struct gate){0, 0, type});
}

static uint32_t cheapest_price(const struct pricing *pricing, const struct gate_set *set,
                               bool is_xor)
{
    uint32_t cheapest = NO_PRICE;
    for (enum gate_type type = 0; type < GATE_NOT; type++)
        if (set->has[type] && form_of(type).is_xor == is_xor)
            cheapest = lesser(cheapest, pricing->prices[type]);
    return cheapest;
}

static struct mapping mapping_of(const struct pricing *pricing, enum gate_type type)
{
    const uint16_t price = (uint16_t)pricing->prices[type];
    return (struct mapping){
        .price = price, .cost = price, .type = (uint8_t)type, .flexible = pricing->flexible[type]};
}

static struct mapping missing_mapping(const struct pricing *pricing, enum gate_type type,
                                      uint32_t gates)
{
    return (struct mapping){
        .cost = (uint16_t)(gates * pricing->gate_cost), .type = (uint8_t)type, .missing = 1};
}

/* Any gate but AND and OR inverts, given the right constant or the same operand twice. */
static struct mapping cheapest_inverter(const struct pricing *pricing, const struct gate_set *set)
{
    struct mapping best = missing_mapping(pricing, GATE_NOT, 1);
    for (int type = GATE_NOT; type >= 0; type--)
        if (set->has[type] && type != GATE_AND && type != GATE_OR &&
            (best.missing || pricing->prices[type] < best.price))
            best = mapping_of(pricing, (enum gate_type)type);
    return best;
}

static uint32_t mapping_weight(const struct library *library, struct mapping mapping)
{
    const uint32_t inverters = (mapping.inverters & 1u) + (mapping.inverters >> 1);
    return mapping.cost +
           inverters * (library->inverter.missing ? UINT16_MAX : library->inverter.cost);
}

/* Keeps the choices in order, lightest first. */
static void add_choice(const struct library *library, struct mapping *choices, unsigned *count,
                       struct mapping mapping)
{
    unsigned place = (*count)++;
    for (; place && mapping_weight(library, choices[place - 1]) > mapping_weight(library, mapping);
         place--)
        choices[place] = choices[place - 1];
    choices[place] = mapping;
}

/* All ways to an AND or an XOR of two signals, of which `differing` says which are to be inverted.
 * An XOR with no complement gets its other phase from an inverter, which other gates may share. */
static unsigned list_choices(const struct pricing *pricing, const struct gate_set *set, bool is_xor,
                             uint32_t differing, struct mapping *choices)
{
    unsigned count = 0;
    for (enum gate_type type = 0; type < GATE_NOT; type++) {
        const struct gate_form form = form_of(type);
        if (!set->has[type] || form.is_xor != is_xor)
            continue;
        struct mapping mapping = mapping_of(pricing, type);
        for (uint32_t inverters = 0; is_xor && inverters < (mapping.flexible ? 1 : 3);
             inverters++) {
            mapping.inverters = (uint8_t)inverters;
            mapping.phase = (form.inverted ^ __builtin_parity(differing ^ inverters)) & 1;
            add_choice(&pricing->library, choices, &count, mapping);
        }
        for (uint32_t swapped = 0; !is_xor && swapped <= (form.a != form.b); swapped++) {
            const uint32_t built_in = swapped ? form.b | form.a << 1 : form.a | form.b << 1;
            mapping.swapped = swapped;
            mapping.inverters = (uint8_t)(differing ^ built_in);
            mapping.phase = form.inverted;
            add_choice(&pricing->library, choices, &count, mapping);
        }
    }
    return count;
}

static uint32_t swap_two_bits(uint32_t bits)
{
    return bits >> 1 | (bits & 1) << 1;
}

static void fill_genes(struct pricing *pricing, const struct gate_set *set, bool is_xor,
                       uint32_t differing)
{
    struct mapping choices[MOST_CHOICES];
    const enum gate_type plain = is_xor ? GATE_XOR : GATE_AND;
    unsigned count = list_choices(pricing, set, is_xor, differing, choices);
    if (!count)
        choices[count++] = missing_mapping(pricing, plain, is_xor ? 3 : 1);
    else if (set->free_inverters)
        choices[0] = mapping_of(pricing, plain);
    for (unsigned gene = 0; gene < MIRROR_GENE; gene++) {
        struct mapping mapping = choices[set->free_inverters ? 0 : gene % count];
        pricing->library.mappings[is_xor][differing][gene] = mapping;
        mapping.inverters = (uint8_t)swap_two_bits(mapping.inverters);
        mapping.swapped ^= 1;
        pricing->library.mappings[is_xor][swap_two_bits(differing)][gene + MIRROR_GENE] = mapping;
    }
}

void pricing_init(struct pricing *pricing, const struct gate_set *set)
{
    *pricing = (struct pricing){.library.free_inverters = set->free_inverters};
    uint64_t dearest = 0;
    for (enum gate_type type = 0; type < NUM_GATE_TYPES; type++)
        if (set->has[type] && set->cost[type] > dearest)
            dearest = set->cost[type];
    for (enum gate_type type = 0; type < NUM_GATE_TYPES; type++)
        pricing->prices[type] =
            dearest ? greater(1, (uint32_t)(set->cost[type] * (uint64_t)DEAREST_PRICE / dearest))
                    : DEAREST_PRICE;
    for (enum gate_type type = 0; type < GATE_NOT && !set->free_inverters; type++) {
        const enum gate_type other = complement_type(type);
        pricing->flexible[type] =
            set->has[type] && set->has[other] && pricing->prices[type] == pricing->prices[other];
    }
    pricing->and_price = cheapest_price(pricing, set, false);
    pricing->xor_price = cheapest_price(pricing, set, true);
    pricing->has_xor = pricing->xor_price != NO_PRICE;
    if (pricing->and_price == NO_PRICE)
        pricing->and_price = DEAREST_PRICE;
    if (!pricing->has_xor)
        pricing->xor_price = 3 * pricing->and_price;
    pricing->gate_cost = greater(pricing->and_price, pricing->has_xor ? pricing->xor_price / 2 : 1);
    if (!set->free_inverters)
        pricing->library.inverter = cheapest_inverter(pricing, set);
    for (uint32_t differing = 0; differing < 4; differing++) {
        fill_genes(pricing, set, false, differing);
        fill_genes(pricing, set, true, differing);
    }
}

uint32_t pricing_total(const struct pricing *pricing, const struct circuit *circuit)
{
    uint64_t total = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        total += pricing->prices[circuit->gates[g].type];
    return total < NO_PRICE ? (uint32_t)total : NO_PRICE - 1;
}

/* A node's signal in the circuit being built, and its inverter's once there is one. */
struct signal {
    uint32_t literal, inverted;
    bool phase;
};

static uint32_t add_inverter(struct circuit *circuit, enum gate_type type, uint32_t a)
{
    if (type == GATE_ANDN || type == GATE_XOR)
        return circuit_add(circuit, type, 1, a);
    if (type == GATE_ORN || type == GATE_XNOR)
        return circuit_add(circuit, type, 0, a);
    return circuit_add(circuit, type, a, a);
}

static uint32_t tap(const struct library *library, struct circuit *circuit, struct signal *signal,
                    bool inverted)
{
    if (!inverted || signal->literal < 2)
        return signal->literal ^ inverted;
    if (!signal->inverted)
        signal->inverted = add_inverter(circuit, library->inverter.type, signal->literal);
    return signal->inverted;
}

struct circuit build_from_mappings(const struct pricing *pricing, const struct circuit *nodes,
                                   const uint8_t *genes)
{
    const struct library *library = &pricing->library;
    if (library->free_inverters)
        return circuit_lower(nodes, pricing->has_xor);
    const uint32_t first = circuit_first_gate(nodes);
    struct circuit circuit = circuit_new(nodes->ports.num_inputs, nodes->ports.num_outputs);
    struct signal *signals = allocate(first + nodes->num_gates, sizeof *signals);
    for (uint32_t node = 0; node < first; node++)
        signals[node].literal = 2 * node;
    for (uint32_t g = 0; g < nodes->num_gates; g++) {
        const struct gate gate = nodes->gates[g];
        struct signal *a = signals + gate.a / 2, *b = signals + gate.b / 2;
        const uint32_t differing = ((gate.a & 1) ^ a->phase) | ((gate.b & 1) ^ b->phase) << 1;
        const struct mapping mapping =
            library->mappings[gate.type == GATE_XOR][differing][genes ? genes[g] : 0];
        const uint32_t x = tap(library, &circuit, a, mapping.inverters & 1);
        const uint32_t y = tap(library, &circuit, b, mapping.inverters >> 1);
        signals[first + g] =
            (struct signal){.literal = circuit_add(&circuit, mapping.type, mapping.swapped ? y : x,
                                                   mapping.swapped ? x : y),
                            .phase = mapping.phase};
    }
    for (unsigned output = 0; output < nodes->ports.num_outputs; output++) {
        struct signal *driver = signals + nodes->outputs[output] / 2;
        circuit.outputs[output] =
            tap(library, &circuit, driver, (nodes->outputs[output] & 1) != driver->phase);
    }
    uint32_t *inverted = allocate(first + circuit.num_gates, sizeof *inverted);
    for (const struct signal *signal = signals; signal < signals + first + nodes->num_gates;
         signal++)
        inverted[signal->literal / 2] = signal->inverted / 2;
    absorb_inverters(&circuit, inverted, pricing->flexible);
    free(inverted);
    free(signals);
    return circuit;
}
