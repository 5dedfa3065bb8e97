#include "run/file_roles.h"

#include "io/replacement.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct entry {
    char *path;
    enum file_use use;
    const char *role;
};

/* Follows the links among the folders only, as far as those exist. */
static char *name_in_true_folder(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *true_folder = realpath(folder, NULL);
    if (!true_folder && strcmp(folder, path) == 0)
        return g_strdup(path);
    if (!true_folder)
        true_folder = name_in_true_folder(folder);
    g_autofree char *name = g_build_filename(true_folder, base, NULL);
    return g_canonicalize_filename(name, NULL);
}

char *true_name(const char *path)
{
    g_autofree char *folder = g_file_test(path, G_FILE_TEST_IS_DIR) ? realpath(path, NULL) : NULL;
    if (folder) /* whose name may end with a slash */
        return g_strdup(folder);
    g_autofree char *target = path_follow_links(path);
    return name_in_true_folder(target);
}

static bool same_by(char *(*naming)(const char *), const char *one, const char *other)
{
    g_autofree char *first = naming(one);
    g_autofree char *second = naming(other);
    return strcmp(first, second) == 0;
}

bool same_true_name(const char *one, const char *other)
{
    return same_by(true_name, one, other);
}

/* A file with one link has one name, however a second mount or a blindness to case spells it. */
static bool reaches(const char *written, enum file_use use, const char *other)
{
    struct stat first, second;
    return same_true_name(written, other) ||
           (stat(written, &first) == 0 && stat(other, &second) == 0 &&
            first.st_dev == second.st_dev && first.st_ino == second.st_ino &&
            (use == FILE_OVERWRITTEN || first.st_nlink == 1));
}

static void clear_entry(void *entry)
{
    g_free(((struct entry *)entry)->path);
}

file_roles *roles_new(void)
{
    file_roles *roles = g_array_new(false, false, sizeof(struct entry));
    g_array_set_clear_func(roles, clear_entry);
    return roles;
}

static void add(file_roles *roles, const char *path, enum file_use use, const char *role)
{
    const struct entry entry = {g_strdup(path), use, role};
    g_array_append_val(roles, entry);
}

void roles_read(file_roles *roles, const char *path, enum file_use use, const char *role)
{
    if (path)
        add(roles, strcmp(path, "-") == 0 ? "/dev/stdin" : path, use, role);
}

static bool may_share(const struct entry *entry, const char *path, enum file_use use)
{
    return use == FILE_OUTPUT &&
           (entry->use == FILE_OUTPUT ||
            (entry->use == FILE_READ_FIRST && same_by(name_in_true_folder, entry->path, path)));
}

bool roles_write(file_roles *roles, const char *path, enum file_use use, const char *role,
                 struct error *err)
{
    if (!path || path_is_stream(path))
        return true;
    for (unsigned i = 0; i < roles->len; i++) {
        const struct entry *entry = &g_array_index(roles, struct entry, i);
        if (!reaches(path, use, entry->path) || may_share(entry, path, use))
            continue;
        if (strcmp(path, entry->path) == 0)
            return refuse(err, "'%s' cannot be both %s and %s", path, entry->role, role);
        return refuse(err, "'%s' cannot be both %s and %s: it is the same file as '%s'", path,
                      entry->role, role, entry->path);
    }
    add(roles, path, use, role);
    return true;
}
