/* Carries the populations between the ranks and the leader's file, one rank's block at a time. */
#include "core/clock.h"
#include "core/memory.h"
#include "io/checkpoint/write.h"
#include "run/run.h"

#include <glib.h>
#include <stdlib.h>

/* The members of this rank's islands. */
struct share {
    struct block islands;
    size_t count;
    struct member *members;
};

static struct share share_new(const struct run *run)
{
    const struct block islands =
        ranks_block(run->ranks, ranks_self(run->ranks), run->settings.islands);
    const size_t count = (size_t)islands.count * run->settings.population;
    return (struct share){islands, count, allocate(count, sizeof(struct member))};
}

static void share_free(struct share *share)
{
    for (size_t i = 0; i < share->count; i++) {
        circuit_free(&share->members[i].circuit);
        free(share->members[i].state.bytes);
    }
    free(share->members);
}

static void carry(struct ranks *ranks, bool sending, unsigned peer, void *bytes, size_t size)
{
    const struct parcel parcel = {peer, bytes, size};
    ranks_exchange(ranks, &parcel, sending, &parcel, !sending);
}

static void carry_words(struct ranks *ranks, bool sending, unsigned peer, struct words *words)
{
    carry(ranks, sending, peer, &words->count, sizeof words->count);
    if (!sending)
        words->at = allocate(words->count, sizeof *words->at);
    carry(ranks, sending, peer, words->at, words->count * sizeof *words->at);
}

static void carry_block(struct ranks *ranks, bool sending, unsigned peer,
                        struct population_block *block)
{
    carry_words(ranks, sending, peer, &block->circuits);
    carry_words(ranks, sending, peer, &block->states);
}

static bool export_block(struct run *run, struct population_block *block, struct error *err)
{
    struct share share = share_new(run);
    const bool ok = instance_export_members(run->search, share.members, err);
    *block = (struct population_block){.first_island = share.islands.first,
                                       .islands = share.islands.count};
    for (size_t i = 0; ok && i < share.count; i++) {
        const struct member *member = &share.members[i];
        words_put_circuit(&block->circuits, &member->circuit);
        words_put_bytes(&block->states, member->state.bytes, member->state.size);
    }
    share_free(&share);
    return ok;
}

static void replace_text(char **field, char *text)
{
    free(*field);
    *field = text;
}

static void complete_record(struct run *run)
{
    struct checkpoint *record = &run->record;
    replace_text(&record->spec, duplicate_text(run->options.operands[0]));
    replace_text(&record->command, run_repeat_command(run, record->epochs));
    replace_text(&record->device, duplicate_text(run->placement.device.name));
    replace_text(&record->stop, duplicate_text(stop_name(run->stop)));
    g_strfreev(record->settings);
    record->settings = run_stored_settings(&run->options);
    record->ranks = ranks_count(run->ranks);
    record->islands = run->settings.islands;
    record->population = run->settings.population;
    const struct blob state = instance_export_state(run->search);
    free(record->state);
    record->state = state.bytes;
    record->state_size = state.size;
    record->state_version = SEARCH_STATE_VERSION;
}

static void write_file(struct run *run, const struct population_block *own)
{
    complete_record(run);
    struct checkpoint_writer *writer = checkpoint_begin(&run->record, run->options.checkpoint);
    checkpoint_add_block(writer, own);
    for (unsigned rank = 1; rank < ranks_count(run->ranks); rank++) {
        const struct block islands = ranks_block(run->ranks, rank, run->settings.islands);
        struct population_block block = {.first_island = islands.first, .islands = islands.count};
        carry_block(run->ranks, false, rank, &block);
        checkpoint_add_block(writer, &block);
        population_block_free(&block);
    }
    struct error err;
    if (!checkpoint_commit(writer, run->files.previous, &err))
        run_note_failure(run, &err);
}

/* Saving a resumed run that has not moved would only push out the previous checkpoint. */
static bool worth_saving(struct run *run)
{
    const bool on_disk =
        run->files.resumed == run->files.checkpoint && run->record.epochs == run->times.first_epoch;
    bool worth = run->leads && !on_disk && run_verify(run);
    ranks_broadcast(run->ranks, 0, &worth, sizeof worth);
    return worth;
}

bool run_save(struct run *run, struct error *err)
{
    const double start = clock_seconds();
    if (!worth_saving(run))
        return true;
    run_record_islands(run, true);
    struct population_block block;
    const bool ok = export_block(run, &block, err);
    if (ok && run->leads)
        write_file(run, &block);
    else if (ok)
        carry_block(run->ranks, true, 0, &block);
    population_block_free(&block);
    struct run_times *times = &run->times;
    times->save_end = clock_seconds();
    times->saving += times->save_end - start;
    times->longest_save = MAX(times->longest_save, times->save_end - start);
    return ok;
}

/* Keeps the members of the block that are this rank's. */
static bool unpack(const struct run *run, const struct population_block *block, struct share *share,
                   struct error *err)
{
    const size_t population = run->settings.population;
    const size_t first_own = share->islands.first * population;
    const size_t end =
        MIN(first_own + share->count, ((size_t)block->first_island + block->islands) * population);
    size_t in_circuits = 0, in_states = 0;
    for (size_t number = block->first_island * population; number < end; number++) {
        struct circuit circuit;
        const void *state = NULL;
        size_t size = 0;
        if (!words_take_bytes(&block->states, &in_states, &state, &size, err) ||
            !words_take_circuit(&block->circuits, &in_circuits, &run->record.table.ports, &circuit,
                                err))
            return false;
        if (number < first_own)
            circuit_free(&circuit);
        else
            share->members[number - first_own] =
                (struct member){circuit, {duplicate(state, size, 1), size}};
    }
    return true;
}

/* A block goes to each rank that now owns some of its islands. */
static bool deal_block(struct run *run, unsigned number, struct share *share, struct error *err)
{
    struct ranks *ranks = run->ranks;
    struct population_block block = {0};
    bool ok = !run->leads || checkpoint_read_block(&block, run->files.resumed, number, err);
    if (!ranks_agree(ranks, ok, err))
        return false;
    ranks_broadcast(ranks, 0, &block.first_island, sizeof block.first_island);
    ranks_broadcast(ranks, 0, &block.islands, sizeof block.islands);
    const unsigned islands = run->settings.islands;
    const unsigned last = ranks_owner(ranks, block.first_island + block.islands - 1, islands);
    for (unsigned rank = ranks_owner(ranks, block.first_island, islands); rank <= last; rank++) {
        const bool mine = rank == ranks_self(ranks);
        if (rank > 0 && (mine || run->leads))
            carry_block(ranks, run->leads, run->leads ? rank : 0, &block);
        if (mine)
            ok = unpack(run, &block, share, err);
    }
    population_block_free(&block);
    return ok;
}

static bool share_champion(struct run *run, unsigned level, struct champion *champion,
                           struct error *err)
{
    if (run->leads) {
        const struct saved_champion *saved = &run->record.champions[level];
        *champion = (struct champion){.found = saved->found, .pedigree = saved->pedigree};
        if (saved->found)
            champion->circuit = circuit_copy(&saved->circuit);
    }
    ranks_broadcast(run->ranks, 0, &champion->pedigree, sizeof champion->pedigree);
    return run_share_circuit(run->ranks, &run->record.table.ports, &champion->found,
                             &champion->circuit, err);
}

static bool import(struct run *run, const struct saved_search *saved, unsigned num_blocks,
                   struct error *err)
{
    struct champion champions[MAX_LEVELS] = {0};
    struct share share = share_new(run);
    bool ok = true;
    for (unsigned level = 0; ok && level < run->settings.levels; level++)
        ok = share_champion(run, level, &champions[level], err);
    for (unsigned number = 0; ok && number < num_blocks; number++)
        ok = deal_block(run, number, &share, err);
    struct saved_search whole = *saved;
    whole.champions = champions;
    whole.members = share.members;
    ok = ok && instance_import(run->search, &whole, err);
    share_free(&share);
    for (unsigned level = 0; level < run->settings.levels; level++)
        circuit_free(&champions[level].circuit);
    return ok;
}

bool run_restore(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    struct {
        uint64_t num_blocks, epochs, moves, state_version, state_size;
    } head = {record->num_blocks, record->epochs, record->moves, record->state_version,
              record->state_size};
    ranks_broadcast(run->ranks, 0, &head, sizeof head);
    if (head.num_blocks == 0)
        return true;
    record->state = reallocate(record->state, head.state_size, 1);
    ranks_broadcast(run->ranks, 0, record->state, head.state_size);
    struct saved_search saved = {.epochs = head.epochs,
                                 .moves = head.moves,
                                 .state_version = (unsigned)head.state_version,
                                 .state = {record->state, head.state_size}};
    return import(run, &saved, (unsigned)head.num_blocks, err) ||
           fail_context(err, "cannot resume '%s'", run->options.checkpoint);
}
