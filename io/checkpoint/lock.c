/* The lock file goes by the checkpoint's name. A hard link has another, so the files themselves are
 * marked too, where the file system can. A run on a link that goes unnoticed harms nothing, because
 * a save replaces a name and never writes into a file. */
#include "io/checkpoint/lock.h"

#include "core/memory.h"
#include "io/lock_file.h"

#include <fcntl.h>
#include <glib.h>
#include <stdint.h>
#include <stdlib.h>
#include <unistd.h>

enum { BEAT_SECONDS = 1, NUM_FILES = 2, MARKED_BYTE = INT32_MAX - 1 };

struct checkpoint_lock {
    struct lock_file *file;
    char *paths[NUM_FILES];
    int marked[NUM_FILES]; /* descriptors, or -1 */
};

char *checkpoint_lock_name(const char *path)
{
    return g_strconcat(path, ".lock", NULL);
}

/* The mark is a read lock on one byte: it neither hinders HDF5's readers nor looks like theirs. */
static struct flock mark_of_type(short type)
{
    return (struct flock){.l_type = type, .l_whence = SEEK_SET, .l_start = MARKED_BYTE, .l_len = 1};
}

static bool is_marked(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct flock found = mark_of_type(F_WRLCK);
    const bool marked = fcntl(descriptor, F_OFD_GETLK, &found) == 0 && found.l_type != F_UNLCK &&
                        found.l_start == MARKED_BYTE;
    close(descriptor);
    return marked;
}

static void unmark(struct checkpoint_lock *lock)
{
    for (int i = 0; i < NUM_FILES; i++)
        if (lock->marked[i] >= 0)
            close(lock->marked[i]);
}

void checkpoint_lock_renew(struct checkpoint_lock *lock)
{
    unmark(lock);
    for (int i = 0; i < NUM_FILES; i++) {
        struct flock mark = mark_of_type(F_RDLCK);
        lock->marked[i] = open(lock->paths[i], O_RDONLY | O_NONBLOCK | O_CLOEXEC);
        if (lock->marked[i] >= 0)
            fcntl(lock->marked[i], F_OFD_SETLK, &mark);
    }
}

struct checkpoint_lock *checkpoint_lock(const char *path, const char *previous, struct error *err)
{
    g_autofree char *name = checkpoint_lock_name(path);
    g_autofree char *subject = g_strdup_printf("the checkpoint '%s'", path);
    const bool had_lock_file = g_file_test(name, G_FILE_TEST_EXISTS);
    struct lock_file *file = lock_file_take(name, subject, BEAT_SECONDS, err);
    if (!file)
        return NULL;
    /* A holder that has just died may not have lost its marks yet. */
    if (!had_lock_file && is_marked(path)) {
        lock_file_release(file);
        refuse(err, "%s is in use by another run, under another name; stop that run, or use a copy",
               subject);
        return NULL;
    }
    struct checkpoint_lock *lock = allocate(1, sizeof *lock);
    *lock = (struct checkpoint_lock){file, {g_strdup(path), g_strdup(previous)}, {-1, -1}};
    checkpoint_lock_renew(lock);
    return lock;
}

bool checkpoint_lock_confirm(const struct checkpoint_lock *lock, struct error *err)
{
    return lock_file_confirm(lock->file, err);
}

void checkpoint_unlock(struct checkpoint_lock *lock)
{
    if (!lock)
        return;
    unmark(lock);
    lock_file_release(lock->file);
    for (int i = 0; i < NUM_FILES; i++)
        g_free(lock->paths[i]);
    free(lock);
}
