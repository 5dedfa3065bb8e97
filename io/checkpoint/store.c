#include "io/checkpoint/store.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

enum { LABEL_SIZE = 128 };

static bool put_attribute(hid_t file, const char *path, const char *name, hid_t type,
                          const void *value)
{
    const hid_t space = H5Screate(H5S_SCALAR);
    const hid_t attribute =
        H5Acreate_by_name(file, path, name, type, space, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT);
    const bool written = H5Awrite(attribute, type, value) >= 0;
    const bool closed = H5Aclose(attribute) >= 0;
    H5Sclose(space);
    return written && closed;
}

static bool get_attribute(hid_t file, const char *path, const char *name, hid_t type, void *value)
{
    const hid_t attribute = H5Aopen_by_name(file, path, name, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t space = H5Aget_space(attribute);
    const bool ok =
        H5Sget_simple_extent_npoints(space) == 1 && H5Aread(attribute, type, value) >= 0;
    H5Sclose(space);
    H5Aclose(attribute);
    return ok;
}

bool store_put_number(hid_t file, const char *path, const char *name, uint64_t value)
{
    return put_attribute(file, path, name, H5T_NATIVE_UINT64, &value);
}

bool store_get_number(hid_t file, const char *path, const char *name, uint64_t high,
                      uint64_t *value, struct error *err)
{
    if (!get_attribute(file, path, name, H5T_NATIVE_UINT64, value))
        return refuse(err, "'%s' of %s cannot be read", name, path);
    return *value <= high || refuse(err, "'%s' of %s is out of range", name, path);
}

static hid_t text_type(size_t size)
{
    const hid_t type = H5Tcopy(H5T_C_S1);
    H5Tset_size(type, size);
    H5Tset_cset(type, H5T_CSET_UTF8);
    return type;
}

bool store_put_label(hid_t file, const char *path, const char *name, const char *text)
{
    const hid_t type = text_type(strlen(text) + 1);
    const bool ok = put_attribute(file, path, name, type, text);
    H5Tclose(type);
    return ok;
}

bool store_label_is(hid_t file, const char *path, const char *name, const char *text)
{
    char label[LABEL_SIZE] = "";
    const hid_t type = text_type(sizeof label);
    const bool ok = get_attribute(file, path, name, type, label);
    H5Tclose(type);
    return ok && strncmp(label, text, sizeof label) == 0;
}

bool store_put_group(hid_t file, const char *path)
{
    return H5Gclose(H5Gcreate2(file, path, H5P_DEFAULT, H5P_DEFAULT, H5P_DEFAULT)) >= 0;
}

/* HDF5's Fletcher checksum of zeros is zero, so it misses a chunk that was wiped whole. */
static uint64_t byte_sum(const void *data, size_t size)
{
    const unsigned char *bytes = data;
    uint64_t sum = 0;
    for (size_t i = 0; i < size; i++)
        sum += bytes[i];
    return sum;
}

bool store_put_array(hid_t file, const char *path, hid_t type, size_t rows, size_t columns,
                     const void *data)
{
    const hsize_t sizes[] = {rows, columns};
    const uint64_t sum = byte_sum(data, rows * columns * H5Tget_size(type));
    return hdf5_write_array(file, path, type, columns == 1 ? 1 : 2, sizes, data) &&
           store_put_number(file, path, "byte_sum", sum);
}

/* No array is compressed, so one that claims more bytes than the file has is damaged. */
static bool measure(hid_t file, hid_t dataset, size_t item_size, size_t columns, size_t *rows)
{
    const hid_t space = H5Dget_space(dataset);
    hsize_t sizes[H5S_MAX_RANK] = {0, 1};
    hsize_t file_size = 0;
    const int rank = H5Sget_simple_extent_dims(space, sizes, NULL);
    H5Sclose(space);
    *rows = sizes[0];
    return (rank == 1 || rank == 2) && sizes[1] == columns && item_size > 0 &&
           H5Fget_filesize(file, &file_size) >= 0 && sizes[0] <= file_size / item_size / columns;
}

void *store_get_array(hid_t file, const char *path, hid_t type, size_t *rows, size_t columns,
                      struct error *err)
{
    const hid_t dataset = H5Dopen2(file, path, H5P_DEFAULT);
    const size_t item_size = H5Tget_size(type);
    const bool measured = measure(file, dataset, item_size, columns, rows);
    void *data = measured ? allocate(*rows * columns, item_size) : NULL;
    uint64_t sum = 0;
    const bool ok = data && H5Dread(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) >= 0 &&
                    store_get_number(file, path, "byte_sum", UINT64_MAX, &sum, err) &&
                    sum == byte_sum(data, *rows * columns * item_size);
    H5Dclose(dataset);
    if (ok)
        return data;
    refuse(err, measured ? "%s fails its checksum" : "%s cannot be read", path);
    free(data);
    *rows = 0;
    return NULL;
}

bool store_put_texts(hid_t file, const char *path, char *const *texts, size_t rows, size_t columns)
{
    size_t width = 1;
    for (size_t i = 0; i < rows * columns; i++)
        width = MAX(width, texts[i] ? strlen(texts[i]) + 1 : 0);
    char *cells = allocate(rows * columns, width);
    for (size_t i = 0; i < rows * columns; i++)
        g_strlcpy(cells + (i * width), texts[i] ? texts[i] : "", width);
    const hid_t type = text_type(width);
    const bool ok = store_put_array(file, path, type, rows, columns, cells);
    H5Tclose(type);
    free(cells);
    return ok;
}

char **store_get_texts(hid_t file, const char *path, size_t columns, struct error *err)
{
    const hid_t dataset = H5Dopen2(file, path, H5P_DEFAULT);
    const hid_t stored = H5Dget_type(dataset);
    const size_t width = MAX(H5Tget_size(stored), 1);
    H5Tclose(stored);
    H5Dclose(dataset);
    const hid_t type = text_type(width);
    size_t rows = 0;
    char *cells = store_get_array(file, path, type, &rows, columns, err);
    H5Tclose(type);
    if (!cells)
        return NULL;
    char **texts = g_new0(char *, (rows * columns) + 1);
    for (size_t i = 0; i < rows * columns; i++)
        texts[i] = g_strndup(cells + (i * width), strnlen(cells + (i * width), width));
    free(cells);
    return texts;
}

bool store_get_count(hid_t file, const char *path, const char *name, unsigned *count,
                     struct error *err)
{
    uint64_t number = 0;
    const bool ok = store_get_number(file, path, name, INT32_MAX, &number, err);
    *count = (unsigned)number;
    return ok;
}

bool store_get_words(hid_t file, const char *path, struct words *words, struct error *err)
{
    words->at = store_get_array(file, path, H5T_NATIVE_UINT32, &words->count, 1, err);
    words->capacity = words->count;
    return words->at != NULL;
}

uint64_t *store_get_rows(hid_t file, const char *path, size_t rows, size_t columns,
                         struct error *err)
{
    size_t found = 0;
    uint64_t *numbers = store_get_array(file, path, H5T_NATIVE_UINT64, &found, columns, err);
    if (!numbers || found == rows)
        return numbers;
    refuse(err, "%s has %zu rows, not %zu", path, found, rows);
    free(numbers);
    return NULL;
}
