#include "core/map.h"

#include "core/memory.h"

#include <stdlib.h>

struct map_entry {
    uint64_t key;
    uint32_t complement; /* of the value, so that zeroed memory is absent */
};

static struct map_entry *find(const struct map *map, uint64_t key)
{
    size_t at = hash_word(key) & (map->capacity - 1);
    while (map->entries[at].complement && map->entries[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->entries[at];
}

static void grow(struct map *map)
{
    struct map grown = {0};
    map_reset(&grown, map->size + 1);
    for (size_t at = 0; at < map->capacity; at++)
        if (map->entries[at].complement)
            *find(&grown, map->entries[at].key) = map->entries[at];
    free(map->entries);
    map->entries = grown.entries;
    map->capacity = grown.capacity;
}

uint32_t map_get(const struct map *map, uint64_t key)
{
    return map->size ? ~find(map, key)->complement : MAP_ABSENT;
}

uint32_t map_intern(struct map *map, uint64_t key, uint32_t value)
{
    if (2 * map->size >= map->capacity)
        grow(map);
    struct map_entry *entry = find(map, key);
    if (!entry->complement) {
        *entry = (struct map_entry){key, ~value};
        map->size++;
    }
    return ~entry->complement;
}

void map_reset(struct map *map, size_t expected)
{
    size_t capacity = 16;
    while (capacity < 2 * expected)
        capacity *= 2;
    free(map->entries);
    *map = (struct map){allocate(capacity, sizeof *map->entries), 0, capacity};
}

void map_free(struct map *map)
{
    free(map->entries);
    *map = (struct map){0};
}
