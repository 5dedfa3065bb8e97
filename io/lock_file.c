#include "io/lock_file.h"

#include "core/clock.h"
#include "core/memory.h"
#include "io/lock_holder.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOOKS_PER_BEAT = 10, MAX_TEXT = 512 };

static const char heading[] = "evogate lock\n";

struct lock_file {
    char *path, *subject, *text;
    int descriptor;
    double beat_seconds;
    GThread *heart;
    GAsyncQueue *farewell; /* any item ends the thread */
};

struct sighting {
    char text[MAX_TEXT];
    struct timespec touched;
    bool foreign; /* no holder wrote this file */
};

/* Opens the file anew, which makes NFS ask its server. Fails with errno. */
static bool look_at(const char *path, struct sighting *seen)
{
    *seen = (struct sighting){0};
    const int descriptor = open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    struct stat status = {0};
    const bool ok =
        fstat(descriptor, &status) == 0 && read(descriptor, seen->text, MAX_TEXT - 1) >= 0;
    close(descriptor);
    seen->touched = status.st_mtim;
    seen->foreign =
        !S_ISREG(status.st_mode) || (*seen->text && !g_str_has_prefix(seen->text, heading));
    return ok;
}

/* Empty if the holder has not written it yet, or the disk was full. */
static const char *holder_in(const struct sighting *seen)
{
    return g_str_has_prefix(seen->text, heading) ? seen->text + strlen(heading) : "";
}

/* Where the file system has locks, they show a holder that is silent because it is suspended. */
static bool is_locked(const char *path)
{
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC);
    if (descriptor < 0)
        return false;
    const bool locked = flock(descriptor, LOCK_SH | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    close(descriptor);
    return locked;
}

static void pause_between_looks(const struct lock_file *lock)
{
    g_usleep((gulong)(G_USEC_PER_SEC * lock->beat_seconds / LOOKS_PER_BEAT));
}

enum verdict { LOCK_UNREADABLE, LOCK_FOREIGN, LOCK_HELD, LOCK_ABANDONED };

/* Waits for a sign of life or of death. It looks for a change in the file's time and never at its
 * age, because the clocks of two hosts may differ. */
static enum verdict watch_holder(const struct lock_file *lock, struct sighting *seen)
{
    const double end = clock_seconds() + (LOCK_SILENT_BEATS * lock->beat_seconds);
    if (!look_at(lock->path, seen))
        return LOCK_UNREADABLE;
    if (seen->foreign)
        return LOCK_FOREIGN;
    const struct timespec first = seen->touched;
    enum holder_state state = holder_state(holder_in(seen));
    while (state != HOLDER_DEAD) {
        if (state == HOLDER_SUSPENDED || memcmp(&first, &seen->touched, sizeof first) != 0)
            return LOCK_HELD;
        if (clock_seconds() >= end)
            return state == HOLDER_RUNNING || is_locked(lock->path) ? LOCK_HELD : LOCK_ABANDONED;
        pause_between_looks(lock);
        if (!look_at(lock->path, seen))
            return LOCK_UNREADABLE;
        state = holder_state(holder_in(seen));
    }
    return LOCK_ABANDONED;
}

static bool cannot_lock(const struct lock_file *lock, struct error *err)
{
    return fail(err, "cannot lock %s with '%s': %s", lock->subject, lock->path, g_strerror(errno));
}

/* Succeeds once the file that was in the way has gone. */
static bool outlive_holder(const struct lock_file *lock, struct error *err)
{
    struct sighting seen;
    const enum verdict verdict = watch_holder(lock, &seen);
    if (verdict == LOCK_FOREIGN)
        return refuse(err, "'%s' is in the way of the lock of %s; move it away", lock->path,
                      lock->subject);
    if (verdict != LOCK_HELD)
        return (verdict == LOCK_ABANDONED && unlink(lock->path) == 0) || errno == ENOENT ||
               errno == ESTALE || cannot_lock(lock, err);
    g_autofree char *holder = holder_describe(holder_in(&seen));
    return refuse(err, "%s is in use by another run (%s); stop that run, or choose another name",
                  lock->subject, holder);
}

/* The beat alone is enough, so a file system with no locks or no room is no failure. */
static void sign(struct lock_file *lock)
{
    flock(lock->descriptor, LOCK_EX | LOCK_NB);
    const ssize_t written = write(lock->descriptor, lock->text, strlen(lock->text));
    lock->text[MAX(written, 0)] = '\0';
    fsync(lock->descriptor);
}

static bool is_ours(const struct lock_file *lock, struct sighting *seen)
{
    return look_at(lock->path, seen) && strcmp(seen->text, lock->text) == 0;
}

static bool create(struct lock_file *lock, struct error *err)
{
    for (bool contested = false;; contested = true) {
        lock->descriptor = open(lock->path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (lock->descriptor < 0) {
            if (!(errno == EEXIST ? outlive_holder(lock, err) : cannot_lock(lock, err)))
                return false;
            continue;
        }
        sign(lock);
        if (!contested)
            return true;
        /* Another process may have found the same holder dead, and remove our file for that one. */
        pause_between_looks(lock);
        struct sighting seen;
        if (is_ours(lock, &seen))
            return true;
        close(lock->descriptor);
    }
}

/* On a thread of its own, because a step of the holder's work may take any time. */
static void *beat(void *context)
{
    const struct lock_file *lock = context;
    while (
        !g_async_queue_timeout_pop(lock->farewell, (guint64)(G_USEC_PER_SEC * lock->beat_seconds)))
        futimens(lock->descriptor, NULL);
    return NULL;
}

static void lock_free(struct lock_file *lock)
{
    g_async_queue_unref(lock->farewell);
    g_free(lock->path);
    g_free(lock->subject);
    g_free(lock->text);
    free(lock);
}

struct lock_file *lock_file_take(const char *path, const char *subject, double beat_seconds,
                                 struct error *err)
{
    g_autofree char *holder = holder_text_new();
    struct lock_file *lock = allocate(1, sizeof *lock);
    *lock = (struct lock_file){.path = g_strdup(path),
                               .subject = g_strdup(subject),
                               .text = g_strconcat(heading, holder, NULL),
                               .beat_seconds = beat_seconds,
                               .farewell = g_async_queue_new()};
    if (!create(lock, err)) {
        lock_free(lock);
        return NULL;
    }
    g_autoptr(GError) cause = NULL;
    lock->heart = g_thread_try_new("lock", beat, lock, &cause);
    if (lock->heart)
        return lock;
    fail(err, "cannot lock %s: %s", subject, cause->message);
    lock_file_release(lock);
    return NULL;
}

/* A file that someone has merely removed is no reason to give up the work. */
bool lock_file_confirm(const struct lock_file *lock, struct error *err)
{
    struct sighting seen;
    if (is_ours(lock, &seen) || !*seen.text)
        return true;
    g_autofree char *holder = holder_describe(holder_in(&seen));
    return fail(err, "%s has been taken over by another run (%s)", lock->subject, holder);
}

void lock_file_release(struct lock_file *lock)
{
    if (!lock)
        return;
    g_async_queue_push(lock->farewell, lock);
    if (lock->heart)
        g_thread_join(lock->heart);
    close(lock->descriptor); /* first, or NFS would keep the file under another name */
    struct sighting seen;
    if (is_ours(lock, &seen))
        unlink(lock->path);
    lock_free(lock);
}
