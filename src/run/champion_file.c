#include "run/champion_file.h"

#include "core/memory.h"
#include "io/format.h"
#include "io/replacement.h"
#include "run/settings.h"
#include "run/version.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* The folder of --pareto has no bearing on the circuits, so the command names a fixed one. */
static char *command_text(const struct options *options, uint64_t epochs)
{
    if (options->known_command)
        return g_strdup(options->known_command);
    struct options repeated = *options;
    char folder[] = "front";
    repeated.pareto = options->pareto ? folder : NULL;
    return options_repeat_command(&repeated, epochs);
}

char *run_repeat_command(const struct options *options, uint64_t epochs)
{
    return options->from_is_replaced ? NULL : command_text(options, epochs);
}

char *size_text(struct circuit_size size, const struct technology *technology)
{
    const char *plural = size.gates == 1 ? "" : "s";
    if (technology && !size.in_set)
        return g_strdup_printf("%u two-input gate%s, depth %u", size.gates, plural, size.depth);
    if (technology_is_library(technology))
        return g_strdup_printf("%u cell%s, area %.12g, delay %.12g", size.gates, plural,
                               (double)size.cost / COST_SCALE, (double)size.delay / DELAY_SCALE);
    GString *text = g_string_new("");
    g_string_printf(text, "%u %s%s, depth %u", size.gates, technology_noun(technology), plural,
                    size.depth);
    if (size.cost != (uint64_t)size.gates * COST_SCALE)
        g_string_append_printf(text, ", cost %.12g", (double)size.cost / COST_SCALE);
    return g_string_free(text, false);
}

/* No time, host or device: equal runs write equal bytes. */
static char *provenance(const struct checkpoint *record, unsigned level,
                        const struct options *options)
{
    const struct saved_champion *champion = &record->champions[level];
    g_autofree char *size = size_text(champion->size, record->technology);
    g_autofree char *command = command_text(options, champion->epoch);
    const bool repeats = !options->from_is_replaced;
    return g_strdup_printf(
        "%s. Evolved and %s by evogate " EVOGATE_VERSION ". %s\n%s", size, checkpoint_proof(record),
        repeats ? "To repeat it:" : "The run has replaced its --from file. Its arguments were:",
        repeats ? command : command + strlen("evogate run "));
}

/* A stream such as "-" or /dev/null has no extension to go by, and gets BLIF unless told. */
struct write_options champion_writing(const struct options *options, const char *path,
                                      const char *comment)
{
    struct write_options writing = writing_from_options(options, comment);
    if (!writing.format && path_is_stream(path) && !*path_extension(path))
        writing.format = "blif";
    return writing;
}

bool champion_write(const struct checkpoint *record, unsigned level, const struct options *options,
                    const char *path, const struct deadline *patience, struct error *err)
{
    g_autofree char *comment = provenance(record, level, options);
    struct write_options writing = champion_writing(options, path, comment);
    writing.frame = record->frame;
    writing.technology = record->technology;
    writing.patience = patience;
    if (circuit_write(&record->champions[level].circuit, path, &writing, err))
        return true;
    err->kind = ERROR_FAILURE;
    return false;
}

GString *champion_text(const struct checkpoint *record, const struct options *options,
                       const char *format, struct error *err)
{
    char *bytes = NULL;
    size_t size = 0;
    const struct replacement memory = {.path = "-", .stream = open_memstream(&bytes, &size)};
    if (!memory.stream) {
        fail(err, "cannot write '-': %s", g_strerror(errno));
        return NULL;
    }
    g_autofree char *comment = provenance(record, 0, options);
    struct write_options writing = writing_from_options(options, comment);
    writing.frame = record->frame;
    writing.technology = record->technology;
    const bool ok = format_named(format ? format : "blif")
                        ->write_circuit(&record->champions[0].circuit, &memory, &writing, err);
    if (ferror(memory.stream) || fclose(memory.stream) != 0)
        out_of_memory(size);
    GString *text = ok ? g_string_new_len(bytes, (gssize)size) : NULL;
    free(bytes);
    if (!ok) {
        err->kind = ERROR_FAILURE;
        fail_context(err, "cannot write '-'");
    }
    return text;
}
