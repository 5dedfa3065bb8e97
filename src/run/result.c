#include "run/result.h"

#include "netlist/wide.h"
#include "run/champion_file.h"
#include "run/pareto.h"

#include <glib.h>

struct score result_score_on(const struct run_facts *run, const struct table *table)
{
    struct score score;
    circuit_score(&run->record->champions[0].circuit, table, run->settings->goal.number, &score);
    return score;
}

struct front_point *result_front(const struct run_facts *run, unsigned *count)
{
    *count = 0;
    if (!run->options->pareto || run->stop == STOP_ERROR)
        return NULL;
    return checkpoint_front(run->record, run->settings->goal.number, count);
}

static void put_score_on(json_object *object, const struct run_facts *run,
                         const struct table *table)
{
    const struct score score = result_score_on(run, table);
    json_put_score(object, &score);
}

static void put_best(json_object *result, const struct run_facts *run)
{
    const struct saved_champion *best = &run->record->champions[0];
    json_put_bool(result, "verified", run->score != NULL);
    if (!run->score) {
        json_put_text(result, "gates", NULL);
        json_put_text(result, "depth", NULL);
        json_put_text(result, "cost", NULL);
        return;
    }
    json_put_size(result, best->size, run->record->technology);
    if (run->record->is_mapped)
        json_put_types(result, &best->circuit, run->record->technology);
    json_put_score(result, run->score);
    if (run->options->sample)
        put_score_on(json_put_object(result, "held_out"), run, &run->input->held_out);
    if (run->options->test)
        put_score_on(json_put_object(result, "test"), run, &run->input->test.table);
    json_put_count(result, "found_epoch", best->epoch);
    for (size_t i = 0; i < run->record->num_milestones; i++)
        if (run->record->milestones[i].level == 0 &&
            run->record->milestones[i].epoch == best->epoch)
            json_put_real(result, "found_seconds", run->record->milestones[i].seconds);
    g_autofree char *command = run_repeat_command(run->options, best->epoch);
    json_put_text(result, "command", command);
}

static void put_front(json_object *result, const struct run_facts *run)
{
    unsigned count = 0;
    g_autofree struct front_point *front = result_front(run, &count);
    json_object *points = json_put_array(result, "front");
    for (unsigned i = 0; i < count; i++) {
        json_object *point = json_append_object(points);
        g_autofree char *path = front_path(run->options, front[i].level);
        json_put_text(point, "file", path);
        json_put_size(point, run->record->champions[front[i].level].size, run->record->technology);
        if (!run->record->is_wide)
            json_put_score(point, &front[i].score);
    }
}

static void put_effort(json_object *result, const struct run_facts *run)
{
    const struct checkpoint *record = run->record;
    const struct device *device = run->machine->device;
    json_put_text(result, "stop", stop_name(run->stop));
    json_put_count(result, "epochs", record->epochs);
    json_put_count(result, "moves", record->moves);
    json_put_real(result, "seconds", record->seconds);
    json_put_real(result, "moves_per_second", (double)record->moves / record->seconds);
    json_put_count(result, "seed", run->settings->seed);
    json_put_count(result, "islands", run->settings->islands);
    json_put_count(result, "population", run->settings->population);
    json_put_text(result, "device", device->kind == DEVICE_CUDA ? "cuda" : "cpu");
    json_put_text(result, "device_name", device->name);
    if (device->kind == DEVICE_CPU)
        json_put_count(result, "threads", device->threads);
    json_put_count(result, "ranks", ranks_count(run->machine->ranks));
    json_put_text(result, "transport", transport_name(run->machine->transport));
    json_put_count(result, "resumed_epoch", run->resumed_epoch);
    json_put_real(result, "exchange_seconds", run->traffic.seconds);
    json_put_real(result, "checkpoint_seconds", run->saving_seconds);
    json_put_count(result, "bytes_sent", run->traffic.bytes_sent);
}

static void put_tools(json_object *result, const struct search_view *search)
{
    json_object *tools = json_put_object(result, "tools");
    for (enum wide_tool tool = 0; tool < NUM_WIDE_TOOLS; tool++) {
        const struct tool_effort *effort = &search->effort->tools[tool];
        json_object *entry = json_put_object(tools, wide_tool_name(tool));
        json_put_count(entry, "epochs", effort->epochs);
        json_object_object_add(entry, "gates_saved", json_object_new_int64(effort->gates_saved));
    }
    json_put_count(result, "windows", search->effort->windows);
}

static void put_two_input(json_object *result, const struct search_view *search)
{
    json_object *two_input = json_put_object(result, "two_input");
    if (search->champions[0]->found)
        json_put_size(two_input, search->champions[0]->size, NULL);
    json_put_count(two_input, "epochs", search->status.epochs);
    json_put_count(two_input, "moves", search->status.moves);
}

static void put_input(json_object *result, const struct run_facts *run)
{
    const struct circuit_size size = run->input->baseline;
    json_put_count(result, "input_gates", size.gates);
    json_put_count(result, "input_depth", size.depth);
    if (run->record->is_mapped)
        json_put_bool(result, "input_in_gate_set", size.in_set);
    if (size.in_set && technology_is_library(run->record->technology)) {
        json_put_real(result, "input_area", (double)size.cost / COST_SCALE);
        json_put_real(result, "input_delay", (double)size.delay / DELAY_SCALE);
    }
}

static void put_method(json_object *result, const struct run_facts *run)
{
    json_put_text(result, "method", checkpoint_method(run->record));
    if (run->input->has_baseline)
        put_input(result, run);
    json_put_count(result, "cells", frame_cells(run->record->frame));
    if (run->search && run->search->effort)
        put_tools(result, run->search);
    if (run->search && run->record->is_wide)
        json_put_real(result, "device_seconds", run->search->device_seconds);
    if (run->search && run->search->two_input)
        put_two_input(result, run->search->two_input);
}

json_object *result_json(const struct run_facts *run)
{
    json_object *result = json_object_new_object();
    put_best(result, run);
    put_effort(result, run);
    put_method(result, run);
    if (run->options->pareto)
        put_front(result, run);
    if (run->error)
        json_put_error(result, run->error);
    return result;
}
