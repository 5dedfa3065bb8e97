#include "io/circuits/aiger_write.h"

#include "io/comment.h"
#include "io/port_names.h"

static void write_delta(FILE *stream, uint32_t delta)
{
    for (; delta >= 0x80; delta >>= 7)
        fputc((int)(delta & 0x7f) | 0x80, stream);
    fputc((int)delta, stream);
}

static void write_gates(FILE *stream, const struct circuit *aig, bool binary)
{
    for (uint32_t g = 0; g < aig->num_gates; g++) {
        const struct gate gate = aig->gates[g];
        const uint32_t own = 2 * (circuit_first_gate(aig) + g);
        const uint32_t high = MAX(gate.a, gate.b), low = MIN(gate.a, gate.b);
        if (binary) {
            write_delta(stream, own - high);
            write_delta(stream, high - low);
        } else {
            fprintf(stream, "%u %u %u\n", own, high, low);
        }
    }
}

/* Yosys reorders ports that have symbols, so a circuit with no names gets none. */
static void write_symbols(FILE *stream, const struct ports *ports)
{
    static const struct name_rules rules = {" ", NULL}; /* Yosys cuts a name at a blank */
    if (!ports->names)
        return;
    g_auto(GStrv) names = port_names_new(ports, &rules);
    for (unsigned input = 0; input < ports->num_inputs; input++)
        fprintf(stream, "i%u %s\n", input, names[input]);
    for (unsigned output = 0; output < ports->num_outputs; output++)
        fprintf(stream, "o%u %s\n", output, names[ports->num_inputs + output]);
}

static bool write_aiger(FILE *stream, const struct circuit *circuit, const char *provenance,
                        bool binary)
{
    struct circuit aig = circuit_lower(circuit, false);
    const struct ports *ports = &circuit->ports;
    fprintf(stream, "%s %u %u 0 %u %u\n", binary ? "aig" : "aag", ports->num_inputs + aig.num_gates,
            ports->num_inputs, ports->num_outputs, aig.num_gates);
    for (unsigned input = 0; !binary && input < ports->num_inputs; input++)
        fprintf(stream, "%u\n", input_literal(input));
    for (unsigned output = 0; output < ports->num_outputs; output++)
        fprintf(stream, "%u\n", aig.outputs[output]);
    write_gates(stream, &aig, binary);
    write_symbols(stream, ports);
    if (provenance)
        fputs("c\n", stream);
    comment_write(stream, "#", provenance);
    circuit_free(&aig);
    return true;
}

bool write_aiger_ascii(const struct circuit *circuit, const struct replacement *file,
                       const struct write_options *options, struct error *err)
{
    (void)err;
    return write_aiger(file->stream, circuit, options->provenance, false);
}

bool write_aiger_binary(const struct circuit *circuit, const struct replacement *file,
                        const struct write_options *options, struct error *err)
{
    (void)err;
    return write_aiger(file->stream, circuit, options->provenance, true);
}
