#include "starts/expansion/pool.h"

#include "core/memory.h"

#include <stdlib.h>

struct demand demand_new(unsigned level)
{
    uint64_t *words = reallocate(NULL, 2 * words_for(level), sizeof *words);
    return (struct demand){level, words, words + words_for(level)};
}

void demand_free(struct demand *demand)
{
    free(demand->on);
}

static uint64_t rows_half(const uint64_t *rows, unsigned level, bool side, size_t word)
{
    if (level > WORD_VARIABLES)
        return rows[side * words_for(level - 1) + word];
    return word_cofactor(rows[0], level - 1, side);
}

struct demand demand_half(const struct demand *demand, bool side)
{
    const struct demand half = demand_new(demand->level - 1);
    for (size_t word = 0; word < words_for(half.level); word++) {
        half.on[word] = rows_half(demand->on, demand->level, side, word);
        half.off[word] = rows_half(demand->off, demand->level, side, word);
    }
    return half;
}

static uint64_t either_half(const uint64_t *rows, unsigned level, size_t word)
{
    return rows_half(rows, level, false, word) | rows_half(rows, level, true, word);
}

static bool drop_top_variable(struct demand *demand)
{
    const unsigned level = demand->level;
    if (level == 0)
        return false;
    const size_t words = words_for(level - 1);
    for (size_t word = 0; word < words; word++)
        if (either_half(demand->on, level, word) & either_half(demand->off, level, word))
            return false;
    for (size_t word = 0; word < words; word++) {
        demand->on[word] = either_half(demand->on, level, word);
        demand->off[word] = either_half(demand->off, level, word);
    }
    demand->level--;
    return true;
}

/* The same for a function and its inverse. */
static uint64_t hash_rows(const uint64_t *rows, size_t words)
{
    const uint64_t invert = -(rows[0] & 1);
    uint64_t hash = 0;
    for (size_t word = 0; word < words; word++)
        hash += hash_word((rows[word] ^ invert) + word * 0x9e3779b97f4a7c15);
    return hash;
}

static struct function shelve(struct pool *pool, unsigned level, uint64_t *words, uint32_t literal)
{
    struct shelf *shelf = &pool->shelves[level];
    if (shelf->size == shelf->capacity) {
        shelf->capacity = 2 * shelf->capacity + 16;
        shelf->functions = reallocate(shelf->functions, shelf->capacity, sizeof *shelf->functions);
    }
    const size_t count = words_for(level);
    pool->stored_words += count;
    pool->work += count;
    map_intern(&shelf->by_hash, hash_rows(words, count), shelf->size);
    return shelf->functions[shelf->size++] = (struct function){words, count - 1, literal};
}

void pool_init(struct pool *pool, const struct ports *ports, const struct plan *plan)
{
    *pool = (struct pool){.circuit = circuit_new(ports->num_inputs, ports->num_outputs)};
    shelve(pool, 0, allocate(1, sizeof(uint64_t)), 0);
    for (unsigned variable = 0; variable < ports->num_inputs; variable++) {
        const size_t count = words_for(variable + 1);
        uint64_t *words = allocate(count, sizeof *words);
        for (size_t word = count / 2; word < count; word++)
            words[word] = variable < WORD_VARIABLES ? variable_rows(variable) : UINT64_MAX;
        shelve(pool, variable + 1, words, input_literal(plan->input[variable]));
    }
}

void pool_free(struct pool *pool)
{
    for (unsigned level = 0; level < COUNT_OF(pool->shelves); level++) {
        struct shelf *shelf = &pool->shelves[level];
        for (uint32_t f = 0; f < shelf->size; f++)
            free(shelf->functions[f].words);
        free(shelf->functions);
        map_free(&shelf->by_hash);
    }
    circuit_free(&pool->circuit);
}

struct function pool_gate(struct pool *pool, unsigned level, enum gate_type type, struct function a,
                          struct function b)
{
    const uint32_t literal =
        (type == GATE_XOR ? circuit_xor : circuit_and)(&pool->circuit, a.literal, b.literal);
    const struct function operands[] = {pool->shelves[0].functions[0], a, b};
    for (unsigned i = 0; i < COUNT_OF(operands); i++)
        if (literal / 2 == operands[i].literal / 2)
            return inverted_if(operands[i], literal != operands[i].literal);
    uint64_t *words = reallocate(NULL, words_for(level), sizeof *words);
    for (size_t word = 0; word < words_for(level); word++) {
        const uint64_t x = function_word(a, word), y = function_word(b, word);
        words[word] = (type == GATE_XOR ? x ^ y : x & y) ^ -(uint64_t)(literal & 1);
    }
    return inverted_if(shelve(pool, level, words, literal & ~1U), literal & 1);
}

void pool_forget(struct pool *pool, unsigned level, uint32_t first)
{
    struct shelf *shelf = &pool->shelves[level];
    for (uint32_t f = first; f + 1 < shelf->size; f++) {
        free(shelf->functions[f].words);
        shelf->functions[f].words = NULL;
        pool->stored_words -= words_for(level);
    }
}

/* A demand, with the two words of it that most functions will fail on. */
struct query {
    const struct demand *demand;
    bool by_half, side;
    size_t probes[2];
    bool exact; /* no row is free */
};

static struct query query_for(struct pool *pool, const struct demand *demand)
{
    struct query query = {.demand = demand, .exact = true};
    for (size_t word = 0; word < words_for(demand->level); word++) {
        if (demand->on[word])
            query.probes[0] = word;
        if (!demand->off[query.probes[1]])
            query.probes[1] = word;
        query.exact &= (demand->on[word] | demand->off[word]) == UINT64_MAX;
    }
    pool->work += 2 * words_for(demand->level);
    return query;
}

/* Bit 0 is set if the function fails the demand on this word, and bit 1 if its inverse does. */
static inline unsigned failures(const struct query *query, struct function function, size_t word)
{
    const struct demand *demand = query->demand;
    const uint64_t rows = query->by_half ? half_word(function, demand->level + 1, query->side, word)
                                         : function_word(function, word);
    const uint64_t on = demand->on[word], off = demand->off[word];
    return (((on & ~rows) | (off & rows)) != 0) | (((on & rows) | (off & ~rows)) != 0) << 1;
}

static inline bool meets(struct pool *pool, const struct query *query, struct function function,
                         struct function *found)
{
    enum { BOTH_FAIL = 3 };
    if (!function.words)
        return false;
    unsigned failed = failures(query, function, query->probes[0]);
    if (failed != BOTH_FAIL)
        failed |= failures(query, function, query->probes[1]);
    size_t word = 0;
    for (; failed != BOTH_FAIL && word < words_for(query->demand->level); word++)
        failed |= failures(query, function, word);
    pool->work += 1 + word;
    if (failed != BOTH_FAIL)
        *found = inverted_if(function, failed & 1);
    return failed != BOTH_FAIL;
}

/* Tries the variable first, because it costs nothing, and then the latest functions. */
static unsigned scan(struct pool *pool, const struct query *query, struct function *found,
                     unsigned room)
{
    const struct shelf *shelf = &pool->shelves[query->demand->level + query->by_half];
    unsigned count = meets(pool, query, shelf->functions[0], found);
    const uint32_t first = shelf->size > MAX_SCANNED ? shelf->size - MAX_SCANNED : 1;
    for (uint32_t f = first; f < shelf->size && count < room; f++)
        count += meets(pool, query, shelf->functions[f], &found[count]);
    return count;
}

static bool look_up(struct pool *pool, const struct demand *demand, struct function *found)
{
    const struct query query = query_for(pool, demand);
    if (!query.exact)
        return scan(pool, &query, found, 1);
    const struct shelf *shelf = &pool->shelves[demand->level];
    const uint32_t f = map_get(&shelf->by_hash, hash_rows(demand->on, words_for(demand->level)));
    return f != MAP_ABSENT && meets(pool, &query, shelf->functions[f], found);
}

bool pool_find(struct pool *pool, struct demand *demand, struct function *found)
{
    bool any = false;
    do
        any |= look_up(pool, demand, found);
    while (drop_top_variable(demand));
    return any;
}

unsigned pool_find_by_half(struct pool *pool, const struct demand *half, bool side,
                           struct function *found, unsigned room)
{
    struct query query = query_for(pool, half);
    query.by_half = true;
    query.side = side;
    return scan(pool, &query, found, room);
}
