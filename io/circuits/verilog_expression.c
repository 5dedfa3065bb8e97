#include "io/circuits/verilog_expression.h"

#include "core/memory.h"
#include "io/circuits/verilog_operands.h"
#include "io/text.h"

enum { CONDITIONAL_LEVEL = 1, PREFIX_LEVEL = 9 };

struct operator_row {
    const char *symbol;
    int level; /* a higher one binds tighter */
    struct operation operation;
};

static const struct operator_row operators[] = {{"~", PREFIX_LEVEL, {INVERT, GATE_NOT, true}},
                                                {"!", PREFIX_LEVEL, {REDUCE, GATE_OR, true}},
                                                {"&", PREFIX_LEVEL, {REDUCE, GATE_AND, false}},
                                                {"|", PREFIX_LEVEL, {REDUCE, GATE_OR, false}},
                                                {"^", PREFIX_LEVEL, {REDUCE, GATE_XOR, false}},
                                                {"~&", PREFIX_LEVEL, {REDUCE, GATE_AND, true}},
                                                {"~|", PREFIX_LEVEL, {REDUCE, GATE_OR, true}},
                                                {"~^", PREFIX_LEVEL, {REDUCE, GATE_XOR, true}},
                                                {"^~", PREFIX_LEVEL, {REDUCE, GATE_XOR, true}},
                                                {">>", 8, {.kind = LOOKUP}},
                                                {"==", 7, {COMPARE, GATE_XOR, true}},
                                                {"!=", 7, {COMPARE, GATE_XOR, false}},
                                                {"&", 6, {BITWISE, GATE_AND, false}},
                                                {"^", 5, {BITWISE, GATE_XOR, false}},
                                                {"~^", 5, {BITWISE, GATE_XOR, true}},
                                                {"^~", 5, {BITWISE, GATE_XOR, true}},
                                                {"|", 4, {BITWISE, GATE_OR, false}},
                                                {"&&", 3, {LOGICAL, GATE_AND, false}},
                                                {"||", 2, {LOGICAL, GATE_OR, false}}};
static const struct operator_row conditional = {":", CONDITIONAL_LEVEL, {.kind = CONDITIONAL}};

/* An operator that waits for its last operand, or else an opening that waits to be closed. */
struct pending {
    const struct operator_row *row;
    const char *closed_by; /* ")", "}" or ":" */
    uint32_t first_value;  /* of those in the braces */
    uint32_t times;        /* of a replication, whose inner braces are next on the stack */
};

struct expression {
    struct verilog *verilog;
    GArray *values, *pending;
    uint32_t wanted_bits;
};

static const struct operator_row *accept_operator(struct tokens *tokens, bool prefix)
{
    for (size_t k = 0; tokens->kind == TOKEN_SYMBOL && k < COUNT_OF(operators); k++)
        if ((operators[k].level == PREFIX_LEVEL) == prefix &&
            tokens_accept(tokens, operators[k].symbol))
            return &operators[k];
    return NULL;
}

static void push(struct expression *expression, const struct operator_row *row,
                 const char *closed_by)
{
    const struct pending pending = {row, closed_by, expression->values->len, 0};
    g_array_append_val(expression->pending, pending);
}

static struct pending *top(const struct expression *expression)
{
    const GArray *stack = expression->pending;
    return stack->len > 0 ? &g_array_index(stack, struct pending, stack->len - 1) : NULL;
}

static struct pending pop(struct expression *expression)
{
    const struct pending pending = *top(expression);
    g_array_set_size(expression->pending, expression->pending->len - 1);
    return pending;
}

static struct value *value_at(const struct expression *expression, uint32_t k)
{
    return &g_array_index(expression->values, struct value, k);
}

/* Applies the waiting operators of that level and above. */
static bool apply_down_to(struct expression *expression, int level)
{
    for (const struct pending *next; (next = top(expression)) && next->row;) {
        if (next->row->level < level)
            break;
        const struct operator_row *row = pop(expression).row;
        const uint32_t count = row == &conditional ? 3 : row->level == PREFIX_LEVEL ? 1 : 2;
        const uint32_t first = expression->values->len - count;
        const bool is_last = level == CONDITIONAL_LEVEL && !top(expression);
        if (!value_apply(expression->verilog, row->operation, value_at(expression, first),
                         is_last ? expression->wanted_bits : UINT32_MAX))
            return false;
        g_array_set_size(expression->values, first + 1);
    }
    return true;
}

static bool read_operand(struct expression *expression)
{
    struct tokens *tokens = &expression->verilog->tokens;
    for (;;) {
        const struct operator_row *row = accept_operator(tokens, true);
        if (row)
            push(expression, row, NULL);
        else if (tokens_accept(tokens, "("))
            push(expression, NULL, ")");
        else if (tokens_accept(tokens, "{"))
            push(expression, NULL, "}");
        else
            break;
    }
    struct value value = {0};
    const bool ok = verilog_read_operand(expression->verilog, &value);
    g_array_append_val(expression->values, value);
    return ok;
}

/* After "{3{", whose count is the last value. */
static bool begin_replication(struct expression *expression)
{
    struct verilog *verilog = expression->verilog;
    struct pending *outer = top(expression);
    if (expression->values->len != outer->first_value + 1 ||
        !value_as_number(verilog, *value_at(expression, outer->first_value), &outer->times) ||
        outer->times == 0)
        return refuse_at(verilog->err, verilog->tokens.line,
                         "a replication needs a constant count above 0");
    g_array_set_size(expression->values, outer->first_value);
    push(expression, NULL, "}");
    return true;
}

static bool end_braces(struct expression *expression, uint32_t first)
{
    struct verilog *verilog = expression->verilog;
    uint32_t times = 1;
    if (top(expression) && top(expression)->times > 0) {
        times = pop(expression).times;
        if (!tokens_expect(&verilog->tokens, "}", verilog->err))
            return false;
    }
    const bool ok = value_concatenate(verilog, value_at(expression, first),
                                      expression->values->len - first, times);
    g_array_set_size(expression->values, first + 1);
    return ok;
}

enum next { NEXT_OPERAND, NEXT_OPERATOR, NEXT_NOTHING };

/* The token after the last operand inside an opening must go on with it or close it. */
static bool read_closing(struct expression *expression, enum next *next)
{
    struct verilog *verilog = expression->verilog;
    const char closer = top(expression)->closed_by[0];
    if (closer == '}' && tokens_accept(&verilog->tokens, ","))
        return true;
    if (closer == '}' && tokens_accept(&verilog->tokens, "{"))
        return begin_replication(expression);
    const struct pending opening = pop(expression);
    if (!tokens_expect(&verilog->tokens, opening.closed_by, verilog->err))
        return false;
    if (closer == ':')
        push(expression, &conditional, NULL);
    else
        *next = NEXT_OPERATOR;
    return closer != '}' || end_braces(expression, opening.first_value);
}

static bool read_operator(struct expression *expression, enum next *next)
{
    struct tokens *tokens = &expression->verilog->tokens;
    *next = NEXT_OPERAND;
    const struct operator_row *row = accept_operator(tokens, false);
    if (row || tokens_accept(tokens, "?")) {
        const bool ok = apply_down_to(expression, row ? row->level : CONDITIONAL_LEVEL + 1);
        push(expression, row, row ? NULL : ":");
        return ok;
    }
    if (!apply_down_to(expression, CONDITIONAL_LEVEL))
        return false;
    if (top(expression))
        return read_closing(expression, next);
    *next = NEXT_NOTHING;
    return true;
}

bool verilog_read_low_bits(struct verilog *verilog, uint32_t wanted, struct value *value)
{
    g_autoptr(GArray) values = g_array_new(FALSE, FALSE, sizeof(struct value));
    g_autoptr(GArray) pending = g_array_new(FALSE, FALSE, sizeof(struct pending));
    struct expression expression = {verilog, values, pending, wanted};
    for (enum next next = NEXT_OPERAND; next != NEXT_NOTHING;)
        if ((next == NEXT_OPERAND && !read_operand(&expression)) ||
            !read_operator(&expression, &next))
            return false;
    *value = *value_at(&expression, 0);
    return true;
}

bool verilog_read_expression(struct verilog *verilog, struct value *value)
{
    return verilog_read_low_bits(verilog, UINT32_MAX, value);
}
