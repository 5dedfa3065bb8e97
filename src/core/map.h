/* A growing hash map from 64-bit keys to 32-bit values. A zeroed struct is an empty map. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#define MAP_ABSENT UINT32_MAX

struct map {
    struct map_entry *entries;
    size_t size, capacity;
};

/* A bijection that spreads every bit of its argument over the result. */
static inline uint64_t hash_word(uint64_t word)
{
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93;
    word = (word ^ word >> 32) * 0xd6e8feb86659fd93;
    return word ^ word >> 32;
}

static inline uint64_t pair_key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* The key's value, or MAP_ABSENT. */
uint32_t map_get(const struct map *map, uint64_t key);
/* Stores `value` unless the key has one already, and returns the key's value. */
uint32_t map_intern(struct map *map, uint64_t key, uint32_t value);
/* Empties the map and makes room for `expected` keys. */
void map_reset(struct map *map, size_t expected);
void map_free(struct map *map);
