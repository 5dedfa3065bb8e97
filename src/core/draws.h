/* Random numbers from a counter, for host code that needs no stream shared with a kernel. */
#pragma once
#include "core/map.h"

static inline uint64_t draw_word(uint64_t *random)
{
    return hash_word(++*random);
}

static inline unsigned draw_below(uint64_t *random, unsigned limit)
{
    return (unsigned)((draw_word(random) >> 32) * limit >> 32);
}
