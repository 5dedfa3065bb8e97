#include "io/builtins.h"

#include "core/adder.h"
#include "core/memory.h"
#include "io/builtin_sboxes.h"

#include <glib.h>
#include <stdio.h>
#include <string.h>

static void name_bus(struct ports *ports, unsigned first, unsigned width, char letter)
{
    for (unsigned bit = 0; bit < width; bit++) {
        char name[16];
        snprintf(name, sizeof name, "%c%u", letter, bit);
        ports_set_name(ports, first + bit, name);
    }
}

static struct circuit with_two_operands(unsigned bits, unsigned outputs, char result)
{
    struct circuit circuit = circuit_new(2 * bits, outputs);
    name_bus(&circuit.ports, 0, bits, 'a');
    name_bus(&circuit.ports, bits, bits, 'b');
    name_bus(&circuit.ports, 2 * bits, outputs, result);
    return circuit;
}

static struct circuit with_one_output(unsigned inputs)
{
    struct circuit circuit = circuit_new(inputs, 1);
    name_bus(&circuit.ports, 0, inputs, 'x');
    ports_set_name(&circuit.ports, inputs, "y");
    return circuit;
}

static struct circuit adder(unsigned bits)
{
    struct circuit circuit = with_two_operands(bits, bits + 1, 's');
    struct column column = {0};
    for (unsigned weight = 0; weight < bits; weight++) {
        column_push(&column, input_literal(weight));
        column_push(&column, input_literal(bits + weight));
        circuit.outputs[weight] = column_add(&circuit, &column);
    }
    circuit.outputs[bits] = column_add(&circuit, &column);
    return circuit;
}

static struct circuit multiplier(unsigned bits)
{
    struct circuit circuit = with_two_operands(bits, 2 * bits, 'p');
    struct column carries = {0};
    for (unsigned weight = 0; weight < 2 * bits; weight++) {
        struct column column = {0};
        for (unsigned a = 0; a < bits && a <= weight; a++)
            if (weight - a < bits)
                column_push(&column, circuit_and(&circuit, input_literal(a),
                                                 input_literal(bits + weight - a)));
        for (unsigned carry = 0; carry < carries.end; carry++)
            column_push(&column, carries.bits[carry]);
        circuit.outputs[weight] = column_add(&circuit, &column);
        carries = column;
    }
    return circuit;
}

static struct column all_inputs(unsigned inputs)
{
    struct column column = {0};
    for (unsigned input = 0; input < inputs; input++)
        column_push(&column, input_literal(input));
    return column;
}

/* The low bit of the count of ones. The sweep drops the carries. */
static struct circuit parity(unsigned inputs)
{
    struct circuit circuit = with_one_output(inputs);
    struct column column = all_inputs(inputs);
    circuit.outputs[0] = column_add(&circuit, &column);
    return circuit;
}

/* Counts the ones, and compares the count with half the inputs from the low bit up. */
static struct circuit majority(unsigned inputs)
{
    struct circuit circuit = with_one_output(inputs);
    struct column column = all_inputs(inputs);
    uint32_t greater = 0;
    for (unsigned half = inputs / 2; column.end > 0; half /= 2) {
        const uint32_t bit = column_add(&circuit, &column);
        greater =
            half & 1 ? circuit_and(&circuit, bit, greater) : circuit_or(&circuit, bit, greater);
    }
    circuit.outputs[0] = greater;
    return circuit;
}

/* Each has either a circuit or the entries of a table. */
static const struct builtin {
    const char *name;
    unsigned max_number; /* of the N in "name:N"; 0 if it takes none */
    struct circuit (*build)(unsigned number);
    unsigned (*entry)(unsigned number, unsigned input);
    unsigned inputs, outputs;
} builtins[] = {
    {"adder", 1 << 16, .build = adder},
    {"multiplier", MAX_INPUTS / 2, .build = multiplier}, /* a column's carries equal its products */
    {"parity", MAX_INPUTS, .build = parity},
    {"majority", MAX_INPUTS, .build = majority},
    {"aes", .entry = aes_entry, .inputs = 8, .outputs = 8},
    {"des", DES_BOXES, .entry = des_entry, .inputs = 6, .outputs = 4},
    {"present", .entry = present_entry, .inputs = 4, .outputs = 4},
};

bool names_builtin(const char *source)
{
    bool is_like_one = strchr(source, ':') != NULL;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) /* also "adder" and "adder8", for the message */
        is_like_one |= g_ascii_strncasecmp(source, builtins[i].name, strlen(builtins[i].name)) == 0;
    return is_like_one && !strpbrk(source, "./") && !g_file_test(source, G_FILE_TEST_EXISTS);
}

static bool tabulate(struct table *table, const struct builtin *builtin, unsigned number,
                     struct error *err)
{
    if (!table_init_full(table, builtin->inputs, builtin->outputs, err))
        return false;
    for (unsigned row = 0; row < table->num_rows; row++)
        for (unsigned output = 0; output < builtin->outputs; output++)
            table_set(table, row, output,
                      builtin->entry(number, row) >> output & 1 ? VALUE_1 : VALUE_0);
    return true;
}

static bool build(struct design *design, const struct builtin *builtin, const char *rest,
                  struct error *err)
{
    guint64 number = 1;
    if (builtin->max_number &&
        !g_ascii_string_to_unsigned(rest + 1, 10, 1, builtin->max_number, &number, NULL))
        return refuse(err, "the N of %s:N is a whole number from 1 to %u", builtin->name,
                      builtin->max_number);
    if (builtin->entry)
        return design->has_table = tabulate(&design->table, builtin, (unsigned)number, err);
    design->circuit = builtin->build((unsigned)number);
    design->has_circuit = true;
    circuit_sweep(&design->circuit);
    return true;
}

bool builtin_build(struct design *design, const char *source, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const size_t length = strlen(builtins[i].name);
        if (g_ascii_strncasecmp(source, builtins[i].name, length) == 0 &&
            source[length] == (builtins[i].max_number ? ':' : '\0'))
            return build(design, &builtins[i], source + length, err);
    }
    return refuse(err, "no such file or built-in; the built-ins are " BUILTIN_NAMES);
}
