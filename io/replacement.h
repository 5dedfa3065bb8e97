/* Replaces a file so that a crash or a full disk leaves the old contents or the new, never a mix.
 * Symbolic links are followed and permissions kept. A stream (a pipe, a device, or the standard
 * output, also as "-") cannot be replaced, so it is written directly. */
#pragma once
#include "core/error.h"
#include "io/stream.h"

#include <stdio.h>

struct replacement {
    const char *path; /* as the user gave it; not owned */
    FILE *stream;     /* single writes need no check: any failure shows at the commit */
    char *temporary;  /* for a library that writes by name, in place; NULL for a stream */
    char *target;     /* `path` with its links followed; NULL for a stream */
};

/* Whether replacement_open would succeed. Changes nothing. */
bool path_check_writable(const char *path, struct error *err);

/* After success, end with replacement_commit or replacement_abandon. */
bool replacement_open(struct replacement *file, const char *path, struct error *err);
/* The same, with a limit on the wait for a stream's reader. */
bool replacement_open_until(struct replacement *file, const char *path,
                            const struct deadline *patience, struct error *err);
/* Puts the new contents on the disk, still under the temporary name. The commit does this too. */
bool replacement_sync(struct replacement *file, struct error *err);
/* Both release everything, whatever the outcome. */
bool replacement_commit(struct replacement *file, struct error *err);
void replacement_abandon(struct replacement *file);

/* Unlike realpath, this also follows a link to a file that does not exist yet. The caller frees the
 * name. */
char *path_follow_links(const char *path);
/* The end of the file's name from its last dot on, or "". */
const char *path_extension(const char *path);
