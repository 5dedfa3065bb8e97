#include "io/circuits/order.h"

#include "core/memory.h"

#include <stdlib.h>

enum visit { UNSEEN, ON_PATH, PLACED };

struct step {
    uint32_t node, next_child;
};

struct walk {
    uint8_t *visits;
    struct step *path;
    uint32_t *order;
    uint32_t placed;
};

static void keep_loop(struct walk *walk, uint32_t depth, uint32_t start)
{
    walk->placed = 0;
    do
        walk->order[walk->placed++] = walk->path[--depth].node;
    while (depth > 0 && walk->path[depth].node != start);
}

static bool walk_from(struct walk *walk, const struct graph *graph, uint32_t root)
{
    uint32_t depth = 0;
    walk->path[depth++] = (struct step){root, 0};
    walk->visits[root] = ON_PATH;
    while (depth > 0) {
        struct step *step = &walk->path[depth - 1];
        const uint32_t child = graph->child(graph->context, step->node, step->next_child++);
        if (child == NO_NODE) {
            walk->visits[step->node] = PLACED;
            walk->order[walk->placed++] = step->node;
            depth--;
        } else if (walk->visits[child] == UNSEEN) {
            walk->visits[child] = ON_PATH;
            walk->path[depth++] = (struct step){child, 0};
        } else if (walk->visits[child] == ON_PATH) {
            keep_loop(walk, depth, child);
            return false;
        }
    }
    return true;
}

bool order_children_first(const struct graph *graph, uint32_t *order, uint32_t *length)
{
    struct walk walk = {.visits = allocate(graph->num_nodes, sizeof *walk.visits),
                        .path = allocate(graph->num_nodes, sizeof *walk.path)};
    walk.order = order;
    bool ok = true;
    for (uint32_t root = 0; ok && root < graph->num_nodes; root++)
        ok = walk.visits[root] == PLACED || walk_from(&walk, graph, root);
    *length = walk.placed;
    free(walk.visits);
    free(walk.path);
    return ok;
}
