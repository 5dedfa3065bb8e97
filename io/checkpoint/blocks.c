#include "io/checkpoint/blocks.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CELL_WORDS = 4 + MAX_CELL_INPUTS };

static uint32_t *extend(struct words *words, size_t count)
{
    if (words->count + count > words->capacity) {
        words->capacity = 2 * (words->count + count);
        words->at = reallocate(words->at, words->capacity, sizeof *words->at);
    }
    words->count += count;
    return words->at + words->count - count;
}

static size_t words_for_bytes(size_t size)
{
    return (size + sizeof(uint32_t) - 1) / sizeof(uint32_t);
}

void words_put_circuit(struct words *words, const struct circuit *circuit)
{
    const unsigned outputs = circuit->ports.num_outputs;
    uint32_t *word = extend(words, 1 + outputs + (3 * (size_t)circuit->num_gates));
    *word++ = circuit->num_gates;
    for (unsigned output = 0; output < outputs; output++)
        *word++ = circuit->outputs[output];
    for (uint32_t gate = 0; gate < circuit->num_gates; gate++) {
        *word++ = circuit->gates[gate].a;
        *word++ = circuit->gates[gate].b;
        *word++ = circuit->gates[gate].type;
    }
}

void words_put_network(struct words *words, const struct network *network)
{
    uint32_t *word =
        extend(words, 1 + network->num_outputs + (CELL_WORDS * (size_t)network->num_cells));
    *word++ = network->num_cells;
    for (uint32_t output = 0; output < network->num_outputs; output++)
        *word++ = network->outputs[output];
    for (uint32_t i = 0; i < network->num_cells; i++) {
        const struct cell *cell = &network->cells[i];
        *word++ = (uint32_t)cell->function;
        *word++ = (uint32_t)(cell->function >> 32);
        *word++ = cell->num_operands;
        *word++ = cell->type;
        for (unsigned k = 0; k < MAX_CELL_INPUTS; k++)
            *word++ = cell->operands[k];
    }
}

void words_put_bytes(struct words *words, const void *bytes, size_t size)
{
    const size_t count = words_for_bytes(size);
    uint32_t *word = extend(words, 1 + count);
    word[count] = 0;
    word[0] = (uint32_t)size;
    if (size)
        memcpy(word + 1, bytes, size);
}

/* The next `count` words, or NULL if there are fewer. */
static const uint32_t *take(const struct words *words, size_t *position, size_t count)
{
    if (count > words->count - *position)
        return NULL;
    *position += count;
    return words->at + *position - count;
}

bool words_take_circuit(const struct words *words, size_t *position, const struct ports *ports,
                        struct circuit *circuit, struct error *err)
{
    const uint32_t *head = take(words, position, 1 + (size_t)ports->num_outputs);
    const uint32_t *gates = head ? take(words, position, 3 * (size_t)head[0]) : NULL;
    if (!gates)
        return refuse(err, "a circuit is cut short");
    *circuit = circuit_new(ports->num_inputs, ports->num_outputs);
    memcpy(circuit->outputs, head + 1, ports->num_outputs * sizeof *head);
    circuit->num_gates = circuit->capacity = head[0];
    circuit->gates = reallocate(circuit->gates, head[0], sizeof *circuit->gates);
    for (uint32_t gate = 0; gate < head[0]; gate++, gates += 3)
        circuit->gates[gate] = (struct gate){gates[0], gates[1], (enum gate_type)gates[2]};
    if (circuit_validate(circuit, err))
        return true;
    circuit_free(circuit);
    return false;
}

bool words_take_named_circuit(const struct words *words, size_t *position,
                              const struct ports *ports, struct circuit *circuit, struct error *err)
{
    if (!words_take_circuit(words, position, ports, circuit, err))
        return false;
    circuit->ports = ports_copy(ports);
    return true;
}

bool words_take_network(const struct words *words, size_t *position, const struct ports *ports,
                        struct network *network, struct error *err)
{
    const uint32_t *head = take(words, position, 1 + (size_t)ports->num_outputs);
    const uint32_t *cells = head ? take(words, position, CELL_WORDS * (size_t)head[0]) : NULL;
    if (!cells)
        return refuse(err, "a mapped circuit is cut short");
    *network = network_new(ports->num_inputs, ports->num_outputs);
    memcpy(network->outputs, head + 1, ports->num_outputs * sizeof *head);
    for (uint32_t i = 0; i < head[0]; i++, cells += CELL_WORDS) {
        struct cell cell = {.function = cells[0] | (uint64_t)cells[1] << 32,
                            .num_operands = (uint16_t)cells[2],
                            .type = (uint16_t)cells[3]};
        memcpy(cell.operands, cells + 4, sizeof cell.operands);
        network_add(network, cell);
    }
    if (network_validate(network, NULL, err))
        return true;
    network_free(network);
    return false;
}

bool words_take_bytes(const struct words *words, size_t *position, const void **bytes, size_t *size,
                      struct error *err)
{
    const uint32_t *head = take(words, position, 1);
    *bytes = head ? take(words, position, words_for_bytes(*head)) : NULL;
    if (!*bytes)
        return refuse(err, "the search's state is cut short");
    *size = *head;
    return true;
}

void population_block_free(struct population_block *block)
{
    free(block->circuits.at);
    free(block->states.at);
    *block = (struct population_block){0};
}
