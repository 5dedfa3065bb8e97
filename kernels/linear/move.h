/* A move writes a gate anew as the XOR of two other nodes, or of three or four, which takes more
 * gates. Operands that lose their last reader die, so most moves that succeed leave the size as it
 * is. */
#pragma once
#include "kernels/linear/state.h"

/* The time of the gate's earliest reader, which the gate must precede. */
HOT_FN uint32_t find_due(const struct xor_circuit *circuit, uint16_t gate)
{
    uint16_t due = (uint16_t)(circuit->latest + 1);
    const uint16_t *a = circuit->a + circuit->first_gate, *b = circuit->b + circuit->first_gate;
    const uint16_t *times = circuit->times + circuit->first_gate;
    EACH_LANE (g, circuit->num_slots - circuit->first_gate) {
        const uint16_t time = (uint16_t)(times[g] | -((a[g] != gate) & (b[g] != gate)));
        due = time < due ? time : due;
    }
    return lanes_min(due);
}

/* Whether a gate that reads the node can precede `due`. */
HOT_FN bool is_usable(const struct xor_circuit *circuit, uint32_t node, uint32_t gate, uint32_t due)
{
    return node != gate && circuit->times[node] + 1u < due;
}

/* A random usable pair with that XOR, other than the gate's own; 0 if there is none. */
HOT_FN uint32_t find_pair(const struct xor_circuit *circuit, uint64_t wanted, uint32_t gate,
                          uint32_t due, uint32_t salt)
{
    uint32_t chosen = UINT32_MAX;
    EACH_LANE (node, circuit->num_slots) {
        const uint64_t rest = wanted ^ circuit->signatures[node];
        const uint32_t other = *table_entry(circuit, rest);
        if (__builtin_expect(circuit->signatures[other] == rest, 0) &&
            is_usable(circuit, node, gate, due) && is_usable(circuit, other, gate, due) &&
            operand_pair(node, other) != operand_pair(circuit->a[gate], circuit->b[gate]) &&
            operand_pair(other, node) != operand_pair(circuit->a[gate], circuit->b[gate]))
            chosen = lesser(chosen, scramble(node, salt) << 16 | node);
    }
    chosen = lanes_min(chosen);
    if (chosen == UINT32_MAX)
        return 0;
    const uint32_t node = chosen & UINT16_MAX;
    return operand_pair(node, *table_entry(circuit, wanted ^ circuit->signatures[node]));
}

/* The functions from here to change_gate are the leading lane's. */
HOT_FN void release(struct xor_circuit *circuit, uint32_t node)
{
    if (!--circuit->readers[node] && node >= circuit->first_gate)
        circuit->spares[circuit->num_spares++] = (uint16_t)node;
}

/* `luck` has 16 bits, and places the gate between its operands and `due`. */
HOT_FN void connect(const struct xor_circuit *circuit, uint32_t gate, uint32_t pair, uint32_t due,
                    uint32_t luck)
{
    const uint16_t a = circuit->a[gate] = (uint16_t)pair;
    const uint16_t b = circuit->b[gate] = (uint16_t)(pair >> 16);
    const uint32_t earliest = later_time(circuit, a, b) + 1;
    circuit->readers[a]++;
    circuit->readers[b]++;
    circuit->times[gate] = (uint16_t)(earliest + ((due - earliest) * luck >> 16));
    circuit->signatures[gate] = circuit->signatures[a] ^ circuit->signatures[b];
    *table_entry(circuit, circuit->signatures[gate]) = (uint16_t)gate;
}

HOT_FN void reconnect(struct xor_circuit *circuit, uint32_t gate, uint32_t pair, uint32_t due,
                      uint32_t luck)
{
    const uint32_t old_a = circuit->a[gate], old_b = circuit->b[gate];
    uint32_t dying = circuit->num_spares;
    connect(circuit, gate, pair, due, luck);
    release(circuit, old_a);
    release(circuit, old_b);
    for (; dying < circuit->num_spares; dying++) {
        const uint32_t slot = circuit->spares[dying];
        release(circuit, circuit->a[slot]);
        release(circuit, circuit->b[slot]);
        vacate_slot(circuit, slot);
    }
}

/* A *term* is a node, or else a pair that needs a new gate. */
HOT_FN bool is_pair(uint32_t term)
{
    return term > UINT16_MAX;
}

HOT_FN uint32_t build_term(struct xor_circuit *circuit, uint32_t term, uint32_t due, uint32_t luck)
{
    if (!is_pair(term))
        return term;
    const uint32_t slot =
        circuit->num_spares ? circuit->spares[--circuit->num_spares] : circuit->num_slots++;
    circuit->readers[slot] = 0;
    connect(circuit, slot, term, due, luck);
    return slot;
}

/* The gate becomes the XOR of two terms. */
HOT_FN void change_gate(struct xor_circuit *circuit, uint32_t gate, uint32_t left, uint32_t right,
                        uint32_t due, uint32_t luck)
{
    lanes_sync();
    if (is_leader()) {
        const uint32_t a = build_term(circuit, left, due - 1, luck >> 16);
        const uint32_t b = build_term(circuit, right, due - 1, luck >> 16);
        reconnect(circuit, gate, operand_pair(a, b), due, luck & UINT16_MAX);
    }
    follow_leader(circuit);
}

HOT_FN bool has_room(const struct xor_circuit *circuit, const struct walk_task *task)
{
    const uint32_t gates = circuit->num_slots - circuit->first_gate - circuit->num_spares;
    return gates + 2 + circuit->num_outputs <= task->most_load;
}

/* The live node with that signature, or else `otherwise`. */
HOT_FN uint32_t find_node(const struct xor_circuit *circuit, uint64_t wanted, uint32_t otherwise)
{
    const uint32_t node = *table_entry(circuit, wanted);
    return circuit->signatures[node] == wanted && circuit->times[node] != NEVER ? node : otherwise;
}

HOT_FN bool has_one_reader(const struct xor_circuit *circuit, uint32_t node)
{
    return node >= circuit->first_gate && circuit->readers[node] == 1;
}

/* Whether the operand dies if its gate reads these instead. */
HOT_FN bool is_freed(const struct xor_circuit *circuit, uint32_t operand, uint32_t pair,
                     uint32_t third)
{
    return has_one_reader(circuit, operand) && operand != third && operand != (pair & UINT16_MAX) &&
           operand != pair >> 16;
}

HOT_FN uint32_t operand_of(const struct xor_circuit *circuit, uint32_t node, uint32_t which)
{
    return node < circuit->first_gate ? 0 : (which & 1 ? circuit->b : circuit->a)[node];
}

/* Any node, or one that is two or three steps below the gate. Those nearly always lead to a move,
 * but mostly just regroup a sum. 0 for none. */
HOT_FN uint32_t draw_third(const struct xor_circuit *circuit, const struct walk_task *task,
                           uint32_t gate, bool must_free, struct stream *stream)
{
    const uint32_t bits = draw(stream);
    if ((bits & 255) >= task->local_odds)
        return (bits >> 16) * circuit->num_slots >> 16;
    uint32_t node = operand_of(circuit, gate, bits >> 8);
    if (must_free && !has_one_reader(circuit, node))
        node = operand_of(circuit, gate, ~bits >> 8);
    node = operand_of(circuit, node, bits >> 9);
    return node >= circuit->first_gate && !(bits >> 10 & 3) ? operand_of(circuit, node, bits >> 12)
                                                            : node;
}

/* A gate with no other pair still gets a new time. */
HOT_FN void try_pair(struct xor_circuit *circuit, uint32_t gate, struct stream *stream)
{
    const uint32_t due = find_due(circuit, (uint16_t)gate), luck = draw(stream);
    const uint32_t pair = find_pair(circuit, circuit->signatures[gate], gate, due, luck);
    change_gate(circuit, gate, pair ? pair & UINT16_MAX : circuit->a[gate],
                pair ? pair >> 16 : circuit->b[gate], due, luck);
}

HOT_FN void try_three(struct xor_circuit *circuit, const struct walk_task *task, uint32_t gate,
                      bool must_free, struct stream *stream)
{
    const uint32_t a = circuit->a[gate], b = circuit->b[gate];
    if (must_free && !has_one_reader(circuit, a) && !has_one_reader(circuit, b))
        return;
    const uint32_t third = draw_third(circuit, task, gate, must_free, stream);
    if (!third || third == a || third == b)
        return;
    const uint32_t due = find_due(circuit, (uint16_t)gate), luck = draw(stream);
    if (!is_usable(circuit, third, gate, due))
        return;
    const uint64_t rest = circuit->signatures[gate] ^ circuit->signatures[third];
    const uint32_t known = find_node(circuit, rest, UINT32_MAX);
    if (known != UINT32_MAX) {
        if (is_usable(circuit, known, gate, due))
            change_gate(circuit, gate, third, known, due, luck);
        return;
    }
    const uint32_t pair =
        has_room(circuit, task) ? find_pair(circuit, rest, gate, due - 1, luck) : 0;
    if (pair &&
        (!must_free || is_freed(circuit, a, pair, third) || is_freed(circuit, b, pair, third)))
        change_gate(circuit, gate, third, pair, due, luck);
}

/* The two have come before one of the gate's operands, so a new gate for them is early enough. */
HOT_FN uint32_t term_for(const struct xor_circuit *circuit, uint32_t x, uint32_t y, uint32_t gate,
                         uint32_t due)
{
    const uint32_t node = find_node(circuit, circuit->signatures[x] ^ circuit->signatures[y], gate);
    return is_usable(circuit, node, gate, due) ? node : operand_pair(x, y);
}

/* (w ^ x) ^ (y ^ z) becomes (w ^ y) ^ (x ^ z). By way of three operands that would take a level
 * more, which a tight bound on depth does not leave. */
HOT_FN void try_swap(struct xor_circuit *circuit, const struct walk_task *task, uint32_t gate,
                     struct stream *stream)
{
    const uint32_t a = circuit->a[gate], b = circuit->b[gate];
    if (lesser(a, b) < circuit->first_gate || !has_room(circuit, task))
        return;
    const uint32_t bits = draw(stream);
    const uint32_t luck = draw(stream), due = find_due(circuit, (uint16_t)gate);
    const uint32_t left = term_for(circuit, circuit->a[a], operand_of(circuit, b, bits), gate, due);
    const uint32_t right =
        term_for(circuit, circuit->b[a], operand_of(circuit, b, ~bits), gate, due);
    const uint32_t odds = task->uphill_odds;
    const uint32_t slack = (bits >> 16 < odds) + (bits >> 16 < (odds >> 8) * (odds >> 8));
    if ((uint32_t)is_pair(left) + is_pair(right) <=
        slack + has_one_reader(circuit, a) + has_one_reader(circuit, b))
        change_gate(circuit, gate, left, right, due, luck);
}

HOT_FN void make_linear_move(struct xor_circuit *circuit, const struct walk_rules *rules,
                             const struct walk_task *task, struct stream *stream)
{
    const uint32_t gate =
        circuit->first_gate + draw_below(stream, circuit->num_slots - circuit->first_gate);
    if (gate == circuit->num_slots || !circuit->readers[gate])
        return;
    const uint32_t bits = draw(stream);
    if ((bits & 255) < rules->pair_odds)
        try_pair(circuit, gate, stream);
    else if ((bits >> 8 & 255) < task->swap_odds)
        try_swap(circuit, task, gate, stream);
    else
        try_three(circuit, task, gate, bits >> 16 >= task->uphill_odds, stream);
}
