/* XOR, XNOR and NOT give the XOR of some inputs, perhaps inverted. Gaussian elimination finds
 * which, from only those rows that the solution so far gets wrong. */
#include "core/memory.h"
#include "starts/restricted/classes.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_UNKNOWNS = MAX_INPUTS + 1, /* numbered like nodes, with the inversion as 0 */
    SET_WORDS = (MAX_UNKNOWNS + 1 + 63) / 64,
    MAX_SHOWN_ROWS = 8
};

struct equation {
    uint64_t unknowns[SET_WORDS];
    uint64_t sources[SET_WORDS]; /* the equations, as first added, whose sum it is */
    bool value;
    unsigned pivot; /* the unknown that no other equation has */
    size_t row;
};

struct system {
    struct equation equations[MAX_UNKNOWNS + 1];
    unsigned size;
};

static bool has(const uint64_t *set, unsigned member)
{
    return set[member / 64] >> member % 64 & 1;
}

static void eliminate(struct equation *from, const struct equation *with)
{
    if (!has(from->unknowns, with->pivot))
        return;
    for (unsigned word = 0; word < SET_WORDS; word++) {
        from->unknowns[word] ^= with->unknowns[word];
        from->sources[word] ^= with->sources[word];
    }
    from->value ^= with->value;
}

/* For a row that the solution gets wrong. Returns false if it contradicts the others. */
static bool add_equation(struct system *system, const struct expression *expression, size_t row)
{
    const struct table *table = expression->table;
    const unsigned number = system->size++;
    struct equation *added = &system->equations[number];
    *added = (struct equation){
        .unknowns = {1}, .value = table_get(table, row, expression->output) == VALUE_1, .row = row};
    added->sources[number / 64] = (uint64_t)1 << number % 64;
    for (unsigned node = 1; node <= table->ports.num_inputs; node++)
        added->unknowns[node / 64] |= (uint64_t)table_input(table, row, node - 1) << node % 64;
    for (unsigned e = 0; e < number; e++)
        eliminate(added, &system->equations[e]);
    while (added->pivot < MAX_UNKNOWNS && !has(added->unknowns, added->pivot))
        added->pivot++;
    if (added->pivot == MAX_UNKNOWNS)
        return false;
    for (unsigned e = 0; e < number; e++)
        eliminate(&system->equations[e], added);
    return true;
}

/* The solution has the pivots of the equations whose value is 1. */
static bool find_wrong_row(const struct system *system, const struct expression *expression,
                           size_t *row)
{
    for (size_t word = 0; word < expression->table->num_words; word++) {
        uint64_t values = 0;
        for (unsigned e = 0; e < system->size; e++) {
            const unsigned node = system->equations[e].pivot;
            if (system->equations[e].value)
                values ^= node ? table_input_word(expression->table, node - 1, word) : UINT64_MAX;
        }
        const uint64_t wrong = wrong_rows(expression, word, values);
        if (wrong) {
            *row = 64 * word + (size_t)__builtin_ctzll(wrong);
            return true;
        }
    }
    return false;
}

static bool refuse_with_witness(const struct system *system, const struct table *table,
                                struct error *err)
{
    char rows[(MAX_SHOWN_ROWS + 1) * (sizeof(struct row_name) + 2)] = "";
    unsigned count = 0;
    size_t used = 0;
    for (unsigned e = 0; e < system->size; e++)
        if (has(system->equations[system->size - 1].sources, e) && count++ < MAX_SHOWN_ROWS)
            used += (size_t)snprintf(rows + used, sizeof rows - used, "%s%s", used ? ", " : "",
                                     name_row(table, system->equations[e].row).text);
    if (count > MAX_SHOWN_ROWS)
        snprintf(rows + used, sizeof rows - used, " and %u more", count - MAX_SHOWN_ROWS);
    return refuse(err,
                  "it is not linear: any circuit of these gates is 1 on an even number of the "
                  "rows %s, and it is 1 on an odd number",
                  rows);
}

static uint32_t add_inverter(struct expression *expression, enum gate_type type, uint32_t literal)
{
    const struct gate_set *set = expression->set;
    if (set->has[GATE_NOT] && set->cost[GATE_NOT] <= set->cost[type])
        return add_shared(expression, GATE_NOT, literal, literal);
    return add_shared(expression, type, literal, type == GATE_XOR);
}

static uint32_t add_parity(struct expression *expression, uint32_t *operands, size_t count,
                           bool invert)
{
    const struct gate_set *set = expression->set;
    const bool use_xnor =
        set->has[GATE_XNOR] && (!set->has[GATE_XOR] || set->cost[GATE_XNOR] < set->cost[GATE_XOR]);
    const enum gate_type type = use_xnor ? GATE_XNOR : GATE_XOR;
    const enum gate_type opposite = use_xnor ? GATE_XOR : GATE_XNOR;
    invert ^= use_xnor && count % 2 == 0;
    if (invert && count > 1 && set->has[opposite]) {
        add_tree(expression, type, operands, count, 2);
        return add_shared(expression, opposite, operands[0], operands[1]);
    }
    /* The last operand is the one nearest the root, so an inverter adds least depth there. */
    if (invert)
        operands[count - 1] = add_inverter(expression, type, operands[count - 1]);
    add_tree(expression, type, operands, count, 1);
    return operands[0];
}

static uint32_t add_solution(const struct system *system, struct expression *expression)
{
    bool chosen[MAX_UNKNOWNS] = {false};
    for (unsigned e = 0; e < system->size; e++)
        chosen[system->equations[e].pivot] = system->equations[e].value;
    uint32_t operands[MAX_INPUTS];
    size_t count = 0;
    for (unsigned node = 1; node < MAX_UNKNOWNS; node++)
        if (chosen[node])
            operands[count++] = 2 * node;
    return count ? add_parity(expression, operands, count, chosen[0]) : chosen[0];
}

bool express_linear(struct expression *expression, uint32_t *literal, struct error *err)
{
    struct system *system = allocate(1, sizeof *system);
    bool ok = true;
    for (size_t row = 0; ok && find_wrong_row(system, expression, &row);)
        ok = goes_on(expression, err) && (add_equation(system, expression, row) ||
                                          refuse_with_witness(system, expression->table, err));
    if (ok)
        *literal = add_solution(system, expression);
    free(system);
    return ok;
}
