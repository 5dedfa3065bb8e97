#include "series/plan.h"

#include "io/builtins.h"
#include "io/formats.h"
#include "run/file_roles.h"
#include "run/settings.h"
#include "run/stopping.h"

#include <string.h>

char *plan_name(const char *spec)
{
    char *name = g_path_get_basename(spec);
    if (names_builtin(spec))
        return g_strdelimit(name, ":", '-');
    char *dot = strrchr(name, '.');
    if (dot && dot > name)
        *dot = '\0';
    return name;
}

char *plan_path(const struct plan *plan, const char *spec)
{
    if (!plan->folder)
        return NULL;
    g_autofree char *name = plan_name(spec);
    g_autofree char *file =
        g_strdup_printf("%s%.*s", name, (int)strcspn(plan->extension, " "), plan->extension);
    return g_build_filename(plan->folder, file, NULL);
}

static void add_bytes(GChecksum *sum, const void *bytes, size_t size)
{
    const uint64_t length = GUINT64_TO_LE(size);
    g_checksum_update(sum, (const guchar *)&length, sizeof length);
    g_checksum_update(sum, bytes, (gssize)size);
}

static void add_text(GChecksum *sum, const char *text)
{
    add_bytes(sum, text, strlen(text));
}

static void add_file(GChecksum *sum, const char *path)
{
    g_autofree char *bytes = NULL;
    size_t size = 0;
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR) && g_file_get_contents(path, &bytes, &size, NULL))
        add_bytes(sum, bytes, size);
}

GChecksum *fingerprint_begin(const struct plan *plan, const struct spec *spec)
{
    GChecksum *sum = g_checksum_copy(plan->settings);
    if (spec->contents)
        add_bytes(sum, spec->contents, spec->size);
    else if (names_builtin(spec->name))
        add_text(sum, spec->name);
    else
        add_file(sum, spec->name);
    return sum;
}

char *fingerprint_end(GChecksum *sum, const char *circuit_path)
{
    enum { DIGITS = 32 };
    add_file(sum, circuit_path);
    char *digits = g_strndup(g_checksum_get_string(sum), DIGITS);
    g_checksum_free(sum);
    return digits;
}

static bool names_file(enum option_id id)
{
    return option_table[id].type == TYPE_text && g_strcmp0(option_table[id].value, "FILE") == 0;
}

/* Only what is given counts, so that a later version's new options change nothing. */
static GChecksum *sum_of_settings(const struct options *options)
{
    GChecksum *sum = g_checksum_new(G_CHECKSUM_SHA256);
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        const bool matters = option_table[id].traits & (TRAIT_FIXED | TRAIT_REPEATED) ||
                             id == OPTION_TIME || id == OPTION_EPOCHS || id == OPTION_TARGET;
        g_autofree char *value = option_value_text(options, id);
        if (!matters || !options->given[id] || !value)
            continue;
        add_text(sum, option_table[id].name);
        if (names_file(id))
            add_file(sum, value);
        else
            add_text(sum, value);
    }
    return sum;
}

/* What would fail every run fails the series, once. */
static bool check_options(const struct options *options, struct warner warner, struct error *err)
{
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        const char *name = option_table[id].name;
        if (options->given[id] && !option_applies(id, COMMAND_BATCH))
            return refuse(err, "a batch has no option '%s'", name);
        g_autofree char *path = names_file(id) ? option_value_text(options, id) : NULL;
        if (path && id != OPTION_CONFIG && path_is_stream(path))
            return refuse(err, "--%s: a batch reads it for each table, so it must be a plain file",
                          name);
    }
    if (options->output.count > 1)
        return refuse(err, "a batch writes to one folder, so give -o once");
    struct goal goal;
    const bool ok = goal_read(&goal, options, warner, err);
    goal_free(&goal);
    return ok;
}

static bool choose_extension(struct plan *plan, struct error *err)
{
    const char *name = plan->options.output_format ? plan->options.output_format : "blif";
    enum format_kind kind = FORMAT_CIRCUIT;
    if (!format_for_writing("--output-format", &(struct write_options){.format = name}, &kind, err))
        return false;
    plan->extension = format_named(name)->extensions;
    return (kind == FORMAT_CIRCUIT && *plan->extension) ||
           refuse(err, "--output-format %s is not for files of circuits: try blif or verilog",
                  name);
}

static bool check_spec(const struct plan *plan, const struct spec *spec, GHashTable *names,
                       struct error *err)
{
    const bool is_file = !spec->contents && !names_builtin(spec->name);
    if (is_file && path_is_stream(spec->name))
        return refuse(err, "'%s' is not a plain file, and a batch may read it twice", spec->name);
    if (!plan->folder)
        return true;
    g_autofree char *home = g_path_get_dirname(spec->name);
    if (is_file && same_true_name(home, plan->folder))
        return refuse(err, "'%s' is in the folder of -o; give the circuits a folder of their own",
                      spec->name);
    char *name = plan_name(spec->name);
    const char *other = g_hash_table_lookup(names, name);
    g_hash_table_insert(names, name, (void *)spec->name);
    g_autofree char *path = other ? plan_path(plan, spec->name) : NULL;
    return !other ||
           refuse(err, "'%s' and '%s' would both be written to '%s'", other, spec->name, path);
}

static void drop_list(option_list *list)
{
    g_strfreev(list->items);
    *list = (option_list){0};
}

bool plan_make(struct plan *plan, const struct options *options, const struct spec *specs,
               size_t count, struct warner warner, struct error *err)
{
    *plan = (struct plan){.options = options_copy(options),
                          .folder = options->output.count ? options->output.items[0] : NULL};
    drop_list(&plan->options.output);
    drop_list(&plan->options.specs);
    plan->options.given[OPTION_WALLTIME] = false;
    if (!check_options(options, warner, err) || !choose_extension(plan, err))
        return false;
    if (!has_stop_condition(options)) {
        plan->options.epochs = DEFAULT_BATCH_EPOCHS;
        plan->options.given[OPTION_EPOCHS] = true;
    }
    plan->settings = sum_of_settings(&plan->options);
    g_autoptr(GHashTable) names = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (size_t n = 0; n < count; n++)
        if (!check_spec(plan, specs + n, names, err))
            return false;
    return true;
}

void plan_free(struct plan *plan)
{
    options_free(&plan->options);
    g_checksum_free(plan->settings);
}
