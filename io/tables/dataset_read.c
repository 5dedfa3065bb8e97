#include "io/tables/dataset_read.h"

#include "core/memory.h"
#include "io/hdf5_file.h"
#include "io/tables/cubes_read.h"
#include "io/tables/dataset.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { BLOCK_ROWS = 1024, MAX_NAME_BYTES = 1 << 16 };

/* A dataset of one or two dimensions. */
struct array {
    const char *name;
    hid_t dataset, space, type, creation; /* 0 until opened */
    hsize_t rows, columns;
};

static bool has_array(hid_t file, const char *name)
{
    return H5Lexists(file, name, H5P_DEFAULT) > 0;
}

static void close_array(const struct array *array)
{
    H5Pclose(array->creation);
    H5Tclose(array->type);
    H5Sclose(array->space);
    H5Dclose(array->dataset);
}

static bool check_filters(const struct array *array, struct error *err)
{
    for (int i = 0; i < H5Pget_nfilters(array->creation); i++) {
        char name[64] = "";
        const H5Z_filter_t filter =
            H5Pget_filter2(array->creation, (unsigned)i, NULL, NULL, NULL, sizeof name, name, NULL);
        if (H5Zfilter_avail(filter) <= 0)
            return refuse(err,
                          "'%s' is compressed with %s, which the HDF5 library cannot read; write "
                          "it with compression=\"gzip\" or none",
                          array->name, *name ? name : "a filter");
    }
    return true;
}

/* HDF5 reads what was never written as zeros, so a tiny file can claim any size. */
static bool is_stored(const struct array *array)
{
    if (array->rows * array->columns == 0)
        return true;
    const H5D_layout_t layout = H5Pget_layout(array->creation);
    if (layout != H5D_CHUNKED)
        return layout != H5D_VIRTUAL && H5Pget_external_count(array->creation) == 0 &&
               H5Dget_storage_size(array->dataset) > 0;
    hsize_t chunk[] = {1, 1}, stored = 0;
    return H5Pget_chunk(array->creation, 2, chunk) > 0 && chunk[0] > 0 && chunk[1] > 0 &&
           H5Dget_num_chunks(array->dataset, array->space, &stored) >= 0 &&
           stored >= ((array->rows - 1) / chunk[0] + 1) * ((array->columns - 1) / chunk[1] + 1);
}

static hid_t open_dataset(hid_t file, const char *name)
{
    /* Room for a band of chunks, or each block of rows would inflate them all again. */
    enum { CACHE_SLOTS = 10007, CACHE_BYTES = 1 << 28 };
    const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
    H5Pset_chunk_cache(access, CACHE_SLOTS, CACHE_BYTES, 1.0);
    const hid_t dataset = H5Dopen2(file, name, access);
    H5Pclose(access);
    return dataset;
}

static bool open_array(struct array *array, hid_t file, const char *name, struct error *err)
{
    if (H5Lexists(file, name, H5P_DEFAULT) == 0)
        return refuse(err, "there is no array '%s'; a dataset has '%s' and '%s'", name,
                      DATASET_INPUTS, DATASET_OUTPUTS);
    *array = (struct array){.name = name, .dataset = open_dataset(file, name)};
    if (array->dataset < 0)
        return refuse(err, "'%s' is damaged, or is not an array in this file", name);
    array->space = H5Dget_space(array->dataset);
    array->type = H5Dget_type(array->dataset);
    array->creation = H5Dget_create_plist(array->dataset);
    const int rank = H5Sget_simple_extent_ndims(array->space);
    if (rank != 1 && rank != 2)
        return refuse(err, "'%s' has %d dimensions, not 1 or 2", name, rank);
    hsize_t sizes[] = {0, 1};
    H5Sget_simple_extent_dims(array->space, sizes, NULL);
    array->rows = sizes[0];
    array->columns = sizes[1];
    if (array->rows > MAX_LISTED_ROWS || array->columns > MAX_INPUTS)
        return refuse(err, "'%s' has %llu rows and %llu columns; the limits are %d and %d", name,
                      (unsigned long long)array->rows, (unsigned long long)array->columns,
                      MAX_LISTED_ROWS, MAX_INPUTS);
    return check_filters(array, err) &&
           (is_stored(array) ||
            refuse(err, "'%s' was not written in full, is damaged, or lies in another file", name));
}

static bool open_bits(struct array *array, hid_t file, const char *name, struct error *err)
{
    if (!open_array(array, file, name, err))
        return false;
    const H5T_class_t class = H5Tget_class(array->type);
    return class == H5T_INTEGER || class == H5T_FLOAT || class == H5T_ENUM ||
           refuse(err, "'%s' must hold booleans or numbers", name);
}

static bool refuse_damaged(const struct array *array, struct error *err)
{
    return refuse(err, "'%s' is damaged", array->name);
}

/* The library clips values silently, so they are read as doubles and checked here. */
static bool read_block(const struct array *array, hsize_t first, hsize_t rows, double *block,
                       struct error *err)
{
    if (array->columns == 0)
        return true;
    const hsize_t start[] = {first, 0}, sizes[] = {rows, array->columns};
    const hid_t memory = H5Screate_simple(H5Sget_simple_extent_ndims(array->space), sizes, NULL);
    const bool ok =
        H5Sselect_hyperslab(array->space, H5S_SELECT_SET, start, NULL, sizes, NULL) >= 0 &&
        H5Dread(array->dataset, H5T_NATIVE_DOUBLE, memory, array->space, H5P_DEFAULT, block) >= 0;
    H5Sclose(memory);
    return ok || refuse_damaged(array, err);
}

/* With no branch on which of the two it is, as that could not be predicted. */
static bool is_bit(double value)
{
    return value * (1 - value) == 0;
}

struct bit_arrays {
    struct array inputs, outputs, specified;
};

/* Some consecutive rows. */
struct block {
    size_t first, rows, width;
    double *numbers; /* of one array */
    char *symbols;   /* [row][width], as cubes_add takes them */
};

/* Spells an array's values into the columns from `offset` on. A symbol that is already '-' stays
 * so, whatever the array holds there. */
static bool spell_block(const struct block *block, const struct array *array, size_t offset,
                        const char *spelling, struct error *err)
{
    if (!read_block(array, block->first, block->rows, block->numbers, err))
        return false;
    for (size_t row = 0; row < block->rows; row++)
        for (size_t column = 0; column < array->columns; column++) {
            char *symbol = &block->symbols[row * block->width + offset + column];
            const double value = block->numbers[row * array->columns + column];
            if (*symbol == '-')
                continue;
            if (!is_bit(value))
                return refuse(err, "%s[%zu, %zu] is %g, not 0 or 1", array->name,
                              block->first + row, column, value);
            *symbol = spelling[(int)value];
        }
    return true;
}

static bool add_rows(struct cubes *cubes, const struct bit_arrays *arrays, struct error *err)
{
    const size_t inputs = arrays->inputs.columns, width = inputs + arrays->outputs.columns;
    struct block block = {.width = width,
                          .numbers = allocate(BLOCK_ROWS * width, sizeof(double)),
                          .symbols = allocate(BLOCK_ROWS, width)};
    bool ok = true;
    for (; ok && block.first < arrays->inputs.rows; block.first += BLOCK_ROWS) {
        block.rows = MIN((size_t)BLOCK_ROWS, arrays->inputs.rows - block.first);
        memset(block.symbols, 0, block.rows * width);
        ok = spell_block(&block, &arrays->inputs, 0, "01", err) &&
             spell_block(&block, &arrays->specified, inputs, "-0", err) &&
             spell_block(&block, &arrays->outputs, inputs, "01", err);
        for (size_t row = 0; ok && row < block.rows; row++)
            cubes_add(cubes, block.first + row, block.symbols + row * width);
    }
    free(block.numbers);
    free(block.symbols);
    return ok;
}

static bool open_bit_arrays(struct bit_arrays *arrays, hid_t file, struct error *err)
{
    const struct array *inputs = &arrays->inputs, *outputs = &arrays->outputs;
    if (!open_bits(&arrays->inputs, file, DATASET_INPUTS, err) ||
        !open_bits(&arrays->outputs, file, DATASET_OUTPUTS, err))
        return false;
    if (inputs->rows != outputs->rows)
        return refuse(err, "'%s' has %zu rows, but '%s' has %zu", inputs->name,
                      (size_t)inputs->rows, outputs->name, (size_t)outputs->rows);
    if (inputs->rows == 0)
        return refuse(err, "the dataset has no rows");
    if (!has_array(file, DATASET_SPECIFIED))
        return true;
    const struct array *mask = &arrays->specified;
    return open_bits(&arrays->specified, file, DATASET_SPECIFIED, err) &&
           ((mask->rows == outputs->rows && mask->columns == outputs->columns) ||
            refuse(err, "'%s' does not have the shape of '%s'", mask->name, outputs->name));
}

/* The library converts neither between fixed and variable length nor between character sets, so
 * both read in the file's own type. */
static bool read_variable_strings(const struct array *array, char **strings)
{
    if (H5Dread(array->dataset, array->type, H5S_ALL, H5S_ALL, H5P_DEFAULT, strings) < 0)
        return false;
    for (size_t i = 0; i < array->rows; i++) {
        char *read = strings[i];
        strings[i] = g_strdup(read ? read : "");
        H5free_memory(read);
    }
    return true;
}

static bool read_fixed_strings(const struct array *array, char **strings)
{
    const size_t size = H5Tget_size(array->type);
    g_autofree char *packed = g_malloc0(array->rows * size);
    if (H5Dread(array->dataset, array->type, H5S_ALL, H5S_ALL, H5P_DEFAULT, packed) < 0)
        return false;
    for (size_t i = 0; i < array->rows; i++)
        strings[i] = g_strchomp(g_strndup(packed + i * size, size));
    return true;
}

static bool set_names(struct ports *ports, unsigned first, unsigned count,
                      const struct array *array, struct error *err)
{
    if (array->rows != count || array->columns != 1 || H5Tget_class(array->type) != H5T_STRING ||
        H5Tget_size(array->type) > MAX_NAME_BYTES)
        return refuse(err, "'%s' must be a list of %u strings, one a column", array->name, count);
    g_auto(GStrv) names = g_new0(char *, count + 1);
    if (!(H5Tis_variable_str(array->type) > 0 ? read_variable_strings : read_fixed_strings)(array,
                                                                                            names))
        return refuse_damaged(array, err);
    for (unsigned i = 0; i < count; i++) {
        if (!g_utf8_validate(names[i], -1, NULL))
            return refuse(err, "%s[%u] is not UTF-8 text", array->name, i);
        if (*names[i])
            ports_set_name(ports, first + i, names[i]);
    }
    return true;
}

static bool read_names(struct ports *ports, unsigned first, unsigned count, hid_t file,
                       const char *name, struct error *err)
{
    if (count == 0 || !has_array(file, name))
        return true;
    struct array array = {0};
    const bool ok =
        open_array(&array, file, name, err) && set_names(ports, first, count, &array, err);
    close_array(&array);
    return ok;
}

static bool check_version(hid_t file, struct error *err)
{
    if (H5Aexists(file, DATASET_VERSION_ATTRIBUTE) == 0)
        return true;
    const hid_t attribute = H5Aopen(file, DATASET_VERSION_ATTRIBUTE, H5P_DEFAULT);
    const hid_t space = H5Aget_space(attribute);
    double version = 0;
    const bool number = H5Sget_simple_extent_npoints(space) == 1 &&
                        H5Aread(attribute, H5T_NATIVE_DOUBLE, &version) >= 0;
    H5Sclose(space);
    H5Aclose(attribute);
    if (!number)
        return refuse(err, "the attribute '%s' is damaged, or is not a version number",
                      DATASET_VERSION_ATTRIBUTE);
    return version == DATASET_VERSION ||
           refuse(err, "the dataset has layout version %g, and this evogate reads version %d",
                  version, DATASET_VERSION);
}

static bool read_file(struct cubes *cubes, hid_t file, struct error *err)
{
    struct bit_arrays arrays = {0};
    struct ports *ports = &cubes->ports;
    bool ok = check_version(file, err) && open_bit_arrays(&arrays, file, err) &&
              cubes_init(cubes, arrays.inputs.columns, arrays.outputs.columns, err);
    cubes->place = "row";
    ok =
        ok && read_names(ports, 0, ports->num_inputs, file, DATASET_INPUT_NAMES, err) &&
        read_names(ports, ports->num_inputs, ports->num_outputs, file, DATASET_OUTPUT_NAMES, err) &&
        add_rows(cubes, &arrays, err);
    close_array(&arrays.inputs);
    close_array(&arrays.outputs);
    close_array(&arrays.specified);
    return ok;
}

static bool read_image(struct cubes *cubes, struct text *text,
                       G_GNUC_UNUSED const struct read_options *options, struct error *err)
{
    const hid_t file = hdf5_open_image(text->bytes, text->size);
    if (file < 0)
        return refuse(err, "not an HDF5 file, or one that is damaged, cut off or still open");
    const bool ok = read_file(cubes, file, err);
    hdf5_close(file);
    return ok;
}

bool read_dataset(struct design *design, struct text *text, const struct read_options *options,
                  struct error *err)
{
    return read_through_cubes(read_image, design, text, options, err);
}
