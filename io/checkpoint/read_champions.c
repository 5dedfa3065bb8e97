#include "io/checkpoint/read_champions.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>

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

/* The bounds that all levels share. */
static bool get_common_bounds(hid_t file, struct checkpoint *run, struct error *err)
{
    static const char path[] = "/best/common_bounds";
    if (H5Lexists(file, path, H5P_DEFAULT) == 0)
        return true;
    g_autofree uint64_t *row = store_get_rows(file, path, 1, COMMON_BOUND_COLUMNS, err);
    for (unsigned level = 0; row && level < run->levels; level++) {
        struct bounds *bounds = &run->champions[level].bounds;
        bounds->max_ands = (unsigned)row[0];
        bounds->max_and_depth = (unsigned)row[1];
        bounds->exact_zero = row[2] != 0;
    }
    return row != NULL;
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

bool fill_champions(hid_t file, const char *group, const uint64_t *rows, size_t levels,
                    const struct ports *ports, struct saved_champion *champions, struct error *err)
{
    g_autofree char *hops_path = g_strconcat(group, "/hops", NULL);
    g_autofree char *circuits_path = g_strconcat(group, "/circuits", NULL);
    g_autofree uint64_t *hops =
        store_get_rows(file, hops_path, levels * PEDIGREE_HOPS, HOP_COLUMNS, err);
    struct words circuits = {0};
    bool ok = hops && store_get_words(file, circuits_path, &circuits, err);
    for (size_t level = 0, position = 0; ok && level < levels; level++) {
        struct saved_champion *best = &champions[level];
        if (!champion_from(best, rows + (level * CHAMPION_COLUMNS),
                           hops + (level * PEDIGREE_HOPS * HOP_COLUMNS)))
            ok = refuse(err, "%s/levels has a number out of range", group);
        else if (best->found)
            ok = words_take_named_circuit(&circuits, &position, ports, &best->circuit, err);
        if (ok && best->found)
            circuit_count_ands(&best->circuit, &best->size);
    }
    free(circuits.at);
    return ok;
}

bool read_champions(hid_t file, struct checkpoint *run, struct error *err)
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
           get_further_bounds(file, run, err) && get_common_bounds(file, run, err);
}

static bool get_milestones_ands(hid_t file, struct checkpoint *run, struct error *err)
{
    static const char path[] = "/history/ands";
    const bool exists = H5Lexists(file, path, H5P_DEFAULT) != 0;
    g_autofree uint64_t *rows =
        exists ? store_get_rows(file, path, run->num_milestones, ANDS_COLUMNS, err) : NULL;
    for (size_t i = 0; i < run->num_milestones; i++) {
        struct circuit_size *size = &run->milestones[i].size;
        size->ands = rows ? (uint32_t)rows[i * ANDS_COLUMNS] : UNKNOWN_ANDS;
        size->and_depth = rows ? (unsigned)rows[(i * ANDS_COLUMNS) + 1] : 0;
    }
    return rows || !exists;
}

bool read_milestones(hid_t file, struct checkpoint *run, struct error *err)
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
    return get_milestones_ands(file, run, err);
}
