#include "search/sensitivity.h"

#include "core/memory.h"
#include "core/truth_words.h"

#include <stdlib.h>

/* Each row's outputs, folded into one word. */
static uint64_t *pack_outputs(const struct table *table)
{
    uint64_t *packed = allocate(table->num_rows, sizeof *packed);
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        for (size_t word = 0; word < table->num_words; word++)
            for (uint64_t bits = table->values[output * table->num_words + word]; bits;
                 bits &= bits - 1)
                packed[64 * word + (size_t)__builtin_ctzll(bits)] ^= 1ull << output % 64;
    return packed;
}

uint64_t *measure_sensitivity(const struct table *table)
{
    enum { SMOOTHINGS = 2 };
    const unsigned inputs = table->ports.num_inputs;
    const size_t rows = table->num_rows;
    uint64_t *sensitivity = pack_outputs(table), *next = allocate(rows, sizeof *next);
    for (unsigned round = 0; round <= SMOOTHINGS; round++) {
        for (size_t row = 0; row < rows; row++) {
            uint64_t sum = round ? inputs * sensitivity[row] : 0;
            for (unsigned input = 0; input < inputs; input++) {
                const uint64_t neighbour = sensitivity[row ^ (size_t)1 << input];
                sum += round ? neighbour
                             : (uint64_t)__builtin_popcountll(neighbour ^ sensitivity[row]);
            }
            next[row] = sum;
        }
        uint64_t *const previous = sensitivity;
        sensitivity = next;
        next = previous;
    }
    free(next);
    return sensitivity;
}

/* The rows on which flipping the input flips the output. A large table is sampled. */
static uint64_t influence(const struct table *table, unsigned input, unsigned output)
{
    enum { MOST_WORDS = 1024 };
    const uint64_t *values = table->values + output * table->num_words;
    const bool sampled = table->num_words > MOST_WORDS;
    uint64_t rows = 0;
    for (size_t i = 0; i < (sampled ? MOST_WORDS : table->num_words); i++) {
        const size_t word = sampled ? hash_word(i) % table->num_words : i;
        const uint64_t changes =
            input < WORD_VARIABLES
                ? word_cofactor(values[word], input, false) ^
                      word_cofactor(values[word], input, true)
                : values[word] ^ values[word ^ (size_t)1 << (input - WORD_VARIABLES)];
        rows += (uint64_t)__builtin_popcountll(changes);
    }
    return rows;
}

void rank_inputs(const struct table *table, uint8_t *places)
{
    const unsigned inputs = table->ports.num_inputs;
    uint64_t rows[MAX_FULL_INPUTS] = {0};
    for (unsigned input = 0; input < inputs; input++)
        for (unsigned output = 0; output < table->ports.num_outputs; output++)
            rows[input] += influence(table, input, output);
    for (unsigned input = 0; input < inputs; input++) {
        places[input] = 0;
        for (unsigned other = 0; other < inputs; other++)
            places[input] +=
                rows[other] > rows[input] || (rows[other] == rows[input] && other < input);
    }
}
