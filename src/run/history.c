/* Keeps the record of the run, which is what a checkpoint stores and --log prints. */
#include "cli/json.h"
#include "core/clock.h"
#include "core/memory.h"
#include "io/replacement.h"
#include "run/run.h"

#include <errno.h>
#include <glib.h>
#include <string.h>

static void fail_log(struct run *run)
{
    struct error err;
    fail(&err, "cannot write '%s': %s", run->options.log, g_strerror(errno));
    run_note_failure(run, &err);
}

/* `step` has a circuit's size only if `found`. */
static void log_line(struct run *run, const char *stop, const struct milestone *step, bool found)
{
    if (!run->files.log)
        return;
    json_object *line = json_object_new_object();
    json_put_text(line, "event", stop ? "stop" : "best");
    json_put_count(line, "epoch", step->epoch);
    json_put_real(line, "seconds", step->seconds);
    json_put_count(line, "moves", step->moves);
    json_put_count(line, "level", step->level);
    if (found)
        json_put_size(line, step->size);
    if (stop)
        json_put_text(line, "stop", stop);
    const char *text = json_object_to_json_string_ext(line, JSON_C_TO_STRING_PLAIN);
    if (fprintf(run->files.log, "%s\n", text) < 0 || fflush(run->files.log) != 0)
        fail_log(run);
    json_object_put(line);
}

/* Starting again from the checkpoint's history leaves no gap, and no line of work that was lost. */
void run_open_log(struct run *run)
{
    const char *path = run->options.log;
    if (!path)
        return;
    run->files.log =
        strcmp(path, "-") == 0 ? stdout : fopen(path, path_is_stream(path) ? "a" : "w");
    if (!run->files.log)
        fail_log(run);
    for (size_t i = 0; i < run->record.num_milestones; i++)
        log_line(run, NULL, &run->record.milestones[i], true);
}

static struct milestone milestone_now(const struct checkpoint *record, unsigned level)
{
    return (struct milestone){record->epochs, record->moves, record->seconds, level,
                              record->champions[level].size};
}

void run_close_log(struct run *run)
{
    const struct milestone end = milestone_now(&run->record, 0);
    log_line(run, stop_name(run->stop), &end, run->record.champions[0].found);
    if (run->files.log && run->files.log != stdout && fclose(g_steal_pointer(&run->files.log)) != 0)
        fail_log(run);
}

static void add_milestone(struct run *run, unsigned level)
{
    struct checkpoint *record = &run->record;
    const struct milestone step = milestone_now(record, level);
    record->milestones = reallocate(record->milestones, record->num_milestones + 1, sizeof step);
    record->milestones[record->num_milestones++] = step;
    log_line(run, NULL, &step, true);
}

static bool same_circuit(const struct circuit *a, const struct circuit *b)
{
    return a->num_gates == b->num_gates &&
           memcmp(a->outputs, b->outputs, a->ports.num_outputs * sizeof *a->outputs) == 0 &&
           (!a->num_gates || memcmp(a->gates, b->gates, a->num_gates * sizeof *a->gates) == 0);
}

/* A circuit that comes back from a checkpoint keeps the epoch at which it was found. */
static void record_champion(struct run *run, unsigned level, const struct champion *champion)
{
    struct saved_champion *saved = &run->record.champions[level];
    const bool is_new = !saved->found || !same_circuit(&saved->circuit, &champion->circuit);
    circuit_free(&saved->circuit);
    *saved = (struct saved_champion){.bounds = champion->bounds,
                                     .found = true,
                                     .circuit = circuit_copy(&champion->circuit),
                                     .size = champion->size,
                                     .pedigree = champion->pedigree,
                                     .epoch = is_new ? run->record.epochs : saved->epoch};
    if (is_new)
        add_milestone(run, level);
    run->files.verified[level] = false;
    run->files.best_unwritten |= level == 0;
    run->files.front_unwritten = run->options.pareto != NULL;
}

void run_record(struct run *run)
{
    struct checkpoint *record = &run->record;
    const struct search_status *status = instance_status(run->search);
    if (!record->champions) {
        record->levels = run->settings.levels;
        record->champions = allocate(record->levels, sizeof *record->champions);
    }
    const bool first_look = status->epochs == run->times.first_epoch;
    record->epochs = status->epochs;
    record->moves = status->moves;
    if (!first_look || !run->files.resumed)
        record->seconds = clock_seconds() - run->times.search_start;
    for (unsigned level = 0; level < record->levels; level++) {
        const struct champion *champion = instance_champion(run->search, level);
        record->champions[level].bounds = champion->bounds;
        if (champion->found && (first_look || champion->revision != run->revisions[level]))
            record_champion(run, level, champion);
        run->revisions[level] = champion->revision;
    }
}

/* The timeline has every stride-th epoch, and the stride doubles whenever it would fill up. */
static uint64_t timeline_stride(uint64_t epochs)
{
    uint64_t stride = 1;
    while (epochs / stride >= TIMELINE_FRAMES)
        stride *= 2;
    return stride;
}

/* Each rank fills in its own islands and leaves zeros elsewhere, so a sum gathers them. */
static void gather_views(const struct run *run, struct frame *frame)
{
    union {
        struct island_view views[TIMELINE_ISLANDS];
        uint64_t words[TIMELINE_ISLANDS * sizeof(struct island_view) / 8];
    } all;
    memset(&all, 0, sizeof all);
    const unsigned islands = run->settings.islands;
    const struct block own = ranks_block(run->ranks, ranks_self(run->ranks), islands);
    for (unsigned column = 0; column < timeline_width(islands); column++) {
        const unsigned local = timeline_island(column, islands) - own.first;
        if (local < own.count)
            all.views[column] = instance_island(run->search, local);
    }
    ranks_sum(run->ranks, all.words, COUNT_OF(all.words));
    memcpy(frame->views, all.views, sizeof frame->views);
}

void run_record_islands(struct run *run, bool always)
{
    const uint64_t epoch = instance_status(run->search)->epochs;
    const uint64_t stride = timeline_stride(epoch);
    if (!run->options.checkpoint || epoch == 0 || (epoch % stride != 0 && !always))
        return;
    struct checkpoint *record = &run->record;
    const double seconds = always ? record->seconds : clock_seconds() - run->times.search_start;
    struct frame frame = {.epoch = epoch, .seconds = seconds};
    gather_views(run, &frame);
    if (!run->leads)
        return;
    size_t kept = 0;
    for (size_t i = 0; i < record->num_frames; i++)
        if (record->frames[i].epoch % stride == 0 && record->frames[i].epoch < epoch)
            record->frames[kept++] = record->frames[i];
    record->frames = reallocate(record->frames, kept + 1, sizeof frame);
    record->frames[kept] = frame;
    record->num_frames = kept + 1;
}
