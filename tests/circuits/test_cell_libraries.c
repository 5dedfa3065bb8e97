/* The Liberty and genlib readers, and a library's packed form. */
#include "core/memory.h"
#include "core/truth_words.h"
#include "io/library/catalogue.h"
#include "io/library/library.h"
#include "tests/core/specimens.h"

#include <string.h>

#define A variable_rows(0)
#define B variable_rows(1)
#define C variable_rows(2)
#define PIN " PIN * UNKNOWN 1 999 1 0 1 0\n"
#define INPUT "pin(A){direction:input}"
#define OUTPUT "pin(Y){direction:output;function:A}"

static struct error err, warning;

static void hear(const char *message, G_GNUC_UNUSED void *context)
{
    assert_string_equal(warning.message, ""); /* there is only one */
    refuse(&warning, "%s", message);
}

static struct technology *parse(const char *bytes)
{
    struct text text = text_from_memory("cells", bytes, strlen(bytes));
    warning = (struct error){0};
    struct technology *library = library_parse(&text, (struct warner){hear, NULL}, &err);
    text_free(&text);
    return library;
}

static struct technology *read_sample(const char *path)
{
    warning = (struct error){0};
    struct technology *library = library_read(path, (struct warner){hear, NULL}, &err);
    assert_non_null(library);
    return library;
}

static void assert_type(const struct technology *library, const char *name, uint64_t function,
                        uint32_t cost, uint32_t delay)
{
    const struct cell_type *type = library_type(library, name);
    assert_non_null(type);
    assert_int_equal(type->function, function);
    assert_int_equal(type->cost, cost);
    assert_int_equal(type->delay, delay);
}

static void reads_liberty(G_GNUC_UNUSED void **state)
{
    struct technology *library = read_sample(LIBRARIES "/small.lib");
    assert_int_equal(library->num_types, 4);
    assert_type(library, "INV", ~A, 1000, 200);
    assert_type(library, "NAND2", ~(A & B), 2250, 500);
    assert_type(library, "MUX2", (A & ~C) | (B & C), 6000, DELAY_SCALE);
    assert_message_has(&warning, "2 cells cannot be used: DFF (sequential); SLOW (dont_use)");
    assert_string_equal(library_spare(library, "DFF")->outputs[0], "Q");
    assert_string_equal(library_constant(library, true)->name, "_const1_");
    library_free(library);
}

static void reads_genlib(G_GNUC_UNUSED void **state)
{
    struct technology *library = read_sample(LIBRARIES "/small.genlib");
    assert_int_equal(library->num_types, 8);
    assert_type(library, "nor2", ~(A | B), 2500, 1400);
    assert_type(library, "andn", B & ~A, 3000, 1700);
    assert_string_equal(library_constant(library, true)->name, "one");
    assert_string_equal(warning.message, "");
    library_free(library);
}

static void operators_bind_as_each_format_says(G_GNUC_UNUSED void **state)
{
    const struct {
        const char *formula;
        uint64_t in_liberty, in_genlib;
    } cases[] = {{"A B+C", (A & B) | C, (A & B) | C},
                 {"A&B^C", A & (B ^ C), (A & B) ^ C},
                 {"A|B^C", A | (B ^ C), A | (B ^ C)},
                 {"!A(B+C)'", ~A & ~(B | C), ~A & ~(B | C)},
                 {"!!A'*B!C*1+0", ~A & B & ~C, ~A & B & ~C}};
    for (size_t k = 0; k < 2 * COUNT_OF(cases); k++) {
        g_autofree char *text =
            g_strdup_printf(k % 2 ? "GATE x 1 Y=%s;" PIN
                                  : "library(l){cell(x){area:1;pin(A, B,C){direction:input}\n"
                                    "pin(Y){direction:output;function:%s;}}} // no line end",
                            cases[k / 2].formula);
        struct technology *library = parse(text);
        assert_non_null(library);
        assert_type(library, "x", k % 2 ? cases[k / 2].in_genlib : cases[k / 2].in_liberty, 1000,
                    1000);
        library_free(library);
    }
}

static void assert_left_out(const char *text, const char *reason)
{
    struct technology *library = parse(text);
    assert_non_null(library);
    assert_int_equal(library->num_types, 1);
    assert_non_null(library_spare(library, "odd"));
    assert_message_has(&warning, reason);
    library_free(library);
}

static void unusable_cells_are_listed(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"area:1;latch(I,J){}" INPUT OUTPUT, "odd (sequential)"},
        {"area:1;statetable(\"A\",I){table:\"L:-:L,\\\nH:-:H\";}" INPUT OUTPUT, "sequential"},
        {"area:1;" INPUT "pin(Y){direction:output;function:A;three_state:A}", "three-state"},
        {"area:1;bus(A){direction:input;pin(A[1:0]){}}" OUTPUT, "bus"},
        {"area:1;bundle(A){members(A0,A1);direction:input}" OUTPUT, "bundle"},
        {"area:1;is_level_shifter:true;" INPUT OUTPUT, "power"},
        {"area:1;" INPUT OUTPUT "pin(Z){direction:output}", "several outputs"},
        {"area:1;" INPUT, "no function"},
        {"area:1;" OUTPUT, "no formula"},
        {"area:1;" INPUT "pin(Y){direction:output;function:\"(A+\"}", "no formula"},
        {"area:1;pin(A,B,C,D,E,F,G){direction:input}" OUTPUT, "over 6 inputs"},
        {"area:1;pin(A,B){direction:input}" OUTPUT, "no effect"},
        {"area:1;" INPUT "pin(\"Y Z\"){direction:output;function:A}", "names"},
        {INPUT OUTPUT, "area"},
        {"area:1e9;" INPUT OUTPUT, "area"},
        {"area:1;" INPUT "pin(Y){direction:output;function:A;timing(){intrinsic_rise:2e3}}",
         "delay"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        g_autofree char *text =
            g_strdup_printf("library(l){cell(odd){%s}cell(good){area:1;dont_use:false;" INPUT OUTPUT
                            "test_cell(){ff(I,J){}pin(Z){direction:output}}}}",
                            cases[k][0]);
        assert_left_out(text, cases[k][1]);
    }
    assert_left_out("GATE good 1 Y=!A;" PIN "GATE odd 1 S=A^B;" PIN "GATE odd 1 C=A*B;" PIN,
                    "several outputs");
    assert_left_out("LATCH odd 1 Q=D;" PIN "SEQ Q ANY RISING_EDGE\nCONTROL CK 1 9 1 1 1 1\n"
                    "CONSTRAINT * 1 1\nGATE good 1 Y=!A;" PIN "GATE good 1 Y=A';" PIN,
                    "sequential");
}

static void bad_files_are_refused(G_GNUC_UNUSED void **state)
{
    static const char *const cases[][2] = {
        {"", "neither a Liberty 'library' nor a genlib GATE"},
        {"\x1f\x8b", "gunzip"},
        {"library(l){\ncell(x){\n", "line 3: expected '}', but the file ends"},
        {"library(l){}\n}", "line 2: expected a Liberty attribute or group, not '}'"},
        {"library(l){\n/* a", "line 2: the comment never ends"},
        {"library(l){\na:\"b;}", "line 2: the string never ends"},
        {"library(l){\ncell(x{}}", "line 2: expected ')'"},
        {"library(l){\ninclude_file(x);}", "line 2: include_file"},
        {"library(l){cell(x){\narea:big}}", "line 2: the area is not a number"},
        {"library(l){cell(x){" INPUT "pin(Y){direction:output;timing(){\n"
         "cell_rise(t){index_1(\"1,2\");values(\"1,2,3\")}}}}}",
         "line 2: cell_rise needs a number for each point"},
        {"library(l){cell(x){ff(I,J){}}}", "no usable cell; 1 cell cannot be used: x (sequential)"},
        {"#\nGATE x big Y=A;", "line 2: expected the cell's area, not 'big'"},
        {"GATE x 1 Y=A\nGATE y 1 Y=A;", "line 1: expected 'OUTPUT=FORMULA;' for cell 'x'"},
        {"GATE x 1 Y=A;\nPIN * INV 1 2\nGATE", "line 2: expected a PIN's name"},
        {"GATE x 1 Y=A;\nWIRE", "line 2: expected GATE, LATCH or PIN, not 'WIRE'"}};
    for (size_t k = 0; k < COUNT_OF(cases); k++) {
        assert_null(parse(cases[k][0]));
        assert_message_has(&err, "cells: ");
        assert_message_has(&err, cases[k][1]);
    }
}

static char *repeated(const char *start, const char *numbered_part, unsigned times)
{
    GString *text = g_string_new(start);
    for (unsigned k = 0; k < times; k++)
        g_string_append_printf(text, numbered_part, k);
    return g_string_free(text, FALSE);
}

static void limits_hold(G_GNUC_UNUSED void **state)
{
    g_autofree char *deep = repeated("library(l){", "g(%u){", 100000);
    assert_null(parse(deep));
    assert_message_has(&err, "nested over 32 deep");
    g_autofree char *opened = repeated("GATE good 1 Y=A; GATE odd 1 Y=", "(1+", 100000);
    g_autofree char *brackets = g_strconcat(opened, "A;", NULL);
    assert_left_out(brackets, "no formula");
    g_autofree char *huge = repeated("", "GATE g%u 1 Y=A;\n", MAX_LIBRARY_CELLS + 1);
    assert_null(parse(huge));
    assert_message_has(&err, "line 65537: too many cells");
    g_autofree char *many = repeated("", "GATE g%u 1 Y=A;\n", MAX_CELL_TYPES + 50);
    struct technology *library = parse(many);
    assert_int_equal(library->num_types, MAX_CELL_TYPES);
    assert_message_has(&warning, "50 cells cannot be used: g1024, ");
    library_free(library);
}

static void packing_keeps_everything(G_GNUC_UNUSED void **state)
{
    struct technology *library = read_sample(LIBRARIES "/small.lib");
    size_t size = 0;
    g_autofree uint8_t *bytes = library_pack(library, &size);
    library_free(library);
    library = library_unpack(bytes, size, &err);
    assert_true(library && library->is_library);
    assert_type(library, "NAND2", ~(A & B), 2250, 500);
    assert_string_equal(library_type(library, "MUX2")->input_pins[2], "S");
    assert_int_equal(library_spare(library, "DFF")->kind, SPARE_SEQUENTIAL);
    library_free(library);
    for (size_t cut = 0; cut < size; cut++)
        assert_null(library_unpack(bytes, cut, &err));
    bytes[0]++;
    assert_null(library_unpack(bytes, size, &err));
    assert_message_has(&err, "version 2");
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(reads_liberty),
                                       cmocka_unit_test(reads_genlib),
                                       cmocka_unit_test(operators_bind_as_each_format_says),
                                       cmocka_unit_test(unusable_cells_are_listed),
                                       cmocka_unit_test(bad_files_are_refused),
                                       cmocka_unit_test(limits_hold),
                                       cmocka_unit_test(packing_keeps_everything)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
