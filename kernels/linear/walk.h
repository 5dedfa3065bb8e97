/* One walk, from its record to its results. */
#pragma once
#include "kernels/linear/move.h"
#include "kernels/linear/rebuild.h"

enum { MOVES_BETWEEN_LOOKS = 1024 }; /* at the stop signal */

LANE_FN void read_list(struct xor_circuit *circuit, const uint32_t *record)
{
    const uint32_t gates = lanes_agree(gates_of_rank(record[0]));
    circuit->num_slots = circuit->first_gate + gates;
    EACH_LANE (k, circuit->num_outputs)
        circuit->outputs[k] = (uint16_t)record[1 + k];
    EACH_LANE (g, gates)
        circuit->list[circuit->first_gate + g] = record[1 + circuit->num_outputs + g];
    lanes_sync();
}

LANE_FN void write_list(const struct xor_circuit *circuit, uint32_t rank, uint32_t *record)
{
    if (is_leader())
        record[0] = rank;
    EACH_LANE (k, circuit->num_outputs)
        record[1 + k] = circuit->outputs[k];
    EACH_LANE (g, gates_of_rank(rank))
        record[1 + circuit->num_outputs + g] = circuit->list[circuit->first_gate + g];
    lanes_sync();
}

/* Every other round is on the transposed circuit, unless the depth is bounded, which transposing
 * does not keep. If it is stopped, the results mean nothing. */
LANE_FN void make_walk(const struct walk_launch *launch, uint32_t index, stop_signal stop,
                       uint64_t *arena)
{
    const struct walk_rules rules = launch->rules;
    const struct walk_task task = in_device_memory(launch->tasks)[index];
    uint32_t *last = in_device_memory(launch->results) + (2 * (size_t)task.record_at);
    uint32_t *best = last + walk_record_words(&rules, task.most_load);
    struct xor_circuit circuit = place_circuit(arena, &rules, task.most_load);
    struct stream stream = task.stream;
    uint32_t rank = 0, best_rank = UINT32_MAX;
    read_list(&circuit, in_device_memory(launch->given) + task.record_at);
    for (uint32_t round = 1; round <= task.rounds; round++) {
        if (rules.max_depth)
            unpack_list(&circuit);
        else
            transpose_list(&circuit);
        set_up_circuit(&circuit, &stream, rules.max_depth != 0);
        NO_UNROLL
        for (uint32_t move = 0; move < task.round_moves; move++) {
            if (move % MOVES_BETWEEN_LOOKS == 0 && is_stopped(stop))
                return;
            make_linear_move(&circuit, &rules, &task, &stream);
        }
        rank = list_gates(&circuit);
        const bool is_transposed = !rules.max_depth && round % 2;
        if (!is_transposed && rank < best_rank)
            write_list(&circuit, best_rank = rank, best);
    }
    write_list(&circuit, rank, last);
}
