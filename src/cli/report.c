#include "io/report.h"

#include "cli/command.h"
#include "run/paths.h"
#include "run/settings.h"
#include "run/source.h"

enum exit_status command_report(const struct options *options, struct error *err)
{
    struct checkpoint run;
    struct goal goal;
    if (!source_read_checkpoint(&run, &goal, options->operands[0], err))
        return exit_status_of(err);
    bool ok = options->output.count || report_write(&run, &goal, "-", err);
    for (size_t n = 0; ok && n < options->output.count; n++)
        ok = paths_check_output(options, options->output.items[n], err) &&
             report_write(&run, &goal, options->output.items[n], err);
    checkpoint_free(&run);
    goal_free(&goal);
    return ok ? STATUS_DONE : exit_status_of(err);
}
