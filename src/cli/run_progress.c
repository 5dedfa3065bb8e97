/* What a run says on stderr: how it is set up, then a bar on a terminal or lines in a log. */
#include "cli/facts.h"
#include "core/memory.h"
#include "mpi/transport.h"
#include "run/run.h"

#include <glib.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 16, LONGEST_SILENCE_SECONDS = 300 };

PRINTF_LIKE(2) static void say(const char *label, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    fprintf(stderr, "%-10s %s\n", label, text);
}

static void say_table(const struct run *run)
{
    const struct table *table = &run->record.table;
    const struct table_facts facts = table_facts(table);
    say("table", "%s: %u in, %u out, %zu rows (%zu free)", run->options.operands[0],
        table->ports.num_inputs, table->ports.num_outputs, facts.rows, facts.free_rows);
    if (run->options.sample)
        say("", "a random sample; %zu rows are held out", table_specified_rows(&run->held_out));
    if (!run->record.has_from)
        return;
    struct score score;
    circuit_score(&run->record.from, table, run->settings.goal.number, &score);
    if (score_within(&score, &run->settings.goal.bounds))
        say("from", "%s", run->options.from);
    else
        say("from", "%s, which is wrong on %zu rows and will be repaired", run->options.from,
            score.wrong_rows);
}

static void say_goal(const struct run *run)
{
    char rule[512];
    gate_set_describe(&run->settings.goal.gates, rule, sizeof rule);
    say("counting", "%s", rule);
    if (run->options.max_depth)
        say("bound", "depth %u", run->options.max_depth);
    if (run->options.max_error)
        say("bound", "%s", run->options.max_error);
}

static char *device_text(const struct device *device)
{
    if (device->kind == DEVICE_CUDA)
        return g_strdup_printf("GPU %d, %s (GPU-%02x%02x%02x%02x)", device->ordinal, device->name,
                               device->uuid[0], device->uuid[1], device->uuid[2], device->uuid[3]);
    return g_strdup_printf("CPU, %s, %u thread%s", device->name, device->threads,
                           device->threads == 1 ? "" : "s");
}

static void say_devices(const struct run *run, const struct placement *placements)
{
    bool pinned = false;
    for (unsigned rank = 0; rank < ranks_count(run->ranks); rank++) {
        g_autofree char *device = device_text(&placements[rank].device);
        g_autofree char *label = g_strdup_printf("rank %u", rank);
        if (ranks_launched(run->ranks))
            say(label, "%s: %s", placements[rank].host, device);
        else
            say("device", "%s", device);
        pinned |= placements[rank].pinned;
    }
    if (run->options.device == USE_AUTO && run->placement.device.kind == DEVICE_CPU)
        say("", "no usable GPU: %s", run->why_cpu.message);
    if (pinned && run->options.threads != 1)
        say("", "a rank is pinned to one core; for more threads, use mpirun --bind-to none or srun "
                "--cpus-per-task=N");
    const char *remark = transport_remark(run->transport);
    if (strcmp(transport_name(run->transport), "none") != 0)
        say("transport", "%s%s%s", transport_name(run->transport), remark ? "; " : "",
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

void run_introduce(struct run *run)
{
    const unsigned count = ranks_count(run->ranks);
    g_autofree struct placement *placements = allocate(count, sizeof *placements);
    placements[ranks_self(run->ranks)] = run->placement;
    ranks_share_blocks(run->ranks, placements, count, sizeof *placements);
    if (!run->leads || run->options.quiet)
        return;
    say_table(run);
    say_goal(run);
    say_devices(run, placements);
    say("search", "--seed %" PRIu64 " --islands %u --population %u", run->settings.seed,
        run->settings.islands, run->settings.population);
    say_stop(&run->options);
    if (run->files.resumed)
        say("resuming", "%s at epoch %" PRIu64 ", after %.1f s%s", run->files.resumed,
            run->record.epochs, run->record.seconds,
            search_state_is_known(run->record.state_version)
                ? ""
                : "; it is from another version of the search, which goes on from its circuits");
}

static void append_rate(GString *line, double rate)
{
    const char *prefix = " kMGT";
    for (; rate >= 999.5 && prefix[1]; prefix++)
        rate /= 1000;
    g_string_append_printf(line, "  %4.3g%c moves/s", rate, *prefix);
}

static GString *status_line(const struct run *run)
{
    const struct checkpoint *record = &run->record;
    const struct search_status *status = instance_status(run->search);
    const struct saved_champion *best = &record->champions[0];
    GString *line = g_string_new("");
    g_string_printf(line, "%6.1f s  epoch %-6" PRIu64 " best ", record->seconds, record->epochs);
    if (best->found)
        g_string_append_printf(line, "%u gates", best->size.gates);
    else
        g_string_append(line, "none yet");
    if (best->found && run->options.cost)
        g_string_append_printf(line, ", cost %.12g", (double)best->size.cost / COST_SCALE);
    append_rate(line, (double)(record->moves - run->progress.moves) /
                          (record->seconds - run->progress.seconds));
    g_string_append_printf(line, "  %" PRIu64 " wrong rows", status->wrong_rows);
    if (status->wrong_rows)
        g_string_append_printf(line, " at %u gates", status->growing_gates);
    return line;
}

/* How near the run is to the first of its limits; negative if it has only a target. */
static double share_done(const struct run *run)
{
    const struct options *options = &run->options;
    const double seconds = run->record.seconds;
    double share = -1;
    if (options->time > 0)
        share = seconds / options->time;
    if (options->epochs > 0)
        share = MAX(share, (double)run->record.epochs / (double)options->epochs);
    if (options->walltime > 0)
        return MAX(share, (run->times.epoch_end - run->times.process_start) / options->walltime);
    return run_has_stop_condition(options) ? share : seconds / DEFAULT_SECONDS;
}

/* A line that wrapped could not be redrawn, so the bar gets only the room that is left. */
static void draw_bar(const struct run *run, GString *line)
{
    struct winsize window = {0};
    const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    const int room = (sized ? window.ws_col : 80) - 1;
    const int width = CLAMP(room - 72, BAR_WIDTH / 2, BAR_WIDTH);
    const double share = share_done(run);
    if (share >= 0) {
        g_string_prepend_c(line, ']');
        for (int cell = width; cell > 0; cell--)
            g_string_prepend_c(line, cell <= share * width ? '#' : '.');
        g_string_prepend_c(line, '[');
    }
    fprintf(stderr, "\r%.*s\033[K", room, line->str);
}

void run_report_progress(struct run *run)
{
    struct run_progress *progress = &run->progress;
    const double seconds = run->record.seconds;
    if (run->options.quiet || run->record.epochs == run->times.first_epoch ||
        seconds - progress->seconds < 0.2)
        return;
    const bool terminal = isatty(STDERR_FILENO) && g_strcmp0(getenv("TERM"), "dumb") != 0;
    const double age = run->times.epoch_end - run->times.process_start;
    if (!terminal && seconds - progress->seconds < CLAMP(age / 10, 1, LONGEST_SILENCE_SECONDS))
        return;
    g_autoptr(GString) line = status_line(run);
    if (terminal)
        draw_bar(run, line);
    else
        fprintf(stderr, "%s\n", line->str);
    *progress = (struct run_progress){seconds, run->record.moves, terminal};
}

void run_end_progress(struct run *run)
{
    if (run->progress.bar_shown)
        fputs("\r\033[K", stderr);
}
