/* A function that needs its top variable x is built as  anchor OP (x & rest),  where the anchor is
 * right on the rows without x, and likewise with ~x. A multiplexer is the last resort. */
#include "starts/expansion/build.h"

#include "starts/expansion/pool.h"

enum {
    MAX_ANCHORS = 8,       /* for each side */
    MAX_SHARED_LEVEL = 16, /* above it, the inner gates of a function are not worth their memory */
    SPARE_WORDS = 1 << 25  /* may be stored beyond twice the table's own */
};

enum junction { JUNCTION_OR, JUNCTION_AND, JUNCTION_XOR, NUM_JUNCTIONS };

struct builder {
    struct pool pool;
    const struct build_options *options;
    size_t max_words;
};

struct anchor {
    struct function function;
    bool side; /* the half that it meets */
};

/* The state of one function that is being built. */
struct decomposition {
    unsigned level;
    struct demand halves[2];
    struct anchor anchors[2 * MAX_ANCHORS + 4];
    unsigned num_anchors;
};

struct realisation {
    struct anchor anchor;
    enum junction junction;
    struct function rest;
};

static struct function build(struct builder *builder, struct demand demand);

static bool exhausted(const struct builder *builder)
{
    return builder->pool.circuit.num_gates > builder->options->max_gates ||
           builder->pool.stored_words > builder->max_words ||
           deadline_passed(builder->options->deadline);
}

static bool overlap(const uint64_t *a, const uint64_t *b, unsigned level)
{
    for (size_t word = 0; word < words_for(level); word++)
        if (a[word] & b[word])
            return true;
    return false;
}

static struct demand inverse_if(struct demand demand, bool invert)
{
    return invert ? (struct demand){demand.level, demand.off, demand.on} : demand;
}

/* An AND is an OR with the anchor, the rest and the result inverted. */
static bool can_join(const struct decomposition *decomposition, struct anchor anchor,
                     enum junction junction)
{
    const bool invert = junction == JUNCTION_AND;
    const struct demand other = inverse_if(decomposition->halves[!anchor.side], invert);
    const struct function function = inverted_if(anchor.function, invert);
    for (size_t word = 0; junction != JUNCTION_XOR && word < words_for(other.level); word++)
        if (half_word(function, decomposition->level, !anchor.side, word) & other.off[word])
            return false;
    return true;
}

static struct demand rest_of(const struct decomposition *decomposition, struct anchor anchor,
                             enum junction junction)
{
    const struct demand *other = &decomposition->halves[!anchor.side];
    const struct demand rest = demand_new(other->level);
    for (size_t word = 0; word < words_for(rest.level); word++) {
        const uint64_t rows = half_word(anchor.function, decomposition->level, !anchor.side, word);
        const uint64_t on = other->on[word], off = other->off[word];
        if (junction == JUNCTION_XOR) {
            rest.on[word] = (on & ~rows) | (off & rows);
            rest.off[word] = (on & rows) | (off & ~rows);
        } else {
            rest.on[word] = junction == JUNCTION_OR ? on & ~rows : on;
            rest.off[word] = junction == JUNCTION_AND ? off & rows : off;
        }
    }
    return rest;
}

/* The function on one side of the level's top variable, and 0 on the other. */
static struct function only_on_side(struct pool *pool, unsigned level, bool side,
                                    struct function function)
{
    const struct function x = pool->shelves[level].functions[0];
    return pool_gate(pool, level, GATE_AND, inverted_if(x, !side), function);
}

static struct function join(struct pool *pool, unsigned level, struct realisation design)
{
    const bool invert = design.junction == JUNCTION_AND;
    const struct function anchor = inverted_if(design.anchor.function, invert);
    const struct function part =
        only_on_side(pool, level, !design.anchor.side, inverted_if(design.rest, invert));
    if (design.junction == JUNCTION_XOR)
        return pool_gate(pool, level, GATE_XOR, anchor, part);
    const struct function neither =
        pool_gate(pool, level, GATE_AND, inverted_if(anchor, true), inverted_if(part, true));
    return inverted_if(neither, !invert);
}

static unsigned design_gates(const struct builder *builder, struct realisation design)
{
    const unsigned top = design.junction == JUNCTION_XOR && !builder->options->use_xor ? 3 : 1;
    return (design.anchor.function.literal > 1 ? top : 0) + (design.rest.literal > 1);
}

/* The cheapest design out of functions that exist, with one of the anchors from `first` on. */
static bool find_design(struct builder *builder, const struct decomposition *decomposition,
                        unsigned first, struct realisation *best)
{
    enum { MUX_GATES = 3 };
    unsigned fewest = MUX_GATES;
    for (unsigned i = first * NUM_JUNCTIONS;
         i < decomposition->num_anchors * NUM_JUNCTIONS && fewest > 1; i++) {
        struct realisation design = {
            decomposition->anchors[i / NUM_JUNCTIONS], i % NUM_JUNCTIONS, {0}};
        if (design.junction == JUNCTION_XOR
                ? !builder->options->use_xor
                : !can_join(decomposition, design.anchor, design.junction))
            continue;
        struct demand rest = rest_of(decomposition, design.anchor, design.junction);
        if (pool_find(&builder->pool, &rest, &design.rest) &&
            design_gates(builder, design) < fewest) {
            fewest = design_gates(builder, design);
            *best = design;
        }
        demand_free(&rest);
    }
    return fewest < MUX_GATES;
}

static struct demand copy_of(const struct demand *demand)
{
    const struct demand copy = demand_new(demand->level);
    for (size_t word = 0; word < words_for(copy.level); word++) {
        copy.on[word] = demand->on[word];
        copy.off[word] = demand->off[word];
    }
    return copy;
}

static void collect_anchors(struct builder *builder, struct decomposition *decomposition)
{
    struct function found[MAX_ANCHORS];
    for (unsigned side = 0; side < 2; side++) {
        struct demand half = copy_of(&decomposition->halves[side]);
        if (pool_find(&builder->pool, &half, found))
            decomposition->anchors[decomposition->num_anchors++] = (struct anchor){found[0], side};
        demand_free(&half);
        const unsigned count = pool_find_by_half(&builder->pool, &decomposition->halves[side], side,
                                                 found, MAX_ANCHORS);
        for (unsigned i = 0; i < count; i++)
            decomposition->anchors[decomposition->num_anchors++] = (struct anchor){found[i], side};
    }
}

static void add_rows(uint64_t *rows, const uint64_t *more, unsigned level)
{
    for (size_t word = 0; word < words_for(level); word++)
        rows[word] |= more[word];
}

/* Spends a half's free rows on making it the other half's inverse, or a bound on it. */
static struct demand tightened_half(const struct decomposition *decomposition, bool side)
{
    const struct demand *own = &decomposition->halves[side], *other = &decomposition->halves[!side];
    const struct demand half = copy_of(own);
    const unsigned level = half.level;
    if (!overlap(own->on, other->on, level) && !overlap(own->off, other->off, level)) {
        add_rows(half.on, other->off, level);
        add_rows(half.off, other->on, level);
    } else if (!overlap(own->on, other->off, level)) {
        add_rows(half.off, other->off, level);
    } else if (!overlap(own->off, other->on, level)) {
        add_rows(half.on, other->on, level);
    }
    return half;
}

static struct anchor add_anchor(struct builder *builder, struct decomposition *decomposition,
                                bool side, struct demand half)
{
    return decomposition->anchors[decomposition->num_anchors++] =
               (struct anchor){build(builder, half), side};
}

/* Sets the design's junction to OR or AND, if the anchor allows one. */
static bool choose_junction(const struct decomposition *decomposition, struct realisation *design)
{
    design->junction =
        can_join(decomposition, design->anchor, JUNCTION_OR) ? JUNCTION_OR : JUNCTION_AND;
    return can_join(decomposition, design->anchor, design->junction);
}

static bool design_loosely(struct builder *builder, const struct decomposition *decomposition,
                           struct realisation *design)
{
    if (decomposition->level > builder->options->loose_variables)
        return false;
    for (unsigned i = decomposition->num_anchors; i-- > 0;) {
        design->anchor = decomposition->anchors[i];
        if (choose_junction(decomposition, design)) {
            design->rest = build(builder, rest_of(decomposition, design->anchor, design->junction));
            return true;
        }
    }
    return false;
}

static struct realisation design_from_both_halves(struct builder *builder,
                                                  struct decomposition *decomposition,
                                                  struct anchor first)
{
    const bool side = !first.side;
    const struct anchor second =
        add_anchor(builder, decomposition, side, copy_of(&decomposition->halves[side]));
    struct realisation design = {first, JUNCTION_OR, second.function};
    if (choose_junction(decomposition, &design) ||
        find_design(builder, decomposition, decomposition->num_anchors - 2, &design))
        return design;
    design = (struct realisation){second, JUNCTION_OR, first.function};
    if (choose_junction(decomposition, &design))
        return design;
    first.function = only_on_side(&builder->pool, decomposition->level, first.side, first.function);
    return (struct realisation){first, JUNCTION_OR, second.function};
}

static bool design_with_constant_half(struct builder *builder,
                                      const struct decomposition *decomposition,
                                      struct realisation *design)
{
    for (unsigned i = 0; i < 4; i++) {
        const bool side = i / 2, value = i % 2;
        const struct demand half = inverse_if(decomposition->halves[side], value);
        if (overlap(half.on, half.on, half.level))
            continue;
        const struct function constant = inverted_if(builder->pool.shelves[0].functions[0], value);
        *design = (struct realisation){{constant, side},
                                       value ? JUNCTION_AND : JUNCTION_OR,
                                       build(builder, copy_of(&decomposition->halves[!side]))};
        return true;
    }
    return false;
}

static struct realisation design_decomposition(struct builder *builder,
                                               struct decomposition *decomposition)
{
    struct realisation design;
    if (design_with_constant_half(builder, decomposition, &design))
        return design;
    collect_anchors(builder, decomposition);
    if (find_design(builder, decomposition, 0, &design) ||
        design_loosely(builder, decomposition, &design))
        return design;
    const enum split split = builder->options->plan->split[decomposition->level - 1];
    const bool side = split == SPLIT_NEGATIVE_DAVIO;
    const struct anchor anchor =
        add_anchor(builder, decomposition, side, tightened_half(decomposition, side));
    if (exhausted(builder))
        return (struct realisation){anchor, JUNCTION_OR, anchor.function};
    if (find_design(builder, decomposition, decomposition->num_anchors - 1, &design) ||
        design_loosely(builder, decomposition, &design))
        return design;
    if (split == SPLIT_SHANNON)
        return design_from_both_halves(builder, decomposition, anchor);
    return (struct realisation){anchor, JUNCTION_XOR,
                                build(builder, rest_of(decomposition, anchor, JUNCTION_XOR))};
}

/* Frees the demand. Once the builder is exhausted, the result means nothing. */
static struct function build(struct builder *builder, struct demand demand)
{
    struct pool *pool = &builder->pool;
    struct function function = pool->shelves[0].functions[0];
    if (!exhausted(builder) && !pool_find(pool, &demand, &function)) {
        struct decomposition decomposition = {
            .level = demand.level,
            .halves = {demand_half(&demand, false), demand_half(&demand, true)}};
        const uint32_t first_new = pool->shelves[decomposition.level].size;
        function = join(pool, decomposition.level, design_decomposition(builder, &decomposition));
        if (decomposition.level > MAX_SHARED_LEVEL && !exhausted(builder))
            pool_forget(pool, decomposition.level, first_new);
        demand_free(&decomposition.halves[0]);
        demand_free(&decomposition.halves[1]);
    }
    demand_free(&demand);
    return function;
}

static struct demand output_demand(const struct table *table, unsigned output,
                                   const struct plan *plan)
{
    const unsigned variables = table->ports.num_inputs;
    const struct demand demand = demand_new(variables);
    for (size_t word = 0; word < table->num_words; word++) {
        const size_t at = output * table->num_words + word;
        demand.on[word] = fill_word(table->values[at], variables);
        demand.off[word] = fill_word(table->specified[at] & ~table->values[at], variables);
    }
    reorder_rows(demand.on, variables, plan->input);
    reorder_rows(demand.off, variables, plan->input);
    return demand;
}

bool build_expansion(const struct table *table, const struct build_options *options, uint64_t *work,
                     struct circuit *circuit)
{
    const unsigned outputs = table->ports.num_outputs;
    struct builder builder = {.options = options,
                              .max_words = SPARE_WORDS + 2 * outputs * table->num_words};
    pool_init(&builder.pool, &table->ports, options->plan);
    for (unsigned i = 0; i < outputs && !exhausted(&builder); i++) {
        const unsigned output = (options->first_output + i) % outputs;
        builder.pool.circuit.outputs[output] =
            build(&builder, output_demand(table, output, options->plan)).literal;
        builder.pool.work += table->ports.num_inputs * table->num_words;
    }
    const bool done = !exhausted(&builder);
    if (done)
        *circuit = circuit_copy(&builder.pool.circuit);
    *work += builder.pool.work;
    pool_free(&builder.pool);
    return done;
}
