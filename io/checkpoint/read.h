/* Reads a checkpoint, and tells a damaged one from a file of another kind. */
#pragma once
#include "io/checkpoint/checkpoint.h"

enum checkpoint_verdict {
    CHECKPOINT_SOUND,
    CHECKPOINT_DAMAGED, /* or no HDF5 file at all, since the two cannot be told apart */
    CHECKPOINT_FOREIGN /* a sound file of another kind or a later version, or one we may not read */
};

/* Whether the file says that it is a checkpoint, whatever its name. */
bool checkpoint_recognize(const char *path);
/* Checks the whole file, the populations too. Unless it is sound, `err` says what is wrong and
 * there is nothing to free. */
enum checkpoint_verdict checkpoint_read(struct checkpoint *checkpoint, const char *path,
                                        struct error *err);
