#include "run/paths.h"

#include "io/replacement.h"
#include "run/champion_file.h"
#include "run/source.h"

#include <stdlib.h>
#include <string.h>

/* One name for a file however it is reached, whether or not it exists yet. */
static char *true_name(const char *path)
{
    char *name = realpath(path, NULL);
    if (name)
        return name;
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *true_folder = realpath(folder, NULL);
    return g_build_filename(true_folder ? true_folder : folder, base, NULL);
}

/* `roles` maps true names to what the run uses each file for. */
static void assign(GHashTable *roles, const char *path, const char *role)
{
    if (path)
        g_hash_table_insert(roles, true_name(path), (void *)role);
}

static bool claim(GHashTable *roles, const char *path, const char *role, struct error *err)
{
    g_autofree char *name = true_name(path);
    const char *other = path_is_stream(path) ? NULL : g_hash_table_lookup(roles, name);
    if (other && other != role)
        return refuse(err, "'%s' cannot be both %s and %s", path, other, role);
    assign(roles, path, role);
    return path_check_writable(path, err);
}

static bool check_format(const struct options *options, const char *path, struct error *err)
{
    const struct write_options writing = champion_writing(options, path, NULL);
    enum format_kind kind = FORMAT_CIRCUIT;
    return format_for_writing(path, &writing, &kind, err) &&
           (kind == FORMAT_CIRCUIT ||
            refuse(err, "'%s' would be a table, and run writes circuits: try .blif or .v", path));
}

static bool check_outputs(const struct options *options, GHashTable *roles, struct error *err)
{
    for (size_t i = 0; i < options->output.count; i++) {
        const char *path = options->output.items[i];
        if (options->json && strcmp(path, "-") == 0)
            return refuse(err, "--json and -o - both want the standard output; without -o, the "
                               "JSON holds the circuit");
        if (!check_format(options, path, err) || !claim(roles, path, "an output", err) ||
            !spare_checkpoint(path, err))
            return false;
    }
    return !options->output_format || check_format(options, "-", err);
}

static bool check_checkpoint(const char *path, struct checkpoint_paths *paths, GHashTable *roles,
                             struct error *err)
{
    struct replacement file;
    if (path_is_stream(path))
        return refuse(err, "the checkpoint '%s' must be a plain file", path);
    if (!claim(roles, path, "the checkpoint", err) || !replacement_open(&file, path, err))
        return false;
    paths->latest = g_strdup(file.target);
    paths->previous = g_strconcat(file.target, ".prev", NULL);
    replacement_abandon(&file);
    return claim(roles, paths->previous, "the previous checkpoint", err);
}

bool paths_check(const struct options *options, struct checkpoint_paths *paths, struct error *err)
{
    g_autoptr(GHashTable) roles = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    assign(roles, options->test, "the --test table");
    assign(roles, options->operands[0], "the specification");
    if (!check_outputs(options, roles, err))
        return false;
    assign(roles, options->from, "the --from circuit"); /* only an output may replace it */
    if (options->log &&
        !(claim(roles, options->log, "the log", err) && spare_checkpoint(options->log, err)))
        return false;
    return !options->checkpoint || check_checkpoint(options->checkpoint, paths, roles, err);
}

void paths_free(struct checkpoint_paths *paths)
{
    g_free(paths->latest);
    g_free(paths->previous);
    *paths = (struct checkpoint_paths){0};
}
