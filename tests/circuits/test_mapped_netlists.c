/* LUTs, gates of a list and library cells are read as they are, and survive being written. */
#include "core/draws.h"
#include "core/memory.h"
#include "core/network.h"
#include "core/truth_words.h"
#include "io/formats.h"
#include "io/library/library.h"
#include "tests/core/specimens.h"

#include <string.h>

enum { INPUTS = 7, OUTPUTS = 6, CELLS = 25, ROUNDS = 40 };

static const struct technology lut3 = {.lut_inputs = 3}, lut6 = {.lut_inputs = 6};
static struct cell_type gate_types[] = {
    {"not", .num_inputs = 1, .function = 0x5555555555555555, .cost = 1000},
    {"andn", .num_inputs = 2, .function = 0x2222222222222222, .cost = 1000},
    {"mux", .num_inputs = 3, .function = 0xcacacacacacacaca, .cost = 1000}};
static const struct technology gates = {.num_types = COUNT_OF(gate_types), .types = gate_types};
static struct technology *genlib, *liberty;
static struct error err, warning;

static void hear(const char *message, G_GNUC_UNUSED void *context)
{
    refuse(&warning, "%s", message);
}

static bool parse(struct design *design, const char *format, const char *bytes,
                  const struct technology *technology)
{
    struct text text = text_from_memory("netlist", bytes, strlen(bytes));
    const struct read_options options = {.warner.hear = hear, .technology = technology};
    warning = (struct error){0};
    const bool ok = design_parse(design, format_named(format), &text, &options, &err);
    text_free(&text);
    return ok;
}

static char *written(const struct design *design, const char *format,
                     const struct technology *technology)
{
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement file = {.stream = open_memstream(&bytes, &size)};
    const struct write_options options = {.frame = design->frame, .technology = technology};
    assert_true(format_named(format)->write_circuit(&design->circuit, &file, &options, &err));
    fclose(file.stream);
    return bytes;
}

static bool needs_each_operand(const struct cell *cell)
{
    for (unsigned k = 0; k < cell->num_operands; k++) {
        if (cell->function == word_cofactor(cell->function, k, false))
            return false;
        for (unsigned earlier = 0; earlier < k; earlier++)
            if (cell->operands[earlier] == cell->operands[k])
                return false;
    }
    return cell->function != variable_rows(0);
}

static struct cell random_cell(uint64_t *seed, const struct technology *technology, uint32_t nodes)
{
    struct cell cell = {0};
    if (technology->lut_inputs) {
        cell.num_operands = 1 + random_below(seed, technology->lut_inputs);
        cell.function = fill_word(draw_word(seed), cell.num_operands);
    } else {
        cell.type = random_below(seed, technology->num_types);
        cell.num_operands = technology->types[cell.type].num_inputs;
        cell.function = technology->types[cell.type].function;
    }
    /* Only an instance stays a cell whatever is on its pins. */
    const uint32_t lowest = !technology->is_library;
    for (unsigned k = 0; k < cell.num_operands; k++)
        cell.operands[k] = lowest + random_below(seed, nodes - lowest);
    return cell;
}

/* Some outputs are constants, inputs or repeats. */
static struct circuit random_mapped(uint64_t *seed, const struct technology *technology)
{
    struct network network = network_new(INPUTS, OUTPUTS);
    while (network.num_cells < CELLS) {
        const struct cell cell = random_cell(seed, technology, network_nodes(&network));
        if (technology->is_library || needs_each_operand(&cell))
            network_add(&network, cell);
    }
    for (unsigned output = 1; output < OUTPUTS; output++)
        network.outputs[output] = 2 * random_below(seed, network_nodes(&network));
    network.outputs[0] = random_below(seed, 3);
    network_sweep(&network);
    const struct circuit circuit = circuit_from_network(&network);
    network_free(&network);
    return circuit;
}

static void assert_round_trip(const struct design *design, const char *format,
                              const struct technology *technology)
{
    g_autofree char *text = written(design, format, technology);
    struct design again;
    assert_true(parse(&again, format, text, technology));
    assert_string_equal(warning.message, "");
    const struct network *before = design->circuit.network, *after = again.circuit.network;
    assert_true(after && network_validate(after, technology, &err));
    assert_int_equal(after->num_cells, before->num_cells);
    assert_int_equal(network_measure(after, technology).cost,
                     network_measure(before, technology).cost);
    assert_int_equal(network_measure(after, technology).delay,
                     network_measure(before, technology).delay);
    assert_int_equal(frame_cells(again.frame), frame_cells(design->frame));
    struct table table = table_of(&design->circuit);
    assert_right_on_table(&again.circuit, &table);
    design_free(&again);
    if (!technology->is_library) { /* the file alone says the same */
        assert_true(parse(&again, format, text, NULL));
        assert_null(again.circuit.network);
        assert_right_on_table(&again.circuit, &table);
        design_free(&again);
    }
    table_free(&table);
}

static void networks_round_trip(G_GNUC_UNUSED void **state)
{
    const struct technology *technologies[] = {&lut3, &lut6, &gates, genlib, liberty};
    for (uint64_t round = 0; round < ROUNDS; round++) {
        const struct technology *technology = technologies[round % COUNT_OF(technologies)];
        uint64_t seed = round << 32;
        struct design design = {.circuit = random_mapped(&seed, technology)};
        assert_round_trip(&design, "blif", technology);
        assert_round_trip(&design, "verilog", technology);
        design_free(&design);
    }
}

/* -1 if the logic is not made of the technology's cells. */
static int count_cells(const char *logic, const struct technology *technology)
{
    const bool is_blif = *logic == '.';
    g_autofree char *text =
        g_strdup_printf(is_blif ? ".model m\n.inputs a b c d\n.outputs y\n%s\n.end\n"
                                : "module m(input a, b, c, d, output y); wire t; %s endmodule",
                        logic);
    struct design design;
    if (!parse(&design, is_blif ? "blif" : "verilog", text, technology))
        return -2;
    const int count = design.circuit.network ? (int)design.circuit.network->num_cells : -1;
    design_free(&design);
    return count;
}

static void only_whole_mappings_count(G_GNUC_UNUSED void **state)
{
    assert_int_equal(count_cells(".names a b c d y\n1111 1", &lut6), 1);
    assert_int_equal(count_cells(".names a b c d y\n1111 1", &lut3), -1);
    assert_int_equal(count_cells(".names a b c d t\n1111 1\n.names a y\n0 1", &lut3), 1);
    assert_int_equal(count_cells(".names a t\n1 1\n.names t y\n1 1", &lut3), 0);
    assert_int_equal(count_cells(".names t\n1\n.names a b c t y\n1111 1", &lut3), 1);
    assert_int_equal(count_cells("assign t = a & b, y = 8'h96 >> {t, c, d};", &lut3), 2);
    assert_int_equal(count_cells("assign y = a ? b : c;", &gates), 1);
    assert_int_equal(count_cells("assign y = ~a & b;", &gates), 1);
    assert_int_equal(count_cells("assign y = a & b;", &gates), 1);
    assert_int_equal(count_cells("assign y = a | ~b;", &gates), 2); /* a mux and its 1 */
    assert_int_equal(count_cells("assign y = a ^ b;", &gates), -1);
    assert_int_equal(count_cells("assign y = ~a;", genlib), -1);
    assert_int_equal(count_cells("nand2 g(.A(a), .B(~b), .Y(y));", genlib), -1);
    assert_int_equal(count_cells("nand2 g(.A(a), .B(1'b1), .Y(y));", genlib), -1);
    assert_int_equal(count_cells("nand2 g(.A(a), .B(1'b0), .Y(y));", genlib), 1);
}

static void mistakes_are_named(G_GNUC_UNUSED void **state)
{
    assert_int_equal(count_cells("nand2 g(y, a, b);", genlib), -2);
    assert_message_has(&err, "line 1: connect the pins of 'nand2' by name");
    assert_int_equal(count_cells(".gate nand2 A=a Z=b Y=y", genlib), -2);
    assert_message_has(&err, "line 4: 'nand2' has no port 'Z'");
    assert_int_equal(count_cells(".gate nand2 A=a B=b Y=y", NULL), -1);
    assert_message_has(&warning, "--library");
    assert_int_equal(count_cells(".gate SLOW A=a Y=y", liberty), 0);
    assert_message_has(&warning, "line 4: the library's cell 'SLOW' cannot be used");
}

static void both_languages_give_the_same_area(G_GNUC_UNUSED void **state)
{
    static const char *const paths[] = {LIBRARIES "/mapped.blif", LIBRARIES "/mapped.v"};
    for (size_t k = 0; k < COUNT_OF(paths); k++) {
        struct design design;
        assert_true(
            design_read(&design, paths[k], &(struct read_options){.technology = genlib}, &err));
        assert_int_equal(network_measure(design.circuit.network, genlib).cost, 10000);
        struct table table = table_from_text(
            3, (const char *[]){"01011110", "01011110", "00110011", "00000000", NULL});
        assert_right_on_table(&design.circuit, &table);
        table_free(&table);
        design_free(&design);
    }
}

static void flip_flops_pass_through(G_GNUC_UNUSED void **state)
{
    struct design design;
    assert_true(parse(&design, "verilog",
                      "module m(input ck, a, output q); wire n, g6, s;\n"
                      "DFF g7(.CK(ck), .D(n), .Q(s)), second(.CK(ck), .D(s), .Q(q));\n"
                      "NAND2 gate(.A(a), .B(q), .Y(g6)); INV last(.A(g6), .Y(n)); endmodule",
                      liberty));
    assert_int_equal(frame_cells(design.frame), 2);
    /* Only the library tells which of the two drives s. */
    assert_int_equal(design.circuit.ports.num_outputs, 5);
    assert_round_trip(&design, "blif", liberty);
    assert_round_trip(&design, "verilog", liberty);
    g_autofree char *blif = written(&design, "blif", liberty);
    assert_null(strstr(blif, ".short"));
    design_free(&design);
}

static void formats_say_what_they_keep(G_GNUC_UNUSED void **state)
{
    const struct write_options narrow = {.technology = &lut3}, wide = {.technology = genlib};
    assert_true(format_keeps_cells("a.cu", &narrow) && format_keeps_cells("a.v", &wide));
    assert_false(format_keeps_cells("a.c", &wide) || format_keeps_cells("a.aig", &narrow));
}

int main(void)
{
    genlib = library_read(LIBRARIES "/small.genlib", (struct warner){0}, &err);
    liberty = library_read(LIBRARIES "/small.lib", (struct warner){0}, &err);
    const struct CMUnitTest tests[] = {cmocka_unit_test(networks_round_trip),
                                       cmocka_unit_test(only_whole_mappings_count),
                                       cmocka_unit_test(mistakes_are_named),
                                       cmocka_unit_test(both_languages_give_the_same_area),
                                       cmocka_unit_test(flip_flops_pass_through),
                                       cmocka_unit_test(formats_say_what_they_keep)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    library_free(genlib);
    library_free(liberty);
    return failures;
}
