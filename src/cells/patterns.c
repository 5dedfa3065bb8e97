#include "cells/patterns.h"

#include "core/memory.h"

enum { RANDOM_WORDS = 4 /* that stay */ };

/* In some words the inputs are mostly 0, and in some mostly 1. */
struct patterns random_patterns(uint32_t inputs, struct stream stream)
{
    const struct patterns patterns = {inputs, 0,
                                      allocate((size_t)inputs * PATTERN_WORDS, sizeof(uint64_t))};
    for (size_t i = 0; i < (size_t)inputs * PATTERN_WORDS; i++) {
        uint64_t bits = UINT64_MAX;
        for (size_t halvings = 1 + i / 2 % 4; halvings > 0; halvings--)
            bits &= draw64(&stream);
        patterns.columns[i] = i % 2 ? ~bits : bits;
    }
    return patterns;
}

uint32_t learn_pattern(struct patterns *patterns, const uint8_t *values)
{
    const uint32_t places = PATTERN_WORDS - RANDOM_WORDS, number = patterns->learned++;
    const uint32_t word = RANDOM_WORDS + number % places, bit = number / places % 64;
    for (size_t input = 0; input < patterns->inputs; input++) {
        uint64_t *bits = patterns->columns + input * PATTERN_WORDS + word;
        *bits = (*bits & ~((uint64_t)1 << bit)) | (uint64_t)(values[input] != 0) << bit;
    }
    return word;
}
