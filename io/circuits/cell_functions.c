#include "io/circuits/cell_functions.h"

#include "core/products.h"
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

void write_cover(FILE *stream, uint64_t function, unsigned num_inputs)
{
    struct products cover;
    find_cover(&function, num_inputs, &cover);
    /* ABC takes an empty cover only with no inputs. */
    if (!cover.count)
        fprintf(stream, "%.*s 0\n", (int)num_inputs, "------");
    for (uint32_t i = 0; i < cover.count; i++) {
        for (unsigned input = 0; input < num_inputs; input++)
            fputc("-10"[cover.cubes[i] >> 2 * input & 3], stream);
        fputs(" 1\n", stream);
    }
}
