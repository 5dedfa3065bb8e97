#include "io/weights.h"

#include "core/memory.h"

#include <glib.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Inputs that are read as a number, from its low bit to its high one, and a weight for each value.
 */
struct operand {
    unsigned low, high;
    size_t line;
    GArray *weights; /* of doubles */
};

static unsigned operand_bits(const struct operand *operand)
{
    return MAX(operand->low, operand->high) - MIN(operand->low, operand->high) + 1;
}

static void clear_operand(void *operand)
{
    g_array_unref(((struct operand *)operand)->weights);
}

static bool add_operand(GArray *operands, struct operand operand, struct error *err)
{
    if (operand_bits(&operand) > MAX_FULL_INPUTS)
        return refuse_at(err, operand.line,
                         "one list of weights covers at most %d inputs; give each operand its own, "
                         "under a line such as 'inputs 0-7'",
                         MAX_FULL_INPUTS);
    for (unsigned i = 0; i < operands->len; i++) {
        const struct operand *other = &g_array_index(operands, struct operand, i);
        if (MIN(operand.low, operand.high) <= MAX(other->low, other->high) &&
            MIN(other->low, other->high) <= MAX(operand.low, operand.high))
            return refuse_at(err, operand.line, "some of these inputs have weights from line %zu",
                             other->line);
    }
    operand.weights = g_array_new(false, false, sizeof(double));
    g_array_append_val(operands, operand);
    return true;
}

/* What follows the word "inputs". */
static bool parse_heading(GArray *operands, const char *range, unsigned inputs, size_t line,
                          struct error *err)
{
    g_auto(GStrv) ends = g_strsplit(range, "-", 2);
    guint64 low = 0, high = 0;
    if (!ends[0] ||
        !g_ascii_string_to_unsigned(g_strstrip(ends[0]), 10, 0, inputs - 1, &low, NULL) ||
        !g_ascii_string_to_unsigned(g_strstrip(ends[ends[1] != NULL]), 10, 0, inputs - 1, &high,
                                    NULL))
        return refuse_at(err, line,
                         "give the positions of an operand's low and high bit, from 0 to %u, as in "
                         "'inputs 0-%u'",
                         inputs - 1, (inputs - 1) / 2);
    return add_operand(operands, (struct operand){(unsigned)low, (unsigned)high, line, NULL}, err);
}

static bool parse_numbers(struct operand *operand, char *cursor, size_t line, struct error *err)
{
    for (const char *word = next_word(&cursor); word; word = next_word(&cursor)) {
        char *end = NULL;
        const double weight = g_ascii_strtod(word, &end);
        if (*end || !isfinite(weight) || weight < 0)
            return refuse_at(err, line, "'%.40s' is not a weight; give numbers from 0 up", word);
        if (operand->weights->len >> operand_bits(operand))
            return refuse_at(err, line,
                             "inputs %u-%u have only %u values to weigh; a comma parts two "
                             "weights, so write 0.5 and not 0,5",
                             operand->low, operand->high, operand->weights->len);
        g_array_append_val(operand->weights, weight);
    }
    return true;
}

static bool parse_operands(GArray *operands, struct text *text, unsigned inputs, struct error *err)
{
    static const char heading[] = "inputs";
    for (char *line = text_next_content(text); line; line = text_next_content(text)) {
        g_strstrip(g_strdelimit(line, ",;[]", ' '));
        if (g_ascii_strncasecmp(line, heading, strlen(heading)) == 0) {
            if (!parse_heading(operands, line + strlen(heading), inputs, text->line, err))
                return false;
        } else if (*line) {
            const struct operand all = {0, inputs - 1, text->line, NULL};
            if ((!operands->len && !add_operand(operands, all, err)) ||
                !parse_numbers(&g_array_index(operands, struct operand, operands->len - 1), line,
                               text->line, err))
                return false;
        }
    }
    for (unsigned i = 0; i < operands->len; i++) {
        const struct operand *operand = &g_array_index(operands, struct operand, i);
        if (operand->weights->len != 1u << operand_bits(operand))
            return refuse_at(err, operand->line, "inputs %u-%u have %u values, but %u weights",
                             operand->low, operand->high, 1u << operand_bits(operand),
                             operand->weights->len);
    }
    return operands->len || refuse(err, "there are no weights");
}

static uint32_t operand_value(const struct operand *operand, const struct table *table, size_t row)
{
    const unsigned bits = operand_bits(operand);
    if (!table->inputs && operand->low <= operand->high)
        return (uint32_t)(row >> operand->low) & ((1u << bits) - 1);
    uint32_t value = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        const unsigned input =
            operand->low < operand->high ? operand->low + bit : operand->low - bit;
        value |= (uint32_t)table_input(table, row, input) << bit;
    }
    return value;
}

static double row_weight(const GArray *operands, const struct table *table, size_t row)
{
    double product = table_specified_word(table, row / 64) >> row % 64 & 1;
    for (unsigned i = 0; i < operands->len; i++) {
        const struct operand *operand = &g_array_index(operands, struct operand, i);
        product *= g_array_index(operand->weights, double, operand_value(operand, table, row));
    }
    return product;
}

static bool weigh_rows(struct table *table, const GArray *operands, struct error *err)
{
    double heaviest = 0;
    bool whole = true;
    for (size_t row = 0; row < table->num_rows; row++) {
        const double weight = row_weight(operands, table, row);
        if (!isfinite(weight))
            return refuse(err, "the weights of row %zu are too large to multiply", row);
        heaviest = MAX(heaviest, weight);
        whole = whole && weight <= UINT32_MAX && weight == (uint32_t)weight;
    }
    if (!heaviest)
        return refuse(err, "every specified row has the weight 0");
    table->weights = reallocate(table->weights, table->num_rows, sizeof *table->weights);
    for (size_t row = 0; row < table->num_rows; row++) {
        const double weight = row_weight(operands, table, row);
        /* With a power of two, no compiler's fused multiply and add can round differently. */
        const double scaled = weight / heaviest * 0x1p32 + 0.5;
        table->weights[row] = (uint32_t)(whole ? weight : MIN(scaled, UINT32_MAX));
    }
    return true;
}

bool weights_parse(struct table *table, struct text *text, struct error *err)
{
    if (!table->ports.num_inputs)
        return refuse(err, "the table has no inputs to weigh");
    g_autoptr(GArray) operands = g_array_new(false, false, sizeof(struct operand));
    g_array_set_clear_func(operands, clear_operand);
    text_unify_lines(text);
    blank_hash_comments(text);
    return text_check_utf8(text, err) &&
           parse_operands(operands, text, table->ports.num_inputs, err) &&
           weigh_rows(table, operands, err);
}

bool weights_read(struct table *table, const char *path, struct error *err)
{
    struct text text;
    if (!text_load(&text, path, err))
        return false;
    const bool ok = weights_parse(table, &text, err);
    text_free(&text);
    return ok || fail_context(err, "%s", path);
}
