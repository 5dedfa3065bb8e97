#pragma once
#include <stdint.h>

/* Bit j of word i and bit i of word j change places. */
static inline void transpose_bits(uint64_t block[64])
{
    uint64_t mask = UINT32_MAX;
    for (unsigned step = 32; step; step /= 2, mask ^= mask << step)
        for (unsigned first = 0; first < 64; first += 2 * step)
            for (unsigned i = first; i < first + step; i++) {
                const uint64_t differing = (block[i] >> step ^ block[i + step]) & mask;
                block[i] ^= differing << step;
                block[i + step] ^= differing;
            }
}
