/* Gate sets, costs and error bounds as the user types and reads them. */
#include "core/goal.h"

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

/* `number` times 10^`shift`, if that is a whole number of at most MAX_DIGITS digits. */
static bool shift_exactly(uint64_t *number, long shift)
{
    for (; *number && shift > 0; shift--) {
        if (*number >= UINT64_C(100000000000000000))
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

static enum gate_type gate_named(struct word word)
{
    enum gate_type type = GATE_AND;
    while (type < NUM_GATE_TYPES && !word_is(word, gate_type_name(type)))
        type++;
    return type;
}

static void append(char *text, size_t size, const char *more)
{
    const size_t used = strlen(text);
    snprintf(text + used, size - used, "%s", more);
}

void gate_set_names(const struct gate_set *set, char *text, size_t size)
{
    text[0] = '\0';
    for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++) {
        if (!set->has[type])
            continue;
        append(text, size, text[0] ? "," : "");
        append(text, size, gate_type_name(type));
    }
}

static bool parse_gates(struct gate_set *set, const char *cursor, struct error *err)
{
    static const char choices[] =
        "give xaig, aig, or a list out of and, or, xor, nand, nor, xnor, andn, orn and not";
    unsigned items = 0;
    for (; more_items(&cursor); items++) {
        const struct word word = take_word(&cursor, SEPARATORS);
        if (word_is(word, "xaig") || word_is(word, "aig")) {
            set->free_inverters = set->has[GATE_AND] = true;
            set->has[GATE_XOR] = word_is(word, "xaig");
        } else if (gate_named(word) < NUM_GATE_TYPES) {
            set->has[gate_named(word)] = true;
        } else {
            return refuse(err, "unknown gate '%.*s'; %s", word.length, word.text, choices);
        }
    }
    if (set->free_inverters && items > 1)
        return refuse(err, "xaig and aig are whole gate sets and cannot be part of a list");
    return items > 0 || refuse(err, "the gate set is empty; %s", choices);
}

static bool parse_costs(struct gate_set *set, const char *cursor, struct error *err)
{
    bool given[NUM_GATE_TYPES] = {false};
    while (more_items(&cursor)) {
        const struct word name = take_word(&cursor, "=" SEPARATORS);
        if (!take_symbol(&cursor, '='))
            return refuse(err, "'%.*s' is not a cost; write costs as in and=1,xor=0.01",
                          name.length, name.text);
        const enum gate_type type = gate_named(name);
        if (type == NUM_GATE_TYPES || !set->has[type]) {
            char names[GATE_NAMES_SIZE];
            gate_set_names(set, names, sizeof names);
            return refuse(err, "a cost is given for '%.*s', but the gates that count are %s",
                          name.length, name.text, names);
        }
        if (given[type])
            return refuse(err, "the cost of %s is given twice", gate_type_name(type));
        given[type] = true;
        const struct word value = take_word(&cursor, SEPARATORS);
        uint64_t cost = 0;
        if (!parse_fixed(value, COST_DECIMALS, &cost) || cost > (uint64_t)MAX_COST * COST_SCALE)
            return refuse(err, "the cost of %s is '%.*s'; give 0 to %d with at most %d decimals",
                          gate_type_name(type), value.length, value.text, MAX_COST, COST_DECIMALS);
        set->cost[type] = (uint32_t)cost;
    }
    return true;
}

bool gate_set_parse(struct gate_set *set, const char *gates, const char *costs, struct error *err)
{
    *set = (struct gate_set){0};
    for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++)
        set->cost[type] = COST_SCALE;
    return parse_gates(set, gates, err) && (!costs || parse_costs(set, costs, err));
}

static void append_costs(const struct gate_set *set, char *text, size_t size)
{
    bool weighted = false;
    for (enum gate_type type = GATE_AND; type < NUM_GATE_TYPES; type++)
        weighted |= set->has[type] && set->cost[type] != COST_SCALE;
    const char *lead = "; costs ";
    for (enum gate_type type = GATE_AND; weighted && type < NUM_GATE_TYPES; type++) {
        if (!set->has[type])
            continue;
        char item[64];
        snprintf(item, sizeof item, "%s%s=%g", lead, gate_type_name(type),
                 (double)set->cost[type] / COST_SCALE);
        append(text, size, item);
        lead = ",";
    }
}

void gate_set_describe(const struct gate_set *set, char *text, size_t size)
{
    if (!set->free_inverters) {
        gate_set_names(set, text, size);
        append(text, size, ": every gate counts, inverters too; constants and wires are free");
    } else if (set->has[GATE_XOR]) {
        snprintf(text, size, "xaig: two-input AND and XOR gates count; inverters are free");
    } else {
        snprintf(text, size, "aig: two-input AND gates count; inverters are free");
    }
    append_costs(set, text, size);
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
        return refuse(err, "'%s' is not an error bound; give wce=N, mae=X or rate=P", text);
    const struct metric_row *row = &metric_table[metric];
    const struct word value = take_word(cursor, "%" SEPARATORS);
    const bool percent = metric == METRIC_RATE && take_symbol(cursor, '%');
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
