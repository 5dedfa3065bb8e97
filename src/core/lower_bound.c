#include "core/lower_bound.h"

enum { WORD_INPUTS = 6, PARITY_GATES = 3 };

/* Of the gates that join signals. */
struct joiners {
    unsigned most_inputs;
    uint64_t least_cost;
    bool lack_xor; /* all have two inputs, and are AND up to inversions */
};

static void consider(struct joiners *joiners, unsigned inputs, uint64_t cost)
{
    if (inputs > joiners->most_inputs)
        joiners->most_inputs = inputs;
    if (inputs > 1 && cost < joiners->least_cost)
        joiners->least_cost = cost;
}

static struct joiners joiners_of(const struct gate_set *set)
{
    const struct technology *technology = set->technology;
    struct joiners joiners = {2, UINT32_MAX,
                              !technology && !set->has[GATE_XOR] && !set->has[GATE_XNOR]};
    if (technology && technology->lut_inputs)
        consider(&joiners, technology->lut_inputs, COST_SCALE);
    for (unsigned type = 0; technology && type < technology->num_types; type++)
        consider(&joiners, technology->types[type].num_inputs, technology->types[type].cost);
    for (enum gate_type type = 0; !technology && type < NUM_GATE_TYPES; type++)
        if (set->has[type] && type != GATE_NOT)
            consider(&joiners, 2, set->cost[type]);
    return joiners;
}

/* What flipping an input does to an output, where both rows are specified. */
struct effect {
    bool sometimes, always;
};

static struct effect effect_of(const struct table *table, unsigned output, unsigned input)
{
    const uint64_t *values = table->values + output * table->num_words;
    const uint64_t *specified = table->specified + output * table->num_words;
    const unsigned shift = input < WORD_INPUTS ? 1U << input : 0;
    const size_t apart = input < WORD_INPUTS ? 0 : (size_t)1 << (input - WORD_INPUTS);
    const uint64_t rows = table->num_rows < 64 ? ((uint64_t)1 << table->num_rows) - 1 : UINT64_MAX;
    struct effect effect = {.always = true};
    for (size_t word = 0; word < table->num_words && (effect.always || !effect.sometimes); word++) {
        const uint64_t low = rows & ~table_input_word(table, input, word);
        const uint64_t flips = low & specified[word] & specified[word | apart] >> shift &
                               (values[word] ^ values[word | apart] >> shift);
        effect.sometimes |= flips != 0;
        effect.always &= flips == low;
    }
    return effect;
}

/* The factor for parity is Schnorr's bound. */
static unsigned gates_for_output(const struct table *table, unsigned output,
                                 const struct joiners *joiners)
{
    unsigned support = 0;
    bool is_parity = true;
    for (unsigned input = 0; input < table->ports.num_inputs; input++) {
        const struct effect effect = effect_of(table, output, input);
        support += effect.sometimes;
        is_parity &= effect.always == effect.sometimes;
    }
    if (support < 2)
        return 0;
    if (is_parity && joiners->lack_xor)
        return PARITY_GATES * (support - 1);
    return 1 + (support - 2) / (joiners->most_inputs - 1);
}

/* Neither can be the other, or its inverse. */
static bool are_distinct(const struct table *table, unsigned one, unsigned other)
{
    const size_t first = one * table->num_words, second = other * table->num_words;
    bool differ = false, agree = false;
    for (size_t word = 0; word < table->num_words && !(differ && agree); word++) {
        const uint64_t both = table->specified[first + word] & table->specified[second + word];
        const uint64_t unlike = table->values[first + word] ^ table->values[second + word];
        differ |= (both & unlike) != 0;
        agree |= (both & ~unlike) != 0;
    }
    return differ && agree;
}

unsigned lower_bound_gates(const struct table *table, const struct goal *goal)
{
    if (table->inputs || !bounds_are_exact(&goal->bounds))
        return 0;
    const struct joiners joiners = joiners_of(&goal->gates);
    unsigned outputs[MAX_OUTPUTS], needs[MAX_OUTPUTS], count = 0, bound = 0;
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        outputs[count] = output;
        needs[count] = gates_for_output(table, output, &joiners);
        bool counts = needs[count] > 0;
        for (unsigned i = 0; counts && i < count; i++)
            counts = are_distinct(table, outputs[i], output);
        count += counts;
    }
    /* Of any distinct outputs, the one that is computed first has none of the others in its cone.
     */
    for (unsigned i = 0; i < count; i++) {
        unsigned gates = needs[i];
        for (unsigned other = 0; other < count; other++)
            gates += other != i && needs[other] >= needs[i];
        bound = gates > bound ? gates : bound;
    }
    return bound;
}

bool meets_lower_bound(struct circuit_size size, const struct table *table, const struct goal *goal)
{
    const uint64_t gate = joiners_of(&goal->gates).least_cost;
    const uint64_t ceiling = PARITY_GATES * table->ports.num_inputs + table->ports.num_outputs;
    return size.cost <= gate * ceiling && size.cost <= gate * lower_bound_gates(table, goal);
}
