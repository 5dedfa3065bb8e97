#include "io/checkpoint/read.h"

#include "core/memory.h"
#include "io/checkpoint/blocks.h"
#include "io/checkpoint/read_champions.h"
#include "io/checkpoint/read_mapping.h"
#include "io/checkpoint/store.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <unistd.h>

static bool get_text(hid_t file, const char *path, char **text, struct error *err)
{
    g_auto(GStrv) texts = store_get_texts(file, path, 1, err);
    if (!texts)
        return false;
    *text = duplicate_text(texts[0] ? texts[0] : "");
    return true;
}

static bool get_run(hid_t file, struct checkpoint *run, struct error *err)
{
    uint64_t microseconds = 0;
    run->settings = store_get_texts(file, "/run/settings", 2, err);
    const bool ok = run->settings && store_get_count(file, "/run", "ranks", &run->ranks, err) &&
                    store_get_count(file, "/run", "islands", &run->islands, err) &&
                    store_get_count(file, "/run", "population", &run->population, err) &&
                    store_get_number(file, "/run", "epochs", INT64_MAX, &run->epochs, err) &&
                    store_get_number(file, "/run", "moves", UINT64_MAX, &run->moves, err) &&
                    store_get_number(file, "/run", "microseconds", INT64_MAX, &microseconds, err) &&
                    get_text(file, "/run/spec", &run->spec, err) &&
                    get_text(file, "/run/command", &run->command, err) &&
                    get_text(file, "/run/device", &run->device, err) &&
                    get_text(file, "/run/stop", &run->stop, err);
    run->seconds = (double)microseconds / 1e6;
    return ok && ((run->islands && run->population) || refuse(err, "the run has no circuits"));
}

static bool get_columns(hid_t file, const char *path, const struct table *table, unsigned count,
                        uint64_t **columns, struct error *err)
{
    free(*columns);
    *columns = store_get_rows(file, path, count, table->num_words, err);
    return *columns != NULL;
}

static bool get_names(hid_t file, const char *path, struct ports *ports, struct error *err)
{
    g_auto(GStrv) names = store_get_texts(file, path, 1, err);
    if (!names)
        return false;
    for (unsigned port = 0; port < ports->num_inputs + ports->num_outputs && names[port]; port++)
        if (*names[port])
            ports_set_name(ports, port, names[port]);
    return true;
}

static bool get_weights(hid_t file, struct table *table, struct error *err)
{
    static const char path[] = "/table/weights";
    if (H5Lexists(file, path, H5P_DEFAULT) == 0)
        return true;
    size_t rows = 0;
    table->weights = store_get_array(file, path, H5T_NATIVE_UINT32, &rows, 1, err);
    return table->weights &&
           (rows == table->num_rows || refuse(err, "%s does not have one for each row", path));
}

static bool get_table(hid_t file, struct table *table, struct error *err)
{
    unsigned inputs = 0, outputs = 0, rows = 0, listed = 0;
    return store_get_count(file, "/table", "inputs", &inputs, err) &&
           store_get_count(file, "/table", "outputs", &outputs, err) &&
           store_get_count(file, "/table", "rows", &rows, err) &&
           store_get_count(file, "/table", "listed", &listed, err) &&
           (listed ? table_init_listed(table, inputs, outputs, rows, err)
                   : table_init_full(table, inputs, outputs, err)) &&
           get_columns(file, "/table/values", table, outputs, &table->values, err) &&
           get_columns(file, "/table/specified", table, outputs, &table->specified, err) &&
           (!listed || get_columns(file, "/table/inputs", table, inputs, &table->inputs, err)) &&
           get_names(file, "/table/names", &table->ports, err) && get_weights(file, table, err);
}

static bool get_netlist(hid_t file, struct checkpoint *run, struct error *err)
{
    struct circuit *netlist = &run->netlist;
    struct ports ports = {0};
    struct words words = {0};
    size_t position = 0;
    const bool ok = store_get_count(file, "/netlist", "inputs", &ports.num_inputs, err) &&
                    store_get_count(file, "/netlist", "outputs", &ports.num_outputs, err) &&
                    store_get_words(file, "/netlist/circuit", &words, err) &&
                    words_take_circuit(&words, &position, &ports, netlist, err) &&
                    get_names(file, "/netlist/names", &netlist->ports, err);
    run->table.ports = ports_copy(&netlist->ports);
    free(words.at);
    return ok;
}

static bool get_frame(hid_t file, struct checkpoint *run, struct error *err)
{
    static const char path[] = "/run/frame";
    if (H5Lexists(file, path, H5P_DEFAULT) == 0)
        return true;
    size_t size = 0;
    g_autofree void *bytes = store_get_array(file, path, H5T_NATIVE_UINT8, &size, 1, err);
    return bytes && frame_unpack(&run->frame, bytes, size, &run->table.ports, err);
}

static bool get_specification(hid_t file, struct checkpoint *run, struct error *err)
{
    run->is_mapped = run->version > 2 && H5Lexists(file, "cells", H5P_DEFAULT) != 0;
    run->is_wide = run->version > 1 && H5Lexists(file, "netlist", H5P_DEFAULT) > 0;
    run->is_linear = run->is_wide && g_strcmp0(checkpoint_setting(run, "method"), "linear") == 0;
    return (run->is_wide ? get_netlist(file, run, err) : get_table(file, &run->table, err)) &&
           get_frame(file, run, err);
}

static bool get_from(hid_t file, struct checkpoint *run, struct error *err)
{
    struct words words = {0};
    size_t position = 0;
    const bool ok =
        store_get_words(file, "/run/from", &words, err) &&
        (words.count == 0 ||
         words_take_named_circuit(&words, &position, &run->table.ports, &run->from, err));
    run->has_from = ok && words.count > 0;
    free(words.at);
    return ok;
}

static bool get_timeline(hid_t file, struct checkpoint *run, struct error *err)
{
    const unsigned width = timeline_width(run->islands);
    g_autofree uint64_t *times = store_get_array(file, "/history/frames", H5T_NATIVE_UINT64,
                                                 &run->num_frames, FRAME_COLUMNS, err);
    g_autofree uint64_t *views =
        times ? store_get_rows(file, "/history/islands", run->num_frames * width, VIEW_COLUMNS, err)
              : NULL;
    if (!views)
        return false;
    run->frames = allocate(run->num_frames, sizeof *run->frames);
    const uint64_t *row = views;
    for (size_t i = 0; i < run->num_frames; i++) {
        struct timeline_frame *frame = &run->frames[i];
        frame->epoch = times[i * FRAME_COLUMNS];
        frame->seconds = (double)times[(i * FRAME_COLUMNS) + 1] / 1e6;
        for (unsigned column = 0; column < width; column++, row += VIEW_COLUMNS) {
            if (row[0] > START_CIRCUIT || row[1] >= run->levels)
                return refuse(err, "/history/islands has a number out of range");
            frame->views[column] =
                (struct island_view){(enum start)row[0], (unsigned)row[1], (uint32_t)row[2],
                                     (uint32_t)row[3],   (uint32_t)row[4], row[5] != 0};
        }
    }
    return true;
}

static bool get_block(hid_t file, unsigned number, struct population_block *block,
                      struct error *err)
{
    g_autofree char *circuits = g_strdup_printf("/populations/%u", number);
    g_autofree char *states = g_strdup_printf("/search/%u", number);
    *block = (struct population_block){0};
    if (store_get_count(file, circuits, "first_island", &block->first_island, err) &&
        store_get_count(file, circuits, "islands", &block->islands, err) &&
        store_get_words(file, circuits, &block->circuits, err) &&
        store_get_words(file, states, &block->states, err))
        return true;
    population_block_free(block);
    return false;
}

static bool check_members(const struct population_block *block, const struct checkpoint *run,
                          struct error *err)
{
    size_t in_circuits = 0, in_states = 0;
    for (uint64_t member = 0; member < (uint64_t)block->islands * run->population; member++) {
        struct circuit circuit;
        const void *state = NULL;
        size_t size = 0;
        if (!words_take_bytes(&block->states, &in_states, &state, &size, err) ||
            !words_take_circuit(&block->circuits, &in_circuits, &run->table.ports, &circuit, err))
            return false;
        circuit_free(&circuit);
    }
    return true;
}

static bool check_populations(hid_t file, struct checkpoint *run, struct error *err)
{
    if (!store_get_count(file, "/populations", "blocks", &run->num_blocks, err))
        return false;
    uint64_t covered = 0;
    for (unsigned number = 0; number < run->num_blocks; number++) {
        struct population_block block;
        if (!get_block(file, number, &block, err))
            return false;
        const bool ok = block.first_island == covered && block.islands > 0
                            ? check_members(&block, run, err)
                            : refuse(err, "the populations are out of order");
        covered += block.islands;
        population_block_free(&block);
        if (!ok)
            return false;
    }
    return covered == run->islands || refuse(err, "the populations do not match the islands");
}

static bool get_state(hid_t file, struct checkpoint *run, struct error *err)
{
    run->state =
        store_get_array(file, "/search/shared", H5T_NATIVE_UINT8, &run->state_size, 1, err);
    return run->state && store_get_count(file, "/search", "version", &run->state_version, err);
}

static bool is_marked(hid_t file)
{
    return store_label_is(file, "/", "format", CHECKPOINT_MARK);
}

static enum checkpoint_verdict get_checkpoint(hid_t file, struct checkpoint *run, const char *path,
                                              struct error *err)
{
    /* The look-up fails, and does not just say no, if the root itself is damaged. */
    if (!is_marked(file) && H5Lexists(file, "populations", H5P_DEFAULT) == 0) {
        refuse(err, "'%s' is an HDF5 file, but not a checkpoint", path);
        return CHECKPOINT_FOREIGN;
    }
    const bool versioned = store_get_count(file, "/", "version", &run->version, err);
    if (versioned && run->version > CHECKPOINT_VERSION) {
        refuse(err, "'%s' is a checkpoint of version %u, and this evogate reads up to version %d",
               path, run->version, CHECKPOINT_VERSION);
        return CHECKPOINT_FOREIGN;
    }
    if (versioned && get_run(file, run, err) && get_specification(file, run, err) &&
        get_from(file, run, err) && read_champions(file, run, err) &&
        read_milestones(file, run, err) && get_timeline(file, run, err) &&
        get_state(file, run, err) && (!run->is_mapped || read_mapping(file, run, err)) &&
        (run->is_wide || check_populations(file, run, err)))
        return CHECKPOINT_SOUND;
    if (err->kind == ERROR_FAILURE)
        return CHECKPOINT_FOREIGN;
    fail_context(err, "the checkpoint '%s' is damaged", path);
    return CHECKPOINT_DAMAGED;
}

enum checkpoint_verdict checkpoint_read(struct checkpoint *checkpoint, const char *path,
                                        struct error *err)
{
    *checkpoint = (struct checkpoint){0};
    if (access(path, R_OK) != 0) {
        refuse(err, "cannot read '%s': %s", path, g_strerror(errno));
        return CHECKPOINT_FOREIGN;
    }
    const hid_t file = g_file_test(path, G_FILE_TEST_IS_REGULAR) ? hdf5_open(path) : -1;
    if (file < 0) {
        refuse(err, "'%s' is not a checkpoint, or is cut short or damaged", path);
        return CHECKPOINT_DAMAGED;
    }
    const enum checkpoint_verdict verdict = get_checkpoint(file, checkpoint, path, err);
    hdf5_close(file);
    if (verdict != CHECKPOINT_SOUND)
        checkpoint_free(checkpoint);
    return verdict;
}

bool checkpoint_read_block(struct population_block *block, const char *path, unsigned number,
                           struct error *err)
{
    const hid_t file = hdf5_open(path);
    const bool ok =
        (file >= 0 || refuse(err, "it no longer opens")) && get_block(file, number, block, err);
    hdf5_close(file);
    return ok || fail_context(err, "the checkpoint '%s' changed while it was read", path);
}

bool checkpoint_recognize(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    const hid_t file = hdf5_open(path);
    const bool marked = file >= 0 && is_marked(file);
    hdf5_close(file);
    return marked;
}
