#include "cli/run_progress.h"

#include "io/stream.h"
#include "run/champion_file.h"

#include <glib.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

enum { BAR_WIDTH = 16, LONGEST_SILENCE_SECONDS = 300, FEW_MOVES_PERCENT = 10 };

static void append_rate(GString *line, double rate)
{
    const char *prefix = " kMGT";
    for (; rate >= 999.5 && prefix[1]; prefix++)
        rate /= 1000;
    g_string_append_printf(line, " %4.3g%c moves/s", rate, *prefix);
}

/* The rate alone would hide that the best circuit's own attempt hardly moves. */
static void append_leader_share(GString *line, uint64_t leader_moves, uint64_t moves)
{
    const double percent = 100 * (double)leader_moves / (double)MAX(moves, 1);
    if (moves && percent < FEW_MOVES_PERCENT)
        g_string_append_printf(line, " gets %.*f%% of", percent < 1 ? 2 : 0, percent);
}

static void append_best(GString *line, const struct run_facts *run)
{
    const struct checkpoint *record = run->record;
    const struct circuit_size size = record->champions[0].size;
    if (record->is_mapped) {
        g_autofree char *text = size_text(size, record->technology);
        g_string_append(line, text);
        return;
    }
    g_string_append_printf(line, "%u gates", size.gates);
    if (run->options->cost)
        g_string_append_printf(line, ", cost %.12g", (double)size.cost / COST_SCALE);
    if (run->options->cost || bounds_limit_ands(&run->settings->goal.bounds))
        g_string_append_printf(line, ", %u AND%s", size.ands, size.ands == 1 ? "" : "s");
    if (record->is_wide)
        g_string_append_printf(line, ", depth %u", size.depth);
}

static GString *status_line(const struct progress *progress, const struct run_facts *run)
{
    const struct checkpoint *record = run->record;
    const struct search_status *status = &run->search->status;
    const struct saved_champion *best = &record->champions[0];
    GString *line = g_string_new("");
    g_string_printf(line, "%6.1f s  epoch %-6" PRIu64 " best ", record->seconds, record->epochs);
    if (best->found)
        append_best(line, run);
    else
        g_string_append(line, "none yet");
    g_string_append_c(line, ' ');
    if (best->found && !record->is_wide && !record->is_mapped)
        append_leader_share(line, status->leader_moves - progress->leader_moves,
                            record->moves - progress->moves);
    append_rate(line,
                (double)(record->moves - progress->moves) / (record->seconds - progress->seconds));
    if (record->is_wide || (record->is_mapped && best->found))
        return line;
    g_string_append_printf(line, "  %" PRIu64 " wrong rows", status->wrong_rows);
    if (status->wrong_rows)
        g_string_append_printf(line, " at %u gates", status->growing_gates);
    return line;
}

/* How near the run is to the first of its limits; negative if it has only a target. */
static double share_done(const struct run_facts *run)
{
    const struct options *options = run->options;
    const double seconds = run->record->seconds;
    double share = -1;
    if (options->time > 0)
        share = seconds / options->time;
    if (options->epochs > 0)
        share = MAX(share, (double)run->record->epochs / (double)options->epochs);
    if (options->walltime > 0)
        return MAX(share, run->age / options->walltime);
    return has_stop_condition(options) ? share : seconds / DEFAULT_SECONDS;
}

/* A line that wrapped could not be redrawn, so the bar gets only the room that is left. */
static void draw_bar(const struct run_facts *run, GString *line)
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

static void remember(struct progress *progress, const struct run_facts *run, bool bar_shown)
{
    *progress = (struct progress){run->record->seconds, run->record->moves,
                                  run->search->status.leader_moves, bar_shown};
}

void progress_report(struct progress *progress, const struct run_facts *run)
{
    if (run->record->epochs == run->resumed_epoch)
        remember(progress, run, false);
    const double silence = run->record->seconds - progress->seconds;
    if (silence < 0.2 || !stream_is_ready(STDERR_FILENO))
        return;
    const bool terminal = isatty(STDERR_FILENO) && g_strcmp0(getenv("TERM"), "dumb") != 0;
    if (!terminal && silence < CLAMP(run->age / 10, 1, LONGEST_SILENCE_SECONDS))
        return;
    g_autoptr(GString) line = status_line(progress, run);
    if (terminal)
        draw_bar(run, line);
    else
        fprintf(stderr, "%s\n", line->str);
    remember(progress, run, terminal);
}

void progress_clear(struct progress *progress)
{
    if (progress->bar_shown)
        fputs("\r\033[K", stderr);
    progress->bar_shown = false;
}
