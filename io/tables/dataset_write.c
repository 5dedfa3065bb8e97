#include "io/tables/dataset_write.h"

#include "io/hdf5_file.h"
#include "io/tables/dataset.h"
#include "io/tables/rows.h"

#include "core/memory.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

typedef bool cell_reader(const struct table *table, size_t row, unsigned column);

static bool output_is_one(const struct table *table, size_t row, unsigned output)
{
    return table_get(table, row, output) == VALUE_1;
}

static bool output_is_specified(const struct table *table, size_t row, unsigned output)
{
    return table_get(table, row, output) != VALUE_FREE;
}

static bool write_bits(hid_t file, const char *name, const struct table *table, unsigned columns,
                       cell_reader *cell, bool skip_if_all_ones)
{
    const hsize_t sizes[] = {count_rows_to_list(table), columns};
    uint8_t *bytes = allocate(sizes[0], columns), *next = bytes;
    for (size_t row = next_row_to_list(table, 0); row < table->num_rows;
         row = next_row_to_list(table, row + 1))
        for (unsigned column = 0; column < columns; column++)
            *next++ = cell(table, row, column);
    const bool ok = (skip_if_all_ones && !memchr(bytes, 0, sizes[0] * columns)) ||
                    hdf5_write_array(file, name, H5T_NATIVE_UINT8, 2, sizes, bytes);
    free(bytes);
    return ok;
}

/* Of fixed length, since checksums do not cover strings of variable length. NULL becomes "". */
static bool write_strings(hid_t file, const char *name, const char *const *strings, hsize_t count)
{
    size_t size = 1;
    for (size_t i = 0; i < count; i++)
        size = MAX(size, strings[i] ? strlen(strings[i]) + 1 : 0);
    char *packed = allocate(count, size);
    for (size_t i = 0; i < count; i++)
        g_strlcpy(packed + i * size, strings[i] ? strings[i] : "", size);
    const hid_t type = H5Tcopy(H5T_C_S1);
    const bool ok = H5Tset_size(type, size) >= 0 && H5Tset_cset(type, H5T_CSET_UTF8) >= 0 &&
                    hdf5_write_array(file, name, type, 1, &count, packed);
    H5Tclose(type);
    free(packed);
    return ok;
}

static bool write_names(hid_t file, const struct ports *ports)
{
    const char *const *names = (const char *const *)ports->names;
    return !names || (write_strings(file, DATASET_INPUT_NAMES, names, ports->num_inputs) &&
                      write_strings(file, DATASET_OUTPUT_NAMES, names + ports->num_inputs,
                                    ports->num_outputs));
}

static bool write_version(hid_t file)
{
    const int version = DATASET_VERSION;
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate2(file, DATASET_VERSION_ATTRIBUTE, H5T_STD_I32LE, space, H5P_DEFAULT, H5P_DEFAULT);
    const bool written = H5Awrite(attribute, H5T_NATIVE_INT, &version) >= 0;
    H5Sclose(space);
    return H5Aclose(attribute) >= 0 && written;
}

bool write_dataset(const struct table *table, const struct replacement *destination,
                   const struct write_options *options, struct error *err)
{
    if (!destination->temporary)
        return refuse(err, "HDF5 needs a file, not a pipe or a terminal");
    const struct ports *ports = &table->ports;
    const hid_t file = hdf5_create(destination->temporary);
    const bool written =
        file >= 0 && write_version(file) &&
        write_bits(file, DATASET_INPUTS, table, ports->num_inputs, table_input, false) &&
        write_bits(file, DATASET_OUTPUTS, table, ports->num_outputs, output_is_one, false) &&
        write_bits(file, DATASET_SPECIFIED, table, ports->num_outputs, output_is_specified, true) &&
        write_names(file, ports) &&
        (!options->provenance || write_strings(file, DATASET_PROVENANCE, &options->provenance, 1));
    return (hdf5_close(file) && written) || fail(err, "%s", g_strerror(errno ? errno : EIO));
}
