/* The search on a netlist of any width. Every rank holds all of it, so rank 0 saves it alone. */
#include "core/memory.h"
#include "io/checkpoint/write.h"
#include "netlist/wide.h"
#include "run/method.h"
#include "run/sharing.h"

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

static bool start_from_champion(struct netlist_search *search, struct saved_champion *best,
                                struct error *err)
{
    struct ranks *ranks = search->setup.machine->ranks;
    struct checkpoint *record = search->setup.record;
    const bool shared =
        share_circuit(ranks, &record->netlist.ports, &best->found, &best->circuit, err);
    return ranks_agree(ranks, shared, err) &&
           (!best->found || start_from(search, &best->circuit, err));
}

/* The file has passed its checksums, so words that the search refuses are another version's. */
static bool restore(void *state, const struct resumption *saved, struct error *err)
{
    struct netlist_search *search = state;
    struct ranks *ranks = search->setup.machine->ranks;
    struct checkpoint *record = search->setup.record;
    struct {
        uint64_t resumes, epochs, moves, size;
    } head = {saved->file != NULL, saved->epochs, saved->moves, record->state_size};
    ranks_broadcast(ranks, 0, &head, sizeof head);
    if (!head.resumes)
        return true;
    record->state = reallocate(record->state, head.size, 1);
    ranks_broadcast(ranks, 0, record->state, head.size);
    struct error unknown;
    if (!wide_restore(search->wide, record->state, head.size / sizeof(uint32_t), &unknown)) {
        if (ranks_self(ranks) == 0)
            warner_say(search->setup.warner,
                       "the checkpoint is from another version of the search, which goes on from "
                       "its best circuit: %s",
                       unknown.message);
        if (!start_from_champion(search, saved->champions, err))
            return false;
    }
    search->earlier_epochs = head.epochs - wide_status(search->wide)->epochs;
    search->earlier_moves = head.moves - wide_status(search->wide)->moves;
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
    struct checkpoint *record = search->setup.record;
    if (ranks_self(search->setup.machine->ranks) != 0)
        return true;
    size_t count = 0;
    uint32_t *words = wide_save(search->wide, &count);
    free(record->state);
    record->state = words;
    record->state_size = count * sizeof *words;
    record->state_version = words[0];
    struct error unwritten;
    if (!checkpoint_commit(checkpoint_begin(record, path), previous, &unwritten))
        failure_note(failure, &unwritten);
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
