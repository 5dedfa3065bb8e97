/* What a command uses each of its files for, so that none is written over another. */
#pragma once
#include "core/error.h"

#include <glib.h>

typedef GArray file_roles;
G_DEFINE_AUTOPTR_CLEANUP_FUNC(file_roles, g_array_unref)

enum file_use {
    FILE_READ,
    FILE_READ_FIRST, /* an output may replace it, if the user gives both the same name */
    FILE_OUTPUT,     /* replaced, which leaves the old contents to its hard links */
    FILE_REPLACED,   /* likewise, but never meant for an input */
    FILE_OVERWRITTEN /* in place, hard links and all */
};

file_roles *roles_new(void);
/* `role` is a constant such as "the log". A NULL path is no file. Add those that are read first,
 * and one that is overwritten last: a written file is refused if it has another role already. */
void roles_read(file_roles *roles, const char *path, enum file_use use, const char *role);
bool roles_write(file_roles *roles, const char *path, enum file_use use, const char *role,
                 struct error *err);

/* Whether two paths lead to one name, by any folders and symbolic links. It need not exist. */
bool same_true_name(const char *one, const char *other);
/* That name. The caller frees it. */
char *true_name(const char *path);
