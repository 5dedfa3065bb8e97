/* Random numbers as a pure function of a key and a counter. The host derives each island's key for
 * an epoch with Philox; a move draws about ten numbers, so within the epoch a cheaper mixer runs.
 */
#pragma once
#include "kernels/portable.h"

struct stream {
    uint32_t key, counter;
};

PORTABLE uint32_t scramble(uint32_t value, uint32_t key)
{
    value = (value ^ value >> 16) * 0x21f0aaadu ^ key;
    value = (value ^ value >> 15) * 0x735a2d97u;
    return value ^ value >> 15;
}

PORTABLE uint32_t draw(struct stream *stream)
{
    return scramble(stream->counter++, stream->key);
}

PORTABLE uint64_t draw64(struct stream *stream)
{
    const uint64_t high = draw(stream);
    return high << 32 | draw(stream);
}

/* 0 to limit - 1. */
PORTABLE uint32_t draw_below(struct stream *stream, uint32_t limit)
{
    return (uint32_t)((uint64_t)draw(stream) * limit >> 32);
}

PORTABLE struct stream substream(struct stream stream, uint32_t index)
{
    const struct stream result = {scramble(stream.key + index, stream.counter),
                                  scramble(stream.counter + index, stream.key)};
    return result;
}

/* 256 * log2(value) for a value of 1 or more, linear between the powers of two. */
PORTABLE uint32_t log2_fixed(uint32_t value)
{
#ifdef __CUDA_ARCH__
    const uint32_t zeros = (uint32_t)__clz((int)value);
#else
    const uint32_t zeros = (uint32_t)__builtin_clz(value);
#endif
    return (31 - zeros) << 8 | (value << zeros >> 23 & 255);
}

/* -temperature * ln(u) for a uniform u: how much worse a move may make the circuit. */
PORTABLE uint32_t draw_slack(struct stream *stream, uint32_t temperature)
{
    const uint32_t halvings = (32 << 8) - log2_fixed(draw(stream) | 1);
    return (uint32_t)((uint64_t)temperature * halvings * 177 >> 16); /* 177 / 256 is ln 2 */
}

/* 65536 * 2^(-excess / half_life): the weight of a circuit or an island in selection. */
PORTABLE uint32_t selection_weight(uint32_t excess, uint32_t half_life)
{
    // NOLINTNEXTLINE(clang-analyzer-core.DivideZero): an attempt with islands has a half-life
    const uint64_t halvings = (uint64_t)excess * 256 / half_life;
    return halvings >= 16 << 8 ? 0 : (65536 - (uint32_t)(halvings & 255) * 128) >> (halvings >> 8);
}
