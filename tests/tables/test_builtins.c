/* The built-ins against plain arithmetic. */
#include "io/formats.h"
#include "tests/core/specimens.h"

#include <glib.h>

static struct design builtin(const char *name, unsigned size)
{
    g_autofree char *source = g_strdup_printf("%s:%u", name, size);
    struct design design;
    struct error err;
    assert_true(design_read(&design, source, &(struct read_options){0}, &err));
    return design;
}

static size_t sum(size_t row, unsigned size)
{
    return row % (1u << size) + (row >> size);
}

static size_t product(size_t row, unsigned size)
{
    return row % (1u << size) * (row >> size);
}

static size_t parity(size_t row, G_GNUC_UNUSED unsigned size)
{
    return (size_t)__builtin_parityll(row);
}

static size_t majority(size_t row, unsigned size)
{
    return 2 * (unsigned)__builtin_popcountll(row) > size;
}

static void check_sizes(const char *name, unsigned largest, size_t (*function)(size_t, unsigned))
{
    for (unsigned size = 1; size <= largest; size++) {
        struct design design = builtin(name, size);
        const struct table *table = &design.table;
        for (size_t row = 0; row < table->num_rows; row++) {
            size_t number = 0;
            for (unsigned output = 0; output < table->ports.num_outputs; output++)
                number += (size_t)table_get(table, row, output) << output;
            assert_int_equal(number, function(row, size));
        }
        assert_true(design.has_table && design.has_circuit);
        design_free(&design);
    }
}

static void tables_are_right(G_GNUC_UNUSED void **state)
{
    check_sizes("adder", 8, sum);
    check_sizes("multiplier", 7, product);
    check_sizes("parity", 13, parity);
    check_sizes("majority", 17, majority);
}

static void check_gates(const char *name, unsigned size, unsigned gates, bool has_table)
{
    struct design design = builtin(name, size);
    assert_int_equal(design.circuit.num_gates, gates);
    assert_int_equal(design.has_table, has_table);
    design_free(&design);
}

static void circuits_have_the_textbook_size(G_GNUC_UNUSED void **state)
{
    check_gates("adder", 8, 37, true);
    check_gates("adder", 255, 5 * 255 - 3, false);
    check_gates("adder", 4096, 5 * 4096 - 3, false);
    check_gates("multiplier", 512, 6 * 512 * 512 - 8 * 512, false);
    check_gates("multiplier", 5, 110, true);
    check_gates("multiplier", 128, 6 * 128 * 128 - 8 * 128, false);
    check_gates("parity", 1024, 1023, false);
    check_gates("majority", 3, 4, true);
}

static unsigned entry(const struct table *table, size_t row)
{
    unsigned number = 0;
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        number += (unsigned)table_get(table, row, output) << output;
    return number;
}

static void check_entry(const char *source, size_t row, unsigned expected)
{
    struct design design;
    struct error err;
    assert_true(design_read(&design, source, &(struct read_options){0}, &err));
    assert_int_equal(entry(&design.table, row), expected);
    design_free(&design);
}

/* The entries are the standards' own examples. Each printed row of DES is a permutation. */
static void sboxes_follow_their_standards(G_GNUC_UNUSED void **state)
{
    check_entry("aes", 0x53, 0xed);
    check_entry("AES", 0, 0x63);
    check_entry("des:1", 0x1b, 5);
    check_entry("present", 0, 0xc);
    check_entry("present", 15, 2);
    for (unsigned box = 1; box <= 8; box++) {
        struct design design = builtin("des", box);
        unsigned seen[4] = {0};
        for (unsigned row = 0; row < 64; row++)
            seen[2 * (row >> 5) + row % 2] |= 1u << entry(&design.table, row);
        assert_int_equal(seen[0] & seen[1] & seen[2] & seen[3], 0xffff);
        design_free(&design);
    }
}

static void check_refusal(const char *source, const char *cause)
{
    struct design design;
    struct error err;
    assert_false(design_read(&design, source, &(struct read_options){0}, &err));
    assert_message_has(&err, cause);
}

static void mistakes_are_explained(G_GNUC_UNUSED void **state)
{
    check_refusal("adder:0", "from 1 to 65536");
    check_refusal("adder:8x", "from 1 to 65536");
    check_refusal("parity:99999999999999999999", "from 1 to 1024");
    check_refusal("des:9", "from 1 to 8");
    check_refusal("des", "des:1 to des:8");
    check_refusal("aes:1", "the built-ins are");
    check_refusal("addr:8", "the built-ins are adder:N");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tables_are_right), cmocka_unit_test(circuits_have_the_textbook_size),
        cmocka_unit_test(sboxes_follow_their_standards), cmocka_unit_test(mistakes_are_explained)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
