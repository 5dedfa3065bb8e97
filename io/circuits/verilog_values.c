#include "io/circuits/verilog_values.h"

#include "io/circuits/logic.h"
#include "io/text.h"

bool verilog_spend_bits(struct verilog *verilog, uint64_t count)
{
    if (count > verilog->bits_allowed || verilog_netlist(verilog)->nets->len + count > MAX_NETS)
        return refuse_at(verilog->err, verilog->tokens.line,
                         "too many bits: the vectors are too wide for a netlist of this size");
    verilog->bits_allowed -= count;
    return true;
}

bool value_new(struct verilog *verilog, uint64_t width, struct value *value)
{
    if (!verilog_spend_bits(verilog, width))
        return false;
    *value = (struct value){.first = verilog->bits->len, .width = (uint32_t)width};
    g_array_set_size(verilog->bits, value->first + value->width);
    return true;
}

bool value_resize(struct verilog *verilog, struct value *value, uint32_t width)
{
    const struct value narrow = *value;
    if (width <= narrow.width) {
        value->width = width;
        return true;
    }
    if (narrow.is_signed)
        return refuse_at(verilog->err, verilog->tokens.line,
                         "a signed value is widened, which is not supported");
    if (!value_new(verilog, width, value))
        return false;
    for (uint32_t bit = 0; bit < width; bit++)
        value_bits(verilog, *value)[bit] =
            bit < narrow.width ? value_bits(verilog, narrow)[bit] : narrow.fill;
    value->fill = narrow.fill;
    return true;
}

bool value_as_number(const struct verilog *verilog, struct value value, uint32_t *number)
{
    *number = 0;
    for (uint32_t bit = 0; bit < value.width; bit++) {
        const uint32_t literal = value_bits(verilog, value)[bit];
        if (literal > (bit < 31))
            return false;
        *number |= literal << bit % 32;
    }
    return true;
}

/* A value is read only once, so the operators work in place. */
static void invert(struct verilog *verilog, struct value *value)
{
    for (uint32_t bit = 0; bit < value->width; bit++)
        value_bits(verilog, *value)[bit] ^= 1;
    value->fill ^= 1;
}

static void reduce(struct verilog *verilog, enum gate_type type, struct value *value)
{
    uint32_t *bits = value_bits(verilog, *value);
    bits[0] = logic_tree(verilog_netlist(verilog), type, bits, value->width);
    *value = (struct value){.first = value->first, .width = 1};
}

/* Gives two operands the same width, and pays for the gates between them. */
static bool align(struct verilog *verilog, struct value *pair)
{
    const uint32_t width = MAX(pair[0].width, pair[1].width);
    if (!verilog_spend_bits(verilog, width) || !value_resize(verilog, &pair[0], width) ||
        !value_resize(verilog, &pair[1], width))
        return false;
    pair[0].is_signed |= pair[1].is_signed;
    return true;
}

static bool combine(struct verilog *verilog, enum gate_type type, struct value *pair)
{
    if (!align(verilog, pair))
        return false;
    struct netlist *netlist = verilog_netlist(verilog);
    uint32_t *a = value_bits(verilog, pair[0]);
    const uint32_t *b = value_bits(verilog, pair[1]);
    for (uint32_t bit = 0; bit < pair[0].width; bit++)
        a[bit] = logic_gate(netlist, type, a[bit], b[bit]);
    pair[0].fill = logic_gate(netlist, type, pair[0].fill, pair[1].fill);
    return true;
}

static bool choose(struct verilog *verilog, struct value *operands)
{
    reduce(verilog, GATE_OR, &operands[0]);
    const uint32_t select = value_bits(verilog, operands[0])[0];
    if (!align(verilog, operands + 1))
        return false;
    struct netlist *netlist = verilog_netlist(verilog);
    uint32_t *if_1 = value_bits(verilog, operands[1]);
    const uint32_t *if_0 = value_bits(verilog, operands[2]);
    for (uint32_t bit = 0; bit < operands[1].width; bit++)
        if_1[bit] = logic_mux(netlist, select, if_1[bit], if_0[bit]);
    operands[0] = operands[1];
    operands[0].fill = logic_mux(netlist, select, operands[1].fill, operands[2].fill);
    return true;
}

/* Builds only the `wanted` low bits, as a look-up table of Yosys's needs just one. */
static bool look_up(struct verilog *verilog, struct value *operands, uint32_t wanted)
{
    struct netlist *netlist = verilog_netlist(verilog);
    const struct value table = operands[0], inputs = operands[1];
    uint32_t *entries = value_bits(verilog, table);
    bool is_table = table.fill == 0 && !table.is_signed;
    for (uint32_t bit = 0; bit < table.width; bit++)
        is_table &= entries[bit] < 2;
    if (!is_table)
        return refuse_at(verilog->err, verilog->tokens.line, "only a constant can be shifted");
    operands[0].width = MIN(table.width, wanted);
    if (!verilog_spend_bits(verilog, (uint64_t)operands[0].width * table.width))
        return false;
    for (uint32_t bit = 0; bit < operands[0].width; bit++) {
        const uint32_t length = table.width - bit;
        g_autofree uint32_t *shifted = g_memdup2(entries + bit, length * sizeof *entries);
        entries[bit] =
            logic_lookup(netlist, shifted, length, value_bits(verilog, inputs), inputs.width);
    }
    return true;
}

bool value_apply(struct verilog *verilog, struct operation operation, struct value *operands,
                 uint32_t wanted_bits)
{
    const enum operation_kind kind = operation.kind;
    if (kind == CONDITIONAL)
        return choose(verilog, operands);
    if (kind == LOOKUP)
        return look_up(verilog, operands, wanted_bits);
    if (kind == LOGICAL) {
        reduce(verilog, GATE_OR, &operands[0]);
        reduce(verilog, GATE_OR, &operands[1]);
    }
    if (kind != INVERT && kind != REDUCE && !combine(verilog, operation.type, operands))
        return false;
    if (kind == REDUCE || kind == COMPARE)
        reduce(verilog, kind == REDUCE ? operation.type : GATE_OR, operands);
    if (operation.inverted)
        invert(verilog, operands);
    if (kind != INVERT && kind != BITWISE) /* a truth value has only zeros above it */
        operands[0].fill = 0;
    return verilog_spend_bits(verilog, operands[0].width);
}

bool value_concatenate(struct verilog *verilog, struct value *parts, size_t count, uint32_t times)
{
    uint64_t width = 0;
    for (size_t part = 0; part < count; part++)
        width += parts[part].width;
    struct value whole;
    if (!value_new(verilog, width * times, &whole))
        return false;
    uint32_t *next = value_bits(verilog, whole);
    for (uint32_t copy = 0; copy < times; copy++)
        for (size_t part = count; part-- > 0; next += parts[part].width)
            memcpy(next, value_bits(verilog, parts[part]), parts[part].width * sizeof *next);
    parts[0] = whole;
    return true;
}
