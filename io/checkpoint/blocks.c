#include "io/checkpoint/blocks.h"

#include "core/memory.h"

#include <stdlib.h>
#include <string.h>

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
