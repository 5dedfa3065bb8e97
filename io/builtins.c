#include "io/builtins.h"

#include "core/adder.h"
#include "core/memory.h"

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

static const struct builtin {
    const char *prefix;
    unsigned max_size;
    struct circuit (*build)(unsigned size);
} builtins[] = {
    {"adder:", 1 << 16, adder},
    {"multiplier:", MAX_INPUTS / 2, multiplier}, /* a column has as many carries as products */
    {"parity:", MAX_INPUTS, parity},
    {"majority:", MAX_INPUTS, majority},
};

bool names_builtin(const char *source)
{
    bool is_like_one = strchr(source, ':') != NULL;
    for (size_t i = 0; i < COUNT_OF(builtins); i++) /* also "adder" and "adder8", for the message */
        is_like_one |= strncmp(source, builtins[i].prefix, strlen(builtins[i].prefix) - 1) == 0;
    return is_like_one && !strpbrk(source, "./") && !g_file_test(source, G_FILE_TEST_EXISTS);
}

static bool build(struct circuit *circuit, const struct builtin *builtin, const char *digits,
                  struct error *err)
{
    guint64 size;
    if (!g_ascii_string_to_unsigned(digits, 10, 1, builtin->max_size, &size, NULL))
        return refuse(err, "the N of %sN is a whole number from 1 to %u", builtin->prefix,
                      builtin->max_size);
    *circuit = builtin->build((unsigned)size);
    circuit_sweep(circuit);
    return true;
}

bool builtin_build(struct circuit *circuit, const char *source, struct error *err)
{
    for (size_t i = 0; i < COUNT_OF(builtins); i++) {
        const size_t length = strlen(builtins[i].prefix);
        if (g_ascii_strncasecmp(source, builtins[i].prefix, length) == 0)
            return build(circuit, &builtins[i], source + length, err);
    }
    return refuse(err, "no such file or built-in; the built-ins are adder:N, multiplier:N, "
                       "parity:N and majority:N");
}
