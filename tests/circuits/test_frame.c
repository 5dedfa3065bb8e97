/* A frame survives packing, and no damage to its bytes gets past frame_unpack to a writer. */
#include "core/memory.h"
#include "io/formats.h"
#include "tests/core/specimens.h"

#include <stdlib.h>
#include <string.h>

static const char *const designs[][2] = {
    {"verilog", "module m(output signed [0:1] y, input k, a);\n"
                "(* init = 2'b01 *) wire [3:2] q;\n"
                "\\$_DFF_P_ r(.C(k), .D(a ^ q[3]), .Q(q[2]));\n"
                "(* keep *) box #(.P(3)) u(.I({a, q[2]}), .O(q[3])), v(.I({a, a}), .O(y[0]));\n"
                "assign y[1] = q[2] & a;\nendmodule\n"
                "(* blackbox *) module box(input [1:0] I, output O); endmodule\n"},
    {"blif", ".model m\n.inputs k a\n.outputs y\n.latch a q re k 1\n.latch q y re k 0\n.end\n"},
    {"aag", "aag 3 1 1 1 1\n2\n4 6\n5\n6 5 2\n"}};

static struct design read_design(const char *const *example)
{
    struct text text = text_from_memory("file", example[1], strlen(example[1]));
    struct design design;
    struct error err;
    assert_true(
        design_parse(&design, format_named(example[0]), &text, &(struct read_options){0}, &err));
    text_free(&text);
    return design;
}

/* The design in every format that can hold it. */
static char *written(const struct circuit *circuit, const struct frame *frame)
{
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement file = {.stream = open_memstream(&bytes, &size)};
    const struct write_options options = {.frame = frame, .keep_names = true};
    struct error err;
    const struct format *format;
    for (size_t i = 0; (format = format_at(i)); i++)
        if (format->check_frame && format->check_frame(circuit, &options, &err))
            assert_true(format->write_circuit(circuit, &file, &options, &err));
    fclose(file.stream);
    for (size_t at = 0; at < size; at++) /* binary AIGER may hold a NUL */
        bytes[at] = bytes[at] ? bytes[at] : '0';
    return bytes;
}

static void an_unpacked_frame_writes_the_same_files(G_GNUC_UNUSED void **state)
{
    for (size_t d = 0; d < COUNT_OF(designs); d++) {
        struct design design = read_design(designs[d]);
        size_t size = 0;
        g_autofree void *bytes = frame_pack(design.frame, &size);
        struct frame *again = NULL;
        struct error err;
        assert_true(frame_unpack(&again, bytes, size, &design.circuit.ports, &err));
        g_autofree char *before = written(&design.circuit, design.frame);
        ports_free(&design.circuit.ports); /* the frame has the names */
        g_autofree char *after = written(&design.circuit, again);
        assert_non_null(strstr(before, "endmodule"));
        assert_string_equal(before, after);
        frame_free(again);

        design.circuit.ports.num_inputs++;
        assert_false(frame_unpack(&again, bytes, size, &design.circuit.ports, &err));
        assert_null(again);
        design_free(&design);
    }
}

static bool try_bytes(const struct circuit *circuit, const uint8_t *bytes, size_t size)
{
    struct frame *frame = NULL;
    struct error err;
    if (!frame_unpack(&frame, bytes, size, &circuit->ports, &err))
        return false;
    free(written(circuit, frame));
    frame_free(frame);
    return true;
}

static void damaged_bytes_are_refused_or_harmless(G_GNUC_UNUSED void **state)
{
    static const uint8_t changes[] = {0x01, 0x02, 0x80};
    for (size_t d = 0; d < COUNT_OF(designs); d++) {
        struct design design = read_design(designs[d]);
        size_t size = 0;
        g_autofree uint8_t *bytes = frame_pack(design.frame, &size);
        for (size_t at = 0; at < size; at++) {
            assert_false(try_bytes(&design.circuit, bytes, at));
            for (size_t k = 0; k < COUNT_OF(changes); k++) {
                bytes[at] ^= changes[k];
                try_bytes(&design.circuit, bytes, size);
                bytes[at] ^= changes[k];
            }
        }
        design_free(&design);
    }
}

static void a_later_version_is_named(G_GNUC_UNUSED void **state)
{
    struct design design = read_design(designs[1]);
    size_t size = 0;
    g_autofree uint8_t *bytes = frame_pack(design.frame, &size);
    struct frame *frame = NULL;
    struct error err;
    bytes[0] = 99;
    assert_false(frame_unpack(&frame, bytes, size, &design.circuit.ports, &err));
    assert_message_has(&err, "version 99");
    design_free(&design);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(an_unpacked_frame_writes_the_same_files),
                                       cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
                                       cmocka_unit_test(a_later_version_is_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
