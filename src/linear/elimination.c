#include "linear/elimination.h"

#include "core/memory.h"

#include <stdlib.h>

enum { ROWS, COLUMNS };

struct step {
    unsigned side, target, source; /* row or column `target` has `source` added to it */
};

/* A matrix, with the weight of each row and of the sum of any two. */
struct weighed {
    struct matrix matrix;
    uint16_t weights[MAX_LINEAR_OUTPUTS], sums[MAX_LINEAR_OUTPUTS][MAX_LINEAR_OUTPUTS];
};

struct elimination {
    /* Each as it is and transposed. A step on rows is one on the columns of the inverse. */
    struct weighed sides[2], inverses[2];
    bool has_inverse;
    int prices[MAX_LINEAR_OUTPUTS + 1]; /* by weight */
    unsigned levels[2]
                   [MAX_LINEAR_OUTPUTS]; /* of the gates after each row, and before each column */
    unsigned most_levels[2];
    struct step *steps;
    unsigned num_steps;
};

static void weigh_row(struct weighed *weighed, unsigned row)
{
    const struct bit_row *rows = weighed->matrix.rows;
    weighed->weights[row] = (uint16_t)row_weight(&rows[row]);
    for (unsigned other = 0; other < weighed->matrix.height; other++) {
        struct bit_row sum = rows[row];
        row_add(&sum, &rows[other]);
        weighed->sums[row][other] = weighed->sums[other][row] = (uint16_t)row_weight(&sum);
    }
}

static void weigh_both(struct weighed *plain, struct weighed *transposed)
{
    matrix_transpose(&transposed->matrix, &plain->matrix);
    for (unsigned row = 0; row < plain->matrix.height; row++)
        weigh_row(plain, row);
    for (unsigned row = 0; row < transposed->matrix.height; row++)
        weigh_row(transposed, row);
}

static void flip_entry(struct weighed *weighed, unsigned row, unsigned column)
{
    struct bit_row *rows = weighed->matrix.rows;
    row_flip(&rows[row], column);
    const bool is_one = row_has(&rows[row], column);
    weighed->weights[row] = (uint16_t)(weighed->weights[row] + (is_one ? 1 : -1));
    for (unsigned other = 0; other < weighed->matrix.height; other++)
        if (other != row)
            weighed->sums[other][row] = weighed->sums[row][other] =
                (uint16_t)(weighed->sums[row][other] +
                           (row_has(&rows[other], column) != is_one ? 1 : -1));
}

static void add_rows(struct weighed both[2], unsigned side, unsigned target, unsigned source)
{
    struct matrix *matrix = &both[side].matrix;
    row_add(&matrix->rows[target], &matrix->rows[source]);
    weigh_row(&both[side], target);
    for (unsigned column = 0; column < matrix->width; column++)
        if (row_has(&matrix->rows[source], column))
            flip_entry(&both[!side], column, target);
}

static int gain_of(const struct elimination *elimination, const struct weighed *weighed,
                   unsigned changed, unsigned target, unsigned source)
{
    return elimination->prices[weighed->weights[changed]] -
           elimination->prices[weighed->sums[target][source]];
}

/* On columns the source becomes a gate of both. On rows the target does, so the two have one more
 * gate after them. */
static unsigned level_after(const struct elimination *elimination, struct step step)
{
    const unsigned *levels = elimination->levels[step.side];
    return step.side == COLUMNS ? greater(levels[step.target], levels[step.source]) + 1
                                : levels[step.target] + 1;
}

static bool choose_step(const struct elimination *elimination, uint32_t noise,
                        struct stream *stream, struct step *chosen)
{
    int best = 0;
    for (unsigned side = ROWS; side <= COLUMNS; side++) {
        const struct weighed *own = &elimination->sides[side];
        const struct weighed *inverse = &elimination->inverses[side];
        for (unsigned target = 0; target < own->matrix.height; target++)
            for (unsigned source = 0; source < own->matrix.height; source++) {
                int gain = gain_of(elimination, own, target, target, source);
                if (elimination->has_inverse)
                    gain += gain_of(elimination, inverse, source, target, source);
                const struct step step = {side, target, source};
                if (gain <= 0 || gain + (int)noise <= best || target == source ||
                    level_after(elimination, step) > elimination->most_levels[side])
                    continue;
                gain += (int)draw_below(stream, noise + 1);
                if (gain > best) {
                    best = gain;
                    *chosen = step;
                }
            }
    }
    return best > 0;
}

static void take_step(struct elimination *elimination, struct step step)
{
    add_rows(elimination->sides, step.side, step.target, step.source);
    if (elimination->has_inverse)
        add_rows(elimination->inverses, step.side, step.source, step.target);
    unsigned *levels = elimination->levels[step.side];
    const unsigned level = level_after(elimination, step);
    if (step.side == ROWS)
        levels[step.target] = level;
    levels[step.source] = greater(levels[step.source], level);
    elimination->steps[elimination->num_steps++] = step;
}

/* Neighbouring columns are joined first, so rows share what they have in common. */
static uint32_t add_tree(struct circuit *circuit, const struct bit_row *row,
                         const uint32_t *columns)
{
    uint32_t terms[MAX_LINEAR_INPUTS] = {0};
    unsigned count = 0;
    for (unsigned column = 0; column < circuit->ports.num_inputs; column++)
        if (row_has(row, column))
            terms[count++] = columns[column];
    for (unsigned stride = 1; stride < count; stride *= 2)
        for (unsigned k = 0; k + stride < count; k += 2 * stride)
            terms[k] = circuit_xor(circuit, terms[k], terms[k + stride]);
    return terms[0];
}

static struct circuit build(const struct matrix *rest, const struct step *steps, unsigned count)
{
    struct circuit circuit = circuit_new(rest->width, rest->height);
    uint32_t columns[MAX_LINEAR_INPUTS] = {0}, *rows = circuit.outputs;
    for (unsigned input = 0; input < rest->width; input++)
        columns[input] = input_literal(input);
    for (unsigned k = 0; k < count; k++)
        if (steps[k].side == COLUMNS)
            columns[steps[k].source] =
                circuit_xor(&circuit, columns[steps[k].source], columns[steps[k].target]);
    for (unsigned row = 0; row < rest->height; row++)
        rows[row] = add_tree(&circuit, &rest->rows[row], columns);
    for (unsigned k = count; k-- > 0;)
        if (steps[k].side == ROWS)
            rows[steps[k].target] =
                circuit_xor(&circuit, rows[steps[k].target], rows[steps[k].source]);
    struct circuit shared = circuit_lower(&circuit, true);
    circuit_free(&circuit);
    return shared;
}

struct circuit build_row_trees(const struct matrix *matrix)
{
    return build(matrix, NULL, 0);
}

static unsigned count_ones(const struct weighed *weighed)
{
    unsigned ones = 0;
    for (unsigned row = 0; row < weighed->matrix.height; row++)
        ones += weighed->weights[row];
    return ones;
}

/* A row's price is the logarithm of its weight, which favours finishing the rows that are thin. */
static struct elimination *begin(const struct matrix *matrix, struct elimination_rules rules,
                                 struct stream *stream)
{
    struct elimination *elimination = allocate(1, sizeof *elimination);
    elimination->sides[ROWS].matrix = *matrix;
    weigh_both(&elimination->sides[ROWS], &elimination->sides[COLUMNS]);
    elimination->has_inverse =
        rules.thins_inverse && matrix_invert(&elimination->inverses[COLUMNS].matrix, matrix);
    if (elimination->has_inverse)
        weigh_both(&elimination->inverses[COLUMNS], &elimination->inverses[ROWS]);
    for (uint32_t weight = 1; weight <= MAX_LINEAR_OUTPUTS; weight++)
        elimination->prices[weight] = (int)log2_fixed(8 * weight * weight * weight);
    const uint32_t spare = rules.max_depth - matrix_least_depth(matrix);
    const uint32_t before = rules.max_depth ? draw_below(stream, spare + 1) : UINT32_MAX;
    elimination->most_levels[COLUMNS] = before;
    elimination->most_levels[ROWS] = rules.max_depth ? spare - before : UINT32_MAX;
    return elimination;
}

struct circuit build_by_elimination(const struct matrix *matrix, struct elimination_rules rules,
                                    struct stream stream, const struct deadline *deadline)
{
    struct elimination *elimination = begin(matrix, rules, &stream);
    const struct weighed *rest = &elimination->sides[ROWS];
    const unsigned ones = count_ones(rest);
    elimination->steps = allocate(ones, sizeof *elimination->steps);
    /* Steps on rows and on columns could undo each other for ever. */
    for (struct step step; elimination->num_steps < ones && !deadline_passed(deadline) &&
                           choose_step(elimination, rules.noise, &stream, &step);)
        take_step(elimination, step);
    struct circuit circuit = build(&rest->matrix, elimination->steps, elimination->num_steps);
    free(elimination->steps);
    free(elimination);
    if (circuit.num_gates + matrix->height <= ones &&
        (!rules.max_depth || circuit_depth(&circuit, false) <= rules.max_depth))
        return circuit;
    circuit_free(&circuit);
    return build_row_trees(matrix);
}
