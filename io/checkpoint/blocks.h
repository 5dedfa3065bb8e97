/* Circuits and populations as flat words, the same in a checkpoint and between ranks. */
#pragma once
#include "core/network.h"

#include <stddef.h>

struct words {
    uint32_t *at;
    size_t count, capacity;
};

/* Appends the number of gates, the outputs' literals, and a, b and the type of each gate. */
void words_put_circuit(struct words *words, const struct circuit *circuit);
/* Appends the number of cells, the outputs' literals, and for each cell its function's low and high
 * half, its number of operands, its type and its six operands. */
void words_put_network(struct words *words, const struct network *network);
/* Appends the size, and the bytes padded to whole words. */
void words_put_bytes(struct words *words, const void *bytes, size_t size);

/* These read at *position and move it on. A circuit is validated, and has no port names. So is a
 * network, though in no technology. */
bool words_take_circuit(const struct words *words, size_t *position, const struct ports *ports,
                        struct circuit *circuit, struct error *err);
bool words_take_network(const struct words *words, size_t *position, const struct ports *ports,
                        struct network *network, struct error *err);
bool words_take_bytes(const struct words *words, size_t *position, const void **bytes, size_t *size,
                      struct error *err);
/* A circuit with the names of `ports`. */
bool words_take_named_circuit(const struct words *words, size_t *position,
                              const struct ports *ports, struct circuit *circuit,
                              struct error *err);

/* The populations of some consecutive islands: for each member a circuit, and the search's bytes.
 */
struct population_block {
    unsigned first_island, islands;
    struct words circuits, states;
};

void population_block_free(struct population_block *block);

/* Blocks cover the islands in order. checkpoint_read has checked each of them. */
bool checkpoint_read_block(struct population_block *block, const char *path, unsigned number,
                           struct error *err);
