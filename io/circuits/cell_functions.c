#include "io/circuits/cell_functions.h"

#include "core/truth_words.h"

struct formula {
    FILE *stream;
    const char *const *names;
};

static bool is_constant(uint64_t function)
{
    return !function || !~function;
}

static bool is_literal(uint64_t function, unsigned input)
{
    return function == variable_rows(input) || function == ~variable_rows(input);
}

/* One that joins the rest by a single operator, or else the last that matters. */
static unsigned input_to_split(uint64_t function)
{
    unsigned last = 0;
    for (unsigned input = 0; input < WORD_VARIABLES; input++) {
        const uint64_t low = word_cofactor(function, input, false);
        const uint64_t high = word_cofactor(function, input, true);
        if (is_constant(low) || is_constant(high) || low == ~high)
            return input;
        last = low == high ? last : input;
    }
    return last;
}

static void write_term(const struct formula *formula, uint64_t function, bool is_inner);

static void write_joined(const struct formula *formula, unsigned input, bool is_plain, char symbol,
                         uint64_t rest)
{
    fprintf(formula->stream, "%s%s %c ", is_plain ? "" : "~", formula->names[input], symbol);
    write_term(formula, rest, true);
}

/* The function is not constant. */
static void write_term(const struct formula *formula, uint64_t function, bool is_inner)
{
    const unsigned input = input_to_split(function);
    const uint64_t low = word_cofactor(function, input, false);
    const uint64_t high = word_cofactor(function, input, true);
    if (is_literal(function, input)) {
        fprintf(formula->stream, "%s%s", high ? "" : "~", formula->names[input]);
        return;
    }
    fputs(is_inner ? "(" : "", formula->stream);
    if (low == ~high) {
        write_joined(formula, input, true, '^', low);
    } else if (is_constant(low)) {
        write_joined(formula, input, !low, low ? '|' : '&', high);
    } else if (is_constant(high)) {
        write_joined(formula, input, high, high ? '|' : '&', low);
    } else {
        fputc('(', formula->stream);
        write_joined(formula, input, true, '&', high);
        fputs(") | (", formula->stream);
        write_joined(formula, input, false, '&', low);
        fputc(')', formula->stream);
    }
    fputs(is_inner ? ")" : "", formula->stream);
}

void write_formula(FILE *stream, uint64_t function, const char *const *names)
{
    if (is_constant(function))
        fprintf(stream, "%s %c ~%s", names[0], function ? '|' : '&', names[0]);
    else
        write_term(&(struct formula){stream, names}, function, false);
}

/* Minato and Morreale's irredundant cover of all of `needed` and some of `allowed`, which it
 * returns. `cube` has '-' for the inputs below `count`. */
static uint64_t write_cubes(FILE *stream, uint64_t needed, uint64_t allowed, char *cube,
                            unsigned count)
{
    if (!needed)
        return 0;
    if (!~allowed || count == 0) {
        fprintf(stream, "%s 1\n", cube);
        return UINT64_MAX;
    }
    const unsigned input = count - 1;
    uint64_t covered = 0, left = 0, shared = UINT64_MAX;
    for (int value = 0; value < 2; value++) {
        const uint64_t own = word_cofactor(needed, input, value);
        const uint64_t room = word_cofactor(allowed, input, value);
        cube[input] = (char)('0' + value);
        const uint64_t part =
            write_cubes(stream, own & ~word_cofactor(allowed, input, !value), room, cube, input);
        covered |= part & (value ? variable_rows(input) : ~variable_rows(input));
        left |= own & ~part;
        shared &= room;
    }
    cube[input] = '-';
    return covered | write_cubes(stream, left, shared, cube, input);
}

void write_cover(FILE *stream, uint64_t function, unsigned num_inputs)
{
    char cube[WORD_VARIABLES + 1] = "------";
    cube[num_inputs] = '\0';
    if (function)
        write_cubes(stream, function, function, cube, num_inputs);
    else /* ABC takes an empty cover only with no inputs */
        fprintf(stream, "%s 0\n", cube);
}
