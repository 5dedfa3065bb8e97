#include "io/report/figures.h"

#include "io/report/markup.h"
#include "io/report/plot.h"

#include <glib.h>
#include <inttypes.h>
#include <math.h>

enum { PLOT_HEIGHT = 260, LANE_HEIGHT = 24 };

static double size_of(struct circuit_size size, bool weighted)
{
    return weighted ? (double)size.cost / COST_SCALE : size.gates;
}

struct range {
    double low, high;
};

static const struct range empty_range = {INFINITY, -INFINITY};

static void widen(struct range *range, double value)
{
    *range = (struct range){fmin(range->low, value), fmax(range->high, value)};
}

static struct axis size_axis(const struct technology *technology, struct range sizes, bool weighted)
{
    const char *cost = technology_is_library(technology) ? "area" : "cost";
    const char *count = technology && technology->lut_inputs ? "LUTs" : "gates";
    return axis_around(weighted ? cost : count, sizes.low, sizes.high, !weighted);
}

/* Of the steps within a tenth of a pixel, only the last is drawn: a netlist may have millions. */
static void draw_steps(const struct plot *plot, const struct checkpoint *run, unsigned level,
                       bool weighted)
{
    fputs("<path fill='none' stroke='" BLUE "' stroke-width='2' d='", plot->out);
    bool started = false;
    for (size_t n = 0; n < run->num_milestones; n++) {
        const struct milestone *step = &run->milestones[n];
        const double x = plot_x(plot, step->seconds);
        const bool is_covered = started && n + 1 < run->num_milestones && step[1].level == level &&
                                round(10 * x) == round(10 * plot_x(plot, step[1].seconds));
        if (step->level != level || is_covered)
            continue;
        fprintf(plot->out, started ? "H%.1fV%.1f" : "M%.1f %.1f", x,
                plot_y(plot, size_of(step->size, weighted)));
        started = true;
    }
    if (started)
        fprintf(plot->out, "H%.1f", plot_x(plot, run->seconds));
    fputs("'/>\n", plot->out);
}

void draw_progress(FILE *out, const struct checkpoint *run, unsigned level, bool weighted)
{
    struct range times = {run->seconds, run->seconds}, sizes = empty_range;
    const double best = size_of(run->champions[level].size, weighted);
    double best_since = run->seconds;
    widen(&sizes, best);
    for (size_t n = 0; n < run->num_milestones; n++)
        if (run->milestones[n].level == level) {
            widen(&times, fmax(run->milestones[n].seconds, run->seconds / 10000));
            widen(&sizes, size_of(run->milestones[n].size, weighted));
            if (size_of(run->milestones[n].size, weighted) == best)
                best_since = fmin(best_since, run->milestones[n].seconds);
        }
    struct plot plot = {out, axis_around("seconds", times.low, times.high, false),
                        size_axis(run->technology, sizes, weighted), .height = PLOT_HEIGHT};
    if (!plot.x.logarithmic)
        plot.x.low = 0;
    plot_begin(&plot, "The best size over time");
    draw_steps(&plot, run, level, weighted);
    g_autofree char *label =
        g_strdup_printf("%.10g after %.*f s", best, best_since < 100 ? 2 : 0, best_since);
    plot_dot(&plot, best_since, best, RED);
    plot_legend(&plot, RED, label);
    plot_end(&plot);
}

/* The islands that a line has lived on, in the order of its arrival. */
struct lanes {
    uint32_t islands[PEDIGREE_HOPS + 1];
    unsigned count;
};

static unsigned lane_of(struct lanes *lanes, uint32_t island)
{
    unsigned lane = 0;
    while (lane < lanes->count && lanes->islands[lane] != island)
        lane++;
    if (lane == lanes->count)
        lanes->islands[lanes->count++] = island;
    return lane;
}

static void draw_lanes(const struct plot *plot, const struct lanes *lanes)
{
    for (unsigned lane = 0; lane < lanes->count; lane++) {
        g_autofree char *label = g_strdup_printf("%" PRIu32, lanes->islands[lane]);
        fprintf(plot->out, "<path d='M%d %.1fH%d' stroke='" FAINT "'/>", PLOT_LEFT,
                plot_y(plot, lane), PLOT_RIGHT);
        svg_text(plot->out, PLOT_LEFT - 7, plot_y(plot, lane), "end", label);
    }
}

static void draw_stay(const struct plot *plot, unsigned lane, double from, double until)
{
    fprintf(plot->out, "<path d='M%.1f %.1fH%.1f' stroke='" INK "' stroke-width='2.5'/>\n",
            plot_x(plot, from), plot_y(plot, lane), plot_x(plot, until));
}

static void draw_hop(const struct plot *plot, const struct hop *hop, unsigned from, unsigned to)
{
    const char *colour = hop->kind == HOP_MIGRATION ? BLUE : ORANGE;
    const int back = to > from ? -8 : 8;
    fprintf(plot->out,
            "<path d='M%.1f %.1fV%.1fl-3 %dh6l-3 %d' fill='%s' stroke='%s' stroke-width='1.6' "
            "stroke-linejoin='round'><title>epoch %" PRIu32 ": island %" PRIu32 " to %" PRIu32
            "</title></path>\n",
            plot_x(plot, hop->epoch), plot_y(plot, from), plot_y(plot, to), back, -back, colour,
            colour, hop->epoch, hop->from, hop->to);
}

void draw_lineage(FILE *out, const struct saved_champion *champion)
{
    const struct pedigree *pedigree = &champion->pedigree;
    const uint32_t known = MIN(pedigree->num_hops, PEDIGREE_HOPS);
    const struct hop *hops[PEDIGREE_HOPS];
    for (uint32_t n = 0; n < known; n++)
        hops[n] = &pedigree->hops[(pedigree->num_hops - known + n) % PEDIGREE_HOPS];
    struct lanes lanes = {0};
    unsigned lane = lane_of(&lanes, known ? hops[0]->from : pedigree->island);
    for (uint32_t n = 0; n < known; n++)
        lane_of(&lanes, hops[n]->to);

    const bool whole_line = known == pedigree->num_hops;
    double epoch = whole_line ? pedigree->birth_epoch : hops[0]->epoch;
    const double found = fmax((double)champion->epoch, epoch),
                 room = fmax(0.03 * (found - epoch), 1);
    struct plot plot = {out,
                        {"epoch", epoch - room, found + room, .whole = true},
                        {"island", lanes.count - 0.4, -0.6, .no_ticks = true},
                        .height = LANE_HEIGHT * (lanes.count + 1)};
    plot_begin(&plot, "The islands that the winner's ancestors lived on");
    plot_legend(&plot, BLUE, "migration");
    plot_legend(&plot, ORANGE, "global selection");
    plot_legend(&plot, RED, "the winner is found");
    draw_lanes(&plot, &lanes);
    if (whole_line)
        plot_dot(&plot, epoch, lane, INK);
    for (uint32_t n = 0; n < known; n++) {
        const unsigned next = lane_of(&lanes, hops[n]->to);
        draw_stay(&plot, lane, epoch, hops[n]->epoch);
        draw_hop(&plot, hops[n], lane, next);
        lane = next;
        epoch = hops[n]->epoch;
    }
    draw_stay(&plot, lane, epoch, found);
    plot_dot(&plot, found, lane, RED);
    plot_end(&plot);
}

static double traded_for_size(const struct checkpoint *run, const struct front_point *point,
                              enum error_metric metric)
{
    const struct circuit_size size = run->champions[point->level].size;
    if (technology_is_library(run->technology))
        return (double)size.delay / DELAY_SCALE;
    return metric == METRIC_EXACT ? size.depth : point->error;
}

static struct axis traded_axis(const struct checkpoint *run, struct range traded,
                               enum error_metric metric)
{
    if (technology_is_library(run->technology))
        return axis_around("delay", traded.low, traded.high, false);
    return axis_around(metric == METRIC_EXACT ? "depth" : metric_table[metric].title, traded.low,
                       traded.high, metric == METRIC_EXACT || metric == METRIC_WCE);
}

void draw_front(FILE *out, const struct checkpoint *run, const struct front_point *front,
                unsigned count, enum error_metric metric, bool weighted)
{
    struct range traded = empty_range, sizes = empty_range;
    for (unsigned n = 0; n < count; n++) {
        widen(&traded, traded_for_size(run, &front[n], metric));
        widen(&sizes, size_of(run->champions[front[n].level].size, weighted));
    }
    struct plot plot = {out, traded_axis(run, traded, metric),
                        size_axis(run->technology, sizes, weighted), .height = PLOT_HEIGHT};
    plot_begin(&plot, "The Pareto front");
    fputs("<path fill='none' stroke='" GREY "' stroke-dasharray='4 3' d='", out);
    for (unsigned n = count; n-- > 0;)
        fprintf(out, n + 1 == count ? "M%.1f %.1f" : "H%.1fV%.1f",
                plot_x(&plot, traded_for_size(run, &front[n], metric)),
                plot_y(&plot, size_of(run->champions[front[n].level].size, weighted)));
    fputs("'/>\n", out);
    for (unsigned n = 0; n < count; n++) {
        const double x = traded_for_size(run, &front[n], metric);
        const double y = size_of(run->champions[front[n].level].size, weighted);
        g_autofree char *label = g_strdup_printf("%.10g", y);
        plot_dot(&plot, x, y, BLUE);
        svg_text(out, plot_x(&plot, x) + 6, plot_y(&plot, y) - 11, "start", label);
    }
    plot_end(&plot);
}
