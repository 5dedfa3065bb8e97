#include "netlist/merging/cut.h"

#include "netlist/merging/stimuli.h"

enum { MOST_LEAVES = 8, MOST_NODES = 64, WORK_NODE = 15 };
_Static_assert(1 << MOST_LEAVES == BLOCK_PATTERNS, "a block holds the table of a cut");

/* The constant is always node 0 here, and no leaf. */
struct cut {
    const struct circuit *circuit;
    const uint32_t *level;
    uint32_t nodes[MOST_NODES];
    uint8_t leaves[MOST_LEAVES + 1]; /* places in `nodes` */
    unsigned num_nodes, num_leaves;
};

static unsigned place_of(const struct cut *cut, uint32_t node)
{
    unsigned place = 0;
    while (place < cut->num_nodes && cut->nodes[place] != node)
        place++;
    return place;
}

static bool is_new(const struct cut *cut, uint32_t literal)
{
    return place_of(cut, literal / 2) == cut->num_nodes;
}

static void add_leaf(struct cut *cut, uint32_t literal)
{
    if (!is_new(cut, literal))
        return;
    cut->leaves[cut->num_leaves++] = (uint8_t)cut->num_nodes;
    cut->nodes[cut->num_nodes++] = literal / 2;
}

/* Opens the leaf that adds the fewest others, and of those the deepest. */
static bool grow(struct cut *cut)
{
    const uint32_t first = circuit_first_gate(cut->circuit);
    unsigned best = 0, best_added = 3;
    uint32_t best_node = 0;
    for (unsigned leaf = 0; leaf < cut->num_leaves; leaf++) {
        const uint32_t node = cut->nodes[cut->leaves[leaf]];
        if (node < first)
            continue;
        const struct gate gate = cut->circuit->gates[node - first];
        const unsigned added = is_new(cut, gate.a) + is_new(cut, gate.b);
        if (added < best_added ||
            (added == best_added && cut->level[node] > cut->level[best_node])) {
            best = leaf;
            best_added = added;
            best_node = node;
        }
    }
    if (!best_node || cut->num_leaves + best_added > MOST_LEAVES + 1 ||
        cut->num_nodes + best_added > MOST_NODES)
        return false;
    cut->leaves[best] = cut->leaves[--cut->num_leaves];
    add_leaf(cut, cut->circuit->gates[best_node - first].a);
    add_leaf(cut, cut->circuit->gates[best_node - first].b);
    return true;
}

static void sort_nodes(struct cut *cut)
{
    for (unsigned end = 1; end < cut->num_nodes; end++) {
        const uint32_t node = cut->nodes[end];
        unsigned place = end;
        for (; place && cut->nodes[place - 1] > node; place--)
            cut->nodes[place] = cut->nodes[place - 1];
        cut->nodes[place] = node;
    }
}

static void fill_leaf(block *table, unsigned leaf)
{
    for (unsigned word = 0; word < BLOCK_WORDS; word++)
        (*table)[word] = leaf < 6 ? ~(UINT64_MAX / ((UINT64_C(1) << (1U << leaf)) + 1))
                                  : -(uint64_t)(word >> (leaf - 6) & 1);
}

/* Every leaf is an input, or has an operand outside: otherwise it would have been opened. */
static bool same_tables(struct cut *cut, uint32_t a, uint32_t b)
{
    const uint32_t first = circuit_first_gate(cut->circuit);
    block tables[MOST_NODES] = {{0}};
    sort_nodes(cut);
    for (unsigned place = 1, leaf = 0; place < cut->num_nodes; place++) {
        const uint32_t node = cut->nodes[place];
        const struct gate *gate = node < first ? NULL : &cut->circuit->gates[node - first];
        if (!gate || is_new(cut, gate->a) || is_new(cut, gate->b)) {
            fill_leaf(&tables[place], leaf++);
            continue;
        }
        const block left = tables[place_of(cut, gate->a / 2)] ^ -(uint64_t)(gate->a & 1);
        const block right = tables[place_of(cut, gate->b / 2)] ^ -(uint64_t)(gate->b & 1);
        tables[place] = gate->type == GATE_XOR ? left ^ right : left & right;
    }
    const block difference = tables[place_of(cut, a / 2)] ^ tables[place_of(cut, b / 2)];
    for (unsigned word = 0; word < BLOCK_WORDS; word++)
        if (difference[word] != -(uint64_t)((a ^ b) & 1))
            return false;
    return true;
}

bool equal_on_cut(const struct circuit *circuit, const uint32_t *level, uint32_t a, uint32_t b,
                  uint64_t *work)
{
    struct cut cut = {.circuit = circuit, .level = level, .num_nodes = 1};
    add_leaf(&cut, a);
    add_leaf(&cut, b);
    while (grow(&cut))
        ;
    *work += (uint64_t)WORK_NODE * cut.num_nodes;
    return same_tables(&cut, a, b);
}
