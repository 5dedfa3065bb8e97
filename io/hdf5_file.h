/* HDF5 as every file of ours uses it: no error dumps, no locks, no time stamps, and checksums on
 * everything. A function that returns an identifier returns a negative one on failure. Call
 * HDF5 only while a file is open: other threads are kept out for so long. */
#pragma once
#include "core/error.h"

#include <hdf5.h>

hid_t hdf5_open(const char *path);
hid_t hdf5_open_image(const void *bytes, size_t size);
/* Give it a replacement's temporary name, and check hdf5_close. */
hid_t hdf5_create(const char *path);
bool hdf5_close(hid_t file); /* false for a file that did not open */
/* Lets other threads in, for one that will never close its files. */
void hdf5_abandon(void);

/* A checksummed dataset; `type` is native. A `rank` of 1 or 2. Checks every step, as a full disk
 * may show only when the dataset is closed. */
bool hdf5_write_array(hid_t group, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      const void *data);
