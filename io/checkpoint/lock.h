/* Keeps a second run off a checkpoint. Readers take no notice of it. */
#pragma once
#include "core/error.h"

struct checkpoint_lock;

/* `path` has its links followed. The caller frees the name. */
char *checkpoint_lock_name(const char *path);

/* Refuses a checkpoint that is in use, and then changes nothing. Returns NULL on failure. */
struct checkpoint_lock *checkpoint_lock(const char *path, const char *previous, struct error *err);
/* Before a save: fails if another run has taken the checkpoint over. */
bool checkpoint_lock_confirm(const struct checkpoint_lock *lock, struct error *err);
/* After a save: extends the lock to the new file's hard links. */
void checkpoint_lock_renew(struct checkpoint_lock *lock);
void checkpoint_unlock(struct checkpoint_lock *lock); /* takes NULL */
