#include "run/source.h"

#include "core/network.h"
#include "core/score.h"
#include "io/checkpoint/read.h"
#include "run/settings.h"
#include "run/verifying.h"

#include <glib.h>
#include <string.h>

static const char checkpoint_format[] = "checkpoint";

/* The file has a library, and its settings give any other technology. */
static bool settle_technology(struct checkpoint *run, struct goal *goal, struct error *err)
{
    if (run->library)
        goal->gates = (struct gate_set){.technology = g_steal_pointer(&run->library)};
    run->technology = goal->gates.technology;
    return run->is_mapped == (run->technology != NULL) ||
           refuse(err, "its circuits do not fit its settings");
}

bool source_read_checkpoint(struct checkpoint *run, struct goal *goal, const char *path,
                            struct error *err)
{
    *goal = (struct goal){0};
    if (checkpoint_read(run, path, err) != CHECKPOINT_SOUND)
        return false;
    struct options options = options_default();
    const struct saved_champion *best = &run->champions[0];
    bool ok = options_from_checkpoint(&options, run, err) &&
              goal_from_options(goal, &options, err) && settle_technology(run, goal, err);
    if (options.max_depth == COUNT_IS_WORD)
        goal->bounds.max_depth = best->bounds.max_depth;
    struct score score;
    ok = ok && (!best->found || record_judge(run, &best->circuit, goal, &score, err));
    options_free(&options);
    if (ok)
        return true;
    checkpoint_free(run);
    goal_free(goal);
    return fail_context(err, "%s", path);
}

struct design design_from_checkpoint(struct checkpoint *run)
{
    struct design design = {.format = checkpoint_format,
                            .has_table = !run->is_wide,
                            .has_circuit = run->champions[0].found,
                            .circuit = run->champions[0].circuit,
                            .frame = g_steal_pointer(&run->frame)};
    if (design.has_table) {
        design.table = run->table;
        run->table = (struct table){0};
        free(g_steal_pointer(&design.table.weights)); /* they are part of the run's goal */
    }
    run->champions[0].circuit = (struct circuit){0};
    return design;
}

bool source_read(struct design *design, const char *source, const struct read_options *reading,
                 struct error *err)
{
    if (!checkpoint_recognize(source))
        return design_read(design, source, reading, err);
    struct checkpoint run;
    struct goal goal;
    if (!source_read_checkpoint(&run, &goal, source, err))
        return false;
    *design = design_from_checkpoint(&run);
    checkpoint_free(&run);
    goal_free(&goal);
    if (!reading->technology ||
        !circuit_measure(&design->circuit, &(struct gate_set){.technology = reading->technology})
             .in_set)
        circuit_drop_network(&design->circuit);
    return design->has_table || design_need_circuit(design, source, err);
}

bool source_read_circuit(struct design *design, const char *source, const char *top,
                         const struct technology *technology, struct warner warner,
                         struct error *err)
{
    const struct read_options reading = {.by_extension = true,
                                         .top = top,
                                         .top_is_shared = true,
                                         .defer_table = true,
                                         .technology = technology,
                                         .warner = warner};
    return source_read(design, source, &reading, err) && design_need_circuit(design, source, err);
}

enum outcome source_need_table(struct design *design, const char *source,
                               const struct deadline *deadline, struct error *err)
{
    if (!design->has_table && !design_need_circuit(design, source, err))
        return OUTCOME_FAILED;
    const enum outcome outcome = design_need_table(design, deadline, err);
    if (outcome == OUTCOME_FAILED)
        fail_context(err, "%s", source);
    return outcome;
}

bool design_need_circuit(const struct design *design, const char *source, struct error *err)
{
    if (design->has_circuit)
        return true;
    if (strcmp(design->format, checkpoint_format) == 0)
        return refuse(err, "the run in '%s' has no circuit that meets its goal yet", source);
    return refuse(err, "'%s' is a table, and a circuit is needed here; 'evogate run' finds one",
                  source);
}

bool spare_checkpoint(const char *path, struct error *err)
{
    return !checkpoint_recognize(path) ||
           refuse(err, "'%s' is a checkpoint; write to another name, or remove it first", path);
}
