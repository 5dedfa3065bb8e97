#include "run/paths.h"

#include "io/checkpoint/lock.h"
#include "io/checkpoint/write.h"
#include "io/replacement.h"
#include "run/champion_file.h"
#include "run/file_roles.h"
#include "run/pareto.h"
#include "run/settings.h"
#include "run/source.h"
#include "search/settings.h"

#include <string.h>

static const char config_role[] = "the --config file", output_role[] = "an output";
static const char library_role[] = "the library";

static bool check_format(const struct options *options, const char *path, struct error *err)
{
    const struct write_options writing = champion_writing(options, path, NULL);
    enum format_kind kind = FORMAT_CIRCUIT;
    return format_for_writing(path, &writing, &kind, err) &&
           (kind == FORMAT_CIRCUIT ||
            refuse(err, "'%s' would be a table, and run writes circuits: try .blif or .v", path));
}

static bool check_outputs(const struct options *options, struct error *err)
{
    for (size_t i = 0; i < options->output.count; i++) {
        const char *path = options->output.items[i];
        if (options->json && strcmp(path, "-") == 0)
            return refuse(err, "--json and -o - both want the standard output; without -o, the "
                               "JSON holds the circuit");
        if (!check_format(options, path, err) || !path_check_writable(path, err) ||
            !spare_checkpoint(path, err))
            return false;
    }
    return !options->output_format || check_format(options, "-", err);
}

static bool check_checkpoint(const char *path, struct checkpoint_paths *paths, struct error *err)
{
    if (path_is_stream(path))
        return refuse(err, "the checkpoint '%s' must be a plain file", path);
    paths->latest = path_follow_links(path);
    paths->previous = g_strconcat(paths->latest, ".prev", NULL);
    return path_check_writable(path, err) && path_check_writable(paths->previous, err);
}

static bool add_checkpoint(file_roles *roles, const struct checkpoint_paths *paths,
                           struct error *err)
{
    g_autofree char *lock = checkpoint_lock_name(paths->latest);
    g_auto(GStrv) leftovers = checkpoint_leftovers(paths->latest);
    bool ok = roles_write(roles, paths->latest, FILE_REPLACED, "the checkpoint", err) &&
              roles_write(roles, paths->previous, FILE_REPLACED, "the previous checkpoint", err) &&
              roles_write(roles, lock, FILE_REPLACED, "the checkpoint's lock", err);
    for (char **leftover = leftovers; ok && *leftover; leftover++)
        ok = roles_write(roles, *leftover, FILE_REPLACED,
                         "an unfinished checkpoint that the run removes", err);
    return ok;
}

/* Every level's file is either written or removed. */
static bool add_front(file_roles *roles, const struct options *options, struct error *err)
{
    for (unsigned level = 0; level <= MAX_LEVELS; level++) {
        g_autofree char *path =
            level < MAX_LEVELS ? front_path(options, level) : front_table_path(options);
        if (!roles_write(roles, path, FILE_REPLACED, "a file of --pareto", err) ||
            !spare_checkpoint(path, err))
            return false;
    }
    return true;
}

static bool check_roles(const struct options *options, const char *from,
                        const struct checkpoint_paths *paths, struct error *err)
{
    g_autoptr(file_roles) roles = roles_new();
    if (!options->spec)
        roles_read(roles, options->operands[0], FILE_READ, "the specification");
    roles_read(roles, options->library, FILE_READ, library_role);
    roles_read(roles, options->weights, FILE_READ, "the --weights file");
    roles_read(roles, options->test, FILE_READ, "the --test table");
    roles_read(roles, options->config, FILE_READ, config_role);
    roles_read(roles, from, FILE_READ_FIRST, "the --from circuit");
    for (size_t i = 0; i < options->output.count; i++)
        if (!roles_write(roles, options->output.items[i], FILE_OUTPUT, output_role, err))
            return false;
    return (!paths->latest || add_checkpoint(roles, paths, err)) &&
           (!options->pareto || add_front(roles, options, err)) &&
           roles_write(roles, options->log, FILE_OVERWRITTEN, "the log", err);
}

bool paths_check(const struct options *options, struct checkpoint_paths *paths, struct error *err)
{
    return (!options->checkpoint || check_checkpoint(options->checkpoint, paths, err)) &&
           check_roles(options, options->from, paths, err) && check_outputs(options, err) &&
           (!options->log ||
            (path_check_writable(options->log, err) && spare_checkpoint(options->log, err)));
}

static bool check_frame(const struct options *options, const char *path, const struct frame *frame,
                        struct error *err)
{
    const struct write_options writing = champion_writing(options, path, NULL);
    return frame_fits_format(frame, path, &writing, err);
}

bool paths_check_frame(const struct options *options, const struct frame *frame, struct error *err)
{
    for (size_t i = 0; i < options->output.count; i++)
        if (!check_frame(options, options->output.items[i], frame, err))
            return false;
    g_autofree char *front = options->pareto ? front_path(options, 0) : NULL;
    return (options->output.count || check_frame(options, "-", frame, err)) &&
           (!front || check_frame(options, front, frame, err));
}

static void question_format(const struct options *options, const char *path,
                            const struct technology *technology, struct warner warner)
{
    struct write_options writing = champion_writing(options, path, NULL);
    writing.technology = technology;
    warn_of_lost_cells(path, &writing, warner);
}

void paths_question_formats(const struct options *options, const struct technology *technology,
                            struct warner warner)
{
    for (size_t i = 0; i < options->output.count; i++)
        question_format(options, options->output.items[i], technology, warner);
    g_autofree char *front = options->pareto ? front_path(options, 0) : NULL;
    if (front || (!options->output.count && !options->json))
        question_format(options, front ? front : "-", technology, warner);
}

bool paths_check_resumed(const struct options *options, const struct checkpoint_paths *paths,
                         struct error *err)
{
    return check_roles(options, NULL, paths, err);
}

bool paths_replace_from(const struct options *options)
{
    bool replaces = false;
    for (size_t i = 0; options->from && i < options->output.count; i++) {
        const char *output = options->output.items[i];
        replaces |= !path_is_stream(output) && same_true_name(output, options->from);
    }
    return replaces;
}

bool paths_check_output(const struct options *options, const char *output, struct error *err)
{
    g_autoptr(file_roles) roles = roles_new();
    roles_read(roles, options->config, FILE_READ, config_role);
    roles_read(roles, options->library, FILE_READ, library_role);
    roles_read(roles, options->operands[0], FILE_READ_FIRST, "the input");
    return spare_checkpoint(output, err) &&
           roles_write(roles, output, FILE_OUTPUT, output_role, err);
}

void paths_free(struct checkpoint_paths *paths)
{
    g_free(paths->latest);
    g_free(paths->previous);
    *paths = (struct checkpoint_paths){0};
}
