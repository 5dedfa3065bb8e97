/* A search's state as 32-bit words. */
#pragma once
#include "core/circuit.h"

#include <glib.h>

struct ranks;

/* One list of fields serves both ways: with `out` they are saved, and without it restored. */
struct words {
    GArray *out;
    const uint32_t *in;
    size_t count, at; /* past their end, they give zeros */
};

static inline uint32_t pass_word(struct words *words, uint32_t word)
{
    if (words->out)
        g_array_append_val(words->out, word);
    else
        word = words->at < words->count ? words->in[words->at] : 0;
    words->at++;
    return word;
}

static inline void pass_count(struct words *words, uint64_t *count)
{
    const uint64_t low = pass_word(words, (uint32_t)*count);
    *count = low | (uint64_t)pass_word(words, (uint32_t)(*count >> 32)) << 32;
}

static inline bool words_ran_out(const struct words *words)
{
    return !words->out && words->at > words->count;
}

void put_circuit(struct words *words, const struct circuit *circuit);
/* With as many ports, and no names. Leaves a circuit to free, even if it fails. */
bool get_circuit(struct words *words, const struct ports *ports, struct circuit *circuit,
                 struct error *err);

/* Collective. Fills every rank's parcel with the sender's words, and returns them to be read. */
struct words broadcast_words(struct ranks *ranks, unsigned sender, GArray *parcel);
