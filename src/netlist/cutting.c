#include "netlist/cutting.h"

#include "core/memory.h"
#include "kernels/window.h"

#include <stdlib.h>
#include <string.h>

enum {
    READERS_SEEN = 10, /* of one node */
    MOST_MEMBERS = 3 * MAX_WINDOW_GATES,
    MOST_CANDIDATES = 256,
    INPUT_WEIGHT = 256 /* of one more input, in a candidate's score */
};

enum role { ROLE_NONE, ROLE_LEAF, ROLE_GATE };
enum claim { CLAIM_NONE, CLAIM_TRIED, CLAIM_TAKEN };

/* A gate that the window could take in. */
struct candidate {
    uint32_t node, a, b;
    int32_t reluctance;
};

struct grower {
    const struct circuit *netlist;
    const struct readers *readers;
    struct stream stream;
    uint8_t *claims; /* by node */
    uint32_t *roles; /* by node */

    uint32_t sideways; /* how much less the window likes to grow through readers */
    uint32_t members[MOST_MEMBERS], gates[MAX_WINDOW_GATES];
    struct candidate candidates[MOST_CANDIDATES];
    uint32_t num_members, num_gates, num_leaves, num_candidates;
};

static void propose(struct grower *grower, uint32_t node, uint32_t reluctance)
{
    if (grower->claims[node] == CLAIM_TAKEN || grower->num_candidates == MOST_CANDIDATES)
        return;
    const struct gate gate = node_gate(grower->netlist, node);
    reluctance += draw_below(&grower->stream, INPUT_WEIGHT * 9 / 10);
    grower->candidates[grower->num_candidates++] =
        (struct candidate){node, gate.a / 2, gate.b / 2, (int32_t)reluctance};
}

static void admit(struct grower *grower, uint32_t node, enum role role)
{
    const struct readers *readers = grower->readers;
    const uint32_t count = count_readers(readers, node), seen = lesser(count, READERS_SEEN);
    const uint32_t *nodes = some_readers(readers, node, seen, &grower->stream);
    grower->roles[node] = role;
    grower->members[grower->num_members++] = node;
    for (uint32_t i = 0; i < seen; i++)
        if (!grower->roles[nodes[i]])
            propose(grower, nodes[i], grower->sideways + (role == ROLE_LEAF ? INPUT_WEIGHT : 0));
    if (role == ROLE_LEAF) {
        grower->num_leaves++;
        propose(grower, node, count > 2 ? INPUT_WEIGHT / 2 : 0);
    }
}

static void take(struct grower *grower, uint32_t node)
{
    if (grower->roles[node] == ROLE_LEAF)
        grower->num_leaves--;
    else
        admit(grower, node, ROLE_GATE);
    grower->roles[node] = ROLE_GATE;
    grower->gates[grower->num_gates++] = node;
    for (unsigned side = 0; side < 2; side++) {
        const uint32_t operand = node_operand(grower->netlist, node, side) / 2;
        if (!grower->roles[operand])
            admit(grower, operand, ROLE_LEAF);
    }
}

/* Takes all the candidates that add no input or, if there are none, the best of the others. */
static bool grow_a_step(struct grower *grower, uint32_t most_inputs, uint32_t most_gates)
{
    const uint32_t *roles = grower->roles, before = grower->num_gates;
    uint32_t best = 0;
    int32_t best_score = INT32_MAX;
    for (uint32_t i = 0; i < grower->num_candidates && grower->num_gates < most_gates;) {
        const struct candidate candidate = grower->candidates[i];
        const int32_t added =
            !roles[candidate.a] + !roles[candidate.b] - (roles[candidate.node] == ROLE_LEAF);
        if (roles[candidate.node] == ROLE_GATE || added <= 0) {
            grower->candidates[i] = grower->candidates[--grower->num_candidates];
            if (roles[candidate.node] != ROLE_GATE)
                take(grower, candidate.node);
            continue;
        }
        const int32_t score = added * INPUT_WEIGHT + candidate.reluctance;
        if (score < best_score && grower->num_leaves + (uint32_t)added <= most_inputs) {
            best_score = score;
            best = candidate.node;
        }
        i++;
    }
    if (grower->num_gates == before && best)
        take(grower, best);
    return grower->num_gates > before;
}

/* By insertion, which beats qsort on so few. */
static void sort_nodes(uint32_t *nodes, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t node = nodes[i];
        uint32_t place = i;
        for (; place && nodes[place - 1] > node; place--)
            nodes[place] = nodes[place - 1];
        nodes[place] = node;
    }
}

static void grow_window(struct grower *grower, uint32_t seed, const struct cutting_rules *rules,
                        struct pieces *windows)
{
    const uint32_t span = rules->most_inputs - lesser(rules->least_inputs, rules->most_inputs);
    const uint32_t most_inputs = rules->most_inputs - draw_below(&grower->stream, span + 1);
    grower->sideways = draw_below(&grower->stream, 3 * INPUT_WEIGHT / 2);
    grower->num_members = grower->num_gates = grower->num_leaves = grower->num_candidates = 0;
    take(grower, seed);
    while (grow_a_step(grower, most_inputs, rules->most_gates))
        continue;
    const bool is_kept = grower->num_gates >= rules->least_gates;
    for (uint32_t i = 0; i < grower->num_members; i++)
        grower->roles[grower->members[i]] = ROLE_NONE;
    for (uint32_t i = 0; i < grower->num_gates; i++)
        grower->claims[grower->gates[i]] = is_kept ? CLAIM_TAKEN : CLAIM_TRIED;
    if (!is_kept)
        return;
    sort_nodes(grower->gates, grower->num_gates);
    pieces_add(windows, grower->netlist, grower->readers, grower->gates, grower->num_gates,
               grower->roles);
}

/* As many seeds are drawn as there are gates, which leaves few untried. */
struct pieces cut_windows(const struct circuit *netlist, const struct cutting_rules *rules,
                          struct stream stream)
{
    const uint32_t first = circuit_first_gate(netlist), nodes = circuit_nodes(netlist);
    struct readers readers = readers_of(netlist);
    struct grower grower = {.netlist = netlist,
                            .readers = &readers,
                            .stream = stream,
                            .claims = allocate(nodes, sizeof *grower.claims),
                            .roles = allocate(nodes, sizeof *grower.roles)};
    memset(grower.claims, CLAIM_TAKEN, first);
    struct pieces windows = {0};
    for (uint32_t i = 0; i < netlist->num_gates; i++) {
        const uint32_t seed = first + draw_below(&grower.stream, netlist->num_gates);
        if (grower.claims[seed] == CLAIM_NONE)
            grow_window(&grower, seed, rules, &windows);
    }
    free(grower.roles);
    free(grower.claims);
    readers_free(&readers);
    return windows;
}

/* The first node of one of so many equal stretches. */
static uint32_t stretch_start(const struct circuit *netlist, uint32_t stretch, uint32_t stretches)
{
    return circuit_first_gate(netlist) +
           (uint32_t)((uint64_t)netlist->num_gates * stretch / stretches);
}

struct pieces cut_parts(const struct circuit *netlist, uint32_t stretches, uint32_t count,
                        struct stream stream)
{
    const uint32_t first_stretch = draw_below(&stream, stretches);
    struct readers readers = readers_of(netlist);
    uint32_t *marks = allocate(circuit_nodes(netlist), sizeof *marks);
    uint32_t *nodes = allocate(netlist->num_gates / stretches + 1, sizeof *nodes);
    struct pieces parts = {0};
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t stretch = (first_stretch + i) % stretches;
        const uint32_t start = stretch_start(netlist, stretch, stretches);
        const uint32_t gates = stretch_start(netlist, stretch + 1, stretches) - start;
        for (uint32_t place = 0; place < gates; place++)
            nodes[place] = start + place;
        pieces_add(&parts, netlist, &readers, nodes, gates, marks);
    }
    free(nodes);
    free(marks);
    readers_free(&readers);
    return parts;
}
