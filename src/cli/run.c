/* evogate run: hands the options and the signals to a run, and prints what it tells. */
#include "run/run.h"

#include "cli/command.h"
#include "cli/console.h"
#include "cli/launch.h"
#include "cli/messages.h"
#include "cli/run_introduction.h"
#include "cli/run_progress.h"
#include "cli/run_result.h"
#include "cli/signals.h"
#include "core/clock.h"

#include <stdio.h>

struct display {
    struct run *run;
    bool speaks; /* rank 0, unless --quiet */
    struct progress progress;
    bool failed; /* to print the circuit */
    struct error failure;
};

static bool show(const struct run_event *event, void *context)
{
    struct display *display = context;
    const struct run_facts *facts = run_facts(display->run);
    console_hurry(deadline_moment(facts->patience));
    if (event->kind != RUN_PROGRESS)
        progress_clear(&display->progress);
    switch (event->kind) {
    case RUN_WARNING:
        print_warning(event->text);
        break;
    case RUN_SET_UP:
        signals_catch_interrupts();
        if (display->speaks)
            print_introduction(facts);
        break;
    case RUN_PROGRESS:
        if (display->speaks)
            progress_report(&display->progress, facts);
        break;
    case RUN_STOPPING:
        break;
    case RUN_OUTPUT:
        return fwrite(event->text, 1, event->size, stdout) == event->size && fflush(stdout) == 0;
    case RUN_RESULT:
        display->failed = !print_result(facts, &display->failure);
        break;
    }
    return true;
}

enum exit_status command_run(const struct options *options, struct error *err)
{
    const double start = clock_seconds();
    signals_hold();
    console_guard();
    struct ranks *ranks = launch_start(err);
    if (!ranks)
        return exit_status_of(err);
    struct run *run = run_create(ranks);
    run_backdate(run, start);
    signals_forward_to(run);
    struct display display = {.run = run, .speaks = ranks_self(ranks) == 0 && !options->quiet};
    bool ok = run_set_all(run, options, err) &&
              run_solve(run, &(struct run_listener){show, &display}, err);
    if (ok) {
        *err = display.failure;
        ok = ranks_agree(ranks, !display.failed, err);
    }
    const enum exit_status status = run_facts(run)->unfinished ? STATUS_RUN_AGAIN : STATUS_DONE;
    signals_forward_to(NULL);
    run_destroy(run);
    if (ok) {
        launch_finish(ranks);
        return status;
    }
    if (!launch_give_up(ranks, err))
        err->message[0] = '\0';
    return exit_status_of(err);
}
