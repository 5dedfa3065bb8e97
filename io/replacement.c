#include "io/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_LINKS = 40 };

const char *path_extension(const char *path)
{
    const char *dot = strrchr(path, '.');
    return dot && !strchr(dot, '/') ? dot : "";
}

char *path_follow_links(const char *path)
{
    char *target = g_strdup(path);
    for (int links = 0; links < MAX_LINKS; links++) {
        g_autofree char *link = g_file_read_link(target, NULL);
        if (!link)
            break;
        g_autofree char *folder = g_path_get_dirname(target);
        g_free(target);
        target = g_path_is_absolute(link) ? g_strdup(link) : g_build_filename(folder, link, NULL);
    }
    return target;
}

/* Returns a descriptor, or -1 with errno set. */
static int open_temporary(struct replacement *file)
{
    struct stat old;
    const bool exists = stat(file->path, &old) == 0;
    if (!exists && (errno != ENOENT || !*file->path))
        return -1;
    if (exists && S_ISDIR(old.st_mode)) {
        errno = EISDIR;
        return -1;
    }
    if (exists && access(file->path, W_OK) != 0)
        return -1;
    file->target = path_follow_links(file->path);
    g_autofree char *folder = g_path_get_dirname(file->target);
    g_autofree char *temporary = g_build_filename(folder, ".evogate-XXXXXX", NULL);
    const int descriptor = g_mkstemp_full(temporary, O_WRONLY | O_CLOEXEC, 0666);
    if (descriptor < 0)
        return -1;
    file->temporary = g_steal_pointer(&temporary);
    /* Not every user or file system may set the owner, and the contents matter more. */
    if (exists) {
        G_GNUC_UNUSED const int owned = fchown(descriptor, old.st_uid, old.st_gid);
        fchmod(descriptor, old.st_mode & ACCESSPERMS);
    }
    return descriptor;
}

static bool cannot_write(const char *path, enum error_kind kind, struct error *err)
{
    const int cause = errno ? errno : EIO;
    fail(err, "cannot write '%s': %s", path,
         path_is_stream(path) ? stream_error_text(cause) : g_strerror(cause));
    err->kind = cause == ENOSPC || cause == EDQUOT ? ERROR_FAILURE : kind;
    return false;
}

bool replacement_open(struct replacement *file, const char *path, struct error *err)
{
    return replacement_open_until(file, path, NULL, err);
}

bool replacement_open_until(struct replacement *file, const char *path,
                            const struct deadline *patience, struct error *err)
{
    const bool is_stream = path_is_stream(path);
    *file = (struct replacement){.path = path};
    const int descriptor = is_stream ? stream_open(path, patience) : open_temporary(file);
    if (descriptor >= 0)
        file->stream = is_stream ? stream_wrap(descriptor, patience) : fdopen(descriptor, "w");
    if (file->stream)
        return true;
    cannot_write(path, ERROR_INPUT, err);
    if (descriptor >= 0)
        close(descriptor);
    replacement_abandon(file);
    return false;
}

bool path_check_writable(const char *path, struct error *err)
{
    if (path_is_stream(path))
        return stream_is_writable(path) || cannot_write(path, ERROR_INPUT, err);
    struct replacement file;
    if (!replacement_open(&file, path, err))
        return false;
    replacement_abandon(&file);
    return true;
}

bool replacement_sync(struct replacement *file, struct error *err)
{
    const bool ok = fflush(file->stream) == 0 && !ferror(file->stream) &&
                    (!file->temporary || fsync(fileno(file->stream)) == 0);
    return ok || cannot_write(file->path, ERROR_FAILURE, err);
}

/* Makes a rename durable. Some folders cannot be opened, and some file systems cannot do it. */
static bool sync_folder_of(const char *path)
{
    g_autofree char *name = g_path_get_dirname(path);
    const int folder = open(name, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (folder < 0)
        return true;
    const bool ok = fsync(folder) == 0 || errno == EINVAL || errno == ENOTSUP;
    close(folder);
    return ok;
}

static bool put_in_place(struct replacement *file)
{
    if (fclose(g_steal_pointer(&file->stream)) != 0)
        return false;
    if (!file->temporary)
        return true;
    if (rename(file->temporary, file->target) != 0)
        return false;
    g_clear_pointer(&file->temporary, g_free);
    return sync_folder_of(file->target);
}

bool replacement_commit(struct replacement *file, struct error *err)
{
    const bool ok = replacement_sync(file, err) &&
                    (put_in_place(file) || cannot_write(file->path, ERROR_FAILURE, err));
    replacement_abandon(file);
    return ok;
}

void replacement_abandon(struct replacement *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary)
        unlink(file->temporary);
    g_free(file->temporary);
    g_free(file->target);
    *file = (struct replacement){0};
}
