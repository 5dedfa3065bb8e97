/* A move: one gate is replaced by up to three others that do as well on the sample. */
#pragma once
#include "kernels/operators/measure.h"
#include "kernels/operators/resubstitute.h"
#include "kernels/operators/rewire.h"

enum { MOST_NEW_GATES = 3 };

HOT_FN uint32_t mix_of(const struct workspace *ws, enum mix which)
{
    return (uint32_t)(ws->mix >> 8 * which) & 255;
}

/* A gate fixed on top of what is still to be found: its known literal, times 4, plus its kind. */
typedef uint32_t top;
enum { TOP_OR, TOP_AND, TOP_XOR };

/* Mostly a node a few steps down the gate's own cone. */
HOT_FN uint32_t draw_operand(struct workspace *ws, uint32_t gate)
{
    uint32_t bits = draw(&ws->stream);
    if ((bits & 255) >= mix_of(ws, MIX_CONE)) {
        const uint32_t slot = 1 + draw_below(&ws->stream, ws->slots - 1);
        if (!ws->marks[slot])
            return slot;
    }
    for (bits >>= 8;; bits >>= 2) {
        const uint32_t slot = (bits & 1 ? gate_a(gate) : gate_b(gate)) / 2;
        if (slot < ws->first_gate || !(bits & 2))
            return slot;
        gate = ws->gates[slot];
    }
}

/* Both return 0 if there is none to be had. */
HOT_FN top draw_listed_top(struct workspace *ws, const struct target *target)
{
    const uint32_t listed = target->listed[0] + target->listed[1];
    if (!listed)
        return 0;
    const uint32_t pick = draw_below(&ws->stream, listed), value = pick >= target->listed[0];
    const uint32_t literal = target_list(target, value)[value ? pick - target->listed[0] : pick];
    return 4 * literal + (value ? TOP_AND : TOP_OR);
}

HOT_FN top draw_top(struct workspace *ws, const struct target *target, uint32_t gate, bool selects)
{
    const bool none_listed = !target->listed[0] && !target->listed[1];
    const uint32_t bits = draw(&ws->stream);
    if (!selects && !(ws->use_xor && (none_listed || (bits & 255) < mix_of(ws, MIX_XOR_TOP))))
        return draw_listed_top(ws, target);
    const uint32_t slot = draw_operand(ws, gate);
    return selects ? 8 * slot + (bits & 4) + TOP_AND : 8 * slot + TOP_XOR;
}

/* What is left to find under a top gate. `rest` may be `target`. */
HOT_FN void narrow(const struct workspace *ws, const struct target *target, top gate,
                   const struct target *rest)
{
    const uint32_t kind = gate & 3;
    lanes_sync();
    EACH_WORD (w, ws->words) {
        const word off = WORD(target_rows(ws, target, 0) + w);
        const word on = WORD(target_rows(ws, target, 1) + w), known = literal_word(ws, gate / 4, w);
        const word swapped = (off | on) & known;
        WORD(target_rows(ws, rest, 0) + w) = kind == TOP_XOR ? off ^ swapped : off & known;
        WORD(target_rows(ws, rest, 1) + w) = kind == TOP_XOR ? on ^ swapped : on & known;
    }
    lanes_sync();
}

HOT_FN uint32_t top_cost(const struct workspace *ws, top gate)
{
    return (gate & 3) == TOP_XOR ? ws->xor_cost : ws->and_cost;
}

/* An OR top's literal is 1 wherever the target is 0, so the target is NOT (literal AND NOT rest).
 */
HOT_FN uint32_t top_gate(top gate, uint32_t rest)
{
    return make_gate(gate / 4, rest ^ ((gate & 3) == TOP_OR), (gate & 3) == TOP_XOR);
}

HOT_FN bool same_gate(uint32_t a, uint32_t b)
{
    return a == b || (gate_is_xor(a) && gate_is_xor(b) && !((a ^ b) & 0xfffefffeu));
}

/* What a try fixes at random before it looks for the rest. */
enum form {
    FORM_EQUAL, /* only scans the care rows, which the others build on */
    FORM_SINGLE,
    FORM_ONE_TOP,
    FORM_TWO_TOPS,
    FORM_BRANCH, /* a top gate whose known operand is itself a new gate */
    FORM_NONE
};

/* `part` is the target on the rows where `select` is 1, and `equal` a literal for that part or
 * NO_LITERAL. Builds an AND that settles some of those rows, as one branch of a multiplexer does,
 * and returns the top gate that uses it; 0 if there is none. */
HOT_FN top build_branch(struct workspace *ws, const struct target *part, uint32_t select,
                        uint32_t equal)
{
    const uint32_t value = draw(&ws->stream) & 1;
    const top known =
        equal == NO_LITERAL ? draw_listed_top(ws, part) : 4 * (equal ^ !value) + value;
    if (known / 4 < 2 || known / 8 == select / 2)
        return 0;
    const uint32_t other = known / 4 ^ 1, branch = build_gate(ws, make_gate(select, other, false));
    EACH_WORD (w, ws->words)
        WORD(node_column(ws, branch / 2) + w) =
            literal_word(ws, select, w) & literal_word(ws, other, w);
    return 4 * (branch ^ 1) + (known & 3);
}

/* a AND b equals a AND NOT (a AND NOT b). The extra gate can stand in for an inverter, and other
 * gates may come to share it. Takes and returns the literal under the top gate. */
LANE_FN uint32_t build_detour(struct workspace *ws, top gate, uint32_t rest)
{
    const uint32_t inverted = (gate & 3) != TOP_OR;
    return build_gate(ws, make_gate(gate / 4, rest ^ inverted, false)) ^ inverted;
}

/* Follows a form, and builds its gates if they cost at most `budget`. Returns their literal, or
 * NO_LITERAL. All scans are made from one place, so that a move fits a GPU's instruction cache. */
HOT_FN uint32_t propose(struct workspace *ws, struct target *care, uint32_t gate, enum form form,
                        uint32_t budget, bool takes_equal)
{
    struct target target = *care, rest = *care;
    if (form != FORM_EQUAL) {
        rest.rows += 2 * (size_t)ws->words;
        rest.lists += 2 * (size_t)LIST_ROOM;
    }
    uint32_t literal = NO_LITERAL;
    top inner = 0, outer = 0, next = 0;
    bool selects = form == FORM_BRANCH;
    NO_UNROLL
    for (uint32_t scans = form == FORM_EQUAL ? 1 : lesser(form - FORM_SINGLE, 2);
         scans && literal == NO_LITERAL; scans--) {
        if (form != FORM_EQUAL) {
            if (!next)
                next = draw_top(ws, &target, gate, selects);
            if (next < 8 || top_cost(ws, next) > budget)
                return NO_LITERAL;
            budget -= top_cost(ws, next);
            narrow(ws, &target, next, &rest);
        }
        literal = scan(ws, &rest, takes_equal || form != FORM_EQUAL);
        if (form == FORM_EQUAL) {
            *care = rest;
            return literal;
        }
        if (selects) {
            next = build_branch(ws, &rest, next / 4, literal);
            if (!next)
                return NO_LITERAL;
            literal = NO_LITERAL;
            selects = false;
        } else {
            outer = inner;
            inner = next;
            next = 0;
            target = rest;
        }
    }
    if (literal == NO_LITERAL) {
        const struct finding finding =
            find_gate(ws, &target, ws->and_cost <= budget, ws->use_xor && ws->xor_cost <= budget,
                      inner ? 0 : gate);
        if (!finding.found)
            return NO_LITERAL;
        literal = build_gate(ws, finding.gate) ^ finding.inverted;
    } else if (!outer && same_gate(top_gate(inner, literal), gate)) {
        if (!counts_inverters(ws) || gate_is_xor(gate))
            return NO_LITERAL;
        literal = build_detour(ws, inner, literal);
    }
    NO_UNROLL
    for (; inner; inner = outer, outer = 0)
        literal = build_gate(ws, top_gate(inner, literal)) ^ ((inner & 3) == TOP_OR);
    return literal;
}

HOT_FN enum form draw_form(struct workspace *ws, uint32_t budget, bool tried_single)
{
    const uint32_t cheapest = ws->use_xor ? lesser(ws->and_cost, ws->xor_cost) : ws->and_cost;
    const uint32_t bits = draw(&ws->stream), chance = bits >> 8 & 255;
    if (budget < 2 * cheapest || (!tried_single && (bits & 255) >= mix_of(ws, MIX_TOP_FIRST)))
        return tried_single ? FORM_NONE : FORM_SINGLE;
    if (budget < 3 * cheapest || chance >= mix_of(ws, MIX_TWO_TOPS) + mix_of(ws, MIX_BRANCH))
        return FORM_ONE_TOP;
    return chance < mix_of(ws, MIX_TWO_TOPS) ? FORM_TWO_TOPS : FORM_BRANCH;
}

/* Builds the gate from other mappings, which changes its phase or where its inverters are. */
LANE_FN bool mutate_gene(struct workspace *ws, uint32_t slot, uint32_t slack)
{
    const uint8_t before = ws->genes[slot];
    const uint8_t after = (uint8_t)(before ^ (1 + draw_below(&ws->stream, MIRROR_GENE - 1)));
    SOLO_STORE(ws->genes[slot], after);
    if (accept_measurement(ws, measure(ws, NO_SLOT, 0), slack))
        return true;
    SOLO_STORE(ws->genes[slot], before);
    return false;
}

/* Puts the literal in the place of the probed gate, if that adds at most `allowance` to the gates'
 * cost and, with mapped cost, at most `slack` to the whole. */
HOT_FN bool try_replacement(struct workspace *ws, uint32_t position, uint32_t gate,
                            uint32_t literal, uint32_t slack, uint32_t allowance)
{
    const uint32_t slot = ws->order[position];
    const tally added = change_references(ws, literal, true);
    const tally freed = gate_tally(gate) + change_references(ws, gate, false);
    if (tally_cost(ws, added) <= tally_cost(ws, freed) + allowance &&
        (!ws->mapped_cost || accept_measurement(ws, measure(ws, slot, literal), slack))) {
        ws->num_xors += (added >> 16) - (freed >> 16);
        replace_gate(ws, slot, ws->refs[slot], literal, (freed & 0xffff) == 1 ? position : 0);
        return true;
    }
    change_references(ws, gate, true);
    change_references(ws, literal, false);
    return false;
}

/* Returns whether the circuit changed. */
HOT_FN bool mutate(struct workspace *ws)
{
    const uint32_t position = draw_below(&ws->stream, ws->num_gates), slot = ws->order[position];
    const uint32_t gate = ws->gates[slot], slack = draw_slack(&ws->stream, ws->temperature);
    /* With mapped cost, an equal literal may be too deep and must not always hide the other
     * choices, and more gates may pay for themselves in inverters or depth. */
    const uint32_t bits = ws->mapped_cost ? draw(&ws->stream) : 0;
    const bool changes_gene = (bits & 7) == 7, takes_equal = !(bits & 8);
    const uint32_t extra_gates = bits >> 4 & 3;
    ws->spent += WORK_MOVE;
    if (ws->numeric && draw_below(&ws->stream, ws->num_gates + 8) < 2)
        return mutate_output(ws, slack);
    if (mix_of(ws, MIX_SWAP) && !ws->mapped_cost &&
        (draw(&ws->stream) & 255) < mix_of(ws, MIX_SWAP))
        return mutate_by_swap(ws, gate);
    if (changes_gene && counts_inverters(ws))
        return mutate_gene(ws, slot, slack);

    probe(ws, position);
    struct target care = {ws->sets, ws->lists, {0, 0}, 0, 1};
    const uint32_t constant = find_care_rows(ws, &care, 2 * slot, list_outputs(ws, false));
    const uint32_t allowance = slack + extra_gates * ws->and_cost;
    const uint32_t budget = most_freed_cost(ws, gate) + allowance;
    enum form form = FORM_EQUAL;
    bool tried_single = false;
    NO_UNROLL
    for (uint32_t tries = ws->num_free >= MOST_NEW_GATES ? mix_of(ws, MIX_TRIES) : 0;; tries--) {
        const uint32_t literal =
            constant != NO_LITERAL ? constant : propose(ws, &care, gate, form, budget, takes_equal);
        if (literal != NO_LITERAL && try_replacement(ws, position, gate, literal, slack, allowance))
            return true;
        discard_new_gates(ws);
        if (!tries || (form == FORM_EQUAL && literal != NO_LITERAL))
            return false;
        form = draw_form(ws, budget, tried_single);
        if (form == FORM_NONE)
            return false;
        tried_single |= form == FORM_SINGLE;
    }
}
