/* The circuit is built again gate by gate, with structural hashing. A new gate is compared with the
 * earlier ones of its class: on a small cut, then on the nearest gates, then on the whole cones. */
#include "netlist/merging.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "netlist/merging/classes.h"
#include "netlist/merging/cut.h"
#include "netlist/merging/prover.h"

#include <stdlib.h>

enum { WORK_COPY = 10, GATES_BETWEEN_CLOCKS = 1024 };
enum {
    IDLE_BLOCKS = 12,      /* that end the first simulation */
    NEAR_REACH = 300,      /* nodes */
    MOST_CONSIDERED = 256, /* members of a class, as partners of a gate */
    MOST_PARTNERS = 6,
    MOST_REFUTATIONS = 8 /* of one gate */
};
/* Units of work, for each conflict that the rules allow a pair. */
enum { FIRST_CREDIT = 25000, CREDIT_A_GATE = 1, CREDIT_A_PROOF = 1000 };

enum proof { PROOF_CUT, PROOF_NEAR, PROOF_WHOLE };
static const unsigned most_partners[] = {
    [PROOF_CUT] = MOST_PARTNERS, [PROOF_NEAR] = 3, [PROOF_WHOLE] = 2};

/* A kind of proof is tried while it has credit, which work uses up and success earns. */
struct method {
    struct prover prover;
    uint32_t reach;
    int64_t credit;
};

struct merging {
    const struct circuit *old;
    const struct merging_rules *rules;
    const struct deadline *deadline;
    struct merging_effort effort;
    struct classes classes;
    struct method near, whole;
    uint32_t *counterexample;
    uint64_t refuting_work; /* since the classes were last refined */

    struct circuit built;
    struct map known[2]; /* the literal of each AND and each XOR, by its operands */
    uint32_t *level;     /* of a built node */
    uint32_t *proved;    /* the literal that stands for a built node */
    uint32_t *moved;     /* the built literal of an old node */
};

static uint64_t work_so_far(const struct merging *merging)
{
    return merging->effort.work + merging->classes.work + prover_work(&merging->near.prover) +
           prover_work(&merging->whole.prover);
}

static uint64_t work_left(const struct merging *merging)
{
    const uint64_t work = work_so_far(merging), most = merging->rules->most_work;
    return work < most ? most - work : 0;
}

static uint32_t build_gate(struct merging *merging, struct gate gate)
{
    uint32_t a = moved_literal(merging->moved, gate.a), b = moved_literal(merging->moved, gate.b);
    const bool is_xor = gate.type == GATE_XOR;
    const uint32_t inverted = is_xor & (a ^ b);
    a &= ~(uint32_t)is_xor;
    b &= ~(uint32_t)is_xor;
    const uint32_t low = a < b ? a : b, high = a < b ? b : a;
    if (low < 2 || low / 2 == high / 2)
        return (is_xor ? circuit_xor : circuit_and)(&merging->built, low, high) ^ inverted;
    const uint32_t next = circuit_first_gate(&merging->built) + merging->built.num_gates;
    const uint32_t node = map_intern(&merging->known[is_xor], pair_key(high, low), next);
    if (node == next) {
        const uint32_t *level = merging->level;
        merging->proved[node] = circuit_add(&merging->built, gate.type, low, high);
        merging->level[node] = 1 + (level[a / 2] > level[b / 2] ? level[a / 2] : level[b / 2]);
    }
    return merging->proved[node] ^ inverted;
}

/* The built literal of an old node, inverted so that all of a class should be equal. */
static uint32_t in_phase(const struct merging *merging, uint32_t node)
{
    return merging->moved[node] ^ merging->classes.phase[node];
}

static void refine(struct merging *merging)
{
    merging->refuting_work = 0;
    classes_refine(&merging->classes);
    if (merging->classes.splits > 1)
        classes_explore(&merging->classes, 1, merging->classes.work + work_left(merging),
                        merging->deadline);
}

static void learn_counterexample(struct merging *merging, const struct prover *prover)
{
    struct stimuli *stimuli = &merging->classes.stimuli;
    const size_t count = prover_counterexample(prover, merging->counterexample);
    if (!stimuli_add(stimuli, merging->counterexample, count)) {
        refine(merging);
        stimuli_add(stimuli, merging->counterexample, count);
    }
}

static enum answer ask(struct merging *merging, struct method *method, uint32_t a, uint32_t b)
{
    if (method->credit <= 0 || !work_left(merging))
        return ANSWER_UNDECIDED;
    const uint64_t before = work_so_far(merging);
    /* One hard pair must leave something for the easy ones. */
    const uint64_t share = (uint64_t)method->credit / 4, left = work_left(merging);
    const struct proof_limits limits = {method->reach, merging->rules->conflicts,
                                        share < left ? share : left};
    const enum answer answer = prover_can_differ(&method->prover, a, b, limits);
    if (answer == ANSWER_SATISFIABLE) {
        learn_counterexample(merging, &method->prover);
        merging->refuting_work += work_so_far(merging) - before;
        /* Refining passes over the whole circuit, so in a large one several share a pass. */
        if (merging->refuting_work >= classes_refining_work(&merging->classes))
            refine(merging);
    }
    if (answer == ANSWER_IMPOSSIBLE)
        method->credit += (int64_t)CREDIT_A_PROOF * merging->rules->conflicts;
    method->credit -= (int64_t)(work_so_far(merging) - before);
    return answer;
}

/* The earlier nodes of a class that a gate is compared with. */
struct partners {
    uint32_t nodes[MOST_PARTNERS];
    uint32_t distances[MOST_PARTNERS]; /* in levels; they ascend */
    unsigned count;
};

static void consider(struct partners *partners, uint32_t node, uint32_t distance)
{
    unsigned place = partners->count < MOST_PARTNERS ? partners->count++ : MOST_PARTNERS;
    for (; place && partners->distances[place - 1] > distance; place--)
        if (place < MOST_PARTNERS) {
            partners->nodes[place] = partners->nodes[place - 1];
            partners->distances[place] = partners->distances[place - 1];
        }
    if (place < MOST_PARTNERS) {
        partners->nodes[place] = node;
        partners->distances[place] = distance;
    }
}

/* The leader, and of the members that stayed apart from it those nearest in depth: a gate may be
 * hard to prove constant, but easy to prove equal to its twin. */
static struct partners choose_partners(struct merging *merging, uint32_t node)
{
    const uint32_t leader = merging->classes.leader[node];
    const uint32_t level = merging->level[merging->moved[node] / 2];
    struct partners partners = {0};
    for (uint32_t other = node, seen = 1; other != leader; seen++) {
        other = seen < MOST_CONSIDERED ? classes_previous(&merging->classes, other) : leader;
        const uint32_t its_level = merging->level[merging->moved[other] / 2];
        const uint32_t distance = its_level > level ? its_level - level : level - its_level;
        if (its_level <= level || !merging->rules->keep_depth)
            consider(&partners, other, other == leader ? 0 : 1 + distance);
        merging->effort.work++;
    }
    return partners;
}

static enum answer compare(struct merging *merging, enum proof proof, uint32_t a, uint32_t b)
{
    if (proof != PROOF_CUT)
        return ask(merging, proof == PROOF_NEAR ? &merging->near : &merging->whole, a, b);
    const bool equal = equal_on_cut(&merging->built, merging->level, a, b, &merging->effort.work);
    return equal ? ANSWER_IMPOSSIBLE : ANSWER_UNDECIDED;
}

/* For an old node that has just been built as a new gate. */
static enum answer merge_in_class(struct merging *merging, uint32_t node)
{
    const struct partners partners = choose_partners(merging, node);
    const uint32_t own = in_phase(merging, node);
    for (enum proof proof = PROOF_CUT; proof <= PROOF_WHOLE; proof++)
        for (unsigned i = 0; i < partners.count && i < most_partners[proof]; i++) {
            const uint32_t target = in_phase(merging, partners.nodes[i]);
            const enum answer answer = compare(merging, proof, own, target);
            if (answer == ANSWER_IMPOSSIBLE) {
                merging->proved[own / 2] = target ^ (own & 1);
                merging->moved[node] = target ^ merging->classes.phase[node];
            }
            if (answer != ANSWER_UNDECIDED)
                return answer;
        }
    return ANSWER_UNDECIDED;
}

static void settle(struct merging *merging, uint32_t node)
{
    struct classes *classes = &merging->classes;
    for (int tries = 0; tries < MOST_REFUTATIONS && classes->leader[node] != node; tries++) {
        const uint32_t leader = classes->leader[node];
        const bool has_choice = classes_previous(classes, node) != leader;
        const enum answer answer = merge_in_class(merging, node);
        merging->effort.proved += answer == ANSWER_IMPOSSIBLE;
        merging->effort.refuted += answer == ANSWER_SATISFIABLE;
        merging->effort.undecided += answer == ANSWER_UNDECIDED;
        if (answer == ANSWER_IMPOSSIBLE)
            classes_retire(classes, node);
        if (answer != ANSWER_SATISFIABLE || !has_choice)
            return;
        if (classes->stimuli.waiting)
            refine(merging);
    }
}

static bool rebuild(struct merging *merging)
{
    const struct merging_rules *rules = merging->rules;
    const uint32_t first = circuit_first_gate(merging->old);
    for (uint32_t g = 0; g < merging->old->num_gates; g++) {
        const uint32_t node = first + g, gates_before = merging->built.num_gates;
        merging->moved[node] = build_gate(merging, merging->old->gates[g]);
        if (g >= rules->first_gate && g < merging->effort.reached_gate && !work_left(merging))
            merging->effort.reached_gate = g;
        const bool in_range = g >= rules->first_gate && g < merging->effort.reached_gate;
        const bool candidate = in_range && merging->classes.leader[node] != node;
        if ((candidate || g % GATES_BETWEEN_CLOCKS == 0) && deadline_passed(merging->deadline))
            return false;
        if (in_range) {
            merging->near.credit += (int64_t)CREDIT_A_GATE * rules->conflicts;
            merging->whole.credit += (int64_t)CREDIT_A_GATE * rules->conflicts;
        }
        if (merging->built.num_gates == gates_before)
            classes_retire(&merging->classes, node);
        else if (candidate)
            settle(merging, node);
    }
    merging->effort.work += (uint64_t)WORK_COPY * merging->old->num_gates;
    return !deadline_passed(merging->deadline);
}

static void begin(struct merging *merging)
{
    const struct circuit *old = merging->old;
    const uint32_t first = circuit_first_gate(old), nodes = first + old->num_gates;
    const int64_t credit = (int64_t)FIRST_CREDIT * merging->rules->conflicts;
    merging->effort.reached_gate = old->num_gates;
    merging->classes = classes_new(old, merging->rules->stream);
    merging->built = circuit_new(old->ports.num_inputs, old->ports.num_outputs);
    merging->near =
        (struct method){prover_new(&merging->built, nodes, merging->deadline), NEAR_REACH, credit};
    merging->whole =
        (struct method){prover_new(&merging->built, nodes, merging->deadline), WHOLE_CONE, credit};
    merging->counterexample = allocate(first, sizeof(uint32_t));
    merging->level = allocate(nodes, sizeof(uint32_t));
    merging->proved = allocate(nodes, sizeof(uint32_t));
    merging->moved = allocate(nodes, sizeof(uint32_t));

    for (uint32_t node = 0; node < first; node++)
        merging->moved[node] = 2 * node;
}

static void end(struct merging *merging)
{
    classes_free(&merging->classes);
    prover_free(&merging->near.prover);
    prover_free(&merging->whole.prover);
    circuit_free(&merging->built);
    map_free(&merging->known[0]);
    map_free(&merging->known[1]);
    free(merging->counterexample);
    free(merging->level);
    free(merging->proved);
    free(merging->moved);
}

static void hand_over(struct merging *merging, struct circuit *circuit)
{
    const struct circuit old = *circuit;
    for (unsigned output = 0; output < old.ports.num_outputs; output++)
        merging->built.outputs[output] = moved_literal(merging->moved, old.outputs[output]);
    *circuit = merging->built;
    circuit->ports = old.ports;
    merging->built = old;
    merging->built.ports.names = NULL;
    circuit_sweep(circuit);
}

bool merge_equal_gates(struct circuit *circuit, const struct merging_rules *rules,
                       const struct deadline *deadline, struct merging_effort *effort)
{
    struct merging merging = {.old = circuit, .rules = rules, .deadline = deadline};
    begin(&merging);
    classes_explore(&merging.classes, IDLE_BLOCKS, rules->most_work / 3, deadline);
    const bool done = rebuild(&merging);
    if (done)
        hand_over(&merging, circuit);
    *effort = merging.effort;
    effort->work = work_so_far(&merging);
    end(&merging);
    return done;
}
