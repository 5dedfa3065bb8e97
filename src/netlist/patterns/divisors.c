#include "netlist/patterns/divisors.h"

#include "core/memory.h"

#include <stdlib.h>

enum { READERS_SEEN = 12, VISITS_A_DIVISOR = 3 };

struct divisors divisors_new(uint32_t room)
{
    return (struct divisors){.nodes = allocate(room, sizeof(uint32_t)),
                             .queue = allocate(room + 1, sizeof(uint32_t)),
                             .seen_from = allocate(room, sizeof(uint32_t))};
}

void divisors_free(struct divisors *divisors)
{
    free(divisors->nodes);
    free(divisors->queue);
    free(divisors->seen_from);
}

static uint32_t enqueue(const struct divisors *divisors, uint32_t length, uint32_t met,
                        uint32_t from)
{
    divisors->queue[length] = met;
    length += divisors->seen_from[met] != from;
    divisors->seen_from[met] = from;
    return length;
}

/* Breadth first, through operands and readers alike. */
void divisors_collect(struct divisors *divisors, struct pattern_sweep *sweep, uint32_t node)
{
    const struct readers *readers = &sweep->readers;
    const uint32_t wanted = sweep->rules->divisors;
    uint32_t length = enqueue(divisors, 0, node, node), next = 0, count = 0;
    for (; next < length && count < wanted; next++) {
        const uint32_t met = divisors->queue[next];
        const bool is_gate = met >= sweep->first_gate;
        divisors->nodes[count] = met;
        count += (met < node) & (!is_gate | (sweep->references[met] != 0)) &
                 (sweep->levels[met] <= sweep->due[node]);
        if (length >= VISITS_A_DIVISOR * wanted)
            continue;
        if (is_gate) {
            length = enqueue(divisors, length, sweep->gates[met].a / 2, node);
            length = enqueue(divisors, length, sweep->gates[met].b / 2, node);
        }
        const uint32_t seen = lesser(count_readers(readers, met), READERS_SEEN);
        const uint32_t *reader = some_readers(readers, met, seen, &sweep->stream);
        for (uint32_t i = 0; i < seen; i++)
            length = enqueue(divisors, length, reader[i], node);
    }
    divisors->count = count;
    sweep->work += next + length / 2;
}
