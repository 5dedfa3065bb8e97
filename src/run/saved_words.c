#include "run/saved_words.h"

#include "core/memory.h"
#include "io/checkpoint/write.h"
#include "run/sharing.h"

#include <stdlib.h>

bool share_saved_words(const struct method_setup *setup, const struct resumption *saved,
                       struct search_status *shared)
{
    struct ranks *ranks = setup->machine->ranks;
    struct checkpoint *record = setup->record;
    struct {
        uint64_t resumes, epochs, moves, size;
    } head = {saved->file != NULL, saved->epochs, saved->moves, record->state_size};
    ranks_broadcast(ranks, 0, &head, sizeof head);
    if (!head.resumes)
        return false;
    record->state_size = head.size;
    record->state = reallocate(record->state, head.size, 1);
    ranks_broadcast(ranks, 0, record->state, head.size);
    *shared = (struct search_status){.epochs = head.epochs, .moves = head.moves};
    return true;
}

bool share_saved_champion(const struct method_setup *setup, const struct error *why,
                          struct saved_champion *best, struct error *err)
{
    struct ranks *ranks = setup->machine->ranks;
    if (ranks_self(ranks) == 0)
        warner_say(setup->warner,
                   "the checkpoint is from another version of the search, which goes on from its "
                   "best circuit: %s",
                   why->message);
    const bool shared =
        share_circuit(ranks, &setup->record->netlist.ports, &best->found, &best->circuit, err);
    return ranks_agree(ranks, shared, err);
}

void save_words(struct checkpoint *record, uint32_t *words, size_t count, const char *path,
                const char *previous, struct failure *failure)
{
    free(record->state);
    record->state = words;
    record->state_size = count * sizeof *words;
    record->state_version = words[0];
    struct error unwritten;
    if (!checkpoint_commit(checkpoint_begin(record, path), previous, &unwritten))
        failure_note(failure, &unwritten);
}
