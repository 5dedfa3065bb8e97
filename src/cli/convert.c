#include "cli/command.h"
#include "cli/facts.h"
#include "cli/messages.h"
#include "core/network.h"
#include "io/checkpoint/read.h"
#include "io/replacement.h"
#include "run/file_roles.h"
#include "run/paths.h"
#include "run/settings.h"
#include "run/source.h"
#include "run/version.h"

#include <glib.h>
#include <stdio.h>

static bool write_table(struct design *design, const struct options *options,
                        const struct write_options *writing, struct error *err)
{
    if (source_need_table(design, options->operands[0], NULL, err) != OUTCOME_DONE ||
        !table_write(&design->table, options->operands[1], writing, err))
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
    if (options->library)
        return circuit_measure(circuit, set).in_set ||
               refuse(err,
                      "'%s' is not made of the library's cells, and convert does not map; use "
                      "'evogate run %s --library %s'",
                      options->operands[0], options->operands[0], options->library);
    if (!set->technology)
        circuit_drop_network(circuit);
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

static bool names_gates(const struct options *options)
{
    return options->given[OPTION_GATES] || options->library;
}

/* A circuit from a checkpoint was made by its run, so that command is recorded too, and `spec` gets
 * what the run was given. Its cells stay, unless the options name other gates. */
static bool read_input(struct design *design, GString *provenance, char **spec,
                       const struct options *options, struct goal *goal, struct error *err)
{
    const char *path = options->operands[0];
    const struct read_options reading = reading_for_goal(options, goal, stderr_warner);
    if (!checkpoint_recognize(path))
        return source_read(design, path, &reading, err);
    struct checkpoint run;
    struct goal goal_of_run;
    if (!source_read_checkpoint(&run, &goal_of_run, path, err))
        return false;
    if (*run.command)
        g_string_append_printf(provenance, "\nThe run that it is taken from:\n%s", run.command);
    *spec = g_strdup(run.spec);
    *design = design_from_checkpoint(&run);
    checkpoint_free(&run);
    if (!names_gates(options))
        goal->gates.technology = g_steal_pointer(&goal_of_run.gates.technology);
    goal_free(&goal_of_run);
    return true;
}

static bool convert(struct design *design, GString *provenance, const struct options *options,
                    struct goal *goal, struct error *err)
{
    const char *out = options->operands[1];
    struct write_options writing = writing_from_options(options, NULL);
    g_autofree char *spec = NULL;
    enum format_kind kind = FORMAT_TABLE;
    if (!format_for_writing(out, &writing, &kind, err) || !paths_check_output(options, out, err) ||
        !read_input(design, provenance, &spec, options, goal, err))
        return false;
    writing.provenance = provenance->str;
    if (spec && !options->name)
        writing.name = spec;
    writing.frame = design->frame;
    writing.technology = goal->gates.technology;
    if (!frame_fits_format(design->frame, out, &writing, err))
        return fail_context(err, "cannot convert '%s'", options->operands[0]);
    if (kind == FORMAT_TABLE)
        return write_table(design, options, &writing, err);
    if (!design_need_circuit(design, options->operands[0], err) ||
        (names_gates(options) && !change_gates(&design->circuit, &goal->gates, options, err)))
        return false;
    warn_of_lost_cells(out, &writing, stderr_warner);
    return circuit_write(&design->circuit, out, &writing, err);
}

enum exit_status command_convert(const struct options *options, struct error *err)
{
    g_autofree char *command = options_convert_command(options);
    g_autoptr(GString) provenance = g_string_new("Converted by evogate " EVOGATE_VERSION);
    const char *out = options->operands[1];
    if (!path_is_stream(out) && same_true_name(options->operands[0], out))
        g_string_append(provenance, ", in place.");
    else
        g_string_append_printf(provenance, ". To repeat:\n%s", command);
    struct design design = {0};
    struct goal goal;
    const bool ok = goal_read(&goal, options, stderr_warner, err) &&
                    convert(&design, provenance, options, &goal, err);
    goal_free(&goal);
    design_free(&design);
    return ok ? STATUS_DONE : exit_status_of(err);
}
