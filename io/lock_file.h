/* A file whose presence says that a process is at work, on this host or another. It names its
 * holder, who touches it at every beat. So it needs no locks from the file system, and one that a
 * dead holder has left is taken over. */
#pragma once
#include "core/error.h"

enum { LOCK_SILENT_BEATS = 10 }; /* after which a holder on another host counts as dead */

struct lock_file;

/* Takes about a beat to refuse, and LOCK_SILENT_BEATS to outwait a dead holder on another host.
 * `subject` is what the lock guards, for the messages. Returns NULL on failure. */
struct lock_file *lock_file_take(const char *path, const char *subject, double beat_seconds,
                                 struct error *err);
/* Fails if this holder was silent for so long that another has taken its place. */
bool lock_file_confirm(const struct lock_file *lock, struct error *err);
void lock_file_release(struct lock_file *lock); /* takes NULL */
