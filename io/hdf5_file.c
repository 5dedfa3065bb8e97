#include "io/hdf5_file.h"

#include <glib.h>

enum { CHUNK_BYTES = 1 << 20 };

/* Files are replaced whole, and cluster file systems often have no locks. */
#if H5_VERS_MAJOR == 1 && H5_VERS_MINOR == 12 && H5_VERS_RELEASE == 0
/* This release can only be told by a variable, which is safe to set while there is one thread. */
__attribute__((constructor)) static void turn_locks_off(void)
{
    g_setenv("HDF5_USE_FILE_LOCKING", "FALSE", false);
}
#else
#define HAS_LOCKING_PROPERTY
#endif

/* Most builds of HDF5 are not safe for threads, so a thread holds this while it has a file open. */
static GRecMutex turn;
static _Thread_local unsigned open_files;

static void end_turn(void)
{
    open_files--;
    g_rec_mutex_unlock(&turn);
}

static hid_t opened(hid_t file)
{
    if (file < 0)
        end_turn();
    return file;
}

bool hdf5_close(hid_t file)
{
    if (file < 0)
        return false;
    const bool closed = H5Fclose(file) >= 0;
    end_turn();
    return closed;
}

void hdf5_abandon(void)
{
    while (open_files)
        end_turn();
}

static hid_t file_access(void)
{
    g_rec_mutex_lock(&turn);
    open_files++;
    H5dont_atexit(); /* the library's exit handler crashes after a failed close */
    H5Eset_auto2(H5E_DEFAULT, NULL, NULL);
    const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
#ifdef HAS_LOCKING_PROPERTY
    H5Pset_file_locking(access, false, true);
#endif
    return access;
}

hid_t hdf5_open(const char *path)
{
    const hid_t access = file_access();
    const hid_t file = H5Fopen(path, H5F_ACC_RDONLY, access);
    H5Pclose(access);
    return opened(file);
}

hid_t hdf5_open_image(const void *bytes, size_t size)
{
    const hid_t access = file_access();
    hid_t file = H5I_INVALID_HID;
    /* The name must be one that no file on disk can have. */
    if (H5Pset_fapl_core(access, CHUNK_BYTES, false) >= 0 &&
        H5Pset_file_image(access, (void *)bytes, size) >= 0)
        file = H5Fopen("/dev/null/image", H5F_ACC_RDONLY, access);
    H5Pclose(access);
    return opened(file);
}

hid_t hdf5_create(const char *path)
{
    const hid_t access = file_access();
    const hid_t creation = H5Pcreate(H5P_FILE_CREATE);
    hid_t file = H5I_INVALID_HID;
    /* Only from the 1.10 layout on is all of a file's own structure checksummed. */
    if (H5Pset_libver_bounds(access, H5F_LIBVER_V110, H5F_LIBVER_V110) >= 0 &&
        H5Pset_obj_track_times(creation, false) >= 0)
        file = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);
    H5Pclose(creation);
    H5Pclose(access);
    return opened(file);
}

static bool add_checksums(hid_t creation, hid_t type, int rank, const hsize_t *sizes)
{
    const hsize_t columns = rank == 2 ? sizes[1] : 1;
    if (sizes[0] == 0 || columns == 0)
        return true; /* a chunk cannot be empty */
    const hsize_t rows = CHUNK_BYTES / (columns * H5Tget_size(type));
    const hsize_t chunk[] = {CLAMP(rows, 1, sizes[0]), columns};
    return H5Pset_chunk(creation, rank, chunk) >= 0 && H5Pset_fletcher32(creation) >= 0;
}

bool hdf5_write_array(hid_t group, const char *name, hid_t type, int rank, const hsize_t *sizes,
                      const void *data)
{
    const hid_t space = H5Screate_simple(rank, sizes, NULL);
    const hid_t creation = H5Pcreate(H5P_DATASET_CREATE);
    hid_t dataset = H5I_INVALID_HID;
    if (H5Pset_obj_track_times(creation, false) >= 0 && add_checksums(creation, type, rank, sizes))
        dataset = H5Dcreate2(group, name, type, space, H5P_DEFAULT, creation, H5P_DEFAULT);
    const bool written = H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, data) >= 0;
    const bool closed = H5Dclose(dataset) >= 0;
    H5Pclose(creation);
    H5Sclose(space);
    return written && closed;
}
