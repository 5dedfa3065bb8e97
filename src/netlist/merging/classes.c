#include "netlist/merging/classes.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { WORK_BLOCK = 500, WORK_INPUT = 6, WORK_SPLIT = 5, GATES_A_UNIT = 2, MEMBERS_A_UNIT = 2 };
enum {
    RANDOM_EVERY = 8,   /* blocks */
    SPLIT_WORTH = 20000 /* the work that a solver would have needed for it */
};

struct classes classes_new(const struct circuit *circuit, struct stream stream)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = first + circuit->num_gates;
    struct classes classes = {.circuit = circuit,
                              .stimuli = stimuli_new(circuit->ports.num_inputs, stream),
                              .values = allocate(nodes, sizeof(block)),
                              .phase = allocate(nodes, sizeof(bool)),
                              .leader = allocate(nodes, sizeof(uint32_t)),
                              .members = allocate(nodes, sizeof(uint32_t)),
                              .previous = allocate(nodes, sizeof(uint32_t)),
                              .latest = allocate(nodes, sizeof(uint32_t)),
                              .work = 3 * (uint64_t)nodes};
    for (uint32_t node = 1; node < nodes; node++)
        classes.members[classes.num_members++] = node;
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        classes.phase[first + g] = 1 & gate_apply(gate.type, classes.phase[gate.a / 2] ^ gate.a,
                                                  classes.phase[gate.b / 2] ^ gate.b);
    }
    return classes;
}

void classes_free(struct classes *classes)
{
    stimuli_free(&classes->stimuli);
    free(classes->values);
    free(classes->phase);
    free(classes->leader);
    free(classes->members);
    free(classes->previous);
    free(classes->latest);
    map_free(&classes->new_leaders);
}

static uint32_t last_member(const struct classes *classes)
{
    return classes->num_members ? classes->members[classes->num_members - 1] : 0;
}

static void simulate(struct classes *classes)
{
    const uint32_t first = circuit_first_gate(classes->circuit), last = last_member(classes);
    const struct gate *gate = classes->circuit->gates;
    block *values = classes->values;
    memcpy(values + 1, classes->stimuli.inputs, (first - 1) * sizeof *values);
    for (uint32_t node = first; node <= last; node++, gate++) {
        const block a = values[gate->a / 2] ^ -(uint64_t)(gate->a & 1);
        const block b = values[gate->b / 2] ^ -(uint64_t)(gate->b & 1);
        values[node] = gate->type == GATE_XOR ? a ^ b : a & b;
    }
}

/* Keeps an even sample of the splits, by one pattern of each. */
static void note_split(struct classes *classes, const block *difference, uint32_t splits)
{
    struct stream *stream = &classes->stimuli.stream;
    const uint32_t place = splits < BLOCK_WORDS ? splits : draw_below(stream, splits + 1);
    if (place >= BLOCK_WORDS)
        return;
    uint32_t pattern = draw_below(stream, BLOCK_PATTERNS);
    while (!((*difference)[pattern / 64] >> pattern % 64 & 1))
        pattern = (pattern + 1) % BLOCK_PATTERNS;
    for (uint32_t word = place; word < (splits < BLOCK_WORDS ? BLOCK_WORDS : place + 1); word++)
        classes->telling[word] = pattern;
}

/* Members that leave a class in the same way stay together. Returns whether the node is the first.
 * A collision of keys only makes a false candidate. */
static bool split_off(struct classes *classes, uint32_t node, const block *difference)
{
    uint64_t key = classes->leader[node];
    for (unsigned word = 0; word < BLOCK_WORDS; word++)
        key = hash_word(key + 1) ^ (*difference)[word];
    classes->leader[node] = map_intern(&classes->new_leaders, key, node);
    classes->work += WORK_SPLIT;
    return classes->leader[node] == node;
}

uint64_t classes_refining_work(const struct classes *classes)
{
    return WORK_BLOCK + WORK_INPUT * classes->stimuli.num_inputs +
           last_member(classes) / GATES_A_UNIT + classes->num_members / MEMBERS_A_UNIT;
}

void classes_refine(struct classes *classes)
{
    classes->work += classes_refining_work(classes);
    simulate(classes);
    stimuli_release(&classes->stimuli);
    uint32_t kept = 0, splits = 0;
    for (uint32_t i = 0; i < classes->num_members; i++) {
        const uint32_t node = classes->members[i], leader = classes->leader[node];
        const block difference = classes->values[node] ^ classes->values[leader] ^
                                 -(uint64_t)(classes->phase[node] ^ classes->phase[leader]);
        uint64_t differs = 0;
        for (unsigned word = 0; word < BLOCK_WORDS; word++)
            differs |= difference[word];
        if (differs && split_off(classes, node, &difference))
            note_split(classes, &difference, splits++);
        if (classes->leader[node] != node)
            classes->members[kept++] = node;
    }
    classes->num_members = kept;
    map_free(&classes->new_leaders);
    classes->splits = splits;
    classes->linked &= !splits;
}

static void link_members(struct classes *classes)
{
    for (uint32_t i = 0; i < classes->num_members; i++) {
        const uint32_t leader = classes->leader[classes->members[i]];
        classes->latest[leader] = leader;
    }
    for (uint32_t i = 0; i < classes->num_members; i++) {
        const uint32_t node = classes->members[i], leader = classes->leader[node];
        classes->previous[node] = classes->latest[leader];
        classes->latest[leader] = node;
    }
    classes->work += classes->num_members / MEMBERS_A_UNIT;
    classes->linked = true;
}

uint32_t classes_previous(struct classes *classes, uint32_t member)
{
    if (!classes->linked)
        link_members(classes);
    uint32_t *previous = &classes->previous[member];
    while (classes->leader[*previous] != classes->leader[member]) /* it was retired */
        *previous = classes->previous[*previous];
    return *previous;
}

bool classes_explore_once(struct classes *classes)
{
    if (classes->splits && ++classes->generations % RANDOM_EVERY && classes->stimuli.num_inputs)
        stimuli_breed(&classes->stimuli, classes->telling);
    else
        stimuli_randomise(&classes->stimuli);
    classes_refine(classes);
    return classes->splits * (uint64_t)SPLIT_WORTH >= classes_refining_work(classes);
}

void classes_explore(struct classes *classes, unsigned patience, uint64_t most_work,
                     const struct deadline *deadline)
{
    unsigned idle = 0;
    while (idle < patience && classes->num_members && classes->work < most_work &&
           !deadline_passed(deadline))
        idle = classes_explore_once(classes) ? 0 : idle + 1;
}
