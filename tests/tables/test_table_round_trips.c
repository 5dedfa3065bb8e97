/* Seeded tables come back unchanged from every format that can be written and read. */
#include "core/memory.h"
#include "io/formats.h"
#include "tests/core/specimens.h"
#include "tests/tables/same_table.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <inttypes.h>
#include <string.h>

static const char *const list_formats[] = {"text", "pla", "csv", "tsv", "logisim-csv", "hdf5"};
static char *path;

static struct design read_back(const char *format, bool keep_rows)
{
    struct design design;
    struct error err = {0};
    const struct read_options options = {.format = format, .keep_rows = keep_rows, .sbox_base = 16};
    design_read(&design, path, &options, &err);
    assert_string_equal(err.message, "");
    return design;
}

static struct design through(const struct table *table, const char *format, bool keep_rows)
{
    struct error err = {0};
    const struct write_options options = {.format = format, .provenance = "made\n.i 9\r.o 9"};
    table_write(table, path, &options, &err);
    assert_string_equal(err.message, "");
    return read_back(format, keep_rows);
}

static void assert_same(struct design design, const struct table *table)
{
    assert_true(same_table(&design.table, table));
    design_free(&design);
}

/* Full if `rows` is 0. */
static struct table random_table(uint64_t *seed, unsigned inputs, unsigned outputs, size_t rows,
                                 unsigned percent_free)
{
    struct circuit circuit = random_circuit(seed, inputs, outputs, 40);
    struct table table = rows ? listed_table_of(seed, &circuit, rows) : table_of(&circuit);
    free_some_values(seed, &table, percent_free);
    circuit_free(&circuit);
    return table;
}

static void full_tables(G_GNUC_UNUSED void **state)
{
    static const unsigned outputs[] = {1, 2, 5, 64, 65, MAX_OUTPUTS}, free[] = {0, 0, 40, 95, 100};
    uint64_t seed = 1;
    for (unsigned i = 0; i < 45; i++) {
        struct table table = random_table(&seed, i % 9, outputs[i % 7 % 6], 0, free[i % 5]);
        assert_same(through(&table, "truth", false), &table);
        for (size_t format = 0; format < COUNT_OF(list_formats); format++)
            assert_same(through(&table, list_formats[format], false), &table);
        table_free(&table);
    }
}

static void listed_tables(G_GNUC_UNUSED void **state)
{
    static const unsigned widths[] = {3, 40, 64, 65, MAX_INPUTS};
    uint64_t seed = 2;
    for (size_t i = 0; i < COUNT_OF(widths); i++) {
        struct table table = random_table(&seed, widths[i], 1 + 16 * i, 1100 - 259 * i, 20);
        for (size_t format = 0; format < COUNT_OF(list_formats); format++)
            assert_same(through(&table, list_formats[format], widths[i] == 3), &table);
        table_free(&table);
    }
}

static void a_narrow_list_becomes_a_truth_file(G_GNUC_UNUSED void **state)
{
    struct table full = table_from_text(2, (const char *[]){"1--0", NULL}), listed;
    struct error err;
    assert_true(table_select_rows(&listed, &full, (uint32_t[]){3, 0, 3}, 3, &err));
    assert_same(through(&listed, "truth", false), &full);
    table_free(&listed);
    table_free(&full);
}

static void print_plu(GString *text, const struct table *table)
{
    const struct ports *ports = &table->ports;
    g_string_printf(text, ".i %u\n.o %u\n", ports->num_inputs, ports->num_outputs);
    for (size_t row = 0; row < table->num_rows; row += 32) {
        for (unsigned port = 0; port < ports->num_inputs + ports->num_outputs; port++) {
            const uint64_t word =
                port < ports->num_inputs
                    ? table_input_word(table, port, row / 64)
                    : table->values[(port - ports->num_inputs) * table->num_words + row / 64];
            g_string_append_printf(text, "%" PRIu32 " ", (uint32_t)(word >> row % 64));
        }
        g_string_append_c(text, '\n');
    }
}

static unsigned output_number(const struct table *table, size_t row)
{
    unsigned number = 0;
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        number |= (unsigned)table_get(table, row, output) << output;
    return number;
}

static void print_sbox(GString *text, const struct table *table)
{
    for (size_t row = 0; row < table->num_rows; row++)
        g_string_append_printf(text, "%x\n", output_number(table, row));
}

static void print_logisim(GString *text, const struct table *table)
{
    g_string_printf(text, "a[0..%u] | y[0..%u]\n~~~~\n", table->ports.num_inputs - 1,
                    table->ports.num_outputs - 1);
    for (size_t row = 0; row < table->num_rows; row++) {
        for (unsigned input = 0; input < table->ports.num_inputs; input++)
            g_string_append_c(text, "01"[table_input(table, row, input)]);
        g_string_append(text, " | ");
        for (unsigned output = 0; output < table->ports.num_outputs; output++)
            g_string_append_c(text, "01"[table_get(table, row, output)]);
        g_string_append_c(text, '\n');
    }
}

static void print_hex_truth(GString *text, const struct table *table)
{
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        for (size_t row = table->num_rows; row > 0; row -= 4) {
            const uint64_t word = table->values[output * table->num_words + (row - 4) / 64];
            g_string_append_printf(text, "%X", (unsigned)(word >> (row - 4) % 64 & 15));
        }
        g_string_append_c(text, '\n');
    }
}

static void formats_that_are_only_read(G_GNUC_UNUSED void **state)
{
    static const struct {
        const char *format;
        void (*print)(GString *text, const struct table *table);
    } printers[] = {{"plu", print_plu},
                    {"sbox", print_sbox},
                    {"logisim", print_logisim},
                    {"truth-hex", print_hex_truth}};
    uint64_t seed = 3;
    for (unsigned inputs = 2; inputs <= 10; inputs++) {
        struct table table = random_table(&seed, inputs, 12 - inputs, 0, 0);
        table_set(&table, 1, 11 - inputs, VALUE_1); /* an S-box's width shows in its entries */
        for (size_t i = 0; i < COUNT_OF(printers); i++) {
            g_autoptr(GString) text = g_string_new(NULL);
            printers[i].print(text, &table);
            assert_true(g_file_set_contents(path, text->str, -1, NULL));
            assert_same(read_back(printers[i].format, false), &table);
        }
        table_free(&table);
    }
}

static void awkward_names_survive(G_GNUC_UNUSED void **state)
{
    static const char *const names[] = {"<script>", "=1+1",  "*/",   "'=2",  "'a",      "@b",
                                        "-",        "10",    "TRUE", "n[2]", "m[1..0]", "a,b",
                                        "c;d",      "\"q\"", ".e",   "x",    "größe"};
    static const char *const formats[] = {"pla", "csv", "tsv", "hdf5"};
    uint64_t seed = 4;
    struct table table = random_table(&seed, 4, COUNT_OF(names) - 4, 0, 0);
    for (unsigned shift = 0; shift < COUNT_OF(names); shift++) {
        for (unsigned port = 0; port < COUNT_OF(names); port++)
            ports_set_name(&table.ports, port, names[(port + shift) % COUNT_OF(names)]);
        for (size_t format = 0; format < COUNT_OF(formats); format++) {
            struct design design = through(&table, formats[format], false);
            for (unsigned port = 0; port < COUNT_OF(names); port++)
                assert_string_equal(ports_name(&design.table.ports, port),
                                    ports_name(&table.ports, port));
            assert_same(design, &table);
        }
    }
    table_free(&table);
}

int main(void)
{
    g_close(g_file_open_tmp(NULL, &path, NULL), NULL);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(full_tables), cmocka_unit_test(listed_tables),
        cmocka_unit_test(a_narrow_list_becomes_a_truth_file),
        cmocka_unit_test(formats_that_are_only_read), cmocka_unit_test(awkward_names_survive)};
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    g_remove(path);
    g_free(path);
    return failures;
}
