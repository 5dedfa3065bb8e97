#include "starts/expansion/diagram.h"

#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum { SIGNATURE_WORDS = 2 };

/* Nodes are 0 on row 0. An edge is 2 * node, plus 1 if inverted, and leads one layer down. */
struct diagram_node {
    uint32_t child[2];
    uint64_t signature[SIGNATURE_WORDS]; /* its values on some random rows */
};

static uint64_t signature_of(const struct layer *layer, uint32_t edge, unsigned word)
{
    return layer->nodes[edge / 2].signature[word] ^ -(uint64_t)(edge & 1);
}

static bool one_seems_to_imply_the_other(const struct layer *layer, uint32_t a, uint32_t b)
{
    uint64_t only_a = 0, only_b = 0;
    for (unsigned word = 0; word < SIGNATURE_WORDS; word++) {
        only_a |= signature_of(layer, a, word) & ~signature_of(layer, b, word);
        only_b |= signature_of(layer, b, word) & ~signature_of(layer, a, word);
    }
    return !only_a || !only_b;
}

static unsigned node_cost(const struct diagram *diagram, unsigned variable, uint32_t a, uint32_t b)
{
    const bool shannon = diagram->plan.split[variable] == SPLIT_SHANNON;
    const bool independent = b == (shannon ? a : 0), opposite = b == (shannon ? a ^ 1 : 1);
    if (independent || (a < 2 && b < 2))
        return 0;
    const struct node_costs costs = diagram->costs;
    if (opposite)
        return costs.of_xor;
    if (a < 2 || b < 2 || a / 2 == b / 2)
        return costs.of_and;
    if (!shannon)
        return costs.of_and + costs.of_xor;
    return costs.of_and * (one_seems_to_imply_the_other(&diagram->layers[variable], a, b) ? 2 : 3);
}

static void add_up_cost(struct diagram *diagram, unsigned variable)
{
    struct layer *layer = &diagram->layers[variable + 1];
    diagram->cost -= layer->cost;
    layer->cost = 0;
    for (uint32_t n = 1; n < layer->size; n++)
        layer->cost +=
            node_cost(diagram, variable, layer->nodes[n].child[0], layer->nodes[n].child[1]);
    diagram->cost += layer->cost;
}

static void add_node(struct diagram *diagram, unsigned variable, uint32_t a, uint32_t b)
{
    struct layer *layer = &diagram->layers[variable + 1];
    if (layer->size == layer->capacity) {
        layer->capacity = 2 * layer->capacity + 16;
        layer->nodes = reallocate(layer->nodes, layer->capacity, sizeof *layer->nodes);
    }
    struct diagram_node *node = &layer->nodes[layer->size++];
    diagram->nodes++;
    node->child[0] = a;
    node->child[1] = b;
    const enum split split = diagram->plan.split[variable];
    for (unsigned word = 0; word < SIGNATURE_WORDS; word++) {
        const uint64_t x = hash_word(pair_key(word + 1, diagram->plan.input[variable]));
        const uint64_t base = signature_of(&diagram->layers[variable], a, word);
        const uint64_t other = signature_of(&diagram->layers[variable], b, word);
        const uint64_t difference = split == SPLIT_SHANNON ? base ^ other : other;
        node->signature[word] = base ^ ((split == SPLIT_NEGATIVE_DAVIO ? ~x : x) & difference);
    }
}

/* Inverting a function leaves the difference of its cofactors as it is. */
static uint32_t inverted_child(enum split split, unsigned which, uint32_t child, uint32_t invert)
{
    return which == 0 || split == SPLIT_SHANNON ? child ^ invert : child;
}

/* The edge to the node of `variable` that has these children. */
static uint32_t edge_to(struct diagram *diagram, struct map *known, unsigned variable, uint32_t a,
                        uint32_t b)
{
    const enum split split = diagram->plan.split[variable];
    const uint32_t invert = (split == SPLIT_NEGATIVE_DAVIO ? a ^ b : a) & 1;
    a = inverted_child(split, 0, a, invert);
    b = inverted_child(split, 1, b, invert);
    const uint32_t next = diagram->layers[variable + 1].size;
    const uint32_t node = map_intern(known, pair_key(a, b), next);
    if (node == next)
        add_node(diagram, variable, a, b);
    return 2 * node + invert;
}

struct reading {
    struct diagram *diagram;
    struct map nodes[MAX_FULL_INPUTS], words;
    uint32_t max_nodes;
};

static uint32_t read_word(struct reading *reading, uint64_t word, unsigned variables)
{
    if (word == 0 || word == UINT64_MAX || variables == 0)
        return word & 1;
    const unsigned top = variables - 1;
    const uint32_t a = read_word(reading, word_cofactor(word, top, false), top);
    const uint32_t b = read_word(reading, word_cofactor(word, top, true), top);
    return edge_to(reading->diagram, &reading->nodes[top], top, a, b);
}

static uint32_t read_column(struct reading *reading, const uint64_t *words, unsigned variables)
{
    if (reading->diagram->nodes > reading->max_nodes)
        return 0;
    if (variables <= WORD_VARIABLES) {
        const uint32_t edge = map_get(&reading->words, *words);
        if (edge != MAP_ABSENT)
            return edge;
        return map_intern(&reading->words, *words,
                          read_word(reading, fill_word(*words, variables), variables));
    }
    const unsigned top = variables - 1;
    const uint32_t a = read_column(reading, words, top);
    const uint32_t b = read_column(reading, words + words_for(top), top);
    return edge_to(reading->diagram, &reading->nodes[top], top, a, b);
}

bool diagram_init(struct diagram *diagram, const struct table *table, struct node_costs costs,
                  uint32_t max_nodes, const struct deadline *deadline)
{
    const unsigned variables = table->ports.num_inputs;
    *diagram = (struct diagram){.variables = variables, .costs = costs};
    diagram->layers[0] = (struct layer){allocate(1, sizeof(struct diagram_node)), 1, 1, 0};
    struct reading reading = {.diagram = diagram, .max_nodes = max_nodes};
    for (unsigned variable = 0; variable < variables; variable++) {
        diagram->plan.input[variable] = variable;
        edge_to(diagram, &reading.nodes[variable], variable, 0, 0);
    }
    for (unsigned output = 0; output < table->ports.num_outputs && !deadline_passed(deadline);
         output++)
        read_column(&reading, table->values + output * table->num_words, variables);
    for (unsigned variable = 0; variable < variables; variable++) {
        add_up_cost(diagram, variable);
        map_free(&reading.nodes[variable]);
    }
    map_free(&reading.words);
    if (diagram->nodes <= max_nodes && !deadline_passed(deadline))
        return true;
    diagram_free(diagram);
    return false;
}

struct diagram diagram_copy(const struct diagram *diagram)
{
    struct diagram copy = *diagram;
    for (unsigned k = 0; k <= copy.variables; k++) {
        struct layer *layer = &copy.layers[k];
        layer->nodes = duplicate(layer->nodes, layer->size, sizeof *layer->nodes);
        layer->capacity = layer->size;
    }
    return copy;
}

void diagram_free(struct diagram *diagram)
{
    for (unsigned k = 0; k <= diagram->variables; k++)
        free(diagram->layers[k].nodes);
    *diagram = (struct diagram){0};
}

static void swap_with_next(uint8_t *item)
{
    const uint8_t first = item[0];
    item[0] = item[1];
    item[1] = first;
}

uint32_t diagram_swap(struct diagram *diagram, unsigned variable)
{
    const struct layer old = diagram->layers[variable + 1];
    const enum split old_split = diagram->plan.split[variable];
    const struct layer *upper = &diagram->layers[variable + 2];
    swap_with_next(&diagram->plan.input[variable]);
    swap_with_next(&diagram->plan.split[variable]);
    const uint32_t room = 2 * upper->size;
    diagram->layers[variable + 1] =
        (struct layer){reallocate(NULL, room, sizeof *old.nodes), 0, room, old.cost};
    diagram->nodes -= old.size;
    struct map known = {0};
    map_reset(&known, room);
    for (uint32_t n = 0; n < upper->size; n++) {
        uint32_t *child = upper->nodes[n].child;
        const uint32_t a = child[0], b = child[1];
        for (unsigned which = 0; which < 2; which++)
            child[which] =
                edge_to(diagram, &known, variable,
                        inverted_child(old_split, which, old.nodes[a / 2].child[which], a & 1),
                        inverted_child(old_split, which, old.nodes[b / 2].child[which], b & 1));
    }
    map_free(&known);
    free(old.nodes);
    add_up_cost(diagram, variable);
    add_up_cost(diagram, variable + 1);
    return upper->size;
}

void diagram_set_lowest_split(struct diagram *diagram, enum split split)
{
    diagram->plan.split[0] = split;
    /* Besides the constant, the layer can only hold the variable itself. */
    if (diagram->layers[1].size > 1)
        diagram->layers[1].nodes[1].child[0] = split == SPLIT_NEGATIVE_DAVIO;
}
