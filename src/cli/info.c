#include "cli/command.h"
#include "cli/facts.h"
#include "cli/messages.h"
#include "io/checkpoint/read.h"
#include "run/champion_file.h"
#include "run/settings.h"
#include "run/source.h"

#include <glib.h>
#include <inttypes.h>

static const struct ports *ports_of(const struct design *design)
{
    return design->has_table ? &design->table.ports : &design->circuit.ports;
}

static const char *kind_of(const struct design *design)
{
    return !design->has_circuit ? "table" : design->has_table ? "table and circuit" : "circuit";
}

struct cell_count {
    const char *type;
    size_t count;
};

/* In the order in which the types first appear. */
static GArray *count_cells(const struct frame *frame)
{
    GArray *counts = g_array_new(FALSE, FALSE, sizeof(struct cell_count));
    g_autoptr(GHashTable) places = g_hash_table_new(g_str_hash, g_str_equal); /* from 1 */
    for (uint32_t c = 0; c < frame_cells(frame); c++) {
        const struct cell_count first = {frame_cell_at(frame, c)->type, 0};
        if (!g_hash_table_contains(places, first.type)) {
            g_array_append_val(counts, first);
            g_hash_table_insert(places, (char *)first.type, GUINT_TO_POINTER(counts->len));
        }
        const unsigned place = GPOINTER_TO_UINT(g_hash_table_lookup(places, first.type));
        g_array_index(counts, struct cell_count, place - 1).count++;
    }
    return counts;
}

static void print_cells(const struct frame *frame)
{
    g_autoptr(GArray) counts = count_cells(frame);
    g_autoptr(GString) types = g_string_new(NULL);
    for (unsigned k = 0; k < counts->len; k++) {
        const struct cell_count cells = g_array_index(counts, struct cell_count, k);
        g_string_append_printf(types, "%s %zu %s", k ? "," : ":", cells.count, cells.type);
    }
    print_fact("cells", "%zu pass through%s", frame_cells(frame), types->str);
    print_fact("real ports", "the first %u inputs and %u outputs; the rest are the cells' pins",
               frame->real_inputs, frame->real_outputs);
}

static void json_put_cells(json_object *result, const struct frame *frame)
{
    g_autoptr(GArray) counts = count_cells(frame);
    json_put_count(result, "cells", frame_cells(frame));
    json_object *types = json_put_object(result, "cell_types");
    for (unsigned k = 0; k < counts->len; k++) {
        const struct cell_count cells = g_array_index(counts, struct cell_count, k);
        json_put_count(types, cells.type, cells.count);
    }
    json_put_count(result, "real_inputs", frame->real_inputs);
    json_put_count(result, "real_outputs", frame->real_outputs);
}

static void print_design(const struct design *design, const struct gate_set *set)
{
    print_fact("kind", "%s", kind_of(design));
    print_fact("format", "%s", design->format);
    print_ports(ports_of(design));
    if (frame_cells(design->frame) > 0)
        print_cells(design->frame);
    if (design->has_table)
        print_table(&design->table);
    if (design->has_circuit)
        print_circuit(&design->circuit, set);
}

static void print_design_json(const struct design *design, const struct gate_set *set)
{
    json_object *result = json_object_new_object();
    json_put_text(result, "kind", kind_of(design));
    json_put_text(result, "format", design->format);
    json_put_ports(result, ports_of(design));
    if (frame_cells(design->frame) > 0)
        json_put_cells(result, design->frame);
    if (design->has_table)
        json_put_table(result, &design->table);
    if (design->has_circuit)
        json_put_circuit(result, &design->circuit, set);
    json_print(result);
}

static double error_bound(const struct saved_champion *champion)
{
    return bounds_value(&champion->bounds, bounds_first_metric(&champion->bounds));
}

static void print_level(const struct saved_champion *champion, const struct technology *technology)
{
    const struct bounds *bounds = &champion->bounds;
    g_autoptr(GString) line = g_string_new("");
    const struct bounds_text errors = bounds_error_text(bounds, ' ');
    if (strchr(errors.text, ' '))
        g_string_append_printf(line, "error %s, ", errors.text);
    else if (*errors.text)
        g_string_append_printf(line, "error %.10g, ", error_bound(champion));
    if (bounds->max_depth)
        g_string_append_printf(line, technology ? "within depth %u: " : "depth %u, ",
                               bounds->max_depth);
    if (bounds->max_delay)
        g_string_append_printf(line,
                               "within delay %.12g: ", (double)bounds->max_delay / DELAY_SCALE);
    g_autofree char *size = technology ? size_text(champion->size, technology)
                                       : g_strdup_printf("%u gates", champion->size.gates);
    print_fact("level", "%s%s", line->str, champion->found ? size : "no circuit yet");
}

static void print_checkpoint(const struct checkpoint *run, const struct goal *goal)
{
    print_fact("kind", "checkpoint, version %u", run->version);
    print_fact("spec", "%s", run->spec);
    print_ports(&run->table.ports);
    print_table(&run->table);
    if (run->champions[0].found)
        print_circuit(&run->champions[0].circuit, &goal->gates);
    else
        print_fact("gates", "no circuit meets the goal yet");
    print_fact("search", "%" PRIu64 " epochs, %" PRIu64 " moves, %.2f s", run->epochs, run->moves,
               run->seconds);
    print_fact("stop", "%s", *run->stop ? run->stop : "none: saved while running");
    print_fact("device", "%s", run->device);
    print_fact("ranks", "%u", run->ranks);
    for (unsigned level = 0; run->levels > 1 && level < run->levels; level++)
        print_level(&run->champions[level], run->technology);
    for (char **setting = run->settings; *setting; setting += 2)
        print_fact(setting == run->settings ? "settings" : "", "%s = %s", setting[0], setting[1]);
    if (*run->command)
        print_fact("repeat", "%s", run->command);
}

static void json_put_levels(json_object *result, const struct checkpoint *run)
{
    json_object *levels = json_put_array(result, "levels");
    for (unsigned level = 0; level < run->levels; level++) {
        const struct saved_champion *champion = &run->champions[level];
        json_object *entry = json_append_object(levels);
        if (!bounds_are_exact(&champion->bounds)) {
            json_put_real(entry, "max_error", error_bound(champion));
            json_object *errors = json_put_object(entry, "max_errors");
            EACH_METRIC (metric)
                if (champion->bounds.has[metric])
                    json_put_real(errors, metric_table[metric].name,
                                  bounds_value(&champion->bounds, metric));
        }
        if (champion->bounds.max_depth)
            json_put_count(entry, "max_depth", champion->bounds.max_depth);
        if (champion->bounds.max_delay)
            json_put_real(entry, "max_delay", (double)champion->bounds.max_delay / DELAY_SCALE);
        json_put_bool(entry, "found", champion->found);
        if (champion->found)
            json_put_size(entry, champion->size, run->technology);
    }
}

static void print_checkpoint_json(const struct checkpoint *run, const struct goal *goal)
{
    json_object *result = json_object_new_object();
    json_put_text(result, "kind", "checkpoint");
    json_put_count(result, "version", run->version);
    json_put_text(result, "spec", run->spec);
    json_put_ports(result, &run->table.ports);
    json_put_table(result, &run->table);
    json_put_bool(result, "verified", run->champions[0].found);
    if (run->champions[0].found)
        json_put_circuit(result, &run->champions[0].circuit, &goal->gates);
    json_put_count(result, "epochs", run->epochs);
    json_put_count(result, "moves", run->moves);
    json_put_real(result, "seconds", run->seconds);
    json_put_text(result, "stop", *run->stop ? run->stop : NULL);
    json_put_text(result, "device", run->device);
    json_put_count(result, "ranks", run->ranks);
    json_put_count(result, "islands", run->islands);
    json_put_count(result, "population", run->population);
    json_put_levels(result, run);
    json_object *settings = json_put_object(result, "settings");
    for (char **setting = run->settings; *setting; setting += 2)
        json_put_text(settings, setting[0], setting[1]);
    json_put_text(result, "command", *run->command ? run->command : NULL);
    json_print(result);
}

static enum exit_status describe_checkpoint(const struct options *options, struct error *err)
{
    struct checkpoint run;
    struct goal goal;
    if (!source_read_checkpoint(&run, &goal, options->operands[0], err))
        return exit_status_of(err);
    (options->json ? print_checkpoint_json : print_checkpoint)(&run, &goal);
    checkpoint_free(&run);
    goal_free(&goal);
    return STATUS_DONE;
}

static bool describe_design(const struct options *options, const struct goal *goal,
                            struct error *err)
{
    struct design design = {0};
    const struct read_options reading = reading_for_goal(options, goal, stderr_warner);
    if (!source_read(&design, options->operands[0], &reading, err))
        return false;
    (options->json ? print_design_json : print_design)(&design, &goal->gates);
    design_free(&design);
    return true;
}

enum exit_status command_info(const struct options *options, struct error *err)
{
    if (checkpoint_recognize(options->operands[0]))
        return describe_checkpoint(options, err);
    struct goal goal;
    const bool ok =
        goal_read(&goal, options, stderr_warner, err) && describe_design(options, &goal, err);
    goal_free(&goal);
    return ok ? STATUS_DONE : exit_status_of(err);
}
