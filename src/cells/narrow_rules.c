#include "cells/narrow_rules.h"

#include "cells/tables.h"

enum { EVERY_NODE = 1 | 2 << 8 | 3 << 16 };

/* The function with its inputs wired to these nodes, a byte each. */
static uint64_t rewire(uint64_t function, uint32_t wiring)
{
    struct cell cell = {function, {0}, NARROW_PINS, 0};
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++)
        cell.operands[pin] = wired_node(wiring, pin);
    return function_of_wiring(&cell);
}

/* How many inputs still matter once that one is known. */
static uint32_t inputs_left(uint64_t function, uint32_t input)
{
    const uint32_t tied = EVERY_NODE & ~(255U << 8 * input);
    return count_support(rewire(function, tied)) +
           count_support(rewire(with_inverted_inputs(function, 1U << input), tied));
}

/* One order of a gate's inputs stands for all. It begins with the input that settles most, such as
 * a multiplexer's select. */
static bool is_distinct(const struct form *form, uint32_t inputs)
{
    const uint64_t function = form->function;
    if (inputs < NARROW_PINS)
        return inputs == 1 || function <= rewire(function, 2 | 1 << 8);
    return inputs_left(function, 0) <= lesser(inputs_left(function, 1), inputs_left(function, 2)) &&
           function <= rewire(function, 1 | 3 << 8 | 2 << 16);
}

static void add_form(struct narrow_rules *rules, const struct form *form, uint32_t inputs)
{
    const uint32_t unused = NARROW_PINS - inputs;
    struct narrow_cell cell = narrowed(&form->cell);
    uint32_t wiring = 0;
    for (uint32_t pin = 0; pin < NARROW_PINS; pin++) {
        wiring |= (pin < inputs ? pin + 1 + unused : 0) << 8 * pin;
        cell.wiring += (wired_node(cell.wiring, pin) ? unused : 0) << 8 * pin;
    }
    if (rules->num_forms < MAX_NARROW_FORMS)
        rules->forms[rules->num_forms++] =
            (struct narrow_form){rewire(form->function, wiring) & 255, inputs, cell};
    rules->least_cost = lesser(rules->least_cost, form->cell.cost);
}

/* An XOR can stand on top of any node, so it is drawn more often. */
static void add_forms(struct narrow_rules *rules, const struct cell_kit *kit, bool distinct,
                      uint32_t xor_draws)
{
    for (uint32_t inputs = 1; inputs <= NARROW_PINS; inputs++)
        for (uint32_t i = kit->rules.first_form[inputs]; i < kit->rules.first_form[inputs + 1];
             i++) {
            const struct form *form = kit->forms + i;
            if (form->inverted_inputs || form->inverts_output)
                continue;
            const bool is_xor =
                inputs == 2 && with_inverted_inputs(form->function, 1) == ~form->function;
            const uint32_t first = is_distinct(form, inputs);
            for (uint32_t left = distinct ? first : (is_xor ? xor_draws : 1) - first; left; left--)
                add_form(rules, form, inputs);
        }
}

struct narrow_rules narrow_rules_for(const struct cell_kit *kit, const struct tuning *tuning)
{
    if (kit->technology->is_library || kit->rules.most_inputs > NARROW_PINS)
        return (struct narrow_rules){0};
    struct narrow_rules rules = {.lut_cost = kit->forms ? 0 : kit->rules.inverter.cost,
                                 .least_cost = kit->rules.inverter.cost,
                                 .single_tries = tuning->narrow_single_tries,
                                 .double_tries = tuning->narrow_double_tries,
                                 .noise = kit->rules.noise,
                                 .open_odds = tuning->cell_open,
                                 .keep_odds = tuning->narrow_keep,
                                 .guide_odds = tuning->cell_guide,
                                 .near_odds = tuning->narrow_near};
    if (kit->forms) {
        add_forms(&rules, kit, true, 1);
        rules.num_distinct = rules.num_forms;
        add_forms(&rules, kit, false, tuning->narrow_xor_draws);
    }
    return rules;
}
