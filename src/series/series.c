#include "series/series.h"

#include "core/memory.h"
#include "io/lock_file.h"
#include "run/machine.h"
#include "run/stopping.h"
#include "series/cohort.h"
#include "series/journal.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { BEAT_SECONDS = 1 };

struct course {
    struct series *series;
    struct ranks *ranks;
    bool leads;
    struct plan plan;
    struct journal journal;
    bool *is_heard; /* for each specification, by rank 0 */
    size_t left;    /* of this rank's share */
};

static void tell(struct course *course, size_t index, struct finding *finding)
{
    course->is_heard[index] = true;
    course->series->hear(index, finding, course->series->warner.context);
}

static void tell_line(struct course *course, size_t index, json_object *line)
{
    const struct series *series = course->series;
    tell(course, index,
         series->wants_circuits && line_text(line, "file")
             ? finding_recall(&course->plan, series->specs + index, line)
             : finding_new(json_object_get(line)));
}

/* JSON holds only valid UTF-8, which a file's name need not be. */
static json_object *line_for(GHashTable *lines, const struct spec *spec)
{
    g_autofree char *table = g_utf8_make_valid(spec->name, -1);
    g_autofree char *name = plan_name(table);
    return g_hash_table_lookup(lines, name);
}

static bool still_holds(const struct plan *plan, const struct spec *spec, json_object *line)
{
    const char *saved = line_text(line, "fingerprint");
    if (!saved)
        return false;
    g_autofree char *path = plan_path(plan, spec->name);
    g_autofree char *present = fingerprint_end(fingerprint_begin(plan, spec), path);
    return strcmp(saved, present) == 0;
}

/* Rank 0 takes the folder, and tells what earlier series have done. */
static bool open_folder(struct course *course, struct error *err)
{
    struct series *series = course->series;
    const char *folder = course->plan.folder;
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return refuse(err, "cannot make the folder '%s': %s", folder, g_strerror(errno));
    g_autofree char *lock = g_build_filename(folder, "results.jsonl.lock", NULL);
    g_autofree char *subject = g_strdup_printf("the folder '%s'", folder);
    series->lock = lock_file_take(lock, subject, BEAT_SECONDS, err);
    g_autoptr(GHashTable) lines = series->lock ? journal_gather(folder, err) : NULL;
    for (size_t n = 0; lines && n < series->count; n++) {
        json_object *line = line_for(lines, series->specs + n);
        if (still_holds(&course->plan, series->specs + n, line)) {
            g_autofree char *path = plan_path(&course->plan, series->specs[n].name);
            json_put_text(line, "table", series->specs[n].name);
            json_put_text(line, "file", path);
            tell_line(course, n, line);
        }
    }
    return lines != NULL;
}

/* Rank 0 tells what the others have done. */
static bool close_folder(struct course *course, const uint64_t *is_done, struct error *err)
{
    const struct series *series = course->series;
    g_autoptr(GHashTable) lines =
        lock_file_confirm(series->lock, err) ? journal_gather(course->plan.folder, err) : NULL;
    for (size_t n = 0; lines && n < series->count; n++) {
        if (!is_done[n] || course->is_heard[n])
            continue;
        json_object *line = line_for(lines, series->specs + n);
        if (!line)
            return fail(err, "the result of '%s' is not in '%s'; all ranks must share that folder",
                        series->specs[n].name, course->plan.folder);
        tell_line(course, n, line);
    }
    return lines != NULL;
}

static bool take(struct member *member, void *context, struct error *err)
{
    struct course *course = context;
    const size_t index = member->index;
    struct finding *finding = member_finish(member, course->series->warner);
    const bool ok = !course->plan.folder || journal_append(&course->journal, finding->json, err);
    if (ok && course->leads)
        tell(course, index, finding);
    else
        finding_free(finding);
    course->is_heard[index] = ok;
    course->left--;
    return ok;
}

/* Dealt like cards, since neighbours in a list tend to be equally hard. */
static GArray *own_share(const struct course *course)
{
    GArray *indices = g_array_new(false, false, sizeof(size_t));
    size_t dealt = 0;
    for (size_t n = 0; n < course->series->count; n++)
        if (!course->is_heard[n] &&
            dealt++ % ranks_count(course->ranks) == ranks_self(course->ranks))
            g_array_append_val(indices, n);
    return indices;
}

static enum outcome solve_share(struct course *course, const struct machine *machine,
                                struct error *err)
{
    struct series *series = course->series;
    const char *folder = course->plan.folder;
    g_autoptr(GArray) indices = own_share(course);
    course->left = indices->len;
    enum outcome outcome = OUTCOME_FAILED;
    if (!folder || journal_open(&course->journal, folder, ranks_self(course->ranks), err))
        outcome = share_solve(&(struct share){&course->plan, machine, &series->deadline,
                                              series->specs, indices, take, course},
                              err);
    journal_close(&course->journal);
    if (outcome == OUTCOME_FAILED)
        return outcome;
    return course->left ? OUTCOME_STOPPED : OUTCOME_DONE;
}

static bool check_ranks(const struct course *course, struct error *err)
{
    uint64_t count = course->series->count;
    ranks_broadcast(course->ranks, 0, &count, sizeof count);
    if (count != course->series->count)
        return refuse(err, "the ranks have different numbers of tables");
    return course->plan.folder || ranks_count(course->ranks) == 1 ||
           refuse(err, "a batch on several ranks needs a folder, as its \"output\"");
}

static enum outcome follow(struct course *course, const struct machine *machine, struct error *err)
{
    struct ranks *ranks = course->ranks;
    const size_t count = course->series->count;
    const bool keeps_folder = course->leads && course->plan.folder;
    if (!ranks_agree(ranks, !keeps_folder || open_folder(course, err), err))
        return OUTCOME_FAILED;
    ranks_broadcast(ranks, 0, course->is_heard, count * sizeof *course->is_heard);
    const enum outcome outcome = ranks_worst_outcome(ranks, solve_share(course, machine, err), err);
    if (outcome == OUTCOME_FAILED)
        return outcome;
    g_autofree uint64_t *is_done = allocate(count, sizeof *is_done);
    for (size_t n = 0; n < count; n++)
        is_done[n] = course->is_heard[n];
    ranks_sum(ranks, is_done, count);
    return ranks_agree(ranks, !keeps_folder || close_folder(course, is_done, err), err)
               ? outcome
               : OUTCOME_FAILED;
}

enum outcome series_solve(struct series *series, struct ranks *ranks, struct error *err)
{
    const struct options *options = series->options;
    if (options->given[OPTION_WALLTIME])
        deadline_hasten(&series->deadline,
                        series->birth + options->walltime - walltime_margin(options->walltime));
    struct course course = {.series = series,
                            .ranks = ranks,
                            .leads = ranks_self(ranks) == 0,
                            .is_heard = allocate(series->count, sizeof(bool))};
    struct ranks *alone = ranks_alone();
    struct machine machine = {0};
    const bool planned = plan_make(&course.plan, options, series->specs, series->count,
                                   course.leads ? series->warner : (struct warner){0}, err);
    const bool ok = ranks_agree(ranks, planned, err) &&
                    ranks_agree(ranks, check_ranks(&course, err), err) &&
                    machine_open_apart(&machine, ranks, alone, options, err);
    const enum outcome outcome = ok ? follow(&course, &machine, err) : OUTCOME_FAILED;
    series_abandon(series);
    machine_close(&machine);
    ranks_finish(alone);
    plan_free(&course.plan);
    free(course.is_heard);
    return outcome;
}

void series_abandon(struct series *series)
{
    lock_file_release(g_steal_pointer(&series->lock));
}
