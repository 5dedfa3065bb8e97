#include "netlist/mapping.h"

#include "core/memory.h"
#include "kernels/portable.h"

#include <stdlib.h>
#include <string.h>

enum { KEPT_CUTS = 4, WHOLE_CONE = 1 << 10 };

struct ranked_cut {
    struct cut cut;
    uint64_t area;
    uint32_t depth, lateness;
    uint64_t signature; /* a bit for each leaf, modulo 64 */
};

struct mapped_node {
    struct ranked_cut cuts[KEPT_CUTS + 1]; /* the best first, and the node itself last */
    uint32_t count;                        /* without the last */
};

struct mapper {
    const struct circuit *netlist;
    uint32_t most_leaves;
    struct mapped_node *nodes;
    uint32_t *uses; /* by node: its readers in the cover; before there is one, in the netlist */
    uint32_t *stack;
    uint32_t *dues; /* by node: the depth that it may have */
};

typedef uint64_t area_measure(const struct mapper *mapper, const struct cut *cut);

static const struct cut *best_cut(const struct mapper *mapper, uint32_t node)
{
    return &mapper->nodes[node].cuts->cut;
}

bool unite_cuts(const struct cut *a, const struct cut *b, uint32_t most, struct cut *both)
{
    uint32_t i = 0, j = 0;
    for (both->count = 0; i < a->count || j < b->count; both->count++) {
        if (both->count == most)
            return false;
        const uint32_t left = i < a->count ? a->leaves[i] : UINT32_MAX;
        const uint32_t right = j < b->count ? b->leaves[j] : UINT32_MAX;
        both->leaves[both->count] = left < right ? left : right;
        i += left <= right;
        j += right <= left;
    }
    return true;
}

static bool is_within(const struct ranked_cut *small, const struct ranked_cut *large)
{
    struct cut both;
    return !(small->signature & ~large->signature) &&
           unite_cuts(&small->cut, &large->cut, large->cut.count, &both);
}

static bool is_better(const struct ranked_cut *a, const struct ranked_cut *b)
{
    if (a->lateness != b->lateness)
        return a->lateness < b->lateness;
    return a->area != b->area ? a->area < b->area : a->cut.count < b->cut.count;
}

static void offer_cut(struct mapped_node *node, const struct ranked_cut *offered)
{
    uint32_t place = 0;
    for (; place < node->count && !is_better(offered, node->cuts + place); place++)
        if (is_within(node->cuts + place, offered))
            return;
    if (place == KEPT_CUTS)
        return;
    node->count += node->count < KEPT_CUTS;
    for (uint32_t i = node->count - 1; i > place; i--)
        node->cuts[i] = node->cuts[i - 1];
    node->cuts[place] = *offered;
}

static void add_own_cut(const struct mapper *mapper, uint32_t node)
{
    struct mapped_node *mapped = mapper->nodes + node;
    const uint64_t flow = mapped->count ? mapped->cuts->area / greater(mapper->uses[node], 1) : 0;
    mapped->cuts[mapped->count] = (struct ranked_cut){
        .cut = {1, {node}}, .area = flow, .signature = (uint64_t)1 << node % 64};
}

/* The cones that a cut needs, each divided among its readers. */
static uint64_t area_flow(const struct mapper *mapper, const struct cut *cut)
{
    uint64_t flow = WHOLE_CONE;
    for (uint32_t i = 0; i < cut->count; i++) {
        const struct mapped_node *leaf = mapper->nodes + cut->leaves[i];
        flow += leaf->cuts[leaf->count].area;
    }
    return flow;
}

/* Adds a cut to the cover or takes it out, and in turn the best cuts of the leaves that come or go
 * with it. Returns how many. */
static uint32_t change_uses(const struct mapper *mapper, const struct cut *cut, bool add)
{
    for (uint32_t length = 0, cones = 1;; cones++) {
        for (const uint32_t *leaf = cut->leaves; leaf < cut->leaves + cut->count; leaf++) {
            const bool turns = add ? !mapper->uses[*leaf]++ : !--mapper->uses[*leaf];
            if (turns && mapper->nodes[*leaf].count)
                mapper->stack[length++] = *leaf;
        }
        if (!length)
            return cones;
        cut = best_cut(mapper, mapper->stack[--length]);
    }
}

static uint64_t exact_area(const struct mapper *mapper, const struct cut *cut)
{
    change_uses(mapper, cut, true);
    return change_uses(mapper, cut, false);
}

static void rank_cut(const struct mapper *mapper, uint32_t node, struct ranked_cut *ranked,
                     area_measure *area)
{
    ranked->area = area(mapper, &ranked->cut);
    ranked->depth = 0;
    for (uint32_t i = 0; i < ranked->cut.count; i++)
        ranked->depth =
            greater(ranked->depth, 1 + mapper->nodes[ranked->cut.leaves[i]].cuts->depth);
    ranked->lateness = ranked->depth - lesser(ranked->depth, mapper->dues[node]);
}

static void find_cuts(const struct mapper *mapper, uint32_t node, area_measure *area)
{
    const struct gate gate = node_gate(mapper->netlist, node);
    const struct mapped_node *a = mapper->nodes + gate.a / 2, *b = mapper->nodes + gate.b / 2;
    struct mapped_node *mapped = mapper->nodes + node;
    if (mapped->count) {
        mapped->count = 1;
        rank_cut(mapper, node, mapped->cuts, area);
    }
    for (const struct ranked_cut *left = a->cuts; left <= a->cuts + a->count; left++)
        for (const struct ranked_cut *right = b->cuts; right <= b->cuts + b->count; right++) {
            struct ranked_cut both = {.signature = left->signature | right->signature};
            if ((uint32_t)__builtin_popcountll(both.signature) > mapper->most_leaves ||
                !unite_cuts(&left->cut, &right->cut, mapper->most_leaves, &both.cut))
                continue;
            rank_cut(mapper, node, &both, area);
            offer_cut(mapped, &both);
        }
    add_own_cut(mapper, node);
}

static void count_uses(const struct mapper *mapper)
{
    const struct circuit *netlist = mapper->netlist;
    memset(mapper->uses, 0, circuit_nodes(netlist) * sizeof *mapper->uses);
    for (unsigned output = 0; output < netlist->ports.num_outputs; output++)
        change_uses(mapper, &(struct cut){1, {netlist->outputs[output] / 2}}, true);
}

/* For the present cover; the other nodes may be as late as they like. */
static void set_dues(const struct mapper *mapper, uint32_t max_depth)
{
    const struct circuit *netlist = mapper->netlist;
    memset(mapper->dues, UINT8_MAX, circuit_nodes(netlist) * sizeof *mapper->dues);
    for (unsigned output = 0; max_depth && output < netlist->ports.num_outputs; output++) {
        const uint32_t node = netlist->outputs[output] / 2;
        mapper->dues[node] = greater(max_depth, mapper->nodes[node].cuts->depth);
    }
    for (uint32_t node = circuit_nodes(netlist); max_depth && node-- > circuit_first_gate(netlist);)
        for (uint32_t i = 0; mapper->uses[node] && i < best_cut(mapper, node)->count; i++) {
            uint32_t *due = mapper->dues + best_cut(mapper, node)->leaves[i];
            *due = lesser(*due, mapper->dues[node] - 1);
        }
}

static void map_by_flow(const struct mapper *mapper)
{
    const struct circuit *netlist = mapper->netlist;
    for (uint32_t node = circuit_first_gate(netlist); node < circuit_nodes(netlist); node++)
        find_cuts(mapper, node, area_flow);
    count_uses(mapper);
}

static void recover_area(const struct mapper *mapper)
{
    const struct circuit *netlist = mapper->netlist;
    for (uint32_t node = circuit_first_gate(netlist); node < circuit_nodes(netlist); node++) {
        if (mapper->uses[node])
            change_uses(mapper, best_cut(mapper, node), false);
        find_cuts(mapper, node, exact_area);
        if (mapper->uses[node])
            change_uses(mapper, best_cut(mapper, node), true);
    }
}

struct cut *map_to_cones(const struct circuit *netlist, struct mapping_rules rules)
{
    const uint32_t first = circuit_first_gate(netlist), count = circuit_nodes(netlist);
    const struct mapper mapper = {netlist,
                                  rules.most_leaves,
                                  allocate(count, sizeof *mapper.nodes),
                                  count_references(netlist),
                                  allocate(count, sizeof *mapper.stack),
                                  allocate(count, sizeof *mapper.dues)};
    for (uint32_t node = 0; node < first; node++)
        add_own_cut(&mapper, node);
    /* Under a bound, all nodes are late at first, which gives the shallowest cover. */
    if (rules.max_depth)
        map_by_flow(&mapper);
    set_dues(&mapper, rules.max_depth);
    map_by_flow(&mapper);
    for (uint32_t round = 0; round < rules.recoveries; round++) {
        set_dues(&mapper, rules.max_depth);
        recover_area(&mapper);
    }
    struct cut *cuts = allocate(count, sizeof *cuts);
    for (uint32_t node = first; node < count; node++)
        if (mapper.uses[node])
            cuts[node] = *best_cut(&mapper, node);
    free(mapper.nodes);
    free(mapper.uses);
    free(mapper.stack);
    free(mapper.dues);
    return cuts;
}
