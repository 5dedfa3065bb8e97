#include "io/checkpoint/write.h"

#include "core/memory.h"
#include "io/checkpoint/store.h"
#include "io/library/library.h"
#include "io/replacement.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define UNFINISHED ".unfinished-"
enum { RANDOM_DIGITS = 8 };

struct checkpoint_writer {
    struct replacement replacement;
    hid_t file;
    unsigned num_blocks;
    bool ok;
    struct error error;
};

static uint64_t microseconds(double seconds)
{
    return (uint64_t)((seconds * 1e6) + 0.5);
}

static bool put_numbers(hid_t file, const char *path, const char *heading, size_t columns,
                        const GArray *numbers)
{
    return store_put_array(file, path, H5T_NATIVE_UINT64, numbers->len / columns, columns,
                           numbers->data) &&
           store_put_label(file, path, "columns", heading);
}

static GArray *new_numbers(void)
{
    return g_array_new(false, false, sizeof(uint64_t));
}

static bool put_words(hid_t file, const char *path, const struct words *words)
{
    return store_put_array(file, path, H5T_NATIVE_UINT32, words->count, 1, words->at);
}

static bool has_common_bounds(const struct bounds *bounds)
{
    return bounds_limit_ands(bounds) || bounds->exact_zero;
}

/* A reader of version 1 would overlook the frame, and write a circuit without its flip-flops. One
 * of version 2 would overlook the cells, the weights and the newer bounds. */
static unsigned oldest_version(const struct checkpoint *run)
{
    const struct bounds *bounds = &run->champions[0].bounds;
    if (run->is_mapped || run->table.weights || has_common_bounds(bounds) ||
        bounds->has[METRIC_MSE] || bounds->has[METRIC_MRE] || bounds->has[METRIC_WCRE])
        return CHECKPOINT_VERSION;
    return run->is_wide || frame_cells(run->frame) ? 2 : 1;
}

static bool put_run(hid_t file, const struct checkpoint *run)
{
    return store_put_label(file, "/", "format", CHECKPOINT_MARK) &&
           store_put_number(file, "/", "version", oldest_version(run)) &&
           store_put_group(file, "/run") && store_put_number(file, "/run", "ranks", run->ranks) &&
           store_put_number(file, "/run", "islands", run->islands) &&
           store_put_number(file, "/run", "population", run->population) &&
           store_put_number(file, "/run", "epochs", run->epochs) &&
           store_put_number(file, "/run", "moves", run->moves) &&
           store_put_number(file, "/run", "microseconds", microseconds(run->seconds)) &&
           store_put_texts(file, "/run/spec", &run->spec, 1, 1) &&
           store_put_texts(file, "/run/command", &run->command, 1, 1) &&
           store_put_texts(file, "/run/device", &run->device, 1, 1) &&
           store_put_texts(file, "/run/stop", &run->stop, 1, 1) &&
           store_put_texts(file, "/run/settings", run->settings, g_strv_length(run->settings) / 2,
                           2);
}

static bool put_columns(hid_t file, const char *path, const struct table *table, unsigned count,
                        const uint64_t *columns)
{
    return store_put_array(file, path, H5T_NATIVE_UINT64, count, table->num_words, columns);
}

static bool put_names(hid_t file, const char *path, const struct ports *ports)
{
    return store_put_texts(file, path, ports->names,
                           ports->names ? ports->num_inputs + ports->num_outputs : 0, 1);
}

static bool put_table(hid_t file, const struct table *table)
{
    const struct ports *ports = &table->ports;
    return store_put_group(file, "/table") &&
           store_put_number(file, "/table", "inputs", ports->num_inputs) &&
           store_put_number(file, "/table", "outputs", ports->num_outputs) &&
           store_put_number(file, "/table", "rows", table->num_rows) &&
           store_put_number(file, "/table", "listed", table->inputs != NULL) &&
           put_names(file, "/table/names", ports) &&
           put_columns(file, "/table/inputs", table, table->inputs ? ports->num_inputs : 0,
                       table->inputs) &&
           put_columns(file, "/table/values", table, ports->num_outputs, table->values) &&
           put_columns(file, "/table/specified", table, ports->num_outputs, table->specified) &&
           (!table->weights || store_put_array(file, "/table/weights", H5T_NATIVE_UINT32,
                                               table->num_rows, 1, table->weights));
}

/* `circuit` may be NULL. */
static bool put_circuit(hid_t file, const char *path, const struct circuit *circuit)
{
    struct words words = {0};
    if (circuit)
        words_put_circuit(&words, circuit);
    const bool ok = put_words(file, path, &words);
    free(words.at);
    return ok;
}

static bool put_netlist(hid_t file, const struct circuit *netlist)
{
    return store_put_group(file, "/netlist") &&
           store_put_number(file, "/netlist", "inputs", netlist->ports.num_inputs) &&
           store_put_number(file, "/netlist", "outputs", netlist->ports.num_outputs) &&
           put_names(file, "/netlist/names", &netlist->ports) &&
           put_circuit(file, "/netlist/circuit", netlist);
}

static bool put_specification(hid_t file, const struct checkpoint *run)
{
    size_t size = 0;
    g_autofree void *frame = run->frame ? frame_pack(run->frame, &size) : NULL;
    return (run->is_wide ? put_netlist(file, &run->netlist) : put_table(file, &run->table)) &&
           (!frame || store_put_array(file, "/run/frame", H5T_NATIVE_UINT8, size, 1, frame));
}

/* A row of /best/levels has room for one error bound. */
static bool put_further_bounds(hid_t file, const struct checkpoint *run)
{
    g_autoptr(GArray) numbers = new_numbers();
    for (unsigned level = 0; level < run->levels; level++) {
        const struct bounds *bounds = &run->champions[level].bounds;
        EACH_METRIC (metric) {
            const uint64_t row[BOUND_COLUMNS] = {level, metric, bounds->millionths[metric]};
            if (bounds->has[metric] && metric != bounds_first_metric(bounds))
                g_array_append_vals(numbers, row, BOUND_COLUMNS);
        }
    }
    return !numbers->len ||
           put_numbers(file, "/best/further_bounds", BOUND_HEADING, BOUND_COLUMNS, numbers);
}

static bool put_common_bounds(hid_t file, const struct bounds *bounds)
{
    const uint64_t row[COMMON_BOUND_COLUMNS] = {bounds->max_ands, bounds->max_and_depth,
                                                bounds->exact_zero};
    g_autoptr(GArray) numbers = g_array_append_vals(new_numbers(), row, COMMON_BOUND_COLUMNS);
    return !has_common_bounds(bounds) ||
           put_numbers(file, "/best/common_bounds", COMMON_BOUND_HEADING, COMMON_BOUND_COLUMNS,
                       numbers);
}

static bool put_champions(hid_t file, const char *group, const struct saved_champion *champions,
                          unsigned count)
{
    g_autofree char *levels_path = g_strconcat(group, "/levels", NULL);
    g_autofree char *hops_path = g_strconcat(group, "/hops", NULL);
    g_autofree char *circuits_path = g_strconcat(group, "/circuits", NULL);
    g_autoptr(GArray) levels = new_numbers();
    g_autoptr(GArray) hops = new_numbers();
    struct words circuits = {0};
    for (unsigned level = 0; level < count; level++) {
        const struct saved_champion *best = &champions[level];
        const struct pedigree *line = &best->pedigree;
        const enum error_metric metric = bounds_first_metric(&best->bounds);
        const uint64_t row[CHAMPION_COLUMNS] = {best->bounds.max_depth,
                                                metric,
                                                best->bounds.millionths[metric],
                                                best->found,
                                                best->epoch,
                                                best->size.gates,
                                                best->size.cost,
                                                best->size.depth,
                                                line->start,
                                                line->birth_epoch,
                                                line->island,
                                                line->num_hops};
        g_array_append_vals(levels, row, CHAMPION_COLUMNS);
        for (const struct hop *hop = line->hops; hop < line->hops + PEDIGREE_HOPS; hop++) {
            const uint64_t step[HOP_COLUMNS] = {hop->epoch, hop->from, hop->to, hop->kind};
            g_array_append_vals(hops, step, HOP_COLUMNS);
        }
        if (best->found)
            words_put_circuit(&circuits, &best->circuit);
    }
    const bool ok = store_put_group(file, group) &&
                    put_numbers(file, levels_path, CHAMPION_HEADING, CHAMPION_COLUMNS, levels) &&
                    put_numbers(file, hops_path, HOP_HEADING, HOP_COLUMNS, hops) &&
                    put_words(file, circuits_path, &circuits);
    free(circuits.at);
    return ok;
}

static bool put_milestones(hid_t file, const struct checkpoint *run)
{
    g_autoptr(GArray) numbers = new_numbers();
    g_autoptr(GArray) ands = new_numbers();
    for (size_t i = 0; i < run->num_milestones; i++) {
        const struct milestone *step = &run->milestones[i];
        const uint64_t row[MILESTONE_COLUMNS] = {
            step->epoch,     step->moves,      microseconds(step->seconds),
            step->level,     step->size.gates, step->size.cost,
            step->size.depth};
        g_array_append_vals(numbers, row, MILESTONE_COLUMNS);
        const uint64_t of_ands[ANDS_COLUMNS] = {step->size.ands, step->size.and_depth};
        g_array_append_vals(ands, of_ands, ANDS_COLUMNS);
    }
    return put_numbers(file, "/history/best", MILESTONE_HEADING, MILESTONE_COLUMNS, numbers) &&
           put_numbers(file, "/history/ands", ANDS_HEADING, ANDS_COLUMNS, ands);
}

static bool put_timeline(hid_t file, const struct checkpoint *run)
{
    g_autoptr(GArray) times = new_numbers();
    g_autoptr(GArray) views = new_numbers();
    for (size_t i = 0; i < run->num_frames; i++) {
        const struct timeline_frame *frame = &run->frames[i];
        const uint64_t time[FRAME_COLUMNS] = {frame->epoch, microseconds(frame->seconds)};
        g_array_append_vals(times, time, FRAME_COLUMNS);
        for (unsigned column = 0; column < timeline_width(run->islands); column++) {
            const struct island_view *view = &frame->views[column];
            const uint64_t row[VIEW_COLUMNS] = {view->start,
                                                view->level,
                                                view->gates,
                                                view->sample_rows,
                                                view->temperature_thousandths,
                                                view->correct};
            g_array_append_vals(views, row, VIEW_COLUMNS);
        }
    }
    return put_numbers(file, "/history/frames", FRAME_HEADING, FRAME_COLUMNS, times) &&
           put_numbers(file, "/history/islands", VIEW_HEADING, VIEW_COLUMNS, views);
}

static bool put_networks(hid_t file, const struct checkpoint *run)
{
    struct words best = {0}, from = {0};
    for (unsigned level = 0; level < run->levels; level++)
        if (run->champions[level].found)
            words_put_network(&best, run->champions[level].circuit.network);
    if (run->has_from && run->from.network)
        words_put_network(&from, run->from.network);
    const bool ok = put_words(file, "/cells/best", &best) && put_words(file, "/cells/from", &from);
    free(best.at);
    free(from.at);
    return ok;
}

static bool put_delays(hid_t file, const struct checkpoint *run)
{
    g_autoptr(GArray) levels = new_numbers();
    g_autoptr(GArray) history = new_numbers();
    for (unsigned level = 0; level < run->levels; level++) {
        const struct saved_champion *best = &run->champions[level];
        const uint64_t row[DELAY_COLUMNS] = {best->bounds.max_delay, best->size.delay};
        g_array_append_vals(levels, row, DELAY_COLUMNS);
    }
    for (size_t i = 0; i < run->num_milestones; i++)
        g_array_append_val(history, run->milestones[i].size.delay);
    return put_numbers(file, "/cells/levels", DELAY_HEADING, DELAY_COLUMNS, levels) &&
           put_numbers(file, "/cells/history", "delay_thousandths", 1, history);
}

static bool put_library(hid_t file, const struct technology *library)
{
    size_t size = 0;
    g_autofree void *bytes = library_pack(library, &size);
    return store_put_array(file, "/cells/library", H5T_NATIVE_UINT8, size, 1, bytes);
}

static bool put_mapping(hid_t file, const struct checkpoint *run)
{
    static const char two_input[] = "/cells/two_input";
    const struct saved_mapping *mapping = &run->mapping;
    return store_put_group(file, "/cells") && put_networks(file, run) && put_delays(file, run) &&
           (!technology_is_library(run->technology) || put_library(file, run->technology)) &&
           put_champions(file, two_input, &mapping->two_input, 1) &&
           store_put_number(file, two_input, "epochs", mapping->two_input_epochs) &&
           store_put_number(file, two_input, "moves", mapping->two_input_moves) &&
           store_put_array(file, "/cells/search", H5T_NATIVE_UINT32, mapping->num_words, 1,
                           mapping->words);
}

static bool put_record(hid_t file, const struct checkpoint *run)
{
    return put_run(file, run) &&
           put_circuit(file, "/run/from", run->has_from ? &run->from : NULL) &&
           put_specification(file, run) &&
           put_champions(file, "/best", run->champions, run->levels) &&
           put_further_bounds(file, run) && put_common_bounds(file, &run->champions[0].bounds) &&
           (!run->is_mapped || put_mapping(file, run)) && store_put_group(file, "/history") &&
           put_milestones(file, run) && put_timeline(file, run) &&
           store_put_group(file, "/populations") && store_put_group(file, "/search") &&
           store_put_number(file, "/search", "version", run->state_version) &&
           store_put_array(file, "/search/shared", H5T_NATIVE_UINT8, run->state_size, 1,
                           run->state);
}

/* HDF5 keeps the cause to itself, but the system call that failed has left it in errno. */
static void note_outcome(struct checkpoint_writer *writer, bool succeeded)
{
    if (writer->ok && !succeeded)
        writer->ok = fail(&writer->error, "cannot write the checkpoint '%s': %s",
                          writer->replacement.path, g_strerror(errno ? errno : EIO));
    errno = 0;
}

/* A name after the checkpoint's lets the next process remove the file if this one is killed. */
static void name_temporary(struct replacement *file)
{
    char *name =
        g_strdup_printf("%s" UNFINISHED "%0*x", file->target, RANDOM_DIGITS, g_random_int());
    if (rename(file->temporary, name) != 0) {
        g_free(name);
        return;
    }
    g_free(file->temporary);
    file->temporary = name;
}

struct checkpoint_writer *checkpoint_begin(const struct checkpoint *checkpoint, const char *path)
{
    struct checkpoint_writer *writer = allocate(1, sizeof *writer);
    writer->file = H5I_INVALID_HID;
    writer->ok = replacement_open(&writer->replacement, path, &writer->error);
    if (!writer->ok)
        return writer;
    name_temporary(&writer->replacement);
    errno = 0;
    writer->file = hdf5_create(writer->replacement.temporary);
    note_outcome(writer, writer->file >= 0 && put_record(writer->file, checkpoint));
    return writer;
}

void checkpoint_add_block(struct checkpoint_writer *writer, const struct population_block *block)
{
    if (!writer->ok || block->islands == 0)
        return;
    g_autofree char *circuits = g_strdup_printf("/populations/%u", writer->num_blocks);
    g_autofree char *states = g_strdup_printf("/search/%u", writer->num_blocks++);
    const hid_t file = writer->file;
    errno = 0;
    note_outcome(writer,
                 put_words(file, circuits, &block->circuits) &&
                     store_put_number(file, circuits, "first_island", block->first_island) &&
                     store_put_number(file, circuits, "islands", block->islands) &&
                     put_words(file, states, &block->states));
}

bool checkpoint_commit(struct checkpoint_writer *writer, const char *previous, struct error *err)
{
    struct replacement *replacement = &writer->replacement;
    if (writer->ok)
        note_outcome(writer,
                     store_put_number(writer->file, "/populations", "blocks", writer->num_blocks));
    if (writer->file >= 0)
        note_outcome(writer, hdf5_close(writer->file));
    writer->ok = writer->ok && replacement_sync(replacement, &writer->error);
    if (writer->ok)
        note_outcome(writer, rename(replacement->target, previous) == 0 || errno == ENOENT);
    const bool ok = writer->ok && replacement_commit(replacement, &writer->error);
    replacement_abandon(replacement);
    if (!ok)
        fail(err, "%s", writer->error.message);
    free(writer);
    return ok;
}

static bool is_random_ending(const char *text)
{
    return strspn(text, "0123456789abcdef") == RANDOM_DIGITS && !text[RANDOM_DIGITS];
}

char **checkpoint_leftovers(const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    g_autofree char *base = g_path_get_basename(path);
    g_autofree char *prefix = g_strconcat(base, UNFINISHED, NULL);
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    GPtrArray *found = g_ptr_array_new();
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));)
        if (g_str_has_prefix(name, prefix) && is_random_ending(name + strlen(prefix)))
            g_ptr_array_add(found, g_build_filename(folder, name, NULL));
    g_ptr_array_add(found, NULL);
    return (char **)g_ptr_array_free(found, false);
}
