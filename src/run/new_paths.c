#include "run/new_paths.h"

#include "core/memory.h"
#include "io/circuits/flip_flops.h"

enum { AT_ONCE = 64 };

static void add_ports(GArray *inputs, GArray *outputs, const struct frame *frame,
                      const struct frame_cell *cell)
{
    for (uint32_t k = 0; k < cell->num_pins; k++) {
        const struct frame_pin *pin = frame_pin_at(frame, cell, k);
        for (uint32_t bit = 0; bit < pin->width; bit++) {
            const struct terminal *terminal = frame_terminal_at(frame, pin, bit);
            if (terminal->input != NO_PORT)
                g_array_append_val(inputs, terminal->input);
            if (terminal->output != NO_PORT)
                g_array_append_val(outputs, terminal->output);
        }
    }
}

/* For each node, a bit for each of the inputs from `first` on that leads to it. */
static uint64_t *reach(const struct circuit *circuit, const GArray *inputs, unsigned first)
{
    const uint32_t gates = circuit_first_gate(circuit);
    uint64_t *nodes = allocate(gates + circuit->num_gates, sizeof *nodes);
    for (unsigned bit = 0; bit < AT_ONCE && first + bit < inputs->len; bit++)
        nodes[1 + g_array_index(inputs, uint32_t, first + bit)] |= UINT64_C(1) << bit;
    for (uint32_t n = 0; n < circuit->num_gates; n++)
        nodes[gates + n] = nodes[circuit->gates[n].a / 2] | nodes[circuit->gates[n].b / 2];
    return nodes;
}

void warn_of_new_paths(const struct circuit *after, const struct circuit *before,
                       const struct frame *frame, struct warner warner)
{
    g_autoptr(GArray) inputs = g_array_new(false, false, sizeof(uint32_t));
    g_autoptr(GArray) outputs = g_array_new(false, false, sizeof(uint32_t));
    for (uint32_t n = 0; n < frame_cells(frame); n++) {
        const struct frame_cell *cell = frame_cell_at(frame, n);
        if (cell->origin != CELL_FLIP_FLOP && !names_flip_flop(cell->type))
            add_ports(inputs, outputs, frame, cell);
    }
    for (unsigned first = 0; first < inputs->len; first += AT_ONCE) {
        g_autofree uint64_t *now = reach(after, inputs, first);
        g_autofree uint64_t *then = reach(before, inputs, first);
        for (unsigned n = 0; n < outputs->len; n++) {
            const uint32_t output = g_array_index(outputs, uint32_t, n);
            const uint64_t fresh =
                now[after->outputs[output] / 2] & ~then[before->outputs[output] / 2];
            if (!fresh)
                continue;
            const uint32_t input = g_array_index(inputs, uint32_t, first + __builtin_ctzll(fresh));
            warner_say(warner,
                       "the result has a new path from '%s' to '%s', which may close a "
                       "combinational loop through the cells that pass through; flatten them into "
                       "the design, or use the Yosys pass, which cuts such paths",
                       ports_name(&frame->ports, input),
                       ports_name(&frame->ports, frame->ports.num_inputs + output));
            return;
        }
    }
}
