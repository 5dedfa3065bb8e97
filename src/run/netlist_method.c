/* The search on a netlist of any width. Every rank holds all of it, so rank 0 saves it alone. */
#include "core/memory.h"
#include "netlist/wide.h"
#include "run/saved_words.h"

#include <stdlib.h>

struct netlist_search {
    struct method_setup setup;
    struct wide_search *wide;
    uint64_t earlier_epochs, earlier_moves; /* of a search whose state could not be taken on */
};

static void *create(const struct method_setup *setup)
{
    struct netlist_search *search = allocate(1, sizeof *search);
    search->setup = *setup;
    return search;
}

static void destroy(void *state)
{
    struct netlist_search *search = state;
    wide_destroy(search->wide);
    free(search);
}

static struct search_view view(const void *state)
{
    const struct netlist_search *search = state;
    const struct champion *champion = wide_champion(search->wide);
    struct search_view seen = {.status = *wide_status(search->wide),
                               .champions = {champion},
                               .exhausted = champion->found && champion->size.gates == 0,
                               .effort = wide_effort(search->wide),
                               .device_seconds = wide_device_seconds(search->wide)};
    seen.status.epochs += search->earlier_epochs;
    seen.status.moves += search->earlier_moves;
    return seen;
}

static bool start_from(struct netlist_search *search, const struct circuit *circuit,
                       struct error *err)
{
    const struct machine *machine = search->setup.machine;
    wide_destroy(search->wide);
    search->wide =
        wide_create(machine->device, machine->ranks, circuit, search->setup.settings, err);
    return ranks_agree(machine->ranks, search->wide != NULL, err);
}

static enum outcome prepare(void *state, const struct deadline *deadline, struct error *err)
{
    (void)deadline;
    struct netlist_search *search = state;
    const struct method_setup *setup = &search->setup;
    return start_from(search, setup->from ? setup->from : &setup->record->netlist, err)
               ? OUTCOME_DONE
               : OUTCOME_FAILED;
}

static bool restore(void *state, const struct resumption *saved, struct error *err)
{
    struct netlist_search *search = state;
    const struct checkpoint *record = search->setup.record;
    struct saved_champion *best = saved->champions;
    struct search_status counts;
    struct error unknown;
    if (!share_saved_words(&search->setup, saved, &counts))
        return true;
    if (!wide_restore(search->wide, record->state, record->state_size / sizeof(uint32_t),
                      &unknown) &&
        !(share_saved_champion(&search->setup, &unknown, best, err) &&
          (!best->found || start_from(search, &best->circuit, err))))
        return false;
    search->earlier_epochs = counts.epochs - wide_status(search->wide)->epochs;
    search->earlier_moves = counts.moves - wide_status(search->wide)->moves;
    return true;
}

static enum outcome epoch(void *state, const struct deadline *deadline, struct error *err)
{
    const struct netlist_search *search = state;
    return wide_epoch(search->wide, deadline, err);
}

static bool save(void *state, const char *path, const char *previous, struct failure *failure,
                 struct error *err)
{
    (void)err;
    const struct netlist_search *search = state;
    if (ranks_self(search->setup.machine->ranks) != 0)
        return true;
    size_t count = 0;
    uint32_t *words = wide_save(search->wide, &count);
    save_words(search->setup.record, words, count, path, previous, failure);
    return true;
}

/* A netlist improves at nearly every epoch, so its files are not replaced each time. */
const struct method netlist_method = {.least_pause = 1,
                                      .create = create,
                                      .destroy = destroy,
                                      .view = view,
                                      .prepare = prepare,
                                      .restore = restore,
                                      .epoch = epoch,
                                      .save = save};
