#include "io/report/layout.h"

#include "core/memory.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>

enum { UNREAD = INT32_MAX, ORDERING_ROUNDS = 12, SETTLING_ROUNDS = 40 };

/* Each node's column: as early as can be, then moved up to its first reader. */
static unsigned *assign_columns(const struct circuit *circuit)
{
    const uint32_t first = circuit_first_gate(circuit), nodes = first + drawn_gates(circuit);
    unsigned *column = allocate(nodes, sizeof *column);
    unsigned *first_reader = allocate(nodes, sizeof *first_reader);
    for (uint32_t node = 0; node < nodes; node++)
        first_reader[node] = UNREAD;
    for (uint32_t g = 0; g < drawn_gates(circuit); g++)
        column[first + g] = 1 + largest_below(drawn_gate(circuit, g), column);
    for (uint32_t node = nodes; node-- > 0;) {
        if (first_reader[node] != UNREAD)
            column[node] = first_reader[node] - 1;
        if (node < first)
            continue;
        const struct drawn_gate gate = drawn_gate(circuit, node - first);
        for (unsigned k = 0; k < gate.count; k++) {
            unsigned *reader = &first_reader[gate.literals[k] / 2];
            *reader = MIN(*reader, column[node]);
        }
    }
    free(first_reader);
    return column;
}

struct builder {
    GArray *spots;
    bool route_wires;
    uint32_t *own_spot, *last_spot; /* of each node: itself, and how far its wire has come */
};

static struct spot *spot_at(const struct builder *builder, uint32_t index)
{
    return &g_array_index(builder->spots, struct spot, index);
}

static uint32_t add_spot(struct builder *builder, struct spot spot)
{
    g_array_append_val(builder->spots, spot);
    return builder->spots->len - 1;
}

/* The spot from which something in `column` takes a literal. */
static uint32_t source_for(struct builder *builder, uint32_t literal, unsigned column)
{
    const uint32_t node = literal / 2;
    if (node == 0)
        return add_spot(builder, (struct spot){SPOT_CONSTANT, literal, .column = column - 1});
    if (!builder->route_wires)
        return builder->own_spot[node];
    uint32_t *last = &builder->last_spot[node];
    while (spot_at(builder, *last)->column + 1 < column)
        *last = add_spot(builder, (struct spot){SPOT_WIRE, .num_sources = 1, .sources = {*last},
                                                .column = spot_at(builder, *last)->column + 1});
    uint32_t source = *last;
    while (spot_at(builder, source)->column >= column)
        source = spot_at(builder, source)->sources[0];
    return source;
}

static void add_spots(struct builder *builder, const struct circuit *circuit,
                      const unsigned *column)
{
    const uint32_t first = circuit_first_gate(circuit);
    for (uint32_t node = 1; node < first + drawn_gates(circuit); node++) {
        struct spot spot = {SPOT_INPUT, node - 1, .column = column[node]};
        if (node >= first) {
            const struct drawn_gate gate = drawn_gate(circuit, node - first);
            spot = (struct spot){SPOT_GATE, node - first, .column = column[node]};
            for (unsigned k = 0; k < gate.count; k++)
                spot.sources[spot.num_sources++] =
                    source_for(builder, gate.literals[k], spot.column);
        }
        builder->own_spot[node] = builder->last_spot[node] = add_spot(builder, spot);
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        const uint32_t literal = drawn_output(circuit, output);
        const unsigned at = literal < 2 ? 1 : column[literal / 2] + 1;
        add_spot(builder, (struct spot){SPOT_OUTPUT, output, .column = at, .num_sources = 1,
                                        .sources = {source_for(builder, literal, at)}});
    }
}

/* A spot, the height that its neighbours draw it to, and how strongly. */
struct slot {
    struct spot *spot;
    double wish, weight;
};

struct arrangement {
    struct layout *layout;
    struct slot *slots;   /* column by column, from the top */
    size_t *column_start; /* in `slots` */
    size_t *reader_start; /* of each spot, in `readers` */
    uint32_t *readers;
};

static int by_column_and_wish(const void *left, const void *right)
{
    const struct slot *a = left, *b = right;
    if (a->spot->column != b->spot->column)
        return a->spot->column < b->spot->column ? -1 : 1;
    if (a->wish != b->wish)
        return a->wish < b->wish ? -1 : 1;
    return (a->spot > b->spot) - (a->spot < b->spot);
}

static struct arrangement arrangement_new(struct layout *layout)
{
    const size_t count = layout->num_spots;
    struct arrangement all = {layout, allocate(count, sizeof(struct slot)),
                              allocate(layout->num_columns + 1, sizeof(size_t)),
                              allocate(count + 1, sizeof(size_t)),
                              allocate(MAX_CELL_INPUTS * count, sizeof(uint32_t))};
    for (size_t s = 0; s < count; s++) {
        struct spot *spot = &layout->spots[s];
        all.slots[s] = (struct slot){spot, spot->y, 1};
        all.column_start[spot->column + 1]++;
        for (unsigned n = 0; n < spot->num_sources; n++)
            all.reader_start[spot->sources[n]]++;
    }
    for (unsigned column = 0; column < layout->num_columns; column++)
        all.column_start[column + 1] += all.column_start[column];
    for (size_t s = 0; s < count; s++)
        all.reader_start[s + 1] += all.reader_start[s];
    for (size_t s = 0; s < count; s++)
        for (unsigned n = 0; n < layout->spots[s].num_sources; n++)
            all.readers[--all.reader_start[layout->spots[s].sources[n]]] = (uint32_t)s;
    qsort(all.slots, count, sizeof *all.slots, by_column_and_wish);
    return all;
}

/* Long wires pull hardest, which keeps them straight. */
static void pull(struct slot *slot, const struct spot *neighbour)
{
    const double strength =
        (slot->spot->kind == SPOT_WIRE ? 3 : 1) * (neighbour->kind == SPOT_WIRE ? 3 : 1);
    slot->weight += strength;
    slot->wish += (neighbour->y - slot->wish) * strength / slot->weight;
}

enum { FROM_SOURCES = 1, FROM_READERS = 2 };

static void make_wish(const struct arrangement *all, struct slot *slot, unsigned sides)
{
    const struct spot *spots = all->layout->spots, *spot = slot->spot;
    *slot = (struct slot){slot->spot, spot->y, 0.01};
    for (unsigned n = 0; sides & FROM_SOURCES && n < spot->num_sources; n++)
        pull(slot, &spots[spot->sources[n]]);
    const size_t *start = &all->reader_start[spot - spots];
    for (size_t reader = start[0]; sides & FROM_READERS && reader < start[1]; reader++)
        pull(slot, &spots[all->readers[reader]]);
}

static double height_of(const struct spot *spot)
{
    return spot->kind == SPOT_GATE   ? GATE_HEIGHT
           : spot->kind == SPOT_WIRE ? WIRE_HEIGHT
                                     : PORT_HEIGHT;
}

/* As near to their wishes as spots can be without overlap: neighbours that would collide are pooled
 * into a block, which goes to the weighted mean of their wishes. */
static void place_column(const struct slot *slots, size_t count)
{
    struct block {
        size_t end;
        double shift, weight;
    } *blocks = allocate(count, sizeof *blocks);
    size_t num_blocks = 0;
    double stacked = 0;
    for (size_t n = 0; n < count; n++) {
        slots[n].spot->y = stacked + height_of(slots[n].spot) / 2;
        stacked += height_of(slots[n].spot);
        struct block block = {n + 1, slots[n].wish - slots[n].spot->y, slots[n].weight};
        while (num_blocks && blocks[num_blocks - 1].shift > block.shift) {
            const struct block above = blocks[--num_blocks];
            block.weight += above.weight;
            block.shift += (above.shift - block.shift) * above.weight / block.weight;
        }
        blocks[num_blocks++] = block;
    }
    for (size_t b = 0, n = 0; b < num_blocks; b++)
        for (; n < blocks[b].end; n++)
            slots[n].spot->y += blocks[b].shift;
    free(blocks);
}

static void sweep(const struct arrangement *all, bool leftwards, unsigned sides)
{
    const unsigned columns = all->layout->num_columns;
    for (unsigned step = 0; step < columns; step++) {
        const size_t *start = &all->column_start[leftwards ? columns - 1 - step : step];
        struct slot *slots = all->slots + start[0];
        const size_t count = start[1] - start[0];
        for (size_t n = 0; n < count; n++)
            make_wish(all, &slots[n], sides);
        qsort(slots, count, sizeof *slots, by_column_and_wish);
        place_column(slots, count);
    }
}

static void arrange(struct layout *layout)
{
    struct arrangement all = arrangement_new(layout);
    for (unsigned round = 0; round < ORDERING_ROUNDS; round++)
        sweep(&all, round % 2, round % 2 ? FROM_READERS : FROM_SOURCES);
    for (unsigned round = 0; round < SETTLING_ROUNDS; round++)
        sweep(&all, round % 2, FROM_SOURCES | FROM_READERS);
    free(all.slots);
    free(all.column_start);
    free(all.reader_start);
    free(all.readers);

    double top = INFINITY;
    for (size_t s = 0; s < layout->num_spots; s++)
        top = fmin(top, layout->spots[s].y - height_of(&layout->spots[s]) / 2);
    for (size_t s = 0; s < layout->num_spots; s++) {
        struct spot *spot = &layout->spots[s];
        spot->y -= top;
        layout->height = fmax(layout->height, spot->y + height_of(spot) / 2);
    }
}

struct layout layout_circuit(const struct circuit *circuit, bool route_wires)
{
    const uint32_t nodes = circuit_first_gate(circuit) + drawn_gates(circuit);
    struct builder builder = {g_array_new(FALSE, FALSE, sizeof(struct spot)), route_wires,
                              allocate(nodes, sizeof(uint32_t)), allocate(nodes, sizeof(uint32_t))};
    unsigned *column = assign_columns(circuit);
    add_spots(&builder, circuit, column);
    free(column);
    free(builder.own_spot);
    free(builder.last_spot);

    struct layout layout = {.num_spots = builder.spots->len};
    layout.spots = (struct spot *)g_array_free(builder.spots, FALSE);
    for (size_t s = 0; s < layout.num_spots; s++)
        layout.num_columns = MAX(layout.num_columns, layout.spots[s].column + 1);
    arrange(&layout);
    return layout;
}

void layout_free(struct layout *layout)
{
    g_free(layout->spots);
    *layout = (struct layout){0};
}
