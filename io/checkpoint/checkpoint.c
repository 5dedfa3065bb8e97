#include "io/checkpoint/checkpoint.h"

#include "core/memory.h"
#include "io/checkpoint/blocks.h"
#include "io/checkpoint/store.h"
#include "io/library/library.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static bool get_count(hid_t file, const char *path, const char *name, unsigned *count,
                      struct error *err)
{
    uint64_t number = 0;
    const bool ok = store_get_number(file, path, name, INT32_MAX, &number, err);
    *count = (unsigned)number;
    return ok;
}

static bool get_text(hid_t file, const char *path, char **text, struct error *err)
{
    g_auto(GStrv) texts = store_get_texts(file, path, 1, err);
    if (!texts)
        return false;
    *text = duplicate_text(texts[0] ? texts[0] : "");
    return true;
}

static bool get_words(hid_t file, const char *path, struct words *words, struct error *err)
{
    words->at = store_get_array(file, path, H5T_NATIVE_UINT32, &words->count, 1, err);
    words->capacity = words->count;
    return words->at != NULL;
}

/* A table of numbers whose height is known. */
static uint64_t *get_rows(hid_t file, const char *path, size_t rows, size_t columns,
                          struct error *err)
{
    size_t found = 0;
    uint64_t *numbers = store_get_array(file, path, H5T_NATIVE_UINT64, &found, columns, err);
    if (!numbers || found == rows)
        return numbers;
    refuse(err, "%s has %zu rows, not %zu", path, found, rows);
    free(numbers);
    return NULL;
}

static bool get_run(hid_t file, struct checkpoint *run, struct error *err)
{
    uint64_t microseconds = 0;
    run->settings = store_get_texts(file, "/run/settings", 2, err);
    const bool ok = run->settings && get_count(file, "/run", "ranks", &run->ranks, err) &&
                    get_count(file, "/run", "islands", &run->islands, err) &&
                    get_count(file, "/run", "population", &run->population, err) &&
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
    *columns = get_rows(file, path, count, table->num_words, err);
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

static bool get_table(hid_t file, struct table *table, struct error *err)
{
    unsigned inputs = 0, outputs = 0, rows = 0, listed = 0;
    return get_count(file, "/table", "inputs", &inputs, err) &&
           get_count(file, "/table", "outputs", &outputs, err) &&
           get_count(file, "/table", "rows", &rows, err) &&
           get_count(file, "/table", "listed", &listed, err) &&
           (listed ? table_init_listed(table, inputs, outputs, rows, err)
                   : table_init_full(table, inputs, outputs, err)) &&
           get_columns(file, "/table/values", table, outputs, &table->values, err) &&
           get_columns(file, "/table/specified", table, outputs, &table->specified, err) &&
           (!listed || get_columns(file, "/table/inputs", table, inputs, &table->inputs, err)) &&
           get_names(file, "/table/names", &table->ports, err);
}

static bool get_netlist(hid_t file, struct checkpoint *run, struct error *err)
{
    struct circuit *netlist = &run->netlist;
    struct ports ports = {0};
    struct words words = {0};
    size_t position = 0;
    const bool ok = get_count(file, "/netlist", "inputs", &ports.num_inputs, err) &&
                    get_count(file, "/netlist", "outputs", &ports.num_outputs, err) &&
                    get_words(file, "/netlist/circuit", &words, err) &&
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
    run->is_mapped = run->version > 2;
    run->is_wide = run->version > 1 && H5Lexists(file, "netlist", H5P_DEFAULT) > 0;
    return (run->is_wide ? get_netlist(file, run, err) : get_table(file, &run->table, err)) &&
           get_frame(file, run, err);
}

static bool take_named_circuit(const struct words *words, size_t *position,
                               const struct ports *ports, struct circuit *circuit,
                               struct error *err)
{
    if (!words_take_circuit(words, position, ports, circuit, err))
        return false;
    circuit->ports = ports_copy(ports);
    return true;
}

static bool get_from(hid_t file, struct checkpoint *run, struct error *err)
{
    struct words words = {0};
    size_t position = 0;
    const bool ok = get_words(file, "/run/from", &words, err) &&
                    (words.count == 0 ||
                     take_named_circuit(&words, &position, &run->table.ports, &run->from, err));
    run->has_from = ok && words.count > 0;
    free(words.at);
    return ok;
}

static struct circuit_size size_from(const uint64_t *numbers)
{
    return (struct circuit_size){.gates = (uint32_t)numbers[0],
                                 .cost = numbers[1],
                                 .depth = (unsigned)numbers[2],
                                 .in_set = true};
}

/* From a metric's number and its bound. */
static bool take_bound(struct bounds *bounds, const uint64_t *numbers)
{
    if (numbers[0] == METRIC_EXACT || numbers[0] >= NUM_METRICS ||
        numbers[1] > metric_table[numbers[0]].limit)
        return false;
    bounds_add(bounds, (enum error_metric)numbers[0], numbers[1]);
    return true;
}

static bool get_further_bounds(hid_t file, struct checkpoint *run, struct error *err)
{
    static const char path[] = "/best/further_bounds";
    if (H5Lexists(file, path, H5P_DEFAULT) == 0)
        return true;
    size_t count = 0;
    g_autofree uint64_t *rows =
        store_get_array(file, path, H5T_NATIVE_UINT64, &count, BOUND_COLUMNS, err);
    for (size_t i = 0; rows && i < count; i++) {
        const uint64_t *row = rows + (i * BOUND_COLUMNS);
        if (row[0] >= run->levels || !take_bound(&run->champions[row[0]].bounds, row + 1))
            return refuse(err, "%s has a number out of range", path);
    }
    return rows != NULL;
}

static bool champion_from(struct saved_champion *best, const uint64_t *row, const uint64_t *hops)
{
    *best = (struct saved_champion){.bounds.max_depth = (unsigned)row[0],
                                    .found = row[3] != 0,
                                    .epoch = row[4],
                                    .size = size_from(row + 5),
                                    .pedigree = {.start = (uint32_t)row[8],
                                                 .birth_epoch = (uint32_t)row[9],
                                                 .island = (uint32_t)row[10],
                                                 .num_hops = (uint32_t)row[11]}};
    bool in_range =
        (row[1] == METRIC_EXACT || take_bound(&best->bounds, row + 1)) && row[8] <= START_CIRCUIT;
    for (unsigned i = 0; i < PEDIGREE_HOPS; i++, hops += HOP_COLUMNS) {
        best->pedigree.hops[i] = (struct hop){(uint32_t)hops[0], (uint32_t)hops[1],
                                              (uint32_t)hops[2], (uint32_t)hops[3]};
        in_range &= i >= best->pedigree.num_hops || hops[3] <= HOP_SELECTION;
    }
    return in_range;
}

/* From `rows`, which are the group's levels, and its hops and circuits. */
static bool fill_champions(hid_t file, const char *group, const uint64_t *rows, size_t levels,
                           const struct ports *ports, struct saved_champion *champions,
                           struct error *err)
{
    g_autofree char *hops_path = g_strconcat(group, "/hops", NULL);
    g_autofree char *circuits_path = g_strconcat(group, "/circuits", NULL);
    g_autofree uint64_t *hops = get_rows(file, hops_path, levels * PEDIGREE_HOPS, HOP_COLUMNS, err);
    struct words circuits = {0};
    bool ok = hops && get_words(file, circuits_path, &circuits, err);
    for (size_t level = 0, position = 0; ok && level < levels; level++) {
        struct saved_champion *best = &champions[level];
        if (!champion_from(best, rows + (level * CHAMPION_COLUMNS),
                           hops + (level * PEDIGREE_HOPS * HOP_COLUMNS)))
            ok = refuse(err, "%s/levels has a number out of range", group);
        else if (best->found)
            ok = take_named_circuit(&circuits, &position, ports, &best->circuit, err);
    }
    free(circuits.at);
    return ok;
}

static bool get_champions(hid_t file, struct checkpoint *run, struct error *err)
{
    size_t levels = 0;
    g_autofree uint64_t *rows =
        store_get_array(file, "/best/levels", H5T_NATIVE_UINT64, &levels, CHAMPION_COLUMNS, err);
    if (!rows)
        return false;
    if (levels < 1 || levels > (run->is_wide && !run->is_mapped ? 1 : CHECKPOINT_MAX_LEVELS))
        return refuse(err, "it has %zu levels", levels);
    run->levels = (unsigned)levels;
    run->champions = allocate(levels, sizeof *run->champions);
    return fill_champions(file, "/best", rows, levels, &run->table.ports, run->champions, err) &&
           get_further_bounds(file, run, err);
}

static bool get_milestones(hid_t file, struct checkpoint *run, struct error *err)
{
    g_autofree uint64_t *rows = store_get_array(file, "/history/best", H5T_NATIVE_UINT64,
                                                &run->num_milestones, MILESTONE_COLUMNS, err);
    if (!rows)
        return false;
    run->milestones = allocate(run->num_milestones, sizeof *run->milestones);
    for (size_t i = 0; i < run->num_milestones; i++) {
        const uint64_t *row = rows + (i * MILESTONE_COLUMNS);
        if (row[3] >= run->levels)
            return refuse(err, "/history/best has a level out of range");
        run->milestones[i] = (struct milestone){row[0], row[1], (double)row[2] / 1e6,
                                                (unsigned)row[3], size_from(row + 4)};
    }
    return true;
}

static bool get_timeline(hid_t file, struct checkpoint *run, struct error *err)
{
    const unsigned width = timeline_width(run->islands);
    g_autofree uint64_t *times = store_get_array(file, "/history/frames", H5T_NATIVE_UINT64,
                                                 &run->num_frames, FRAME_COLUMNS, err);
    g_autofree uint64_t *views =
        times ? get_rows(file, "/history/islands", run->num_frames * width, VIEW_COLUMNS, err)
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
    if (get_count(file, circuits, "first_island", &block->first_island, err) &&
        get_count(file, circuits, "islands", &block->islands, err) &&
        get_words(file, circuits, &block->circuits, err) &&
        get_words(file, states, &block->states, err))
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
    if (!get_count(file, "/populations", "blocks", &run->num_blocks, err))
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
    return run->state && get_count(file, "/search", "version", &run->state_version, err);
}

/* The gates are made anew, so that checking them checks the cells. */
static bool get_best_networks(hid_t file, struct checkpoint *run, struct error *err)
{
    struct words words = {0};
    bool ok = get_words(file, "/cells/best", &words, err);
    for (size_t level = 0, position = 0; ok && level < run->levels; level++) {
        struct saved_champion *best = &run->champions[level];
        struct network network;
        ok =
            !best->found || words_take_network(&words, &position, &run->table.ports, &network, err);
        if (!ok || !best->found)
            continue;
        circuit_free(&best->circuit);
        best->circuit = network_gates(&network);
        best->circuit.ports = ports_copy(&run->table.ports);
        circuit_attach_network(&best->circuit, network);
    }
    free(words.at);
    return ok;
}

static bool get_from_network(hid_t file, struct checkpoint *run, struct error *err)
{
    struct words words = {0};
    bool ok = get_words(file, "/cells/from", &words, err);
    if (ok && words.count && run->has_from) {
        struct network network;
        size_t position = 0;
        ok = words_take_network(&words, &position, &run->table.ports, &network, err);
        if (ok)
            circuit_attach_network(&run->from, network);
    }
    free(words.at);
    return ok;
}

static bool get_delays(hid_t file, struct checkpoint *run, struct error *err)
{
    g_autofree uint64_t *levels = get_rows(file, "/cells/levels", run->levels, DELAY_COLUMNS, err);
    g_autofree uint64_t *history =
        levels ? get_rows(file, "/cells/history", run->num_milestones, 1, err) : NULL;
    if (!history)
        return false;
    for (size_t level = 0; level < run->levels; level++) {
        run->champions[level].bounds.max_delay = (uint32_t)levels[level * DELAY_COLUMNS];
        run->champions[level].size.delay = levels[(level * DELAY_COLUMNS) + 1];
    }
    for (size_t i = 0; i < run->num_milestones; i++)
        run->milestones[i].size.delay = history[i];
    return true;
}

static bool get_library(hid_t file, struct checkpoint *run, struct error *err)
{
    if (!checkpoint_setting(run, "library"))
        return true;
    size_t size = 0;
    g_autofree void *bytes =
        store_get_array(file, "/cells/library", H5T_NATIVE_UINT8, &size, 1, err);
    run->library = bytes ? library_unpack(bytes, size, err) : NULL;
    return run->library != NULL;
}

static bool get_two_input(hid_t file, struct checkpoint *run, struct error *err)
{
    static const char group[] = "/cells/two_input";
    struct saved_mapping *mapping = &run->mapping;
    g_autofree uint64_t *row = get_rows(file, "/cells/two_input/levels", 1, CHAMPION_COLUMNS, err);
    return row &&
           fill_champions(file, group, row, 1, &run->table.ports, &mapping->two_input, err) &&
           store_get_number(file, group, "epochs", run->epochs, &mapping->two_input_epochs, err) &&
           store_get_number(file, group, "moves", run->moves, &mapping->two_input_moves, err);
}

static bool get_mapping(hid_t file, struct checkpoint *run, struct error *err)
{
    struct saved_mapping *mapping = &run->mapping;
    mapping->words =
        store_get_array(file, "/cells/search", H5T_NATIVE_UINT32, &mapping->num_words, 1, err);
    return mapping->words && get_best_networks(file, run, err) &&
           get_from_network(file, run, err) && get_delays(file, run, err) &&
           get_library(file, run, err) && get_two_input(file, run, err);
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
    const bool versioned = get_count(file, "/", "version", &run->version, err);
    if (versioned && run->version > CHECKPOINT_VERSION) {
        refuse(err, "'%s' is a checkpoint of version %u, and this evogate reads up to version %d",
               path, run->version, CHECKPOINT_VERSION);
        return CHECKPOINT_FOREIGN;
    }
    if (versioned && get_run(file, run, err) && get_specification(file, run, err) &&
        get_from(file, run, err) && get_champions(file, run, err) &&
        get_milestones(file, run, err) && get_timeline(file, run, err) &&
        get_state(file, run, err) && (!run->is_mapped || get_mapping(file, run, err)) &&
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
    H5Fclose(file);
    if (verdict != CHECKPOINT_SOUND)
        checkpoint_free(checkpoint);
    return verdict;
}

bool checkpoint_read_block(struct population_block *block, const char *path, unsigned number,
                           struct error *err)
{
    const hid_t file = hdf5_open(path);
    const bool ok = get_block(file, number, block, err);
    H5Fclose(file);
    return ok || fail_context(err, "the checkpoint '%s' changed while it was read", path);
}

bool checkpoint_recognize(const char *path)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return false;
    const hid_t file = hdf5_open(path);
    const bool marked = file >= 0 && is_marked(file);
    H5Fclose(file);
    return marked;
}

void checkpoint_free(struct checkpoint *checkpoint)
{
    free(checkpoint->spec);
    free(checkpoint->command);
    free(checkpoint->device);
    free(checkpoint->stop);
    g_strfreev(checkpoint->settings);
    table_free(&checkpoint->table);
    circuit_free(&checkpoint->netlist);
    frame_free(checkpoint->frame);
    circuit_free(&checkpoint->from);
    for (unsigned level = 0; level < checkpoint->levels; level++)
        circuit_free(&checkpoint->champions[level].circuit);
    free(checkpoint->champions);
    free(checkpoint->milestones);
    free(checkpoint->frames);
    free(checkpoint->state);
    library_free(checkpoint->library);
    circuit_free(&checkpoint->mapping.two_input.circuit);
    free(checkpoint->mapping.words);
    *checkpoint = (struct checkpoint){0};
}

const char *checkpoint_setting(const struct checkpoint *checkpoint, const char *name)
{
    for (char **pair = checkpoint->settings; pair && *pair; pair += 2)
        if (strcmp(pair[0], name) == 0)
            return pair[1];
    return NULL;
}
