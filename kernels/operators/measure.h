/* The cost of a circuit whose inverters count or whose depth or ANDs are bounded. That is no sum
 * over gates, so each change is measured on the whole circuit before it is made. */
#pragma once
#include "kernels/operators/edit.h"

struct measurement {
    uint32_t cost;  /* with penalties */
    uint32_t price; /* NO_PRICE if anything is penalised */
};

/* What is known of a node's signal. */
enum {
    SIGNAL_PHASE = 1,
    SIGNAL_INVERTER = 2,
    SIGNAL_FLEXIBLE = 4, /* its gate can give the complement instead, and so spare the inverter, */
    SIGNAL_AS_IT_IS = 8, /* unless a reader needs the signal as it is */
    SIGNAL_LEVEL_SHIFT = 4
};

HOT_FN uint32_t differs_from_signal(const struct workspace *ws, uint32_t literal)
{
    return (literal ^ ws->signals[literal / 2]) & SIGNAL_PHASE;
}

/* The constants need no inverter. */
HOT_FN uint32_t arrival(const struct workspace *ws, uint32_t literal, uint32_t inverted)
{
    return (ws->signals[literal / 2] >> SIGNAL_LEVEL_SHIFT) + (literal > 1 ? inverted : 0);
}

HOT_FN void need_signal(const struct workspace *ws, uint32_t literal, uint32_t inverted)
{
    if (literal > 1)
        shared_or(ws->signals + literal / 2, inverted ? SIGNAL_INVERTER : SIGNAL_AS_IT_IS);
}

HOT_FN bool has_inverter(uint32_t signal)
{
    return signal & SIGNAL_INVERTER && (signal & SIGNAL_AS_IT_IS || !(signal & SIGNAL_FLEXIBLE));
}

/* Lists in `scratch` the gates in the order that replace_gate would give them. */
HOT_FN uint32_t list_future_gates(const struct workspace *ws, uint32_t replaced)
{
    const uint32_t end = ws->num_gates + ws->num_new;
    uint32_t count = 0;
    for (uint32_t in_fanout = 0; in_fanout < 2; in_fanout++)
        EACH_CHUNK (i, 0, end) {
            const uint32_t slot = i < end ? ws->order[i] : 0;
            const bool listed = i < end && slot != replaced && ws->refs[slot] &&
                                (ws->marks[slot] == ws->fanout_bit) == in_fanout;
            count = append32(ws->scratch, count, listed, slot);
        }
    lanes_sync();
    return count;
}

/* Chooses a gate's mapping and records its signal. Lanes whose gates read each other repeat this
 * until nothing changes. */
HOT_FN struct mapping settle_mapping(const struct workspace *ws, bool active, uint32_t slot,
                                     uint32_t gate)
{
    const uint32_t a = gate_a(gate), b = gate_b(gate);
    struct mapping mapping;
    bool changed;
    do {
        const uint32_t differing = differs_from_signal(ws, a) | differs_from_signal(ws, b) << 1;
        mapping = in_device_memory(ws->problem->library)
                      ->mappings[gate_is_xor(gate)][differing][ws->genes[slot]];
        const uint32_t level = 1 + greater(arrival(ws, a, mapping.inverters & 1),
                                           arrival(ws, b, mapping.inverters >> 1));
        const uint32_t signal =
            level << SIGNAL_LEVEL_SHIFT | mapping.flexible * SIGNAL_FLEXIBLE | mapping.phase;
        changed = active && ws->signals[slot] != signal;
        lanes_sync();
        if (changed)
            ws->signals[slot] = signal;
        lanes_sync();
    } while (LANES > 1 && lanes_any(changed));
    return mapping;
}

/* The ANDs past their bound, and the outputs' levels of ANDs past theirs, for the gates listed in
 * `scratch`. Returns this lane's part, and overwrites the signals. */
LANE_FN uint32_t count_and_faults(struct workspace *ws, uint32_t count, uint32_t replaced,
                                  uint32_t literal)
{
    const uint32_t max_ands = ws->job->max_ands, max_and_depth = ws->job->max_and_depth;
    uint32_t *const levels = ws->signals;
    uint32_t ands = 0, faults = 0;
    lanes_sync();
    EACH_LANE (slot, ws->first_gate)
        levels[slot] = 0;
    lanes_sync();
    EACH_CHUNK (i, 0, count) {
        const uint32_t slot = i < count ? ws->scratch[i] : 0;
        const uint32_t gate = substitute_in_gate(ws->gates[slot], replaced, literal);
        ands += lanes_count(i < count && !gate_is_xor(gate));
        for (bool unsettled = max_and_depth != 0; unsettled;) {
            const uint32_t level =
                greater(levels[gate_a(gate) / 2], levels[gate_b(gate) / 2]) + !gate_is_xor(gate);
            const bool changed = i < count && levels[slot] != level;
            lanes_sync();
            if (changed)
                levels[slot] = level;
            lanes_sync();
            unsettled = LANES > 1 && lanes_any(changed);
        }
    }
    EACH_LANE (output, max_and_depth ? ws->num_outputs : 0) {
        const uint32_t level = levels[substitute(ws->outputs[output], replaced, literal) / 2];
        faults += level - lesser(level, max_and_depth);
    }
    ws->spent += max_and_depth ? WORK_MEASURE_CHUNK / 2 * chunks_of(count) : 0;
    return faults + (is_leader() && max_ands ? ands - lesser(ands, max_ands) : 0);
}

/* Measures the circuit as it would be with `literal` in place of the gate in slot `replaced`,
 * or as it is, for NO_SLOT. The reference counts are already those of the changed circuit. */
LANE_FN struct measurement measure(struct workspace *ws, uint32_t replaced, uint32_t literal)
{
    const struct library *library = in_device_memory(ws->problem->library);
    const uint32_t max_depth = ws->job->max_depth ? ws->job->max_depth : UINT32_MAX;
    const uint32_t least_cost = ws->job->least_cost;
    const uint32_t *const times = ws->problem->times;
    lanes_sync();
    EACH_LANE (slot, ws->slots)
        ws->signals[slot] = times && slot < ws->first_gate ? times[slot] << SIGNAL_LEVEL_SHIFT : 0;
    const uint32_t count = list_future_gates(ws, replaced);
    uint32_t cost = 0, price = 0, faults = 0;
    EACH_CHUNK (i, 0, count) {
        const uint32_t slot = i < count ? ws->scratch[i] : 0;
        const uint32_t gate = substitute_in_gate(ws->gates[slot], replaced, literal);
        const struct mapping mapping = settle_mapping(ws, i < count, slot, gate);
        /* A flexible XOR takes its operands in either phase. */
        if (i < count && !library->free_inverters && !(mapping.flexible && gate_is_xor(gate))) {
            need_signal(ws, gate_a(gate), mapping.inverters & 1);
            need_signal(ws, gate_b(gate), mapping.inverters >> 1);
        }
        if (i < count) {
            cost += greater(mapping.cost, least_cost);
            price += mapping.price;
            faults += mapping.missing;
        }
        lanes_sync();
    }
    EACH_CHUNK (output, 0, ws->num_outputs) {
        const uint32_t driver =
            output < ws->num_outputs ? substitute(ws->outputs[output], replaced, literal) : 0;
        const uint32_t inverted =
            !library->free_inverters && output < ws->num_outputs &&
            differs_from_signal(ws, driver ^ (output == ws->problem->sign_output));
        const uint32_t level = arrival(ws, driver, inverted);
        const uint32_t due =
            times && output < ws->num_outputs ? times[ws->first_gate + output] : max_depth;
        faults += level - lesser(level, due);
        lanes_sync();
        need_signal(ws, driver, inverted);
        lanes_sync();
    }
    uint32_t inverters = 0;
    EACH_LANE (slot, ws->slots)
        inverters += has_inverter(ws->signals[slot]);
    if (ws->job->max_ands || ws->job->max_and_depth)
        faults += count_and_faults(ws, count, replaced, literal);
    faults = lanes_sum(faults + inverters * library->inverter.missing);
    const uint64_t total = lanes_sum(cost + inverters * ws->job->inverter_cost) +
                           (uint64_t)faults * ws->job->penalty_cost;
    price = lanes_sum(price + inverters * library->inverter.price);
    ws->spent += WORK_MEASURE_CHUNK * chunks_of(count);
    lanes_sync();
    const struct measurement measurement = {total < NO_PRICE ? (uint32_t)total : (uint32_t)NO_PRICE,
                                            faults ? (uint32_t)NO_PRICE : price};
    return measurement;
}

/* Takes the measurement as the circuit's if it is at most `slack` worse. */
HOT_FN bool accept_measurement(struct workspace *ws, struct measurement measurement, uint32_t slack)
{
    if (measurement.cost > ws->cost && measurement.cost - ws->cost > slack)
        return false;
    ws->cost = measurement.cost;
    ws->price = measurement.price;
    return true;
}
