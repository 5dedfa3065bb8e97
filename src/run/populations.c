#include "run/populations.h"

#include "core/memory.h"
#include "io/checkpoint/write.h"
#include "run/sharing.h"
#include "search/saving.h"

#include <glib.h>
#include <stdlib.h>

/* The members of this rank's islands. */
struct share {
    struct block islands;
    size_t count;
    struct member *members;
};

static struct share share_new(const struct populations *populations)
{
    const struct block islands = ranks_block(populations->ranks, ranks_self(populations->ranks),
                                             populations->record->islands);
    const size_t count = (size_t)islands.count * populations->record->population;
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

static bool export_block(const struct populations *populations, struct population_block *block,
                         struct error *err)
{
    struct share share = share_new(populations);
    const bool ok = instance_export_members(populations->instance, share.members, err);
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

static bool write_file(const struct populations *populations, const struct population_block *own,
                       const char *path, const char *previous, struct error *err)
{
    struct checkpoint *record = populations->record;
    const struct blob state = instance_export_state(populations->instance);
    free(record->state);
    record->state = state.bytes;
    record->state_size = state.size;
    record->state_version = SEARCH_STATE_VERSION;
    struct checkpoint_writer *writer = checkpoint_begin(record, path);
    checkpoint_add_block(writer, own);
    for (unsigned rank = 1; rank < ranks_count(populations->ranks); rank++) {
        const struct block islands =
            ranks_block(populations->ranks, rank, populations->record->islands);
        struct population_block block = {.first_island = islands.first, .islands = islands.count};
        carry_block(populations->ranks, false, rank, &block);
        checkpoint_add_block(writer, &block);
        population_block_free(&block);
    }
    return checkpoint_commit(writer, previous, err);
}

bool populations_save(const struct populations *populations, const char *path, const char *previous,
                      struct failure *failure, struct error *err)
{
    struct population_block block;
    struct error unwritten;
    const bool ok = export_block(populations, &block, err);
    if (ok && ranks_self(populations->ranks) > 0)
        carry_block(populations->ranks, true, 0, &block);
    else if (ok && !write_file(populations, &block, path, previous, &unwritten))
        failure_note(failure, &unwritten);
    population_block_free(&block);
    return ok;
}

/* Keeps the members of the block that are this rank's. */
static bool unpack(const struct populations *populations, const struct population_block *block,
                   struct share *share, struct error *err)
{
    const size_t population = populations->record->population;
    const size_t first_own = share->islands.first * population;
    const size_t end =
        MIN(first_own + share->count, ((size_t)block->first_island + block->islands) * population);
    size_t in_circuits = 0, in_states = 0;
    for (size_t number = block->first_island * population; number < end; number++) {
        struct circuit circuit;
        const void *state = NULL;
        size_t size = 0;
        if (!words_take_bytes(&block->states, &in_states, &state, &size, err) ||
            !words_take_circuit(&block->circuits, &in_circuits, &populations->record->table.ports,
                                &circuit, err))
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
static bool deal_block(const struct populations *populations, const char *file, unsigned number,
                       struct share *share, struct error *err)
{
    struct ranks *ranks = populations->ranks;
    const bool leads = ranks_self(ranks) == 0;
    struct population_block block = {0};
    bool ok = !leads || checkpoint_read_block(&block, file, number, err);
    if (!ranks_agree(ranks, ok, err))
        return false;
    ranks_broadcast(ranks, 0, &block.first_island, sizeof block.first_island);
    ranks_broadcast(ranks, 0, &block.islands, sizeof block.islands);
    const unsigned islands = populations->record->islands;
    const unsigned last = ranks_owner(ranks, block.first_island + block.islands - 1, islands);
    for (unsigned rank = ranks_owner(ranks, block.first_island, islands); rank <= last; rank++) {
        const bool mine = rank == ranks_self(ranks);
        if (rank > 0 && (mine || leads))
            carry_block(ranks, leads, leads ? rank : 0, &block);
        if (mine)
            ok = unpack(populations, &block, share, err);
    }
    population_block_free(&block);
    return ok;
}

static bool share_champion(const struct populations *populations,
                           const struct saved_champion *saved, struct champion *champion,
                           struct error *err)
{
    if (ranks_self(populations->ranks) == 0) {
        *champion = (struct champion){.found = saved->found, .pedigree = saved->pedigree};
        if (saved->found)
            champion->circuit = circuit_copy(&saved->circuit);
    }
    ranks_broadcast(populations->ranks, 0, &champion->pedigree, sizeof champion->pedigree);
    return share_circuit(populations->ranks, &populations->record->table.ports, &champion->found,
                         &champion->circuit, err);
}

static bool import(const struct populations *populations, const struct resumption *from,
                   const struct saved_search *saved, unsigned num_blocks, struct error *err)
{
    struct champion champions[MAX_LEVELS] = {0};
    struct share share = share_new(populations);
    bool ok = true;
    for (unsigned level = 0; ok && level < populations->levels; level++)
        ok = share_champion(populations, &from->champions[level], &champions[level], err);
    for (unsigned number = 0; ok && number < num_blocks; number++)
        ok = deal_block(populations, from->file, number, &share, err);
    struct saved_search whole = *saved;
    whole.champions = champions;
    whole.members = share.members;
    ok = ok && instance_import(populations->instance, &whole, err);
    share_free(&share);
    for (unsigned level = 0; level < populations->levels; level++)
        circuit_free(&champions[level].circuit);
    return ok;
}

bool populations_restore(const struct populations *populations, const struct resumption *from,
                         struct error *err)
{
    struct checkpoint *record = populations->record;
    struct {
        uint64_t num_blocks, epochs, moves, state_version, state_size;
    } head = {record->num_blocks, from->epochs, from->moves, record->state_version,
              record->state_size};
    ranks_broadcast(populations->ranks, 0, &head, sizeof head);
    if (head.num_blocks == 0)
        return true;
    record->state = reallocate(record->state, head.state_size, 1);
    ranks_broadcast(populations->ranks, 0, record->state, head.state_size);
    struct saved_search saved = {.epochs = head.epochs,
                                 .moves = head.moves,
                                 .state_version = (unsigned)head.state_version,
                                 .state = {record->state, head.state_size}};
    /* Before the first epoch there are no walkers, only champions. */
    return import(populations, from, &saved, head.epochs ? (unsigned)head.num_blocks : 0, err);
}
