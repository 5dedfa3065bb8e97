/* Each gate that is too late is rebuilt from a cut of up to six signals below it, either as a
 * balanced sum of products or as an expansion by the latest signal. Where only the AND depth is
 * bounded, an XOR adds no level. */
#include "starts/shallow/shallow.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/products.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum {
    MAX_LEAVES = WORD_VARIABLES + 2, /* a cut may shrink again as it grows past a reconvergence */
    SMALLEST_CUT = 3,
    MAX_INNER = 16,
    MAX_SPLITS = 2,
    IDLE_PASSES = 2,
    EFFORT = 20000000 /* gates tried */
};

struct flattening {
    struct circuit circuit;
    uint32_t *levels; /* of its nodes */
    uint32_t capacity;
    struct node_costs costs;
    bool by_ands;
    const struct deadline *deadline;
    unsigned cut_size;
    int64_t effort; /* what is left */
};

struct cut {
    uint32_t leaves[MAX_LEAVES + 1]; /* nodes, earliest first */
    unsigned size;
};

enum form { FORM_PRODUCTS, FORM_INVERSE_PRODUCTS, FORM_SHANNON, FORM_DAVIO, NUM_FORMS };

static uint32_t level_of(const struct flattening *flat, uint32_t literal)
{
    return flat->levels[literal / 2];
}

static uint32_t levels_of_gate(bool by_ands, enum gate_type type)
{
    return !by_ands || type != GATE_XOR;
}

static unsigned depth_of(const struct circuit *circuit, bool by_ands)
{
    struct circuit_size size = {.depth = circuit_depth(circuit, false)};
    if (by_ands)
        circuit_count_ands(circuit, &size);
    return by_ands ? size.and_depth : size.depth;
}

static uint32_t add_gate(struct flattening *flat, enum gate_type type, uint32_t a, uint32_t b)
{
    if (type == GATE_XOR && !flat->costs.use_xor) {
        const uint32_t both = add_gate(flat, GATE_AND, a, b);
        return add_gate(flat, GATE_AND, both ^ 1, add_gate(flat, GATE_OR, a, b));
    }
    if (type == GATE_OR)
        return add_gate(flat, GATE_AND, a ^ 1, b ^ 1) ^ 1;
    const uint32_t next = circuit_first_gate(&flat->circuit) + flat->circuit.num_gates;
    if (next == flat->capacity) {
        flat->capacity *= 2;
        flat->levels = reallocate(flat->levels, flat->capacity, sizeof *flat->levels);
    }
    const uint32_t first = level_of(flat, a), second = level_of(flat, b);
    flat->levels[next] = levels_of_gate(flat->by_ands, type) + (first > second ? first : second);
    flat->effort--;
    return (type == GATE_XOR ? circuit_xor : circuit_and)(&flat->circuit, a, b);
}

static uint32_t take_earliest(const struct flattening *flat, uint32_t *literals, unsigned *count)
{
    unsigned earliest = 0;
    for (unsigned i = 1; i < *count; i++)
        if (level_of(flat, literals[i]) < level_of(flat, literals[earliest]))
            earliest = i;
    const uint32_t literal = literals[earliest];
    literals[earliest] = literals[--*count];
    return literal;
}

/* An AND or OR of many. Joining the two earliest each time gives the least depth. */
static uint32_t add_balanced(struct flattening *flat, enum gate_type type, uint32_t *literals,
                             unsigned count)
{
    while (count > 1) {
        const uint32_t a = take_earliest(flat, literals, &count);
        const uint32_t b = take_earliest(flat, literals, &count);
        literals[count++] = add_gate(flat, type, a, b);
    }
    return count ? literals[0] : type == GATE_AND;
}

static uint32_t add_product(struct flattening *flat, const struct cut *cut, uint32_t cube)
{
    uint32_t literals[WORD_VARIABLES];
    unsigned count = 0;
    for (unsigned bit = 2 * WORD_VARIABLES; bit-- > 0;)
        if (cube >> bit & 1)
            literals[count++] = 2 * cut->leaves[bit / 2] + bit % 2;
    return add_balanced(flat, GATE_AND, literals, count);
}

static uint32_t add_function(struct flattening *flat, const struct cut *cut, uint64_t rows,
                             unsigned splits);

static uint32_t add_split(struct flattening *flat, const struct cut *cut, uint64_t rows,
                          enum form form, unsigned splits)
{
    unsigned top = cut->size - 1;
    while (top > 0 && word_cofactor(rows, top, false) == word_cofactor(rows, top, true))
        top--;
    const uint32_t x = 2 * cut->leaves[top];
    const uint64_t low = word_cofactor(rows, top, false), high = word_cofactor(rows, top, true);
    uint32_t when_low = add_function(flat, cut, low, splits);
    uint32_t when_high = add_function(flat, cut, form == FORM_DAVIO ? low ^ high : high, splits);
    if (form == FORM_DAVIO)
        return add_gate(flat, GATE_XOR, when_low, add_gate(flat, GATE_AND, x, when_high));
    if (low & ~high)
        when_low = add_gate(flat, GATE_AND, x ^ 1, when_low);
    if (high & ~low)
        when_high = add_gate(flat, GATE_AND, x, when_high);
    return add_gate(flat, GATE_OR, when_low, when_high);
}

static uint32_t add_form(struct flattening *flat, const struct cut *cut, uint64_t rows,
                         enum form form, unsigned splits)
{
    if (form >= FORM_SHANNON)
        return add_split(flat, cut, rows, form, splits - 1);
    const bool invert = form == FORM_INVERSE_PRODUCTS;
    rows ^= -(uint64_t)invert;
    struct products cover;
    find_cover(&rows, cut->size, &cover);
    uint32_t literals[MOST_CUBES];
    for (uint32_t i = 0; i < cover.count; i++)
        literals[i] = add_product(flat, cut, cover.cubes[i]);
    return add_balanced(flat, GATE_OR, literals, cover.count) ^ invert;
}

/* Takes back the gates after the first `kept`, and returns the result's level and then their
 * number. */
static uint64_t weigh_trial(struct flattening *flat, uint32_t kept, uint32_t literal)
{
    const uint64_t weight = pair_key(level_of(flat, literal), flat->circuit.num_gates - kept);
    flat->circuit.num_gates = kept;
    return weight;
}

static uint32_t add_function(struct flattening *flat, const struct cut *cut, uint64_t rows,
                             unsigned splits)
{
    if (rows == 0 || rows == UINT64_MAX)
        return rows & 1;
    const uint32_t kept = flat->circuit.num_gates;
    enum form best = FORM_PRODUCTS;
    uint64_t lightest = UINT64_MAX;
    for (enum form form = FORM_PRODUCTS; form < (splits ? NUM_FORMS : FORM_SHANNON); form++) {
        const uint64_t weight = weigh_trial(flat, kept, add_form(flat, cut, rows, form, splits));
        if (weight < lightest) {
            lightest = weight;
            best = form;
        }
    }
    return add_form(flat, cut, rows, best, splits);
}

static bool has_leaf(const struct cut *cut, uint32_t node)
{
    for (unsigned i = 0; i < cut->size; i++)
        if (cut->leaves[i] == node)
            return true;
    return false;
}

/* A leaf that is a gate of two other leaves would hide how they are related. */
static void drop_implied_leaves(const struct circuit *circuit, struct cut *cut)
{
    const struct cut all = *cut;
    const uint32_t first = circuit_first_gate(circuit);
    cut->size = 0;
    for (unsigned i = 0; i < all.size; i++) {
        const uint32_t node = all.leaves[i];
        if (node < first || !has_leaf(&all, circuit->gates[node - first].a / 2) ||
            !has_leaf(&all, circuit->gates[node - first].b / 2))
            cut->leaves[cut->size++] = node;
    }
}

static void add_leaf(const struct flattening *flat, struct cut *cut, uint32_t node)
{
    if (has_leaf(cut, node))
        return;
    unsigned place = cut->size++;
    // NOLINTNEXTLINE(clang-analyzer-security.ArrayBound): a cut is dropped once it is one too wide
    for (; place > 0 && flat->levels[cut->leaves[place - 1]] > flat->levels[node]; place--)
        cut->leaves[place] = cut->leaves[place - 1];
    cut->leaves[place] = node;
}

/* Replaces the latest leaf by its operands. */
static bool grow_cut(const struct flattening *flat, struct cut *cut)
{
    const uint32_t first = circuit_first_gate(&flat->circuit);
    const uint32_t latest = cut->size ? cut->leaves[cut->size - 1] : 0;
    if (latest < first)
        return false;
    cut->size--;
    add_leaf(flat, cut, flat->circuit.gates[latest - first].a / 2);
    add_leaf(flat, cut, flat->circuit.gates[latest - first].b / 2);
    drop_implied_leaves(&flat->circuit, cut);
    return cut->size <= MAX_LEAVES;
}

static uint64_t rows_over(const struct circuit *circuit, const struct cut *cut, uint32_t literal)
{
    const uint64_t invert = -(uint64_t)(literal & 1);
    for (unsigned i = 0; i < cut->size; i++)
        if (cut->leaves[i] == literal / 2)
            return variable_rows(i) ^ invert;
    const struct gate gate = circuit->gates[literal / 2 - circuit_first_gate(circuit)];
    return gate_apply(gate.type, rows_over(circuit, cut, gate.a), rows_over(circuit, cut, gate.b)) ^
           invert;
}

/* An equal literal with a lower level, or the same one. */
static uint32_t hasten(struct flattening *flat, uint32_t literal)
{
    const uint32_t kept = flat->circuit.num_gates;
    struct cut cut = {{literal / 2}, 1}, best = {0};
    uint64_t lightest = pair_key(level_of(flat, literal), 0);
    for (unsigned inner = 0; inner < MAX_INNER && grow_cut(flat, &cut); inner++) {
        if (cut.size > flat->cut_size)
            continue;
        const uint64_t rows = rows_over(&flat->circuit, &cut, literal);
        const uint64_t weight = weigh_trial(flat, kept, add_function(flat, &cut, rows, MAX_SPLITS));
        if (weight < lightest) {
            lightest = weight;
            best = cut;
        }
    }
    if (!best.size)
        return literal;
    return add_function(flat, &best, rows_over(&flat->circuit, &best, literal), MAX_SPLITS);
}

/* For each node, the levels on the longest path from it to an output. */
static uint32_t *heights_of(const struct circuit *circuit, bool by_ands)
{
    const uint32_t first = circuit_first_gate(circuit);
    uint32_t *heights = allocate(first + circuit->num_gates, sizeof *heights);
    for (uint32_t g = circuit->num_gates; g-- > 0;) {
        const uint32_t operands[] = {circuit->gates[g].a / 2, circuit->gates[g].b / 2};
        const uint32_t height =
            heights[first + g] + levels_of_gate(by_ands, circuit->gates[g].type);
        for (unsigned i = 0; i < 2; i++)
            if (heights[operands[i]] < height)
                heights[operands[i]] = height;
    }
    return heights;
}

static struct circuit flatten_once(struct flattening *flat, const struct circuit *old,
                                   unsigned depth)
{
    const uint32_t first = circuit_first_gate(old);
    flat->circuit = circuit_copy(old);
    flat->circuit.num_gates = 0;
    uint32_t *heights = heights_of(old, flat->by_ands);
    uint32_t *moved = allocate(first + old->num_gates, sizeof *moved);
    for (uint32_t node = 0; node < first; node++)
        moved[node] = 2 * node;
    for (uint32_t g = 0; g < old->num_gates; g++) {
        const struct gate gate = old->gates[g];
        const uint32_t literal =
            add_gate(flat, gate.type, moved_literal(moved, gate.a), moved_literal(moved, gate.b));
        const bool late = level_of(flat, literal) + heights[first + g] > depth;
        moved[first + g] = late && flat->effort > 0 && !deadline_passed(flat->deadline)
                               ? hasten(flat, literal)
                               : literal;
    }
    for (unsigned output = 0; output < old->ports.num_outputs; output++)
        flat->circuit.outputs[output] = moved_literal(moved, old->outputs[output]);
    free(heights);
    free(moved);
    struct circuit result = circuit_lower(&flat->circuit, flat->costs.use_xor);
    circuit_free(&flat->circuit);
    return result;
}

static uint64_t weigh_circuit(const struct circuit *circuit, const struct flattening *flat,
                              unsigned depth)
{
    const unsigned reached = depth_of(circuit, flat->by_ands);
    return pair_key(reached > depth ? reached : depth, (uint32_t)nodes_cost(circuit, flat->costs));
}

/* Repeats passes while they gain, with cuts that grow from `cut_size`. */
static void flatten_from(struct flattening *flat, struct circuit latest, unsigned cut_size,
                         unsigned depth, struct circuit *best)
{
    unsigned reached = depth_of(&latest, flat->by_ands);
    for (unsigned idle = 0; idle < IDLE_PASSES && reached > depth && flat->effort > 0;) {
        flat->cut_size = cut_size;
        struct circuit next = flatten_once(flat, &latest, depth);
        circuit_free(&latest);
        latest = next;
        if (weigh_circuit(&latest, flat, depth) < weigh_circuit(best, flat, depth)) {
            circuit_free(best);
            *best = circuit_copy(&latest);
        }
        const unsigned now = depth_of(&latest, flat->by_ands);
        idle = now < reached ? 0 : idle + (cut_size == WORD_VARIABLES);
        cut_size += now >= reached && cut_size < WORD_VARIABLES;
        reached = now;
    }
    circuit_free(&latest);
}

bool shallow_applies(const struct table *table, const struct goal *goal)
{
    (void)table;
    return goal->bounds.max_depth || goal->bounds.max_and_depth;
}

/* `flat` has only its settings. */
static struct circuit flatten(struct flattening flat, const struct circuit *circuit, unsigned depth)
{
    flat.capacity = 2 * circuit_first_gate(circuit);
    flat.levels = allocate(flat.capacity, sizeof *flat.levels);
    struct circuit best = circuit_lower(circuit, flat.costs.use_xor);
    /* Wide cuts gain most at once, but can tear apart what small ones would have tidied. */
    for (unsigned cut_size = WORD_VARIABLES; cut_size >= SMALLEST_CUT; cut_size--)
        flatten_from(&flat, circuit_lower(circuit, flat.costs.use_xor), cut_size, depth, &best);
    free(flat.levels);
    return best;
}

bool build_shallow(const struct start_request *request, struct circuit *circuit)
{
    const struct gate_set *set = &request->goal->gates;
    const struct bounds *bounds = &request->goal->bounds;
    struct flattening flat = {.costs = node_costs_of(set),
                              .by_ands = !bounds->max_depth,
                              .deadline = request->deadline,
                              .effort = EFFORT};
    const unsigned depth = flat.by_ands ? bounds->max_and_depth : bounds->max_depth;
    /* However dear, an XOR is one level where its ANDs are two. */
    flat.costs.use_xor = set->has[GATE_XOR] || set->has[GATE_XNOR];
    for (unsigned i = 0; i < request->num_earlier; i++) {
        struct circuit next = flatten(flat, request->earlier[i], depth);
        const bool wins =
            !i || weigh_circuit(&next, &flat, depth) < weigh_circuit(circuit, &flat, depth);
        if (i)
            circuit_free(wins ? circuit : &next);
        if (wins)
            *circuit = next;
    }
    return request->num_earlier > 0;
}
