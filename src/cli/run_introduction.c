#include "cli/run_introduction.h"

#include "cli/facts.h"
#include "core/memory.h"
#include "run/champion_file.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

PRINTF_LIKE(2) static void say(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%-10s %s\n", label, text);
}

static void say_table(const struct run_facts *run)
{
    const struct table *table = &run->record->table;
    const struct table_facts facts = table_facts(table);
    say("table", "%s: %u in, %u out, %zu rows (%zu free)", run->options->operands[0],
        table->ports.num_inputs, table->ports.num_outputs, facts.rows, facts.free_rows);
    if (run->options->sample)
        say("", "a random sample; %zu rows are held out",
            table_specified_rows(&run->input->held_out));
    const struct circuit_size baseline = run->input->baseline;
    g_autofree char *size = run->record->is_mapped ? size_text(baseline, run->record->technology)
                                                   : g_strdup_printf("%u gates", baseline.gates);
    if (run->input->has_netlist)
        say("netlist", "%s, %s", size,
            !run->record->has_from && start_takes_circuit(run->settings->start)
                ? "to start from"
                : "as the result to beat");
    if (!run->record->has_from)
        return;
    struct score score;
    circuit_score(&run->record->from, table, run->settings->goal.number, &score);
    if (score_within(&score, &run->settings->goal.bounds))
        say("from", "%s", run->options->from);
    else
        say("from", "%s, which is wrong on %zu rows and will be repaired", run->options->from,
            score.wrong_rows);
}

static void say_netlist(const struct run_facts *run)
{
    const struct ports *ports = &run->record->netlist.ports;
    g_autofree char *size = size_text(run->input->baseline, run->record->technology);
    say("netlist", "%s: %u in, %u out, %s", run->options->operands[0], ports->num_inputs,
        ports->num_outputs, size);
    if (run->record->has_from)
        say("from", "%s, proved equal to it", run->options->from);
    say("method", "%s: %s", checkpoint_method(run->record),
        run->record->is_linear ? "circuits of XORs, each proved on the basis rows"
                               : "no table is built, and each step is proved");
}

static void say_goal(const struct run_facts *run)
{
    char rule[512];
    gate_set_describe(&run->settings->goal.gates, rule, sizeof rule);
    if (run->options->library)
        say("library", "%s", run->options->library);
    say("counting", "%s", rule);
    if (run->options->max_depth)
        say("bound", "depth %u%s", run->settings->goal.bounds.max_depth,
            run->options->max_depth == COUNT_IS_WORD ? ", as the input has" : "");
    if (run->options->max_delay)
        say("bound", "delay %s", run->options->max_delay);
    if (run->options->max_ands)
        say("bound", "ANDs %u", run->options->max_ands);
    if (run->options->max_and_depth)
        say("bound", "AND depth %u", run->options->max_and_depth);
    if (run->options->max_error)
        say("bound", "%s%s", run->options->max_error,
            run->options->exact_zero ? ", and no error where the right value is 0" : "");
    if (run->options->weights)
        say("weights", "%s%s", run->options->weights,
            bounds_have_mean(&run->settings->goal.bounds)
                ? ""
                : ", for the figures only: no mean error has a bound");
}

static char *device_text(const struct device *device)
{
    if (device->kind == DEVICE_CUDA)
        return g_strdup_printf("GPU %d, %s (GPU-%02x%02x%02x%02x)", device->ordinal, device->name,
                               device->uuid[0], device->uuid[1], device->uuid[2], device->uuid[3]);
    return g_strdup_printf("CPU, %s, %u thread%s", device->name, device->threads,
                           device->threads == 1 ? "" : "s");
}

static void say_devices(const struct run_facts *run)
{
    const struct placement *placements = run->machine->placements;
    bool pinned = false;
    for (unsigned rank = 0; rank < ranks_count(run->machine->ranks); rank++) {
        g_autofree char *device = device_text(&placements[rank].device);
        g_autofree char *label = g_strdup_printf("rank %u", rank);
        if (ranks_launched(run->machine->ranks))
            say(label, "%s: %s", placements[rank].host, device);
        else
            say("device", "%s", device);
        pinned |= placements[rank].pinned;
    }
    if (run->options->device == USE_AUTO && run->machine->device->kind == DEVICE_CPU)
        say("", "no usable GPU: %s", run->machine->why_cpu.message);
    if (pinned && run->options->threads != 1)
        say("", "a rank is pinned to one core; for more threads, use mpirun --bind-to none or srun "
                "--cpus-per-task=N");
    const char *remark = transport_remark(run->machine->transport);
    if (strcmp(transport_name(run->machine->transport), "none") != 0)
        say("transport", "%s%s%s", transport_name(run->machine->transport), remark ? "; " : "",
            remark ? remark : "");
}

static void say_stop(const struct options *options)
{
    static const enum option_id limits[] = {OPTION_TARGET, OPTION_EPOCHS, OPTION_TIME,
                                            OPTION_WALLTIME};
    g_autoptr(GString) text = g_string_new("");
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        g_autofree char *value = option_value_text(options, limits[i]);
        if (value)
            g_string_append_printf(text, "--%s %s or ", option_table[limits[i]].name, value);
    }
    if (text->len)
        say("stop", "at %sCtrl-C", text->str);
    else
        say("stop",
            "after %d s, or once nothing has improved for %d s and half the run; --time "
            "sets another limit",
            DEFAULT_SECONDS, DEFAULT_PATIENCE_SECONDS);
}

void print_introduction(const struct run_facts *run)
{
    (run->record->is_wide ? say_netlist : say_table)(run);
    const size_t cells = frame_cells(run->record->frame);
    if (cells)
        say("cells", "%zu flip-flop%s; the logic between them is optimised", cells,
            cells == 1 ? " or other cell passes through" : "s and other cells pass through");
    say_goal(run);
    say_devices(run);
    say("search", "--seed %" PRIu64 " --islands %u --population %u", run->settings->seed,
        run->settings->islands, run->settings->population);
    say_stop(run->options);
    if (run->resumed_file)
        say("resuming", "%s at epoch %" PRIu64 ", after %.1f s%s", run->resumed_file,
            run->record->epochs, run->record->seconds,
            run->resumed_exactly
                ? ""
                : "; it is from another version of the search, which goes on from its circuits");
}
