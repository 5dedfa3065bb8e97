/* Only XOR, AND and INV are written, because many readers know no others. */
#include "core/gate_form.h"
#include "core/memory.h"
#include "io/circuits/bristol.h"

#include <glib.h>
#include <string.h>

#define UNSET UINT32_MAX

/* Until the end, the wire of step k is numbered after the inputs. */
struct step {
    const char *gate;
    uint32_t a, b;   /* wires; b is UNSET for a gate of one input */
    uint32_t output; /* that it is, or UNSET */
};

struct steps {
    GArray *list;
    uint32_t inputs;
    uint32_t *wires; /* for each literal; UNSET until needed */
};

static uint32_t add_step(struct steps *steps, const char *gate, uint32_t a, uint32_t b)
{
    const struct step step = {gate, a, b, UNSET};
    g_array_append_val(steps->list, step);
    return steps->inputs + steps->list->len - 1;
}

static struct step *step_of_wire(const struct steps *steps, uint32_t wire)
{
    return &g_array_index(steps->list, struct step, wire - steps->inputs);
}

static uint32_t wire_of(struct steps *steps, uint32_t literal)
{
    uint32_t *wires = steps->wires;
    if (literal < 2 && wires[0] == UNSET)
        wires[0] = steps->inputs ? add_step(steps, "XOR", 0, 0) : add_step(steps, "EQ", 0, UNSET);
    if (wires[literal] == UNSET)
        wires[literal] = add_step(steps, "INV", wires[literal ^ 1], UNSET);
    return wires[literal];
}

static void add_gates(struct steps *steps, const struct circuit *circuit)
{
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        const struct gate gate = circuit->gates[g];
        const struct gate_form form = gate_form(gate);
        uint32_t *wires = steps->wires + (2 * (size_t)(circuit_first_gate(circuit) + g));
        if (gate.type == GATE_NOT) {
            wires[1] = wire_of(steps, gate.a);
            continue;
        }
        const uint32_t a = wire_of(steps, form.a), b = wire_of(steps, form.b);
        wires[form.inverted] = add_step(steps, form.is_xor ? "XOR" : "AND", a, b);
    }
}

/* Each output needs a wire of its own, so a copy is the inverse of the inverse. */
static void mark_outputs(struct steps *steps, const struct circuit *circuit)
{
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++) {
        uint32_t wire = wire_of(steps, circuit->outputs[output]);
        if (wire < steps->inputs || step_of_wire(steps, wire)->output != UNSET)
            wire = add_step(steps, "INV", wire_of(steps, circuit->outputs[output] ^ 1), UNSET);
        step_of_wire(steps, wire)->output = output;
    }
}

/* The name without its index: "a" for "a7" and "a[7]". */
static char *stem_of(const char *name)
{
    char *stem = g_strdup(name ? name : "");
    size_t length = strlen(stem);
    if (g_str_has_suffix(stem, "]") && strchr(stem, '['))
        length = (size_t)(strrchr(stem, '[') - stem);
    else
        while (length > 0 && g_ascii_isdigit(stem[length - 1]))
            length--;
    stem[length] = '\0';
    return stem;
}

/* Neighbouring ports with one stem are one value. */
static void write_values(FILE *stream, const struct ports *ports, unsigned first, unsigned count)
{
    g_autoptr(GString) widths = g_string_new(NULL);
    unsigned values = 0;
    for (unsigned start = 0, end = 0; start < count; start = end, values++) {
        g_autofree char *stem = stem_of(ports_name(ports, first + start));
        for (; end < count; end++) {
            g_autofree char *other = stem_of(ports_name(ports, first + end));
            if (!g_str_equal(stem, other))
                break;
        }
        g_string_append_printf(widths, " %u", end - start);
    }
    fprintf(stream, "%u%s\n", values, widths->str);
}

/* The outputs are the last wires. */
static void write_steps(FILE *stream, const struct steps *steps, unsigned num_outputs)
{
    const uint32_t num_wires = steps->inputs + steps->list->len;
    g_autofree uint32_t *numbers = allocate(num_wires, sizeof *numbers);
    uint32_t next = 0;
    for (; next < steps->inputs; next++)
        numbers[next] = next;
    for (uint32_t wire = steps->inputs; wire < num_wires; wire++) {
        const struct step *step = step_of_wire(steps, wire);
        const uint32_t a = numbers[step->a]; /* for EQ, still 0 */
        numbers[wire] = step->output == UNSET ? next++ : num_wires - num_outputs + step->output;
        if (step->b == UNSET)
            fprintf(stream, "1 1 %u %u %s\n", a, numbers[wire], step->gate);
        else
            fprintf(stream, "2 1 %u %u %u %s\n", a, numbers[step->b], numbers[wire], step->gate);
    }
}

bool write_bristol(const struct circuit *circuit, const struct replacement *file,
                   const struct write_options *options, struct error *err)
{
    (void)options, (void)err;
    const struct ports *ports = &circuit->ports;
    const size_t literals = 2 * ((size_t)circuit_first_gate(circuit) + circuit->num_gates);
    g_autofree uint32_t *wires = allocate(literals, sizeof *wires);
    g_autoptr(GArray) list = g_array_new(FALSE, FALSE, sizeof(struct step));
    struct steps steps = {list, ports->num_inputs, wires};
    memset(wires, 0xff, literals * sizeof *wires);
    for (unsigned input = 0; input < ports->num_inputs; input++)
        wires[input_literal(input)] = input;
    add_gates(&steps, circuit);
    mark_outputs(&steps, circuit);

    fprintf(file->stream, "%u %u\n", list->len, ports->num_inputs + list->len);
    write_values(file->stream, ports, 0, ports->num_inputs);
    write_values(file->stream, ports, ports->num_inputs, ports->num_outputs);
    fputc('\n', file->stream);
    write_steps(file->stream, &steps, ports->num_outputs);
    return true;
}
