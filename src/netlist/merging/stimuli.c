#include "netlist/merging/stimuli.h"

#include "core/map.h"
#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_BIAS = 5, LONGEST_RUN = 32 };

struct stimuli stimuli_new(uint32_t num_inputs, struct stream stream)
{
    return (struct stimuli){.num_inputs = num_inputs,
                            .inputs = allocate(num_inputs, sizeof(block)),
                            .words_taken = allocate(num_inputs, 1),
                            .stream = stream};
}

void stimuli_free(struct stimuli *stimuli)
{
    free(stimuli->inputs);
    free(stimuli->words_taken);
}

/* Each bit is 1 with a chance of 2^-halvings. */
static uint64_t draw_word(struct stream *stream, uint32_t halvings)
{
    uint64_t word = UINT64_MAX;
    while (halvings--)
        word &= hash_word(pair_key(stream->key, stream->counter++));
    return word;
}

static uint64_t all_bits(bool value)
{
    return value ? UINT64_MAX : 0;
}

/* Neighbouring inputs are often the bits of a number, whose rare cases are runs of equal bits. So a
 * pattern goes from stretch to stretch of zeros, ones or noise. */
void stimuli_randomise(struct stimuli *stimuli)
{
    struct stream *stream = &stimuli->stream;
    const uint32_t bias = 2 + draw_below(stream, MOST_BIAS);
    const uint32_t stretch = 3 + draw_below(stream, MOST_BIAS);
    const uint64_t mostly = draw_word(stream, 1);
    uint64_t steady = draw_word(stream, 1), noisy = draw_word(stream, 1);
    for (uint32_t input = 0; input < stimuli->num_inputs; input++) {
        const uint64_t ending = draw_word(stream, stretch), noise = draw_word(stream, 1);
        steady ^= ending & draw_word(stream, 1);
        noisy ^= ending & draw_word(stream, 1);
        stimuli->inputs[input] = (block){draw_word(stream, 1), mostly ^ draw_word(stream, bias),
                                         steady ^ (noisy & noise), steady};
    }
}

/* Flips one input, or sets, clears or flips a run of them. */
static void mutate(struct stimuli *stimuli, unsigned word, uint64_t pattern)
{
    struct stream *stream = &stimuli->stream;
    const uint32_t start = draw_below(stream, stimuli->num_inputs), kind = draw_below(stream, 8);
    const uint32_t length =
        kind < 5 ? 1 : 2 + draw_below(stream, LONGEST_RUN >> draw_below(stream, 4));
    for (uint32_t input = start; input < start + length && input < stimuli->num_inputs; input++) {
        const uint64_t old = stimuli->inputs[input][word];
        stimuli->inputs[input][word] ^= pattern & (kind == 7 ? ~old : kind == 6 ? old : pattern);
    }
}

void stimuli_breed(struct stimuli *stimuli, const uint32_t parents[BLOCK_WORDS])
{
    for (uint32_t input = 0; input < stimuli->num_inputs; input++) {
        const block old = stimuli->inputs[input];
        for (unsigned word = 0; word < BLOCK_WORDS; word++)
            stimuli->inputs[input][word] =
                all_bits(old[parents[word] / 64] >> parents[word] % 64 & 1);
    }
    const uint32_t most_changes = 2 + stimuli->num_inputs / 64;
    for (unsigned pattern = 0; pattern < BLOCK_PATTERNS; pattern++)
        for (uint32_t left = 1 + draw_below(&stimuli->stream, most_changes); left; left--)
            mutate(stimuli, pattern / 64, UINT64_C(1) << pattern % 64);
}

bool stimuli_add(struct stimuli *stimuli, const uint32_t *literals, size_t count)
{
    unsigned first_word = 0;
    for (size_t i = 0; i < count; i++)
        if (stimuli->words_taken[literals[i] / 2 - 1] > first_word)
            first_word = stimuli->words_taken[literals[i] / 2 - 1];
    if (first_word == BLOCK_WORDS)
        return false;
    for (size_t i = 0; i < count; i++) {
        const uint32_t input = literals[i] / 2 - 1;
        stimuli->words_taken[input] = (uint8_t)(first_word + 1);
        for (unsigned word = first_word; word < BLOCK_WORDS; word++)
            stimuli->inputs[input][word] = all_bits(!(literals[i] & 1));
    }
    size_t next = draw_below(&stimuli->stream, (uint32_t)count);
    for (unsigned pattern = 64 * first_word + 1; count && pattern < BLOCK_PATTERNS; pattern++) {
        next = count < 64 ? (next + 1) % count : draw_below(&stimuli->stream, (uint32_t)count);
        stimuli->inputs[literals[next] / 2 - 1][pattern / 64] ^= UINT64_C(1) << pattern % 64;
    }
    stimuli->waiting++;
    return true;
}

void stimuli_release(struct stimuli *stimuli)
{
    memset(stimuli->words_taken, 0, stimuli->num_inputs);
    stimuli->waiting = 0;
}
