#include "run/beginning.h"

#include "core/clock.h"
#include "io/weights.h"
#include "run/method_choice.h"
#include "run/pareto.h"
#include "run/resuming.h"
#include "run/settings.h"
#include "run/sharing.h"
#include "run/stored_options.h"
#include "search/saving.h"

#include <glib.h>

static bool open_checkpoint(struct run *run, struct warner warner, struct error *err)
{
    const char **resumed = &run->facts.resumed_file;
    run->lock = checkpoint_lock(run->paths.latest, run->paths.previous, err);
    if (!run->lock || !resume_load(&run->record, &run->paths, resumed, warner, err))
        return false;
    if (!*resumed)
        return true;
    if (!options_adopt(&run->options, &run->record, warner, err))
        return fail_context(err, "cannot resume '%s'", *resumed);
    run->options.from_is_replaced = !*run->record.command;
    return paths_check_resumed(&run->options, &run->paths, err);
}

static bool choose_method(struct run *run, struct error *err)
{
    const char *resumed = run->facts.resumed_file;
    struct method_inputs inputs = {&run->input.spec, NULL, &run->settings.goal.gates};
    if (run->record.has_from || run->input.from.has_circuit)
        inputs.from = resumed ? &run->record.from : &run->input.matched_from;
    return method_choose(&run->options, &inputs, resumed != NULL, &run->record, err) ||
           (resumed && fail_context(err, "cannot resume '%s'", resumed));
}

/* A resumed run keeps its bound, since another netlist may have the same table. */
static void settle_depth(struct run *run)
{
    if (run->options.max_depth != COUNT_IS_WORD)
        return;
    const unsigned most = run->record.is_wide ? MAX_CIRCUIT_GATES : MAX_TABLE_DEPTH;
    run->settings.goal.bounds.max_depth = run->facts.resumed_file
                                              ? run->record.champions[0].bounds.max_depth
                                              : CLAMP(run->input.baseline.depth, 1, most);
}

/* A resumed run has its library, and reads the file only if it is named again. */
static bool settle_technology(struct run *run, bool names_library, struct error *err)
{
    struct checkpoint *record = &run->record;
    struct goal *goal = &run->settings.goal;
    const char *resumed = run->facts.resumed_file;
    if (record->library && !names_library)
        goal->gates = (struct gate_set){.technology = g_steal_pointer(&record->library)};
    else if (!goal_read_library(goal, &run->options, listener_warner(&run->relay), err))
        return false;
    return !resumed || resume_match_technology(record, resumed, goal->gates.technology, err);
}

static bool read_files(struct run *run, struct error *err)
{
    struct options *options = &run->options;
    const struct warner warner = listener_warner(&run->relay);
    const bool names_library = options->library != NULL;
    run->input.names_weights = options->weights != NULL;
    if (!run->spec || !*run->spec)
        return refuse(err, "the run has no table: set its \"spec\"");
    if (!paths_check(options, &run->paths, err) ||
        (options->checkpoint && !open_checkpoint(run, warner, err)))
        return false;
    options->from_is_replaced |= paths_replace_from(options);
    if (!search_settings_from_options(&run->settings, options, err) ||
        !settle_technology(run, names_library, err) ||
        !input_read_spec(&run->input, options, &run->settings.goal, warner, err) ||
        /* A resumed run keeps the circuit that it began with, whose file -o may have replaced. */
        !input_read_others(&run->input, options, &run->settings.goal, !run->facts.resumed_file,
                           warner, err) ||
        !choose_method(run, err) || !paths_check_frame(options, run->input.spec.frame, err))
        return false;
    settle_depth(run);
    paths_question_formats(options, run->settings.goal.gates.technology, warner);
    return true;
}

/* A resumed run has its weights, and reads the file only if it is named again. */
static bool settle_weights(struct run *run, struct table *table, struct error *err)
{
    const char *resumed = run->facts.resumed_file;
    if (!run->options.weights)
        return true;
    if (resumed && !run->input.names_weights && run->record.table.weights) {
        table->weights = g_steal_pointer(&run->record.table.weights);
        return true;
    }
    if (!weights_read(table, run->options.weights, err))
        return fail_context(err, "--weights");
    return !resumed || resume_match_weights(&run->record, resumed, table, err);
}

static enum outcome build_table(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    const char *resumed = run->facts.resumed_file;
    struct table table = {0};
    enum outcome outcome =
        input_tabulate(&run->input, &run->options, &run->stopper.deadline, &table, err);
    if (outcome == OUTCOME_DONE &&
        !((!resumed || resume_match_table(record, resumed, &table, err)) &&
          settle_weights(run, &table, err) && goal_fits_table(&run->settings.goal, &table, err) &&
          (!run->options.pareto || front_prepare(&run->options, err))))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_DONE)
        input_question_from(&run->input, &run->options, &table, &run->settings.goal,
                            &run->stopper.deadline, listener_warner(&run->relay));
    if (outcome == OUTCOME_STOPPED) { /* the checkpoint may be of another table */
        checkpoint_free(record);
        run->facts.resumed_file = NULL;
    }
    history_set_table(record, table);
    return outcome;
}

static enum outcome take_netlist(struct run *run, struct error *err)
{
    const char *resumed = run->facts.resumed_file;
    if (resumed && !resume_match_netlist(&run->record, resumed, &run->input.spec.circuit, err))
        return OUTCOME_FAILED;
    if (run->options.pareto && !front_prepare(&run->options, err))
        return OUTCOME_FAILED;
    history_set_netlist(&run->record, input_take_netlist(&run->input));
    return input_prove_from(&run->input, &run->options, &run->record.netlist,
                            &run->stopper.deadline, err);
}

/* A new run counts the time that this takes, as it counts the starts. */
static enum outcome fill_record(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    const double start = clock_seconds();
    stopper_arm_alone(&run->stopper);
    struct frame *frame = g_steal_pointer(&run->input.spec.frame);
    if (run->input.from.has_circuit) {
        record->from = circuit_copy(&run->input.matched_from);
        record->has_from = true;
    }
    const enum outcome outcome = record->is_wide ? take_netlist(run, err) : build_table(run, err);
    if (!run->facts.resumed_file)
        record->seconds = clock_seconds() - start;
    frame_free(record->frame);
    record->frame = frame;
    return outcome;
}

static void settle_settings(struct run *run)
{
    struct search_settings *settings = &run->settings;
    struct checkpoint *record = &run->record;
    machine_fit(&run->machine, &run->options);
    settings->islands = run->options.islands;
    settings->population = run->options.population;
    if (run->facts.resumed_file)
        settings->levels = record->levels;
    else if (run->options.pareto)
        settings->levels =
            settings->goal.gates.technology ? MAX_LEVELS : MIN(settings->islands, MAX_LEVELS);
    ranks_broadcast(run->ranks, 0, settings, sizeof *settings);
    share_technology(run->ranks, &settings->goal.gates);
    ranks_broadcast(run->ranks, 0, &record->is_wide, sizeof record->is_wide);
    ranks_broadcast(run->ranks, 0, &record->is_linear, sizeof record->is_linear);
    run->method = record->is_wide ? &netlist_method : &table_method;
    if (record->is_linear)
        run->method = &linear_method;
    run->outputs.least_pause = run->method->least_pause;
    if (settings->goal.gates.technology)
        run->method = &cell_method;
    history_begin(&run->history, record, settings, ranks_count(run->ranks));
    run->facts.resumed_epoch = record->epochs;
    run->facts.resumed_exactly = record->is_wide || search_state_is_known(record->state_version);
}

static bool share_input(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    struct ports *ports = &record->table.ports;
    return (record->is_wide ? share_netlist(run->ranks, ports, &record->netlist, err)
                            : share_table(run->ranks, &record->table, err)) &&
           share_circuit(run->ranks, ports, &record->has_from, &record->from, err) &&
           share_circuit(run->ranks, ports, &run->input.has_netlist, &run->input.netlist, err);
}

/* A larger table can use a device by itself, and a thousand of them might not fit. */
static bool suits_machine(struct run *run, struct error *err)
{
    enum { MOST_SHARED_VALUES = 1 << 18 };
    const struct table *table = &run->record.table;
    run->facts.needs_own_search = run->machine.shared_batch &&
                                  (run->method != &table_method ||
                                   table->num_rows * table->ports.num_outputs > MOST_SHARED_VALUES);
    return !run->facts.needs_own_search || fail(err, "it needs a search of its own");
}

static enum outcome set_up(struct run *run, struct error *err)
{
    enum outcome outcome = OUTCOME_DONE;
    if (run->leads)
        outcome = read_files(run, err) ? fill_record(run, err) : OUTCOME_FAILED;
    outcome = ranks_worst_outcome(run->ranks, outcome, err);
    if (outcome == OUTCOME_FAILED || !machine_open(&run->machine, run->ranks, &run->options, err))
        return OUTCOME_FAILED;
    settle_settings(run);
    if (outcome == OUTCOME_STOPPED)
        return outcome;
    if (!suits_machine(run, err) || !share_input(run, err))
        return OUTCOME_FAILED;
    run_announce(run, RUN_SET_UP);
    return OUTCOME_DONE;
}

static enum outcome build_starts(struct run *run, struct error *err)
{
    const struct deadline *deadline = run_arm_deadline(run);
    run->search_start = clock_seconds() - run->record.seconds;
    run->search = run->method->create(&(struct method_setup){
        &run->machine, &run->settings, &run->record,
        run->record.has_from ? &run->record.from : NULL,
        run->input.has_netlist ? &run->input.netlist : NULL, listener_warner(&run->relay)});
    const enum outcome outcome = run->method->prepare(run->search, deadline, err);
    if (outcome != OUTCOME_FAILED)
        run_look(run);
    return outcome;
}

/* Makes the record the search's: from here on it follows the search, and can be saved. */
static bool take_over_record(struct run *run, struct error *err)
{
    const char *resumed = run->facts.resumed_file;
    const struct warner warner = listener_warner(&run->relay);
    const struct resumption saved = {resumed, run->record.epochs, run->record.moves,
                                     run->record.champions};
    if (!run->method->restore(run->search, &saved, err))
        return fail_context(err, "cannot resume '%s'", run->options.checkpoint);
    run_look(run);
    if (!ranks_agree(run->ranks, !run->leads || resume_clear_way(&run->paths, resumed, warner, err),
                     err))
        return false;
    run->can_save = true;
    run->untouched = resumed && resumed == run->paths.latest && !starts_were_cut(&run->record);
    options_store(&run->options, &run->record);
    if (!run->prepared)
        store_starts_built(&run->record, run->view.status.starts_built);
    if (resumed)
        run->search_start = clock_seconds() - run->record.seconds;
    else
        run_read_clock(run);
    return true;
}

enum outcome run_begin(struct run *run, struct error *err)
{
    run->has_begun = true;
    stopper_limit_patience(&run->stopper, &(struct standing){0});
    enum outcome outcome = set_up(run, err);
    if (outcome != OUTCOME_DONE)
        return outcome;
    outcome = build_starts(run, err);
    run->prepared = outcome == OUTCOME_DONE;
    bool resumes = run->facts.resumed_file != NULL;
    ranks_broadcast(run->ranks, 0, &resumes, sizeof resumes);
    if (outcome == OUTCOME_FAILED || ((run->prepared || !resumes) && !take_over_record(run, err)))
        return OUTCOME_FAILED;
    if (!run->leads)
        return outcome;
    options_limit_starts(&run->options, &run->record);
    outputs_outdate(&run->outputs, history_found_levels(&run->history));
    run->facts.saved = resumes;
    struct error unopened;
    if (run->options.log &&
        !log_open(&run->log, run->options.log, &run->relay, &run->stopper.patience, &unopened))
        failure_note(&run->failure, &unopened);
    return outcome;
}
