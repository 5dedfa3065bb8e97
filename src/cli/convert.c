#include "cli/facts.h"
#include "cli/settings.h"
#include "cli/source.h"
#include "cli/version.h"

#include <glib.h>
#include <stdio.h>

static bool write_table(struct design *design, const struct options *options,
                        const struct write_options *writing, struct error *err)
{
    if (!design_need_table(design, err))
        return fail_context(err, "%s", options->operands[0]);
    if (!table_write(&design->table, options->operands[1], writing, err))
        return false;
    const struct table_facts facts = table_facts(&design->table);
    if (facts.free_values && !options->quiet)
        fprintf(stderr, "evogate: %zu of %zu rows are free, and %zu of %zu values\n",
                facts.free_rows, facts.rows, facts.free_values, facts.values);
    return true;
}

static bool change_gates(struct circuit *circuit, const struct gate_set *set,
                         const struct options *options, struct error *err)
{
    if (!set->free_inverters)
        return circuit_measure(circuit, set).in_set ||
               refuse(err,
                      "convert rewrites in aig or xaig only; for other gates use 'evogate run %s "
                      "--gates %s'",
                      options->operands[0], options->gates);
    struct circuit lowered = circuit_lower(circuit, set->has[GATE_XOR]);
    circuit_free(circuit);
    *circuit = lowered;
    return true;
}

static bool write_circuit(struct design *design, const struct options *options,
                          const struct gate_set *set, const struct write_options *writing,
                          struct error *err)
{
    const char *in = options->operands[0], *out = options->operands[1];
    if (!design->has_circuit)
        return refuse(err, "'%s' holds a table; to find a circuit use 'evogate run %s -o %s'", in,
                      in, out);
    return (!options->given[OPTION_GATES] || change_gates(&design->circuit, set, options, err)) &&
           circuit_write(&design->circuit, out, writing, err);
}

enum exit_status command_convert(const struct options *options, struct error *err)
{
    g_autofree char *command = options_command(options, COMMAND_CONVERT);
    g_autofree char *provenance =
        g_strdup_printf("Converted by evogate " EVOGATE_VERSION ". To repeat:\n%s", command);
    const struct write_options writing = writing_from_options(options, provenance);
    struct design design = {0};
    struct goal goal;
    enum format_kind kind = FORMAT_TABLE;
    const bool ok =
        goal_from_options(&goal, options, err) &&
        format_for_writing(options->operands[1], &writing, &kind, err) &&
        source_read(&design, options->operands[0], options, &goal, err) &&
        (kind == FORMAT_TABLE ? write_table(&design, options, &writing, err)
                              : write_circuit(&design, options, &goal.gates, &writing, err));
    design_free(&design);
    return ok ? STATUS_DONE : exit_status_of(err);
}
