#include "io/circuits/aiger_write.h"

#include "io/circuits/exact_names.h"
#include "io/circuits/latches.h"
#include "io/comment.h"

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

static const struct exact_rules exact_rules = {"AIGER", {"", NULL}, .ports_may_repeat = true};

bool check_aiger_frame(const struct circuit *circuit, const struct write_options *options,
                       struct error *err)
{
    return latches_need_no_clock(options->frame, exact_rules.format, err) &&
           exact_names_check(circuit, options, &exact_rules, err);
}

/* A port that had no name gets none. */
static void write_exact_symbols(FILE *stream, const struct circuit *aig, const struct frame *frame)
{
    g_auto(GStrv) names = exact_names_new(frame, aig, &exact_rules);
    const unsigned firsts[] = {0, frame->real_inputs, frame->ports.num_inputs};
    for (unsigned port = 0; names[port]; port++) {
        const unsigned kind = (port >= firsts[1]) + (port >= firsts[2]);
        if (ports_name(&frame->ports, port))
            fprintf(stream, "%c%u %s\n", "ilo"[kind], port - firsts[kind], names[port]);
    }
}

/* A latch's own literal, as its initial value, says that it has none. */
static void write_latches(FILE *stream, const struct circuit *aig, const struct frame *frame,
                          bool binary)
{
    for (uint32_t c = 0; c < frame_cells(frame); c++) {
        const struct latch latch = latch_of_cell(frame, frame_cell_at(frame, c));
        const char initial = frame_initial(frame, latch.state);
        if (!binary)
            fprintf(stream, "%u ", input_literal(latch.state));
        fprintf(stream, "%u", aig->outputs[latch.data]);
        if (initial != '0')
            fprintf(stream, " %u", initial == '1' ? 1 : input_literal(latch.state));
        fputc('\n', stream);
    }
}

static bool write_aiger(FILE *stream, const struct circuit *circuit,
                        const struct write_options *options, bool binary)
{
    struct circuit aig = circuit_lower(circuit, false);
    const struct ports *ports = &circuit->ports;
    const struct frame *frame = options->frame;
    const unsigned inputs = frame ? frame->real_inputs : ports->num_inputs;
    const unsigned outputs = frame ? frame->real_outputs : ports->num_outputs;
    fprintf(stream, "%s %u %u %zu %u %u\n", binary ? "aig" : "aag",
            ports->num_inputs + aig.num_gates, inputs, frame_cells(frame), outputs, aig.num_gates);
    for (unsigned input = 0; !binary && input < inputs; input++)
        fprintf(stream, "%u\n", input_literal(input));
    if (frame)
        write_latches(stream, &aig, frame, binary);
    for (unsigned output = 0; output < outputs; output++)
        fprintf(stream, "%u\n", aig.outputs[output]);
    write_gates(stream, &aig, binary);
    if (frame)
        write_exact_symbols(stream, &aig, frame);
    else
        write_symbols(stream, ports);
    if (options->provenance)
        fputs("c\n", stream);
    comment_write(stream, "#", options->provenance);
    circuit_free(&aig);
    return true;
}

bool write_aiger_ascii(const struct circuit *circuit, const struct replacement *file,
                       const struct write_options *options, struct error *err)
{
    (void)err;
    return write_aiger(file->stream, circuit, options, false);
}

bool write_aiger_binary(const struct circuit *circuit, const struct replacement *file,
                        const struct write_options *options, struct error *err)
{
    (void)err;
    return write_aiger(file->stream, circuit, options, true);
}
