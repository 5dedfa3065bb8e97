/* Blocks of input patterns that tell gates apart: random ones of many biases, the neighbours of
 * patterns that did well, and counterexamples with their neighbours. */
#pragma once
#include "kernels/random.h"

#include <stdbool.h>
#include <stddef.h>

enum { BLOCK_WORDS = 4, BLOCK_PATTERNS = 64 * BLOCK_WORDS };

/* A node's values on a block of patterns. */
typedef uint64_t block __attribute__((vector_size(8 * BLOCK_WORDS), aligned(8)));

struct stimuli {
    uint32_t num_inputs;
    block *inputs;
    uint8_t *words_taken; /* by counterexamples, for each input */
    uint32_t waiting;     /* counterexamples in the block */
    struct stream stream;
};

struct stimuli stimuli_new(uint32_t num_inputs, struct stream stream);
void stimuli_free(struct stimuli *stimuli);

void stimuli_randomise(struct stimuli *stimuli);
/* Fills each word with the neighbours of one of the `parents`, which number patterns in the block.
 */
void stimuli_breed(struct stimuli *stimuli, const uint32_t parents[BLOCK_WORDS]);
/* Puts in a pattern that makes these literals of inputs true, and its one-bit neighbours. Those
 * that share no input share a word. False if the block is full. */
bool stimuli_add(struct stimuli *stimuli, const uint32_t *literals, size_t count);
/* The counterexamples have been simulated, and may be overwritten. */
void stimuli_release(struct stimuli *stimuli);
