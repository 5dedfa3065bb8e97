/* Gate sets, costs and error bounds as the user types and reads them. */
#include "core/gate_list.h"
#include "core/goal.h"
#include "core/memory.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define BLANKS " \t\r\n"
#define SEPARATORS "," BLANKS

enum { COST_DECIMALS = 3, MAX_COST = 1000, BOUND_DECIMALS = 6, MAX_DIGITS = 18 };

struct word {
    const char *text;
    int length;
};

/* Takes the text up to one of `ends`, and the blanks around it. */
static struct word take_word(const char **cursor, const char *ends)
{
    const char *start = *cursor + strspn(*cursor, BLANKS);
    const size_t length = strcspn(start, ends);
    *cursor = start + length + strspn(start + length, BLANKS);
    return (struct word){start, (int)length};
}

static bool take_symbol(const char **cursor, char symbol)
{
    const bool found = **cursor == symbol;
    *cursor += found;
    return found;
}

static bool more_items(const char **cursor)
{
    *cursor += strspn(*cursor, SEPARATORS);
    return **cursor != '\0';
}

static bool word_is(struct word word, const char *name)
{
    return strlen(name) == (size_t)word.length && !strncasecmp(word.text, name, strlen(name));
}

/* `number` times 10^`shift`, if that is a whole number within 64 bits. */
static bool shift_exactly(uint64_t *number, long shift)
{
    for (; *number && shift > 0; shift--) {
        if (*number > UINT64_MAX / 10)
            return false;
        *number *= 10;
    }
    for (; *number && shift < 0; shift++) {
        if (*number % 10)
            return false;
        *number /= 10;
    }
    return true;
}

/* Reads "24.5" or "1e-3" in units of 10^-`decimals`, with no rounding. */
static bool parse_fixed(struct word word, int decimals, uint64_t *number)
{
    const char *at = word.text;
    int digits = 0, fraction = 0;
    bool past_point = false;
    for (*number = 0; isdigit((unsigned char)*at) || (*at == '.' && !past_point); at++) {
        if (*at == '.') {
            past_point = true;
            continue;
        }
        if (++digits > MAX_DIGITS)
            return false;
        *number = 10 * *number + (uint64_t)(*at - '0');
        fraction += past_point;
    }
    long exponent = 0;
    if (*at == 'e' || *at == 'E') {
        char *end = NULL;
        exponent = strtol(at + 1, &end, 10);
        if (end == at + 1 || exponent < -MAX_DIGITS || exponent > MAX_DIGITS)
            return false;
        at = end;
    }
    return digits > 0 && at == word.text + word.length &&
           shift_exactly(number, exponent + decimals - fraction);
}

static unsigned gate_named(struct word word)
{
    unsigned gate = 0;
    while (gate < NUM_LISTED_GATES && !word_is(word, listed_gate_name(gate)))
        gate++;
    return gate;
}

/* The K of "lutK", or 0. */
static unsigned lut_named(struct word word)
{
    static const char *const names[] = {[3] = "lut3", "lut4", "lut5", "lut6"};
    for (unsigned inputs = 3; inputs <= MAX_CELL_INPUTS; inputs++)
        if (word_is(word, names[inputs]))
            return inputs;
    return 0;
}

static void append(char *text, size_t size, const char *more)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s", more);
}

static void list_names(const struct gate_list *list, char *text, size_t size)
{
    text[0] = '\0';
    for (unsigned gate = 0; gate < NUM_LISTED_GATES; gate++) {
        if (!list->has[gate])
            continue;
        append(text, size, text[0] ? "," : "");
        append(text, size, listed_gate_name(gate));
    }
}

/* The set has neither LUTs nor a library. */
static struct gate_list list_of(const struct gate_set *set)
{
    struct gate_list list = {0};
    memcpy(list.has, set->has, sizeof set->has);
    memcpy(list.cost, set->cost, sizeof set->cost);
    for (unsigned t = 0; set->technology && t < set->technology->num_types; t++) {
        const struct cell_type *type = &set->technology->types[t];
        const unsigned gate = gate_named((struct word){type->name, (int)strlen(type->name)});
        if (gate < NUM_LISTED_GATES) {
            list.has[gate] = true;
            list.cost[gate] = type->cost;
        }
    }
    return list;
}

void gate_set_names(const struct gate_set *set, char *text, size_t size)
{
    if (technology_is_library(set->technology)) {
        snprintf(text, size, "the library's cells");
    } else if (set->technology && set->technology->lut_inputs) {
        snprintf(text, size, "LUTs of up to %u inputs", set->technology->lut_inputs);
    } else {
        const struct gate_list list = list_of(set);
        list_names(&list, text, size);
    }
}

/* What --gates and --cost say. */
struct typed_gates {
    struct gate_list list;
    bool free_inverters;
    unsigned lut_inputs;
};

static bool parse_gates(struct typed_gates *typed, const char *cursor, struct error *err)
{
    static const char choices[] = "give xaig, aig, lut3 to lut6, or a list out of and, or, xor, "
                                  "nand, nor, xnor, andn, orn, not, mux and maj";
    unsigned items = 0;
    for (; more_items(&cursor); items++) {
        const struct word word = take_word(&cursor, SEPARATORS);
        if (word_is(word, "xaig") || word_is(word, "aig")) {
            typed->free_inverters = typed->list.has[GATE_AND] = true;
            typed->list.has[GATE_XOR] = word_is(word, "xaig");
        } else if (lut_named(word)) {
            typed->lut_inputs = lut_named(word);
        } else if (gate_named(word) < NUM_LISTED_GATES) {
            typed->list.has[gate_named(word)] = true;
        } else {
            return refuse(err, "unknown gate '%.*s'; %s", word.length, word.text, choices);
        }
    }
    if (typed->free_inverters && items > 1)
        return refuse(err, "xaig and aig are whole gate sets and cannot be part of a list");
    if (typed->lut_inputs && items > 1)
        return refuse(err, "lut%u is a whole gate set and cannot be part of a list",
                      typed->lut_inputs);
    return items > 0 || refuse(err, "the gate set is empty; %s", choices);
}

static bool has_three_inputs(const struct gate_list *list)
{
    return list->has[LISTED_MUX] || list->has[LISTED_MAJ];
}

static bool parse_cost(struct gate_list *list, unsigned gate, struct word value, struct error *err)
{
    uint64_t cost = 0;
    if (!parse_fixed(value, COST_DECIMALS, &cost) || cost > (uint64_t)MAX_COST * COST_SCALE)
        return refuse(err, "the cost of %s is '%.*s'; give 0 to %d with at most %d decimals",
                      listed_gate_name(gate), value.length, value.text, MAX_COST, COST_DECIMALS);
    if (!cost && has_three_inputs(list))
        return refuse(err, "in a list with mux or maj, no gate is free; give %s=0.001",
                      listed_gate_name(gate));
    list->cost[gate] = (uint32_t)cost;
    return true;
}

static bool parse_costs(struct gate_list *list, const char *cursor, struct error *err)
{
    bool given[NUM_LISTED_GATES] = {false};
    while (more_items(&cursor)) {
        const struct word name = take_word(&cursor, "=" SEPARATORS);
        if (!take_symbol(&cursor, '='))
            return refuse(err, "'%.*s' is not a cost; write costs as in and=1,xor=0.01",
                          name.length, name.text);
        const unsigned gate = gate_named(name);
        if (gate == NUM_LISTED_GATES || !list->has[gate]) {
            char names[GATE_NAMES_SIZE];
            list_names(list, names, sizeof names);
            return refuse(err, "a cost is given for '%.*s', but the gates that count are %s",
                          name.length, name.text, names);
        }
        if (given[gate])
            return refuse(err, "the cost of %s is given twice", listed_gate_name(gate));
        given[gate] = true;
        if (!parse_cost(list, gate, take_word(&cursor, SEPARATORS), err))
            return false;
    }
    return true;
}

bool gate_set_parse(struct gate_set *set, const char *gates, const char *costs, struct error *err)
{
    *set = (struct gate_set){0};
    struct typed_gates typed = {0};
    for (unsigned gate = 0; gate < NUM_LISTED_GATES; gate++)
        typed.list.cost[gate] = COST_SCALE;
    if (!parse_gates(&typed, gates, err))
        return false;
    if (costs && typed.lut_inputs)
        return refuse(err, "every LUT counts as one, so lut%u takes no costs", typed.lut_inputs);
    if (costs && !parse_costs(&typed.list, costs, err))
        return false;
    set->free_inverters = typed.free_inverters;
    memcpy(set->has, typed.list.has, sizeof set->has);
    memcpy(set->cost, typed.list.cost, sizeof set->cost);
    if (typed.lut_inputs)
        set->technology = duplicate(&(struct technology){.lut_inputs = typed.lut_inputs}, 1,
                                    sizeof *set->technology);
    else if (has_three_inputs(&typed.list))
        set->technology = gate_list_technology(&typed.list);
    return true;
}

static bool list_is_weighted(const struct gate_list *list)
{
    bool weighted = false;
    for (unsigned gate = 0; gate < NUM_LISTED_GATES; gate++)
        weighted |= list->has[gate] && list->cost[gate] != COST_SCALE;
    return weighted;
}

bool gate_set_is_weighted(const struct gate_set *set)
{
    if (technology_is_library(set->technology))
        return true;
    const struct gate_list list = list_of(set);
    return list_is_weighted(&list);
}

static void append_costs(const struct gate_list *list, char *text, size_t size)
{
    const char *lead = "; costs ";
    for (unsigned gate = 0; gate < NUM_LISTED_GATES; gate++) {
        if (!list->has[gate])
            continue;
        char item[64];
        snprintf(item, sizeof item, "%s%s=%g", lead, listed_gate_name(gate),
                 (double)list->cost[gate] / COST_SCALE);
        append(text, size, item);
        lead = ",";
    }
}

static void describe_list(const struct gate_set *set, char *text, size_t size)
{
    const struct gate_list list = list_of(set);
    if (!set->free_inverters) {
        list_names(&list, text, size);
        append(text, size, ": every gate counts, inverters too; constants and wires are free");
    } else if (set->has[GATE_XOR]) {
        snprintf(text, size, "xaig: two-input AND and XOR gates count; inverters are free");
    } else {
        snprintf(text, size, "aig: two-input AND gates count; inverters are free");
    }
    if (list_is_weighted(&list))
        append_costs(&list, text, size);
}

void gate_set_describe(const struct gate_set *set, char *text, size_t size)
{
    const struct technology *technology = set->technology;
    if (technology_is_library(technology))
        snprintf(text, size, "area, in a library of %u usable cell%s; constants and wires are free",
                 technology->num_types, technology->num_types == 1 ? "" : "s");
    else if (technology && technology->lut_inputs)
        snprintf(text, size,
                 "lut%u: any function of up to %u inputs is one LUT; constants and wires are free",
                 technology->lut_inputs, technology->lut_inputs);
    else
        describe_list(set, text, size);
}

bool bounds_parse_delay(struct bounds *bounds, const char *text, struct error *err)
{
    enum { DECIMALS = 3, LONGEST = 1000000 };
    const char *cursor = text;
    uint64_t delay = 0;
    if (!parse_fixed(take_word(&cursor, BLANKS), DECIMALS, &delay) || *cursor || !delay ||
        delay > (uint64_t)LONGEST * DELAY_SCALE)
        return refuse(err, "'%s' is not a delay; give 0.001 to %d with at most %d decimals", text,
                      LONGEST, DECIMALS);
    bounds->max_delay = (uint32_t)delay;
    return true;
}

static enum error_metric metric_named(struct word word)
{
    EACH_METRIC (metric)
        if (word_is(word, metric_table[metric].name))
            return metric;
    return METRIC_EXACT;
}

static bool take_bound(struct bounds *bounds, const char **cursor, const char *text,
                       struct error *err)
{
    const enum error_metric metric = metric_named(take_word(cursor, "=" SEPARATORS));
    if (metric == METRIC_EXACT || !take_symbol(cursor, '='))
        return refuse(
            err, "'%s' is not an error bound; give wce=N, mae=X, mse=X, mre=P, wcre=P or rate=P",
            text);
    const struct metric_row *row = &metric_table[metric];
    const struct word value = take_word(cursor, "%" SEPARATORS);
    const bool percent = row->is_share && take_symbol(cursor, '%');
    uint64_t bound = 0;
    if (**cursor == '%' ||
        !parse_fixed(value, percent ? BOUND_DECIMALS - 2 : BOUND_DECIMALS, &bound) ||
        bound > row->limit || bound % row->step)
        return refuse(err, "in '%s', %s must be %s", text, row->name, row->values);
    bounds_add(bounds, metric, bound);
    return true;
}

bool bounds_parse_error(struct bounds *bounds, const char *text, struct error *err)
{
    const char *cursor = text;
    do {
        if (!take_bound(bounds, &cursor, text, err))
            return false;
    } while (more_items(&cursor));
    return true;
}
