#include "run/method_choice.h"

#include "core/score.h"
#include "io/builtins.h"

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

static bool check_netlist_method(const struct options *options, const struct design *spec,
                                 const struct gate_set *gates, struct error *err)
{
    const char *source = options->operands[0], *option = option_needing_table(options, gates);
    if (!spec->has_circuit || (spec->has_table && !circuit_is_within(&spec->circuit, &spec->table,
                                                                     &(struct goal){0}, NULL)))
        return refuse(err, "--method netlist needs a circuit, and '%s' is a table", source);
    if (option && !can_have_table(spec))
        return refuse_for_width(option, options, &spec->circuit.ports, err);
    return !option ||
           refuse(err, "%s needs the whole table, and --method netlist has none", option);
}

bool method_choose(struct options *options, const struct design *spec, const struct gate_set *gates,
                   const struct checkpoint *resumed, bool *is_wide, struct error *err)
{
    bool wide = options->method == METHOD_NETLIST;
    if (options->method == METHOD_AUTO)
        wide = resumed ? resumed->is_wide : suits_netlist(options, spec, gates);
    if (resumed && resumed->is_wide != wide)
        return refuse(err, "its settings clash: --method is %s there and %s here",
                      wide ? "table" : "netlist", wide ? "netlist" : "table");
    *is_wide = wide;
    if (*is_wide && !check_netlist_method(options, spec, gates, err))
        return false;
    if (!*is_wide && !can_have_table(spec))
        return refuse_for_width(resumed ? "that run" : "--method table", options,
                                &spec->circuit.ports, err);
    struct options repeated = *options;
    repeated.test = NULL;
    options->method = *is_wide ? METHOD_NETLIST : METHOD_TABLE;
    if (suits_netlist(&repeated, spec, gates) == *is_wide)
        options->method = METHOD_AUTO;
    return true;
}
