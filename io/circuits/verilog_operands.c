#include "io/circuits/verilog_operands.h"

#include "io/text.h"

#include <string.h>

enum { UNSIZED_WIDTH = 32 };

static struct signal *add_signal(struct verilog *verilog, struct signal signal)
{
    struct netlist *netlist = verilog_netlist(verilog);
    signal.width = (uint32_t)abs(signal.left - signal.right) + 1;
    if (!verilog_spend_bits(verilog, signal.width))
        return NULL;
    signal.name = netlist_keep(netlist, verilog->tokens.text->str);
    signal.first_net = netlist->nets->len;
    const int32_t step = signal.left < signal.right ? -1 : 1;
    for (int32_t bit = 0; bit < (int32_t)signal.width; bit++)
        netlist_add(netlist, signal.name,
                    signal.is_vector ? signal.right + step * bit : NOT_A_VECTOR);
    struct signal *kept = g_memdup2(&signal, sizeof signal);
    g_hash_table_insert(verilog->signals, (char *)signal.name, kept);
    return kept;
}

const struct signal *verilog_declare(struct verilog *verilog, struct signal shape)
{
    struct tokens *tokens = &verilog->tokens;
    if (tokens->kind != TOKEN_NAME) {
        refuse_token(tokens, "a name", verilog->err);
        return NULL;
    }
    struct signal *signal = g_hash_table_lookup(verilog->signals, tokens->text->str);
    if (!signal)
        signal = add_signal(verilog, shape);
    if (!signal)
        return NULL;
    if (signal->left != shape.left || signal->right != shape.right) {
        refuse_at(verilog->err, tokens->line, "'%s' was declared or used with another range",
                  signal->name);
        return NULL;
    }
    signal->is_signed |= shape.is_signed;
    tokens_advance(tokens);
    return signal;
}

static bool value_of_nets(struct verilog *verilog, uint32_t first_net, uint32_t width,
                          struct value *value)
{
    if (!value_new(verilog, width, value))
        return false;
    for (uint32_t bit = 0; bit < width; bit++)
        value_bits(verilog, *value)[bit] = 2 * (first_net + bit);
    return true;
}

bool value_of_signal(struct verilog *verilog, const struct signal *signal, struct value *value)
{
    const bool ok = value_of_nets(verilog, signal->first_net, signal->width, value);
    value->is_signed = signal->is_signed;
    return ok;
}

/* An index as a distance from the vector's low bit. */
static bool read_offset(struct verilog *verilog, const struct signal *signal, uint32_t *offset)
{
    int32_t index = 0;
    if (!tokens_read_index(&verilog->tokens, &index, verilog->err))
        return false;
    if (!signal->is_vector)
        return refuse_at(verilog->err, verilog->tokens.line, "'%s' is not declared as a vector",
                         signal->name);
    if (index < MIN(signal->left, signal->right) || index > MAX(signal->left, signal->right))
        return refuse_at(verilog->err, verilog->tokens.line, "%s[%d] is outside its range [%d:%d]",
                         signal->name, index, signal->left, signal->right);
    *offset = (uint32_t)abs(index - signal->right);
    return true;
}

static bool read_name(struct verilog *verilog, struct value *value)
{
    struct tokens *tokens = &verilog->tokens;
    const struct signal *signal = g_hash_table_lookup(verilog->signals, tokens->text->str);
    if (!signal) /* Verilog takes an undeclared name for a wire */
        signal = add_signal(verilog, (struct signal){0});
    if (!signal)
        return false;
    tokens_advance(tokens);
    if (!tokens_accept(tokens, "["))
        return value_of_signal(verilog, signal, value);
    uint32_t high = 0;
    if (!read_offset(verilog, signal, &high))
        return false;
    uint32_t low = high;
    if (tokens_accept(tokens, ":") && !read_offset(verilog, signal, &low))
        return false;
    if (high < low)
        return refuse_at(verilog->err, tokens->line, "the part of '%s' runs against its range",
                         signal->name);
    return tokens_expect(tokens, "]", verilog->err) &&
           value_of_nets(verilog, signal->first_net + low, high - low + 1, value);
}

static bool fill_decimal(struct verilog *verilog, const char *digits, struct value value)
{
    guint64 number = 0;
    if (!g_ascii_string_to_unsigned(digits, 10, 0, UINT64_MAX, &number, NULL))
        return refuse_at(verilog->err, verilog->tokens.line,
                         "'%.60s' is not a decimal number of at most 64 bits", digits);
    for (uint32_t bit = 0; bit < MIN(value.width, 64); bit++)
        value_bits(verilog, value)[bit] = number >> bit & 1;
    return true;
}

/* An x or z bit becomes a net with no driver, which is an error only if an output depends on it. */
static uint32_t add_unknown(struct netlist *netlist)
{
    const uint32_t literal = netlist_add(netlist, "constant x or z", NOT_A_VECTOR);
    netlist_net(netlist, literal)->is_unknown = true;
    return literal;
}

static bool fill_digits(struct verilog *verilog, const char *digits, unsigned digit_bits,
                        struct value value)
{
    const size_t length = strlen(digits);
    for (const char *c = digits; *c; c++)
        if (!strchr("xz?", *c) && (unsigned)g_ascii_xdigit_value(*c) >= 1u << digit_bits)
            return refuse_at(verilog->err, verilog->tokens.line,
                             "'%c' is not a digit of the constant's base", *c);
    for (uint32_t bit = 0; bit < value.width; bit++) {
        const size_t place = bit / digit_bits;
        const int digit = g_ascii_xdigit_value(digits[place < length ? length - 1 - place : 0]);
        if (digit < 0)
            value_bits(verilog, value)[bit] = add_unknown(verilog_netlist(verilog));
        else if (place < length)
            value_bits(verilog, value)[bit] = digit >> bit % digit_bits & 1;
    }
    return true;
}

/* A constant with no size is at least 32 bits wide, and as wide as its digits need. */
static uint64_t unsized_width(const char *digits, unsigned digit_bits)
{
    if (digit_bits == 0)
        return MAX(UNSIZED_WIDTH, g_bit_storage(g_ascii_strtoull(digits, NULL, 10)));
    digits += strspn(digits, "0");
    if (!g_ascii_isxdigit(*digits))
        return MAX(UNSIZED_WIDTH, strlen(digits) * digit_bits);
    const unsigned leading = g_bit_storage((gulong)g_ascii_xdigit_value(*digits));
    return MAX(UNSIZED_WIDTH, (strlen(digits) - 1) * digit_bits + leading);
}

/* SystemVerilog's '0 and '1, which fill any width. */
static bool read_fill(struct verilog *verilog, struct value *value)
{
    if (!value_new(verilog, 1, value))
        return false;
    value->fill = *value_bits(verilog, *value) = verilog->tokens.text->str[0] == '1';
    tokens_advance(&verilog->tokens);
    return true;
}

/* `size` is NULL if the constant has none. */
static bool read_based(struct verilog *verilog, const uint64_t *size, struct value *value)
{
    struct tokens *tokens = &verilog->tokens;
    const bool is_signed = tokens->text->str[0] == 's';
    const char *text = tokens->text->str + is_signed;
    const unsigned digit_bits = *text == 'b' ? 1 : *text == 'o' ? 3 : *text == 'h' ? 4 : 0;
    if (!size && (g_str_equal(text, "0") || g_str_equal(text, "1")))
        return read_fill(verilog, value);
    if ((digit_bits == 0 && *text != 'd') || !text[1] || (size && *size == 0))
        return refuse_token(tokens, "a constant such as 1'b0 or 8'hff", verilog->err);
    const uint64_t width = size ? *size : unsized_width(text + 1, digit_bits);
    if (!value_new(verilog, width, value) ||
        !(digit_bits ? fill_digits(verilog, text + 1, digit_bits, *value)
                     : fill_decimal(verilog, text + 1, *value)))
        return false;
    value->is_signed = is_signed && value_bits(verilog, *value)[width - 1] != 0;
    if (!size && strchr("xz?", text[1])) /* these go on without end */
        value->fill = value_bits(verilog, *value)[width - 1];
    tokens_advance(tokens);
    return true;
}

static bool read_number(struct verilog *verilog, struct value *value)
{
    struct tokens *tokens = &verilog->tokens;
    g_autofree char *digits = g_strdup(tokens->text->str);
    const uint64_t number = g_ascii_strtoull(digits, NULL, 10);
    tokens_advance(tokens);
    if (tokens->kind == TOKEN_BASED)
        return read_based(verilog, &number, value);
    /* Yosys and Icarus both keep a large one positive, with a 0 above its digits. */
    const uint64_t width = MAX(UNSIZED_WIDTH, g_bit_storage(number) + 1);
    return value_new(verilog, width, value) && fill_decimal(verilog, digits, *value);
}

bool verilog_read_operand(struct verilog *verilog, struct value *value)
{
    switch (verilog->tokens.kind) {
    case TOKEN_NAME:
        return read_name(verilog, value);
    case TOKEN_NUMBER:
        return read_number(verilog, value);
    case TOKEN_BASED:
        return read_based(verilog, NULL, value);
    default:
        return refuse_token(&verilog->tokens, "a net or a constant", verilog->err);
    }
}
