/* Seeded circuits, written and read again, keep their function, their gates and their names. */
#include "core/memory.h"
#include "io/formats.h"
#include "tests/core/specimens.h"

#include <glib.h>

enum { ROUNDS = 150 };

static const char provenance[] = "made by\n.end\rendmodule */ \\\nINPUT(z)\n\xff\\";

static struct text written(const struct circuit *circuit, const char *format, unsigned max_fanin)
{
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement file = {.path = "folder/2 wire.x",
                                     .stream = open_memstream(&bytes, &size)};
    const struct write_options options = {
        .format = format, .provenance = provenance, .max_fanin = max_fanin};
    struct error err;
    assert_true(format_named(format)->write_circuit(circuit, &file, &options, &err));
    fclose(file.stream);
    const struct text text = text_from_memory("file", bytes, size);
    free(bytes);
    return text;
}

/* Checks the function. */
static struct circuit read_back(const struct circuit *circuit, const char *format,
                                unsigned max_fanin)
{
    struct text text = written(circuit, format, max_fanin);
    struct design design = {0};
    struct error err = {0};
    design_parse(&design, format_named(format), &text, &(struct read_options){0}, &err);
    assert_string_equal(err.message, "");
    struct table table = table_of(circuit);
    assert_int_equal(design.circuit.ports.num_inputs, circuit->ports.num_inputs);
    assert_int_equal(design.circuit.ports.num_outputs, circuit->ports.num_outputs);
    assert_right_on_table(&design.circuit, &table);
    table_free(&table);
    text_free(&text);
    frame_free(design.frame);
    return design.circuit;
}

static unsigned count_type(const struct circuit *circuit, enum gate_type type)
{
    unsigned count = 0;
    for (uint32_t g = 0; g < circuit->num_gates; g++)
        count += circuit->gates[g].type == type;
    return count;
}

static struct circuit next_circuit(uint64_t *seed)
{
    const unsigned inputs = random_below(seed, 8), outputs = 1 + random_below(seed, 6);
    return random_circuit(seed, inputs, outputs, random_below(seed, 90));
}

static void every_format_keeps_the_function(void **state)
{
    (void)state;
    uint64_t seed = 1;
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct circuit circuit = next_circuit(&seed);
        const struct format *format;
        for (size_t i = 0; (format = format_at(i)); i++) {
            if (!format->read || !format->write_circuit)
                continue;
            struct circuit copy = read_back(&circuit, format->name, round % 7);
            circuit_free(&copy);
        }
        circuit_free(&circuit);
    }
}

static const char *const cell_formats[] = {"blif", "bench", "verilog"};

static void free_inverters_are_folded_into_cells(void **state)
{
    (void)state;
    uint64_t seed = 2;
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct circuit any = next_circuit(&seed);
        struct circuit xaig = circuit_lower(&any, true);
        unsigned unfoldable = 0; /* inverted inputs, and gates wanted both ways */
        g_autofree unsigned *wanted =
            allocate(circuit_first_gate(&xaig) + xaig.num_gates, sizeof *wanted);
        for (unsigned output = 0; output < xaig.ports.num_outputs; output++)
            wanted[xaig.outputs[output] / 2] |= 1u << (xaig.outputs[output] & 1);
        for (uint32_t node = 1; node < circuit_first_gate(&xaig) + xaig.num_gates; node++)
            unfoldable += wanted[node] >= (node < circuit_first_gate(&xaig) ? 2 : 3);
        for (size_t f = 0; f < COUNT_OF(cell_formats); f++) {
            struct circuit copy = read_back(&xaig, cell_formats[f], 0);
            assert_int_equal(count_type(&copy, GATE_NOT), unfoldable);
            assert_int_equal(copy.num_gates, xaig.num_gates + unfoldable);
            circuit_free(&copy);
        }
        circuit_free(&xaig);
        circuit_free(&any);
    }
}

/* As the search gives it where inverters count. Only the first operand may be constant. */
static struct circuit plain_circuit(uint64_t *seed, enum gate_type num_types)
{
    struct circuit circuit = circuit_new(4, 3);
    for (uint32_t node = circuit_first_gate(&circuit); node < 40; node++) {
        const enum gate_type type = (enum gate_type)random_below(seed, num_types);
        const uint32_t a = random_below(seed, node + 1), b = 2 + 2 * random_below(seed, node - 1);
        const uint32_t literal =
            circuit_add(&circuit, type, type == GATE_NOT ? b : (a < 2 ? a : 2 * (a - 1)), b);
        circuit.outputs[node % 3] = literal;
    }
    circuit_sweep(&circuit);
    return circuit;
}

static void assert_same_gates(const struct circuit *circuit, const char *format)
{
    struct circuit copy = read_back(circuit, format, 0);
    for (int type = 0; type < NUM_GATE_TYPES; type++)
        assert_int_equal(count_type(&copy, type), count_type(circuit, type));
    circuit_free(&copy);
}

static void gates_keep_their_types(void **state)
{
    (void)state;
    uint64_t seed = 3;
    for (unsigned round = 0; round < ROUNDS; round++) {
        struct circuit all = plain_circuit(&seed, NUM_GATE_TYPES);
        struct circuit symmetric = plain_circuit(&seed, GATE_ANDN);
        struct circuit aig = circuit_lower(&all, false);
        for (size_t f = 0; f < COUNT_OF(cell_formats); f++)
            assert_same_gates(&all, cell_formats[f]);
        assert_same_gates(&symmetric, "cgp");
        assert_same_gates(&aig, "aig");
        assert_same_gates(&aig, "aag");
        circuit_free(&all);
        circuit_free(&symmetric);
        circuit_free(&aig);
    }
}

static void assert_names(const char *format, const char *const *given, const char *expected)
{
    struct circuit circuit = circuit_new(4, g_strv_length((char **)given) - 4);
    for (unsigned port = 0; given[port]; port++)
        if (*given[port])
            ports_set_name(&circuit.ports, port, given[port]);
    circuit.outputs[0] = input_literal(0);
    struct circuit copy = read_back(&circuit, format, 0);
    g_autoptr(GString) found = g_string_new(NULL);
    for (unsigned port = 0; given[port]; port++)
        g_string_append_printf(found, "%s%s", port ? "," : "", ports_name(&copy.ports, port));
    assert_string_equal(found->str, expected);
    circuit_free(&copy);
    circuit_free(&circuit);
}

static void names_change_only_where_they_must(void **state)
{
    (void)state;
    static const char *const names[] = {"a",    "",     "x1",     "<script>", "a",
                                        "a_2",  "=1+1", "b c\nd", "*/",       "wire",
                                        "v[1]", "v[0]", "n2",     "b_c_d",    NULL};
    assert_names("aig", names,
                 "a,x1_2,x1,<script>,a_3,a_2,=1+1,b_c_d_2,*/,wire,v[1],v[0],n2,b_c_d");
    assert_names("blif", names,
                 "a,x1_2,x1,<script>,a_3,a_2,=1+1,b_c_d_2,*/,wire,v[1],v[0],n2,b_c_d");
    assert_names("bench", names,
                 "a,x1_2,x1,<script>,a_3,a_2,_1+1,b_c_d_2,*/,wire,v[1],v[0],n2,b_c_d");
    assert_names("verilog", names,
                 "a,x1_2,x1,<script>,a_3,a_2,=1+1,b_c_d_2,*/,wire_,v[1],v[0],n2,b_c_d");
}

static void assert_file_has(const struct circuit *circuit, const char *format, unsigned max_fanin,
                            const char *part)
{
    struct text text = written(circuit, format, max_fanin);
    if (!memmem(text.bytes, text.size, part, strlen(part)))
        assert_string_equal(text.bytes, part);
    text_free(&text);
}

static void trees_merge_up_to_the_fanin(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(5, 2);
    for (unsigned input = 0; input < 5; input++) {
        circuit.outputs[0] = circuit_or(&circuit, circuit.outputs[0], input_literal(input));
        circuit.outputs[1] = circuit_xor(&circuit, circuit.outputs[1], input_literal(input));
    }
    assert_file_has(&circuit, "verilog", 5, "y0 = x0 | x1 | x2 | x3 | x4;");
    assert_file_has(&circuit, "verilog", 9, "y1 = x0 ^ x1 ^ x2 ^ x3 ^ x4;");
    assert_file_has(&circuit, "verilog", 3, " | x3 | x4;");
    assert_file_has(&circuit, "bench", 5, "y0 = OR(x0, x1, x2, x3, x4)");
    assert_file_has(&circuit, "blif", 5, ".names x0 x1 x2 x3 x4 y1");
    struct circuit copy = read_back(&circuit, "blif", 5);
    assert_int_equal(copy.num_gates, circuit.num_gates);
    circuit_free(&copy);
    circuit_free(&circuit);
}

static void files_say_how_they_were_made(void **state)
{
    (void)state;
    struct circuit circuit = circuit_new(1, 1);
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (format->write_circuit && !g_str_equal(format->name, "cgp") &&
            !g_str_equal(format->name, "bristol"))
            assert_file_has(&circuit, format->name, 0, " .end endmodule */ \\ .\n");
    circuit_free(&circuit);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_format_keeps_the_function),
                                       cmocka_unit_test(free_inverters_are_folded_into_cells),
                                       cmocka_unit_test(gates_keep_their_types),
                                       cmocka_unit_test(names_change_only_where_they_must),
                                       cmocka_unit_test(trees_merge_up_to_the_fanin),
                                       cmocka_unit_test(files_say_how_they_were_made)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
