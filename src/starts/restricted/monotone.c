/* AND and OR give the functions that never fall when an input rises. With few inputs, the least
 * such function that covers the output's 1s is expanded. Otherwise the 1s are covered by terms. */
#include "core/memory.h"
#include "core/truth_words.h"
#include "starts/expansion/order.h"
#include "starts/restricted/classes.h"

#include <stdlib.h>

enum {
    ORDER_EFFORT = 100000,
    FEW_ROWS = 256, /* of 1s; terms make better use of the free rows around so few */
    MAX_GATES = 1 << 18
};

/* An AND of inputs. With `dual` set, inputs and output are inverted, which makes it an OR. */
struct term {
    bool dual;
    unsigned size;
    uint32_t literals[MAX_INPUTS];
};

static uint64_t literal_rows(const struct table *table, bool dual, uint32_t literal, size_t word)
{
    return table_input_word(table, literal / 2 - 1, word) ^ -(uint64_t)dual;
}

static uint64_t keep_term_rows(const struct table *table, const struct term *term, size_t word,
                               uint64_t rows)
{
    for (unsigned i = 0; i < term->size && rows; i++)
        rows &= literal_rows(table, term->dual, term->literals[i], word);
    return rows;
}

/* A row from `*row`'s word on that the term covers but must not. */
static bool find_forbidden_row(const struct expression *expression, const struct term *term,
                               size_t *row)
{
    for (size_t word = *row / 64; word < expression->table->num_words; word++) {
        const uint64_t rows =
            keep_term_rows(expression->table, term, word, rows_with(expression, term->dual, word));
        if (rows) {
            *row = 64 * word + (size_t)__builtin_ctzll(rows);
            return true;
        }
    }
    return false;
}

static void drop_needless_inputs(const struct expression *expression, struct term *term)
{
    for (unsigned i = term->size; i-- > 0;) {
        const uint32_t literal = term->literals[i];
        term->literals[i] = term->literals[--term->size];
        size_t row = 0;
        if (find_forbidden_row(expression, term, &row))
            term->literals[term->size++] = literal;
    }
}

/* Fills the empty term with as few of the candidates as exclude every forbidden row. Where they
 * cannot, it returns false with such a row. */
static bool narrow_term(const struct expression *expression, const struct term *candidates,
                        struct term *term, size_t *row)
{
    const struct table *table = expression->table;
    for (*row = 0; find_forbidden_row(expression, term, row);) {
        unsigned i = 0;
        while (i < candidates->size &&
               literal_rows(table, term->dual, candidates->literals[i], *row / 64) >> *row % 64 & 1)
            i++;
        if (i == candidates->size)
            return false;
        term->literals[term->size++] = candidates->literals[i];
    }
    drop_needless_inputs(expression, term);
    return true;
}

static int compare_literals(const void *a, const void *b)
{
    const uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
    return (first > second) - (first < second);
}

/* In the inputs' order, so that like terms share gates. */
static uint32_t add_term(struct expression *expression, struct term *term)
{
    qsort(term->literals, term->size, sizeof *term->literals, compare_literals);
    add_tree(expression, term->dual ? GATE_OR : GATE_AND, term->literals, term->size, 1);
    return term->literals[0];
}

static bool express_one_term(struct expression *expression, bool dual, uint32_t *literal,
                             struct error *err)
{
    const struct table *table = expression->table;
    struct term candidates = {.dual = dual}, term = {.dual = dual};
    for (unsigned input = 0; input < table->ports.num_inputs; input++) {
        uint64_t missed = 0;
        for (size_t word = 0; word < table->num_words && !missed; word++)
            missed = rows_with(expression, !dual, word) &
                     ~literal_rows(table, dual, input_literal(input), word);
        if (!missed)
            candidates.literals[candidates.size++] = input_literal(input);
    }
    size_t row = 0;
    if (!narrow_term(expression, &candidates, &term, &row))
        return refuse(err,
                      "it is not an %s of inputs: it is %d on row %s, which has a %d in every "
                      "input that is %d whenever the output is",
                      dual ? "OR" : "AND", dual, name_row(table, row).text, !dual, !dual);
    *literal = add_term(expression, &term);
    return true;
}

/* A term that covers the row, which must give 1. Refuses if a row above it must give 0. */
static bool term_for_row(const struct expression *expression, size_t row, struct term *term,
                         struct error *err)
{
    const struct table *table = expression->table;
    struct term candidates = {0};
    for (unsigned input = 0; input < table->ports.num_inputs; input++)
        if (table_input(table, row, input))
            candidates.literals[candidates.size++] = input_literal(input);
    *term = (struct term){0};
    size_t above = 0;
    return narrow_term(expression, &candidates, term, &above) ||
           refuse(err,
                  "it is not monotone: it falls from 1 on row %s to 0 on row %s, though no "
                  "input falls",
                  name_row(table, row).text, name_row(table, above).text);
}

static bool within_limit(const struct expression *expression, struct error *err)
{
    return expression->circuit.num_gates <= MAX_GATES ||
           refuse(err, "no circuit of at most %d gates was found for it", MAX_GATES);
}

static bool express_terms(struct expression *expression, uint32_t *literal, struct error *err)
{
    const struct table *table = expression->table;
    uint64_t *covered = allocate(table->num_words, sizeof *covered);
    uint32_t *terms = allocate(count_rows_with(expression, true), sizeof *terms);
    size_t count = 0;
    bool ok = true;
    for (size_t row = 0; ok && row < table->num_rows; row++) {
        if (!((rows_with(expression, true, row / 64) & ~covered[row / 64]) >> row % 64 & 1))
            continue;
        struct term term;
        ok = goes_on(expression, err) && term_for_row(expression, row, &term, err) &&
             within_limit(expression, err);
        if (!ok)
            break;
        for (size_t word = row / 64; word < table->num_words; word++)
            covered[word] |= keep_term_rows(table, &term, word, rows_with(expression, true, word));
        terms[count++] = add_term(expression, &term);
    }
    add_tree(expression, GATE_OR, terms, count, 1);
    *literal = terms[0];
    free(terms);
    free(covered);
    return ok;
}

/* Where a row of either kind of table stands in a full one. */
static size_t full_row(const struct table *table, size_t row)
{
    size_t place = table->inputs ? 0 : row;
    for (unsigned input = 0; table->inputs && input < table->ports.num_inputs; input++)
        place |= (size_t)table_input(table, row, input) << input;
    return place;
}

/* Sets every row of the full table that lies above one with the value 1, or if not `value`, every
 * row that lies below one with the value 0. */
static void fill_closure(const struct expression *expression, bool value, uint64_t *rows)
{
    const struct table *table = expression->table;
    const unsigned inputs = table->ports.num_inputs;
    for (size_t word = 0; word < table->num_words; word++) {
        for (uint64_t left = rows_with(expression, value, word); left; left &= left - 1) {
            const size_t row = full_row(table, 64 * word + (size_t)__builtin_ctzll(left));
            rows[row / 64] |= (uint64_t)1 << row % 64;
        }
    }
    for (unsigned input = 0; input < inputs; input++) {
        for (size_t word = 0; word < words_for(inputs); word++) {
            if (input < WORD_VARIABLES)
                rows[word] |= word_cofactor(rows[word], input, !value);
            else
                rows[word] |= rows[value ? word & ~words_for(input) : word | words_for(input)];
        }
    }
}

/* Refuses at the first row that must give 1 and lies below one that must give 0. */
static bool check_monotone(const struct expression *expression, struct error *err)
{
    const struct table *table = expression->table;
    uint64_t *zeros = allocate(words_for(table->ports.num_inputs), sizeof *zeros);
    fill_closure(expression, false, zeros);
    bool ok = true;
    for (size_t row = 0; ok && row < table->num_rows; row++) {
        const size_t place = full_row(table, row);
        struct term term;
        if (rows_with(expression, true, row / 64) >> row % 64 & zeros[place / 64] >> place % 64 & 1)
            ok = term_for_row(expression, row, &term, err);
    }
    free(zeros);
    return ok;
}

/* f = f0 | (x & f1), because f0 implies f1. Equal cofactors come out as the same gates. */
static uint32_t expand(struct expression *expression, const struct plan *plan, const uint64_t *rows,
                       unsigned variables)
{
    const bool one_word = variables <= WORD_VARIABLES;
    if (variables == 0 || (one_word && (*rows == 0 || *rows == UINT64_MAX)))
        return *rows & 1;
    const unsigned top = variables - 1;
    uint32_t halves[2];
    for (unsigned side = 0; side < 2; side++) {
        const uint64_t word = one_word ? word_cofactor(*rows, top, side) : 0;
        halves[side] =
            expand(expression, plan, one_word ? &word : rows + side * words_for(top), top);
    }
    if (halves[0] == halves[1])
        return halves[0];
    const uint32_t x = input_literal(plan->input[top]);
    const uint32_t part = halves[1] == 1 ? x : add_shared(expression, GATE_AND, x, halves[1]);
    return halves[0] == 0 ? part : add_shared(expression, GATE_OR, halves[0], part);
}

static bool express_closure(struct expression *expression, uint32_t *literal, struct error *err)
{
    const unsigned inputs = expression->table->ports.num_inputs;
    struct table closure;
    if (!check_monotone(expression, err) || !table_init_full(&closure, inputs, 1, err))
        return false;
    fill_closure(expression, true, closure.values);
    const struct order_request order = {.costs = {1, 3, false},
                                        .effort = ORDER_EFFORT + 4 * (int64_t)closure.num_words,
                                        .deadline = expression->deadline};
    const struct plans plans = search_plans(&closure, &order);
    closure.values[0] = fill_word(closure.values[0], inputs);
    reorder_rows(closure.values, inputs, plans.plan[0].input);
    *literal = expand(expression, &plans.plan[0], closure.values, inputs);
    table_free(&closure);
    return within_limit(expression, err);
}

bool express_monotone(struct expression *expression, uint32_t *literal, struct error *err)
{
    const struct table *table = expression->table;
    const struct gate_set *set = expression->set;
    if (!set->has[GATE_AND] || !set->has[GATE_OR])
        return express_one_term(expression, set->has[GATE_OR], literal, err);
    const size_t ones = count_rows_with(expression, true);
    const size_t specified = ones + count_rows_with(expression, false);
    if (table->ports.num_inputs > MAX_FULL_INPUTS ||
        (ones <= FEW_ROWS && specified < ((size_t)1 << table->ports.num_inputs) / 2))
        return express_terms(expression, literal, err);
    return express_closure(expression, literal, err);
}
