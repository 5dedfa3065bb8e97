#include "search/rows.h"

#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>

struct row_key {
    uint64_t inputs, outputs; /* hashes */
    uint32_t ones, row;
};

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

static int compare_rows(const void *left, const void *right)
{
    const struct row_key *a = left, *b = right;
    if (a->ones != b->ones)
        return COMPARE(a->ones, b->ones);
    if (a->inputs != b->inputs)
        return COMPARE(a->inputs, b->inputs);
    return a->outputs != b->outputs ? COMPARE(a->outputs, b->outputs) : COMPARE(a->row, b->row);
}

/* Adds `salt` to the hash of each row whose bit is set, and counts it if it is an input's. */
static void hash_column_word(struct row_key *keys, uint64_t bits, uint64_t salt, bool of_input)
{
    for (; bits; bits &= bits - 1) {
        struct row_key *key = keys + __builtin_ctzll(bits);
        *(of_input ? &key->inputs : &key->outputs) += salt;
        key->ones += of_input;
    }
}

/* A long list is first dealt into buckets, between which the sorting can be stopped. */
static struct row_key *sort_keys(struct row_key *keys, size_t count, unsigned inputs,
                                 const struct deadline *deadline)
{
    enum { SHORT_LIST = 1 << 16, HASH_BITS = 8 };
    if (count <= SHORT_LIST) {
        qsort(keys, count, sizeof *keys, compare_rows);
        return keys;
    }
    const size_t buckets = ((size_t)inputs + 1) << HASH_BITS;
    size_t *ends = allocate(buckets + 1, sizeof *ends);
    struct row_key *sorted = allocate(count, sizeof *sorted);
    for (const struct row_key *key = keys; key < keys + count; key++)
        ends[1 + (key->ones << HASH_BITS | key->inputs >> (64 - HASH_BITS))]++;
    for (size_t bucket = 0; bucket < buckets; bucket++)
        ends[bucket + 1] += ends[bucket];
    for (const struct row_key *key = keys; key < keys + count; key++)
        sorted[ends[key->ones << HASH_BITS | key->inputs >> (64 - HASH_BITS)]++] = *key;
    for (size_t bucket = 0, from = 0; bucket < buckets && !deadline_passed(deadline);
         from = ends[bucket++])
        qsort(sorted + from, ends[bucket] - from, sizeof *sorted, compare_rows);
    free(ends);
    free(keys);
    return sorted;
}

static struct row_key *sorted_keys(const struct table *table, size_t count,
                                   const struct deadline *deadline)
{
    struct row_key *keys = allocate(count, sizeof *keys), *next = keys;
    for (size_t word = 0; word < table->num_words && !deadline_passed(deadline); word++) {
        const uint64_t specified = table_specified_word(table, word);
        struct row_key block[64] = {{0}};
        for (unsigned input = 0; specified && input < table->ports.num_inputs; input++)
            hash_column_word(block, table_input_word(table, input, word) & specified,
                             hash_word(input + 1), true);
        for (unsigned output = 0; specified && output < table->ports.num_outputs; output++) {
            const size_t at = output * table->num_words + word;
            hash_column_word(block, table->values[at], hash_word(2ull * output + 1), false);
            hash_column_word(block, table->specified[at], hash_word(2ull * output + 2), false);
        }
        for (uint64_t bits = specified; bits; bits &= bits - 1) {
            *next = block[__builtin_ctzll(bits)];
            next++->row = (uint32_t)(64 * word) + (uint32_t)__builtin_ctzll(bits);
        }
    }
    return deadline_passed(deadline) ? keys
                                     : sort_keys(keys, count, table->ports.num_inputs, deadline);
}

static const struct row_key *commonest(const struct row_key *first, const struct row_key *end)
{
    const struct row_key *best = first, *run = first;
    ptrdiff_t most = 0;
    for (const struct row_key *key = first; key < end; key++) {
        if (key->outputs != run->outputs)
            run = key;
        if (key - run > most) {
            most = key - run;
            best = run;
        }
    }
    return best;
}

/* Adds what a row specifies to `agreed`, unless it contradicts that. */
static bool agrees(const struct table *table, size_t row, enum table_value *agreed)
{
    const unsigned outputs = table->ports.num_outputs;
    for (unsigned output = 0; output < outputs; output++) {
        const enum table_value value = table_get(table, row, output);
        if (value != VALUE_FREE && agreed[output] != VALUE_FREE && value != agreed[output])
            return false;
    }
    for (unsigned output = 0; output < outputs; output++)
        if (agreed[output] == VALUE_FREE)
            agreed[output] = table_get(table, row, output);
    return true;
}

uint32_t *list_consistent_rows(const struct table *table, size_t *count, size_t *dropped,
                               const struct deadline *deadline)
{
    const size_t specified = table_specified_rows(table);
    struct row_key *keys = sorted_keys(table, specified, deadline);
    const size_t sorted = deadline_passed(deadline) ? 0 : specified;
    uint32_t *rows = allocate(specified, sizeof *rows);
    *count = 0;
    for (const struct row_key *first = keys, *end = keys; first < keys + sorted; first = end) {
        while (end < keys + specified && end->ones == first->ones && end->inputs == first->inputs)
            end++;
        enum table_value agreed[MAX_OUTPUTS];
        const bool alike = first->outputs == end[-1].outputs;
        const uint32_t usual = commonest(first, end)->row;
        for (unsigned output = 0; !alike && output < table->ports.num_outputs; output++)
            agreed[output] = table_get(table, usual, output);
        for (const struct row_key *key = first; key < end; key++)
            if (alike || agrees(table, key->row, agreed))
                rows[(*count)++] = key->row;
    }
    *dropped = specified - *count;
    free(keys);
    return rows;
}
