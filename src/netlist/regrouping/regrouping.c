#include "netlist/regrouping/regrouping.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "netlist/regrouping/common_pairs.h"
#include "netlist/timing.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum {
    FLATTENING_ODDS = 3, /* with no bound, one time in so many; that keeps the depth in check */
    MOST_ORIGIN_LEVELS = 3,
    /* A weight is 2 to the power of a level. Those so far under the latest are rounded up. */
    WEIGHED_LEVELS = 32,
    MOST_SPARE_LEVELS = 24,
    IS_BUILT = 2 /* the merit of a pair; a common one has 1 */
};

struct operand {
    uint32_t literal; /* in the new circuit */
    uint32_t old;     /* in the netlist, or 0 if it has just been made */
    uint32_t origin, lot;
    uint64_t weight;
    bool is_shared;
};

/* Operands can be joined by some level if and only if their weights sum to at most its weight. */
struct tree {
    struct operand operands[MOST_SUPERGATE_OPERANDS];
    uint32_t count;
    bool is_xor;
    uint64_t weight, most_weight;
};

struct regrouper {
    struct supergates supergates;
    struct stream stream;
    struct common_pairs common;
    struct map built_gates[2]; /* the literal of each AND and each XOR, by its operands */
    uint32_t *origins, *moved; /* by node of the netlist */
    int32_t *dues;             /* the same; NULL with no bound */
    struct circuit built;
    uint32_t *levels; /* by node of `built` */
    bool flattens;
};

/* The least hash of the nodes a few levels below each node. Nodes whose cones overlap more are
 * likelier to have the same. */
static uint32_t *draw_origins(const struct circuit *netlist, struct stream *stream)
{
    uint32_t *origins = reallocate(NULL, circuit_nodes(netlist), sizeof *origins);
    for (uint32_t node = 0; node < circuit_nodes(netlist); node++)
        origins[node] = draw(stream);
    for (uint32_t left = 1 + draw_below(stream, MOST_ORIGIN_LEVELS); left; left--)
        for (uint32_t node = circuit_nodes(netlist); node-- > circuit_first_gate(netlist);) {
            const struct gate gate = node_gate(netlist, node);
            origins[node] = lesser(origins[node], lesser(origins[gate.a / 2], origins[gate.b / 2]));
        }
    return origins;
}

static uint32_t level_of(const struct regrouper *regrouper, uint32_t literal)
{
    return regrouper->levels[literal / 2];
}

static uint32_t build_gate(struct regrouper *regrouper, bool is_xor, uint32_t a, uint32_t b)
{
    struct circuit *built = &regrouper->built;
    const uint32_t fresh = 2 * circuit_nodes(built);
    const uint32_t literal = map_intern(regrouper->built_gates + is_xor, operands_key(a, b), fresh);
    if (literal == fresh) {
        circuit_add(built, is_xor ? GATE_XOR : GATE_AND, a, b);
        regrouper->levels[fresh / 2] = 1 + greater(level_of(regrouper, a), level_of(regrouper, b));
    }
    return literal;
}

static uint64_t weight_after(const struct tree *tree, const struct operand *a,
                             const struct operand *b)
{
    return tree->weight + MAX(a->weight, b->weight) - MIN(a->weight, b->weight);
}

static bool has_time(const struct tree *tree, const struct operand *a, const struct operand *b)
{
    return weight_after(tree, a, b) <= tree->most_weight;
}

/* The result takes the first one's place. The caller removes the second. */
static void join(struct regrouper *regrouper, struct tree *tree, struct operand *a,
                 const struct operand *b)
{
    tree->weight = weight_after(tree, a, b);
    a->literal = build_gate(regrouper, tree->is_xor, a->literal, b->literal);
    a->weight = 2 * MAX(a->weight, b->weight);
    a->origin = lesser(a->origin, b->origin);
    a->old = 0;
    tree->count--;
}

static uint32_t pair_merit(const struct regrouper *regrouper, const struct tree *tree,
                           const struct operand *a, const struct operand *b)
{
    if (!has_time(tree, a, b))
        return 0;
    if (a->literal == b->literal)
        return IS_BUILT;
    const bool are_old = a->old && b->old;
    if (are_old && !is_common_pair(&regrouper->common, tree->is_xor, a->old, b->old))
        return 0;
    const uint64_t key = operands_key(a->literal, b->literal);
    return map_get(regrouper->built_gates + tree->is_xor, key) != MAP_ABSENT ? IS_BUILT : are_old;
}

static bool join_shared_pair(struct regrouper *regrouper, struct tree *tree)
{
    struct operand *shared[MOST_PAIRED], *best[2] = {0};
    uint32_t count = 0, best_score = 0;
    for (uint32_t i = 0; i < tree->count && count < MOST_PAIRED; i++)
        if (tree->operands[i].is_shared)
            shared[count++] = tree->operands + i;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t j = 0; j < i; j++) {
            const uint32_t merit = pair_merit(regrouper, tree, shared[j], shared[i]);
            const uint32_t score = merit ? merit << 16 | draw(&regrouper->stream) >> 16 : 0;
            if (score <= best_score)
                continue;
            best_score = score;
            best[0] = shared[j];
            best[1] = shared[i];
        }
    if (best_score) {
        join(regrouper, tree, best[0], best[1]);
        *best[1] = tree->operands[tree->count];
    }
    return best_score;
}

/* Joins about half the neighbours that may be joined. False if there are none. */
static bool join_neighbours(struct regrouper *regrouper, struct tree *tree, bool of_one_origin)
{
    struct operand *const end = tree->operands + tree->count, *kept = tree->operands;
    bool met_any = false;
    for (struct operand *next = tree->operands; next < end; kept++) {
        *kept = *next++;
        const bool may_join = next < end && (!of_one_origin || kept->origin == next->origin) &&
                              has_time(tree, kept, next);
        met_any |= may_join;
        if (may_join && draw(&regrouper->stream) & 1)
            join(regrouper, tree, kept, next++);
    }
    return met_any;
}

static struct operand *earliest(const struct regrouper *regrouper, struct tree *tree,
                                const struct operand *other_than)
{
    struct operand *found = tree->operands + (other_than == tree->operands);
    for (struct operand *next = found + 1; next < tree->operands + tree->count; next++)
        if (next != other_than &&
            level_of(regrouper, next->literal) < level_of(regrouper, found->literal))
            found = next;
    return found;
}

static void join_earliest_pair(struct regrouper *regrouper, struct tree *tree)
{
    struct operand *a = earliest(regrouper, tree, NULL), *b = earliest(regrouper, tree, a);
    join(regrouper, tree, a, b);
    *b = tree->operands[tree->count];
}

static int compare_origins(const void *left, const void *right)
{
    const struct operand *a = left, *b = right;
    const uint64_t first = pair_key(a->origin, a->lot), second = pair_key(b->origin, b->lot);
    return (first > second) - (first < second);
}

static void weigh(const struct regrouper *regrouper, struct tree *tree, uint32_t top)
{
    uint32_t latest = 0;
    for (uint32_t i = 0; i < tree->count; i++)
        latest = greater(latest, level_of(regrouper, tree->operands[i].literal));
    tree->weight = 0;
    for (struct operand *next = tree->operands; next < tree->operands + tree->count; next++) {
        const uint32_t lead = lesser(latest - level_of(regrouper, next->literal), WEIGHED_LEVELS);
        next->weight = regrouper->flattens ? (uint64_t)1 << (WEIGHED_LEVELS - lead) : 0;
        tree->weight += next->weight;
    }
    const int64_t spare = regrouper->dues ? (int64_t)regrouper->dues[top] - latest : INT32_MAX;
    tree->most_weight = (uint64_t)1 << (WEIGHED_LEVELS + CLAMP(spare, 0, MOST_SPARE_LEVELS));
}

static void gather(struct regrouper *regrouper, struct tree *tree, uint32_t top)
{
    const struct supergates *supergates = &regrouper->supergates;
    uint32_t literals[MOST_SUPERGATE_OPERANDS];
    tree->count = supergate_operands(supergates, top, literals);
    tree->is_xor = node_gate(supergates->netlist, top).type == GATE_XOR;
    for (uint32_t i = 0; i < tree->count; i++)
        tree->operands[i] =
            (struct operand){.literal = moved_literal(regrouper->moved, literals[i]),
                             .old = literals[i],
                             .origin = regrouper->origins[literals[i] / 2],
                             .lot = draw(&regrouper->stream),
                             .is_shared = regrouper->common.is_member[literals[i] / 2]};
}

static uint32_t rebuild(struct regrouper *regrouper, uint32_t top)
{
    struct tree tree;
    gather(regrouper, &tree, top);
    if (tree.count == 2)
        return build_gate(regrouper, tree.is_xor, tree.operands[0].literal,
                          tree.operands[1].literal);
    weigh(regrouper, &tree, top);
    while (tree.count > 2 && join_shared_pair(regrouper, &tree))
        continue;
    while (tree.most_weight > 1 && tree.most_weight / 2 >= tree.weight)
        tree.most_weight /= 2;
    qsort(tree.operands, tree.count, sizeof *tree.operands, compare_origins);
    while (tree.count > 1)
        if (!join_neighbours(regrouper, &tree, true) && !join_neighbours(regrouper, &tree, false))
            join_earliest_pair(regrouper, &tree);
    return tree.operands->literal;
}

static void close_regrouper(struct regrouper *regrouper)
{
    map_free(regrouper->built_gates);
    map_free(regrouper->built_gates + 1);
    common_pairs_free(&regrouper->common);
    supergates_free(&regrouper->supergates);
    circuit_free(&regrouper->built);
    free(regrouper->origins);
    free(regrouper->moved);
    free(regrouper->dues);
    free(regrouper->levels);
}

struct circuit regroup(const struct circuit *netlist, const uint32_t *bound, uint32_t dissolved,
                       struct stream stream)
{
    const uint32_t first = circuit_first_gate(netlist), nodes = circuit_nodes(netlist);
    struct regrouper regrouper = {
        .supergates = supergates_of(netlist),
        .stream = stream,
        .moved = allocate(nodes, sizeof(uint32_t)),
        .dues = bound ? node_dues(netlist, bound) : NULL,
        .built = circuit_new(netlist->ports.num_inputs, netlist->ports.num_outputs),
        .levels = allocate(3 * (size_t)nodes, sizeof(uint32_t))};
    regrouper.flattens = bound || !draw_below(&regrouper.stream, FLATTENING_ODDS);
    regrouper.origins = draw_origins(netlist, &regrouper.stream);
    circuit_reserve(&regrouper.built, netlist->num_gates);
    map_reset(regrouper.built_gates, netlist->num_gates);
    if (bound)
        memcpy(regrouper.levels, bound, first * sizeof *bound);
    dissolve_shared_gates(&regrouper.supergates, dissolved, &regrouper.stream);
    regrouper.common = find_common_pairs(&regrouper.supergates);
    for (uint32_t node = 0; node < nodes; node++)
        if (!regrouper.supergates.is_inner[node])
            regrouper.moved[node] = node < first ? 2 * node : rebuild(&regrouper, node);
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++)
        regrouper.built.outputs[output] = moved_literal(regrouper.moved, netlist->outputs[output]);
    const struct circuit regrouped = circuit_lower(&regrouper.built, true);
    close_regrouper(&regrouper);
    return regrouped;
}
