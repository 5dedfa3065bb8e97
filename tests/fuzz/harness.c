#include "tests/fuzz/harness.h"

#include "core/network.h"
#include "io/library/library.h"
#include "io/tables/cubes_listed.h"
#include "io/weights.h"
#include "tests/tables/same_table.h"

#include <glib.h>
#include <stdlib.h>

/* A few bytes may rightly ask for a gigabyte of table, which would take all the fuzzer's time.
 * The linker sends the readers' calls here (--wrap). */
enum { MAX_FUZZED_INPUTS = 12, MAX_FUZZED_ROWS = 4096, MAX_REWRITTEN_ROWS = 512 };
typedef bool table_initializer(struct table *table, unsigned inputs, unsigned outputs,
                               struct error *err);
table_initializer init_any_table __asm__("__real_table_init_full");
table_initializer init_small_table __asm__("__wrap_table_init_full");

bool init_small_table(struct table *table, unsigned inputs, unsigned outputs, struct error *err)
{
    if (inputs > MAX_FUZZED_INPUTS && inputs <= MAX_FULL_INPUTS)
        return refuse(err, "too large to fuzz");
    return init_any_table(table, inputs, outputs, err);
}

typedef bool table_lister(struct cubes *cubes, struct table *table, bool keep_rows,
                          struct error *err);
table_lister list_any_rows __asm__("__real_cubes_to_listed_table");
table_lister list_few_rows __asm__("__wrap_cubes_to_listed_table");

bool list_few_rows(struct cubes *cubes, struct table *table, bool keep_rows, struct error *err)
{
    if (cubes->rows > MAX_FUZZED_ROWS && cubes->rows <= MAX_LISTED_ROWS)
        return refuse(err, "too large to fuzz");
    return list_any_rows(cubes, table, keep_rows, err);
}

/* The HDF5 library leaks an object's header when its checksum is wrong. */
const char *leaks_of_others(void) __asm__("__lsan_default_suppressions");

__attribute__((visibility("default"))) const char *leaks_of_others(void)
{
    return "leak:libhdf5";
}

static void check_warning(const char *message, void *unused)
{
    (void)unused;
    g_assert(*message);
}

static bool parse(struct design *design, const struct format *format, const void *bytes,
                  size_t size, const struct read_options *options)
{
    struct text text = text_from_memory("input", bytes, size);
    struct error err = {0};
    const bool ok = design_parse(design, format, &text, options, &err);
    text_free(&text);
    g_assert(ok ? design->has_table || design->has_circuit
                : !g_str_has_suffix(err.message, "input: "));
    return ok;
}

static void check_table(const struct table *table)
{
    const size_t spare_rows = 64 * table->num_words - table->num_rows;
    g_assert(spare_rows < 64);
    for (size_t i = 0; i < table->ports.num_outputs * table->num_words; i++)
        g_assert(!(table->values[i] & ~table->specified[i]));
    g_assert(table_specified_word(table, table->num_words - 1) <= UINT64_MAX >> spare_rows);
}

static void check_round_trip(const struct format *format, const struct table *table)
{
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement file = {.stream = open_memstream(&bytes, &size)};
    struct error err;
    const bool written = format->write_table(table, &file, &(struct write_options){0}, &err);
    fclose(file.stream);
    struct design again = {0};
    g_assert(written && parse(&again, format, bytes, size, &(struct read_options){0}) &&
             same_table(table, &again.table));
    design_free(&again);
    free(bytes);
}

/* What a format says it can hold must read back with all its cells and real ports. */
static void check_cells_round_trip(const struct format *format, const struct design *design)
{
    const struct write_options options = {.frame = design->frame};
    struct error err;
    if (!format->check_frame(&design->circuit, &options, &err))
        return;
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement file = {.stream = open_memstream(&bytes, &size)};
    const bool written = format->write_circuit(&design->circuit, &file, &options, &err);
    fclose(file.stream);
    const struct read_options reading = {.top = *design->frame->model ? design->frame->model : NULL,
                                         .top_is_shared = true};
    struct design again = {0};
    g_assert(written && parse(&again, format, bytes, size, &reading));
    g_assert(frame_cells(again.frame) == frame_cells(design->frame) &&
             again.frame->real_inputs == design->frame->real_inputs &&
             again.frame->real_outputs == design->frame->real_outputs);
    design_free(&again);
    free(bytes);
}

static bool try_options(const struct format *format, const void *bytes, size_t size,
                        const struct read_options *options)
{
    struct design design;
    if (!parse(&design, format, bytes, size, options))
        return false;
    if (design.has_table)
        check_table(&design.table);
    if (frame_cells(design.frame) > 0)
        check_cells_round_trip(format, &design);
    if (format->write_table && design.has_table && !format->binary && !options->keep_rows &&
        design.table.num_rows <= MAX_REWRITTEN_ROWS)
        check_round_trip(format, &design.table);
    design_free(&design);
    return true;
}

static void check_mapping(const struct format *format, const void *bytes, size_t size)
{
    static const struct technology luts = {.lut_inputs = 4};
    static struct technology *library;
    struct error err;
    if (!library)
        library =
            library_read(TESTS_FOLDER "/circuits/libraries/small.genlib", (struct warner){0}, &err);
    g_assert(library);
    const struct read_options options = {.technology = size % 2 ? library : &luts};
    struct design design;
    if (!parse(&design, format, bytes, size, &options))
        return;
    g_assert(!design.circuit.network ||
             network_validate(design.circuit.network, options.technology, &err));
    design_free(&design);
}

static bool fuzz_library(const char *format, const void *bytes, size_t size)
{
    g_autofree char *name = g_strconcat("input.", format, NULL);
    struct text text = text_from_memory(name, bytes, size);
    struct error err = {0};
    struct technology *library = library_parse(&text, (struct warner){check_warning, NULL}, &err);
    text_free(&text);
    if (!library) {
        g_assert(!g_str_has_suffix(err.message, ": "));
        return false;
    }
    size_t packed_size = 0;
    g_autofree uint8_t *packed = library_pack(library, &packed_size);
    struct technology *again = library_unpack(packed, packed_size, &err);
    g_assert(again && again->num_types == library->num_types);
    library_free(again);
    library_free(library);
    packed[size * size % packed_size] ^= 1 << size % 8;
    library_free(library_unpack(packed, packed_size, &err));
    return true;
}

static bool fuzz_weights(const void *bytes, size_t size)
{
    struct table table;
    struct error err = {0};
    g_assert(table_init_full(&table, 4, 1, &err));
    for (size_t row = size % 2; row < table.num_rows; row++)
        table_set(&table, row, 0, VALUE_1);
    struct text text = text_from_memory("input", bytes, size);
    const bool ok = weights_parse(&table, &text, &err);
    g_assert(ok ? table.weights && table_weigh(&table).all > 0 : *err.message);
    text_free(&text);
    table_free(&table);
    return ok;
}

static bool fuzz_reader(const struct format *format, const void *bytes, size_t size)
{
    /* The size picks the options, so that any ordinary file can be a seed. */
    const struct read_options varied = {.outputs = size % 3,
                                        .unlisted_zero = size % 5 == 0,
                                        .keep_rows = size % 2,
                                        .sbox_base = size % 7 < 3 ? 10 : 16};
    if (format->kind == FORMAT_TABLE)
        try_options(format, bytes, size, &varied);
    if (format->cell_inputs > 0)
        check_mapping(format, bytes, size);
    return try_options(format, bytes, size, &(struct read_options){.warner.hear = check_warning});
}

bool fuzz_named(const char *name, const void *bytes, size_t size)
{
    if (g_str_equal(name, "liberty") || g_str_equal(name, "genlib"))
        return fuzz_library(name, bytes, size);
    if (g_str_equal(name, "weights"))
        return fuzz_weights(bytes, size);
    const struct format *format = format_named(name);
    g_assert(format && format->read);
    return fuzz_reader(format, bytes, size);
}
