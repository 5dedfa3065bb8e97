#include "run/method_choice.h"

#include "core/affine.h"
#include "core/score.h"
#include "io/builtins.h"
#include "linear/linear_search.h"

#include <glib.h>

/* A netlist with few inputs, or whose table is quickly simulated, does better on that table. */
enum { FEW_INPUTS = 16, QUICK_SIMULATION_BITS = 32 };

static bool can_have_table(const struct design *spec)
{
    return spec->has_table || ports_fit_full_table(&spec->circuit.ports);
}

/* The first option that needs every row, or NULL. */
static const char *option_needing_table(const struct options *options, const struct gate_set *gates)
{
    if (options->pareto && !gates->technology)
        return "--pareto";
    if (options->max_error)
        return "--max-error";
    if (options->weights)
        return "--weights";
    if (options->max_ands || options->max_and_depth)
        return options->max_ands ? "--max-ands" : "--max-and-depth";
    if (options->sample)
        return "--sample";
    if (options->test)
        return "--test";
    if (options->start == START_NOTHING)
        return "--start nothing";
    return options->start == START_EXPANSION ? "--start expansion" : NULL;
}

static bool is_slow_to_simulate(const struct circuit *circuit)
{
    const unsigned inputs = circuit->ports.num_inputs;
    return inputs > FEW_INPUTS &&
           (uint64_t)circuit->num_gates << inputs > (uint64_t)1 << QUICK_SIMULATION_BITS;
}

/* Only a table can repair a wrong --from, and check a right one in a time that is known. */
static bool suits_netlist(const struct options *options, const struct design *spec,
                          const struct gate_set *gates)
{
    if (!can_have_table(spec))
        return true;
    return !spec->has_table && !names_builtin(options->operands[0]) &&
           is_slow_to_simulate(&spec->circuit) &&
           (gates->technology || gate_set_is_complete(gates)) && !options->from &&
           !option_needing_table(options, gates);
}

static bool refuse_for_width(const char *what, const struct options *options,
                             const struct ports *ports, struct error *err)
{
    return refuse(err,
                  "%s needs the whole table, which has at most %d inputs and %d outputs; '%s' has "
                  "%u and %u",
                  what, MAX_FULL_INPUTS, MAX_OUTPUTS, options->operands[0], ports->num_inputs,
                  ports->num_outputs);
}

static bool check_without_table(const struct options *options, const struct method_inputs *inputs,
                                const char *method, struct error *err)
{
    const struct design *spec = inputs->spec;
    const char *source = options->operands[0];
    const char *option = option_needing_table(options, inputs->gates);
    if (!spec->has_circuit || (spec->has_table && !circuit_is_within(&spec->circuit, &spec->table,
                                                                     &(struct goal){0}, NULL)))
        return refuse(err, "--method %s needs a circuit, and '%s' is a table", method, source);
    if (option && !can_have_table(spec))
        return refuse_for_width(option, options, &spec->circuit.ports, err);
    return !option ||
           refuse(err, "%s needs the whole table, and --method %s has none", option, method);
}

static bool check_linear(const struct options *options, const struct method_inputs *inputs,
                         struct error *err)
{
    if (!linear_search_accepts(&inputs->spec->circuit, inputs->gates, err))
        return fail_context(err, "--method linear cannot take '%s'", options->operands[0]);
    return !inputs->from || circuit_is_affine(inputs->from) ||
           refuse(err, "--method linear needs a --from of only XOR, XNOR and NOT gates");
}

/* A checkpoint's --from may be for another specification, which is refused later. */
static bool is_equal(const struct circuit *from, const struct circuit *spec)
{
    return from->ports.num_inputs == spec->ports.num_inputs &&
           from->ports.num_outputs == spec->ports.num_outputs &&
           !compare_on_basis(from, spec).found;
}

/* Where there can be a table, it keeps the built-ins, repairs a wrong --from and saves inverters.
 */
static bool suits_linear(const struct options *options, const struct method_inputs *inputs)
{
    const struct design *spec = inputs->spec;
    struct error unsuited;
    if (spec->has_table || option_needing_table(options, inputs->gates) ||
        !check_linear(options, inputs, &unsuited))
        return false;
    return !can_have_table(spec) ||
           (!names_builtin(options->operands[0]) &&
            !linear_search_needs_inverters(&spec->circuit, inputs->gates) &&
            (!inputs->from || is_equal(inputs->from, &spec->circuit)));
}

static unsigned suitable_method(const struct options *options, const struct method_inputs *inputs)
{
    if (suits_linear(options, inputs))
        return METHOD_LINEAR;
    return suits_netlist(options, inputs->spec, inputs->gates) ? METHOD_NETLIST : METHOD_TABLE;
}

static unsigned method_of(const struct checkpoint *record)
{
    return record->is_linear ? METHOD_LINEAR : record->is_wide ? METHOD_NETLIST : METHOD_TABLE;
}

bool method_choose(struct options *options, const struct method_inputs *inputs, bool resumes,
                   struct checkpoint *record, struct error *err)
{
    unsigned method = options->method;
    if (method == METHOD_AUTO)
        method = resumes ? method_of(record) : suitable_method(options, inputs);
    g_autofree char *name = option_choice_text(OPTION_METHOD, method);
    if (resumes && method != method_of(record))
        return refuse(err, "its settings clash: --method is %s there and %s here",
                      checkpoint_method(record), name);
    record->is_wide = method != METHOD_TABLE;
    record->is_linear = method == METHOD_LINEAR;
    if ((record->is_wide && !check_without_table(options, inputs, name, err)) ||
        (record->is_linear && !check_linear(options, inputs, err)))
        return false;
    if (!record->is_wide && !can_have_table(inputs->spec))
        return refuse_for_width(resumes ? "that run" : "--method table", options,
                                &inputs->spec->circuit.ports, err);
    struct options repeated = *options;
    repeated.test = NULL;
    options->method = suitable_method(&repeated, inputs) == method ? METHOD_AUTO : method;
    return true;
}
