#include "run/run.h"

#include "cli/launch.h"
#include "core/clock.h"
#include "mpi/transport.h"
#include "run/settings.h"

#include <glib.h>
#include <inttypes.h>

static bool prepare(struct run *run, struct error *err)
{
    return run_check_paths(run, err) && run_find_checkpoint(run, err) &&
           search_settings_from_options(&run->settings, &run->options, err) &&
           run_read_input(run, err) && (!run->options.pareto || run_prepare_front(run, err));
}

static bool choose_device(struct run *run, struct error *err)
{
    static const enum gpu_wish wishes[] = {
        [USE_AUTO] = GPU_IF_ANY, [USE_CUDA] = GPU_REQUIRED, [USE_CPU] = GPU_UNWANTED};
    const struct options *options = &run->options;
    const bool ok = placement_choose(&run->placement, run->ranks, wishes[options->device],
                                     options->threads, &run->why_cpu);
    if (!ok)
        *err = run->why_cpu;
    if (!ranks_agree(run->ranks, ok, err))
        return false;
    run->transport = transport_open(run->ranks, &run->placement.device,
                                    (enum transport_kind)options->transport, err);
    return run->transport != NULL;
}

/* Gives the leader's options the islands and population that suit all the ranks' devices. */
static void fit_to_hardware(struct run *run)
{
    struct options *options = &run->options;
    const struct device *device = &run->placement.device;
    if (!options->population)
        options->population = MAX(search_default_population(device), options->migrants);
    ranks_broadcast(run->ranks, 0, &options->population, sizeof options->population);
    uint64_t islands =
        search_default_islands(device, options->population, placement_cores(run->ranks));
    ranks_sum(run->ranks, &islands, 1);
    if (!options->islands)
        options->islands = (unsigned)CLAMP(islands, options->pareto ? MAX_LEVELS : 1, MAX_ISLANDS);
}

static void settle_settings(struct run *run)
{
    fit_to_hardware(run);
    struct search_settings *settings = &run->settings;
    settings->islands = run->options.islands;
    settings->population = run->options.population;
    if (run->files.resumed)
        settings->levels = run->record.levels;
    else if (run->options.pareto)
        settings->levels = MIN(settings->islands, MAX_LEVELS);
    ranks_broadcast(run->ranks, 0, settings, sizeof *settings);
}

static bool set_up(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    if (!ranks_agree(run->ranks, !run->leads || prepare(run, err), err) ||
        !choose_device(run, err) || !run_share_table(run->ranks, &record->table, err) ||
        !run_share_circuit(run->ranks, &record->table.ports, &record->has_from, &record->from, err))
        return false;
    settle_settings(run);
    run_introduce(run);
    return true;
}

static bool start_search(struct run *run, struct error *err)
{
    const struct checkpoint *record = &run->record;
    struct run_times *times = &run->times;
    run_catch_interrupts();
    times->search_start = clock_seconds();
    run->batch = batch_create(&run->placement.device, run->ranks, run->transport, err);
    if (run->batch)
        run->search = batch_add(run->batch, &record->table, &run->settings,
                                record->has_from ? &record->from : NULL, err);
    const bool prepared = run->search && instance_prepare(run->search, NULL, err) == OUTCOME_DONE;
    if (!ranks_agree(run->ranks, prepared, err) || !run_restore(run, err) ||
        !ranks_agree(run->ranks, !run->leads || run_clear_way(run, err), err))
        return false;
    times->epoch_end = times->save_end = clock_seconds();
    times->first_epoch = instance_status(run->search)->epochs;
    if (run->files.resumed)
        times->search_start = times->epoch_end - record->seconds;
    run->progress = (struct run_progress){record->seconds, record->moves, false};
    if (run->leads)
        run_open_log(run);
    return true;
}

static bool evolve(struct run *run, struct error *err)
{
    for (;;) {
        if (run->leads) {
            run_record(run);
            run_write_outputs(run);
            run_report_progress(run);
        }
        const bool save = run_decide(run);
        if (run->stop != STOP_NONE)
            return true;
        if ((save && !run_save(run, err)) || batch_epoch(run->batch, NULL, err) != OUTCOME_DONE)
            return false;
        run_record_islands(run, false);
    }
}

static void note_missed_goal(struct run *run)
{
    const struct checkpoint *record = &run->record;
    if (record->champions[0].found || run_will_resume(run))
        return;
    struct error missed;
    fail(&missed,
         "no circuit met the goal in %.1f s and %" PRIu64 " epochs; give the run more time%s",
         record->seconds, record->epochs,
         run->options.max_depth ? ", or a larger --max-depth" : "");
    run_note_failure(run, &missed);
}

/* The circuits are written first: they are small, and may fit where the checkpoint does not. */
static bool conclude(struct run *run, bool searched, struct error *err)
{
    if (!searched) {
        run->stop = STOP_ERROR;
        run_note_failure(run, err);
    }
    if (run->leads) {
        run_end_progress(run);
        run_write_outputs(run);
    }
    if (!searched || (run->options.checkpoint && !run_save(run, err)))
        return false;
    if (run->leads) {
        run->stop = run->failed ? STOP_ERROR : run->stop;
        run_close_log(run);
        note_missed_goal(run);
    }
    run_print_result(run);
    *err = run->failure;
    return ranks_agree(run->ranks, !run->failed, err);
}

static void release(struct run *run)
{
    batch_destroy(run->batch);
    transport_close(run->transport);
    if (run->files.log && run->files.log != stdout)
        fclose(run->files.log);
    g_free(run->files.checkpoint);
    g_free(run->files.previous);
    table_free(&run->test);
    table_free(&run->held_out);
    checkpoint_free(&run->record);
    options_free(&run->options);
}

enum exit_status command_run(const struct options *options, struct error *err)
{
    struct run run = {.stop = STOP_NONE, .times.process_start = clock_seconds()};
    run_catch_warnings();
    run.ranks = launch_start(err);
    if (!run.ranks)
        return exit_status_of(err);
    run.leads = ranks_self(run.ranks) == 0;
    run.options = options_copy(options);
    const bool ok =
        set_up(&run, err) && start_search(&run, err) && conclude(&run, evolve(&run, err), err);
    const enum exit_status status = run_will_resume(&run) ? STATUS_RUN_AGAIN : STATUS_DONE;
    release(&run);
    if (ok) {
        launch_finish(run.ranks);
        return status;
    }
    if (!launch_give_up(run.ranks, err))
        err->message[0] = '\0';
    return exit_status_of(err);
}
