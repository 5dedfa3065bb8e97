#include "io/circuits/matching.h"

#include "core/truth_words.h"

/* What a pin is tied to, if not to the operand numbered from FIRST_OPERAND. */
enum { TIED_LOW, TIED_HIGH, FIRST_OPERAND };

struct match {
    uint64_t function; /* first, as it is the key */
    uint64_t rank;     /* the lowest is best; UINT64_MAX if nothing matches */
    uint16_t type;
    uint8_t sources[MAX_CELL_INPUTS];
};

struct matcher matcher_new(const struct technology *technology)
{
    return (struct matcher){technology,
                            g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL), 0};
}

void matcher_free(struct matcher *matcher)
{
    g_hash_table_unref(matcher->matches);
}

static uint64_t function_as_tied(const struct cell_type *type, const uint8_t *sources)
{
    uint64_t function = 0;
    for (unsigned row = 0; row < 64; row++) {
        const unsigned values = row << FIRST_OPERAND | 1U << TIED_HIGH;
        unsigned own_row = 0;
        for (unsigned pin = 0; pin < type->num_inputs; pin++)
            own_row |= (values >> sources[pin] & 1) << pin;
        function |= (type->function >> own_row & 1) << row;
    }
    return function;
}

/* Counts through the ways to tie so many pins. False after the last. */
static bool next_sources(uint8_t *sources, unsigned pins, unsigned num_sources)
{
    for (unsigned pin = 0; pin < pins; pin++) {
        if (++sources[pin] < num_sources)
            return true;
        sources[pin] = 0;
    }
    return false;
}

/* Best is the very gate, then one that needs no 1, which takes a gate too, and then the cheapest.
 */
static uint64_t rank_of(const struct cell_type *type, const uint8_t *sources, unsigned operands)
{
    const uint64_t needs_one = memchr(sources, TIED_HIGH, type->num_inputs) != NULL;
    return (needs_one + (type->num_inputs != operands)) << 32 | type->cost;
}

static struct match best_match(const struct technology *technology, uint64_t function,
                               unsigned operands)
{
    struct match best = {function, .rank = UINT64_MAX};
    for (unsigned number = 0; number < technology->num_types; number++) {
        const struct cell_type *type = &technology->types[number];
        struct match match = {function, .type = (uint16_t)number};
        for (bool more = type->num_inputs >= operands; more;
             more = next_sources(match.sources, type->num_inputs, FIRST_OPERAND + operands)) {
            match.rank = rank_of(type, match.sources, operands);
            if (match.rank < best.rank && function_as_tied(type, match.sources) == function)
                best = match;
        }
    }
    return best;
}

static const struct match *find_match(struct matcher *matcher, const struct cell *wanted)
{
    struct match *known = g_hash_table_lookup(matcher->matches, &wanted->function);
    if (!known) {
        known = g_new(struct match, 1);
        *known = best_match(matcher->technology, wanted->function, wanted->num_operands);
        g_hash_table_add(matcher->matches, known);
    }
    return known;
}

/* The cheapest gate that gives 1 when all its pins are 0; 0 if there is none. */
static uint32_t node_of_one(struct matcher *matcher, struct network *network)
{
    const struct technology *technology = matcher->technology;
    const struct cell_type *best = NULL;
    for (unsigned number = 0; !matcher->one && number < technology->num_types; number++) {
        const struct cell_type *type = &technology->types[number];
        if ((type->function & 1) && (!best || type->cost < best->cost))
            best = type;
    }
    if (best)
        matcher->one = network_add(
            network, (struct cell){best->function, .num_operands = (uint16_t)best->num_inputs,
                                   .type = (uint16_t)(best - technology->types)});
    return matcher->one;
}

uint32_t matcher_add(struct matcher *matcher, struct network *network, const struct cell *wanted)
{
    const struct technology *technology = matcher->technology;
    if (technology->lut_inputs)
        return wanted->num_operands <= technology->lut_inputs ? network_add(network, *wanted) : 0;
    const struct match *match = technology->is_library ? NULL : find_match(matcher, wanted);
    if (!match || match->rank == UINT64_MAX)
        return 0;
    const struct cell_type *type = &technology->types[match->type];
    struct cell cell = {type->function, .num_operands = (uint16_t)type->num_inputs,
                        .type = match->type};
    for (unsigned pin = 0; pin < type->num_inputs; pin++) {
        const unsigned source = match->sources[pin];
        if (source == TIED_HIGH && !node_of_one(matcher, network))
            return 0;
        if (source != TIED_LOW)
            cell.operands[pin] =
                source == TIED_HIGH ? matcher->one : wanted->operands[source - FIRST_OPERAND];
    }
    return network_add(network, cell);
}
