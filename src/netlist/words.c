#include "netlist/words.h"

#include "mpi/ranks.h"

void put_circuit(struct words *words, const struct circuit *circuit)
{
    pass_word(words, circuit->num_gates);
    for (uint32_t g = 0; g < circuit->num_gates; g++) {
        pass_word(words, circuit->gates[g].a);
        pass_word(words, circuit->gates[g].b);
        pass_word(words, circuit->gates[g].type);
    }
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        pass_word(words, circuit->outputs[output]);
}

bool get_circuit(struct words *words, const struct ports *ports, struct circuit *circuit,
                 struct error *err)
{
    *circuit = circuit_new(ports->num_inputs, ports->num_outputs);
    for (uint32_t left = pass_word(words, 0); left && !words_ran_out(words); left--) {
        const uint32_t a = pass_word(words, 0), b = pass_word(words, 0);
        const uint32_t type = pass_word(words, 0);
        circuit_add(circuit, (enum gate_type)MIN(type, NUM_GATE_TYPES), a, b);
    }
    for (unsigned output = 0; output < ports->num_outputs; output++)
        circuit->outputs[output] = pass_word(words, 0);
    return circuit_validate(circuit, err);
}

struct words broadcast_words(struct ranks *ranks, unsigned sender, GArray *parcel)
{
    uint32_t length = parcel->len;
    ranks_broadcast(ranks, sender, &length, sizeof length);
    g_array_set_size(parcel, length);
    ranks_broadcast(ranks, sender, parcel->data, length * sizeof(uint32_t));
    return (struct words){.in = (uint32_t *)parcel->data, .count = length};
}
