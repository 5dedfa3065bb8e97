/* The functions that an expansion has built so far, and the search among them for one that meets a
 * demand. Something of level k depends on variables 0 to k - 1 at most. */
#pragma once
#include "core/circuit.h"
#include "core/truth_words.h"
#include "starts/expansion/diagram.h"

struct function {
    uint64_t *words; /* the pool's; of the literal's node, so not inverted */
    uint32_t word_mask;
    uint32_t literal;
};

/* The rows on which a function must be 1, and those on which it must be 0. */
struct demand {
    unsigned level;
    uint64_t *on, *off;
};

struct shelf {
    struct function *functions; /* the first is the level's top variable, or the constant 0 */
    uint32_t size, capacity;
    struct map by_hash;
};

struct pool {
    struct circuit circuit;
    struct shelf shelves[MAX_FULL_INPUTS + 1];
    size_t stored_words;
    uint64_t work; /* words read, roughly */
};

/* Searches for a partly free demand look at this many of a level's latest functions. */
enum { MAX_SCANNED = 1024 };

static inline struct function inverted_if(struct function function, bool invert)
{
    function.literal ^= invert;
    return function;
}

static inline uint64_t function_word(struct function function, size_t word)
{
    return function.words[word & function.word_mask] ^ -(uint64_t)(function.literal & 1);
}

/* A word of the function's cofactor by the top variable of `level`. */
static inline uint64_t half_word(struct function function, unsigned level, bool side, size_t word)
{
    if (level > WORD_VARIABLES)
        return function_word(function, side * words_for(level - 1) + word);
    return word_cofactor(function_word(function, 0), level - 1, side);
}

struct demand demand_new(unsigned level); /* its words are not set */
struct demand demand_half(const struct demand *demand, bool side);
void demand_free(struct demand *demand);

void pool_init(struct pool *pool, const struct ports *ports, const struct plan *plan);
void pool_free(struct pool *pool);

/* An AND or XOR gate whose function is of that level. Folds constants. */
struct function pool_gate(struct pool *pool, unsigned level, enum gate_type type, struct function a,
                          struct function b);
/* Frees the level's functions from number `first` on, all but its latest. */
void pool_forget(struct pool *pool, unsigned level, uint32_t first);

/* Lowers the demand's level past every variable that it can do without, and looks for a function
 * that meets it on the way. */
bool pool_find(struct pool *pool, struct demand *demand, struct function *found);
/* Functions one level above `half` whose cofactor on that side meets it. Returns how many. */
unsigned pool_find_by_half(struct pool *pool, const struct demand *half, bool side,
                           struct function *found, unsigned room);
