/* Classes of nodes that no pattern so far has told apart, but for an inversion. */
#pragma once
#include "core/circuit.h"
#include "core/deadline.h"
#include "core/map.h"
#include "netlist/merging/stimuli.h"

struct classes {
    const struct circuit *circuit;
    struct stimuli stimuli;
    block *values;
    bool *phase;       /* a node's value where all inputs are 0 */
    uint32_t *leader;  /* the first node of a node's class */
    uint32_t *members; /* the nodes that have a leader before them, in order */
    uint32_t num_members;
    uint32_t *previous; /* for each member, the node before it in its class, if `linked` */
    uint32_t *latest;   /* scratch for linking */
    bool linked;
    struct map new_leaders;
    uint32_t telling[BLOCK_WORDS]; /* some patterns of the last block that split a class */
    uint32_t splits;               /* how many classes that block split off */
    uint32_t generations;
    uint64_t work;
};

/* All nodes begin in the class of the constant. The circuit has only AND and XOR gates. */
struct classes classes_new(const struct circuit *circuit, struct stream stream);
void classes_free(struct classes *classes);

/* Simulates the block of stimuli, as far as the last member, and splits the classes. */
void classes_refine(struct classes *classes);
uint64_t classes_refining_work(const struct classes *classes);
/* Refines on the neighbours of the patterns that split classes, or on random ones if none did.
 * Returns whether that paid. */
bool classes_explore_once(struct classes *classes);
/* Until `patience` blocks in a row have not paid, or classes.work reaches `most_work`. */
void classes_explore(struct classes *classes, unsigned patience, uint64_t most_work,
                     const struct deadline *deadline);

/* The node before this member in its class, which is the leader at last. */
uint32_t classes_previous(struct classes *classes, uint32_t member);

/* Takes a member out of its class, as nothing more is to be learned of it. A leader stays. */
static inline void classes_retire(struct classes *classes, uint32_t node)
{
    classes->leader[node] = node;
}
