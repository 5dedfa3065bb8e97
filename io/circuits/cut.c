#include "io/circuits/cut.h"

#include "core/memory.h"
#include "io/circuits/latches.h"
#include "io/circuits/logic.h"
#include "io/text.h"

/* Where a terminal meets the netlist. */
struct end {
    const char *path;
    uint32_t literal, line;
    enum pin_direction direction;
    bool is_shared; /* with other pins, one of which must be the net's driver */
};

struct cut cut_new(struct netlist *netlist)
{
    return (struct cut){netlist, frame_new(), g_array_new(FALSE, FALSE, sizeof(struct end))};
}

void cut_free(struct cut *cut)
{
    frame_free(cut->frame);
    g_array_unref(cut->ends);
}

void cut_connect(struct cut *cut, uint32_t literal, enum pin_direction direction, const char *path)
{
    const struct end end = {path, literal, (uint32_t)cut->netlist->line, direction, false};
    g_array_append_val(cut->ends, end);
    frame_add_terminal(cut->frame, (struct terminal){NO_PORT, NO_PORT});
}

static struct end *end_at(const struct cut *cut, uint32_t k)
{
    return &g_array_index(cut->ends, struct end, k);
}

static struct terminal *terminal_at(const struct cut *cut, uint32_t k)
{
    return &g_array_index(cut->frame->terminals, struct terminal, k);
}

static void keep_real_ports(struct frame *frame, const struct netlist *netlist)
{
    for (unsigned p = 0; p < netlist->pins->len; p++) {
        const struct pin *pin = &g_array_index(netlist->pins, struct pin, p);
        *(pin->is_output ? &frame->real_outputs : &frame->real_inputs) += pin->width;
        if (!frame->is_verilog)
            continue;
        const int32_t right = netlist_net(netlist, 2 * pin->first_net)->bit;
        const int32_t left = netlist_net(netlist, 2 * (pin->first_net + pin->width - 1))->bit;
        const bool is_vector = right != NOT_A_VECTOR;
        const struct frame_signal signal = {frame_keep(frame, pin->name),
                                            is_vector ? left : 0,
                                            is_vector ? right : 0,
                                            is_vector,
                                            pin->is_signed,
                                            pin->is_output};
        g_array_append_val(frame->header, signal);
    }
}

/* An initial value may stand on any name of a net, so hand each back to the net's source. */
static void gather_initial_values(const struct netlist *netlist)
{
    for (uint32_t node = 0; node < netlist->nets->len; node++)
        for (struct net *net = netlist_net(netlist, 2 * node);
             net->initial && net->kind == NET_ALIAS;) {
            struct net *source = netlist_net(netlist, net->driver.a);
            if (source->initial)
                break;
            source->initial = net->initial;
            net = source;
        }
}

static bool drive_from_cell(struct netlist *netlist, const struct end *end, struct error *err)
{
    netlist->line = end->line;
    if ((end->literal & 1) || !netlist_net(netlist, end->literal)->name)
        return refuse_at(err, end->line, "a constant or an expression cannot be driven");
    return netlist_connect(netlist, end->literal, NET_CELL, (struct gate){0}, err);
}

static bool drive_known_outputs(const struct cut *cut, struct error *err)
{
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        struct end *end = end_at(cut, k);
        if (end->direction == PIN_OUTPUT && !drive_from_cell(cut->netlist, end, err))
            return false;
        if (end->direction != PIN_OUTPUT && netlist_net(cut->netlist, end->literal)->is_unknown)
            end->literal = 0;
    }
    return true;
}

static bool infer_directions(const struct cut *cut, struct error *err)
{
    g_autofree uint8_t *candidates = allocate(cut->netlist->nets->len, sizeof *candidates);
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        const struct end *end = end_at(cut, k);
        if (end->direction == PIN_UNKNOWN && !(end->literal & 1) &&
            netlist_net(cut->netlist, end->literal)->kind == NET_UNDRIVEN)
            candidates[end->literal / 2] += candidates[end->literal / 2] < 2;
    }
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        struct end *end = end_at(cut, k);
        if (end->direction != PIN_UNKNOWN)
            continue;
        const unsigned count = end->literal & 1 ? 0 : candidates[end->literal / 2];
        end->direction = count ? PIN_OUTPUT : PIN_INPUT;
        end->is_shared = count > 1;
        if (count && netlist_net(cut->netlist, end->literal)->kind == NET_UNDRIVEN &&
            !drive_from_cell(cut->netlist, end, err))
            return false;
    }
    return true;
}

/* The bits of a vector are in a row, and share the very same name. */
static uint32_t end_of_vector(const struct netlist *netlist, uint32_t node, int step)
{
    const char *name = netlist_net(netlist, 2 * node)->name;
    while (node + step < netlist->nets->len &&
           netlist_net(netlist, 2 * (node + step))->name == name)
        node += step;
    return node;
}

static void keep_vector(const struct cut *cut, const struct end *end, GHashTable *kept)
{
    const struct netlist *netlist = cut->netlist;
    const struct net *net = netlist_net(netlist, end->literal);
    if (net->bit == NOT_A_VECTOR)
        return;
    char *name = g_strconcat(end->path, net->name, NULL);
    if (!g_hash_table_add(kept, name))
        return;
    const struct frame_signal vector = {
        .name = frame_keep(cut->frame, name),
        .left = netlist_net(netlist, 2 * end_of_vector(netlist, end->literal / 2, 1))->bit,
        .right = netlist_net(netlist, 2 * end_of_vector(netlist, end->literal / 2, -1))->bit,
        .is_vector = true};
    g_array_append_val(cut->frame->vectors, vector);
}

static void add_inputs(const struct cut *cut)
{
    struct frame *frame = cut->frame;
    g_autoptr(GHashTable) vectors = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    /* For each net, its place among the cells' outputs, from 1. */
    g_autofree uint32_t *places = allocate(cut->netlist->nets->len, sizeof *places);
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        const struct end *end = end_at(cut, k);
        if (end->direction != PIN_OUTPUT)
            continue;
        if (!places[end->literal / 2]) {
            netlist_add_pin(cut->netlist, end->literal, false);
            g_array_append_val(frame->initial, netlist_net(cut->netlist, end->literal)->initial);
            places[end->literal / 2] = frame->initial->len;
            keep_vector(cut, end, vectors);
        }
        terminal_at(cut, k)->input = frame->real_inputs + places[end->literal / 2] - 1;
    }
}

static bool add_outputs(const struct cut *cut, struct error *err)
{
    uint32_t output = cut->frame->real_outputs;
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        const struct end *end = end_at(cut, k);
        if (end->direction == PIN_OUTPUT && !end->is_shared)
            continue;
        cut->netlist->line = end->line;
        const uint32_t net = netlist_add(cut->netlist, "a cell's input", NOT_A_VECTOR);
        if (!logic_drive(cut->netlist, net, end->literal, err))
            return false;
        netlist_add_output(cut->netlist, net);
        terminal_at(cut, k)->output = output++;
    }
    return true;
}

static void put_paths_before_names(const struct cut *cut, struct ports *ports)
{
    for (uint32_t k = 0; k < cut->ends->len; k++) {
        const struct end *end = end_at(cut, k);
        if (end->direction != PIN_OUTPUT || !*end->path)
            continue;
        g_autofree char *own = net_full_name(netlist_net(cut->netlist, end->literal));
        g_autofree char *name = g_strconcat(end->path, own, NULL);
        ports_set_name(ports, terminal_at(cut, k)->input, name);
    }
}

static size_t count_readers(const struct circuit *circuit, uint32_t node)
{
    size_t readers = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        readers += circuit->gates[g].a / 2 == node || circuit->gates[g].b / 2 == node;
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        readers += circuit->outputs[output] / 2 == node;
    return readers;
}

static bool has_one_clock(const struct frame *frame, const struct circuit *circuit)
{
    uint32_t clock = NO_PORT;
    for (uint32_t c = 0; c < frame->cells->len; c++) {
        const struct latch latch = latch_of_cell(frame, frame_cell_at(frame, c));
        if (!latch.kind || (latch.kind->word && latch.kind != latch_kind_named("re")))
            return false;
        const uint32_t own = latch.clock == NO_PORT ? NO_PORT : circuit->outputs[latch.clock];
        if (c > 0 && own != clock)
            return false;
        clock = own;
    }
    return clock == NO_PORT ||
           (clock >= input_literal(0) && clock < input_literal(frame->real_inputs) &&
            count_readers(circuit, clock / 2) == frame->cells->len);
}

bool cut_finish(struct cut *cut, struct design *design, struct error *err)
{
    cut->frame->first_line = cut->ends->len > 0 ? end_at(cut, 0)->line : 0;
    keep_real_ports(cut->frame, cut->netlist);
    gather_initial_values(cut->netlist);
    if (!drive_known_outputs(cut, err) || !infer_directions(cut, err))
        return false;
    add_inputs(cut);
    if (!add_outputs(cut, err) || !netlist_to_circuit(cut->netlist, &design->circuit, err))
        return false;
    design->has_circuit = true;
    put_paths_before_names(cut, &design->circuit.ports);
    cut->frame->has_one_clock = has_one_clock(cut->frame, &design->circuit);
    frame_close(cut->frame, &design->circuit.ports);
    design->frame = g_steal_pointer(&cut->frame);
    return true;
}
