/* The memory that a walker works in during an epoch: its bookkeeping, then its nodes' values. */
#pragma once
#include "kernels/problem.h"

enum {
    LIST_LENGTH = 32,            /* literals kept of each kind that a scan finds */
    LIST_ROOM = 2 * LIST_LENGTH, /* a round of appends may overshoot */
    ARENA_STAGING_WORDS = 4 * 34,
    ARENA_COLUMN_PADDING = 4,
    /* An H100's multiprocessor runs this many walkers, if their arenas fit its shared memory.
     * The search allows for that on any device. */
    MULTIPROCESSOR_WALKERS = 12,
    MULTIPROCESSOR_BYTES = 227 * 1024,
    WALKER_BYTES = MULTIPROCESSOR_BYTES / MULTIPROCESSOR_WALKERS
};

/* Offsets in words. Every part starts on 16 bytes. */
struct arena_layout {
    uint32_t stride; /* from one node's column to the next */
    uint32_t hash_size;
    uint32_t staging, sets, lists, outputs, gates, scratch, hash, refs, order, fanout, free_slots,
        marks, genes;
    uint32_t bounds, values, end;
};

PORTABLE struct arena_layout arena_layout(const struct problem *problem, const struct job *job,
                                          const struct task *task, uint32_t column_padding)
{
    struct arena_layout at;
    const uint32_t slots = task->slots;
    const uint32_t words =
        job->regime == REGIME_WHOLE ? task->words : greater(task->words, problem->block_words);
    const uint32_t outputs = round_up(problem->outputs + 1, 8);
    at.stride = words + (words > GROUP_WORDS ? column_padding : 0);
    at.hash_size = job->use_xor || job->mapped_cost ? 2u << (log2_fixed(slots - 1) >> 8) : 0;
    at.staging = 0;
    at.sets = at.staging + ARENA_STAGING_WORDS;
    at.lists = at.sets + 4 * words;
    at.outputs = at.lists + 4 * LIST_ROOM / 2;
    at.gates = at.outputs + outputs / 2;
    at.scratch = at.gates + slots;
    at.hash = at.scratch + greater(slots, outputs) + 4;
    at.refs = at.hash + at.hash_size;
    at.order = at.refs + slots / 2;
    at.fanout = at.order + slots / 2;
    at.free_slots = at.fanout + slots / 2;
    at.marks = at.free_slots + slots / 2;
    at.genes = at.marks + slots / 4;
    at.bounds = round_up(at.genes + slots / 4, 16);
    /* During a check, a number's errors lie in place of the bounds. */
    const uint32_t errors = problem->numeric ? problem->block_words : 0;
    at.values = round_up(at.bounds + problem->outputs * greater(2 * task->words, errors), 16);
    at.end = at.values + slots * at.stride;
    return at;
}
