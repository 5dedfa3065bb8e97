#include "io/checkpoint/read_mapping.h"

#include "io/checkpoint/read_champions.h"
#include "io/library/library.h"

#include <glib.h>
#include <stdlib.h>

/* The gates are made anew, so that checking them checks the cells. */
static bool get_best_networks(hid_t file, struct checkpoint *run, struct error *err)
{
    struct words words = {0};
    bool ok = store_get_words(file, "/cells/best", &words, err);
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
    bool ok = store_get_words(file, "/cells/from", &words, err);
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
    g_autofree uint64_t *levels =
        store_get_rows(file, "/cells/levels", run->levels, DELAY_COLUMNS, err);
    g_autofree uint64_t *history =
        levels ? store_get_rows(file, "/cells/history", run->num_milestones, 1, err) : NULL;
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
    g_autofree uint64_t *row =
        store_get_rows(file, "/cells/two_input/levels", 1, CHAMPION_COLUMNS, err);
    return row &&
           fill_champions(file, group, row, 1, &run->table.ports, &mapping->two_input, err) &&
           store_get_number(file, group, "epochs", run->epochs, &mapping->two_input_epochs, err) &&
           store_get_number(file, group, "moves", run->moves, &mapping->two_input_moves, err);
}

bool read_mapping(hid_t file, struct checkpoint *run, struct error *err)
{
    struct saved_mapping *mapping = &run->mapping;
    mapping->words =
        store_get_array(file, "/cells/search", H5T_NATIVE_UINT32, &mapping->num_words, 1, err);
    return mapping->words && get_best_networks(file, run, err) &&
           get_from_network(file, run, err) && get_delays(file, run, err) &&
           get_library(file, run, err) && get_two_input(file, run, err);
}
