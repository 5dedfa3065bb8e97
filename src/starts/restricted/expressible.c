#include "starts/restricted/expressible.h"

#include "starts/restricted/classes.h"

bool restricted_applies(const struct table *table, const struct goal *goal)
{
    (void)table;
    return !gate_set_is_complete(&goal->gates);
}

/* Finds an input, or with `invert` its inverse, that is right on every row. */
static bool find_wire(const struct expression *expression, bool invert, uint32_t *literal)
{
    const struct table *table = expression->table;
    for (unsigned input = 0; input < table->ports.num_inputs; input++) {
        size_t word = 0;
        while (
            word < table->num_words &&
            !wrong_rows(expression, word, table_input_word(table, input, word) ^ -(uint64_t)invert))
            word++;
        if (word == table->num_words) {
            *literal = input_literal(input);
            return true;
        }
    }
    return false;
}

static bool express_output(struct expression *expression, uint32_t *literal, struct error *err)
{
    const struct gate_set *set = expression->set;
    for (*literal = 0; *literal < 2; ++*literal)
        if (!count_rows_with(expression, !*literal))
            return true;
    if (find_wire(expression, false, literal))
        return true;
    if (gate_set_is_monotone(set))
        return express_monotone(expression, literal, err);
    if (set->has[GATE_XOR] || set->has[GATE_XNOR])
        return express_linear(expression, literal, err);
    if (!find_wire(expression, true, literal))
        return refuse(err, "it is not a constant, an input or an inverted input");
    *literal = add_shared(expression, GATE_NOT, *literal, *literal);
    return true;
}

static bool name_output(const struct table *table, unsigned output, const struct gate_set *set,
                        struct error *err)
{
    char gates[GATE_NAMES_SIZE];
    gate_set_names(set, gates, sizeof gates);
    const char *name = ports_name(&table->ports, table->ports.num_inputs + output);
    if (name)
        return fail_context(err, "the gates %s cannot express output '%.200s'", gates, name);
    return fail_context(err, "the gates %s cannot express output %u (counted from 0)", gates,
                        output);
}

bool build_restricted(const struct start_request *request, struct circuit *circuit)
{
    const struct table *table = request->table;
    const struct gate_set *set = &request->goal->gates;
    struct error *err = request->why_not;
    struct expression expression = {
        .table = table,
        .set = set,
        .deadline = request->deadline,
        .circuit = circuit_new(table->ports.num_inputs, table->ports.num_outputs)};
    bool ok = true;
    for (; ok && expression.output < table->ports.num_outputs; expression.output++)
        ok = (goes_on(&expression, err) &&
              express_output(&expression, &expression.circuit.outputs[expression.output], err)) ||
             name_output(table, expression.output, set, err);
    map_free(&expression.known);
    if (!ok) {
        circuit_free(&expression.circuit);
        return false;
    }
    *circuit = expression.circuit;
    circuit->ports = ports_copy(&table->ports);
    circuit_sweep(circuit);
    return true;
}
