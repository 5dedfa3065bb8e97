#include "run/outputs.h"

#include "core/clock.h"
#include "io/replacement.h"
#include "run/champion_file.h"
#include "run/pareto.h"

#include <string.h>

/* The pause after a write is this many times its length, so writing takes at most 2% of a run. */
enum { PAUSE_FACTOR = 50 };

void outputs_outdate(struct outputs *outputs, unsigned levels)
{
    outputs->verifier->passed &= ~levels;
    if (levels & 1) {
        outputs->best_unwritten = true;
        outputs->best_is_safe = false;
    }
    outputs->front_unwritten |= levels && outputs->options->pareto;
}

static bool write_output(const struct outputs *outputs, const char *path, struct error *err)
{
    const struct options *options = outputs->options;
    const struct checkpoint *record = outputs->verifier->record;
    if (!verify_level(outputs->verifier, 0, err))
        return false;
    if (strcmp(path, "-") != 0)
        return champion_write(record, 0, options, path, outputs->patience, err);
    g_autoptr(GString) text = champion_text(record, options, options->output_format, err);
    return text && listener_output(outputs->listener, text->str, text->len, err);
}

/* Returns whether all of that kind took it. */
static bool write_best(struct outputs *outputs, bool to_streams, struct failure *failure)
{
    const option_list *paths = &outputs->options->output;
    bool all_written = true;
    for (size_t i = 0; i < paths->count; i++) {
        if (path_is_stream(paths->items[i]) != to_streams)
            continue;
        struct error err;
        const bool written = write_output(outputs, paths->items[i], &err);
        if (!written)
            failure_note(failure, &err);
        outputs->best_is_safe |= written;
        all_written &= written;
    }
    return all_written;
}

void outputs_send(struct outputs *outputs, struct failure *failure)
{
    if (outputs->verifier->record->champions[0].found)
        write_best(outputs, true, failure);
}

void outputs_write(struct outputs *outputs, bool last, struct failure *failure)
{
    struct verifier *verifier = outputs->verifier;
    const double start = clock_seconds();
    if (!last &&
        (start < outputs->next_write || !(outputs->best_unwritten || outputs->front_unwritten)))
        return;
    struct error err;
    if (last && !verify_all_levels(verifier, &err))
        failure_note(failure, &err);
    if (verifier->record->champions[0].found && outputs->best_unwritten)
        outputs->best_unwritten = !write_best(outputs, false, failure);
    if (outputs->front_unwritten && !(verify_all_levels(verifier, &err) &&
                                      front_write(verifier->record, outputs->options,
                                                  verifier->goal->number, outputs->patience, &err)))
        failure_note(failure, &err);
    outputs->front_unwritten = false;
    const double took = clock_seconds() - start;
    outputs->longest_write = MAX(outputs->longest_write, took);
    outputs->next_write = start + MAX(PAUSE_FACTOR * took, outputs->least_pause);
}
